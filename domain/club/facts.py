"""What the club's journal records. The tags are the file format: never change one."""

from collections.abc import Iterable
from typing import Any

from domain.basics.refusal import need
from domain.club.club import Club
from domain.club.ratings import SYSTEMS
from domain.club.records import Export, Member, Merger, Posting, Rated, Received, Series
from domain.club.reposting import Kept, whole
from domain.club.setup import ClubSetup
from domain.model.record import Record, amended


class ClubFact(Record, frozen=True, tag_field="fact"):
    def apply(self, club: Club) -> None:
        raise NotImplementedError


def apply(club: Club, fact: ClubFact) -> None:
    need(club.id or isinstance(fact, Founded), "the club was never created")
    fact.apply(club)
    need({club.setup.backgammon_system, club.setup.chess_system} <= SYSTEMS.keys(), "its rating system is unknown")
    club.memo.clear()


def after(club: Club, facts: Iterable[ClubFact]) -> Club:
    """The club as it would be with these facts. The one that is given stays as it is."""
    trial = club.copy()
    for fact in facts:
        apply(trial, fact)
    return trial


def _after_splits(club: Club, posting: Posting) -> Posting:
    moved = (placing for placing in posting.entrants if (posting.event_id, placing.player) in club.reassigned)
    instead = {placing.member: club.after_splits(posting.event_id, placing.player, placing.member) for placing in moved}
    return posting.with_members(instead) if instead else posting


def _check_members(club: Club, numbers: Iterable[int]) -> None:
    need(all(club.current(number) in club.members for number in set(numbers)), "a player is not in the club")


def _check_matches(club: Club, matches: Iterable[Rated]) -> None:
    _check_members(club, [number for match in matches for number in (match.winner, match.loser)])
    need(all(match.length > 0 for match in matches), "a match has no length")


class Founded(ClubFact, frozen=True, tag="founded"):
    id: str
    setup: ClubSetup

    def apply(self, club: Club) -> None:
        need(not club.id, "the club already exists")
        club.id, club.setup = self.id, self.setup


class SetupChanged(ClubFact, frozen=True, tag="setup-changed"):
    changes: dict[str, Any]

    def apply(self, club: Club) -> None:
        club.setup = amended(club.setup, self.changes)


class MembersAdded(ClubFact, frozen=True, tag="members-added"):
    members: list[Member]

    def apply(self, club: Club) -> None:
        for member in self.members:
            need(member.number not in club.members and member.number not in club.merged, "that number is taken")
            club.members[member.number] = member


class MemberChanged(ClubFact, frozen=True, tag="member-changed"):
    member: int
    changes: dict[str, Any]
    by_a_list: bool = False

    def apply(self, club: Club) -> None:
        need(self.member in club.members, f"member {self.member} is not in the club")
        if not self.by_a_list:
            before = club.members[self.member]
            club.corrected |= {(self.member, key, getattr(before, key, None)) for key in self.changes}
        club.members[self.member] = amended(club.members[self.member], self.changes)


class Merged(ClubFact, frozen=True, tag="merged"):
    member: int
    into: int

    def apply(self, club: Club) -> None:
        need(self.member != self.into and {self.member, self.into} <= club.members.keys(), "a member is missing")
        gone = club.members.pop(self.member)
        club.mergers[gone.number] = Merger(gone, club.members[self.into])
        if self.member in club.merged.values():
            club.merged = {old: self.into if now == self.member else now for old, now in club.merged.items()}
        club.merged[gone.number] = club.merged[gone.key] = self.into


class Unmerged(ClubFact, frozen=True, tag="unmerged"):
    """A member who was merged away is back, with those who had been merged into them."""

    member: int

    def apply(self, club: Club) -> None:
        need(self.member in club.mergers, f"member {self.member} was not merged")
        club.splits.add((club.current(self.member), self.member))
        gone = club.members[self.member] = club.mergers.pop(self.member).gone
        del club.merged[gone.number], club.merged[gone.key]
        for number, merger in club.mergers.items():
            if club.was_part_of(number, self.member):
                club.merged[number] = club.merged[merger.gone.key] = self.member


class Reassigned(ClubFact, frozen=True, tag="reassigned"):
    """A player whom an event posts as one member is another member, however often the event is posted again."""

    event: str
    player: int
    posted_as: int
    member: int

    def apply(self, club: Club) -> None:
        _check_members(club, [self.posted_as, self.member])
        before = club.current(club.after_splits(self.event, self.player, self.posted_as))
        club.splits.add((before, self.member))
        earlier = club.reassigned.get((self.event, self.player), {})
        club.reassigned[self.event, self.player] = {**earlier, self.posted_as: self.member}
        for key, posting in club.as_posted.items():
            if posting.event_id == self.event:
                (club.postings if key in club.postings else club.withdrawn)[key] = _after_splits(club, posting)
        for (member, key), reason in list(club.pardons.items()):
            if club.current(member) == before and key.partition("/")[0] == self.event:
                club.pardons[self.member, key] = reason


