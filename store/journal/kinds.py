"""The two kinds of file: an event, and the club beside it."""

import os
from pathlib import Path
from typing import Any, Self

import msgspec

from domain.basics.change import Change
from domain.basics.journal import Entry, Journal
from domain.basics.refusal import need
from domain.club import facts as club_facts
from domain.club.club import Club
from domain.club.posting import posting_bases, posting_key
from domain.club.unrating import about_unrating
from domain.formats import read_rules
from domain.model import notation
from domain.model.event import Event
from domain.model.facts import EventFact
from domain.model.facts.base import apply
from domain.model.facts.matches import Paired
from domain.model.results import Result
from domain.model.setup import GameName
from domain.rounds.status import event_status
from domain.setup.editing import check_stored
from store.journal.file import DESK, JournalFile

CLUB_FILE = "club.json"
#: What the mark of a season begins with, while it is rated as it is played.
IN_PLAY = "open-"


def of_closed_sections(marks: object) -> dict[str, object]:
    held = marks if isinstance(marks, dict) else {}
    return {key: mark for key, mark in held.items() if not str(mark).startswith(IN_PLAY)}


def new_id() -> str:
    return os.urandom(6).hex()


def new_seed() -> int:
    return int.from_bytes(os.urandom(3))


class ClubFile(JournalFile[Club]):
    kind = "club"
    decoder = msgspec.json.Decoder(Entry[club_facts.AnyClubFact])
    _games_of_events: frozenset[GameName] = frozenset()

    @property
    def id(self) -> str:
        return self.state.id

    def blank(self) -> Club:
        club = Club()
        club.games_of_events = self._games_of_events
        return club

    def beside(self, games_of_events: frozenset[GameName]) -> None:
        """Tells the club which games the events in its folder are of."""
        self._games_of_events = self.state.games_of_events = games_of_events

    def apply(self, state: Club, entry: Entry[Any]) -> None:
        for fact in entry.facts:
            club_facts.apply(state, fact)

    def saved(self, header: dict[str, Any]) -> None:
        self.state.revision = len(self.journal.entries)

    def summary(self) -> dict[str, Any]:
        club = self.state
        return {
            "id": club.id,
            "name": club.setup.name,
            "language": club.setup.language,
            "plays": club.setup.plays,
            "games": sorted(club.games_on_record),
        }

    def wants_backup_after(self, header_before: dict[str, Any]) -> bool:
        """A copy follows every action but a season's results, which would soon push out all the older copies."""
        return not any(isinstance(fact, club_facts.Posted) and fact.kept for fact in self.journal.entries[-1].facts)

    def preface(self, entry: Entry[Any]) -> Change:
        """An undo or a redo that would unrate matches asks first, as the action itself does."""
        number = entry.undoes or entry.redoes
        facts = self.journal.entry(number).facts if number else []
        if not any(isinstance(fact, club_facts.MAY_UNRATE) for fact in facts):
            return Change()
        later: Journal[Any] = Journal()
        for step in (*self.journal.entries, entry):
            later.append(step)
        return about_unrating(self.state, self._replay(later))


def _read(kind: type, stored: Any) -> Any:
    """Reads the values that msgspec cannot read by itself."""
    return notation.read(stored) if kind is Result else read_rules(stored)


class EventFile(JournalFile[Event]):
    kind = "event"
    decoder = msgspec.json.Decoder(Entry[EventFact], dec_hook=_read)

    def __init__(self, path: Path, desk: str = DESK) -> None:
        super().__init__(path, desk)
        self._checked: object = None
        #: Posting key -> the mark that the file was saved with, and the basis that this mark stands for.
        self._marked: dict[str, tuple[str, object]] = {}

    @property
    def id(self) -> str:
        return self.state.id

    def club(self) -> Club | None:
        """The club that the event belongs to. A bare file knows of none."""
        return None

    def blank(self) -> Event:
        return Event()

    def apply(self, state: Event, entry: Entry[Any]) -> None:
        state.changed_at = entry.time
        for fact in entry.facts:
            apply(state, fact)

    def _take(self, entries: list[Entry[Any]], known: int) -> None:
        super()._take(entries, known)
        self.state.changed_at = entries[-1].time if entries else None

    @property
    def marks(self) -> dict[str, str]:
        """Posting key -> mark, for the sections that the club should hold.

        A mark is the id of the entry that last changed what would be posted, so it says nothing of the content.
        """
        marks = {}
        for key, basis in posting_bases(self.state).items():
            mark, marked_basis = self._marked.get(key, ("", None))
            marks[key] = mark if basis == marked_basis else self._new_mark(key)
        return marks

    def _new_mark(self, key: str) -> str:
        is_closed = any(section.closing and posting_key(section) == key for section in self.state.sections.values())
        return ("" if is_closed else IN_PLAY) + self.journal.entries[-1].id

    def saved(self, header: dict[str, Any]) -> None:
        marks = header["marks"] if isinstance(header.get("marks"), dict) else {}
        bases = posting_bases(self.state)
        self._marked = {key: (str(marks[key]), basis) for key, basis in bases.items() if key in marks}

    def take_over_from(self, copy: Self) -> None:
        self._marked = copy._marked

    def check(self, state: Event) -> None:
        need(state.sections, "the event was never created")
        setups = [
            (section.setup, *(stage.setup for stage in section.stages.values())) for section in state.sections.values()
        ]
        if setups != self._checked:
            for section in state.sections.values():
                check_stored(section)
            self._checked = setups

    def summary(self) -> dict[str, Any]:
        event = self.state
        return {
            "id": event.id,
            "closed": event.is_closed,
            "stage": event_status(event),
            "name": event.setup.name,
            "date": str(event.setup.date),
            "preset": event.first.setup.preset,
            "games": sorted({section.conventions.game for section in event.sections.values()}),
            "sections": len(event.sections),
            "players": event.head_count,
            "marks": self.marks,
        }

    def wants_backup_before(self, facts: list[Any]) -> bool:
        return any(isinstance(fact, Paired) for fact in facts)

    def wants_backup_after(self, header_before: dict[str, Any]) -> bool:
        """A copy follows a close, a reopening, and the first save under a new name or as an event of its own."""
        header = self._storage.header
        has_moved = any(header[key] != header_before.get(key) for key in ("file", "id"))
        return has_moved or of_closed_sections(header["marks"]) != of_closed_sections(header_before.get("marks"))
