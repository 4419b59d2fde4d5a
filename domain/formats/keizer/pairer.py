"""A Keizer evening: neighbours in the table meet, unless they met too recently."""

from collections.abc import Mapping

from domain.formats.keizer.table import KeizerRules, keizer_table
from domain.matching import sparse
from domain.matching.cheapest import Pair, cheapest_matching
from domain.model.event import Stage
from domain.model.kept_apart import forbidden_pairs
from domain.model.scorecard import Scorecard, colours, scorecards, white_lead
from domain.schedules.seating import Seats, blame_forbidden

# Costs, from the heaviest down. Colours that are left uneven cost 1 each.
_FORBIDDEN = 10**18
_EARLY_REMATCH = 10**13
#: A rematch costs this times the square of how many rounds early it is, so a forced one repeats the oldest game.
_TOO_SOON = 10**6
#: A pair costs this times the square of the number of players who stand between the two.
_PLACE_GAP = 10


def too_recent(stage: Stage, card: Scorecard, round: int) -> dict[int, int]:
    """The opponents whom a player should not meet again yet, each with the round that they last met in."""
    distance = stage.rules(KeizerRules).rematch_distance
    return {met.rival: met.round for met in card.played if round - met.round <= distance}


def table_order(stage: Stage, round: int, numbers: list[int]) -> list[int]:
    cards, present = scorecards(stage), set(numbers)
    left = {number for number, card in cards.items() if card.entrant.left is not None}
    return [number for number in keizer_table(stage, cards, round - 1, left).order if number in present]


def pair(stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    cards, order = scorecards(stage), table_order(stage, round, numbers)
    forbidden, blamed = forbidden_pairs(stage), list[Pair]()
    # The bye moves up from the first in line only if that keeps apart two who must not meet.
    for bye in _in_line_for_the_bye(order, cards):
        pairs = neighbours(stage, round, [cards[number] for number in order if number != bye], forbidden)
        broken = [two for two in pairs if frozenset(two) in forbidden]
        if not broken:
            seats = [_seats(stage, cards[higher], cards[lower]) for higher, lower in pairs]
            return seats if bye is None else [*seats, (bye, None)]
        blamed = blamed or broken
    raise blame_forbidden(stage, blamed, f"Round {round}")


def _in_line_for_the_bye(order: list[int], cards: Mapping[int, Scorecard]) -> list[int | None]:
    """The candidates for the bye, from the bottom up, with those who have had none first. `[None]` if even."""
    if len(order) % 2 == 0:
        return [None]
    from_the_bottom = order[::-1]
    return [*sorted(from_the_bottom, key=lambda number: cards[number].byes > 0)]


def neighbours(
    stage: Stage, round: int, cards: list[Scorecard], forbidden: set[frozenset[int]], fixed: Pair | None = None
) -> list[Pair]:
    """The cheapest pairs, from the top. Cards are in table order. The `fixed` two meet in any case."""
    distance = stage.rules(KeizerRules).rematch_distance
    at = {card.number: index for index, card in enumerate(cards)}
    recent = [too_recent(stage, card, round) for card in cards]
    leads = [white_lead(card) for card in cards]
    clashes = [{at[other] for other in opponents if other in at} for opponents in recent]
    for one, other in (two for two in forbidden if len(two) == 2 and two <= at.keys()):
        clashes[at[one]].add(at[other])
        clashes[at[other]].add(at[one])

    def cost(a: int, b: int) -> int:
        total = _PLACE_GAP * (b - a - 1) ** 2
        if last_met := recent[a].get(cards[b].number):
            total += _EARLY_REMATCH + _TOO_SOON * (last_met + distance + 1 - round) ** 2
        if frozenset((cards[a].number, cards[b].number)) in forbidden:
            total += _FORBIDDEN
        if stage.conventions.colours:
            white, black = sorted((leads[a], leads[b]))
            total += abs(white + 1) + abs(black - 1)
        return total

    free = [a for a, card in enumerate(cards) if card.number not in (fixed or ())]
    pairs = cheapest_matching({(a, b): cost(a, b) for a, b in sparse.near(free, clashes)})
    return [(cards[a].number, cards[b].number) for a, b in pairs] + ([fixed] if fixed else [])


def _seats(stage: Stage, higher: Scorecard, lower: Scorecard) -> Seats:
    if not stage.conventions.colours:
        return higher.number, lower.number

    def has_had_white(card: Scorecard, other: Scorecard) -> tuple[int, int, list[bool]]:
        """A key that is higher for more White: on balance, then twice running, then when these two last met."""
        running = {"WW": 1, "BB": -1}.get(colours(card)[-2:], 0)
        return white_lead(card), running, [met.first for met in card.played if met.opponent == other.number][-1:]

    if has_had_white(higher, lower) < has_had_white(lower, higher):
        return higher.number, lower.number
    return lower.number, higher.number
