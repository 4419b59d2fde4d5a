"""Taking in a fixture list. It dates the matches, and makes the schedule if there is none yet."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.change import Change, Difference, asking, noting
from domain.basics.refusal import Refusal
from domain.basics.text import count, first_name_first, fold, listing, matches
from domain.formats import schedule_of
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import MatchChanged, paired
from domain.model.match import Appointment, Match
from domain.model.naming import is_erased
from domain.model.progress import require_open
from domain.model.record import stored
from domain.model.season import day_played
from domain.rounds.results import versus

#: The differences in which the desk's date is kept, and not the list's. True is all of them.
Kept = Collection[Difference] | Literal[True]


class Fixture(Struct, frozen=True):
    """A row of a fixture list."""

    line: int
    home: str
    away: str
    day: dt.date | None = None
    time: dt.time | None = None
    venue: str = ""
    round: int | None = None

    @property
    def appointment(self) -> Appointment:
        """The row as a match's appointment, which remembers that the list said so."""
        plain = Appointment(self.day, self.time if self.day else None, self.venue)
        return replace(plain, listed=_in_words(plain) or "no date")


def _in_words(appointment: Appointment | None) -> str:
    if appointment is None or appointment.is_on_hold:
        return "postponed" if appointment else ""
    return ", ".join(filter(None, (appointment.written, appointment.venue)))


def _is_same_name(one: str, other: str) -> bool:
    return fold(first_name_first(one)) == fold(first_name_first(other))


def _entrant_meant(section: Section, name: str, line: int) -> int:
    """The one entrant who has this name, or else a name that is a part of it or contains it."""
    names = {number: section.event.people[number].name for number in section.entrants}
    same = [number for number, known in names.items() if _is_same_name(known, name)]
    near = same or [number for number, known in names.items() if matches(name, known) or matches(known, name)]
    if not near:
        erased = listing(filter(is_erased, names.values()), "or")
        way_out = f"if they were erased, write {erased} in the list" if erased else "enter it, or mend the list"
        noun = "team" if section.has_teams else "player"
        raise Refusal(f"Line {line}: no {noun} is called '{name}'; {way_out}.")
    if len(near) > 1:
        raise Refusal(f"Line {line}: '{name}' could be {listing(map(section.name, near), 'or')}; mend the list.")
    return near[0]


def _entrants(section: Section, rows: Sequence[Fixture]) -> tuple[dict[str, int], Change]:
    """The entrant whom each name of the list means, and a question for each name that is only a part of one."""
    found, doubts = dict[str, int](), Change()
    for row in rows:
        for name in (row.home, row.away):
            if name not in found:
                found[name] = _entrant_meant(section, name, row.line)
    for name, number in found.items():
        if not _is_same_name(section.event.people[number].name, name):
            doubts += asking("near name", f"Is '{name}' {section.name(number)}?", (name, number))
    if twice := next((row for row in rows if found[row.home] == found[row.away]), None):
        raise Refusal(f"Line {twice.line}: {section.name(found[twice.home])} cannot be both home and away.")
    return found, doubts


def _in_rounds(section: Section, rows: Sequence[Fixture], number: dict[str, int]) -> dict[int, Fixture]:
    """The rows by their lines, each with a round: the list's, or else the first in which both sides are free."""
    busy, placed = set[tuple[int, int]](), {}
    for row in sorted(rows, key=lambda row: (row.round is None, row.day or dt.date.max, row.line)):
        sides = number[row.home], number[row.away]
        free = (round for round in range(1, 2 * len(rows) + 1) if all((round, side) not in busy for side in sides))
        round = row.round or next(free)
        if twice := [side for side in sides if (round, side) in busy]:
            raise Refusal(f"Line {row.line}: {section.name(twice[0])} has a match in round {round} already.")
        busy |= {(round, side) for side in sides}
        placed[row.line] = replace(row, round=round)
    return placed


