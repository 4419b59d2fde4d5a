"""Asks Rondel's own Dutch pairer, where it is sure to read the event as gacrux would."""

from collections import Counter
from collections.abc import Sequence

from domain.formats.dutch.pairer.players import Colour, Player, VirtualPoints, ranked
from domain.formats.dutch.pairer.round import pair_round
from domain.formats.dutch.pairer.unproven import Unproven
from domain.model.event import Stage
from domain.model.scorecard import games_in_a_round, units
from domain.schedules.seating import Seats

#: How the record of a penalty or a bonus begins. Other 299 records change what a result is worth.
_ADJUSTMENT = f"{'299':13}"
#: The TRF records that the pairer takes into account: rounds, scoring, the first colour, acceleration, forbidden
#: pairs, and penalties and bonuses.
_KNOWN_RECORDS = ("142", "XXR", "162", "152", "XXC", "250", "260", _ADJUSTMENT)


def _require_the_same_scores(stage: Stage) -> None:
    """Raises `Unproven` if gacrux might give a round other points than the scorecards do."""
    scoring = stage.setup.scoring
    values = (scoring.win, scoring.draw, scoring.loss, scoring.bye, scoring.absence or 0)
    if not all(points % 0.5 == 0 and 0 <= points * games_in_a_round(stage) < 100 for points in values):
        raise Unproven("the points do not fit a TRF")
    if not scoring.loss <= scoring.draw < scoring.win or (scoring.absence or 0) > scoring.win:
        raise Unproven("a win is not the best result")
    # A TRF has one value for a forfeit loss and for a missed round.
    forfeit_loss = scoring.loss if scoring.absence is None else scoring.absence
    missed_round = scoring.loss if scoring.missed == "loss" else scoring.absence or 0
    absence = scoring.absence or 0
    if not (scoring.forfeits_score and forfeit_loss == missed_round == absence):
        raise Unproven("unplayed rounds score in a way that a TRF cannot say")
    if absence and games_in_a_round(stage) > 1:
        raise Unproven("gacrux would score an absence once for each game of the round")


def _adjustments(stage: Stage, round: int) -> dict[int, int]:
    """The sum of each player's penalties and bonuses before a round, in units."""
    sums = Counter[int]()
    for number, entrant in stage.entrants.items():
        for adjustment in entrant.adjustments:
            if adjustment.points % 0.5 or abs(adjustment.points) > 10:
                raise Unproven("a penalty or a bonus might be rounded in a TRF")
            if adjustment.round < round:
                sums[number] += units(adjustment.points)
    return sums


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


def players(stage: Stage, round: int, numbers: list[int], records: Sequence[str]) -> list[Player]:
    """The players as gacrux would see them under these TRF `records`. Raises `Unproven` if that is not certain."""
    if unknown := [record[:3] for record in records if not record.startswith(_KNOWN_RECORDS)]:
        raise Unproven(f"the event has a record {unknown[0]}")
    _require_the_same_scores(stage)
    return ranked(stage, round, numbers, _virtual_points(stage, records), _adjustments(stage, round))


def pair(stage: Stage, round: int, numbers: list[int], records: Sequence[str], initial: Colour) -> list[Seats]:
    """The round as gacrux would pair it. Raises `Unproven` if that is not certain."""
    return pair_round(players(stage, round, numbers, records), initial)
