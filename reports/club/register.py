"""For the secretary only: who has not paid, and the addresses of a list of people."""

import datetime as dt
from collections.abc import Iterable, Sequence
from operator import attrgetter

from domain.basics.amounts import money
from domain.basics.refusal import Refusal
from domain.basics.text import count, fold, listing
from domain.club.club import Club
from domain.club.dues import owes_dues
from domain.club.identities import Identities
from domain.model.event import Section
from reports.table import Column, Report, Request, Table, exact, field, tabled


def _who(club: Club) -> list[Column]:
    return [
        Column("No", None, ">", key="member", value=attrgetter("number")),
        Column("Name", lambda member: club.name(member.number), key="name", value=attrgetter("name"), elastic=True),
    ]


def unpaid_table(club: Club, day: dt.date) -> Table:
    declared = [
        *_who(club),
        Column("Paid until", key="paid_until", value=lambda member: member.paid_until and str(member.paid_until)),
        field("dues", lambda _: exact(club.setup.dues / 100)),
    ]
    owing = [member for member in club.members.values() if owes_dues(member, day)]
    return tabled(declared, sorted(owing, key=lambda member: fold(member.name)))


def unpaid_told(club: Club, owing: int) -> str:
    return f"{owing} unpaid, {money(owing * club.setup.dues)} in all" if club.setup.dues else f"{owing} unpaid"


def unpaid(club: Club, request: Request) -> Report:
    day = request.day
    table = unpaid_table(club, day)
    return Report(
        club.setup.name, f"Unpaid dues, {day}", request.now, [table], notes=[f"{unpaid_told(club, len(table.rows))}."]
    )


def members_in(tables: Iterable[Table]) -> list[int]:
    """The numbers of the members in these tables, in the order of their rows."""
    cells = (table.value("member", row) for table in tables for row in table.rows)
    return [number for number in cells if isinstance(number, int)]


def members_playing(club: Club, sections: Sequence[Section]) -> list[int]:
    """The numbers of the players whom the club surely knows."""
    event = sections[0].event
    identities = Identities(club, event)
    players = (body for section in sections for number in section.entrants for body in event.people[number].bodies)
    return [member.number for player in players if (member := identities.member(player))]


def addresses(club: Club, numbers: Iterable[int], of: str, now: dt.datetime) -> Report:
    """The report of contact details. It is in no catalogue, so that nothing can publish it."""
    people = [club.members[number] for number in dict.fromkeys(numbers)]
    if not people:
        raise Refusal("That list has none of the club's people.")
    declared = [
        *_who(club),
        Column("E-mail", key="email", value=lambda member: member.email or None),
        Column("Phone", key="phone", value=lambda member: member.phone or None),
    ]
    lacking = [club.name(member.number) for member in people if not member.email]
    notes = [f"No e-mail address for {count(len(lacking), 'person', 'people')}: {listing(lacking)}."] if lacking else []
    return Report(club.setup.name, f"Addresses, {of}", now, [tabled(declared, people)], notes=notes)
