"""The ranking criteria that formats share. A new one is a value in a file here and a line in this registry."""

from functools import lru_cache

from domain.ranking import (
    annulment,
    double_elimination,
    fide,
    freeroll,
    head_to_head,
    jackpot,
    keizer,
    knockout,
    lives,
    performance,
)
from domain.ranking.criterion import POINTS, Criterion

_NAMED: dict[str, Criterion] = {
    "points": POINTS,
    annulment.CODE: annulment.CRITERION,
    "withdrawal": freeroll.WITHDRAWAL,
    "head-to-head": head_to_head.HEAD_TO_HEAD,
    "buchholz": freeroll.BUCHHOLZ,
    "berger": freeroll.BERGER,
    "half-played": performance.HALF_PLAYED,
    "performance": performance.PERFORMANCE,
    "reach": knockout.REACH,
}
#: What an organiser may choose, beside FIDE's.
OWN_TIEBREAKS = [code for code, own in _NAMED.items() if own.heading]


@lru_cache(maxsize=256)
def known(code: str) -> Criterion | None:
    """A criterion that is not one format's own."""
    return _NAMED.get(code) or fide.tiebreak(code)
