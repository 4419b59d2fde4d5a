"""A round of lives: like records meet. Its priorities are weights, each too heavy for all below it to outweigh."""

from collections import Counter

from domain.formats.lives.ranking import lives_left
from domain.matching import sparse
from domain.matching.cheapest import cheapest_matching
from domain.model.event import Stage
from domain.model.kept_apart import forbidden_pairs
from domain.model.scorecard import Scorecard, colours, scorecards, white_lead
from domain.schedules.seating import Seats, lot

#: Two who must not meet still do if nobody else is left, or the event could never end.
_FORBIDDEN = 10**14
#: A rematch costs this times the square of how often the two have met. A difference in lives costs its square.
_REMATCH = 10**7


def claim_to_the_bye(stage: Stage, card: Scorecard) -> tuple[int, int, int]:
    """A key that is lowest for the player who is first in line for the bye."""
    return card.byes, lives_left(stage, card), card.wins


def pair(stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    everyone = scorecards(stage)
    cards = [everyone[number] for number in lot(stage, round).sample(numbers, len(numbers))]
    cards.sort(key=lambda card: -lives_left(stage, card))
    lives = [lives_left(stage, card) for card in cards]
    at = {card.number: index for index, card in enumerate(cards)}
    meetings = [Counter(at[met.rival] for met in card.played if met.rival in at) for card in cards]
    barred = {(at[a], at[b]) for two in forbidden_pairs(stage) if two <= at.keys() for a in two for b in two - {a}}
    clashes = [set(met) for met in meetings]
    for a, b in barred:
        clashes[a].add(b)

    bye, may_get_the_bye = len(cards), list[int]()
    if len(cards) % 2:
        claims = [claim_to_the_bye(stage, card) for card in cards]
        best_claim = min(claims)
        may_get_the_bye = [a for a, claim in enumerate(claims) if claim == best_claim]

    def cost(a: int, b: int) -> int:
        total = (lives[a] - lives[b]) ** 2 + _REMATCH * meetings[a][b] ** 2
        return total + _FORBIDDEN if (a, b) in barred else total

    settled = sparse.obvious(lives, clashes, may_get_the_bye[-1:] + [a for a in may_get_the_bye if clashes[a]])
    rest = set(range(len(cards))).difference(*settled)
    costs = {(a, b): cost(a, b) for a, b in sparse.near(sorted(rest), clashes)}
    costs |= {(a, bye): 0 for a in may_get_the_bye if a in rest}
    pairs = sorted(settled + cheapest_matching(costs), key=lambda two: (two[1] == bye, two))
    return [(cards[a].number, None) if b == bye else _seats(stage, cards[a], cards[b]) for a, b in pairs]


def _seats(stage: Stage, one: Scorecard, other: Scorecard) -> Seats:
    """White goes to whoever has had it less, or else did not have it last."""
    if stage.conventions.colours:
        one, other = sorted((one, other), key=lambda card: (white_lead(card), colours(card).endswith("W")))
    return one.number, other.number
