"""Direct encounter (article 6), and its extension to teams (13.3)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby

from domain.basics.language import tr
from domain.basics.text import figure
from domain.criteria.criterion import Scoreboard
from domain.criteria.fide import boards
from domain.criteria.fide.modifiers import Modifiers
from domain.criteria.fide.opposition import counts_as_game
from domain.model.scorecard import POINT, Encounter

#: The players of a tie, the best first, in groups that are still level.
Levels = list[list[int]]
Step = Callable[[list[int]], Levels]


def _meetings(field: Scoreboard, number: int, tied: Sequence[int], modifiers: Modifiers) -> list[Encounter]:
    encounters = field.cards[number].encounters
    return [met for met in encounters if met.opponent in tied and counts_as_game(field, met, modifiers)]


def _by_mini_table(field: Scoreboard, group: list[int], modifiers: Modifiers) -> Levels:
    score, best = {}, {}
    for number in group:
        games: dict[int, list[int]] = {}
        for met in _meetings(field, number, group, modifiers):
            games.setdefault(met.rival, []).append(met.points)
        score[number] = sum(Fraction(sum(points), len(points)) for points in games.values())
        missing = 0 if field.predetermined else len(group) - 1 - len(games)
        best[number] = score[number] + missing * field.round_win
    order = sorted(group, key=lambda number: (-score[number], -best[number]))
    if score == best:
        return [list(level) for _, level in groupby(order, score.get)]
    # Not all have met: a player is placed only if no outcome of the missing games could catch them.
    levels = []
    while len(order) > 1 and score[order[0]] > max(best[number] for number in order[1:]):
        levels.append([order.pop(0)])
    return [*levels, order]


def _by_their_match(field: Scoreboard, group: list[int], rules: Sequence[boards.Rule], modifiers: Modifiers) -> Levels:
    """Orders a tie of just two teams by the board rules, on their matches with each other (13.3.2)."""
    if len(group) != 2:
        return [group]
    points = {number: boards.by_board(field, _meetings(field, number, group, modifiers)) for number in group}
    return boards.ordered(group, lambda number: [value for rule in rules for value in rule(points[number])])


def _settled(group: list[int], steps: Sequence[Step]) -> Levels:
    """Splits a tie by the steps in turn, until none parts anybody. A step is tried again on each tie that it leaves."""
    levels = steps[0](group) if len(group) > 1 else [group]
    if len(levels) > 1:
        return [part for level in levels for part in _settled(level, steps)]
    for at in range(1, len(steps)):
        if len(group) > 1 and len(steps[at](group)) > 1:
            return _settled(group, [*steps[at:], *steps[:at]])
    return [group]


def encounter(modifiers: Modifiers) -> Callable[[Scoreboard, list[int]], dict[int, float | None]]:
    def measure(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
        return boards.places(_settled(group, [lambda tied: _by_mini_table(modifiers.view(field), tied, modifiers)]))

    return measure


def extended(modifiers: Modifiers, *rules: boards.Rule) -> Callable[[Scoreboard, list[int]], dict[int, float | None]]:
    """The mini-table on the score that ranks, then on the other, then the board rules."""

    def measure(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
        steps: list[Step] = [
            lambda tied: _by_mini_table(field, tied, modifiers),
            lambda tied: _by_mini_table(field.other(), tied, modifiers),
            lambda tied: _by_their_match(field, tied, rules, modifiers),
        ]
        return boards.places(_settled(group, steps))

    return measure


def explain_extended(modifiers: Modifiers, with_boards: bool) -> Callable[[Scoreboard, int, list[int]], str]:
    def explain(field: Scoreboard, number: int, group: list[int]) -> str:
        encounters = _meetings(field.on("MP"), number, group, modifiers)
        meetings = []
        for met in encounters:
            points = {"match_points": figure(met.points / POINT), "game_points": figure(met.second / POINT)}
            scores = tr(
                "against {name} {match_points} MP, {game_points} GP", name=field.short_name(met.rival), **points
            )
            by_board = tr("(boards {points})", points=boards.told(boards.by_board(field, [met])))
            meetings.append(f"{scores} {by_board}" if with_boards else scores)
        if not_met := len(group) - 1 - len({met.rival for met in encounters}):
            meetings.append(tr("{number} of the tie not met", number=not_met))
        return "; ".join(meetings) or tr("not tied")

    return explain
