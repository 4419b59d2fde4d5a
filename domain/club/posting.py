"""Posting a closed section to the club. The event file decides; the club follows."""

import datetime as dt
from collections.abc import Iterator

from msgspec.structs import replace

from domain.basics.change import Change
from domain.basics.text import count
from domain.club.club import Club, Member, Placing, Posting, Provenance, Rated
from domain.club.facts import ClubFact, MembersAdded, Posted, Unposted
from domain.club.posted_players import PostedPlayers
from domain.club.wins import wins_and_byes
from domain.formats import schedule_of
from domain.model.boards import boards_of
from domain.model.bracket import all_matches, section_matches
from domain.model.event import Event, Section, Stage, remembered
from domain.model.officials import Closing
from domain.model.people import Person
from domain.model.who_is_who import Particulars


def posting_key(section: Section) -> str:
    return section.event.id if section.number == 1 else f"{section.event.id}/{section.number}"


def _earns_a_ban(section: Section, number: int) -> bool:
    entrants = (stage.entrants[number] for stage in section.begun if number in stage.entrants)
    return any(entrant.walked_out and not entrant.is_spared for entrant in entrants)


def _basis(section: Section, closing: Closing) -> object:
    """What a posting is made from. It is only compared in memory, so no file holds a digest of these names."""
    event = section.event
    people = (event.people[number] for side in section.entrants for number in (side, *event.people[side].made_of))
    return (
        (closing.time, closing.places, section.full_name, event.setup.date, section.setup.rated, section.line_ups),
        [(person.number, person.new_to_club, Particulars.of(person)) for person in people],
        [_earns_a_ban(section, number) for number in section.entrants],
        [(stage.setup.rated, [stage.day_of(round) for round in range(1, stage.paired + 1)]) for stage in section.begun],
        [(match.id, match.result) for stage in section.stages.values() for match in stage.matches.values()],
    )


@remembered
def posting_bases(event: Event) -> dict[str, object]:
    """For each section that the club should hold, by posting key: a value that differs whenever its posting would."""
    closed = ((section, section.closing) for section in event.sections.values() if section.closing)
    return {posting_key(section): _basis(section, closing) for section, closing in closed if not closing.inherited}


def member_of(club: Club, person: Person) -> Member | None:
    """The member that a person surely is, going by their entry alone. A pair or a team is none."""
    if person.made_of or person.is_team:
        return None
    if person.new_to_club:
        return club.by_key(person.member)
    return club.members.get(club.known.recognise(club.as_known_here(Particulars.of(person))).same or 0)


def players_and_sides(section: Section) -> dict[int, int]:
    """Each person who took part -> the entrant that they played as, which may be their pair or their team."""
    seated = {number for match in section_matches(section) for number in match.players}
    people = section.event.people
    sides = {body: number for number in section.entrants if number in seated for body in people[number].bodies}
    if not section.has_teams:
        return sides
    fielded = {number for line_up in section.line_ups for number in line_up}
    return {body: team for body, team in sides.items() if body in fielded}


def _rated(stage: Stage, member: dict[int, int], order: int) -> Iterator[Rated]:
    game_name, key = stage.section.conventions.game, posting_key(stage.section)
    played = [match for match in all_matches(stage).values() if match.done and match.was_played]
    for match in schedule_of(stage).in_rating_order(stage, played):
        day = stage.day_of(match.round)
        for board in boards_of(stage, match) or [match]:
            games = board.result.games if board.result else ()
            for game in (game for game in games if game and game.is_rated):
                # A draw is listed in the order of the seats.
                won, lost = board.players[::-1] if game.winner == 1 else board.players
                drawn, length = game.winner is None, match.terms.length
                yield Rated(order, day, member[won], member[lost], length, game_name, "tournament", drawn, key)


def _placings(section: Section, closing: Closing, sides: dict[int, int], players: PostedPlayers) -> Iterator[Placing]:
    places, (wins, byes) = dict(closing.places), wins_and_byes(section, closing)
    for number, side in sides.items():
        yield replace(
            players.placings[number],
            place=places.get(side, 0),
            main_wins=wins[side, True],
            other_wins=wins[side, False],
            walked_out=_earns_a_ban(section, side),
            main_byes=byes[side, True],
            other_byes=byes[side, False],
        )


def post(club: Club, section: Section, mark: str, source: Provenance, now: dt.datetime) -> Change:
    """Brings the club in line with the section, whose `mark` is empty if the club should not hold it.

    It is safe to repeat, since a posting replaces the one before. It asks nothing, and joins nobody who is in doubt.
    """
    key, closing = posting_key(section), section.closing
    posted = club.postings.get(key)
    if mark == (posted.closed if posted else ""):
        return Change()
    if closing is None or not mark:
        return Change(f"Withdrew the posting of {section.full_name}.", [Unposted(key)])
    sides = players_and_sides(section)
    players = PostedPlayers(club, section.event, key, sides, now)
    member = {number: placing.member for number, placing in players.placings.items()}
    placings = tuple(_placings(section, closing, sides, players))
    before = posted or club.withdrawn.get(key)
    order = before.order if before else club.last_id + 1
    is_rated = section.setup.rated and closing.places and not section.setup.doubles
    stages = [stage for stage in section.begun if is_rated and stage.setup.rated]
    rated = tuple(match for stage in stages for match in _rated(stage, member, order))
    day, game, entered = section.event.setup.date, section.conventions.game, {}
    from_club_start = before is not None and before.from_club_start
    if game == "chess" and rated and not from_club_start:
        people = (section.event.people[number] for number in sides)
        entered = {member[person.number]: person.rating for person in people if person.rating}
    posting = Posting(key, mark, section.full_name, day, game, placings, rated, order, source, entered, from_club_start)
    facts: list[ClubFact] = [MembersAdded(players.guests)] if players.guests else []
    facts += [Posted(posting), *players.changes]
    how = f": {count(len(rated), 'match', 'matches')}" if rated else ", unrated"
    if rated and day > now.date():
        how += f", which the rating list counts from {day}"
    return Change(f"Posted {section.full_name} to the club{how}.", facts, notes=players.notes)
