"""When a match may start: not before its time, not while it is held, and not during a break."""

import datetime as dt
from collections.abc import Iterator

from msgspec.structs import replace

from domain.basics.text import day_and_time
from domain.model.event import Event, Stage
from domain.model.match import Appointment, Match
from domain.model.memo import remembered
from domain.model.officials import Break
from domain.model.people import Person

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def _of_the_round(flight: Stage, round: int) -> Appointment:
    """A round's place in the timetable. A losers' flight has none, since it plays as its players come free."""
    if flight.loser_rule:
        return Appointment()
    if round <= len(times := flight.lead.round_times):
        return Appointment(times[round - 1].date(), times[round - 1].time())
    days = flight.section.setup.round_dates if flight.is_first else ()
    # A rating report dates every round, which in an event of one day tells nothing.
    is_dated = round <= len(days) and set(days) != {flight.event.setup.date}
    return Appointment(days[round - 1]) if is_dated else Appointment()


def _at_home(of_the_round: Appointment, team: Person) -> Appointment:
    """The appointment at the home team's venue, on its first home night from the round's date on."""
    day, time = of_the_round.day, of_the_round.time
    if day and team.night:
        weekday, _, hour = team.night.partition(" ")
        day += dt.timedelta((WEEKDAYS.index(weekday) - day.weekday()) % 7)
        time = dt.time.fromisoformat(hour) if hour else time
    return Appointment(day, time, team.venue)


def appointment_of(flight: Stage, match: Match) -> Appointment:
    """When and where a match is to be played. What it lacks itself comes from its round and its home team."""
    given, usual = match.appointment, _of_the_round(flight, match.round)
    if match.terms.boards and match.first:
        usual = _at_home(usual, flight.event.people[match.first])
    if given is None:
        return usual
    if given.day or given.postponed:
        return replace(given, venue=given.venue or usual.venue)
    return replace(given, day=usual.day, time=usual.time, venue=given.venue or usual.venue)


def break_now(event: Event) -> Break | None:
    """The hall's break, while it lasts."""
    pause = event.hall_break
    return pause if pause and (pause.until is None or event.now < pause.until) else None


def is_put_off(event: Event, match: Match) -> bool:
    """Whether a match is held, or has a time of its own that has not come. The rest of its round goes on without it."""
    appointment = match.appointment
    if appointment is None or match.begun or match.done:
        return False
    return appointment.is_on_hold or (appointment.start is not None and event.now < appointment.start)


def is_early(flight: Stage, match: Match) -> bool:
    """Whether a match must not be called yet. One that has begun is never early."""
    event, setup = flight.event, flight.section.setup
    may_have_to_wait = match.appointment or event.hall_break or setup.round_times or setup.round_dates
    if not may_have_to_wait or match.begun or match.done:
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
        verb = "is not before" if match.seats or appointment.day == flight.event.now.date() else "is on"
        return f"{verb} {day_and_time(appointment.day, appointment.time)}"
    return "waits for the end of the break"


def _times(event: Event) -> Iterator[dt.datetime | None]:
    yield event.hall_break.until if event.hall_break else None
    for section in event.sections.values():
        if not section.closing:
            yield from section.setup.round_times
            for stage in section.stages.values():
                ids = stage.pending if section.has_teams else stage.pending & stage.dated
                yield from (appointment_of(stage, stage.matches[id]).start for id in ids)


@remembered
def moments(event: Event) -> list[dt.datetime]:
    """The times at which a match may fall due, in order."""
    return sorted(set(filter(None, _times(event))))
