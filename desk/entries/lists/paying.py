"""What an entry list says of payments and side pools. A line puts its payment in the cash book only once."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from desk.entries.lists.decisions import Tally
from desk.entries.lists.lines import SHARES, Line, is_repeated
from domain.basics.amounts import money
from domain.basics.change import Change, Difference, asking, noting
from domain.basics.text import count, listing
from domain.model.cash import Payment
from domain.model.entry_lists import ListedRow
from domain.model.event import Event, Section
from domain.model.facts.base import after
from domain.model.facts.cash import Paid
from domain.money import dues, side_pools
from domain.money.cash import IN_ADVANCE


def doubts_about_team_fees(lines: Sequence[Line]) -> Change:
    added_up = []
    for line in (line for line in lines if line.is_team and line.cells.get("fee") != line.last_cell("fee")):
        fees = [fee for fee, _ in line.cells[SHARES] if fee is not None]
        if is_repeated(fees) and line.cells["fee"] != fees[0]:
            added_up.append(f"{money(line.cells['fee'])} for {line.cells['name']}")
    question = f"The fees on a team's lines add up to {listing(added_up, most=3)}. Is each a player's own share?"
    return asking("fees added up", question) if added_up else Change()


def follow_side_pools(section: Section, lines: Sequence[Line], tally: Tally) -> Change:
    """Puts players in the side pools that the list has added for them, and takes them out of those it has dropped."""
    joining, change = dict[int, list[side_pools.Listed]](), Change()
    for line in (line for line in lines if "side_pools" in line.cells):
        number, is_new_here = line.person or 0, section.number in line.joins
        new = line.cells["side_pools"] or []
        old = [] if is_new_here else line.last_cell("side_pools") or []
        staying = {side_pools.meant_by_list(section, listed) for listed in new}
        for listed in (listed for listed in (*new, *old) if (listed in new) != (listed in old)):
            pool = side_pools.meant_by_list(section, listed)
            is_in = pool is not None and pool.number in section.entrants[number].side_pools
            what = pool.name if pool else "side pool"
            if listed in new and not is_in:
                difference = Difference(section.name(number), what, "out", "in")
                if is_new_here or tally.takes(difference, line.has_unknown_past):
                    joining.setdefault(number, []).append(listed)
            elif pool and is_in and pool not in staying:
                tally.takes(Difference(section.name(number), what, "in", "out"))
                leaving = side_pools.join(after(section, change.facts), pool.name, [number], is_in=False)
                change += Change(facts=leaving.facts)
    return change + side_pools.from_list(after(section, change.facts), joining)


class _PaidSoFar(Struct):
    """What one person has paid, and how much of it entry lists have recorded."""

    in_the_book: int = 0
    by_lists: int = 0
    #: How many rows the person has, in this list and in others.
    rows: int = 0
    is_refunded: bool = False

    @property
    def at_the_desk(self) -> int:
        return self.in_the_book - self.by_lists


def _paid_so_far(event: Event, lines: Sequence[Line]) -> dict[int | None, _PaidSoFar]:
    by_person = defaultdict[int | None, _PaidSoFar](_PaidSoFar)
    in_this_list = {line.id for line in lines}
    rows: list[ListedRow | Line] = [row for id, row in event.listed.items() if id not in in_this_list]
    rows += lines
    for row in rows:
        by_person[row.person].rows += 1
        by_person[row.person].by_lists += row.recorded
    for person, amount in dues.payments_by_person(event).items():
        by_person[person].in_the_book = amount
    for payment in event.payments:
        if payment.amount < 0 and payment.method != IN_ADVANCE:
            by_person[payment.person].is_refunded = True
    return by_person


def _stated(event: Event, line: Line, is_only_row: bool) -> int:
    """The amount that a line says was paid. Yes stands for all that is due in the line's sections."""
    number, cell = line.person or 0, line.cells["paid"]
    if cell is not True:
        return int(cell or 0)
    entered_in = event.sections_of(number)
    if not is_only_row or line.joins:
        entered_in = [section for section in entered_in if section.number in line.sections] or entered_in[:1]
    return sum(dues.fees(section, number) + dues.stakes(section, number) for section in entered_in)


