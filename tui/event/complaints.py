"""Recording complaints and the judge's decisions."""

import datetime as dt
from typing import TYPE_CHECKING

from domain.bracket import all_matches
from domain.change import Change
from domain.event import Complaint, Event
from domain.fields import NOTE, WORDS, YES_NO, Field, Kind, choice, read_fields
from domain.operations import closing, results
from domain.refusal import Refusal
from domain.results import examples
from store.journal_file import now
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.flow import Flow

if TYPE_CHECKING:
    from tui.event.screen import EventScreen

_WHEN = "%Y-%m-%d %H:%M"
_COMPLAINT = [
    Field("text", "What happened", NOTE),
    Field("dated", "States date and time", YES_NO, "A complaint must name the event's date and time"),
    Field(
        "received",
        "Received",
        Kind(
            "a time such as 2027-01-31 19:00",
            lambda text: dt.datetime.strptime(text, _WHEN).replace(tzinfo=now().tzinfo),
        ),
        "It is late more than 24 hours after the event closed",
    ),
]


def hear(screen: "EventScreen") -> Flow:
    event = screen.event
    if not event.matches:
        raise Refusal("Nothing has been played to complain about.")
    options = [
        Option(
            f"{one.number}. {event.name(one.player)}: {one.text}",
            one,
            note=one.decision or ", ".join(["open", *closing.faults(one)]),
        )
        for one in event.complaints.values()
    ]
    complaint = (yield Menu("Complaints", [*options, Option("Record a new complaint", None, "a")])) if options else None
    yield from _decide(screen, complaint) if complaint else _record(screen)


def _record(screen: "EventScreen") -> Flow:
    event = screen.event
    player = yield Menu("Who complains?", [Option(name, number) for number, name in event.names.items()], search=True)
    games = [
        Option(f"{results.where(event, match)}: {results.told(event, match, match.result)}", match.id)
        for match in all_matches(event).values()
        if player in match.players and len(match.players) == 2
    ]
    match = yield Menu("About which game?", [*games[::-1], Option("The complaint does not say", None)])

    def record(state: Event, typed: dict[str, str]) -> Change:
        values = read_fields(_COMPLAINT, typed)
        return closing.complain(state, player, match, values.get("text", ""), values["dated"], values["received"])

    form = Form(
        f"Complaint from {event.name(player)}",
        _COMPLAINT,
        {"dated": "yes", "received": f"{now():{_WHEN}}"},
        ["dated", "received"],
    )
    if (yield from screen.edit(form, record)):
        screen.say(screen.message, "C records the decision.")


def _decide(screen: "EventScreen", complaint: Complaint) -> Flow:
    event = screen.event
    decisions = ("upheld", "rejected", *["refused"] * bool(closing.faults(complaint)))
    fields = [Field("decision", "Decision", choice(*decisions), complaint.text), Field("reason", "Reason", NOTE)]
    if match := all_matches(event).get(complaint.match or 0):
        hint = f"If upheld. Now: {results.told(event, match, match.result)}. From {event.name(match.first)}'s side: "
        fields.append(Field("result", "New result", WORDS, hint + examples(event.setup, match.games, match.length)))
    values = {"decision": complaint.decision or "upheld", "reason": complaint.reason}

    def decide(state: Event, typed: dict[str, str]) -> Change:
        said = read_fields(fields, values | typed)
        return closing.decide(state, complaint.number, said["decision"], said["reason"], said.get("result", ""))

    yield from screen.edit(Form(f"Complaint {complaint.number}: the judge's decision", fields, values), decide)
