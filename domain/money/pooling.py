"""Which prizes go into the pot of players who tie, when not all of them can win from the same tables.

`whole` is the amount that a prize of 100% would pay.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from domain.model.prize_tables import Prize


class PrizesLeft(Struct, frozen=True):
    """What one table has left for a tie."""

    table: str
    #: The place of the first of these prizes.
    place: int
    #: The next prizes, one for each of the players at most.
    prizes: list[Prize]
    #: The players in the tie who can win from the table.
    players: set[int]
    is_for_a_category: bool

    def worth(self, whole: int) -> Fraction:
        return sum((prize.cash(whole) + prize.worth for prize in self.prizes), Fraction(0))

    def mean_worth(self, whole: int) -> Fraction:
        return self.worth(whole) / len(self.players)


def _finds_a_winner(left: PrizesLeft, holders: dict[int, PrizesLeft], tried: set[int]) -> bool:
    """Gives one more of a table's prizes to a player who has none, or whose own prize can pass to another."""
    if free := left.players - holders.keys():
        holders[min(free)] = left
        return True
    others = [number for number in left.players - tried if holders[number] is not left]
    tried |= left.players
    for number in others:
        if _finds_a_winner(holders[number], holders, tried):
            holders[number] = left
            return True
    return False


def pooled(tables: Sequence[PrizesLeft], whole: int) -> dict[str, int]:
    """How many prizes the tie takes from each table: the best that its players can win, one each.

    A category's goods stay out, since the others could have no share in them.
    """
    taken, holders, still_open = Counter[str](), dict[int, PrizesLeft](), list(tables)

    def next_prize(left: PrizesLeft) -> Prize:
        return left.prizes[taken[left.table]]

    while still_open:
        best = max(still_open, key=lambda left: next_prize(left).cash(whole) + next_prize(left).worth)
        stays_out = best.is_for_a_category and next_prize(best).goods
        is_won = not stays_out and _finds_a_winner(best, holders, set())
        if is_won:
            taken[best.table] += 1
        if not is_won or taken[best.table] == len(best.prizes):
            still_open.remove(best)
    return taken


def capped(shares: Sequence[Fraction], limits: Sequence[Fraction]) -> list[Fraction]:
    """The shares, each cut to its limit. What is cut off goes in equal parts to those who are below theirs."""
    now = list(shares)
    while excess := sum(share - limit for share, limit in zip(now, limits, strict=True) if share > limit):
        below = sum(share < limit for share, limit in zip(now, limits, strict=True))
        now = [
            share + Fraction(excess, below) if share < limit else limit
            for share, limit in zip(now, limits, strict=True)
        ]
    return now
