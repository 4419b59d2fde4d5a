"""How the best round with one given pair compares with the round that the rules made (3.8)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from domain.formats.dutch.pairer.criteria import Bracket, Candidate, Cost, criterion_at
from domain.formats.dutch.pairer.players import Player
from domain.formats.dutch.pairer.round import best_candidate
from domain.formats.dutch.pairer.unproven import Incomplete, Unproven

#: Each player's opponent. None is the bye.
Opponents = Mapping[Player, Player | None]
#: The criterion of a round that is as good, but comes later in the order of article 4.
LATER = 0


class Verdict(Struct, frozen=True):
    #: The number of the first criterion in which the other round is worse, or LATER.
    criterion: int
    #: The score of the bracket in which it is. None for C4 and C5, which are about the whole round.
    score: int | None = None


class Step(Struct, frozen=True):
    """A bracket, as a round has paired it."""

    bracket: Bracket
    made: Candidate

    @property
    def cost(self) -> Cost:
        pairs, floaters = self.made.pairs, self.made.downfloaters
        return sum(self.bracket.pair_cost(*pair) for pair in pairs) + sum(map(self.bracket.downfloat_cost, floaters))

    @property
    def floated(self) -> tuple[int, list[int]]:
        """C6 and C7."""
        return len(self.made.downfloaters), [player.score for player in self.made.downfloaters]


def _scoregroups(players: Sequence[Player]) -> list[list[Player]]:
    return [list(group) for _, group in groupby(players, lambda player: player.score)]


def steps(players: Sequence[Player], opponents: Opponents) -> Iterator[Step]:
    """A round's brackets, from the top."""
    floaters: list[Player] = []
    for residents in _scoregroups(players):
        bracket, pairs, floaters = Bracket(floaters, residents), [], []
        for player in bracket.players:
            opponent = opponents[player]
            if opponent is None or opponent.score < bracket.score:
                floaters.append(player)
            elif player.place < opponent.place:
                pairs.append((player, opponent))
        yield Step(bracket, Candidate(pairs, floaters))


def _best_with(kept: Sequence[Step], players: Sequence[Player], one: Player, other: Player | None) -> Opponents:
    """The best round that has this pair, and begins with the brackets that are `kept`.

    The pair costs the same in every such round, so the others are simply paired without it.
    """
    pairs = [pair for step in kept for pair in step.made.pairs]
    groups = [
        [player for player in group if player not in (one, other)] for group in _scoregroups(players)[len(kept) :]
    ]
    floaters = [player for step in kept[-1:] for player in step.made.downfloaters if player not in (one, other)]
    for at, residents in enumerate(groups):
        if residents:
            following, rest = groups[at + 1 : at + 2], [player for group in groups[at + 2 :] for player in group]
            made = best_candidate(Bracket(floaters, residents), following[0] if following else [], rest)
            pairs, floaters = pairs + made.pairs, made.downfloaters
    if len(floaters) > 1 or not all(player.may_have_bye for player in floaters):
        raise Incomplete
    opponents: dict[Player, Player | None] = dict.fromkeys(floaters) | {one: other}
    for first, second in pairs + ([(one, other)] if other else []):
        opponents[first], opponents[second] = second, first
    return opponents


def _bye(round: Sequence[Step]) -> Player | None:
    return next(iter(round[-1].made.downfloaters), None)


def _differences(real: Sequence[Step], instead: Sequence[Step]) -> Iterator[tuple[Verdict, bool]]:
    """The criteria in which two rounds differ, the weightiest first, and whether `instead` is the worse."""
    bye, other_bye = _bye(real), _bye(instead)
    if bye and other_bye and bye.score != other_bye.score:
        yield Verdict(5), other_bye.score > bye.score
    at = next(at for at, step in enumerate(real) if step.made != instead[at].made)
    ours, theirs, score = real[at], instead[at], real[at].bracket.score
    if ours.floated != theirs.floated:
        yield Verdict(6 if ours.floated[0] != theirs.floated[0] else 7, score), theirs.floated > ours.floated
    if at + 1 < len(real) and real[at + 1].floated != instead[at + 1].floated:
        yield Verdict(8, score), instead[at + 1].floated > real[at + 1].floated
    only_the_bye_floats = ours.made.downfloaters == [bye] and theirs.made.downfloaters == [other_bye]
    if bye and other_bye and only_the_bye_floats and bye.unplayed_games != other_bye.unplayed_games:
        yield Verdict(9, score), other_bye.unplayed_games > bye.unplayed_games
    if ours.cost != theirs.cost:
        yield Verdict(criterion_at(ours.cost, theirs.cost), score), theirs.cost > ours.cost
    yield Verdict(LATER, score), True


def verdict(players: Sequence[Player], real: Sequence[Step], one: Player, other: Player | None) -> Verdict:
    """Why two players who may meet do not. Raises `Unproven` if that cannot be told for certain."""
    first_affected = next(
        at for at, step in enumerate(real) if any(one in pair or other in pair for pair in step.made.pairs)
    )
    found = Verdict(4)
    # The brackets above stay as they are, unless changing them saves a criterion that they look ahead to.
    for kept in range(first_affected, -1, -1):
        try:
            instead = _best_with(real[:kept], players, one, other)
        except Incomplete:
            continue
        found, is_worse = next(_differences(real, list(steps(players, instead))))
        if not is_worse:
            raise Unproven("the round is not the one that the rules make")
        if found.criterion != 5 and not (kept == first_affected and found.criterion in (6, 7)):
            break
    return found
