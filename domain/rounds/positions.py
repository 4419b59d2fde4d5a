"""The starting positions of Chess960 games."""

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.model.event import Section
from domain.model.facts.matches import MatchChanged
from domain.model.record import stored
from domain.rounds import chess960
from domain.rounds.results import match_by_id, playable, where
from domain.schedules.seating import lot


def position_by_lot(section: Section, id: int, game: int, draw: int = 0) -> int:
    """The number of a position drawn by lot. Each `draw` is a new lot."""
    return lot(section.current, (id, game, draw, match_by_id(section, id).positions.get(game))).randrange(960)


def set_position(section: Section, id: int, game: int, number: int) -> Change:
    match = playable(section, id)
    if not match.terms.chess960:
        raise Refusal("This match is not Chess960, which both players must wish for.")
    if not 1 <= game <= match.terms.games:
        raise Refusal(f"This match has {count(match.terms.games, 'game')}.")
    text = f"{where(section, match)}, game {game}: position {number}, {chess960.position(number)}."
    fact = MatchChanged(id, stored({"positions": match.positions | {game: number}}))
    return Change(text, [fact], notes=[f"FEN: {chess960.fen(number)}"])
