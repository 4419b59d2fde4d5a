"""Nobody is called to two tables at once, and no table has two matches. The later match waits."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.formats import schedule_of
from domain.model.boards import boards_of
from domain.model.bracket import all_matches, section_matches
from domain.model.event import Event, Section, Stage
from domain.model.match import Match
from domain.model.memo import remembered
from domain.model.timetable import break_now, is_early, is_put_off


class Wait(Struct, frozen=True):
    #: The match that goes first, and its section.
    ahead: Match
    section: Section
    #: The person who is needed in both matches. None if the two only share a table.
    person: int | None

    @property
    def told(self) -> str:
        event, table, section = self.section.event, self.ahead.board, self.section.title
        if self.person is None:
            return tr("table {table}, which is in use in {section}", table=table, section=section)
        name = event.name(self.person)
        if table and event.is_divided:
            return tr("{name}, who plays at table {table} in {section}", name=name, table=table, section=section)
        if table:
            return tr("{name}, who plays at table {table}", name=name, table=table)
        if event.is_divided:
            return tr("{name}, who is next for a table in {section}", name=name, section=section)
        return tr("{name}, who is next for a table", name=name)

    @property
    def briefly(self) -> str:
        table = tr("table {table}", table=self.ahead.board) if self.ahead.board else self.section.title
        return table if self.person is None else f"{self.section.event.short_name(self.person)}, {table}"


class _Call(NamedTuple):
    match: Match
    section: Section


@remembered
def waits(event: Event) -> dict[int, Wait]:
    """Match id -> why it waits. Matches go in this order: started, given a table, called first."""
    sections = [section for section in event.sections.values() if not section.closing]
    if all(stage.seating for section in sections for stage in section.begun) and _share_nothing(sections):
        # Within a round nobody has two matches, so the usual event needs no search.
        return {}
    people: dict[int, _Call] = {}
    tables: dict[int | None, _Call] = {}
    waiting = {}
    for call in _called(sections):
        match, section = call
        bodies = [body for number in match.players for body in event.people[number].bodies]
        # Where rounds are paired in advance, a section's own players settle the order of their matches.
        busy = [body for body in bodies if body in people and (match.seats or people[body].section is not section)]
        if busy:
            waiting[match.id] = Wait(*people[busy[0]], busy[0])
        elif match.board and match.board in tables and tables[match.board].section is not section:
            waiting[match.id] = Wait(*tables[match.board], None)
        else:
            for body in bodies:
                people[body] = call
            tables[match.board] = call
    return waiting


def _share_nothing(sections: list[Section]) -> bool:
    """Whether it is plain that no two of the sections have a player or a table in common."""
    if len(sections) == 1:
        return True
    if any(section.has_teams or section.setup.doubles for section in sections):
        return False
    entrants = [section.entrants.keys() for section in sections]
    tables = [
        {stage.matches[id].board for stage in section.stages.values() for id in stage.pending} for section in sections
    ]
    return all(sum(map(len, sets)) == len(set().union(*sets)) for sets in (entrants, tables))


def _called(sections: list[Section]) -> list[_Call]:
    """The matches that are due, by precedence. An earlier stage's come last, since they are mostly corrections."""
    calls = []
    for section in sections:
        begun = section.begun
        for stage in begun:
            for due in schedule_of(stage).due(stage):
                match = due.match
                if not is_early(section.stages[match.stage], match):
                    since = max(due.since, section.event.due_since.get(match.id, 0) - 0.5)
                    precedence = (stage is not begun[-1], not match.started, not match.board, since)
                    calls.append((precedence, _Call(match, section)))
    return [call for _, call in sorted(calls, key=itemgetter(0))]


def called_matches(event: Event) -> list[Match]:
    """The matches that are due in the whole hall, with those that wait for another."""
    return [call.match for call in _called([section for section in event.sections.values() if not section.closing])]


def _is_kept_back(flight: Stage, match: Match) -> bool:
    """Whether a match waits for more than its round's time."""
    return is_put_off(flight.event, match) or (break_now(flight.event) is not None and is_early(flight, match))


def _not_due(section: Section, matches: Mapping[int, Match]) -> Iterator[Match]:
    """The matches that wait for their time. Outside brackets they keep their tables, for sheets printed ahead."""
    for flight in section.stages.values():
        for match in (matches[id] for id in flight.pending if id in matches):
            if match.seats and is_early(flight, match):
                yield replace(match, waiting=True, board=None)
            elif (match.appointment or section.event.hall_break) and _is_kept_back(flight, match):
                yield replace(match, waiting=True)


@remembered
def matches_now(section: Section) -> Mapping[int, Match]:
    """A section's matches as the hall sees them: with their players filled in, and marked if they must wait."""
    matches = all_matches(section.current)
    if section.current is not section.main:
        matches = {match.id: match for match in section_matches(section)}
    if section.closing:
        return {id: match if match.done else replace(match, called_off=True) for id, match in matches.items()}
    held = {id: replace(matches[id], waiting=True) for id in waits(section.event) if id in matches}
    held |= {match.id: match for match in _not_due(section, matches)}
    return matches | held if held else matches


@remembered
def boards_now(section: Section) -> Mapping[int, Match]:
    """The boards of a section's matches between teams, by their own ids."""
    matches = matches_now(section).values() if section.has_teams else ()
    return {board.id: board for match in matches for board in boards_of(section.stages[match.stage], match)}


def match_now(event: Event, id: int) -> Match:
    """The match or the board with this id, as the hall sees it."""
    section = event.stage_of(id).section
    match = matches_now(section).get(id) or boards_now(section).get(id)
    if match is None:
        raise Refusal(f"Board {id} has no players: its teams are not known yet, or their match has a bare score.")
    return match


def stage_matches(stage: Stage) -> Mapping[int, Match]:
    """The matches of one stage and its flights, as the hall sees them."""
    now = matches_now(stage.section)
    return now if len(stage.section.begun) == 1 else {id: now[id] for id in all_matches(stage)}
