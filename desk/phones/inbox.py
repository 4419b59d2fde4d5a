"""The desk's inbox. A request changes nothing until the desk accepts it, as an ordinary action that can be undone."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from desk.event import EventDesk
from desk.phones import requests
from domain.basics import limits
from domain.basics.change import Agreed, Change
from domain.basics.refusal import Refusal
from domain.basics.text import count, first_name_first, listing
from domain.model.event import Event
from domain.model.who_is_who import Answers
from domain.rounds.settle import in_turn
from reports.rounds import team_pairings
from reports.table import Column, Table, field, tabled
from store.inbox import Answer, InboxFile, PlayerRequest, has_lapsed

Verdict = Literal["agreed", "waiting", "conflict", "stale"]


class InboxFull(Refusal):
    pass


class Item(Struct, frozen=True):
    """The waiting requests that ask for the same thing."""

    requests: Sequence[PlayerRequest]
    verdict: Verdict
    why: str

    @property
    def first(self) -> PlayerRequest:
        return self.requests[0]

    @property
    def number(self) -> int:
        return self.first.number


def topic(request: PlayerRequest) -> Hashable:
    """What a request is about. Requests about one match have one topic, and may disagree."""
    if request.kind == "result":
        return request.match, request.sides
    return request.kind, request.section, request.player or first_name_first(request.name)


def _wish(request: PlayerRequest) -> Hashable:
    """What a request asks for. Requests with the same wish make one item."""
    return topic(request), request.result


def _judged(event: Event, alike: list[PlayerRequest], rivals: list[PlayerRequest]) -> Item:
    first = alike[0]
    if why := requests.why_stale(event, first):
        return Item(alike, "stale", why)
    if entered := requests.contradicted_by(event, first):
        return Item(alike, "conflict", f"The desk has {entered}.")
    if rivals:
        return Item(alike, "conflict", f"{rivals[0].name} says: {requests.describe(event, rivals[0])}.")
    if first.kind != "result":
        return Item(alike, "waiting", "")
    if len({request.player for request in alike}) < 2:
        return Item(alike, "waiting", "The other side has not reported.")
    if len({request.phone for request in alike}) < 2:
        return Item(alike, "waiting", "Both reports came from one phone.")
    return Item(alike, "agreed", "Both sides report this.")


class Inbox:
    def __init__(self, desk: EventDesk) -> None:
        created = desk.journal.entries[0]
        self.desk, self.file = desk, InboxFile(desk.path, f"{created.time.timestamp():.0f} {created.desk}")
        self.file.follow()

    def answer_to(self, request: PlayerRequest) -> Answer | None:
        is_undone = request.settled_by is not None and request.settled_by not in self.desk.journal.standing
        return None if is_undone else request.answer

    def waiting(self) -> list[PlayerRequest]:
        return [request for request in self.file.requests if not self.answer_to(request) and not has_lapsed(request)]

    def items(self) -> list[Item]:
        """The waiting items, the oldest first. Items that dispute one match stand together."""
        by_topic, items = defaultdict[Hashable, list[PlayerRequest]](list), list[Item]()
        for request in self.waiting():
            if not requests.is_met(self.desk.state, request):
                by_topic[topic(request)].append(request)
        for related in by_topic.values():
            for result in dict.fromkeys(request.result for request in related):
                alike = [request for request in related if request.result == result]
                rivals = [request for request in related if request.result != result]
                items.append(_judged(self.desk.state, alike, rivals))
        return items

    def size(self) -> int:
        """How many items there are, without judging them."""
        return len({_wish(request) for request in self.waiting() if not requests.is_met(self.desk.state, request)})

    def agreed(self) -> list[int]:
        return [item.number for item in self.items() if item.verdict == "agreed"]

    def numbered(self, numbers: Sequence[int]) -> list[Item]:
        known = {request.number: item for item in self.items() for request in item.requests}
        for number in numbers:
            if number not in known:
                raise Refusal(f"Request {number} is not waiting; it may have been answered, or changed by its sender.")
        return list({known[number].number: known[number] for number in numbers}.values())

    # From the phones

    def receive(self, request: PlayerRequest) -> None:
        """Files a request, in place of any that the same phone has sent for the same player on the same topic."""

        def is_replaced(old: PlayerRequest) -> bool:
            is_same_sender = (old.phone, old.player) == (request.phone, request.player)
            return is_same_sender and topic(old) == topic(request)

        def add(known: list[PlayerRequest]) -> list[PlayerRequest]:
            kept = [old for old in known if not is_replaced(old)]
            waiting = [old for old in kept if not self.answer_to(old)]
            entering = sum(old.kind == "entry" for old in waiting) if request.kind == "entry" else 0
            if len(waiting) >= limits.INBOX or entering >= limits.ENTRY_REQUESTS:
                raise InboxFull("The desk's inbox is full. Please go to the desk.")
            answered = [old.number for old in kept if self.answer_to(old)]
            forgotten = set(answered[: -limits.INBOX])
            return [*(old for old in kept if old.number not in forgotten), request]

        self.file.change(add)

    def is_repeat(self, request: PlayerRequest) -> bool:
        return any(replace(old, number=0, time=request.time) == request for old in self.waiting())

    def settle_what_is_met(self) -> None:
        """Accepts the requests that the desk has met by hand. Left waiting, they could apply again in a later round."""
        if met := [request for request in self.waiting() if requests.is_met(self.desk.state, request)]:
            self._answer({request.number: "accepted" for request in met}, next(reversed(self.desk.journal.standing)))

    # At the desk

    def _answer(self, answers: dict[int, Answer | None], settled_by: int | None = None) -> None:
        self.file.change(
            lambda known: [
                replace(old, answer=answers[old.number], settled_by=settled_by) if old.number in answers else old
                for old in known
            ]
        )

    def accept(self, numbers: Sequence[int], yes: Agreed = (), who: Answers = ()) -> Change:
        """Accepts requests as one step, and refuses the waiting requests that contradict them."""
        self.file.follow()
        chosen = list[PlayerRequest]()

        def operation(event: Event) -> Change:
            chosen[:] = [item.first for item in self.numbered(numbers)]
            if len({topic(request) for request in chosen}) < len(chosen):
                raise Refusal("Two of those requests contradict each other; accept one of them.")
            club = self.desk.club() if any(request.kind == "entry" for request in chosen) else None
            grant = partial(requests.granted, club=club, who=who)
            change = in_turn(event, [partial(grant, request=request) for request in chosen])
            many = f"{count(len(chosen), 'request')} from phones accepted."
            return replace(change, text=many if len(chosen) > 3 else f"By phone: {change.text}")

        change = self.desk.act(operation, yes)
        topics, wishes = set(map(topic, chosen)), set(map(_wish, chosen))
        settled = [request for request in self.waiting() if topic(request) in topics]
        answers: dict[int, Answer | None] = {
            request.number: "accepted" if _wish(request) in wishes else "refused" for request in settled
        }
        try:
            self._answer(answers, len(self.desk.journal.entries) if change.facts else None)
        except Refusal as refusal:
            return replace(change, notes=[*change.notes, f"The phones were not told. {refusal}"])
        return change

    def refuse(self, numbers: Sequence[int]) -> Change:
        self.file.follow()
        items = self.numbered(numbers)
        self._answer({request.number: "refused" for item in items for request in item.requests})
        return Change(f"Refused: {listing(requests.describe(self.desk.state, item.first) for item in items)}.")

    def wait_again(self, numbers: Collection[int]) -> None:
        self._answer(dict.fromkeys(numbers))

    def table(self) -> Table:
        event = self.desk.state

        def board(item: Item) -> int | None:
            match = requests.match_of(event, item.first)
            return match.board if match else None

        def place(item: Item) -> str:
            match = requests.match_of(event, item.first)
            return team_pairings.place(match) if match else ""

        def section_title(item: Item) -> str | None:
            section = event.sections.get(item.first.section)
            return section.title if section and event.is_divided else None

        def senders(item: Item) -> list[str]:
            return list(dict.fromkeys(request.name for request in item.requests))

        def mark(item: Item) -> str:
            alone = "one side" if item.first.kind == "result" else ""
            return {"agreed": "✓ agreed", "conflict": "! conflict", "stale": "! stale"}.get(item.verdict, alone)

        declared = [
            Column("No", None, ">", 4, key="request", value=lambda item: item.number),
            Column(
                "Sent",
                lambda item: f"{item.first.time:%H:%M}",
                drop=3,
                key="time",
                value=lambda item: item.first.time.isoformat(),
            ),
            Column("Section", drop=2, key="section", value=section_title),
            Column("Table", place, ">", key="board", value=board),
            Column("Request", key="text", value=lambda item: requests.describe(event, item.first), elastic=True),
            Column("", mark, key="state", value=lambda item: item.verdict),
            field("kind", lambda item: item.first.kind),
            field("from", senders),
            field("match", lambda item: item.first.match),
            field("result", lambda item: item.first.result or None),
            field("why", lambda item: item.why or None),
        ]
        shown = ("request", "time", *(["section"] if event.is_divided else []), "board", "text", "state")
        return tabled(declared, self.items(), shown)
