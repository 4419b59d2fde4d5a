"""Facts about pairings and results."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from domain.basics import limits
from domain.basics.refusal import Conflict, need
from domain.model.bracket import Seating
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import Fact, known_stage, open_section
from domain.model.match import Feed, Match, ResultEntry
from domain.model.record import amended
from domain.model.results import Result
from domain.model.setup import MAIN


class Seeded(Fact, frozen=True, tag="seeded"):
    section: int
    order: tuple[int, ...]
    stage: str = MAIN

    def apply(self, event: Event) -> None:
        stage = known_stage(open_section(event, self.section), self.stage)
        need(stage.entrants.keys() >= set(self.order), "a seeded player is not entered")
        stage.seeding = self.order


def seeded(stage: Stage, order: Iterable[int]) -> Seeded:
    return Seeded(stage.section.number, tuple(order), stage.key)


#: Who chose the pairs that begin a round: the format, the organiser, or whatever wrote an imported file.
Origin = Literal["rules", "hand", "import"]


class Paired(Fact, frozen=True, tag="paired"):
    """New matches, in place of any that are removed."""

    section: int
    matches: list[Match] = []
    #: Match id -> the result that it had, so that a result from another desk is never removed unseen.
    removed: dict[int, Result | None] = {}
    origin: Origin = "rules"

    def apply(self, event: Event) -> None:
        section = open_section(event, self.section)
        complained_about = _matches_complained_about(event) if self.removed else {}
        for id, result in self.removed.items():
            _remove(section, id, result)
        for match in self.matches:
            _add(known_stage(section, match.stage), match)
        for match in self.matches:
            _check_seats(section, match)
        event.next_id = max(event.whereabouts, default=0) + 1
        for match in self.matches:
            if match.terms.boards:
                _number_boards(event, match.id, match.terms.boards)
        if complained_about:
            _part_from_unpaired(event, complained_about)


def _matches_complained_about(event: Event) -> dict[int, frozenset[int]]:
    """A complaint's number -> the players of the match that it is about, or of the team match that has its board."""
    players = {}
    for number, complaint in event.complaints.items():
        of_teams = (match for match, boards in event.board_ids.items() if complaint.match in boards)
        if (id := next(of_teams, complaint.match)) in event.whereabouts and id is not None:
            players[number] = frozenset(event.stage_of(id).matches[id].players)
    return players


def _part_from_unpaired(event: Event, before: dict[int, frozenset[int]]) -> None:
    """A complaint about a match that is gone no longer names a match, since other players' match may get that id."""
    now = _matches_complained_about(event)
    for number in before:
        if now.get(number) != before[number]:
            event.complaints[number] = replace(event.complaints[number], match=None)


def paired(
    stage: Stage, matches: Iterable[Match] = (), removed: Iterable[Match] = (), origin: Origin = "rules"
) -> Paired:
    return Paired(stage.section.number, list(matches), {match.id: match.result for match in removed}, origin)


def _number_boards(event: Event, id: int, boards: int) -> None:
    """Gives each board an id, by which commands give it a result. No fact refers to these ids."""
    event.board_ids[id] = range(event.next_id, event.next_id + boards)
    event.whereabouts |= dict.fromkeys(event.board_ids[id], event.whereabouts[id])
    event.next_id += boards


def _put(stage: Stage, match: Match) -> None:
    stage.matches[match.id] = match
    if (match.appointment or match.played_on) and match.id not in stage.dated:
        stage.dated |= {match.id}
    if match.done:
        stage.pending.discard(match.id)
    else:
        stage.pending.add(match.id)


def _remove(section: Section, id: int, result: Result | None) -> None:
    stage = next((stage for stage in section.stages.values() if id in stage.matches), None)
    if stage is None or stage.matches[id].result != result:
        raise Conflict(f"match {id} has changed")
    match = stage.matches.pop(id)
    stage.pending.discard(id)
    stage.dated -= {id}
    section.finished.pop(id, None)
    section.event.forget_call(id)
    for gone in (id, *section.event.board_ids.pop(id, ())):
        del section.event.whereabouts[gone]
    if not match.seats:
        for number in match.players:
            del stage.seating[match.round][number]
        if not stage.seating[match.round]:
            del stage.seating[match.round]


