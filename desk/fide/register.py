"""An event's players looked up in the register."""

from collections import Counter
from contextlib import suppress
from typing import Any

from msgspec import Struct

from desk.fide.filling import chess_players, fill, refreshed
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.club.records import Member
from domain.fide import games
from domain.fide.register import Registered
from domain.model.event import Event, Section
from store.register.searching import Register


class LookUp(Struct, frozen=True):
    identified: dict[int, Registered] = {}
    #: The listed players who could be a person, by that person's number. Only the organiser can choose.
    namesakes: dict[int, list[Registered]] = {}
    missing: list[int] = []

    def notes(self, event: Event) -> list[str]:
        left = {"Namesakes in the register, so left as they are": self.namesakes, "Not in the register": self.missing}
        return [f"{what}: {listing(map(event.name, numbers))}." for what, numbers in left.items() if numbers]

    def new_details(self, event: Event) -> dict[int, dict[str, Any]]:
        """The details that filling in would change, by the person's number."""
        each = {number: refreshed(event, event.people[number], listed) for number, listed in self.identified.items()}
        return {number: details for number, details in each.items() if details}

    def filled(self, basis: Event, event: Event) -> Change:
        """The change that fills the players in, unless they have changed since they were looked up in `basis`."""
        if any(event.people.get(number) != basis.people[number] for number in self.identified):
            raise Refusal("Another desk changed the players meanwhile; try again.")
        return fill(event, self.identified) + Change(notes=self.notes(event))


def look_up(event: Event) -> LookUp:
    """Finds each chess player in the register: by id, or else by a name that only one listed player has."""
    people, result = chess_players(event), LookUp()
    if not people:
        raise Refusal("The event has no chess players to look up.")
    taken = {person.fide_id for person in people if person.fide_id}
    with Register().required() as register:
        for person in people:
            hits = register.by_id(person.fide_id, person.national_id)
            if not hits and not person.fide_id:
                hits = [hit for hit in register.namesakes(person) if hit.fide_id not in taken]
            if len(hits) == 1:
                result.identified[person.number] = hits[0]
            elif hits:
                result.namesakes[person.number] = hits
            else:
                result.missing.append(person.number)
    claims = Counter(result.identified.values())
    for hit in (hit for hit, times in claims.items() if times > 1):
        # Two entrants of one name cannot both be the one who is listed.
        for number in [number for number, listed in result.identified.items() if listed == hit]:
            del result.identified[number]
            result.namesakes[number] = [hit]
    return result


def of_member(register: Register, member: Member | None) -> dict[str, Any]:
    """Today's ratings and title of someone whose id the club remembers."""
    hits = register.by_id(member.fide_id, member.national_id) if member else []
    return hits[0].details if len(hits) == 1 else {}


def one_by_text(text: str) -> Registered:
    with Register().required() as register:
        hits = register.find(text)
    if not hits:
        raise Refusal(f"Nobody in the register matches '{text}'.")
    if len(hits) > 1:
        choices = listing((f"{hit.name} ({hit.fide_id or hit.national_id or hit.rating})" for hit in hits), "or", 4)
        raise Refusal(f"'{text}' could be {choices}; give the id.")
    return hits[0]


def listed_by_id(section: Section) -> dict[str, Registered]:
    """The register's lines for a section's players, by FIDE id. An empty or damaged register gives none."""
    with Register(if_sound=True) as register, suppress(Refusal):
        ids = (person.fide_id for person in games.players(section) if person.fide_id)
        return {id: hits[0] for id in ids if (hits := register.by_id(id))}
    return {}
