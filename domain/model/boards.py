"""The boards of a match between teams, worked out from its result and the two line-ups."""

from msgspec.structs import replace

from domain.model import results
from domain.model.event import Stage
from domain.model.match import Game, Match, OnBoard
from domain.model.people import LineUp


def line_up_key(match: Match) -> str:
    return f"match {match.id}" if match.seats else str(match.round)


def usual_line_up(stage: Stage, team: int) -> LineUp:
    """The first of the roster."""
    size = stage.conventions.boards or 0
    return (*stage.person(team).made_of, *[None] * size)[:size]


def line_up(stage: Stage, team: int, key: str) -> LineUp:
    return stage.entrants[team].line_ups.get(key) or usual_line_up(stage, team)


def board_results(match: Match) -> list[str | None]:
    """From the first team's side. A match that was forfeited whole is so on each board."""
    size, outcome = match.terms.boards or 0, match.outcome
    return list(outcome.boards) if outcome and outcome.boards else [match.award] * size


def has_bare_score(match: Match) -> bool:
    return ":" in (match.team_result or "")


def first_has_black(stage: Stage, match: Match, board: int) -> bool:
    """Whether the match's first team has Black on a board, counted from 0."""
    pattern = match.board_colours or stage.conventions.board_colours
    return stage.conventions.colours and pattern[board % len(pattern)] == "B"


def boards_of(stage: Stage, match: Match) -> list[Match]:
    """Each as a match between two people, of whom the first has White. Empty while teams or boards are unknown."""
    if not match.terms.boards or len(match.players) < 2 or has_bare_score(match):
        return []
    home, away = match.players
    line_ups = [line_up(stage, team, line_up_key(match)) for team in match.players]
    if not all(map(any, line_ups)):
        return []
    seats = zip(*line_ups, strict=True)
    terms, found = replace(match.terms, boards=None), []
    for at, (id, players, result) in enumerate(
        zip(stage.event.board_ids[match.id], seats, board_results(match), strict=True)
    ):
        turned = first_has_black(stage, match, at)
        first, second = players[::-1] if turned else players
        where = OnBoard(match.id, at + 1, (away, home) if turned else (home, away), turned)
        board = Match(id, match.round, match.board, first, second, terms, stage=match.stage, of_teams=where)
        board = replace(board, waiting=match.waiting, called_off=match.called_off, started=match.started)
        found.append(_with_result(board, results.mirror(result) if result and turned else result))
    return found


def _with_result(board: Match, result: str | None) -> Match:
    """An empty board needs no result entered."""
    if len(board.players) < 2:
        return replace(board, award=result or f"{int(bool(board.first))}-{int(bool(board.second))}f")
    return board.with_result(result)


def games_of(stage: Stage, match: Match) -> list[Game]:
    """Between people, in a match of any kind."""
    return [game for one in boards_of(stage, match) or [match] for game in one.games]
