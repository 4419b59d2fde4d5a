"""The club's reports, by the name that commands use and the title that menus show."""

from domain.club.club import Club
from reports import club, formula, ratings
from reports.catalogue import Listing

CLUB_REPORTS: dict[str, Listing[Club]] = {
    "official": Listing("Official rating list", ratings.official),
    "ratings": Listing("All ratings", ratings.ratings),
    "members": Listing("Members", club.members),
    "matches": Listing("Rated matches", club.matches),
    "series": Listing("Series table", club.series, lambda club: bool(club.series)),
    "newsletter": Listing("Series, for the newsletter", club.newsletter, lambda club: bool(club.series)),
    "bans": Listing("Walk-outs and bans", club.bans),
    "lookup": Listing("Look-up table", formula.lookup),
    "card": Listing("A player's card", ratings.card, lambda _: False),
    "calculation": Listing("A match's calculation", formula.calculation, lambda _: False),
}
