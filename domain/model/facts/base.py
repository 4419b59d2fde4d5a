"""What every fact of an event does: check that it fits, which is what makes undo safe, and take effect."""

from collections.abc import Iterable

from domain.basics.refusal import need
from domain.model.event import Event, Section, Stage
from domain.model.memo import Part
from domain.model.record import Record


class Fact(Record, frozen=True, tag_field="fact"):
    """One recorded change to an event. The tags are the file format: never change one."""

    def apply(self, event: Event) -> None:
        raise NotImplementedError


def apply(event: Event, fact: Fact) -> None:
    fact.apply(event)
    event.memo.clear()


def after(part: Part, facts: Iterable[Fact]) -> Part:
    """A copy of an event, a section or a stage, with these facts applied."""
    trial = part.event.copy()
    for fact in facts:
        apply(trial, fact)
    return part.within(trial)


def known_section(event: Event, number: int) -> Section:
    need(number in event.sections, f"section {number} does not exist")
    return event.sections[number]


def open_section(event: Event, number: int) -> Section:
    """The section, which must not be closed. Facts that could move a place use this."""
    section = known_section(event, number)
    need(not section.closing, f"the {section.noun} is closed")
    return section


def known_stage(section: Section, name: str) -> Stage:
    need(name in section.stages, f"there is no stage '{name}'")
    return section.stages[name]
