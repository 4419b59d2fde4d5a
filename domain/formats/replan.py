"""Mending a schedule that was paired in advance, after a late entry or a withdrawal."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from domain.change import Change
from domain.event import Event, Match
from domain.facts import Paired, ResultSet, after, apply
from domain.formats.colours import swapped, to_swap
from domain.formats.format import Seats, available, seat
from domain.formats.matching import cheapest_matching
from domain.formats.swiss import update_terms
from domain.progress import unfinished
from domain.ranking.performance import strength
from domain.results import write_games
from domain.text import count, listing

# From the heaviest down; a rating gap weighs less than any of them.
_SECOND_BYE = 10**12
_NEW_MATCH = 10**8


def replan(event: Event, fresh: Collection[int] = ()) -> Change:
    """Changes as few unplayed matches as it can, and says whose forms are out of date.

    `fresh` are the ids of matches that nobody has seen yet.
    """
    if not event.matches or event.closing:
        return Change()
    facts = end_abandoned(event) + update_terms(event).facts
    trial = after(event, facts)
    for round in sorted(event.seating):
        if fact := _mend_round(trial, round):
            apply(trial, fact)
            facts.append(fact)
    if facts or fresh:
        changed = {id for id, match in trial.matches.items() if event.matches.get(id) != match}
        if turn := sorted(to_swap(list(trial.matches.values()), changed.union(fresh))):
            facts.append(Paired([swapped(trial.matches[id]) for id in turn], dict.fromkeys(turn)))
            apply(trial, facts[-1])
    both = ((event, trial), (trial, event))
    touched = {
        n for one, other in both for id, m in one.matches.items() if other.matches.get(id) is not m for n in m.players
    }
    reprint = [number for number in sorted(touched) if _form(trial, number) != _form(event, number)]
    names = [trial.name(number) for number in reprint if trial.players[number].active]
    notes = [f"Print {count(len(names), 'form')} again: {listing(names, most=40)}."] if names else []
    return Change(facts=facts, notes=notes)


def end_abandoned(event: Event) -> list[Any]:
    """A match that a leaver had begun counts with the games played."""
    return [
        ResultSet(match.id, match.players[0], match.players[1], write_games(begun.sides[0], ended=True), match.result)
        for match in unfinished(event)
        if (begun := match.outcome) and not all(event.players[number].active for number in match.players)
    ]


def _form(event: Event, number: int) -> list[Match | None]:
    own = (event.match_of(number, round) for round in range(1, event.setup.rounds + 1))
    return [replace(match, id=0, result=None) if match and match.second else None for match in own]


def _mend_round(event: Event, round: int) -> Paired | None:
    matches, forbidden = event.round(round), event.forbidden()
    movable = [match for match in matches if not match.begun]
    settled = {number for match in matches if match.begun for number in match.players}
    free = [player.number for player in available(event, round) if player.number not in settled]
    at = {number: index for index, number in enumerate(free)}
    sound = [m for m in movable if at.keys() >= set(m.players) and frozenset(m.players) not in forbidden]
    if len(sound) == len(movable) and sum(len(match.players) for match in sound) == len(free):
        return None

    # A round that is over changes only to give someone who returns the match that became a bye.
    if all(match.is_bye for match in movable) and len(free) < 2:
        return None

    costs = {(min(at[n] for n in m.players), max(at[n] for n in m.players)): 0 for m in sound if m.second}
    kept = {index for pair in costs for index in pair}
    rating = [int(strength(event.setup, event.players[number])) for number in free]
    for a in set(range(len(free))) - kept:
        met = {m.opponent(free[a]) for r in event.seating if r != round and (m := event.match_of(free[a], r))}
        for b in range(len(free)):
            if a != b and free[b] not in met and frozenset((free[a], free[b])) not in forbidden:
                costs[min(a, b), max(a, b)] = _NEW_MATCH + abs(rating[a] - rating[b])
    if len(free) % 2:
        byes = Counter(match.first for match in event.matches.values() if match.second is None and match.round != round)
        costs |= {(a, len(free)): _SECOND_BYE * byes[number] + rating[a] for a, number in enumerate(free)}
    found = [(free[a], free[b]) for a, b in cheapest_matching(costs) if b < len(free)]
    paired = {number for pair in found for number in pair}
    pairs: list[Seats] = [*found, *((number, None) for number in free if number not in paired)]

    wanted = {frozenset(filter(None, pair)) for pair in pairs}
    gone = [match for match in movable if frozenset(match.players) not in wanted]
    there = {frozenset(match.players) for match in movable}
    added = [pair for pair in pairs if frozenset(filter(None, pair)) not in there]
    taken = {match.board for match in matches} - {match.board for match in gone}
    return Paired(seat(event, round, added, event.next_id, taken), {match.id: match.result for match in gone})
