"""Finding a line for one more player in a flight that is drawn, at the least cost to those who are in it."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.basics.text import listing
from domain.model.bracket import Seating, all_matches, flight_matches
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.matches import MatchChanged, paired
from domain.model.match import Feed, Match, Seat
from domain.model.memo import remembered
from domain.model.record import stored
from domain.schedules.bracket.tree import terms_for
from domain.schedules.seating import lot


class DrawLine(NamedTuple):
    match: Match
    #: Which of the match's two seats: 0 or 1.
    side: int


def with_seat(match: Match, side: int, seat: Seat) -> Fact:
    seats = (seat, match.seats[1]) if side == 0 else (match.seats[0], seat)
    return MatchChanged(match.id, stored({"seats": seats}))


def seated(flight: Stage) -> set[Seat]:
    return {seat for match in flight.matches.values() for seat in match.seats}


def is_won_into(seat: Seat) -> bool:
    return isinstance(seat, Feed) and seat.take == "winner"


@remembered
def _fed_by(stage: Stage) -> dict[Seat, Match]:
    return {seat: match for match in all_matches(stage).values() for seat in match.seats if isinstance(seat, Feed)}


def onward(flight: Stage, match: Match) -> Match | None:
    """The match that a match's winner goes on to."""
    return _fed_by(flight.lead).get(Feed("winner", match.id))


def affected(flight: Stage, match: Match) -> list[Match]:
    """The matches whose players a new line here would change: this one, and through a bye those that it feeds."""
    if not match.is_bye:
        return [match]
    fed = (_fed_by(flight.lead).get(feed) for feed in (Feed("winner", match.id), Feed("loser", match.id)))
    return [other for next_match in fed if next_match for other in affected(flight, next_match)]


def is_untouched(flight: Stage, match: Match) -> bool:
    return not any(other.result or other.started for other in affected(flight, match))


def announced(flight: Stage, match: Match) -> list[Match]:
    """The affected matches that have both their players, who may have been told."""
    return [other for other in affected(flight, match) if len(other.players) == 2]


def taken_back(flight: Stage, matches: list[Match]) -> list[str]:
    """A note that names the matches among these that were ready to play, if any were."""
    pairs = [" v ".join(map(flight.name, match.players)) for match in matches if match.state == "ready"]
    return [f"That cancels the {'pairing' if len(pairs) == 1 else 'pairings'} {listing(pairs)}."] if pairs else []


def bye_lines(flight: Stage) -> list[DrawLine]:
    """The bye lines that can still be taken, in order by lot. Lines that spare announced matches come first."""
    empty = [DrawLine(match, match.seats.index(None)) for match in flight_matches(flight) if None in match.seats]
    free = [line for line in empty if is_untouched(flight, line.match)]
    lot(flight, f"{flight.label}/{len(free)}").shuffle(free)
    return sorted(free, key=lambda line: bool(announced(flight, line.match)))


def half(flight: Stage, match: Match) -> int:
    """The id of the semi-final that a match leads to."""
    while (next_match := onward(flight, match)) and onward(flight, next_match):
        match = next_match
    return match.id


def _matches_to_win(flight: Stage) -> dict[int, int]:
    """Match id -> how many wins it takes from there to the flight's title, not counting byes."""
    seating, to_win = Seating(flight), dict[int, int]()
    for match in reversed(flight_matches(flight)):
        next_match = onward(flight, match)
        later = to_win[next_match.id] if next_match else 0
        to_win[match.id] = later if None in seating.holders(match) else later + 1
    return to_win


def _is_of_the_first_round(flight: Stage, seat: Seat) -> bool:
    if isinstance(seat, Feed):
        return seat.take == "loser" and flight.lead.matches[seat.match].round == 1
    return seat is not None


def _fairest_to_share(flight: Stage) -> DrawLine | None:
    """The line that a newcomer can play an extra match for, leaving the first-round losers' ways most alike."""
    matches, to_win = flight_matches(flight), _matches_to_win(flight)
    #: For each line, the ways to the title of the first-round losers who may come to it.
    ways: dict[tuple[int, int], set[int]] = {}
    for match in matches:
        for side, seat in enumerate(match.seats):
            if isinstance(seat, Feed) and seat.take == "winner":
                ways[match.id, side] = ways[seat.match, 0] | ways[seat.match, 1]
            else:
                ways[match.id, side] = {to_win[match.id]} if _is_of_the_first_round(flight, seat) else set()
    all_ways = set[int]().union(*ways.values()) or {max(to_win.values())}

    def unfairness(line: DrawLine) -> tuple[int, bool, bool]:
        match, side = line
        ways_afterwards = all_ways | {to_win[match.id] + 1} | {way + 1 for way in ways[match.id, side]}
        is_another_kind = not _is_of_the_first_round(flight, match.seats[side])
        return max(ways_afterwards) - min(ways_afterwards), is_another_kind, bool(announced(flight, match))

    near = (match for match in matches if min(all_ways) - 2 <= to_win[match.id] <= max(all_ways))
    possible = [DrawLine(match, side) for match in near if is_untouched(flight, match) for side in (0, 1)]
    return min(possible, key=unfairness, default=None)


def renumbered(flight: Stage) -> Iterator[Fact]:
    """Renumbers the rounds to fit the tree, from the end of its longest branch. Every match keeps its length."""
    matches = flight.matches
    fed = {seat.match for match in matches.values() for seat in match.seats if isinstance(seat, Feed)}
    levels = [[match for match in matches.values() if match.id not in fed]]
    while feeds := [seat for match in levels[-1] for seat in match.seats if is_won_into(seat)]:
        levels.append([matches[feed.match] for feed in feeds if isinstance(feed, Feed)])
    for round, level in enumerate(reversed(levels), 1):
        for match in level:
            if match.round != round:
                yield MatchChanged(match.id, {"round": round, "length_of": match.length_of or match.round})


def enter(flight: Stage, seat: Seat) -> Iterator[Fact]:
    """Gives a seat a bye line, or else an extra match. Each fact is applied before the next is asked for."""
    if free := bye_lines(flight):
        yield with_seat(*free[0], seat)
    elif shared := _fairest_to_share(flight):
        match, side = shared
        round = max(1, (match.length_of or match.round) - 1)
        seats, terms = (match.seats[side], seat), terms_for(flight, round)
        extra = Match(flight.event.next_id, round, terms=terms, stage=flight.key, seats=seats)
        yield paired(flight, [extra])
        yield with_seat(match, side, Feed("winner", extra.id))
        yield from renumbered(flight)


def has_room(flight: Stage) -> bool:
    """Whether one more player could be given a line."""
    return not flight.matches or "open" in seated(flight) or next(enter(flight, "open"), None) is not None
