"""The fields that a column of an entry list or a member list can give."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from domain.basics.fields import YES_NO, pattern
from domain.basics.refusal import Refusal
from domain.basics.text import capital, figure, read_name
from domain.model.people import TITLES
from domain.settings.player import PLAYER
from store.imports import money_cells
from store.imports import player_cells as cells

#: Some programs write every number with a fraction, ids too.
_FRACTION = re.compile(r"(?<=[0-9]{3})\.0$")
_YES_OR_NO = ("chess960", "public")


class ListField(NamedTuple):
    label: str
    #: How a cell is read. Names and ratings have none, since they are put together from several cells.
    read: Callable[..., Any] | None = None
    #: The key that must be wanted for the field to be read, where that is not the field's own name.
    key: str = ""

    def value(self, text: str, **how: Any) -> Any:
        """What a cell gives; None for a mark that stands for a blank. In money and in a yes or no, 0 is a value."""
        is_blank = cells.is_blank(text) and not (text.startswith("0") and self.key in (*money_cells.KEYS, *_YES_OR_NO))
        return None if is_blank or not self.read else self.read(_FRACTION.sub("", text), **how)

    def fits(self, values: list[str]) -> bool:
        """Whether at least half of a column's values can be read."""
        good = 0
        for text in values:
            with suppress(Refusal, ValueError):
                self.value(text)
                good += 1
        return 2 * good >= len(values)


_A_TITLE = pattern("|".join(TITLES), "a FIDE title")

FIELDS = {
    "name": ListField("name"),
    "first": ListField("first name", key="name"),
    "middle": ListField("middle name", key="name"),
    "last": ListField("last name", key="name"),
    "rating": ListField("rating"),
    "fide_rating": ListField("FIDE rating"),
    "national_rating": ListField("national rating"),
    "title": ListField("title", lambda text: _A_TITLE.read(text.upper())),
    "born": ListField("birth date", cells.born),
    "sex": ListField("sex", cells.sex),
    "federation": ListField("federation", lambda text: PLAYER["federation"].read(text).upper()),
    "fide_id": ListField("FIDE id", lambda text: PLAYER["fide_id"].read(text).lstrip("0")),
    "national_id": ListField("national id", PLAYER["national_id"].read),
    "k": ListField("K", PLAYER["k"].read),
    "club": ListField("club", cells.words),
    "section": ListField("section", cells.words),
    "team": ListField("team", lambda text: read_name(cells.words(text))),
    "board": ListField("board", cells.board),
    "bye": ListField("half-point byes", cells.rounds, "booked"),
    "absent": ListField("absences", cells.rounds, "booked"),
    "full_bye": ListField("full-point byes", cells.rounds, "booked"),
    "tempo": ListField("tempo", cells.tempo),
    "chess960": ListField("Chess960", cells.chess960, "chess960"),
    "labels": ListField("labels", cells.words),
    "fee": ListField("fee", money_cells.fee, "fee"),
    "paid": ListField("payment", money_cells.paid, "paid"),
    "side_pool": ListField("side pool", money_cells.side_pools, "side_pools"),
    "number": ListField("member number", PLAYER["national_id"].read),
    "email": ListField("e-mail address", pattern(cells.EMAIL, "an e-mail address").read),
    "phone": ListField("phone number", pattern("[(+]{0,2}[0-9][-0-9 ()./]{4,24}", "a phone number").read),
    "since": ListField("start of membership", partial(cells.day, in_a_year=(1, 1))),
    "until": ListField("end of membership", partial(cells.day, in_a_year=(12, 31))),
    "paid_until": ListField("last day paid for", partial(cells.day, in_a_year=(12, 31))),
    "public": ListField("consent to be named on the web", cells.consent, "public"),
}
BOOKINGS = {"bye": "half", "absent": "absent", "full_bye": "full"}
LISTED_RATINGS = ("fide_rating", "national_rating")
#: The fields that hold a day of a membership.
SPANS = {"since", "until", "paid_until"}


def _all_match(pattern: str, values: list[str]) -> bool:
    return all(re.fullmatch(pattern, text) for text in values)


def _are_ids(values: list[str]) -> bool:
    return _all_match("[A-Z]{0,3}[0-9]{5,10}[A-Z]?", values) and 2 * len(set(values)) > len(values)


#: How values show that a column without a known heading may hold a field. The organiser is then asked.
TELLING: dict[str, Callable[[list[str]], bool]] = {
    "rating": lambda values: cells.are_ratings(values) and any(map(cells.is_rating, values)),
    "born": partial(_all_match, r"([0-9]{1,2}[-./][0-9]{1,2}[-./])?(19[2-9]|20[01])[0-9]([-./][0-9]{2}[-./][0-9]{2})?"),
    "sex": partial(_all_match, "(?i)[mfw]|(fe)?male"),
    "public": partial(_all_match, "(?i)yes|no|ja|nei|nej|nein|auto"),
    "fide_id": _are_ids,
    "national_id": _are_ids,
}

#: The key of a detail -> its heading in the preview. A narrow screen drops the last ones first.
SHOWN = {
    key: {"chess960": "960", "federation": "Fed"}.get(key) or capital(key.replace("_", " ").replace("fide", "FIDE"))
    for key in """team board name rating section tempo chess960 number email phone since until paid_until public title
    booked born sex federation fide_id national_id fide_rating national_rating k club labels fee paid
    side_pools""".split()
}


def shown_value(key: str, player: dict[str, Any]) -> object:
    value = player.get(key)
    if key in money_cells.KEYS:
        return money_cells.shown(value)
    if isinstance(value, bool):
        return YES_NO.show(value)
    if isinstance(value, dict):
        return PLAYER["booked"].kind.show(value)
    return figure(value) if isinstance(value, float) else value
