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
    #: The winner. None in the schedule, before play.
    player: int | None
    #: How many share the place.
    sharing: int = 1
    #: The winner's part of the fixed amounts and of the percentages.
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
    #: For each table that is for a category, the players in the category.
    eligible: dict[str, set[int]] = {}
    #: Where equal points share prizes: gives a player a key that is equal for those who share.
    points: Callable[[int], Hashable] | None = None
    #: The part of a place's prize that goes with the place itself, the rest being shared on equal points.
    kept: Fraction = Fraction(0)
    #: Whether a tie pools prizes from several tables. If not, it shares one at a time, the best paying first.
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


def _shared(left: PrizesLeft, prizes: Sequence[Prize], levels: Order, kept: Fraction) -> list[Award]:
    """The awards of tied players who share these prizes. Goods cannot be divided, so they go by the tie-breaks."""
    size, before, awards = len(_players(levels)), 0, []
    common_fixed, common_percent = _mean(prizes, size)
    for level in levels:
        at_level = prizes[before : before + len(level)]
        level_fixed, level_percent = _mean(at_level, len(level))
        fixed = kept * level_fixed + (1 - kept) * common_fixed
        percent = kept * level_percent + (1 - kept) * common_percent
        goods = ", ".join(prize.goods for prize in at_level if prize.goods)
        place, sharing = (left.place + before, len(level)) if kept else (left.place, size)
        awards += [Award(left.table, place, number, sharing, fixed, percent, goods, len(level)) for number in level]
        before += len(level)
    return awards


def _shared_across(
    tables: list[PrizesLeft], taken: dict[str, int], tie: Order, kept: Fraction, whole: int
) -> list[Award]:
    """The prizes that a tie takes from several tables, shared as if they were one table's."""
    prizes = [prize for left in tables for prize in left.prizes[: taken[left.table]]]
    by_money = sorted(prizes, key=lambda prize: -prize.cash(whole))
    as_one = [replace(money, goods=prize.goods) for money, prize in zip(by_money, prizes, strict=True)]
    awards = _shared(tables[0], as_one, tie, kept)
    open_to = [[left for left in tables if award.player in left.players] for award in awards]
    shares = [award.fixed + award.percent * whole / 100 for award in awards]
    limits = [max(prize.cash(whole) for left in theirs for prize in left.prizes) for theirs in open_to]
    total, (fixed, percent) = sum(shares), _mean(prizes, 1)
    for award, (first, *others), share in zip(awards, open_to, capped(shares, limits), strict=True):
        if first is not tables[0]:
            award.table, award.place = first.table, first.place
        award.also = tuple(left.table for left in others)
        if total:
            award.fixed, award.percent = fixed * share / total, percent * share / total
    return awards


def _settled_first(
    tables: list[PrizesLeft], tie: Order, kept: Fraction, whole: int
) -> tuple[list[Award], dict[str, int]]:
    """A tie's pooled prizes; or one category's alone, if that pays its players more (US Chess's rule 32B3).

    Returns the awards, and the number of prizes that they take from each table.
    """
    taken = pooled(tables, whole)
    used = [left for left in tables if left.table in taken]
    sharers = only(tie, lambda number: any(number in left.players for left in used))
    if len(used) > 1:
        awards = _shared_across(used, taken, sharers, kept, whole)
    elif used:
        awards = _shared(used[0], used[0].prizes[: taken[used[0].table]], sharers, kept)
    else:
        awards = []
    goods = sum(prize.worth for left in used for prize in left.prizes[: taken[left.table]])
    share = {won.player: won.fixed + won.percent * whole / 100 + Fraction(goods, len(awards)) for won in awards}

    def is_better_alone(left: PrizesLeft) -> bool:
        if share.keys().isdisjoint(left.players):
            return True
        gain = left.worth(whole) - sum(share.get(number, 0) for number in left.players)
        # Where pooling makes no difference, the plainer list is the one without it.
        return gain >= 0 if len(used) > 1 else gain > 0

    if better := [left for left in tables if left.is_for_a_category and is_better_alone(left)]:
        best = max(better, key=lambda left: left.mean_worth(whole))
        return _shared(best, best.prizes, only(tie, best.players.__contains__), kept), {best.table: len(best.prizes)}
    return awards, taken


