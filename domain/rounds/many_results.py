"""Entering several results as one step."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from domain.basics.change import Change
from domain.hall.calls import boards_now, matches_now
from domain.model import notation, team_results
from domain.model.bracket import Seating
from domain.model.event import Event, Stage
from domain.model.facts.base import Fact, after, apply
from domain.model.facts.matches import ResultSet, result_set
from domain.model.progress import require_open
from domain.rounds.results import followed_up, set_result, stored_form, where
from domain.rounds.settle import in_section, in_turn, labelled

#: More results than this in one step are counted, not told one by one.
_TOLD_IN_FULL = 3

#: A match's id, and its result as typed. None clears it.
Typed = tuple[int, str | None]


def set_results(event: Event, entered: Sequence[Typed]) -> Change:
    """Enters all the results or none, as one step. They may be of any sections."""
    if len(entered) <= _TOLD_IN_FULL:
        return in_turn(event, [partial(_one_result, id, text) for id, text in entered])
    by_section = sorted(entered, key=lambda typed: event.stage_of(typed[0]).section.number)
    whole = in_turn(event, _in_runs(deque(by_section)))
    replaced = [fact for fact in whole.facts if isinstance(fact, ResultSet) and fact.was and fact.result]
    notes = [
        f"Match {fact.match} had {notation.write(fact.was)} and now has {notation.write(fact.result)}."
        for fact in replaced
        if fact.match not in event.board_ids
    ]
    notes += _replaced_between_teams(event, [id for id, _ in entered], whole.facts)
    return Change(f"Entered {len(entered)} results.", whole.facts, whole.questions, whole.notes + notes)


def _replaced_between_teams(event: Event, ids: list[int], facts: list[Fact]) -> Iterator[str]:
    trial = after(event, facts) if event.board_ids else event
    for section in (section for section in event.sections.values() if section.has_teams):
        old, new = ({**matches_now(state), **boards_now(state)} for state in (section, section.within(trial)))
        for id in (id for id in ids if id in old and id in new and old[id].done):
            was, now = team_results.brief(old[id]), team_results.brief(new[id])
            if now and now != was:
                yield f"{where(section, old[id])} had {was} and now has {now}."


def _one_result(id: int, text: str | None, event: Event) -> Change:
    return in_section(event.stage_of(id).section.number, partial(set_result, id=id, text=text))(event)


def _in_runs(left: deque[Typed]) -> Iterator[Callable[[Event], Change]]:
    """The operations that enter the results. A run of first results in a bracket shares one costly follow-up."""

    def next_run(event: Event) -> Change:
        flight = event.stage_of(left[0][0])
        is_in_a_bracket = not flight.section.has_teams and flight.matches[left[0][0]].seats
        if is_in_a_bracket and (facts := _take_first_results(flight.lead, left)):
            return labelled(flight.section, followed_up(flight.lead, Change(facts=facts)))
        return _one_result(*left.popleft(), event)

    while left:
        yield next_run


def _take_first_results(stage: Stage, left: deque[Typed]) -> list[Fact]:
    """Takes results off the front of `left` while they are for this bracket's ready matches that have none yet.

    A match that has no table begins a new run, since the results before it may have freed one.
    """
    require_open(stage.section)
    trial, facts = after(stage, []), list[Fact]()
    while left:
        id, text = left[0]
        if text is None or trial.event.stage_of(id).lead is not trial:
            break
        match = Seating(trial).match(id)
        if match.result or match.waiting or (facts and not match.board):
            break
        facts.append(result_set(match, stored_form(trial, match, text)))
        apply(trial.event, facts[-1])
        left.popleft()
    return facts
