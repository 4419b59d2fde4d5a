"""Why a round is paired as it is. Each format gives its own reasons; here is what they share.

A reason speaks to the player, so that the desk can read it out and a phone can show it.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from domain.basics.language import marked, tr, worded
from domain.model.event import Stage
from domain.model.kept_apart import forbidden_pairs
from domain.model.scorecard import POINT, Scorecard, in_figures, scorecards
from domain.schedules.seating import Seats

MORE_REMATCHES = marked("With that pairing, more players would meet for a second time.")
SECOND_BYE = marked("With that pairing, the bye would go to someone who has had more byes.")
HIGHER_BYE = marked("With that pairing, the bye would go to someone who stands higher.")
KEPT_APART = marked("With that pairing, two players would meet whom the organiser keeps apart.")


class Reason(Struct, frozen=True):
    #: What scripts know the reason by.
    code: str
    text: str

    @property
    def is_private(self) -> bool:
        """Whether the reason tells who must not meet whom, which only the desk may know."""
        return self.code == "forbidden"


class Priority(Struct, frozen=True):
    """Something that a format keeps as low as it can in a round."""

    code: str
    #: The `marked` sentence for a round that is worse in this priority.
    text: str
    measure: Callable[[Sequence[Seats]], int]


def undecided() -> Reason:
    return Reason("unknown", tr("Rondel cannot name the rule that decides this one."))


def the_lots_rule() -> Reason:
    return Reason("lot", tr("Between pairings that are equally good, the lot decides."))


def by_lot() -> Reason:
    return Reason("lot", tr("That pairing would have been just as good, and the lot decided."))


class Reasons:
    """The reasons for one round. An opponent of None is the bye."""

    def __init__(self, stage: Stage, round: int, pairs: Sequence[Seats]) -> None:
        """`stage` is as it stood when the round was paired."""
        self.stage, self.round, self.pairs = stage, round, pairs
        self.opponents: dict[int, int | None] = dict(pairs) | {second: first for first, second in pairs if second}

    @cached_property
    def cards(self) -> dict[int, Scorecard]:
        return scorecards(self.stage, self.round - 1)

    def points(self, units: int) -> str:
        return in_figures(self.stage, units / POINT)

    def others(self, number: int, other: int | None) -> list[int]:
        """Those who would be left to pair if these two met."""
        return [player for player in self.stage.entrants if player in self.opponents and player not in (number, other)]

    def float_of(self, number: int) -> Literal["up", "down"] | None:
        return None

    def why(self, number: int) -> list[Reason]:
        return [self.scores(number)]

    def why_not(self, number: int, other: int | None) -> list[Reason]:
        return [self.forbidden(number, other) or self.met_before(number, other) or undecided()]

    def scores(self, number: int) -> Reason:
        score, opponent = self.points(self.cards[number].points), self.opponents[number]
        if opponent is None:
            return Reason("score", tr("Your score was {score}, and you have the bye.", score=score))
        name, theirs = self.stage.name(opponent), self.points(self.cards[opponent].points)
        if score == theirs:
            return Reason("score", tr("You and {name} had the same score, {score}.", name=name, score=score))
        return Reason(
            "score", tr("Your score was {score}, and {name} had {theirs}.", score=score, name=name, theirs=theirs)
        )

    def forbidden(self, number: int, other: int | None) -> Reason | None:
        if other is None or frozenset((number, other)) not in forbidden_pairs(self.stage, self.round):
            return None
        return Reason("forbidden", tr("The organiser keeps you and {name} apart.", name=self.stage.name(other)))

    def met_before(self, number: int, other: int | None) -> Reason | None:
        rounds = [met.round for met in self.cards[number].played if met.opponent == other]
        if not rounds:
            return None
        return Reason("met", tr("You met {name} in round {round}.", name=self.stage.name(other), round=rounds[-1]))

    def weighed(self, instead: Sequence[Seats], priorities: Sequence[Priority]) -> Reason | None:
        """The first priority in which another round is worse than this one. None if it is no worse."""
        for priority in priorities:
            ours, theirs = priority.measure(self.pairs), priority.measure(instead)
            if ours != theirs:
                return Reason(priority.code, worded(priority.text)) if theirs > ours else None
        return None

    def kept_apart(self) -> Priority:
        forbidden = forbidden_pairs(self.stage, self.round)
        return Priority("forbidden", KEPT_APART, lambda pairs: sum(frozenset(pair) in forbidden for pair in pairs))


class ByTheTable(Reasons):
    """A round robin's reasons."""

    def why(self, number: int) -> list[Reason]:
        return [Reason("table", tr("Everyone meets everyone, in an order that was fixed before play."))]

    def why_not(self, number: int, other: int | None) -> list[Reason]:
        return self.why(number)


def games(pairs: Sequence[Seats]) -> list[tuple[int, int]]:
    return [(first, second) for first, second in pairs if second]


def byes(pairs: Sequence[Seats]) -> list[int]:
    return [first for first, second in pairs if second is None]
