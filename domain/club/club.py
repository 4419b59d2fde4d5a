"""The club's state. Ratings, bans and series tables are derived from it."""

import copy
import datetime as dt
from collections.abc import Collection, Container, Iterator, Mapping
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.basics.text import first_name_first, in_one_order, pick, told_apart
from domain.club.ratings import SYSTEMS
from domain.club.ratings.system import System
from domain.model.cash import Amount
from domain.model.people import LASTING, Person
from domain.model.record import Record
from domain.model.setup import GAMES, GameName, LanguageCode
from domain.model.who_is_who import Answers, KnownPeople, Particulars

#: What the club learns of a member from the events that they play in.
REMEMBERED = (*LASTING, "club")

MatchKind = Literal["tournament", "private"]
#: A rating list. Unless a club keeps them apart, rapid and blitz games are in the chess list.
ListName = Literal["backgammon", "chess", "rapid", "blitz"]
FAST_LISTS: tuple[ListName, ...] = ("rapid", "blitz")


def game_in(rating_list: ListName) -> GameName:
    return "backgammon" if rating_list == "backgammon" else "chess"


class ClubSetup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = "The club"
    #: The language of the website and of the club's lists, which each new event starts with.
    language: LanguageCode = "en"
    #: The games that are in sight. With `auto`, they follow from the club's events and matches.
    plays: Literal["auto", "chess", "backgammon", "both"] = "auto"
    #: In a club of both games, the list that is meant where none is named.
    game: GameName = "backgammon"
    backgammon_system: str = "nbgf"
    backgammon_start: float = 1000
    chess_system: str = "elo"
    chess_start: float = 1400
    elo_k: float = 20
    #: Whether rapid and blitz games have lists of their own.
    fast_lists: bool = False
    members_only: dt.date | None = None
    listed_total: int = 10
    listed_recent: int = 3
    #: A year's dues, in minor units.
    dues: Amount = 0
    #: The month in which a year of dues begins.
    dues_month: Annotated[int, Meta(ge=1, le=12)] = 1

    def list_for(self, played: ListName) -> ListName:
        """The list that rates a game of this kind."""
        return played if self.fast_lists else game_in(played)

    def system_name(self, game: ListName) -> str:
        return self.backgammon_system if game == "backgammon" else self.chess_system

    def system(self, game: ListName) -> System:
        return SYSTEMS[self.system_name(game)]

    def start(self, game: ListName) -> float:
        return self.backgammon_start if game == "backgammon" else self.chess_start


def games_in_sight(plays: str, played: Collection[str]) -> tuple[GameName, ...]:
    """The games whose presets, fields and words a club sees. One that has played neither yet sees both."""
    wanted = played if plays == "auto" else (plays,)
    return tuple(game for game in GAMES if game in wanted) or GAMES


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
    #: In chess: member -> the rating that they were entered with, which a newcomer starts from.
    entered_ratings: dict[int, float] = {}
    #: Whether its newcomers start from the club's value instead, however often it is posted again.
    from_club_start: bool = False
    #: It is a season that goes on. Its matches are rated, but it has no places and no walk-outs yet.
    is_open: bool = False
    #: Its matches have their own days, over which people may have become members.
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
            matches=tuple(replace(one, winner=moved(one.winner), loser=moved(one.loser)) for one in self.matches),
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


