"""Pairings by table and by name, and the bracket."""

from collections.abc import Sequence
from typing import Any

from domain import chess960
from domain.bracket import all_matches, round_name
from domain.event import MAIN, Event, Match
from domain.formats import format_of
from domain.progress import current_round
from domain.refusal import Refusal
from domain.scorecard import encounter, scorecard
from domain.text import fold
from reports import tree, wording
from reports.table import Column, Report, Request, Table

_STATE_ORDER = ("playing", "ready", "waiting", "done")


def chosen_rounds(event: Event, request: Request) -> list[int]:
    if isinstance(request.round, int):
        if not 1 <= request.round <= event.paired:
            raise Refusal(f"Round {request.round} has not been paired.")
        return [request.round]
    if request.round == "all" or event.has_bracket:
        return list(range(1, event.paired + 1))
    return [current_round(event)] if event.matches else []


def bracket_rows(event: Event, rounds: Sequence[int] | None = None) -> list[Match]:
    """Every match of a knockout that somebody plays or may play in."""
    found = (match for match in all_matches(event).values() if match.players or not match.done)
    return [match for match in found if rounds is None or match.round in rounds]


def by_state(event: Event) -> list[Match]:
    """What is being played, what can start, what waits, and then the latest results."""
    arrival = {id: at for at, id in enumerate(event.finished)}

    def order(match: Match) -> tuple[int, ...]:
        if match.done:
            return _STATE_ORDER.index("done"), -arrival.get(match.id, -1)
        return _STATE_ORDER.index(match.state), not match.board, -len(match.players), match.round, match.board

    return sorted((match for match in bracket_rows(event) if not match.is_bye), key=order)


def record(event: Event, match: Match) -> dict[str, Any]:
    found: dict[str, Any] = {
        "match": match.id,
        "round": match.round,
        "board": match.board or None,
        "first": match.first,
        "second": match.second,
        "result": match.result if match.done else None,
        "state": match.state,
        "first_name": event.players[match.first].name if match.first else None,
        "second_name": event.players[match.second].name if match.second else None,
    }
    if match.flight:
        found |= {"flight": match.flight}
    if match.is_bye:
        return found
    if not event.setup.colours:
        return found | {"length": match.length}
    found |= {"games": match.games, "clock": match.clock or None, "chess960": match.chess960}
    if match.result and not match.done:
        found["so_far"] = match.result
    if match.positions:
        positions = sorted(match.positions.items())
        found["positions"] = [{"game": game, "number": n, "fen": chess960.fen(n)} for game, n in positions]
    return found


def stage(event: Event, match: Match) -> str:
    name = round_name(event, match.flight, match.round).replace("round ", "R").replace("-final", "")
    return f"{ {MAIN: 'main', 'consolation': 'cons'}.get(match.flight, 'last') } {name}"


def table(event: Event, matches: Sequence[Match], title: str = "", ids: bool = False) -> Table:
    setup, format = event.setup, format_of(event)

    def name(side: int) -> Column:
        def cell(match: Match) -> str:
            number = (match.first, match.second)[side]
            return event.name(number) if number or not match.flight or match.done else tree.awaited(event, match, side)

        heading = ("White", "Black")[side] if setup.colours and not setup.tempos else "Player"
        return Column(heading, cell, elastic=True)

    def before(side: int) -> list[Column]:
        def cell(match: Match) -> str:
            number = (match.first, match.second)[side]
            if number is None:
                return ""
            if format.swiss:
                return wording.points(setup, scorecard(event, number, match.round - 1).points)
            return wording.rating(event.players[number].rating)

        return [] if format.knockout else [Column("Pts" if format.swiss else "Rtg", cell, ">", drop=2, minor=True)]

    def state(match: Match) -> str:
        return "no table" if match.state == "ready" and not match.board else "" if match.done else match.state

    columns = [
        *[Column("Match", lambda m: m.id, ">", drop=3, minor=True)] * (ids or format.knockout),
        Column("Tbl" if format.knockout else "Bd", lambda m: "" if m.is_bye else m.board or "", ">"),
        *[Column("Round", lambda m: stage(event, m), drop=1, minor=True), Column("To", lambda m: m.length, ">")]
        * format.knockout,
        name(0),
        *before(0),
        Column("Result", lambda m: (format.knockout and state(m)) or wording.result(event, m), "^"),
        name(1),
        *before(1),
        *[Column("Plays", wording.terms, drop=1)] * (setup.tempos or setup.chess960),
    ]
    return Table(columns, matches, lambda match: record(event, match), title)


