"""The settings for fees, prizes and side pools."""

import re
from collections.abc import Callable
from typing import Any

from domain.basics.amounts import money, read_amount
from domain.basics.fields import MONEY, NAME, NOTE, Field, Kind, choice, decimal, optional
from domain.basics.text import figure
from domain.model import prize_tables
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.setup import SectionChanged
from domain.settings.setting import SECTION, Setting, following, of_section


def _with_percent_signs(text: str) -> str:
    """Turns `50/30/20`, a common way to write a whole table, into `50%, 30%, 20%`. A fraction such as `2/3` stays."""
    if not re.fullmatch("[0-9]{1,2}( ?/ ?[0-9]{1,2})+ ?%?", text.strip()):
        return text
    shares = [int(share) for share in re.findall("[0-9]+", text)]
    is_a_fraction = len(shares) == 2 and (shares[0] < shares[1] or sum(shares) != 100)
    return text if is_a_fraction else ", ".join(f"{share}%" for share in shares)


def _as_typed(read: Callable[[str], object], wanted: str, has_prizes: bool = True) -> Kind:
    """A kind of value that is stored as text, once `read` has accepted it."""

    def check(text: str) -> str:
        if has_prizes:
            text = _with_percent_signs(text)
            prize_tables.require_plain_commas(NOTE.read(text))
        read(NOTE.read(text))
        return text

    return Kind(wanted, check)


def _read_pool(text: str) -> tuple[int, float]:
    """An amount and a percentage of the fees, in either order."""
    share = re.search(r"([0-9]{1,3}(?:[.,][0-9]{1,3})?) ?%(?: of(?: the)? fees)?", text)
    rest = (text.replace(share[0], "") if share else text).strip(" +")
    amount = read_amount(rest) if rest else 0
    return amount, decimal(0, 100).read(share[1]) if share else 0


def _show_pool(pool: tuple[int, float]) -> str:
    amount, percent = pool
    share, added = f"{figure(percent)}%" if percent else "", money(amount) if amount else ""
    return f"{share} + {added}" if share and added else share or added


class _Pool(Setting, frozen=True):
    def value(self, stage: Stage) -> Any:
        return stage.section.setup.pool, stage.section.setup.pool_percent

    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        parts = zip(("pool", "pool_percent"), value, self.value(stage), strict=True)
        changes = {key: new for key, new, old in parts if new != old}
        return [SectionChanged(stage.section.number, changes)] if changes else []


_A_LIST = "a list such as 50%, 30%, 20%, 100, A board"
PRIZE_TABLE = _as_typed(prize_tables.read_table, _A_LIST)
PRIZES_HINT = "By place: a share of the pool, an amount, or goods such as A board (900)"
_POOL = Kind("an amount such as 1500, or a share of the fees such as 85% + 500", _read_pool, _show_pool)
_CATEGORIES = _as_typed(prize_tables.read_categories, "tables such as U18: 300, 100; women: 200")
_PRICES = _as_typed(prize_tables.read_prices, "prices such as U18: 20; member: 30", has_prizes=False)


def _of_section(path: str, label: str, kind: Kind, hint: str = "") -> Setting:
    return of_section(path, label, kind, hint, after_closing=True)


FEE = _of_section("fee", "Entry fee", optional(MONEY, 0), "With a fee, the Players tab shows who owes what")
MONEY_SETTINGS = (
    *following(
        "fee other_fees re_entry_fee",
        _of_section("other_fees", "Other fees", _PRICES, "The first that fits: U18: 20; member: 30; late: 45"),
        _of_section("re_entry_fee", "Fee to enter again", optional(MONEY), "Empty: the same as the first time"),
    ),
    _Pool(
        "pool",
        "Prize pool",
        _POOL,
        "An amount, or a share of the fees and added money: 85% + 500",
        owner=SECTION,
        path="pool",
        after_closing=True,
    ),
    _of_section("prizes", "Prizes", _as_typed(prize_tables.read_spanning, _A_LIST), PRIZES_HINT),
    _of_section(
        "category_prizes",
        "Category prizes",
        _CATEGORIES,
        "U18: 300, 100; women: 200; U1600: A book; a club or a label: 50",
    ),
    _of_section(
        "sharing",
        "On equal points",
        choice("tiebreak", "equal", "hort"),
        "Hort: half by tie-break, and the other halves equally",
    ),
    _of_section("rounding", "Round prizes to", optional(MONEY, 0), "Such as 10. What is left over goes to first place"),
)

SIDE_POOL_FIELDS = [
    Field("name", "Name", NAME),
    Field("stake", "Stake", MONEY),
    Field("prizes", "Shares", PRIZE_TABLE, "By place among those who are in it: 2/3, 1/3"),
    Field(
        "order",
        "Order of places",
        _as_typed(prize_tables.read_order, "places such as main 1, main 2, consolation 1, main 3-4", has_prizes=False),
        "Empty for the main draw alone, or such as main 1, main 2, consolation 1, main 3-4",
    ),
]
