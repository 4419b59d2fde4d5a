"""Who must not meet whom, and in which rounds."""

from typing import NamedTuple

from domain.basics import limits
from domain.model.event import Stage
from domain.model.people import alike


class Spell(NamedTuple):
    """Two entrants who must not meet from one round to another."""

    pair: frozenset[int]
    first_round: int
    last_round: int


def spells_apart(stage: Stage) -> list[Spell]:
    entrants, setup = stage.entrants, stage.section.setup
    spells = []
    for number in entrants:
        spells += [Spell(frozenset((number, other)), 1, limits.ROUNDS) for other in stage.event.people[number].avoid]
    for number, entrant in entrants.items():
        spells += [Spell(frozenset((number, bar.other)), bar.first, bar.last) for bar in entrant.bars]
    if setup.keep_apart and stage.is_first:
        last = setup.apart_until or limits.ROUNDS
        spells += [Spell(pair, 1, last) for pair in alike(map(stage.person, entrants), setup.keep_apart)]
    return [spell for spell in spells if all(number in entrants for number in spell.pair)]


def forbidden_pairs(stage: Stage, round: int | None = None) -> set[frozenset[int]]:
    """The pairs that must not meet in a round: by default, the next one to be paired."""
    round = round or min(stage.paired + 1, limits.ROUNDS)
    return {spell.pair for spell in spells_apart(stage) if spell.first_round <= round <= spell.last_round}
