"""Making two members one, and one member two."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.club.club import Club, new_member
from domain.club.facts import ClubFact, MemberChanged, MembersAdded, Merged, Reassigned, Unmerged
from domain.club.members import MEMBER_FIELDS
from domain.club.records import REMEMBERED, Member, Posting
from domain.club.unrating import asked_if_unrating
from domain.model.event import Event
from domain.model.people import Person
from domain.model.who_is_who import Particulars

_IDS = ("fide_id", "national_id")


def _inherited(gone: Member, kept: Member) -> dict[str, Any]:
    """What the member who is kept takes over in a merge."""
    blanks = [field.key for field in MEMBER_FIELDS if not getattr(kept, field.key)]
    inherited = {key: getattr(gone, key) for key in blanks if getattr(gone, key)}
    if gone.public == "no":
        inherited["public"] = "no"
    if kept.since:
        inherited.pop("until", None)
    if gone.since and kept.since:
        inherited["since"] = min(gone.since, kept.since)
        inherited["until"] = gone.until and kept.until and max(gone.until, kept.until)
    if gone.paid_until and kept.paid_until:
        inherited["paid_until"] = max(gone.paid_until, kept.paid_until)
    return inherited


def merge(club: Club, number: int, into: int) -> Change:
    gone, kept = club.members[club.current(number)], club.members[club.current(into)]
    if gone is kept:
        raise Refusal("Merging takes two different members.")
    facts = [Merged(gone.number, kept.number), MemberChanged(kept.number, msgspec.to_builtins(_inherited(gone, kept)))]
    return asked_if_unrating(club, Change(f"Merged {club.name(gone.number)} into {club.name(kept.number)}.", facts))


class Appearance(Struct, frozen=True):
    """A member's part in one posted section."""

    posting: Posting
    player: int
    name: str
    #: The number that the posting was made with.
    posted_as: int
    #: The number after any split, but before any merge.
    number: int


def appearances(club: Club, member: int) -> list[Appearance]:
    """Where a member has played, oldest first. An event that is reopened just now is among them."""
    found = []
    for posting in sorted(club.as_posted.values(), key=lambda posting: (posting.date, posting.order)):
        for placing in posting.entrants:
            number = club.after_splits(posting.event_id, placing.player, placing.member)
            if club.current(number) == member:
                found.append(Appearance(posting, placing.player, placing.name, placing.member, number))
    return found


def merged_into(club: Club, member: int) -> list[Member]:
    """Those who were merged into a member, as they were then."""
    return [merger.gone for merger in club.mergers.values() if club.current(merger.gone.number) == member]


def _leaving(club: Club, member: int, played: Sequence[Appearance], event: str, merged: int | None) -> list[Appearance]:
    """The appearances that a split takes with one event. If two merged people both played there, only one goes."""
    there = [appearance for appearance in played if appearance.posting.event_id == event]
    if len({appearance.number for appearance in there}) < 2:
        return there
    if merged:
        return [appearance for appearance in there if club.was_part_of(appearance.number, merged)]
    others = [appearance for appearance in there if appearance.number != member]
    if len({appearance.number for appearance in others}) > 1:
        raise Refusal(f"Several who were merged played in {there[0].posting.name}; say which merge to take back.")
    return others


def _wrongly_merged(
    club: Club, member: int, leaving: Sequence[Appearance], staying: Sequence[Appearance]
) -> int | None:
    """Someone merged into the member whose events all leave. The split then takes that merge back."""
    for gone in reversed(merged_into(club, member)):
        has_leaving = any(club.was_part_of(appearance.number, gone.number) for appearance in leaving)
        if has_leaving and not any(club.was_part_of(appearance.number, gone.number) for appearance in staying):
            return gone.number
    return None


def _taken_back(club: Club, member: Member, merged: int) -> dict[str, Any]:
    """The member's details as they were before a merge, except those that have been changed since."""
    merger = club.mergers[merged]
    if merger.kept.number != member.number:
        return {}
    inherited = _inherited(merger.gone, merger.kept)
    return {key: getattr(merger.kept, key) for key, value in inherited.items() if getattr(member, key) == value}


