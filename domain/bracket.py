"""Who plays whom in a knockout, derived from the seats and the results."""

from typing import Literal

from msgspec.structs import replace

from domain.event import FLIGHTS, Event, Feed, Match, Seat, remembered
from domain.results import BYE

#: A player, somebody not yet known, or nobody.
Holder = int | Literal["open"] | None


class Bracket:
    def __init__(self, event: Event) -> None:
        self.event = event
        self._resolved: dict[int, Match] = {}

    def holder(self, seat: Seat, flight: str) -> Holder:
        if not isinstance(seat, Feed):
            return seat
        source = self.match(seat.match)
        outcome = source.outcome
        if outcome is None:
            if seat.take == "loser" and None in self.holders(source):
                return None
            return "open"
        if outcome.winner is None:
            return None
        if seat.take == "winner":
            return (source.first, source.second)[outcome.winner]
        loser = (source.second, source.first)[outcome.winner]
        # Whoever forfeits has left, unless the organiser adds them to the flight.
        if loser and outcome.kind == "forfeit" and self.event.players[loser].flights.get(flight) != "in":
            return None
        return loser

    def holders(self, match: Match) -> tuple[Holder, Holder]:
        return self.holder(match.seats[0], match.flight), self.holder(match.seats[1], match.flight)

    def match(self, id: int) -> Match:
        """The match with its players filled in, and as a bye if a line is empty."""
        if id not in self._resolved:
            stored = self.event.matches[id]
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
def all_matches(event: Event) -> dict[int, Match]:
    """Every match of any event as it stands now. Nobody is ready in two of a bracket's."""
    if not event.has_bracket:
        return event.matches
    bracket = Bracket(event)
    order = sorted(event.matches.values(), key=lambda match: (FLIGHTS.index(match.flight), match.round, match.id))
    found = {match.id: bracket.match(match.id) for match in order}
    busy: set[int] = set()
    playable = [match for match in found.values() if not match.done and not match.waiting]
    for match in sorted(playable, key=lambda match: (not match.started, not match.board)):
        if busy.intersection(match.players):
            found[match.id] = replace(match, waiting=True)
        else:
            busy.update(match.players)
    return found


def flight_matches(event: Event, flight: str) -> list[Match]:
    """A flight's matches, round by round; its final is last."""
    return [match for match in all_matches(event).values() if match.flight == flight]


def drawn_flights(event: Event) -> list[str]:
    drawn = {match.flight for match in event.matches.values()}
    return [flight for flight in FLIGHTS if flight in drawn]


def winner(match: Match) -> int | None:
    side = match.outcome.winner if match.outcome else None
    return None if side is None else (match.first, match.second)[side]


def losers(match: Match) -> list[int]:
    return [number for number in match.players if match.done and number != winner(match)]


@remembered
def _last_rounds(event: Event) -> dict[str, int]:
    return {match.flight: match.round for match in all_matches(event).values()}


def round_name(event: Event, flight: str, round: int) -> str:
    return {0: "final", 1: "semi-final"}.get(_last_rounds(event)[flight] - round, f"round {round}")
