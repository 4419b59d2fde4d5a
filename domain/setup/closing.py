"""The end of a section: closing, the emergency stop, reopening, and complaints."""

import datetime as dt
from functools import partial
from typing import Literal

from msgspec.structs import replace

from domain.basics.change import Change, asking, noting
from domain.basics.fields import NOTE, Field
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.entries.doubles import sections_with
from domain.formats import schedule_of
from domain.model.event import Event, Section
from domain.model.facts.base import after
from domain.model.facts.officials import Closed, Complained, ComplaintDecided, Reopened
from domain.model.officials import Closing, Complaint
from domain.model.progress import complete_rounds, unfinished, unfinished_anywhere
from domain.money.questions import about_the_close, unpaid_in_the_pool
from domain.places.qualifying import require_played_on
from domain.places.standings import standings
from domain.rounds.results import set_result
from domain.rounds.settle import in_section, in_turn

COMPLAINT_HOURS = 24


def _frozen(section: Section, time: dt.datetime, through: int, emergency: bool) -> Closing:
    rows = standings(section, through, final=True).rows
    return Closing(time, through, tuple((row.number, row.rank) for row in rows), emergency)


def _require_running(section: Section) -> None:
    if section.closing:
        raise Refusal(f"The {section.noun} is already closed.")


def close(section: Section, now: dt.datetime) -> Change:
    _require_running(section)
    stage, doubts = section.ranked[-1], Change()
    schedule = schedule_of(stage)
    if not section.has_begun:
        raise Refusal("Nothing has been played yet.")
    if stage.setup.scoring.forfeits_score:
        schedule.require_results(stage)
    elif missing := len(unfinished(stage)):
        question = f"Close, leaving out {count(missing, 'unfinished match', 'unfinished matches')}?"
        doubts = asking("leave out unfinished", question, missing)
    for other in section.begun:
        if other is not stage:
            schedule_of(other).require_results(other)
    require_played_on(section)
    doubts += schedule.before_closing(stage)
    if section.coming:
        doubts += asking("stage not played", f"The {section.coming.noun} has not been played. Close without it?")
    closing = _frozen(section, now, stage.paired, False)
    winners = [section.name(number) for number, place in closing.places if place == 1]
    text = f"Closed. {listing(winners)} {'won' if len(winners) == 1 else 'share first place'}."
    closed = Closed(section.number, closing)
    finished = after(section, [closed])
    return Change(text, [closed]) + doubts + about_the_close(finished) + unpaid_in_the_pool(finished)


def close_all(event: Event, numbers: list[int], now: dt.datetime) -> Change:
    return in_turn(event, [in_section(number, partial(close, now=now)) for number in numbers])


def emergency_stop(section: Section, now: dt.datetime) -> Change:
    """Stops a section early. With half of the planned rounds complete the standings hold; else it was not played."""
    _require_running(section)
    stage = section.ranked[-1]
    planned, rounds = schedule_of(stage).planned_rounds(stage), complete_rounds(stage)
    complete, last = len(rounds), max(rounds, default=0)
    # In a later stage, a whole earlier one has been played.
    if 2 * complete >= planned or not stage.is_first:
        closing, effect = _frozen(section, now, last, True), f"places and prizes follow round {last}"
    else:
        closing, effect = Closing(now, last, (), True), f"the {section.noun} counts as not played"
    reason = f"{complete} of {count(planned, 'round')} complete"
    change = Change(f"Stopped with {reason}: {effect}.", [Closed(section.number, closing)])
    change += about_the_close(after(section, change.facts)) if closing.places else Change()
    return change + asking("stop", f"With {reason}, {effect}. Stop now?", (complete, last))


def reopen(section: Section) -> Change:
    if not section.closing:
        raise Refusal(f"The {section.noun} is not closed.")
    return Change(f"Reopened the {section.noun}.", [Reopened(section.number)])


def complain(event: Event, player: int, match: int | None, text: str, dated: bool, received: dt.datetime) -> Change:
    name = event.name(event.person(player).number)
    about = sections_with(event, player) if match is None else [event.stage_of(match).section]
    deadline = dt.timedelta(hours=COMPLAINT_HOURS)
    late = all(section.closing and received > section.closing.time + deadline for section in about)
    text = Field("text", "The description", NOTE).read(text)
    complaint = Complaint(max(event.complaints, default=0) + 1, player, received, text, match, dated, late)
    notes = [f"The judge may refuse it: {listing(complaint.faults)}."] if complaint.faults else []
    return Change(f"Recorded complaint {complaint.number} from {name}.", [Complained(complaint)], notes=notes)


def decide(
    event: Event, number: int, decision: Literal["upheld", "rejected", "refused"], reason: str, result: str = ""
) -> Change:
    """Decides a complaint. If upheld it may correct a result, and a closed section's places are worked out anew."""
    complaint = event.complaints.get(number)
    if complaint is None:
        raise Refusal(f"There is no complaint {number}.")
    if decision == "refused" and not complaint.faults:
        raise Refusal("This complaint is complete and in time, so it must be upheld or rejected.")
    decided = {"decision": decision, "reason": Field("reason", "The reason", NOTE).read(reason)}
    change = Change(f"Complaint {number} is {decision}.", [ComplaintDecided(number, decided)])
    if not result.strip():
        return change
    if decision != "upheld" or complaint.match is None:
        raise Refusal("Only an upheld complaint that names its game can change a result.")
    return change + _correction(event.stage_of(complaint.match).section, complaint.match, result)


def _correction(section: Section, match: int, result: str) -> Change:
    """Corrects a result. A closed section is closed again with new places, unless matches must be played anew."""
    closing = section.closing
    if closing is None:
        return set_result(section, match, result)
    opened = [Reopened(section.number)]
    correction = Change(facts=opened) + set_result(after(section, opened), match, result)
    corrected = after(section, correction.facts)
    has_lost_a_stage = len(corrected.begun) < len(section.begun)
    has_stages_to_finish = len(corrected.begun) > 1 and bool(unfinished_anywhere(corrected))
    is_reopened = has_lost_a_stage or has_stages_to_finish
    if is_reopened or (not closing.emergency and schedule_of(corrected.current).must_be_replayed(corrected.current)):
        return correction + noting(f"The {section.noun} is open again, since later matches must be played anew.")
    again = _frozen(corrected, closing.time, closing.through, closing.emergency) if closing.places else closing
    again = replace(again, is_dated_by_round=closing.is_dated_by_round)
    return correction + Change(facts=[Closed(section.number, again)])
