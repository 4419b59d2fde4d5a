"""A season's dates: postponing, the day of play, a deadline, and teams that have two matches on one day."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from domain.basics.change import Change, asking, noting
from domain.basics.fields import DATE, Field, optional
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import count, day_and_time, listing
from domain.formats import evening_of, schedule_of
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import MatchChanged, ResultSet
from domain.model.facts.people import entrant_changed
from domain.model.match import Appointment, Match
from domain.model.progress import adjourned, require_open, unfinished
from domain.model.record import stored
from domain.model.season import day_played, is_season
from domain.model.timetable import appointment_of
from domain.rounds import appointments, results
from domain.rounds.settle import in_turn
from domain.schedules.check_ins import is_here

PLAYED_ON = Field("date", "Played on", optional(DATE), "Such as 2027-01-12. Empty: the day that it was planned for")
NEW_DATE = replace(appointments.AT, label="New date", hint="Such as 2027-01-12 19:30. Empty if there is none yet")
UNTIL = Field("until", "Matches up to", optional(DATE), "A date. Empty: every match that is still to be played")


def postpone(section: Section, id: int, typed: Mapping[str, str]) -> Change:
    """Postpones a match, to the new time in `typed` or else without a date."""
    match = appointments.still_to_play(section, id)
    flight, new_date = section.stages[match.stage], Change()
    if not schedule_of(flight.lead).put_off.counts_as_a_draw:
        # The next evening must not wait for it, so here a postponement is entered as the game's result.
        change = Change() if match.is_adjourned else results.set_result(section, match.id, "postponed")
        return change + appointments.schedule(after(section, change.facts), match.id, typed) if typed else change
    planned, given = appointment_of(flight, match), match.appointment or Appointment()
    undated = replace(given, day=None, time=None, held=False, postponed=True, was_on=given.was_on or planned.day)
    change = appointments.appointed(section, match, undated, "")
    if typed := {key: text for key, text in typed.items() if text or key != "at"}:
        new_date = appointments.schedule(after(section, change.facts), match.id, typed)
    moved = after(flight, change.facts + new_date.facts).matches[match.id].appointment or undated
    if moved.day and moved.time is None and planned.time:
        # A new date alone keeps the usual hour.
        new_date += Change(facts=[MatchChanged(match.id, stored({"appointment.time": planned.time}))])
        moved = replace(moved, time=planned.time)
    if moved == match.appointment:
        return Change("Nothing was changed.")
    when = f" to {day_and_time(moved.day, moved.time)}" if moved.day else ", with no new date"
    return Change(f"{appointments.named(section, match)} is postponed{when}.", change.facts + new_date.facts)


def played_on(section: Section, id: int, text: str) -> Change:
    """Says on which day a match was played. An empty text goes back to the day that it was planned or entered on."""
    match, day = results.playable(section, id), PLAYED_ON.read(text)
    if match.result is None:
        raise Refusal(f"{results.versus(section, match)} has no result yet.")
    if day == match.played_on:
        return Change("Nothing was changed.")
    facts = [MatchChanged(match.id, stored({"played_on": day}))]
    flight = after(section, facts).stages[match.stage]
    day = day_played(flight, flight.matches[match.id])
    early = [f"That is before the event's first day, {section.first_day}."] if day < section.first_day else []
    return Change(f"{results.versus(section, match)} was played on {day_and_time(day)} {day.year}.", facts, notes=early)


def deadline(section: Section, until: str = "") -> Change:
    """Closes the unplayed matches with nothing to either side: all of them, or those planned up to a date."""
    require_open(section)
    stage, last_day = section.current, UNTIL.read(until)
    if not schedule_of(stage).pairs_all_rounds_at_once and not evening_of(stage):
        raise Refusal("A deadline is for a round robin, groups or a weekly season.")

    def is_past(match: Match) -> bool:
        planned = appointment_of(stage, match)
        day = planned.day or planned.was_on or schedule_of(stage).own_day(stage, match.round)
        return last_day is None or (day is not None and day <= last_day)

    put_off = [] if schedule_of(stage).put_off.counts_as_a_draw else adjourned(stage)
    late = [match for match in (*unfinished(stage), *put_off) if is_past(match)]
    unplayed = [match for match in late if match.result is None or match in put_off]
    if not unplayed:
        raise Refusal(f"No match up to {last_day} is unplayed." if last_day else "No match is unplayed.")
    change = in_turn(section, [partial(results.set_result, id=match.id, text="0-0f") for match in unplayed])
    what = f"{count(len(unplayed), 'unplayed match', 'unplayed matches')} with nothing to either side"
    names = listing((results.versus(section, match) for match in unplayed), most=4)
    begun = [f"{results.versus(section, match)} has begun, and stays open." for match in late if match not in unplayed]
    question = asking("deadline", f"Close {what}: {names}?", tuple(match.id for match in unplayed), weighty=True)
    return Change(f"Closed {what}.", change.facts, change.questions, begun) + question


def postponed_and_here(stage: Stage) -> list[Match]:
    """The postponed games whose two players have both checked in for the evening that is about to be paired."""
    round = evening_of(stage)
    if round is None or round <= stage.paired or schedule_of(stage).put_off.counts_as_a_draw:
        return []

    def is_free(number: int) -> bool:
        return is_here(stage, number, round) and not stage.entrants[number].is_booked_off(round)

    return [match for match in adjourned(stage) if all(map(is_free, match.players))]


def play_tonight(section: Section, id: int) -> Change:
    """Has two players play their postponed game, in place of being paired this evening. They count as excused."""
    match, stage = results.playable(section, id), section.current
    if match.id not in {game.id for game in postponed_and_here(stage)}:
        raise Refusal(f"{results.versus(section, match)} is no postponed game between two who have checked in.")
    round, tonight = stage.paired + 1, Appointment(section.event.now.date(), postponed=True)
    facts: list[Fact] = [MatchChanged(match.id, stored({"appointment": tonight}))]
    facts += [entrant_changed(stage, n, booked=stage.entrants[n].booked | {round: "absent"}) for n in match.players]
    game = f"{results.versus(section, match)}, of round {match.round}"
    return Change(f"{game}, is played tonight; they are excused round {round}.", facts)


def double_bookings(section: Section) -> list[tuple[int, dt.date]]:
    """Each team of a season that has more than one match to play on a day, with that day."""
    if not section.has_teams or section.closing or not is_season(section):
        return []
    stage = section.current
    days = ((match, appointment_of(section.stages[match.stage], match).day) for match in unfinished(stage))
    booked = Counter((team, day) for match, day in days if day for team in match.players)
    return sorted((twice for twice, matches in booked.items() if matches > 1), key=lambda twice: twice[::-1])


def told_double(event: Event, team: int, day: dt.date) -> str:
    return tr("{team} has more than one match on {day}.", team=event.name(team), day=day_and_time(day))


def with_date_notes(event: Event, change: Change) -> Change:
    """The change, naming each team that it gives two matches on one day."""
    leagues = [section for section in event.sections.values() if section.has_teams]
    if not leagues or all(isinstance(fact, ResultSet) for fact in change.facts):
        return change
    known = {twice for section in leagues for twice in double_bookings(section)}
    trial = after(event, change.facts)
    new = [twice for section in trial.sections.values() for twice in double_bookings(section) if twice not in known]
    more = [f"The fixtures name {len(new) - 5} more."] if len(new) > 5 else []
    return change + noting(*(told_double(trial, *twice) for twice in new[:5]), *more)


def pinned(section: Section, team: int) -> list[Fact]:
    """The facts that keep a team's played home matches where they were, before its night or its venue changes."""
    return [
        MatchChanged(match.id, stored({"appointment": appointment_of(stage, match)}))
        for stage in section.stages.values()
        for match in stage.matches.values()
        if match.first == team and match.begun and appointment_of(stage, match).day and not section.closing
    ]
