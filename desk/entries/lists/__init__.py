"""Taking in an entry list. The event remembers each row, so a list that comes again applies only what changed."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count as numbers_from

from msgspec.structs import replace

from desk.entries.lists import entering, paying, placing, updating
from desk.entries.lists.decisions import LIST_OR_DESK, Decisions, Tally
from desk.entries.lists.entering import GONE
from desk.entries.lists.lines import Line, lines_of
from desk.entries.lists.placing import NoSection
from desk.entries.lists.recognising import Recogniser
from domain.basics.change import Change, Difference
from domain.basics.text import count
from domain.club.club import Club
from domain.entries.entries import Details
from domain.entries.players import player_fields, roster_fields
from domain.model.entry_lists import ListedRow
from domain.model.event import Event, Section
from domain.model.facts.base import after
from domain.model.facts.people import ListRead
from domain.rounds.settle import in_section, in_turn
from domain.teams import rosters

__all__ = ["GONE", "LIST_OR_DESK", "Decisions", "NoSection", "import_list", "wanted_details"]


def wanted_details(event: Event) -> list[str]:
    """The keys of the details in a list that some section of the event has a use for."""
    keys = list[str]()
    for section in event.sections.values():
        if section.has_teams:
            keys += [*(field.key for field in roster_fields(section)), "booked", "team", "board", "fee"]
        else:
            keys += [field.key for field in player_fields(section)]
    return [*dict.fromkeys(keys), "paid", "side_pools", "section"]


def import_list(
    event: Event,
    club: Club | None,
    rows: Sequence[Details],
    now: dt.datetime,
    into: int | None = None,
    decisions: Decisions | None = None,
) -> Change:
    """Enters those who are new, and applies what the list has changed for the others.

    `into` is the section for those whom the list itself does not place.
    """
    sections, made = placing.place(event, rows, into)
    trial, tally = after(event, made.facts), Tally(decisions or Decisions())
    lines, doubts = lines_of(trial, list(zip(rows, sections, strict=True)))
    recogniser = Recogniser(trial, lines, tally.decisions.who)
    recogniser.run()
    lines = [line for line in lines if line not in recogniser.of_the_erased]
    entering.decide_who_enters(trial, lines, tally)
    forgotten: set[int] = set()

    def in_each_section(event: Event) -> Change:
        by_section = _by_section(event, lines)
        steps = [in_section(number, partial(_take_in, club, by_section[number], tally, now)) for number in by_section]
        return in_turn(event, steps)

    def parting(event: Event) -> Change:
        change, ids = entering.part_with(event, recogniser.gone(), recogniser.lines, tally)
        forgotten.update(ids)
        return change

    steps: list[Callable[[Event], Change]] = [
        partial(entering.follow_moves, lines=lines, tally=tally, now=now),
        in_each_section,
        parting,
        partial(paying.follow_payments, lines=lines, tally=tally),
        lambda event: _remembered(event, lines, min(recogniser.lists_continued, default=0), forgotten),
    ]
    change = made + in_turn(trial, steps)
    if event.people:
        tally.change.differences[:0] = [
            Difference(line.cells["name"], "entered") for line in lines if line.joins and line.person
        ]
    if not change.facts:
        return replace(doubts + change, questions=[]) + tally.change
    has_news_of_teams = any(line.joins or not line.is_unchanged for line in lines)
    return (doubts if has_news_of_teams else Change()) + paying.doubts_about_team_fees(lines) + change + tally.change


def _by_section(event: Event, lines: Sequence[Line]) -> dict[int, list[Line]]:
    """The lines of those who play in each section, or are about to. The desk may have moved them from the list's."""
    by_section = defaultdict[int, list[Line]](list)
    homes: dict[Line, list[int]] = {}
    for line in lines:
        if line.team:
            homes[line] = homes[line.team]
        else:
            entered_in = [section.number for section in event.sections_of(line.person or 0)]
            current = entering.playing_in(event, line.person or 0) or entered_in
            asked_for = [number for number in line.sections if number in current or number in line.joins]
            homes[line] = asked_for or current[:1]
        for number in homes[line]:
            by_section[number].append(line)
    return dict(sorted(by_section.items()))


def _take_in(club: Club | None, lines: Sequence[Line], tally: Tally, now: dt.datetime, section: Section) -> Change:
    who, entrants = tally.decisions.who, [line for line in lines if not line.team]
    entered = [line for line in entrants if section.number not in line.joins]
    steps: list[Callable[[Section], Change]] = [partial(entering.enter, club=club, lines=lines, who=who, now=now)]
    if entered:
        steps.append(partial(updating.update, club=club, lines=entered, tally=tally))
    if section.has_teams:
        steps.append(partial(_fill_rosters, club, [line for line in lines if line.team], tally))

    def with_side_pools(trial: Section) -> Change:
        return paying.follow_side_pools(trial, [line for line in entrants if line.person in trial.entrants], tally)

    change = in_turn(section, [*steps, with_side_pools])
    has_newcomers = any(line.joins and line.person for line in lines)
    return change if has_newcomers else Change("Nobody new to enter.") + change


def _fill_rosters(club: Club | None, lines: Sequence[Line], tally: Tally, section: Section) -> Change:
    newcomers = defaultdict[int, list[Line]](list)
    for line in lines:
        if line.person and section.team_of(line.person):
            # A team that comes back brings its roster along.
            line.joins = []
        elif line.team and line.team.person and (line.joins or (line.person and not line.before)):
            line.joins = [section.number]
            newcomers[line.team.person].append(line)
    who = tally.decisions.who
    steps = [partial(entering.sign, club=club, team=team, lines=newcomers[team], who=who) for team in newcomers]
    change = in_turn(section, [*steps, partial(updating.update_rosters, lines=lines, tally=tally)])
    if not newcomers:
        return change
    joined = count(sum(map(len, newcomers.values())), "player joins", "players join")
    return change + Change(f"{joined} the rosters.") + rosters.short_handed(after(section, change.facts))


def _remembered(event: Event, lines: Sequence[Line], continued: int, forgotten: set[int]) -> Change:
    """Records the rows that are new or have changed. `continued` is the list that this is a version of, or 0."""
    list_number = continued or max((row.list for row in event.listed.values()), default=0) + 1
    rows: dict[int, ListedRow | None] = dict.fromkeys(forgotten)
    free_ids = numbers_from(max(event.listed, default=0) + 1)
    for line in lines:
        person = line.person_so_far
        if line.before:
            sections = line.sections if line.joins or line.is_placed_anew else line.before.sections
            row = ListedRow(
                line.before.list or list_number, line.before.cells | line.cells, person, sections, line.recorded
            )
        elif person:
            sections = line.sections or tuple(section.number for section in event.sections_of(person)[:1])
            row = ListedRow(list_number, line.cells, person, sections, line.recorded)
        else:
            # Someone who is banned is entered when the list comes again after a pardon.
            continue
        if row != line.before:
            rows[line.id or next(free_ids)] = row
    return Change(facts=[ListRead(rows, event.imports)] if rows else [])
