"""The club's state. Ratings, bans and series tables are derived from it."""

import copy
import datetime as dt
from collections.abc import Container, Iterator, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from domain.basics.text import first_name_first, in_one_order, pick, told_apart
from domain.club.records import Export, Member, Merger, Posting, Rated, Received, Series
from domain.club.setup import FAST_LISTS, ClubSetup, ListName, game_in, games_in_sight
from domain.model.naming import in_the_readers_language
from domain.model.setup import GAMES, GameName
from domain.model.who_is_who import Answers, KnownPeople, Particulars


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
            played: set[GameName] = {game_in(match.game) for match in self.matches.values()}
            played |= {posting.game for posting in self.postings.values()}
            played |= {game_in(game) for _, game in self.received}
            members = self.members.values()
            played |= {game for game in GAMES if any(member.opening(game)[0] is not None for member in members)}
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
        """A new index of the members, for a caller who will add to it."""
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
        return in_the_readers_language(self.names[self.current(number)])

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
