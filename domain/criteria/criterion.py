"""A ranking is an ordered list of criteria, each of which splits a tied group."""

from collections.abc import Callable
from copy import copy
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import marked, tr, worded
from domain.basics.text import figure, in_a_row, ordinal
from domain.model.event import Stage
from domain.model.results import DRAW, WIN
from domain.model.scorecard import POINT, Scorecard, in_figures, round_worth
from domain.model.setup import TeamScore


class Scoreboard:
    """Everyone's scorecard after one round."""

    def __init__(self, stage: Stage, through: int, final: bool, predetermined: bool, cards: dict[int, Scorecard]):
        self.stage, self.through, self.final, self.cards = stage, through, final, cards
        #: FIDE's word for pairings that were fixed before play, where unplayed rounds count differently.
        self.predetermined = predetermined
        self.scoring = stage.setup.scoring
        self.memo: dict[Any, Any] = {}
        #: Which of a team's two scores the cards' points are. A player's count as match points.
        self.score: TeamScore = self.scoring.primary

    @property
    def round_win(self) -> int:
        """What a won round gives."""
        return round_worth(self.stage, WIN, self.score)

    @property
    def round_draw(self) -> int:
        return round_worth(self.stage, DRAW, self.score)

    def with_cards(self, cards: dict[int, Scorecard]) -> "Scoreboard":
        changed = copy(self)
        changed.cards, changed.memo = cards, {}
        return changed

    def other(self) -> "Scoreboard":
        """The same rounds, by the teams' other score."""
        if "other" not in self.memo:
            other = self.with_cards({number: card.by_other_score() for number, card in self.cards.items()})
            other.score = "GP" if self.score == "MP" else "MP"
            other.memo["other"], self.memo["other"] = self, other
        known: Scoreboard = self.memo["other"]
        return known

    def on(self, score: TeamScore) -> "Scoreboard":
        return self if score == self.score else self.other()

    def short_name(self, number: int) -> str:
        return self.stage.event.short_name(number)

    def has_left(self, card: Scorecard) -> bool:
        """Whether a player counts as having left. In an earlier round's standings, one who left later is still in."""
        left = card.entrant.left
        if left is None:
            return False
        return self.final or left < self.through or self.through >= self.stage.paired


class Term(Struct, frozen=True, gc=False):
    """One part of a sum: a player's number or a word, and what it adds."""

    source: int | str
    units: int
    cut: bool = False
    #: Why the term is not simply the opponent's score.
    why: str = ""


class Criterion(Struct, frozen=True):
    title: str
    #: The column's heading. A criterion without one is not shown as a column.
    heading: str
    #: A value for each player of a tied group. Higher is better, and None is worst.
    measure: Callable[[Scoreboard, list[int]], dict[int, float | None]]
    #: How one player's value came about, given the group that it was measured in.
    explain: Callable[[Scoreboard, int, list[int]], str]
    #: The value is a place within the group, so lower is better; 0 means that it did not apply.
    is_place: bool = False
    lower_wins: bool = False
    #: The value is shown whole, or with as many decimals as it takes to tell neighbours apart.
    is_rating: bool = False
    #: The value is a sum of points, and is written as the stage's points are.
    is_a_sum: bool = False
    #: Gives new values to a group that `measure` leaves level, from its order by the criteria that follow.
    overrule: Callable[[Scoreboard, list[list[int]]], dict[int, float | None]] | None = None
    #: What the column shows for a player in a tied group, where the value itself would tell little.
    shown: Callable[[Scoreboard, int, list[int]], str] | None = None
    #: Adds what is particular to this variant to the title, as in `Buchholz cut 1`.
    varied: Callable[[str], str] = str

    @property
    def name(self) -> str:
        """The title in the reader's language."""
        return self.varied(worded(self.title))

    def written(self, stage: Stage, value: float, decimals: int = 3) -> str:
        """A value as people read it. A place reads `2nd`, so that it cannot be taken for points."""
        if self.is_place:
            return ordinal(int(value))
        return in_figures(stage, value) if self.is_a_sum else figure(value, decimals=decimals)


def each(
    title: str,
    heading: str,
    value: Callable[[Scoreboard, Scorecard], float | None],
    explain: Callable[[Scoreboard, Scorecard], str],
) -> Criterion:
    """A criterion that does not depend on who else is tied."""

    def measure(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
        # A criterion that overrules has the later ones measured twice.
        known = field.memo.setdefault(value, {})
        for number in group:
            if number not in known:
                known[number] = value(field, field.cards[number])
        return {number: known[number] for number in group}

    return Criterion(title, heading, measure, lambda field, number, _: explain(field, field.cards[number]))


def summed(title: str, heading: str, terms: Callable[[Scoreboard, Scorecard], list[Term]]) -> Criterion:
    def total(field: Scoreboard, card: Scorecard) -> float:
        return sum([term.units for term in terms(field, card) if not term.cut]) / POINT

    def explain(field: Scoreboard, card: Scorecard) -> str:
        def word(term: Term) -> str:
            source = field.short_name(term.source) if isinstance(term.source, int) else worded(term.source)
            why = f" [{worded(term.why)}]" if term.why else ""
            text = f"{source} {in_figures(field.stage, term.units / POINT)}{why}"
            return tr("({term} cut)", term=text) if term.cut else text

        return in_a_row(map(word, terms(field, card))) or tr("nothing to add")

    return replace(each(title, heading, total, explain), is_a_sum=True)


def outcome_against(outcome: int, name: str) -> str:
    """A loss, a draw or a win in words, such as `beat Lind`."""
    if outcome == DRAW:
        return tr("drew with {name}", name=name)
    return tr("beat {name}", name=name) if outcome == WIN else tr("lost to {name}", name=name)


def _explain_points(field: Scoreboard, card: Scorecard) -> str:
    rounds = [in_figures(field.stage, met.points / POINT) for met in card.encounters if met.kind != "open"]
    adjustments = [change.told for change in card.entrant.adjustments if change.round <= len(card.encounters)]
    return in_a_row(rounds + adjustments)


POINTS = each(marked("points"), "", lambda _, card: card.points / POINT, _explain_points)
