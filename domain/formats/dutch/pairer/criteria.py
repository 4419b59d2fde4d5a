"""Article 2: what is forbidden, and what a candidate costs within its own bracket.

A cost is one whole number with a digit for each criterion, the weightiest first. So costs add up, and the lower of two
is the better by 3.8.1.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from domain.formats.dutch.pairer.colours import colour_by_preference
from domain.formats.dutch.pairer.players import OPPOSITE, Colour, Pair, Player, Strength, colour_difference
from domain.formats.dutch.pairer.unproven import Unproven

Cost = int

#: A digit holds any count of players.
_DIGIT_BITS = 16
#: The most different scores that a bracket may hold.
_SCORES = 12
_positions = count()


def _digit() -> Cost:
    return 1 << _DIGIT_BITS * next(_positions)


def _digit_for_each_score() -> list[Cost]:
    """Digits for a criterion "taken in descending order": one at a higher score outweighs any number at a lower."""
    return [_digit() for _ in range(_SCORES)]


# The criteria, from the lightest up.
C21 = _digit_for_each_score()  # As C19, two rounds ago
C20 = _digit_for_each_score()  # As C18, two rounds ago
C19 = _digit_for_each_score()  # Score differences of MDPs' opponents who floated up last round
C18 = _digit_for_each_score()  # Score differences of MDPs who floated down last round
C17 = _digit()  # As C15, two rounds ago
C16 = _digit()  # As C14, two rounds ago
C15 = _digit()  # MDPs' opponents who floated up last round
C14 = _digit()  # Resident downfloaters who floated down last round
C13 = _digit()  # Players denied a strong preference
C12 = _digit()  # Players denied their preference
C11 = _digit()  # Topscorers and their opponents with one colour three times in a row
C10 = _digit()  # Topscorers and their opponents with a colour difference beyond 2
C9 = _digit()  # Unplayed games of whoever gets the bye
C8_SCORES = _digit_for_each_score()  # C7 in the following bracket
C8 = _digit()  # C6 in the following bracket
C7 = _digit_for_each_score()  # Scores of downfloaters
C6 = _digit()  # Downfloaters
C5 = _digit()  # The score of whoever gets the bye
C4 = _digit()  # Players who are left without an opponent


def digits(cost: Cost) -> Iterator[tuple[int, int]]:
    """The position and the value of each digit that is not 0."""
    while cost:
        position = (cost.bit_length() - 1) // _DIGIT_BITS
        value, cost = divmod(cost, 1 << _DIGIT_BITS * position)
        yield position, value


def criterion_at(one: Cost, other: Cost) -> int:
    """The number of the weightiest criterion, from C10 on, in which two costs differ."""
    lowest_digits = (C10, C11, C12, C13, C14, C15, C16, C17, C18[0], C19[0], C20[0], C21[0])
    return next(number for number, digit in enumerate(lowest_digits, 10) if one // digit != other // digit)


def may_meet(one: Player, other: Player) -> bool:
    """C1 and C3: whether two players may be paired."""
    if other.number in one.barred:
        return False
    both_must_have_one_colour = one.preference == other.preference and one.preference.strength == Strength.ABSOLUTE
    return not both_must_have_one_colour or one.is_topscorer or other.is_topscorer


def _topscorer_cost(player: Player, colour: Colour) -> Cost:
    colours, cost = (*player.colours, colour), 0
    if abs(colour_difference(colours)) > 2:
        cost += C10
    if colours[-3:] == (colour, colour, colour):
        cost += C11
    return cost


def colour_cost(higher: Player, lower: Player) -> Cost:
    """C10 to C13: what a pair's colours cost."""
    higher_wish, lower_wish = higher.preference, lower.preference
    if higher_wish.colour is None or higher_wish.colour != lower_wish.colour:
        return 0
    denied = min(higher_wish.strength, lower_wish.strength)
    cost = C12 if denied == Strength.MILD else C12 + C13
    if denied == Strength.ABSOLUTE and (allotted := colour_by_preference(higher, lower)):
        colour, _ = allotted
        cost += _topscorer_cost(higher, colour) + _topscorer_cost(lower, OPPOSITE[colour])
    return cost


def _has_been_beyond_2(player: Player) -> bool:
    return any(abs(colour_difference(player.colours[:games])) > 2 for games in range(3, len(player.colours) + 1))


class Bracket:
    """1.3.2: the moved-down players (MDPs) and the residents, both in the order of 1.2."""

    def __init__(self, mdps: Sequence[Player], residents: Sequence[Player]) -> None:
        self.mdps, self.residents, self.players = mdps, residents, [*mdps, *residents]
        self.score = residents[0].score
        scores = sorted({player.score for player in self.players})
        if len(scores) > _SCORES:
            raise Unproven("a bracket holds too many different scores")
        has_topscorer = any(player.is_topscorer for player in self.players)
        if has_topscorer and any(map(_has_been_beyond_2, self.players)):
            # Only pairing by hand leads here, and gacrux then counts C10 otherwise than it is worded.
            raise Unproven("a colour difference has been beyond 2 already")
        #: A score's rank in the bracket, from 0 for the residents' own.
        self.level = {score: level for level, score in enumerate(scores)}

    def is_mdp(self, player: Player) -> bool:
        return player.score > self.score

    def pair_cost(self, higher: Player, resident: Player) -> Cost:
        cost = colour_cost(higher, resident)
        if self.is_mdp(higher):
            level = self.level[higher.score]
            if resident.float_last_round == "up":
                cost += C15 + C19[level]
            if resident.float_two_rounds_ago == "up":
                cost += C17 + C21[level]
        return cost

    def downfloat_cost(self, player: Player) -> Cost:
        """An MDP's score difference is the same against every resident. Only the Limbo makes it greater (C18, C20)."""
        level, is_mdp = self.level[player.score], self.is_mdp(player)
        cost = C6 + C7[level] if is_mdp else C6
        if player.float_last_round == "down":
            cost += C18[level] if is_mdp else C14
        if player.float_two_rounds_ago == "down":
            cost += C20[level] if is_mdp else C16
        return cost


class Candidate(Struct, frozen=True):
    """3.3: one way to pair a bracket."""

    pairs: list[Pair]
    #: The players left unpaired, in the order of 1.2.
    downfloaters: list[Player]
