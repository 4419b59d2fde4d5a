"""What one player wants to know: where to go, whom they meet, and how they stand. All of it is public."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from domain.basics.text import capital, fold
from domain.formats import format_of, schedule_of
from domain.hall.calls import matches_now, stage_matches, waits
from domain.model.event import Event, Section, remembered
from domain.model.match import Match
from domain.model.people import Person
from domain.model.progress import in_play
from domain.places.standings import standings
from domain.rounds.results import told, versus
from reports import wording
from reports.entries import players
from reports.hall import by_name
from reports.places import standings as places
from reports.rounds import forms, pairings, team_pairings
from reports.rounds.whereabouts import whereabouts
from reports.table import Request, Table
from reports.teams import rosters


class Appointment(Struct, frozen=True):
    match: Match
    #: The player's number in the match, or their pair's.
    side: int
    #: Such as `Round 3` or `Consolation, semi-final`.
    when: str
    #: Such as `Table 12`.
    where: str
    colour: str
    opponent: str
    #: The terms, the result, or what the match waits for.
    notes: Sequence[str]

    @property
    def awaits_a_result(self) -> bool:
        """Whether a result can be entered now. A team match gets its result from its boards."""
        return len(self.match.players) == 2 and not self.match.done and not self.match.terms.boards


class Corner(Struct, frozen=True):
    """A player's part in one section."""

    section: Section
    #: The entrant: themselves, their pair or their team.
    side: int
    #: Such as `Checked in`. Empty if they have an appointment.
    state: str
    #: The match to go to first, and then any others that are open.
    appointments: Sequence[Appointment]
    place: str
    #: Why their total is not simply the sum of their results.
    caveats: Sequence[str]
    tables: Sequence[Table]

    @property
    def is_called(self) -> bool:
        return any(appointment.match.state in ("ready", "playing") for appointment in self.appointments)


@remembered
def _sides(event: Event) -> dict[int, list[int]]:
    """For each person, the numbers that they play under."""
    sides = {number: [number] for number, person in event.people.items() if not (person.made_of or person.is_team)}
    for side in event.people.values():
        for number in side.made_of:
            sides[number].append(side.number)
    return sides


def everyone(event: Event) -> list[Person]:
    """By surname, without the pairs and teams that they make."""
    return sorted(map(event.people.__getitem__, _sides(event)), key=lambda person: fold(person.listed_name))


@remembered
def _on_the_cards(section: Section) -> dict[int, list[Match]]:
    """By player: their open matches, the next first. If they have none, their finished match of this round."""
    if section.closing:
        return {}
    to_play, finished = defaultdict[int, list[Match]](list), dict[int, list[Match]]()
    for match in sorted(matches_now(section).values(), key=lambda match: (not match.started, match.round)):
        if not match.done:
            for number in match.players:
                to_play[number].append(match)
    for stage in in_play(section):
        for sheet in schedule_of(stage).to_play(stage, stage_matches(stage), None):
            finished |= {number: [match] for match in sheet.matches if match.done for number in match.players}
    # Where rounds are paired in advance, a bye comes before the matches of later rounds.
    byes = {number: [match, *to_play[number]] for number, (match,) in finished.items() if match.is_bye}
    return finished | to_play | byes


def _where(match: Match) -> str:
    if match.is_bye:
        return "Bye"
    if match.is_adjourned:
        return "Adjourned"
    if match.done:
        return "Finished"
    if match.waiting or not match.board:
        return "Wait"
    return f"Table {match.board}, board {match.of_teams.number}" if match.of_teams else f"Table {match.board}"


def _when(section: Section, match: Match) -> str:
    stage = section.stages[match.stage].lead
    if match.seats:
        return pairings.place_in_full(section, match)
    return wording.joined(wording.of_stage(stage, f"Round {match.round}"), wording.round_time(stage, match.round))


