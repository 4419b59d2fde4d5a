"""Looking ahead in small fields: can the rounds that remain be played without a rematch?"""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from random import Random

from domain.matching.cheapest import Pair, cheapest_matching

# A search is exhaustive if it ends within these steps. Otherwise it starts afresh, and at last says no.
_STEPS = 4000
_TRIES = 4


class _OutOfSteps(Exception):
    pass


def disjoint_rounds(size: int, edges: Iterable[Pair], rounds: int, lot: Random) -> list[list[Pair]] | None:
    """`rounds` complete rounds that use no edge twice, if the search finds them."""
    edges = list(edges)
    for _ in range(_TRIES):
        order = lot.sample(range(size), size)
        at = {player: index for index, player in enumerate(order)}
        free = [0] * size
        for a, b in edges:
            free[at[a]] |= 1 << at[b]
            free[at[b]] |= 1 << at[a]
        try:
            chosen = _search(free, rounds, _STEPS + 4 * size * rounds)
        except _OutOfSteps:
            continue
        if chosen is None:
            return None
        pairs = [(min(order[a], order[b]), max(order[a], order[b])) for a, b in chosen]
        return [pairs[start : start + size // 2] for start in range(0, len(pairs), size // 2)]
    return None


def _members(bits: int) -> list[int]:
    return [index for index in range(bits.bit_length()) if bits >> index & 1]


def _has_odd_part(free: list[int]) -> bool:
    left = (1 << len(free)) - 1
    while left:
        part, grown = 0, left & -left
        while grown != part:
            new, part = grown & ~part, grown
            for player in _members(new):
                grown |= free[player]
        if part.bit_count() % 2:
            return True
        left &= ~part
    return False


def _search(free: list[int], rounds: int, steps: int) -> list[Pair] | None:
    """Depth first, one pair at a time. `free[a]` has a bit for each player that a can still meet."""
    half, everyone = len(free) // 2, (1 << len(free)) - 1
    chosen: list[Pair] = []

    def options(unpaired: int) -> Iterator[tuple[Pair, int]]:
        if unpaired:
            a = min(_members(unpaired), key=lambda player: (free[player] & unpaired).bit_count())
            partners = _members(free[a] & unpaired)
        else:
            to_go = rounds - len(chosen) // half
            if min(bits.bit_count() for bits in free) < to_go or _has_odd_part(free):
                return
            # The order of the rounds is immaterial, so take them by player 0's opponent.
            a, unpaired = 0, everyone
            floor = chosen[-half][1] if chosen else 0
            partners = [b for b in _members(free[0]) if b > floor]
            partners = partners[: max(0, len(partners) - to_go + 1)]
        for b in partners:
            yield (a, b), unpaired & ~(1 << a | 1 << b)

    def toggle(a: int, b: int) -> None:
        free[a] ^= 1 << b
        free[b] ^= 1 << a

    stack = [options(0)]
    while len(chosen) < half * rounds:
        steps -= 1
        if steps < 0:
            raise _OutOfSteps
        if option := next(stack[-1], None):
            chosen.append(option[0])
            toggle(*option[0])
            stack.append(options(option[1]))
        elif chosen:
            stack.pop()
            toggle(*chosen.pop())
        else:
            return None
    return chosen


def by_rising_cost(size: int, costs: Mapping[Pair, int]) -> Iterator[list[Pair]]:
    """Every complete round, cheapest first (Lawler's partition)."""
    queue: list[tuple[int, int, list[Pair], list[Pair], frozenset[Pair]]] = []
    ticket = count()

    def offer(kept: list[Pair], barred: frozenset[Pair]) -> None:
        taken = {player for pair in kept for player in pair}
        rest = {pair: cost for pair, cost in costs.items() if pair not in barred and taken.isdisjoint(pair)}
        added = cheapest_matching(rest)
        if len(kept) + len(added) == size // 2:
            heapq.heappush(queue, (sum(costs[pair] for pair in kept + added), next(ticket), kept, added, barred))

    offer([], frozenset())
    while queue:
        _, _, kept, added, barred = heapq.heappop(queue)
        yield kept + added
        for index, pair in enumerate(added[:-1]):
            offer(kept + added[:index], barred | {pair})
