"""Values that an organiser types. Forms and KEY=VALUE arguments share these readers."""

import datetime as dt
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from domain.basics import limits
from domain.basics.amounts import money, read_amount
from domain.basics.refusal import Refusal
from domain.basics.text import clean, figure, listing, read_name


class Kind(Struct, frozen=True):
    """How one sort of value is read and shown. `read` raises ValueError on bad text."""

    wanted: str
    read: Callable[[str], Any]
    show: Callable[[Any], str] = str
    choices: tuple[str, ...] = ()
    #: The whole numbers that a form's arrows step through.
    steps: range = range(0)


class Field(Struct, frozen=True):
    key: str
    label: str
    kind: Kind
    hint: str = ""

    @property
    def in_a_sentence(self) -> str:
        """The label as it is written in the middle of a sentence: `rating`, but `FIDE id`."""
        return self.label if self.label.split()[0].isupper() else self.label[0].lower() + self.label[1:]

    def read(self, text: str) -> Any:
        try:
            return self.kind.read(clean(text))
        except (ValueError, OverflowError):
            refusal = Refusal(f"{self.label} must be {self.kind.wanted}, not '{clean(text)[:40]}'.")
        except Refusal as raised:
            refusal = raised
        refusal.field = self.key
        raise refusal

    def show(self, holder: Any) -> str:
        value = getattr(holder, self.key, None)
        return "" if value is None else self.kind.show(value)


def plain_key(typed: str) -> str:
    """A typed key in the form that fields have: `End-Date` is `end_date`."""
    return typed.strip().lower().replace("-", "_")


def read_fields(fields: Iterable[Field], typed: Mapping[str, str]) -> dict[str, Any]:
    known = {field.key: field for field in fields}
    values = {}
    for key, text in typed.items():
        field = known.get(plain_key(key))
        if field is None:
            raise Refusal(f"'{clean(key)}' cannot be set here; choose from {listing(known, 'or', 99)}.")
        values[field.key] = field.read(text)
    return values


def changed(holder: object, values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if getattr(holder, key) != value}


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def read_number(text: str) -> float:
    value = float(text.replace(",", ".").replace("½", ".5").replace("\u2212", "-"))
    require(math.isfinite(value))
    return value


def whole(low: int, high: int) -> Kind:
    def read(text: str) -> int:
        # Spreadsheets write 5 as 5.0.
        value = int(text) if text.lstrip("-").isdecimal() else read_number(text)
        require(low <= value <= high and value % 1 == 0)
        return int(value)

    return Kind(f"a whole number from {low} to {high}", read, steps=range(low, high + 1))


def decimal(low: float, high: float, step: float = 0) -> Kind:
    def read(text: str) -> float:
        value = read_number(text)
        require(low <= value <= high and not (step and value % step))
        return value

    steps = f" in steps of {figure(step)}" if step else ""
    return Kind(f"a number from {figure(low)} to {figure(high)}{steps}", read, figure)


def choice(*words: str) -> Kind:
    return Kind(listing(words, "or", 99), lambda text: words[words.index(text.lower())], str, words)


def numbered_choice(*numbers: int) -> Kind:
    words = tuple(map(str, numbers))
    return Kind(listing(words, "or"), lambda text: numbers[words.index(text)], str, words)


def pattern(regex: str, wanted: str) -> Kind:
    def read(text: str) -> str:
        require(re.fullmatch(regex, text))
        return text

    return Kind(wanted, read)


def optional(kind: Kind, empty: object = None) -> Kind:
    return Kind(
        kind.wanted,
        lambda text: kind.read(text) if text else empty,
        lambda value: "" if value == empty else kind.show(value),
        steps=kind.steps,
    )


def several(kind: Kind, example: str, least: int = 0, most: int = 200) -> Kind:
    def read(text: str) -> tuple[Any, ...]:
        values = tuple(kind.read(part) for part in text.replace(",", " ").split())
        require(least <= len(values) <= most)
        return values

    return Kind(f"a list such as {example}", read, lambda values: ", ".join(map(kind.show, values)))


_YES = ("yes", "y", "true", "1", "on", "x", "ja", "j", "kyllä", "sant", "wahr")
_NO = ("no", "n", "false", "0", "off", "-", "", "nei", "nej", "nein", "ei", "falskt", "falsch")


def _read_yes(text: str) -> bool:
    require(text.lower() in _YES + _NO)
    return text.lower() in _YES


def _read_date(text: str) -> dt.date:
    """Reads `2027-03-06`, or `6.3.2027`, since with full stops the day comes first in every country."""
    day = dt.datetime.strptime(text, "%d.%m.%Y").date() if "." in text else dt.date.fromisoformat(text)
    require(1900 <= day.year <= 2999)
    return day


def read_day(word: str, earliest: dt.date) -> dt.date:
    """A date, or the first day from `earliest` on that has a weekday's name."""
    if not word.isalpha():
        return _read_date(word)
    weekdays = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
    (weekday,) = (at for at, name in enumerate(weekdays) if len(word) > 1 and name.startswith(word.lower()))
    return earliest + dt.timedelta((weekday - earliest.weekday()) % 7)


def _read_time(text: str) -> str:
    return dt.datetime.strptime(text.replace(".", ":"), "%H:%M").strftime("%H:%M")


YES_NO = Kind("yes or no", _read_yes, lambda value: "yes" if value else "no", ("no", "yes"))
NAME = Kind("a name", read_name)
WORDS = pattern(f".{{0,{limits.NAME}}}", f"at most {limits.NAME} characters")
NOTE = pattern(f".{{0,{limits.NOTE}}}", f"at most {limits.NOTE} characters")
DATE = Kind("a date such as 2027-01-31", _read_date)
TIME = Kind("a time such as 19:00", _read_time)
MONEY = Kind("an amount such as 1500 or 99.50", read_amount, money)
RATING = decimal(0, limits.RATING)
LENGTH = whole(1, limits.MATCH_LENGTH)
