"""Who may be named on the internet. A child is `Ada L.`, and someone who has opted out is behind a label."""

import re
from collections.abc import Mapping
from enum import IntEnum

from domain.basics.language import tr
from domain.basics.text import first_name_first, told_apart
from domain.club.club import Club
from domain.club.posting import member_of
from domain.club.records import Member
from domain.model.event import Event
from domain.model.naming import is_erased
from domain.model.people import Person

#: Only the year of birth is known, so someone counts as a child until the end of the year in which they turn 16.
_CHILD_UNTIL = 16


class Shown(IntEnum):
    """How much of a person is shown. Of two reasons, the larger value holds."""

    IN_FULL = 0
    AS_A_CHILD = 1
    HIDDEN = 2


def earliest_birth(event: Event, person: Person) -> int | None:
    """A player's year of birth. Failing that, the earliest that their section or a label such as `U12` allows."""
    if person.birth_year:
        return person.birth_year
    sides = (person.number, *(side.number for side in event.sides_of(person.number)))
    ages = [section.setup.limits.age_under for side in sides for section in event.sections_of(side)]
    ages += map(int, re.findall(r"(?i)\b(?:u|under)[- ]?([0-9]{1,2})\b", person.labels))
    return max((event.setup.date.year - age for age in ages if age), default=None)


def _by_age(born: int | None, year: int) -> Shown:
    return Shown.AS_A_CHILD if born and year - born <= _CHILD_UNTIL else Shown.IN_FULL


def _had_the_name_and_opted_out(club: Club, name: str) -> bool:
    """Whether someone who has opted out was once called this. They may have been entered by that name again."""
    if "opted out as" not in club.memo:
        former = ((club.members.get(club.current(number)), old) for number, key, old in club.corrected if key == "name")
        opted_out = (str(old) for member, old in former if member and member.public == "no")
        club.memo["opted out as"] = set(map(first_name_first, opted_out))
    return first_name_first(name) in club.memo["opted out as"]


def of_member(club: Club, member: Member, year: int, born_by_events: int | None = None) -> Shown:
    if is_erased(member.name) or member.public == "no":
        return Shown.HIDDEN
    if member.public == "yes":
        return Shown.IN_FULL
    if _had_the_name_and_opted_out(club, member.name):
        return Shown.HIDDEN
    return _by_age(int(member.born[:4]) if member.born else born_by_events, year)


def members_in(club: Club, event: Event) -> dict[int, int]:
    """Player -> member, for those whom the club knows. A posting has decided who is who; otherwise the entry tells."""
    postings = (posting for posting in club.postings.values() if posting.event_id == event.id)
    posted = {placing.player: club.current(placing.member) for posting in postings for placing in posting.entrants}
    others = ((number, member_of(club, person)) for number, person in event.people.items() if number not in posted)
    known = posted | {number: member.number for number, member in others if member}
    return {number: member for number, member in known.items() if number in event.people}


def of_players(
    event: Event, club: Club | None, year: int, born_by_events: Mapping[int, int] | None = None
) -> dict[int, Shown]:
    """How each person in an event is shown. Someone who may be any of several members is shown as the most private."""
    members, births = members_in(club, event) if club else {}, born_by_events or {}

    def shown(person: Person) -> Shown:
        by_entry = Shown.HIDDEN if is_erased(person.name) else _by_age(earliest_birth(event, person), year)
        if club is None:
            return by_entry
        if person.number in members:
            member = club.members[members[person.number]]
            if member.public == "yes" and not is_erased(member.name):
                return Shown.IN_FULL
            return max(by_entry, of_member(club, member, year, births.get(member.number)))
        if _had_the_name_and_opted_out(club, person.name):
            return Shown.HIDDEN
        namesakes = [] if person.new_to_club else club.named(person.name)
        return max([by_entry, *(of_member(club, member, year, births.get(member.number)) for member in namesakes)])

    return {number: shown(person) for number, person in event.people.items() if not person.is_side}


def public_name(person: Person | Member, shown: Shown) -> str:
    """What stands for someone who is not shown in full."""
    if shown is Shown.HIDDEN and isinstance(person, Member):
        # An event numbers its players otherwise, so its labels must not be taken for the club's.
        return tr("Member {number}", number=person.number)
    if shown is Shown.HIDDEN:
        return tr("Player {number}", number=person.number)
    surname, _, given = Person(person.number, person.name, surname=person.surname).listed_name.partition(", ")
    return f"{given.split()[0]} {surname[0]}." if given.strip() else f"{surname[0]}."


def public_names(club: Club, shown: Mapping[int, Shown]) -> dict[int, str]:
    """Each member's name on the internet. A namesake's number is kept only where the name is."""
    masked = {n: public_name(member, shown[n]) for n, member in club.members.items() if shown[n] is not Shown.IN_FULL}
    return club.names | told_apart(masked)
