"""Drawing a flight, by its format's pairer or as the names came out of the hat."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from domain.basics.change import Change, asking, noting
from domain.basics.refusal import Refusal
from domain.basics.text import capital, count, listing
from domain.model.event import Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import paired
from domain.model.facts.people import entrant_changed
from domain.model.kept_apart import forbidden_pairs
from domain.model.match import Seat
from domain.model.progress import unfinished
from domain.schedules.bracket import flights
from domain.schedules.bracket.tree import tree
from domain.schedules.seating import both, counted, require_two

#: Given a flight and who is in it, its first-round lines from top to bottom.
Pairer = Callable[[Stage, list[int]], list[Seat]]


def require_results(stage: Stage) -> None:
    if missing := unfinished(stage):
        raise Refusal(f"{count(len(missing), 'match is', 'matches are')} still to be played.")


def can_draw(stage: Stage) -> bool:
    """Whether a flight can be drawn now. A consolation may have two players and still wait for a first match."""
    with suppress(Refusal):
        return bool(flights.drawable(stage) and next_flight(stage))
    return False


def next_flight(stage: Stage) -> Stage:
    """The flight that can be drawn now."""
    for flight in flights.undrawn(stage):
        if flight is stage:
            require_two(flights.candidates(stage))
            return flight
        deciding = flights.first_match_losers(stage)[1]
        if flight.loser_rule == "first-match" and deciding:
            raise Refusal(f"The {flight.noun} waits for {count(len(deciding), 'first match', 'first matches')}.")
        if len(flights.candidates(flight)) >= 2:
            return flight
    require_results(stage)
    raise Refusal(f"Every flight is finished; close the {stage.section.noun}.")


def by_pairer(stage: Stage, pairer: Pairer) -> Change:
    flight = next_flight(stage)
    numbers = flights.candidates(flight)
    change = draw(flight, pairer(flight, numbers))
    could_be_in: list[int] = []
    if flight is stage:
        could_be_in = list(stage.entrants)
    elif flight.loser_rule == "pooled":
        could_be_in = flights.knocked_out(flight)
        if (signed := flights.signed_up(flight)) != numbers:
            who = f"Only {stage.name(signed[0])}" if signed else "Nobody"
            question = f"{who} has checked in to the {flight.noun}. Enter all {len(numbers)} who are out?"
            change += asking("enter all who are out", question, tuple(numbers))
    if others := [number for number in could_be_in if number not in numbers and stage.entrants[number].active]:
        change += noting(f"Not in this draw: {listing(map(stage.name, others))}.")
    return change


def as_typed(stage: Stage, lines: Sequence[int | None], name: str | None) -> Change:
    flight = stage.flight(name) if name else next_flight(stage)
    if flight is None or flight not in flights.undrawn(stage) or flight.loser_rule == "progressive":
        raise Refusal(f"There is no {name} left to draw.")
    if flight is not stage and not stage.matches:
        raise Refusal("Make the main draw first.")
    players = [number for number in lines if number]
    if twice := {number for number in players if players.count(number) > 1}:
        raise Refusal(f"{listing(map(stage.name, twice))} cannot have two lines.")
    if len(players) < 2 or len(lines).bit_count() != 1:
        raise Refusal(f"A draw has 2, 4, 8, 16 ... lines and two players or more, not {count(len(lines), 'line')}.")
    if alive := flights.still_in(flight).intersection(players):
        raise Refusal(f"{listing(map(stage.name, sorted(alive)))} cannot be drawn, not being out yet.")
    expected = flights.candidates(flight) if flight is stage else flights.signed_up(flight)
    missing = [number for number in expected if number not in players]
    change = Change()
    for number in players:
        if not stage.entrants[number].active:
            change.facts.append(entrant_changed(stage, number, joined=1, left=None))
    change.facts.extend(marked(flight, number, "out") for number in missing)
    if missing:
        question = f"Leave {listing(map(stage.name, missing))} out of this draw?"
        change += asking("leave out of the draw", question, tuple(missing))
    return change + draw(after(flight, change.facts), lines)


def marked(flight: Stage, number: int, state: str) -> Fact:
    return entrant_changed(flight, number, flights={**flight.entrants[number].flights, flight.key: state})


def draw(flight: Stage, lines: Sequence[Seat]) -> Change:
    numbers = [line for line in lines if isinstance(line, int)]
    entitled = flights.entitled(flight) if flight.loser_rule else numbers
    facts = [marked(flight, number, "in") for number in numbers if number not in entitled]
    facts.append(paired(flight, tree(flight, lines)))
    byes = f" and {count(len(lines) - len(numbers), 'bye')}" if len(lines) > len(numbers) else ""
    what = f"{flights.title(flight)}: {counted(flight.section, len(numbers))}{byes}."
    change = Change(f"Drew the {what}", facts, proposal=capital(what))
    forbidden = forbidden_pairs(flight)
    pairs = [[seat for seat in seats if isinstance(seat, int)] for seats in zip(lines[::2], lines[1::2], strict=True)]
    if clashes := [both(flight, pair) for pair in pairs if frozenset(pair) in forbidden]:
        change += noting(f"{listing(clashes)} meet, though they should not.")
    return change
