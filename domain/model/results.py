"""A result, as a value. `notation` reads and writes it as text."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, Self, dataclass_transform

WIN, DRAW, LOSS = 2, 1, 0

#: One side's games or boards, each as WIN, DRAW or LOSS. None is not played.
Outcomes = tuple[int | None, ...]
#: The first side's backgammon points, and the second's.
Score = tuple[int, int]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Value:
    """Like a frozen dataclass. msgspec would write a real one field by field, and files hold the notation."""

    def __init__(self, **given: Any) -> None:
        fields = {name: given[name] if name in given else getattr(self, name) for name in type(self).__annotations__}
        self._values: tuple[object, ...]
        vars(self).update(fields, _values=tuple(fields.values()))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"'{name}' cannot change")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Value) and self._values == other._values

    def __hash__(self) -> int:
        return hash(self._values)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self._values}"

    def but(self, **changes: Any) -> Self:
        """A copy with other values for some fields."""
        return type(self)(**vars(self) | changes)


class Result(_Value):
    """How a match stands or ended. Its sides are 0 for the first seat and 1 for the second."""

    #: What each side made of each game or board. A backgammon match, to whatever length, is one game.
    sides: tuple[Outcomes, Outcomes]
    kind: Literal["played", "forfeit", "bye"] = "played"

    #: The points that a backgammon match ended on, where they were given.
    score: Score | None = None
    #: The clock stopped the match at `score`, and whoever was ahead won.
    on_time: bool = False
    #: The two boards of a duplicate game, where they were given. `score` is then their sum.
    legs: tuple[Score, ...] = ()
    margin: Literal["gammon", "backgammon"] | None = None
    #: The game is to be played on, and counts as a draw until then. In a season it is postponed, and earns nothing.
    adjourned: bool = False
    unrated: bool = False
    #: The arbiter gave the two players less than a point between them.
    penalty: bool = False

    #: Between teams: each board's own result, from the first team's side.
    boards: "tuple[Result | None, ...]" = ()
    #: Between teams: only the total is known, and `sides` spreads it over the boards.
    bare_score: bool = False
    #: Between teams: a level match is not finished until one of them is named to go on.
    needs_winner: bool = False

    #: The match is over although games are left.
    ended: bool = False
    #: The side that was named to go on from a level match.
    goes_on: int | None = None

    def played(self, side: int) -> list[int]:
        return [game for game in self.sides[side] if game is not None]

    @cached_property
    def of_teams(self) -> bool:
        return bool(self.boards) or self.bare_score

    @property
    def has_several_games(self) -> bool:
        return len(self.sides[0]) > 1 and not self.of_teams

    @property
    def has_gaps(self) -> bool:
        """Whether a game or a board is without a result."""
        return None in self.sides[0]

    @property
    def has_an_adjourned_game(self) -> bool:
        return self.adjourned or any(board and board.adjourned for board in self.boards)

    @property
    def is_level(self) -> bool:
        """Whether games were played, and put neither side ahead."""
        return self.kind == "played" and sum(self.played(0)) == sum(self.played(1))

    @property
    def is_rated(self) -> bool:
        return self.kind == "played" and not (self.unrated or self.penalty or self.adjourned)

    @cached_property
    def finished(self) -> bool:
        is_undecided = self.needs_winner and self.is_level and self.goes_on is None
        return (self.ended or not self.has_gaps) and not is_undecided

    @cached_property
    def winner(self) -> int | None:
        """The side that won, or is ahead."""
        first, second = sum(self.played(0)), sum(self.played(1))
        return self.goes_on if first == second else int(second > first)

    @cached_property
    def games(self) -> "tuple[Result | None, ...]":
        """Each game of a match between two people, from the first seat's side."""
        if self.has_several_games:
            return tuple(None if outcome is None else SINGLE[outcome] for outcome in self.sides[0])
        return (self,) if self.kind == "played" and not self.of_teams else ()

    @cached_property
    def mirrored(self) -> "Result":
        """The same result, from the other seat's side."""
        if self.kind == "bye":
            return self
        turned = of_score(sum(self.played(1)), sum(self.played(0))).sides if self.bare_score else self.sides[::-1]
        return self.but(
            sides=turned,
            score=self.score and self.score[::-1],
            legs=tuple(leg[::-1] for leg in self.legs),
            boards=tuple(board and board.mirrored for board in self.boards),
            goes_on=None if self.goes_on is None else 1 - self.goes_on,
        )


BYE = Result(sides=((WIN,), ()), kind="bye")
#: A single game's plain result, by its outcome for the first player.
SINGLE = tuple(Result(sides=((outcome,), (WIN - outcome,))) for outcome in (LOSS, DRAW, WIN))
ADJOURNED = SINGLE[DRAW].but(adjourned=True)


def forfeit(first_came: object, second_came: object) -> Result:
    return Result(sides=((WIN if first_came else LOSS,), (WIN if second_came else LOSS,)), kind="forfeit")


def _both_sides(first: Sequence[int | None]) -> tuple[Outcomes, Outcomes]:
    return tuple(first), tuple(None if outcome is None else WIN - outcome for outcome in first)


def of_games(games: Sequence[int | None], ended: bool = False, goes_on: int | None = None) -> Result:
    """A result from the first player's outcomes. `ended` and `goes_on` apply only if games are left."""
    if None not in games:
        return Result(sides=_both_sides(games))
    return Result(sides=_both_sides(games), ended=ended or goes_on is not None, goes_on=goes_on)


def of_legs(one: Score, other: Score) -> Result:
    """The result of a duplicate game. The higher sum wins, and equal sums are a draw."""
    first, second = one[0] + other[0], one[1] + other[1]
    outcome = WIN if first > second else LOSS
    return SINGLE[DRAW if first == second else outcome].but(score=(first, second), legs=(one, other))


def of_score(first: int, second: int) -> Result:
    """A result between teams, from their half points alone."""
    spread = [max(LOSS, min(WIN, first - WIN * board)) for board in range((first + second) // WIN)]
    return Result(sides=_both_sides(spread), bare_score=True)


def of_boards(boards: Sequence[Result | None]) -> Result:
    """A result between teams. It counts as played unless every board is forfeited and a team has won none."""
    first, second = (tuple(board.sides[side][0] if board else None for board in boards) for side in (0, 1))
    all_forfeited = all(board and board.kind == "forfeit" for board in boards)
    was_played = not all_forfeited or (any(first) and any(second))
    return Result(sides=(first, second), kind="played" if was_played else "forfeit", boards=tuple(boards))
