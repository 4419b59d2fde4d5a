"""Dates as other programs and people spell them."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from domain.basics.text import fold

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_MONTHS = "jan feb ma(r|er) apr ma[yij] jun jul aug sep o[ck]t nov de[csz]".split()
_NUMERIC = re.compile(r"([0-9]{1,4})([-./ ]) ?([0-9]{1,2})[-./ ] ?([0-9]{1,4})\.?(?:[t ,].*)?")
_SHORT_YEAR = re.compile(r"[0-9]{1,2}[-./][0-9]{1,2}[-./][0-9]{2}\b")


def _without_weekday(text: str) -> str:
    """`Mon 02/11/2026` as `02/11/2026`, whatever the language of the weekday."""
    return re.sub(r"^[^\W\d]+[.,]* +(?=[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9])", "", text)


def undecided(text: str) -> tuple[int, int] | None:
    """The first two numbers of a date whose spelling does not say which is the day. Dots put the day first."""
    found = _NUMERIC.fullmatch(_without_weekday(text).lower())
    return (int(found[1]), int(found[3])) if found and len(found[1]) < 3 and found[2] != "." else None


def day_first(texts: Iterable[str]) -> bool | None:
    """Whether the day comes first, going by the dates that can be read only one way. None if those do not tell."""
    pairs = [pair for text in set(texts) if (pair := undecided(text))]
    votes = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
    return votes.pop() if len(votes) == 1 else None


def possible_orders(texts: Sequence[str], latest: dt.date) -> tuple[list[str], str]:
    """The orders in which a column's dates can be read, and a date that shows it. "any" is where each date tells."""
    order = {True: "dmy", False: "mdy", None: "any"}[day_first(texts)]
    two_ways = [text for text in texts if (pair := undecided(text)) and pair[0] != pair[1] and max(pair) <= 12]
    orders, example = (["dmy", "mdy"], two_ways[0]) if two_ways and order == "any" else ([order], "")
    if year_first := _example_of_year_first(texts, latest):
        return ["dmy", "ymd"] if orders == ["any"] else [*orders, "ymd"], year_first
    return orders, example


def _example_of_year_first(texts: Sequence[str], latest: dt.date) -> str | None:
    """A date such as `24-03-05`, if the column's dates with two-digit years may begin with the year."""
    short = list(filter(_SHORT_YEAR.match, map(_without_weekday, texts)))
    fitting = [text for text in short if (day := _year_first(text)) and day <= latest]
    # One mistyped date must not settle it.
    if not fitting or len(fitting) < len(short) * 0.75:
        return None
    # With dots or slashes a year seldom leads, so it must also vary least.
    varies_least = len({text[:2] for text in fitting}) <= len({text[6:8] for text in fitting})
    return fitting[0] if varies_least or "-" in fitting[0] else None


@lru_cache(maxsize=4096)
def in_order(text: str, order: str) -> dt.date:
    """Reads a date in one of `ORDERS`, or in "any". Raises ValueError for what is no date."""
    text = _without_weekday(text)
    if order == "ymd" and re.match("[0-9]{1,2}[-./][0-9]", text):
        if day := _year_first(text):
            return day
        raise ValueError(text)
    if order != "any":
        return read_date(text, day_comes_first=order == "dmy")
    pair = undecided(text)
    return read_date(text, day_comes_first=pair is None or pair[0] > 12)


def _year_first(text: str) -> dt.date | None:
    """The date, if it is three pairs of digits that can be read as year, month and day."""
    if found := re.fullmatch(r"([0-9]{2})([-./])([0-9]{2})\2([0-9]{2})(?:[T ,].*)?", text):
        with suppress(ValueError):
            return dt.date(_whole_year(int(found[1])), int(found[3]), int(found[4]))
    return None


def _whole_year(year: int) -> int:
    if year > 99:
        return year
    return year + (2000 if year < 70 else 1900)


@lru_cache(maxsize=4096)
def read_date(text: str, day_comes_first: bool = True) -> dt.date:
    """Reads a date in digits or with the month's name. Raises ValueError for what is no date."""
    text = fold(text).strip()
    if found := _NUMERIC.fullmatch(text):
        year, month, day = int(found[1]), int(found[3]), int(found[4])
        if len(found[1]) < 3:
            year, day = day, year
            if undecided(text) and not day_comes_first:
                month, day = day, month
    elif re.fullmatch("[0-9]{8}", text):
        year, month, day = int(text[:4]), int(text[4:6]), int(text[6:])
    elif re.fullmatch(r"[2-7][0-9]{4}(\.[0-9]+)?", text):
        # A spreadsheet's count of days.
        return dt.date(1899, 12, 30) + dt.timedelta(days=int(text[:5]))
    else:
        (month,) = (number for number, name in enumerate(_MONTHS, 1) if re.search(rf"(?<![a-z]){name}", text))
        day, year = map(int, re.findall("[0-9]{1,4}", text)[:2])
        day, year = (year, day) if day > 31 else (day, year)
    year = _whole_year(year)
    if not 1900 <= year <= 2999:
        raise ValueError(text)
    return dt.date(year, month, day)
