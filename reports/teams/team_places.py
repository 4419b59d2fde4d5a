"""The best on each board of a team event, and the team standings of an individual one."""

from operator import attrgetter

from domain.basics.language import plural, tr, worded
from domain.basics.refusal import Refusal
from domain.basics.text import capital, figure, in_a_row
from domain.formats import criterion_of, schedule_of
from domain.model.event import Section
from domain.model.people import shown_number
from domain.model.results import WIN
from domain.model.scorecard import POINT
from domain.model.team_results import halves
from domain.places.best_on_board import OnTheBoard, best_on_boards
from domain.places.standings import stage_standings, standings
from domain.teams.of_clubs import ClubTeam, club_teams, summed_codes
from domain.teams.rosters import place_told
from reports import wording
from reports.places.standings import when
from reports.table import Column, Public, Report, Request, exact, field, tabled


def boards(section: Section, request: Request) -> Report:
    if not section.has_teams:
        raise Refusal(f"This {section.noun} is for individuals.")
    ranked, people = standings(section), section.event.people

    def remark(row: OnTheBoard) -> str:
        return "" if row.rank else plural("needs {n} game", "needs {n} games", row.needed)

    declared = [
        field("board", attrgetter("board")),
        Public(tr("Rank"), None, ">", key="rank", value=attrgetter("rank")),
        field("player", attrgetter("player")),
        Public(
            tr("Name"),
            lambda row: section.name(row.player),
            key="name",
            value=lambda row: people[row.player].name,
            elastic=True,
        ),
        Public(
            tr("Team"),
            lambda row: section.name(row.team),
            drop=1,
            key="team",
            value=lambda row: shown_number(row.team),
            elastic=True,
        ),
        Public(tr("Rating"), lambda row: wording.rating_in(section, row.player), ">", 3, minor=True),
        Public(
            tr("Points"),
            lambda row: halves(row.half_points),
            ">",
            key="points",
            value=lambda row: exact(row.half_points / WIN),
        ),
        Public(tr("Games"), None, ">", key="games", value=lambda row: len(row.games)),
        Public(tr("Perf."), None, ">", key="performance", value=attrgetter("performance")),
        Public("", remark, drop=2),
        wording.section_field(section),
    ]
    tables = [
        tabled(declared, rows, title=capital(place_told(section, board)))
        for board, rows in best_on_boards(section, ranked).items()
    ]
    order = tr("By performance, then mutual game, games, percentage and the team's place.")
    title, note = tr("Best on each board, {when}", when=when(ranked)), order if tables else tr("No game is played.")
    return Report(section.full_name, title, request.now, tables, notes=[note])


def has_clubs(section: Section) -> bool:
    """Whether any club, or federation, has several players."""
    clubs = [getattr(section.event.people[number], section.setup.club_teams.by) for number in section.entrants]
    has_points = not section.has_teams and schedule_of(section.main).has_common_rounds
    return has_points and len(set(filter(None, clubs))) < sum(map(bool, clubs))


def of_clubs(section: Section, request: Request) -> Report:
    """The standings of clubs or federations, from the first stage, in which everybody plays."""
    rules = section.setup.club_teams
    if section.has_teams or not schedule_of(section.main).has_common_rounds:
        raise Refusal("Clubs are ranked by their players' points, in an individual event with rounds.")
    ranked = stage_standings(section.main, request.one_round)
    total, *tiebreaks = summed_codes(ranked)
    teams = club_teams(ranked)
    if not teams:
        raise Refusal(f"No player has a {rules.by}; give them one, or import the list again with that column.")

    def total_text(value: float) -> str:
        return wording.points(section.main, round(value * POINT)) if total == "points" else figure(value, decimals=2)

    def summed(code: str) -> Column:
        return Public(
            worded(criterion_of(code).heading), lambda team: figure(team.sums[code], decimals=2), ">", 2, minor=True
        )

    def counted(team: ClubTeam) -> str:
        return in_a_row(
            f"{section.event.short_name(row.number)} {total_text(row.values[total] or 0)}" for row in team.players
        )

    def place(team: ClubTeam) -> str:
        return wording.shared_place(team.rank, sum(other.rank == team.rank for other in teams) > 1)

    declared = [
        Public(tr("Rank"), place, ">", key="rank", value=attrgetter("rank")),
        Public(tr("Team"), key="name", value=attrgetter("name")),
        Public(
            tr("Points"),
            lambda team: total_text(team.sums[total]),
            ">",
            key="points",
            value=lambda team: exact(team.sums[total]),
        ),
        *map(summed, tiebreaks),
        field("tiebreaks", lambda team: {code: exact(team.sums[code]) for code in tiebreaks}),
        field("complete", attrgetter("is_complete")),
        Public(
            tr("Players"), counted, key="players", value=lambda team: [row.number for row in team.players], elastic=True
        ),
        wording.section_field(section),
    ]
    who = tr("The best {number} of a club", number=rules.size)
    if rules.by == "federation":
        who = tr("The best {number} of a federation", number=rules.size)
    mixed = tr("at least {number} of each sex", number=rules.each_sex) if rules.each_sex else None
    order = tr("Complete teams come first, then points and tie-breaks added up.")
    note = f"{wording.joined(who, mixed, between=', ')}. {order}"
    title = tr("Team standings, {when}", when=when(ranked))
    return Report(section.full_name, title, request.now, [tabled(declared, teams)], notes=[note])
