"""Teams in FIDE's Tournament Report File notation, which is also how the pairing engine is asked."""

from collections.abc import Iterator, Mapping, Sequence

from domain.formats.trf import BOOKED_CODES, plain_name
from domain.model.event import Stage
from domain.model.match import Match
from domain.model.results import DRAW, LOSS, WIN
from domain.model.scorecard import POINT, Scorecard, scorecard

NAME_WIDTH = 32

#: Team -> its number in the file.
Numbers = Mapping[int, int]


def colours(stage: Stage) -> str:
    size, pattern = stage.conventions.boards or 0, stage.conventions.board_colours
    return (pattern * size)[:size]


def _points(value: float) -> str:
    return f"{value:.2f}" if value % 0.5 else f"{value:.1f}"


def rule_lines(stage: Stage) -> list[str]:
    scoring = stage.setup.scoring
    points = {"TW": scoring.worth(WIN), "TD": scoring.worth(DRAW), "TL": scoring.worth(LOSS)}
    return [
        f"352 {colours(stage)}",
        "362 " + "   ".join(f"{code}{_points(value):>4}" for code, value in points.items()),
    ]


def team_line(stage: Stage, card: Scorecard, number: int, rank: int, roster: Sequence[int]) -> str:
    team, scores = stage.person(card.number), [card.points / POINT, card.by_other_score().points / POINT]
    match_points, game_points = scores if stage.setup.scoring.primary == "MP" else scores[::-1]
    about = f"{plain_name(team.name):{NAME_WIDTH}.{NAME_WIDTH}} {'':5} {round(team.rating or 0):6}"
    players = "".join(f" {player:4}" for player in roster)
    return f"310 {number:3} {about} {_points(match_points):>6} {_points(game_points):>6} {rank:3} {players}"


def _forfeit_line(match: Match, start: Numbers) -> str:
    signs = "".join("+" if team == match.winner else "-" for team in match.players)
    return f"330 {signs} {match.round:3} " + " ".join(f"{start[team]:3}" for team in match.players)


def unplayed_lines(stage: Stage, start: Numbers, through: int, has_pairing_bye: bool) -> Iterator[str]:
    """The pairing byes, the other rounds without a match, and the forfeited matches."""
    cards = [scorecard(stage, team, through) for team in start]
    if has_pairing_bye:
        scoring, byes = stage.setup.scoring, dict.fromkeys(range(1, through + 1), 0)
        byes |= {met.round: start[card.number] for card in cards for met in card.encounters if met.kind == "bye"}
        games = (stage.conventions.boards or 0) / 2 if scoring.bye_games is None else scoring.bye_games
        yield f"320 {scoring.bye:4.1f} {games:4.1f}" + "".join(f" {team:03}" for team in byes.values())
    for round in range(1, through + 1):
        idle: dict[str, list[str]] = {}
        for card in cards:
            met = card.encounters[round - 1]
            if not met.opponent and not (met.kind == "bye" and has_pairing_bye):
                idle.setdefault(BOOKED_CODES.get(met.kind, "Z"), []).append(f" {start[card.number]:4}")
        yield from (f"240 {letter} {round:3}{''.join(teams)}" for letter, teams in idle.items())
        for match in stage.round(round):
            if match.done and not match.is_bye and not match.was_played:
                yield _forfeit_line(match, start)
