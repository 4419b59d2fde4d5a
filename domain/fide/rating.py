"""FIDE's rating regulations (B.02, article 8, and their counterpart for rapid and blitz). Scores are in half points."""

from collections.abc import Sequence

from domain.criteria.fide.tables import difference_for, expected_percent, nearest, percent
from domain.model.rating_lists import FideList

FLOOR = 1400
GAMES_FOR_A_FIRST_RATING = 5
HIGHEST_FIRST_RATING = 2200
#: A first rating counts two draws against an opponent with this rating.
IMAGINED_OPPONENT = 1800
WIDEST_DIFFERENCE = 400
MOST_K_TIMES_GAMES = 700


def is_rated(rating: int, opponent: int, which: FideList) -> bool:
    return which == "standard" or abs(rating - opponent) < 600 or max(rating, opponent) <= 2600


def lead(rating: int, opponent: int, which: FideList) -> int:
    """The rating difference that counts (8.3.1)."""
    if which == "standard" and rating >= 2650:
        return rating - opponent
    return max(-WIDEST_DIFFERENCE, min(WIDEST_DIFFERENCE, rating - opponent))


def expected(rating: int, opponent: int, which: FideList) -> int:
    """The expected score of one game, in hundredths of a point."""
    return expected_percent(lead(rating, opponent, which))


def estimated_k(rating: int, born: int | None, year: int) -> int:
    """K by 8.3.3, as far as an entry tells. Only the list knows who is new to it, or was once rated higher."""
    if rating >= 2400:
        return 10
    return 40 if born and year - born <= 18 and rating < 2300 else 20


def k_for(k: int, games: int) -> int:
    return min(k, MOST_K_TIMES_GAMES // games) if games else k


def new_rating(rating: int, hundredths: int) -> int | None:
    """The rating after a change, with halves rounded away from zero (8.3.4). None if it falls below the floor."""
    whole = nearest(abs(hundredths), 100)
    new = rating + whole if hundredths > 0 else rating - whole
    return new if new >= FLOOR else None


def first_rating_terms(opponents: Sequence[int], score: int) -> tuple[float, int]:
    """The average and the percentage, with the two imagined draws (8.2.2)."""
    games = len(opponents) + 2
    return (sum(opponents) + 2 * IMAGINED_OPPONENT) / games, percent(score + 2, games)


def first_rating(opponents: Sequence[int], score: int) -> int | None:
    """The first rating that one event alone gives, or None if it gives none."""
    if len(opponents) < GAMES_FOR_A_FIRST_RATING or not score:
        return None
    average, share = first_rating_terms(opponents, score)
    rating = min(HIGHEST_FIRST_RATING, int(average + 0.5) + difference_for(share))
    return rating if rating >= FLOOR else None
