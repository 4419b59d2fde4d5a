"""The blank form on which two players report a private match."""

from operator import itemgetter

from domain.basics.language import tr
from domain.basics.text import day_in_figures
from domain.club.club import Club
from reports.table import Column, Report, Request, Table

_FORMS_ON_A_PAGE = 3


def _conditions(club: Club) -> list[str]:
    since = club.setup.members_only
    membership = [tr("From {day}, both must be members.", day=day_in_figures(since))] if since else []
    return [
        " ".join([tr("To be rated, both players must already have five tournament matches."), *membership]),
        tr("Agree on the length first: 5, 7, 9 and so on. Play under tournament rules, with cube and Crawford."),
        tr("Both sign. Hand in or send this form; a spoken report is not accepted."),
    ]


def private_form(club: Club, request: Request) -> Report:
    # Each label is followed by a line to write on.
    labels = (tr("Match to"), tr("Date")), (tr("Winner"), tr("Signature")), (tr("Loser"), tr("Signature"))
    line = Column("", lambda _: "")
    columns = [Column("", itemgetter(0)), line, Column("", itemgetter(1)), line]
    lead = tr("A report for the backgammon ratings of {club}", club=club.setup.name)
    form = Table(columns, labels, title=tr("Private match"), notes=_conditions(club), paper="slip", lead=lead)
    return Report(club.setup.name, tr("Private match forms"), request.now, [form] * _FORMS_ON_A_PAGE)
