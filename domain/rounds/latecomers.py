"""Latecomers and others who wait for an opponent in a round that is being played."""

from typing import Literal

from domain.basics.change import Change, asking
from domain.basics.fields import Field, Kind, read_number
from domain.basics.refusal import Refusal
from domain.formats import evening_of, schedule_of
from domain.model.event import Section, Stage
from domain.model.facts.people import entrant_changed
from domain.model.people import Booking
from domain.rounds.repairs import best_pairs, orphans, repairable, reseat
from domain.schedules.seating import Seats

#: What someone gets who is left without an opponent: a missed round, a draw's points or a win's.
Award = Literal["absent", "half", "full"]

_AWARDS: dict[float, Award] = {0: "absent", 0.5: "half", 1: "full"}


def _read_award(text: str) -> Award:
    points = read_number(text.replace("1/2", "½"))
    if points not in _AWARDS:
        raise ValueError
    return _AWARDS[points]


AWARD = Field("points", "The points", Kind("0, ½ or 1", _read_award))


def _latecomers(stage: Stage, round: int) -> list[int]:
    seated = stage.seating.get(round, {})
    loose = [
        number
        for number, entrant in stage.entrants.items()
        if number not in seated and entrant.active and round not in entrant.booked and entrant.has_joined_by(round + 1)
    ]
    return [number for number in loose if schedule_of(stage).is_expected(stage, number, round)]


def _spare(stage: Stage, round: int) -> list[int]:
    """The players who got their points for want of an opponent: by the bye, or as an earlier latecomer."""
    byes = [match.players[0] for match in stage.round(round) if match.is_bye]
    awarded = [
        number
        for number, entrant in stage.entrants.items()
        if entrant.joined == round + 1 and entrant.booked.get(round) in ("half", "full")
    ]
    return [number for number in byes + awarded if stage.entrants[number].active]


def _pairs(stage: Stage, round: int) -> tuple[list[Seats], list[int]]:
    """The new pairs of those who wait, and the players who did not come and so are out of the round."""
    forfeits = (match for match in stage.round(round) if match.is_forfeit)
    stood_up = [match.winner for match in forfeits if match.winner and stage.entrants[match.winner].active]
    loose = _latecomers(stage, round)
    if (len(loose) + len(stood_up)) % 2:
        if spare := _spare(stage, round):
            loose.append(spare[0])
        elif stood_up:
            # An odd one out keeps the forfeit win rather than get a bye.
            stood_up.pop()
    if not loose + stood_up:
        hint = "; check latecomers in first" if evening_of(stage) else ""
        raise Refusal(f"Nobody in round {round} is waiting for an opponent{hint}.")
    return best_pairs(stage, round, loose + stood_up), orphans(stage, round, stood_up)[1]


def left_over(section: Section, round: int) -> int | None:
    """The latecomer whom `pair_loose` would find no opponent for, where there is a choice of what they get."""
    stage = repairable(section, round)
    if round not in stage.seating or "full" not in schedule_of(stage).bookings:
        return None
    return next((first for first, second in _pairs(stage, round)[0] if second is None), None)


def pair_loose(section: Section, round: int, award: Award | None = None) -> Change:
    """Pairs latecomers with each other, with the bye, and with those whose opponents did not come.

    One who is left over gets the award, or without one the round's bye.
    """
    stage = repairable(section, round)
    pairs, away = _pairs(stage, round)
    alone, scoring = left_over(section, round), stage.setup.scoring
    if award in ("half", "full") and award not in schedule_of(stage).bookings:
        raise Refusal("Here a round without an opponent scores nothing.")
    bye_is_the_award = award == "full" and scoring.bye == scoring.win
    if alone is None or bye_is_the_award:
        return reseat(stage, round, pairs, away)
    if award is None:
        question = f"{stage.name(alone)} has no opponent. Give them the round's bye, with its points?"
        return reseat(stage, round, pairs, away) + asking("bye for a latecomer", question, alone)
    pairs.remove((alone, None))
    seated = reseat(stage, round, pairs, away) if pairs else Change()
    return seated + _awarded(stage, round, alone, award)


def _awarded(stage: Stage, round: int, number: int, award: Booking) -> Change:
    name = stage.name(number)
    if award == "absent":
        # Nothing is booked, so they can still meet the next who comes.
        return Change(f"{name} misses round {round}.")
    booked = entrant_changed(stage, number, booked={**stage.entrants[number].booked, round: award})
    return Change(f"{name} has a {award}-point bye in round {round}.", [booked])
