"""The formats. A new one is a `Format` in a file here and a line in this registry."""

import operator
from functools import reduce
from typing import Any

import msgspec

from domain.criteria import known
from domain.criteria.criterion import Criterion
from domain.formats import (
    double_elimination,
    dutch,
    fairpair,
    freeroll,
    groups,
    jackpot,
    keizer,
    knockout,
    lives,
    round_robin,
    team_swiss,
)
from domain.formats.format import Format
from domain.model.event import Stage
from domain.model.setup import Rules
from domain.schedules.schedule import Schedule

_REGISTRY = (
    freeroll.FREEROLL,
    fairpair.FAIRPAIR,
    round_robin.ROUND_ROBIN,
    dutch.DUTCH,
    knockout.KNOCKOUT,
    groups.GROUPS,
    jackpot.JACKPOT,
    lives.LIVES,
    double_elimination.DOUBLE_ELIMINATION,
    keizer.KEIZER,
    team_swiss.TEAM_SWISS,
)
_BY_RULES = {format.rules: format for format in _REGISTRY}
_OWN_CRITERIA = {code: criterion for format in _REGISTRY for code, criterion in format.criteria.items()}
_ANY_RULES: Any = reduce(operator.or_, _BY_RULES)


def format_of(stage: Stage) -> Format:
    return _BY_RULES[type(stage.setup.rules)]


def schedule_of(stage: Stage) -> Schedule:
    format = format_of(stage)
    return format.evenings if format.evenings and stage.setup.weekly else format.schedule


def evening_of(stage: Stage) -> int | None:
    """The round that a check-in or an absence is about. None where one check-in holds for all rounds."""
    return schedule_of(stage).evening(stage)


def read_rules(stored: Any) -> Rules:
    """Decodes a stage's stored rules. The model knows that there are rules, but only this registry knows which."""
    rules: Rules = msgspec.convert(stored, _ANY_RULES)
    return rules


def criterion_of(code: str) -> Criterion:
    criterion = _OWN_CRITERIA.get(code) or known(code)
    assert criterion, code
    return criterion
