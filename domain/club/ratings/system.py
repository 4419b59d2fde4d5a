"""What a rating system is: a rule for one player's change in one match."""

from collections.abc import Callable

from msgspec import Struct

from domain.model.setup import GameName


class System(Struct, frozen=True, kw_only=True):
    title: str
    game: GameName = "backgammon"
    start: float
    #: (the player's rating less the opponent's, length) -> the chance of winning
    chance: Callable[[float, int], float]
    #: (the player's experience, length, the club's K) -> the player's coefficient K
    coefficient: Callable[[int, int, float], float] = lambda *_: 1
    #: length -> the match's weight. The change is (result - chance) × K × weight.
    weight: Callable[[int], float] = lambda _: 1
    #: The three functions as formulas to show, with {d}, {n}, {e} and {k} for the figures. Empty where the factor is 1.
    chance_formula: str
    coefficient_formula: str = ""
    weight_formula: str = ""
    #: Whether experience is the sum of match lengths rather than the number of matches.
    counts_points: bool = False
    #: Whether every game of an event is rated from the ratings at its start.
    by_event: bool = False
