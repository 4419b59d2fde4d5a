"""What a rating system is: a rule for one player's change in one match."""

from collections.abc import Callable

from msgspec import Struct

from domain.setup import Game


class System(Struct, frozen=True, kw_only=True):
    title: str
    game: Game = "backgammon"
    start: float
    #: (own rating - opponent's, length) -> the chance of winning
    chance: Callable[[float, int], float]
    #: (own experience, length, the club's K) -> the change for a whole point more than expected
    stake: Callable[[int, int, float], float]
    #: The two formulas in words, with {d}, {n}, {e} and {k} for the figures.
    chance_formula: str
    stake_formula: str
    #: Experience is the sum of match lengths rather than the number of matches.
    counts_points: bool = False
    #: Every game of an event is rated from the ratings at its start.
    by_event: bool = False
