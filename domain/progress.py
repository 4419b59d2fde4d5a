"""How far an event has come."""

from collections import Counter

from domain.bracket import all_matches
from domain.event import MAIN, Event, Match
from domain.refusal import Refusal
from domain.text import count


def unfinished(event: Event) -> list[Match]:
    return [match for match in all_matches(event).values() if not match.done]


def current_round(event: Event) -> int:
    """Where play is: the latest Swiss round, or the first open one of a schedule paired in advance."""
    open_rounds = (
        round
        for round in sorted(event.seating)
        if any(not event.matches[id].done for id in event.seating[round].values())
    )
    return next(open_rounds, event.paired)


def complete_rounds(event: Event) -> list[int]:
    """Of a knockout, the main draw's. Rounds that are paired in advance may be finished in any order."""
    matches = [match for match in all_matches(event).values() if match.flight in ("", MAIN)]
    return sorted({match.round for match in matches} - {match.round for match in matches if not match.done})


def require_results(event: Event) -> None:
    missing = Counter(match.round for match in unfinished(event))
    if missing and event.has_bracket:
        raise Refusal(f"{count(missing.total(), 'match is', 'matches are')} still to be played.")
    if missing:
        raise Refusal(f"Round {min(missing)} has {count(missing[min(missing)], 'result')} missing.")


def require_open(event: Event) -> None:
    if event.closing:
        raise Refusal("The event is closed; reopen it first.")


def stage(event: Event) -> str:
    if event.closing:
        return "not played" if not event.closing.places else "stopped" if event.closing.emergency else "closed"
    if not event.matches:
        return "registration"
    return "in play" if event.has_bracket else f"round {current_round(event)} of {event.setup.rounds}"
