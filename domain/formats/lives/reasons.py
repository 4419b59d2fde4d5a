"""Why a round of lives is paired as it is."""

from domain.basics.language import marked, tr, worded
from domain.formats.lives.pairer import claim_to_the_bye, pair
from domain.formats.lives.ranking import lives_left
from domain.formats.reasons import (
    HIGHER_BYE,
    MORE_REMATCHES,
    SECOND_BYE,
    Priority,
    Reason,
    Reasons,
    by_lot,
    byes,
    games,
    the_lots_rule,
)

_WIDER_GAPS = marked("With that pairing, the lives at the tables would be further apart, taken together.")


class LivesReasons(Reasons):
    def _lives(self, number: int) -> int:
        return lives_left(self.stage, self.cards[number])

    def _meetings(self, one: int, other: int) -> int:
        return sum(met.opponent == other for met in self.cards[one].played)

    def why(self, number: int) -> list[Reason]:
        if (opponent := self.opponents[number]) is None:
            rule = tr(
                "The bye goes to whoever has had the fewest byes, then has the fewest lives, then the fewest wins."
            )
            return [Reason("bye", rule), the_lots_rule()]
        name, own, theirs = self.stage.name(opponent), self._lives(number), self._lives(opponent)
        return [
            Reason("lives", tr("Lives left: you {own}, and {name} {theirs}.", own=own, name=name, theirs=theirs)),
            Reason("rule", tr("Lives are matched as closely as they can be, with as few rematches as possible.")),
            *filter(None, [self.met_before(number, opponent)]),
            the_lots_rule(),
        ]

    def why_not(self, number: int, other: int | None) -> list[Reason]:
        rest = self.others(number, other)
        instead = [(number, other), *(pair(self.stage, self.round, rest) if rest else [])]
        for ours, theirs in zip(byes(self.pairs), byes(instead), strict=True):
            card, other_card = self.cards[ours], self.cards[theirs]
            if other_card.byes > card.byes:
                return [Reason("second-bye", worded(SECOND_BYE))]
            if claim_to_the_bye(self.stage, other_card) > claim_to_the_bye(self.stage, card):
                return [Reason("bye", worded(HIGHER_BYE))]
        priorities = (
            self.kept_apart(),
            Priority("rematch", MORE_REMATCHES, lambda pairs: sum(self._meetings(a, b) ** 2 for a, b in games(pairs))),
            Priority(
                "lives", _WIDER_GAPS, lambda pairs: sum((self._lives(a) - self._lives(b)) ** 2 for a, b in games(pairs))
            ),
        )
        return [*filter(None, [self.met_before(number, other)]), self.weighed(instead, priorities) or by_lot()]
