"""Posting a closed section to the club. The event file decides; the club follows."""

import datetime as dt
import hashlib
from collections.abc import Iterator

from domain.basics.change import Change
from domain.basics.text import count
from domain.club.club import Club, Member, Placing, Posting, Provenance, Rated
from domain.club.facts import ClubFact, MemberChanged, MembersAdded, Posted, Unposted
from domain.club.wins import wins_and_byes
from domain.formats import schedule_of
from domain.model.boards import boards_of
from domain.model.bracket import all_matches, section_matches
from domain.model.event import Event, Section, Stage, remembered
from domain.model.officials import Closing
from domain.model.people import Person


def posting_key(section: Section) -> str:
    return section.event.id if section.number == 1 else f"{section.event.id}/{section.number}"


def _walked_out(section: Section, number: int) -> bool:
    return any(stage.entrants[number].walked_out for stage in section.begun if number in stage.entrants)


def _basis(section: Section, closing: Closing) -> object:
    event = section.event
    people = (event.people[number] for side in section.entrants for number in (side, *event.people[side].made_of))
    return (
        (closing.time, closing.places, section.full_name, event.setup.date, section.setup.rated, section.line_ups),
        [(person.number, person.name, person.member) for person in people],
        [_walked_out(section, number) for number in section.entrants],
        [(stage.setup.rated, [stage.day_of(round) for round in range(1, stage.paired + 1)]) for stage in section.begun],
        [(match.id, match.result) for stage in section.stages.values() for match in stage.matches.values()],
    )


@remembered
def posting_bases(event: Event) -> dict[str, object]:
    """For each section that the club should hold, by posting key: a value that differs whenever its posting would."""
    closed = ((section, section.closing) for section in event.sections.values() if section.closing)
    return {posting_key(section): _basis(section, closing) for section, closing in closed if not closing.inherited}


def new_member(club: Club, number: int, name: str, now: dt.datetime, since: dt.date | None = None) -> Member:
    key = hashlib.sha256(ascii((club.id, number, now.isoformat())).encode()).hexdigest()[:10]
    return Member(number, key, name, since)


def member_of(club: Club, person: Person) -> Member | None:
    """The member that a person was entered as, or else the only one of that name. A pair or a team is none."""
    if person.made_of or person.is_team:
        return None
    namesakes = club.named(person.name)
    return club.by_key(person.member) or (namesakes[0] if len(namesakes) == 1 else None)


def _identify(
    club: Club, section: Section, people: list[Person], now: dt.datetime
) -> tuple[dict[int, int], list[Member]]:
    """Person -> member, and the guests that this takes. Someone is the same member in all the event's postings."""
    postings = [one for one in (*club.withdrawn.values(), *club.postings.values()) if one.event_id == section.event.id]
    earlier = {placing.player: placing for posting in postings for placing in posting.entrants}
    own = {person.number for person in people}
    taken = {
        club.current(one.member)
        for number, one in earlier.items()
        if number not in own and number in section.event.people
    }
    found: dict[int, int] = {}
    guests: list[Member] = []
    first_free = club.next_number
    for person in sorted(people, key=lambda person: club.by_key(person.member) is None):
        known, was = member_of(club, person), earlier.get(person.number)
        if was and not club.by_key(person.member) and (was.name == person.name or known is None):
            known = club.members[club.current(was.member)]
        if known is None or known.number in taken:
            known = new_member(club, first_free + len(guests), person.name, now)
            guests.append(known)
        found[person.number] = known.number
        taken.add(known.number)
    return found, guests


def _rated(stage: Stage, member: dict[int, int], order: int) -> Iterator[Rated]:
    game_name, key = stage.section.conventions.game, posting_key(stage.section)
    played = [match for match in all_matches(stage).values() if match.done and match.was_played]
    for match in schedule_of(stage).in_rating_order(stage, played):
        day = stage.day_of(match.round)
        for one in boards_of(stage, match) or [match]:
            games = one.result.games if one.result else ()
            for game in (game for game in games if game and game.is_rated):
                # A draw is listed in the order of the seats.
                won, lost = one.players[::-1] if game.winner == 1 else one.players
                drawn, length = game.winner is None, match.terms.length
                yield Rated(order, day, member[won], member[lost], length, game_name, "tournament", drawn, key)


def _placings(section: Section, closing: Closing, sides: dict[int, int], member: dict[int, int]) -> Iterator[Placing]:
    places, (wins, byes) = dict(closing.places), wins_and_byes(section, closing)
    for number, side in sides.items():
        yield Placing(
            number,
            member[number],
            section.event.people[number].name,
            places.get(side, 0),
            wins[side, True],
            wins[side, False],
            _walked_out(section, side),
            byes[side, True],
            byes[side, False],
        )


def post(club: Club, section: Section, mark: str, source: Provenance, now: dt.datetime) -> Change:
    """Brings the club in line with the section, whose `mark` is empty if the club should not hold it.

    It is safe to repeat, since a posting replaces the one before.
    """
    key, closing = posting_key(section), section.closing
    posted = club.postings.get(key)
    if mark == (posted.closed if posted else ""):
        return Change()
    if closing is None or not mark:
        return Change(f"Withdrew the posting of {section.full_name}.", [Unposted(key)])
    seated = {number for match in section_matches(section) for number in match.players}
    everyone = section.event.people
    # Person -> the entrant that they played as, which may be their pair or their team.
    sides = {body: number for number in section.entrants if number in seated for body in everyone[number].bodies}
    if section.has_teams:
        fielded = {number for line_up in section.line_ups for number in line_up}
        sides = {body: team for body, team in sides.items() if body in fielded}
    people = [everyone[number] for number in sides]
    member, guests = _identify(club, section, people, now)
    placings = tuple(_placings(section, closing, sides, member))
    before = posted or club.withdrawn.get(key)
    order = before.order if before else club.last_id + 1
    is_rated = section.setup.rated and closing.places and not section.setup.doubles
    stages = [stage for stage in section.begun if is_rated and stage.setup.rated]
    rated = tuple(match for stage in stages for match in _rated(stage, member, order))
    day, game, entered = section.event.setup.date, section.conventions.game, {}
    from_club_start = before is not None and before.from_club_start
    if game == "chess" and rated and not from_club_start:
        entered = {member[person.number]: person.rating for person in people if person.rating}
    posting = Posting(key, mark, section.full_name, day, game, placings, rated, order, source, entered, from_club_start)
    facts: list[ClubFact] = [MembersAdded(guests), Posted(posting)] if guests else [Posted(posting)]
    if game == "chess":
        known = club.members | {guest.number: guest for guest in guests}
        news = {member[one.number]: known[member[one.number]].news_in(one) for one in people}
        facts += [MemberChanged(number, own) for number, own in news.items() if own]
    how = f": {count(len(rated), 'match', 'matches')}" if rated else ", unrated"
    if rated and day > now.date():
        how += f", which the rating list counts from {day}"
    return Change(f"Posted {section.full_name} to the club{how}.", facts)
