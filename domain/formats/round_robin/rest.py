"""The rest of a round robin that was begun by hand, or has left its table."""

from collections import Counter
from itertools import combinations

from domain.formats.round_robin.remaining import fullest_round, in_rounds
from domain.matching.cheapest import Pair
from domain.model.event import Stage
from domain.schedules.seating import Seats, available, lot


def players(stage: Stage) -> list[int]:
    return [number for number, entrant in sorted(stage.entrants.items()) if entrant.active]


def owed(stage: Stage, cycles: int) -> Counter[Pair]:
    """How often two places among `players` have still to meet."""
    met = Counter(frozenset(match.players) for match in stage.matches.values())
    pairs = combinations(enumerate(players(stage)), 2)
    return +Counter({(a, b): cycles - met[frozenset((one, other))] for (a, one), (b, other) in pairs})


def rest(stage: Stage, cycles: int) -> dict[int, list[Seats]]:
    """The pairs of each remaining round. The latest round is filled up first."""
    order, meetings, latest = players(stage), owed(stage, cycles), stage.paired
    free = {entrant.number for entrant in available(stage, latest)} - stage.seating[latest].keys()
    rounds = [fullest_round({(a, b) for a, b in meetings if order[a] in free and order[b] in free})]
    meetings -= Counter(rounds[0])
    for times in range(cycles, 0, -1):
        cycle = {pair for pair, left in meetings.items() if left >= times}
        rounds += in_rounds(len(order), cycle, lot(stage, "rest"))

    had_white = Counter(match.players for match in stage.matches.values() if match.second)
    white_lead = Counter(white for white, _ in had_white.elements())
    white_lead.subtract(black for _, black in had_white.elements())
    seats: dict[int, list[Seats]] = {}
    for round, pairs in enumerate(rounds, latest):
        idle, seats[round] = set(free if round == latest else order), []
        for a, b in pairs:
            ways = (order[a], order[b]), (order[b], order[a])
            white, black = min(ways, key=lambda way: (had_white[way], white_lead[way[0]]))
            had_white[white, black] += 1
            white_lead.update({white: 1, black: -1})
            seats[round].append((white, black))
            idle -= {white, black}
        if len(idle) == 1:
            seats[round].append((idle.pop(), None))
    return seats
