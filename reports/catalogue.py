"""An event's reports, by the name that commands use and the title that menus show."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from domain.event import Event
from domain.formats import format_of
from reports import aftermath, forms, page, pairings, players, standings
from reports.table import Report, Request

S = TypeVar("S")


def _always(_: object) -> bool:
    return True


class Listing(Struct, Generic[S], frozen=True):
    title: str
    build: Callable[[S, Request], Report]
    #: Whether the print menu offers it just now.
    offered: Callable[[S], bool] = _always


def _paired(event: Event) -> bool:
    return bool(event.matches)


def _in_advance(event: Event) -> bool:
    return bool(event.seating) and not format_of(event).swiss


EVENT_REPORTS: dict[str, Listing[Event]] = {
    "forms": Listing("Players' forms", forms.forms, _in_advance),
    "pairings": Listing("Pairings by table", pairings.report, _paired),
    "by-name": Listing("Pairings by name", pairings.by_name, _paired),
    "slips": Listing("Result slips", forms.slips, _paired),
    "players": Listing("Entry list", players.report),
    "standings": Listing("Standings", standings.report, _paired),
    "crosstable": Listing("Crosstable", standings.crosstable, lambda event: bool(event.seating)),
    "bracket": Listing("Bracket", pairings.bracket, lambda event: event.has_bracket),
    "prizes": Listing("Prize list", aftermath.prizes, _paired),
    "explain": Listing("Places explained", standings.explained, _paired),
    "complaints": Listing("Complaints", aftermath.complaints, lambda event: bool(event.complaints)),
    "page": Listing("The whole event", page.whole_event),
    "card": Listing("A player's card", players.card, lambda _: False),
}
