"""Getting a lost or damaged file back: from its backups, and from whatever can still be read of it."""

import re
from contextlib import suppress
from operator import ne
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import astuple

from domain.basics import limits
from domain.basics.journal import Entry
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from store import disk
from store.journal import backups, folder, running_backup, upgrade
from store.journal.file import FORMAT, FORMATS, JournalFile
from store.journal.kinds import CLUB_FILE
from store.journal.running_backup import Stamp, stamp_of, unbroken
from store.journal.storage import encode_entry, header_of, read_header

F = TypeVar("F", bound=JournalFile[Any])

# A lost disk block reads as zeros, and the entry after it may be whole.
_ENTRY = re.compile(rb'"([0-9]{1,9})":(\{"time"[^\0\n]*\}),?\r?\n')
_ID = re.compile(rb'"id": ?"([0-9A-Za-z_-]{1,60})"')


class Rescue(msgspec.Struct, Generic[F], frozen=True):
    #: Holds the rescued state. Nothing is written until its `rewrite` is called.
    file: F
    offer: str


def _stamps(lines: dict[int, bytes]) -> dict[int, Stamp]:
    return {number: stamp for number, line in lines.items() if (stamp := stamp_of(line))}


def _stamps_of(entries: list[Entry[Any]]) -> dict[int, Stamp]:
    return {number: Stamp(entry.time, entry.desk, entry.text) for number, entry in enumerate(entries, 1)}


def _parting(one: dict[int, Stamp], other: dict[int, Stamp]) -> int | None:
    """The number of the entry from which two versions of a journal go different ways, if they do."""
    parting = None
    for number in sorted(one.keys() & other.keys(), reverse=True):
        # Damage changes one part of an entry's stamp. Another action has another in more.
        differences = sum(map(ne, astuple(one[number]), astuple(other[number])))
        if differences < 2:
            break
        parting = number
    return parting


def _newest_copy(kind: type[F], path: Path, id: str, stamps: dict[int, Stamp]) -> F | None:
    """The newest whole copy that is of the same version as the entries with these stamps."""
    for copy in backups.newest_first(path, id):
        with suppress(Refusal):
            file = kind.open(copy)
            if _parting(_stamps_of(file.journal.entries), stamps) is None:
                return file
    return None


def _running_backup(path: Path, id: str, stamps: dict[int, Stamp]) -> dict[int, bytes]:
    """The running backup's entries, as far as they are of the same version as the entries with these stamps."""
    saved = running_backup.read(backups.running(path, id, FORMAT))
    parting = _parting(_stamps(saved), stamps)
    return {number: line for number, line in saved.items() if parting is None or number < parting}


def _possible_ids(kind: type[F], path: Path, data: bytes) -> list[str]:
    """The ids of what a damaged file may have held: those still in it, or else the last saved under its name."""
    if found := [id.decode() for id in _ID.findall(data)]:
        # The header's, if it is there, and then the latest.
        return list(dict.fromkeys([found[0] if read_header(data) else found[-1], *reversed(found)]))
    last = backups.last_id(path)
    if not path.exists():
        return [last] if last else []
    elsewhere = {event.id for event in folder.events(path.parent)}
    if last and last not in elsewhere:
        return [last]
    # It may have been renamed since its last save.
    headers = map(header_of, backups.newest_of_each(path))
    lost = {str(header.get("id")): header for header in headers if header.get("kind") == kind.kind}
    lost = {id: header for id, header in lost.items() if id not in elsewhere}
    if len(lost) > 1:
        described = (f"{header.get('name')} ({header.get('file', 'an older file')})" for header in lost.values())
        names = listing(described, "or")
        raise Refusal(f"Nothing tells which event {path.name} held; if it was {names}, restore that file by its name.")
    return list(lost)


def _continued(kind: type[F], path: Path, copy: F | None, lines: dict[int, bytes], format: int) -> F | None:
    """The copy's entries, and as many after them as can be read from the lines and still add up."""
    start, entries = (copy.journal.entries if copy else []), list[Entry[Any]]()
    if copy:
        lines = lines | copy.documents(format)
    with suppress(Refusal):
        for entry in kind(path).decoded(unbroken(lines), format):
            entries.append(entry)
    entries[: len(start)] = start
    # Halving finds the longest beginning that adds up.
    good, bad = len(start), len(entries) + 1
    while bad - good > 1:
        middle = (good + bad) // 2
        try:
            kind.holding(path, entries[:middle])
            good = middle
        except Refusal:
            bad = middle
    return kind.holding(path, entries[:good]) if good else None


