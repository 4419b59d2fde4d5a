"""Paying at the door, which on the day is also a check-in."""

import datetime as dt
from functools import partial

from domain.basics.change import Change
from domain.entries import players
from domain.formats import evening_of
from domain.model.event import Event, Section
from domain.model.season import day_of
from domain.money import dues
from domain.money.cash import pay
from domain.rounds.settle import in_section, in_turn


def is_the_day(section: Section, now: dt.datetime) -> bool:
    """Whether the section's first day has come; or in a season with a timetable, that of its next evening."""
    evening = evening_of(section.current)
    return now.date() >= (day_of(section.current, evening) if evening else section.first_day)


def pay_on_arrival(event: Event, number: int, now: dt.datetime) -> Change:
    """Whoever pays at the desk on the day, before play or on a weekly evening, is checked in too."""
    today = [part for part in event.sections_of(number) if is_the_day(part, now) and players.is_awaited(part, number)]
    weekly = [part for part in today if evening_of(part.current)]
    # One check-in holds for all the sections that are still to begin.
    to_come = [part for part in today if not part.has_begun and part not in weekly][:1]
    steps = [in_section(part.number, partial(players.check_in, number=number)) for part in to_come + weekly]
    # Whoever was left out owes nothing until they are let in.
    left_out = [
        part for part in today if part.has_begun and not part.current.entrants[number].joined and part not in weekly
    ]
    let_in = [in_section(part.number, partial(players.check_in, number=number)) for part in left_out]

    def pay_what_is_owed(state: Event) -> Change:
        return pay(state, number) if dues.owed(state, number) > 0 or not (steps or let_in) else Change()

    return in_turn(event, [*let_in, pay_what_is_owed, *steps])
