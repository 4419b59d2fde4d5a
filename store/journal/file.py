"""A journal on disk and the state that it adds up to.

A write is: lock, read what is new, decide, write, unlock. The caller paints only after that.
"""

import datetime as dt
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import msgspec
from msgspec.structs import replace
from tinydb import TinyDB
from tinydb.table import Document

from domain.basics.change import Agreed, Change, Question, require_answers
from domain.basics.journal import Entry, Journal
from domain.basics.refusal import Conflict, Refusal
from store import disk
from store.clock import now
from store.journal import backups, running_backup, upgrade
from store.journal.backups import Backups
from store.journal.lock import locked
from store.journal.storage import HEADER, JOURNAL, AtomicStorage, Damaged, encode_entry, parse

FORMAT = 3
FORMATS = (FORMAT, *upgrade.OLD_FORMATS)

#: This run of the program.
DESK = os.urandom(3).hex()

S = TypeVar("S")


def _document(entry: Entry[Any]) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(encode_entry(entry))
    return document


def _in_order(stored: dict[str, Any], header: dict[str, Any], name: str) -> dict[str, Any]:
    """A journal's documents in the order of their numbers. Refuses a journal that lacks any."""
    try:
        in_order = {id: stored[id] for id in map(str, range(1, max(1, len(stored)) + 1))}
    except KeyError:
        raise Damaged(f"{name} is damaged: its journal has a gap.") from None
    if isinstance(header.get("entries"), int) and header["entries"] > len(stored):
        raise Damaged(f"{name} is damaged: the end of its journal is missing.")
    return in_order


