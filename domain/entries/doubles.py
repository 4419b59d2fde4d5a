"""Pairs. A pair is one entrant, made of two people who may also play by themselves in another section."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first, fold
from domain.club.club import Club
from domain.club.posting import member_of
from domain.club.records import Member
from domain.entries import registration
from domain.model.event import Event, Section
from domain.model.facts.base import Fact
from domain.model.facts.people import PeopleAdded, PersonChanged
from domain.model.people import Person
from domain.model.who_is_who import Answers, Particulars, people_of
from domain.settings.player import person_and_entry

AND = " & "


def halves(name: str) -> list[str]:
    return [half.strip() for half in name.split("&")]


def partners_named(name: str) -> list[str]:
    names = halves(name)
    if len(names) != 2 or not all(names):
        raise Refusal(f"Doubles takes two names, such as Ada Lind & Bo Ek, not '{name}'.")
    if re.search(r" [1-3][0-9]{3}$", names[0]):
        raise Refusal("A pair has one rating, which comes after both names.")
    return names


def comparable(name: str) -> tuple[str, ...]:
    """The form in which pairs' names compare, which is the same whichever partner is named first."""
    return tuple(sorted(map(first_name_first, halves(name))))


def sections_with(event: Event, number: int) -> list[Section]:
    """The sections in which someone plays, alone, with a partner or in a team."""
    sides = [number, *(pair.number for pair in event.sides_of(number))]
    return [section for section in event.sections.values() if any(side in section.entrants for side in sides)]


def require_fit(section: Section, numbers: Sequence[int]) -> None:
    """Teams, pairs and people each play their own kind, and nobody is in two pairs or teams of one section."""
    people = section.event.people
    kind = "team" if section.has_teams else "pair"
    taken = {body: number for number in section.entrants for body in people[number].made_of}
    for person in (people[number] for number in numbers):
        if person.is_team != section.has_teams:
            meant_for = "teams" if section.has_teams else "individuals"
            raise Refusal(f"{section.title} is for {meant_for}, so {person.name} cannot enter it.")
        if section.setup.doubles and not person.made_of:
            raise Refusal(f"{section.title} is doubles, so {person.name} needs a partner.")
        if person.made_of and not section.setup.doubles and not person.is_team:
            raise Refusal(f"{person.name} are a pair, and {section.title} is not doubles.")
        for body in person.made_of:
            if body in taken:
                raise Refusal(f"{section.name(body)} is already entered, in the {kind} {people[taken[body]].name}.")
            taken[body] = person.number


class Pairs(Struct, frozen=True):
    #: The people who are new to the event: partners, and after them pairs.
    people: list[Person]
    #: The number of each row's pair.
    numbers: list[int]


class _Partners:
    """Finds each partner in the event, or else in the club, or else takes them for somebody new."""

    def __init__(self, section: Section, club: Club | None, first_number: int, who: Answers) -> None:
        self._section, self._club, self._first_number, self._who = section, club, first_number, who
        self.new: list[Person] = []
        self._known, self._people = people_of(section.event), dict(section.event.people)

    def both(self, name: str) -> tuple[Person, Person]:
        """The two partners in a pair's name."""
        one, other = map(self._named, partners_named(name))
        if one is other:
            raise Refusal(f"{one.name} cannot be their own partner.")
        return one, other

    def _named(self, typed: str) -> Person:
        """The partner with this name, which may have the number that tells namesakes apart, as in `Ann Lee #3`."""
        section, club = self._section, self._club
        name = re.sub(r" #[0-9]+$", "", typed)
        if name == typed:
            number = self._known.identify(Particulars(name), self._who)
        else:
            number = next((n for n in self._known.namesakes(name) if section.event.names.get(n) == typed), None)
        person = self._from_outside(name, typed) if number is None else self._people[number]
        if club and (member := member_of(club, person)) and (why := registration.ban(section, club, member)):
            raise Refusal(why)
        return person

    def _member(self, club: Club, name: str, typed: str) -> Member | None:
        if name == typed:
            return club.identify(Particulars(name), self._who)
        return next((member for member in club.named(name) if club.name(member.number) == typed), None)

    def _from_outside(self, name: str, typed: str) -> Person:
        club, details = self._club, dict[str, Any](name=typed)
        if club and (member := self._member(club, name, typed)):
            if entered := [person for person in self._people.values() if club.by_key(person.member) is member]:
                return entered[0]
            details = {"name": name} | registration.from_club(self._section, club, member)
        elif club and club.known.namesakes(name):
            details["new_to_club"] = True
        person = Person(self._first_number + len(self.new), **person_and_entry(details)[0])
        self.new.append(person)
        self._people[person.number] = person
        self._known.add(person.number, Particulars.of(person))
        return person


