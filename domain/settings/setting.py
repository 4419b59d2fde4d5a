"""A setting is a typed value with a place in the set-up."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from domain.basics.fields import Field, Kind
from domain.model.event import Stage, stage_key
from domain.model.facts.base import Fact
from domain.model.facts.setup import EventChanged, SectionChanged, StageChanged, stage_changed
from domain.model.record import stored
from domain.model.setup import MAIN, GameName

#: A setting's owner. PLAY is the conventions: the section's in its first stage, and otherwise the stage's own.
EVENT, SECTION, PLAY = "the event", "the section", "the play"


class Group(StrEnum):
    """What a setting is about. `PAGES` gathers the groups into the pages of a set-up form."""

    #: The handful that most events change.
    USUAL = "Usual"
    HALL = "Hall"
    ENTRY = "Entry"
    PLAY = "Play"
    PAIRING = "Pairing"
    SCORING = "Scoring"
    MONEY = "Money"
    TEAMS = "Teams"
    RATING = "Rating"


PAGES = {
    "Usual": (Group.USUAL,),
    "Play": (Group.PLAY, Group.SCORING, Group.PAIRING, Group.TEAMS),
    "Times and rating": (Group.HALL, Group.RATING),
    "Entry and money": (Group.ENTRY, Group.MONEY),
}


class Setting(Field, frozen=True, kw_only=True):
    """A value of the set-up. It is read through a stage, which leads to its flights, its section and the event."""

    #: EVENT, SECTION, PLAY or the name of a flight.
    owner: str
    #: Where the value is in the owner's set-up, such as `scoring.win`.
    path: str
    group: Group = Group.PAIRING
    #: Whether the setting moves no place, and so may change once the section is closed.
    after_closing: bool = False
    #: The game that the setting is for. None is for both.
    game: GameName | None = None
    #: True is for teams only, False for individuals only, and None for both.
    for_teams: bool | None = None
    #: Given a value of this setting, the values that it gives to other settings.
    implies: Callable[[Any], Mapping[str, Any]] | None = None
    #: The keys of the settings that make this one matter. A form shows it once any of them is in use.
    follows: tuple[str, ...] = ()
    #: Given the stage, whether the setting is of any use there. If not, a form leaves it out.
    matters: Callable[[Stage], bool] = lambda _: True
    #: Given the stage, why the setting cannot change now, or None if it can.
    locked: Callable[[Stage], str | None] | None = None

    def value(self, stage: Stage) -> Any:
        return attrgetter(self.path)(self.holder(stage))

    def holder(self, stage: Stage) -> object:
        """The record that holds the value. None if the stage lacks the flight."""
        if self.owner in (EVENT, SECTION, PLAY):
            return {EVENT: stage.event.setup, SECTION: stage.section.setup, PLAY: stage.conventions}[self.owner]
        flight = stage.flight(self.owner)
        return flight and flight.setup

    def show(self, holder: Stage) -> str:
        return self.kind.show(self.value(holder))

    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        """The facts that set the value. There are none if the setting has that value already."""
        if value == self.value(stage):
            return []
        changes, section = stored({self.path: value}), stage.section.number
        if self.owner == EVENT:
            return [EventChanged(changes)]
        if self.owner == SECTION:
            return [SectionChanged(section, changes)]
        if self.owner != PLAY:
            return [StageChanged(section, stage_key(stage.number, self.owner), changes)]
        changes = stored({f"conventions.{self.path}": value})
        if stage.is_first:
            return [SectionChanged(section, changes)]
        return [stage_changed(stage, stored({"conventions": stage.conventions}) | changes)]


def in_group(group: Group, *settings: Setting) -> tuple[Setting, ...]:
    return tuple(replace(setting, group=group) for setting in settings)


def following(keys: str, *settings: Setting) -> tuple[Setting, ...]:
    """The settings, to be shown once one of those with these keys is in use."""
    return tuple(replace(setting, follows=tuple(keys.split())) for setting in settings)


def once_paired(stage: Stage) -> str | None:
    return "That cannot change once play has begun; unpair first." if stage.matches else None


def of_play(path: str, label: str, kind: Kind, hint: str = "", **more: Any) -> Setting:
    return Setting(path, label, kind, hint, owner=PLAY, path=path, **more)


def of_event(key: str, label: str, kind: Kind, hint: str = "", **more: Any) -> Setting:
    return Setting(key, label, kind, hint, owner=EVENT, path=key, after_closing=True, **more)


def of_section(path: str, label: str, kind: Kind, hint: str = "", key: str = "", **more: Any) -> Setting:
    return Setting(key or path.rpartition(".")[2], label, kind, hint, owner=SECTION, path=path, **more)


def of_stage(
    path: str, label: str, kind: Kind, hint: str = "", key: str = "", stage: str = MAIN, **more: Any
) -> Setting:
    return Setting(key or path.rpartition(".")[2], label, kind, hint, owner=stage, path=path, **more)
