"""The web pages that an event keeps up to date."""

from pathlib import Path

from desk.hall.languages import language_in
from domain.basics.change import Change
from domain.basics.language import speaking
from domain.basics.refusal import Refusal
from domain.club.club import Club
from domain.model.event import Event, Section
from domain.model.facts.setup import EventChanged, SectionChanged
from store import disk, user_settings
from store.clock import now
from store.journal.kinds import CLUB_FILE, ClubFile


def pages(event: Event) -> list[tuple[str, list[Section]]]:
    """Each page's file name, and the sections that it shows."""
    of_sections = [(section.setup.page, [section]) for section in event.sections.values() if section.setup.page]
    return [(event.setup.page, list(event.sections.values())), *of_sections] if event.setup.page else of_sections


def club_beside(event: Path) -> Club | None:
    """The club in an event's folder. One that cannot be read is refused, since it knows who must not be named."""
    path = event.with_name(CLUB_FILE)
    return ClubFile.open(path).state if path.exists() else None


def allow_chosen_pages(folder: Path, change: Change) -> None:
    """Records the pages that the user has just named, which may then be outside the event's folder."""
    for fact in change.facts:
        if isinstance(fact, EventChanged | SectionChanged) and fact.changes.get("page"):
            user_settings.allow_page(folder, fact.changes["page"])


def _write(path: Path, name: str, sections: list[Section]) -> None:
    from reports import output
    from reports.table import Request
    from reports.website.single_page import whole_event

    if not user_settings.may_write_page(path.parent, name):
        why = f"The web page was not written, since {name} is outside the event's folder and was not named here."
        raise Refusal(f"{why} To allow it, clear that setting and type it again.")
    with speaking(language_in(path.parent, sections[0].event.setup.language)):
        report = whole_event(sections, Request(now(), club=club_beside(path)))
    disk.write_page(path, name, output.render(report, "html")[0])


def publish(path: Path, event: Event) -> list[str]:
    """Writes the event's web pages. Gives the reason for each that could not be written."""
    trouble = []
    for name, sections in pages(event):
        try:
            _write(path, name, sections)
        except Refusal as refusal:
            trouble.append(str(refusal))
    return trouble
