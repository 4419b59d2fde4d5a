"""What an entry list says of payments and side pools. A line's word puts money in the cash book only once."""

from collections import Counter
from collections.abc import Sequence

from desk.entries.lists.decisions import Tally
from desk.entries.lists.lines import SHARES, Line, is_repeated
from domain.basics.amounts import money
from domain.basics.change import Change, Difference, asking, noting
from domain.basics.text import count, listing
from domain.model.cash import Payment
from domain.model.event import Event, Section
from domain.model.facts.base import after
from domain.model.facts.cash import Paid
from domain.money import dues, side_pools
from domain.money.cash import IN_ADVANCE


def _last(line: Line, key: str) -> object:
    return line.before.cells.get(key) if line.before else None


def doubts_about_team_fees(lines: Sequence[Line]) -> Change:
    added_up = []
    for line in (line for line in lines if line.is_team and line.cells.get("fee") != _last(line, "fee")):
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
        old = (line.before.cells.get("side_pools") or []) if line.before and not is_new_here else []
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


def _stated(event: Event, line: Line, is_only_row: bool) -> int:
    """The amount that a line says was paid. Yes stands for all that is due in the line's sections."""
    number, cell = line.person or 0, line.cells["paid"]
    if cell is not True:
        return int(cell or 0)
    entered_in = event.sections_of(number)
    if not is_only_row or line.joins:
        entered_in = [section for section in entered_in if section.number in line.sections] or entered_in[:1]
    return sum(dues.fees(section, number) + dues.stakes(section, number) for section in entered_in)


def follow_payments(event: Event, lines: Sequence[Line], tally: Tally) -> Change:
    """Records what the list now says was paid, where that differs from what it said last time."""
    ids = {line.id for line in lines}
    so_far = [(row.person, row.recorded) for id, row in event.listed.items() if id not in ids]
    so_far += [(line.person, line.recorded) for line in lines]
    rows, by_lists = Counter[int | None](), Counter[int | None]()
    for person, recorded in so_far:
        rows[person] += 1
        by_lists[person] += recorded
    refunded = {paid.person for paid in event.payments if paid.amount < 0 and paid.method != IN_ADVANCE}
    in_the_book, payments, without_fee = Counter(dues.payments_by_person(event)), list[Payment](), 0
    owing: list[str] = []
    for line in (line for line in lines if line.person and event.sections_of(line.person) and "paid" in line.cells):
        number, last = line.person or 0, _last(line, "paid")
        if line.cells["paid"] == last and isinstance(last, bool) == isinstance(line.cells["paid"], bool):
            if last is True and line.joins and dues.owed(event, number) > 0:
                owing.append(event.name(number))
            continue
        if line.cells["paid"] is True and not dues.takes_money(event):
            # The word is not remembered, so it counts when the list comes again after a fee is set.
            line.cells["paid"], without_fee = last, without_fee + 1
            continue
        stated, paid = _stated(event, line, rows[number] == 1), in_the_book[number]
        at_the_desk = paid - by_lists[number]
        if stated < line.recorded:
            amount = -min(line.recorded - stated, max(0, paid))
        else:
            amount = stated - line.recorded - (0 if line.joins else at_the_desk)
            # A yes, or a further row of someone who has paid, never pays more than is owed.
            if line.cells["paid"] is True or (paid and (line.joins or not line.before)):
                amount = min(amount, dues.due(event, number) - paid)
            amount = max(0, amount)
        is_disputed = amount < 0 or line.has_unknown_past or bool(at_the_desk) or number in refunded
        difference = Difference(event.name(number), "paid", money(paid), money(paid + amount))
        if amount and ((line.joins and number not in refunded) or tally.takes(difference, is_disputed)):
            payments.append(Payment(number, amount, IN_ADVANCE))
            line.recorded += amount
            in_the_book[number] += amount
            by_lists[number] += amount
    change = Change(facts=[Paid(payments)] if payments else [])
    for verb, amounts in (
        ("Recorded", [payment.amount for payment in payments if payment.amount > 0]),
        ("Took back", [-payment.amount for payment in payments if payment.amount < 0]),
    ):
        total = money(sum(amounts), event.setup.currency)
        change += Change(f"{verb} {count(len(amounts), 'payment')}, {total} in all." if amounts else "")
    if owing:
        change += noting(f"Marked as paid before they joined a further section, and owing its fee: {listing(owing)}.")
    unrecorded = f"No fee is set, so nothing is recorded for {without_fee} marked as paid; set it and import again."
    return change + noting(unrecorded) if without_fee else change
