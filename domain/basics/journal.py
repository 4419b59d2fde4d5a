"""The journal: an append-only list of entries, of which undo and redo are two kinds."""

import datetime as dt
from typing import Generic, TypeVar

from msgspec import Struct

from domain.basics.refusal import Conflict

F = TypeVar("F")


class Entry(Struct, Generic[F], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    time: dt.datetime
    desk: str
    text: str
    facts: list[F] = []
    undoes: int = 0
    redoes: int = 0
    #: Undo passes over a fixed entry: a file's creation, or a posting, which follows its event.
    fixed: bool = False
    #: A random id, given when the entry is saved. Two journals that share an id are the same up to that entry.
    id: str = ""


class Journal(Generic[F]):
    """The entries, numbered from 1, and which of them are in force."""

    def __init__(self) -> None:
        self.entries: list[Entry[F]] = []
        #: Entry number -> the desk that last did it, in the order that they apply.
        self.standing: dict[int, str] = {}
        #: Entry number -> (the desk that undid it, the undo's number).
        self._undone: dict[int, tuple[str, int]] = {}
        self._last_action: dict[str | None, int] = {}

    def entry(self, number: int) -> Entry[F]:
        return self.entries[number - 1]

    def append(self, entry: Entry[F]) -> None:
        number = len(self.entries) + 1
        if entry.undoes:
            if self.standing.pop(entry.undoes, None) is None:
                raise Conflict(f"entry {number} undoes something that was not done")
            self._undone[entry.undoes] = (entry.desk, number)
        elif entry.redoes:
            if self._undone.pop(entry.redoes, None) is None:
                raise Conflict(f"entry {number} redoes something that was not undone")
            self.standing[entry.redoes] = entry.desk
        else:
            self.standing[number] = entry.desk
            if not entry.fixed:
                self._last_action[entry.desk] = self._last_action[None] = number
        self.entries.append(entry)

    def facts(self) -> list[F]:
        return [fact for number in self.standing for fact in self.entries[number - 1].facts]

    def to_undo(self, desk: str | None) -> int | None:
        """The number of the desk's latest action. With None, that of any desk."""
        for number, by in reversed(self.standing.items()):
            if desk in (None, by) and not self.entry(number).fixed:
                return number
        return None

    def to_redo(self, desk: str | None) -> int | None:
        """The number of the action that the desk (with None, any desk) last undid, unless it has acted since."""
        for number, (by, at) in reversed(self._undone.items()):
            if desk in (None, by):
                return number if at > self._last_action.get(desk, 0) else None
        return None
