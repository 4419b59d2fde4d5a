"""Why a FreeRoll round is paired as it is."""

from domain.basics.language import marked, tr, worded
from domain.basics.text import listing
from domain.formats.freeroll.pairer import is_small, pair
from domain.formats.reasons import (
    HIGHER_BYE,
    KEPT_APART,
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
from domain.schedules.seating import NoPairing

_WIDER_GAPS = marked("With that pairing, the scores at the tables would be further apart, taken together.")


class FreeRollReasons(Reasons):
    def why(self, number: int) -> list[Reason]:
        card, opponent, reasons = self.cards[number], self.opponents[number], [self.scores(number)]
        if opponent is None:
            rule = tr(
                "The bye goes to the lowest score among those with the fewest byes, unless that forces a rematch."
            )
            reasons.append(Reason("bye", rule))
        else:
            reasons.append(Reason("rule", tr("Scores are matched as closely as they can be without a rematch.")))
            present = (rival for rival in sorted(card.met) if rival in self.opponents)
            level = [rival for rival in present if self.cards[rival].points == card.points]
            if met := self.met_before(number, opponent):
                reasons += [met, Reason("rematch", tr("No pairing of this round has fewer rematches."))]
            elif level:
                text = tr("Of those on your score, you had met {names}.", names=listing(map(self.stage.name, level)))
                reasons.append(Reason("met", text))
        return [*reasons, the_lots_rule()]

    def why_not(self, number: int, other: int | None) -> list[Reason]:
        if forbidden := self.forbidden(number, other):
            return [forbidden]
        rest, cards = self.others(number, other), self.cards
        try:
            instead = [(number, other), *(pair(self.stage, self.round, rest, looks_ahead=False) if rest else [])]
        except NoPairing:
            return [Reason("forbidden", worded(KEPT_APART))]
        priorities = (
            Priority("rematch", MORE_REMATCHES, lambda pairs: sum(b in cards[a].met for a, b in games(pairs))),
            Priority("second-bye", SECOND_BYE, lambda pairs: sum(cards[a].byes for a in byes(pairs))),
            Priority("bye", HIGHER_BYE, lambda pairs: sum(cards[a].points for a in byes(pairs))),
            Priority(
                "score",
                _WIDER_GAPS,
                lambda pairs: sum((cards[a].points - cards[b].points) ** 2 for a, b in games(pairs)),
            ),
        )
        verdict = self.weighed(instead, priorities) or self._no_worse()
        return [*filter(None, [self.met_before(number, other)]), verdict]

    def _no_worse(self) -> Reason:
        if not is_small(self.stage, len(self.opponents)) or self.round == self.stage.setup.rounds:
            return by_lot()
        text = tr(
            "That pairing is no worse for this round. In so small a field, Rondel first keeps the later rounds "
            "free of rematches, and then the lot decides."
        )
        return Reason("later-rounds", text)
