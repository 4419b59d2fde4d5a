"""Asks Rondel's own Dutch pairer, where it is sure to read the event as gacrux would."""

from collections.abc import Sequence

from domain.formats.dutch.pairer.players import Colour, VirtualPoints, ranked
from domain.formats.dutch.pairer.round import pair_round
from domain.formats.dutch.pairer.unproven import Unproven
from domain.model.event import Stage
from domain.model.scorecard import units
from domain.schedules.seating import Seats

#: The TRF records that the pairer takes into account: rounds, scoring, the first colour, acceleration, forbidden pairs.
_KNOWN_RECORDS = ("142", "XXR", "162", "152", "XXC", "250", "260")


def _require_usual_scoring(stage: Stage) -> None:
    """Raises `Unproven` for a scoring under which the two pairers have not been compared."""
    scoring = stage.setup.scoring
    in_half_points = all(points % 0.5 == 0 for points in (scoring.win, scoring.draw, scoring.bye))
    in_order = 0 == scoring.loss < scoring.draw < scoring.win and 0 <= scoring.bye <= scoring.win
    if not (in_half_points and in_order and scoring.forfeits_score) or scoring.absence:
        raise Unproven("the scoring is unusual")


def _virtual_points(stage: Stage, records: Sequence[str]) -> VirtualPoints:
    """The virtual points, read from the records that gacrux would get so that the two pairers cannot differ."""
    virtual: dict[tuple[int, int], int] = {}
    for record in records:
        if record.startswith("250"):
            first_round, last_round, first_rank, last_rank = map(int, record[13:].split())
            group, rounds = stage.seeding[first_rank - 1 : last_rank], range(first_round, last_round + 1)
            spell = {(number, round): units(float(record[9:13])) for number in group for round in rounds}
            if not virtual.keys().isdisjoint(spell):
                raise Unproven("accelerations overlap")
            virtual |= spell
    return virtual


def pair(stage: Stage, round: int, numbers: list[int], records: Sequence[str], initial: Colour) -> list[Seats]:
    """The round as gacrux would pair it under these TRF `records`. Raises `Unproven` if that is not certain."""
    if unknown := [record[:3] for record in records if not record.startswith(_KNOWN_RECORDS)]:
        raise Unproven(f"the event has a record {unknown[0]}")
    _require_usual_scoring(stage)
    return pair_round(ranked(stage, round, numbers, _virtual_points(stage, records)), initial)
