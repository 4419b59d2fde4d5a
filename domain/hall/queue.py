"""The queue for tables. A match of a bracket gets one once it can start, and keeps it."""

from collections.abc import Iterator
from itertools import takewhile

from domain.basics.change import Change
from domain.hall.calls import waits
from domain.model import tables
from domain.model.bracket import drawn_flights, section_matches
from domain.model.event import Event, Section
from domain.model.facts.base import Fact, after, apply
from domain.model.facts.matches import MatchChanged, Paired
from domain.model.match import Match
from domain.model.progress import unfinished_anywhere
from domain.model.timetable import is_early


def with_tables(event: Event, change: Change) -> Change:
    """The change, plus the table moves that follow: it may free a player or a table that any section waits for."""
    makes_a_draw = any(isinstance(fact, Paired) and fact.matches and fact.matches[0].seats for fact in change.facts)
    if not change.facts or not (makes_a_draw or any(map(_has_queue, event.sections.values()))):
        return change
    return change + Change(facts=table_moves(after(event, change.facts)))


def table_moves(event: Event) -> list[Fact]:
    """Gives out and takes back tables in the event itself, and gives the facts that did so."""
    facts = []
    for section in filter(_has_queue, event.sections.values()):
        for fact in list(_moves(section)):
            apply(event, fact)
            facts.append(fact)
    return facts


def _has_queue(section: Section) -> bool:
    return not section.closing and any(map(drawn_flights, section.begun))


def _moves(section: Section) -> Iterator[Fact]:
    """Takes the tables from the bracket's matches that cannot be played now, and gives tables to those that can."""
    busy = {id for id, wait in waits(section.event).items() if wait.person}
    playable = []
    for match in [match for match in section_matches(section) if match.seats]:
        flight = section.stages[match.stage]
        if not (match.done or match.waiting or match.id in busy or is_early(flight, match)):
            playable.append(match)
        elif (match.board or match.started) and match.id in flight.pending:
            yield MatchChanged(match.id, {"board": None, "started": False})
    yield from _tables_given(section, playable)


def _tables_given(section: Section, playable: list[Match]) -> Iterator[Fact]:
    """Gives the free tables to the playable matches that have none, or whose table another match has taken."""
    event = section.event
    taken, without_table = set(tables.in_use_elsewhere(section, just_now=True)), set()
    taken.update(match.board for match in unfinished_anywhere(section) if match.board and not match.seats)
    # A match whose result was cleared gives way to whichever has had its table since.
    for match in sorted(playable, key=lambda match: (not match.started, match.id in section.finished)):
        if match.board and match.board not in taken:
            taken.add(match.board)
        else:
            without_table.add(match.id)
    reserved = {event.people[number].table for number, entrant in section.entrants.items() if entrant.active}
    existing = takewhile(lambda table: tables.exists(section, table), tables.free_tables(section, just_now=True))
    free = (table for table in existing if table not in taken and table not in reserved)
    for match in playable:
        if match.id in without_table:
            table = _table_for(event, match, taken, free)
            if table:
                taken.add(table)
            if table != match.board:
                yield MatchChanged(match.id, {"board": table})


def _table_for(event: Event, match: Match, taken: set[int], free: Iterator[int]) -> int | None:
    if needed := max(event.people[number].table or 0 for number in match.players):
        return None if needed in taken else needed
    return next(free, None)
