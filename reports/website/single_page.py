"""The whole event as one report: a single web page with tabs, for a site that Rondel does not write."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.basics.text import capital
from domain.club import privacy
from domain.hall import breaks
from domain.model.event import Section
from domain.rounds.status import event_status, status
from reports import wording
from reports.places import standings
from reports.table import Column, Report, Request, Tab, Table
from reports.website.event_tabs import tabs_of
from reports.website.masking import for_the_internet


def _in_a_row(tab: Tab) -> list[Table]:
    """A tab's tables with its title, for text and paper, where the tabs follow one another."""
    heading = wording.joined(tab.section_title, tab.report.title, between=": ")
    tables = [replace(table, title=wording.joined(heading, table.title, between=": ")) for table in tab.report.tables]
    return [*tables[:-1], *(replace(last, notes=[*last.notes, *tab.report.notes]) for last in tables[-1:])]


def _for_scripts(section: Section, request: Request) -> list[Table]:
    """The standings, with the names that the page shows."""

    def as_shown(column: Column) -> Column:
        return replace(column, value=column.cell) if column.key == "name" and section.event.masks else column

    tables = standings.report(section, request).scripted
    return [replace(table, fields=[*map(as_shown, table.fields)]) for table in tables]


def heading_of(sections: Sequence[Section]) -> str:
    """The days of an event, and how far it has come."""
    event = sections[0].event
    state = status(sections[0]) if len(sections) == 1 else event_status(event)
    return wording.joined(wording.span_of_days(event.setup.date, event.setup.end_date), capital(state))


def notices_of(sections: Sequence[Section]) -> list[str]:
    event = sections[0].event
    in_the_hall = [] if event.is_closed else [breaks.notice(event), event.announcement]
    terms = wording.conventions(sections[0].current) if len(sections) == 1 else ""
    return list(filter(None, (*in_the_hall, capital(terms))))


def whole_event(sections: Sequence[Section], request: Request) -> Report:
    private = sections[0].event
    event = for_the_internet(private, privacy.of_players(private, request.club, request.now.year))
    sections, request = [section.within(event) for section in sections], Request(request.now)
    tabs = tabs_of(sections, request)
    source = sections[0].full_name if len(sections) == 1 else event.setup.name
    tables = [table for tab in tabs for table in _in_a_row(tab) if table.rows]
    trees = [
        replace(tree, title=wording.joined(tab.section_title, tree.title, between=": "))
        for tab in tabs
        for tree in tab.report.trees
    ]
    data = [table for section in sections for table in _for_scripts(section, request)]
    return Report(source, heading_of(sections), request.now, tables, trees, notices_of(sections), data, tabs=tabs)
