"""Who plays whom in a bracket, derived from the seats and the results."""

from itertools import groupby
from operator import attrgetter
from typing import Literal

from msgspec.structs import replace

from domain.basics.language import tr, worded
from domain.model.event import Section, Stage
from domain.model.match import Feed, Match, Seat
from domain.model.memo import remembered
from domain.model.results import BYE
from domain.model.setup import Losers

#: An entrant, somebody not yet known, or nobody.
Holder = int | Literal["open"] | None


class Seating:
    """Follows seats back to the matches that fill them, across all of a section's stages."""

    def __init__(self, stage: Stage) -> None:
        self._event, self._entrants, self._stages = stage.event, stage.entrants, stage.section.stages
        self._resolved: dict[int, Match] = {}

    def holder(self, seat: Seat, flight: str) -> Holder:
        if not isinstance(seat, Feed):
            return seat
        source = self.match(seat.match)
        result = source.result
        if result is None or not result.finished:
            has_no_loser = seat.take != "winner" and None in self.holders(source)
            return None if has_no_loser else "open"
        if seat.take == "re-entry":
            return next((number for number in source.losers if source.id in self._entrants[number].re_entered), None)
        if result.winner is None:
            return None
        if seat.take == "winner":
            return source.winner
        loser = (source.second, source.first)[result.winner]
        # A player has one live line: a new one in the draw, or else one in a later flight.
        if loser is None or source.id in self._entrants[loser].re_entered:
            return None
        return loser if result.kind != "forfeit" or self._stays_after_forfeit(loser, flight) else None

    def _stays_after_forfeit(self, number: int, flight: str) -> bool:
        """Whether a player who forfeited still enters the flight: it takes forfeits, or the organiser added them."""
        intake = self._stages[flight].setup.intake
        return (isinstance(intake, Losers) and intake.forfeits) or self._entrants[number].flights.get(flight) == "in"

    def holders(self, match: Match) -> tuple[Holder, Holder]:
        return self.holder(match.seats[0], match.stage), self.holder(match.seats[1], match.stage)

    def match(self, id: int) -> Match:
        """The match with its players filled in, and as a bye if a line is empty."""
        if id not in self._resolved:
            stored = self._event.stage_of(id).matches[id]
            self._resolved[id] = stored if stored.result else self._fill(stored)
        return self._resolved[id]

    def _fill(self, match: Match) -> Match:
        holders = self.holders(match)
        first, second = (holder if isinstance(holder, int) else None for holder in holders)
        if "open" in holders:
            return replace(match, first=first, second=second, waiting=True)
        if first is None or second is None:
            return replace(match, first=first or second, second=None, result=BYE)
        return replace(match, first=first, second=second)


@remembered
def all_matches(stage: Stage) -> dict[int, Match]:
    """The matches of any stage and of its flights, with their players as far as they are known."""
    if stage.seating or not stage.matches:
        return stage.matches
    seating = Seating(stage)
    return {
        match.id: seating.match(match.id)
        for flight in stage.flights
        for match in sorted(flight.matches.values(), key=lambda match: (match.round, match.id))
    }


@remembered
def _by_flight(stage: Stage) -> dict[str, list[Match]]:
    return {key: list(matches) for key, matches in groupby(all_matches(stage).values(), attrgetter("stage"))}


def flight_matches(flight: Stage) -> list[Match]:
    """One flight's matches, round by round; its final is last."""
    return _by_flight(flight.lead).get(flight.key, [])


def section_matches(section: Section) -> list[Match]:
    """The matches of every stage that has begun."""
    return [match for stage in section.begun for match in all_matches(stage).values()]


def drawn_flights(stage: Stage) -> list[Stage]:
    return [flight for flight in stage.flights if flight.matches and not flight.seating]


@remembered
def _first_round_lines(flight: Stage) -> int:
    return 2 * sum(match.round == 1 for match in flight.matches.values())


def round_name_stands_alone(flight: Stage, round: int) -> bool:
    title = flight.setup.rules.round_title(round, _first_round_lines(flight))
    return title is not None and title.stands_alone


def round_name(flight: Stage, round: int, brief: bool = False) -> str:
    if title := flight.setup.rules.round_title(round, _first_round_lines(flight)):
        return worded(title.text)
    before_the_final = flight_matches(flight)[-1].round - round
    if before_the_final == 0:
        return tr("final")
    if before_the_final == 1:
        return tr("semi") if brief else tr("semi-final")
    return tr("R{round}", round=round) if brief else tr("round {round}", round=round)
