"""A match between two entrants, and the games that it is made of."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.model import results
from domain.model.record import Record
from domain.model.setup import MAIN, Boards, GameCount, Length


class Feed(Record, frozen=True):
    """A line in a bracket that an earlier match fills."""

    #: A re-entry is the loser, but only if that very player has entered again.
    take: Literal["winner", "loser", "re-entry"]
    match: int


#: An entrant, whoever an earlier match sends, somebody not yet known, or nobody.
Seat = int | Feed | Literal["open"] | None


class Terms(Record, frozen=True):
    games: GameCount = 1
    clock: str = ""
    chess960: bool = False
    length: Length = 1
    #: Between teams. Each board is played on the terms above.
    boards: Boards | None = None


class Game(Record, frozen=True, gc=False):
    """Two people and an outcome. A backgammon match, to whatever length, is one."""

    #: In chess, White.
    first: int
    second: int
    #: From the first player's side. None while it is still to be played.
    result: str | None = None


class OnBoard(Record, frozen=True):
    match: int
    #: From 1.
    number: int
    #: The teams of the board's first player and of its second.
    teams: tuple[int, int]
    #: The first player, who has White, is of the match's second team.
    turned: bool


class Match(Record, frozen=True):
    #: Unique in the whole event.
    id: int
    round: int
    board: int | None = None
    first: int | None = None
    second: int | None = None
    terms: Terms = Terms()
    #: Empty until the first of them has a result.
    games: tuple[Game, ...] = ()
    #: A result that was given without play: a bye or a forfeit.
    award: str | None = None
    #: Between teams: the boards' results or the bare score. Who played them is in each team's line-up.
    team_result: str | None = None
    #: The first team's colour on each board, where an imported match was not played with the set-up's.
    board_colours: Annotated[str, Meta(pattern="^[WB]*$")] = ""
    #: The match is over although games are left.
    ended: bool = False
    #: Who was named to go on from a level match.
    named: Literal["first", "second"] | None = None
    #: Chess960 start positions by game, counted from 1.
    positions: dict[int, Annotated[int, Meta(ge=0, lt=960)]] = {}
    stage: str = MAIN
    #: In a bracket the seats say who plays; `first` and `second` record who did.
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=2)] = ()
    #: The round whose length it is played to, where an extra match has since moved it to another.
    length_of: Annotated[int, Meta(ge=1)] | None = None
    started: bool = False
    #: The award is a forfeit that was given because a player had left.
    walkover: bool = False
    #: Derived, never stored: a player is not yet known, or is at another table.
    waiting: bool = False
    #: Derived, never stored: its section was closed or stopped before it was finished.
    called_off: bool = False
    #: Derived, never stored: this is one board of a match between teams, whose table `board` then is.
    of_teams: "OnBoard | None" = None

    @property
    def result(self) -> str | None:
        """The whole match in the organiser's notation, from the first seat's side."""
        if not self.games:
            return self.award or self.team_result
        if len(self.games) == 1:
            return self.games[0].result
        return _notation(
            tuple([game.result for game in self.games]), self.named or (results.ENDED if self.ended else None)
        )

    def with_result(self, text: str | None) -> "Match":
        """Raises ValueError for what is no result."""
        outcome = None if text is None else results.read(text)
        if text and outcome and self.terms.boards and results.is_of_teams(text):
            if len(outcome.sides[0]) != self.terms.boards:
                raise ValueError(text)
            return replace(self, award=None, team_result=text)
        if text is None or outcome is None or (outcome.kind != "played" and not outcome.boards):
            return replace(self, games=(), award=text, team_result=None, ended=False, named=None)
        if self.terms.boards or results.is_of_teams(text):
            raise ValueError(text)
        if self.first is None or self.second is None:
            raise ValueError(text)
        if len(outcome.sides[0]) == 1:
            return replace(self, games=(Game(self.first, self.second, text),), award=None, ended=False, named=None)
        games = []
        for index in range(len(outcome.sides[0])):
            own = outcome.sides[index % 2][index]
            games.append(Game(*self.sides(index), None if own is None else results.SINGLE[own]))
        ended = text.endswith(results.ENDINGS)
        return replace(self, games=tuple(games), award=None, ended=ended, named=outcome.named)

    def sides(self, game: int) -> tuple[int, int]:
        """Who sits first in a game, counted from 0, and who second. Colours alternate."""
        one, other = self.players
        return (other, one) if game % 2 else (one, other)

    def swapped(self) -> "Match":
        """With the sides changed. The winner stays the winner."""
        turned = replace(self, first=self.second, second=self.first)
        return turned.with_result(self.result and results.mirror(self.result))

    @property
    def outcome(self) -> results.Result | None:
        result = self.result
        return None if result is None else results.read(result)

    @property
    def done(self) -> bool:
        if not self.games:
            return results.read(self.team_result).finished if self.team_result else self.award is not None
        return len(self.games) == 1 or self.ended or all(game.result for game in self.games)

    @property
    def begun(self) -> bool:
        """Somebody has sat down to it, or was marked absent from it."""
        return self.started or (self.result is not None and not self.walkover and not self.is_bye)

    @property
    def was_played(self) -> bool:
        return results.read(self.team_result).kind == "played" if self.team_result else bool(self.games)

    @property
    def is_bye(self) -> bool:
        return self.award == results.BYE

    @property
    def players(self) -> tuple[int, ...]:
        if self.first is None:
            return () if self.second is None else (self.second,)
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def winner(self) -> int | None:
        outcome = self.outcome
        if outcome is None or outcome.winner is None or not outcome.finished:
            return None
        return (self.first, self.second)[outcome.winner]

    @property
    def losers(self) -> list[int]:
        """Both, if neither came."""
        return [number for number in self.players if self.done and number != self.winner]

    @property
    def state(self) -> Literal["done", "unplayed", "waiting", "playing", "ready"]:
        if self.done:
            return "done"
        if self.called_off:
            return "unplayed"
        if self.waiting:
            return "waiting"
        return "playing" if self.started else "ready"

    def opponent(self, number: int) -> int | None:
        return self.second if number == self.first else self.first


@lru_cache(maxsize=4096)
def _notation(games: tuple[str | None, ...], ending: str | None) -> str | None:
    own = [None if text is None else results.read(text).sides[index % 2][0] for index, text in enumerate(games)]
    return results.write_games(tuple(own), ending)
