"""Shrinking a large Swiss round to a small graph that still holds a best pairing.

Players are indices in score order, and `clashes[a]` are those whom a should not meet.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from domain.matching.cheapest import Pair


def near(players: Sequence[int], clashes: Sequence[set[int]]) -> Iterator[Pair]:
    """The pairs that are close enough in score order to be needed in a best pairing.

    Take a pair with others between them. Any pair that reaches in there could swap partners with it at no
    loss, unless that makes a clash; each such clash shields two players at most, and the bye one more.
    """
    at = {player: index for index, player in enumerate(players)}
    widest = 4 * max(map(len, clashes)) + 2
    close = [sum(abs(at[a] - at[b]) <= 2 * widest for b in clashes[a] if b in at) for a in players]
    for a in range(len(players)):
        for b in range(a + 1, min(len(players), a + widest + 1)):
            if b - a <= 2 * (close[a] + close[b]) + 2:
                yield players[a], players[b]


def obvious(score: Sequence[int], clashes: Sequence[set[int]], spared: Collection[int]) -> list[Pair]:
    """Pairs deep inside a score group, which cost nothing and leave a best pairing possible.

    Their players cannot be needed in another group. The rest of the group can always be paired among themselves
    (Dirac's theorem), as long as they number over twice the most clashes that any of them has in the group.
    """
    across_groups = ((a, b) for a, b in near(range(len(score)), clashes) if score[a] != score[b])
    floaters = {player for pair in across_groups for player in pair}
    pairs = []
    for _, level in groupby(range(len(score)), score.__getitem__):
        group = set(level)
        inner = sorted(group.difference(floaters, spared))
        kept = 2 * max(len(clashes[player] & group) for player in group) + 2
        pairs += [(a, b) for a, b in zip(inner[kept::2], inner[kept + 1 :: 2], strict=False) if b not in clashes[a]]
    return pairs
