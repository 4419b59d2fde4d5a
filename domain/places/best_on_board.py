"""Board prizes by the European Chess Union's rules. A player's board is their place in the roster."""

from itertools import groupby

from msgspec import Struct

from domain.criteria.fide import tables
from domain.model.boards import boards_of
from domain.model.bracket import all_matches
from domain.model.event import Section
from domain.model.results import WIN
from domain.places.standings import Standings

#: The share of the rounds that a player must have played, in percent.
_NEEDED, _NEEDED_OF_A_RESERVE = 70, 50
_WIDEST_GAP = 400

#: An opponent, and the half points made against them.
Played = tuple[int, int]


class OnTheBoard(Struct):
    player: int
    team: int
    #: Reserves have the boards after the last.
    board: int
    games: list[Played]
    needed: int
    performance: int | None
    #: None for a player who has too few games.
    rank: int | None = None

    @property
    def half_points(self) -> int:
        return sum(made for _, made in self.games)


def games_by_player(section: Section) -> dict[int, list[Played]]:
    """Each player's played games, in every stage that gives places."""
    games: dict[int, list[Played]] = {}
    for stage in section.ranked:
        for board in (board for match in all_matches(stage).values() for board in boards_of(stage, match)):
            if board.was_played and board.result:
                for side, player in enumerate(board.players):
                    games.setdefault(player, []).append((board.players[1 - side], board.result.played(side)[0]))
    return games


def _performance(section: Section, player: int, games: list[Played]) -> int | None:
    own_rating = round(section.main.strength(player))
    ratings = [round(section.main.strength(opponent)) for opponent, _ in games]
    capped = [max(own_rating - _WIDEST_GAP, min(own_rating + _WIDEST_GAP, rating)) for rating in ratings]
    return tables.performance(capped, sum(made for _, made in games)) if games else None


def _rank(rows: list[OnTheBoard], team_place: dict[int, int]) -> None:
    """Ranks one board's players by performance, mutual game, number of games, percentage, and the team's place."""

    def merit(row: OnTheBoard) -> tuple[float, ...]:
        level = {other.player for other in rows if other.performance == row.performance}
        mutual = sum(made - WIN // 2 for opponent, made in row.games if opponent in level)
        percentage = row.half_points / len(row.games)
        return row.performance or 0, mutual, len(row.games), percentage, -team_place.get(row.team, len(team_place))

    merits = {row.player: merit(row) for row in rows}
    for row in rows:
        row.rank = 1 + sum(other > merits[row.player] for other in merits.values())


def best_on_boards(section: Section, teams: Standings) -> dict[int, list[OnTheBoard]]:
    """Board -> those who have played, the best first and after them those with too few games."""
    games, boards, rows = games_by_player(section), section.conventions.boards or 0, []
    # A league is paired in advance, so what counts is how many matches a team has had.
    matches_had = (sum(met.kind in ("played", "forfeit") for met in row.card.encounters) for row in teams.rows)
    rounds = max(matches_had, default=0)
    for team in section.entrants:
        for board, player in enumerate(section.event.people[team].made_of, 1):
            needed = max(1, tables.nearest(rounds * (_NEEDED if board <= boards else _NEEDED_OF_A_RESERVE), 100))
            if played := games.get(player):
                rows.append(OnTheBoard(player, team, board, played, needed, _performance(section, player, played)))
    rows.sort(key=lambda row: row.board)
    by_board = {board: list(on_board) for board, on_board in groupby(rows, lambda row: row.board)}
    for on_board in by_board.values():
        _rank([row for row in on_board if len(row.games) >= row.needed], {row.number: row.rank for row in teams.rows})
        on_board.sort(key=lambda row: (row.rank is None, row.rank or 0, -(row.performance or 0)))
    return by_board
