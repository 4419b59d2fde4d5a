"""Why someone misses a weekly round. It may be told beforehand, or at any time afterwards."""

from typing import Literal

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.formats import evening_of, schedule_of
from domain.model.event import Section, Stage
from domain.model.facts.people import entrant_changed
from domain.model.people import Booking
from domain.model.progress import require_open
from domain.rounds.settle import settled
from domain.schedules import check_ins

Reason = Literal["none", "excused", "club"]

#: What each reason books, in the order that one key steps through them.
REASONS: dict[Reason, Booking | None] = {"none": None, "excused": "absent", "club": "duty"}
_TOLD: dict[Reason, str] = {
    "none": "is absent without notice from",
    "excused": "is excused from",
    "club": "plays for the club in",
}


def why_no_evenings(stage: Stage) -> str | None:
    return None if evening_of(stage) else f"This {stage.section.noun} has no weekly check-in."


def _on_offer(stage: Stage) -> list[Reason]:
    return [reason for reason, booking in REASONS.items() if booking is None or booking in schedule_of(stage).bookings]


def _require_free(stage: Stage, number: int, round: int) -> None:
    entrant, name = stage.entrant(number), stage.name(number)
    if round > stage.setup.rounds:
        raise Refusal(f"The {stage.section.noun} has only {stage.setup.rounds} rounds.")
    if stage.match_of(number, round):
        raise Refusal(f"{name} is paired in round {round}; take them out of it first.")
    if not entrant.has_joined_by(round):
        raise Refusal(f"{name} had not joined by round {round}.")
    if entrant.left is not None and entrant.left < round:
        raise Refusal(f"{name} has withdrawn; bring them back first.")


def absent(section: Section, number: int, reason: Reason, round: int | None = None) -> Change:
    """Records why a player misses a round: by default the one being played, or else the next."""
    require_open(section)
    stage = section.current
    evening = evening_of(stage)
    if evening is None:
        raise Refusal(why_no_evenings(stage))
    round = round or evening
    _require_free(stage, number, round)
    if reason not in _on_offer(stage):
        raise Refusal("Playing for the club earns nothing here; excuse them instead.")
    booked = {other: kind for other, kind in stage.entrants[number].booked.items() if other != round}
    if booking := REASONS[reason]:
        booked[round] = booking
    facts = check_ins.checked_out(stage, number, round)
    if booked != stage.entrants[number].booked:
        facts.append(entrant_changed(stage, number, booked=booked))
    return settled(section, Change(f"{stage.name(number)} {_TOLD[reason]} round {round}.", facts))


def next_reason(section: Section, number: int, round: int) -> Change:
    stage = section.current
    reasons, booking = _on_offer(stage), stage.entrant(number).booked.get(round)
    at = next((at for at, reason in enumerate(reasons) if REASONS[reason] == booking), 0)
    return absent(section, number, reasons[(at + 1) % len(reasons)], round)
