"""Facts about the set-up of the event, its sections and their stages."""

import re
from typing import Any

from msgspec.structs import replace

from domain.basics.refusal import need
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import Fact, known_section, known_stage, open_section
from domain.model.record import amended
from domain.model.setup import MAIN, EventSetup, Everyone, Losers, SectionSetup, SignUp, StageSetup, Top


class Created(Fact, frozen=True, tag="created"):
    id: str
    setup: EventSetup
    #: Lists may have been imported of which the journal has no record.
    lists_unknown: bool = False

    def apply(self, event: Event) -> None:
        need(not event.id, "the event already exists")
        event.id, event.setup, event.lists_unknown = self.id, self.setup, self.lists_unknown


class Copied(Fact, frozen=True, tag="copied"):
    """The file is a copy of another, and from here on an event of its own."""

    id: str

    def apply(self, event: Event) -> None:
        need(event.id, "the event was never created")
        event.id = self.id
        for section in event.sections.values():
            if section.closing:
                section.closing = replace(section.closing, inherited=True)


class EventChanged(Fact, frozen=True, tag="event-changed"):
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        event.setup = amended(event.setup, self.changes)


class SectionAdded(Fact, frozen=True, tag="section-added"):
    section: int
    setup: SectionSetup
    stages: tuple[StageSetup, ...]

    def apply(self, event: Event) -> None:
        need(event.id, "the event was never created")
        need(self.section not in event.sections, f"section {self.section} exists already")
        section = Section(event, self.section, self.setup)
        section.stages = {setup.name: Stage(section, setup) for setup in self.stages}
        _check_intakes(section)
        event.sections[self.section] = section


def _check_intakes(section: Section) -> None:
    main = known_stage(section, MAIN)
    need(main.setup.intake in (Everyone(), SignUp()), "the main stage is not for everyone")
    followed = set()
    for stage in section.stages.values():
        need(re.fullmatch("(([2-9]|[1-9][0-9])/)?[^/]+", stage.key), "a stage has no valid name")
        intake = stage.setup.intake
        if isinstance(intake, Everyone):
            need(stage is main, f"the {stage.key} is not the main stage")
            continue
        feeder, misfit = known_stage(section, intake.stage), f"the {stage.key} does not fit its feeder"
        need(feeder.label == MAIN, misfit)
        if isinstance(intake, Losers | SignUp):
            need(feeder.number == stage.number and type(feeder.setup.rules) is type(stage.setup.rules), misfit)
        else:
            need(feeder.number < stage.number and stage.label == MAIN and not feeder.is_play_off, misfit)
        if isinstance(intake, Top):
            need(intake.stage not in followed, misfit)
            followed.add(intake.stage)


class StagesAdded(Fact, frozen=True, tag="stages-added"):
    section: int
    stages: tuple[StageSetup, ...]

    def apply(self, event: Event) -> None:
        section = open_section(event, self.section)
        for setup in self.stages:
            need(setup.name not in section.stages, f"there is a stage '{setup.name}' already")
            section.stages[setup.name] = Stage(section, setup)
        _check_intakes(section)


class StagesRemoved(Fact, frozen=True, tag="stages-removed"):
    section: int
    stages: tuple[str, ...]

    def apply(self, event: Event) -> None:
        section = open_section(event, self.section)
        for name in self.stages:
            need(not known_stage(section, name).matches, f"the {name} has been paired")
            del section.stages[name]
        _check_intakes(section)


def stage_removed(stage: Stage) -> StagesRemoved:
    """The fact that removes a stage with all its flights, played or not."""
    keys = (flight.key for flight in stage.section.stages.values() if flight.number == stage.number)
    return StagesRemoved(stage.section.number, tuple(keys))


class SectionChanged(Fact, frozen=True, tag="section-changed"):
    section: int
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        section = known_section(event, self.section)
        section.setup = amended(section.setup, self.changes)


class StageChanged(Fact, frozen=True, tag="stage-changed"):
    section: int
    stage: str
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        stage = known_stage(known_section(event, self.section), self.stage)
        stage.setup = amended(stage.setup, self.changes)
        need(stage.key == self.stage, "a stage cannot be renamed")
        _check_intakes(stage.section)


def stage_changed(stage: Stage, changes: dict[str, Any]) -> StageChanged:
    return StageChanged(stage.section.number, stage.key, changes)


class SectionRemoved(Fact, frozen=True, tag="section-removed"):
    section: int

    def apply(self, event: Event) -> None:
        need(not known_section(event, self.section).entrants, "the section has players")
        need(event.is_divided, "it is the only section")
        del event.sections[self.section]
