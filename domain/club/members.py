"""The club's set-up, its members and their pardons."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.basics.change import Change, asking
from domain.basics.fields import DATE, NAME, NOTE, RATING, Field, changed, choice, decimal, optional, read_fields, whole
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.club.bans import violations
from domain.club.club import Club, ClubSetup, Member
from domain.club.facts import Founded, MemberChanged, MembersAdded, Merged, Pardoned, SetupChanged
from domain.club.posting import member_of, new_member
from domain.club.ratings import SYSTEMS
from domain.model.event import Section
from domain.model.people import LASTING, Person
from domain.settings.player import PLAYER

_EXPERIENCE = optional(whole(0, 10**6), 0)

CLUB_FIELDS = [
    Field("name", "Name", NAME),
    Field("game", "Main game", choice("backgammon", "chess"), "The list that shows first"),
    Field("backgammon_system", "Backgammon system", choice(*(k for k, s in SYSTEMS.items() if s.game != "chess"))),
    Field("backgammon_start", "Backgammon newcomer", RATING),
    Field("chess_system", "Chess system", choice(*(k for k, s in SYSTEMS.items() if s.game == "chess"))),
    Field("chess_start", "Chess newcomer", RATING),
    Field("elo_k", "Elo's K", decimal(1, 100)),
    Field("members_only", "Members only from", optional(DATE), "From then, an event with a non-member is not rated"),
    Field("listed_total", "Matches to be listed", whole(0, 10_000)),
    Field("listed_recent", "Of them in 12 months", whole(0, 10_000)),
]

MEMBER_FIELDS = [
    Field("name", "Name", NAME),
    Field("since", "Member since", optional(DATE), "Empty for a guest"),
    Field("until", "Member until", optional(DATE)),
    Field("backgammon_rating", "Backgammon rating", optional(RATING), "The opening rating, if not a newcomer's"),
    Field("backgammon_experience", "Backgammon experience", _EXPERIENCE, "Before the ledger began"),
    Field("chess_rating", "Chess rating", optional(RATING), "The opening rating, if not a newcomer's"),
    Field("chess_experience", "Chess experience", _EXPERIENCE, "Before the ledger began"),
    *(PLAYER[key] for key in LASTING),
]


def _amend(setup: ClubSetup, typed: Mapping[str, str]) -> ClubSetup:
    values = read_fields(CLUB_FIELDS, typed)
    for game in ("backgammon", "chess"):
        if values.get(f"{game}_system", getattr(setup, f"{game}_system")) != getattr(setup, f"{game}_system"):
            values.setdefault(f"{game}_start", SYSTEMS[values[f"{game}_system"]].start)
    return replace(setup, **values)


def found(id: str, typed: Mapping[str, str]) -> Change:
    setup = _amend(ClubSetup(), typed)
    return Change(f"Created {setup.name}, rated by {setup.system(setup.game).title}.", [Founded(id, setup)])


def _told(fields: Sequence[Field], holder: object, changes: Mapping[str, Any]) -> str:
    return listing(f"{field.label.lower()} {field.show(holder) or 'none'}" for field in fields if field.key in changes)


def change_club(club: Club, typed: Mapping[str, str]) -> Change:
    setup = _amend(club.setup, typed)
    changes = changed(club.setup, msgspec.structs.asdict(setup))
    if not changes:
        return Change("Nothing was changed.")
    return Change(f"Club: {_told(CLUB_FIELDS, setup, changes)}.", [SetupChanged(msgspec.to_builtins(changes))])


def _checked(member: Member) -> Member:
    if member.until and not (member.since and member.since <= member.until):
        raise Refusal("A membership must begin before it ends.")
    return member


def add_member(club: Club, typed: Mapping[str, str], now: dt.datetime) -> Change:
    values = read_fields(MEMBER_FIELDS, {"name": "", **typed})
    member = _checked(replace(new_member(club, club.next_number, values["name"], now, now.date()), **values))
    change = Change(f"Added {member.name}.", [MembersAdded([member])])
    if club.named(member.name):
        change += asking("namesake", f"The club already has {member.name}. Add another of the same name?")
    return change


def edit_member(club: Club, number: int, typed: Mapping[str, str]) -> Change:
    member = club.members[club.current(number)]
    changes = changed(member, read_fields(MEMBER_FIELDS, typed))
    if not changes:
        return Change("Nothing was changed.")
    told = _told(MEMBER_FIELDS, _checked(replace(member, **changes)), changes)
    return Change(f"{member.name}: {told}.", [MemberChanged(member.number, msgspec.to_builtins(changes))])


def merge(club: Club, number: int, into: int) -> Change:
    gone, kept = club.members[club.current(number)], club.members[club.current(into)]
    if gone is kept:
        raise Refusal("Merging takes two different members.")
    inherited = {
        field.key: getattr(gone, field.key)
        for field in MEMBER_FIELDS
        if getattr(gone, field.key) and not getattr(kept, field.key) and not (field.key == "until" and kept.since)
    }
    if gone.since and kept.since:
        inherited |= {
            "since": min(gone.since, kept.since),
            "until": gone.until and kept.until and max(gone.until, kept.until),
        }
    posted = [match for posting in club.postings.values() for match in posting.matches]
    both = {gone.number, kept.number}
    met = any({club.current(m.winner), club.current(m.loser)} == both for m in (*club.matches.values(), *posted))
    facts = [Merged(gone.number, kept.number), MemberChanged(kept.number, msgspec.to_builtins(inherited))]
    change = Change(f"Merged {club.name(gone.number)} into {club.name(kept.number)}.", facts)
    if met:
        change += asking("have met", "These two have played each other, and those matches will not count. Merge them?")
    return change


def non_members(club: Club, section: Section) -> list[Person]:
    """The entrants who keep this section from being rated."""
    if section.setup.doubles:
        return []
    sides = (section.event.people[number] for number, entrant in section.entrants.items() if entrant.joined)
    people = (section.event.people[body] for side in sides for body in side.bodies)
    return [person for person in people if is_outsider(section, club, member_of(club, person))]


def enrol(club: Club, players: Sequence[Person], day: dt.date, now: dt.datetime) -> Change:
    """Makes members, from the event's day, of entrants who were not."""
    facts: list[object] = []
    new: list[Member] = []
    for player in players:
        if player.is_pair or player.is_team:
            kind = "team" if player.is_team else "pair"
            raise Refusal(f"{player.name} is a {kind}, and only people are members; add each of them to the club.")
        member = member_of(club, player)
        if member is None:
            member = new_member(club, club.next_number + len(new), player.name, now, day)
            new.append(replace(member, **member.news_in(player)))
        elif not member.belongs(day):
            facts.append(MemberChanged(member.number, {"since": str(min(member.since or day, day)), "until": None}))
    if new:
        facts.append(MembersAdded(new))
    if not facts:
        raise Refusal("There is nobody to enrol; name any player who should become a member.")
    return Change(f"Enrolled {listing(player.name for player in players)}.", facts)


def pardon(club: Club, number: int, reason: str) -> Change:
    """Forgives the latest walk-out that still stands."""
    reason = Field("reason", "The reason", NOTE).read(reason)
    standing = [one for one in violations(club) if one.member == club.current(number) and one.free_on]
    if not standing:
        raise Refusal(f"{club.name(number)} has no walk-out to pardon.")
    if not reason:
        raise Refusal("A pardon needs a reason.")
    posting = standing[-1].posting
    return Change(
        f"Pardoned {club.name(number)} for {posting.name}: {reason}", [Pardoned(number, posting.event, reason)]
    )


def is_outsider(section: Section, club: Club | None, member: Member | None) -> bool:
    """Whether entering them would stop the section from being rated."""
    day = section.event.setup.date
    if club is None or not section.setup.rated or club.setup.members_only is None or day < club.setup.members_only:
        return False
    return not (member and member.belongs(day))
