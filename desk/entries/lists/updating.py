"""Bringing what changed in a list to those who are entered already.

Each detail has three values: the last list's, this list's and the desk's. Only a detail that the list has changed is
looked at, and it is disputed if the desk has changed it too. Where the last list is not known, every difference is.
"""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from desk.entries.lists.decisions import Tally
from desk.entries.lists.lines import Line, booked_in
from domain.basics.change import Change, Difference, noting
from domain.basics.fields import changed
from domain.club.club import Club
from domain.entries import doubles, entries, players
from domain.entries.entries import Details
from domain.fide.handling import with_new_ranks
from domain.formats import schedule_of
from domain.model.event import Section
from domain.model.facts.base import Fact, after
from domain.model.facts.people import PersonChanged
from domain.model.people import Booking, Entrant, Person
from domain.model.record import stored
from domain.rounds.settle import in_turn, settled
from domain.settings.player import DESCRIPTIVE, PLAYER
from domain.teams import rosters

_BLANK = asdict(Person(0, "")) | asdict(Entrant(0))
#: These only qualify a name or a rating, so they follow the list unseen, and never against the desk.
_QUIET = ("surname", "not_fide")


def _or_blank(key: str, cell: Any) -> Any:
    return _BLANK[key] if cell is None else cell


def _says_the_same(key: str, listed: Any, held: Any) -> bool:
    if key == "name":
        return doubles.comparable(listed) == doubles.comparable(held)
    # A year says nothing against a whole date in that year.
    return bool(listed == held or (key == "born" and listed and held.startswith(listed)))


def _details(name: str, held: dict[str, Any], line: Line, usable: Collection[str], tally: Tally) -> dict[str, Any]:
    """The details to take from a line. `held` are those that the event has."""
    taken, last = dict[str, Any](), line.before.cells if line.before else {}
    for key in (key for key in line.cells if key in usable):
        new, old = _or_blank(key, line.cells[key]), _or_blank(key, last.get(key))
        gets_capitals = key == "name" and old == held[key] and (old.islower() or old.isupper())
        if new == old:
            continue
        if key in _QUIET:
            if old == held[key]:
                taken[key] = new
        elif gets_capitals or not _says_the_same(key, new, held[key]):
            field = PLAYER[key]
            shown = ("" if value is None else field.kind.show(value) for value in (held[key], new))
            is_disputed = line.has_unknown_past or not _says_the_same(key, old, held[key])
            if tally.takes(Difference(name, field.in_a_sentence, *shown), is_disputed):
                taken[key] = new
            elif key == "name":
                usable = set(usable) - {"surname"}
                taken.pop("surname", None)
    return taken


def _bookings(section: Section, number: int, line: Line, tally: Tally, refused: list[str]) -> dict[int, Booking]:
    """The entrant's booked rounds, with those that the list has added, moved or taken back."""
    entrant, kinds = section.entrants[number], schedule_of(section.main).bookings
    booked = dict(entrant.booked)

    def asked_in(cells: Details) -> dict[int, Booking]:
        return {round: kind if kind in kinds else "absent" for round, kind in booked_in(cells).items()}

    old, new = asked_in(line.before.cells if line.before else {}), asked_in(line.cells)
    for round in sorted(old.keys() | new.keys() | (booked.keys() if line.has_unknown_past else set())):
        held, wanted = booked.get(round), new.get(round)
        if wanted == held or (wanted == old.get(round) and not line.has_unknown_past):
            continue
        if wanted and not entries.bookable(section, replace(entrant, booked={}), {round: wanted}, refused):
            continue
        # A bye in a round that is paired counts in the standings already.
        is_used = round <= section.main.paired and section.main.match_of(number, round) is None
        difference = Difference(section.name(number), f"bye in round {round}", held or "", wanted or "")
        if tally.takes(difference, line.has_unknown_past or held != old.get(round) or is_used):
            booked = {other: kind for other, kind in (booked | {round: wanted}).items() if kind}
    return booked


