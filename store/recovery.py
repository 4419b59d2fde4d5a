"""Getting a damaged file back: its newest good backup, and whatever later entries can still be read."""

import re
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from domain import limits
from domain.refusal import Refusal
from domain.text import count
from store import backups, disk
from store.journal_file import FORMAT, JournalFile
from store.storage import HEADER, JOURNAL, parse, read_header

F = TypeVar("F", bound=JournalFile[Any])


class Rescue(msgspec.Struct, Generic[F], frozen=True):
    #: Holds the rescued state. Nothing is written until its `rewrite` is called.
    file: F
    offer: str


def _loaded(kind: type[F], path: Path, documents: list[bytes]) -> F | None:
    tables = {
        HEADER: {"1": {"format": FORMAT, "kind": kind.kind}},
        JOURNAL: {str(number): msgspec.Raw(document) for number, document in enumerate(documents, 1)},
    }
    file = kind(path)
    try:
        file.adopt(msgspec.json.encode(tables))
    except Refusal:
        return None
    return file


def _backup(kind: type[F], path: Path, id: object) -> list[bytes]:
    for copy in backups.newest_first(path):
        try:
            data = disk.read_bytes(copy, limits.FILE_BYTES)
            documents = [bytes(document) for document in parse(data, copy.name).get(JOURNAL, {}).values()]
        except Refusal:
            continue
        if id in (None, read_header(data).get("id")) and _loaded(kind, path, documents):
            return documents
    return []


def rescue(kind: type[F], path: Path) -> Rescue[F]:
    data = disk.read_bytes(path, limits.FILE_BYTES) if path.exists() else b""
    header = read_header(data)
    documents = _backup(kind, path, header.get("id"))
    from_backup = len(documents)
    lines = {int(number): document for number, document in re.findall(rb'"([0-9]{1,9})":(\{"time".*\}),?\r?\n', data)}
    while len(documents) + 1 in lines:
        documents.append(lines[len(documents) + 1])
    # The longest beginning that still adds up.
    good, bad = from_backup, len(documents) + 1
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if _loaded(kind, path, documents[:middle]) else (good, middle)
    file = _loaded(kind, path, documents[:good])
    if file is None:
        raise Refusal(f"{path.name} has no good backup, and nothing in it can be read.")
    last, total = file.journal.entries[-1], header.get("entries")
    source = "The newest good backup" if from_backup else "What can be read of it"
    source += f", with {count(good - from_backup, 'later action')} that can still be read," * (good > from_backup > 0)
    lacks = "It lacks anything done after that."
    if isinstance(total, int) and total >= good:
        lacks = f"It lacks the last {count(total - good, 'action')}." if total > good else "It lacks nothing."
    return Rescue(file, f"{source} ends on {last.time:%Y-%m-%d at %H:%M} with: {last.text} {lacks}")
