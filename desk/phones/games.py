"""Reports of one match, which may each have only some of its games."""

from itertools import zip_longest

from domain.model import notation, results
from domain.model.results import Result


def _side_by_side(one: Result, other: Result) -> list[tuple[int | None, int | None]]:
    return list(zip_longest(one.sides[0], other.sides[0]))


def _outcome_alone(result: Result) -> Result:
    return result.but(score=None, legs=(), on_time=False)


def covers(known: Result | None, sent: Result) -> bool:
    """Whether the desk's result says all that a report does. The desk may key the winner alone, without a score."""
    if known is None:
        return False
    if known.has_several_games and sent.has_several_games:
        return all(reported in (None, game) for game, reported in _side_by_side(known, sent))
    return known == _outcome_alone(sent) or sent in (known, _outcome_alone(known))


def differ(one: Result | None, other: Result) -> bool:
    """Whether two results cannot both be right. A game that only one of them has is no difference."""
    if one is None or covers(one, other):
        return False
    if one.ended or not (one.has_several_games and other.has_several_games):
        return True
    return any(None not in pair and pair[0] != pair[1] for pair in _side_by_side(one, other))


def laid_over(old: Result | None, new: Result) -> Result:
    """The new result, with the old one's games where the new has none."""
    if old is None or not (old.has_several_games and new.has_several_games):
        return new
    return results.of_games([before if game is None else game for before, game in _side_by_side(old, new)])


def together(one: Result | None, other: Result) -> Result:
    """What two reports that do not differ say between them. An outcome alone takes no score or legs away."""
    return one if one is not None and other == _outcome_alone(one) else laid_over(one, other)


def beyond(known: Result | None, sent: Result) -> Result:
    """A report without the games that the desk has already, which a phone's form sends along unchanged."""
    if known is None or not (known.has_several_games and sent.has_several_games) or covers(known, sent):
        return sent
    return results.of_games([None if game == held else game for held, game in _side_by_side(known, sent)])


def in_order(result: Result) -> str:
    """The games from the first player's side, such as `1 ½ – –`. Empty for a single game."""
    games = result.sides[0] if result.has_several_games else ()
    return " ".join("–" if game is None else notation.MARKS[game] for game in games)
