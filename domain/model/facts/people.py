"""Facts about people, and about their entries in sections."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from domain.basics.refusal import Conflict, need
from domain.basics.text import first_name_first
from domain.model.entry_lists import ListedRow
from domain.model.event import Event, Stage
from domain.model.facts.base import Fact, known_section, known_stage, open_section
from domain.model.people import Entrant, Person
from domain.model.record import amended, stored
from domain.model.setup import MAIN


class PeopleAdded(Fact, frozen=True, tag="people-added"):
    people: list[Person]

    def apply(self, event: Event) -> None:
        for person in self.people:
            if person.number in event.people:
                raise Conflict(f"number {person.number} is taken")
            need(event.people.keys() >= set(person.made_of), "a partner is not entered")
            event.people[person.number] = person
        event.forget_names()


class PersonChanged(Fact, frozen=True, tag="person-changed"):
    person: int
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        need(self.person in event.people, f"player {self.person} is not entered")
        need("number" not in self.changes, "a player's number cannot change")
        if "name" in self.changes:
            event.former_names = {**event.former_names, first_name_first(event.people[self.person].name): self.person}
        event.people[self.person] = amended(event.people[self.person], self.changes)
        need(event.people.keys() >= set(event.people[self.person].made_of), "a player of the team is not entered")
        if "name" in self.changes:
            event.forget_names()


class PersonRemoved(Fact, frozen=True, tag="person-removed"):
    person: int

    def apply(self, event: Event) -> None:
        need(self.person in event.people, f"player {self.person} is not entered")
        need(not event.sections_of(self.person), f"player {self.person} is in a section")
        need(not event.sides_of(self.person), f"player {self.person} has a partner")
        line_ups = (line_up for section in event.sections.values() for line_up in section.line_ups)
        need(all(self.person not in line_up for line_up in line_ups), f"player {self.person} is in a line-up")
        complained = any(complaint.player == self.person for complaint in event.complaints.values())
        need(not complained, f"player {self.person} has complained")
        need(all(payment.person != self.person for payment in event.payments), f"player {self.person} has paid")
        former = {**event.former_names, first_name_first(event.people.pop(self.person).name): None}
        event.former_names = {name: None if number == self.person else number for name, number in former.items()}
        # The number may be given out again.
        listed = event.listed.items()
        event.listed = {id: replace(row, person=None) if row.person == self.person else row for id, row in listed}
        event.forget_names()


class ListRead(Fact, frozen=True, tag="list-read"):
    #: The rows that are new or have changed, by their ids. None forgets a row.
    rows: dict[int, ListedRow | None]
    #: The number of imports that this one follows, since it only says what changed after them.
    after: int = 0

    def apply(self, event: Event) -> None:
        need(event.imports == self.after, "a list was imported since")
        people = {row.person for row in self.rows.values() if row and row.person}
        need(event.people.keys() >= people, "a listed player is not entered")
        event.listed = {id: row for id, row in {**event.listed, **self.rows}.items() if row}
        event.imports += 1


class Entered(Fact, frozen=True, tag="entered"):
    section: int
    entrants: list[Entrant]

    def apply(self, event: Event) -> None:
        section = open_section(event, self.section)
        for entrant in self.entrants:
            if entrant.number not in event.people or entrant.number in section.entrants:
                raise Conflict(f"player {entrant.number} cannot be entered")
            section.entrants[entrant.number] = entrant


class Admitted(Fact, frozen=True, tag="admitted"):
    """Who plays in a later stage, the best first. Entrants who were admitted before keep their entries."""

    section: int
    stage: str
    order: tuple[int, ...]

    def apply(self, event: Event) -> None:
        section = open_section(event, self.section)
        stage = known_stage(section, self.stage)
        need(not stage.is_first and section.entrants.keys() >= set(self.order), "an admitted player is not entered")
        for gone in stage.admitted.keys() - set(self.order):
            need(not any(flight.has_seated(gone) for flight in stage.flights), f"player {gone} has been paired")
        stage.admitted = {
            number: stage.admitted.get(number) or section.entrants[number].afresh() for number in self.order
        }


def admitted(stage: Stage, order: Iterable[int]) -> Admitted:
    return Admitted(stage.section.number, stage.key, tuple(order))


class EntrantChanged(Fact, frozen=True, tag="entrant-changed"):
    section: int
    entrant: int
    changes: dict[str, Any]
    stage: str = MAIN

    def apply(self, event: Event) -> None:
        entrants = known_stage(known_section(event, self.section), self.stage).entrants
        need(self.entrant in entrants, f"player {self.entrant} is not entered")
        need("number" not in self.changes, "a player's number cannot change")
        entrants[self.entrant] = amended(entrants[self.entrant], self.changes)
        fielded = {number for line_up in entrants[self.entrant].line_ups.values() for number in line_up if number}
        need(event.people.keys() >= fielded, "a player of the line-up is not entered")


def entrant_changed(stage: Stage, number: int, **changes: Any) -> EntrantChanged:
    return EntrantChanged(stage.section.number, number, stored(changes), stage.lead.key)


class EntrantRemoved(Fact, frozen=True, tag="entrant-removed"):
    section: int
    entrant: int

    def apply(self, event: Event) -> None:
        section = open_section(event, self.section)
        need(self.entrant in section.entrants, f"player {self.entrant} is not entered")
        need(not section.has_seated(self.entrant), f"player {self.entrant} has been paired")
        del section.entrants[self.entrant]
        for stage in section.stages.values():
            stage.admitted.pop(self.entrant, None)
            stage.seeding = tuple(number for number in stage.seeding if number != self.entrant)
