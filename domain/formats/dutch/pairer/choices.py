"""The cheapest ways to pair a few players, narrowed down to one. Exact, by weighted matching."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from domain.formats.dutch.pairer.criteria import Cost, digits
from domain.formats.dutch.pairer.players import Pair, Player
from domain.formats.dutch.pairer.unproven import Unproven

#: Matching takes time by the cube of the number of players, and memory by its square.
MOST_PLAYERS = 400
#: rustworkx counts in 128 bits, and needs some of them for its sums.
_HEAVIEST = 2**112

#: What each way of pairing costs, with the higher-ranked player first. A player twice stands for staying unpaired.
Costs = Mapping[Pair, Cost]
#: Each player's opponent, or the player again.
Matching = dict[Player, Player]
#: How much a player is to be kept from an opponent, from 0 up.
Rank = Callable[[Player, Player], int]


def require_few(players: int) -> None:
    if players > MOST_PLAYERS:
        raise Unproven("too many players need exact matching")


def _shortened(costs: Costs) -> tuple[dict[Cost, int], int]:
    """Each cost with its digits no wider than they can get here, and a number that no matching's total reaches."""
    digits_of = cache(lambda cost: dict(digits(cost)))
    costs_of: dict[Player, set[Cost]] = {}
    for (higher, _), cost in costs.items():
        costs_of.setdefault(higher, set()).add(cost)
    most = Counter[int]()
    for player_costs in costs_of.values():
        dearest: dict[int, int] = {}
        for cost in player_costs:
            for position, value in digits_of(cost).items():
                dearest[position] = max(value, dearest.get(position, 0))
        most.update(dearest)
    unit, ceiling = {}, 1
    for position in sorted(most):
        unit[position] = ceiling
        ceiling *= most[position] + 1
    short = {
        cost: sum(unit[position] * value for position, value in digits_of(cost).items()) for cost in set(costs.values())
    }
    return short, ceiling


class Chooser:
    def __init__(self, players: Sequence[Player], costs: Costs) -> None:
        """The players are in the order of 1.2."""
        self._players = players
        short, self._ceiling = _shortened(costs)
        self._open: dict[Player, dict[Player, int]] = {player: {} for player in players}
        for (higher, lower), cost in costs.items():
            self._open[higher][lower] = self._open[lower][higher] = short[cost]
        #: One of the cheapest matchings that are still open.
        self.matching = self._cheapest()

    @property
    def is_possible(self) -> bool:
        """Whether everyone who may not stay unpaired has an opponent."""
        return all(opponent in self._open[player] for player, opponent in self.matching.items())

    def _cheapest(self, tie_breaks: Mapping[Player, Mapping[Player, int]] = {}, scale: int = 1) -> Matching:
        """A cheapest matching, with `tie_breaks` deciding between equals. They must add up to less than `scale`."""
        import rustworkx

        if self._ceiling * scale > _HEAVIEST:
            raise Unproven("the criteria do not fit the matching's weights")
        weights = {player: {other: cost * scale for other, cost in ways.items()} for player, ways in self._open.items()}
        for player, ways in tie_breaks.items():
            for other, weight in ways.items():
                weights[player][other] = weights[other][player] = weights[player][other] + weight
        unpaired = {player: ways.get(player, self._ceiling * scale) for player, ways in weights.items()}
        graph: rustworkx.PyGraph[Player, int] = rustworkx.PyGraph()
        node = dict(zip(self._players, graph.add_nodes_from(self._players), strict=True))
        # The library maximises, so an edge weighs what it saves over leaving both unpaired.
        graph.add_edges_from(
            [
                (node[player], node[other], unpaired[player] + unpaired[other] - weight)
                for player, ways in weights.items()
                for other, weight in ways.items()
                if player.place < other.place
            ]
        )
        matching = {player: player for player in self._players}
        for ends in rustworkx.max_weight_matching(graph, weight_fn=int):
            one, other = (graph[end] for end in ends)
            matching[one], matching[other] = other, one
        return matching

    def make_least(self, players: Sequence[Player], rank: Rank) -> None:
        """Keeps the choices in which these players' ranks have the least sum."""
        ranks = {player: {other: rank(player, other) for other in self._open[player]} for player in players}
        scale = 1 + sum(max(ways.values()) for ways in ranks.values())
        if any(ranks[player][self.matching[player]] for player in players):
            self.matching = self._cheapest(ranks, scale)
        self._ceiling *= scale
        self._open = {
            player: {other: cost * scale for other, cost in ways.items()} for player, ways in self._open.items()
        }
        for player, ways in ranks.items():
            for other, weight in ways.items():
                self._open[player][other] = self._open[other][player] = self._open[player][other] + weight

    def in_turn(self, players: Sequence[Player], rank: Rank) -> None:
        """Keeps the choices that give the first player the least rank, of those the second, and so on."""
        proven = 0
        for at, player in enumerate(players):
            least = min(rank(player, other) for other in self._open[player])
            if at >= proven and rank(player, self.matching[player]) > least:
                proven = at + self._weigh_several(players[at:], rank)
            self._keep(player, rank)

    def _weigh_several(self, players: Sequence[Player], rank: Rank) -> int:
        """Settles as many of the players as one matching's weights have room for, and returns how many."""
        tie_breaks: dict[Player, dict[Player, int]] = {}
        widths, scale = [], 1
        for player in players:
            ranks = {other: rank(player, other) for other in self._open[player]}
            digit = {value: at for at, value in enumerate(sorted(set(ranks.values())))}
            if tie_breaks and self._ceiling * scale * len(digit) > _HEAVIEST:
                break
            tie_breaks[player] = {other: digit[value] for other, value in ranks.items()}
            widths.append(len(digit))
            scale *= len(digit)
        unit = scale
        for (player, digit_of), width in zip(tie_breaks.items(), widths, strict=True):
            unit //= width
            tie_breaks[player] = {other: value * unit for other, value in digit_of.items()}
        self.matching = self._cheapest(tie_breaks, scale)
        return len(tie_breaks)

    def _keep(self, player: Player, rank: Rank) -> None:
        """Closes every way that would give the player another rank than the present one."""
        opponent = self.matching[player]
        present = rank(player, opponent)
        self._close(player, [other for other in self._open[player] if rank(player, other) != present])
        if len(self._open[player]) == 1:
            self._close(opponent, [other for other in self._open[opponent] if other is not player])

    def _close(self, player: Player, others: list[Player]) -> None:
        for other in others:
            del self._open[player][other]
            self._open[other].pop(player, None)


def total(costs: Costs, matching: Matching) -> Cost:
    return sum(costs[player, other] for player, other in matching.items() if player.place <= other.place)
