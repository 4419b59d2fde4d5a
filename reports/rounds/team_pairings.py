"""Matches between teams, each above its boards, and the cards that captains fill in."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.basics.language import tr
from domain.basics.text import day_and_time
from domain.hall.calls import boards_now, matches_now
from domain.model import team_results
from domain.model.boards import first_has_black
from domain.model.event import Section
from domain.model.match import Match
from domain.model.people import shown_number
from domain.model.results import WIN
from domain.model.scorecard import POINT, encounter, scorecard
from domain.model.season import is_season
from reports import wording
from reports.rounds import tree
from reports.rounds.appointments import appointment, appointment_fields
from reports.table import ABSENT, Column, Public, Table, exact, field, tabled


def boards(section: Section, match: Match) -> list[Match]:
    """The boards of a team match, each with White first."""
    known = boards_now(section)
    return [known[id] for id in section.event.board_ids.get(match.id, ()) if id in known]


def whole(section: Section, match: Match) -> Match:
    """The team match that a board belongs to. Any other match is returned as it is."""
    return matches_now(section)[match.of_teams.match] if match.of_teams else match


def from_the_left(match: Match) -> Match:
    """A board as people read it: from the side of the team that is named first, whichever colour that has."""
    return match.swapped() if match.of_teams and match.of_teams.turned else match


def with_boards(section: Section, matches: Iterable[Match]) -> list[Match]:
    return [row for match in matches for row in (match, *map(from_the_left, boards(section, match)))]


def place(match: Match) -> str:
    """Where a match is played, such as `3` for a table or `3.2` for its second board."""
    if match.is_bye or not match.board:
        return f".{match.of_teams.number}" if match.of_teams else ""
    return f"{match.board}.{match.of_teams.number}" if match.of_teams else str(match.board)


def _side(section: Section, side: int) -> list[Column]:
    def number(row: Match) -> int | None:
        return row.second if side else row.first

    def name(row: Match) -> str:
        if number(row) is None and row.seats and not row.done:
            return tree.awaited(section, row, side)
        return section.name(number(row)) or (tr("nobody") if row.of_teams else "")

    def colour(row: Match) -> str:
        if not row.of_teams or not section.conventions.colours:
            return ""
        return wording.colour_letter(row.of_teams.turned == bool(side))

    def strength(row: Match) -> str:
        """A player's rating, or a team's points before the round."""
        holder, stage = number(row), section.stages[row.stage]
        if holder is None or row.seats:
            return ""
        if row.of_teams:
            return wording.rating_in(section, holder)
        return f"({wording.points(stage, scorecard(stage, holder, row.round - 1).points)})"

    return [
        Public("", colour, drop=1, key=("first_colour", "second_colour")[side], minor=True),
        Public(wording.side_headings(section.current)[side], name, key=("first", "second")[side], elastic=True),
        Public("", strength, ">", 2, minor=True),
    ]


def table(section: Section, matches: Sequence[Match], title: str = "", ids: bool = False) -> Table:
    """The matches and their boards, for people only. Scripts get `of_matches`, and boards from the pairings."""

    def in_bracket(row: Match) -> str:
        return "" if row.of_teams else wording.place_in_bracket(section, row)

    def when(row: Match) -> str:
        planned = appointment(section, row)
        return day_and_time(planned.day, planned.time) if planned.day and not row.of_teams else ""

    def result(row: Match) -> str:
        if is_season(section) and row.waiting and not row.result and appointment(section, row).day:
            return "·" if row.of_teams else wording.v()
        if row.waiting and not row.result:
            return "" if row.of_teams else wording.not_before(section, row) or tr("waits")
        return wording.result(section.stages[row.stage], row) if row.result or row.of_teams else wording.v()

    columns = [
        Public(tr("Table"), place, key="table"),
        *_side(section, 0),
        Public(tr("Result"), result, "^"),
        *_side(section, 1),
    ]
    if any(match.seats for match in matches):
        columns.insert(0, Public(tr("Round"), in_bracket, drop=3, key="round"))
    if is_season(section) and any(appointment(section, match).day for match in matches):
        columns.append(Public(tr("When"), when, drop=1, key="at"))
    if ids:
        columns.insert(0, Public(tr("Match"), lambda row: row.id, ">", 4, key="match", minor=True))
    return Table(columns, with_boards(section, matches), title=title, is_heading=lambda row: not row.of_teams)


def board_fields(section: Section) -> list[Column]:
    """The fields that scripts get of a board, which replace or add to those of a match."""

    def team(side: int, key: str) -> list[Column]:
        def number(board: Match) -> int:
            assert board.of_teams
            return board.of_teams.teams[side]

        return [
            field(f"{key}_team", lambda row: shown_number(number(row)) if row.of_teams else ABSENT),
            field(f"{key}_team_name", lambda row: section.event.people[number(row)].name if row.of_teams else ABSENT),
        ]

    return [
        field("board", lambda row: row.of_teams and row.of_teams.number),
        field("table", lambda row: row.board),
        field("team_match", lambda row: row.of_teams.match if row.of_teams else row.id),
        *team(0, "first"),
        *team(1, "second"),
    ]


def of_matches(section: Section, matches: Sequence[Match], title: str = "") -> Table:
    def side(at: int, key: str) -> list[Column]:
        def number(match: Match) -> int | None:
            return match.second if at else match.first

        def game_points(match: Match) -> float | None:
            team, stage = number(match), section.stages[match.stage].lead
            if team is None or match.result is None:
                return None
            if match.is_bye:
                return exact(wording.game_points(stage, encounter(stage, match, team)) / POINT)
            return exact(team_results.half_points(match)[at] / WIN)

        return [
            field(key, lambda match: (team := number(match)) and shown_number(team)),
            field(f"{key}_name", lambda match: (team := number(match)) and section.event.people[team].name),
            field(f"{key}_points", game_points),
        ]

    fields = [
        field("match", lambda match: match.id),
        field("round", lambda match: match.round),
        field("table", lambda match: match.board),
        *side(0, "first"),
        *side(1, "second"),
        field("forfeit", lambda match: match.done and not match.is_bye and not match.was_played),
        field("winner", lambda match: match.winner and shown_number(match.winner)),
        field("state", lambda match: match.state),
        wording.section_field(section),
        field("stage", lambda match: section.stages[match.stage].number),
        *appointment_fields(section),
    ]
    shown = [column for column in table(section, matches, ids=True).columns if column.title or column.align == ">"]
    return replace(tabled(fields, matches, title=title), columns=shown)


def card(section: Section, match: Match, where: str, when: str) -> Table:
    """A match card: a row for each board, and one for the score. Unknown names are left to be written in."""
    stage, seated = section.stages[match.stage].lead, [from_the_left(board) for board in boards(section, match)]
    size = match.terms.boards or 0

    def player(side: int) -> Column:
        def cell(board: int) -> str:
            if board == size:
                return f"{tr('Captain')} {'.' * 24}"
            is_white = first_has_black(stage, match, board) == side
            colour = wording.colour_letter(is_white) if stage.conventions.colours else ""
            name = section.name((seated[board].first, seated[board].second)[side]) if seated else ""
            return wording.joined(colour, name or "." * 30, between="  ")

        return Public(section.name(match.players[side]), cell, elastic=True)

    columns = [
        Public(tr("Board"), lambda board: board + 1 if board < size else tr("Total")),
        player(0),
        Public(tr("Result"), lambda _: "_ _", boxes=True),
        player(1),
    ]
    lead = wording.joined(section.full_name, where, when, wording.conventions(stage))
    return Table(
        columns, range(size + 1), title=tr("Table {table}", table=match.board or "......"), paper="slip", lead=lead
    )
