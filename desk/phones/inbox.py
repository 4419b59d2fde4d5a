"""The desk's inbox. A request changes nothing until the desk accepts it, as an ordinary action that can be undone."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from desk.phones import games, history, items, requests
from desk.phones.items import Item, topic
from domain.basics import limits
from domain.basics.change import Agreed, Change, asking
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.model import notation
from domain.model.event import Event
from domain.model.facts.people import Entered
from domain.model.who_is_who import Answers, KnownPeople, Particulars
from domain.rounds.settle import in_turn
from store.clock import now
from store.inbox import InboxFile, PlayerRequest, has_lapsed
from store.journal.kinds import EventFile

LOSSES = "The inbox's file was damaged, and requests may be lost. Ask players to send again what their phones lack."
_KEPT_TOKENS = 5
#: By a request's number, new values for some of its fields.
Amendments = Mapping[int, Mapping[str, Any]]


class InboxFull(Refusal):
    pass


class Inbox:
    def __init__(self, desk: EventFile) -> None:
        created = desk.journal.entries[0]
        self.desk, self.file = desk, InboxFile(desk.path, f"{created.time.timestamp():.0f} {created.desk}")
        self.file.follow()
        self._arrivals: tuple[int, dict[int, history.Arrival]] = (-1, {})
        self._requests: tuple[object, list[PlayerRequest]] = (None, [])

    @property
    def version(self) -> object:
        return self.desk.version, self.file.revision

    @property
    def arrivals(self) -> Mapping[int, history.Arrival]:
        """By number, how each of the event's people came into it."""
        if self._arrivals[0] != self.desk.version:
            added = history.arrivals(self.desk.journal)
            self._arrivals = self.desk.version, {number: added[number] for number in self.desk.state.people}
        return self._arrivals[1]

    def marks(self, numbers: Iterable[int | None]) -> dict[int, str]:
        return {number: self.arrivals[number].mark for number in numbers if number and number in self.arrivals}

    def as_it_stands(self, request: PlayerRequest) -> PlayerRequest:
        """A stored request without an answer that was undone, and marked if someone in it has been removed."""
        if request.settled_by is not None and request.settled_by not in self.desk.journal.standing:
            request = replace(request, answer=None, settled_by=None)
        if self.marks(request.people) == request.people:
            return request
        if request.kind == "entry":
            return replace(request, player=None, people={})
        return replace(request, has_lost_a_person=True)

    def _with_newcomers(self, known: list[PlayerRequest]) -> Iterable[PlayerRequest]:
        """The requests, with each waiting entry tied to whomever the desk has entered by hand for it since."""
        event = self.desk.state
        claimed = {(request.section, request.player) for request in known if request.kind == "entry"}
        for request in known:
            section = event.sections.get(request.section)
            if section and request.kind == "entry" and request.player is None and not request.answer:
                newcomers = (
                    (entrant, Particulars.of(event.people[entrant]))
                    for entrant in section.entrants
                    if self.arrivals[entrant].entry > request.seen and (section.number, entrant) not in claimed
                )
                if number := KnownPeople("player", newcomers).recognise(requests.particulars(request)).same:
                    claimed.add((section.number, number))
                    request = replace(request, player=number, people=self.marks([number]))
            yield request

    @property
    def requests(self) -> Sequence[PlayerRequest]:
        """All requests as they stand, the oldest first."""
        if self._requests[0] != self.version:
            self._requests = self.version, list(self._with_newcomers(list(map(self.as_it_stands, self.file.requests))))
        return self._requests[1]

    def _unanswered(self) -> list[PlayerRequest]:
        return [request for request in self.requests if not request.answer and not has_lapsed(request)]

    def waiting(self) -> list[PlayerRequest]:
        return [request for request in self._unanswered() if not requests.is_met(self.desk.state, request)]

    def items(self) -> list[Item]:
        return items.judged(self.desk.state, self.waiting())

    def size(self) -> int:
        """How many items there are, without judging them."""
        return sum(map(len, items.grouped(self.waiting())))

    def agreed(self) -> list[int]:
        return [item.number for item in self.items() if item.verdict == "agreed"]

    def numbered(self, numbers: Sequence[int]) -> list[Item]:
        known = {request.number: item for item in self.items() for request in item.requests}
        for number in numbers:
            if number not in known:
                raise Refusal(f"Request {number} is not waiting; it may have been answered, or changed by its sender.")
        return list({known[number].number: known[number] for number in numbers}.values())

    def _change(self, edit: Callable[[list[PlayerRequest]], list[PlayerRequest]]) -> None:
        """Edits the stored requests, and drops those that have lapsed."""
        self.file.change(lambda known: edit([old for old in known if not has_lapsed(self.as_it_stands(old))]))

    def _amend(self, amendments: Amendments) -> None:
        def amended(old: PlayerRequest) -> PlayerRequest:
            return replace(old, **amendments[old.number], answered=now()) if old.number in amendments else old

        self._change(lambda known: list(map(amended, known)))

    # From the phones

    def receive(self, request: PlayerRequest, corrects: Callable[[PlayerRequest], bool]) -> None:
        """Files a request in place of the waiting ones that it `corrects`. Their games are kept where it has none."""

        def add(known: list[PlayerRequest]) -> list[PlayerRequest]:
            waiting = {old.number: old for old in map(self.as_it_stands, known) if not old.answer}
            new = request
            for old in reversed([old for old in waiting.values() if corrects(old)]):
                del waiting[old.number]
                known = [other for other in known if other.number != old.number]
                new = replace(new, tokens=(*new.tokens, *old.tokens)[:_KEPT_TOKENS])
                if new.kind == "result":
                    whole = games.laid_over(notation.read(old.result), notation.read(new.result))
                    new = replace(new, result=notation.write(whole))
            if new.kind == "result" and (match := requests.match_of(self.desk.state, new)):
                new = replace(new, result=notation.write(games.beyond(match.result, notation.read(new.result))))
            entering = sum(old.kind == "entry" for old in waiting.values()) if request.kind == "entry" else 0
            if len(waiting) >= limits.INBOX or entering >= limits.ENTRY_REQUESTS:
                raise InboxFull(tr("The desk's inbox is full. Please go to the desk."))
            answered = [old.number for old in known if old.number not in waiting]
            forgotten = set(answered[: -limits.INBOX])
            return [*(old for old in known if old.number not in forgotten), new]

        self._change(add)

    def take_back(self, number: int) -> None:
        """Takes a request back for its sender, unless the desk has answered it meanwhile."""

        def taken_back(old: PlayerRequest) -> PlayerRequest:
            is_meant = old.number == number and not self.as_it_stands(old).answer
            return replace(old, answer="taken back", answered=now(), settled_by=None) if is_meant else old

        self._change(lambda known: list(map(taken_back, known)))

    def settle_what_is_met(self) -> None:
        """Accepts the requests that the desk has met by hand. Left waiting, they could apply again in a later round."""
        if met := [request for request in self._unanswered() if requests.is_met(self.desk.state, request)]:
            accepted = {"answer": "accepted", "settled_by": next(reversed(self.desk.journal.standing))}
            self._amend({old.number: {**accepted, "player": old.player, "people": old.people} for old in met})

    # At the desk

    def take_news(self) -> str:
        """What has happened to the inbox's file, if anything. It is told once."""
        if not self.file.has_losses:
            return ""
        with suppress(Refusal):
            self.file.change(list, losses_are_told=True)
        return LOSSES

    def granting(self, event: Event, chosen: Sequence[Item], who: Answers = ()) -> Change:
        """What accepting the items does, in their order."""
        club = self.desk.club() if any(item.wish.kind == "entry" for item in chosen) else None
        grant = partial(requests.granted, club=club, who=who)
        change = in_turn(event, [partial(grant, request=item.wish) for item in chosen])
        many = f"{count(len(chosen), 'request')} from phones accepted."
        return replace(change, text=many if len(chosen) > 3 else f"By phone: {change.text}")

    def tell_accepted(self, chosen: Sequence[Item], change: Change) -> Change:
        """Marks the items as accepted by the change just saved, and their rivals as refused."""
        settled_by = len(self.desk.journal.entries) if change.facts else None
        entered = (entrant.number for fact in change.facts if isinstance(fact, Entered) for entrant in fact.entrants)
        amendments = dict[int, Mapping[str, Any]]()
        for item in chosen:
            accepted: dict[str, Any] = {"answer": "accepted", "settled_by": settled_by}
            if item.wish.kind == "entry":
                number = next(entered, None)
                accepted |= {"player": number, "people": self.marks([number])}
            amendments |= {request.number: accepted for request in item.requests}
            amendments |= {rival.number: {"answer": "refused", "settled_by": settled_by} for rival in item.rivals}
        try:
            self._amend(amendments)
        except Refusal as refusal:
            return replace(change, notes=[*change.notes, f"The phones were not told. {refusal}"])
        return change

    def accept(self, numbers: Sequence[int], yes: Agreed = (), who: Answers = ()) -> Change:
        """Accepts requests as one step, and refuses the waiting requests that contradict them."""
        self.desk.follow()
        self.file.follow()
        # Results go first, since a withdrawal or an entry may have unplayed matches planned anew.
        chosen = sorted(self.numbered(numbers), key=lambda item: item.wish.kind != "result")
        if len({topic(item.wish) for item in chosen}) < len(chosen):
            raise Refusal("Two of those requests contradict each other; accept one of them.")

        def operation(event: Event) -> Change:
            self.numbered(numbers)
            return sum((_about_further_games(event, item) for item in chosen), self.granting(event, chosen, who))

        return self.tell_accepted(chosen, self.desk.act(operation, yes))

    def refuse(self, numbers: Sequence[int]) -> Change:
        self.file.follow()
        chosen, refused = self.numbered(numbers), {"answer": "refused", "settled_by": None}
        self._amend({request.number: refused for item in chosen for request in item.requests})
        return Change(f"Refused: {listing(requests.describe(self.desk.state, item.wish) for item in chosen)}.")

    def wait_again(self, numbers: Collection[int]) -> None:
        self._amend({number: {"answer": None, "settled_by": None} for number in numbers})


def _about_further_games(event: Event, item: Item) -> Change:
    """Asks before a rival report is refused that has games which neither the item nor the desk has."""
    match, change = requests.match_of(event, item.wish), Change()
    if match is None or item.wish.kind != "result":
        return change
    accepted = games.laid_over(match.result, notation.read(item.wish.result))
    for rival in item.rivals:
        if games.laid_over(notation.read(rival.result), accepted) != accepted:
            who, sent = requests.sender(event, rival), items.games_in(rival)
            change += asking("further games", f"{who} has sent further games ({sent}). Refuse those too?", rival.number)
    return change
