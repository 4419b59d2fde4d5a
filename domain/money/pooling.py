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
    #: Those in the tie who can win from the table.
    players: set[int]
    is_for_a_category: bool

    def worth(self, whole: int) -> Fraction:
        return sum((prize.cash(whole) + prize.worth for prize in self.prizes), Fraction(0))

    def mean_worth(self, whole: int) -> Fraction:
        return self.worth(whole) / len(self.players)


def _finds_a_winner(offer: PrizesLeft, holders: dict[int, PrizesLeft], tried: set[int]) -> bool:
    """Gives one more of the offer's prizes to a player who has none, or whose own prize can pass to another."""
    if free := offer.players - holders.keys():
        holders[min(free)] = offer
        return True
    others = [number for number in offer.players - tried if holders[number] is not offer]
    tried |= offer.players
    for number in others:
        if _finds_a_winner(holders[number], holders, tried):
            holders[number] = offer
            return True
    return False


def pooled(offers: Sequence[PrizesLeft], whole: int) -> dict[str, int]:
    """How many prizes the tie takes from each table: the best that its players can win, one each.

    A category's goods stay out, since the others could have no share in them.
    """
    taken, holders, left = Counter[str](), dict[int, PrizesLeft](), list(offers)

    def next_prize(offer: PrizesLeft) -> Prize:
        return offer.prizes[taken[offer.table]]

    while left:
        best = max(left, key=lambda offer: next_prize(offer).cash(whole) + next_prize(offer).worth)
        stays_out = best.is_for_a_category and next_prize(best).goods
        is_won = not stays_out and _finds_a_winner(best, holders, set())
        if is_won:
            taken[best.table] += 1
        if not is_won or taken[best.table] == len(best.prizes):
            left.remove(best)
    return taken


def capped(shares: Sequence[Fraction], limits: Sequence[Fraction]) -> list[Fraction]:
    """No share is above its limit. What one has too much goes to those who are below theirs, in equal parts."""
    now = list(shares)
    while excess := sum(share - limit for share, limit in zip(now, limits, strict=True) if share > limit):
        below = sum(share < limit for share, limit in zip(now, limits, strict=True))
        now = [
            share + Fraction(excess, below) if share < limit else limit
            for share, limit in zip(now, limits, strict=True)
        ]
    return now
