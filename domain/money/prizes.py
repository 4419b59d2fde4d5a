"""Who wins which of a section's prizes: from its pool, from its side pools, and on its boards."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import groupby

from msgspec.structs import replace

from domain.formats import format_of, schedule_of
from domain.model.bracket import drawn_flights
from domain.model.cash import SidePool
from domain.model.categories import category
from domain.model.event import Section, Stage
from domain.model.prize_tables import OVERALL, Prize, flight_named, read_order, read_table, tables
from domain.model.scorecard import scorecards
from domain.money import dues
from domain.money.shares import Award, Contest, Order, given_out, only, scheduled
from domain.ranking.knockout import reach
from domain.standings import Standings
from domain.teams.best_on_board import best_on_boards

_KEPT = {"equal": Fraction(0), "hort": Fraction(1, 2)}


def pool(section: Section, fees: int | None = None) -> int:
    """Given the fees that it is a share of, which are otherwise all the section's."""
    if fees is None:
        fees = sum(dues.fees(section, number) for number in section.entrants) if section.setup.pool_percent else 0
    return section.setup.pool + int(fees * Fraction(str(section.setup.pool_percent)) / 100)


def in_side_pool(section: Section, side: SidePool) -> list[int]:
    return [number for number in section.entrants if dues.is_in(section, side, number)]


def _keeps_prize(section: Section, number: int) -> bool:
    stage = section.latest_stage(number)
    return schedule_of(stage).keeps_prize(stage, stage.entrants[number])


def _in_flight(flight: Stage, overall: Order) -> Order:
    """Those of the overall order who played in it, by how far they came."""
    cards = scorecards(flight.lead)
    numbers = [number for level in overall for number in level if number in cards]
    came = {number: far.depth for number in numbers if (far := reach(cards[number], flight.key))}
    return [list(level) for _, level in groupby(sorted(came, key=lambda number: -came[number]), came.get)]


def _with_sharing(section: Section, ranked: Standings, contest: Contest) -> Contest:
    """With the section's way of sharing on equal points. A play-off or a ruling settles the money too."""
    if section.setup.sharing == "tiebreak":
        return contest
    rows = {row.number: row for row in ranked.rows}

    def points(number: int) -> Hashable:
        row = rows[number]
        values = [row.values[code] for code in format_of(section.stages[row.stage]).ranking]
        return row.rank if row.ruling or row.card.entrant.group else (row.stage, *values)

    return replace(contest, points=points, kept=_KEPT[section.setup.sharing])


def _contests(section: Section, ranked: Standings, overall: Order) -> list[Contest]:
    """One for the overall table and the categories together, and one for each flight."""
    by_place, of_flights = Contest({}, overall), []
    for name, prizes in tables(section).items():
        if flight := flight_named(section, name):
            of_flights.append(Contest({name: prizes}, _in_flight(flight, overall)))
            continue
        by_place.tables[name] = prizes
        if name != OVERALL:
            by_place.eligible[name] = set(eligible_for(section, name))
    return [_with_sharing(section, ranked, by_place), *of_flights]


def eligible_for(section: Section, text: str) -> list[int]:
    admits = category(section, text).admits
    return [number for number in section.entrants if admits(section.person(number))]


def _across_flights(section: Section, side: SidePool, places: Order) -> Order:
    """By the first of the pool's listed places that each has reached. The rest follow as in the standings."""
    order: Order = []
    for listed in read_order(side.order):
        flight, place, reached = flight_named(section, listed.flight), 1, list[int]()
        for level in _in_flight(flight, places) if flight else places:
            reached += level if place in listed.places else []
            place += len(level)
        order.append(reached)
    best = {number: at for at, level in reversed(list(enumerate(order + places))) for number in level}
    return [list(level) for _, level in groupby(sorted(best, key=best.__getitem__), best.get)]


def _of_side_pool(section: Section, ranked: Standings, side: SidePool, places: Order) -> list[Award]:
    entered, shares = set(in_side_pool(section, side)), read_table(side.prizes)
    order = only(
        _across_flights(section, side, places), lambda number: number in entered and _keeps_prize(section, number)
    )
    contest = Contest({side.name: shares}, order)
    contest = contest if side.order else _with_sharing(section, ranked, contest)
    return given_out([contest], side.stake * len(entered), section.setup.rounding)


def _of_boards(section: Section, ranked: Standings) -> list[Award]:
    contests = []
    for board, rows in best_on_boards(section, ranked).items():
        order = [[row.player for row in level] for rank, level in groupby(rows, lambda row: row.rank) if rank]
        contests.append(Contest({f"board {board}": read_table(section.setup.board_prizes)}, order))
    return given_out(contests, 0)


def _of_sign_ups(section: Section, ranked: Standings, overall: Order) -> list[Award]:
    """Each flight pays out as if it were the section."""
    won, has_played = [], set[int]()
    for flight in drawn_flights(section.main):
        seated = dues.seated_in(flight)
        fees = sum((dues.price_again if number in has_played else dues.price)(section, number) for number in seated)
        has_played |= seated
        order = _in_flight(flight, overall)
        contests = [replace(one, points=None) for one in _contests(section, ranked, order)]
        for award in given_out(contests, pool(section, fees), section.setup.rounding):
            won.append(replace(award, table=f"{flight.noun}, {award.table}" if award.table else flight.noun))
    return won


def paying_flight(section: Section, award: Award) -> Stage | None:
    """The one that an award is from, where each pays out by itself."""
    flights = drawn_flights(section.main) if section.main.is_by_sign_up else []
    return next((flight for flight in flights if award.table.partition(",")[0] == flight.noun), None)


def awards(section: Section, ranked: Standings) -> list[Award]:
    places = [[row.number for row in level] for _, level in groupby(ranked.rows, lambda row: row.rank)]
    overall = only(places, lambda number: _keeps_prize(section, number))
    if section.main.is_by_sign_up:
        won = _of_sign_ups(section, ranked, overall)
    else:
        won = given_out(
            _contests(section, ranked, overall), pool(section), section.setup.rounding, list(tables(section))
        )
    won += [award for side in section.setup.side_pools for award in _of_side_pool(section, ranked, side, places)]
    return won + _of_boards(section, ranked) if section.has_teams and section.setup.board_prizes else won


def schedule(section: Section) -> list[Award]:
    """The prizes by place, for the fees and stakes that are due so far."""
    setup = section.setup
    places = scheduled(tables(section), pool(section), setup.rounding)
    for side in setup.side_pools:
        places += scheduled(
            {side.name: read_table(side.prizes)}, side.stake * len(in_side_pool(section, side)), setup.rounding
        )
    boards = range(1, (section.conventions.boards or 0) + 1)
    return places + scheduled({f"board {board}": read_table(setup.board_prizes) for board in boards}, 0)
