"""The Danish Backgammon Federation's formula."""

from domain.club.ratings import fibs
from domain.club.ratings.system import System

DBGF = System(
    title="DBgF",
    start=1000,
    chance=fibs.chance,
    weight=float,
    chance_formula=fibs.CHANCE_FORMULA,
    weight_formula="{n}",
)
