"""Article 1: what the rules know of a player when a round is paired."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from domain.formats.dutch.pairer.unproven import Unproven
from domain.model.event import Stage
from domain.model.kept_apart import forbidden_pairs
from domain.model.scorecard import Encounter, Scorecard, games_in_a_round, scorecards, units

Colour = Literal["white", "black"]
Float = Literal["down", "up"]
#: The virtual points of an acceleration, in units, by a player's number and a round.
VirtualPoints = Mapping[tuple[int, int], int]

OPPOSITE: dict[Colour, Colour] = {"white": "black", "black": "white"}


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Preference(NamedTuple):
    colour: Colour | None
    strength: Strength


class Player(Struct, frozen=True, eq=False, kw_only=True):
    #: The player's number in the event.
    number: int
    #: The tournament pairing number.
    tpn: int
    #: The place in the order of 1.2, counted from 0.
    place: int
    #: The score, including any virtual points, penalties and bonuses.
    score: int
    #: The colours of the games that were played.
    colours: tuple[Colour, ...]
    preference: Preference
    float_last_round: Float | None
    float_two_rounds_ago: Float | None
    #: The numbers of those already met (C1), and of those who are forbidden.
    barred: Collection[int]
    may_have_bye: bool
    unplayed_games: int
    is_topscorer: bool


Pair = tuple[Player, Player]


def colour_difference(colours: tuple[Colour, ...]) -> int:
    """1.6: games with White less games with Black."""
    return colours.count("white") - colours.count("black")


def preference(colours: tuple[Colour, ...]) -> Preference:
    """1.7: the colour that a player is due, and how strongly."""
    if not colours:
        return Preference(None, Strength.NONE)
    difference = colour_difference(colours)
    evens_out: Colour = "black" if difference > 0 else "white"
    alternates = OPPOSITE[colours[-1]]
    has_two_alike = len(colours) > 1 and colours[-1] == colours[-2]
    if abs(difference) > 1 and has_two_alike and evens_out != alternates:
        # Only pairing by hand leads here, and the article does not say which gives way.
        raise Unproven("a player has an absolute preference for both colours")
    if abs(difference) > 1:
        return Preference(evens_out, Strength.ABSOLUTE)
    if has_two_alike:
        return Preference(alternates, Strength.ABSOLUTE)
    if difference:
        return Preference(evens_out, Strength.STRONG)
    return Preference(alternates, Strength.MILD)


class _History:
    """The rounds before the one that is being paired."""

    def __init__(self, stage: Stage, round: int, virtual_points: VirtualPoints) -> None:
        self.cards, self._virtual_points = scorecards(stage, round - 1), virtual_points
        scoring, games = stage.setup.scoring, games_in_a_round(stage)
        self.win, self._loss = units(scoring.win) * games, units(scoring.loss) * games

    def score_before(self, number: int, round: int) -> int:
        earned = sum([met.points for met in self.cards[number].encounters[: round - 1]])
        return earned + self._virtual_points.get((number, round), 0)

    def float_in(self, number: int, round: int) -> Float | None:
        """1.4: the float that a player had in a round, if any."""
        if round < 1:
            return None
        met = self.cards[number].encounters[round - 1]
        if met.kind != "played":
            return "down" if met.kind == "bye" or met.points > self._loss else None
        score, rival_score = self.score_before(number, round), self.score_before(met.rival, round)
        if score == rival_score:
            return None
        return "down" if score > rival_score else "up"

    def rules_out_the_bye(self, met: Encounter) -> bool:
        """C2: whether a round bars the player from the pairing-allocated bye."""
        return met.kind == "bye" or (met.kind != "played" and met.points >= self.win)


def _colours(card: Scorecard) -> tuple[Colour, ...]:
    return tuple(["white" if met.first else "black" for met in card.played])


def _pairing_numbers(stage: Stage, round: int, present: Collection[int]) -> dict[int, int]:
    """Each player's pairing number. Only those who have been part of a pairing count (C.04.2, late entries)."""
    taking_part = set(present).union(*(seated for earlier, seated in stage.seating.items() if earlier < round))
    return {number: tpn for tpn, number in enumerate(filter(taking_part.__contains__, stage.seeding), 1)}


def ranked(
    stage: Stage, round: int, numbers: Collection[int], virtual_points: VirtualPoints, adjustments: Mapping[int, int]
) -> list[Player]:
    """The players who are to be paired, in the order of 1.2.

    `adjustments` has the sum of a player's penalties and bonuses. As in gacrux, it moves the player to another
    scoregroup, but has no say in who floated earlier or who is a topscorer.
    """
    history, tpn = _History(stage, round, virtual_points), _pairing_numbers(stage, round, numbers)
    unadjusted = {number: history.score_before(number, round) for number in numbers}
    score = {number: points + adjustments.get(number, 0) for number, points in unadjusted.items()}
    forbidden = defaultdict[int, set[int]](set)
    for two in forbidden_pairs(stage, round):
        for number in two:
            forbidden[number] |= two
    is_last_round, most_points = round == stage.setup.rounds, history.win * (round - 1)
    players = []
    for place, number in enumerate(sorted(numbers, key=lambda number: (-score[number], tpn[number]))):
        card = history.cards[number]
        colours = _colours(card)
        player = Player(
            number=number,
            tpn=tpn[number],
            place=place,
            score=score[number],
            colours=colours,
            preference=preference(colours),
            float_last_round=history.float_in(number, round - 1),
            float_two_rounds_ago=history.float_in(number, round - 2),
            barred=card.met | forbidden[number],
            may_have_bye=not any(map(history.rules_out_the_bye, card.encounters)),
            unplayed_games=round - 1 - len(colours),
            # Article 1.8
            is_topscorer=is_last_round and 2 * unadjusted[number] > most_points,
        )
        players.append(player)
    return players
