"""Who wins which of a section's prizes: from its pool, from its side pools, and on its boards."""

from collections.abc import Hashable
from fractions import Fraction
from itertools import groupby

from msgspec.structs import replace

from domain.criteria.reach import reach
from domain.formats import format_of
from domain.model.bracket import drawn_flights
from domain.model.cash import SidePool
from domain.model.event import Section, Stage
from domain.model.memo import remembered
from domain.model.prize_tables import OVERALL, flight_named, has_shares, read_order, read_table, tables
from domain.model.scorecard import scorecards
from domain.money import dues
from domain.money.categories import category
from domain.money.shares import Award, Contest, Order, given_out, only, scheduled
from domain.places.best_on_board import best_on_boards
from domain.places.standings import Standings

#: For each way of sharing, the part of a prize that stays with its place.
_KEPT = {"equal": Fraction(0), "hort": Fraction(1, 2)}


#: The key of a section's pool, unless each of its flights has one.
WHOLE = ""


def side_key(side: SidePool) -> str:
    return f"side pool {side.number}"


@remembered
def _fees_by_pool(section: Section) -> dict[str, int]:
    if not (section.main.is_by_sign_up and section.has_begun):
        return {WHOLE: sum(dues.fees(section, number) for number in section.entrants)}
    left = {number: iter(dues.entry_fees(section, number)) for number in section.entrants}
    return {
        flight.key: sum(next(left[number], 0) for number in dues.seated_in(flight))
        for flight in drawn_flights(section.main)
    }


@remembered
def paid_into(section: Section) -> dict[str, int]:
    """The fees that each pool is a share of, and for each side pool the number of its stakes.

    When a change would move a pool that is fixed, the difference is stored as its offset, which counts here.
    """
    sides = (side for side in section.setup.side_pools if side not in dues.void_pools(section))
    totals = _fees_by_pool(section) | {side_key(side): len(dues.in_side_pool(section, side)) for side in sides}
    return {key: total + section.setup.pool_offsets.get(key, 0) for key, total in totals.items()}


def pools(section: Section) -> dict[str, int]:
    """The section's one pool, or that of each flight that has its own."""
    setup, share = section.setup, Fraction(str(section.setup.pool_percent)) / 100
    return {key: setup.pool + int(max(0, paid_into(section)[key]) * share) for key in _fees_by_pool(section)}


def _side_pool(section: Section, side: SidePool) -> int:
    return side.stake * max(0, paid_into(section).get(side_key(side), 0))


def _in_flight(flight: Stage, overall: Order) -> Order:
    """The players of the overall order who played in a flight, ordered by how far they came in it."""
    cards = scorecards(flight.lead)
    numbers = [number for level in overall for number in level if number in cards]
    came = {number: far.depth for number in numbers if (far := reach(cards[number], flight.key))}
    return [list(level) for _, level in groupby(sorted(came, key=lambda number: -came[number]), came.get)]


def _with_sharing(section: Section, ranked: Standings, contest: Contest) -> Contest:
    """The contest with the section's way of sharing on equal points. A play-off or ruling settles the money too."""
    if section.setup.sharing == "tiebreak":
        return contest
    rows = {row.number: row for row in ranked.rows}

    def points(number: int) -> Hashable:
        row = rows[number]
        values = [row.values[code] for code in format_of(section.stages[row.stage]).ranking]
        return row.rank if row.ruling or row.card.entrant.group else (row.stage, *values)

    return replace(contest, points=points, kept=_KEPT[section.setup.sharing])


def _contests(section: Section, ranked: Standings, overall: Order) -> list[Contest]:
    """One contest for the overall table and the categories together, and one for each flight."""
    # Equal sharing promised equal money, so it pools whatever the close says.
    pools_ties = not section.closing or section.closing.pools_ties or section.setup.sharing == "equal"
    by_place, of_flights = Contest({}, overall, pools_ties=pools_ties), []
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
    """A side pool's order: by the first of its listed places that each reached, and then as in the standings."""
    order: Order = []
    for listed in read_order(side.order):
        flight, place, reached = flight_named(section, listed.flight), 1, list[int]()
        for level in _in_flight(flight, places) if flight else places:
            if place in listed.places:
                reached += level
            place += len(level)
        order.append(reached)
    # Going from the bottom up, a player's best level is written last.
    best = {number: at for at, level in reversed(list(enumerate(order + places))) for number in level}
    return [list(level) for _, level in groupby(sorted(best, key=best.__getitem__), best.get)]


def _of_side_pool(section: Section, ranked: Standings, side: SidePool, places: Order) -> list[Award]:
    entered, shares = set(dues.in_side_pool(section, side)), read_table(side.prizes)
    everyone = _across_flights(section, side, places)
    order = only(everyone, lambda number: number in entered and dues.keeps_prize(section, number))
    contest = Contest({side.name: shares}, order)
    contest = contest if side.order else _with_sharing(section, ranked, contest)
    return given_out([contest], _side_pool(section, side), section.setup.rounding)


def _of_boards(section: Section, ranked: Standings) -> list[Award]:
    contests = []
    for board, rows in best_on_boards(section, ranked).items():
        order = [[row.player for row in level] for rank, level in groupby(rows, lambda row: row.rank) if rank]
        contests.append(Contest({f"board {board}": read_table(section.setup.board_prizes)}, order))
    return given_out(contests, 0)


def _places(ranked: Standings) -> Order:
    return [[row.number for row in level] for _, level in groupby(ranked.rows, lambda row: row.rank)]


def of_pools(section: Section, ranked: Standings) -> list[Award]:
    """The awards from the section's pool. A flight that has its own pays out as if it were the section."""
    overall = only(_places(ranked), lambda number: dues.keeps_prize(section, number))
    rounding, names, won = section.setup.rounding, list(tables(section)), list[Award]()
    for key, pool in pools(section).items():
        if key == WHOLE:
            return given_out(_contests(section, ranked, overall), pool, rounding, names)
        flight = section.stages[key]
        order = _in_flight(flight, overall)
        contests = [replace(contest, points=None) for contest in _contests(section, ranked, order)]
        for award in given_out(contests, pool, rounding, names):
            table = f"{flight.noun}, {award.table}" if award.table else flight.noun
            won.append(replace(award, table=table, flight=key))
    return won


def awards(section: Section, ranked: Standings) -> list[Award]:
    won = of_pools(section, ranked)
    for side in section.setup.side_pools:
        won += _of_side_pool(section, ranked, side, _places(ranked))
    if section.has_teams and section.setup.board_prizes:
        won += _of_boards(section, ranked)
    return won


def schedule(section: Section) -> list[Award]:
    """The prizes by place, for the fees and stakes that are due so far. Of several pools it shows the latest."""
    setup = section.setup
    places = scheduled(tables(section), [*pools(section).values()][-1], setup.rounding)
    for side in setup.side_pools:
        places += scheduled({side.name: read_table(side.prizes)}, _side_pool(section, side), setup.rounding)
    boards = range(1, (section.conventions.boards or 0) + 1)
    return places + scheduled({f"board {board}": read_table(setup.board_prizes) for board in boards}, 0)


def lacks_a_pool(section: Section) -> bool:
    """Whether a section has a fee, and prizes that are shares, but no pool for them to divide."""
    setup = section.setup
    return bool(setup.fee or setup.other_fees) and has_shares(section) and not (setup.pool or setup.pool_percent)
