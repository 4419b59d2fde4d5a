"""Latecomers and re-entries in the main draw."""

from collections.abc import Iterator

from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.model.bracket import Seating, all_matches, flight_matches
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.people import entrant_changed
from domain.model.match import Feed
from domain.schedules.bracket import flights, lines


def _notes_on_line(stage: Stage, number: int, line: lines.DrawLine) -> list[str]:
    match = line.match
    against = f" against {stage.name(match.players[0])}" if match.players else ""
    return [f"{stage.name(number)} takes a bye line{against}.", *lines.taken_back(stage, lines.announced(stage, match))]


def seat_latecomers(stage: Stage, notes: list[str]) -> Iterator[Fact]:
    if not stage.matches:
        return
    yield from _lapsed_re_entries(stage, notes)
    for number in sorted(set(flights.candidates(stage)) - lines.seated(stage)):
        free = lines.bye_lines(stage)
        if not free:
            raise Refusal(f"The {flights.title(stage)} has no bye line left for {stage.name(number)}.")
        notes += _notes_on_line(stage, number, free[0])
        yield lines.with_seat(*free[0], number)


def _lapsed_re_entries(stage: Stage, notes: list[str]) -> Iterator[Fact]:
    """Takes back each re-entry whose player, after a correction, did not lose the match that they entered from."""
    for number in [number for number, entrant in stage.entrants.items() if entrant.re_entered]:
        for id in stage.entrants[number].re_entered:
            source = all_matches(stage)[id]
            will_be_a_bye = None in Seating(stage).holders(source)
            could_be_theirs = source.waiting or (number in source.players and number != source.winner)
            if could_be_theirs and not will_be_a_bye:
                continue
            notes.append(f"{stage.name(number)} no longer needs the re-entry, and its line is free again.")
            line = Feed("re-entry", id)
            match = next(match for match in stage.matches.values() if line in match.seats)
            yield lines.with_seat(match, match.seats.index(line), None)
            others = [other for other in stage.entrants[number].re_entered if other != id]
            yield entrant_changed(stage, number, re_entered=others)


def forget_re_entries(stage: Stage) -> list[Fact]:
    """Clears the re-entries when a draw is unpaired, since a new draw gives the same ids to other matches."""
    again = (number for number, entrant in stage.entrants.items() if entrant.re_entered)
    return [entrant_changed(stage, number, re_entered=()) for number in again]


def re_enter(stage: Stage, number: int) -> Change:
    """A new line for someone who is out of the main draw, in the other half from the one that they lost in."""
    entrant, name = stage.entrants[number], stage.name(number)
    theirs = [match for match in all_matches(stage).values() if number in match.players]
    lost = [match for match in flight_matches(stage) if number in match.losers and match.id not in entrant.re_entered]
    if not lost or number in flights.alive(stage):
        raise Refusal(f"{name} is not out of the {flights.title(stage)}.")
    if begun := [match for match in theirs if match.stage != stage.key and match.begun]:
        raise Refusal(f"{name} has begun in the {stage.section.stages[begun[0].stage].noun}, and has one line only.")
    if Feed("re-entry", lost[-1].id) in lines.seated(stage):
        raise Refusal("Only one of two who were both absent from a match can enter again.")
    free = lines.bye_lines(stage)
    if not free:
        raise Refusal(f"The {flights.title(stage)} has no bye line left for {name}.")
    elsewhere = [line for line in free if lines.half(stage, line.match) != lines.half(stage, lost[-1])]
    line = (elsewhere or free)[0]
    re_entered = (*entrant.re_entered, lost[-1].id)
    facts = [
        entrant_changed(stage, number, re_entered=re_entered, left=None, walked_out=False, flights={}),
        lines.with_seat(*line, Feed("re-entry", lost[-1].id)),
    ]
    change = Change(f"{name} enters again.", facts, notes=_notes_on_line(stage, number, line))
    if not elsewhere:
        change += asking("same half", f"The other half has no bye line left. Put {name} in the same half again?")
    return change
