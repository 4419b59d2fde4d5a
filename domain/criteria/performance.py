"""FairFlex places: the rating at which the expected scores add up to the win shares."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from domain.basics.language import marked, tr
from domain.basics.text import figure, in_a_row
from domain.criteria.criterion import Scoreboard, each
from domain.model.scorecard import POINT, Scorecard


def expected(rating: float, opponent: float) -> float:
    return 1 / (1 + math.pow(10, (opponent - rating) / 400))


def performance(score: float, opponents: Sequence[float], most_games: int = 4) -> float:
    """The rating that expects this score. A zero or full score is extrapolated from one and two steps inside it.

    The step is the source's ¼, unless that would put 0 above the smallest share that `most_games` allows.
    """
    step = 0.25 if most_games <= 4 else 1 / (2 * most_games)
    if score <= 0:
        return 2 * _solve(step, opponents) - _solve(2 * step, opponents)
    if score >= len(opponents):
        return 2 * _solve(len(opponents) - step, opponents) - _solve(len(opponents) - 2 * step, opponents)
    return _solve(score, opponents)


def _solve(score: float, opponents: Sequence[float]) -> float:
    odds = 400 * math.log10(score / (len(opponents) - score))
    low, high = min(opponents) + odds, max(opponents) + odds
    rating = sum(opponents) / len(opponents) + odds
    # Newton's method, kept inside a bracket that shrinks at every step.
    while high - low > 1e-9:
        chances = [expected(rating, opponent) for opponent in opponents]
        error = math.fsum(chances) - score
        low, high = (low, rating) if error > 0 else (rating, high)
        step = error / (math.log(10) / 400 * sum(chance * (1 - chance) for chance in chances))
        if abs(step) < 1e-9:
            break
        rating = rating - step if low < rating - step < high else (low + high) / 2
    return rating


def _value(field: Scoreboard, card: Scorecard) -> float | None:
    conventions, played = field.stage.conventions, card.played
    if not played:
        return None
    opponents = sorted(field.stage.strength(met.rival) for met in played)
    score = sum(met.points for met in played) / POINT
    # Rounded far below anything shown, so that equal performances compare equal.
    return round(performance(score, opponents, 4 if conventions.tempos else conventions.games), 6)


def _explain(field: Scoreboard, card: Scorecard) -> str:
    if not card.played:
        return tr("no match finished")
    score = sum(met.points for met in card.played) / POINT
    shares = in_a_row(
        tr(
            "{points} v {name} {rating}",
            points=figure(met.points / POINT),
            name=field.short_name(met.rival),
            rating=f"{field.stage.strength(met.rival):.0f}",
        )
        for met in card.played
    )
    scored = tr("{points} of {most}", points=figure(score), most=len(card.played))
    if 0 < score < len(card.played):
        return tr("the rating that is expected to score {score}; {results}", score=scored, results=shares)
    return tr(
        "no rating expects {score}, so it is estimated from the scores nearest to that; {results}",
        score=scored,
        results=shares,
    )


PERFORMANCE = replace(each(marked("performance"), marked("Performance"), _value, _explain), is_rating=True)

HALF_PLAYED = each(
    marked("rounds played"),
    "",
    lambda field, card: float(not field.final or 2 * len(card.played) >= field.through),
    lambda field, card: tr(
        "played {played} of {rounds} rounds; under half is listed last", played=len(card.played), rounds=field.through
    ),
)
