"""Knockout places: how far each player came in a flight."""

from domain.bracket import flight_matches, round_name
from domain.event import MAIN, Event
from domain.ranking.criterion import each
from domain.results import WIN
from domain.scorecard import Scorecard


def reach(event: Event, card: Scorecard, flight: str) -> float | None:
    """The last round that they stood in, and a half more if they are not out."""
    own = [met for met in card.encounters if event.matches[met.match].flight == flight]
    if not own:
        return None
    last = own[-1]
    return last.round + (last.outcome == WIN) + 0.5 * (last.kind == "open" or last.outcome == WIN)


def told(event: Event, card: Scorecard, flight: str) -> str:
    came = reach(event, card, flight)
    if came is None:
        return ""
    if int(came) > flight_matches(event, flight)[-1].round:
        return "winner"
    return f"{'in' if came % 1 else 'lost'} {round_name(event, flight, int(came))}"


REACH = each(
    "rounds survived",
    "",
    lambda field, card: reach(field.event, card, MAIN),
    lambda field, card: told(field.event, card, MAIN) or "not in it",
)
