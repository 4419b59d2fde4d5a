"""A change together with what its format makes follow from it."""

from domain.change import Change
from domain.event import Event
from domain.facts import after
from domain.formats import format_of


def settled(event: Event, change: Change) -> Change:
    if not event.matches or event.closing or not change.facts:
        return change
    return change + format_of(event).refit(after(event, change.facts))
