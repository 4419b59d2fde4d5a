"""The games that FIDE does not rate although they were played (B.02, articles 1 and 6).

Each reason is worded to follow "since".
"""

from domain.basics.language import tr, worded
from domain.basics.text import figure
from domain.fide import games, time_control
from domain.fide.games import Outing
from domain.model.event import Section
from domain.model.memo import remembered, remembered_in_words

_FEWEST_MOVES = 30
_BLITZ_ABOVE_MINUTES = 3


def fault_of_the_clock(section: Section) -> str | None:
    """Why no game at the section's time control is rated, whoever plays it."""
    periods = games.periods(section)
    if time_control.is_unequal(section.setup.coded_clock):
        return tr("White and Black have different times")
    if periods and (moves := periods[0].moves) and moves < _FEWEST_MOVES:
        return tr("the first period has {moves} moves, and needs {least}", moves=moves, least=_FEWEST_MOVES)
    if periods and (minutes := time_control.minutes(periods)) <= _BLITZ_ABOVE_MINUTES:
        return tr(
            "{time_control}, and blitz needs more than {least}",
            time_control=time_told(minutes),
            least=_BLITZ_ABOVE_MINUTES,
        )
    return None


def time_told(minutes: float) -> str:
    return tr("the time control gives {minutes} minutes for 60 moves", minutes=figure(minutes))


def fault_of_a_match(section: Section) -> str | None:
    """Why a section of two players is not rated: it is a match, which needs both to be rated (6.1)."""
    two = [number for number, rounds in games.outings(section).items() if any(outing.opponent for outing in rounds)]
    joined = sum(entrant.joined is not None for entrant in section.entrants.values())
    is_a_match = len(two) == 2 and joined == 2
    if is_a_match and not all(games.fide_rating(section, number) for number in two):
        return tr("it is a match with an unrated player")
    return None


@remembered_in_words
def _fault_of_the_section(section: Section) -> str | None:
    return fault_of_the_clock(section) or fault_of_a_match(section)


@remembered
def _minutes(section: Section) -> float | None:
    periods = games.periods(section)
    return time_control.minutes(periods) if periods else None


def why_not_rated(section: Section, outing: Outing, higher_rating: int) -> str | None:
    """Why FIDE does not rate a played game, given the higher of its two ratings. None if it does."""
    if fault := _fault_of_the_section(section):
        return fault
    which, minutes = games.fide_list(section), _minutes(section)
    if outing.own_clock and (own_periods := time_control.written(outing.own_clock)):
        minutes = time_control.minutes(own_periods)
        if (own_list := time_control.list_for(own_periods)) != which:
            return tr(
                "{clock} is {speed}, and these are {list} ratings",
                clock=outing.own_clock,
                speed=worded(own_list),
                list=worded(which),
            )
    least = time_control.least_minutes(higher_rating)
    if which == "standard" and minutes is not None and minutes < least:
        return tr(
            "{time_control}, and a game with a player from {rating} needs {least}",
            time_control=time_told(minutes),
            rating=time_control.RATED_FROM[least],
            least=least,
        )
    return None
