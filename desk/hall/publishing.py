"""The web pages that an event keeps up to date."""

from pathlib import Path

from desk.hall.languages import language_in
from domain.basics.language import speaking
from domain.basics.refusal import Refusal
from domain.model.event import Event, Section
from store import disk
from store.clock import now


def pages(event: Event) -> list[tuple[str, list[Section]]]:
    """Each page's file name, and the sections that it shows."""
    of_sections = [(section.setup.page, [section]) for section in event.sections.values() if section.setup.page]
    return [(event.setup.page, list(event.sections.values())), *of_sections] if event.setup.page else of_sections


def publish(path: Path, event: Event) -> list[str]:
    """Writes the event's web pages. Gives the reason for each that could not be written."""
    trouble = []
    for name, sections in pages(event):
        from reports.hall import page

        try:
            with speaking(language_in(path.parent, event.setup.language)):
                content = page.as_html(sections, now())
            disk.write_page(path, name, content)
        except Refusal as refusal:
            trouble.append(str(refusal))
    return trouble
