"""What one player wants to know: where to go, whom they meet, and how they stand. All of it is public."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import tr, worded
from domain.basics.text import capital, in_order_of_names, mid_sentence
from domain.formats import format_of, schedule_of
from domain.hall.calls import boards_now, matches_now
from domain.model import notation
from domain.model.bracket import drawn_flights, flight_matches
from domain.model.event import Event, Section
from domain.model.match import Match
from domain.model.memo import remembered, remembered_in_words
from domain.model.people import Person
from domain.places.standings import standings
from reports import wording
from reports.entries import players
from reports.entries.card import card_table
from reports.phones import narrow, next_match
from reports.phones.next_match import NextMatch
from reports.places import standings as places
from reports.rounds import fixtures, forms, tree
from reports.rounds.whereabouts import whereabouts
from reports.table import Public, Request, Table
from reports.teams import rosters


class Corner(Struct, frozen=True):
    """A player's part in one section."""

    section: Section
    #: The entrant: themselves, their pair or their team.
    side: int
    #: Such as `Checked in`. Empty if they have an appointment.
    state: str
    #: The match to go to first, and then any others that are open.
    appointments: Sequence[NextMatch]
    place: str
    #: A round that they sit out, and why their total is not simply the sum of their results.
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


def side_in(section: Section, person: int) -> int | None:
    """The number that a person plays under in a section."""
    return next((side for side in _sides(section.event)[person] if side in section.entrants), None)


def own_names(event: Event, person: int) -> list[str]:
    """The names that stand for a person in tables: their own, and their pairs' and teams'."""
    return [event.name(side) for side in _sides(event)[person]]


def everyone(event: Event) -> list[Person]:
    """The event's people by surname, without the pairs and teams that they make."""
    people = (event.people[number] for number in _sides(event))
    return sorted(people, key=lambda person: in_order_of_names(person.listed_name))


@remembered_in_words
def _places(section: Section) -> dict[int, str]:
    if not places.are_worth_showing(section):
        return {}
    ranked = standings(section)
    rank, total = places.who(ranked)[0], places.total_column(ranked, "")
    sizes = {name: len(rows) for name, rows in ranked.by_group().items()} if places.has_groups(ranked) else {}
    texts = {}
    for row in ranked.rows:
        group, unit = row.card.entrant.group, format_of(ranked.part_of(row).field.stage).total_heading
        place = tr("Place {place} of {size}", place=rank.text(row), size=len(ranked.rows))
        if sizes:
            place = tr("Place {place} of {size} in group {group}", place=rank.text(row), size=sizes[group], group=group)
        texts[row.number] = f"{place} · {worded(unit)} {total.text(row)}"
    return texts


@remembered_in_words
def _finals(section: Section) -> list[tuple[str, Match]]:
    """The title and the last match of each flight of the stage in play, the latest first."""
    flights = reversed(drawn_flights(section.current))
    return [(tree.flight_title(flight), flight_matches(flight)[-1]) for flight in flights]


def _state(section: Section, side: int) -> str:
    status = players.status(section, section.event.people[side])
    if won := [title for title, final in _finals(section) if final.winner == side]:
        return tr("You won the {flight}", flight=mid_sentence(won[0]))
    if section.closing:
        return tr("The section is over") if section.event.is_divided else tr("The event is over")
    if section.latest_entry(side).left is not None:
        return capital(status)
    if not section.has_begun:
        return tr("Checked in") if players.is_here(section, section.event.people[side]) else tr("Entered")
    stage = section.current
    booked = stage.entrants[side].booked.get(stage.paired) if side in stage.entrants and stage.seating else None
    now = whereabouts(section).get(side) or status or wording.booking(booked)
    return capital(now or tr("not playing just now"))


def _form(section: Section, side: int) -> Table:
    """A player's whole form, with each match's score from their side. Where a match has several games, those too."""
    form = forms.on_a_phone(section, side)
    *columns, games = form.columns

    def score(match: Match | None) -> str:
        if match is None or match.is_bye or match.result is None:
            return ""
        seat = match.players.index(side)
        if match.result.has_several_games:
            return narrow.score(section, match, seat)
        return tr("adj") if match.is_adjourned else notation.write(match.result.mirrored if seat else match.result)

    if any(row.match and row.match.terms.games > 1 for row in form.rows):
        columns = [*columns, replace(games, heading=tr("Games"))]
    return replace(form, columns=[*columns, Public(tr("Score"), lambda row: score(row.match))])


def _record(section: Section, side: int, person: int, request: Request) -> list[Table]:
    """The tables of a player's games. The card's notes are left out, since they tell whom one must not meet."""
    stage = section.current
    if not section.has_begun:
        return []
    if section.has_teams:
        games = rosters.card(section, section.event.people[person], request).for_the_public()
        return [table for table in games.tables[:1] if table.rows]
    if schedule_of(stage).pairs_all_rounds_at_once and side in stage.entrants and len(section.begun) == 1:
        return [_form(section, side).for_the_public()]
    card = card_table(section, side)
    return [card.for_the_public()] if card.rows else []


def _caveats(section: Section, side: int) -> list[str]:
    entries = [stage.entrants[side] for stage in section.begun if side in stage.entrants]
    return [
        tr("You have {adjustment}.", adjustment=adjustment.told)
        for entry in entries
        for adjustment in entry.adjustments
    ]


@remembered
def _games_by_player(section: Section) -> dict[int, list[Match]]:
    """By player or pair: their matches or boards that have both players, in the order that they were made."""
    found = dict[int, list[Match]]()
    for match in (*matches_now(section).values(), *boards_now(section).values()):
        if len(match.players) == 2 and not match.terms.boards:
            for number in match.players:
                found.setdefault(number, []).append(match)
    return found


def games_of(corner: Corner, person: int) -> list[tuple[int, str]]:
    """The games that a complaint may be about, by id and in words. The likeliest comes first."""
    section, side = corner.section, person if corner.section.has_teams else corner.side
    in_hand = {appointment.match.id for appointment in corner.appointments[:1]}

    def likelihood(match: Match) -> tuple[bool, bool, int]:
        return match.begun, match.id in in_hand, section.finished.get(match.id, section.event.next_id) + match.round

    def words(match: Match) -> str:
        table = tr("table {table}", table=match.board) if match.board else None
        opponent = f"{wording.v()} {section.name(match.opponent(side))}"
        return wording.joined(next_match.when(section, match), table, opponent, between=", ")

    theirs = sorted(_games_by_player(section).get(side, ()), key=likelihood, reverse=True)
    return [(match.id, words(match)) for match in theirs]


def _corner(section: Section, side: int, person: int, request: Request) -> Corner:
    appointments = next_match.next_matches(section, side, person)
    state = "" if appointments else _state(section, side)
    place = _places(section).get(side, "")
    if section.has_teams:
        place = wording.joined(section.event.name(side), place)
    tables = _record(section, side, person, request)
    if fixtures.has_fixtures(section):
        to_play = [match for match in fixtures.of_player(section, side) if not match.done]
        tables += [fixtures.table(section, to_play, tr("Your fixtures"))] if to_play else []
    caveats = next_match.sitting_out(section, side) + _caveats(section, side)
    return Corner(section, side, state, appointments, place, caveats, tables)


def corners(event: Event, person: int, request: Request) -> list[Corner]:
    """A person's part in each of their sections. A section that wants them at a table comes first."""
    sides = _sides(event)[person]
    parts = (_corner(section, side, person, request) for side in sides for section in event.sections_of(side))
    return sorted(parts, key=lambda corner: not corner.is_called)
