"""A player's own page, and the list in which they find their name."""

from collections.abc import Sequence
from functools import partial, reduce

from msgspec import Struct

from desk.phones import games, offers
from domain.basics.text import fold
from domain.entries import registration
from domain.formats import evening_of
from domain.model import notation
from domain.model.event import Event, Section
from domain.model.memo import remembered_in_words
from domain.model.who_is_who import people_of
from reports import wording
from reports.phones import personal
from reports.phones.next_match import NextMatch
from reports.table import Request
from store.clock import now
from web import result_form
from web.frame import framed
from web.live import Content, Live
from web.replies import Reply, replies
from web.visitors import Visitor


class _Door(Struct, frozen=True):
    """How someone who is not in a section stands with its registration."""

    section: Section
    #: When registration opens or closed. Empty while it is open.
    why_shut: str
    #: When an open registration closes, in seconds since 1970. None if it has no set time.
    closes: int | None
    #: The same time, for people.
    closes_at: str


def _door(section: Section) -> _Door:
    if not offers.takes_entries(section, now()):
        return _Door(section, offers.why_no_entries(section, now()), None, "")
    times = None if section.has_begun else registration.window(section, now())
    return _Door(section, "", int(times[1].timestamp()), f"{times[1]:%H:%M}") if times else _Door(section, "", None, "")


@remembered_in_words
def _told_apart(event: Event) -> dict[int, str]:
    """For each person who has a namesake: their sections, club and rating."""
    known, details = people_of(event), {}
    for person in personal.everyone(event):
        if len(known.namesakes(person.name)) > 1:
            sides = [person, *event.sides_of(person.number)]
            sections = [section.title for side in sides for section in event.sections_of(side.number)]
            teams = [side.name for side in sides[1:]]
            where = sections if event.is_divided else []
            details[person.number] = wording.joined(*where, *teams, person.club, wording.rating(person.rating))
    return details


def _page(live: Live, person: int | None, absent_name: str, told: Sequence[Reply]) -> str:
    event = live.event
    corners = [] if person is None else personal.corners(event, person, Request(now()))
    entered = [corner.section for corner in corners]
    others = [section for section in event.sections.values() if section not in entered and live.takes_requests]
    waiting = [reply.request for reply in told if reply.is_open and reply.state != "out of date"]
    shared = {
        "takes_requests": live.takes_requests,
        "event_mark": live.event_mark,
        "has_losses": live.inbox.file.has_losses,
        "replies": told,
        "waiting": waiting,
        "told_apart": _told_apart(event),
    }
    if person is None:
        people = [(one, live.inbox.arrivals[one.number].mark, fold(one.name)) for one in personal.everyone(event)]
        doors = list(map(_door, others))
        return framed(live, "names.html", "", None, people=people, doors=doors, absent_name=absent_name, **shared)

    def form_for(section: Section, appointment: NextMatch) -> result_form.ResultForm:
        own = (one for one in reversed(waiting) if one.kind == "result" and one.match == appointment.match.id)
        sent = reduce(games.laid_over, (notation.read(one.result) for one in own), None)
        return result_form.form_for(section, appointment.match, appointment.side, sent)

    return framed(
        live,
        "player.html",
        "",
        entered[0] if entered else None,
        person=event.people[person],
        corners=corners,
        doors=[door for door in map(_door, others) if not (door.why_shut and door.section.has_begun)],
        has_sent={(one.kind, one.match if one.kind == "result" else one.section) for one in waiting},
        form_for=form_for,
        games_of=partial(personal.games_of, person=person),
        offers=offers,
        evening_of=evening_of,
        **shared,
    )


def own_page(live: Live, visitor: Visitor, choosing: bool = False) -> Content:
    """The visitor's own page. An unknown visitor, or one who is `choosing`, gets the list of names."""
    person = None if choosing else visitor.person
    told = replies(live, visitor.phone, person)
    standing = ((reply.request.number, reply.state, reply.more) for reply in told)
    key = (person, visitor.absent_name, live.inbox.file.has_losses, *standing)
    return live.content(key, partial(_page, live, person, visitor.absent_name, told))
