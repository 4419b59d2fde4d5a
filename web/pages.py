"""What each page holds. Only public reports are served, and of those only the public columns."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from desk.phones import requests
from domain.basics.refusal import Refusal
from domain.basics.text import capital, first_name_first
from domain.entries import players as player_operations
from domain.model.event import Event, Section, remembered
from domain.model.match import Match
from domain.rounds.forms import own_view
from domain.rounds.status import event_status
from reports import wording
from reports.hall import by_name, wall
from reports.phones import personal
from reports.places import crosstable
from reports.render.html import templates
from reports.rounds import pairings
from reports.table import Report, Request
from store.clock import now
from store.inbox import PlayerRequest
from web.live import Content, Live

_LATEST_ANSWERS = 3


class Visitor(Struct, frozen=True):
    phone: str
    #: The phone's owner, if they have chosen their name and are entered.
    person: int | None


class Reply(Struct, frozen=True):
    """How a request stands."""

    request: PlayerRequest
    state: Literal["waiting", "out of date", "accepted", "refused"]
    text: str
    more: str


def name_mark(name: str) -> str:
    """The mark by which a phone remembers its owner's name. Unlike a number, it is right at next week's event too."""
    return hashlib.blake2s(first_name_first(name).encode(), digest_size=8).hexdigest()


@remembered
def people_by_mark(event: Event) -> dict[str, int]:
    return {name_mark(event.name(person.number)): person.number for person in personal.everyone(event)}


def _pairings(section: Section, request: Request) -> Report:
    return (wall.pairings if section.has_begun else wall.starting_rank)(section, request)


def _standings(section: Section, request: Request) -> Report:
    return (wall.standings if section.has_begun else wall.starting_rank)(section, request)


def _overview(section: Section, request: Request) -> Report:
    if pairings.has_a_bracket(section) and section.current not in crosstable.stages_with_one(section):
        return pairings.bracket(section, request)
    return wall.crosstable(section, request)


REPORTS: dict[str, Callable[[Section, Request], Report]] = {
    "pairings": _pairings,
    "standings": _standings,
    "overview": _overview,
}


def render(template: str, **values: Any) -> str:
    return templates("web").get_template(template).render(**values)


def _framed(live: Live, template: str, page: str, section: Section | None, **values: Any) -> str:
    event = live.event
    is_a_bracket = any(map(pairings.has_a_bracket, [section] if section else event.sections.values()))
    query = f"?section={section.number}" if section and event.is_divided else ""
    tabs = {"": "You", "pairings": "Pairings", "standings": "Standings"}
    tabs["overview"] = "Bracket" if is_a_bracket else "Crosstable"
    links = [(f"/{key}{query if key else ''}", title, key == page) for key, title in tabs.items()]
    frame = {"state": capital(event_status(event)), "tabs": links, "is_behind": bool(live.desk.trouble)}
    return render(template, event=event, **frame, **values)


def _reply(live: Live, request: PlayerRequest) -> Reply:
    text, answer = requests.describe(live.event, request), live.inbox.answer_to(request)
    if answer:
        return Reply(request, answer, text, "Please go to the desk." if answer == "refused" else "")
    why = requests.why_stale(live.event, request)
    return Reply(request, "out of date" if why else "waiting", text, why or "The desk has still to accept it.")


def _choices(section: Section, match: Match) -> list[tuple[str, str]]:
    """The buttons for a single game: the result from the player's own side, and its words."""
    stage = section.stages[match.stage].lead
    conventions = stage.conventions
    margins = [("g", conventions.gammon_name)] if wording.margins_count(stage) else []
    margins += [("bg", "backgammon")] if margins and conventions.backgammon else []
    choices = [("1-0", "I won"), *([("½-½", "Draw")] if conventions.draws else []), ("0-1", "I lost")]
    for code, word in margins:
        choices += [(f"1-0{code}", f"Won by {word}"), (f"0-1{code}", f"Lost by {word}")]
    return choices


def _games_so_far(match: Match, side: int) -> list[str]:
    return own_view(match, side).split(",") if match.result else ["-"] * match.terms.games


def _own_page(live: Live, person: int | None, sent: Sequence[PlayerRequest], choosing: bool) -> str:
    event, replies = live.event, [_reply(live, request) for request in reversed(sent)]
    answered = [reply for reply in replies if reply.state != "waiting"][:_LATEST_ANSWERS]
    waiting = [reply for reply in replies if reply.state == "waiting"]
    shared = {
        "takes_requests": live.takes_requests,
        "replies": waiting + answered,
        "has_sent": {(reply.request.kind, reply.request.match or reply.request.section) for reply in waiting},
    }
    sections = event.sections.values() if live.takes_requests else ()
    taking = [section for section in sections if requests.takes_entries(section, now())]
    if person is None or choosing:
        numbers = [entrant.number for entrant in personal.everyone(event)]
        people = [(name_mark(event.name(number)), by_name.listed_name(event, number)) for number in numbers]
        return _framed(live, "names.html", "", None, people=people, open_sections=taking, **shared)
    corners = personal.corners(event, person, Request(now()))
    return _framed(
        live,
        "player.html",
        "",
        corners[0].section if corners else None,
        person=event.people[person],
        corners=corners,
        open_sections=[section for section in taking if all(corner.section is not section for corner in corners)],
        choices=_choices,
        games_so_far=_games_so_far,
        is_awaited=player_operations.is_awaited,
        may_withdraw=requests.may_withdraw,
        **shared,
    )


def own_page(live: Live, visitor: Visitor, choosing: bool = False) -> Content:
    """The visitor's own page. An unknown visitor, or one who is `choosing`, gets the list of names."""
    sent = live.sent_from(visitor.phone)
    answers = ((request.number, request.answer, request.settled_by) for request in sent)
    key = (None if choosing else visitor.person, *answers)
    return live.content(key, partial(_own_page, live, visitor.person, sent, choosing))


def _report_page(live: Live, page: str, section: Section) -> str:
    try:
        report = REPORTS[page](section, Request(now()))
    except Refusal:
        report = Report(section.full_name, "Nothing is paired yet", now())
    return _framed(live, "report-page.html", page, section, report=report.for_the_public(), shown=section, path=page)


def report_page(live: Live, page: str, number: int | None) -> Content:
    section = live.event.sections.get(number or 0) or live.event.first
    return live.content((page, section.number), partial(_report_page, live, page, section))