def _backups(kind: type[F], path: Path, ids: list[str], lines: dict[int, bytes]) -> tuple[F | None, dict[int, bytes]]:
    """The newest whole copy and the running backup's entries, of the first of the ids that has either."""
    for id in ids:
        saved = _running_backup(path, id, _stamps(lines))
        copy = _newest_copy(kind, path, id, _stamps(lines | saved))
        if copy or saved:
            return copy, saved
    return None, {}


def rescue(kind: type[F], path: Path, id: str | None = None) -> Rescue[F]:
    """The rescue of a file that cannot be opened. `id` says what it held, where the organiser has chosen that."""
    data = disk.read_bytes(path, limits.FILE_BYTES) if disk.is_there(path) else b""
    header = read_header(data)
    lines = {int(number): document for number, document in _ENTRY.findall(data)}
    copy, saved = _backups(kind, path, [id] if id else _possible_ids(kind, path, data), lines)
    formats = [header["format"]] if header.get("format") in FORMATS else FORMATS
    readings = [(lines | saved, FORMAT)] if FORMAT in formats else [(saved, FORMAT)]
    readings += [(lines, format) for format in formats if format != FORMAT]
    found = [file for reading in readings if (file := _continued(kind, path, copy, *reading))]
    if not found:
        raise Refusal(f"{path.name} has no good backup, and nothing in it can be read.")
    file = max(found, key=lambda file: len(file.journal.entries))
    if header.get("entries") == len(file.journal.entries):
        file.saved(upgrade.header(header, path))
    elif copy:
        file.take_over_from(copy)
    backed_up = max([len(copy.journal.entries) if copy else 0, *saved])
    known = list(saved)
    if isinstance(header.get("entries"), int):
        known.append(header["entries"])
    return Rescue(file, _offer(file, backed_up, max(known, default=None)))


def rescue_of_whole(file: F) -> Rescue[F] | None:
    """The rescue of a file that opens, if its running backup has later actions or shows that an entry was altered."""
    saved = file.backups.saved()
    # Another desk saves the file before its backup, so the file is read last.
    file.refresh()
    entries = file.journal.entries
    # A copy under another name may well be older than the original, whose backup this is.
    if file.has_moved or _parting(_stamps(saved), _stamps_of(entries)) is not None:
        return None
    in_the_file = {number: encode_entry(entry) for number, entry in enumerate(entries, 1)}
    if saved.items() <= in_the_file.items():
        return None
    backup = _continued(type(file), file.path, None, in_the_file | saved, FORMAT)
    if backup is None or backup.journal.entries == entries[: len(backup.journal.entries)]:
        return None
    backup.take_over_from(_newest_copy(type(file), file.path, backup.id, _stamps(saved)) or file)
    later = len(backup.journal.entries) - len(entries)
    fault = f"lacks the last {count(later, 'action')}" if later > 0 else "has been altered since it was saved"
    return Rescue(backup, f"{file.path.name} {fault}. {_offer(backup, max(saved), max(saved))}")


def is_older_copy(file: JournalFile[Any]) -> bool:
    """Whether the running backup has actions that the file lacks. It is quick to tell that it has none."""
    return file.backups.differ_from(file.journal.entries) and rescue_of_whole(file) is not None


def deleted_events(place: Path) -> list[dict[str, Any]]:
    """The headers of the events that have backups in a folder but no file, the latest first."""
    present = {event.id or backups.last_id(Path(event.path)) for event in folder.events(place)}
    headers = map(header_of, backups.newest_of_each(place / CLUB_FILE))
    gone = [header for header in headers if header.get("kind") == "event" and header.get("id") not in present]
    return sorted(gone, key=lambda header: str(header.get("date")), reverse=True)


def _offer(file: JournalFile[Any], backed_up: int, total: int | None) -> str:
    """`backed_up` counts the entries that the backups had, and `total` those that are known to have been saved."""
    good, last = len(file.journal.entries), file.journal.entries[-1]
    name = file.summary()["name"] or f"the {file.kind}"
    source = f"The backup of {name}" if backed_up else f"What can be read of {name}"
    if good > backed_up > 0:
        source += f", with {count(good - backed_up, 'later action')} that can still be read,"
    lacks = "It lacks anything done after that."
    if total is not None and total >= good:
        lacks = f"It lacks the last {count(total - good, 'action')}." if total > good else "It lacks nothing."
    return f"{source} ends on {last.time:%Y-%m-%d at %H:%M} with: {last.text} {lacks}"
