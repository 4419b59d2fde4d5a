"""The teams' tie-breaks that look at single boards (article 12), and the one that adds the schedule's strength."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from domain.basics.text import figure
from domain.criteria.criterion import Scoreboard
from domain.criteria.fide import opposition
from domain.criteria.fide.modifiers import Modifiers
from domain.model.results import WIN
from domain.model.scorecard import POINT, Encounter, Scorecard

#: Given the half points on each board, what is compared in turn. Higher is better.
Rule = Callable[[Sequence[int]], list[int]]


def board_count(points: Sequence[int]) -> list[int]:
    return [-sum(board * own for board, own in enumerate(points, 1))]


def top_board(points: Sequence[int]) -> list[int]:
    return list(points)


def bottom_board_eliminated(points: Sequence[int]) -> list[int]:
    return [sum(points[:boards]) for boards in range(len(points) - 1, 0, -1)]


def _in_one_round(field: Scoreboard, met: Encounter, size: int) -> Sequence[int | None]:
    """An unplayed round gives its outcome on every board, and the pairing bye a win. A bare score names no board."""
    result = met.match.result if met.match else None
    if met.kind == "played" and result:
        return result.sides[0 if met.first else 1] if result.boards else ()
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
    return ", ".join(figure(own / WIN) for own in points)


def ordered(group: list[int], merit: Callable[[int], list[int]]) -> list[list[int]]:
    return [list(level) for _, level in groupby(sorted(group, key=merit, reverse=True), merit)]


def places(levels: list[list[int]]) -> dict[int, float | None]:
    """Within the tie. All have 0 if it parts nobody."""
    found: dict[int, float | None] = {}
    for level in levels:
        found |= dict.fromkeys(level, len(found) + 1 if len(levels) > 1 else 0)
    return found


def by_rule(rule: Rule) -> Callable[[Scoreboard, list[int]], dict[int, float | None]]:
    def measure(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
        return places(ordered(group, lambda number: rule(by_board(field, field.cards[number].encounters))))

    return measure


def explain_boards(field: Scoreboard, number: int, _: list[int]) -> str:
    return f"from board 1 down, {told(by_board(field, field.cards[number].encounters))}"


def _have_equal_game_points(field: Scoreboard, group: list[int]) -> bool:
    return len({field.on("GP").cards[number].points for number in group}) == 1


def counted(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
    """Fewer game points give a lower count, so it applies only where all in the tie have as many (12.1)."""
    if not _have_equal_game_points(field, group):
        return dict.fromkeys(group)
    return {number: -board_count(by_board(field, field.cards[number].encounters))[0] / WIN for number in group}


def explain_count(field: Scoreboard, number: int, group: list[int]) -> str:
    if not _have_equal_game_points(field, group):
        return "not used, since the tied teams differ in game points"
    points = by_board(field, field.cards[number].encounters)
    terms = (f"{board} × {figure(own / WIN)}" for board, own in enumerate(points, 1))
    return f"{' + '.join(terms)}; the lower wins"


def _divisor(field: Scoreboard, modifiers: Modifiers) -> int:
    """The best possible total of the one score, over the best of the other in a match. At least 1 (ours)."""
    return modifiers.divisor or max(1, field.round_win * field.through // (field.other().round_win or POINT))


def _strength(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> int:
    return opposition.total(opposition.buchholz(modifiers)(field, card))


def score_and_strength(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> float:
    """13.4."""
    strength = Fraction(_strength(field, card, modifiers), _divisor(field, modifiers))
    exact = field.other().cards[card.number].points + strength
    return opposition.rounded(exact / POINT, 2)


def explain_score_and_strength(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> str:
    other = f"{figure(field.other().cards[card.number].points / POINT)} {field.other().score}"
    return f"{other} + Buchholz {figure(_strength(field, card, modifiers) / POINT)} ÷ {_divisor(field, modifiers)}"
