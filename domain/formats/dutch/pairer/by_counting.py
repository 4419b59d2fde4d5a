"""Articles 3 and 4 by counting, for a bracket that pairs every MDP, and all its residents but an odd one.

If residents could meet whomever they liked, only their colour preferences and floats would matter, and the least cost
would follow from a tally. That cost is the target. The candidates are walked in the rules' order, passing over every
choice after which the tally shows the target to be out of reach. The first that reaches it is the answer.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from domain.formats.dutch.pairer.criteria import C4, C5, Bracket, Candidate, Cost, may_meet
from domain.formats.dutch.pairer.outlook import Outlook
from domain.formats.dutch.pairer.players import Pair, Player
from domain.formats.dutch.pairer.remainder import Remainder
from domain.formats.dutch.pairer.tally import (
    OUT_OF_REACH,
    Tally,
    cheapest_by_preference,
    has,
    least_cost,
    less,
    tally_of,
)

#: The target is worked out for every mix of preferences among the MDPs' opponents.
_MOST_MDPS = 5
#: How many MDP-Pairings may turn out to miss the target before it is taken to be out of reach.
_MOST_MISSES = 60

_MdpPairing = tuple[list[Player], Cost]


class _MdpPairings:
    """3.7: the MDP-Pairings that the tally allows to reach the target."""

    def __init__(self, bracket: Bracket, downfloat: dict[Player, Cost]) -> None:
        self._mdps, self._tally = bracket.mdps, tally_of(bracket.residents)
        self._opponents = [
            {resident: bracket.pair_cost(mdp, resident) for resident in bracket.residents if may_meet(mdp, resident)}
            for mdp in bracket.mdps
        ]
        self._cheapest_opponents = [cheapest_by_preference(costs.items()) for costs in self._opponents]
        self._downfloat = cheapest_by_preference(downfloat.items())
        self._least = cache(self._least_from)
        self.target = self._least(0, self._tally)

    def _least_from(self, turn: int, tally: Tally) -> Cost:
        """The least cost of pairing the MDPs from `turn` on, and the residents who are still free."""
        if turn == len(self._mdps):
            return least_cost(tally, self._downfloat)
        opponents = self._cheapest_opponents[turn].items()
        costs = (
            cost + self._least(turn + 1, less(tally, preference))
            for preference, cost in opponents
            if has(tally, preference)
        )
        return min(costs, default=OUT_OF_REACH)

    def in_order(self) -> Iterator[_MdpPairing | None]:
        """The MDPs' opponents, and what their pairs cost. None for each dead end, so that the search can be cut off."""
        return self._continuing([], self._tally, 0)

    def _continuing(self, taken: list[Player], tally: Tally, spent: Cost) -> Iterator[_MdpPairing | None]:
        turn = len(taken)
        if turn == len(self._mdps):
            yield taken, spent
            return
        for opponent, cost in self._opponents[turn].items():
            if opponent not in taken:
                left = less(tally, opponent.preference)
                if spent + cost + self._least(turn + 1, left) == self.target:
                    yield from self._continuing([*taken, opponent], left, spent + cost)
        yield None


def _is_ideal(below: Cost) -> bool:
    """Whether the round can be completed with its bye the lowest.

    C4 and C5 outweigh C6, so a candidate that falls short of them might lose to one with more downfloaters.
    """
    return below % C4 < C5 and below < 2 * C4


def _left_over(players: Sequence[Player], pairs: list[Pair]) -> list[Player]:
    paired = {player for pair in pairs for player in pair}
    return [player for player in players if player not in paired]


def _first_on_target(bracket: Bracket, downfloat: dict[Player, Cost]) -> Candidate | None:
    mdp_pairings = _MdpPairings(bracket, downfloat)
    if mdp_pairings.target >= OUT_OF_REACH:
        return None
    for opponents, spent in filter(None, islice(mdp_pairings.in_order(), _MOST_MISSES)):
        remainder = Remainder([resident for resident in bracket.residents if resident not in opponents], downfloat)
        if spent + remainder.target > mdp_pairings.target:
            continue
        if (remainder_pairs := remainder.first_on_target()) is None:
            return None
        pairs = [*zip(bracket.mdps, opponents, strict=True), *remainder_pairs]
        return Candidate(pairs, _left_over(bracket.residents, pairs))
    return None


def _with_one_downfloater(bracket: Bracket, outlook: Outlook) -> Candidate | None:
    """The best candidate of an odd bracket. A downfloater's true cost below is worked out only once chosen."""
    below = {resident: outlook.least_cost_of(resident) for resident in bracket.residents}
    while True:
        downfloat = {player: bracket.downfloat_cost(player) + cost for player, cost in below.items() if _is_ideal(cost)}
        if (candidate := _first_on_target(bracket, downfloat)) is None:
            return None
        (downfloater,) = candidate.downfloaters
        if (cost := outlook.cost_of(downfloater)) == below[downfloater]:
            return candidate
        below[downfloater] = cost


def by_counting(bracket: Bracket, outlook: Outlook) -> Candidate | None:
    """The bracket's best candidate, or None if none is found that reaches the target."""
    if len(bracket.mdps) > min(_MOST_MDPS, len(bracket.residents)):
        return None
    if len(bracket.players) % 2:
        return _with_one_downfloater(bracket, outlook)
    return _first_on_target(bracket, {}) if _is_ideal(outlook.cost_of(None)) else None
