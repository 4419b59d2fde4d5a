"""The FIBS formula, with its boost for newcomers or flat."""

from math import pow, sqrt

from domain.club.ratings.system import System

CHANCE_FORMULA = "1 / (1 + 10^(-{d} × √{n} / 2000))"


def chance(lead: float, length: int) -> float:
    return 1 / (1 + pow(10, -lead * sqrt(length) / 2000))


FIBS = System(
    title="FIBS",
    start=1500,
    chance=chance,
    coefficient=lambda experience, length, _: max(1, 5 - (experience + length) / 100),
    weight=lambda length: 4 * sqrt(length),
    chance_formula=CHANCE_FORMULA,
    coefficient_formula="max(1, 5 - ({e} + {n}) / 100)",
    weight_formula="4 × √{n}",
    counts_points=True,
)

FLAT = System(
    title="FIBS, flat",
    start=1500,
    chance=chance,
    weight=lambda length: 4 * sqrt(length),
    chance_formula=CHANCE_FORMULA,
    weight_formula="4 × √{n}",
    counts_points=True,
)