class MatchesAdded(ClubFact, frozen=True, tag="matches-added"):
    matches: list[Rated]
    log: list[int] = []

    def apply(self, club: Club) -> None:
        added = {match.id: match for match in self.matches}
        need(club.matches.keys().isdisjoint(added), "a match number is taken")
        _check_matches(club, self.matches)
        club.matches |= added
        club.last_id = max([club.last_id, *added])
        if self.log:
            club.logs.append(self.log)


class MatchCorrected(ClubFact, frozen=True, tag="match-corrected"):
    was: Rated
    #: None deletes the match.
    match: Rated | None

    def apply(self, club: Club) -> None:
        need(club.matches.get(self.was.id) == self.was, f"match {self.was.id} has changed")
        if self.match:
            _check_matches(club, [self.match])
            club.matches[self.was.id] = self.match
        else:
            del club.matches[self.was.id]


class MatchesReceived(ClubFact, frozen=True, tag="matches-received"):
    """What another club's export changed: the matches that are new or replaced, and the ids of those that are gone."""

    export: Export
    matches: list[Received] = []
    dropped: list[str] = []

    def apply(self, club: Club) -> None:
        source = self.export.source
        _check_matches(club, self.matches)
        need(all((match.sender, match.game) == source for match in self.matches), "a match is another club's")
        held = club.received.get(source, {}) | {match.sent_id: match for match in self.matches}
        for id in self.dropped:
            need(held.pop(id, None), "a match that is dropped was never sent")
        club.received[source] = held
        exports = [*club.exports.get(source, ()), self.export]
        club.exports[source] = sorted(exports, key=lambda export: (export.stamp, export.complete_until))


class ColumnsChosen(ClubFact, frozen=True, tag="columns-chosen"):
    #: A digest of the headings, so that nothing of the file is kept.
    headings: str
    columns: dict[str, list[int]]

    def apply(self, club: Club) -> None:
        club.columns[self.headings] = self.columns


class Posted(ClubFact, frozen=True, tag="posted"):
    posting: Posting
    #: If set, the posting has only what differs from the section's last one.
    kept: Kept | None = None

    def apply(self, club: Club) -> None:
        posting = self.posting
        if self.kept:
            need(posting.event in club.as_posted, "that event is not posted")
            posting = whole(club.as_posted[posting.event], posting, self.kept)
        _check_members(club, [entrant.member for entrant in self.posting.entrants])
        _check_matches(club, self.posting.matches)
        need(all(match.event == self.posting.event for match in self.posting.matches), "a match is another event's")
        club.withdrawn.pop(self.posting.event, None)
        club.as_posted.pop(self.posting.event, None)
        club.as_posted[self.posting.event] = posting
        club.postings[self.posting.event] = _after_splits(club, posting)
        club.last_id = max(club.last_id, self.posting.order)


class Unposted(ClubFact, frozen=True, tag="unposted"):
    event: str

    def apply(self, club: Club) -> None:
        need(self.event in club.postings, "that event is not posted")
        club.withdrawn[self.event] = club.postings.pop(self.event)


class Pardoned(ClubFact, frozen=True, tag="pardoned"):
    member: int
    event: str
    reason: str

    def apply(self, club: Club) -> None:
        _check_members(club, [self.member])
        club.pardons[self.member, self.event] = self.reason


class SeriesAdded(ClubFact, frozen=True, tag="series-added"):
    series: Series

    def apply(self, club: Club) -> None:
        need(self.series.number not in club.series, "that series number is taken")
        club.series[self.series.number] = self.series


class SeriesChanged(ClubFact, frozen=True, tag="series-changed"):
    series: int
    #: None deletes the series.
    changes: dict[str, Any] | None

    def apply(self, club: Club) -> None:
        need(self.series in club.series, "that series does not exist")
        if self.changes is None:
            del club.series[self.series]
        else:
            club.series[self.series] = amended(club.series[self.series], self.changes)


#: The facts that can stop matches from counting while those stay in the club.
MAY_UNRATE = (SetupChanged, MemberChanged, Merged, Unmerged, Reassigned)

AnyClubFact = (
    Founded
    | SetupChanged
    | MembersAdded
    | MemberChanged
    | Merged
    | Unmerged
    | Reassigned
    | MatchesAdded
    | MatchCorrected
    | MatchesReceived
    | ColumnsChosen
    | Posted
    | Unposted
    | Pardoned
    | SeriesAdded
    | SeriesChanged
)
