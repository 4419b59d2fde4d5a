"""A player's own page, and the list in which they find their name."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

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
from store.inbox import PlayerRequest
from web import result_form
from web.frame import framed
from web.live import Content, Live
from web.replies import Reply, replies
from web.visitors import Visitor


class _Door(Struct, frozen=True):
    """How someone who is not in a section stands with its registration."""

    section: Section
    #: When registration opens or closed. Empty while it is open.
    why_shut: str = ""
    #: When an open registration closes, in seconds since 1970. None if it has no set time.
    closes: int | None = None
    #: The same time, for people.
    closes_at: str = ""


def _door(section: Section) -> _Door:
    if not offers.takes_entries(section, now()):
        return _Door(section, offers.why_no_entries(section, now()))
    if section.has_begun or not (window := registration.window(section, now())):
        return _Door(section)
    _, closes = window
    return _Door(section, closes=int(closes.timestamp()), closes_at=f"{closes:%H:%M}")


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


def _doors(live: Live, entered: Sequence[Section] = ()) -> list[_Door]:
    sections = live.event.sections.values() if live.takes_requests else ()
    return [_door(section) for section in sections if section not in entered]


def _waiting(sent: Sequence[Reply]) -> list[PlayerRequest]:
    return [reply.request for reply in sent if reply.is_open and reply.state != "out of date"]


def _for_both_pages(live: Live, sent: Sequence[Reply]) -> dict[str, Any]:
    return {
        "takes_requests": live.takes_requests,
        "event_mark": live.event_mark,
        "has_losses": live.inbox.file.has_losses,
        "replies": sent,
        "waiting": _waiting(sent),
        "told_apart": _told_apart(live.event),
    }


def _names_page(live: Live, absent_name: str, sent: Sequence[Reply]) -> str:
    everyone = personal.everyone(live.event)
    people = [(person, live.inbox.arrivals[person.number].mark, fold(person.name)) for person in everyone]
    shared = _for_both_pages(live, sent)
    return framed(live, "names.html", "", None, people=people, doors=_doors(live), absent_name=absent_name, **shared)


def _player_page(live: Live, person: int, sent: Sequence[Reply]) -> str:
    corners, waiting = personal.corners(live.event, person, Request(now())), _waiting(sent)
    entered = [corner.section for corner in corners]

    def form_for(section: Section, appointment: NextMatch) -> result_form.ResultForm:
        match = appointment.match
        results = (report.result for report in reversed(waiting) if (report.kind, report.match) == ("result", match.id))
        so_far = reduce(games.laid_over, map(notation.read, results), None)
        return result_form.form_for(section, match, appointment.side, so_far)

    return framed(
        live,
        "player.html",
        "",
        entered[0] if entered else None,
        person=live.event.people[person],
        corners=corners,
        doors=[door for door in _doors(live, entered) if not (door.why_shut and door.section.has_begun)],
        has_sent={(asked.kind, asked.match if asked.kind == "result" else asked.section) for asked in waiting},
        form_for=form_for,
        games_of=partial(personal.games_of, person=person),
        offers=offers,
        evening_of=evening_of,
        **_for_both_pages(live, sent),
    )


def own_page(live: Live, visitor: Visitor, choosing: bool = False) -> Content:
    """The visitor's own page. An unknown visitor, or one who is `choosing`, gets the list of names."""
    person = None if choosing else visitor.person
    sent = replies(live, visitor.phone, person)
    states = ((reply.request.number, reply.state, reply.more) for reply in sent)
    key = (person, visitor.absent_name, live.inbox.file.has_losses, *states)
    if person is None:
        return live.content(key, partial(_names_page, live, visitor.absent_name, sent))
    return live.content(key, partial(_player_page, live, person, sent))
