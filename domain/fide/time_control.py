"""A time control as people write it, as FIDE codes it, and the rating list that it belongs to."""

import re

from msgspec import Struct

from domain.model.rating_lists import FideList

_PERIOD = re.compile(
    r"(?:(?P<moves>[0-9]{1,2}) ?/ ?)?(?P<minutes>[0-9]{1,3}) ?(?:'|m|mins?\.?|minutes)?"
    r"(?: ?[+|] ?(?P<increment>[0-9]{1,2}) ?(?:''|\"|s|secs?\.?|seconds)?(?: increment)?(?: ?(?:/|per |a )move)?)?"
)
#: FIDE measures a time control over a game of this many moves.
_MOVES = 60
#: Minutes -> a rating. A standard game needs those minutes if either player has at least that rating (B.02, 1.1).
RATED_FROM = {120: 2400, 90: 1800, 60: 0}


class Period(Struct, frozen=True):
    moves: int | None
    seconds: int
    increment: int

    @property
    def code(self) -> str:
        moves = f"{self.moves}/" if self.moves else ""
        return f"{moves}{self.seconds}+{self.increment}" if self.increment else f"{moves}{self.seconds}"


def written(text: str) -> list[Period]:
    """The periods of `90+30`, `90 min + 30 sec` or `40/90+30, 30+30`. Other wording gives none, never a guess."""
    periods = []
    for part in re.split("[,;]| then ", text.lower()):
        read = _PERIOD.fullmatch(part.strip())
        if read is None:
            return []
        periods.append(Period(int(read["moves"] or 0) or None, 60 * int(read["minutes"]), int(read["increment"] or 0)))
    *earlier, last = periods
    only_the_last_is_open = last.moves is None and all(period.moves for period in earlier)
    return periods if only_the_last_is_open else []


def coded(code: str) -> list[Period]:
    parts = re.findall(r"(?:([0-9]+)/)?([0-9]+)(?:\+([0-9]+))?", code.partition("-")[0])
    return [Period(int(moves or 0) or None, int(seconds), int(increment or 0)) for moves, seconds, increment in parts]


def is_unequal(code: str) -> bool:
    """Whether a code such as `W300-B240` gives the two players different times."""
    white, _, black = code.partition("-")
    return bool(black) and coded(white) != coded(black)


def minutes(periods: list[Period]) -> float:
    """The minutes that each player has for 60 moves."""
    seconds, left = 0, _MOVES
    for period in periods:
        moves = min(left, period.moves or left)
        seconds += period.seconds + period.increment * moves if left else 0
        left -= moves
    return seconds / 60


def list_for(periods: list[Period]) -> FideList:
    if minutes(periods) >= 60:
        return "standard"
    return "rapid" if minutes(periods) > 10 else "blitz"


def least_minutes(highest_rating: int) -> int:
    """The minutes that a standard game needs to be rated (B.02, 1.1)."""
    return next(least for least, rating in RATED_FROM.items() if highest_rating >= rating)
