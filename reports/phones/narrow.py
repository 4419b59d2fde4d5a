"""The public reports, fitted to a phone."""

from msgspec.structs import replace

from domain.basics.language import tr
from domain.basics.text import figure, with_halves
from domain.model.event import Section
from domain.model.match import Match
from domain.model.results import WIN
from domain.money.prizes import lacks_a_pool
from reports.money import prizes as prize_lists
from reports.table import Column, Report, Request, Table


def score(section: Section, match: Match, side: int = 0) -> str:
    """The score of a match of several games from one side, such as `1½-½`. Dots follow while games are left."""
    if match.result is None:
        return ""
    written = with_halves if section.conventions.colours else figure
    points = (written(sum(match.result.played(seat)) / WIN) for seat in (side, 1 - side))
    return "-".join(points) + ("" if match.done else "…")


def pairings(section: Section, report: Report) -> Report:
    """The pairings with each match's score in place of its games, and with the colours of teams' boards."""

    def fitted(column: Column) -> Column:
        def result(match: Match) -> str:
            return score(section, match) if match.result and match.result.has_several_games else column.text(match)

        if column.key in ("result", "state"):
            return replace(column, cell=result)
        return replace(column, minor=False) if column.key in ("first_colour", "second_colour") else column

    return replace(report, tables=[replace(table, columns=[*map(fitted, table.columns)]) for table in report.tables])


def totals_first(table: Table) -> Table:
    """The table with the points beside the name, since its other columns run off the screen."""
    totals = [column for column in table.columns if column.key in ("points", "other_score")]
    columns = list[Column]()
    for column in table.columns:
        if column not in totals:
            columns += [column, *totals] if column.key == "name" else [column]
    return replace(table, columns=columns)


def crosstable(report: Report) -> Report:
    return replace(report, tables=list(map(totals_first, report.tables)))


def fixtures(report: Report) -> Report:
    """The fixtures with each date free to take two lines."""
    return replace(report, tables=[table.with_changed("at", elastic=True) for table in report.tables])


def prizes(section: Section, request: Request) -> Report:
    """The prize table, without empty columns or the advice that its notes have for an organiser who has set no pool."""
    report = prize_lists.report(section, request)
    if lacks_a_pool(section):
        return replace(report, notes=[tr("The prize money is not fixed yet.")])
    tables = [table.without_empty_columns() for table in report.tables if table.rows]
    return replace(report, tables=tables, notes=report.notes if tables else [tr("There are no prizes yet.")])
