"""One report for several sections, put together from the report of each."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import worded
from domain.basics.refusal import Refusal
from domain.model.event import Section
from domain.model.match import Match
from domain.schedules.schedule import Sheet
from reports.hall import by_name as names
from reports.table import Column, Report, Request, Table

OfSection = Callable[[Section, Request], Report]
OfSections = Callable[[Sequence[Section], Request], Report]


def _requests(sections: Sequence[Section], request: Request) -> dict[Section, Request]:
    """The request for each section. One that names players goes only to their sections."""
    if not request.subjects:
        return dict.fromkeys(sections, request)
    event, requests = sections[0].event, {}
    numbers = [event.find(subject).number for subject in request.subjects]
    for section in sections:
        subjects = [
            str(number) if number in section.entrants else event.name(number)
            for number in numbers
            if number in section.entrants or any(side.number in section.entrants for side in event.sides_of(number))
        ]
        if subjects:
            requests[section] = replace(request, subjects=subjects)
    return requests or {sections[0]: request}


def _reports_by_section(build: OfSection, sections: Sequence[Section], request: Request) -> dict[Section, Report]:
    """Each section's report. A section that has no such report or round is left out, unless all would be."""
    reports, refusals = {}, []
    for section, its_request in _requests(sections, request).items():
        try:
            reports[section] = build(section, its_request)
        except Refusal as refusal:
            refusals.append(refusal)
    if not reports:
        raise refusals[0]
    return reports


def headed(section: Section | None, report: Report) -> list[Table]:
    """A report's tables, on a new sheet and with its notes. Forms and slips name their section themselves."""
    tables = list(report.tables)
    if not tables or tables[0].paper != "list":
        return tables
    prefix = f"{section.title}: " if section and section.event.is_divided else ""
    tables[0] = replace(tables[0], sheet_title=tables[0].sheet_title or prefix + report.title)
    tables[-1] = replace(tables[-1], notes=[*tables[-1].notes, *report.notes])
    return tables


def each_section(title: str, build: OfSection) -> OfSections:
    def combined(sections: Sequence[Section], request: Request) -> Report:
        if len(sections) == 1:
            return build(sections[0], request)
        reports = _reports_by_section(build, sections, request)
        if len(reports) == 1:
            return reports.popitem()[1]
        tables = [table for section, report in reports.items() for table in headed(section, report)]
        trees = [
            replace(tree, title=f"{section.title}: {tree.title}")
            for section, report in reports.items()
            for tree in report.trees
        ]
        data = [table for report in reports.values() for table in report.scripted]
        calendars = [report.calendar for report in reports.values() if report.calendar is not None]
        calendar = [entry for entries in calendars for entry in entries] if calendars else None
        source = sections[0].event.setup.name
        return Report(source, worded(title), request.now, tables, trees, data=data, calendar=calendar)

    return combined


class _NewMatch(Struct, frozen=True):
    section: Section
    match: Match


def first_looks(looks: Sequence[tuple[Section, Sheet]]) -> Table:
    """The new matches of several sections, for one preview."""
    first, second = ("White", "Black") if all(section.conventions.colours for section, _ in looks) else ("Player",) * 2
    columns = [
        Column("Section", lambda row: row.section.title),
        Column("Table", lambda row: "" if row.match.is_bye else row.match.board, ">"),
        Column(first, lambda row: row.section.name(row.match.first), elastic=True),
        Column("", lambda row: "bye" if row.match.is_bye else "v", "^"),
        Column(second, lambda row: row.section.name(row.match.second), elastic=True),
    ]
    return Table(columns, [_NewMatch(section, match) for section, sheet in looks for match in sheet.matches])


def by_name(sections: Sequence[Section], request: Request) -> Report:
    """The pairings by name, in one list where possible, so that players need not know their section."""
    wanted = request.round if isinstance(request.round, int) else 1
    playing = [section for section in sections if any(stage.paired >= wanted for stage in section.begun)]
    if request.round is None:
        playing = [section for section in playing if not section.closing] or playing
    if len(playing) < 2 or request.round == "all" or request.stage:
        return each_section("Pairings by name", names.report)(playing or sections, request)
    return names.of_the_hall(playing, request)
