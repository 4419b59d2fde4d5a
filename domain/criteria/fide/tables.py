"""The two tables of FIDE's rating regulations (8.1.1 and 8.1.2)."""

from bisect import bisect_left
from collections.abc import Sequence

# fmt: off
#: The rating difference for a score of 50%, 51% ... 100%.
_DIFFERENCE = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184,
    193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501,
    538, 589, 677, 800,
)
#: The largest lead in rating with which 50%, 51% ... 99% is expected.
_LARGEST_LEAD = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179, 188,
    197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456, 484, 517,
    559, 619, 735,
)
# fmt: on


def nearest(total: int, parts: int) -> int:
    """A quotient with halves rounded up, as FIDE rounds averages and percentages."""
    return (2 * total + parts) // (2 * parts)


def difference_for(percent: int) -> int:
    return _DIFFERENCE[percent - 50] if percent >= 50 else -_DIFFERENCE[50 - percent]


def expected_percent(lead: int) -> int:
    above_half = bisect_left(_LARGEST_LEAD, abs(lead))
    return 50 + above_half if lead >= 0 else 50 - above_half


def average(ratings: Sequence[int]) -> int:
    return nearest(sum(ratings), len(ratings))


def percent(half_points: int, games: int) -> int:
    return nearest(50 * half_points, games)


def performance(ratings: Sequence[int], half_points: int) -> int:
    """The performance rating for a score against opponents with these ratings."""
    return average(ratings) + difference_for(percent(half_points, len(ratings)))
