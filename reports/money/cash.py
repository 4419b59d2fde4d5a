"""The cash-up and the prize-giving list. Both are for the desk alone, so what has been paid is in no public column."""

from collections import Counter
from collections.abc import Callable, Sequence
from operator import attrgetter, itemgetter
from typing import Any

from msgspec.structs import replace

from domain.basics.amounts import money
from domain.basics.text import capital, fold
from domain.model.event import Event, Section
from domain.model.people import shown_number
from domain.money import books, cash, dues
from domain.money.books import Account
from domain.money.cash import IN_ADVANCE
from domain.places.standings import standings
from reports.money import prizes
from reports.places.standings import when
from reports.table import ABSENT, Column, Report, Request, Table, exact, field, tabled


def _amounts(
    rows: Sequence[Any], headings: dict[str, str], read: Callable[[str], Callable[[Any], int]] = attrgetter
) -> list[Column]:
    shown = prizes.lined_up(read(key)(row) for key in headings for row in rows)

    def column(key: str) -> Column:
        amount = read(key)
        return Column(
            headings[key],
            lambda row: shown(amount(row)) if amount(row) else "",
            ">",
            key=key,
            value=lambda row: exact(amount(row) / 100),
        )

    return [*map(column, headings)]


def _totalled(named: list[Column], rows: list[dict[str, Any]], headings: dict[str, str], title: str) -> Table:
    """A table of amounts after the columns `named`. Several rows get a total."""
    if len(rows) > 1:
        rows = [*rows, {"name": "Total", **{key: sum(row[key] for row in rows) for key in headings}}]
    return Table([*named, *_amounts(rows, headings, itemgetter)], rows, title=title)


def _takes_part(section: Section, number: int) -> bool:
    return number in section.entrants or bool(section.team_of(number))


def accounts_of(sections: Sequence[Section]) -> list[Account]:
    """The accounts, sorted by name. Each is for the whole event, whichever of a person's sections are asked for.

    A prize that is still played for is not yet won, unless it has been paid out all the same.
    """
    event = sections[0].event
    rows = list(books.accounts(event).values())
    if len(sections) < len(event.sections):
        rows = [row for row in rows if any(_takes_part(section, row.number) for section in sections)]
    undecided = cash.undecided(event)
    rows = [replace(row, won=max(row.won - undecided[row.number], min(row.won, row.paid_out))) for row in rows]
    return sorted(rows, key=lambda row: fold(event.name(row.number)))


def accounts_table(event: Event, rows: Sequence[Account]) -> Table:
    def ticked(row: Account) -> str:
        if not row.paid_out:
            return ""
        if row.to_pay_out < 0:
            return f"{money(-row.to_pay_out)} to get back"
        return "✓ paid out" if not row.to_pay_out else f"{money(row.paid_out)} paid out"

    def sections(row: Account) -> str:
        return ", ".join(section.title for section in event.sections_of(row.number))

    declared = [
        field("player", lambda row: ABSENT if event.people[row.number].is_team else row.number),
        field("team", lambda row: shown_number(row.number) if event.people[row.number].is_team else ABSENT),
        Column(
            "Name",
            lambda row: event.name(row.number),
            key="name",
            value=lambda row: event.people[row.number].name,
            elastic=True,
        ),
        *([Column("Section", drop=2, key="section", value=sections)] if event.is_divided else []),
        *_amounts(rows, {"due": "Due", "paid": "Paid", "owed": "Owed", "won": "Won"}),
        Column("", ticked, drop=1, key="paid_out", value=lambda row: exact(row.paid_out / 100)),
    ]
    return tabled(declared, rows)


def _by_section(sections: Sequence[Section]) -> Table:
    headings = {
        "fees": "Fees",
        "stakes": "Side pools",
        "added": "Added",
        "money_in": "Money in",
        "prizes": "Prizes",
        "kept": "Organiser",
    }
    by_section = [books.takings(section) for section in sections]
    rows = [{"name": taken.section.title, **{key: getattr(taken, key) for key in headings}} for taken in by_section]
    named = [Column("Section", itemgetter("name"), elastic=True)] if sections[0].event.is_divided else []
    return _totalled(named, rows, headings, "What is due in, and where it goes")


