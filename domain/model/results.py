"""Results. They are stored in the notation that the organiser types, and read here."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import clean, count
from domain.model.setup import Conventions

BYE = "bye"
WIN, DRAW, LOSS = 2, 1, 0
MARKS = "0½1"
UNPLAYED = "-"
ENDED = "end"
#: A chess game that is to be played on. Until then it counts as a draw, so that the next round can be paired.
ADJOURNED = "½-½a"
#: How that is typed. In a season it also marks a postponed game, of either kind, which earns nothing meanwhile.
PUT_OFF = ("adj", "adjourned", "postponed", ADJOURNED)
#: The last word of a match that is over with games left. A seat's name says who goes on from a level one.
ENDINGS = (ENDED, "first", "second")

#: A single game's notation, by its outcome for the first player.
SINGLE = ("0-1", "½-½", "1-0")

Outcomes = tuple[int | None, ...]


class Result(Struct, frozen=True):
    kind: Literal["played", "forfeit", "bye"]
    #: Each game from each side, as WIN, DRAW or LOSS; None is still to be played. A race is one game.
    sides: tuple[Outcomes, Outcomes]
    margin: str = ""
    finished: bool = True
    rated: bool = False
    named: Literal["first", "second"] | None = None
    #: In a match between teams whose boards are known: each board's own result, from the first team's side.
    boards: tuple[str | None, ...] = ()

    def played(self, side: int) -> list[int]:
        return [game for game in self.sides[side] if game is not None]

    @property
    def is_level(self) -> bool:
        """Games were played, and they put neither ahead."""
        return self.kind == "played" and sum(self.played(0)) == sum(self.played(1))

    @property
    def winner(self) -> int | None:
        """The side that won: 0, 1 or nobody."""
        first, second = sum(self.played(0)), sum(self.played(1))
        if first == second:
            return None if self.named is None else int(self.named == "second")
        return int(second > first)


def _named(text: str) -> Literal["first", "second"] | None:
    if text.endswith("first"):
        return "first"
    return "second" if text.endswith("second") else None


@lru_cache(maxsize=4096)
def read(text: str) -> Result:
    """The meaning of a stored result. Raises ValueError for anything else."""
    if text == BYE:
        return Result("bye", ((WIN,), ()))
    if is_of_teams(text):
        return _read_teams(text)
    if re.fullmatch(r"[0½1-](,[0½1-])*,([0½1-]|end|-,first|-,second)", text) and re.search("[0½1]", text):
        games = tuple(
            None if mark == UNPLAYED else MARKS.index(mark) for mark in text.split(",") if mark not in ENDINGS
        )
        mirrored = tuple(None if game is None else WIN - game for game in games)
        finished = text.endswith(ENDINGS) or None not in games
        return Result("played", (games, mirrored), finished=finished, rated=True, named=_named(text))
    if re.fullmatch(r"(1-0|0-1)(g|bg|f|u)?|½-½[ua]?|0-0f|(0-0|½-0|0-½)p", text):
        sides, suffix = ((MARKS.index(text[0]),), (MARKS.index(text[2]),)), text[3:]
        if suffix == "f":
            return Result("forfeit", sides)
        return Result("played", sides, suffix if "g" in suffix else "", rated=suffix not in ("u", "p", "a"))
    score = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", text)
    if score and int(score[1]) != int(score[2]):
        return read("1-0" if int(score[1]) > int(score[2]) else "0-1")
    raise ValueError(text)


def is_of_teams(text: str) -> bool:
    """`1-0;½-½;0-1f;` gives four boards, the last without a result, and `5:3` a bare score in half points.

    A further `>` says that the match needs a winner, and `>first` or `>second` who was named to go on.
    """
    return ";" in text or ":" in text


def _read_teams(text: str) -> Result:
    score, needs_winner, named = text.partition(">")
    if named not in ("", "first", "second"):
        raise ValueError(text)
    if bare := re.fullmatch("([0-9]{1,2}):([0-9]{1,2})", score):
        halves, size = int(bare[1]), (int(bare[1]) + int(bare[2])) // WIN
        own = tuple(max(0, min(WIN, halves - WIN * board)) for board in range(size))
        result = Result("played", (own, tuple(WIN - outcome for outcome in own)))
    else:
        result = _read_boards(tuple(board or None for board in score.split(";")))
    is_undecided = bool(needs_winner and not named and result.is_level)
    return replace(result, finished=result.finished and not is_undecided, named=_named(named))


def _read_boards(boards: tuple[str | None, ...]) -> Result:
    """A match counts as played if any game is, or if both teams have won a board by forfeit."""
    each = [read(board) if board else None for board in boards]
    if not any(each) or any(one and (one.kind == "bye" or len(one.sides[0]) > 1) for one in each):
        raise ValueError(boards)
    first, second = (tuple(one.sides[side][0] if one else None for one in each) for side in (0, 1))
    was_played = not all(one and one.kind == "forfeit" for one in each) or (any(first) and any(second))
    return Result("played" if was_played else "forfeit", (first, second), finished=all(each), boards=boards)


def write_games(games: Outcomes, ending: str | None = None) -> str | None:
    """The notation for a mini-match, from the first player's side."""
    marks = [UNPLAYED if game is None else MARKS[game] for game in games]
    if set(marks) <= {UNPLAYED}:
        return None
    if len(games) == 1 and games[0] is not None:
        return SINGLE[games[0]]
    return ",".join([*marks, ending] if ending and UNPLAYED in marks else marks)


