"""The pages that are the same for everyone. Only public reports are served, and of those only the public columns."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from msgspec import Struct

from domain.basics.language import marked, tr
from domain.basics.refusal import Refusal
from domain.formats import schedule_of
from domain.model.event import Section, Stage
from domain.places.standings import stage_title
from reports import output
from reports.hall import wall
from reports.phones import narrow
from reports.places import crosstable
from reports.rounds import fixtures, pairings
from reports.table import Report, Request
from store.clock import now
from web.frame import framed
from web.live import Content, Live


class Link(Struct, frozen=True):
    address: str
    title: str
    is_current: bool


def _pairings(section: Section, request: Request) -> Report:
    if not section.has_begun:
        return wall.starting_rank(section, request)
    return narrow.pairings(section, wall.pairings(section, request))


def _standings(section: Section, request: Request) -> Report:
    return (wall.standings if section.has_begun else wall.starting_rank)(section, request)


def _overview(section: Section, request: Request) -> Report:
    stage = section.numbered(request.stage) if request.stage else section.current
    if pairings.has_a_bracket(section) and stage not in crosstable.stages_with_one(section):
        return pairings.bracket(section, request)
    return narrow.crosstable(wall.crosstable(section, request))


REPORTS: dict[str, Callable[[Section, Request], Report]] = {
    "pairings": _pairings,
    "fixtures": lambda section, request: narrow.fixtures(fixtures.report(section, request)),
    "standings": _standings,
    "overview": _overview,
    "prizes": narrow.prizes,
}


def _ways(page: str, section: Section, stage: Stage | None, round: int | None) -> dict[str, list[Link]]:
    """The links to the other sections, stages and rounds, under a heading for each row."""

    def link(title: str, is_current: bool, **query: int) -> Link:
        return Link(f"/{page}?{urlencode({'section': section.number} | query)}", title, is_current)

    sections = [link(other.title, other is section, section=other.number) for other in section.event.sections.values()]
    ways, shown = {marked("Section"): sections}, stage or section.current
    if page == "pairings":
        ways[marked("Stage")] = [
            link(stage_title(other), other is shown, stage=other.number) for other in section.begun
        ]
    elif page not in ("prizes", "fixtures") and len(section.ranked) > 1:
        is_whole = page == "standings" and stage is None
        whole = [link(tr("All"), is_whole)] if page == "standings" else []
        ways[marked("Stage")] = whole + [
            link(stage_title(other), other is shown and not is_whole, stage=other.number) for other in section.ranked
        ]
    if page == "pairings" and section.has_begun:
        rounds = range(1, shown.paired + 1)
        each = [link(str(number), number == round, stage=shown.number, round=number) for number in rounds]
        has_a_choice = len(each) > 1 or not schedule_of(shown).has_common_rounds
        ways[marked("Round")] = [link(tr("Now"), round is None, stage=shown.number), *each] if has_a_choice else []
    return {heading: links for heading, links in ways.items() if len(links) > 1}


def _report_page(live: Live, page: str, section: Section, stage: Stage | None, round: int | None) -> str:
    request = Request(now(), round=round, stage=stage.number if stage else None)
    try:
        report = REPORTS[page](section, request)
    except Refusal:
        report = Report(section.full_name, tr("Nothing is paired yet"), now())
    ways = _ways(page, section, stage, round)
    return framed(live, "report-page.html", page, section, report=report.for_the_public(), ways=ways)


def calendar(live: Live, person: int | None) -> bytes:
    """The fixtures of all the event's seasons as iCalendar: of one person's sides, or else all."""
    request = Request(now(), subjects=[f"#{person}"] if person in live.event.people else [])
    seasons = [section for section in live.event.sections.values() if fixtures.has_fixtures(section)]
    entries = [entry for season in seasons for entry in fixtures.report(season, request).calendar or ()]
    return output.render(Report(live.event.setup.name, tr("Fixtures"), now(), calendar=entries), "ics")[0]


def report_page(live: Live, page: str, section: int = 0, stage: int = 0, round: int = 0) -> Content:
    """A report's page. In place of a section, a stage or a round that does not exist, it has the present one."""
    shown = live.event.sections.get(section) or live.event.first
    chosen = next((begun for begun in shown.begun if begun.number == stage), None)
    paired = round if page == "pairings" and 0 < round <= (chosen or shown.current).paired else None
    key = page, shown.number, chosen and chosen.number, paired
    return live.content(key, partial(_report_page, live, page, shown, chosen, paired))
