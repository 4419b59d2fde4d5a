"""What may follow a tie-break's name, such as the `:GP` and the `/C1` of `BH:GP/C1`."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.fields import require
from domain.basics.language import tr, worded
from domain.basics.text import figure
from domain.criteria.criterion import Scoreboard

_SCORES: dict[str, Literal["MP", "GP"] | None] = {"": None, "MP": "MP", "GP": "GP"}
_MODIFIER = "[CM][1-9]|[PFR]|L[+-][1-9][0-9]?|L[1-9][0-9]|K[1-9][0-9]{0,2}"


class Modifiers(Struct, frozen=True):
    #: For teams: match points or game points, in place of the score that ranks them.
    score: Literal["MP", "GP"] | None = None
    #: How many of the least and of the most significant values are cut (article 14).
    low: int = 0
    high: int = 0
    #: A forfeit counts as a game against the paired opponent.
    forfeits_played: bool = False
    #: The last round's games count as draws.
    fore: bool = False
    #: For Koya: the share of the points that an opponent needs, and half points above that.
    percent: int = 50
    limit: int = 0
    reverse: bool = False
    #: For SSSC: the event's own divisor of Buchholz, in place of the one that its size gives.
    divisor: int = 0

    def view(self, field: Scoreboard) -> Scoreboard:
        return field.on(self.score) if self.score else field

    def told(self, title: str) -> str:
        """A tie-break's title with these modifiers."""
        if self.score:
            title = tr("{tiebreak} on {score}", tiebreak=title, score=worded(self.score))
        if self.high:
            title = tr("{tiebreak}, median {number}", tiebreak=title, number=self.high)
        elif self.low:
            title = tr("{tiebreak} cut {number}", tiebreak=title, number=self.low)
        if self.forfeits_played:
            title = tr("{tiebreak} with forfeits as games", tiebreak=title)
        if self.fore:
            title = tr("{tiebreak} before the last round", tiebreak=title)
        if self.percent != 50:
            title = tr("{tiebreak} from {limit}", tiebreak=title, limit=f"{self.percent}%")
        if self.limit:
            title = tr("{tiebreak} from {limit}", tiebreak=title, limit=f"50% {figure(self.limit / 2, signed=True)}")
        if self.divisor:
            title = tr("{tiebreak}, divisor {number}", tiebreak=title, number=self.divisor)
        return tr("{tiebreak}, reversed", tiebreak=title) if self.reverse else title


def read(score: str, parts: list[str], allowed: str) -> Modifiers:
    """Reads a code's modifiers, or raises ValueError. `allowed` has their first letters, and `:` for a score."""
    require(score in _SCORES and (not score or ":" in allowed))
    # No modifier may come twice, and a median (M) is a kind of cut (C).
    require(len({part[:1].replace("M", "C") for part in parts}) == len(parts))
    modifiers = Modifiers(_SCORES[score])
    for part in parts:
        require(re.fullmatch(_MODIFIER, part) and part[0] in allowed)
        modifiers = _with(modifiers, part[0], part[1:])
    return modifiers


def _with(modifiers: Modifiers, letter: str, number: str) -> Modifiers:
    if letter in "CM":
        return replace(modifiers, low=int(number), high=int(number) if letter == "M" else 0)
    if letter == "K":
        return replace(modifiers, divisor=int(number))
    if letter == "L":
        return replace(modifiers, percent=int(number)) if number.isdecimal() else replace(modifiers, limit=int(number))
    flag = {"P": "forfeits_played", "F": "fore", "R": "reverse"}[letter]
    return replace(modifiers, **{flag: True})
