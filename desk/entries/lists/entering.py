"""Where a list's people play: entering newcomers, following moves, and removing those who are gone."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct

from desk.entries.lists import placing
from desk.entries.lists.decisions import Tally
from desk.entries.lists.lines import Line
from domain.basics.change import Change, Difference
from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first, listing
from domain.club.club import Club
from domain.entries import doubles, entries, players, registration
from domain.entries.entries import Details
from domain.model.entry_lists import ListedRow
from domain.model.event import Event, Section
from domain.model.facts.base import after
from domain.model.naming import is_erased
from domain.model.who_is_who import Answers, Particulars
from domain.rounds.settle import in_section, in_turn
from domain.setup import sections
from domain.teams import rosters

#: The `what` of the difference for someone whom the list no longer has, while they stay in the event.
GONE = "row is gone"
_Step = Callable[[Event], Change]


def playing_in(event: Event, number: int) -> list[int]:
    """The sections that someone is entered in and has not left."""
    return [section.number for section in event.sections_of(number) if section.entrants[number].left is None]


def _titles(event: Event, numbers: Iterable[int]) -> str:
    return listing(event.sections[number].title for number in numbers)


def _asked_for(event: Event, lines: Sequence[Line]) -> dict[int | None, set[int]]:
    """By person, the sections that their lines ask for. A line that names none is content with any."""
    asked = defaultdict[int | None, set[int]](set)
    for line in lines:
        asked[line.person].update(line.sections or event.sections)
    return asked


def decide_who_enters(event: Event, lines: Sequence[Line], tally: Tally) -> None:
    """Sets `joins` for those who are in no section. Someone whom the desk has removed comes back only if asked for."""
    entrants = {number for section in event.sections.values() for number in section.entrants}
    on_rosters = {player for team in event.teams if team.number in entrants for player in team.made_of}
    for line in lines:
        if line.person in (on_rosters if line.team else entrants):
            continue
        may_have_been_removed = line.has_unknown_past and line.person and not doubles.sections_with(event, line.person)
        if line.before or may_have_been_removed:
            return_of = Difference(line.cells["name"], "entry", "removed", "entered")
            if line.is_unchanged or not tally.takes(return_of, is_disputed=True):
                continue
        line.sections = line.sections or (line.team.sections if line.team else ())
        if not line.sections and not line.team:
            line.sections = (placing.by_limits(event, line.cells).number,)
        line.joins = list(line.sections) or [0]


class _Move(Struct, frozen=True):
    """How a line would change the sections that someone plays in."""

    person: int
    current: list[int]
    leaving: list[int]
    coming: list[int]
    #: Whether the desk has taken the person out of a section that the last list had them in.
    is_moved_by_desk: bool


def _wanted_move(event: Event, line: Line, asked: set[int], covered: set[int]) -> _Move:
    """`asked` are the sections that any of the person's lines ask for, and `covered` those of the whole list."""
    number = line.person or 0
    current, last_listed = playing_in(event, number), set(line.before.sections) if line.before else covered
    is_moved_by_desk = line.before is not None and not last_listed <= set(current)
    leaving = [section for section in current if section not in asked and (section in last_listed or is_moved_by_desk)]
    coming = [section for section in line.sections if section not in current]
    if line.before and coming and not leaving:
        # Someone who has withdrawn from the old section is moved too, so that one fee covers both.
        leaving = [section.number for section in event.sections_of(number) if section.number in last_listed - asked][:1]
    return _Move(number, current, leaving, coming, is_moved_by_desk)


def _is_taken(event: Event, line: Line, move: _Move, tally: Tally) -> bool:
    has_played = any(event.sections[section].has_seated(move.person) for section in move.leaving)
    staying = [section for section in move.current if section not in move.leaving]
    old, new = _titles(event, move.current), _titles(event, staying + move.coming)
    difference = Difference(event.name(move.person), "section, after playing" if has_played else "section", old, new)
    return tally.takes(difference, is_disputed=has_played or move.is_moved_by_desk or not line.before)


def _not_entered_in(event: Event, person: int, numbers: Iterable[int]) -> list[int]:
    return [section for section in numbers if person not in event.sections[section].entrants]


def follow_moves(event: Event, lines: Sequence[Line], tally: Tally, now: dt.datetime) -> Change:
    """Moves those whom the list has put in another section, and sets `joins` for those who take on a further one."""
    covered, asked_for = {number for line in lines for number in line.sections}, _asked_for(event, lines)
    steps, withdrawn = list[_Step](), list[str]()
    for line in lines:
        if line.person is None or line.joins or line.team or not line.sections or not line.is_placed_anew:
            continue
        number, move = line.person, _wanted_move(event, line, asked_for[line.person], covered)
        leaving, coming = move.leaving, move.coming
        if not line.before and not leaving:
            line.joins = _not_entered_in(event, number, coming)
            if len(line.joins) < len(coming):
                withdrawn.append(event.name(number))
        elif (leaving or coming) and _is_taken(event, line, move, tally):
            given_up, further = leaving[len(coming) :], coming[len(leaving) :]
            line.joins = _not_entered_in(event, number, further)
            returning = [section for section in further if section not in line.joins]
            steps += [partial(_move, number, old, new, now) for old, new in zip(leaving, coming, strict=False)]
            steps += [in_section(section, partial(_take_out, number=number)) for section in given_up]
            steps += [in_section(section, partial(players.bring_back, number=number)) for section in returning]
    notes = [f"In the list, but withdrawn until you bring them back: {listing(withdrawn)}."] if withdrawn else []
    return in_turn(event, steps) + Change(notes=notes)


