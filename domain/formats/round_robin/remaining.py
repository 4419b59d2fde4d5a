"""Rounds for the meetings that remain of a round robin which follows no table."""

from collections import Counter
from random import Random

from domain.formats.freeroll.lookahead import disjoint_rounds
from domain.matching.cheapest import Pair, cheapest_matching


def fullest_round(meetings: set[Pair]) -> list[Pair]:
    """As many meetings as can be played at once, favouring the players who have the most left."""
    left = Counter(place for pair in meetings for place in pair)
    most = 2 * max(left.values(), default=0)
    return cheapest_matching({(a, b): most - left[a] - left[b] for a, b in sorted(meetings)})


def in_rounds(players: int, meetings: set[Pair], draw: Random) -> list[list[Pair]]:
    """The meetings, between places counted from 0, shared out into rounds. If full rounds fail, it takes more."""
    left = Counter(place for pair in meetings for place in pair)
    most = max(left.values(), default=0)
    if players % 2 and len(meetings) > most * (players // 2):
        most += 1
    # In an odd field, the place after the last is the bye, for those who have a round to spare.
    byes = [(place, players) for place in range(players) if players % 2 and left[place] < most]
    size = players + players % 2
    fills_every_round = len(meetings) + len(byes) == most * size // 2
    if most and fills_every_round and (full := disjoint_rounds(size, [*sorted(meetings), *byes], most, draw)):
        return [[pair for pair in pairs if pair in meetings] for pairs in full]
    rounds = []
    while meetings:
        rounds.append(fullest_round(meetings))
        meetings = meetings.difference(rounds[-1])
    return rounds