def _add(stage: Stage, match: Match) -> None:
    section = stage.section
    if match.id in section.event.whereabouts:
        raise Conflict(f"match {match.id} is already paired")
    if not 1 <= match.round <= limits.ROUNDS:
        raise Conflict(f"match {match.id} has no valid round")
    if stage.matches and bool(match.seats) == bool(stage.seating):
        raise Conflict(f"match {match.id} is unlike the others of its stage")
    if match.of_teams or (match.terms.boards != stage.conventions.boards and not match.is_bye):
        raise Conflict(f"match {match.id} has other boards than its stage")
    _check_result(match)
    _put(stage, match)
    section.event.whereabouts[match.id] = (section.number, match.stage)
    if not match.seats:
        _seat(stage, match)


def _check_result(match: Match) -> None:
    """Refuses a result of the wrong shape for its match. A bye or a whole forfeit fits any match."""
    result = match.result
    if result is None:
        return
    if result.of_teams:
        fits = len(result.sides[0]) == match.terms.boards
    else:
        fits = result.kind != "played" or (len(match.players) == 2 and not match.terms.boards)
    if not fits:
        raise Conflict(f"match {match.id} has no valid result")


def _seat(stage: Stage, match: Match) -> None:
    seating, entrants = stage.seating.setdefault(match.round, {}), stage.entrants
    if match.first is None or (match.second is None) != match.is_bye:
        raise Conflict(f"match {match.id} lacks a player")
    for number in match.players:
        if number not in entrants or number in seating:
            raise Conflict(f"player {number} is not free in round {match.round}")
        seating[number] = match.id


def _check_seats(section: Section, match: Match) -> None:
    for seat in match.seats:
        if isinstance(seat, int):
            need(seat in section.stages[match.stage].entrants, f"player {seat} is not entered")
        elif isinstance(seat, Feed):
            has_feeder = any(seat.match in stage.matches for stage in section.stages.values())
            need(has_feeder, f"match {match.id} has lost its feeder")


def _stage_in_play(event: Event, id: int) -> Stage:
    if id not in event.whereabouts:
        raise Conflict(f"match {id} is not paired")
    number, name = event.whereabouts[id]
    section = event.sections[number]
    if section.closing:
        raise Conflict(f"the {section.noun} is closed")
    if id not in section.stages[name].matches:
        raise Conflict(f"match {id} is not paired")
    return section.stages[name]


class MatchChanged(Fact, frozen=True, tag="match-changed"):
    """New terms, table or seats. The players and the result of a round's match change by other facts."""

    match: int
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        stage = _stage_in_play(event, self.match)
        was = stage.matches[self.match]
        match = amended(was, self.changes)
        _put(stage, match)
        unmoved = (match.id, match.stage, match.players, match.result) == (was.id, was.stage, was.players, was.result)
        is_alike = (bool(match.seats), match.terms.boards) == (bool(was.seats), was.terms.boards)
        need(unmoved and is_alike, f"match {self.match} cannot change so")
        _check_seats(stage.section, match)


class FellDue(Fact, frozen=True, tag="fell-due"):
    """Matches that had to wait for their time are called, and so come after those that were called meanwhile."""

    matches: tuple[int, ...]

    def apply(self, event: Event) -> None:
        event.due_since = {**event.due_since, **dict.fromkeys(self.matches, event.next_id)}


class ResultSet(Fact, frozen=True, tag="result"):
    match: int
    first: int
    second: int
    result: Result | None
    was: Result | None = None
    walkover: bool = False

    def apply(self, event: Event) -> None:
        stage = _stage_in_play(event, self.match)
        match = stage.matches[self.match]
        if match.result != self.was:
            raise Conflict(f"match {self.match} has changed")
        takes_its_players_now = match.seats and self.result
        players = Seating(stage).holders(match) if takes_its_players_now else (match.first, match.second)
        if players != (self.first, self.second):
            raise Conflict(f"match {self.match} is between other players")
        if match.seats:
            first, second = (self.first, self.second) if self.result else (None, None)
            match = replace(match, first=first, second=second, started=False)
        match = replace(match, result=self.result, walkover=self.walkover)
        _check_result(match)
        is_between_games = match.seats and match.result and not match.done
        _put(stage, replace(match, started=True) if is_between_games else match)
        stage.section.finished.setdefault(self.match, event.next_id)
        self._note_the_day(stage.section)

    def _note_the_day(self, section: Section) -> None:
        """A correction keeps the day on which the result was first entered."""
        was_put_off = self.was is not None and self.was.adjourned
        if section.event.changed_at and self.result and (self.was is None or was_put_off):
            section.entered_on[self.match] = ResultEntry(section.event.changed_at.date(), was_put_off)


def result_set(match: Match, result: Result | None, walkover: bool = False) -> ResultSet:
    """The fact that replaces whatever result the match has."""
    first, second = match.players
    return ResultSet(match.id, first, second, result, match.result, walkover)
