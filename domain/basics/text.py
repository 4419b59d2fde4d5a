"""Users' text on the way in, and the wording of numbers and lists on the way out."""

import datetime as dt
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from anyascii import anyascii

from domain.basics import limits
from domain.basics.refusal import Refusal

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic names
#: East Asian keyboards type digits of their own.
_FULL_WIDTH_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}
_SURNAME_FIRST = re.compile(r"([^,&]+), ?(?!(?:Jr|Sr|II|III)\b)([^,&]+)")
FRACTIONS = {".25": "¼", ".5": "½", ".75": "¾"}


def clean(text: str) -> str:
    """One line of plain text with plain digits, without the control characters that a terminal would obey."""
    text = " ".join(text.split())
    if not text.isascii():
        text = text.translate(_FULL_WIDTH_DIGITS)
    if not text.isprintable():
        kept = (c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in _JOINERS)
        text = " ".join("".join(kept).split())
    return unicodedata.normalize("NFC", text)


def read_name(text: str) -> str:
    name = clean(text)
    if not name:
        raise Refusal("A name cannot be empty.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name can have at most {limits.NAME} characters, not {len(name)}.")
    return name


def fold(text: str) -> str:
    """The form in which searches compare: no accents, no case."""
    return (text if text.isascii() else anyascii(text)).lower()


def first_name_first(name: str) -> str:
    """The form in which names compare: `Lind, Ada` is `ada lind`."""
    last, _, first = name.casefold().partition(",")
    return " ".join(f"{first} {last}".split())


def matches(query: str, name: str) -> bool:
    folded = fold(name)
    return all(word in folded for word in fold(query).split())


def begins(query: str, name: str) -> bool:
    """Whether every word of the query begins a word of the name. This is stricter than `matches`."""
    folded = f" {fold(name)}"
    return all(f" {word}" in folded for word in fold(query).split())


def pick(query: str, names: Mapping[int, str], what: str, shown: Callable[[int], int] = int) -> int:
    """The one entry that a number, a whole name or an unambiguous part of a name means."""
    query = clean(query)
    numbered = re.fullmatch(r"(?:.*#)?([0-9]{1,9})", query)
    if numbered and int(numbered[1]) in names:
        return int(numbered[1])
    found = [n for n, name in names.items() if name.casefold() == query.casefold()]
    if not found and not numbered and fold(query).strip():
        found = [n for n, name in names.items() if matches(query, name)]
        words = set(fold(query).split())
        found = [n for n in found if words <= set(fold(names[n]).replace(",", " ").split())] or found
    if not found:
        raise Refusal(f"No {what} matches '{query}'.")
    if len(found) > 1:
        choices = listing((f"{names[n]} (number {shown(n)})" for n in found), "or")
        raise Refusal(f"'{query}' could be {choices}.")
    return found[0]


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """The names, with the number after each one that is shared."""
    seen = Counter(name.casefold() for name in names.values())
    return {n: f"{name} #{n}" if seen[name.casefold()] > 1 else name for n, name in names.items()}


def in_one_order(names: Mapping[int, str]) -> Mapping[int, str]:
    """The names with `Latimer, Lucy` as `Lucy Latimer`, if others are written so. The reverse would be a guess."""
    turned = {number: found for number, name in names.items() if (found := _SURNAME_FIRST.fullmatch(name))}
    if not turned or not any(" " in name and number not in turned for number, name in names.items()):
        return names
    return {**names, **{number: f"{found[2]} {found[1]}" for number, found in turned.items()}}


def name_and_number(written: str) -> tuple[str, int]:
    """`Ann Lee #2`, as `told_apart` writes it, is the name and the number 2. Any other name has 0."""
    found = re.fullmatch("(.+) #([0-9]{1,9})", written)
    return (found[1], int(found[2])) if found else (written, 0)


def shortened(names: Mapping[int, str], in_full: Mapping[int, str] | None = None) -> dict[int, str]:
    """Surnames for crowded lines, or the whole name where that would not tell two apart."""

    def surname(name: str) -> str:
        words = name.split(",")[0].split() or [name]
        return words[-1] if words[-1][0].isalpha() else " ".join(words[-2:])

    short = {number: surname(name) for number, name in names.items()}
    uses = Counter(short.values())
    return {number: name if uses[name] == 1 else (in_full or names)[number] for number, name in short.items()}


def slug(text: str) -> str:
    """The text in a form that is safe in a file's name: `Spring Open` is `spring-open`."""
    return re.sub("[^a-z0-9]+", "-", fold(text)).strip("-")[:60].strip("-")


def figure(value: float, signed: bool = False, decimals: int = 3) -> str:
    text = f"{value:{'+' if signed else ''}.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals else text
    return "0" if text in ("+0", "-0") else text


def with_halves(value: float) -> str:
    """A score as chess players write it: 3½, or for a tie-break 7¼."""
    return re.sub(r"(?:\b0)?(\.25|\.5|\.75)$", lambda found: FRACTIONS[found[1]], figure(value))


def day_and_time(day: dt.date, time: dt.time | None = None) -> str:
    """A day as people say it, with its time if it has one: `Sat 6 Mar 14:30`."""
    return f"{day:%a} {day.day} {day:%b}" + (f" {time:%H:%M}" if time else "")


def with_decimals(text: str) -> str:
    """The text with `3.5` for `3½`."""
    for decimals, sign in FRACTIONS.items():
        text = text.replace(sign, decimals)
    return text


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], word: str = "and", most: int = 6) -> str:
    names = list(items)
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    return "".join(names) if len(names) < 2 else f"{', '.join(names[:-1])} {word} {names[-1]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
