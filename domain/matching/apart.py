"""Seeding a draw, so that the best, and two who come from one group, meet as late as they can."""

from collections.abc import Sequence
from itertools import zip_longest

from domain.matching.cheapest import cheapest_matching


def seeds_by_line(players: int) -> list[int]:
    """The seed, from 0, of each line in a draw with room for so many. For four: 0, 3, 1, 2."""
    seeds = [0, 1]
    while len(seeds) < players:
        seeds = [line for seed in seeds for line in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def seeded_apart(groups: Sequence[Sequence[int]]) -> list[int]:
    """A seeding order from the groups' rankings: the winners, then the runners-up, and so on.

    Where that leaves a choice, neighbouring groups cross: A1 meets B2, and B1 meets A2.
    """
    if len(groups) == 1:
        return list(groups[0])
    line_of = {seed: line for line, seed in enumerate(seeds_by_line(sum(map(len, groups))))}
    seeds: list[tuple[int, int]] = []
    rounds = max(line_of).bit_length()

    def cost(group: int, seed: int) -> int:
        total = 1
        for other_seed, (other_group, _) in enumerate(seeds):
            meet_in = (line_of[seed] ^ line_of[other_seed]).bit_length()
            if other_group == group:
                total += (2 * len(groups)) ** (rounds - meet_in + 1)
            elif meet_in == 1 and other_group == group ^ 1:
                total -= 1
        return total

    for same_place in zip_longest(*groups):
        tier = [(group, number) for group, number in enumerate(same_place) if number is not None]
        if seeds:
            size = len(tier)
            costs = {(a, size + b): cost(tier[a][0], len(seeds) + b) for a in range(size) for b in range(size)}
            tier = [tier[a] for a, _ in sorted(cheapest_matching(costs), key=lambda pair: pair[1])]
        seeds += tier
    return [number for _, number in seeds]
