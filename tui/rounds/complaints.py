"""Recording complaints and the judge's decisions."""

from typing import Any

from desk.places.actions import RECEIVED
from domain.basics.fields import NOTE, WORDS, YES_NO, Field, choice, read_fields
from domain.basics.refusal import Refusal
from domain.model.bracket import all_matches
from domain.model.notation import examples
from domain.model.officials import Complaint
from domain.rounds import result_words, results
from store.clock import now
from tui.dialogs.choices import Menu, Option, name_options
from tui.dialogs.form import Form
from tui.event_view import EventView
from tui.flow import Flow

_WHEN = "%Y-%m-%d %H:%M"
_COMPLAINT = [
    Field("text", "What happened", NOTE),
    Field("dated", "States date and time", YES_NO, "A complaint must name the event's date and time"),
    RECEIVED,
]


def hear(screen: EventView) -> Flow:
    event = screen.event
    if not event.whereabouts:
        raise Refusal("Nothing has been played to complain about.")
    options = []
    for filed in event.complaints.values():
        state = filed.decision or ", ".join(["open", *filed.faults])
        options.append(Option(f"{filed.number}. {event.name(filed.player)}: {filed.text}", filed, note=state))
    complaint = (yield Menu("Complaints", [*options, Option("Record a new complaint", None, "a")])) if options else None
    yield from _decide(screen, complaint) if complaint else _record(screen)


def _record(screen: EventView) -> Flow:
    event = screen.event
    player = yield Menu("Who complains?", name_options(event.names), search=True)
    games = [
        Option(
            f"{results.where(section, match)}: {result_words.told(section, match, match.result)}",
            match.id,
            note=section.title if event.is_divided else "",
        )
        for section in event.sections_of(player)
        for match in all_matches(section.current).values()
        if player in match.players and len(match.players) == 2
    ]
    match = yield Menu("About which game?", [*games[::-1], Option("The complaint does not say", None)])

    def values(typed: dict[str, str]) -> dict[str, Any]:
        read = read_fields(_COMPLAINT, typed)
        return {
            "text": read.get("text", ""),
            "match": match,
            "received": typed["received"],
            "undated": not read["dated"],
        }

    usual = {"dated": "yes", "received": f"{now():{_WHEN}}"}
    form = Form(f"Complaint from {event.name(player)}", _COMPLAINT, usual, required=list(usual))
    if (yield from screen.fill_in(form, "places.complain", player, values=values)):
        screen.say(screen.message, "C records the decision.")


def _decide(screen: EventView, complaint: Complaint) -> Flow:
    event = screen.event
    decisions = ("upheld", "rejected", "refused") if complaint.faults else ("upheld", "rejected")
    fields = [Field("decision", "Decision", choice(*decisions), complaint.text), Field("reason", "Reason", NOTE)]
    if complaint.match in event.whereabouts:
        section = event.stage_of(complaint.match).section
        match = results.match_by_id(section, complaint.match)
        now_stands = result_words.told(section, match, match.result) if len(match.players) == 2 else "no result"
        hint = f"If upheld. Now: {now_stands}. From {event.name(match.first)}'s side: "
        hint += examples(section.conventions, match.terms.games, match.terms.length)
        fields.append(Field("result", "New result", WORDS, hint))
    values = {"decision": complaint.decision or "upheld", "reason": complaint.reason}
    form = Form(f"Complaint {complaint.number}: the judge's decision", fields, values)
    yield from screen.fill_in(
        form,
        "places.decide",
        values=lambda typed: {"complaint": complaint.number, **read_fields(fields, values | typed)},
    )
