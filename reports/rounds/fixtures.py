"""A season's matches by the calendar: what is overdue, what is next, what has no date, and what was played."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.basics.language import marked, tr, worded
from domain.basics.refusal import Refusal
from domain.basics.text import day_and_time
from domain.formats import schedule_of
from domain.hall.calls import matches_now
from domain.model import notation
from domain.model.event import Section
from domain.model.match import Appointment, Match
from domain.model.memo import remembered
from domain.model.people import shown_number
from domain.model.season import FixtureState, day_played, fixture_state, is_season
from domain.rounds.appointments import named
from domain.rounds.fixtures import double_bookings, told_double
from domain.rounds.result_words import told
from reports import wording
from reports.rounds.appointments import appointment
from reports.table import CalendarEntry, Column, Public, Report, Request, Table, field, tabled

_TITLES: dict[FixtureState, str] = {
    "overdue": marked("Overdue"),
    "scheduled": marked("Next"),
    "postponed": marked("Postponed, with no new date"),
    "undated": marked("No date"),
    "unplayed": marked("Not played"),
    "done": marked("Played"),
}
_USUAL_HOURS = 3


def has_fixtures(section: Section) -> bool:
    """Whether a section is a season whose matches are all known, so that each can have its own date."""
    return section.has_begun and schedule_of(section.main).pairs_all_rounds_at_once and is_season(section)


def state_of(section: Section, match: Match) -> FixtureState:
    return fixture_state(section.stages[match.stage], match)


def when_and_where(section: Section, match: Match) -> Appointment:
    """A match's appointment, or once it is over, the day on which it was played."""
    planned = appointment(section, match)
    if not (match.done and match.was_played):
        return planned
    day = day_played(section.stages[match.stage], match)
    return planned if day == planned.day else Appointment(day, venue=planned.venue)


@remembered
def in_order(section: Section) -> list[Match]:
    """The matches by their state, and then by date. Those that were played come last, the latest first."""

    def order(match: Match) -> tuple[int, float, int, int]:
        state, start = state_of(section, match), when_and_where(section, match).start
        seconds = (start - dt.datetime.min).total_seconds() if start else 0
        return list(_TITLES).index(state), -seconds if state == "done" else seconds, match.round, match.id

    return sorted((match for match in matches_now(section).values() if match.players and not match.is_bye), key=order)


def tally(section: Section) -> str:
    states = Counter(state_of(section, match) for match in in_order(section))
    undated = states["postponed"] + states["undated"]
    parts = (states["overdue"], "overdue"), (states["scheduled"], "to come"), (undated, "without a date")
    return ", ".join(f"{number} {words}" for number, words in parts if number) or f"{states['done']} played"


def table(section: Section, matches: Sequence[Match], title: str = "") -> Table:
    people = section.event.people

    def when(match: Match) -> str:
        planned = when_and_where(section, match)
        return day_and_time(planned.day, planned.time) if planned.day else ""

    def result(match: Match) -> str:
        if match.result:
            return wording.result(section.stages[match.stage].lead, match)
        state = state_of(section, match)
        return {"scheduled": wording.v(), "undated": tr("no date")}.get(state) or worded(state)

    def side(at: int, key: str) -> list[Column]:
        def number(match: Match) -> int | None:
            return match.second if at else match.first

        return [
            Public(
                wording.side_headings(section.main)[at],
                lambda match: section.name(number(match)),
                key=key,
                value=lambda match: (side := number(match)) and shown_number(side),
                elastic=True,
            ),
            field(f"{key}_name", lambda match: (side := number(match)) and people[side].name),
        ]

    def written(match: Match) -> str | None:
        if not match.done:
            return None
        return result(match) if match.result and match.result.of_teams else notation.write(match.result)

    declared = [
        Public(tr("Match"), None, ">", 3, key="match", value=lambda match: match.id, minor=True),
        Public(tr("Round"), None, ">", 2, key="round", value=lambda match: match.round, minor=True),
        Public(tr("When"), when, key="at", value=lambda match: when_and_where(section, match).written or None),
        Public(
            tr("Venue"),
            None,
            drop=1,
            key="venue",
            value=lambda match: appointment(section, match).venue or None,
            elastic=True,
        ),
        *side(0, "first"),
        *side(1, "second"),
        field("state", lambda match: state_of(section, match)),
        Public(tr("Result"), result, "^", key="result", value=written),
        field("postponed", lambda match: appointment(section, match).postponed),
        wording.section_field(section),
    ]
    has_venues = any(appointment(section, match).venue for match in matches)
    shown = ["at", "round", "first", "result", "second", *(["venue"] if has_venues else [])]
    return tabled(declared, matches, shown, title=title)


def _calendar(section: Section, matches: Sequence[Match]) -> Iterator[CalendarEntry]:
    """An entry for each match that has a date. One that has lost its date is called off, so that calendars drop it."""
    for match in matches:
        planned = when_and_where(section, match)
        if day := planned.day or planned.was_on:
            minutes = section.stages[match.stage].conventions.minutes or 60 * _USUAL_HOURS
            about = tr("{event}, round {round}.", event=section.full_name, round=match.round)
            yield CalendarEntry(
                id=f"{section.event.id}-{match.id}",
                title=named(section, match),
                start=dt.datetime.combine(day, planned.time) if planned.time else day,
                minutes=minutes,
                venue=planned.venue,
                about=f"{about} {told(section, match, match.result)}." if match.done else about,
                is_called_off=planned.day is None or match.called_off,
                changed=section.event.changed_at,
            )


def of_player(section: Section, number: int) -> list[Match]:
    """The matches of an entrant, or of the team or pair that a person plays in."""
    sides = {number, *(side.number for side in section.event.sides_of(number))}
    return [match for match in in_order(section) if sides & set(match.players)]


def report(section: Section, request: Request, ids: bool = False) -> Report:
    if not section.has_begun:
        raise Refusal("Nothing is paired yet.")
    asked = [section.event.find(subject).number for subject in request.subjects]
    theirs = {match.id for number in asked for match in of_player(section, number)}
    matches = [match for match in in_order(section) if not asked or match.id in theirs]
    whole = table(section, matches)
    id_column = [column for column in whole.fields if column.key == "match"]
    columns = [*id_column, *whole.columns] if ids else whole.columns
    by_state = {state: [match for match in matches if state_of(section, match) == state] for state in _TITLES}
    tables = [
        replace(whole, columns=columns, rows=rows, title=worded(_TITLES[key])) for key, rows in by_state.items() if rows
    ]
    title = wording.joined(tr("Fixtures"), *map(section.name, asked), between=", ")
    notes = [told_double(section.event, *twice) for twice in double_bookings(section)]
    by_round = replace(whole, rows=sorted(matches, key=lambda match: (match.round, match.id)))
    calendar = list(_calendar(section, by_round.rows))
    return Report(section.full_name, title, request.now, tables, notes=notes, data=[by_round], calendar=calendar)


def with_ids(section: Section, request: Request) -> Report:
    """The fixtures with the ids that commands take."""
    return report(section, request, ids=True)
