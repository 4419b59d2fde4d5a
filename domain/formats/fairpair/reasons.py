"""Why a FairPair or FairFlex round is paired as it is."""

from domain.basics.language import tr
from domain.basics.text import figure
from domain.formats.reasons import Reason, Reasons


def _the_bye_rule() -> Reason:
    return Reason("bye", tr("With an odd number of players, the lowest rated sit out one round each."))


class FairPairReasons(Reasons):
    def _gap(self, number: int, other: int) -> Reason:
        gap = figure(abs(self.stage.strength(number) - self.stage.strength(other)), decimals=0)
        return Reason(
            "rating", tr("The rating gap between you and {name} is {gap}.", name=self.stage.name(other), gap=gap)
        )

    def _rule(self) -> Reason:
        text = tr("All rounds were paired before play, to keep the rating gaps small over the whole event.")
        return Reason("rule", text)

    def why(self, number: int) -> list[Reason]:
        opponent = self.opponents[number]
        return [self._gap(number, opponent), self._rule()] if opponent else [_the_bye_rule()]

    def why_not(self, number: int, other: int | None) -> list[Reason]:
        if other is None:
            return [_the_bye_rule()]
        return [self.forbidden(number, other) or self._gap(number, other), self._rule()]