def _move(number: int, source: int, target: int, now: dt.datetime, event: Event) -> Change:
    return sections.move(event.section(source), number, event.section(target), now)


def _take_out(section: Section, number: int) -> Change:
    """Removes an entrant, or withdraws one who has been paired."""
    return (players.remove if players.can_remove(section, number) else players.withdraw)(section, number)


def _for_entry(section: Section, line: Line) -> Details:
    usable = {field.key for field in players.player_fields(section)} | {"booked", "not_fide"}
    details = {key: value for key, value in line.details.items() if key in usable}
    # One line is one fee, however many sections it names.
    has_paid_elsewhere = section.number != line.sections[0] and details.get("fee") is not None
    return details | {"fee": 0} if has_paid_elsewhere else details


def _bans(section: Section, club: Club, line: Line) -> list[str]:
    names = doubles.halves(line.cells["name"]) if section.setup.doubles else []
    arrivals = [Particulars(name) for name in names] or [Particulars.of(line.cells)]
    members = (club.members.get(club.known.recognise(arrival).same or 0) for arrival in arrivals)
    return [ban for member in members if member and (ban := registration.ban(section, club, member))]


def enter(section: Section, club: Club | None, lines: Sequence[Line], who: Answers, now: dt.datetime) -> Change:
    """Enters those who join this section, and gives each new line its person."""
    new, known, notes = list[Line](), dict[int, Details](), list[str]()
    for line in (line for line in lines if section.number in line.joins and not line.team):
        line.person = line.person_so_far
        if line.person:
            known[line.person] = _for_entry(section, line)
        elif club and not line.is_team and (bans := _bans(section, club, line)):
            notes += bans
        else:
            new.append(line)
    change = Change()
    if new or known:
        change = entries.enter(section, club, [_for_entry(section, line) for line in new], known, now, who)
    trial = after(section, change.facts)
    entered = [number for number in trial.entrants if number not in section.entrants]
    for line, number in zip(new, entered, strict=False):
        line.person = number
    names = Counter(first_name_first(person.name) for person in trial.event.people.values())
    shared = dict.fromkeys(line.cells["name"] for line in new if names[first_name_first(line.cells["name"])] > 1)
    if shared and not section.has_teams:
        notes.append(f"Kept apart as different players of the same name: {listing(shared)}.")
    if in_several := [section.name(number) for number in known if section.event.sections_of(number)]:
        notes.append(f"Now playing here as well as in another section: {listing(in_several)}.")
    return change + Change(notes=notes)


def sign(section: Section, club: Club | None, team: int, lines: Sequence[Line], who: Answers) -> Change:
    """Puts the new players of one team on its roster, and gives each line its person."""
    for line in lines:
        if line.twins and line.person_so_far is None and sum(twin in lines for twin in line.twins) > 1:
            hint = "a namesake needs another rating or year of birth"
            raise Refusal(f"{line.cells['name']} is listed twice for {section.name(team)}; {hint}.")
    change = rosters.sign(section, club, team, [line.person_so_far or line.details for line in lines], who)
    for line, number in zip(lines, after(section.event, change.facts).people[team].made_of[-len(lines) :], strict=True):
        line.person = number
    return change


def part_with(event: Event, gone: dict[int, ListedRow], lines: Sequence[Line], tally: Tally) -> tuple[Change, set[int]]:
    """Names those whom the list no longer has, or removes them. Also gives the ids of the rows to forget."""
    steps, staying, forgotten = list[_Step](), list[str](), set[int]()
    in_this_list = {line.id for line in lines}
    teams_gone, asked_for = {row.person for row in gone.values()}, _asked_for(event, lines)
    for id, row in event.listed.items():
        if id not in gone and id not in in_this_list:
            # Another list still has them.
            asked_for[row.person].update(row.sections)
    for id, row in gone.items():
        number = row.person or 0
        asked = asked_for[number]
        not_asked_for = [section for section in playing_in(event, number) if section not in asked]
        leaving = [section for section in not_asked_for if section in row.sections or not asked]
        rosters_on = [] if asked else [section for section in event.sections.values() if section.team_of(number)]
        is_still_in = (leaving or rosters_on) and not is_erased(row.cells["name"])
        if not is_still_in:
            forgotten.add(id)
            continue
        # The players of a team that is gone stay or go with it.
        team = next((side for side in event.sides_of(number) if side.is_team and side.number in teams_gone), None)
        name = event.name(team.number if team else number)
        is_removed = tally.decisions.removes(name)
        if is_removed:
            forgotten.add(id)
        if team:
            continue
        tally.takes(Difference(name, "taken out" if is_removed else GONE))
        if not is_removed:
            staying.append(name)
        elif "team" in row.cells:
            steps += [in_section(section.number, partial(rosters.release, player=number)) for section in rosters_on]
        else:
            steps += [in_section(section, partial(_take_out, number=number)) for section in leaving]
    notes = [f"No longer in the list, but still entered: {listing(staying)}."] if staying else []
    return in_turn(event, steps) + Change(notes=notes), forgotten
