"""What the print menu offers for an event, and what it starts on."""

from collections.abc import Callable
from functools import partial

from desk.event import EventDesk
from desk.hall import printing
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.model.event import Section
from domain.model.facts.matches import MatchChanged, Paired
from domain.model.facts.people import Entered, EntrantChanged, PeopleAdded, PersonChanged
from reports.catalogue import EVENT_REPORTS, Listing
from reports.rounds import aftermath
from reports.table import Report, Request
from store.clock import now
from tui.event_view import EventView, SectionTab
from tui.flow import Flow, Job

#: The reports that are of the whole event, whichever section is on screen.
_OF_ALL = ("page", "sections")


def _replanned(file: EventDesk, section: Section) -> list[int]:
    """The players whose matches were changed by the edits to players since the last result or pairing."""
    matches, players = section.current.matches, set[int]()
    for number in reversed(file.journal.standing):
        facts = file.journal.entry(number).facts
        if not facts or not isinstance(facts[0], PersonChanged | EntrantChanged | PeopleAdded | Entered):
            break
        ids = [match.id for fact in facts if isinstance(fact, Paired) for match in fact.matches]
        ids += [fact.match for fact in facts if isinstance(fact, MatchChanged)]
        players.update(player for id in ids if id in matches for player in matches[id].players)
    return sorted(number for number in players if section.entrants[number].active)


def choose_and_print(screen: EventView, sections: list[Section]) -> Flow:
    event, tab, forms = screen.event, screen.tab, EVENT_REPORTS["forms"]
    if not event.people:
        raise Refusal("There is nothing to print until players are entered.")
    request = tab.shown_part() if isinstance(tab, SectionTab) else Request(now())
    reports: dict[str, Callable[[], Report]] = {}

    def as_chosen(listing: Listing, of: list[Section], part: Request = request) -> Report:
        return printing.report_to_print(screen.file.path, listing, screen.app.printer["format"], of, part)

    for name, listing in EVENT_REPORTS.items():
        of = list(event.sections.values()) if name in _OF_ALL and len(sections) == 1 else sections
        if fitting := [section for section in of if listing.offered(section)]:
            reports[listing.title] = partial(as_chosen, listing, fitting)
    first = EVENT_REPORTS[tab.report].title if tab.report in EVENT_REPORTS else "Log"

    def forms_of(numbers: list[int]) -> Callable[[], Report]:
        return partial(as_chosen, forms, sections, Request(now(), None, [*map(str, numbers)]))

    if len(sections) == 1 and forms.offered(sections[0]):
        first = first if sections[0].finished else forms.title
        if tab.report == "players" and (person := tab.grid.row):
            reports[f"The form of {event.name(person.number)}"] = forms_of([person.number])
        if changed := _replanned(screen.file, sections[0]):
            first = f"The {count(len(changed), 'form')} just changed"
            reports[first] = forms_of(changed)
    reports["Log"] = partial(aftermath.log, event.setup.name, screen.file.journal, request)
    yield from screen.print_one(reports, first, screen.file_label(sections))


def the_round(screen: EventView, sections: list[Section]) -> Flow:
    work = partial(printing.write_round, screen.file.path, sections, screen.app.printer["paper"])
    path, warnings = yield Job("Printing", work)
    screen.handed_out(path, warnings)
    yield from screen.pass_on()
