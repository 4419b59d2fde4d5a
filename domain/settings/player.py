"""What can be changed on a player: on the person, or on their entry in one section."""

import re
from collections.abc import Mapping
from typing import Any

from domain.basics import limits
from domain.basics.fields import (
    DATE,
    MONEY,
    NAME,
    NOTE,
    RATING,
    TIME,
    WORDS,
    YES_NO,
    Field,
    Kind,
    choice,
    numbered_choice,
    optional,
    pattern,
    require,
    whole,
)
from domain.model.people import WOMENS_TITLES, Person
from domain.model.timetable import WEEKDAYS
from domain.settings.shared import FEDERATION

#: A chess player's ratings on the lists, and what goes with them.
LISTED = ("fide_rating", "k", "rapid_rating", "blitz_rating", "national_rating", "national_id", "womens_title")
#: The details that a form shows only to chess players.
OF_CHESS = ("title", "fide_id", *LISTED)
#: The details that move no place, and so may be changed in a closed section.
DESCRIPTIVE = ("name", "surname", "club", "labels", "born", "sex", "title", "federation", "fide_id", "fee", *LISTED)

_OTHER_WORDS = {"": "absent", "zero": "absent", "½": "half", "excused": "absent", "club": "duty"}


def _read_booked(text: str) -> dict[int, str]:
    booked = {}
    for part in filter(str.strip, text.lower().split(",")):
        round, *kind = part.replace(":", " ").split()
        word = _OTHER_WORDS.get("".join(kind), "".join(kind))
        booked[whole(1, limits.ROUNDS).read(round)] = choice("absent", "duty", "half", "full", "bye").read(word)
    return booked


def _read_born(text: str) -> str:
    if "." in text:
        return str(DATE.read(text))
    require(re.fullmatch(r"[12][0-9]{3}(-[01][0-9]-[0-3][0-9])?", text))
    return text


def _read_night(text: str) -> str:
    day, *time = text.replace(",", " ").split()
    (weekday,) = (name for name in WEEKDAYS if day.lower().startswith(name.lower()))
    require(len(time) < 2)
    return " ".join([weekday, *map(TIME.read, time)])


_NIGHT = optional(Kind("a weekday, with a time if you like: Tue 19:30", _read_night), "")
_TABLE_NUMBER = whole(0, limits.TABLES)
_TABLE = optional(Kind(_TABLE_NUMBER.wanted, lambda text: _TABLE_NUMBER.read(text) or None, steps=_TABLE_NUMBER.steps))
_WHOLE_RATING = whole(0, limits.RATING)
_LISTED_RATING = optional(Kind(_WHOLE_RATING.wanted, lambda text: _WHOLE_RATING.read(text) or None))
_WOMENS_TITLE = Kind("WGM, WIM, WFM or WCM", lambda text: pattern("|".join(WOMENS_TITLES), "").read(text.upper()))

PLAYER = {
    field.key: field
    for field in (
        Field("name", "Name", NAME),
        Field("rating", "Rating", optional(Kind(RATING.wanted, lambda text: RATING.read(text) or None, RATING.show))),
        Field("tempo", "Tempo", numbered_choice(1, 2, 3), "1 is the fastest"),
        Field("chess960", "Chess960", YES_NO),
        Field(
            "booked",
            "Booked rounds",
            Kind(
                "a list such as 3, 5 half, 6 full, 7 bye",
                _read_booked,
                lambda booked: ", ".join(f"{round} {kind}" for round, kind in sorted(booked.items())),
            ),
            "3 absent, 5 half, 6 full (points), 7 bye (volunteers for it)",
        ),
        Field("avoid", "Must not meet", NOTE, "→ opens the list of players. Or type names or numbers, with ; between"),
        Field("table", "Fixed table", _TABLE),
        Field("fee", "Own fee", optional(MONEY), "Empty for the section's price"),
        Field(
            "night",
            "Home night",
            _NIGHT,
            "Such as Tue 19:30. A home match is on the first such night from its round's date",
        ),
        Field("venue", "Home venue", WORDS),
        Field("club", "Club", WORDS),
        Field("surname", "Surname", WORDS, "The part of the name to sort by, where that is not its beginning"),
        Field("labels", "Labels", WORDS, "For category prizes, with commas between"),
        Field("born", "Born", optional(Kind("a year, or a date such as 2012-05-31", _read_born), "")),
        Field("title", "Title", optional(Kind("such as FM", lambda t: pattern("[A-Z]{1,3}", "").read(t.upper())), "")),
        Field("womens_title", "Women's title", optional(_WOMENS_TITLE, ""), "If held beside the title. Norms count it"),
        Field("sex", "Sex", optional(choice("m", "w"), "")),
        Field("federation", "Federation", FEDERATION),
        Field("fide_id", "FIDE id", optional(pattern("[0-9]{1,11}", "up to 11 digits"), "")),
        Field(
            "fide_rating", "FIDE standard", _LISTED_RATING, "Without any of these, the plain rating counts as FIDE's"
        ),
        Field("k", "K", optional(whole(1, 100)), "Without it, K is estimated from rating and age"),
        Field("rapid_rating", "FIDE rapid", _LISTED_RATING),
        Field("blitz_rating", "FIDE blitz", _LISTED_RATING),
        Field("national_rating", "National rating", _LISTED_RATING),
        Field(
            "national_id", "National id", optional(pattern("[-/.A-Za-z0-9]{1,11}", "up to 11 letters and digits"), "")
        ),
    )
}


def person_and_entry(details: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The details that belong to the person, and those that belong to their entry in a section."""
    personal = {key: value for key, value in details.items() if key in Person.__struct_fields__}
    return personal, {key: value for key, value in details.items() if key not in personal}
