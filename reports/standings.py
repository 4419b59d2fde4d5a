"""Standings and the crosstable."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from domain.bracket import drawn_flights
from domain.event import Event
from domain.formats import format_of
from domain.progress import unfinished
from domain.ranking import CRITERIA, fide, knockout
from domain.ranking.standings import Standing, Standings, standings
from domain.results import MARKS
from domain.scorecard import POINT
from domain.text import count, figure
from reports import pairings, wording
from reports.table import Column, Report, Request, Table, exact, sentences
from reports.tree import flight_title

_GRID_UP_TO = 16


def _decimals(values: list[float | None]) -> int:
    """As many as it takes to tell neighbours apart."""
    different = [(a, b) for a, b in pairwise(value for value in values if value is not None) if a != b]
    return next((n for n in range(6) if all(f"{a:.{n}f}" != f"{b:.{n}f}" for a, b in different)), 6)


def _criterion_column(ranked: Standings, code: str, drop: int) -> Column:
    criterion = CRITERIA[code]
    decimals = _decimals([row.values[code] for row in ranked.rows]) if code == "performance" else None

    def cell(row: Standing) -> str:
        value = row.values[code]
        if value is None or (criterion.is_place and not value):
            return ""
        return figure(value) if decimals is None else f"{value:.{decimals}f}"

    return Column(criterion.heading, cell, ">", drop, minor=criterion.is_place)


def _name(event: Event) -> Column:
    def cell(row: Standing) -> str:
        return event.name(row.number)

    return Column("Name", cell, elastic=True)


def table(ranked: Standings) -> Table:
    event = ranked.field.event
    setup, codes = event.setup, [code for code in ranked.codes if CRITERIA[code].heading]
    flights = drawn_flights(event)

    def record(row: Standing) -> dict[str, Any]:
        return {
            "rank": row.rank,
            "player": row.number,
            "name": row.card.player.name,
            "points": exact(row.card.points / POINT),
            "tiebreaks": {code: exact(row.values[code]) for code in codes},
            "withdrawn": row.card.player.left is not None,
            **({"flights": {flight: knockout.told(event, row.card, flight) for flight in flights}} if flights else {}),
        }

    def reached(flight: str) -> Column:
        return Column(flight_title(flight), lambda row: knockout.told(event, row.card, flight))

    def gone(row: Standing) -> str:
        player = row.card.player
        left = player.left is not None and (
            ranked.field.final or not player.left >= ranked.field.through < event.paired
        )
        return ("walked out" if player.walked_out else "withdrew") if left else ""

    by_rating = "performance" in codes
    heading = "Wins" if flights else "Score" if by_rating else "Points"
    columns = [
        Column("Rank", lambda row: f"{'=' * (len(row.groups['']) > 1)}{row.rank}", ">"),
        _name(event),
        *[Column("Rating", lambda row: wording.rating(row.card.player.rating), ">", 20, minor=True)] * setup.colours,
        *[Column("Matches", lambda row: len(row.card.played), ">", 21, minor=True)] * by_rating,
        Column(heading, lambda row: wording.points(setup, row.card.points), ">"),
        *(_criterion_column(ranked, code, drop) for drop, code in enumerate(codes)),
        *map(reached, flights),
        *[Column("", gone, drop=3)] * any(player.left is not None for player in event.players.values()),
    ]
    return Table(columns, ranked.rows, record)


def when(ranked: Standings) -> str:
    event, through = ranked.field.event, ranked.field.through
    if event.closing and not event.closing.places:
        return "the event counts as not played"
    if event.closing and through == event.closing.through:
        return f"final, stopped after round {through}" if event.closing.emergency else "final"
    missing = sum(match.round <= through for match in unfinished(event))
    if event.has_bracket or (missing and not format_of(event).swiss):
        return "so far"
    if missing:
        return f"round {through}, {count(missing, 'result')} missing"
    return f"after round {through}" if through else "before round 1"


def _ranked(event: Event, request: Request) -> Standings:
    return standings(event, request.round if isinstance(request.round, int) else None)


def report(event: Event, request: Request) -> Report:
    ranked = _ranked(event, request)
    named = [f"{code} {CRITERIA[code].title}" for code in ranked.codes if code in fide.TIEBREAKS]
    notes = [f"{fide.EDITION}: {', '.join(named)}."] if named else []
    return Report(event.setup.name, f"Standings, {when(ranked)}", request.now, [table(ranked)], notes=notes)


def explained(event: Event, request: Request) -> Report:
    """Why each player, or the one named, stands where they do."""
    ranked = _ranked(event, request)
    wanted = {event.find(subject).number for subject in request.subjects}
    rows = [(row, ranked.explain(at)) for at, row in enumerate(ranked.rows) if not wanted or row.number in wanted]
    tables = [sentences(lines, f"{row.rank}. {event.name(row.number)}") for row, lines in rows]
    data = Table(
        [], rows, lambda r: {"rank": r[0].rank, "player": r[0].number, "name": r[0].card.player.name, "why": r[1]}
    )
    return Report(event.setup.name, f"Places explained, {when(ranked)}", request.now, tables, data=data)


def cross(ranked: Standings) -> Table:
    """Opponents are given by their row in this table."""
    event, through = ranked.field.event, ranked.field.through
    row_of = {row.number: at for at, row in enumerate(ranked.rows, 1)}

    def in_round(round: int) -> Callable[[Standing], str]:
        return lambda row: wording.round_coded(event, row.card.encounters[round - 1], row_of)

    def against(other: int) -> Callable[[Standing], str]:
        def cell(row: Standing) -> str:
            games = [met for met in row.card.encounters if met.opponent == other and met.kind != "open"]
            marks = ("-=+"[met.outcome] if met.kind == "forfeit" else MARKS[met.outcome] for met in games)
            return "×" if other == row.number else "".join(marks) or "·"

        return cell

    def record(row: Standing) -> dict[str, Any]:
        head = {"row": row_of[row.number], "rank": row.rank, "player": row.number, "name": row.card.player.name}
        rounds = {f"round_{round}": in_round(round)(row).strip() for round in range(1, through + 1)}
        return head | rounds | {"points": exact(row.card.points / POINT)}

    notes = [wording.crosstable_key(event.setup)]
    cells = [Column(f"R{round}", in_round(round), ">", through - round) for round in range(1, through + 1)]
    if event.setup.system == "round-robin" and len(row_of) <= _GRID_UP_TO:
        cells, notes = [Column(str(at), against(number), "^") for number, at in row_of.items()], []
    total = Column("Pts", lambda row: wording.points(event.setup, row.card.points), ">")
    return Table(
        [Column("", lambda row: row_of[row.number], ">"), _name(event), *cells, total], ranked.rows, record, notes=notes
    )


def crosstable(event: Event, request: Request) -> Report:
    if format_of(event).knockout:
        return pairings.bracket(event, request)
    ranked = _ranked(event, request)
    return Report(event.setup.name, f"Crosstable, {when(ranked)}", request.now, [cross(ranked)])
