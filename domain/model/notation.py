"""Results as text: the notation that files, scripts and sentences use, and the looser one that people type.

One game        1-0   ½-½   0-1g   1-0bg   7-3   3-2t   1-0f   1-0u   ½-0p   ½-½a   bye
Two legs        2-0,0-1
Several games   1,½,-,-   1,0,-,-,end   1,0,-,-,first
Teams           1-0;½-½;0-1f; is four boards, the last without a result, and 5:3 a bare score in half points.
                A further > says that the match needs a winner, and >first or >second who was named to go on.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from domain.basics import limits
from domain.basics.language import plural, tr
from domain.basics.refusal import Refusal
from domain.basics.text import clean, listing
from domain.model import legs, results
from domain.model.results import DRAW, LOSS, WIN, Result
from domain.model.setup import Conventions

#: A game's mark and a single game's result, by the outcome for the first player.
MARKS, PLAIN = "0½1", ("0-1", "½-½", "1-0")
UNPLAYED = "-"
#: The ways to type that a game is adjourned or postponed.
PUT_OFF = ("adj", "adjourned", "postponed", "½-½a")

_SEATS = ("first", "second")
_SUFFIXES: dict[str, dict[str, Any]] = {
    "g": {"margin": "gammon"},
    "bg": {"margin": "backgammon"},
    "f": {"kind": "forfeit"},
    "u": {"unrated": True},
    "p": {"penalty": True},
    "a": {"adjourned": True},
}
_ONE_GAME = r"(1-0|0-1)(g|bg|f|u)?|½-½[ua]?|0-0f|(0-0|½-0|0-½)p"
_GAME_BY_GAME = r"(?=.*[0½1])(?P<marks>[0½1-](,[0½1-])*)(,(?P<ending>end|first|second))?"
_POINTS = "(0|[1-9][0-9]{0,2})"
_TWO_LEGS = f"{_POINTS}-{_POINTS},{_POINTS}-{_POINTS}"


class MayBeOnTime(Refusal):
    """A score is short of the match's length, in a match that has a time limit. Only its `t` settles that."""

    def __init__(self, score: str, length: int) -> None:
        super().__init__(f"A match to {length} cannot end {score}. If it ended on time, write {score}t.")
        self.question = f"{score} is short of {length}. Did the match end on time?"
        #: The result, if the answer is yes.
        self.on_time = f"{score}t"


def can_end_on_time(conventions: Conventions, games: int, length: int) -> bool:
    """Whether a match on these terms has a score, and a time limit that can stop it."""
    return bool(conventions.minutes) and not conventions.colours and games == 1 and length > 1


@lru_cache(maxsize=4096)
def read(text: str) -> Result:
    """Raises ValueError for what is not in the notation."""
    if text == "bye":
        return results.BYE
    if teams := re.fullmatch("([^>]*[;:][^>]*)(>(first|second)?)?", text):
        return _of_teams(teams[1]).but(needs_winner=bool(teams[2]), goes_on=_seat(teams[3]))
    if "," in text and (listed := re.fullmatch(_GAME_BY_GAME, text)):
        return results.of_games(_outcomes(listed["marks"]), bool(listed["ending"]), _seat(listed["ending"]))
    if both := re.fullmatch(_TWO_LEGS, text):
        return _of_legs(both)
    return _of_one_game(text)


def _of_legs(both: re.Match[str]) -> Result:
    return results.of_legs((int(both[1]), int(both[2])), (int(both[3]), int(both[4])))


def _seat(word: str | None) -> int | None:
    return _SEATS.index(word) if word in _SEATS else None


def _outcomes(marks: str) -> list[int | None]:
    return [None if mark == UNPLAYED else MARKS.index(mark) for mark in marks.split(",")]


def _of_one_game(text: str) -> Result:
    if re.fullmatch(_ONE_GAME, text):
        return Result(sides=((MARKS.index(text[0]),), (MARKS.index(text[2]),)), **_SUFFIXES.get(text[3:], {}))
    score = re.fullmatch("([0-9]{1,3})-([0-9]{1,3})(t?)", text)
    if not score or int(score[1]) == int(score[2]):
        raise ValueError(f"'{text}' is not a result")
    first, second = int(score[1]), int(score[2])
    return results.SINGLE[WIN if first > second else LOSS].but(score=(first, second), on_time=bool(score[3]))


def _of_teams(text: str) -> Result:
    if bare := re.fullmatch("([0-9]{1,2}):([0-9]{1,2})", text):
        return results.of_score(int(bare[1]), int(bare[2]))
    if not text.strip(";"):
        raise ValueError(f"'{text}' is not a result")
    return results.of_boards([_of_one_game(board) if board else None for board in text.split(";")])


@lru_cache(maxsize=4096)
def write(result: Result | None) -> str:
    """The result in the notation. The text is empty where there is no result."""
    if result is None:
        return ""
    if result.kind == "bye":
        return "bye"
    named = "" if result.goes_on is None else _SEATS[result.goes_on]
    if result.of_teams:
        played = ";".join(map(write, result.boards)) or f"{sum(result.played(0))}:{sum(result.played(1))}"
        return f"{played}>{named}" if result.needs_winner else played
    if result.has_several_games:
        marks = ",".join(UNPLAYED if game is None else MARKS[game] for game in result.sides[0])
        return f"{marks},{named or 'end'}" if result.ended else marks
    if result.legs:
        return ",".join(f"{first}-{second}" for first, second in result.legs)
    if result.score:
        return "-".join(map(str, result.score)) + ("t" if result.on_time else "")
    suffixes = (suffix for suffix, meaning in _SUFFIXES.items() if meaning.items() <= vars(result).items())
    return "-".join(MARKS[result.played(side)[0]] for side in (0, 1)) + "".join(suffixes)


