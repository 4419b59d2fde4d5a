"""Members' dues: who has paid, and until when."""

import datetime as dt

from domain.basics.amounts import money
from domain.basics.change import Change, asking
from domain.basics.fields import DATE, Field
from domain.club.club import Club
from domain.club.facts import MemberChanged
from domain.club.members import membership_from
from domain.club.records import Member
from domain.model.naming import is_erased


def end_of_dues_year(club: Club, day: dt.date) -> dt.date:
    month = club.setup.dues_month
    return dt.date(day.year + (day.month >= month), month, 1) - dt.timedelta(1)


def owes_dues(member: Member, day: dt.date) -> bool:
    return member.belongs(day) and not is_erased(member.name) and (member.paid_until is None or member.paid_until < day)


def pay_dues(club: Club, number: int, today: dt.date, until: str = "") -> Change:
    """Records dues as paid to the end of this dues year, or to a typed date. Doing it again changes nothing."""
    member = club.members[club.current(number)]
    name, year_end = club.name(member.number), end_of_dues_year(club, today)
    paid_until = Field("until", "The date", DATE).read(until) if until else year_end
    if member.paid_until and member.paid_until >= paid_until:
        return Change(f"{name} has already paid until {member.paid_until}; nothing was changed.")
    amount = f" of {money(club.setup.dues)}" if club.setup.dues and paid_until == year_end else ""
    change = Change(f"{name} has paid dues{amount} until {paid_until}.")
    changes: dict[str, str | None] = {"paid_until": str(paid_until)}
    has_joined = member.since is not None and (member.until or today) >= today
    if not has_joined and paid_until >= today:
        changes |= membership_from(member, today)
        change += Change("They are now a member.") + asking("join", f"{name} is not a member. Make them one?")
    return change + Change(facts=[MemberChanged(member.number, changes)])
