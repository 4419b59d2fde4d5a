"""The files in a club's folder that are not journals: printouts, inboxes, what a crash left, and the user's own."""

import json
from collections.abc import Iterator, Sequence
from html import unescape
from pathlib import Path

import msgspec

from desk.club.erasure.wording import Names
from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from store import disk, inbox, site_folder
from store.journal import backups
from store.journal.lock import locked

_OUR_MARKS = (b'<meta name="generator" content="Rondel">', b"/Creator (Rondel)", site_folder.MARK.encode())
#: A search cannot see into files of these kinds.
_PACKED = (".pdf", ".xlsx", ".xls", ".ods", ".docx", ".odt", ".zip")


def files_in(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())


def _mentions(data: bytes, names: Names) -> bool:
    """Whether a file has a name or an id, as UTF-8, in a Windows code page, or escaped as in JSON or HTML."""
    readings = {data.decode(encoding, "replace") for encoding in ("utf-8", "cp1252", "cp1250", "cp1251", "utf-16")}
    escaped = (json.dumps(name)[1:-1].encode() for name in names.names)
    return any(names.are_in(unescape(text)) for text in readings) or any(name in data for name in escaped)


def _require_no_damaged_event(folder: Path, paths: Sequence[Path], names: Names) -> None:
    for path in paths:
        is_a_damaged_event = path.suffix == ".json" and path.parent == folder and backups.last_id(path)
        if is_a_damaged_event and _mentions(path.read_bytes(), names):
            raise Refusal(f"{path.name} cannot be read, so nothing was erased from it; restore or delete it first.")


def clear(folder: Path, paths: Sequence[Path], names: Names) -> list[str]:
    """Deletes what Rondel can make again or has no use for, if it may hold the names. Gives notes on the rest."""
    _require_no_damaged_event(folder, paths, names)
    deleted, mentioning, unsearched = 0, list[str](), list[str]()
    for path in (path for path in paths if path.suffix not in (".id", ".lock")):
        place, data = path.relative_to(folder), path.read_bytes()
        is_packed = path.suffix.lower() in _PACKED
        is_ours = place.parts[0] in ("printed", "backups") or path.suffix in (".tmp", ".kept")
        is_mentioned = _mentions(data, names) or names.are_in(path.name)
        if path.suffix == inbox.ENDING:
            _clear_inbox(path, names)
        elif (is_mentioned or is_packed) and (is_ours or any(mark in data for mark in _OUR_MARKS)):
            path.unlink()
            deleted += 1
        elif is_mentioned:
            mentioning.append(str(place))
        elif is_packed:
            unsearched.append(str(place))
    gone = count(deleted, "printout, web page or leftover", "printouts, web pages and leftovers")
    notes = [f"Deleted {gone} that Rondel had made."] if deleted else []
    if mentioning:
        notes.append(f"These files are yours, and still name them: {listing(mentioning, most=50)}.")
    if unsearched:
        notes.append(f"These files are yours, and could not be searched: {listing(unsearched, most=50)}.")
    return notes


def _clear_inbox(path: Path, names: Names) -> None:
    """Takes out the person's own requests, and their name from others' complaints. A damaged inbox loses all."""

    def reword(request: inbox.PlayerRequest) -> inbox.PlayerRequest | None:
        if names.are_in(request.name):
            return None
        details = names.taken_out(request.details)
        if "text" in details:
            details["text"] = names.parts_taken_out(details["text"], also_first_names=True)[: limits.NOTE]
        return msgspec.structs.replace(request, details=details)

    with locked(path):
        data = path.read_bytes()
        try:
            cleared = inbox.reworded(data, reword)
        except (msgspec.DecodeError, UnicodeError):
            text = data.decode(errors="replace")
            may_name_them = _mentions(data, names) or names.parts_taken_out(text, also_first_names=True) != text
            # An empty file still tells the desk that requests were lost.
            cleared = b"" if may_name_them else data
        disk.write_bytes(path, cleared, "new")
