"""Duplicate games. Two boards share one pair of dice, and each board is a leg."""

from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.model.results import Score
from domain.model.setup import Conventions

_CUBE = (1, 2, 4, 8, 16, 32, 64)


def has_legs(conventions: Conventions, games: int, length: int) -> bool:
    """Whether a match on these terms can be entered by its legs: a single game of backgammon that may be drawn."""
    is_a_single_game = games == length == 1 and not conventions.boards
    return is_a_single_game and conventions.draws and not conventions.colours


def leg_values(conventions: Conventions) -> list[int]:
    """What the winner of a leg can get, from the least: 1, 2 for a gammon and 3 for a backgammon, times the cube."""
    wins = [1]
    if conventions.gammon:
        wins += [2, 3] if conventions.backgammon else [2]
    return sorted({win * cube for win in wins for cube in (_CUBE if conventions.cube else (1,))})


def require_possible(conventions: Conventions, leg: Score) -> None:
    if min(leg) or not max(leg):
        raise Refusal(f"No leg ends {leg[0]}-{leg[1]}; one player wins it, and the other gets 0.")
    if max(leg) not in leg_values(conventions):
        raise Refusal(f"No leg ends {leg[0]}-{leg[1]} here; a leg is worth {worth(conventions)}.")


def worth(conventions: Conventions) -> str:
    """What a leg is worth, in words."""
    wins = "1"
    if conventions.gammon and conventions.backgammon:
        wins = tr("1, 2 for a {gammon} or 3 for a backgammon", gammon=conventions.gammon_word)
    elif conventions.gammon:
        wins = tr("1, or 2 for a {gammon}", gammon=conventions.gammon_word)
    return tr("{points}, times the cube", points=wins) if conventions.cube else wins
