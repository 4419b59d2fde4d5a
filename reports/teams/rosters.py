"""Teams with their players, and the card of one of those players."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from domain.basics.language import tr, tr_as, worded
from domain.basics.text import count
from domain.entries.players import roster_fields
from domain.hall.calls import boards_now
from domain.model.event import Event, Section
from domain.model.match import Match
from domain.model.people import Person, shown_number
from domain.model.results import WIN
from domain.model.team_results import halves
from domain.places.best_on_board import games_by_player
from domain.teams.club_mates import is_higher, lender
from domain.teams.rosters import place_told, team_of
from reports import wording
from reports.table import Column, Public, Report, Request, Table, exact, field, tabled

#: The columns and fields of an entry list that a team's players have too.
_PERSONAL = ("name", "rating", "title", "federation", "club", "labels", "born", "sex", "fide_id", "section")


def table(section: Section, teams: Table) -> Table:
    """The entry list `teams`, with each team's roster below it."""
    people, boards = section.event.people, section.conventions.boards or 0
    places = {player: (team, at) for team in teams.rows for at, player in enumerate(team.made_of, 1)}
    games = games_by_player(section)

    def for_teams(column: Column) -> Column:
        return replace(column, cell=lambda person: column.text(person) if person.is_team else "")

    def of_players(read: Callable[[Person, int], object]) -> Callable[[Person], object]:
        return lambda person: None if person.is_team else read(*places[person.number])

    def score(person: Person) -> str:
        played = games.get(person.number)
        return f"{halves(sum(made for _, made in played))}/{len(played)}" if played else ""

    def name(person: Person) -> str:
        return wording.joined(person.title, section.name(person.number), between=" ")

    replacements = {
        "name": [
            Public(
                tr("Bd"),
                of_players(lambda _, at: at if at <= boards else tr_as("a reserve", "R{number}", number=at - boards)),
                ">",
            ),
            Public(tr("Name"), name, key="name", elastic=True),
        ],
        "rating": [Public(tr("Rating"), lambda person: wording.rating(person.rating), ">", key="rating")],
    }
    columns = [shown for column in teams.columns for shown in replacements.get(column.key or "", [for_teams(column)])]
    if games:
        last = max(at for at, column in enumerate(columns) if column.key in ("name", "rating"))
        columns.insert(last + 1, Public(tr("Score"), score, ">", 1, minor=True))
    fields = [
        field("player", attrgetter("number")),
        *(column for column in teams.fields if column.key in _PERSONAL),
        field("team", of_players(lambda team, _: shown_number(team.number))),
        field("team_name", of_players(lambda team, _: team.name)),
        field("board", of_players(lambda _, at: at)),
        field("reserve", of_players(lambda _, at: at > boards)),
        field("withdrawn", of_players(lambda team, _: section.latest_entry(team.number).left is not None)),
    ]
    details = {detail.key for detail in roster_fields(section)}.difference(_PERSONAL)
    fields += [column for column in teams.fields if column.key in details]
    rows = [person for team in teams.rows for person in (team, *(people[player] for player in team.made_of))]
    return Table(columns, rows, fields, is_heading=attrgetter("is_team"))


def lent_to(event: Event, player: int, board: Match) -> str:
    """Such as `up for Oslo 1`, if a player sat at a board for another team of their club. Otherwise empty."""
    assert board.of_teams
    team = event.people[board.of_teams.teams[board.first != player]]
    own_team = None if player in team.made_of else lender(event, team.number, player)
    if own_team is None:
        return ""
    is_up = is_higher(event, team, own_team)
    return tr("up for {team}", team=team.name) if is_up else tr("down for {team}", team=team.name)


def _boards_of(section: Section, player: int) -> list[Match]:
    """A player's boards that have a result: in this section, and in any where they were lent to another team."""
    event = section.event
    every = (board for other in event.sections.values() if other.has_teams for board in boards_now(other).values())
    theirs = (board for board in every if player in board.players and board.result)
    return [board for board in theirs if board.id in boards_now(section) or lent_to(event, player, board)]


def card(section: Section, person: Person, request: Request) -> Report:
    me, team = person.number, team_of(section, person.number)
    boards = _boards_of(section, me)

    def made(board: Match) -> float | None:
        assert board.result
        return exact(board.result.played(0 if me == board.first else 1)[0] / WIN)

    def colour(board: Match) -> str:
        if not board.was_played or not section.conventions.colours:
            return ""
        return wording.colour(me == board.first)

    def against(board: Match) -> str:
        assert board.of_teams
        return section.name(board.of_teams.teams[board.first == me])

    def opponent_rating(board: Match) -> str:
        other = board.opponent(me)
        return wording.rating(section.person(other).rating) if other else ""

    def kind(board: Match) -> str:
        return "played" if board.was_played else "forfeit"

    declared = [
        Public(tr("Round"), None, ">", key="round", value=attrgetter("round")),
        Public(tr("Board"), None, ">", key="board", value=attrgetter("of_teams.number")),
        Public(tr("Colour"), colour, key="colour", value=lambda board: colour(board).lower() or None),
        Public(
            tr("Opponent"),
            lambda board: section.name(board.opponent(me)),
            key="opponent",
            value=lambda board: board.opponent(me),
            elastic=True,
        ),
        Public(tr("Rating"), opponent_rating, ">", 1, minor=True),
        Public(tr("Team"), against, drop=2, elastic=True, minor=True),
        Public(tr("Points"), None, ">", key="points", value=made),
        Public("", lambda board: "" if board.was_played else worded(kind(board)), key="kind", value=kind),
        Public("", lambda board: lent_to(section.event, me, board), key="lent", elastic=True),
    ]
    place = place_told(section, team.made_of.index(me) + 1)
    title = f"{section.name(me)}, {place} of {team.name}, {count(sum(board.was_played for board in boards), 'game')}"
    from reports.fide import rating_report

    tables = [tabled(declared, boards), *rating_report.on_the_card(section, me)]
    return Report(section.full_name, title, request.now, tables)
