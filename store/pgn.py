"""PGN headers: a game without moves for each pairing, for whoever types in or broadcasts the games."""

import datetime as dt
from collections.abc import Iterator, Sequence
from pathlib import Path

from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.fide import games, time_control
from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.results import DRAW, LOSS, WIN, Result
from domain.rounds import chess960
from store import disk

#: By the outcomes for White and for Black.
_RESULTS: dict[object, str] = {((WIN,), (LOSS,)): "1-0", ((LOSS,), (WIN,)): "0-1", ((DRAW,), (DRAW,)): "1/2-1/2"}


def _games_in(match: Match) -> Sequence[Result | None]:
    """Each game's result from White's side. A forfeit stands for the whole match."""
    if match.result is None:
        return [None] * match.terms.games
    return [game.mirrored if game and at % 2 else game for at, game in enumerate(match.result.games or [match.result])]


def _result(game: Result | None) -> str:
    """A game's Result tag. It is `*` for a game that both lost or that is adjourned, as PGN has no word for those."""
    return _RESULTS.get(game.sides, "*") if game and not game.adjourned else "*"


def _side(section: Section, colour: str, number: int, team: int | None) -> dict[str, object]:
    person = section.event.people[number]
    details = {"Elo": games.fide_rating(section, number), "Title": person.title, "FideId": person.fide_id}
    details["Team"] = team and section.event.people[team].name
    return {colour + tag: value for tag, value in details.items()}


def _day(stage: Stage, match: Match) -> dt.date | None:
    """The day that the organiser has said a game was played on, or else its round's day if that is known."""
    dated = stage.section.stages[match.stage].matches[match.of_teams.match] if match.of_teams else match
    dates = games.round_dates(stage.section) if stage.is_first else []
    return dated.played_on or (dates[match.round - 1] if match.round <= len(dates) else None)


def _tags(stage: Stage, match: Match, game: int) -> dict[str, object]:
    section, setup = stage.section, stage.event.setup
    white, black = (section.event.people[number] for number in match.sides(game))
    day = _day(stage, match)
    board = match.of_teams.number if match.of_teams else match.board
    teams = match.of_teams.teams if match.of_teams else (None, None)
    several = max(match.terms.games, len(_games_in(match))) > 1
    place = [match.round, match.board, board if match.of_teams else None, game + 1 if several else None]
    tags: dict[str, object] = {
        "Event": section.full_name if stage.is_first else f"{section.full_name}, {stage.noun}",
        "Site": " ".join(filter(None, (setup.city, setup.federation.upper()))) or "?",
        "Date": f"{day:%Y.%m.%d}" if day else f"{setup.date.year}.??.??",
        "Round": ".".join(str(part) for part in place if part),
        "White": white.surname_first,
        "Black": black.surname_first,
        "Result": _result(_games_in(match)[game]),
        "Board": board,
        **_side(section, "White", white.number, teams[0]),
        **_side(section, "Black", black.number, teams[1]),
        "EventDate": f"{setup.date:%Y.%m.%d}",
        # Of the standard's values, this is the one for a player who did not come.
        "Termination": "abandoned" if match.is_forfeit else None,
    }
    if match.terms.clock in ("", section.conventions.clock) and not time_control.is_unequal(section.setup.coded_clock):
        tags["TimeControl"] = ":".join(period.code for period in games.periods(section))
    if match.terms.chess960:
        tags["Variant"] = "Chess960"
    if game + 1 in match.positions:
        tags |= {"SetUp": 1, "FEN": chess960.fen(match.positions[game + 1])}
    return tags


def _written(tags: dict[str, object]) -> str:
    quoted = {tag: str(value).replace("\\", "\\\\").replace('"', '\\"') for tag, value in tags.items() if value}
    return "".join(f'[{tag} "{value}"]\n' for tag, value in quoted.items()) + f"\n{tags['Result']}\n\n"


def _games(section: Section, round: int | None) -> Iterator[str]:
    """The games as PGN. A `round` is of the latest stage that has it, not counting play-offs."""
    stages = section.begun
    if round is not None:
        stages = [stage for stage in stages if stage.paired >= round and not stage.is_play_off][-1:]
    for stage in stages:
        for match in games.between_people(stage):
            if len(match.players) == 2 and round in (None, match.round):
                played_or_due = (at for at, game in enumerate(_games_in(match)) if game or not match.done)
                yield from (_written(_tags(stage, match, game)) for game in played_or_due)


def export(sections: Sequence[Section], path: Path, round: int | None = None) -> list[str]:
    chess = [section for section in sections if section.conventions.colours]
    if not chess:
        raise Refusal("Only chess can be written as PGN.")
    written = [game for section in chess for game in _games(section, round)]
    if not written:
        raise Refusal("No game is paired yet." if round is None else f"Round {round} has no games.")
    disk.write_output(path, "".join(written).encode())
    return [f"It has the headers of {count(len(written), 'game')}."]
