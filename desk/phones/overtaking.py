"""The desk's own actions do not overtake waiting requests in silence. They name them, and offer to take them first."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial

from desk.phones import items, requests
from desk.phones.inbox import Inbox
from desk.phones.items import Item
from domain.basics.change import Agreed, Change, Question, Unconfirmed, require_answers
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.model.event import Event
from domain.model.facts.base import after
from domain.model.facts.matches import MatchChanged, ResultSet
from domain.rounds.settle import in_turn

Operation = Callable[[Event], Change]


def _question(kind: str, event: Event, waiting: Sequence[Item], asked: str, weighty: bool) -> Question:
    text = f"{count(len(waiting), 'request')} from phones would be too late: {items.named(event, waiting)}. {asked}"
    return Question(kind, text, tuple(request.number for item in waiting for request in item.requests), weighty)


def _offer(event: Event, waiting: Sequence[Item]) -> Question:
    """The offer to accept the items first. Pressing Enter is a habit, so it accepts only what both sides report."""
    is_someones_word = any(item.verdict != "agreed" for item in waiting)
    asked = f"Accept {'it' if len(waiting) == 1 else 'them'} first?"
    return _question("requests first", event, waiting, asked, is_someones_word)


def _overtaken(waiting: Sequence[Item], event: Event, change: Change) -> list[Item]:
    """The items that the change would make stale, or overrule with a forfeit, without settling their topic."""
    later = after(event, change.facts)
    settled = {items.topic(item.wish) for item in waiting if requests.is_met(later, item.wish)}

    def is_overtaken(item: Item) -> bool:
        is_overruled = requests.contradicted_by(later, item.wish) and not requests.contradicted_by(event, item.wish)
        return bool(is_overruled or requests.why_stale(later, item.wish))

    return [item for item in waiting if items.topic(item.wish) not in settled and is_overtaken(item)]


def minding_requests(inbox: Inbox, operation: Operation, event: Event) -> tuple[Change, list[Item]]:
    """An operation's change with a question about the requests that it would overtake, and the items taken first.

    Undisputed results and withdrawals are taken first, in the same step, if they then still hold afterwards.
    """
    change = operation(event)
    # A result at the desk must stay quick. One that differs from a phone's shows in the inbox as a conflict.
    if all(isinstance(fact, ResultSet | MatchChanged) for fact in change.facts):
        return change, []
    inbox.file.follow()
    waiting = [item for item in inbox.items() if item.verdict != "stale"]
    overtaken = _overtaken(waiting, event, change) if waiting else []
    undisputed = [item for item in overtaken if item.verdict != "conflict"]
    takeable = [item for kind in ("result", "withdrawal") for item in undisputed if item.wish.kind == kind]
    taken = list[Item]()
    if takeable:
        with suppress(Refusal):
            both = in_turn(event, [partial(inbox.granting, chosen=takeable), operation])
            later = after(event, both.facts)
            if all(requests.is_met(later, item.wish) for item in takeable):
                change, taken = Change(questions=[_offer(event, takeable)]) + both, takeable
                overtaken = _overtaken(waiting, event, change)
    if overtaken:
        change += Change(questions=[_question("requests left", event, overtaken, "Go on all the same?", True)])
    return change, taken


def before_pairing(inbox: Inbox, sections: Collection[int], paired: Event) -> list[Item]:
    """The waiting items that bear on who is paired. `paired` is the event as the pairing would leave it."""

    def bears_on_it(item: Item) -> bool:
        wish = item.wish
        if wish.section not in sections or item.verdict != "waiting":
            return False
        if wish.kind == "bye":
            return (wish.round or 0) <= paired.section(wish.section).current.paired
        return wish.kind in ("entry", "check-in", "withdrawal")

    inbox.file.follow()
    return list(filter(bears_on_it, inbox.items()))


def before_postponing(inbox: Inbox, matches: Collection[int]) -> list[Item]:
    """The undisputed results that wait for these matches."""
    inbox.file.follow()
    results = (item for item in inbox.items() if item.wish.kind == "result" and item.wish.match in matches)
    return [item for item in results if item.verdict in ("agreed", "waiting")]


def take_first(inbox: Inbox, waiting: Sequence[Item], yes: Agreed) -> Change:
    """Accepts the items, once the organiser has agreed to take them first."""
    require_answers([_offer(inbox.desk.state, waiting)], yes)
    try:
        return inbox.accept([item.number for item in waiting], yes)
    except Unconfirmed:
        raise
    except Refusal as refusal:
        raise Refusal(f"{refusal} Answer that request in the inbox first.") from None
