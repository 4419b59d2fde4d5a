"""What a pairing system is, and the parts that several of them share."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from random import Random
from typing import Any

from msgspec import Struct

from domain import limits
from domain.change import Change
from domain.event import Event, Match, Player
from domain.facts import ResultSet
from domain.refusal import Refusal
from domain.results import BYE
from domain.text import listing

#: Two players, or one who has the bye.
Seats = tuple[int, int | None]


class NoPairing(Refusal):
    """No legal round is left. The organiser may pair by hand or finish."""


def _nothing(_: Event) -> Change:
    return Change()


class Format(Struct, frozen=True, kw_only=True):
    #: The next round, the whole schedule or the next draw.
    propose: Callable[[Event], Change]
    #: The criteria that come before the organiser's tie-breaks.
    ranking: tuple[str, ...]
    #: The keys of the set-up and of a player that apply, beyond those common to all.
    settings: tuple[str, ...]
    player_fields: tuple[str, ...] = ()
    #: Paired one round at a time, from the results so far.
    swiss: bool = False
    knockout: bool = False
    #: What must follow once players or the set-up have changed.
    refit: Callable[[Event], Change] = _nothing
    #: How a TRF names it, in words and in code, if it can be written as one.
    trf: tuple[str, str] | None = None
    most_players: int = limits.PLAYERS
    #: Up to this many players, pairing is too quick to need a process of its own.
    quick_up_to: int = 0


def lot(event: Event, occasion: object) -> Random:
    """The same seed and occasion always give the same lot."""
    return Random(f"{event.setup.seed}/{occasion}")


def available(event: Event, round: int) -> list[Player]:
    """Those who are to be paired in a round."""
    return [
        player
        for _, player in sorted(event.players.items())
        if player.active and player.joined <= round and player.booked.get(round, "bye") == "bye"
    ]


def require_two(players: Sequence[object]) -> None:
    if len(players) < 2:
        raise Refusal(f"Pairing needs at least two players, and there {'is one' if players else 'are none'}.")


def most_rounds(players: int) -> int:
    """A full round robin."""
    return players - 1 + players % 2


def in_draw_order(event: Event, players: Iterable[Player], occasion: str) -> list[int]:
    """By the event's seeding, with equals by lot."""
    order = list(players)
    if event.setup.seeding != "entry":
        lot(event, occasion).shuffle(order)
    if event.setup.seeding == "rating":
        order.sort(key=lambda player: -(player.rating or 0))
    if event.setup.seeding == "series":
        order.sort(key=lambda player: -player.series_points)
    return [player.number for player in order]


def terms(event: Event, first: int, second: int) -> dict[str, Any]:
    """What two players play. Tempos meet at their mean, rounded up, and give four, two or one game."""
    setup, a, b = event.setup, event.players[first], event.players[second]
    tempo = (a.tempo + b.tempo + 1) // 2
    games, clock = ((4, 2, 1)[tempo - 1], setup.clocks[tempo - 1]) if setup.tempos else (setup.games, setup.clock)
    chess960 = setup.chess960 and a.chess960 and b.chess960
    return {"games": games, "clock": clock, "chess960": chess960, "length": setup.length}


def seat(
    event: Event,
    round: int,
    pairs: Sequence[Seats],
    first_id: int,
    taken: Iterable[int] = (),
    reuse: Iterable[int] = (),
) -> list[Match]:
    """Matches for the pairs in table order, around the tables that are taken or that a player needs."""
    used, boards = set(taken), {}
    pairs = sorted(pairs, key=lambda pair: pair[1] is None)
    for first, second in pairs:
        table = event.players[first].table or event.players[second].table if second else 0
        if table and table not in used:
            boards[first] = table
            used.add(table)
    spare = [table for table in reuse if table not in used]
    used.update(spare)
    free = (table for table in count(1) if table not in used)
    matches = []
    for id, (first, second) in enumerate(pairs, first_id):
        board = boards.get(first) or (spare.pop(0) if spare else next(free))
        if second is None:
            matches.append(Match(id, round, board, first, result=BYE))
        else:
            matches.append(Match(id, round, board, first, second, **terms(event, first, second)))
    return matches


def blame_forbidden(event: Event, pairs: Iterable[Iterable[int]], what: str) -> NoPairing:
    named = listing(" and ".join(event.name(number) for number in sorted(pair)) for pair in pairs)
    return NoPairing(f"{what} cannot be paired while {named} must not meet.")


def walkovers(matches: Iterable[Match], is_here: Callable[[int], bool]) -> list[ResultSet]:
    """Forfeits for the open matches of those who have left."""
    found = []
    for match in matches:
        here = [int(is_here(number)) for number in match.players]
        if match.result is None and len(here) == 2 and not all(here):
            result = f"{here[0]}-{here[1]}f"
            found.append(ResultSet(match.id, match.players[0], match.players[1], result, walkover=True))
    return found
