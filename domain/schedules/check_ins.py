"""Who is there on an evening of a weekly event."""

from domain.basics.language import tr
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.people import PersonChanged, entrant_changed


def is_first_evening(stage: Stage, round: int) -> bool:
    """Whether the round's check-in is the event's own, which a person does once for all their sections."""
    return round == 1 and stage.is_first


def is_here(stage: Stage, number: int, round: int) -> bool:
    entrant = stage.entrants[number]
    if stage.match_of(number, round):
        return True
    if not entrant.active or entrant.is_booked_off(round):
        return False
    if is_first_evening(stage, round) and not stage.matches and stage.person(number).checked_in:
        return True
    return entrant.here_for == round


def who_is_here(stage: Stage, round: int) -> list[int]:
    return [number for number in stage.entrants if is_here(stage, number, round)]


def tally(stage: Stage, round: int) -> str:
    here = set(who_is_here(stage, round))
    expected = (entrant for entrant in stage.entrants.values() if entrant.left is None or entrant.left >= round)
    members = here.union(entrant.number for entrant in expected if entrant.has_joined_by(round))
    return tr("{here} of {all} here", here=len(here), all=len(members))


def checked_out(stage: Stage, number: int, round: int) -> list[Fact]:
    facts: list[Fact] = []
    if stage.entrants[number].here_for == round:
        facts.append(entrant_changed(stage, number, here_for=None))
    if is_first_evening(stage, round) and not stage.matches and stage.person(number).checked_in:
        facts.append(PersonChanged(number, {"checked_in": False}))
    return facts
