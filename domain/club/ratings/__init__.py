"""Rating systems. A new one is a `System` in a file here and a line in this registry."""

from domain.club.ratings import dbgf, elo, fibs, nbgf
from domain.club.ratings.system import System

SYSTEMS: dict[str, System] = {
    "nbgf": nbgf.NBGF,
    "fibs": fibs.FIBS,
    "fibs-flat": fibs.FLAT,
    "dbgf": dbgf.DBGF,
    "elo": elo.ELO,
}