def update(section: Section, club: Club | None, lines: Sequence[Line], tally: Tally) -> Change:
    """Updates the entrants of a section from their lines."""
    facts, updated, refused = list[Fact](), 0, list[str]()
    for line in (line for line in lines if not line.is_unchanged):
        number = line.person or 0
        fields = players.player_fields(section, number)
        usable = {"not_fide", *(field.key for field in fields)} - {"booked", "avoid"}
        if section.number in line.sections[1:]:
            # One line is one fee, which is that of its first section.
            usable.discard("fee")
        if section.closing:
            usable &= set(DESCRIPTIVE)
        held = asdict(section.event.people[number]) | asdict(section.latest_entry(number))
        details = _details(section.name(number), held, line, usable, tally)
        # A list's byes are for the first stage.
        if "booked" in line.cells and section.current is section.main and not section.closing:
            details["booked"] = _bookings(section, number, line, tally, refused)
        details = {key: value for key, value in details.items() if value != held[key]}
        updated += bool(details)
        if held["made_of"] and section.setup.doubles and "name" in details:
            name, who = details.pop("name"), tally.decisions.who
            facts += doubles.with_partners(after(section, facts), club, number, name, who)
        facts += players.changed_details(section, number, details)
    if section.setup.doubles and facts:
        doubles.require_one_pair_each(after(section, facts))
    of_them = f", {updated} of them updated" if updated else ""
    change = Change(f"{len(lines)} already entered{of_them}.", facts)
    if section.closing and not all(line.is_unchanged for line in lines):
        change += noting(f"The {section.noun} is closed, so only names and the like were taken from the list.")
    return settled(section, with_new_ranks(section, change)) + entries.not_booked(refused)


def update_rosters(section: Section, lines: Sequence[Line], tally: Tally) -> Change:
    """Updates the players of a section's teams from their lines: their details, their teams and their boards."""
    usable = {"not_fide", *(field.key for field in players.roster_fields(section))}
    changed_lines = [line for line in lines if not line.is_unchanged and line.person and section.team_of(line.person)]
    facts: list[Fact] = []
    for line in (line for line in changed_lines if not line.joins):
        person = section.event.people[line.person or 0]
        if changes := changed(person, _details(section.name(person.number), asdict(person), line, usable, tally)):
            facts.append(PersonChanged(person.number, stored(changes)))
    change = rosters.with_new_strengths(section, Change(facts=facts)) if facts else Change()
    by_board = sorted(changed_lines, key=lambda line: line.cells.get("board") or 0)
    steps = [partial(_transfer, line=line, tally=tally) for line in changed_lines if not line.joins]
    trial = after(section, change.facts)
    places = {line: _place(trial, line.person or 0) for line in by_board}
    steps += [partial(_reorder, line=line, was=places[line], tally=tally) for line in by_board]
    return change + Change(facts=in_turn(trial, steps).facts)


def _place(section: Section, player: int) -> int:
    return rosters.team_of(section, player).made_of.index(player) + 1


def _transfer(section: Section, line: Line, tally: Tally) -> Change:
    player, wanted = line.person or 0, line.team.person if line.team else None
    team, last = rosters.team_of(section, player), line.last_cell("team")
    if wanted == team.number or wanted not in section.entrants or last == line.cells["team"]:
        return Change()
    difference = Difference(section.name(player), "team", team.name, section.name(wanted))
    # The desk may have renamed the team, which moves nobody.
    team_names = {team.name, *(row.cells["name"] for row in section.event.listed.values() if row.person == team.number)}
    return rosters.transfer(section, player, wanted) if tally.takes(difference, last not in team_names) else Change()


def _reorder(section: Section, line: Line, was: int, tally: Tally) -> Change:
    """Gives a player the board that the list says. `was` is their place before this list moved anyone."""
    player, last = line.person or 0, line.last_cell("board")
    if line.cells.get("board") in (None, last):
        return Change()
    size = len(rosters.team_of(section, player).made_of)
    wanted, is_reserve = min(line.cells["board"], size), line.cells["board"] > size
    if line.joins or wanted == was:
        return Change() if is_reserve else rosters.place(section, player, wanted)
    if is_reserve and was > (section.conventions.boards or 0):
        return Change()
    is_disputed = not line.before or (last is not None and min(last, size) != was)
    is_taken = tally.takes(Difference(section.name(player), "board", str(was), str(wanted)), is_disputed)
    return rosters.place(section, player, wanted) if is_taken else Change()
