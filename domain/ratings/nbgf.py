"""The Norwegian Backgammon Federation's system, as published in 1994."""

from math import sqrt

from domain.ratings.system import System


def chance(lead: float, length: int) -> float:
    underdog = 450 / (abs(lead) * sqrt(length) + 900)
    return 1 - underdog if lead > 0 else underdog


def coefficient(experience: int) -> float:
    return 5 + 200 / (experience + 20)


NBGF = System(
    title="NBgF 1994",
    start=1000,
    chance=chance,
    stake=lambda experience, length, _: coefficient(experience) * sqrt(length),
    chance_formula="1 - 450 / ({d} × √{n} + 900)",
    stake_formula="(5 + 200 / ({e} + 20)) × √{n}",
)
