"""What follows play: prizes, complaints and the log."""

from typing import Any

from domain.event import Complaint, Event
from domain.fields import money
from domain.journal import Entry, Journal
from domain.operations.closing import faults
from domain.operations.results import where
from domain.prizes import Award, awards, read_categories
from domain.ranking.standings import standings
from domain.text import capital, listing
from reports.standings import when
from reports.table import Column, Report, Request, Table, exact


def prizes(event: Event, request: Request) -> Report:
    ranked, setup = standings(event), event.setup
    won = awards(event, ranked)

    def record(award: Award) -> dict[str, Any]:
        who = {"category": award.table or "overall", "place": award.place, "player": award.player}
        amounts = {"amount": exact(award.amount / 100), "minor_units": award.amount, "goods": award.goods or None}
        return who | {"name": event.players[award.player].name} | amounts | {"shared_by": award.sharing}

    # Once one amount has a fraction, all show theirs, so that the column lines up.
    fractions = any(award.amount % 100 for award in won)

    def amount(minor: int) -> str:
        return f"{f'{minor // 100}.{minor % 100:02}' if fractions else money(minor)} {setup.currency}".strip()

    columns = [
        Column("Prize", lambda award: capital(award.table.replace("last-chance", "last chance")) or "Overall"),
        Column("Place", lambda award: f"{'=' * (award.sharing > 1)}{award.place}", ">"),
        Column("Name", lambda award: event.name(award.player), elastic=True),
        Column("Amount", lambda award: amount(award.amount) if award.amount else "", ">"),
        Column("Goods", lambda a: a.goods + " (to share)" * bool(a.goods and a.sharing > 1), elastic=True),
    ]
    paid = sum(award.amount for award in won)
    notes = [f"{amount(paid)} in all."] if paid else []
    unclaimed = [name for name in read_categories(setup.category_prizes) if all(one.table != name for one in won)]
    notes += [f"Nobody is left who qualifies for {listing(unclaimed, 'or')}."] if unclaimed and ranked.rows else []
    if not won:
        notes.append("There are no prizes." if not ranked.rows else "No pool or goods are set up.")
    elif event.closing and event.closing.emergency:
        notes.append("After an emergency stop, payment is due within 24 hours.")
    return Report(setup.name, f"Prizes, {when(ranked)}", request.now, [Table(columns, won, record)], notes=notes)


def complaint_table(event: Event) -> Table:
    def game(complaint: Complaint) -> str:
        return where(event, event.matches[complaint.match]) if complaint.match in event.matches else ""

    def record(complaint: Complaint) -> dict[str, Any]:
        return {
            "complaint": complaint.number,
            "player": complaint.player,
            "name": event.players[complaint.player].name,
            "match": complaint.match,
            "received": complaint.received.isoformat(),
            "text": complaint.text,
            "late": complaint.late,
            "complete": faults(complaint) in ([], ["late"]),
            "decision": complaint.decision or None,
            "reason": complaint.reason,
        }

    columns = [
        Column("No", lambda c: c.number, ">"),
        Column("Received", lambda c: f"{c.received:%m-%d %H:%M}", drop=2),
        Column("From", lambda c: event.name(c.player), elastic=True),
        Column("Game", game, drop=1),
        Column("Complaint", lambda c: "".join(f"({fault}) " for fault in faults(c)) + c.text, elastic=True),
        Column("Decision", lambda c: f"{c.decision}: {c.reason}".strip(": ") or "open", elastic=True),
    ]
    return Table(columns, list(event.complaints.values()), record)


def complaints(event: Event, request: Request) -> Report:
    return Report(event.setup.name, "Complaints", request.now, [complaint_table(event)])


def log_table(journal: Journal[Any], desk: str = "") -> Table:
    """Rows are entry numbers."""

    def is_undone(number: int, entry: Entry[Any]) -> bool:
        return number not in journal.standing and not entry.undoes and not entry.redoes

    def record(number: int) -> dict[str, Any]:
        entry = journal.entry(number)
        told = {"entry": number, "time": entry.time.isoformat(), "desk": entry.desk, "text": entry.text}
        return told | {"undone": is_undone(number, entry)}

    several_days = journal.entries[0].time.date() != journal.entries[-1].time.date()
    columns = [
        Column("No", int, ">"),
        *[Column("Date", lambda n: journal.entry(n).time.date(), drop=2)] * several_days,
        Column("Time", lambda n: f"{journal.entry(n).time:%H:%M}"),
        Column("Desk", lambda n: "this" if journal.entry(n).desk == desk else journal.entry(n).desk, drop=1),
        Column("What", lambda n: "(undone) " * is_undone(n, journal.entry(n)) + journal.entry(n).text, elastic=True),
    ]
    return Table(columns, range(1, len(journal.entries) + 1), record)


def log(name: str, journal: Journal[Any], request: Request) -> Report:
    return Report(name, "Log", request.now, [log_table(journal)])
