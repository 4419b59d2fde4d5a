"""The actions on the set-up, the sections and their stages, and the close."""

from collections.abc import Mapping, Sequence
from functools import partial

from desk.action import SET, Action, Input, Subject, argument
from desk.club.closing import close, stop
from desk.setup import creating
from domain.basics.change import Change
from domain.entries import entries
from domain.formats.presets import PRESETS
from domain.model.event import Event, Section
from domain.rounds.settle import in_section
from domain.setup import closing, editing, sections, stages
from store.clock import now

_TARGET = argument("target", Subject.SECTION, word="SECTION")


def _set(event: Event, typed: Mapping[str, str], numbers: Sequence[int] = (), stage: int | None = None) -> Change:
    """Changes the set-up of the sections with these numbers, or else of all. `stage` needs a single section."""
    if stage is not None:
        return in_section(numbers[0], lambda section: editing.change_stage(section.numbered(stage), typed))(event)
    if len(numbers) == 1:
        return in_section(numbers[0], partial(editing.change_setup, typed=typed))(event)
    if numbers:
        return editing.change_several(event, [event.section(number) for number in numbers], typed)
    return editing.change_all(event, typed)


def _add_section(
    event: Event, name: str, typed: Mapping[str, str], preset: str | None = None, like: int | None = None
) -> Change:
    return sections.add(event, name, preset, typed, None if like is None else event.section(like))


def parts_of(section: Section, ratings: str | None = None, groups: str | None = None) -> list[sections.Part]:
    """What a split at these ratings, or into so many groups, would give."""
    if ratings is not None:
        return sections.at_ratings(section, sections.RATING_LIMITS.read(ratings))
    return sections.in_groups(section, sections.GROUPS.read(groups or ""))


def _split(event: Event, number: int, **how: str) -> Change:
    return sections.split(event.section(number), parts_of(event.section(number), **how))


def _move(event: Event, number: int, source: int, target: int) -> Change:
    return sections.move(event.section(source), number, event.section(target), now())


def _add_stage(section: Section, preset: str, take: str, typed: Mapping[str, str]) -> Change:
    return stages.add(section, preset, stages.TAKE.read(take), typed)


ACTIONS = [
    Action("set", "Change the set-up", Subject.EVENT, _set, "set", None),
    Action(
        "add_section",
        "Add a section",
        Subject.EVENT,
        _add_section,
        "section add",
        [
            argument("name"),
            Input("preset", help="Default: like another section.", choices=list(PRESETS)),
            Input("like", Subject.SECTION, "The section to copy. Default: the first."),
            SET,
        ],
    ),
    Action("add_trf", "Add a section from a TRF file", Subject.EVENT, creating.trf_as_section, "import", None),
    Action("split", "Split an unpaired field into sections", Subject.EVENT, _split, "section split", None),
    Action("move", "Move a player to another section", Subject.PERSON, _move, "section move", None),
    Action(
        "join",
        "Enter a player in one more section",
        Subject.PERSON,
        lambda event, number, target: in_section(target, partial(entries.join, number=number, now=now()))(event),
        "section join",
        [_TARGET],
    ),
    Action(
        "remove_section",
        "Remove the section, if it is empty",
        Subject.EVENT,
        lambda event, target: sections.remove(event.section(target)),
        "section remove",
        [_TARGET],
    ),
    Action(
        "add_stage",
        "Add a stage after the last one",
        Subject.SECTION,
        _add_stage,
        "stage add",
        [
            Input("preset", required=True, choices=list(PRESETS)),
            Input("take", help="The best so many of the stage before, or of each group.", required=True),
            SET,
        ],
        fits=lambda section, **_: not section.closing,
    ),
    Action(
        "remove_stage",
        "Remove the last stage, if it is not paired",
        Subject.SECTION,
        stages.remove,
        "stage remove",
        fits=lambda section: section.coming,
    ),
    Action("close", "Close sections, and post them to the club", Subject.EVENT, close, "close", None),
    Action("stop", "Make an emergency stop", Subject.SECTION, stop, "close", None),
    Action(
        "reopen",
        "Reopen a closed event or section, which withdraws its posting",
        Subject.SECTION,
        closing.reopen,
        "reopen",
        fits=lambda section: section.closing,
    ),
]
