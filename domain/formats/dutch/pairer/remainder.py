"""3.6: a homogeneous bracket or a remainder, by counting. `by_counting.py` gives the idea."""

from collections import Counter

from domain.formats.dutch.pairer.by_matching import first_transposition
from domain.formats.dutch.pairer.choices import MOST_PLAYERS, Chooser, total
from domain.formats.dutch.pairer.criteria import Cost, colour_cost, may_meet
from domain.formats.dutch.pairer.players import Pair, Player
from domain.formats.dutch.pairer.tally import cheapest_by_preference, least_colour_cost, least_cost, less, tally_of


class Remainder:
    """A homogeneous bracket, or the residents that an MDP-Pairing has left."""

    def __init__(self, players: list[Player], downfloat: dict[Player, Cost]) -> None:
        """`downfloat` has each player's cost as the downfloater, if their number is odd."""
        self._tally = tally_of(players)
        floaters = [(player, downfloat[player]) for player in players if player in downfloat]
        self.target = least_cost(self._tally, cheapest_by_preference(floaters))
        #: The players who can be the downfloater at no more than the target, each with their cost.
        self._downfloat = {
            player: cost
            for player, cost in floaters
            if cost + least_colour_cost(less(self._tally, player.preference)) == self.target
        }
        self._s1, self._s2 = self._subgroups(players)

    def _subgroups(self, players: list[Player]) -> tuple[list[Player], list[Player]]:
        """3.2: S1 and S2. If the downfloater must come from S1, the first exchange that allows it is made (4.3)."""
        s1, s2 = players[: len(players) // 2], players[len(players) // 2 :]
        if self._downfloat and self._downfloat.keys().isdisjoint(s2):
            leaving = next(player for player in reversed(s1) if player in self._downfloat)
            s1.remove(leaving)
            return [*s1, s2[0]], [leaving, *s2[1:]]
        return s1, s2

    def _walk(self) -> list[Pair]:
        """4.2: each of S1 takes the first of S2 that the tally allows. It stops short if someone finds none."""
        pairs: list[Pair] = []
        free, tally, to_spend = list(self._s2), self._tally, self.target
        downfloat = cheapest_by_preference(self._downfloat.items())
        could_float = Counter(player.preference for player in free if player in self._downfloat)
        for player in self._s1:
            tally, ruled_out = less(tally, player.preference), set()
            for opponent in free:
                kind = (opponent.preference, opponent in self._downfloat)
                if kind in ruled_out or not may_meet(player, opponent):
                    continue
                left = could_float - Counter([opponent.preference]) if opponent in self._downfloat else could_float
                afterwards = least_cost(
                    less(tally, opponent.preference), {preference: downfloat[preference] for preference in left}
                )
                if least_colour_cost(tally_of((player, opponent))) + afterwards > to_spend:
                    ruled_out.add(kind)
                elif _pair_cost(player, opponent) + afterwards <= to_spend:
                    break
            else:
                break
            pairs.append((player, opponent))
            free.remove(opponent)
            tally, could_float = less(tally, opponent.preference), left
            to_spend -= _pair_cost(player, opponent)
        return pairs

    def _finish(self, kept: list[Pair]) -> list[Pair] | None:
        """The first transposition that begins with these pairs and reaches the target, by exact matching."""
        taken = {opponent for _, opponent in kept}
        s1, s2 = self._s1[len(kept) :], [player for player in self._s2 if player not in taken]
        costs = {_in_order(one, other): _pair_cost(one, other) for one in s1 for other in s2 if may_meet(one, other)}
        costs |= {(player, player): self._downfloat[player] for player in s2 if player in self._downfloat}
        choices = Chooser([*s1, *s2], costs)
        spent = sum(_pair_cost(*pair) for pair in kept)
        if not choices.is_possible or spent + total(costs, choices.matching) > self.target:
            return None
        return kept + first_transposition(choices, s1)

    def first_on_target(self) -> list[Pair] | None:
        """The first pairs that reach the target, or None. Players whom the walk strands are paired by matching."""
        walked = self._walk()
        if len(walked) == len(self._s1):
            return [_in_order(*pair) for pair in walked]
        kept, step = len(walked), 3
        while kept > 0:
            kept, step = max(0, kept - step), 2 * step
            if 2 * (len(self._s1) - kept) >= MOST_PLAYERS:
                return None
            if pairs := self._finish(walked[:kept]):
                return [_in_order(*pair) for pair in pairs]
        return None


def _in_order(one: Player, other: Player) -> Pair:
    return (one, other) if one.place < other.place else (other, one)


def _pair_cost(one: Player, other: Player) -> Cost:
    return colour_cost(*_in_order(one, other))
