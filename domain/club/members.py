"""The club's set-up, its members and their pardons."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.basics.change import Change, asking
from domain.basics.fields import (
    DATE,
    MONEY,
    NAME,
    NOTE,
    RATING,
    WORDS,
    YES_NO,
    Field,
    Kind,
    changed,
    choice,
    decimal,
    optional,
    pattern,
    read_fields,
    whole,
)
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.club.bans import violations
from domain.club.club import Club, new_member
from domain.club.facts import Founded, MemberChanged, MembersAdded, Pardoned, SetupChanged
from domain.club.identities import Identities
from domain.club.posted_players import details_to_learn
from domain.club.ratings import SYSTEMS
from domain.club.records import REMEMBERED, Member
from domain.club.setup import ClubSetup
from domain.club.unrating import asked_if_unrating
from domain.model.event import Event, Section
from domain.model.people import Person
from domain.model.setup import GAMES
from domain.model.who_is_who import Particulars, Recognition
from domain.settings.language import LANGUAGE, LANGUAGE_HINT
from domain.settings.player import OF_CHESS, PLAYER


def _read_public(text: str) -> str:
    return "" if text.lower() in ("", "auto") else choice("yes", "no").read(text)


_EXPERIENCE = optional(whole(0, 10**6), 0)
_EMAIL = optional(pattern(r"(?=.{,254}$)[^@ ,;]+@[^@ ,;]+\.[^@ ,;]+", "an address such as ada@example.org"), "")
_PHONE = optional(pattern(r"(?=.*[0-9]).{3,40}", "a number such as +47 912 34 567"), "")
_PUBLIC = Kind("auto, yes or no", _read_public, lambda chosen: chosen or "auto", ("auto", "yes", "no"))
#: The log keeps every sentence and is printed, so a sentence says only that these were changed.
_CONTACT_DETAILS = ("email", "phone")

CLUB_FIELDS = [
    Field("name", "Name", NAME),
    Field("language", "Players' language", LANGUAGE, LANGUAGE_HINT),
    Field("plays", "The club plays", choice("auto", *GAMES, "both"), "Auto: the games that its events are of"),
    Field("game", "Main game", choice("backgammon", "chess"), "The list that shows first"),
    Field("backgammon_system", "Backgammon system", choice(*(k for k, s in SYSTEMS.items() if s.game != "chess"))),
    Field("backgammon_start", "Backgammon newcomer", RATING),
    Field("chess_system", "Chess system", choice(*(k for k, s in SYSTEMS.items() if s.game == "chess"))),
    Field("chess_start", "Chess newcomer", RATING),
    Field("elo_k", "Elo's K", decimal(1, 100)),
    Field(
        "fast_lists",
        "Rapid and blitz apart",
        YES_NO,
        "Each gets a list of its own, by FIDE's limits for the time control",
    ),
    Field("dues", "Dues for a year", optional(MONEY, 0)),
    Field("dues_month", "Dues year begins", whole(1, 12), "The month's number: 1 for the calendar year"),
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
    Field("email", "E-mail", _EMAIL, "Kept in the club's file only"),
    Field("phone", "Phone", _PHONE, "Kept in the club's file only"),
    Field("paid_until", "Dues paid until", optional(DATE)),
    Field("public", "Named on the web", _PUBLIC, "Auto: in full from 17, and as Ada L. before that. No: never"),
    *(PLAYER[key] for key in REMEMBERED),
    Field("list_number", "List number", WORDS, "Their number in the member list that you import"),
]


_OF_ONE_GAME = {
    "backgammon": ("backgammon_system", "backgammon_start", "backgammon_rating", "backgammon_experience"),
    "chess": ("chess_system", "chess_start", "elo_k", "fast_lists", "chess_rating", "chess_experience", *OF_CHESS),
}


def in_sight(club: Club, fields: Sequence[Field]) -> list[Field]:
    """The fields without those of a game that the club does not play. A command can still set those."""
    hidden = [key for game in GAMES if game not in club.games for key in (*_OF_ONE_GAME[game], "game")]
    return [field for field in fields if field.key not in hidden]


def _amend(setup: ClubSetup, typed: Mapping[str, str]) -> ClubSetup:
    """The set-up with the typed values. A new rating system brings its own start, unless one is typed."""
    values = read_fields(CLUB_FIELDS, typed)
    for game in GAMES:
        system = values.get(f"{game}_system")
        if system and system != setup.system_name(game):
            values.setdefault(f"{game}_start", SYSTEMS[system].start)
    return replace(setup, **values)


def found(id: str, typed: Mapping[str, str]) -> Change:
    setup = _amend(ClubSetup(), typed)
    return Change(f"Created {setup.name}.", [Founded(id, setup)])


def _changes_in_words(fields: Sequence[Field], holder: object, changes: Mapping[str, Any]) -> str:
    def shown(field: Field) -> str:
        return "changed" if field.key in _CONTACT_DETAILS else field.show(holder) or "none"

    return listing(f"{field.label.lower()} {shown(field)}" for field in fields if field.key in changes)


def change_club(club: Club, typed: Mapping[str, str]) -> Change:
    setup = _amend(club.setup, typed)
    changes = changed(club.setup, msgspec.structs.asdict(setup))
    if not changes:
        return Change("Nothing was changed.")
    change = Change(
        f"Club: {_changes_in_words(CLUB_FIELDS, setup, changes)}.", [SetupChanged(msgspec.to_builtins(changes))]
    )
    return asked_if_unrating(club, change)


def checked(member: Member) -> Member:
    if member.until and not (member.since and member.since <= member.until):
        raise Refusal("A membership must begin before it ends.")
    return member


def membership_from(member: Member, day: dt.date) -> dict[str, str | None]:
    """The changes that make a guest or a former member a member from this day on."""
    return {"since": str(min(member.since or day, day)), "until": None}


def add_member(club: Club, typed: Mapping[str, str], now: dt.datetime) -> Change:
    """Adds a member. If an id shows that the club knows them already, that member gets the typed details instead."""
    values = read_fields(MEMBER_FIELDS, {"name": "", **typed})
    member = checked(replace(new_member(club, club.next_number, values["name"], now, now.date()), **values))
    arrival = Particulars.of(member)
    recognition = club.known.recognise(arrival)
    if recognition.same and club.known.is_known_by_id(recognition.same, arrival):
        given = {key: value for key, value in values.items() if value}
        return _add_again(club, club.members[recognition.same], member, given)
    change = Change(f"Added {member.name}.", [MembersAdded([member])])
    if recognition != Recognition():
        change += asking("namesake", f"The club already has {member.name}. Add another of the same name?")
    return change


def _add_again(club: Club, known: Member, typed: Member, values: dict[str, Any]) -> Change:
    if typed.since and known.belongs(typed.since):
        values.pop("since", None)
    elif typed.since:
        values |= {"since": min(known.since or typed.since, typed.since), "until": typed.until}
    if known.number in club.known.namesakes(typed.name):
        del values["name"]
    change = Change(f"The club has {known.name} already.") + _edited(club, known, values)
    if "name" in values:
        change += asking("rename", f"{known.name} has that id, and so is the same person. Rename them {typed.name}?")
    return change


def edit_member(club: Club, number: int, typed: Mapping[str, str]) -> Change:
    return _edited(club, club.members[club.current(number)], read_fields(MEMBER_FIELDS, typed))


def _edited(club: Club, member: Member, values: Mapping[str, Any]) -> Change:
    changes = changed(member, values)
    if not changes:
        return Change("Nothing was changed.")
    in_words = _changes_in_words(MEMBER_FIELDS, checked(replace(member, **changes)), changes)
    change = Change(f"{member.name}: {in_words}.", [MemberChanged(member.number, msgspec.to_builtins(changes))])
    return asked_if_unrating(club, change)


def non_members(club: Club, section: Section) -> list[Person]:
    """The entrants who keep this section from being rated."""
    if section.setup.doubles or not is_outsider(section, club, None):
        return []
    identities = Identities(club, section.event)
    sides = (section.event.people[number] for number, entrant in section.entrants.items() if entrant.joined)
    people = (section.event.people[body] for side in sides for body in side.bodies)
    return [person for person in people if is_outsider(section, club, identities.member(person.number))]


def enrol(club: Club, event: Event, numbers: Sequence[int], now: dt.datetime) -> Change:
    """Makes members, from the event's day, of these players. The new members are added in the players' order."""
    identities, day = Identities(club, event), event.setup.date
    players = [event.people[number] for number in dict.fromkeys(numbers)]
    facts: list[object] = []
    new: list[Member] = []
    for player in players:
        if player.is_pair or player.is_team:
            kind = "team" if player.is_team else "pair"
            raise Refusal(f"{player.name} is a {kind}, and only people are members; add each of them to the club.")
        member = identities.member(player.number)
        if member is None:
            member = new_member(club, club.next_number + len(new), player.name, now, day)
            new.append(replace(member, **details_to_learn(club, member, player)))
        elif not member.belongs(day):
            facts.append(MemberChanged(member.number, membership_from(member, day)))
    if new:
        facts.append(MembersAdded(new))
    if not facts:
        raise Refusal("There is nobody to enrol; name any player who should become a member.")
    return Change(f"Enrolled {listing(player.name for player in players)}.", facts)


def pardon(club: Club, number: int, reason: str) -> Change:
    """Forgives the latest walk-out that still stands."""
    reason = Field("reason", "The reason", NOTE).read(reason)
    standing = [
        walk_out for walk_out in violations(club) if walk_out.member == club.current(number) and walk_out.free_on
    ]
    if not standing:
        raise Refusal(f"{club.name(number)} has no walk-out to pardon.")
    if not reason:
        raise Refusal("A pardon needs a reason.")
    posting = standing[-1].posting
    return Change(
        f"Pardoned {club.name(number)} for {posting.name}: {reason}", [Pardoned(number, posting.event, reason)]
    )


def is_outsider(section: Section, club: Club | None, member: Member | None) -> bool:
    """Whether entering this member, or someone unknown, would stop the section from being rated."""
    day = section.event.setup.date
    if club is None or not section.setup.rated or club.setup.members_only is None or day < club.setup.members_only:
        return False
    return not (member and member.belongs(day))
