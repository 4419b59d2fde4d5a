"""Withdrawals last, and the plain Buchholz and Berger that FreeRoll uses and any Swiss may choose."""

import math

from domain.criteria.criterion import Scoreboard, Term, each, summed
from domain.model.results import WIN
from domain.model.scorecard import Scorecard


def _stayed(field: Scoreboard, card: Scorecard) -> float | None:
    return card.entrant.left if field.has_left(card) else math.inf


def _why_left(field: Scoreboard, card: Scorecard) -> str:
    if not field.has_left(card):
        return "still in"
    verb = "walked out" if card.entrant.walked_out else "withdrew"
    return f"{verb} after round {card.entrant.left}" if card.entrant.left else f"{verb} before round 1"


WITHDRAWAL = each("withdrawal", "", _stayed, _why_left)


BUCHHOLZ = summed(
    "Buchholz",
    "Buchholz",
    lambda field, card: [Term(met.rival, field.cards[met.rival].points) for met in card.played],
)

# Opponents beaten. Unlike in chess, a draw adds nothing.
BERGER = summed(
    "Berger",
    "Berger",
    lambda field, card: [Term(met.rival, field.cards[met.rival].points) for met in card.played if met.outcome == WIN],
)