def _won_in(contest: Contest, whole: int) -> list[Award]:
    """A contest's awards, given from the top down so that each player gets their best prize and the next moves up."""
    given, won = dict.fromkeys(contest.tables, 0), list[Award]()

    def prizes_left(players: set[int]) -> list[PrizesLeft]:
        tables = []
        for name, prizes in contest.tables.items():
            eligible = players & contest.eligible.get(name, players)
            if in_reach := prizes[given[name] : given[name] + len(eligible)]:
                tables.append(PrizesLeft(name, given[name] + 1, in_reach, eligible, name in contest.eligible))
        return tables

    for tie in _ties(contest):
        waiting = _players(tie)
        while open_to_them := prizes_left(waiting):
            if len(waiting) == 1 or not contest.pools_ties:
                open_to_them = [max(open_to_them, key=lambda left: left.mean_worth(whole))]
            awards, taken = _settled_first(open_to_them, only(tie, waiting.__contains__), contest.kept, whole)
            won += awards
            waiting = waiting.difference(award.player for award in awards)
            for name, prizes in taken.items():
                given[name] += prizes
    return won


def given_out(contests: Sequence[Contest], pool: int, rounding: int = 0, names: Sequence[str] = ()) -> list[Award]:
    """The contests' awards with their amounts. `names` orders the tables, if not as the contests have them."""
    tables = {name: prizes for contest in contests for name, prizes in contest.tables.items()}
    whole = max(0, pool - sum(prize.amount for prizes in tables.values() for prize in prizes))
    won = [award for contest in contests for award in _won_in(contest, whole)]
    listed = list(names or tables)
    won.sort(key=lambda award: listed.index(award.table))
    return _paid(won, pool, rounding)


def scheduled(tables: Mapping[str, list[Prize]], pool: int, rounding: int = 0) -> list[Award]:
    """The awards by place, as if every prize had one winner."""
    places = [
        Award(name, place, None, 1, Fraction(prize.amount), prize.percent, prize.goods)
        for name, prizes in tables.items()
        for place, prize in enumerate(prizes, 1)
    ]
    _paid(places, pool, rounding)
    return places


def _rounded(won: list[Award], exact: list[Fraction], rounding: int) -> list[Fraction]:
    """The awards' amounts rounded down. What that leaves over goes to the winners of the first prize."""
    rounded = [Fraction(share // rounding * rounding) for share in exact]
    first = [at for at, award in enumerate(won) if (award.table, award.place) == (won[0].table, won[0].place)]
    remainder = (sum(exact) - sum(rounded)) / Fraction(len(first))
    return [share + remainder if at in first else share for at, share in enumerate(rounded)]


def _paid(won: list[Award], pool: int, rounding: int) -> list[Award]:
    """Sets the awards' amounts, and returns those worth anything. Percentages divide all that fixed prizes leave."""
    fixed = [award.fixed for award in won]
    # With no percentage to take up the rest, the fixed amounts do, in proportion.
    parts = [award.percent for award in won] if any(award.percent for award in won) else fixed
    rest, whole = max(Fraction(0), pool - sum(fixed, Fraction(0))), sum(parts)
    exact = [amount + (rest * part / whole if whole else 0) for amount, part in zip(fixed, parts, strict=True)]
    if rounding and won:
        exact = _rounded(won, exact, rounding)
    for award, share in zip(won, exact, strict=True):
        award.amount = math.floor(share)
    spare = int(sum(exact)) - sum(award.amount for award in won)
    for index in sorted(range(len(won)), key=lambda index: -(exact[index] % 1))[:spare]:
        won[index].amount += 1
    return [award for award in won if award.amount or award.goods]
