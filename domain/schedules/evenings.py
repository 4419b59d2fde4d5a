"""Weekly rounds: each has its own day and begins with a check-in, and whoever is not there is absent."""

import datetime as dt

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.people import PersonChanged, entrant_changed
from domain.model.facts.setup import stage_changed
from domain.model.people import Entrant
from domain.model.record import stored
from domain.model.season import day_of
from domain.schedules.by_round import ByRound
from domain.schedules.check_ins import checked_out, is_first_evening, is_here, tally, who_is_here
from domain.schedules.seating import available


class Evenings(ByRound):
    takes_entries_in_play = True

    def evening(self, stage: Stage) -> int:
        """The round that is being played, or else the next, if there is one."""
        return stage.paired if stage.pending else min(stage.paired + 1, stage.setup.rounds)

    def present(self, stage: Stage, round: int) -> list[Entrant]:
        """The entrants who have checked in. In a week when nobody has, all are taken to be there."""
        everyone, here = super().present(stage, round), who_is_here(stage, round)
        return [entrant for entrant in everyone if entrant.number in here] if here else everyone

    def attendance_notes(self, stage: Stage, round: int) -> list[str]:
        here = who_is_here(stage, round)
        if not here:
            return ["Nobody has checked in, so everyone is paired."]
        missing = [entrant.number for entrant in available(stage, round) if entrant.number not in here]
        return [f"Not checked in: {listing(map(stage.name, missing))}."] if missing else []

    def is_expected(self, stage: Stage, number: int, round: int) -> bool:
        return is_here(stage, number, round)

    def awaits(self, stage: Stage, number: int) -> bool:
        return stage.entrants[number].active and not self.is_signed_up(stage, number)

    def is_signed_up(self, stage: Stage, number: int) -> bool:
        return is_here(stage, number, self.evening(stage))

    def sign_ups(self, stage: Stage) -> str:
        return tally(stage, self.evening(stage))

    def sign_up(self, stage: Stage, number: int, here: bool, flight: str | None) -> Change:
        if flight:
            return super().sign_up(stage, number, here, flight)
        return _check_in(stage, number, self.evening(stage), here)

    def own_day(self, stage: Stage, round: int) -> dt.date:
        return day_of(stage, round)

    def dated(self, stage: Stage, round: int, today: dt.date) -> list[Fact]:
        """Records a round's day: the event's date for the opening round, and for a later one the day it is paired."""
        opening = stage.event.setup.date
        day = opening if is_first_evening(stage, round) else max(opening, today)
        return [stage_changed(stage, stored({"days": stage.setup.days | {round: day}}))]


def _check_in(stage: Stage, number: int, round: int, here: bool) -> Change:
    """Checks a player in or out for an evening. Checking in cancels a booked absence."""
    entrant, name = stage.entrants[number], stage.name(number)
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
    if is_first_evening(stage, round):
        facts.append(PersonChanged(number, {"checked_in": True}))
    return Change(f"{name} is here for round {round}: {others + 1} checked in.", facts)
