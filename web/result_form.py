"""The form for a result, and reading what was put in it. Both are from the sender's side."""

import re
from typing import Literal

from msgspec import Struct
from starlette.datastructures import QueryParams

from desk.phones import games
from domain.basics.language import tr, tr_as
from domain.basics.refusal import Refusal
from domain.formats import schedule_of
from domain.model import legs, notation
from domain.model.event import Section
from domain.model.match import Match
from domain.model.results import Result
from domain.model.setup import Conventions
from reports import wording

_LEGS = 2


class ResultForm(Struct, frozen=True):
    kind: Literal["games", "score", "legs", "buttons"]
    #: The values that can be chosen, with their words: for each game, for each leg, or as buttons.
    choices: list[tuple[str, str]] = []
    #: Each game's value so far.
    games: list[str] = []
    can_end_on_time: bool = False


def _buttons(conventions: Conventions, margins_count: bool) -> list[tuple[str, str]]:
    draw = [("½-½", tr("Draw"))] if conventions.draws else []
    choices = [("1-0", tr("I won")), *draw, ("0-1", tr("I lost"))]
    margins = {"g": conventions.gammon_word} if margins_count else {}
    if margins_count and conventions.backgammon:
        margins["bg"] = tr_as("a win", "backgammon")
    for code, word in margins.items():
        choices.append((f"1-0{code}", tr("Won by {gammon}", gammon=word)))
        choices.append((f"0-1{code}", tr("Lost by {gammon}", gammon=word)))
    return choices


def _games_so_far(match: Match, side: int, waiting: Result | None) -> list[str]:
    """The desk's games, and those that wait from this phone where the desk has none."""
    known = games.laid_over(waiting, match.result) if match.result else waiting
    if known is None:
        return [notation.UNPLAYED] * match.terms.games
    return notation.write(known if side == match.first else known.mirrored).split(",")


def form_for(section: Section, match: Match, side: int, waiting: Result | None) -> ResultForm:
    stage, terms = section.stages[match.stage].lead, match.terms
    conventions = stage.conventions
    if terms.games > 1 or match.result:
        draw = [("½", tr("Drew"))] if conventions.draws else []
        choices = [(notation.UNPLAYED, "–"), ("1", tr("Won")), *draw, ("0", tr("Lost"))]
        return ResultForm("games", choices, _games_so_far(match, side, waiting))
    if terms.length > 1:
        return ResultForm("score", can_end_on_time=notation.can_end_on_time(conventions, terms.games, terms.length))
    if legs.has_legs(conventions, terms.games, terms.length):
        values = legs.leg_values(conventions)
        won = [(f"{value}-0", tr("Won {points}-0", points=value)) for value in values]
        return ResultForm("legs", won + [(f"0-{value}", tr("Lost 0-{points}", points=value)) for value in values])
    return ResultForm("buttons", _buttons(conventions, wording.margins_count(stage)))


def _can_win_with(points: int, length: int, conventions: Conventions) -> bool:
    """Whether the last game can carry a winner to so many points. Nobody doubles a cube that covers the match."""
    doublings = range((length - 1).bit_length() + 1 if conventions.cube else 1)
    return any(0 <= points - win * 2**doubles < length for doubles in doublings for win in (1, 2, 3))


def _score(conventions: Conventions, length: int, fields: QueryParams) -> str:
    boxes = fields.get("mine", "").strip(), fields.get("theirs", "").strip()
    if not all(re.fullmatch("[0-9]{1,3}", box) for box in boxes):
        raise Refusal(tr("Fill in both scores, as whole numbers."))
    mine, theirs = map(int, boxes)
    score, (behind, ahead) = f"{mine}-{theirs}", sorted((mine, theirs))
    is_timed = notation.can_end_on_time(conventions, 1, length)
    cannot = tr("A match to {length} cannot end {score}.", length=length, score=score)
    if mine == theirs:
        rule = tr("One of you must be ahead, even on time.") if is_timed else tr("One of you must be ahead.")
        raise Refusal(f"{cannot} {rule}")
    if is_timed and fields.get("on_time"):
        if ahead >= length:
            raise Refusal(tr("At {score} the match was over, so it did not end on time. Clear that box.", score=score))
        return f"{score}t"
    if is_timed and ahead < length:
        raise Refusal(f"{cannot} " + tr("If the clock stopped it, tick “It ended on time”."))
    if not behind < length <= ahead or not _can_win_with(ahead, length, conventions):
        raise Refusal(f"{cannot} " + tr("The winner's box has {length}, and the other less.", length=length))
    return score


def _typed(conventions: Conventions, match: Match, fields: QueryParams) -> str:
    if marks := fields.getlist("game"):
        if set(marks) == {notation.UNPLAYED}:
            raise Refusal(tr("Give the result of at least one game."))
        return ",".join(marks)
    if outcome := fields.get("result"):
        return outcome
    if "leg" in fields:
        both = list(filter(None, fields.getlist("leg")))
        if len(both) != _LEGS:
            raise Refusal(tr("Give the result of both legs."))
        return ",".join(both)
    return _score(conventions, match.terms.length, fields)


def read(section: Section, match: Match, side: int, fields: QueryParams) -> str:
    """The result in a form, in the notation and from the first player's side."""
    stage, terms = section.stages[match.stage].lead, match.terms
    typed = _typed(stage.conventions, match, fields)
    result = notation.typed(typed, stage.conventions, terms.games, terms.length, schedule_of(stage).needs_winner)
    if not result.is_rated or result.ended:
        raise Refusal(tr("Only the desk can give such a result."))
    return notation.write(result if side == match.first else result.mirrored)
