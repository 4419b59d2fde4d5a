"""Standings without the games of those who left a round robin early."""

from collections.abc import Collection

from domain.basics.language import marked, tr
from domain.criteria.criterion import each
from domain.model.scorecard import Encounter, Scorecard

CODE = "annulment"


def without(cards: dict[int, Scorecard], leavers: Collection[int]) -> dict[int, Scorecard]:
    def cleared(card: Scorecard) -> Scorecard:
        void = [met for met in card.encounters if card.number in leavers or met.opponent in leavers]
        kept = [Encounter(met.round, "annulled") if met in void else met for met in card.encounters]
        return Scorecard(card.entrant, kept, card.points - sum(met.points for met in void))

    return {number: cleared(card) for number, card in cards.items()}


def _counts(card: Scorecard) -> bool:
    return card.entrant.left is None or any(met.kind != "annulled" for met in card.encounters)


#: Ranks last the players whose games are annulled.
CRITERION = each(
    marked("games that count"),
    "",
    lambda _, card: _counts(card),
    lambda _, card: tr("theirs do") if _counts(card) else tr("they left with under half of their games played"),
)
