"""The club's reports, by the name that commands use and the title that menus show."""

from collections.abc import Callable

from msgspec import Struct

from domain.club.club import Club
from reports.club import formula, private_form, ratings, records, register
from reports.table import Report, Request


class ClubListing(Struct, frozen=True):
    title: str
    build: Callable[[Club, Request], Report]
    #: Whether the print menu offers the report just now.
    offered: Callable[[Club], bool] = lambda _: True
    #: A report that is not for players is the desk's own, and is always English.
    is_for_players: bool = False


CLUB_REPORTS = {
    "official": ClubListing("Official rating list", ratings.official, is_for_players=True),
    "ratings": ClubListing("All ratings", ratings.ratings, is_for_players=True),
    "members": ClubListing("Members", records.members),
    "unpaid": ClubListing("Unpaid dues", register.unpaid),
    "matches": ClubListing("Rated matches", records.matches),
    "series": ClubListing("Series table", records.series, lambda club: bool(club.series), is_for_players=True),
    "newsletter": ClubListing(
        "Series, for the newsletter", records.newsletter, lambda club: bool(club.series), is_for_players=True
    ),
    "bans": ClubListing("Walk-outs and bans", records.bans),
    "lookup": ClubListing("Look-up table", formula.lookup),
    "private-form": ClubListing(
        "Blank forms for private matches",
        private_form.private_form,
        lambda club: "backgammon" in club.games,
        is_for_players=True,
    ),
    "card": ClubListing("A player's card", ratings.card, lambda _: False, is_for_players=True),
    "head-to-head": ClubListing("Head-to-head", records.head_to_head, lambda _: False),
    "calculation": ClubListing("A match's calculation", formula.calculation, lambda _: False),
}
