"""Filling in and refreshing players' details from the register."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from domain.basics.change import Change, asking
from domain.basics.fields import changed
from domain.basics.text import count
from domain.entries.doubles import sections_with
from domain.fide.handling import with_new_ranks
from domain.fide.register import Registered, name_words, spellings
from domain.model.event import Event
from domain.model.facts.people import PersonChanged
from domain.model.people import Person
from domain.model.rating_lists import DETAIL_OF, USUAL_ORDER, first_rating, own_rating
from domain.model.record import stored
from domain.rounds.settle import settled
from domain.teams.rosters import with_new_strengths


def chess_players(event: Event) -> list[Person]:
    sections = [section for section in event.sections.values() if section.conventions.colours]
    numbers = {body for section in sections for number in section.entrants for body in event.people[number].bodies}
    return [event.people[number] for number in sorted(numbers)]


def _surname(person: Person, listed: Registered) -> str:
    """The listed surname as the person's own name spells it."""
    wanted, words = name_words(listed.name.partition(",")[0]), person.name.split()
    if "," in person.name or "," not in listed.name:
        return person.surname
    parts = (" ".join(part) for at in range(1, len(words)) for part in (words[at:], words[:at]))
    return next((part for part in parts if wanted in spellings(part)), person.surname)


def _is_closed_for(event: Event, number: int) -> bool:
    sections = sections_with(event, number)
    return bool(sections) and all(section.closing for section in sections)


def refreshed(event: Event, person: Person, listed: Registered) -> dict[str, Any]:
    """The details of a person that the register would change. A typed rating stays where the lists have none."""
    details = listed.details | {"surname": _surname(person, listed)}
    if person.born[:4] == listed.born:
        # A list has only the year of a date of birth.
        details.pop("born", None)
    if person.club:
        details.pop("club", None)
    if not _is_closed_for(event, person.number):
        details["rating"] = first_rating(replace(person, **details), USUAL_ORDER) or own_rating(person)
    return changed(person, details)


def fill(event: Event, listed: Mapping[int, Registered]) -> Change:
    """Updates people from the register. `listed` has the register's line for each of them, by number."""
    changes = {number: new for number in listed if (new := refreshed(event, event.person(number), listed[number]))}
    if not changes:
        return Change("Nothing was changed; the register has nothing new.")
    facts = [PersonChanged(number, stored(details)) for number, details in changes.items()]
    change = Change(f"Filled in {count(len(changes), 'player')} from the register.", facts)
    rerated = [
        number
        for number, details in changes.items()
        if any(getattr(event.people[number], key) for key in details.keys() & {"rating", *DETAIL_OF.values()})
        if any(section.has_begun for section in sections_with(event, number))
    ]
    if rerated:
        what = f"Play has begun, and this changes the rating of {count(len(rerated), 'player')}."
        change += asking("rerated", f"{what} The list of the first day is the one that counts. Go ahead?", len(rerated))
    for section in event.sections.values():
        change = settled(section, with_new_ranks(section, with_new_strengths(section, change)))
    return change
