"""Withdrawals last, and the plain Buchholz and Berger that FreeRoll uses and any Swiss may choose."""

import math

from domain.basics.language import marked, tr
from domain.criteria.criterion import Scoreboard, Term, each, summed
from domain.model.results import WIN
from domain.model.scorecard import Scorecard


def _stayed(field: Scoreboard, card: Scorecard) -> float | None:
    return card.entrant.left if field.has_left(card) else math.inf


def _why_left(field: Scoreboard, card: Scorecard) -> str:
    if not field.has_left(card):
        return tr("still in")
    round = card.entrant.left
    if card.entrant.walked_out:
        return tr("walked out after round {round}", round=round) if round else tr("walked out before round 1")
    return tr("withdrew after round {round}", round=round) if round else tr("withdrew before round 1")


WITHDRAWAL = each(marked("withdrawal"), "", _stayed, _why_left)


BUCHHOLZ = summed(
    marked("Buchholz"),
    marked("Buchholz"),
    lambda field, card: [Term(met.rival, field.cards[met.rival].points) for met in card.played],
)

# Opponents beaten. Unlike in chess, a draw adds nothing.
BERGER = summed(
    marked("Berger"),
    marked("Berger"),
    lambda field, card: [Term(met.rival, field.cards[met.rival].points) for met in card.played if met.outcome == WIN],
)
