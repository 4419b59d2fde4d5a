"""The result of a match between teams, from what is typed for one of its boards or for all of it."""

import re
from collections.abc import Sequence

from domain.basics.refusal import Refusal
from domain.basics.text import clean, count, figure, with_halves
from domain.model import notation, results
from domain.model.boards import board_results, boards_of, line_up, line_up_key
from domain.model.event import Stage
from domain.model.match import Match
from domain.model.notation import MARKS, PLAIN, UNPLAYED
from domain.model.results import WIN, Result

_FORFEITS = ("1-0f", "0-1f", "0-0f")


def halves(half_points: int) -> str:
    """Half points as a score: 5 is `2½`."""
    return with_halves(half_points / WIN)


def half_points(match: Match) -> tuple[int, int]:
    """Each team's game points so far, doubled."""
    result, size = match.result, match.terms.boards or 0
    if result is None or match.is_bye:
        return 0, 0
    first, second = (sum(result.played(side)) * size // len(result.sides[side]) for side in (0, 1))
    return first, second


def score(match: Match) -> str:
    return "-".join(map(halves, half_points(match)))


def brief(match: Match) -> str:
    """Any match's result, with only the score of one between teams."""
    return score(match) if match.result and match.result.of_teams else notation.write(match.result)


def _of_boards(stage: Stage, match: Match, boards: Sequence[Result | None], needs_winner: bool) -> Result | None:
    """The match's result from its boards. An empty board is forfeited as soon as any other has a result."""
    seats = list(zip(*(line_up(stage, team, line_up_key(match)) for team in match.players), strict=True))
    if not any(result for result, pair in zip(boards, seats, strict=True) if all(pair)):
        return None
    filled = [result if all(pair) else results.forfeit(*pair) for result, pair in zip(boards, seats, strict=True)]
    return results.of_boards(filled).but(needs_winner=needs_winner)


def with_board(stage: Stage, match: Match, board: Match, text: str | None, needs_winner: bool) -> Result | None:
    """The match's result with one board changed. `text` is from the side of the board's first player, who has White."""
    assert board.of_teams
    result = None if text is None else notation.typed(text, stage.conventions, 1, match.terms.length)
    boards = board_results(match)
    boards[board.of_teams.number - 1] = result.mirrored if result and board.of_teams.turned else result
    return match.result if boards == board_results(match) else _of_boards(stage, match, boards, needs_winner)


def refitted(stage: Stage, before: Match, was: Sequence[Match], needs_winner: bool) -> Result | None:
    """The result after a change of line-ups. `was` are the old boards; one that was empty has no result to keep."""
    if not (before.result and before.result.boards):
        return before.result
    boards = [result if len(old.players) == 2 else None for result, old in zip(before.result.boards, was, strict=True)]
    now = _of_boards(stage, before, boards, needs_winner)
    return before.result if now and now.boards == before.result.boards else now


def examples(match: Match) -> str:
    size = match.terms.boards or 0
    each = ",".join("1½01"[board % 4] for board in range(size))
    return f"{halves(size + 1)}-{halves(size - 1)} for the score alone, {each} board by board, or 1-0f"


def as_typed(match: Match) -> str:
    """The match's result in a form that `typed` reads back."""
    if not (match.result and match.result.boards):
        return brief(match)
    short = dict(zip(results.SINGLE, MARKS, strict=True))
    return ",".join(short.get(board, notation.write(board)) if board else UNPLAYED for board in match.result.boards)


def typed(stage: Stage, match: Match, text: str, needs_winner: bool) -> Result | None:
    """A typed result, from the first team's side: a forfeit, a bare score, or every board."""
    given, size = clean(text)[:200], match.terms.boards or 0
    text = re.sub(r"1/2|(?<![0-9])0?[.]5|[.]5|=", "½", given.lower().replace(" ", "")).replace("\u2013", "-")
    if text in _FORFEITS:
        return notation.read(text)
    if bare := re.fullmatch("([0-9]{0,2})(½)?[-:]([0-9]{0,2})(½)?", text.replace(",5", "½")):
        first, second = (WIN * int(bare[at] or 0) + bool(bare[at + 1]) for at in (1, 3))
        if first + second != WIN * size:
            total = figure((first + second) / WIN)
            raise Refusal(f"'{given}' adds up to {total}, but this match has {count(size, 'board')}.")
        if first % WIN and not stage.conventions.draws:
            raise Refusal("A draw is impossible in this event.")
        return results.of_score(first, second).but(needs_winner=needs_winner)
    parts = re.split("[,;]", text)
    if len(parts) != size:
        raise Refusal(f"'{given}' is not a result of {count(size, 'board')}; write {examples(match)}.")
    if not (seated := boards_of(stage, match.with_result(None))):
        raise Refusal("A team without players can only be given a score, such as 3-1.")
    boards = [_of_one_board(stage, match, part) for part in parts]
    for number, (board, result) in enumerate(zip(seated, boards, strict=True), 1):
        if len(board.players) < 2 and result and result.kind == "played":
            raise Refusal(f"Board {number} is empty, so it can only be forfeited.")
    return _of_boards(stage, match, boards, needs_winner)


def _of_one_board(stage: Stage, match: Match, text: str) -> Result | None:
    if text in ("", UNPLAYED):
        return None
    single = PLAIN[MARKS.index(text)] if text in tuple(MARKS) else text
    return notation.typed(single, stage.conventions, 1, match.terms.length)


def board_count(match: Match, side: int) -> float | None:
    """The sum of board number times points. None unless the boards are known."""
    if match.result is None or not match.result.boards:
        return None
    return sum(board * (game or 0) for board, game in enumerate(match.result.sides[side], 1)) / WIN
