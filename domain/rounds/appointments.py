"""Giving one match its own time and venue, holding it, and postponing it."""

import datetime as dt
from collections.abc import Mapping

from msgspec.structs import replace

from domain.basics.change import Change, noting
from domain.basics.fields import TIME, WORDS, Field, Kind, read_day, read_fields, require
from domain.basics.refusal import Refusal
from domain.basics.text import day_and_time
from domain.hall.passing_time import behind_those_called
from domain.model.event import Section
from domain.model.facts.matches import MatchChanged
from domain.model.match import Appointment, Match
from domain.model.progress import require_open
from domain.model.record import stored
from domain.model.season import is_season
from domain.model.timetable import appointment_of, is_early, why_early
from domain.rounds.results import match_by_id, versus, where

_WANTED = "a time such as 14:30, Sat 14:30 or 2027-01-12 19:30, a date, or now"

AT = Field("at", "When", Kind(_WANTED, str), "14:30, Sat 14:30, 2027-01-12 19:30, or now. Empty: with its round")
VENUE = Field("venue", "Venue", WORDS)


def _read_at(text: str, now: dt.datetime, usual_day: dt.date) -> tuple[dt.date | None, dt.time | None]:
    """The day and the time that were typed. A time alone is on `usual_day`."""
    if text.lower() == "now":
        return now.date(), now.time().replace(second=0, microsecond=0)
    words = (text.replace("T", " ") if text[:1].isdigit() else text).split()
    has_a_time = bool(words) and (":" in words[-1] or words[-1].count(".") == 1)
    time = dt.time.fromisoformat(TIME.read(words.pop())) if has_a_time else None
    require(len(words) < 2)
    if words:
        return read_day(words[0], now.date()), time
    return (usual_day if time else None), time


def as_typed(appointment: Appointment | None) -> dict[str, str]:
    """The texts of `AT` and `VENUE` for what a match has been given itself."""
    given = appointment or Appointment()
    return {AT.key: given.written, VENUE.key: given.venue}


def still_to_play(section: Section, id: int) -> Match:
    require_open(section)
    match = match_by_id(section, id)
    if match.is_bye:
        raise Refusal("That is a bye, which is not played.")
    if match.done and not match.is_adjourned:
        raise Refusal(f"{versus(section, match)} is finished.")
    return match


def named(section: Section, match: Match) -> str:
    return versus(section, match) if len(match.players) == 2 else where(section, match)


def appointed(section: Section, match: Match, new: Appointment, text: str) -> Change:
    """The change that gives a match an appointment. A match that was marked as started is taken off its table."""
    if new == (match.appointment or Appointment()):
        return Change("Nothing was changed.")
    changes = {"appointment": None if new == Appointment() else new}
    unstarted = replace(match, appointment=new, started=False)
    stops = match.started and is_early(section.stages[match.stage], unstarted)
    fact = MatchChanged(match.id, stored(changes | ({"started": False} if stops else {})))
    return behind_those_called(section.event, Change(text, [fact]))


def schedule(section: Section, id: int, typed: Mapping[str, str]) -> Change:
    """Gives a match its own time or venue. A time ends a hold, and an empty one puts it back with its round."""
    match, now = still_to_play(section, id), section.event.now
    flight, new = section.stages[match.stage], match.appointment or Appointment()
    usual_day = max(now.date(), appointment_of(flight, match).day or section.event.setup.date)
    at = replace(AT, kind=Kind(_WANTED, lambda text: _read_at(text, now, usual_day)))
    values = read_fields([at, VENUE], typed)
    if "at" in values:
        day, time = values["at"]
        new = replace(new, day=day, time=time, held=False, postponed=new.postponed and day is not None)
        new = new if new.postponed else replace(new, was_on=None)
    new = replace(new, venue=values.get("venue", new.venue))
    _require_unplayed(section, match, new)
    planned = appointment_of(flight, replace(match, appointment=new))
    place = f", at {planned.venue}" if planned.venue else ""
    change = appointed(section, match, new, f"{named(section, match)} {_when(section, planned)}{place}.")
    has_passed = "at" in values and new.time and new.start and new.start < now.replace(second=0, microsecond=0)
    return change + noting("That time has passed.") if has_passed and change.facts else change


def _when(section: Section, planned: Appointment) -> str:
    """When a match is to be played, in words to follow its name."""
    if planned.is_on_hold:
        return "is still held" if planned.held else "is postponed, with no new date"
    if planned.day is None:
        return "has no time of its own"
    if not is_season(section) and planned.time and planned.start and planned.start <= section.event.now:
        return "may start now"
    verb = "is on" if is_season(section) or planned.time is None else "starts no earlier than"
    return f"{verb} {day_and_time(planned.day, planned.time)}"


def _require_unplayed(section: Section, match: Match, new: Appointment) -> None:
    is_partly_played = match.result and not match.is_adjourned
    if is_partly_played and is_early(section.stages[match.stage], replace(match, appointment=new, result=None)):
        raise Refusal(f"{versus(section, match)} has part of its result; clear that first.")


def hold(section: Section, id: int) -> Change:
    """Keeps a match from being called until it is released."""
    match = still_to_play(section, id)
    held = replace(match.appointment or Appointment(), held=True)
    if held == match.appointment:
        raise Refusal(f"{named(section, match)} is held already.")
    _require_unplayed(section, match, held)
    return appointed(section, match, held, f"{named(section, match)} is held until you release it.")


def release(section: Section, id: int) -> Change:
    match = still_to_play(section, id)
    if not (match.appointment and match.appointment.held):
        raise Refusal(f"{named(section, match)} is not held.")
    released = replace(match.appointment, held=False)
    change = appointed(section, match, released, f"Released {named(section, match)}.")
    why = why_early(section.stages[match.stage], replace(match, appointment=released))
    return change + noting(f"It {why}.") if why else change
