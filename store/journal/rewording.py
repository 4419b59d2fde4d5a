"""Reading and rewriting any file that holds a journal: an event, a club, a whole copy or a running backup.

A rewritten file is in today's format. Entries of an older one get their ids on the way, as in any upgrade.
"""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from domain.basics import limits
from domain.basics.refusal import Refusal
from store import disk
from store.journal import running_backup, upgrade
from store.journal.file import FORMAT, FORMATS
from store.journal.storage import HEADER, JOURNAL, AtomicStorage, parse

Stored = dict[str, Any]


class Contents(Struct, frozen=True):
    #: The entries by their numbers, in today's format.
    entries: dict[int, Stored]
    #: A running backup has no header.
    header: Stored = {}
    other_tables: dict[str, Stored] = {}

    @property
    def _first_fact(self) -> Stored:
        """The fact that created the event or founded the club. It is empty if a damaged backup has lost it."""
        return self.entries[1]["facts"][0] if 1 in self.entries else {}

    @property
    def is_a_club(self) -> bool:
        return self._first_fact.get("fact") == "founded"

    @property
    def id(self) -> str:
        return str(self._first_fact.get("id"))


def read(path: Path) -> Contents | None:
    """A file's contents. None if it is not a whole journal of a known format."""
    if path.suffix == running_backup.ENDING:
        lines = sorted(running_backup.read(path).items())
        return Contents({number: msgspec.json.decode(line) for number, line in lines}) if lines else None
    try:
        tables = parse(disk.read_bytes(path, limits.FILE_BYTES), path.name)
        header, stored = msgspec.json.decode(tables.pop(HEADER)["1"], type=dict), tables.pop(JOURNAL)
        documents = [stored[str(number)] for number in range(1, len(stored) + 1)]
        if header["format"] not in FORMATS:
            return None
        if header["format"] != FORMAT:
            documents = list(upgrade.documents(documents, header["kind"], header["format"]))
        entries = dict(enumerate((msgspec.json.decode(document, type=dict) for document in documents), 1))
        others = msgspec.json.decode(msgspec.json.encode(tables))
        return Contents(entries, upgrade.header(header, path) | {"format": FORMAT, "entries": len(entries)}, others)
    except (Refusal, LookupError, ValueError, msgspec.DecodeError):
        return None


def write(path: Path, contents: Contents) -> None:
    if path.suffix == running_backup.ENDING:
        documents = {number: msgspec.json.encode(entry) for number, entry in contents.entries.items()}
        return running_backup.write_documents(path, documents)
    storage = AtomicStorage(path)
    storage.header = {key: value for key, value in contents.header.items() if key != "revision"}
    journal = {str(number): entry for number, entry in contents.entries.items()}
    return storage.write({JOURNAL: journal, **contents.other_tables})
