"""One model for every format: players, matches, and what was decided about them."""

import copy
import datetime as dt
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct

from domain import limits, results
from domain.refusal import Refusal
from domain.setup import Setup
from domain.text import pick, shortened, told_apart

#: What a player has booked for a round: away for nothing, a half or full point, or the round's one bye.
Booking = Literal["absent", "half", "full", "bye"]

MAIN, CONSOLATION, LAST_CHANCE = FLIGHTS = ("main", "consolation", "last-chance")


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. Defaults are left out of files, so a default can never change."""


class Player(Record, frozen=True):
    number: int
    name: Annotated[str, Meta(min_length=1)]
    rating: Annotated[float, Meta(ge=-(10**4), le=10**4)] | None = None
    member: str = ""
    checked_in: bool = False
    #: The first round that they could be paired in; 0 while left out for not checking in.
    joined: int = 1
    #: The round after which they withdrew.
    left: int | None = None
    walked_out: bool = False
    booked: dict[int, Booking] = {}
    avoid: tuple[int, ...] = ()
    table: int = 0
    tempo: Literal[1, 2, 3] = 2
    chess960: bool = False
    flights: dict[str, Literal["in", "out"]] = {}
    series_points: float = 0
    labels: str = ""
    born: Annotated[str, Meta(pattern="^([0-9]{4}|$)")] = ""
    sex: str = ""
    title: str = ""
    federation: str = ""
    fide_id: str = ""

    @property
    def active(self) -> bool:
        return self.joined > 0 and self.left is None


class Feed(Record, frozen=True):
    """A line in a bracket that an earlier match fills."""

    take: Literal["winner", "loser"]
    match: int


#: A player, whoever an earlier match sends, somebody not yet known, or nobody.
Seat = int | Feed | Literal["open"] | None


class Match(Record, frozen=True):
    id: int
    round: int
    board: int = 0
    first: int | None = None
    second: int | None = None
    result: str | None = None
    games: Annotated[int, Meta(ge=1, le=limits.GAMES)] = 1
    clock: str = ""
    chess960: bool = False
    #: Chess960 start positions by game, counted from 1.
    positions: dict[int, Annotated[int, Meta(ge=0, lt=960)]] = {}
    length: Annotated[int, Meta(ge=1, le=limits.MATCH_LENGTH)] = 1
    flight: str = ""
    #: In a bracket the seats say who plays; `first` and `second` record who did.
    seats: tuple[Seat, Seat] = (None, None)
    started: bool = False
    #: The result is a forfeit that was given because a player had left.
    walkover: bool = False
    #: Derived for brackets, never stored: a player is unknown or busy.
    waiting: bool = False

    @property
    def outcome(self) -> results.Result | None:
        return None if self.result is None else results.read(self.result)

    @property
    def done(self) -> bool:
        return self.result is not None and results.read(self.result).finished

    @property
    def begun(self) -> bool:
        """Somebody has sat down to it, or was marked absent from it."""
        return self.started or (self.result is not None and not self.walkover and not self.is_bye)

    @property
    def is_bye(self) -> bool:
        return self.result == results.BYE

    @property
    def players(self) -> tuple[int, ...]:
        if self.first is None:
            return () if self.second is None else (self.second,)
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def state(self) -> str:
        if self.done:
            return "done"
        return "waiting" if self.waiting else "playing" if self.started else "ready"

    def opponent(self, number: int) -> int | None:
        return self.second if number == self.first else self.first


class Closing(Record, frozen=True):
    time: dt.datetime
    #: The last round that counts.
    through: Annotated[int, Meta(ge=0, le=limits.ROUNDS)]
    #: (player, place), frozen. Empty if the event counts as not played.
    places: tuple[tuple[int, int], ...]
    emergency: bool = False


class Complaint(Record, frozen=True):
    number: int
    player: int
    received: dt.datetime
    text: str = ""
    match: int | None = None
    #: Whether the complaint itself states the event's date and time.
    dated: bool = True
    late: bool = False
    decision: Literal["", "upheld", "rejected", "refused"] = ""
    reason: str = ""


class Clock(Record, frozen=True):
    """The round clock: `seconds` were left at `since`, or are left now if it is paused."""

    seconds: int
    since: dt.datetime | None = None

    def left(self, now: dt.datetime) -> int:
        return self.seconds - (max(0, int((now - self.since).total_seconds())) if self.since else 0)


class Event:
    """The state that a journal's facts add up to."""

    def __init__(self) -> None:
        self.id = ""
        self.setup = Setup()
        self.players: dict[int, Player] = {}
        self.matches: dict[int, Match] = {}
        #: FIDE starting order, by player number.
        self.seeding: tuple[int, ...] = ()
        self.closing: Closing | None = None
        self.complaints: dict[int, Complaint] = {}
        self.clock: Clock | None = None
        self.announcement = ""
        #: Match ids in the order that their results came in, which is the order that they are rated in.
        self.finished: dict[int, None] = {}
        #: Outside brackets: round -> player -> match id. It keeps result entry independent of the field's size.
        self.seating: dict[int, dict[int, int]] = {}
        self.memo: dict[Any, Any] = {}
        self._names: dict[int, str] | None = None
        self._short: dict[int, str] | None = None

    def copy(self) -> "Event":
        other = copy.copy(self)
        other.players, other.matches = dict(self.players), dict(self.matches)
        other.complaints, other.finished = dict(self.complaints), dict(self.finished)
        other.seating = {number: dict(seats) for number, seats in self.seating.items()}
        other.memo = {}
        return other

    def forget_names(self) -> None:
        self._names = self._short = None

    @property
    def names(self) -> dict[int, str]:
        if self._names is None:
            self._names = told_apart({number: player.name for number, player in self.players.items()})
        return self._names

    def name(self, number: int | None) -> str:
        return "" if number is None else self.names[number]

    def short_name(self, number: int) -> str:
        if self._short is None:
            self._short = shortened(self.names)
        return self._short[number]

    def find(self, query: str) -> Player:
        return self.players[pick(query, {n: player.name for n, player in self.players.items()}, "player")]

    def player(self, number: int) -> Player:
        if number not in self.players:
            raise Refusal(f"There is no player {number}.")
        return self.players[number]

    @property
    def has_bracket(self) -> bool:
        return bool(self.matches) and not self.seating

    @property
    def paired(self) -> int:
        """The last round that has matches."""
        if self.seating:
            return max(self.seating)
        return max((match.round for match in self.matches.values()), default=0)

    @property
    def next_id(self) -> int:
        return max(self.matches, default=0) + 1

    def match_of(self, number: int, round: int) -> Match | None:
        return self.matches.get(self.seating.get(round, {}).get(number, 0))

    def round(self, round: int) -> list[Match]:
        """A round's matches by table, byes last."""
        found = [self.matches[id] for id in set(self.seating.get(round, {}).values())]
        return sorted(found, key=lambda match: (match.second is None, match.board, match.id))

    def forbidden(self) -> set[frozenset[int]]:
        return {
            frozenset((player.number, other))
            for player in self.players.values()
            for other in player.avoid
            if other in self.players
        }


T = TypeVar("T")


def remembered(derive: Callable[[Event], T]) -> Callable[[Event], T]:
    """Keeps a derived value until the event next changes."""

    @wraps(derive)
    def lookup(event: Event) -> T:
        if derive.__name__ not in event.memo:
            event.memo[derive.__name__] = derive(event)
        value: T = event.memo[derive.__name__]
        return value

    return lookup
