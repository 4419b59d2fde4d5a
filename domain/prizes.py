"""Prize tables, and who wins what."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from domain.event import CONSOLATION, LAST_CHANCE, Event, Player
from domain.fields import MONEY, money, require
from domain.ranking.knockout import reach
from domain.ranking.standings import Standings
from domain.refusal import Refusal
from domain.setup import Setup
from domain.text import figure, fold


class Prize(Struct, frozen=True):
    percent: Fraction = Fraction(0)
    amount: int = 0
    goods: str = ""
    #: What the goods are worth. It only decides which of two prizes is the better.
    worth: int = 0


class Award(Struct):
    table: str
    place: int
    player: int
    #: How many share the place.
    sharing: int
    prizes: list[Prize]
    amount: int = 0

    @property
    def goods(self) -> str:
        return ", ".join(prize.goods for prize in self.prizes if prize.goods)


def read_table(text: str) -> list[Prize]:
    """`50%, 300, A board (900)`: by place, a share of the pool, an amount, or goods with their worth."""
    prizes = []
    for part in filter(None, (part.strip() for part in text.split(","))):
        if percent := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?) ?%", part):
            prizes.append(Prize(percent=Fraction(percent[1])))
        elif re.fullmatch(r"[-0-9 .,%]+", part):
            require(part == "0" or not re.match("0[0-9]", part))  # 1,000 is not two prizes
            prizes.append(Prize(amount=MONEY.read(part)))
        elif valued := re.fullmatch(r"(.+?) *\(([0-9]{1,12})\)", part):
            prizes.append(Prize(goods=valued[1], worth=MONEY.read(valued[2])))
        else:
            prizes.append(Prize(goods=part))
    return prizes


def read_categories(text: str) -> dict[str, list[Prize]]:
    """`under 18: 300, 100; rating 0-1599: A book; women: 200`."""
    tables = {}
    for part in filter(str.strip, text.split(";")):
        category, colon, prizes = part.partition(":")
        require(colon and category.strip())
        tables[category.strip()] = read_table(prizes)
    return tables


def _qualifies(category: str, year: int) -> Callable[[Player], bool]:
    """Ages are as on 1 January, as FIDE counts them."""
    words = fold(category)
    if age := re.fullmatch(r"(under|over) ?([0-9]{1,3})", words):
        born = year - int(age[2])
        return lambda p: bool(p.born) and (int(p.born[:4]) >= born if age[1] == "under" else int(p.born[:4]) <= born)
    if band := re.fullmatch(r"rating ?([0-9]{1,4}) ?- ?([0-9]{1,4})", words):
        return lambda p: int(band[1]) <= round(p.rating or 0) <= int(band[2])
    return lambda p: words in (label.strip() for label in fold(p.labels).split(","))


def tables(setup: Setup) -> dict[str, list[Prize]]:
    found = {
        "": read_table(setup.prizes),
        CONSOLATION: read_table(setup.consolation_prizes),
        LAST_CHANCE: read_table(setup.last_chance_prizes),
    }
    return {name: prizes for name, prizes in (found | read_categories(setup.category_prizes)).items() if prizes}


def check(setup: Setup) -> None:
    prizes = [prize for table in tables(setup).values() for prize in table]
    percent, fixed = sum(prize.percent for prize in prizes), sum(prize.amount for prize in prizes)
    if percent not in (0, 100):
        raise Refusal(f"The prizes' percentages add up to {figure(float(percent))}, not 100.")
    if setup.pool and (fixed > setup.pool or (fixed < setup.pool and not percent)):
        raise Refusal(f"The fixed prizes add up to {money(fixed)}, but the pool is {money(setup.pool)}.")


def _order(event: Event, standings: Standings, table: str) -> list[list[int]]:
    """Those who can win from a table, best first, in groups that share a place."""
    # Going home after being knocked out is no withdrawal.
    rows = [
        r for r in standings.rows if r.card.player.left is None or (event.has_bracket and not r.card.player.walked_out)
    ]
    if table in (CONSOLATION, LAST_CHANCE):
        came = {row.number: far for row in rows if (far := reach(event, row.card, table))}
        return [list(level) for _, level in groupby(sorted(came, key=lambda number: -came[number]), came.get)]
    if table:
        qualifies = _qualifies(table, event.setup.date.year)
        rows = [row for row in rows if qualifies(row.card.player)]
    return [[row.number for row in level] for _, level in groupby(rows, lambda row: row.rank)]


def awards(event: Event, standings: Standings) -> list[Award]:
    """The best prize that is left goes out first, so each player gets their best and the next moves up.

    Percentages divide what the pool has left after the fixed amounts that are won, so nothing is left over.
    """
    all_tables = tables(event.setup)
    nominal = max(0, event.setup.pool - sum(prize.amount for table in all_tables.values() for prize in table))
    orders = {name: _order(event, standings, name) for name in all_tables}
    given = dict.fromkeys(all_tables, 0)
    won: list[Award] = []
    rewarded: set[int] = set()

    def offer(name: str) -> tuple[Fraction, list[int], list[Prize]] | None:
        barred = set() if name in (CONSOLATION, LAST_CHANCE) else rewarded
        level = next(filter(None, ([n for n in level if n not in barred] for level in orders[name])), None)
        prizes = all_tables[name][given[name] :][: len(level or ())]
        if not level or not prizes:
            return None
        value = sum((prize.percent * nominal / 100 + prize.amount + prize.worth for prize in prizes), Fraction(0))
        return value / len(level), level, prizes

    while offers := {name: found for name in all_tables if (found := offer(name))}:
        name = max(offers, key=lambda name: offers[name][0])
        _, level, prizes = offers[name]
        won += [Award(name, given[name] + 1, number, len(level), prizes) for number in level]
        given[name] += len(level)
        orders[name] = [other for other in orders[name] if level[0] not in other]
        if name not in (CONSOLATION, LAST_CHANCE):
            rewarded.update(level)
    won.sort(key=lambda award: list(all_tables).index(award.table))
    _pay(won, event.setup.pool)
    return [award for award in won if award.amount or award.goods]


def _pay(won: list[Award], pool: int) -> None:
    fixed = [Fraction(sum(prize.amount for prize in award.prizes), award.sharing) for award in won]
    parts = [Fraction(sum(prize.percent for prize in award.prizes)) / award.sharing for award in won]
    # With no percentage to take up the rest, the fixed amounts do, in proportion.
    parts = parts if any(parts) else fixed
    rest, whole = max(Fraction(0), pool - sum(fixed, Fraction(0))), sum(parts)
    exact = [own + (rest * part / whole if whole else 0) for own, part in zip(fixed, parts, strict=True)]
    for award, share in zip(won, exact, strict=True):
        award.amount = math.floor(share)
    spare = int(sum(exact)) - sum(award.amount for award in won)
    for index in sorted(range(len(won)), key=lambda index: -(exact[index] % 1))[:spare]:
        won[index].amount += 1
