"""When a match may start: not before its time, not while it is held, and not during a break."""

import datetime as dt
from collections.abc import Iterator

from msgspec.structs import replace

from domain.basics.text import day_and_time
from domain.model.event import Event, Stage, remembered
from domain.model.match import Appointment, Match
from domain.model.officials import Break


def _of_the_round(flight: Stage, round: int) -> Appointment:
    """A round's place in the timetable. A losers' flight has none, since it plays as its players come free."""
    if flight.loser_rule or round > len(times := flight.lead.round_times):
        return Appointment()
    return Appointment(times[round - 1].date(), times[round - 1].time())


def appointment_of(flight: Stage, match: Match) -> Appointment:
    """When and where a match is to be played. What it has not been given itself comes from its round."""
    own, usual = match.appointment, _of_the_round(flight, match.round)
    if own is None:
        return usual
    if own.day or own.postponed:
        return own
    return replace(own, day=usual.day, time=usual.time)


def break_now(event: Event) -> Break | None:
    """The hall's break, while it lasts."""
    pause = event.hall_break
    return pause if pause and (pause.until is None or event.now < pause.until) else None


def is_put_off(event: Event, match: Match) -> bool:
    """Whether a match is held, or has a time of its own that has not come. The rest of its round goes on without it."""
    own = match.appointment
    if own is None or match.begun or match.done:
        return False
    return own.is_on_hold or (own.start is not None and event.now < own.start)


def is_early(flight: Stage, match: Match) -> bool:
    """Whether a match must not be called yet. One that has begun is never early."""
    event = flight.event
    if not (match.appointment or event.hall_break or flight.section.setup.round_times) or match.begun or match.done:
        return False
    pause, appointment = break_now(event), appointment_of(flight, match)
    if appointment.is_on_hold or (pause and match.id not in pause.playing_on):
        return True
    return appointment.start is not None and event.now < appointment.start


def why_early(flight: Stage, match: Match) -> str:
    """Why a match is not called yet, in words to follow its name. Empty if it may be called."""
    if not is_early(flight, match):
        return ""
    appointment = appointment_of(flight, match)
    if appointment.is_on_hold:
        return "is held" if appointment.held else "is postponed"
    if appointment.day and appointment.start and flight.event.now < appointment.start:
        return f"is not before {day_and_time(appointment.day, appointment.time)}"
    return "waits for the end of the break"


def _times(event: Event) -> Iterator[dt.datetime | None]:
    yield event.hall_break.until if event.hall_break else None
    for section in event.sections.values():
        if not section.closing:
            yield from section.setup.round_times
            for stage in section.stages.values():
                yield from (own.start for id in stage.pending if (own := stage.matches[id].appointment))


@remembered
def moments(event: Event) -> list[dt.datetime]:
    """The times at which a match may fall due, in order."""
    return sorted(set(filter(None, _times(event))))
