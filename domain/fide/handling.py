"""An arbiter's corrections to the field: penalties and bonuses, and a new starting order (FIDE's C.04.2)."""

from collections.abc import Mapping

from domain.basics import limits
from domain.basics.change import Change, noting
from domain.basics.fields import WORDS, Field, decimal, optional, read_fields, whole
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.formats import format_of, schedule_of
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import seeded
from domain.model.facts.people import entrant_changed
from domain.model.people import Adjustment
from domain.model.progress import require_open
from domain.model.starting_order import starting_order
from domain.places.qualifying import consequences

ADJUSTMENT = [
    Field("points", "Points", decimal(-10, 10, 0.5), "Such as -1 for a penalty, or 0.5 for a bonus. 0 takes one back"),
    Field("reason", "Reason", WORDS, "It is shown with the standings"),
    Field("round", "In round", optional(whole(0, limits.ROUNDS)), "It counts from the standings after this round"),
]


def why_no_adjustments(stage: Stage) -> str | None:
    if stage.section.has_teams and not schedule_of(stage).predetermined:
        return "In a team Swiss the points follow the boards; give the penalty as a board's result, such as 0-0p."
    return None if "points" in format_of(stage).ranking else "Places are not decided by points here."


def adjust(section: Section, number: int, typed: Mapping[str, str]) -> Change:
    """Gives a player a penalty or a bonus. There is at most one in a round, so a second replaces the first."""
    require_open(section)
    stage, values = section.latest_stage(number), read_fields(ADJUSTMENT, typed)
    if why := why_no_adjustments(stage):
        raise Refusal(why)
    name, points, round = section.name(number), values["points"], values.get("round")
    round = schedule_of(stage).desk_round(stage) if round is None else round
    if round > stage.paired:
        raise Refusal(f"Round {round} has not been paired.")
    earlier = stage.entrants[number].adjustments
    kept = [old for old in earlier if old.round != round]
    if not points and len(kept) == len(earlier):
        raise Refusal(f"{name} has no penalty or bonus in round {round}.")
    if points and not values.get("reason"):
        raise Refusal("A penalty or a bonus needs a reason.")
    text = f"{name} no longer has a penalty or bonus in round {round}."
    if points:
        kept.append(Adjustment(round, points, values["reason"]))
        text = f"{name}: {kept[-1].told}."
    facts: list[Fact] = [
        entrant_changed(stage, number, adjustments=sorted(kept, key=lambda adjustment: adjustment.round))
    ]
    replaced = [f"It replaces {old.told}." for old in earlier if old.round == round and points]
    return Change(text, facts, notes=replaced) + consequences(section, facts)


def why_not_renumbered(stage: Stage) -> str | None:
    last = format_of(stage).renumbers_until
    if last is None:
        return "Only a chess Swiss has a starting order that can be renewed."
    if not stage.seeding:
        return "The starting order is made at the first pairing."
    return f"The starting order is fixed once round {last} is paired." if stage.paired >= last else None


def renumber(section: Section) -> Change:
    """Makes the whole starting order afresh, by rating, title and surname."""
    require_open(section)
    stage = section.current
    if why := why_not_renumbered(stage):
        raise Refusal(why)
    order = starting_order(after(stage, [seeded(stage, ())]))
    order = [number for number in order if number in stage.seeding]
    moved = sum(new != old for new, old in zip(order, stage.seeding, strict=False))
    if not moved:
        return Change("The starting order is right as it is.")
    return Change(
        f"Renumbered: {count(moved, 'player has', 'players have')} a new starting rank.", [seeded(stage, order)]
    )


def with_new_ranks(section: Section, change: Change) -> Change:
    """The change, with each player whose rating or title it corrects given a new starting rank, if still allowed."""
    stage = section.current
    if section.closing or not stage.seeding or format_of(stage).renumbers_until is None or not change.facts:
        return change
    trial = after(stage, change.facts)

    def is_corrected(number: int) -> bool:
        was, now = stage.person(number), trial.person(number)
        return (was.rating, was.title) != (now.rating, now.title)

    corrected = set(filter(is_corrected, set(stage.seeding) & set(trial.seeding)))
    others = after(trial, [seeded(trial, (number for number in trial.seeding if number not in corrected))])
    order = [number for number in starting_order(others) if number in corrected or number in trial.seeding]
    if tuple(order) == trial.seeding:
        return change
    if why := why_not_renumbered(stage):
        return change + noting(why)
    moves = [
        f"{stage.name(number)} {trial.seeding.index(number) + 1} → {rank}"
        for rank, number in enumerate(order, 1)
        if number in corrected and trial.seeding[rank - 1] != number
    ]
    return change + Change(facts=[seeded(stage, order)], notes=[f"New starting rank: {listing(moves, most=3)}."])
