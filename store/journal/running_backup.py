"""The backup that is always current: a second copy of a journal, which gains a line at every save.

A line is an entry's number, a checksum and the entry. A line that is damaged costs only itself.
"""

import datetime as dt
import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import msgspec

from domain.basics.journal import Entry
from store import disk
from store.journal.storage import encode_entry

ENDING = ".lines"
_LINE = re.compile(rb"([0-9]{1,9}) ([0-9a-f]{8}) (\{[^\0\n]*\})\r?\n")


class Stamp(msgspec.Struct, frozen=True):
    """What tells an entry from any other, in every format."""

    time: dt.datetime
    desk: str
    text: str


def stamp_of(document: bytes) -> Stamp | None:
    with suppress(msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(document, type=Stamp)
    return None


def _checked_lines(documents: Iterable[tuple[int, bytes]]) -> bytes:
    return b"".join(b"%d %08x %b\n" % (number, zlib.crc32(document), document) for number, document in documents)


def _lines(entries: Sequence[Entry[Any]], first: int) -> bytes:
    return _checked_lines(enumerate(map(encode_entry, entries), first))


def read(backup: Path) -> dict[int, bytes]:
    """The entries that are whole, by their numbers."""
    with suppress(OSError):
        lines = _LINE.findall(backup.read_bytes())
        return {int(number): entry for number, checksum, entry in lines if int(checksum, 16) == zlib.crc32(entry)}
    return {}


def unbroken(lines: dict[int, bytes], first: int = 1) -> list[bytes]:
    """The entries from this number on, up to the first that is missing."""
    return [lines[number] for number in takewhile(lines.__contains__, count(first))]


def ends_with(backup: Path, entries: Sequence[Entry[Any]]) -> bool:
    """Whether the backup's last line is the last of these entries."""
    return disk.ends_with(backup, _lines(entries[-1:], len(entries)))


def extend(backup: Path, entries: Sequence[Entry[Any]], known: int) -> None:
    """Adds the entries after the first `known`."""
    disk.append_bytes(backup, _lines(entries[known:], known + 1))


def write(backup: Path, entries: Sequence[Entry[Any]]) -> None:
    disk.make_folder(backup.parent)
    disk.write_bytes(backup, _lines(entries, 1), scratch="new")


def write_documents(backup: Path, documents: dict[int, bytes]) -> None:
    disk.write_bytes(backup, _checked_lines(documents.items()), scratch="new")
