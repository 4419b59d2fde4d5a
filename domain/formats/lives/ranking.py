"""Lives, and the places that they give: rounds survived, then lives left, then wins."""

from typing import Annotated

from msgspec import Meta

from domain.basics.language import marked, tr
from domain.basics.text import listing
from domain.criteria.criterion import Scoreboard, each
from domain.model.event import Stage
from domain.model.record import Record
from domain.model.results import LOSS, WIN
from domain.model.scorecard import Encounter, Scorecard
from domain.model.setup import Rules

MOST_LIVES = 9


class LivesRules(Record, Rules, frozen=True, kw_only=True, tag_field="format", tag="lives"):
    lives: Annotated[int, Meta(ge=1, le=MOST_LIVES)] = 3


def _costs_a_life(stage: Stage, card: Scorecard, met: Encounter) -> bool:
    """Whether a round cost a life: a loss, or a missed round once it is over, so staying away never beats playing.

    Someone who was left unpaired through no choice of their own, as after a correction, has missed nothing.
    """
    if met.kind in ("played", "forfeit"):
        return met.outcome == LOSS
    missed = met.kind == "not entered" or (met.kind == "absent" and card.entrant.is_booked_off(met.round))
    if not missed:
        return False
    return met.round < stage.paired or not any(stage.matches[id].round == met.round for id in stage.pending)


def losses(stage: Stage, card: Scorecard) -> list[Encounter]:
    """The rounds that cost a life."""
    return [met for met in card.encounters if _costs_a_life(stage, card, met)][: stage.rules(LivesRules).lives]


def lives_left(stage: Stage, card: Scorecard) -> int:
    return stage.rules(LivesRules).lives - len(losses(stage, card))


def out_in(stage: Stage, card: Scorecard) -> int | None:
    """The round that took a player's last life, or None if they have one left."""
    return None if lives_left(stage, card) else losses(stage, card)[-1].round


def _survived(field: Scoreboard, card: Scorecard) -> float | None:
    if round := out_in(field.stage, card):
        return round - 1
    return card.entrant.left if field.has_left(card) else field.through


def _explain_survival(field: Scoreboard, card: Scorecard) -> str:
    if round := out_in(field.stage, card):
        return tr("out in round {round}", round=round)
    return tr("left with lives to spare") if field.has_left(card) else tr("still in")


def _explain_lives(field: Scoreboard, card: Scorecard) -> str:
    reasons = [
        tr("lost to {name} in round {round}", name=field.short_name(met.opponent), round=met.round)
        if met.opponent
        else tr("missed round {round}", round=met.round)
        for met in losses(field.stage, card)
    ]
    if field.has_left(card) and lives_left(field.stage, card):
        reasons.append(tr("gave up the rest by leaving") if reasons else tr("gave them up by leaving"))
    return ", ".join(reasons) or tr("none lost")


def _explain_wins(field: Scoreboard, card: Scorecard) -> str:
    beaten = [field.short_name(met.opponent) for met in card.encounters if met.opponent and met.outcome == WIN]
    wins = tr("beat {name}", name=listing(beaten, most=len(beaten))) if beaten else tr("none")
    return tr("{wins}; a bye is not a win", wins=wins) if card.byes else wins


CRITERIA = {
    "lives-survived": each(marked("rounds survived"), marked("Survived"), _survived, _explain_survival),
    "lives-left": each(
        marked("lives left"),
        marked("Lives"),
        lambda field, card: 0 if field.has_left(card) else lives_left(field.stage, card),
        _explain_lives,
    ),
    "lives-wins": each(marked("wins"), marked("Wins"), lambda _, card: card.wins, _explain_wins),
}