def _title(event: Event, what: str, rounds: list[int]) -> str:
    return f"{what}, round {rounds[0]} of {event.setup.rounds}" if len(rounds) == 1 and not event.has_bracket else what


def _not_playing(event: Event, round: int) -> list[str]:
    away = [p for p in event.players.values() if p.active and round in p.booked and not event.match_of(p.number, round)]
    told = [f"{event.name(p.number)} ({wording.UNPAIRED.get(p.booked[round], 'absent')})" for p in away]
    return [f"Not playing: {', '.join(told)}."] if told else []


def report(event: Event, request: Request) -> Report:
    rounds = chosen_rounds(event, request)
    if event.has_bracket:
        tables = [table(event, bracket_rows(event, rounds), ids=True)]
    else:
        tables = [table(event, event.round(r), f"Round {r}" * (len(rounds) > 1), ids=True) for r in rounds]
    notes = _not_playing(event, rounds[0]) if len(rounds) == 1 else []
    notes.append(wording.conventions(event.setup))
    return Report(
        event.setup.name, _title(event, "Pairings", rounds), request.now, tables, notes=[*filter(None, notes)]
    )


def playable(event: Event, round: int) -> list[Match]:
    """What players go to now."""
    if event.has_bracket:
        return [match for match in by_state(event) if match.state in ("playing", "ready")]
    return event.round(round)


def name_table(event: Event, round: int, title: str = "", results: bool = False) -> Table:
    seats = [(number, match) for match in playable(event, round) for number in match.players]
    seats.sort(key=lambda seat: fold(event.name(seat[0])))
    setup = event.setup

    def colour(seat: tuple[int, Match]) -> str:
        return "" if seat[1].is_bye else "White" if seat[0] == seat[1].first else "Black"

    def outcome(seat: tuple[int, Match]) -> str:
        met = encounter(setup, seat[1], seat[0])
        return ("lost", "drew", "won")[met.outcome] if met.kind in ("played", "forfeit") else ""

    columns = [
        Column("Name", lambda seat: event.name(seat[0]), elastic=True),
        Column("Table", lambda seat: "bye" if seat[1].is_bye else seat[1].board or "wait", ">"),
        *[Column("Colour", colour)] * setup.colours,
        Column("Opponent", lambda seat: event.name(seat[1].opponent(seat[0])), drop=1, elastic=True),
        *[Column("Result", outcome, drop=3)] * (results and not event.has_bracket),
        *[Column("Plays", lambda seat: wording.terms(seat[1]), drop=2)] * (setup.tempos or setup.chess960),
        *[Column("Match", lambda seat: f"{stage(event, seat[1])}, to {seat[1].length}", drop=2)] * event.has_bracket,
    ]
    return Table(
        columns, seats, lambda s: {"player": s[0], "name": event.players[s[0]].name, **record(event, s[1])}, title
    )


def by_name(event: Event, request: Request) -> Report:
    rounds = chosen_rounds(event, request)[: 1 if event.has_bracket else None]
    tables = [name_table(event, round, f"Round {round}" * (len(rounds) > 1)) for round in rounds]
    notes = [*filter(None, [wording.conventions(event.setup)])]
    return Report(event.setup.name, _title(event, "Pairings by name", rounds), request.now, tables, notes=notes)


def bracket(event: Event, request: Request) -> Report:
    if not format_of(event).knockout:
        raise Refusal("Only a knockout has a bracket; this event has a crosstable.")
    data = table(event, bracket_rows(event))
    return Report(event.setup.name, "Bracket", request.now, trees=tree.trees(event), data=data)
