"""Users' text on the way in, and the wording of numbers and lists on the way out."""

import datetime as dt
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from anyascii import anyascii

from domain.basics import limits
from domain.basics.language import plural, reader, tr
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
        raise Refusal(tr("A name cannot be empty."))
    if len(name) > limits.NAME:
        raise Refusal(
            tr("A name can have at most {most} characters, not {length}.", most=limits.NAME, length=len(name))
        )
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
        if found := _SURNAME_FIRST.fullmatch(name):
            return found[1]
        words = name.split(",")[0].split() or [name]
        return words[-1] if words[-1][0].isalpha() else " ".join(words[-2:])

    short = {number: surname(name) for number, name in names.items()}
    uses = Counter(short.values())
    return {number: name if uses[name] == 1 else (in_full or names)[number] for number, name in short.items()}


def slug(text: str) -> str:
    """The text in a form that is safe in a file's name: `Spring Open` is `spring-open`."""
    return re.sub("[^a-z0-9]+", "-", fold(text)).strip("-")[:60].strip("-")


def _plain_figure(value: float, signed: bool = False, decimals: int = 3) -> str:
    text = f"{value:{'+' if signed else ''}.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals else text
    return "0" if text in ("+0", "-0") else text


def figure(value: float, signed: bool = False, decimals: int = 3) -> str:
    """A number with no more decimals than it needs."""
    return _plain_figure(value, signed, decimals).replace(".", reader().decimal_mark)


def decimals_shown(value: float, decimals: int, signed: bool = False) -> str:
    """A number with exactly so many decimals, for a column that must line up."""
    return f"{value:{'+' if signed else ''}.{decimals}f}".replace(".", reader().decimal_mark)


def with_halves(value: float) -> str:
    """A score as chess players write it: 3½, or for a tie-break 7¼."""
    text = re.sub(r"(?:\b0)?(\.25|\.5|\.75)$", lambda found: FRACTIONS[found[1]], _plain_figure(value))
    return text.replace(".", reader().decimal_mark)


def day_and_time(day: dt.date, time: dt.time | None = None) -> str:
    """A day as people say it, with its time if it has one: `Sat 6 Mar 14:30`."""
    return reader().date(day, "MMMEd") + (f" {time:%H:%M}" if time else "")


def weekday_and_time(time: dt.datetime) -> str:
    return f"{reader().date(time.date(), 'E')} {time:%H:%M}"


def short_day(day: dt.date) -> str:
    """Such as `6 Mar`."""
    return reader().date(day, "MMMd")


def day_in_figures(day: dt.date, time: dt.time | None = None) -> str:
    """A date with its year: `2027-03-06` in English, and `06.03.2027` in German."""
    return reader().date(day, "yMMdd") + (f" {time:%H:%M}" if time else "")


def with_decimals(text: str) -> str:
    """The text with `3.5` for `3½`."""
    for decimals, sign in FRACTIONS.items():
        text = text.replace(sign, decimals)
    return text


def ordinal(place: int) -> str:
    return reader().ordinal(place)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], word: str = "and", most: int = 6) -> str:
    names = list(items)
    if len(names) > most + 1:
        names = [*names[:most], plural("{n} more", "{n} more", len(names) - most)]
    return "".join(names) if len(names) < 2 else reader().listing(names, word)


def in_a_row(terms: Iterable[str]) -> str:
    """Terms that have figures in them, with commas between. Where the comma is the decimal mark, with semicolons."""
    return ("; " if reader().decimal_mark == "," else ", ").join(terms)


def mid_sentence(title: str) -> str:
    """A title such as `Main draw` as it is written after other words."""
    return reader().mid_sentence(title)


def in_order_of_names(name: str) -> list[str]:
    """A sort key by the reader's alphabet. In `García López, Ana` the whole surname counts before the first name."""
    return [reader().sort_key(part) for part in name.split(",")]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
