"""One cell of a list, as the value that a person keeps. A cell that cannot be read is a Refusal or a ValueError."""

import datetime as dt
import re
from contextlib import suppress

from domain.basics import limits
from domain.basics.fields import WORDS, YES_NO, require, whole
from domain.basics.refusal import Refusal
from domain.basics.text import clean, fold
from domain.model.people import TITLES
from domain.settings.player import PLAYER
from store.imports import dates, headings

#: With arena and national titles, which a rating report has no place for.
ALL_TITLES = (*TITLES, "AGM", "AIM", "AFM", "ACM", "NM", "WNM")
PLACE_BEFORE_NAME = re.compile(r"^[0-9]{1,4}(?:-[0-9]{1,4})?[.):]? +(?=\D)")

_UNRATED = ("", "-", "--", "?", "n/a", "na", "nr", "none", "null", "unr", "unrated", "no", "ingen", "keine", "nan")
#: Below this, a number is a place, an age or a change of rating.
_LOWEST_RATING = 100
EMAIL = r"[^\s@,;]{1,64}@[^\s@,;]+\.[^\s@,;]+"
_CONTACT = re.compile(rf"{EMAIL}|(?<![^\s,;(])\+?[0-9](?:[-() ]{{0,2}}[0-9]){{6,}}")
#: A PGN tag, a pair of key and value, an id, a result, a link, or a whole sentence.
_NOT_A_NAME = re.compile(r'^\[\w+ "|: | = |->|://|(^| )[0-9]{5,}( |$)|\b[01]-[01]\b|(\S+ ){11}')
#: Several cells run together, a rating, code, or a sentence in small letters.
_NOT_A_PLAIN_NAME = re.compile(
    r"[;:={}@]|,.*,|, ?[0-9]|[0-9],|[0-9]\.[0-9]|\b([1-3][0-9]{3}|[4-9][0-9]{2})\b|\S( [a-z]\S*){3}$"
)
_NOBODY = re.compile(
    r"\W*(bye|w/?o|w\.o|walk-?over|forfeit|default|n/a|none|nobody|unknown|dummy|spielfrei|freilos|frirunde|frirond"
    r"|oversidder|exempt|)\W*"
)
_SEXES = {
    "m": "m male man men boy mann mand manlig mannlig h herr herre homme hombre homem masculino masculin maschio "
    "mannlich mies muz",
    "w": "w f female woman women girl k kvinne kvinna kvinde kvinnlig kvinnelig d dam dame weiblich frau femme mujer "
    "mulher femenino feminino feminin femmina nainen kobieta v vrouw z zh zena",
}
_SEX = {word: sex for sex, words in _SEXES.items() for word in words.split()}


def is_blank(text: str) -> bool:
    """Whether a cell stands for an unknown value, which programs write as 0, a dash or 0000.00.00."""
    return not text.strip("0.-/ ")


def nearly_all(good: int, total: int) -> bool:
    """Whether so few of `total` are bad that they are slips in a list, and not a sign that it is something else."""
    return 2 * good > total and total - good <= max(1, total / 4)


# Names


def without_contacts(text: str) -> str:
    return clean(_CONTACT.sub("", text)).strip(",; ") if _CONTACT.search(text) else text


def title_and_name(text: str) -> tuple[str | None, str]:
    """`CM Birch, Olav` is the title CM and the name `Birch, Olav`."""
    name = without_contacts(text)
    first, _, rest = name.partition(" ")
    # Before a surname alone, the letters could be initials.
    is_whole_name = " " in rest or "," in rest
    return (first, rest) if first in ALL_TITLES and is_whole_name else (None, name)


def is_name(text: str) -> bool:
    has_letters = any(map(str.isalpha, text)) or text.startswith(("=", "+", "@"))
    return has_letters and not _NOT_A_NAME.search(text[:200])


def is_plain_name(text: str) -> bool:
    """The stricter test of a name, for where no heading says that a text is one."""
    is_word = text.lower() in (*_UNRATED, "yes", "ja", "nei", "nej") or text in ALL_TITLES
    return is_name(text) and not is_word and not _NOT_A_PLAIN_NAME.search(text[:200])


