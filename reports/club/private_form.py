"""The blank form on which two players report a private match."""

from operator import itemgetter

from domain.club.club import Club
from reports.table import Column, Report, Request, Table

_FORMS_ON_A_PAGE = 3
#: Each label is followed by a line to write on.
_LABELS = (("Match to", "Date"), ("Winner", "Signature"), ("Loser", "Signature"))


def _conditions(club: Club) -> list[str]:
    since = club.setup.members_only
    membership = f" From {since}, both must be members." if since else ""
    return [
        f"To be rated, both players must already have five tournament matches.{membership}",
        "Agree on the length first: 5, 7, 9 and so on. Play under tournament rules, with cube and Crawford.",
        "Both sign. Hand in or send this form; a spoken report is not accepted.",
    ]


def private_form(club: Club, request: Request) -> Report:
    line = Column("", lambda _: "")
    columns = [Column("", itemgetter(0)), line, Column("", itemgetter(1)), line]
    lead = f"A report for the backgammon ratings of {club.setup.name}"
    form = Table(columns, _LABELS, title="Private match", notes=_conditions(club), paper="slip", lead=lead)
    return Report(club.setup.name, "Private match forms", request.now, [form] * _FORMS_ON_A_PAGE)
