"""The players whom a match log or a club's export brings: new guests, and what the club learns of its members."""

import datetime as dt

from msgspec.structs import replace

from domain.club.club import Club, new_member
from domain.club.facts import ClubFact, MemberChanged, MembersAdded
from domain.club.records import Member
from domain.model.naming import erased_name, is_erased
from domain.model.who_is_who import Particulars

#: What a match's row may say of each player, besides the name.
DETAILS = ("fide_id", "national_id", "federation", "born", "club")


class Arrivals:
    """A club's members, with the guests and the details that an import has brought so far."""

    def __init__(self, club: Club, now: dt.datetime) -> None:
        self.club, self.now = club, now
        self.known = club.known_afresh()
        self.members = dict(club.members)
        self.added: list[Member] = []
        self._learnt: dict[int, dict[str, str]] = {}
        self._first_free = club.next_number

    def add(self, arrival: Particulars, key: str = "") -> Member:
        """Adds a guest. Another club's erased member gets a label of this club's, so that no two share one."""
        number = self._first_free + len(self.added)
        guest = new_member(self.club, number, arrival.name, self.now)
        if is_erased(arrival.name):
            guest = replace(guest, key=key or guest.key, name=erased_name(number))
        else:
            guest = replace(guest, key=key or guest.key, **{detail: getattr(arrival, detail) for detail in DETAILS})
        self.added.append(guest)
        self.members[number] = guest
        return guest

    def add_newcomer(self, arrival: Particulars, key: str = "") -> Member:
        """Adds a guest whom later arrivals may be."""
        guest = self.add(arrival, key)
        self.known.add(guest.number, guest.particulars)
        return guest

    def learn(self, number: int, arrival: Particulars) -> dict[str, str]:
        """Fills in the details that a member lacks, and gives them. An id that another member has is never taken."""
        member = self.members[number]
        news = {key: value for key in DETAILS if (value := getattr(arrival, key)) and not getattr(member, key)}
        if not news or is_erased(member.name) or arrival.is_somebody_else_than(member.particulars):
            return {}
        for key in {"fide_id", "national_id"} & news.keys():
            holder = self.known.recognise(replace(Particulars("", federation=arrival.federation), **{key: news[key]}))
            if holder.same or holder.perhaps:
                del news[key]
        if news:
            self.members[number] = replace(member, **news)
            self.known.add(number, self.members[number].particulars)
            self._learnt[number] = self._learnt.get(number, {}) | news
        return news

    def hide(self, number: int) -> None:
        """Keeps a member's name off the internet."""
        self.members[number] = replace(self.members[number], public="no")
        self._learnt[number] = self._learnt.get(number, {}) | {"public": "no"}

    @property
    def facts(self) -> list[ClubFact]:
        changes = (MemberChanged(number, news) for number, news in self._learnt.items())
        return [*([MembersAdded(self.added)] if self.added else []), *changes]
