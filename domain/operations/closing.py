"""The end of an event: closing, the emergency stop, reopening, and complaints."""

import datetime as dt
from typing import Literal

from domain.change import Change
from domain.event import MAIN, Closing, Complaint, Event
from domain.facts import Closed, Complained, ComplaintDecided, Reopened, after
from domain.fields import NOTE, Field
from domain.formats import flights
from domain.operations.results import match_by_id, set_result
from domain.progress import complete_rounds, require_results, unfinished
from domain.ranking.standings import standings
from domain.refusal import Refusal
from domain.text import count, listing

COMPLAINT_HOURS = 24


def _frozen(event: Event, time: dt.datetime, through: int, emergency: bool) -> Closing:
    rows = standings(event, through, final=True).rows
    return Closing(time, through, tuple((row.number, row.rank) for row in rows), emergency)


def _require_running(event: Event) -> None:
    if event.closing:
        raise Refusal("The event is already closed.")


def close(event: Event, now: dt.datetime) -> Change:
    _require_running(event)
    if not event.matches:
        raise Refusal("Nothing has been played yet.")
    questions = []
    if event.setup.forfeits_score:
        require_results(event)
    elif missing := unfinished(event):
        questions.append(f"Close, leaving out {count(len(missing), 'unfinished match', 'unfinished matches')}?")
    if event.has_bracket:
        skipped = flights.drawable(event)
        questions += [f"Close without playing the {listing(skipped)}?"] if skipped else []
    elif event.paired < event.setup.rounds:
        played = f"{event.paired} of {event.setup.rounds} rounds are played"
        raise Refusal(f"Only {played}; lower the rounds in the set-up, or make an emergency stop.")
    closing = _frozen(event, now, event.paired, False)
    winners = [event.name(number) for number, place in closing.places if place == 1]
    return Change(
        f"Closed. {listing(winners)} {'won' if len(winners) == 1 else 'share first place'}.",
        [Closed(closing)],
        questions,
    )


def emergency_stop(event: Event, now: dt.datetime) -> Change:
    """With half of the planned rounds complete the standings hold; with fewer the event was not played."""
    _require_running(event)
    main = [match.round for match in event.matches.values() if match.flight == MAIN]
    planned, rounds = max(main, default=event.setup.rounds), complete_rounds(event)
    complete, last = len(rounds), max(rounds, default=0)
    if 2 * complete >= planned:
        closing, effect = _frozen(event, now, last, True), f"places and prizes follow round {last}"
    else:
        closing, effect = Closing(now, last, (), True), "the event counts as not played"
    reason = f"{complete} of {count(planned, 'round')} complete"
    return Change(f"Stopped with {reason}: {effect}.", [Closed(closing)], [f"With {reason}, {effect}. Stop now?"])


def reopen(event: Event) -> Change:
    if not event.closing:
        raise Refusal("The event is not closed.")
    return Change("Reopened the event.", [Reopened()])


def faults(complaint: Complaint) -> list[str]:
    """The grounds on which the judge may refuse to hear it."""
    lacks = {
        "date and time": not complaint.dated,
        "round and game": not complaint.match,
        "description": not complaint.text,
    }
    return ["late"] * complaint.late + [f"no {what}" for what, lacking in lacks.items() if lacking]


def complain(event: Event, player: int, match: int | None, text: str, dated: bool, received: dt.datetime) -> Change:
    name = event.name(event.player(player).number)
    if match is not None:
        match_by_id(event, match)
    late = event.closing is not None and received > event.closing.time + dt.timedelta(hours=COMPLAINT_HOURS)
    text = Field("text", "The description", NOTE).read(text)
    complaint = Complaint(max(event.complaints, default=0) + 1, player, received, text, match, dated, late)
    notes = [f"The judge may refuse it: {listing(faults(complaint))}."] if faults(complaint) else []
    return Change(f"Recorded complaint {complaint.number} from {name}.", [Complained(complaint)], notes=notes)


def decide(
    event: Event, number: int, decision: Literal["upheld", "rejected", "refused"], reason: str, result: str = ""
) -> Change:
    """An upheld complaint may correct the result. A closed event stays closed, with its places worked out anew."""
    complaint = event.complaints.get(number)
    if complaint is None:
        raise Refusal(f"There is no complaint {number}.")
    if decision == "refused" and not faults(complaint):
        raise Refusal("This complaint is complete and in time, so it must be upheld or rejected.")
    decided = {"decision": decision, "reason": Field("reason", "The reason", NOTE).read(reason)}
    change = Change(f"Complaint {number} is {decision}.", [ComplaintDecided(number, decided)])
    if not result.strip():
        return change
    if decision != "upheld" or complaint.match is None:
        raise Refusal("Only an upheld complaint that names its game can change a result.")
    closing = event.closing
    opened = [Reopened()] if closing else []
    correction = Change(facts=opened) + set_result(after(event, opened), complaint.match, result)
    corrected = after(event, correction.facts)
    if closing and corrected.has_bracket and unfinished(corrected) and not closing.emergency:
        correction += Change(notes=["The event is open again, since later matches must be played anew."])
    elif closing:
        again = _frozen(corrected, closing.time, closing.through, closing.emergency) if closing.places else closing
        correction += Change(facts=[Closed(again)])
    return change + correction
