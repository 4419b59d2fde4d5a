"""Bringing a section that was played elsewhere into an event, under the event's own numbers and tables."""

from itertools import islice

from msgspec.structs import replace

from domain.model import tables
from domain.model.event import Event, Section
from domain.model.facts.base import Fact
from domain.model.facts.matches import paired, seeded
from domain.model.facts.people import Entered, PeopleAdded
from domain.model.people import LineUp, Person, shown_number
from domain.model.who_is_who import Particulars, people_of


def _numbers(event: Event, people: list[Person]) -> dict[int, int]:
    """Each person's number in the event, by their old one: the number that they have there already, or a new one."""
    known, numbers = people_of(event), dict[int, int]()
    offset, team_offset = event.next_number() - 1, shown_number(event.next_team_number()) - 1
    for person in people:
        if person.is_team:
            numbers[person.number] = person.number + team_offset
        else:
            # Nothing can be asked here, so whoever is not sure is taken for another person.
            sure = known.surely(Particulars.of(person), taken=numbers.values())
            numbers[person.number] = sure or person.number + offset
    return numbers


def transplanted(source: Section, target: Section) -> list[Fact]:
    """The facts that give an empty section the players and rounds of one that has common rounds."""
    event, people = target.event, list(source.event.people.values())
    new_number = _numbers(event, people)
    newcomers = [
        replace(
            person,
            number=new_number[person.number],
            avoid=tuple(new_number[other] for other in person.avoid),
            made_of=tuple(new_number[other] for other in person.made_of),
        )
        for person in people
        if new_number[person.number] not in event.people
    ]

    def renumbered(line_ups: dict[str, LineUp]) -> dict[str, LineUp]:
        return {key: tuple(player and new_number[player] for player in players) for key, players in line_ups.items()}

    entrants = [
        replace(
            entrant,
            number=new_number[number],
            bars=tuple(replace(bar, other=new_number[bar.other]) for bar in entrant.bars),
            line_ups=renumbered(entrant.line_ups),
        )
        for number, entrant in source.entrants.items()
    ]
    boards = list(islice(tables.free_tables(target), len(entrants)))
    matches = [
        replace(
            match,
            id=match.id + event.next_id - 1,
            board=match.board and boards[match.board - 1],
            first=match.first and new_number[match.first],
            second=match.second and new_number[match.second],
        )
        for match in source.main.matches.values()
    ]
    facts = [
        PeopleAdded(newcomers),
        Entered(target.number, entrants),
        seeded(target.main, map(new_number.__getitem__, source.main.seeding)),
    ]
    return [*facts, paired(target.main, matches, origin="import")] if matches else facts
