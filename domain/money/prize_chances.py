"""Which prizes each player is sure of, can still win, or cannot.

A share of a prize counts as winning it, and so does a better prize from the same table.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from domain.model.event import Section
from domain.model.memo import remembered
from domain.model.prize_tables import OVERALL, tables
from domain.money import dues, prizes
from domain.places.chances import Chances, Ending, chances

Chance = Literal["sure", "possible", "gone"]

#: With no more endings times players than this, the prizes of each ending are given out in full.
_MOST_TO_GIVE_OUT = 3000


class _PaidFor(Struct, frozen=True):
    """The best and the worst place that a player can be paid for from one table. None is no prize."""

    best: int | None
    worst: int | None

    def chance_of(self, place: int) -> Chance:
        if self.best is None or self.best > place:
            return "gone"
        return "sure" if self.worst is not None and self.worst <= place else "possible"


#: Table -> player -> the places that they can be paid for.
_Reach = dict[str, dict[int, _PaidFor]]


class PrizeChance(Struct, frozen=True):
    table: str
    place: int
    chance: Chance


class Settled(Struct, frozen=True):
    """A prize whose winners no game can change."""

    table: str
    place: int
    winners: list[int]


def _who_may_win(section: Section) -> dict[str, frozenset[int]]:
    """The players who may win from each table. Side pools come last."""
    keepers = frozenset(number for number in chances(section).places if dues.keeps_prize(section, number))
    open_to = {
        name: keepers if name == OVERALL else keepers.intersection(prizes.eligible_for(section, name))
        for name in tables(section)
    }
    sides = (side for side in section.setup.side_pools if not side.order)
    return open_to | {side.name: keepers.intersection(dues.in_side_pool(section, side)) for side in sides}


def _in_every_ending(section: Section, endings: Sequence[Ending], paid: dict[str, int]) -> _Reach:
    won: dict[tuple[str, int | None], list[int]] = defaultdict(list)
    for ending in endings:
        for award in prizes.awards(section, chances(section).standings_after(ending)):
            # Those level on points may share the last prize from places below it.
            for table in (award.table, *award.also):
                won[table, award.player].append(min(award.place, paid.get(table, 0)))

    def reach(places: list[int]) -> _PaidFor:
        always_wins = len(places) >= len(endings)
        return _PaidFor(min(places, default=None), max(places) if always_wins else None)

    open_to = _who_may_win(section)
    return {name: {number: reach(won[name, number]) for number in open_to[name]} for name in open_to}


def _by_points(section: Section, found: Chances, paid: dict[str, int]) -> _Reach:
    """The reach by points alone. Someone who can win from two tables is sure of neither, and blocks nobody."""
    open_to, points, shared = _who_may_win(section), found.points, set(tables(section))
    goes_by_place = section.setup.sharing == "tiebreak" and len(shared) == 1

    def places(number: int, rivals: frozenset[int], surely_rivals: frozenset[int]) -> tuple[int, int]:
        if goes_by_place and len(rivals) == len(found.places):
            return found.places[number].best, found.places[number].worst
        return points.place(number, min, False, surely_rivals), points.place(number, max, True, rivals)

    reach: _Reach = {}
    for name, players in open_to.items():
        elsewhere = set[int]()
        for other in shared - {name} if name in shared else ():
            out_of_reach = {number for number, paid_for in reach.get(other, {}).items() if paid_for.best is None}
            elsewhere |= open_to[other] - out_of_reach
        only_here, last = players - elsewhere, paid.get(name, 0)
        reach[name] = {}
        for number in players:
            best, worst = places(number, players, only_here)
            always_wins = worst <= last and number in only_here
            reach[name][number] = _PaidFor(best if best <= last else None, worst if always_wins else None)
    return reach


@remembered
def _paid_places(section: Section) -> dict[str, int]:
    """The last place that each table pays. Empty where more than this stage decides the prizes."""
    if len(section.stages) - len(section.main.play_offs) > 1:
        return {}
    return {award.table: award.place for award in prizes.schedule(section) if award.amount or award.goods}


@remembered
def _reach(section: Section) -> _Reach:
    found, paid = chances(section), _paid_places(section)
    if not paid:
        return {}
    if found.endings and (len(found.endings) == 1 or len(found.endings) * len(found.places) <= _MOST_TO_GIVE_OUT):
        return _in_every_ending(section, found.endings, paid)
    return _by_points(section, found, paid)


def _each_prize(section: Section) -> Iterator[tuple[str, int]]:
    for name in _reach(section):
        for place in range(1, _paid_places(section).get(name, 0) + 1):
            yield name, place


def of_player(section: Section, number: int) -> list[PrizeChance]:
    """Each prize that is open to a player."""
    reach = _reach(section)
    theirs = ((name, place) for name, place in _each_prize(section) if number in reach[name])
    return [PrizeChance(name, place, reach[name][number].chance_of(place)) for name, place in theirs]


def settled(section: Section) -> list[Settled]:
    found = []
    for name, place in _each_prize(section):
        in_the_race = {
            number: paid_for
            for number, paid_for in _reach(section)[name].items()
            if paid_for.chance_of(place) != "gone" and paid_for.chance_of(place - 1) != "sure"
        }
        if set(in_the_race.values()) == {_PaidFor(place, place)}:
            found.append(Settled(name, place, sorted(in_the_race)))
    return found