def _entries(appearances: Sequence[Appearance], events: Mapping[str, Event]) -> list[Person]:
    """How the player was entered, for each appearance whose event is at hand."""
    at_hand = (appearance for appearance in appearances if appearance.posting.event_id in events)
    people = (events[appearance.posting.event_id].people.get(appearance.player) for appearance in at_hand)
    return [person for person in people if person]


def _latest(entries: Sequence[Person], key: str) -> str:
    return next((getattr(person, key) for person in reversed(entries) if getattr(person, key)), "")


def _shared_out(member: Member, leaving: Sequence[Person], staying: Sequence[Person]) -> tuple[dict[str, str], ...]:
    """The other person's details, and the changes to the member's, going by how each was entered in their events."""
    others: dict[str, str] = {}
    changes: dict[str, str] = {}
    for key in REMEMBERED:
        theirs, remaining = _latest(leaving, key), _latest(staying, key)
        is_on_record = getattr(member, key) == theirs
        # Someone who was entered as the member was given the member's details, which then tell nothing.
        may_be_copied = is_on_record and all(person.member for person in leaving if getattr(person, key))
        if not theirs:
            continue
        if remaining and remaining != theirs:
            others[key] = theirs
            if is_on_record or not getattr(member, key):
                changes[key] = remaining
        elif not may_be_copied and not (remaining and key in _IDS):
            others[key] = theirs
            if is_on_record and not remaining and key in (*_IDS, "born"):
                changes[key] = ""
    return others, changes


def split(
    club: Club,
    number: int,
    chosen: Collection[str],
    events: Mapping[str, Event],
    now: dt.datetime,
    merged: int | None = None,
) -> Change:
    """Gives the events with the ids `chosen` to another person. `merged` names a member whose merge is taken back.

    `events` are those of the member's events that are at hand, by id. They tell whose details are whose.
    """
    member = club.members[club.current(number)]
    name, played = club.name(member.number), appearances(club, member.number)
    if merged and merged not in (gone.number for gone in merged_into(club, member.number)):
        raise Refusal(f"No member {merged} was merged into {name}.")
    leaving = [appearance for appearance in played if merged and club.was_part_of(appearance.number, merged)]
    for id in chosen:
        if not any(appearance.posting.event_id == id for appearance in played):
            raise Refusal(f"The club has no result of {name} from {events[id].setup.name if id in events else id}.")
        with_the_event = _leaving(club, member.number, played, id, merged)
        leaving += [appearance for appearance in with_the_event if appearance not in leaving]
    if not leaving and not merged:
        raise Refusal("Name the events that were another person's.")
    staying = [appearance for appearance in played if appearance not in leaving]
    facts: list[ClubFact] = []
    if merged := merged or _wrongly_merged(club, member.number, leaving, staying):
        other, changes = club.mergers[merged].gone, _taken_back(club, member, merged)
    else:
        details, changes = _shared_out(member, _entries(leaving, events), _entries(staying, events))
        other = replace(new_member(club, club.next_number, leaving[-1].name, now), **details)
        facts.append(MembersAdded([other]))
    facts += dict.fromkeys(Reassigned(one.posting.event_id, one.player, one.posted_as, other.number) for one in leaving)
    if merged:
        facts.append(Unmerged(merged))
    if changes:
        facts.append(MemberChanged(member.number, msgspec.to_builtins(changes)))
    text = f"Split {Particulars.of(other).described}, number {other.number}, from {name}"
    names = dict.fromkeys(appearance.posting.name for appearance in leaving)
    text += f", with {listing(names)}." if names else "."
    in_logs = [match for match in club.matches.values() if merged and merged in (match.winner, match.loser)]
    notes = [f"The merge is taken back, with {count(len(in_logs), 'other match', 'other matches')}."] if in_logs else []
    return asked_if_unrating(club, Change(text, facts, notes=notes))
