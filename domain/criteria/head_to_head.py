"""FreeRoll's head-to-head. If all in a tie met, their games make a table. If not, a winner stands above the loser."""

from collections import Counter
from heapq import heapify, heappop, heappush
from itertools import groupby

from domain.basics.language import marked, tr
from domain.basics.text import with_halves
from domain.criteria.criterion import Criterion, Scoreboard, outcome_against
from domain.model.results import DRAW, WIN
from domain.model.scorecard import Encounter

#: Each player of a tie -> the players of the tie whom they beat.
Wins = dict[int, set[int]]


def _all_met(field: Scoreboard, group: list[int]) -> bool:
    return all(len(field.cards[number].met.intersection(group)) == len(group) - 1 for number in group)


def _needs_all(field: Scoreboard) -> bool:
    """Whether the section was closed by a rule that leaves a tie alone unless all in it have met."""
    closing = field.stage.section.closing
    return closing is not None and closing.needs_all_to_have_met and field.stage.is_first


def _places(field: Scoreboard, group: list[int], first: int = 1) -> dict[int, int]:
    """Places by the score among the tied players, applied again to any smaller tie."""
    score = {number: sum(met.outcome for met in _games(field, number, group)) for number in group}
    if len(set(score.values())) == 1:
        return dict.fromkeys(group, first)
    places: dict[int, int] = {}
    for _, level in groupby(sorted(group, key=lambda number: -score[number]), score.get):
        places |= _places(field, list(level), first + len(places))
    return places


def _if_it_decides(places: dict[int, int]) -> dict[int, float | None]:
    return dict(places) if len(set(places.values())) > 1 else dict.fromkeys(places, 0)


def _among_all(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
    applies = len(group) > 1 and _all_met(field, group)
    return _if_it_decides(_places(field, group) if applies else dict.fromkeys(group, 0))


def _beaten(field: Scoreboard, number: int, tie: set[int]) -> set[int]:
    return {met.rival for met in field.cards[number].played if met.outcome == WIN and met.opponent in tie}


def _below(wins: Wins, number: int) -> set[int]:
    """The players whom a chain of wins leads to from this one."""
    reached, to_follow = set[int](), [number]
    while to_follow:
        new = wins[to_follow.pop()] - reached
        reached |= new
        to_follow += new
    return reached


def _wins_that_count(field: Scoreboard, group: list[int]) -> Wins:
    """The wins within a tie, without those that form a circle."""
    key = ("wins that count", frozenset(group))
    if key not in field.memo:
        tie = set(group)
        wins = {number: _beaten(field, number, tie) for number in group}
        below = {loser: _below(wins, loser) for loser in set[int]().union(*wins.values())}
        field.memo[key] = {winner: {loser for loser in wins[winner] if winner not in below[loser]} for winner in wins}
    counting: Wins = field.memo[key]
    return counting


def _winners_first(field: Scoreboard, by_the_rest: list[list[int]]) -> dict[int, float | None]:
    """Each next place goes to the player who is best by the later criteria, of those whom no unplaced player beat.

    The values part two neighbours only where the later criteria would not, which is where one has beaten the other.
    """
    merit = {number: at for at, level in enumerate(by_the_rest) for number in level}
    if _needs_all(field) or _all_met(field, list(merit)):
        return dict.fromkeys(merit, 0)
    wins = _wins_that_count(field, list(merit))
    defeats = Counter(loser for losers in wins.values() for loser in losers)
    free = [(merit[number], number) for number in merit if not defeats[number]]
    heapify(free)
    places: dict[int, int] = {}
    place, previous = 1, -1
    while free:
        best, together = free[0][0], []
        while free and free[0][0] == best:
            together.append(heappop(free)[1])
        if best <= previous:
            place = len(places) + 1
        places |= dict.fromkeys(together, place)
        previous = best
        for loser in (loser for winner in together for loser in wins[winner]):
            defeats[loser] -= 1
            if not defeats[loser]:
                heappush(free, (merit[loser], loser))
    return _if_it_decides(places)


def _games(field: Scoreboard, number: int, group: list[int]) -> list[Encounter]:
    return [met for met in field.cards[number].played if met.opponent in group]


def _in_words(field: Scoreboard, met: Encounter) -> str:
    return outcome_against(met.outcome, field.short_name(met.rival))


def explain_meetings(field: Scoreboard, number: int, group: list[int]) -> str:
    meetings = ", ".join(_in_words(field, met) for met in _games(field, number, group))
    if _all_met(field, group):
        return meetings or tr("not tied")
    if len(group) == 2:
        return tr("they never met")
    return "; ".join(filter(None, (tr("not all {number} met", number=len(group)), meetings)))


def _explain(field: Scoreboard, number: int, group: list[int]) -> str:
    games = _games(field, number, group)
    only_draws = all(met.outcome == DRAW for met in games)
    if _needs_all(field) or only_draws or _all_met(field, group):
        return explain_meetings(field, number, group)
    wins = _wins_that_count(field, group)

    def meeting(met: Encounter) -> str:
        is_in_a_circle = met.outcome != DRAW and met.rival not in wins[number] and number not in wins[met.rival]
        result = _in_words(field, met)
        return tr("{result} (in a circle, so ignored)", result=result) if is_in_a_circle else result

    return tr(
        "{results}; not all {number} met, so a winner stands above the loser",
        results=", ".join(map(meeting, games)),
        number=len(group),
    )


def _record(field: Scoreboard, number: int, group: list[int]) -> str:
    """A player's score against the others in the tie, such as `2-1`. Empty if they met none of them."""
    outcomes = [met.outcome / WIN for met in _games(field, number, group)]
    return f"{with_halves(sum(outcomes))}-{with_halves(len(outcomes) - sum(outcomes))}" if outcomes else ""


HEAD_TO_HEAD = Criterion(
    marked("head-to-head"), marked("H2H"), _among_all, _explain, is_place=True, overrule=_winners_first, shown=_record
)
