"""What the print menu offers for an event, and what it starts on."""

from functools import partial
from typing import TYPE_CHECKING

from domain.facts import MatchChanged, Paired, PlayerChanged, PlayersAdded
from domain.refusal import Refusal
from domain.text import count
from reports import aftermath
from reports.table import Request
from store.files import EventFile
from store.journal_file import now
from tui.flow import Flow

if TYPE_CHECKING:
    from tui.event.screen import EventScreen


def _replanned(file: EventFile) -> list[int]:
    """Those whose matches were changed by the edits to players since the last result or pairing."""
    event, found = file.state, set[int]()
    for number in reversed(file.journal.standing):
        facts = file.journal.entry(number).facts
        if not isinstance(facts[0], PlayerChanged | PlayersAdded):
            break
        ids = [match.id for fact in facts if isinstance(fact, Paired) for match in fact.matches]
        ids += [fact.match for fact in facts if isinstance(fact, MatchChanged)]
        found.update(player for id in ids if id in event.matches for player in event.matches[id].players)
    return sorted(number for number in found if event.players[number].active)


def choose_and_print(screen: "EventScreen") -> Flow:
    from reports.catalogue import EVENT_REPORTS

    event, tab, forms = screen.event, screen.tab, EVENT_REPORTS["forms"]
    if not event.players:
        raise Refusal("There is nothing to print until players are entered.")
    shown = screen.matches.round if tab is screen.matches else getattr(tab, "through", None)
    request = Request(now(), shown if event.seating else None)
    reports = {one.title: partial(one.build, event, request) for one in EVENT_REPORTS.values() if one.offered(event)}
    first = {"Players": "Entry list", "Matches": "Pairings by table"}.get(tab.title, tab.title)
    if forms.offered(event):
        first = first if event.finished else forms.title
        if tab is screen.players and (player := screen.players.grid.row):
            reports[f"The form of {event.name(player.number)}"] = partial(
                forms.build, event, Request(now(), None, [str(player.number)])
            )
        if changed := _replanned(screen.file):
            first = f"The {count(len(changed), 'form')} just changed"
            reports[first] = partial(forms.build, event, Request(now(), None, [*map(str, changed)]))
    reports["Log"] = partial(aftermath.log, event.setup.name, screen.file.journal, request)
    yield from screen.print_one(reports, first)