def mirror(text: str) -> str:
    """The same result, from the other player's side."""
    if is_of_teams(text):
        score, mark, named = text.partition(">")
        turned = ":".join(score.split(":")[::-1]) if ":" in score else ";".join(map(mirror, score.split(";")))
        return turned + mark + {"first": "second", "second": "first"}.get(named, "")
    if "," in text:
        other = {"0": "1", "1": "0", "first": "second", "second": "first"}
        return ",".join(other.get(mark, mark) for mark in text.split(","))
    return re.sub(r"^([0-9½]+)-([0-9½]+)", r"\2-\1", text)


def typed(text: str, conventions: Conventions, games: int, length: int, needs_winner: bool = False) -> str:
    """The stored form of a typed result, if a match on these terms can end so."""
    given = clean(text)[:60]
    text = re.sub(r"1/2|0?\.5|=", "½", given.lower().replace(" ", ""))
    text = text.replace("\u2013", "-").replace(":", "-")
    text = ADJOURNED if text in PUT_OFF else text
    may_go_on = needs_winner and conventions.draws
    if may_go_on and text == SINGLE[DRAW] and games == 1:
        text = MARKS[DRAW]
    if re.fullmatch(r"[0½1-](,[0½1-])*(,end|,first|,second)?", text) and re.search("[0½1]", text):
        words = text.split(",")
        ending = words.pop() if words[-1] in ENDINGS else None
        marks = [None if mark == UNPLAYED else MARKS.index(mark) for mark in words]
        if may_go_on:
            return _played_on(given, marks, ending, games)
        if len(marks) > games:
            raise Refusal(f"'{given}' has {len(marks)} games, but this match has {games}.")
        if ending not in (None, ENDED):
            raise Refusal("Nobody is named to go on from this match.")
        text = write_games((*marks, *[None] * (games - len(marks))), ending) or ""
    try:
        result = read(text)
    except ValueError:
        raise Refusal(f"'{given}' is not a result; write it like {examples(conventions, games, length)}.") from None
    if result.kind == "bye":
        raise Refusal("A match between two players cannot end in a bye.")
    if result.kind == "forfeit" or "," in text:
        return text
    if games > 1:
        raise Refusal(f"This match has {count(games, 'game')}; write them like {examples(conventions, games, length)}.")
    if result.winner is None and not conventions.draws:
        raise Refusal("A draw is impossible in this event.")
    if result.winner is None and needs_winner:
        raise Refusal(f"This match needs a winner, so '{given}' will not do; write ½-½, or 0-0f if both are out.")
    if text[-1] in "upa" and not conventions.colours:
        raise Refusal(f"'{given}' is a chess result; write it like {examples(conventions, games, length)}.")
    if result.margin and not conventions.gammon:
        raise Refusal("Gammons do not count in this event.")
    if text[-1].isdigit() and text not in ("1-0", "0-1"):
        return _score(text, length)
    return text if conventions.backgammon else text.replace("bg", "g")


def _is_level(games: Sequence[int | None]) -> bool:
    played = [game for game in games if game is not None]
    return sum(played) == DRAW * len(played)


def is_tied(text: str, games: int) -> bool:
    """Whether a match of so many games has had them all, and any further ones, and is still undecided."""
    result = read(text)
    return result.is_level and not result.finished and len(result.played(0)) % games == 0


def _played_on(given: str, marks: list[int | None], ending: str | None, games: int) -> str:
    """A match that needs a winner gets as many games again for as long as it is level."""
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
    if ending == ENDED and _is_level(marks):
        raise Refusal("The match is level; play on, or name who goes on.")
    if ending not in (None, ENDED) and not _is_level(marks):
        raise Refusal("Only from a level match is somebody named to go on.")
    return write_games(tuple(marks), ending) or ""


def _score(text: str, length: int) -> str:
    first, second = map(int, text.split("-"))
    if length == 1:
        raise Refusal(f"One game cannot end {text}; write 1-0 or 0-1.")
    # The cube can carry the winner past the length.
    if not min(first, second) < length <= max(first, second):
        raise Refusal(f"A match to {length} cannot end {text}.")
    return f"{first}-{second}"


def examples(conventions: Conventions, games: int, length: int) -> str:
    if games > 1:
        return ",".join("1½01"[game % 4] for game in range(games)) + " or 1-0f"
    shown = ["1-0", "0-1"]
    if length > 1:
        shown.append(f"{length}-{length // 2}")
    elif conventions.draws:
        shown.append("½-½")
    elif conventions.gammon:
        shown.append("1-0g")
    return ", ".join(shown) + " or 1-0f"
