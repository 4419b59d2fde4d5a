"""What every page has around its content: the event's name and state, the clock, the tabs and the notices."""

from typing import Any

from domain.basics.language import tr
from domain.basics.text import capital
from domain.hall import breaks
from domain.model.event import Section
from domain.rounds.status import event_status
from reports.render.html import templates
from reports.rounds import fixtures, pairings
from web.live import Live


def render(template: str, **values: Any) -> str:
    return templates("web").get_template(template).render(**values)


def framed(live: Live, template: str, page: str, section: Section | None, **values: Any) -> str:
    event = live.event
    sections = [section] if section else event.sections.values()
    tabs = {"": tr("You"), "pairings": tr("Pairings")}
    if any(map(fixtures.has_fixtures, sections)):
        tabs["fixtures"] = tr("Fixtures")
    tabs["standings"] = tr("Standings")
    tabs["overview"] = tr("Bracket") if any(map(pairings.has_a_bracket, sections)) else tr("Crosstable")
    tabs["prizes"] = tr("Prizes")
    query = f"?section={section.number}" if section and event.is_divided else ""
    links = [(f"/{key}{query if key else ''}", title, key == page) for key, title in tabs.items()]
    frame = {"state": capital(event_status(event)), "tabs": links, "is_behind": bool(live.desk.trouble)}
    return render(template, event=event, hall_break=breaks.notice(event), **frame, **values)
