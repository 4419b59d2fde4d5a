"""Posting a closed event to the club. The event file decides; the club follows."""

import datetime as dt
import hashlib
from collections.abc import Iterator

from domain.bracket import all_matches, winner
from domain.change import Change
from domain.club.club import Club, Entrant, Member, Posting, Rated
from domain.club.facts import MembersAdded, Posted, Unposted
from domain.event import MAIN, Event, Match, Player
from domain.formats.flights import was_played
from domain.results import DRAW, LOSS
from domain.text import count


def close_mark(event: Event) -> str:
    """Differs whenever the posting would. Empty while the event is open."""
    if event.closing is None:
        return ""
    setup = event.setup
    players = [(player.number, player.name, player.member, player.walked_out) for player in event.players.values()]
    what = (event.closing.time.isoformat(), event.closing.places, setup.name, str(setup.date), setup.rated, players)
    results = [(match.id, match.result) for match in event.matches.values()]
    return hashlib.sha256(ascii((what, results)).encode()).hexdigest()[:16]


def new_member(club: Club, number: int, name: str, now: dt.datetime, since: dt.date | None = None) -> Member:
    key = hashlib.sha256(ascii((club.id, number, name, now.isoformat())).encode()).hexdigest()[:10]
    return Member(number, key, name, since)


def member_of(club: Club, player: Player) -> Member | None:
    """The member that a player was entered as, or else the only one of that name."""
    namesakes = club.named(player.name)
    return club.by_key(player.member) or (namesakes[0] if len(namesakes) == 1 else None)


def _identify(club: Club, event: Event, players: list[Player], now: dt.datetime) -> tuple[dict[int, int], list[Member]]:
    before = club.postings.get(event.id) or club.withdrawn.get(event.id)
    earlier = {entrant.player: entrant for entrant in (before.entrants if before else ())}
    found: dict[int, int] = {}
    guests: list[Member] = []
    taken, first_free = set(), club.next_number
    for player in sorted(players, key=lambda player: club.by_key(player.member) is None):
        known, was = member_of(club, player), earlier.get(player.number)
        if was and not club.by_key(player.member) and (was.name == player.name or known is None):
            known = club.members[club.current(was.member)]
        if known is None or known.number in taken:
            known = new_member(club, first_free + len(guests), player.name, now)
            guests.append(known)
        found[player.number] = known.number
        taken.add(known.number)
    return found, guests


def _games(event: Event, played: list[Match], member: dict[int, int], order: int) -> Iterator[Rated]:
    setup = event.setup
    for match in played:
        outcome = match.outcome
        for game in outcome.played(0) if outcome and outcome.rated else ():
            won, lost = (member[number] for number in match.players[:: -1 if game == LOSS else 1])
            yield Rated(order, setup.date, won, lost, match.length, setup.game, "tournament", game == DRAW, event.id)


def post(club: Club, event: Event, now: dt.datetime) -> Change:
    """Brings the club in line with the event. Safe to repeat, since a posting replaces the one before."""
    mark, posted = close_mark(event), club.postings.get(event.id)
    if mark == (posted.closed if posted else ""):
        return Change()
    if event.closing is None:
        return Change(f"Withdrew the posting of {event.setup.name}.", [Unposted(event.id)])
    matches = list(all_matches(event).values())
    seated = {number for match in matches for number in match.players}
    players = [player for player in event.players.values() if player.number in seated]
    member, guests = _identify(club, event, players, now)
    # A Swiss is rated round by round. A bracket has no common rounds, so it goes by the order of its results.
    arrival = {id: at for at, id in enumerate(event.finished)}
    played = [match for match in matches if match.done and was_played(match)]
    played.sort(key=lambda match: (arrival.get(match.id, 0), 0) if match.flight else (match.round, match.id))
    places, wins = dict(event.closing.places), {number: [0, 0] for number in seated}
    for match in played:
        if (number := winner(match)) and (match.flight or match.round <= event.closing.through):
            wins[number][match.flight not in ("", MAIN)] += 1
    entrants = tuple(
        Entrant(
            p.number,
            member[p.number],
            p.name,
            places.get(p.number, 0),
            wins[p.number][0],
            wins[p.number][1],
            p.walked_out,
        )
        for p in players
    )
    before = posted or club.withdrawn.get(event.id)
    order = before.order if before else club.last_id + 1
    rated = tuple(_games(event, played, member, order)) if event.setup.rated and places else ()
    posting = Posting(event.id, mark, event.setup.name, event.setup.date, event.setup.game, entrants, rated, order)
    text = f"Posted {event.setup.name} to the club" + (
        f": {count(len(rated), 'match', 'matches')}." if rated else ", unrated."
    )
    return Change(text, [*([MembersAdded(guests)] if guests else []), Posted(posting)])
