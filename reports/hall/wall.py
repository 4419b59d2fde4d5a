"""Sheets as they are hung up: the table first, no ids, and for chess the columns that its players know."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import plural, tr
from domain.basics.refusal import Refusal
from domain.hall.calls import waits
from domain.model.event import Section
from domain.model.match import Match
from domain.model.memo import remembered
from domain.model.people import Person, shown_number
from domain.model.starting_order import starting_order
from domain.schedules.schedule import Sheet
from reports import wording
from reports.places import crosstable as crosstables
from reports.places import standings as places
from reports.rounds import pairings as pairing_lists
from reports.rounds import tree
from reports.table import Column, Public, Report, Request, Table, exact, field, tabled

NumberIn = Callable[[Any], int | None]


@remembered
def _starting_numbers(section: Section) -> dict[int, int]:
    return {number: at for at, number in enumerate(starting_order(section.main), 1)}


def _details(section: Section, number_in: NumberIn) -> dict[str, Column]:
    """The columns beside a chess player's name, by key. A detail that nobody has is left out."""

    def of(heading: str, read: Callable[[Person], object], **more: Any) -> Column:
        def cell(row: Any) -> object:
            number = number_in(row)
            return number and read(section.person(number))

        return Public(heading, cell, minor=True, **more)

    columns = {
        "start": of(tr("No."), lambda person: _starting_numbers(section).get(person.number), align=">"),
        "title": of("", attrgetter("title"), align=">"),
        "rating": of(tr("Rtg"), lambda person: wording.rating(person.rating), align=">"),
        "federation": of(tr("Fed"), attrgetter("federation")),
    }
    entrants = [section.person(number) for number in section.entrants]
    return {key: column for key, column in columns.items() if key == "start" or any(map(attrgetter(key), entrants))}


def _around(table: Table, key: str, details: dict[str, Column], before: Sequence[str], after: Sequence[str]) -> Table:
    """The table with the `details` named in `before` and `after` on either side of the column `key`."""
    lead, trail = ([details[name] for name in side if name in details] for side in (before, after))
    columns = []
    for column in table.columns:
        columns += [*lead, column, *trail] if column.key == key else [column]
    return replace(table, columns=columns)


def _of_a_bracket(section: Section, table: Table) -> Table:
    """A bracket's table for players: an empty seat names whom it waits for, not a table or an id."""

    def reworded(column: Column) -> Column:
        side = int(column.key == "second")

        def name(match: Match) -> str:
            is_awaited = (match.first, match.second)[side] is None and match.seats and not match.done
            return tree.awaited_by_name(section, match, side) if is_awaited else column.text(match)

        if column.key in ("first", "second"):
            return replace(column, cell=name)
        if column.key == "state":
            return replace(column, heading="", cell=lambda match: column.text(match) if match.result else wording.v())
        if column.key == "table":
            return replace(column, cell=lambda match: "" if match.done and not match.of_teams else column.text(match))
        return replace(column, minor=False) if column.key == "round" else column

    last = ("round", "length")
    return replace(table, columns=sorted(map(reworded, table.columns), key=lambda column: column.key in last))


def for_players(section: Section, matches: Sequence[Match], title: str = "") -> Table:
    table = pairing_lists.table(section, matches, title).without("match")
    return _of_a_bracket(section, table) if any(match.seats for match in matches) else table


def by_table(section: Section, matches: Sequence[Match], title: str = "") -> Table:
    """The pairings for players, with their starting numbers, titles and ratings in chess."""
    table = for_players(section, matches, title)
    if not section.conventions.colours or section.has_teams:
        return table
    table = table.without("first_rating", "second_rating")
    for key in ("first", "second"):
        table = _around(table, key, _details(section, attrgetter(key)), ("start", "title"), ("rating",))
    return table


def who_is_next(section: Section, matches: Sequence[Match]) -> Table:
    def waits_for(match: Match) -> str:
        if wait := waits(section.event).get(match.id):
            return wait.briefly
        return wording.not_before(section, match) or ("" if match.waiting else tr("a table"))

    listed = by_table(section, matches, tr("Next")).without("table")
    if section.has_teams:
        listed = replace(listed, rows=matches)
    more = [Public(tr("Waits for"), waits_for, elastic=True)] if any(map(waits_for, matches)) else []
    return replace(listed, columns=[*listed.columns, *more])


