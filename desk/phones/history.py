"""What phones need from the journal: when each person came into the event, and when a match was paired."""

from typing import Any

from msgspec import Struct

from domain.basics.journal import Journal
from domain.model.facts.matches import Paired, ResultSet
from domain.model.facts.people import PeopleAdded, PersonRemoved
from domain.model.match import Feed, Match


class Arrival(Struct, frozen=True):
    #: The number of the journal's entry that added the person.
    entry: int
    #: The person's mark. It outlasts a new spelling, and is not given out again as their number may be.
    mark: str


def arrivals(journal: Journal[Any]) -> dict[int, Arrival]:
    """By person's number: how whoever last had that number came into the event."""
    entries = journal.entries
    return {
        person.number: Arrival(number, f"{entries[number - 1].id}-{person.number}")
        for number in journal.standing
        for fact in entries[number - 1].facts
        if type(fact) is PeopleAdded
        for person in fact.people
    }


def departure(journal: Journal[Any], mark: str) -> int:
    """The number of the entry that removed the person with this mark, or undid their arrival."""
    id, _, person = mark.rpartition("-")
    arrived = None
    for number, entry in enumerate(journal.entries, 1):
        is_removed = any(isinstance(fact, PersonRemoved) and str(fact.person) == person for fact in entry.facts)
        if arrived and (is_removed or entry.undoes == arrived):
            return number
        if entry.id == id:
            arrived = number
    return len(journal.entries)


def paired_in(journal: Journal[Any], match: Match) -> int:
    """The number of the entry that made a match's players known: its pairing, or a result that sent one of them."""
    id = match.of_teams.match if match.of_teams else match.id
    sources = {seat.match for seat in match.seats if isinstance(seat, Feed)}
    for number in reversed(journal.standing):
        for fact in journal.entry(number).facts:
            if isinstance(fact, ResultSet) and fact.match in sources:
                return number
            if isinstance(fact, Paired) and any(new.id == id for new in fact.matches):
                return number
    return 0
