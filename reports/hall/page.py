"""The whole event as one report, for the club's web site. It holds only what is public."""

import datetime as dt
from collections.abc import Sequence

from msgspec.structs import replace

from domain.basics.language import tr
from domain.basics.text import capital, day_in_figures
from domain.hall import breaks
from domain.model.event import Section
from domain.model.setup import ClubTeams
from domain.rounds.status import event_status, status
from reports import output, wording
from reports.entries import players
from reports.hall import by_name, wall
from reports.money import prizes
from reports.places import crosstable, standings
from reports.rounds import fixtures, pairings, tree
from reports.setup import overview
from reports.table import Report, Request, Table
from reports.teams import team_places


def _tables(section: Section, request: Request) -> list[Table]:
    """A section's tables, starting with what a player on a phone wants first."""

    def of(report: Report, title: str) -> list[Table]:
        return [
            replace(table, title=wording.joined(title, table.title, between=": "), notes=[*table.notes, *report.notes])
            for table in report.tables
            if table.rows
        ]

    tables: list[Table] = []
    now_playing = [] if section.closing else [sheet for sheet in pairings.to_play(section, request) if sheet.matches]
    for sheet in now_playing:
        title = pairings.sheet_title(section, sheet) if sheet.round else tr("Now playing")
        tables.append(
            replace(wall.by_table(section, sheet.matches, title), notes=pairings.waiting(section, sheet.matches))
        )
    if section.has_begun:
        tables += of(standings.report(section, request), tr("Standings"))
    if fixtures.has_fixtures(section):
        tables += of(fixtures.report(section, request), tr("Fixtures"))
    if section.has_begun and section.has_teams:
        tables += of(team_places.boards(section, request), tr("Best players"))
    elif section.has_begun and team_places.has_clubs(section) and section.setup.club_teams != ClubTeams():
        tables += of(team_places.of_clubs(section, request), tr("Team standings"))
    if section.closing:
        tables += of(prizes.report(section, request), tr("Prizes"))
    if section.has_begun and crosstable.stages_with_one(section):
        tables += of(crosstable.report(section, request), tr("Crosstable"))
    for sheet in pairings.sheets(section, Request(request.now, "all")):
        if sheet.round and sheet not in now_playing:
            tables.append(wall.by_table(section, sheet.matches, pairings.sheet_title(section, sheet)))
    return [*tables, replace(players.table(section), title=tr("Players"))]


def whole_event(sections: Sequence[Section], request: Request) -> Report:
    event, request = sections[0].event, Request(request.now)
    notes = [breaks.notice(event), event.announcement]
    if len(sections) == 1:
        source, state, tables = sections[0].full_name, status(sections[0]), _tables(sections[0], request)
        trees = tree.trees(sections[0])
        notes.append(wording.conventions(sections[0].current))
    else:
        source, state, tables, trees = event.setup.name, event_status(event), [overview.table(sections)], []
        playing = [section for section in sections if section.has_begun and not section.closing]
        names = by_name.find_your_name(playing, request)
        if names.rows:
            tables.append(replace(names, title=tr("Find your name")))
        for section in sections:
            tables += [replace(table, title=f"{section.title}: {table.title}") for table in _tables(section, request)]
            trees += [replace(bracket, title=f"{section.title}: {bracket.title}") for bracket in tree.trees(section)]
    days = wording.span_of_days(event.setup.date, event.setup.end_date)
    title = capital(state) if days == day_in_figures(request.now.date()) else f"{capital(state)}, {days}"
    data = [table.for_the_public() for section in sections for table in standings.report(section, request).scripted]
    public = [table.for_the_public() for table in tables]
    return Report(source, title, request.now, public, trees, [note for note in notes if note], data)


def as_html(sections: Sequence[Section], now: dt.datetime) -> bytes:
    return output.render(whole_event(sections, Request(now)), "html")[0]
