"""Whose phone it is. A phone remembers a person: in this event by their mark, and in a later one by who they are."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

import msgspec
from msgspec import Struct

from desk.phones import history
from domain.model.memo import remembered
from domain.model.who_is_who import Particulars, people_of
from web.live import Live

_known_people = remembered(people_of)


class _Memory(Struct, frozen=True, array_like=True):
    """What a phone's cookie holds. Anyone can choose any name, so it has nothing private."""

    event: str
    mark: str
    #: How many entries the event's journal had when the phone became this person's.
    since: int
    name: str
    member: str
    fide_id: str
    club: str


class Visitor(Struct, frozen=True):
    phone: str
    #: The phone's owner, if they are in the event.
    person: int | None = None
    #: How many entries the journal had when the phone became theirs. 0 if it was theirs at an earlier event.
    since: int = 0
    #: The name that the phone remembers of someone who is not in the event.
    absent_name: str = ""


def cookie(live: Live, person: int, since: int) -> str:
    who, mark = live.event.people[person], live.inbox.arrivals[person].mark
    memory = _Memory(live.event_mark, mark, since, who.name, who.member, who.fide_id, who.club)
    return urlsafe_b64encode(msgspec.json.encode(memory)).decode().rstrip("=")


def _remembered(live: Live, phone: str, memory: _Memory) -> Visitor:
    if (person := live.person_marked(memory.mark)) is not None:
        return Visitor(phone, person, memory.since)
    others, since = set[int](), 0
    if memory.event == live.event_mark:
        # The phone's owner was removed. Nobody who was entered at the same time can be them.
        gone = history.departure(live.desk.journal, memory.mark)
        others = {number for number, arrival in live.inbox.arrivals.items() if arrival.entry <= gone}
        since = memory.since
    known = Particulars(memory.name, memory.member, memory.fide_id, club=memory.club)
    person = _known_people(live.event).recognise(known, others).same
    return Visitor(phone, absent_name=memory.name) if person is None else Visitor(phone, person, since)


def visitor(live: Live, phone: str, cookie: str) -> Visitor:
    """The person whom the cookie names, or else the first who has entered from this phone."""
    try:
        found = _remembered(live, phone, msgspec.json.decode(urlsafe_b64decode(f"{cookie}=="), type=_Memory))
    except ValueError:
        found = Visitor(phone)
    if found.person is None:
        for request in live.sent_from(phone):
            if request.kind == "entry" and request.player is not None:
                return Visitor(phone, live.event.people[request.player].bodies[0], request.seen)
    return found
