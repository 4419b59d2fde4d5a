"""Pairs each round again with the format's outside engine, and says where a difference comes from.

A round is paired again from the event as it stood at that moment, which the journal gives. So a result that was
corrected afterwards, a latecomer or a new forbidden pair cannot make a right pairing look wrong.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from domain.basics.journal import Journal
from domain.basics.refusal import Refusal
from domain.formats import format_of
from domain.formats.format import NO_CHECK
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact
from domain.rounds.history import History, PairedRound, seats_of
from domain.schedules.seating import NoPairing, Seats

Verdict = Literal["same", "hand", "import", "fault"]


class Finding(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    #: The pairs that only the event has, and those that only the engine has.
    paired: list[Seats] = []
    expected: list[Seats] = []
    #: Whether the engine finds any legal pairing.
    is_pairable: bool = True


def _results(stage: Stage, round: int) -> set[object]:
    return {(match.players, match.result) for match in stage.round(round)}


def paired_rounds(journal: Journal[Fact], sections: Sequence[Section]) -> list[PairedRound]:
    """The sections' paired rounds that an outside engine can check. Refuses if there are none."""
    stages = [stage for section in sections for stage in section.leads if format_of(stage).check]
    if not stages:
        raise Refusal(NO_CHECK)
    places = {(stage.section.number, stage.key, round) for stage in stages for round in stage.seating}
    history, rounds = History(journal, places).rounds, []
    for stage in stages:
        for round in sorted(stage.seating):
            paired = history[stage.section.number, stage.key, round]
            paired.pairs = seats_of(stage.round(round))
            earlier = range(1, round)
            paired.corrected = [past for past in earlier if _results(paired.then, past) != _results(stage, past)]
            if paired.origin == "import":
                # A file may leave out the rounds or the first colour, and the arbiter can then put them right.
                paired.then.setup = stage.setup
            rounds.append(paired)
    if not rounds:
        raise Refusal("No round is paired yet.")
    return rounds


def _difference(verdict: Verdict, pairs: list[Seats], engines: list[Seats]) -> Finding:
    ours, theirs = set(pairs), set(engines)
    return Finding(
        verdict=verdict,
        paired=[pair for pair in pairs if pair not in theirs],
        expected=[pair for pair in engines if pair not in ours],
        is_pairable=bool(engines),
    )


def _by_the_engine(paired: PairedRound) -> list[Seats]:
    check = format_of(paired.then).check
    assert check
    # A file does not say who was there to be paired, only who was paired.
    numbers = list(paired.then.seating[paired.round]) if paired.origin == "import" else None
    try:
        return check(paired.then, paired.round, numbers)
    except NoPairing:
        return []


def finding(paired: PairedRound) -> Finding:
    """How a round compares with the engine's.

    A round that Rondel paired is judged as it was first made, board order included, even if it was mended since.
    """
    engines = _by_the_engine(paired)
    if paired.origin == "rules" and paired.first_pairs != engines:
        return _difference("fault", paired.first_pairs, engines)
    if set(paired.pairs) == set(engines):
        return Finding(verdict="same")
    if paired.origin == "import" and set(paired.first_pairs) != set(engines):
        return _difference("import", paired.pairs, engines)
    return _difference("hand", paired.pairs, engines)