def _notes(section: Section, match: Match) -> list[str]:
    whole, notes = team_pairings.whole(section, match), []
    if match.result:
        notes.append(f"{told(section, match, match.result)}.")
    if match.of_teams:
        notes.append(f"{told(section, whole, whole.result) if whole.result else versus(section, whole)}.")
    if wait := waits(section.event).get(whole.id):
        notes.append(f"It waits for {wait.told}.")
    elif not match.board and not match.done:
        notes.append("It waits for a free table.")
    terms = "" if match.done else wording.all_terms(section.stages[match.stage].lead, match)
    return [*notes, capital(terms)] if terms else notes


def _appointment(section: Section, match: Match, side: int, person: int) -> Appointment:
    """A person's appointment for a match. Someone in a team is given their own board."""
    when, boards = _when(section, match), team_pairings.boards(section, match)
    if their_board := next((board for board in boards if person in board.players), None):
        match, side = their_board, person
    elif boards:
        return Appointment(
            match, side, when, "Not playing", "", "", [f"{versus(section, match)}: {_where(match).lower()}."]
        )
    call = by_name.Call(section, side, match, person)
    opponent, other = by_name.opponent(call), match.opponent(side)
    if other is None:
        return Appointment(match, side, when, _where(match), "", opponent, [])
    rival = section.person(other)
    rating = rival.rating and f"({wording.rating(rival.rating)})"
    opponent = wording.joined(rival.title, opponent, rating or None, between=" ")
    return Appointment(match, side, when, _where(match), by_name.colour(call), opponent, _notes(section, match))


@remembered
def _places(section: Section) -> dict[int, str]:
    if not places.are_worth_showing(section):
        return {}
    ranked = standings(section)
    rank, total = places.who(ranked)[0], places.total_column(ranked, "")
    sizes = {name: len(rows) for name, rows in ranked.by_group().items()} if places.has_groups(ranked) else {}
    texts = {}
    for row in ranked.rows:
        group, unit = row.card.entrant.group, format_of(ranked.part_of(row).field.stage).total_heading
        among = f"{sizes[group]} in group {group}" if sizes else str(len(ranked.rows))
        texts[row.number] = f"Place {rank.text(row)} of {among} · {unit} {total.text(row)}"
    return texts


def _state(section: Section, side: int) -> str:
    if section.closing:
        return f"The {section.noun} is over"
    status = players.status(section, section.event.people[side])
    if not section.has_begun:
        return "Checked in" if players.is_here(section, section.event.people[side]) else "Entered"
    if section.latest_entry(side).left is not None:
        return capital(status)
    stage = section.current
    booked = stage.entrants[side].booked.get(stage.paired) if side in stage.entrants and stage.seating else None
    now = whereabouts(section).get(side) or status or wording.UNPAIRED.get(booked or "")
    return capital(now or "not playing just now")


def _record(section: Section, side: int, person: int, request: Request) -> list[Table]:
    """The tables of a player's games. The card's notes are left out, since they tell whom one must not meet."""
    stage = section.current
    if not section.has_begun:
        return []
    if section.has_teams:
        games = rosters.card(section, section.event.people[person], request).for_the_public()
        return [table for table in games.tables if table.rows]
    if schedule_of(stage).pairs_all_rounds_at_once and side in stage.entrants and len(section.begun) == 1:
        return [forms.on_a_phone(section, side).for_the_public()]
    card = players.card_table(section, side)
    return [card.for_the_public()] if card.rows else []


def _caveats(section: Section, side: int) -> list[str]:
    entries = [stage.entrants[side] for stage in section.begun if side in stage.entrants]
    return [f"You have {adjustment.told}." for entry in entries for adjustment in entry.adjustments]


def corners(event: Event, person: int, request: Request) -> list[Corner]:
    """A person's part in each of their sections. A section that wants them at a table comes first."""
    parts = []
    for side in _sides(event)[person]:
        for section in event.sections_of(side):
            appointments = [
                _appointment(section, match, side, person) for match in _on_the_cards(section).get(side, ())
            ]
            state = "" if appointments else _state(section, side)
            place = _places(section).get(side, "")
            if section.has_teams:
                place = wording.joined(event.name(side), place)
            record = _record(section, side, person, request)
            parts.append(Corner(section, side, state, appointments, place, _caveats(section, side), record))
    return sorted(parts, key=lambda corner: not corner.is_called)
