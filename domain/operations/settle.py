"""A change together with what its format makes follow from it."""

from collections.abc import Callable, Iterable

from domain.change import Change
from domain.event import Event
from domain.facts import after
from domain.formats import format_of


def settled(event: Event, change: Change) -> Change:
    if not event.matches or event.closing or not change.facts:
        return change
    return change + format_of(event).refit(after(event, change.facts))


def in_turn(event: Event, operations: Iterable[Callable[[Event], Change]]) -> Change:
    """Several operations as one change, each seeing what those before it did."""
    whole, trial = Change(), event.copy()
    for operation in operations:
        change = operation(trial)
        after(trial, change.facts, in_place=True)
        whole += change
    return whole
