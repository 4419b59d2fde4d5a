"""The formats. A new one is a `Format` in a file here and a line in this registry."""

from functools import cache
from importlib import import_module
from typing import Any

import msgspec

from domain.criteria import known
from domain.criteria.criterion import Criterion
from domain.formats.format import Format
from domain.model.event import Stage
from domain.model.setup import Rules
from domain.schedules.schedule import Schedule

#: The tag of a format's rules in a file -> its module here, and its name there.
#: A format is loaded when it is first wanted, so that an event opens without waiting for the others.
REGISTRY = {
    "freeroll": ("freeroll", "FREEROLL"),
    "fairpair": ("fairpair", "FAIRPAIR"),
    "round-robin": ("round_robin", "ROUND_ROBIN"),
    "dutch": ("dutch", "DUTCH"),
    "knockout": ("knockout", "KNOCKOUT"),
    "groups": ("groups", "GROUPS"),
    "jackpot": ("jackpot", "JACKPOT"),
    "lives": ("lives", "LIVES"),
    "double-elimination": ("double_elimination", "DOUBLE_ELIMINATION"),
    "keizer": ("keizer", "KEIZER"),
    "team-swiss": ("team_swiss", "TEAM_SWISS"),
}


@cache
def format_tagged(tag: str) -> Format:
    module, name = REGISTRY[tag]
    format: Format = getattr(import_module(f"{__name__}.{module}"), name)
    return format


def format_of(stage: Stage) -> Format:
    rules: Any = stage.setup.rules
    return format_tagged(rules.__struct_config__.tag)


def schedule_of(stage: Stage) -> Schedule:
    format = format_of(stage)
    return format.evenings if format.evenings and stage.setup.weekly else format.schedule


def evening_of(stage: Stage) -> int | None:
    """The round that a check-in or an absence is about. None where one check-in holds for all rounds."""
    return schedule_of(stage).evening(stage)


def read_rules(stored: Any) -> Rules:
    """Decodes a stage's stored rules. The model knows that there are rules, but only this registry knows which."""
    tag = stored.get("format") if isinstance(stored, dict) else None
    if not isinstance(tag, str) or tag not in REGISTRY:
        raise ValueError("its format is not known")
    rules: Rules = msgspec.convert(stored, format_tagged(tag).rules)
    return rules


def criterion_of(code: str) -> Criterion:
    """The criterion with this code: a shared one, or else one of a format's own."""
    return known(code) or _of_a_format(code)


@cache
def _of_a_format(code: str) -> Criterion:
    return next(format.criteria[code] for format in map(format_tagged, REGISTRY) if code in format.criteria)
