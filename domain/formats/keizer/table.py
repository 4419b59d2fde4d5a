"""The Keizer table: every place has a value, and a win earns the opponent's.

The 1956 example is the model. After each round all rounds so far are scored again with the values from before it,
and the new order hands out new values.
"""

from collections.abc import Collection, Mapping
from fractions import Fraction
from math import lcm
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.basics import limits
from domain.basics.language import marked
from domain.model.event import Stage
from domain.model.record import Record
from domain.model.results import WIN
from domain.model.scorecard import Encounter, Scorecard
from domain.model.setup import Rules

#: Re-valuing until the order is stable can go round in circles.
MOST_PASSES = 20
HIGHEST_TOP = 100_000

#: A share of the player's own value, such as `2/3` or `35%`, or whole points, such as `20`.
PAY = r"[0-9]{1,4}/[1-9][0-9]{0,3}|[0-9]{1,3}(\.[0-9]{1,4})?%|[0-9]{1,5}"
Pay = Annotated[str, Meta(pattern=f"^({PAY})$")]
RoundCount = Annotated[int, Meta(ge=0, le=limits.ROUNDS)]


class KeizerRules(Record, Rules, frozen=True, kw_only=True, tag_field="format", tag="keizer"):
    #: The value of first place. Without one it follows the size of the table.
    top: Annotated[int, Meta(ge=1, le=HIGHEST_TOP)] | None = None
    own_value: bool = True
    revalue: Literal["no", "once", "until stable"] = "once"
    bye: Pay = "2/3"
    duty: Pay = "2/3"
    excused: Pay = "1/3"
    no_notice: Pay = "0"
    before_joining: Pay = "0"
    #: How many of a player's absences are paid in full. Without a number, all are.
    paid_absences: RoundCount | None = None
    further_absences: Literal["unpaid", "halved"] = "unpaid"
    leavers: Literal["stay", "leave"] = "stay"
    against_leaver: Pay = "75%"
    rematch_distance: RoundCount = 8


class Earning(Struct, frozen=True, gc=False):
    """What one round brings a player, whatever the values turn out to be."""

    round: int
    #: Why there was no game, such as `excused`. For a game, its outcome; None while it is postponed.
    what: str | int | None
    amount: Fraction
    #: The player whose value the amount is a share of. Without one, it is points.
    of: int | None = None
    opponent: int | None = None
    is_over_the_limit: bool = False


class KeizerTable(Struct, frozen=True):
    #: The players from the top, without those who have left the table.
    order: list[int]
    #: What each player's place is worth now.
    values: dict[int, int]
    scores: dict[int, Fraction]
    earnings: dict[int, list[Earning]]
    #: Round -> the values that it was scored with. Round 0 stands for the player's own value.
    scored_with: dict[int, dict[int, int]]


def is_share(pay: str) -> bool:
    return not pay.isdecimal()


def amount_of(pay: str) -> Fraction:
    return Fraction(pay.removesuffix("%")) / 100 if pay.endswith("%") else Fraction(pay)


def start_order(stage: Stage, numbers: Collection[int]) -> list[int]:
    return sorted(numbers, key=lambda number: (-stage.strength(number), number))


def top_value(rules: KeizerRules, players: int) -> int:
    """The value of first place. Unless it is set, it is about three times the bottom value."""
    return rules.top or max(players, 3 * (players - 1) // 2)


def _reason(rules: KeizerRules, card: Scorecard, met: Encounter) -> tuple[str, str]:
    """Why someone had no game, and what that pays."""
    if met.kind == "bye":
        return marked("bye"), rules.bye
    if card.entrant.booked.get(met.round) == "duty":
        return marked("club duty"), rules.duty
    if card.entrant.is_booked_off(met.round):
        return marked("excused"), rules.excused
    if met.kind == "not entered":
        return marked("before joining"), rules.before_joining
    return marked("no notice"), rules.no_notice


def _game(rules: KeizerRules, number: int, met: Encounter, listed: Collection[int]) -> Earning:
    if met.match and met.match.is_adjourned:
        return Earning(met.round, None, Fraction(0), opponent=met.rival)
    what, share = met.outcome, Fraction(met.outcome, WIN)
    if met.rival in listed:
        return Earning(met.round, what, share, met.rival, met.rival)
    pay = rules.against_leaver
    return Earning(met.round, what, share * amount_of(pay), number if is_share(pay) else None, met.rival)


def _earnings(rules: KeizerRules, card: Scorecard, listed: Collection[int]) -> list[Earning]:
    earned, absences = [], 0
    for met in card.encounters:
        if met.kind in ("played", "forfeit"):
            earned.append(_game(rules, card.number, met, listed))
        elif met.kind not in ("open", "withdrawn"):
            what, pay = _reason(rules, card, met)
            amount, too_many = amount_of(pay), 0
            if amount and what in ("excused", "no notice") and rules.paid_absences is not None:
                absences += 1
                if (too_many := absences - rules.paid_absences) > 0:
                    amount = amount / 2**too_many if rules.further_absences == "halved" else Fraction(0)
            share_of = card.number if is_share(pay) else None
            earned.append(Earning(met.round, what, amount, share_of, is_over_the_limit=too_many > 0))
    return earned


def keizer_table(stage: Stage, cards: Mapping[int, Scorecard], through: int, left: Collection[int]) -> KeizerTable:
    """The table after round `through`. It is replayed from round 1, so a correction needs nothing more."""
    rules = stage.rules(KeizerRules)
    listed = cards.keys() - left if rules.leavers == "leave" else set(cards)
    start, top = start_order(stage, listed), top_value(rules, len(listed))
    earnings = {number: _earnings(rules, cards[number], listed) for number in start}

    # Whole numbers of one small unit are as exact as fractions, and many times quicker to add.
    unit = lcm(*(earning.amount.denominator for earned in earnings.values() for earning in earned))
    paying = {
        number: [
            (earning.round, earning.amount.numerator * unit // earning.amount.denominator, earning.of)
            for earning in earned
            if earning.amount
        ]
        for number, earned in earnings.items()
    }

    def valued(order: list[int]) -> dict[int, int]:
        return {number: max(1, top - above) for above, number in enumerate(order)}

    def score(number: int, last: int) -> int:
        own_value = unit * scored_with[0][number] if rules.own_value else 0
        return own_value + sum(
            [units * (scored_with[round][of] if of else 1) for round, units, of in paying[number] if round <= last]
        )

    order, scored_with = start, {0: valued(start)}
    scores = {number: score(number, 0) for number in start}
    for last in range(1, through + 1):
        for _ in range(MOST_PASSES if rules.revalue == "until stable" else 1):
            rescored = (0, last) if rules.revalue == "no" else range(last + 1)
            scored_with |= dict.fromkeys(rescored, valued(order))
            scores = {number: score(number, last) for number in start}
            before, order = order, sorted(start, key=scores.__getitem__, reverse=True)
            if order == before:
                break
    exact = {number: Fraction(units, unit) for number, units in scores.items()}
    return KeizerTable(order, valued(order), exact, earnings, scored_with)
