"""The two kinds of file: an event, and the club beside it."""

import os
from pathlib import Path
from typing import Any

import msgspec

from domain import facts as event_facts
from domain.change import Change
from domain.club import facts as club_facts
from domain.club.club import Club
from domain.club.ledger import outsiders
from domain.club.posting import close_mark, post
from domain.event import Event
from domain.formats import format_of
from domain.journal import Entry
from domain.operations import entries
from domain.refusal import Refusal
from domain.settings import check_stored
from domain.text import listing
from store.journal_file import DESK, JournalFile, now

CLUB_FILE = "club.json"


def new_id() -> str:
    return os.urandom(6).hex()


def new_seed() -> int:
    return int.from_bytes(os.urandom(3))


class ClubFile(JournalFile[Club]):
    kind = "club"
    decoder = msgspec.json.Decoder(Entry[club_facts.ClubFact])

    def blank(self) -> Club:
        return Club()

    def apply(self, state: Club, fact: Any) -> None:
        club_facts.apply(state, fact)

    def summary(self) -> dict[str, Any]:
        return {"id": self.state.id, "name": self.state.setup.name}

    def wants_backup(self, facts: list[Any]) -> bool:
        return any(isinstance(fact, club_facts.Posted | club_facts.Merged) or getattr(fact, "log", 0) for fact in facts)


class EventFile(JournalFile[Event]):
    kind = "event"
    decoder = msgspec.json.Decoder(Entry[event_facts.EventFact])

    def __init__(self, path: Path, desk: str = DESK) -> None:
        super().__init__(path, desk)
        self._club: ClubFile | None = None
        self._was_closed = False
        self._checked = self.state.setup

    def blank(self) -> Event:
        return Event()

    def apply(self, state: Event, fact: Any) -> None:
        event_facts.apply(state, fact)

    def check(self, state: Event) -> None:
        setup = state.setup
        if setup is not self._checked:
            check_stored(setup)
            self._checked = setup
        self._was_closed = self._was_closed or state.closing is not None

    def summary(self) -> dict[str, Any]:
        event, setup = self.state, self.state.setup
        # The stage is kept coarse, since anything finer would cost a pass over the matches on every result.
        stage = "in play" if event.matches else "registration"
        if event.closing:
            stage = "closed" if event.closing.places else "not played"
        elif event.matches and format_of(event).swiss:
            stage = f"round {event.paired} of {setup.rounds}"
        about = {"name": setup.name, "date": str(setup.date), "preset": setup.preset, "players": len(event.players)}
        return {"id": event.id, "closed": close_mark(event), "stage": stage, **about}

    def wants_backup(self, facts: list[Any]) -> bool:
        return any(isinstance(fact, event_facts.Paired) for fact in facts)

    def club_file(self) -> ClubFile | None:
        """The club in this event's folder. It is read only when needed, so its size never slows a result."""
        path = self.path.with_name(CLUB_FILE)
        if not path.exists() or path == self.path:
            return None
        self._club = self._club or ClubFile(path, self.desk)
        self._club.refresh()
        return self._club

    def club(self) -> Club | None:
        """Without a readable club the event goes on by itself."""
        try:
            file = self.club_file()
        except Refusal as refusal:
            self.news = f"Members and bans were not checked. {refusal}"
            return None
        return file.state if file else None

    def check_bans(self) -> Change:
        """Only the first pairing asks, so that later ones never wait for the club."""
        return Change() if self.state.matches else entries.check_bans(self.state, self.club())

    def written(self) -> list[str]:
        if not self._was_closed:
            return []
        closed = any(isinstance(fact, event_facts.Closed) for fact in self.journal.entries[-1].facts)
        notes = self._back_up(self._storage.data) if closed else []
        try:
            club = self.club_file()
            notes += self.post(club) if club else []
        except Refusal as refusal:
            return [*notes, f"The club will be brought up to date when it next opens. {refusal}"]
        self._was_closed = self.state.closing is not None
        return notes

    def post(self, club: ClubFile) -> list[str]:
        def operation(state: Club) -> Change:
            # Read again under the club's lock, so that of two racing desks the later truth wins.
            self.refresh()
            return post(state, self.state, now())

        change = club.act(operation, fixed=True)
        posting = club.state.postings.get(self.state.id)
        guests = outsiders(club.state, posting) if posting and posting.matches and change.facts else []
        unrated = (
            [f"It is not rated until these are members: {listing(map(club.state.name, guests))}."] if guests else []
        )
        return [*filter(None, [change.text]), *unrated, *change.notes]
