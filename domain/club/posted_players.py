"""The players of a section that is being posted: new guests, and what the club learns of its members."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from domain.basics.text import listing
from domain.club.club import Club, new_member
from domain.club.facts import MemberChanged
from domain.club.identities import Identities, Identity
from domain.club.records import REMEMBERED, Member, Placing
from domain.model.event import Event
from domain.model.people import Person
from domain.model.who_is_who import Particulars


def details_to_learn(club: Club, member: Member, person: Person) -> dict[str, str]:
    """What the club learns of a member from their entry. An id that another member has is never taken."""
    news = member.news_in(person)
    for key in {"fide_id", "national_id"} & news.keys():
        holder = club.known.recognise(replace(Particulars("", federation=person.federation), **{key: news[key]}))
        if holder.perhaps or holder.same not in (None, member.number):
            del news[key]
    return news


class PostedPlayers:
    """A section's players as members, and what the club must record of them before it takes the posting."""

    def __init__(self, club: Club, event: Event, key: str, numbers: Iterable[int], now: dt.datetime) -> None:
        self.club, self.event, self.identities = club, event, Identities(club, event, key)
        #: Player -> their placing, as far as it says who they are.
        self.placings: dict[int, Placing] = {}
        self.guests: list[Member] = []
        self.changes: list[MemberChanged] = []
        self.notes: list[str] = []
        first_free = club.next_number
        for person in (event.people[number] for number in numbers):
            identity, earlier = self.identities.of(person.number), self.identities.placings.get(person.number)
            placing = Placing(person.number, identity.posted_as or 0, person.name, said=self._said(person))
            if not placing.member:
                guest = new_member(club, first_free + len(self.guests), person.name, now)
                self.guests.append(replace(guest, **details_to_learn(club, guest, person)))
                placing = replace(placing, member=guest.number)
            else:
                placing = replace(placing, replaced=self._learn(person, placing.member, earlier))
            if earlier and earlier.member != placing.member:
                self._forget(person, earlier)
            if identity.perhaps:
                self._say_doubt(person, identity)
            self.placings[person.number] = placing
        self._keep_apart()

    def _keep_apart(self) -> None:
        """A player who was split off is posted under their own number if the member whom they left plays too."""
        uses = Counter(placing.member for placing in self.placings.values())
        for player, placing in self.placings.items():
            if uses[placing.member] > 1:
                number = self.club.after_splits(self.event.id, player, placing.member)
                self.placings[player] = replace(placing, member=number)

    def _said(self, person: Person) -> Literal["", "member", "new"]:
        if self.club.by_key(person.member):
            return "member"
        return "new" if person.new_to_club else ""

    def _learn(self, person: Person, number: int, earlier: Placing | None) -> dict[str, str]:
        """Takes a member's news from their entry, and gives the details that this event has replaced."""
        member = self.club.members[self.club.current(number)]
        news, replaced = details_to_learn(self.club, member, person), {}
        if self.identities.was_split_off(person.number):
            # The entry may have been filled in from the member whom the player was mistaken for.
            return {}
        if earlier and earlier.member == number:
            # Posting again only fills blanks, since the club may have later news.
            news, replaced = {key: news[key] for key in news if not getattr(member, key)}, earlier.replaced
        if news:
            self.changes.append(MemberChanged(member.number, news))
        return {key: getattr(member, key) for key in news} | replaced

    def _forget(self, person: Person, earlier: Placing) -> None:
        """Puts back the details of the member whom a player was taken for."""
        member = self.club.members[self.club.current(earlier.member)]
        learnt = sorted(earlier.replaced.keys() & REMEMBERED)
        if back := {key: earlier.replaced[key] for key in learnt if getattr(member, key) == getattr(person, key)}:
            self.changes.append(MemberChanged(member.number, back))

    def _say_doubt(self, person: Person, identity: Identity) -> None:
        others = listing((f"member {number}" for number in identity.perhaps), "or")
        outcome = f"stays member {identity.posted_as}" if identity.posted_as else "is a new guest"
        self.notes.append(f"{Particulars.of(person).described} could be {others}, but {outcome} unless you merge them.")
