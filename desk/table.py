"""The table of actions. Each subject declares its own, and they are loaded only when one of them is wanted."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from typing import Any

from desk.action import Action, On, Prefilled
from domain.basics.change import Change

SUBJECTS = ("setup", "entries", "teams", "rounds", "places", "money", "hall", "fide", "club")


@cache
def actions_of(subject: str) -> dict[str, Action]:
    """The actions that one subject's folder declares, by their ids, such as `entries.withdraw`."""
    return {f"{subject}.{declared.name}": declared for declared in import_module(f"desk.{subject}.actions").ACTIONS}


def action(id: str) -> Action:
    return actions_of(id.partition(".")[0])[id]


def every_action() -> dict[str, Action]:
    return {id: declared for subject in SUBJECTS for id, declared in actions_of(subject).items()}


def change(id: str, on: On, values: Mapping[str, Any], state: Any) -> Change:
    """What an action would do to an event or a club as it stands."""
    return action(id).change(state, on, values)


def operation(id: str, section: int | None = None, /, *numbers: int, **values: Any) -> Callable[[Any], Change]:
    """An action with its subject and its inputs, ready for a file to run under its lock."""
    return partial(change, id, On(section, numbers), values)


def form(id: str, holder: Any, *numbers: int) -> Prefilled:
    """The fields of an action's `typed`, with their present values for one subject."""
    prefilled = action(id).form
    assert prefilled, id
    return prefilled(holder, *numbers)
