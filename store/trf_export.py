"""Writing a Tournament Report File for a rating officer or another program."""

import json
from pathlib import Path

from anyascii import anyascii

from domain import trf
from domain.event import Event
from domain.facts import SetupChanged, after
from domain.formats import format_of
from domain.formats.format import most_rounds
from domain.progress import unfinished
from domain.ranking.standings import standings
from domain.refusal import Refusal
from domain.text import count, listing
from store import disk
from store.trf_records import FULL_NAME


def trf_text(event: Event) -> str:
    """Plain ASCII, so that columns stay in place whichever encoding the reader assumes."""
    named = format_of(event).trf
    if named is None:
        raise Refusal("Only a chess Swiss or a round robin can be written as a TRF.")
    setup, order = event.setup, trf.starting_order(event)
    if not order:
        raise Refusal("The event has no players.")
    if "cycles" in format_of(event).settings and not event.matches:
        event = after(event, [SetupChanged({"rounds": most_rounds(len(order)) * setup.cycles})])
        setup = event.setup
    players = [event.players[number] for number in order]
    kind, code = named
    code = code.replace("ROUNDROBIN", "DOUBLEROUNDROBIN" if setup.cycles == 2 else "ROUNDROBIN") + "_BAKU" * setup.baku
    heading = {
        "012": setup.name,
        "022": setup.city,
        "032": setup.federation.upper(),
        "042": f"{setup.date:%Y/%m/%d}",
        "052": f"{max(setup.date, event.closing.time.date()) if event.closing else setup.date:%Y/%m/%d}",
        "062": str(len(players)),
        "072": str(sum(bool(player.rating) for player in players)),
        "092": kind,
        "102": setup.arbiter,
        "122": setup.clock,
        "192": code,
        "202": ",".join(setup.tiebreaks),
    }
    lines = [f"{record} {anyascii(text)}" for record, text in heading.items() if text]
    ranks = {row.number: row.rank for row in standings(event).rows}
    # A bye that already counts in the total must have its cell, or the total would not add up.
    through = event.paired + (setup.early_byes and event.paired < setup.rounds)
    lines += trf.rule_lines(event, order)
    lines += [line.rstrip().ljust(89 + 10 * event.paired) for line in trf.player_lines(event, order, through, ranks)]
    for round in range(event.paired + 1, setup.rounds + 1):
        booked = [player.booked.get(round) if player.left is None else "absent" for player in players]
        for booking, letter in (("half", "H"), ("full", "F"), ("absent", "Z")):
            numbers = [f"{start:4}" for start, own in enumerate(booked, 1) if own == booking]
            if numbers and (round > through or booking == "absent"):
                lines.append(f"240 {letter} {round:3} {' '.join(numbers)}")
    for start, player in enumerate(players, 1):
        if trf.plain_name(player.name) != player.name:
            lines.append(f"{FULL_NAME} {start} {json.dumps(player.name)}")
    return "\r\n".join(lines) + "\r\n"


def objections(event: Event) -> list[str]:
    """What a rating officer would send the file back for."""
    setup, players = event.setup, [event.players[number] for number in trf.starting_order(event)]
    notes = []
    for key, what in (("fide_id", "FIDE id"), ("federation", "federation"), ("born", "date of birth"), ("sex", "sex")):
        if lacking := [event.name(player.number) for player in players if not getattr(player, key)]:
            notes.append(f"No {what} for {listing(lacking, most=3)}.")
    heading = {
        "city": setup.city,
        "federation": setup.federation,
        "chief arbiter": setup.arbiter,
        "time control": setup.clock,
    }
    if unset := [what for what, value in heading.items() if not value]:
        notes.append(f"The set-up has no {listing(unset, 'or')}.")
    if missing := unfinished(event):
        notes.append(f"{count(len(missing), 'game has', 'games have')} no result.")
    if respelled := [player.name for player in players if trf.plain_name(player.name) != player.name]:
        notes.append(f"Respelled to fit the TRF's {trf.NAME_WIDTH} plain letters: {listing(respelled, most=3)}.")
    return notes


def export(event: Event, path: Path) -> list[str]:
    disk.write_output(path, trf_text(event).encode("ascii", "replace"))
    return objections(event)
