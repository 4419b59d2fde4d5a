"""Every report, by the name that commands use and the title that menus show."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from domain.club.club import Club
from domain.event import Event
from domain.formats import format_of
from reports import aftermath, club, forms, formula, page, pairings, players, ratings, standings
from reports.table import Report, Request

S = TypeVar("S")


def _always(_: object) -> bool:
    return True


def _never(_: object) -> bool:
    return False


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
    "card": Listing("A player's card", players.card, _never),
}

CLUB_REPORTS: dict[str, Listing[Club]] = {
    "official": Listing("Official rating list", ratings.official),
    "ratings": Listing("All ratings", ratings.ratings),
    "members": Listing("Members", club.members),
    "matches": Listing("Rated matches", club.matches),
    "series": Listing("Series table", club.series, lambda club: bool(club.series)),
    "newsletter": Listing("Series, for the newsletter", club.newsletter, lambda club: bool(club.series)),
    "bans": Listing("Walk-outs and bans", club.bans),
    "lookup": Listing("Look-up table", formula.lookup),
    "card": Listing("A player's card", ratings.card, _never),
    "calculation": Listing("A match's calculation", formula.calculation, _never),
}
