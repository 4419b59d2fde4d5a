"""What a phone may ask for just now."""

import datetime as dt

from domain.basics.language import reader, tr
from domain.basics.text import capital
from domain.entries import players, registration
from domain.formats import evening_of, schedule_of
from domain.model.event import Section
from domain.model.people import Booking


def takes_entries(section: Section, now: dt.datetime) -> bool:
    """Whether a phone may ask to enter: within the registration time, or without one until play begins.

    A weekly season and jackpots take entries during play too.
    """
    if section.closing or section.has_teams or section.current is not section.main:
        return False
    if section.has_begun:
        return schedule_of(section.main).takes_entries_in_play
    times = registration.window(section, now)
    return times is None or times[0] <= now < times[1]


def why_no_entries(section: Section, now: dt.datetime) -> str:
    """When registration opens or closed, for a section that takes no entries from phones just now."""

    def when(time: dt.datetime) -> dict[str, str]:
        return {"time": f"{time:%H:%M}", "day": reader().date(time.date(), "MMMMd")}

    times = registration.window(section, now)
    if section.has_teams:
        return tr("Teams register at the desk.")
    if times and now >= times[1]:
        if times[1].date() == now.date():
            return tr("Registration closed at {time}.", **when(times[1]))
        return tr("Registration closed at {time} on {day}.", **when(times[1]))
    if times and not (section.has_begun or section.closing):
        if times[0].date() == now.date():
            return tr("Registration opens at {time}.", **when(times[0]))
        return tr("Registration opens at {time} on {day}.", **when(times[0]))
    return tr("Registration closed when play began.")


def may_withdraw(section: Section, number: int) -> bool:
    """Whether a phone may ask to withdraw this entrant. A team is not withdrawn by one of its players."""
    if section.closing or section.has_teams or number not in section.current.entrants:
        return False
    stage = section.current
    return stage.entrants[number].left is None and number not in schedule_of(stage).out(stage)


def may_return(section: Section, number: int) -> bool:
    """Whether someone who has withdrawn may come back by checking in. Once play has begun, that is for the desk."""
    entrant = section.latest_entry(number)
    return entrant.left is not None and not (entrant.walked_out or section.has_begun or section.closing)


def may_check_in(section: Section, number: int) -> bool:
    if section.latest_entry(number).left is not None:
        return may_return(section, number)
    stage, evening = section.current, evening_of(section.current)
    is_season_over = evening is not None and evening <= stage.paired and not stage.pending
    return players.is_awaited(section, number) and not is_season_over


def kinds_of_bye(section: Section) -> dict[Booking, str]:
    """The byes that a player may ask for, with their words. Whole points are only the organiser's to give."""
    has_halves = section.conventions.colours and "half" in schedule_of(section.current).bookings
    halves: dict[Booking, str] = {"half": capital(tr("half-point bye"))} if has_halves else {}
    return halves | {"absent": tr("Absence")}


def rounds_for_a_bye(section: Section, number: int) -> list[int]:
    stage = section.current
    if not may_withdraw(section, number) or players.why_no_bookings(stage):
        return []
    rounds = schedule_of(stage).bookable_rounds(stage)
    return [round for round in rounds if not players.why_not_bookable(stage, number, round, "absent")]
