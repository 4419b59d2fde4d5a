"""What the club's file stores: members, matches, postings and series."""

import datetime as dt
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.club.setup import ListName
from domain.model.people import LASTING, Person
from domain.model.record import Record
from domain.model.setup import GameName
from domain.model.who_is_who import Particulars

#: What the club learns of a member from the events that they play in.
REMEMBERED = (*LASTING, "club")

MatchKind = Literal["tournament", "private"]


class Member(Record, frozen=True):
    """Anyone the club knows. Without a membership date they are a guest."""

    number: int
    #: The key is what event files refer to. Unlike a number, it is nobody else's in another club.
    key: str
    name: str
    since: dt.date | None = None
    until: dt.date | None = None
    backgammon_rating: float | None = None
    backgammon_experience: int = 0
    chess_rating: float | None = None
    chess_experience: int = 0
    surname: str = ""
    born: str = ""
    sex: str = ""
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    national_id: str = ""
    #: The club that they play for, which in a federation's list tells namesakes apart.
    club: str = ""
    #: Their number in the secretary's member list, which need not be `number`.
    list_number: str = ""
    #: Contact details are in the club's file only: never in an event, a public report or the sentence of an entry.
    email: str = ""
    phone: str = ""
    paid_until: dt.date | None = None
    #: Whether they are named on the internet. Left empty, an adult is, and a child only in part.
    public: Literal["", "yes", "no"] = ""

    @property
    def particulars(self) -> Particulars:
        return replace(Particulars.of(self), member=self.key)

    @property
    def lasting(self) -> dict[str, str]:
        """The details that a member brings to a chess event."""
        return {key: value for key in LASTING if (value := getattr(self, key))}

    def has_an_id_of(self, person: Person) -> bool:
        return Particulars.of(self).shares_an_id_with(Particulars.of(person))

    def news_in(self, person: Person) -> dict[str, str]:
        """What an event knows of the member and the club does not. An entry that seems another's tells nothing."""
        if replace(Particulars.of(person), member="").is_somebody_else_than(self.particulars):
            return {}
        entered = {key: value for key in REMEMBERED if (value := getattr(person, key))}
        return {key: value for key, value in entered.items() if not getattr(self, key).startswith(value)}

    def belongs(self, day: dt.date) -> bool:
        return self.since is not None and self.since <= day <= (self.until or day)

    def opening(self, game: ListName) -> tuple[float | None, int]:
        if game != "backgammon":
            return self.chess_rating, self.chess_experience
        return self.backgammon_rating, self.backgammon_experience


class Rated(Struct, frozen=True, array_like=True, gc=False):
    """One match in the ledger. A list in the file, since a club may have a hundred thousand."""

    id: int
    date: dt.date
    winner: int
    loser: int
    length: int
    game: ListName = "backgammon"
    kind: MatchKind = "tournament"
    drawn: bool = False
    #: The id of the posted event that it comes from.
    event: str = ""


class Start(Struct, frozen=True, array_like=True, gc=False):
    """What a player brings to their first match. Without a rating, they start from the club's value."""

    rating: float | None = None
    experience: int = 0


class Received(Rated, frozen=True):
    """A match that another club has sent. Its `id` is that club's, and only orders the matches of a day."""

    #: The id of the club that played it, and that club's id for it.
    sender: str = ""
    sent_id: str = ""
    order_in_event: int = 0
    #: What the winner and the loser started from in the sender's list.
    starts: tuple[Start, Start] = (Start(), Start())


class Export(Record, frozen=True):
    """One export of another club's matches in one game."""

    club: str
    club_name: str
    game: ListName
    made: Annotated[dt.datetime, Meta(tz=True)]
    #: The sender's `Club.revision`, which orders the exports of one second.
    revision: int
    #: It has every match of the sender's up to this day.
    complete_until: dt.date = dt.date.max

    @property
    def source(self) -> tuple[str, ListName]:
        return self.club, self.game

    @property
    def stamp(self) -> tuple[dt.datetime, int]:
        return self.made, self.revision


class Placing(Record, frozen=True):
    """How one person did in a posted event, alone or in a pair."""

    player: int
    member: int
    #: The name that the player was entered with. It tells a corrected entry from a member renamed since.
    name: str
    place: int = 0
    main_wins: int = 0
    other_wins: int = 0
    walked_out: bool = False
    #: Byes after which they won their next match.
    main_byes: int = 0
    other_byes: int = 0
    #: Whether the event said who they are: a member, or someone new. If it no longer does, that was undone.
    said: Literal["", "member", "new"] = ""
    #: The member's details before this event changed them, to be put back if the player was somebody else.
    replaced: dict[str, str] = {}
    #: For master points: the length of each match that they won, and how many sides share their place.
    won_lengths: tuple[int, ...] = ()
    shared_by: Annotated[int, Meta(ge=1)] = 1


class Provenance(Record, frozen=True):
    """The journal that a posting was made from."""

    #: The id that the event was created with. A copy of its file gets another id, but keeps this.
    origin: str
    #: The ids of the journal's last entry, and of each entry that gave one of the section's results.
    last_entry: str
    results: tuple[str, ...]


class Posting(Record, frozen=True):
    """A closed section, or a season so far."""

    #: The event's id, followed by a slash and the section's number for any section but the first.
    event: str
    #: The mark that the section had in its file's header.
    closed: str
    name: str
    date: dt.date
    game: GameName
    entrants: tuple[Placing, ...]
    #: The matches share one id, which is the event's place among the matches of its day.
    matches: tuple[Rated, ...]
    order: int
    #: A posting of format 1 has no source, and no record of byes either.
    source: Provenance | None = None
    #: In chess: member -> the rating that they were entered with, which a newcomer to the list starts from.
    entered_ratings: dict[int, float] = {}
    #: Whether its newcomers start from the club's value instead, however often it is posted again.
    from_club_start: bool = False
    #: It is a season that goes on. Its matches are rated, but it has no places and no walk-outs yet.
    is_open: bool = False
    #: Each match has its own day, and membership is judged by the day of a player's first.
    is_a_season: bool = False
    #: The number of sides that were placed, and the section's weight. A posting before format 3 has no size,
    #: and knows neither the lengths of the wins nor which games were rapid or blitz.
    field_size: int | None = None
    weight: float = 1

    @property
    def event_id(self) -> str:
        return self.event.partition("/")[0]

    def with_members(self, instead: Mapping[int, int]) -> "Posting":
        """The posting with other members' numbers in place of some."""

        def moved(number: int) -> int:
            return instead.get(number, number)

        return replace(
            self,
            entrants=tuple(replace(placing, member=moved(placing.member)) for placing in self.entrants),
            matches=tuple(
                replace(match, winner=moved(match.winner), loser=moved(match.loser)) for match in self.matches
            ),
            entered_ratings={moved(number): rating for number, rating in self.entered_ratings.items()},
        )


class Merger(Struct, frozen=True):
    """Two members as they were just before one was merged into the other."""

    gone: Member
    kept: Member


class Series(Record, frozen=True):
    number: int
    name: str
    #: Event id -> its name, for an event that is not posted yet.
    events: dict[str, str] = {}
    scheme: Literal["wins", "places", "master"] = "wins"
    entering: float = 1
    main_win: float = 2
    consolation_win: float = 1
    places: tuple[float, ...] = (10, 7, 5, 5, 3, 3, 3, 3)
    best: int = 0
    cut: Literal["best", "points", "none"] = "best"
    cut_at: float = 32
    #: Whether a bye counts as a win once its holder wins the next match.
    bye_wins: bool = False
    #: The categories that have places of their own, with semicolons between.
    categories: str = ""
