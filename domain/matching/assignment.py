"""A cheapest way to pair everyone, for costs that are too large for the matching library's 128 bits.

Let each player choose an opponent, with nobody chosen twice. That is the assignment problem, which is much easier than
matching. Every pairing is such a choice, at twice its cost. So if the cheapest choice is mutual, no pairing is cheaper.
"""

from collections.abc import Collection, Mapping

from domain.matching.cheapest import Pair


class _Assignment:
    """The cheapest choices of the players who have been added, by shortest augmenting paths."""

    def __init__(self, ways: Mapping[int, Mapping[int, int]]) -> None:
        """`ways` has each player's possible opponents, and what each costs."""
        self._ways = ways
        #: What is added to the cost of choosing an opponent. With it, everyone's choice is their cheapest.
        self._price = dict.fromkeys(ways, 0)
        #: For each opponent who has been chosen, the player who chose them.
        self.chosen_by: dict[int, int] = {}

    def add(self, newcomer: int) -> bool:
        """Gives one more player a choice, and moves others to make room. False if there is no room."""
        price, chosen_by = self._price, self.chosen_by
        distance = {opponent: cost + price[opponent] for opponent, cost in self._ways[newcomer].items()}
        settled: dict[int, int] = {}
        # For an opponent on a path, the one whom their new chooser gives up.
        given_up: dict[int, int] = {}
        while distance:
            nearest = min(distance, key=distance.__getitem__)
            settled[nearest] = distance.pop(nearest)
            if nearest not in chosen_by:
                break
            ways = self._ways[chosen_by[nearest]]
            so_far = settled[nearest] - ways[nearest] - price[nearest]
            for opponent in ways.keys() - settled.keys():
                further = so_far + ways[opponent] + price[opponent]
                if opponent not in distance or further < distance[opponent]:
                    distance[opponent], given_up[opponent] = further, nearest
        else:
            return False
        for opponent, reached_at in settled.items():
            price[opponent] += settled[nearest] - reached_at
        while nearest in given_up:
            chosen_by[nearest] = chosen_by[given_up[nearest]]
            nearest = given_up[nearest]
        chosen_by[nearest] = newcomer
        return True


def cheapest_if_mutual(players: Collection[int], costs: Mapping[Pair, int]) -> list[Pair] | None:
    """The cheapest pairs that seat all the players, each in order. None if this method did not find them."""
    ways: dict[int, dict[int, int]] = {player: {} for player in players}
    for (one, other), cost in costs.items():
        ways[one][other] = ways[other][one] = cost
    assignment = _Assignment(ways)
    if not all(map(assignment.add, players)):
        return None
    chosen_by = assignment.chosen_by
    if any(chosen_by[player] != opponent for opponent, player in chosen_by.items()):
        return None
    return sorted((one, other) for one, other in chosen_by.items() if one < other)
