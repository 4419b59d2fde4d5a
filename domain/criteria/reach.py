"""Knockout places: how far each player came in a flight."""

from msgspec import Struct

from domain.basics.language import marked, tr
from domain.criteria.criterion import Scoreboard, each
from domain.model.bracket import flight_matches, round_name
from domain.model.event import Stage
from domain.model.results import WIN
from domain.model.scorecard import Scorecard


class Reach(Struct, frozen=True):
    #: The last round that they stood in. The winner stands in the one after the final.
    round: int
    still_in: bool

    @property
    def depth(self) -> float:
        """Whoever is still in has come further than those who lost in the same round."""
        return self.round + 0.5 if self.still_in else self.round


def _line_ends(card: Scorecard, flight: str) -> list[Reach]:
    """Where each of a player's lines ended or stands. Only someone who entered again has several."""
    in_flight = [met for met in card.encounters if met.match and met.match.stage == flight]
    ends = [Reach(met.round, still_in=met.kind == "open") for met in in_flight if met.outcome != WIN]
    if in_flight and in_flight[-1].outcome == WIN:
        ends.append(Reach(in_flight[-1].round + 1, still_in=True))
    return ends


def reach(card: Scorecard, flight: str) -> Reach | None:
    """How far a player came in a flight, on the line that came furthest."""
    return max(_line_ends(card, flight), key=lambda end: end.depth, default=None)


def told(card: Scorecard, flight: Stage, brief: bool = False) -> str:
    """How far a player came, in words such as `lost semi-final`. A line that is still alive is preferred."""
    came = max(_line_ends(card, flight.key), key=lambda end: (end.still_in, end.round), default=None)
    if came is None:
        return ""
    if came.round > flight_matches(flight)[-1].round:
        return tr("winner")
    round = round_name(flight, came.round, brief)
    return tr("in {round}", round=round) if came.still_in else tr("lost {round}", round=round)


def _depth(field: Scoreboard, card: Scorecard) -> float | None:
    came = reach(card, field.stage.key)
    return came.depth if came else None


REACH = each(marked("rounds survived"), "", _depth, lambda field, card: told(card, field.stage) or tr("not in it"))
