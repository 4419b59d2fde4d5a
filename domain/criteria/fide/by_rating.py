"""The tie-breaks that use ratings (article 10). An unrated player counts as the set-up says."""

from bisect import bisect_left
from collections.abc import Callable

from domain.basics.language import plural, tr
from domain.basics.text import figure
from domain.criteria.criterion import Scoreboard
from domain.criteria.fide import tables
from domain.criteria.fide.modifiers import Modifiers
from domain.criteria.fide.own_games import games
from domain.model.scorecard import Scorecard

_WIDEST = 800

Rating = Callable[[Scoreboard, Scorecard], int | None]


def _ratings(field: Scoreboard, card: Scorecard) -> list[int]:
    return [round(field.stage.strength(met.rival)) for met in card.played for _ in games(field, met)]


def _half_points(field: Scoreboard, card: Scorecard) -> int:
    return sum(outcome for met in card.played for outcome, _ in games(field, met))


def _after_cuts(ratings: list[int], modifiers: Modifiers) -> list[int]:
    return sorted(ratings)[modifiers.low : max(0, len(ratings) - modifiers.high)]


def average_rating(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> int | None:
    kept = _after_cuts(_ratings(field, card), modifiers)
    return tables.average(kept) if kept else None


def explain_average_rating(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> str:
    ratings, shown = _ratings(field, card), []
    kept = _after_cuts(ratings, modifiers)
    for rating in ratings:
        shown.append(str(rating) if rating in kept else tr("({term} cut)", term=rating))
        if rating in kept:
            kept.remove(rating)
    return ", ".join(shown) or tr("no game played")


def performance(field: Scoreboard, card: Scorecard) -> int | None:
    ratings = _ratings(field, card)
    return tables.performance(ratings, _half_points(field, card)) if ratings else None


def explain_performance(field: Scoreboard, card: Scorecard) -> str:
    if not (ratings := _ratings(field, card)):
        return tr("no game played")
    percent = tables.percent(_half_points(field, card), len(ratings))
    return plural(
        "average opponent {rating}, {gain} for {percent}% in {n} game",
        "average opponent {rating}, {gain} for {percent}% in {n} games",
        len(ratings),
        rating=tables.average(ratings),
        gain=figure(tables.difference_for(percent), True),
        percent=percent,
    )


def perfect_performance(field: Scoreboard, card: Scorecard) -> int | None:
    """The lowest rating that is expected to score as much (10.3). With no points, 800 under the weakest opponent."""
    if not (ratings := _ratings(field, card)):
        return None
    candidates = range(min(ratings) - _WIDEST, max(ratings) + _WIDEST + 1)

    def expected(rating: int) -> int:
        return sum([tables.expected_percent(rating - other) for other in ratings])

    return candidates[bisect_left(candidates, 50 * _half_points(field, card), key=expected)]


def explain_perfect_performance(field: Scoreboard, card: Scorecard) -> str:
    if not (ratings := _ratings(field, card)):
        return tr("no game played")
    against = ", ".join(map(str, ratings))
    return tr(
        "the lowest rating that expects {score} against {ratings}",
        score=figure(_half_points(field, card) / 2),
        ratings=against,
    )


def _of_opponents(rating: Rating, field: Scoreboard, card: Scorecard) -> list[tuple[int, int]]:
    known = field.memo.setdefault(rating, {})
    for met in card.played:
        if met.rival not in known:
            known[met.rival] = rating(field, field.cards[met.rival])
    return [(met.rival, known[met.rival]) for met in card.played]


def opponents_mean(rating: Rating) -> tuple[Rating, Callable[[Scoreboard, Scorecard], str]]:
    """The mean of the opponents' performances (10.4, 10.5), and its explanation."""

    def mean(field: Scoreboard, card: Scorecard) -> int | None:
        theirs = [value for _, value in _of_opponents(rating, field, card)]
        return tables.average(theirs) if theirs else None

    def explain(field: Scoreboard, card: Scorecard) -> str:
        shown = [f"{field.short_name(number)} {value}" for number, value in _of_opponents(rating, field, card)]
        return tr("the mean of {values}", values=", ".join(shown)) if shown else tr("no game played")

    return mean, explain
