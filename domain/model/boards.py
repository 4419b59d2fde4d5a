"""The boards of a match between teams, worked out from its result and the two line-ups."""

from msgspec.structs import replace

from domain.model.event import Stage
from domain.model.match import Match, OnBoard
from domain.model.people import LineUp
from domain.model.results import Result, forfeit


def line_up_key(match: Match) -> str:
    return f"match {match.id}" if match.seats else str(match.round)


def usual_line_up(stage: Stage, team: int) -> LineUp:
    """The first players of the roster, with empty boards if there are too few."""
    size = stage.conventions.boards or 0
    return (*stage.person(team).made_of, *[None] * size)[:size]


def line_up(stage: Stage, team: int, key: str) -> LineUp:
    return stage.entrants[team].line_ups.get(key) or usual_line_up(stage, team)


def board_results(match: Match) -> list[Result | None]:
    """Each board's result, from the first team's side. A match that was forfeited whole is forfeited on each board."""
    if match.result and match.result.boards:
        return list(match.result.boards)
    return [match.result if match.is_forfeit else None] * (match.terms.boards or 0)


def has_bare_score(match: Match) -> bool:
    return match.result is not None and match.result.bare_score


def first_has_black(stage: Stage, match: Match, board: int) -> bool:
    """Whether the match's first team has Black on a board, counted from 0."""
    pattern = match.board_colours or stage.conventions.board_colours
    return stage.conventions.colours and pattern[board % len(pattern)] == "B"


def boards_of(stage: Stage, match: Match) -> list[Match]:
    """Each board as a match between two people, the first with White. Empty while teams or boards are unknown."""
    if not match.terms.boards or len(match.players) < 2 or has_bare_score(match):
        return []
    home, away = match.players
    line_ups = [line_up(stage, team, line_up_key(match)) for team in match.players]
    if not all(map(any, line_ups)):
        return []
    seats = zip(*line_ups, strict=True)
    terms, boards = replace(match.terms, boards=None), []
    ids = stage.event.board_ids[match.id]
    for at, (id, players, result) in enumerate(zip(ids, seats, board_results(match), strict=True)):
        turned = first_has_black(stage, match, at)
        first, second = players[::-1] if turned else players
        where = OnBoard(match.id, at + 1, (away, home) if turned else (home, away), turned)
        result = result.mirrored if result and turned else result
        is_empty = not (first and second)
        if is_empty and not (result and result.kind == "forfeit"):
            # An empty board needs no result entered.
            result = forfeit(first, second)
        board = Match(id, match.round, match.board, first, second, terms, result, stage=match.stage, of_teams=where)
        boards.append(replace(board, waiting=match.waiting, called_off=match.called_off, started=match.started))
    return boards
