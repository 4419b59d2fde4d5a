"""Keeping the later flights filled with those who belong in them."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.basics.text import capital
from domain.matching.apart import seeds_by_line
from domain.model.bracket import all_matches, flight_matches
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.matches import MatchChanged, paired
from domain.model.match import Feed, Match, Seat
from domain.model.record import stored
from domain.schedules.bracket import flights, lines, progressive
from domain.schedules.bracket.tree import BracketRules, spread_out, terms_for, tree


def fill(flight: Stage, notes: list[str]) -> Iterator[Fact]:
    if flight.loser_rule == "progressive":
        yield from _progressive_lines(flight, notes)
        return
    as_free = flight.lead.rules(BracketRules).as_free
    here = flights.signed_up(flight) if as_free and not flight.matches else []
    if len(here) >= 2:
        yield paired(flight, tree(flight, _open_lines(len(here) + flights.may_come(flight))))
    if flight.matches:
        yield from _lines(flight, notes)
    if as_free and "open" not in lines.seated(flight):
        yield from _without_empty_lines(flight)


def _open_lines(most: int) -> list[Seat]:
    return ["open"] * len(seeds_by_line(most))


def _in_filling_order(flight: Stage) -> list[tuple[int, int]]:
    """The lines as (match id, side), in pairs far apart, so that ways to the title differ by one match at most."""
    opening = [match.id for match in flight_matches(flight) if match.round == 1]
    later = [match.id for match in flight_matches(flight) if match.round > 1]
    far_apart = [opening[at] for at in spread_out(len(opening))]
    return [(id, side) for id in far_apart + later for side in (0, 1)]


def _lines(flight: Stage, notes: list[str]) -> Iterator[Fact]:
    """Gives the lines of those who no longer belong in a flight to those who now do."""
    entitled, seated = set(flights.entitled(flight)), lines.seated(flight)
    new = [number for number in flights.signed_up(flight) if number not in seated]
    takes_more = flight.loser_rule == "first-match" or "open" in seated
    to_keep_open = flights.may_come(flight) if takes_more else 0
    for id, side in _in_filling_order(flight):
        seat = flight.matches[id].seats[side]
        if isinstance(seat, int):
            if seat in entitled or flight.entrants[seat].flights.get(flight.key) == "out":
                continue
            notes.append(f"{flight.name(seat)} leaves the {flight.noun}.")
        elif seat != "open":
            continue
        taker: Seat = None
        if new:
            notes.append(f"{flight.name(new[0])} enters the {flight.noun}.")
            taker = new.pop(0)
        elif to_keep_open:
            taker, to_keep_open = "open", to_keep_open - 1
        if taker != seat:
            yield lines.with_seat(flight.matches[id], side, taker)
    for number in new:
        yield from lines.enter(flight, number)
        if number in lines.seated(flight):
            notes.append(f"{flight.name(number)} enters the {flight.noun}.")
        else:
            notes.append(f"{capital(flight.noun)} has begun on every line, so {flight.name(number)} cannot enter.")


def close_entries(flight: Stage) -> list[Fact]:
    """The facts that turn a flight's open lines into byes."""
    facts: list[Fact] = []
    for match in flight.matches.values():
        if "open" in match.seats:
            seats = [None if seat == "open" else seat for seat in match.seats]
            facts.append(MatchChanged(match.id, stored({"seats": seats})))
    return facts


def _without_empty_lines(flight: Stage) -> Iterator[Fact]:
    """Shrinks a flight that was laid out for more players than came. With fewer than two, its matches all go."""
    empty = [match for match in flight.matches.values() if None in match.seats]
    # A result that a correction has made stale must first be cleared, which asks.
    if not empty or any(match.result for match in empty):
        return
    #: For each match that goes, who or what takes its winner's line.
    instead: dict[Seat, Seat] = {}
    gone = []
    for match in flight_matches(flight):
        seats = [instead.get(seat, seat) for seat in match.seats]
        if None in seats and not flight.matches[match.id].result:
            instead[Feed("winner", match.id)] = seats[0] if seats[1] is None else seats[1]
            gone.append(flight.matches[match.id])
        elif tuple(seats) != match.seats:
            yield MatchChanged(match.id, stored({"seats": seats}))
    yield paired(flight, removed=gone)
    yield from lines.renumbered(flight)


def _progressive_lines(flight: Stage, notes: list[str]) -> Iterator[Fact]:
    losers: list[Seat] = [Feed("loser", match.id) for match in progressive.feeders(flight.lead)]
    prize_winners = lines.seated(flight).intersection(Feed("loser", id) for id in flights.for_money(flight.lead))
    has_begun = any(match.begun for match in flight.matches.values())
    if not has_begun and (prize_winners or not lines.seated(flight).issuperset(losers)):
        yield from _laid_out(flight, notes)
    elif prize_winners:
        yield from _emptied(flight, prize_winners, notes)
    if not flight.matches:
        return
    latecomers = sorted(set(flights.entitled(flight)) - lines.seated(flight.lead))
    seated = lines.seated(flight)
    for seat in [seat for seat in (*losers, *latecomers) if seat not in seated]:
        yield from lines.enter(flight, seat)
        if seat in lines.seated(flight):
            notes.append(f"The {flight.noun} gets an extra match.")
        else:
            notes.append(f"The {flight.noun} has begun on every line, so it has no room for the late entry.")


def _emptied(flight: Stage, seats: set[Seat], notes: list[str]) -> Iterator[Fact]:
    """Turns prize winners' lines into byes, where prizes were set after the consolation began."""
    for id, side in [(match.id, side) for match in flight.matches.values() for side in (0, 1)]:
        match = all_matches(flight.lead)[id]
        if match.seats[side] in seats and lines.is_untouched(flight, match):
            notes.append(f"Those in the money no longer drop into the {flight.noun}.")
            yield lines.with_seat(match, side, None)


def _laid_out(flight: Stage, notes: list[str]) -> Iterator[Fact]:
    old, new = flight_matches(flight), progressive.consolation(flight)
    if old and not new:
        notes.append(f"The {flight.noun} is not played, since too few go out without a prize.")
        yield paired(flight, removed=flight.matches.values())
    if not new:
        return
    yield paired(flight, _to_the_same_lengths(flight, new, old[-1]) if old else new, flight.matches.values())
    if old:
        kept = {frozenset(match.players) for match in flight_matches(flight)}
        lost = [match for match in old if frozenset(match.players) not in kept]
        notes += [f"The {flight.noun} is laid out again.", *lines.taken_back(flight, lost)]


def _to_the_same_lengths(flight: Stage, matches: list[Match], old_final: Match) -> list[Match]:
    """The new matches with the old lengths, counted from the final. An added first round gets the old first's."""
    added = matches[-1].round - (old_final.length_of or old_final.round)
    if not added:
        return matches
    was = {match.id: max(1, match.round - added) for match in matches}
    return [replace(match, length_of=was[match.id], terms=terms_for(flight, was[match.id])) for match in matches]
