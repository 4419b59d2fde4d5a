"""Settling a tie for a place: by a play-off, or by the organiser's word."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from domain.basics.change import Change
from domain.basics.fields import WORDS, Field
from domain.basics.language import marked
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.formats import format_of, schedule_of
from domain.formats.presets import PLAY_OFF_FOR_MORE, PLAY_OFF_FOR_TWO
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.people import admitted
from domain.model.facts.setup import stage_changed
from domain.model.progress import require_open, unfinished
from domain.model.record import stored
from domain.model.setup import Ordering, Tied
from domain.places import qualifying
from domain.places.standings import Standing, are_level, stage_standings, stage_title
from domain.rounds import pairing
from domain.setup import stages

REASON = Field("reason", "The reason", WORDS, "The standings show it")


def ties(stage: Stage) -> list[list[Standing]]:
    """Each group of players who are level before any tie-break, from the top."""
    ranking, levels = format_of(stage).ranking, []
    for rows in stage_standings(stage).by_group().values():
        levels += [list(level) for _, level in groupby(rows, lambda row: [row.values[code] for code in ranking])]
    return sorted((level for level in levels if len(level) > 1), key=lambda level: level[0].group_rank)


def _level(stage: Stage, numbers: Sequence[int]) -> list[Standing]:
    """The players' rows, in the order of the standings. Refuses if results are missing or they are not level."""
    if len(numbers) < 2 or len(set(numbers)) < len(numbers):
        raise Refusal("Name two players or more, each once.")
    schedule_of(stage).require_results(stage)
    qualifying.require_played_on(stage.section)
    for number in numbers:
        stage.entrant(number)
    rows = [row for row in stage_standings(stage).rows if row.number in numbers]
    if len(rows) < len(numbers) or not are_level(rows, format_of(stage).ranking):
        raise Refusal(f"{listing(map(stage.name, numbers))} are not level, so there is no tie to settle.")
    return rows


def _by_hand(stage: Stage, numbers: Sequence[int], *new: Ordering) -> Fact:
    """The fact that drops any order given by hand to these players, and stores the new one if there is one."""
    others = (old for old in stage.setup.by_hand if set(numbers).isdisjoint(old.order))
    return stage_changed(stage, stored({"by_hand": (*others, *new)}))


def _paired_stage(section: Section, number: int | None = None) -> Stage:
    require_open(section)
    stage = section.ranked[-1] if number is None else section.numbered(number)
    if not stage.matches:
        raise Refusal("Nothing has been played yet.")
    return stage


def _latest_with(section: Section, numbers: Sequence[int]) -> Stage:
    return next((stage for stage in reversed(section.ranked) if stage.entrants.keys() >= set(numbers)), section.main)


def play_off(section: Section, numbers: Sequence[int], typed: Mapping[str, str]) -> Change:
    """Pairs a play-off: a match between two, or a round robin between more. It is unrated unless set."""
    stage = _paired_stage(section)
    if (tied_in := _latest_with(section, numbers)) is not stage:
        raise Refusal(f"The {stage.noun} is paired; unpair it for a play-off in the {stage_title(tied_in).lower()}.")
    rows = _level(stage, numbers)
    if not qualifying.is_over(stage):
        # Called only for its refusal, if there are rounds left.
        schedule_of(stage).before_closing(stage)
    for other in stage.play_offs:
        if set(numbers) & other.entrants.keys():
            schedule_of(other).require_results(other)
    if left := [row.number for row in rows if not row.card.entrant.active]:
        raise Refusal(f"{section.name(left[0])} has withdrawn; bring them back first.")
    added = stages.from_preset(section, PLAY_OFF_FOR_TWO if len(rows) == 2 else PLAY_OFF_FOR_MORE, Tied(stage.key))
    group = rows[0].card.entrant.group
    usual = {"stage_name": f"Play-off in group {group}" if group else marked("Play-off"), "rated": "no"}
    if len(rows) == 2 and not stage.conventions.colours:
        usual["main_lengths"] = str(stage.conventions.length)
    facts = [_by_hand(stage, numbers), *stages.with_settings(section, added, usual | dict(typed))]
    key = added.stages[0].name
    facts.append(admitted(after(section, facts).stages[key], (row.number for row in rows)))
    new = after(section, facts).stages[key]
    first = schedule_of(new).propose(new)
    what = f"play-off between {listing((section.name(row.number) for row in rows), most=8)}."
    change = Change(f"Paired a {what}", facts + first.facts, first.questions, first.notes, f"A {what}")
    return pairing.in_the_hall(section, change)


def order(section: Section, numbers: Sequence[int], reason: str, stage_number: int | None = None) -> Change:
    """Settles a tie by the organiser's word. `numbers` has the best first."""
    stage = _paired_stage(section, stage_number or _latest_with(section, numbers).number)
    _level(stage, numbers)
    for other in stage.play_offs:
        if set(numbers) & other.entrants.keys() and unfinished(other):
            raise Refusal(f"The {other.noun} is not over; finish it, or unpair it.")
    if not (reason := REASON.read(reason)):
        raise Refusal("Give a reason, which the standings will show.")
    facts = [_by_hand(stage, numbers, Ordering(tuple(numbers), reason))]
    change = Change(f"Placed {', then '.join(map(section.name, numbers))}: {reason}.", facts)
    return change + qualifying.consequences(section, facts)


def forget_orders(section: Section, stage_number: int | None = None) -> Change:
    stage = _paired_stage(section, stage_number)
    if not stage.setup.by_hand:
        raise Refusal("No tie has been ordered by hand.")
    facts: list[Fact] = [stage_changed(stage, {"by_hand": []})]
    return Change("Tie-breaks decide all ties again.", facts) + qualifying.consequences(section, facts)
