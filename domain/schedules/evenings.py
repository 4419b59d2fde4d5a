"""Weekly rounds: each begins with a check-in, and whoever is not there is absent."""

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.people import PersonChanged, entrant_changed


def evening(stage: Stage) -> int:
    """The round that a check-in or an absence is about: the one being played, or else the next, if there is one."""
    return stage.paired if stage.pending else min(stage.paired + 1, stage.setup.rounds)


def _is_first_evening(stage: Stage, round: int) -> bool:
    """Its check-in is the event's own, which a person does once for all their sections."""
    return round == 1 and stage.is_first


def is_here(stage: Stage, number: int, round: int) -> bool:
    entrant = stage.entrants[number]
    if stage.match_of(number, round):
        return True
    if not entrant.active or entrant.is_booked_off(round):
        return False
    if _is_first_evening(stage, round) and not stage.matches and stage.person(number).checked_in:
        return True
    return entrant.here_for == round


def who_is_here(stage: Stage, round: int) -> list[int]:
    return [number for number in stage.entrants if is_here(stage, number, round)]


def tally(stage: Stage, round: int | None = None) -> str:
    round = round or evening(stage)
    here = set(who_is_here(stage, round))
    expected = (one for one in stage.entrants.values() if one.left is None or one.left >= round)
    members = here.union(one.number for one in expected if one.has_joined_by(round))
    return f"{len(here)} of {len(members)} here"


def checked_out(stage: Stage, number: int, round: int) -> list[Fact]:
    facts: list[Fact] = []
    if stage.entrants[number].here_for == round:
        facts.append(entrant_changed(stage, number, here_for=None))
    if _is_first_evening(stage, round) and not stage.matches and stage.person(number).checked_in:
        facts.append(PersonChanged(number, {"checked_in": False}))
    return facts


def check_in(stage: Stage, number: int, here: bool) -> Change:
    """Whoever comes after all is no longer booked off."""
    entrant, name, round = stage.entrants[number], stage.name(number), evening(stage)
    if entrant.left is not None:
        raise Refusal(f"{name} has withdrawn; bring them back first.")
    if round <= stage.paired and not stage.pending:
        raise Refusal(f"The last round, {round}, is played.")
    if stage.match_of(number, round):
        raise Refusal(f"{name} is paired in round {round}, which still has results missing.")
    others = sum(other != number for other in who_is_here(stage, round))
    if not here:
        text = f"{name} is not checked in for round {round}: {others} checked in."
        return Change(text, checked_out(stage, number, round))
    booked = dict(entrant.booked)
    if entrant.is_booked_off(round):
        del booked[round]
    joined = entrant.joined or stage.paired + 1
    facts: list[Fact] = [entrant_changed(stage, number, here_for=round, booked=booked, joined=joined)]
    if _is_first_evening(stage, round):
        facts.append(PersonChanged(number, {"checked_in": True}))
    return Change(f"{name} is here for round {round}: {others + 1} checked in.", facts)
