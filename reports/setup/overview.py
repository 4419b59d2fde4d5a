"""The sections of an event at a glance."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import groupby

from domain.basics.language import plural, tr
from domain.basics.text import weekday_and_time
from domain.formats import schedule_of
from domain.hall.calls import stage_matches
from domain.model.event import Section
from domain.model.match import Match
from domain.model.progress import adjourned_anywhere, in_play, unfinished_anywhere
from domain.rounds.pairing import is_played_out, next_step
from domain.rounds.status import status
from domain.settings.shared import SHARED
from domain.setup.sections import Part
from reports import wording
from reports.entries import players
from reports.rounds.appointments import appointment
from reports.table import Column, Public, Report, Request, Table, field, tabled

#: With this few results missing, their tables are named.
_NAMED_UP_TO = 4


def _ranges(numbers: Iterable[int], shortest: int = 2) -> str:
    """The numbers as ranges, such as `1-12, 20`. A run of fewer than `shortest` is written out."""
    # Within a run, each number is the same distance from its index.
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in groups]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) >= shortest else ", ".join(map(str, run)) for run in runs)


def _tables(section: Section) -> str:
    """The tables that the section is using now. If it is using none, its reserved range."""
    stages = [] if section.closing else in_play(section)
    sheets = [sheet for stage in stages for sheet in schedule_of(stage).to_play(stage, stage_matches(stage), None)]
    in_use = {match.board for sheet in sheets for match in sheet.matches if match.board and not match.is_bye}
    reserved = section.setup.tables
    return _ranges(in_use or (reserved.numbers if reserved and reserved.first else ()))


def _due(section: Section) -> list[Match]:
    return [due.match for stage in in_play(section) for due in schedule_of(stage).due(stage)]


def missing(section: Section) -> list[int | None]:
    """The tables of the matches whose results are awaited now."""
    if section.closing:
        return []
    return [match.board for match in _due(section) or unfinished_anywhere(section)]


def _next_time(section: Section) -> str:
    coming = section.current.round_times[section.current.paired :]
    return weekday_and_time(coming[0]) if coming else ""


def _waits_until(section: Section) -> str:
    """What the section's next match waits for, if none is due now."""
    due = _due(section)
    if not due or not all(wording.not_before(section, match) for match in due):
        return ""
    return wording.not_before(section, min(due, key=lambda match: appointment(section, match).start or dt.datetime.max))


def _while_playing(section: Section) -> str:
    if time := _waits_until(section):
        return tr("{state}; next: {time}", state=status(section), time=time)
    tables = missing(section)
    summary = tr("{state}, {number} missing", state=status(section), number=len(tables))
    boards = _ranges(filter(None, tables), shortest=3)
    return f"{summary}: {boards}" if boards and boards.count(",") < _NAMED_UP_TO else summary


def _after_a_round(section: Section) -> str:
    held = adjourned_anywhere(section)
    if not is_played_out(section):
        ready = tr("ready to {step}", step=next_step(section))
        waiting = tr("{number} adjourned", number=len(held)) if held else None
        return wording.joined(ready, _next_time(section), waiting, between=", ")
    if not held:
        return tr("all played; to be closed")
    round, table = held[0].round, held[0].board
    return tr("{number} adjourned: round {round}, table {table}", number=len(held), round=round, table=table)


def state(section: Section) -> str:
    if section.closing:
        winners = [section.name(number) for number, place in section.closing.places if place == 1]
        if len(winners) > 1:
            return f"{status(section)}; {tr('{number} share first place', number=len(winners))}"
        return f"{status(section)}; {tr('won by {name}', name=winners[0])}" if winners else status(section)
    if not section.has_begun:
        starts = _next_time(section) or section.setup.start
        here = any(section.event.people[number].checked_in for number in section.entrants)
        return wording.joined(starts, players.tally(section) if here else tr("entries open"), between=", ")
    return _while_playing(section) if unfinished_anywhere(section) else _after_a_round(section)


def table(sections: Sequence[Section]) -> Table:
    def active(section: Section) -> int:
        return sum(entrant.active for entrant in section.entrants.values())

    from domain.formats.presets import kind_of

    declared = [
        Public(tr("Section"), key="section", value=lambda section: section.title, elastic=True),
        Public(
            tr("Kind"),
            lambda section: kind_of(section.setup.preset),
            drop=2,
            key="preset",
            value=lambda section: section.setup.preset,
        ),
        Public(tr("Players"), None, ">", 1, key="players", value=active),
        Public(tr("Tables"), _tables, ">", key="tables", value=lambda section: _tables(section) or None),
        Public(tr("State"), state, key="state", value=status, elastic=True),
        field("missing", lambda section: len(missing(section))),
        field("limits", lambda section: SHARED["limits"].show(section.main) or None),
    ]
    return tabled(declared, sections)


def split_table(section: Section, parts: Sequence[Part]) -> Table:
    """The preview of a split: each new section with its size, ratings, and first and last player."""

    def extent(part: Part) -> str:
        ratings = [section.person(number).rating for number in part.numbers]
        ends = dict.fromkeys(wording.rating(rating) or "unrated" for rating in (*ratings[:1], *ratings[-1:]))
        return " to ".join(ends)

    columns = [
        Column("Section", lambda part: part.name),
        Column("Players", lambda part: len(part.numbers), ">"),
        Column("Ratings", extent),
        Column("First", lambda part: section.name(next(iter(part.numbers), None)), drop=1, elastic=True),
        Column("Last", lambda part: section.name(next(reversed(part.numbers), None)), elastic=True),
    ]
    return Table(columns, parts)


def report(sections: Sequence[Section], request: Request) -> Report:
    title = plural("{n} section", "{n} sections", len(sections))
    return Report(sections[0].event.setup.name, title, request.now, [table(sections)])
