"""What a phone is told of its requests. It is worked out from the event, so it never contradicts the desk."""

from collections.abc import Hashable, Sequence
from typing import Literal

from msgspec import Struct

from desk.phones import items, requests
from domain.basics.language import marked, tr, worded
from domain.model.event import Event
from domain.rounds.result_words import told
from store.inbox import PlayerRequest
from web.live import Live

_LATEST_ANSWERS = 3

State = Literal["waiting", "disputed", "overruled", "out of date", "accepted", "changed", "refused", "taken back"]
_HEADINGS: dict[State, str] = {
    "waiting": marked("Waiting"),
    "disputed": marked("Disputed"),
    "overruled": marked("Overruled"),
    "out of date": marked("Out of date"),
    "accepted": marked("Accepted"),
    "changed": marked("Changed"),
    "refused": marked("Refused"),
    "taken back": marked("Taken back"),
}


class Reply(Struct, frozen=True):
    request: PlayerRequest
    state: State
    text: str
    more: str

    @property
    def heading(self) -> str:
        return worded(_HEADINGS[self.state])

    @property
    def is_open(self) -> bool:
        """Whether the desk has still to answer the request."""
        return self.state in ("waiting", "disputed", "overruled", "out of date")


def _at_the_desk(event: Event, request: PlayerRequest) -> str:
    """What the desk has in place of what a request asked for."""
    match = requests.match_of(event, request)
    if request.kind != "result":
        return tr("The desk has since changed this.")
    if match is None:
        return tr("The pairing has changed.")
    if match.result is None:
        return tr("The desk has no result for it now.")
    return tr("The desk has: {result}.", result=told(event.stage_of(match.id).section, match, match.result))


def _standing(live: Live, request: PlayerRequest) -> tuple[State, str]:
    event = live.event
    if request.answer == "taken back":
        return "taken back", ""
    if requests.is_met(event, request):
        return "accepted", tr("The judge has it, and will decide.") if request.kind == "complaint" else ""
    if request.answer == "accepted":
        return "changed", _at_the_desk(event, request)
    if request.answer == "refused":
        return "refused", tr("Please go to the desk.")
    if why := requests.why_stale(event, request):
        return "out of date", why
    if requests.contradicted_by(event, request):
        return "overruled", " ".join((_at_the_desk(event, request), tr("If that is wrong, please go to the desk.")))
    if rival := next((other for other in live.waiting_on(request) if items.disagree(request, other)), None):
        return "disputed", tr(
            "{name} says: {request}. The desk will decide.",
            name=requests.sender(event, rival),
            request=items.in_full(event, rival),
        )
    return "waiting", tr("The desk has still to accept it.")


def _is_theirs(event: Event, request: PlayerRequest, person: int | None) -> bool:
    """Whether a request belongs on this person's page. An entry shows to whoever holds the phone."""
    if request.kind == "entry":
        return True
    if request.player not in event.people or request.has_lost_a_person:
        return not request.answer
    return person in (request.player, *event.people[request.player].made_of)


def replies(live: Live, phone: str, person: int | None) -> Sequence[Reply]:
    """The open requests of one person on one phone, and then the latest that were answered."""
    event, found, topics = live.event, list[Reply](), set[Hashable]()
    for request in reversed(live.sent_from(phone)):
        is_superseded = request.answer and items.topic(request) in topics
        if is_superseded or not _is_theirs(event, request, person):
            continue
        topics.add(items.topic(request))
        state, more = _standing(live, request)
        # A check-in is used up by the draw that it was for.
        if not (request.kind == "check-in" and state == "changed"):
            found.append(Reply(request, state, items.in_full(event, request), more))
    answered = [reply for reply in found if not reply.is_open]
    return [reply for reply in found if reply.is_open] + answered[:_LATEST_ANSWERS]
