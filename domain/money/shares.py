"""Dividing a pool: who takes which prize, and what that comes to."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from domain.model.prize_tables import Prize
from domain.money.pooling import PrizesLeft, capped, pooled

#: Players, best first, in groups that share a place.
Order = list[list[int]]


class Award(Struct):
    table: str
    place: int
    #: None in the schedule, before play.
    player: int | None
    #: How many share the place.
    sharing: int = 1
    #: Their part of the fixed amounts and of the percentages.
    fixed: Fraction = Fraction(0)
    percent: Fraction = Fraction(0)
    goods: str = ""
    #: How many the goods are for.
    goods_for: int = 1
    amount: int = 0
    #: The player's further tables whose prizes went into the same tie.
    also: tuple[str, ...] = ()
    #: The flight that pays it, where each has a pool of its own.
    flight: str = ""


class Contest(Struct):
    """An order, and the tables that it decides. A player wins from one of them at most."""

    tables: dict[str, list[Prize]]
    order: Order
    #: For each table that is for a category, who is in that.
    eligible: dict[str, set[int]] = {}
    #: What players on equal points have in common, where they share.
    points: Callable[[int], Hashable] | None = None
    #: The part of a place's prize that goes with the place itself, the rest being shared on equal points.
    kept: Fraction = Fraction(0)
    #: Without it, a tie shares one table at a time, beginning with the one that pays most.
    pools_ties: bool = True


def only(order: Order, is_wanted: Callable[[int], bool]) -> Order:
    return [kept for level in order if (kept := list(filter(is_wanted, level)))]


def _players(order: Order) -> set[int]:
    return {number for level in order for number in level}


def _ties(contest: Contest) -> list[Order]:
    """From the top, each group of players who share their prizes."""
    if not (points := contest.points):
        return [[level] for level in contest.order]
    return [list(levels) for _, levels in groupby(contest.order, lambda level: points(level[0]))]


def _mean(prizes: Sequence[Prize], players: int) -> tuple[Fraction, Fraction]:
    fixed, percent = sum(prize.amount for prize in prizes), sum(prize.percent for prize in prizes)
    return Fraction(fixed, players), Fraction(percent, players)


def _shared(offer: PrizesLeft, prizes: Sequence[Prize], levels: Order, kept: Fraction) -> list[Award]:
    """Goods cannot be divided, so they go by the tie-breaks."""
    size, before, awards = len(_players(levels)), 0, []
    common = _mean(prizes, size)
    for level in levels:
        own = prizes[before : before + len(level)]
        fixed, percent = (
            kept * mine + (1 - kept) * ours for mine, ours in zip(_mean(own, len(level)), common, strict=True)
        )
        goods = ", ".join(prize.goods for prize in own if prize.goods)
        place, sharing = (offer.place + before, len(level)) if kept else (offer.place, size)
        awards += [Award(offer.table, place, number, sharing, fixed, percent, goods, len(level)) for number in level]
        before += len(level)
    return awards


def _shared_across(
    offers: list[PrizesLeft], taken: dict[str, int], tie: Order, kept: Fraction, whole: int
) -> list[Award]:
    """The prizes that a tie takes from several tables, shared as if they were one table's."""
    prizes = [prize for offer in offers for prize in offer.prizes[: taken[offer.table]]]
    by_money = sorted(prizes, key=lambda prize: -prize.cash(whole))
    as_one = [replace(money, goods=prize.goods) for money, prize in zip(by_money, prizes, strict=True)]
    awards = _shared(offers[0], as_one, tie, kept)
    own = [[offer for offer in offers if award.player in offer.players] for award in awards]
    shares = [award.fixed + award.percent * whole / 100 for award in awards]
    limits = [max(prize.cash(whole) for offer in theirs for prize in offer.prizes) for theirs in own]
    total, (fixed, percent) = sum(shares), _mean(prizes, 1)
    for award, (first, *others), share in zip(awards, own, capped(shares, limits), strict=True):
        if first is not offers[0]:
            award.table, award.place = first.table, first.place
        award.also = tuple(offer.table for offer in others)
        if total:
            award.fixed, award.percent = fixed * share / total, percent * share / total
    return awards


