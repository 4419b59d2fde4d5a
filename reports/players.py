"""The entry list, and one player's card."""

from typing import Any

from domain.event import MAIN, Event, Player
from domain.fields import YES_NO
from domain.formats import flights, format_of
from domain.operations.players import avoided_by, shown
from domain.progress import stage
from domain.refusal import Refusal
from domain.scorecard import POINT, Encounter, colour_due, colours, scorecard
from domain.text import count
from reports import wording
from reports.table import Column, Report, Request, Table, exact


def status(event: Event, player: Player) -> str:
    if player.left is not None:
        when = f" after {player.left}" if player.left and not event.has_bracket else ""
        return ("walked out" if player.walked_out else "withdrew") + when
    if not player.joined:
        return "left out"
    if not event.matches and player.flights.get(MAIN) != "out":
        return "✓ here" if player.checked_in else ""
    said = [f"{'in' if state == 'in' else 'not in'} {flight}" for flight, state in player.flights.items()]
    return ", ".join(said) or (f"from round {player.joined}" if player.joined > 1 else "")


def remarks(event: Event, player: Player) -> str:
    parts = [
        *(
            f"round {round} {kind}"
            for round, kind in sorted(player.booked.items())
            if round > event.paired or not event.setup.colours
        ),
        f"table {player.table}" * bool(player.table),
        f"not {shown(event, player, 'avoid')}" if player.avoid else "",
        player.labels,
    ]
    return ", ".join(filter(None, parts))


def table(event: Event) -> Table:
    setup = event.setup
    rows = [player for _, player in sorted(event.players.items())]

    def record(player: Player) -> dict[str, Any]:
        wishes = {"tempo": player.tempo} if setup.tempos else {}
        return {
            "player": player.number,
            "name": player.name,
            "rating": exact(player.rating),
            **wishes,
            **({"chess960": player.chess960} if setup.chess960 else {}),
            "checked_in": player.checked_in,
            "withdrawn": player.left is not None,
            "status": status(event, player).removeprefix("✓ "),
            **{key: getattr(player, key) for key in ("labels", "born", "title", "sex", "federation", "fide_id")},
        }

    columns = [
        Column("No", lambda p: p.number, ">"),
        *[Column("", lambda p: p.title, drop=3)] * any(player.title for player in rows),
        Column("Name", lambda p: event.name(p.number), elastic=True),
        Column("Rating", lambda p: wording.rating(p.rating), ">"),
        *[Column("Fed", lambda p: p.federation, drop=4)] * any(player.federation for player in rows),
        *[Column("Tempo", lambda p: f"{p.tempo}  {setup.clocks[p.tempo - 1]}")] * setup.tempos,
        *[Column("960", lambda p: YES_NO.show(True) * p.chess960)] * setup.chess960,
        Column("Status", lambda p: status(event, p), drop=1),
        Column("Notes", lambda p: remarks(event, p), drop=2, elastic=True),
    ]
    return Table(columns, rows, record)


def tally(event: Event) -> str:
    here = sum(player.checked_in for player in event.players.values())
    if here and not event.matches:
        return f"{here} of {len(event.players)} here"
    for flight in flights.undrawn(event) if event.has_bracket else ():
        if signed := sum(player.flights.get(flight) == "in" for player in event.players.values()):
            return f"{signed} in {flight}"
    return count(len(event.players), "player")


def report(event: Event, request: Request) -> Report:
    return Report(event.setup.name, f"Entry list, {tally(event)}, {stage(event)}", request.now, [table(event)])


def colour_story(event: Event, number: int) -> str:
    """Answers "why Black again?"."""
    if not (event.setup.colours and format_of(event).swiss):
        return ""
    history = scorecard(event, number)
    pending = next((met for met in history.encounters if met.kind == "open"), None)
    colour, why = colour_due(history)
    story = f"Colours so far: {' '.join(colours(history)) or 'none'}." + (f" Due {colour}: {why}." if colour else "")
    if pending is None or not colour or pending.first == (colour == "White"):
        return story
    theirs = scorecard(event, pending.opponent)
    wanted, reason = colour_due(theirs)
    other = f"{event.name(pending.opponent)} ({' '.join(colours(theirs))})"
    if wanted != colour:
        return f"{story} The colours against {other} were set by hand or by the table."
    rule = (
        "their claim is stronger" if reason != why else "the latest round in which they differed, or else rank, decides"
    )
    return f"{story} But {other} is due {colour} too: {reason}; {rule}."


def card(event: Event, request: Request) -> Report:
    if len(request.subjects) != 1:
        raise Refusal("A card is for one player; name them with --player.")
    player, setup = event.find(request.subjects[0]), event.setup
    history = scorecard(event, player.number)

    def colour(met: Encounter) -> str:
        return ("White" if met.first else "Black") if met.opponent and met.kind != "forfeit" and setup.colours else ""

    def outcome(met: Encounter) -> str:
        if not met.opponent or met.kind == "open":
            return wording.UNPAIRED.get(met.kind, met.kind)
        return ("lost", "drew", "won")[met.outcome] + " by forfeit" * (met.kind == "forfeit")

    def record(met: Encounter) -> dict[str, Any]:
        told = {"round": met.round, "kind": met.kind, "opponent": met.opponent or None}
        return told | {"colour": colour(met).lower() or None, "points": exact(met.points / POINT)}

    columns = [
        *[Column("Flight", lambda met: event.matches[met.match].flight)] * event.has_bracket,
        Column("Round", lambda met: met.round, ">"),
        *[Column("Colour", colour)] * setup.colours,
        Column("Opponent", lambda met: event.name(met.opponent or None), elastic=True),
        Column("Rating", lambda met: (met.opponent and wording.rating(event.players[met.opponent].rating)) or "", ">"),
        Column("Result", outcome),
        Column("Points", lambda met: "" if met.kind == "open" else wording.points(setup, met.points), ">"),
    ]
    notes = (
        []
        if history.encounters
        else [f"Player {player.number}, rating {wording.rating(player.rating) or 'none'}. No rounds yet."]
    )
    notes += filter(None, [colour_story(event, player.number)])
    if apart := avoided_by(event, player.number):
        notes.append(f"Must not meet {', '.join(map(event.name, apart))}.")
    title = f"{event.name(player.number)}, {wording.points(setup, history.points)} points"
    return Report(setup.name, title, request.now, [Table(columns, history.encounters, record)], notes=notes)