def _amount_to_record(event: Event, line: Line, so_far: _PaidSoFar) -> int:
    """What a line adds to the cash book. It is negative if the line takes back some of what it said before."""
    stated, paid = _stated(event, line, so_far.rows == 1), so_far.in_the_book
    if stated < line.recorded:
        return -min(line.recorded - stated, max(0, paid))
    amount = stated - line.recorded - (0 if line.joins else so_far.at_the_desk)
    is_a_further_row = paid and (line.joins or not line.before)
    # A yes, or a further row of someone who has paid, never pays more than is owed.
    if line.cells["paid"] is True or is_a_further_row:
        amount = min(amount, dues.due(event, line.person or 0) - paid)
    return max(0, amount)


def _is_taken(name: str, line: Line, amount: int, so_far: _PaidSoFar, tally: Tally) -> bool:
    """Whether the amount is recorded. A payment that comes with an entry is not listed as a difference."""
    if line.joins and not so_far.is_refunded:
        return True
    is_disputed = amount < 0 or line.has_unknown_past or bool(so_far.at_the_desk) or so_far.is_refunded
    paid = so_far.in_the_book
    return tally.takes(Difference(name, "paid", money(paid), money(paid + amount)), is_disputed)


def _recorded(payments: list[Payment], currency: str) -> Change:
    change = Change(facts=[Paid(payments)] if payments else [])
    received = [payment.amount for payment in payments if payment.amount > 0]
    taken_back = [-payment.amount for payment in payments if payment.amount < 0]
    for verb, amounts in (("Recorded", received), ("Took back", taken_back)):
        if amounts:
            change += Change(f"{verb} {count(len(amounts), 'payment')}, {money(sum(amounts), currency)} in all.")
    return change


def follow_payments(event: Event, lines: Sequence[Line], tally: Tally) -> Change:
    """Records what the list now says was paid, where that differs from what it said last time."""
    paid_so_far, payments, owing, without_fee = _paid_so_far(event, lines), list[Payment](), list[str](), 0
    less_than_taken: list[str] = []
    for line in lines:
        if not (line.person and event.sections_of(line.person) and "paid" in line.cells):
            continue
        number, cell, last = line.person, line.cells["paid"], line.last_cell("paid")
        so_far = paid_so_far[number]
        # To Python, a yes equals an amount of 1.
        if cell == last and isinstance(cell, bool) == isinstance(last, bool):
            if last is True and line.joins and dues.owed(event, number) > 0:
                owing.append(event.name(number))
        elif cell is True and not dues.takes_money(event):
            # The yes is not remembered, so it counts when the list comes again after a fee is set.
            line.cells["paid"] = last
            without_fee += 1
        elif amount := _amount_to_record(event, line, so_far):
            if not _is_taken(event.name(number), line, amount, so_far, tally):
                continue
            payments.append(Payment(number, amount, IN_ADVANCE))
            line.recorded += amount
            so_far.in_the_book += amount
            so_far.by_lists += amount
        elif cell is not True and cell and so_far.rows == 1 and cell < so_far.at_the_desk:
            less_than_taken.append(f"{event.name(number)} ({money(cell)}, not {money(so_far.in_the_book)})")
    change = _recorded(payments, event.setup.currency)
    if less_than_taken:
        change += noting(f"The list has less than the desk took for {listing(less_than_taken)}. The desk's sum stays.")
    if owing:
        change += noting(f"Marked as paid before they joined a further section, and owing its fee: {listing(owing)}.")
    unrecorded = f"No fee is set, so nothing is recorded for {without_fee} marked as paid; set it and import again."
    return change + noting(unrecorded) if without_fee else change
