"""The two kinds of file: an event, and the club beside it."""

import os
from typing import Any

import msgspec

from domain.basics.journal import Entry
from domain.basics.refusal import need
from domain.club import facts as club_facts
from domain.club.club import Club
from domain.club.posting import close_mark, posting_key
from domain.formats import read_rules
from domain.model.event import Event
from domain.model.facts import EventFact
from domain.model.facts.base import apply
from domain.model.facts.matches import Paired
from domain.rounds.status import event_status
from domain.setup.editing import check_stored
from store.journal.file import JournalFile

CLUB_FILE = "club.json"


def new_id() -> str:
    return os.urandom(6).hex()


def new_seed() -> int:
    return int.from_bytes(os.urandom(3))


class ClubFile(JournalFile[Club]):
    kind = "club"
    decoder = msgspec.json.Decoder(Entry[club_facts.ClubFact])

    @property
    def id(self) -> str:
        return self.state.id

    def blank(self) -> Club:
        return Club()

    def apply(self, state: Club, fact: Any) -> None:
        club_facts.apply(state, fact)

    def summary(self) -> dict[str, Any]:
        return {"id": self.state.id, "name": self.state.setup.name}

    def wants_backup_after(self, header_before: dict[str, Any]) -> bool:
        return True


def close_marks(event: Event) -> dict[str, str]:
    """Posting key -> mark, for the sections that the club should hold."""
    return {posting_key(section): mark for section in event.sections.values() if (mark := close_mark(section))}


class EventFile(JournalFile[Event]):
    kind = "event"
    decoder = msgspec.json.Decoder(Entry[EventFact], dec_hook=read_rules)
    _checked: object = None

    @property
    def id(self) -> str:
        return self.state.id

    def blank(self) -> Event:
        return Event()

    def apply(self, state: Event, fact: Any) -> None:
        apply(state, fact)

    def from_format_1(self, document: bytes | msgspec.Raw, first: Entry[Any] | None) -> bytes | msgspec.Raw:
        from store.journal import format_1

        return format_1.translated(document, first)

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
            "sections": len(event.sections),
            "players": event.head_count,
            "marks": close_marks(event),
        }

    def wants_backup_before(self, facts: list[Any]) -> bool:
        return any(isinstance(fact, Paired) for fact in facts)

    def wants_backup_after(self, header_before: dict[str, Any]) -> bool:
        """When it closes or reopens, and when it is first saved under a name or as an event of its own."""
        header = self._storage.header
        return any(header[key] != header_before.get(key) for key in ("marks", "file", "id"))
