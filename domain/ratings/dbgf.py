"""The Danish Backgammon Federation's formula."""

from domain.ratings import fibs
from domain.ratings.system import System

DBGF = System(
    title="DBgF",
    start=1000,
    chance=fibs.chance,
    stake=lambda _, length, __: length,
    chance_formula=fibs.CHANCE_FORMULA,
    stake_formula="{n}",
)
