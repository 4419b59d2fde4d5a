"""Paper that players write on: their own form for the whole event, and a slip for each match."""

import datetime as dt
from typing import Any

from domain import chess960
from domain.event import Event, Match, Player
from domain.formats import format_of
from domain.ranking.performance import strength
from domain.refusal import Refusal
from domain.results import MARKS
from domain.scorecard import POINT, encounter
from domain.text import figure
from reports import pairings, wording
from reports.table import Column, Report, Request, Table

Round = tuple[int, Match | None]


def _colours(match: Match, number: int) -> list[str]:
    return ["wb"[(game + (number != match.first)) % 2] for game in range(match.games)]


def _form(event: Event, player: Player) -> Table:
    setup, me = event.setup, player.number
    rounds: list[Round] = [(round, event.match_of(me, round)) for round in range(1, event.paired + 1)]

    def played(cell: Any, otherwise: str = "") -> Any:
        return lambda row: cell(row[1], event.players[row[1].opponent(me)]) if row[1] and row[1].second else otherwise

    def games(match: Match, _: Player) -> str:
        outcome = match.outcome
        entered = outcome.sides[me != match.first] if outcome and outcome.kind == "played" else [None] * match.games
        return " ".join(
            f"{c}_{'' if game is None else MARKS[game]}" for c, game in zip(_colours(match, me), entered, strict=True)
        )

    def share(match: Match, _: Player) -> str:
        return "_" + (figure(encounter(setup, match, me).points / POINT) if match.done else "")

    def record(row: Round) -> dict[str, Any]:
        match, other = row[1], row[1].opponent(me) if row[1] else None
        found = {"player": me, "name": player.name, "round": row[0], "opponent": other}
        if match is None or other is None:
            return found
        opponent = {"opponent_name": event.players[other].name, "opponent_rating": event.players[other].rating}
        terms = {
            "games": match.games,
            "clock": match.clock,
            "chess960": match.chess960,
            "colours": "".join(_colours(match, me)),
        }
        return found | {"match": match.id, "board": match.board} | opponent | terms

    def opponent(row: Round) -> str:
        if row[1] is None:
            return "" if row[0] < 0 else "not playing"
        return event.name(row[1].opponent(me)) or "you sit out"

    columns = [
        Column("Round", lambda row: row[0] if row[0] > 0 else "Total", ">"),
        Column("Table", played(lambda match, _: match.board), ">"),
        Column("Opponent", opponent, elastic=True),
        Column("Rating", played(lambda _, other: wording.rating(strength(setup, other))), ">"),
        *[Column("Tempo", played(lambda _, other: other.tempo), "^")] * setup.tempos,
        Column("Clock", played(lambda match, _: match.clock)),
        *[Column("960", played(lambda match, _: "yes" * match.chess960))] * setup.chess960,
        Column("Games", played(games), boxes=True),
        Column("Share", lambda row: "_" if row[0] < 0 else played(share)(row), boxes=True),
    ]
    wishes = [f"tempo {player.tempo}"] * setup.tempos + ["Chess960 willing"] * (setup.chess960 and player.chess960)
    lead = " · ".join([f"Player {me}", f"rating {wording.rating(player.rating) or 'none'}", *wishes])
    notes = [
        "Write 1, ½ or 0 in each box; w and b give your colour. Your share is your points divided by the games played. "
        "Matches may be played in any order."
    ]
    if any(match and match.chess960 for _, match in rounds):
        notes += [f"Where it says 960, you build the start position. {chess960.PROCEDURE[0]}", *chess960.PROCEDURE[1:]]
    total: list[Round] = [(-1, None)]
    return Table(columns, rounds + total, record, event.name(me), notes, paper="form", lead=lead)


def forms(event: Event, request: Request) -> Report:
    format = format_of(event)
    if format.swiss or format.knockout:
        raise Refusal("Forms are for events that are paired in advance; this one has result slips.")
    if not event.matches:
        raise Refusal("Nothing is paired yet.")
    players = [event.find(subject) for subject in request.subjects] or [p for p in event.players.values() if p.active]
    tables = [_form(event, player) for player in players]
    rows = [(table, row) for table in tables for row in table.rows[:-1]]
    data = Table([], rows, lambda both: both[0].record(both[1]))
    return Report(event.setup.name, "Forms", request.now, tables, data=data)


def _slip(event: Event, match: Match, now: dt.datetime) -> Table:
    setup = event.setup

    def boxes(number: int) -> str:
        return " ".join(f"{colour * setup.colours}_" for colour in _colours(match, number))

    margin = setup.gammon and match.length == 1 and not match.flight
    columns = [
        Column("Player", event.name, elastic=True),
        Column("Score" if match.length > 1 else "Result", boxes, boxes=True),
        *[Column(setup.gammon_name.title(), lambda _: "_", boxes=True)] * margin,
        Column("Signature", lambda _: "." * 44),
    ]
    where = pairings.stage(event, match) + f", to {match.length}" if match.flight else f"round {match.round}"
    terms = wording.terms(match) if setup.tempos else wording.conventions(setup)
    lead = " · ".join(filter(None, (setup.name, where, f"{now:%Y-%m-%d %H:%M}", terms)))
    return Table(
        columns, match.players, title=f"Table {match.board}" if match.board else "Match", paper="slip", lead=lead
    )


def slips(event: Event, request: Request) -> Report:
    rounds = pairings.chosen_rounds(event, request)[: 1 if event.has_bracket else None]
    matches = [match for round in rounds for match in pairings.playable(event, round) if match.second]
    title = f"Result slips, round {rounds[0]}" if len(rounds) == 1 and not event.has_bracket else "Result slips"
    tables = [_slip(event, match, request.now) for match in matches]
    return Report(event.setup.name, title, request.now, tables, data=pairings.table(event, matches))
