"""What the desk tells the hall: the round clock and announcements."""

import datetime as dt

from domain.basics.change import Change
from domain.basics.fields import NOTE, Field
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.model.event import Event
from domain.model.facts.officials import Announced, ClockSet
from domain.model.officials import Clock


def start_clock(minutes: int, now: dt.datetime) -> Change:
    if not 1 <= minutes <= 1440:
        raise Refusal("The clock needs a number of minutes from 1 to 1440.")
    return Change(f"Started the clock at {count(minutes, 'minute')}.", [ClockSet(Clock(minutes * 60, now))])


def _running(event: Event) -> Clock:
    if event.clock is None:
        raise Refusal("The clock has not been started.")
    return event.clock


def pause_clock(event: Event, now: dt.datetime) -> Change:
    return Change("Paused the clock.", [ClockSet(Clock(max(0, _running(event).left(now))))])


def resume_clock(event: Event, now: dt.datetime) -> Change:
    return Change("The clock runs again.", [ClockSet(Clock(max(0, _running(event).left(now)), now))])


def stop_clock(event: Event) -> Change:
    _running(event)
    return Change("Put the clock away.", [ClockSet(None)])


def announce(text: str) -> Change:
    text = Field("text", "An announcement", NOTE).read(text)
    return Change(f"Announced: {text}" if text else "Took down the announcement.", [Announced(text)])
