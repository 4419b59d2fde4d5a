"""The language of whoever is reading. It is English, except while something is being written for the players.

A message is a whole sentence or label with named values: `tr("Round {round}", round=3)`.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from anyascii import anyascii

#: The languages that come with Rondel. A club can add more.
LANGUAGES = ("en", "nb", "sv", "de", "nl", "fr", "es", "ru")


class Language:
    """English. Every other language is a subclass, which `reports.languages` makes from a catalogue."""

    code, name, decimal_mark = "en", "English", "."

    def message(self, english: str, context: str | None = None) -> str:
        return english

    def counted(self, number: int, one: str, several: str) -> str:
        return one if number == 1 else several

    def listing(self, items: Sequence[str], word: str) -> str:
        """Two or more items, with `and` or `or` before the last."""
        return f"{', '.join(items[:-1])} {word} {items[-1]}"

    def ordinal(self, place: int) -> str:
        ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
        return f"{place}{ending}"

    def date(self, day: dt.date, parts: str) -> str:
        """A date with the parts that Unicode's date patterns call `E`, `MMMd`, `MMMMd`, `MMMEd` or `yMMdd`."""
        patterns = {"E": "%a", "MMMd": f"{day.day} %b", "MMMMd": f"{day.day} %B", "MMMEd": f"%a {day.day} %b"}
        return day.strftime(patterns[parts]) if parts in patterns else day.isoformat()

    def mid_sentence(self, title: str) -> str:
        return title.lower()

    def sort_key(self, text: str) -> str:
        """The text in a form that sorts by the alphabet, whatever its accents and capitals."""
        return (text if text.isascii() else anyascii(text).replace("`", "")).lower()


ENGLISH = Language()
_reader = ContextVar("reader", default=ENGLISH)
reader = _reader.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Writes in this language within the block. Other threads and other tasks keep their own."""
    token = _reader.set(language)
    try:
        yield
    finally:
        _reader.reset(token)


def tr(message: str, /, **values: object) -> str:
    text = reader().message(message)
    return text.format(**values) if values else text


def tr_as(context: str, message: str, /, **values: object) -> str:
    """A message whose English has another meaning elsewhere. `context` tells the translator which is meant."""
    return reader().message(message, context).format(**values)


def plural(one: str, several: str, n: int, /, **values: object) -> str:
    """A message with the number `{n}` in it: `plural("{n} game", "{n} games", 3)`."""
    return reader().counted(n, one, several).format(n=n, **values)


def marked(message: str) -> str:
    """Marks a constant for the catalogues. It stays English until `worded` is given it."""
    return message


def worded(text: str) -> str:
    """A `marked` constant in the reader's language. A text that the catalogue lacks stays as it is."""
    return reader().message(text) if text else ""
