"""The settings that say when each round is played: its earliest start, and its date."""

import datetime as dt
from typing import Any

from domain.basics import limits
from domain.basics.fields import DATE, TIME, Kind, read_day, require
from domain.basics.refusal import Refusal
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.settings.setting import SECTION, Setting, of_section

#: A round's day as it was typed, which is a date, a weekday or empty, and its time.
_TypedTime = tuple[str, dt.time]


def _read_round_times(text: str) -> tuple[_TypedTime, ...]:
    """The days stay as typed, since they count from the event's date, which is not known while a text is read."""
    typed = []
    for part in filter(None, (part.strip() for part in text.split(","))):
        *day_words, time = part.split()
        if day := " ".join(day_words):
            # Read here only to refuse a word that is no day.
            read_day(day, dt.date.min)
        typed.append((day, dt.time.fromisoformat(TIME.read(time))))
    require(len(typed) <= limits.ROUNDS)
    return tuple(typed)


def _show_round_times(times: tuple[dt.datetime, ...]) -> str:
    shown, day = [], None
    for time in times:
        shown.append(f"{time:%H:%M}" if time.date() == day else f"{time:%Y-%m-%d %H:%M}")
        day = time.date()
    return ", ".join(shown)


class _RoundTimes(Setting, frozen=True):
    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        """Each day counts from the round before, and the first from the event's date."""
        day, times = stage.event.setup.date, list[dt.datetime]()
        for typed_day, time in value:
            day = read_day(typed_day, day) if typed_day else day
            start = dt.datetime.combine(day, time)
            if times and start <= times[-1]:
                raise Refusal(f"The round times must rise, but {start:%Y-%m-%d %H:%M} is not after the round before.")
            times.append(start)
        return super().facts(stage, tuple(times))


def _read_round_dates(text: str) -> tuple[dt.date | None, ...]:
    """Reads `2027-03-06, 7, -`. A bare number is a day in the previous date's month, and a dash is an unknown date."""
    days: list[dt.date | None] = []
    for word in text.replace(",", " ").split():
        known = list(filter(None, days))
        if word == "-":
            days.append(None)
        else:
            is_bare_day = known and len(word) < 3
            days.append(known[-1].replace(day=int(word)) if is_bare_day else DATE.read(word))
    known = list(filter(None, days))
    require(len(days) <= limits.ROUNDS and known == sorted(known))
    return tuple(days)


def _show_round_dates(days: tuple[dt.date | None, ...]) -> str:
    shown, month = [], None
    for day in days:
        if day is None:
            shown.append("-")
        else:
            shown.append(str(day.day) if (day.year, day.month) == month else str(day))
            month = (day.year, day.month)
    return ", ".join(shown)


ROUND_TIMES = _RoundTimes(
    "round_times",
    "Round times",
    Kind(
        "times, with a weekday or a date for a new day: 10:00, 14:30, Sun 10:00", _read_round_times, _show_round_times
    ),
    "No match is called before its round's time: 10:00, 14:30, Sun 10:00",
    owner=SECTION,
    path="round_times",
)
ROUND_DATES = of_section(
    "round_dates",
    "Round dates",
    Kind("a date for each round, such as 2027-03-06, 6, 7", _read_round_dates, _show_round_dates),
    "For rounds without a time: 2027-09-07, 14, 21, 2027-10-05",
    after_closing=True,
)
