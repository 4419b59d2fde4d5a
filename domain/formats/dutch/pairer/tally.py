"""What colours must cost, from nothing but the number of players with each preference."""

from collections.abc import Iterable
from functools import lru_cache

from domain.formats.dutch.pairer.criteria import C4, C11, C12, C13, Cost
from domain.formats.dutch.pairer.players import OPPOSITE, Player, Preference, Strength

_STRENGTHS = (Strength.MILD, Strength.STRONG, Strength.ABSOLUTE)
_PREFERENCES = (
    Preference(None, Strength.NONE),
    *(Preference(colour, strength) for colour in OPPOSITE for strength in _STRENGTHS),
)
_INDEX = {preference: index for index, preference in enumerate(_PREFERENCES)}
#: The least that it costs to deny each strength. An absolute preference, where it may be denied, breaks C10 or C11.
_DENIAL = (C12, C12 + C13, C11 + C12 + C13)
#: Above the cost of any candidate.
OUT_OF_REACH = 4 * C4

#: How many players have each preference.
Tally = tuple[int, ...]


def tally_of(players: Iterable[Player]) -> Tally:
    counts = [0] * len(_PREFERENCES)
    for player in players:
        counts[_INDEX[player.preference]] += 1
    return tuple(counts)


def has(tally: Tally, preference: Preference) -> bool:
    return tally[_INDEX[preference]] > 0


def less(tally: Tally, preference: Preference) -> Tally:
    """The tally without one player of that preference."""
    index = _INDEX[preference]
    return (*tally[:index], tally[index] - 1, *tally[index + 1 :])


@lru_cache(maxsize=4096)
def least_colour_cost(tally: Tally) -> Cost:
    """C10 to C13 for an even number of players, if anyone could meet anyone.

    Half of them get each colour. If more want it, that many are denied, and at best those with the weakest claims.
    """
    half, cost = sum(tally) // 2, 0
    for colour in OPPOSITE:
        wanting = [tally[_INDEX[Preference(colour, strength)]] for strength in _STRENGTHS]
        too_many = max(0, sum(wanting) - half)
        for players, denial in zip(wanting, _DENIAL, strict=True):
            denied = min(players, too_many)
            cost += denied * denial
            too_many -= denied
    return cost


def cheapest_by_preference(costs: Iterable[tuple[Player, Cost]]) -> dict[Preference, Cost]:
    cheapest: dict[Preference, Cost] = {}
    for player, cost in costs:
        cheapest[player.preference] = min(cost, cheapest.get(player.preference, cost))
    return cheapest


def least_cost(tally: Tally, downfloat: dict[Preference, Cost]) -> Cost:
    """The least cost of a homogeneous bracket or a remainder, given the cheapest downfloater of each preference."""
    if sum(tally) % 2 == 0:
        return least_colour_cost(tally)
    costs = (cost + least_colour_cost(less(tally, wish)) for wish, cost in downfloat.items() if has(tally, wish))
    return min(costs, default=OUT_OF_REACH)
