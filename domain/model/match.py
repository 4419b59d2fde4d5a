"""A match between two entrants."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.model.record import Record
from domain.model.results import Result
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
    #: The number of boards in a match between teams. Each is played on the terms above.
    boards: Boards | None = None


class Appointment(Record, frozen=True):
    """When and where a match is to be played, in the hall's own time."""

    day: dt.date | None = None
    time: Annotated[dt.time, Meta(tz=False)] | None = None
    venue: str = ""
    #: The match is not called until the organiser releases it.
    held: bool = False
    #: The match was moved from its first date. Without a day, it has no new one yet.
    postponed: bool = False
    was_on: dt.date | None = None
    #: What a fixture list last said of the match, so that the same list again does not undo the desk's changes.
    listed: str = ""

    @property
    def start(self) -> dt.datetime | None:
        return dt.datetime.combine(self.day, self.time or dt.time.min) if self.day else None

    @property
    def is_on_hold(self) -> bool:
        """Whether the match waits for the organiser, and not for a time."""
        return self.held or (self.postponed and self.day is None)

    @property
    def written(self) -> str:
        """The day and time as they are typed, and as scripts get them: `2027-01-12 19:30`."""
        if self.day is None:
            return ""
        return f"{self.day} {self.time:%H:%M}" if self.time else str(self.day)


class ResultEntry(Record, frozen=True):
    """When a match's result was entered. It is never stored, since the journal has the time of each entry."""

    day: dt.date
    #: The game had been adjourned or postponed before.
    was_put_off: bool = False


class OnBoard(Record, frozen=True):
    match: int
    #: The board's number, from 1.
    number: int
    #: The teams of the board's first player and of its second.
    teams: tuple[int, int]
    #: Whether the board's first player, who has White, is of the match's second team.
    turned: bool


class Match(Record, frozen=True):
    #: The id is unique in the whole event.
    id: int
    round: int
    board: int | None = None
    first: int | None = None
    second: int | None = None
    terms: Terms = Terms()
    #: The result, from the first seat's side. Who played a team's boards is in that team's line-up.
    result: Result | None = None
    #: The first team's colour on each board, where an imported match was not played with the set-up's.
    board_colours: Annotated[str, Meta(pattern="^[WB]*$")] = ""
    #: Chess960 start positions by game, counted from 1.
    positions: dict[int, Annotated[int, Meta(ge=0, lt=960)]] = {}
    stage: str = MAIN
    #: In a bracket the seats say who plays; `first` and `second` record who did.
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=2)] = ()
    #: The round that sets the match's length, if the match has since been moved to another round.
    length_of: Annotated[int, Meta(ge=1)] | None = None
    #: What the match has been given itself. `timetable.appointment_of` adds what comes from its round.
    appointment: Appointment | None = None
    #: The day of play, if the organiser has given one.
    played_on: dt.date | None = None
    started: bool = False
    #: The result is a forfeit that was given because a player had left.
    walkover: bool = False
    #: Derived, never stored: a player is not yet known or is at another table, or the match is not due yet.
    waiting: bool = False
    #: Derived, never stored: its section was closed or stopped before it was finished.
    called_off: bool = False
    #: Derived, never stored: set if this is one board of a match between teams. `board` is then that match's table.
    of_teams: "OnBoard | None" = None

    def with_result(self, result: Result | None) -> "Match":
        return replace(self, result=result)

    def sides(self, game: int) -> tuple[int, int]:
        """Who sits first in a game, counted from 0, and who second. Colours alternate."""
        one, other = self.players
        return (other, one) if game % 2 else (one, other)

    def swapped(self) -> "Match":
        """The match with its sides changed. The winner stays the winner."""
        return replace(self, first=self.second, second=self.first, result=self.result and self.result.mirrored)

    @property
    def done(self) -> bool:
        return self.result is not None and self.result.finished

    @property
    def begun(self) -> bool:
        """Whether somebody has sat down to the match, or was marked absent from it."""
        return self.started or (self.result is not None and not self.walkover and not self.is_bye)

    @property
    def was_played(self) -> bool:
        return self.result is not None and self.result.kind == "played"

    @property
    def is_bye(self) -> bool:
        return self.result is not None and self.result.kind == "bye"

    @property
    def is_forfeit(self) -> bool:
        """Whether the match was forfeited whole, and not board by board."""
        return self.result is not None and self.result.kind == "forfeit" and not self.result.boards

    @property
    def is_adjourned(self) -> bool:
        return self.result is not None and self.result.adjourned

    @property
    def players(self) -> tuple[int, ...]:
        if self.first is None:
            return () if self.second is None else (self.second,)
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def winner(self) -> int | None:
        if self.result is None or self.result.winner is None or not self.result.finished:
            return None
        return (self.first, self.second)[self.result.winner]

    @property
    def losers(self) -> list[int]:
        """The players of a finished match who did not win: both after a draw or a double forfeit."""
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
