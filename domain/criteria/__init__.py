"""The ranking criteria that formats share. A new one is a value in a file here and a line in this registry."""

from functools import lru_cache

from domain.criteria import annulment, fide, head_to_head, opposition, performance, reach
from domain.criteria.criterion import POINTS, Criterion

_NAMED: dict[str, Criterion] = {
    "points": POINTS,
    annulment.CODE: annulment.CRITERION,
    "withdrawal": opposition.WITHDRAWAL,
    "head-to-head": head_to_head.HEAD_TO_HEAD,
    "buchholz": opposition.BUCHHOLZ,
    "berger": opposition.BERGER,
    "half-played": performance.HALF_PLAYED,
    "performance": performance.PERFORMANCE,
    "reach": reach.REACH,
}
#: The tie-breaks that an organiser may choose, beside FIDE's.
OWN_TIEBREAKS = [code for code, criterion in _NAMED.items() if criterion.heading]


@lru_cache(maxsize=256)
def known(code: str) -> Criterion | None:
    """The shared criterion with this code. None if the code is unknown, or is one format's own."""
    return _NAMED.get(code) or fide.tiebreak(code)