class Club:
    def __init__(self) -> None:
        self.id = ""
        self.setup = ClubSetup()
        self.members: dict[int, Member] = {}
        #: The number and the key of each member who was merged away -> their number now.
        self.merged: dict[int | str, int] = {}
        #: Each merge that stands, by the number of the member who was merged away.
        self.mergers: dict[int, Merger] = {}
        self.matches: dict[int, Rated] = {}
        #: For each imported log, a mark for each of its rows.
        self.logs: list[list[int]] = []
        #: For each (club id, game) that has sent matches: its exports, newest last, and its matches by their ids.
        self.exports: dict[tuple[str, ListName], list[Export]] = {}
        self.received: dict[tuple[str, ListName], dict[str, Received]] = {}
        #: The mark of a list's headings -> the columns that the organiser chose for each field.
        self.columns: dict[str, dict[str, list[int]]] = {}
        self.postings: dict[str, Posting] = {}
        #: The postings that were withdrawn. Each keeps its event's place in the order of the day.
        self.withdrawn: dict[str, Posting] = {}
        #: The postings above as they were made, before any split. The latest is last.
        self.as_posted: dict[str, Posting] = {}
        #: For each (event id, player) that a split has moved: the number that they were posted as -> their member.
        self.reassigned: dict[tuple[str, int], Mapping[int, int]] = {}
        #: The members whom a split has told apart, two by two.
        self.splits: set[tuple[int, int]] = set()
        #: (member, field, old value) for each detail that was changed here, so that a member list does not put it back.
        self.corrected: set[tuple[int, str, object]] = set()
        self.pardons: dict[tuple[int, str], str] = {}
        self.series: dict[int, Series] = {}
        self.last_id = 0
        #: The number of entries in its journal, which an undo raises too.
        self.revision = 0
        #: The games of the events in its folder. This is never stored: whoever opens the club looks there.
        self.games_of_events: frozenset[GameName] = frozenset()
        self.memo: dict[Any, Any] = {}

    @property
    def games_on_record(self) -> set[GameName]:
        """The games that the club's own file has matches or ratings of, or has been set up for."""
        if "games" not in self.memo:
            played: set[GameName] = {game_in(one.game) for one in self.matches.values()}
            played |= {posting.game for posting in self.postings.values()} | {
                game_in(game) for _, game in self.received
            }
            played |= {game for game in GAMES if any(one.opening(game)[0] is not None for one in self.members.values())}
            self.memo["games"] = played | ({self.setup.game} - {ClubSetup().game})
        games: set[GameName] = self.memo["games"]
        return games

    @property
    def games(self) -> tuple[GameName, ...]:
        return games_in_sight(self.setup.plays, self.games_on_record | self.games_of_events)

    @property
    def lists(self) -> tuple[ListName, ...]:
        """The rating lists that are in sight."""
        return (*self.games, *(FAST_LISTS if self.setup.fast_lists and "chess" in self.games else ()))

    @property
    def main_game(self) -> GameName:
        """The game that is meant where none is named."""
        return self.setup.game if self.setup.game in self.games else self.games[0]

    def copy(self) -> "Club":
        """A club that facts can be tried on."""
        trial = Club()
        vars(trial).update({name: copy.copy(part) for name, part in vars(self).items() if name != "memo"})
        return trial

    def under_names(self, names: dict[int, str]) -> "Club":
        """The same club, for reading only, with other names for its members."""
        view = copy.copy(self)
        view.memo = self.memo | {"names": names}
        return view

    def current(self, number: int) -> int:
        """The member's number after any merge."""
        return self.merged.get(number, number)

    def latest_export(self, match: Received) -> Export:
        """The latest export from the club that sent a match."""
        return self.exports[match.sender, match.game][-1]

    def after_splits(self, event: str, player: int, posted_as: int) -> int:
        """The member's number for a player whom an event posts under a number."""
        return self.reassigned.get((event, player), {}).get(posted_as, posted_as)

    def was_part_of(self, number: int, other: int) -> bool:
        """Whether a member is the other, or was merged into the other, who may have been merged away since."""
        while number != other and number in self.mergers:
            number = self.mergers[number].kept.number
        return number == other

    def were_split(self, one: int, other: int) -> bool:
        return any(set(map(self.current, two)) == {one, other} for two in self.splits)

    def number_of(self, key: str) -> int | None:
        """The number that was given with a key, even if that member has been merged away."""
        member = next((merger.gone for merger in self.mergers.values() if merger.gone.key == key), self.by_key(key))
        return member.number if member else None

    def by_key(self, key: str) -> Member | None:
        if "keys" not in self.memo:
            self.memo["keys"] = {member.key: number for number, member in self.members.items()} | self.merged
        return self.members.get(self.memo["keys"].get(key, 0))

    @property
    def known(self) -> KnownPeople:
        if "known" not in self.memo:
            self.memo["known"] = self.known_afresh()
        known: KnownPeople = self.memo["known"]
        return known

    def known_afresh(self) -> KnownPeople:
        """The members, for a caller who will add to them."""
        return KnownPeople("member", self._under_each_name())

    def _under_each_name(self) -> Iterator[tuple[int, Particulars]]:
        """Each member, also under the names of those who were merged into them, so that a merge lasts."""
        spellings = {(self.current(number), merger.gone.name) for number, merger in self.mergers.items()}
        for number, name in sorted(spellings):
            if first_name_first(name) != first_name_first(self.members[number].name):
                yield number, replace(self.members[number].particulars, name=name)
        for number, member in self.members.items():
            yield number, member.particulars

    def as_known_here(self, arrival: Particulars) -> Particulars:
        """The particulars with the key that the member has now, after any merge. Another club's key is dropped."""
        member = self.by_key(arrival.member)
        return replace(arrival, member=member.key if member else "")

    def identify(self, arrival: Particulars, who: Answers, taken: Container[int] = ()) -> Member | None:
        """The member who is meant, or None for someone new. In doubt it raises `WhoIsIt`."""
        number = self.known.identify(self.as_known_here(arrival), who, taken)
        return None if number is None else self.members[number]

    def named(self, name: str) -> list[Member]:
        """The members who have this name, or else have it with first and last name the other way round."""
        if "named" not in self.memo:
            self.memo["named"] = index = dict[str, list[Member]]()
            for member in self.members.values():
                index.setdefault(first_name_first(member.name), []).append(member)
        found: list[Member] = self.memo["named"].get(first_name_first(name), [])
        return [member for member in found if member.name.casefold() == name.casefold()] or found

    @property
    def names(self) -> dict[int, str]:
        if "names" not in self.memo:
            self.memo["names"] = told_apart(
                in_one_order({number: member.name for number, member in self.members.items()})
            )
        names: dict[int, str] = self.memo["names"]
        return names

    def name(self, number: int) -> str:
        return self.names[self.current(number)]

    def find(self, query: str) -> Member:
        return self.members[pick(query, {number: member.name for number, member in self.members.items()}, "member")]

    def find_series(self, query: str) -> Series:
        return self.series[pick(query, {number: series.name for number, series in self.series.items()}, "series")]

    @property
    def next_number(self) -> int:
        return max([0, *self.members, *(number for number in self.merged if isinstance(number, int))]) + 1


def new_member(club: Club, number: int, name: str, now: dt.datetime, since: dt.date | None = None) -> Member:
    key = Random(f"{club.id} {number} {now.isoformat()}").randbytes(5).hex()
    return Member(number, key, name, since)