def mean_rating(one: Person, other: Person) -> int | None:
    return round((one.rating + other.rating) / 2) if one.rating and other.rating else None


def pairs_for(section: Section, club: Club | None, rows: Sequence[Mapping[str, Any]], who: Answers) -> Pairs:
    """The pair of each row. Without a rating of its own a pair has its partners' mean, for the seeding."""
    event = section.event
    first_number = event.next_number()
    partners, pairs, numbers = _Partners(section, club, first_number + len(rows), who), list[Person](), []
    existing = {frozenset(person.made_of): person.number for person in event.people.values() if person.is_pair}
    for number, row in enumerate(rows, first_number):
        one, other = partners.both(row["name"])
        made_of = (one.number, other.number)
        numbers.append(existing.get(frozenset(made_of), number))
        if numbers[-1] == number:
            details = {
                "rating": mean_rating(one, other),
                **person_and_entry(row)[0],
                "name": one.name + AND + other.name,
            }
            pairs.append(Person(number, made_of=made_of, **details))
    return Pairs(partners.new + pairs, numbers)


def with_partners(section: Section, club: Club | None, pair: int, name: str, who: Answers) -> list[Fact]:
    """Gives a pair the partners in `name`. Once it has played, another name only corrects a partner's spelling."""
    if section.has_seated(pair):
        return [PersonChanged(pair, {"name": name}), *renamed(section.event, pair, name)]
    partners = _Partners(section, club, section.event.next_number(), who)
    one, other = partners.both(name)
    changed = PersonChanged(pair, {"made_of": [one.number, other.number], "name": one.name + AND + other.name})
    return [PeopleAdded(partners.new), changed] if partners.new else [changed]


def require_one_pair_each(section: Section) -> None:
    bodies = Counter(body for pair in section.entrants for body in section.event.people[pair].made_of)
    if twice := [body for body, pairs in bodies.items() if pairs > 1]:
        raise Refusal(f"{section.name(twice[0])} would be in two pairs; remove one of them.")


def renamed(event: Event, number: int, name: str) -> list[Fact]:
    """What follows from a new name: a pair's is its partners', and a partner's is a part of their pairs'."""
    person = event.people[number]
    if person.is_team:
        rivals = (other for section in event.sections_of(number) for other in section.entrants if other != number)
        if any(fold(event.people[other].name) == fold(name) for other in rivals):
            raise Refusal(f"There is a team {name} already.")
        return []
    return _partners_renamed(event, person, name) if person.is_pair else _pairs_renamed(event, number, name)


def _pairs_renamed(event: Event, partner: int, name: str) -> list[Fact]:
    facts: list[Fact] = []
    for pair in event.sides_of(partner):
        if pair.is_pair:
            names = (name if body == partner else event.people[body].name for body in pair.made_of)
            facts.append(PersonChanged(pair.number, {"name": AND.join(names)}))
    return facts


def _partners_renamed(event: Event, pair: Person, name: str) -> list[Fact]:
    partners, names = [event.people[body] for body in pair.made_of], partners_named(name)
    if partners[0].name == names[1] or partners[1].name == names[0]:
        partners.reverse()
    facts: list[Fact] = [PersonChanged(pair.number, {"made_of": [partner.number for partner in partners]})]
    for partner, new in zip(partners, names, strict=True):
        if new == partner.name:
            continue
        others = (person for person in event.people.values() if person != partner)
        if any(first_name_first(other.name) == first_name_first(new) for other in others):
            raise Refusal(f"{new} is in the event already; to change partners, remove the pair and enter the new one.")
        if event.sections_of(partner.number) or len(event.sides_of(partner.number)) > 1:
            raise Refusal(f"{partner.name} plays in another section too, so their name cannot change here.")
        facts.append(PersonChanged(partner.number, {"name": new}))
    return facts
