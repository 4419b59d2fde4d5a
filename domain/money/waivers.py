"""Taking an amount off what somebody is to pay, and making it due again."""

from collections.abc import Sequence

from domain.model.event import Event, Section
from domain.model.facts.base import Fact, after
from domain.model.facts.people import EntrantChanged, entrant_changed
from domain.money import books, dues


def _cost(section: Section, number: int) -> int:
    return dues.fees(section, number) + dues.stakes(section, number)


def _in_section(section: Section, number: int, amount: int) -> list[Fact]:
    """Waives an amount in one section, fees first.

    A player whose whole stake is waived leaves that side pool, unless the pools are fixed.
    """
    entrant, (first, *again) = section.entrants[number], dues.entry_fees(section, number) or [0]
    reduced = max(0, first - amount) if first else entrant.reduced_fee
    beyond, pools = max(0, amount - first), set(entrant.side_pools)
    for pool in [] if books.is_fixed(section) else dues.staked_in(section, number):
        if 0 < pool.stake <= beyond - sum(again):
            pools.remove(pool.number)
            beyond -= pool.stake
    waived = entrant.waived + beyond
    return [entrant_changed(section.main, number, reduced_fee=reduced, waived=waived, side_pools=sorted(pools))]


def _out_of_void_pools(section: Section, number: int) -> list[Fact]:
    """Takes a player out of void side pools, so that a refunded stake is not due again if another player returns."""
    joined = set(section.entrants[number].side_pools)
    kept = joined.difference(pool.number for pool in dues.void_pools(section))
    return [entrant_changed(section.main, number, side_pools=sorted(kept))] if kept != joined else []


def for_refund(event: Event, number: int, back: int) -> list[Fact]:
    """The facts that waive what is refunded beyond an overpayment, first in a section that the player has left."""
    sections = event.sections_of(number)
    sections.sort(key=lambda section: (section.latest_entry(number).active, bool(section.closing)))
    facts = [fact for section in sections for fact in _out_of_void_pools(section, number)]
    left, trial = back - max(0, -dues.owed(event, number)), after(event, facts)
    for section in sections:
        if (amount := min(left, _cost(section, number))) > 0:
            facts += _in_section(section.within(trial), number, amount)
            left -= amount
    return facts


def for_payment(event: Event, number: int, paid: Fact) -> list[Fact]:
    """Waives the fees of sections that a player was excused from, which a payment for another would make due."""
    excused = [section for section in event.sections_of(number) if dues.is_excused(section, number)]
    if not excused or not dues.owed(event, number):
        return []
    now = [after(section, [paid]) for section in excused]
    costs = [(section, _cost(section, number)) for section in now]
    return [fact for section, cost in costs if cost for fact in _in_section(section, number, cost)]


def ended_by(event: Event, facts: Sequence[Fact]) -> list[EntrantChanged]:
    """The facts that end waivers: for a player who gets a new price, or who returns after a full refund."""
    changed: dict[tuple[int, int], set[str]] = {}
    for fact in facts:
        if isinstance(fact, EntrantChanged) and fact.section in event.sections:
            changed.setdefault((fact.section, fact.entrant), set()).update(fact.changes)
    ended = []
    for (section_number, number), keys in changed.items():
        section = event.sections[section_number]
        entrant = section.entrants.get(number)
        if entrant is None or "reduced_fee" in keys or (entrant.reduced_fee is None and not entrant.waived):
            continue
        now = after(section, facts)
        if number not in now.entrants:
            continue
        has_returned = now.latest_entry(number).active and not section.latest_entry(number).active
        was_in_full = not dues.price(section, number) or not dues.payments_by_person(event)[number]
        if "fee" in keys or (has_returned and was_in_full):
            ended.append(entrant_changed(section.main, number, reduced_fee=None, waived=0))
    return ended
