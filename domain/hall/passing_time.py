"""What happens in the hall by the clock alone: matches fall due, and are given tables."""

import datetime as dt

from domain.basics.change import Change
from domain.hall.calls import called_matches
from domain.hall.queue import table_moves
from domain.model.event import Event
from domain.model.facts.base import Fact, after, apply
from domain.model.facts.matches import FellDue
from domain.model.timetable import moments

_JUST_BEFORE = dt.timedelta(microseconds=1)


def _called_in_rounds(event: Event) -> set[int]:
    """The called matches whose order of precedence must be recorded. In a bracket, having a table shows it."""
    return {match.id for match in called_matches(event) if not match.seats} if event.is_divided else set()


def _fell_due(were_called: set[int], event: Event) -> list[Fact]:
    new = _called_in_rounds(event) - were_called
    return [FellDue(tuple(sorted(new)))] if new else []


def behind_those_called(event: Event, change: Change) -> Change:
    """The change, recording that the matches which it makes due come after all that were called before."""
    return change + Change(facts=_fell_due(_called_in_rounds(event), after(event, change.facts)))


def bring_up_to(event: Event, last_action: dt.datetime, now: dt.datetime) -> list[Fact]:
    """Takes the event from its last action to the present, and gives the facts that this has applied to it.

    It goes from one time in the timetable to the next, so every reader gives out the same tables, however late
    they open the file. The facts are saved with the next action.
    """
    facts: list[Fact] = []
    times = moments(event)
    for moment in (time for time in times if last_action < time <= now):
        event.set_time(moment - _JUST_BEFORE)
        were_called = _called_in_rounds(event)
        event.set_time(moment)
        for fact in _fell_due(were_called, event):
            apply(event, fact)
            facts.append(fact)
        facts += table_moves(event)
    event.set_time(now)
    return facts + table_moves(event) if times else facts
