"""What each entrant is to pay, and what they have paid."""

from collections import Counter

from domain.formats import schedule_of
from domain.model.bracket import drawn_flights
from domain.model.cash import SidePool
from domain.model.event import Event, Section, Stage
from domain.model.memo import remembered
from domain.model.prize_tables import read_prices
from domain.money.categories import Category, category


@remembered
def payments_by_person(event: Event) -> Counter[int]:
    """What each person has paid, less refunds. Prize money is not counted."""
    paid = Counter[int]()
    for payment in event.payments:
        paid[payment.person] += 0 if payment.is_prize else payment.amount
    return paid


@remembered
def _prices(section: Section) -> list[tuple[Category, int]]:
    return [(category(section, text), price) for text, price in read_prices(section.setup.other_fees).items()]


def usual_price(section: Section, number: int) -> int:
    """The price of one entry: the player's own, or that of the first category that they fit, or the section's."""
    personal, person = section.entrants[number].fee, section.event.people[number]
    if personal is not None:
        return personal
    return next((price for fitting, price in _prices(section) if fitting.admits(person)), section.setup.fee)


def price(section: Section, number: int) -> int:
    """The price of a player's first entry, after any refund or move."""
    usual, reduced = usual_price(section, number), section.entrants[number].reduced_fee
    return usual if reduced is None else min(usual, reduced)


def is_excused(section: Section, number: int) -> bool:
    """Whether a player owes nothing because they were left out for not coming. Not so if they have paid already."""
    return section.entrants[number].joined is None and not payments_by_person(section.event)[number]


@remembered
def _sign_ups(section: Section) -> Counter[int]:
    """How many flights each player has been drawn in, where flights are by sign-up."""
    return Counter(number for flight in drawn_flights(section.main) for number in seated_in(flight))


def seated_in(flight: Stage) -> set[int]:
    return {seat for match in flight.matches.values() for seat in match.seats if isinstance(seat, int)}


def _entries(section: Section, number: int) -> int:
    """How many entries a player pays for: one and any re-entries, or each flight that they were drawn in or await."""
    if not section.main.is_by_sign_up:
        again = (stage.entrants[number].re_entered for stage in section.leads if number in stage.entrants)
        return 1 + sum(map(len, again))
    if section.closing:
        return _sign_ups(section)[number]
    return max(1, _sign_ups(section)[number] + schedule_of(section.main).is_signed_up(section.main, number))


def _prices_again(section: Section, number: int) -> list[int]:
    again = section.setup.re_entry_fee
    return [usual_price(section, number) if again is None else again for _ in range(1, _entries(section, number))]


def entry_fees(section: Section, number: int) -> list[int]:
    """What each of a player's entries costs. What is waived comes off the earliest re-entries."""
    if is_excused(section, number) or not _entries(section, number):
        return []
    waived, costs = section.entrants[number].waived, [price(section, number)]
    for full in _prices_again(section, number):
        costs.append(max(0, full - waived))
        waived = max(0, waived - full)
    return costs


def fees(section: Section, number: int) -> int:
    return sum(entry_fees(section, number))


def keeps_prize(section: Section, number: int) -> bool:
    stage = section.latest_stage(number)
    return schedule_of(stage).keeps_prize(stage, stage.entrants[number])


def is_in(section: Section, pool: SidePool, number: int) -> bool:
    return pool.number in section.entrants[number].side_pools and not is_excused(section, number)


def in_side_pool(section: Section, pool: SidePool) -> list[int]:
    return [number for number in section.entrants if is_in(section, pool, number)]


@remembered
def void_pools(section: Section) -> list[SidePool]:
    """The side pools that have players, of whom none can win. Their stakes go back."""

    def can_win(number: int) -> bool:
        counts_as_played = not section.closing or bool(section.closing.places)
        return counts_as_played and bool(section.entrants[number].joined) and keeps_prize(section, number)

    entered = {pool: in_side_pool(section, pool) for pool in section.setup.side_pools}
    return [pool for pool, numbers in entered.items() if numbers and not any(map(can_win, numbers))]


def staked_in(section: Section, number: int) -> list[SidePool]:
    pools = section.setup.side_pools
    return [pool for pool in pools if is_in(section, pool, number) and pool not in void_pools(section)]


def stakes(section: Section, number: int) -> int:
    """A player's stakes in side pools, less what is waived beyond their fees."""
    full, waived = sum(pool.stake for pool in staked_in(section, number)), section.entrants[number].waived
    beyond_fees = max(0, waived - sum(_prices_again(section, number))) if waived else 0
    return max(0, full - beyond_fees)


def due(event: Event, number: int) -> int:
    return sum(fees(section, number) + stakes(section, number) for section in event.sections_of(number))


def owed(event: Event, number: int) -> int:
    """What a person has still to pay. Negative if they have paid too much."""
    return due(event, number) - payments_by_person(event)[number]


@remembered
def takes_money(event: Event) -> bool:
    """Whether the event has any fee, stake or payment. Until it has, no screen speaks of fees."""
    for section in event.sections.values():
        setup = section.setup
        if setup.fee or setup.other_fees or setup.re_entry_fee or setup.side_pools:
            return True
        if any(entrant.fee for entrant in section.entrants.values()):
            return True
    return bool(event.payments)
