"""What must follow in a bracket after any change: lines, stale results, walkovers and terms."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import asdict

from domain.basics.change import Change, asking
from domain.basics.text import count, listing
from domain.model.bracket import Seating, flight_matches, round_name
from domain.model.event import Stage
from domain.model.facts.base import Fact, after, apply
from domain.model.facts.matches import MatchChanged, ResultSet, result_set
from domain.schedules.bracket import flights
from domain.schedules.bracket.tree import terms_for
from domain.schedules.schedule import CLEARS_LATER_RESULTS
from domain.schedules.seating import end_abandoned, walkovers

#: Gives out a flight's lines, and notes what it did. Each fact is applied before the next is asked for.
Filler = Callable[[Stage, list[str]], Iterator[Fact]]


def upkeep(stage: Stage, facts: list[Fact], fill: Filler) -> Change:
    """The further change that a bracket needs after these facts."""
    trial = after(stage, facts)
    if trial.section.closing:
        return Change()
    following, notes, cleared = list[Fact](), list[str](), dict[int, str]()
    # A walkover in one flight may free a line in another, so this goes round until nothing moves.
    settled_at = None
    while settled_at != len(following):
        settled_at = len(following)
        for fact in _steps(trial, fill, notes):
            if isinstance(fact, ResultSet) and fact.result is None:
                flight = trial.event.stage_of(fact.match)
                if (match := flight.matches[fact.match]).begun:
                    where = f"{flight.noun} {round_name(flight, match.round)}"
                    cleared[match.id] = f"{trial.name(fact.first)} v {trial.name(fact.second)} ({where})"
            apply(trial.event, fact)
            following.append(fact)
    change = Change(facts=following, notes=list(dict.fromkeys(notes)))
    if cleared:
        question = f"This changes who plays in {listing(cleared.values(), most=12)}. Clear what was played there?"
        change += asking(CLEARS_LATER_RESULTS, question, tuple(cleared))
        change += Change(f"Cleared {count(len(cleared), 'later result')}.")
    return change


def _steps(stage: Stage, fill: Filler, notes: list[str]) -> Iterator[Fact]:
    for flight in stage.flights:
        if stage.matches or flight is stage:
            yield from fill(flight, notes)
            yield from _stale_results(stage)
            yield from _walkovers(flight)
    for flight in stage.flights:
        for match in list(flight.matches.values()):
            terms = terms_for(flight, match.length_of or match.round)
            if match.terms != terms and not match.begun:
                yield MatchChanged(match.id, {"terms": asdict(terms)})


def _walkovers(flight: Stage) -> Iterator[Fact]:
    is_here = partial(flights.is_here, flight)
    while given := walkovers(flight_matches(flight), is_here):
        yield from given
    yield from end_abandoned(flight_matches(flight), is_here, needs_winner=True)


def _stale_results(stage: Stage) -> Iterator[Fact]:
    """Clears each result whose match now has other players. A result is never handed to another player."""
    while True:
        seating = Seating(stage)
        with_results = (match for flight in stage.flights for match in flight.matches.values() if match.result)
        stale = [match for match in with_results if seating.holders(match) != (match.first, match.second)]
        if not stale:
            return
        for match in stale:
            yield result_set(match, None)