def typed(text: str, conventions: Conventions, games: int, length: int, needs_winner: bool = False) -> Result:
    """A typed result between two people. It is refused unless a match on these terms can end so."""
    given = clean(text)[:60]
    text = re.sub(r"1/2|0?\.5|=", "½", given.lower().replace(" ", "")).replace("\u2013", "-").replace(":", "-")
    may_go_on, like = needs_winner and conventions.draws, examples(conventions, games, length)
    has_legs = legs.has_legs(conventions, games, length)
    if may_go_on and text == PLAIN[DRAW] and games == 1:
        text = MARKS[DRAW]
    if listed := re.fullmatch(_GAME_BY_GAME, text):
        fitted = _played_on if may_go_on else _filled_up
        result = fitted(given, _outcomes(listed["marks"]), listed["ending"], games)
    elif text == "bye":
        raise Refusal("A match between two players cannot end in a bye.")
    elif has_legs and (both := re.fullmatch(_TWO_LEGS, text)):
        result = _of_legs(both)
        for leg in result.legs:
            legs.require_possible(conventions, leg)
    elif can_end_on_time(conventions, games, length) and re.fullmatch(r"([0-9]+)-\1t?", text):
        raise Refusal(f"A match to {length} cannot end level, even on time; play on until one is ahead.")
    else:
        try:
            result = results.ADJOURNED if text in PUT_OFF else _of_one_game(text)
        except ValueError:
            raise Refusal(f"'{given}' is not a result; write it like {like}.") from None
    if result.kind == "forfeit" or result.has_several_games:
        return result
    if games > 1:
        raise Refusal(
            plural(
                "This match has {n} game; write them like {like}.",
                "This match has {n} games; write them like {like}.",
                games,
                like=like,
            )
        )
    if result.winner is None and not conventions.draws:
        raise Refusal(tr("A draw is impossible in this event."))
    if result.winner is None and needs_winner:
        raise Refusal(f"This match needs a winner, so '{given}' will not do; write ½-½, or 0-0f if both are out.")
    if not result.is_rated and not conventions.colours:
        raise Refusal(f"'{given}' is a chess result; write it like {like}.")
    if result.margin and not conventions.gammon:
        raise Refusal("Gammons do not count in this event.")
    if result.score and not result.legs:
        _require_a_final_score(result, conventions, length)
    return result.but(margin="gammon") if result.margin and not conventions.backgammon else result


def _require_a_final_score(result: Result, conventions: Conventions, length: int) -> None:
    text, (behind, ahead) = write(result), sorted(result.score or ())
    if legs.has_legs(conventions, 1, length):
        raise Refusal(f"{text} is not a whole duplicate game; write both legs, like 2-0,0-1.")
    if length == 1:
        raise Refusal(f"One game cannot end {text}; write 1-0 or 0-1.")
    is_timed = can_end_on_time(conventions, 1, length)
    if result.on_time and not is_timed:
        raise Refusal("No match ends on time here, since the set-up gives no minutes for a round.")
    if result.on_time and ahead >= length:
        raise Refusal(f"A match to {length} is over at {text[:-1]}, so it did not end on time.")
    if is_timed and ahead < length and not result.on_time:
        raise MayBeOnTime(text, length)
    # The cube can carry the winner past the length.
    if not result.on_time and not behind < length <= ahead:
        raise Refusal(f"A match to {length} cannot end {text}.")


def _filled_up(given: str, marks: list[int | None], ending: str | None, games: int) -> Result:
    """The result of a match with a fixed number of games. Those that were not typed are still to be played."""
    if len(marks) > games:
        raise Refusal(f"'{given}' has {len(marks)} games, but this match has {games}.")
    if ending in _SEATS:
        raise Refusal("Nobody is named to go on from this match.")
    return results.of_games([*marks, *[None] * (games - len(marks))], bool(ending))


def _is_level(games: Sequence[int | None]) -> bool:
    return results.of_games(games).is_level


def _played_on(given: str, marks: list[int | None], ending: str | None, games: int) -> Result:
    """The result of a match that needs a winner. While it is level, it gets as many games again."""
    while marks[-1] is None:
        marks.pop()
    if len(marks) > limits.GAMES:
        raise Refusal(f"A match has at most {limits.GAMES} games; name who goes on instead.")
    for played in range(games, len(marks), games):
        if None in marks[:played] or not _is_level(marks[:played]):
            raise Refusal(f"'{given}' has further games, but the match was not level after {played}.")
    marks += [None] * (-len(marks) % games)
    if _is_level(marks) and None not in marks:
        marks += [None] * games
    if ending == "end" and _is_level(marks):
        raise Refusal(tr("The match is level; play on, or name who goes on."))
    if ending in _SEATS and not _is_level(marks):
        raise Refusal("Only from a level match is somebody named to go on.")
    return results.of_games(marks, bool(ending), _seat(ending))


def examples(conventions: Conventions, games: int, length: int) -> str:
    if games > 1:
        return listing([",".join("1½01"[game % 4] for game in range(games)), "1-0f"], "or")
    shown = ["1-0", "0-1"]
    if length > 1:
        shown.append(f"{length}-{length // 2}")
        if can_end_on_time(conventions, games, length):
            shown.append(f"{(length + 1) // 2}-{(length - 1) // 2}t")
    elif legs.has_legs(conventions, games, length):
        shown += ["½-½", "2-0,0-1"]
    elif conventions.draws:
        shown.append("½-½")
    elif conventions.gammon:
        shown.append("1-0g")
    return listing([*shown, "1-0f"], "or")