class JournalFile(Generic[S]):
    kind: ClassVar[str]
    decoder: ClassVar[msgspec.json.Decoder[Any]]

    def __init__(self, path: Path, desk: str = DESK) -> None:
        self.path, self.desk = Path(os.path.realpath(path)), desk
        self.journal: Journal[Any] = Journal()
        self.state = self.blank()
        #: Why the file on disk cannot be followed just now, and news about it that is not yet told.
        self.trouble = self.news = ""
        #: Goes up whenever the state changes.
        self.version = 0
        self._retry_at = 0.0
        #: The latest work that cannot be undone, in words, and how many entries the journal had then.
        self._final_work, self._entries_before_final = "", 0
        self._db = TinyDB(self.path, storage=AtomicStorage)
        assert isinstance(self._db.storage, AtomicStorage)
        self._storage = self._db.storage
        self._table = self._db.table(JOURNAL, cache_size=0)
        # TinyDB would otherwise turn every entry's number from text into an int and back, at each save.
        self._table.document_id_class = cast(type[int], str)

    @property
    def has_moved(self) -> bool:
        """Whether the file was renamed or copied since it was last saved."""
        return self._storage.header.get("file") != self.path.name

    @property
    def id(self) -> str:
        """The id of the event or club, which stays when its file is renamed."""
        raise NotImplementedError

    def blank(self) -> S:
        raise NotImplementedError

    def apply(self, state: S, entry: Entry[Any]) -> None:
        raise NotImplementedError

    def summary(self) -> dict[str, Any]:
        """What a list of files shows without opening them."""
        return {}

    def wants_backup_before(self, facts: list[Any]) -> bool:
        return False

    def wants_backup_after(self, header_before: dict[str, Any]) -> bool:
        raise NotImplementedError

    def preface(self, entry: Entry[Any]) -> Change:
        """What must be recorded first, in the same write. Its questions are put, and it may refuse."""
        return Change()

    def saved(self, header: dict[str, Any]) -> None:
        """Called with the header that goes with the state, whenever the file has been read or written."""

    def take_over_from(self, copy: Self) -> None:
        """For a file that is being restored: keeps what only the header of a whole copy knows."""

    def check(self, state: S) -> None:
        """Refuses a state that this version could not show."""

    def written(self) -> list[str]:
        """What follows a write, once the lock is free. Gives notes for the organiser."""
        return []

    @classmethod
    def open(cls, path: Path, desk: str = DESK) -> Self:
        file = cls(path, desk)
        file.refresh()
        return file

    @classmethod
    def create(cls, path: Path, first: Change, *rest: Change) -> Self:
        """A new file, whole or not at all. Its first change cannot be undone."""
        disk.require_usable_name(path)
        file = cls(path)
        for change in (first, *rest):
            entry = Entry(now(), DESK, change.text, change.facts, fixed=change is first)
            file.journal.append(file._as_read_back(entry))
        file.state = file._replay(file.journal)
        disk.make_folder(file.path.parent)
        with locked(file.path):
            if disk.is_there(file.path):
                raise Refusal(f"{path} already exists.")
            file._save_whole()
            file.news = "".join(file.backups.keep_current(file.journal.entries, 0, file._storage.data))
        return file

    def documents(self, format: int) -> dict[int, bytes]:
        """The entries by their numbers, as a file of this format holds them. None is known in another old format."""
        if format == FORMAT:
            return dict(enumerate(map(encode_entry, self.journal.entries), 1))
        stored = self._storage.tables[JOURNAL] if format == self._storage.header["format"] else {}
        return {int(number): bytes(document) for number, document in stored.items()}

    def _save_whole(self) -> None:
        self._storage.header = self._header()
        documents = {str(number): _document(entry) for number, entry in enumerate(self.journal.entries, 1)}
        self._storage.write(self._storage.read() | {JOURNAL: documents})
        self.saved(self._storage.header)

    def _as_read_back(self, entry: Entry[Any]) -> Entry[Any]:
        """A new entry with its id, as any later reader will have it. One that could not be read back is refused."""
        try:
            read_back: Entry[Any] = self.decoder.decode(encode_entry(replace(entry, id=os.urandom(5).hex())))
        except (msgspec.MsgspecError, UnicodeError) as error:
            raise Refusal(f"That cannot be saved, since a value is out of range ({error}).") from None
        return read_back

    def _header(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "kind": self.kind,
            "entries": len(self.journal.entries),
            "file": self.path.name,
        } | self.summary()

    # Reading

    def take_news(self) -> str:
        """What happened to the file that the organiser has not been told yet. It is told once."""
        news, self.news = self.news, ""
        return news

    def follow(self) -> bool:
        """Takes in what others have written. Cheap when there is nothing, and never raises."""
        # Some trouble, such as a lock on Windows, passes without the file changing.
        retry = self.trouble and time.monotonic() > self._retry_at
        if not self._storage.has_changed() and not retry:
            return False
        self._retry_at = time.monotonic() + 1
        before = self.trouble, self._storage.data
        with suppress(Refusal):
            self.refresh()
        return (self.trouble, self._storage.data) != before

    def refresh(self) -> None:
        if self._storage.data and not self.trouble and not self._storage.has_changed():
            return
        try:
            data = self._storage.look()
            if data != self._storage.data or not data:
                self.adopt(data)
        except Refusal as refusal:
            self.trouble = str(refusal)
            if isinstance(refusal, disk.Missing) and self.journal.entries:
                self.trouble = f"{self.path.name} is gone from its folder, so nothing can be saved."
            elif isinstance(refusal, disk.Missing) and backups.last_id(self.path):
                self.trouble = f"{self.path.name} is gone, but has backups."
                raise Damaged(self.trouble) from None
            raise type(refusal)(self.trouble) from None
        self.trouble = ""

    def adopt(self, data: bytes) -> None:
        """Takes in the file's new contents. If they are refused, the state stays as it was."""
        name = self.path.name
        tables = parse(data, name)
        header = self._checked_header(tables)
        tables[JOURNAL] = _in_order(tables.get(JOURNAL, {}), header, name)
        documents, known = list(tables[JOURNAL].values()), list(self._storage.tables.get(JOURNAL, {}).values())
        # An old journal is translated from its start.
        skip = len(known) if header["format"] == FORMAT and documents[: len(known)] == known else 0
        kept = self.journal.entries[:]
        entries = [*kept[:skip], *self.decoded(documents[skip:], header["format"], skip + 1)]
        if known and entries[0].id != kept[0].id:
            raise Refusal(f"{name} was replaced by another {self.kind}, so nothing can be saved until it is back.")
        has_only_grown = bool(skip) or entries[: len(known)] == kept
        try:
            self._take(entries, len(known) if has_only_grown else 0)
        except Refusal as conflict:
            self._take(kept, 0)
            raise Damaged(f"{name} is damaged: {str(conflict).rstrip('.')}.") from None
        # An erasure rewords entries but keeps their ids, and what it took out must not go back into a backup.
        if not has_only_grown and [entry.id for entry in entries[: len(kept)]] != [entry.id for entry in kept]:
            self._keep_replaced_version()
        self._storage.data, self._storage.tables, self._storage.header = data, tables, header
        self.saved(header)

    def _keep_replaced_version(self) -> None:
        of_old_version = Backups(self.path, self.kind, str(self._storage.header.get("id")), FORMAT)
        self.news = f"{self.path.name} was replaced by another version of it."
        self.news += "".join(of_old_version.keep_copy(self._storage.data)) or " What was on screen is kept in backups."

    def _checked_header(self, tables: dict[str, dict[str, Any]]) -> dict[str, Any]:
        name = self.path.name
        try:
            header = msgspec.json.decode(tables[HEADER]["1"], type=dict)
        except (KeyError, msgspec.DecodeError, UnicodeError):
            if backups.last_id(self.path):
                raise Damaged(f"{name} is damaged, or is not a Rondel file.") from None
            raise Refusal(f"{name} is not a Rondel file.") from None
        version = header.get("format")
        if isinstance(version, int) and version > FORMAT:
            raise Refusal(f"{name} is in format {version}, from a newer Rondel; upgrade to open it.")
        if version not in FORMATS or header.get("kind") not in ("event", "club"):
            raise Damaged(f"{name} is damaged: its header is not valid.")
        if header["kind"] != self.kind:
            wanted = "an event" if self.kind == "event" else "a club"
            raise Refusal(f"{name} is a Rondel {header['kind']} file, not {wanted}.")
        return upgrade.header(header, self.path)

    def decoded(self, documents: Iterable[bytes | msgspec.Raw], format: int, number: int = 1) -> Iterator[Entry[Any]]:
        """The entries that these documents hold. `number` is that of the first."""
        try:
            for document in documents if format == FORMAT else upgrade.documents(documents, self.kind, format):
                entry = self.decoder.decode(document)
                if not entry.id:
                    raise ValueError("it has no id")
                yield entry
                number += 1
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            why = f"entry {number} is not understood ({str(error)[:80]})"
            raise Damaged(f"{self.path.name} is damaged or from a newer Rondel: {why}.") from None

    @classmethod
    def holding(cls, path: Path, entries: list[Entry[Any]]) -> Self:
        """A file with these entries, in memory until it is written again. Refuses entries that do not add up."""
        file = cls(path)
        file._take(entries, 0)
        return file

    def _take(self, entries: list[Entry[Any]], known: int) -> None:
        """Moves on to `entries`, of which the first `known` are in the state already."""
        self.version += 1
        if not known:
            self.journal = Journal()
        new = entries[known:]
        for entry in new:
            self.journal.append(entry)
        if not known or any(entry.undoes or entry.redoes for entry in new):
            self.state = self._replay(self.journal)
        else:
            for entry in new:
                self.apply(self.state, entry)
        if entries:
            self.check(self.state)

    def _replay(self, journal: Journal[Any]) -> S:
        state = self.blank()
        for number in journal.standing:
            self.apply(state, journal.entry(number))
        return state

    # Writing

    @property
    def backups(self) -> Backups:
        return Backups(self.path, self.kind, self.id, FORMAT)

    def _append(self, entry: Entry[Any], yes: Agreed) -> list[str]:
        """Saves an entry and gives notes. The state takes it first, so one that does not fit never reaches the file."""
        preface = self.preface(entry)
        require_answers(preface.questions, yes)
        new = [Entry(now(), self.desk, preface.text, preface.facts, fixed=True), entry] if preface.facts else [entry]
        new = list(map(self._as_read_back, new))
        notes = [preface.text] if preface.facts else []
        if self.wants_backup_before(entry.facts) and not preface.facts:
            notes += self.backups.keep_copy(self._storage.data)
        kept, header_before = self.journal.entries[:], self._storage.header
        try:
            self._take([*kept, *new], len(kept))
            if header_before["format"] == FORMAT:
                self._storage.header = self._header()
                numbered = enumerate(map(_document, new), len(kept) + 1)
                self._table.insert_multiple(Document(document, cast(int, str(at))) for at, document in numbered)
                self.saved(self._storage.header)
            else:
                backups.keep_original(self.path, self.id, self._storage.data, header_before["format"])
                self._save_whole()
        except BaseException:
            self._storage.header = header_before
            self._take(kept, 0)
            raise
        wants_a_copy = self.wants_backup_after(header_before)
        return notes + self.backups.keep_current(self.journal.entries, len(kept), self._storage.data, wants_a_copy)

    def act(self, operation: Callable[[S], Change], yes: Agreed = (), fixed: bool = False) -> Change:
        """Runs an operation on the newest state and saves it. `yes` is True, or the questions agreed to."""
        if not self.path.exists():
            self.refresh()
        with locked(self.path):
            self.refresh()
            change = operation(self.state)
            require_answers(change.questions, yes)
            if not change.facts:
                return change
            try:
                notes = self._append(Entry(now(), self.desk, change.text, change.facts, fixed=fixed), yes)
            except Conflict as conflict:
                raise Refusal(f"That cannot be done now: {conflict}.") from None
        return replace(change, notes=change.notes + notes + self.written())

    def unchanged_since(self, version: int, change: Change) -> Callable[[S], Change]:
        """An operation that gives a change worked out outside the lock, unless the state has changed since."""

        def operation(_: S) -> Change:
            if self.version != version:
                raise Refusal(f"Another desk changed the {self.kind} meanwhile; try again.")
            return change

        return operation

    def mark_final(self, work: str) -> None:
        """Notes work that has no entry to undo. An undo that is meant for it must not fall on the action before."""
        self._final_work, self._entries_before_final = work, len(self.journal.entries)

    def undo(self, yes: Agreed = (), redo: bool = False) -> Change:
        """Undoes this desk's latest action. With none left, the latest of all, once that is confirmed."""
        verb, done = ("redo", "Redid") if redo else ("undo", "Undid")
        with locked(self.path):
            self.refresh()
            pick = self.journal.to_redo if redo else self.journal.to_undo
            of_this_desk = pick(self.desk)
            number = of_this_desk or pick(None)
            if number is None:
                raise Refusal(f"There is nothing to {verb}.")
            target = self.journal.entry(number)
            if not redo and number <= self._entries_before_final:
                question = f"{self._final_work} cannot be undone. Before it: {target.text} Undo that?"
                require_answers([Question(verb, question, number, weighty=True)], yes)
            elif not of_this_desk:
                when = f"At {target.time:%H:%M}, before this run or at another desk"
                question = f"{when}: {target.text} {verb.title()} it?"
                require_answers([Question(verb, question, number)], yes)
            text = f"{done}: {target.text}"
            try:
                entry: Entry[Any] = Entry(now(), self.desk, text)
                notes = self._append(replace(entry, redoes=number) if redo else replace(entry, undoes=number), yes)
            except Conflict as conflict:
                action = target.text.rstrip(".")
                raise Refusal(f"Cannot {verb} '{action}', since later work depends on it: {conflict}.") from None
        return Change(text, notes=notes + self.written())

    def _take_later_entries(self) -> None:
        """Takes the entries that only the backup has, since another desk saved them just before the file was lost."""
        saved, entries = self.backups.saved(), self.journal.entries[:]
        known = len(entries)
        if saved.get(known) == encode_entry(entries[-1]):
            entries += self.decoded(running_backup.unbroken(saved, known + 1), FORMAT, known + 1)
            self._take(entries, known)

    def rewrite(self) -> Change:
        """Writes the file again from memory, after it was deleted, damaged or replaced. What is there is kept."""
        disk.make_folder(self.path.parent)
        with locked(self.path):
            aside = self.path.with_name(f"{self.path.name}.{dt.datetime.now():%Y%m%d-%H%M%S-%f}.kept")
            notes = []
            if disk.is_there(self.path):
                disk.write_bytes(aside, self._storage.look())
                notes.append(f"What was there is kept as {aside.name}.")
            self._take_later_entries()
            self._save_whole()
            entries = self.journal.entries
            notes += self.backups.keep_current(entries, len(entries), self._storage.data, wants_a_copy=True)
        self.trouble = ""
        return Change(f"Wrote {self.path.name} again.", notes=notes + self.written())
