"""The lines of a Tournament Report File that are particular to teams."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from domain.basics.refusal import Refusal
from domain.fide.games import fide_rating
from domain.formats import team_trf, trf
from domain.formats.format import TrfNotation
from domain.model.boards import boards_of, has_bare_score, line_up, line_up_key
from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.results import WIN
from domain.model.scorecard import scorecard
from domain.model.starting_order import starting_order
from domain.rounds.results import versus
from store.trf.records import FULL_NAME, name_comments
from store.trf.team_reader import FULL_TEAM_NAME


class _Cell(NamedTuple):
    """A player's entry for one round."""

    text: str
    half_points: int


_AWAY = _Cell("0000 - Z", 0)


def players_in_order(stage: Stage) -> list[int]:
    """The teams' own players, and then those who played up from another section."""
    on_rosters = [player for team in starting_order(stage) for player in stage.person(team).made_of]
    fielded = [
        player for match in stage.matches.values() for board in boards_of(stage, match) for player in board.players
    ]
    return list(dict.fromkeys(on_rosters + fielded))


def _cell(board: Match, player: int, start: Mapping[int, int]) -> _Cell:
    side, opponent = 0 if player == board.first else 1, board.opponent(player)
    made = board.result.played(side)[0] if board.result else 0
    marks = "--+" if board.result else " "
    if board.is_adjourned:
        marks = "???"
    elif board.was_played:
        marks = "LDW" if board.result and board.result.unrated else "0=1"
    seat = f"{start[opponent]:4} {'wb'[side]}" if opponent else "0000 -"
    return _Cell(f"{seat} {marks[made]}", made)


def _player_lines(stage: Stage, start: Mapping[int, int]) -> Iterator[str]:
    cells = {player: dict[int, _Cell]() for player in start}
    for match in stage.matches.values():
        boards = boards_of(stage, match)
        if has_bare_score(match) or not (boards or match.is_bye):
            where = f"{versus(stage.section, match)} in round {match.round}"
            raise Refusal(f"A TRF holds every game with its players, and the boards of {where} are not known.")
        for board in boards:
            for player in board.players:
                cells[player][match.round] = _cell(board, player, start)
    totals = {player: sum(cell.half_points for cell in by_round.values()) / WIN for player, by_round in cells.items()}
    for player, number in start.items():
        rank = 1 + sum(total > totals[player] for total in totals.values())
        rounds = "".join(f"  {cells[player].get(round, _AWAY).text}" for round in range(1, stage.paired + 1))
        details = trf.details(stage.person(player), fide_rating(stage.section, player))
        yield f"001 {number:4} {details} {totals[player]:4.1f} {rank:4}{rounds}"


def _line_up_lines(stage: Stage, teams: team_trf.Numbers, start: Mapping[int, int]) -> Iterator[str]:
    """The 300 records, for both teams of a match in which either has a gap or a guest, or is out of order."""
    for match in sorted(stage.matches.values(), key=lambda match: match.round):
        fielded = {team: line_up(stage, team, line_up_key(match)) for team in match.players}
        numbered = {team: [start[player] if player else 0 for player in seats] for team, seats in fielded.items()}
        has_guest = any(not set(seats) <= {*stage.person(team).made_of, None} for team, seats in fielded.items())
        is_out_of_order = any(0 in seats or seats != sorted(seats) for seats in numbered.values())
        if not match.is_bye and (has_guest or is_out_of_order):
            for team, other in (match.players, match.players[::-1]):
                players = " ".join(f"{number or '0000':>4}" for number in numbered[team])
                yield f"300 {match.round:3} {teams[team]:3} {teams[other]:3} {players}"


def lines(section: Section, notation: TrfNotation, ranks: Mapping[int, int]) -> list[str]:
    stage, order = section.main, starting_order(section.main)
    teams = {team: at for at, team in enumerate(order, 1)}
    start = {player: at for at, player in enumerate(players_in_order(stage), 1)}
    rounds = notation.rounds(stage, len(order))
    records = [f"082 {len(order)}", f"142 {rounds}", *notation.records(stage, order), *team_trf.rule_lines(stage)]
    records += _player_lines(stage, start)
    for team, number in teams.items():
        roster = [start[player] for player in stage.person(team).made_of]
        records.append(team_trf.team_line(stage, scorecard(stage, team), number, ranks.get(team, number), roster))
    records += team_trf.unplayed_lines(stage, teams, stage.paired, has_pairing_bye=notation.bye == "U")
    records += [*_line_up_lines(stage, teams, start), *trf.forbidden_lines(stage, order, rounds)]
    for comment, numbers, room in ((FULL_NAME, start, trf.NAME_WIDTH), (FULL_TEAM_NAME, teams, team_trf.NAME_WIDTH)):
        records += name_comments({at: stage.person(number) for number, at in numbers.items()}, comment, room)
    return records
