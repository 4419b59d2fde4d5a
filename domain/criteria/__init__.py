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
#: What an organiser may choose, beside FIDE's.
OWN_TIEBREAKS = [code for code, own in _NAMED.items() if own.heading]


@lru_cache(maxsize=256)
def known(code: str) -> Criterion | None:
    """A criterion that is not one format's own."""
    return _NAMED.get(code) or fide.tiebreak(code)
