"""From a form on a phone to a request for the desk. What could not be accepted is refused here, at once."""

import re
from collections.abc import Callable

from msgspec.structs import replace
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException

from desk.phones import history, items, offers, requests
from domain.basics import limits
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import clean
from domain.entries import players
from domain.formats import evening_of
from domain.hall.calls import match_now
from domain.model.event import Section
from domain.model.who_is_who import KnownPeople, Particulars
from store.clock import now
from store.inbox import PlayerRequest
from web import result_form
from web.guards import NOT_UNDERSTOOD, number_in
from web.live import Live
from web.visitors import Visitor

_ENTRY_DETAILS = ("rating", "club", "tempo", "chess960")


def _stale(why: str) -> HTTPException:
    return HTTPException(409, why)


def _require_a_newcomer(live: Live, section: Section, entry: PlayerRequest) -> None:
    """Refuses an entry that tells nothing to set it apart from someone who is entered.

    Someone who entered from another phone is not the sender, so their namesake is left for the desk to judge.
    """
    entries = (other for other in live.inbox.requests if other.kind == "entry")
    with_other_phones = {other.player for other in entries if other.player and other.phone != entry.phone}
    entrants = KnownPeople("player", ((n, Particulars.of(live.event.people[n])) for n in section.entrants))
    arrival = requests.particulars(entry)
    is_a_bare_name = not (arrival.rating or arrival.club)
    has_a_namesake = bool(entrants.namesakes(arrival.name, with_other_phones))
    if (is_a_bare_name and has_a_namesake) or entrants.surely(arrival, with_other_phones):
        way_out = tr("If that is you, find your name in the list; if not, give your own rating or go to the desk.")
        raise _stale(" ".join((tr("{name} is entered already.", name=entry.name), way_out)))


def _entry(live: Live, section: Section, visitor: Visitor, blank: PlayerRequest, fields: QueryParams) -> PlayerRequest:
    if not offers.takes_entries(section, now()):
        raise _stale(" ".join((tr("Registration is not open."), offers.why_no_entries(section, now()))))
    known = {field.key for field in players.player_fields(section)}
    details = {key: clean(fields[key]) for key in _ENTRY_DETAILS if key in known and clean(fields.get(key, ""))}
    try:
        name = players.read_player(section, {**details, "name": fields.get("name", "")})["name"]
    except Refusal as refusal:
        if refusal.field != "rating":
            raise
        raise Refusal(tr("Rating must be a number from 0 to {most}.", most=limits.RATING)) from None
    entry = replace(blank, name=name, details=details)
    if "side" in fields:
        if number_in(fields, "side") != visitor.person:
            raise _stale(tr("Find your name first."))
        return replace(entry, player=visitor.person)
    _require_a_newcomer(live, section, entry)
    return entry


def _with_match(live: Live, request: PlayerRequest, fields: QueryParams) -> PlayerRequest:
    """A complaint with the game that it names, if it names one."""
    if not fields.get("match"):
        return request
    try:
        match = match_now(live.event, number_in(fields, "match"))
    except Refusal:
        raise _stale(tr("The pairing has changed. Choose the game again.")) from None
    return replace(request, match=match.id, sides=match.players)


def _complaint(live: Live, request: PlayerRequest, fields: QueryParams) -> PlayerRequest:
    text = clean(fields.get("text", ""))
    if not text:
        raise Refusal(tr("Describe what happened."))
    if len(text) > limits.NOTE:
        raise Refusal(
            tr("A complaint can have at most {most} characters, not {length}.", most=limits.NOTE, length=len(text))
        )
    return _with_match(live, replace(request, kind="complaint", details={"text": text}), fields)


def _result(live: Live, visitor: Visitor, request: PlayerRequest, side: int, fields: QueryParams) -> PlayerRequest:
    id, sides = number_in(fields, "match"), (number_in(fields, "first"), number_in(fields, "second"))
    report, section = replace(request, kind="result", match=id, sides=sides), live.event.section(request.section)
    match = requests.match_of(live.event, report)
    if match is None or match.terms.boards or side not in sides or live.event.stage_of(id).section is not section:
        raise _stale(tr("The pairing has changed."))
    if match.done:
        raise _stale(tr("The desk has this result already. If it is wrong, please go to the desk."))
    is_own_phone = visitor.since < history.paired_in(live.desk.journal, match)
    return replace(report, result=result_form.read(section, match, side, fields), is_own_phone=is_own_phone)


