"""The backups of an event or a club: a running one that has every action, and whole copies from now and then.

They are in a folder named by the id of what they hold, so that they follow a rename. The copies are numbered,
since a clock may be set back. `NAME.id` tells what was last backed up under a file name.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from domain.basics.journal import Entry
from domain.basics.refusal import Refusal
from store import disk
from store.journal import running_backup
from store.journal.running_backup import Stamp
from store.journal.storage import header_of, whole_file

KEPT = 20
_LONGEST_STEM = 60


def _root(path: Path) -> Path:
    return path.parent / "backups"


def _folder(path: Path, id: str) -> Path:
    # The id comes from a file that anyone may have written.
    return _root(path) / (re.sub("[^0-9A-Za-z_-]", "", id)[:_LONGEST_STEM] or "unknown")


def _pointer(path: Path) -> Path:
    return _root(path) / f"{path.name.removesuffix('.json')[: 2 * _LONGEST_STEM]}.id"


def _number(copy: Path) -> int:
    """A copy's number. It is 0 for one that is not numbered, and so is never rotated away."""
    return int(copy.name.partition("_")[0]) if re.match("[0-9]+_", copy.name) else 0


def _copies(folder: Path, pattern: str = "*.json") -> list[Path]:
    """The copies in a folder, the newest first."""
    return sorted(folder.glob(pattern), key=lambda copy: (_number(copy), copy.name), reverse=True)


def newest_first(path: Path, id: str) -> Iterator[Path]:
    """The whole copies of this event or club, whatever its file was called. Its own folder's come first."""
    home = _folder(path, id)
    yield from _copies(home)
    for copy in _copies(_root(path), "*/*.json"):
        if copy.parent != home and header_of(copy).get("id") == id:
            yield copy


def last_id(path: Path) -> str | None:
    """The id of what a file of this name held when last backed up: by `NAME.id`, or else by a folder of its name."""
    with suppress(OSError):
        return _pointer(path).read_text("ascii", "replace").strip()
    ids = (header_of(copy).get("id") for copy in _copies(_root(path) / path.name.removesuffix(".json")))
    return next((id for id in ids if isinstance(id, str)), None)


def newest_of_each(path: Path) -> list[Path]:
    """The newest copy of every event and club that has backups beside this file."""
    return [copy for folder in _root(path).glob("*/") for copy in _copies(folder)[:1]]


def running(path: Path, id: str, format: int) -> Path:
    """Where the running backup of this event or club is."""
    return _folder(path, id) / f"journal-{format}{running_backup.ENDING}"


def keep_original(path: Path, id: str, data: bytes, format: int) -> None:
    """Keeps a file as it was before an upgrade. This copy is never rotated away."""
    disk.make_folder(_folder(path, id))
    copy = _folder(path, id) / f"format-{format}.json"
    if not copy.exists():
        disk.write_bytes(copy, data, scratch="new")


def save(path: Path, id: str, data: bytes) -> Path:
    folder = _folder(path, id)
    disk.make_folder(folder)
    earlier = list(filter(_number, _copies(folder)))
    number = _number(earlier[0]) + 1 if earlier else 1
    copy = folder / f"{number:04}_{path.stem[:_LONGEST_STEM]}.json"
    disk.write_bytes(copy, data)
    if last_id(path) != id or not _pointer(path).exists():
        disk.write_bytes(_pointer(path), id.encode("ascii", "replace"))
    for old in earlier[KEPT - 1 :]:
        with suppress(OSError):
            old.unlink()
    return copy


class Backups(Struct, frozen=True):
    """Keeps one file's backups. A backup that fails never fails the save, so the methods give notes instead."""

    path: Path
    kind: str
    id: str
    format: int

    @property
    def _running(self) -> Path:
        return running(self.path, self.id, self.format)

    def saved(self) -> dict[int, bytes]:
        """The entries of the running backup, by their numbers."""
        return running_backup.read(self._running)

    def differ_from(self, entries: Sequence[Entry[Any]]) -> bool:
        """Whether there is a running backup that ends otherwise than these entries. It is quick to tell."""
        return self._running.exists() and not running_backup.ends_with(self._running, entries)

    def keep_copy(self, data: bytes) -> list[str]:
        try:
            save(self.path, self.id, data)
        except Refusal as refusal:
            return [f" No backup was made. {refusal}"]
        return []

    def keep_current(
        self, entries: Sequence[Entry[Any]], known: int, data: bytes, wants_a_copy: bool = False
    ) -> list[str]:
        """Brings the backups up to a save that added to the first `known` entries, and left `data` in the file."""
        notes = []
        try:
            if known and running_backup.ends_with(self._running, entries[:known]):
                running_backup.extend(self._running, entries, known)
            else:
                notes, wants_a_copy = self._keep_other_version(entries), True
                running_backup.write(self._running, entries)
        except Refusal as refusal:
            return [f" No backup was made. {refusal}"]
        return notes + self.keep_copy(data) if wants_a_copy else notes

    def _keep_other_version(self, entries: Sequence[Entry[Any]]) -> list[str]:
        """Keeps what only the running backup has, as it does when an older copy was put in the file's place."""
        documents = running_backup.unbroken(self.saved())
        stamps = [Stamp(entry.time, entry.desk, entry.text) for entry in entries[: len(documents)]]
        if stamps == list(map(running_backup.stamp_of, documents)):
            return []
        header = {"format": self.format, "kind": self.kind, "id": self.id}
        copy = save(self.path, self.id, whole_file(header, documents))
        return [f"Another version of {self.path.name} was saved here before. It is kept as {copy}."]