def _as_the_schedule(section: Section, rows: Sequence[Fixture], number: dict[str, int]) -> Change:
    rounds = defaultdict[int, list[tuple[int, int]]](list)
    placed = _in_rounds(section, rows, number).values()
    for row in placed:
        rounds[row.round or 0].append((number[row.home], number[row.away]))
    change = schedule_of(section.main).from_a_list(section.main, dict(sorted(rounds.items())))
    stage = after(section.main, change.facts)
    ids = {row.line: stage.seating[row.round or 0][number[row.home]] for row in placed}
    dated = [MatchChanged(ids[row.line], stored({"appointment": row.appointment})) for row in placed]
    return change + Change(facts=dated)


def _matched(stage: Stage, rows: Sequence[Fixture], number: dict[str, int]) -> list[tuple[Fixture, Match]]:
    """Each row with its match. A match goes first to the row that it had last time, and then to one with its sides."""
    between = defaultdict[frozenset[int], list[Match]](list)
    for match in sorted(stage.matches.values(), key=lambda match: match.round):
        between[frozenset(match.players)].append(match)
    found, left = list[tuple[Fixture, Match]](), sorted(rows, key=lambda row: (row.day or dt.date.max, row.line))

    def likeness(row: Fixture, match: Match) -> int:
        had_this_row = match.appointment is not None and match.appointment.listed == row.appointment.listed
        return 2 * (had_this_row and row.day is not None) + (match.first == number[row.home])

    for least in (3, 2, 1, 0):
        for row in left[:]:
            free = between[frozenset((number[row.home], number[row.away]))]
            if fitting := [match for match in free if likeness(row, match) >= least]:
                found.append((row, fitting[0]))
                free.remove(fitting[0])
                left.remove(row)
    if left:
        pair = f"{stage.name(number[left[0].home])} and {stage.name(number[left[0].away])}"
        way_out = "unpair the schedule, and the list will make it"
        raise Refusal(f"Line {left[0].line}: {pair} have no further match; mend the list, or {way_out}.")
    return found


def _dated(section: Section, row: Fixture, match: Match, home: int, keep: Kept) -> Change:
    """What one row changes. A row that is as it was last time changes nothing, whatever the desk has done since."""
    old, new, who = match.appointment, row.appointment, versus(section, match)
    facts: list[Fact] = []
    if old and old.listed == new.listed and (match.first == home or match.begun):
        return Change()
    if match.first != home and match.begun:
        return noting(f"Line {row.line} has {who} the other way round, but it has been played; it is left as it is.")
    if match.begun:
        if row.day == day_played(section.stages[match.stage], match):
            return Change()
        return noting(f"Line {row.line} moves {who}, which has been played; it keeps its day.")
    if match.first != home:
        facts.append(paired(section.stages[match.stage], [match.swapped()], [match], "import"))
    facts.append(MatchChanged(match.id, stored({"appointment": new})))
    difference = Difference(who, "date", _in_words(old), _in_words(new))
    differences = [] if difference.old == difference.new else [difference]
    if match.first != home:
        differences.insert(0, Difference(who, "at home", section.name(match.first), section.name(home)))
    change = Change(facts=facts, differences=differences)
    if old and _in_words(old) not in ("", old.listed, _in_words(new)):
        if keep is True or difference in keep:
            # The row is remembered, so that the same list does not ask again.
            kept = MatchChanged(match.id, stored({"appointment.listed": new.listed}))
            return Change(facts=[kept], notes=[f"{who} stays as the desk has it."])
        question = f"The desk has {who} as {_in_words(old)}, and the list now says {new.listed}. Take the list's?"
        change += asking("list against desk", question, difference, weighty=True)
    return change


def import_fixtures(section: Section, rows: Sequence[Fixture], keep: Kept = ()) -> Change:
    require_open(section)
    stage = section.current
    if not schedule_of(stage).pairs_all_rounds_at_once:
        raise Refusal("A fixture list is for a round robin, groups or a team league.")
    number, doubts = _entrants(section, rows)
    if not stage.matches:
        return _as_the_schedule(section, rows, number) + doubts
    matched = _matched(stage, rows, number)
    changes = [_dated(section, row, match, number[row.home], keep) for row, match in matched]
    change, dated = sum(changes, Change()), sum(bool(one.differences) for one in changes)
    if not change.facts:
        return Change("The fixtures are as the list has them.", notes=change.notes)
    return Change(f"Dated {count(dated, 'match', 'matches')} from the list.") + change + doubts
