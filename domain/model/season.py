"""A season is played over weeks, so each of its matches has a day of its own."""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.memo import remembered
from domain.model.timetable import appointment_of

_FORTNIGHT = dt.timedelta(days=14)

FixtureState = Literal["done", "unplayed", "overdue", "scheduled", "postponed", "undated"]


def _dates(section: Section) -> Iterator[dt.date | None]:
    yield from (section.event.setup.date, section.event.setup.end_date, *section.setup.round_dates)
    yield from (time.date() for time in section.setup.round_times)
    for stage in section.stages.values():
        for match in (stage.matches[id] for id in stage.dated):
            yield match.played_on
            yield from (match.appointment.day, match.appointment.was_on) if match.appointment else ()


@remembered
def is_season(section: Section) -> bool:
    """Whether a section has weekly evenings, or dates that span more than a fortnight."""
    dates = list(filter(None, _dates(section)))
    return section.main.setup.weekly or max(dates) - min(dates) > _FORTNIGHT


def day_of(stage: Stage, round: int) -> dt.date:
    """The day of a round's evening, or else the event's."""
    if stage.setup.weekly and round <= len(stage.round_times):
        return stage.round_times[round - 1].date()
    known = [day for dated_round, day in stage.setup.days.items() if dated_round <= round]
    if not known and not stage.is_first:
        known = [day for other in stage.section.leads if other is not stage for day in other.setup.days.values()]
    return max(known, default=stage.event.setup.date)


def day_played(flight: Stage, match: Match) -> dt.date:
    """The day on which a match with a result was played, which is the day that it is rated on.

    In a season that is its appointment's day, or else the day on which the result was entered.
    """
    stage, section = flight.lead, flight.section
    if match.played_on:
        return match.played_on
    if not is_season(section) or (section.closing and section.closing.is_dated_by_round):
        return day_of(stage, match.round)
    entered = section.entered_on.get(match.id)
    if match.appointment and match.appointment.day:
        return match.appointment.day
    if entered and entered.was_put_off:
        return entered.day
    if stage.setup.weekly:
        return day_of(stage, match.round)
    return appointment_of(flight, match).day or (entered.day if entered else day_of(stage, match.round))


def fixture_state(flight: Stage, match: Match) -> FixtureState:
    """Where a match stands by the calendar."""
    if match.done or flight.section.closing:
        return "done" if match.done else "unplayed"
    appointment = appointment_of(flight, match)
    if appointment.day is None:
        return "postponed" if appointment.postponed else "undated"
    return "overdue" if appointment.day < flight.event.now.date() else "scheduled"
