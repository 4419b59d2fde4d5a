"""What follows play: complaints and the log."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from domain.basics.journal import Journal
from domain.entries.doubles import sections_with
from domain.model.event import Section
from domain.model.officials import Complaint
from domain.model.people import shown_number
from domain.rounds.results import match_by_id, where
from reports import wording
from reports.table import Column, Report, Request, Table, field, tabled


def complaints(sections: Sequence[Section], request: Request) -> Report:
    event = sections[0].event

    def game(complaint: Complaint) -> str:
        if complaint.match not in event.whereabouts:
            return ""
        stage = event.stage_of(complaint.match)
        place = where(stage.section, match_by_id(stage.section, complaint.match))
        return f"{stage.section.title}: {place}" if event.is_divided else place

    def text(complaint: Complaint) -> str:
        return "".join(f"({fault}) " for fault in complaint.faults) + complaint.text

    def decision(complaint: Complaint) -> str:
        return wording.joined(complaint.decision, complaint.reason, between=": ") or "open"

    declared = [
        Column("No", None, ">", key="complaint", value=attrgetter("number")),
        field("player", lambda complaint: shown_number(complaint.player)),
        Column(
            "From",
            lambda complaint: event.name(complaint.player),
            key="name",
            value=lambda complaint: event.people[complaint.player].name,
            elastic=True,
        ),
        Column("Game", game, drop=1, key="match", value=attrgetter("match")),
        Column(
            "Received",
            lambda complaint: f"{complaint.received:%m-%d %H:%M}",
            drop=2,
            key="received",
            value=lambda complaint: complaint.received.isoformat(),
        ),
        Column("Complaint", text, key="text", value=attrgetter("text"), elastic=True),
        field("late", attrgetter("late")),
        field("complete", lambda complaint: not complaint.lacks),
        Column("Decision", decision, key="decision", value=attrgetter("decision"), elastic=True),
        field("reason", attrgetter("reason")),
    ]
    rows = [row for row in event.complaints.values() if set(sections_with(event, row.player)) & set(sections)]
    table = tabled(declared, rows, ("complaint", "received", "name", "match", "text", "decision"))
    return Report(event.setup.name, "Complaints", request.now, [table])


def log_table(journal: Journal[Any], desk: str = "") -> Table:
    """The log as a table, whose rows are entry numbers."""
    entry = journal.entry

    def is_undone(number: int) -> bool:
        return number not in journal.standing and not entry(number).undoes and not entry(number).redoes

    def text(number: int) -> str:
        return f"(undone) {entry(number).text}" if is_undone(number) else entry(number).text

    declared = [
        Column("No", None, ">", key="entry", value=int),
        Column("Time", lambda n: f"{entry(n).time:%H:%M}", key="time", value=lambda n: entry(n).time.isoformat()),
        Column(
            "Desk",
            lambda n: "this" if entry(n).desk == desk else entry(n).desk,
            drop=1,
            key="desk",
            value=lambda n: entry(n).desk,
        ),
        Column("What", text, key="text", value=lambda n: entry(n).text, elastic=True),
        field("undone", is_undone),
    ]
    if journal.entries[0].time.date() != journal.entries[-1].time.date():
        declared.insert(1, Column("Date", lambda n: entry(n).time.date(), drop=2))
    return tabled(declared, range(1, len(journal.entries) + 1))


def log(name: str, journal: Journal[Any], request: Request) -> Report:
    return Report(name, "Log", request.now, [log_table(journal)])
