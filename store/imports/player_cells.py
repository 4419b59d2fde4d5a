"""One cell of an entry list, as the value that a player keeps."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from domain.basics import limits
from domain.basics.fields import WORDS, Field, whole
from domain.basics.refusal import Refusal
from domain.basics.text import clean, fold, read_name
from domain.model.people import TITLES
from domain.settings.player import PLAYER
from store.imports.dates import read_date, undecided

UNRATED = ("", "-", "--", "?", "n/a", "na", "nr", "none", "null", "unr", "unrated", "no", "ingen", "keine", "nan")
#: With arena and national titles, which a rating report has no place for.
ALL_TITLES = (*TITLES, "AGM", "AIM", "AFM", "ACM", "NM", "WNM")
CONTACT = re.compile(r"[^\s@,;]{1,64}@[^\s@,;]+\.[^\s@,;]+|(?<![^\s,;(])\+?[0-9](?:[-() ]{0,2}[0-9]){6,}")

_SEXES = {
    "m": "m male man men boy mann mand manlig mannlig h herr herre homme hombre homem masculino masculin maschio "
    "mannlich mies muz",
    "w": "w f female woman women girl k kvinne kvinna kvinde kvinnlig kvinnelig d dam dame weiblich frau femme mujer "
    "mulher femenino feminino feminin femmina nainen kobieta v vrouw z zh zena",
}
_SEX = {word: sex for sex, words in _SEXES.items() for word in words.split()}


def without_contacts(text: str) -> str:
    return clean(CONTACT.sub("", text)).strip(",; ") if CONTACT.search(text) else text


def is_spreadsheet_error(text: str) -> bool:
    """Such as the #N/A of a look-up that found nobody."""
    return bool(re.fullmatch(r"#[A-ZÄÖÅ/0]{2,10}[!?]?", text))


def rating(text: str) -> float | None:
    if text.lower() in UNRATED:
        return None
    # No rating is 1.653, so a mark before three digits only groups them.
    digits = re.sub(r"^([1-3])[ .,'](?=[0-9]{3}\b)", r"\1", re.sub(r"(?<=[0-9]) ?(\(.*\)|[A-Z*!])$", "", text))
    value: float | None = PLAYER["rating"].read(digits)
    return value


def is_rating(text: str) -> bool:
    """Whether a cell could be a rating by its look alone, unlike a place or an age."""
    with suppress(Refusal):
        return text[:1].isdecimal() and (rating(text) or 0) >= 100
    return False


def is_unrated(text: str) -> bool:
    return text.lower() in (*UNRATED, "0", "0.0") or is_spreadsheet_error(text)


def tempo(text: str) -> int:
    chosen = re.fullmatch(r"(?i)(?:tempo )?#?([123])(?:[.,]0+| .*|:.*)?", text)
    value: int = PLAYER["tempo"].read(chosen[1] if chosen else text)
    return value


def chess960(text: str) -> bool:
    return bool(PLAYER["chess960"].read(re.split("[ ,.!]", text)[0]))


def leading_title(name: str) -> tuple[str | None, str]:
    """`CM Birch, Olav` is the title CM and the name `Birch, Olav`."""
    first, _, rest = name.partition(" ")
    # Before a surname alone, the letters could be initials.
    is_whole_name = " " in rest or "," in rest
    return (first, rest) if first in ALL_TITLES and is_whole_name else (None, name)


def rounds(text: str) -> list[int]:
    """`3`, `1, 4` or `Rounds 2 and 5`."""
    if text.lower() in ("no", "none", "nei", "nej", "nein", "false"):
        return []
    bare = re.sub(r"\b(rounds?|runde|rond|rd|r|and|og|och|und)(?![a-z])\.?|[,;&+]", " ", text.lower())
    try:
        return [whole(1, limits.ROUNDS).read(word) for word in bare.split()]
    except ValueError:
        raise Refusal(f"'{text}' is not a list of rounds.") from None


def born(text: str, day_comes_first: bool | None) -> str:
    """Only the year, where nothing says which number is the day."""
    is_decided = day_comes_first is not None or not undecided(text)
    with suppress(ValueError):
        if is_decided and re.search("[0-9]{4}", text):
            return str(read_date(text, day_comes_first is not False))
    if year := re.search(r"\b(19|20)[0-9]{2}\b", text):
        return year[0]
    raise Refusal(f"'{text}' has no year of birth.")


def _sex(text: str) -> str:
    if sex := _SEX.get(fold(text).rstrip(".")):
        return sex
    raise Refusal(f"'{text}' is not a sex.")


def _title(text: str) -> str:
    if text.upper() not in TITLES:
        raise Refusal(f"'{text}' is not a FIDE title.")
    return text.upper()


def _board(text: str) -> int:
    """A reserve comes after every board."""
    if reserve := re.fullmatch(r"r(?:es(?:erve?)?)?\.? ?([1-9]?)", text.lower()):
        return limits.BOARDS + int(reserve[1] or 1)
    return int(Field("board", "A board", whole(1, limits.ROSTER)).read(text.removesuffix(".0").rstrip(".")))


def _words(text: str) -> str:
    if CONTACT.search(text):
        raise Refusal("Contact details are never stored.")
    return str(Field("words", "A text", WORDS).read(text))


#: These are for reports and prizes, so an odd value is left out and listed rather than cost the player.
DETAILS: dict[str, Callable[[str], Any]] = {
    "sex": _sex,
    "title": _title,
    "federation": lambda text: PLAYER["federation"].read(text).upper(),
    "fide_id": lambda text: PLAYER["fide_id"].read(text.removesuffix(".0")).lstrip("0"),
    "national_id": lambda text: PLAYER["national_id"].read(text.removesuffix(".0")),
    "k": PLAYER["k"].read,
    "labels": _words,
    "club": _words,
    "section": _words,
    "team": lambda text: read_name(_words(text)),
    "board": _board,
}