def are_names(values: list[str], is_headed: bool) -> bool:
    # Digits without a + count against a name here, since they are an id as often as a phone number.
    names = (without_contacts(text) if re.search("[@+]", text) else text for text in values)
    good = sum(map(is_name if is_headed else is_plain_name, names))
    # One person's card has Name, Title, Rating and so on down its first column.
    is_card = len({meaning.field for text in values if (meaning := headings.in_entry_list(text))} - {"board"}) > 2
    return nearly_all(good, len(values)) and not is_card


def is_nobody(text: str) -> bool:
    """Whether a name stands for a bye or a walkover."""
    return bool(_NOBODY.fullmatch(fold(text).replace(" ", "")))


# Ratings


def is_spreadsheet_error(text: str) -> bool:
    """Whether a cell is an error, such as the #N/A of a look-up that found nobody."""
    return bool(re.fullmatch(r"#[A-ZÄÖÅ/0]{2,10}[!?]?", text))


def rating(text: str, may_be_small: bool = False) -> float | None:
    if text.lower() in _UNRATED:
        return None
    without_suffix = re.sub(r"(?<=[0-9]) ?(\(.*\)|[A-Z*!])$", "", text)
    # No rating is 1.653, so a mark before three digits only groups them.
    digits = re.sub(r"^([1-3])[ .,'](?=[0-9]{3}\b)", r"\1", without_suffix)
    value: float | None = PLAYER["rating"].read(digits)
    if value and value < _LOWEST_RATING and not may_be_small:
        raise Refusal(f"{text[:20]} is too low to be a rating.")
    return value


def is_rating(text: str) -> bool:
    with suppress(Refusal):
        return text[:1].isdecimal() and bool(rating(text))
    return False


def are_ratings(values: list[str]) -> bool:
    """Whether at least half of a column's numbers are ratings, and it does not count the rows from 1."""
    given = [text for text in values if text.lower() not in _UNRATED and not is_spreadsheet_error(text)]
    return not given or (2 * sum(map(is_rating, given)) >= len(given) and given[0].rstrip(".") != "1")


# Details


def tempo(text: str) -> int:
    chosen = re.fullmatch(r"(?i)(?:tempo )?#?([123])(?:[.,]0+| .*|:.*)?", text)
    return int(PLAYER["tempo"].read(chosen[1] if chosen else text))


def chess960(text: str) -> bool:
    return bool(PLAYER["chess960"].read(re.split("[ ,.!]", text)[0]))


def consent(text: str) -> str | None:
    """`yes` or `no`. None for `auto`, which leaves it to the member's age."""
    return None if text.lower() == "auto" else str(YES_NO.show(YES_NO.read(text)))


def rounds(text: str) -> list[int]:
    """The rounds in a cell such as `3`, `1, 4` or `Rounds 2 and 5`."""
    if text.lower() in ("no", "none", "nei", "nej", "nein", "false"):
        return []
    bare = re.sub(r"\b(rounds?|runde|rond|rd|r|and|og|och|und)(?![a-z])\.?|[,;&+]", " ", text.lower())
    return [whole(1, limits.ROUNDS).read(word) for word in bare.split()]


def born(text: str, day_comes_first: bool | None = None) -> str:
    """A date of birth, or only the year where nothing says which number is the day."""
    is_decided = day_comes_first is not None or not dates.undecided(text)
    with suppress(ValueError):
        if is_decided and re.search("[0-9]{4}", text):
            return str(dates.read_date(text, day_comes_first is not False))
    if year := re.search(r"\b(19|20)[0-9]{2}\b", text):
        return year[0]
    raise ValueError(text)


def day(text: str, in_a_year: tuple[int, int], order: str = "any") -> dt.date:
    """A date. A year alone stands for the month and day `in_a_year`."""
    return dt.date(int(text), *in_a_year) if re.fullmatch("(19|20)[0-9]{2}", text) else dates.in_order(text, order)


def sex(text: str) -> str:
    require(fold(text).rstrip(".") in _SEX)
    return _SEX[fold(text).rstrip(".")]


def board(text: str) -> int:
    """A board's number. A reserve, such as `R1`, comes after every board."""
    if reserve := re.fullmatch(r"r(?:es(?:erve?)?)?\.? ?([1-9]?)", text.lower()):
        return limits.BOARDS + int(reserve[1] or 1)
    return int(whole(1, limits.ROSTER).read(text.removesuffix(".0").rstrip(".")))


def words(text: str) -> str:
    require(not _CONTACT.search(text))
    return str(WORDS.read(text))
