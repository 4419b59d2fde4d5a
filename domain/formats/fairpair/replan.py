"""Mending a FairPair schedule after a late entry or a withdrawal."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from domain.basics.change import Change
from domain.basics.text import count, listing
from domain.formats.fairpair.colours import to_swap
from domain.matching.cheapest import Pair, cheapest_matching
from domain.model.event import Stage
from domain.model.facts.base import after, apply
from domain.model.facts.matches import Paired, paired
from domain.model.kept_apart import forbidden_pairs
from domain.model.match import Match
from domain.schedules.seating import Seats, available, end_abandoned, seat, update_terms

# Costs, from the heaviest down; a rating gap weighs less than any of them.
_SECOND_BYE = 10**12
_NEW_MATCH = 10**8


def replan(stage: Stage, fresh: Collection[int] = ()) -> Change:
    """Changes as few unplayed matches as it can, and says whose forms are out of date.

    `fresh` are the ids of matches that nobody has seen yet.
    """
    facts = end_abandoned(stage.matches.values(), lambda number: stage.entrants[number].active)
    facts += update_terms(stage)
    trial = after(stage, facts)
    for round in sorted(stage.seating):
        if fact := _mend_round(trial, round):
            apply(trial.event, fact)
            facts.append(fact)
    if facts or fresh:
        changed = {id for id, match in trial.matches.items() if stage.matches.get(id) != match}
        if turn := [trial.matches[id] for id in sorted(to_swap(list(trial.matches.values()), changed.union(fresh)))]:
            facts.append(paired(trial, [match.swapped() for match in turn], turn))
            apply(trial.event, facts[-1])
    names = [trial.name(number) for number in _outdated_forms(stage, trial) if trial.entrants[number].active]
    out_of_date = f"The matches of {listing(names, most=40)} have changed. Print {count(len(names), 'form')} again."
    notes = [out_of_date] if names else []
    playing = {number for match in trial.matches.values() if match.second for number in match.players}
    if idle := [number for number, entrant in trial.entrants.items() if entrant.active and number not in playing]:
        notes.append(f"No opponent is free in any round for {listing(map(trial.name, idle))}.")
    return Change(facts=facts, notes=notes)


def _outdated_forms(before: Stage, now: Stage) -> list[int]:
    touched: set[int] = set()
    for one, other in ((before, now), (now, before)):
        for id, match in one.matches.items():
            if other.matches.get(id) is not match:
                touched.update(match.players)
    return [number for number in sorted(touched) if _form(now, number) != _form(before, number)]


def _form(stage: Stage, number: int) -> list[Match | None]:
    """What is printed on a player's form: their matches, without ids or results."""
    matches = (stage.match_of(number, round) for round in range(1, stage.setup.rounds + 1))
    return [replace(match.with_result(None), id=0) if match and match.second else None for match in matches]


def _mend_round(stage: Stage, round: int) -> Paired | None:
    matches, forbidden = stage.round(round), forbidden_pairs(stage)
    movable = [match for match in matches if not match.begun]
    settled = {number for match in matches if match.begun for number in match.players}
    free = [entrant.number for entrant in available(stage, round) if entrant.number not in settled]
    is_free = set(free)
    playable = (match for match in movable if is_free.issuperset(match.players))
    sound = [match for match in playable if frozenset(match.players) not in forbidden]
    if len(sound) == len(movable) and sum(len(match.players) for match in sound) == len(free):
        return None

    # A round that is over changes only to give someone who returns the match that became a bye.
    if all(match.is_bye for match in movable) and len(free) < 2:
        return None

    matched = [(free[a], free[b]) for a, b in cheapest_matching(_costs(stage, round, free, sound)) if b < len(free)]
    has_opponent = {number for pair in matched for number in pair}
    pairs: list[Seats] = [*matched, *((number, None) for number in free if number not in has_opponent)]

    wanted = {frozenset(filter(None, pair)) for pair in pairs}
    gone = [match for match in movable if frozenset(match.players) not in wanted]
    existing = {frozenset(match.players) for match in movable}
    added = [pair for pair in pairs if frozenset(filter(None, pair)) not in existing]
    taken = {match.board for match in matches} - {match.board for match in gone}
    return paired(stage, seat(stage, round, added, stage.event.next_id, taken), gone)


def _costs(stage: Stage, round: int, free: list[int], sound: list[Match]) -> dict[Pair, int]:
    """The cost of each pair of places in `free`. The place after the last is the bye, and a sound match costs 0."""
    at, forbidden = {number: index for index, number in enumerate(free)}, forbidden_pairs(stage)
    costs = {}
    for match in sound:
        if match.second:
            a, b = sorted(at[number] for number in match.players)
            costs[a, b] = 0
    kept = {index for pair in costs for index in pair}
    rating = [int(stage.strength(number)) for number in free]
    for a in set(range(len(free))) - kept:
        elsewhere = (stage.match_of(free[a], other) for other in stage.seating if other != round)
        met = {match.opponent(free[a]) for match in elsewhere if match}
        for b in range(len(free)):
            if a != b and free[b] not in met and frozenset((free[a], free[b])) not in forbidden:
                costs[min(a, b), max(a, b)] = _NEW_MATCH + abs(rating[a] - rating[b])
    if len(free) % 2:
        byes = Counter(match.first for match in stage.matches.values() if match.is_bye and match.round != round)
        costs |= {(a, len(free)): _SECOND_BYE * byes[number] + rating[a] for a, number in enumerate(free)}
    return costs
