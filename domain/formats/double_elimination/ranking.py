"""Places in a double elimination: by the round of the lower bracket that a player went out in."""

from domain.basics.language import marked, tr
from domain.criteria.criterion import Criterion, Scoreboard, each
from domain.criteria.reach import reach, told
from domain.model.bracket import flight_matches
from domain.model.event import Stage
from domain.model.memo import remembered
from domain.model.results import WIN
from domain.model.scorecard import Scorecard


@remembered
def _final_round(stage: Stage) -> int:
    """The round of the first final: one more than the upper bracket needs for its lines."""
    return (2 * sum(match.round == 1 for match in stage.matches.values())).bit_length()


def _deciding_flight(stage: Stage, card: Scorecard) -> Stage:
    """The lower bracket for those who are in it or went out in it, and the main flight for the others."""
    lower, upper = stage.flights[-1], reach(card, stage.key)
    is_finalist = upper is not None and upper.round >= _final_round(stage)
    return lower if reach(card, lower.key) and not is_finalist else stage


def _left_in(card: Scorecard, lower: Stage) -> int:
    """The round after a leaver's last win in the lower bracket. Empty lines carry them no further."""
    rounds = [met for met in card.encounters if met.match and met.match.stage == lower.key]
    return max((met.round + 1 for met in rounds if met.opponent and met.outcome == WIN), default=rounds[0].round)


def _depth(field: Scoreboard, card: Scorecard) -> float | None:
    stage = field.stage
    flight = _deciding_flight(stage, card)
    reached = reach(card, flight.key)
    if reached is None:
        return None
    if flight is not stage:
        return reached.depth if card.entrant.left is None else min(reached.depth, _left_in(card, flight))
    if reached.round >= _final_round(stage):
        return flight_matches(stage.flights[-1])[-1].round + 1 + reached.depth - _final_round(stage)
    # The unbeaten stand just ahead of those who are in the round that a loss would drop them to.
    drops_to = max(1, 2 * (reached.round - 1))
    return drops_to + 0.75 if reached.still_in else drops_to


def _explain(field: Scoreboard, card: Scorecard) -> str:
    flight = _deciding_flight(field.stage, card)
    how_far = told(card, flight) or tr("not in it")
    return how_far if flight is field.stage else tr("{outcome} of the {flight}", outcome=how_far, flight=flight.noun)


CRITERIA: dict[str, Criterion] = {"survival": each(marked("rounds survived"), "", _depth, _explain)}