def _by_method(event: Event, numbers: set[int]) -> Table:
    headings = {"taken": "Taken", "refunded": "Refunded", "prizes": "Prizes paid", "left": "In hand"}
    sums: dict[str, Counter[str]] = {}
    for payment in (payment for payment in event.payments if payment.person in numbers):
        tally = sums.setdefault(payment.method, Counter())
        tally["left"] += payment.amount
        if payment.is_prize:
            tally["prizes"] -= payment.amount
        elif payment.amount > 0 or payment.method == IN_ADVANCE:
            # An entry list that takes back its "paid" corrects a mistake. No money went back.
            tally["taken"] += payment.amount
        else:
            tally["refunded"] -= payment.amount
    rows = [{"name": capital(method), **{key: sums[method][key] for key in headings}} for method in sorted(sums)]
    return _totalled([Column("Method", itemgetter("name"), elastic=True)], rows, headings, "What has changed hands")


def outstanding(event: Event, rows: Sequence[Account]) -> str:
    """A sentence on what is still to be paid. What one person owes never cancels what another is owed."""
    sums = {
        "to collect": sum(max(0, row.owed) for row in rows),
        "to refund": sum(max(0, -row.owed) for row in rows),
        "of prizes to pay out": sum(max(0, row.to_pay_out) for row in rows),
        "of prizes to get back": sum(max(0, -row.to_pay_out) for row in rows),
        "to be played for": sum(books.accounts(event)[row.number].won - row.won for row in rows),
    }
    parts = [f"{money(amount, event.setup.currency)} {what}" for what, amount in sums.items() if amount]
    if parts:
        return f"Still {', '.join(parts)}."
    if any(account.owed or account.to_pay_out for account in books.accounts(event).values()):
        return "These accounts are square, but others in the event are not."
    return "Everything is settled."


def _cash_up(sections: Sequence[Section], request: Request, title: str) -> Report:
    event, rows = sections[0].event, accounts_of(sections)
    tables = [_by_section(sections), _by_method(event, {row.number for row in rows})]
    title += "" if all(section.closing for section in sections) else " so far"
    source = sections[0].full_name if len(sections) == 1 else event.setup.name
    notes = [outstanding(event, rows)]
    if event.setup.currency:
        notes.append(f"Amounts are in {event.setup.currency}.")
    if added := sum(books.takings(section).added for section in sections):
        notes.append(f"In hand does not count the {money(added)} of added money, which you put in yourself.")
    return Report(source, title, request.now, [table for table in tables if table.rows], notes=notes)


def totals(sections: Sequence[Section], request: Request) -> Report:
    return _cash_up(sections, request, "Cash-up totals")


def report(sections: Sequence[Section], request: Request) -> Report:
    summary, people = _cash_up(sections, request, "Cash-up"), accounts_table(sections[0].event, accounts_of(sections))
    return replace(summary, tables=[*summary.tables, replace(people, title="By person")], data=[people])


def prize_giving(section: Section, request: Request) -> Report:
    """The prizes in the order that they are handed out, the winner last, with room to sign."""
    listed, event = prizes.report(section, request), section.event
    accounts, (table,) = books.accounts(event), listed.tables

    def is_paid_out(award: Any) -> bool:
        account = accounts.get(award.player)
        return bool(account and account.paid_out and not account.to_pay_out)

    def signed(award: Any) -> str:
        if is_paid_out(award):
            return "✓ paid out"
        account, parts = accounts.get(award.player), ["." * 24]
        if account and account.paid_out:
            parts.append(f"has had {money(account.paid_out)}")
        if account and (owed := dues.owed(event, award.player)) > 0:
            parts.append(f"owes {money(owed)}")
        return " ".join(parts)

    columns, fields = [*table.columns, Column("Received", signed)], [*table.fields, field("paid_out", is_paid_out)]
    table = replace(table, columns=columns, fields=fields, rows=table.rows[::-1])
    title = f"Prize-giving, {when(standings(section))}" if section.has_begun else "Prize-giving by place"
    return replace(listed, title=title, tables=[table])