def now_and_next(section: Section, sheet: Sheet) -> list[Table]:
    """The tables of a bracket's matches that are being played, and of those that come next."""
    called = [match for match in sheet.matches if match.board]
    coming = [match for match in sheet.matches if not match.board]
    coming += pairing_lists.coming(pairing_lists.stage_of(section, sheet.matches))
    tables = [
        by_table(section, sorted(called, key=attrgetter("board")), tr("Now playing")),
        who_is_next(section, coming),
    ]
    return [table for table in tables if table.rows]


def pairings(section: Section, request: Request) -> Report:
    """The pairings. Unless a round is asked for, a bracket gives what is being played and what comes next."""
    whole, listed = pairing_lists.report(section, request), pairing_lists.sheets(section, request)
    tables = []
    for sheet, usual, to_play in zip(listed, whole.tables, pairing_lists.to_play(section, request), strict=True):
        at_hand = now_and_next(section, to_play) if sheet.round is None and request.round is None else []
        played = [match for match in sheet.matches if not (match.seats and match.is_bye)]
        tables += at_hand or [by_table(section, played, usual.title)]
    return replace(whole, tables=tables)


def team_pairings(section: Section, request: Request) -> Report:
    whole = pairing_lists.of_teams(section, request)
    return replace(whole, tables=[table.without("match") for table in whole.tables])


def _ranked(section: Section, report: Report, before: Sequence[str]) -> Report:
    if not section.conventions.colours or section.has_teams:
        return report
    details = _details(section, attrgetter("number"))
    tables = [
        _around(table.without("rating"), "name", details, before, ("federation", "rating")) for table in report.tables
    ]
    return replace(report, tables=tables)


def standings(section: Section, request: Request) -> Report:
    return _ranked(section, places.report(section, request), ("start", "title"))


def crosstable(section: Section, request: Request) -> Report:
    """The crosstable without starting numbers, which would confuse: its cells give opponents by their row."""
    return _ranked(section, crosstables.report(section, request), ("title",))


def starting_rank(section: Section, request: Request) -> Report:
    numbers = _starting_numbers(section)
    rows = [section.person(number) for number in numbers]
    declared = [
        Public(tr("No."), None, ">", key="rank", value=lambda person: numbers[person.number]),
        field("team" if section.has_teams else "player", lambda person: shown_number(person.number)),
        Public("", None, ">", key="title", value=attrgetter("title"), minor=True),
        Public(
            tr("Name"), lambda person: section.name(person.number), key="name", value=attrgetter("name"), elastic=True
        ),
        Public(tr("FIDE id"), key="fide_id", value=attrgetter("fide_id"), minor=True),
        Public(tr("Fed"), key="federation", value=attrgetter("federation"), minor=True),
        Public(
            tr("Rtg"), lambda row: wording.rating(row.rating), ">", key="rating", value=lambda row: exact(row.rating)
        ),
        Public(tr("Club"), key="club", value=attrgetter("club"), elastic=True, minor=True),
        wording.section_field(section),
    ]
    details = [
        key for key in ("title", "name", "fide_id", "federation", "rating", "club") if any(map(attrgetter(key), rows))
    ]
    return Report(section.full_name, tr("Starting rank"), request.now, [tabled(declared, rows, ("rank", *details))])


class _NameCard(Struct, frozen=True):
    person: Person
    #: The entrant that the person is, or plays in.
    side: Person


def name_cards(section: Section, request: Request) -> Report:
    """A card for each person who plays, in the order of the starting rank."""
    people, named = section.event.people, {section.event.find(subject).number for subject in request.subjects}
    sides = [people[number] for number in _starting_numbers(section) if section.entrants[number].left is None]
    seated = [(body, side) for side in sides for body in side.bodies if not named or named & {body, side.number}]
    rows = [_NameCard(section.person(body), side) for body, side in seated]
    if not rows:
        raise Refusal("Nobody is entered yet.")
    declared = [
        field("player", lambda row: row.person.number),
        Public(
            tr("Name"),
            lambda row: wording.joined(row.person.title, row.person.name, between=" "),
            key="name",
            value=lambda row: row.person.name,
            elastic=True,
        ),
        Public(tr("Rating"), lambda row: wording.rating(row.person.rating), ">"),
        Public(tr("Fed"), lambda row: row.person.federation),
        Public(tr("Club"), lambda row: row.side.name if row.side.is_team else row.person.club, elastic=True),
        wording.section_field(section),
    ]
    title = plural("{n} name card", "{n} name cards", len(rows))
    return Report(section.full_name, title, request.now, [tabled(declared, rows, paper="card")])
