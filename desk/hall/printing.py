"""Paper for the hall. A wall sheet carries the address for phones while the event is served."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from desk.hall.languages import language_in
from desk.hall.publishing import club_beside
from domain.basics.language import speaking
from domain.basics.text import slug
from domain.model.event import Section
from domain.rounds.status import event_status
from reports import output
from reports.catalogue import EVENT_REPORTS, Listing
from reports.table import Link, Report, Request
from store import disk
from store.clock import now
from store.journal.kinds import ClubFile
from store.served import served

if TYPE_CHECKING:
    from reports.club.catalogue import ClubListing


def report_to_print(
    event: Path, listing: Listing, format: str, sections: Sequence[Section], request: Request
) -> Report:
    code = sections[0].event.setup.language if listing.is_for_players else "en"
    if listing.is_for_the_internet:
        request = replace(request, club=club_beside(event))
    with speaking(output.language_for(format, language_in(event.parent, code))):
        report = listing.in_format(format, sections, request)
    where = served(event) if report.wall else None
    return replace(report, link=Link(where.url, where.code)) if where and where.code else report


def club_report_to_print(file: ClubFile, listing: "ClubListing", format: str, request: Request) -> Report:
    code = file.state.setup.language if listing.is_for_players else "en"
    with speaking(output.language_for(format, language_in(file.path.parent, code))):
        return listing.build(file.state, request)


def write_round(event: Path, sections: Sequence[Section], paper: str) -> tuple[Path, list[str]]:
    """Writes all of the round's paper as one PDF. Gives its path and any warnings."""
    report = report_to_print(event, EVENT_REPORTS["round"], "pdf", sections, Request(now()))
    content, warnings = output.render(report, "pdf", paper)
    path = disk.printout(event, f"-paper-{slug(event_status(sections[0].event))}.pdf")
    disk.write_output(path, content)
    return path, warnings
