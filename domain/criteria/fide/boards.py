"""The teams' tie-breaks that look at single boards (article 12), and the one that adds the schedule's strength."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from domain.basics.language import tr, worded
from domain.basics.text import figure, in_a_row
from domain.criteria.criterion import Scoreboard
from domain.criteria.fide import opposition
from domain.criteria.fide.modifiers import Modifiers
from domain.model.results import WIN
from domain.model.scorecard import POINT, Encounter, Scorecard

#: Given the half points on each board, what is compared in turn. Higher is better.
Rule = Callable[[Sequence[int]], list[int]]


def board_count(points: Sequence[int]) -> list[int]:
    return [-sum(board * half_points for board, half_points in enumerate(points, 1))]


def top_board(points: Sequence[int]) -> list[int]:
    return list(points)


def bottom_board_eliminated(points: Sequence[int]) -> list[int]:
    return [sum(points[:boards]) for boards in range(len(points) - 1, 0, -1)]


def _in_one_round(field: Scoreboard, met: Encounter, size: int) -> Sequence[int | None]:
    """Each board's outcome. An unplayed round gives its outcome on all, a Swiss bye a win, and a bare score none."""
    result = met.match.result if met.match else None
    if met.kind == "played" and result:
        side = 0 if met.first else 1
        return result.sides[side] if result.boards else ()
    if met.kind == "bye":
        return () if field.predetermined else [WIN] * size
    return [met.outcome] * size


def by_board(field: Scoreboard, rounds: Iterable[Encounter]) -> list[int]:
    totals = [0] * (field.stage.conventions.boards or 1)
    for met in rounds:
        for board, outcome in enumerate(_in_one_round(field, met, len(totals))):
            totals[board] += outcome or 0
    return totals


def told(points: Sequence[int]) -> str:
    return in_a_row(figure(half_points / WIN) for half_points in points)


def ordered(group: list[int], merit: Callable[[int], list[int]]) -> list[list[int]]:
    return [list(level) for _, level in groupby(sorted(group, key=merit, reverse=True), merit)]


def places(levels: list[list[int]]) -> dict[int, float | None]:
    """Each player's place within the tie. All have 0 if the levels part nobody."""
    place_of: dict[int, float | None] = {}
    for level in levels:
        place_of |= dict.fromkeys(level, len(place_of) + 1 if len(levels) > 1 else 0)
    return place_of


def by_rule(rule: Rule) -> Callable[[Scoreboard, list[int]], dict[int, float | None]]:
    def measure(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
        return places(ordered(group, lambda number: rule(by_board(field, field.cards[number].encounters))))

    return measure


def explain_boards(field: Scoreboard, number: int, _: list[int]) -> str:
    return tr("from board 1 down, {points}", points=told(by_board(field, field.cards[number].encounters)))


def _have_equal_game_points(field: Scoreboard, group: list[int]) -> bool:
    return len({field.on("GP").cards[number].points for number in group}) == 1


def counted(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
    """Each team's board count. Fewer game points give a lower count, so all in the tie must have as many (12.1)."""
    if not _have_equal_game_points(field, group):
        return dict.fromkeys(group)
    return {number: -board_count(by_board(field, field.cards[number].encounters))[0] / WIN for number in group}


def explain_count(field: Scoreboard, number: int, group: list[int]) -> str:
    if not _have_equal_game_points(field, group):
        return tr("not used, since the tied teams differ in game points")
    points = by_board(field, field.cards[number].encounters)
    terms = (f"{board} × {figure(half_points / WIN)}" for board, half_points in enumerate(points, 1))
    return tr("{sum}; the lower wins", sum=" + ".join(terms))


def _divisor(field: Scoreboard, modifiers: Modifiers) -> int:
    """SSSC's divisor: the best total of one score over the best of the other in a match. Rondel makes it at least 1."""
    return modifiers.divisor or max(1, field.round_win * field.through // (field.other().round_win or POINT))


def _strength(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> int:
    return opposition.total(opposition.buchholz(modifiers)(field, card))


def score_and_strength(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> float:
    """The team's other score, plus its Buchholz over the divisor (13.4)."""
    strength = Fraction(_strength(field, card, modifiers), _divisor(field, modifiers))
    exact = field.other().cards[card.number].points + strength
    return opposition.rounded(exact / POINT, 2)


def explain_score_and_strength(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> str:
    other = f"{figure(field.other().cards[card.number].points / POINT)} {worded(field.other().score)}"
    return tr(
        "{score} + Buchholz {buchholz} ÷ {divisor}",
        score=other,
        buchholz=figure(_strength(field, card, modifiers) / POINT),
        divisor=_divisor(field, modifiers),
    )