def _settled_first(
    offers: list[PrizesLeft], tie: Order, kept: Fraction, whole: int
) -> tuple[list[Award], dict[str, int]]:
    """A tie's pooled prizes; or one category's alone, if that pays its players more (US Chess's rule 32B3).

    With the awards comes the number of prizes that they take from each table.
    """
    taken = pooled(offers, whole)
    used = [offer for offer in offers if offer.table in taken]
    sharers = only(tie, lambda number: any(number in offer.players for offer in used))
    if len(used) > 1:
        awards = _shared_across(used, taken, sharers, kept, whole)
    else:
        awards = _shared(used[0], used[0].prizes[: taken[used[0].table]], sharers, kept) if used else []
    goods = sum(prize.worth for offer in used for prize in offer.prizes[: taken[offer.table]])
    share = {one.player: one.fixed + one.percent * whole / 100 + Fraction(goods, len(awards)) for one in awards}

    def is_better_alone(offer: PrizesLeft) -> bool:
        if share.keys().isdisjoint(offer.players):
            return True
        gain = offer.worth(whole) - sum(share.get(number, 0) for number in offer.players)
        # Where pooling makes no difference, the plainer list is the one without it.
        return gain >= 0 if len(used) > 1 else gain > 0

    if better := [offer for offer in offers if offer.is_for_a_category and is_better_alone(offer)]:
        best = max(better, key=lambda offer: offer.mean_worth(whole))
        return _shared(best, best.prizes, only(tie, best.players.__contains__), kept), {best.table: len(best.prizes)}
    return awards, taken


def _won_in(contest: Contest, whole: int) -> list[Award]:
    """From the top down, so each player gets their best prize and the next moves up."""
    given, won = dict.fromkeys(contest.tables, 0), list[Award]()

    def offers(players: set[int]) -> list[PrizesLeft]:
        found = []
        for name, prizes in contest.tables.items():
            own = players & contest.eligible.get(name, players)
            if in_reach := prizes[given[name] : given[name] + len(own)]:
                found.append(PrizesLeft(name, given[name] + 1, in_reach, own, name in contest.eligible))
        return found

    for tie in _ties(contest):
        left = _players(tie)
        while open_to_them := offers(left):
            if len(left) == 1 or not contest.pools_ties:
                open_to_them = [max(open_to_them, key=lambda offer: offer.mean_worth(whole))]
            awards, taken = _settled_first(open_to_them, only(tie, left.__contains__), contest.kept, whole)
            won += awards
            left = left.difference(award.player for award in awards)
            for name, prizes in taken.items():
                given[name] += prizes
    return won


def given_out(contests: Sequence[Contest], pool: int, rounding: int = 0, names: Sequence[str] = ()) -> list[Award]:
    """`names` is the order of the tables in the prize list, if that is not the contests' own."""
    tables = {name: prizes for contest in contests for name, prizes in contest.tables.items()}
    whole = max(0, pool - sum(prize.amount for prizes in tables.values() for prize in prizes))
    won = [award for contest in contests for award in _won_in(contest, whole)]
    listed = list(names or tables)
    won.sort(key=lambda award: listed.index(award.table))
    return _paid(won, pool, rounding)


def scheduled(tables: Mapping[str, list[Prize]], pool: int, rounding: int = 0) -> list[Award]:
    """By place, as if every prize had one winner."""
    places = [
        Award(name, place, None, 1, Fraction(prize.amount), prize.percent, prize.goods)
        for name, prizes in tables.items()
        for place, prize in enumerate(prizes, 1)
    ]
    _paid(places, pool, rounding)
    return places


def _paid(won: list[Award], pool: int, rounding: int) -> list[Award]:
    """Percentages divide what the pool has left after the fixed amounts that are won, so nothing is left over."""
    fixed = [award.fixed for award in won]
    # With no percentage to take up the rest, the fixed amounts do, in proportion.
    parts = [award.percent for award in won] if any(award.percent for award in won) else fixed
    rest, whole = max(Fraction(0), pool - sum(fixed, Fraction(0))), sum(parts)
    exact = [own + (rest * part / whole if whole else 0) for own, part in zip(fixed, parts, strict=True)]
    if rounding and won:
        rounded = [Fraction(share // rounding * rounding) for share in exact]
        first = [at for at, award in enumerate(won) if (award.table, award.place) == (won[0].table, won[0].place)]
        remainder = (sum(exact) - sum(rounded)) / Fraction(len(first))
        exact = [share + remainder if at in first else share for at, share in enumerate(rounded)]
    for award, share in zip(won, exact, strict=True):
        award.amount = math.floor(share)
    spare = int(sum(exact)) - sum(award.amount for award in won)
    for index in sorted(range(len(won)), key=lambda index: -(exact[index] % 1))[:spare]:
        won[index].amount += 1
    return [award for award in won if award.amount or award.goods]
