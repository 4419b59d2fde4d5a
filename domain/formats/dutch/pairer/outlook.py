"""What a bracket's downfloaters cost in the brackets below: C4, C5, C8 and C9.

Weighing the whole field for every bracket is what makes a pairer slow. So an outlook weighs only the nearest players,
and hopes for the best from the others. Hope can only make a candidate look cheaper. If it `comes_true` for the
candidate that is chosen, no other can be better; if not, the bracket is paired again under a wider outlook.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from domain.formats.dutch.pairer.choices import Chooser, require_few, total
from domain.formats.dutch.pairer.criteria import C4, C5, C8, C8_SCORES, C9, Bracket, Cost, may_meet
from domain.formats.dutch.pairer.players import Pair, Player

#: How many players are tried as the odd one out before a hope is given up.
_TRIES = 12


def _without(players: Sequence[Player], left_out: Player) -> list[Player]:
    return [player for player in players if player is not left_out]


def _split_a_pair(pairs: list[Pair], one: Player, other: Player) -> bool:
    """Finds opponents for two players who cannot meet each other."""
    for at, pair in enumerate(pairs):
        for first, second in (pair, pair[::-1]):
            if may_meet(one, first) and may_meet(other, second):
                pairs[at] = (one, first)
                pairs.append((other, second))
                return True
    return False


def _pair_off(players: Sequence[Player]) -> bool:
    """Whether a quick try finds everyone an opponent. Only a yes is certain."""
    pairs: list[Pair] = []
    waiting: list[Player] = []
    for player in players:
        if opponent := next((other for other in waiting if may_meet(other, player)), None):
            waiting.remove(opponent)
            pairs.append((opponent, player))
        else:
            waiting.append(player)
    return all(_split_a_pair(pairs, one, other) for one, other in zip(waiting[::2], waiting[1::2], strict=True))


class Outlook:
    """The nearest outlook: it hopes that the following bracket pairs every MDP, and all residents but an odd one."""

    def __init__(self, bracket: Bracket, following: Sequence[Player], rest: Sequence[Player]) -> None:
        """`following` is the next scoregroup, and `rest` is everyone below that."""
        self.bracket, self.following, self.rest = bracket, following, rest
        everyone = [*bracket.players, *following, *rest]
        self.has_bye = len(everyone) % 2 == 1
        #: The scores that the bye could have, the lowest first (C2, C5).
        self.bye_scores = sorted({player.score for player in everyone if player.may_have_bye})
        self._known: dict[object, Cost] = {}

    @property
    def in_view(self) -> Sequence[Player]:
        """The players below the bracket who are weighed."""
        return []

    def ways_on(self, player: Player) -> dict[Player, Cost]:
        """What each opponent in view costs for a downfloater or a player below, and what it costs to have none."""
        return {player: 0}

    def comes_true(self, downfloaters: Sequence[Player]) -> bool:
        if not downfloaters:
            return self._can_complete([*self.following, *self.rest])
        next_bracket = [*downfloaters, *self.following]
        if len(next_bracket) % 2 == 0:
            return _pair_off(next_bracket) and self._can_complete(self.rest)
        return any(
            _pair_off(_without(next_bracket, odd_one)) and self._can_complete([odd_one, *self.rest])
            for odd_one in reversed(self.following[-_TRIES:])
        )

    def _can_complete(self, players: Sequence[Player]) -> bool:
        """Whether the players can all be paired (C4), with the lowest possible bye (C5). Only a yes is certain."""
        if not self.has_bye:
            return _pair_off(players)
        lowest = [player for player in players if player.may_have_bye and player.score == self.bye_scores[0]]
        return any(_pair_off(_without(players, bye)) for bye in lowest[-_TRIES:])

    @cached_property
    def costs_in_view(self) -> dict[Pair, Cost]:
        require_few(len(self.in_view))
        return {(player, other): cost for player in self.in_view for other, cost in self.ways_on(player).items()}

    def _continued(self, downfloaters: Sequence[Player]) -> tuple[Chooser, Cost]:
        """The best matching of the downfloaters and the players in view, and its cost."""
        costs = {(player, other): cost for player in downfloaters for other, cost in self.ways_on(player).items()}
        costs |= self.costs_in_view
        choices = Chooser([*downfloaters, *self.in_view], costs)
        return choices, total(costs, choices.matching) if choices.is_possible else 2 * C4

    def cost_of(self, downfloater: Player | None) -> Cost:
        """The cost in the brackets below if the bracket has this one downfloater, or none."""
        return 0

    def least_cost_of(self, downfloater: Player) -> Cost:
        """The cost of a downfloater who had met nobody: a lower bound, with only a few kinds of player to weigh."""
        return self.cost_of(replace(downfloater, barred=()))


class _Weighing(Outlook):
    def cost_of(self, downfloater: Player | None) -> Cost:
        if downfloater is None:
            return self._continued([])[1]
        # Downfloaters who have the same ways on cost the same.
        ways = self.ways_on(downfloater)
        alike = (ways.pop(downfloater, None), *ways.items())
        if alike not in self._known:
            self._known[alike] = self._continued([downfloater])[1]
        return self._known[alike]

    def _opponents(self, player: Player, among: Sequence[Player]) -> list[Player]:
        return [other for other in among if other.place > player.place and may_meet(player, other)]

    def _floating_on(self, player: Player) -> Cost:
        """C8: the cost of being a downfloater of the following bracket."""
        if player.score >= self.bracket.score:
            return C8 + C8_SCORES[self.bracket.level[player.score]]
        return C8 if self.following and player.score == self.following[0].score else 0


class FollowingBracket(_Weighing):
    """An outlook that weighs the following bracket, and hopes that the rest of the field takes in whoever is left."""

    @property
    def in_view(self) -> Sequence[Player]:
        return self.following

    def ways_on(self, player: Player) -> dict[Player, Cost]:
        return dict.fromkeys(self._opponents(player, self.following), 0) | {player: self._floating_on(player)}

    def comes_true(self, downfloaters: Sequence[Player]) -> bool:
        matching = self._continued(downfloaters)[0].matching
        return self._can_complete([*(player for player, other in matching.items() if player is other), *self.rest])


class WholeField(_Weighing):
    """An outlook that weighs everyone below, and so needs no hope. To stay unpaired is to have the bye."""

    #: C9 holds only in a bracket that has one downfloater.
    counts_unplayed_games = True

    @property
    def in_view(self) -> Sequence[Player]:
        return [*self.following, *self.rest]

    def ways_on(self, player: Player) -> dict[Player, Cost]:
        ways = dict.fromkeys(self._opponents(player, self.following), 0)
        ways |= dict.fromkeys(self._opponents(player, self.rest), self._floating_on(player))
        if self.has_bye and player.may_have_bye:
            ways[player] = C4 + C5 * self.bye_scores.index(player.score) + self._floating_on(player)
            if self.counts_unplayed_games and player.score >= self.bracket.score:
                ways[player] += C9 * player.unplayed_games
        return ways

    def comes_true(self, downfloaters: Sequence[Player]) -> bool:
        return self._continued(downfloaters)[1] < 2 * C4


def ever_wider(bracket: Bracket, following: Sequence[Player], rest: Sequence[Player]) -> Iterator[Outlook]:
    nearest = Outlook(bracket, following, rest)
    bye_is_from_here = nearest.has_bye and all(score >= bracket.score for score in nearest.bye_scores)
    if not bye_is_from_here:
        yield nearest
        if rest:
            yield FollowingBracket(bracket, following, rest)
    yield WholeField(bracket, following, rest)
