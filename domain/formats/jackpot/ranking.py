"""Places over an evening of jackpots: by the jackpots that a player has won."""

from domain.basics.language import marked, tr
from domain.basics.text import listing
from domain.criteria.criterion import Criterion, Scoreboard, each
from domain.model.bracket import drawn_flights, flight_matches
from domain.model.event import Stage
from domain.model.scorecard import Scorecard


def _won(field: Scoreboard, card: Scorecard) -> list[Stage]:
    return [flight for flight in drawn_flights(field.stage) if flight_matches(flight)[-1].winner == card.number]


_JACKPOTS = each(
    marked("jackpots won"),
    marked("Jackpots"),
    lambda field, card: len(_won(field, card)),
    lambda field, card: listing(flight.noun for flight in _won(field, card)) or tr("none"),
)

CRITERIA: dict[str, Criterion] = {"jackpots": _JACKPOTS}