def _of_an_entrant(
    live: Live, section: Section, visitor: Visitor, blank: PlayerRequest, fields: QueryParams
) -> PlayerRequest:
    event, side = live.event, number_in(fields, "side")
    if side not in event.people or visitor.person not in (side, *event.people[side].made_of):
        raise _stale(tr("Find your name first."))
    request = replace(blank, name=event.name(side), player=side)
    match fields.get("kind"):
        case "result":
            return _result(live, visitor, request, side, fields)
        case "check-in":
            round = number_in(fields, "round") if "round" in fields else evening_of(section.current)
            return replace(request, kind="check-in", round=round)
        case "withdrawal" if offers.may_withdraw(section, side):
            return replace(request, kind="withdrawal")
        case "withdrawal":
            raise _stale(tr("You have nothing left to withdraw from."))
        case "bye" if fields.get("booking") in offers.kinds_of_bye(section):
            return replace(
                request, kind="bye", round=number_in(fields, "round"), details={"booking": fields["booking"]}
            )
        case "complaint":
            return _complaint(live, request, fields)
    raise HTTPException(400, NOT_UNDERSTOOD)


def _read(live: Live, visitor: Visitor, address: str, fields: QueryParams) -> PlayerRequest:
    section = live.event.sections.get(number_in(fields, "section"))
    if section is None:
        raise _stale(tr("That section has been removed."))
    seen = len(live.desk.journal.entries)
    blank = PlayerRequest(
        kind="entry", phone=visitor.phone, address=address, time=now(), seen=seen, section=section.number, name=""
    )
    try:
        request = (_entry if fields.get("kind") == "entry" else _of_an_entrant)(live, section, visitor, blank, fields)
    except Refusal as refusal:
        raise HTTPException(422, str(refusal)) from None
    if why := requests.why_stale(live.event, request):
        raise _stale(why)
    if requests.is_met(live.event, request):
        raise _stale(tr("The desk has that already."))
    return replace(request, people=live.inbox.marks((request.player, *request.sides)))


def _corrected_by(live: Live, request: PlayerRequest, fields: QueryParams) -> Callable[[PlayerRequest], bool]:
    """A test of whether a waiting request gives way to the new one.

    A newcomer's entry corrects the phone's last one. The form's `corrects` can name another, or 0 for none.
    """
    if request.player is not None:
        sender_and_topic = request.phone, request.player, items.topic(request)
        return lambda old: (old.phone, old.player, items.topic(old)) == sender_and_topic
    waiting = (old for old in live.sent_from(request.phone) if not old.answer and old.section == request.section)
    entries = [old.number for old in waiting if old.kind == "entry" and old.player is None]
    meant = number_in(fields, "corrects") if "corrects" in fields else max(entries, default=0)
    return lambda old: old.number == meant and meant in entries


def _asks_the_same(one: PlayerRequest, other: PlayerRequest) -> bool:
    fields = ("kind", "section", "name", "player", "round", "match", "sides", "result", "details")
    return all(getattr(one, field) == getattr(other, field) for field in fields)


def _take_back(live: Live, visitor: Visitor, number: int) -> None:
    request = next((request for request in live.sent_from(visitor.phone) if request.number == number), None)
    if request is None:
        raise _stale(tr("That request is no longer waiting."))
    if request.answer in ("accepted", "refused"):
        raise _stale(tr("The desk has answered that already. Please go to the desk."))
    live.inbox.take_back(number)


def send(live: Live, visitor: Visitor, address: str, fields: QueryParams) -> None:
    """Files the request in a form. A sending that has arrived before, as its `token` shows, is not filed again."""
    token, sent = fields.get("token", ""), live.sent_from(visitor.phone)
    if not re.fullmatch("[0-9a-z]{0,32}", token):
        raise HTTPException(400, NOT_UNDERSTOOD)
    if any(token in request.tokens for request in sent):
        return None
    if fields.get("event", live.event_mark) != live.event_mark:
        raise _stale(tr("That was for another event. Load the page again."))
    if fields.get("kind") == "take back":
        return _take_back(live, visitor, number_in(fields, "request"))
    request = _read(live, visitor, address, fields)
    if any(not old.answer and _asks_the_same(old, request) for old in sent):
        raise _stale(tr("You have sent that already, and it is waiting at the desk."))
    return live.inbox.receive(replace(request, tokens=(token,) if token else ()), _corrected_by(live, request, fields))
