"""A break for the whole hall, during which no match is called."""

import datetime as dt

from domain.basics.change import Change
from domain.basics.fields import TIME, Field, Kind, optional, whole
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import count, weekday_and_time
from domain.hall.calls import called_matches, waits
from domain.hall.passing_time import behind_those_called
from domain.model.event import Event
from domain.model.facts.officials import BreakSet
from domain.model.officials import Break
from domain.model.timetable import break_now

_MINUTES = whole(1, 1440)


def _read_end(text: str) -> dt.timedelta | dt.time:
    return dt.timedelta(minutes=_MINUTES.read(text)) if text.isdecimal() else dt.time.fromisoformat(TIME.read(text))


UNTIL = Field(
    "until",
    "Until",
    optional(Kind("a time such as 13:30, or a number of minutes", _read_end)),
    "A time such as 13:30, or a number of minutes. Empty: until you end it",
)


def _end(now: dt.datetime, typed: dt.timedelta | dt.time | None) -> dt.datetime | None:
    """When a break ends. A time that has passed today means tomorrow, as for a night's rest."""
    if typed is None:
        return None
    if isinstance(typed, dt.timedelta):
        return now.replace(second=0, microsecond=0) + typed
    today = dt.datetime.combine(now.date(), typed)
    return today if today > now else today + dt.timedelta(days=1)


def notice(event: Event) -> str:
    """What the hall is told during a break. Empty if there is none."""
    pause = break_now(event)
    if pause is None or pause.until is None:
        return tr("Break") if pause else ""
    is_today = pause.until.date() == event.now.date()
    return tr("Break until {time}", time=f"{pause.until:%H:%M}" if is_today else weekday_and_time(pause.until))


def take_a_break(event: Event, until: str, everyone: bool = False) -> Change:
    """Begins a break, or moves its end. Matches that were called play on; with `everyone`, only those that began."""
    if event.is_closed:
        raise Refusal("The event is closed; reopen it first.")
    at_tables = [match for match in called_matches(event) if match.board and match.id not in waits(event)]
    playing_on = tuple(match.id for match in at_tables if match.begun or not everyone)
    pause = Break(_end(event.now, UNTIL.read(until)), playing_on)
    trial = event.copy()
    trial.hall_break = pause
    text = notice(trial) if pause.until else "Break until you end it"
    meanwhile = f" {count(len(playing_on), 'match plays', 'matches play')} on." if playing_on else ""
    return Change(f"{text}; no match is called meanwhile.{meanwhile}", [BreakSet(pause)])


def end_the_break(event: Event) -> Change:
    if break_now(event) is None:
        raise Refusal("The hall is not taking a break.")
    return behind_those_called(event, Change("The break is over.", [BreakSet(None)]))
