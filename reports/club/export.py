"""The fields that make the report of matches an export, which another club can import again and again."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from domain.club.club import Club
from domain.club.ledger import Step, own_starts
from domain.club.records import Export, Member, Posting, Received, Start
from domain.club.setup import ListName
from reports.table import Column, Request, exact, field


class _Origin(Struct, frozen=True, gc=False):
    """A match as the club that played it knows it."""

    export: Export
    export_size: int | None
    match_id: str
    order_in_event: int
    keys: tuple[str, str]
    starts: tuple[Start, Start]


def _ids_in(club: Club, posting: Posting) -> Iterator[tuple[str, int]]:
    """The id and the order of each match that is rated. An id names the two players, so no correction moves it."""
    player = {placing.member: placing.player for placing in posting.entrants}
    meetings = Counter[tuple[int, int]]()
    for order, match in enumerate(posting.matches, 1):
        low, high = sorted((player.get(match.winner, 0), player.get(match.loser, 0)))
        meetings[low, high] += 1
        if club.current(match.winner) != club.current(match.loser):
            yield f"event-{posting.order}-{low}v{high}-{meetings[low, high]}", order


def _guarded(id: str) -> str:
    """An id that a spreadsheet would take for a date, or strip of its zeros, gets a # first."""
    return id if re.fullmatch("|[1-9][0-9]*", id) else f"#{id}"


class _Exporter:
    """Works out nothing until a field is read, since people's formats show none of them."""

    def __init__(self, club: Club, game: ListName, lines: Sequence[Step], request: Request) -> None:
        self.club, self.game, self.lines, self.request = club, game, lines, request

    @cached_property
    def origins(self) -> list[_Origin]:
        club, made = self.club, self.request.now.astimezone(dt.UTC)
        export = Export(club.id, club.setup.name, self.game, made, club.revision, self.request.as_of or dt.date.max)
        size = sum(not isinstance(line.match, Received) for line in self.lines)
        starts = own_starts(club, self.game)
        # An event's matches stand in the ledger by date, and within a day in the order of the posting.
        in_events = {key: self._by_date(posting) for key, posting in club.postings.items()}
        origins = []
        for line in self.lines:
            match = line.match
            if isinstance(match, Received):
                origins.append(self._passed_on(match))
                continue
            id, order = next(in_events[match.event]) if match.event else (f"match-{match.id}", 0)
            keys = club.members[line.winner].key, club.members[line.loser].key
            origins.append(_Origin(export, size, id, order, keys, (starts[line.winner], starts[line.loser])))
        return origins

    def _by_date(self, posting: Posting) -> Iterator[tuple[str, int]]:
        yield from sorted(_ids_in(self.club, posting), key=lambda found: posting.matches[found[1] - 1].date)

    def _passed_on(self, match: Received) -> _Origin:
        """Another club's match keeps that club's ids and time, so that it is the same match wherever it arrives."""
        export = self.club.latest_export(match)
        size = len(self.club.received[export.source]) if export.complete_until == dt.date.max else None
        keys = self._as_added(match.winner).key, self._as_added(match.loser).key
        return _Origin(export, size, match.sent_id, match.order_in_event, keys, match.starts)

    def _as_added(self, number: int) -> Member:
        return self.club.members.get(number) or self.club.mergers[number].gone

    @cached_property
    def merged_keys(self) -> dict[int, list[str]]:
        keys = defaultdict(list)
        for number, merger in self.club.mergers.items():
            keys[self.club.current(number)].append(merger.gone.key)
        return keys

    def match_fields(self) -> dict[str, Callable[[int], object]]:
        def export(at: int) -> Export:
            return self.origins[at].export

        def until(at: int) -> int | None:
            day = export(at).complete_until
            return _day_number(day) if dt.date.min < day < dt.date.max else None

        return {
            "club": lambda at: export(at).club_name,
            "club_id": lambda at: f"club-{export(at).club}",
            "match_id": lambda at: self.origins[at].match_id,
            "game": lambda _: self.game,
            "kind": lambda at: self.lines[at].match.kind,
            "date_number": lambda at: _day_number(self.lines[at].match.date),
            "order": lambda at: self.lines[at].match.id,
            "order_in_event": lambda at: self.origins[at].order_in_event or None,
            **self._player_fields("winner", 0),
            **self._player_fields("loser", 1),
            "system": lambda _: self.club.setup.system_name(self.game),
            "exported": lambda at: f"{export(at).made:%Y%m%dT%H%M%SZ}-{export(at).revision}",
            "export_size": lambda at: self.origins[at].export_size,
            "export_until": until,
            "winner_opted_out": lambda at: self.club.members[self.lines[at].winner].public == "no" or None,
            "loser_opted_out": lambda at: self.club.members[self.lines[at].loser].public == "no" or None,
        }

    def _player_fields(self, side: str, seat: int) -> dict[str, Callable[[int], object]]:
        def member(at: int) -> Member:
            return self.club.members[getattr(self.lines[at], side)]

        def other_ids(at: int) -> list[str]:
            keys = (member(at).key, *self.merged_keys.get(member(at).number, ()))
            return [f"member-{key}" for key in keys if key != self.origins[at].keys[seat]]

        return {
            f"{side}_id": lambda at: f"member-{self.origins[at].keys[seat]}",
            f"{side}_other_ids": other_ids,
            f"{side}_fide_id": lambda at: member(at).fide_id or None,
            f"{side}_national_id": lambda at: _guarded(member(at).national_id) or None,
            f"{side}_federation": lambda at: member(at).federation or None,
            f"{side}_born": lambda at: member(at).born[:4] or None,
            f"{side}_club": lambda at: member(at).club or None,
            f"{side}_start_rating": lambda at: exact(self.origins[at].starts[seat].rating),
            f"{side}_start_experience": lambda at: self.origins[at].starts[seat].experience or None,
        }


def _day_number(day: dt.date) -> int:
    """A date as a number such as 20270131, which no spreadsheet rewrites with day and month in doubt."""
    return day.year * 10_000 + day.month * 100 + day.day


def export_fields(club: Club, game: ListName, lines: Sequence[Step], request: Request) -> list[Column]:
    """The fields for a table whose rows are indexes into `lines`."""
    fields = _Exporter(club, game, lines, request).match_fields()
    return [field(key, value) for key, value in fields.items()]
