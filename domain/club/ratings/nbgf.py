"""The Norwegian Backgammon Federation's system, as published in 1994."""

from math import sqrt

from domain.club.ratings.system import System


def chance(lead: float, length: int) -> float:
    underdog = 450 / (abs(lead) * sqrt(length) + 900)
    return 1 - underdog if lead > 0 else underdog


NBGF = System(
    title="NBgF 1994",
    start=1000,
    chance=chance,
    coefficient=lambda experience, *_: 5 + 200 / (experience + 20),
    weight=sqrt,
    chance_formula="1 - 450 / ({d} × √{n} + 900)",
    coefficient_formula="5 + 200 / ({e} + 20)",
    weight_formula="√{n}",
)
