"""Paying at the door, which on the day is also a check-in."""

import datetime as dt
from collections.abc import Callable
from functools import partial

from domain.basics.change import Change
from domain.basics.text import listing
from domain.entries import players
from domain.formats import evening_of
from domain.model.event import Event, Section
from domain.model.facts.people import PersonChanged
from domain.model.season import day_of
from domain.money import dues
from domain.money.cash import pay
from domain.rounds.settle import in_section, in_turn


def is_the_day(section: Section, now: dt.datetime) -> bool:
    """Whether the section's first day has come; or in a season with a timetable, that of its next evening."""
    evening = evening_of(section.current)
    return now.date() >= (day_of(section.current, evening) if evening else section.first_day)


def pay_on_arrival(event: Event, number: int, now: dt.datetime) -> Change:
    """Takes a player's payment. If it is made on the day, before play or on a weekly evening, it checks them in too."""
    entered_in = event.sections_of(number)
    today = [section for section in entered_in if is_the_day(section, now) and players.is_awaited(section, number)]
    weekly = [section for section in today if evening_of(section.current)]
    others = [section for section in today if section not in weekly]
    # One check-in holds for all the sections that are still to begin.
    to_come = [section for section in others if not section.has_begun][:1]
    left_out = [section for section in others if section.has_begun and not section.current.entrants[number].joined]

    def check_in(section: Section) -> Callable[[Event], Change]:
        return in_section(section.number, partial(players.check_in, number=number))

    def pay_what_is_owed(state: Event) -> Change:
        return pay(state, number) if dues.owed(state, number) > 0 or not (to_come or weekly or left_out) else Change()

    # Whoever was left out owes nothing until they are let in.
    steps = [*map(check_in, left_out), pay_what_is_owed, *map(check_in, to_come + weekly)]
    return in_turn(event, steps) + (_others_who_paid_here(to_come[0], number) if to_come else Change())


def _others_who_paid_here(section: Section, number: int) -> Change:
    """Checks in those who entered and paid at the desk today, if this payment is the section's first check-in.

    Once anybody is checked in, round 1 leaves out those who are not.
    """
    event = section.event
    if any(event.people[entrant].checked_in for entrant in section.entrants):
        return Change()
    paid = dues.payments_by_person(event)
    at_the_desk = {entrant.number for entrant in section.entrants.values() if entrant.late and entrant.active}
    others = sorted(other for other in at_the_desk - {number} if paid.get(other, 0) > 0)
    if not others:
        return Change()
    text = f"Also checked in, since they paid at the desk today: {listing(map(event.name, others))}."
    return Change(text, [PersonChanged(other, {"checked_in": True}) for other in others])
