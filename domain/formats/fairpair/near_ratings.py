"""A whole schedule with the smallest rating gaps.

Two moves take turns. Swapping an alternating cycle between two rounds changes no pair, so it is free; it
only changes what one round holds. Solving that round again, around all the others, then lowers the total.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from random import Random

from domain.formats.freeroll.lookahead import disjoint_rounds
from domain.matching.cheapest import Pair, cheapest_matching

# Work is counted in players re-paired, not in seconds, so that a seed gives the same schedule on any machine.
_EFFORT = 30_000
_WINDOW = 40
_FORBIDDEN = 10**13


def schedule(ratings: Sequence[float], rounds: int, barred: Collection[Pair], lot: Random) -> list[list[Pair]]:
    """Rounds of pairs, for ratings from the highest down. In an odd field, index len(ratings) is the bye."""
    search = _Search(ratings, rounds, barred, lot)
    search.start()
    search.improve()
    plan = [[(a, b) for a, b in enumerate(partner) if a < b] for partner in search.partners]
    if len(ratings) % 2:
        # The lowest rated sits out first.
        plan.sort(key=lambda pairs: -next(a for a, b in pairs if b == len(ratings)))
    return plan


class _Search:
    def __init__(self, ratings: Sequence[float], rounds: int, barred: Collection[Pair], lot: Random) -> None:
        self.size = len(ratings) + len(ratings) % 2
        self.rounds, self.lot = rounds, lot
        self.partners: list[list[int]] = []
        self.used: set[Pair] = set()
        self.ratings, self.barred = [round(rating * 100) for rating in ratings], barred
        bye = len(ratings)
        self.sit_out = sorted(range(bye), key=lambda a: ((a, bye) in barred, -a))[:rounds]
        reach = rounds + 3 + max(Counter(player for pair in barred for player in pair).values(), default=0)
        #: For each player, the cost of the players just below them.
        self.near = [
            {b: self.cost(a, b) for b in range(a + 1, min(self.size, a + reach + 1)) if self.may_meet(a, b)}
            for a in range(self.size)
        ]

    def may_meet(self, a: int, b: int) -> bool:
        return b < len(self.ratings) or a in self.sit_out

    def cost(self, a: int, b: int) -> int:
        if b == len(self.ratings):
            return 0
        # The factor makes any rating gap outweigh the random noise that breaks ties.
        gap = (self.ratings[a] - self.ratings[b]) * 1000
        return gap + _FORBIDDEN if (a, b) in self.barred else gap

    def start(self) -> None:
        """Makes a first complete schedule from blocks of neighbours who play among themselves, which cannot fail."""
        block = self.rounds + 2 - self.rounds % 2
        # The last block holds the bye and all who sit out.
        last = max(0, min(self.size - block, min(self.sit_out) // 2 * 2))
        cuts = [*range(0, last + 1, block), self.size]
        self.partners = [[0] * self.size for _ in range(self.rounds)]
        for low, high in pairwise(cuts):
            for partner, pairs in zip(self.partners, self._block(low, high), strict=True):
                for a, b in pairs:
                    self._join(partner, low + a, low + b)

    def _block(self, low: int, high: int) -> list[list[Pair]]:
        size = high - low
        edges = [(a, b) for b in range(size) for a in range(b) if self.may_meet(low + a, low + b)]
        clear = [(a, b) for a, b in edges if (low + a, low + b) not in self.barred]
        # A drawn start mixes better than the circle method, whose rounds may share no short cycle.
        if drawn := disjoint_rounds(size, clear, self.rounds, self.lot):
            return drawn
        pivots = [a for a, b in edges if b == size - 1][-self.rounds :]
        return [_circle_round(size, pivot) for pivot in pivots]

    def _join(self, partner: list[int], a: int, b: int) -> None:
        partner[a], partner[b] = b, a
        self.used.add((a, b))

    def improve(self) -> None:
        if self.rounds == self.size - 1:
            return
        window = max(_WINDOW, 3 * self.rounds)
        effort = min(max(_EFFORT, 160 * self.size), 60 * self.size * self.size) * 9 // max(9, self.rounds)
        for step in range(max(effort // min(window, self.size), self.rounds * 4)):
            partner = self.partners[step % self.rounds]
            low = min(max(0, self.lot.randrange(-window // 2, self.size)), max(0, self.size - window))
            players = range(low, min(self.size, low + window))
            for other in self.lot.sample(self.partners, min(self.rounds, 3)):
                self._swap_cycles(partner, other, players)
            self._solve(partner, players)

    def _swap_cycles(self, one: list[int], other: list[int], players: range) -> None:
        seen: set[int] = set()
        for start in players:
            if start not in seen:
                cycle, at = list[int](), start
                while at not in seen:
                    cycle += (at, one[at])
                    seen.update(cycle[-2:])
                    at = other[one[at]]
                if self.lot.random() < 0.5:
                    for player in cycle:
                        one[player], other[player] = other[player], one[player]

    def _solve(self, partner: list[int], window: range) -> None:
        players = dict.fromkeys(a for a in window if partner[a] in window)
        current = [(a, partner[a]) for a in players if a < partner[a]]
        used, noise = self.used, self.lot.getrandbits
        used.difference_update(current)
        costs = {(a, b): self.cost(a, b) + noise(4) for a, b in current}
        for a in players:
            for b, cost in self.near[a].items():
                if b in players and (a, b) not in used:
                    costs[a, b] = cost + noise(4)
        for a, b in cheapest_matching(costs):
            self._join(partner, a, b)


def _circle_round(size: int, pivot: int) -> list[Pair]:
    """The round of the circle method in which `pivot` meets the last player."""
    last = size - 1
    around = (((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2))
    return [(pivot, last), *((min(pair), max(pair)) for pair in around)]
