"""A FreeRoll round. Its priorities are weights, each too heavy for all below it to outweigh."""

from itertools import combinations, islice
from math import gcd
from random import Random

from domain.formats.freeroll.lookahead import by_rising_cost, disjoint_rounds
from domain.matching import sparse
from domain.matching.cheapest import Pair, cheapest_matching
from domain.model.event import Stage
from domain.model.kept_apart import forbidden_pairs
from domain.model.scorecard import scorecards
from domain.schedules.seating import Seats, blame_forbidden, lot

# After this many pairings that would force a later rematch, settle for one known not to.
_CANDIDATES = 400


def is_small(stage: Stage, players: int) -> bool:
    """Whether a field is so small that one round could force a rematch in a later one."""
    return players + players % 2 < 2 * stage.setup.rounds


def pair(stage: Stage, round: int, numbers: list[int], looks_ahead: bool = True) -> list[Seats]:
    draw = lot(stage, round)
    everyone = scorecards(stage)
    cards = [everyone[number] for number in draw.sample(numbers, len(numbers))]
    cards.sort(key=lambda card: -card.points)
    order = [card.number for card in cards]
    at = {number: index for index, number in enumerate(order)}
    unit = gcd(*(card.points for card in cards)) or 1
    score = [card.points // unit for card in cards]
    met = [{at[other] for other in card.met if other in at} for card in cards]
    barred = {(min(at[n] for n in two), max(at[n] for n in two)) for two in forbidden_pairs(stage) if two <= at.keys()}
    players, size = len(cards), len(cards) + len(cards) % 2
    small = is_small(stage, players)

    # The weights, from the lightest up: a gap in score, the bye's score, a further bye, a rematch.
    spread = score[0] - score[-1] + 1
    bye_score = players * spread**2
    bye_again = bye_score * (spread + 1)
    rematch = bye_again * (round + 1)
    byes = [bye_again * card.byes + bye_score * (points - score[-1]) for card, points in zip(cards, score, strict=True)]
    byes = byes if players % 2 else []

    clashes = [set(others) for others in met]
    for a, b in barred:
        clashes[a].add(b)
        clashes[b].add(a)
    cheapest_bye = min(byes, default=0)
    may_get_the_bye = [a for a, cost in enumerate(byes) if cost == cheapest_bye]
    settled = [] if small else sparse.obvious(score, clashes, may_get_the_bye)
    rest = sorted(set(range(players)).difference(*settled))
    edges = combinations(rest, 2) if small else sparse.near(rest, clashes)
    costs = {(a, b): (score[a] - score[b]) ** 2 + (rematch if b in met[a] else 0) for a, b in edges}
    costs |= {(a, players): byes[a] for a in rest if byes}
    allowed = {edge: cost for edge, cost in costs.items() if edge not in barred}

    pairs = None
    if small and looks_ahead:
        fresh = {edge: cost for edge, cost in allowed.items() if cost < bye_again}
        pairs = _looking_ahead(size, fresh, stage.setup.rounds - round, draw)
    pairs = pairs or settled + cheapest_matching(allowed)
    if len(pairs) < size // 2:
        needed = cheapest_matching({edge: int(edge in barred) for edge in costs})
        raise blame_forbidden(stage, ((order[a], order[b]) for a, b in needed if (a, b) in barred), f"Round {round}")
    pairs.sort(key=lambda two: (two[1] == players, -score[two[0]], -score[two[1] % players], two))
    return [(order[a], order[b] if b < players else None) for a, b in pairs]


def _looking_ahead(size: int, fresh: dict[Pair, int], later: int, draw: Random) -> list[Pair] | None:
    """The cheapest round that leaves as many of the later rounds as can be had free of repeats."""
    for ahead in range(min(later, size - 2), 0, -1):
        plan = disjoint_rounds(size, fresh, ahead + 1, draw)
        if plan is None:
            continue
        for candidate in islice(by_rising_cost(size, fresh), _CANDIDATES):
            if disjoint_rounds(size, sorted(fresh.keys() - candidate), ahead, draw):
                return candidate
        return min(plan, key=lambda pairs: sum(fresh[two] for two in pairs))
    return None
