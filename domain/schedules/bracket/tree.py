"""Laying out one flight."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from domain.matching.apart import seeds_by_line
from domain.model.event import Stage
from domain.model.match import Feed, Match, Seat, Terms
from domain.model.record import Record
from domain.model.setup import Length, Rules
from domain.schedules.seating import Seeding


class BracketRules(Record, Rules, frozen=True, kw_only=True, tag_field="format"):
    """What the rules of any format with a bracket hold."""

    seeding: Seeding = "lot"
    #: The match length for each round. The last one holds for all later rounds.
    lengths: Annotated[tuple[Length, ...], Meta(min_length=1)] = (7,)
    #: Later flights start each match as soon as two players are free, and wait for no draw.
    as_free: bool = False
    #: The time of day after which a re-entry asks first.
    re_entries_until: str = ""


def length_for(flight: Stage, round: int) -> int:
    if flight.conventions.colours:
        return 1
    lengths = (flight.lead if flight.is_by_sign_up else flight).rules(BracketRules).lengths
    return lengths[min(round, len(lengths)) - 1]


def terms_for(flight: Stage, round: int) -> Terms:
    conventions = flight.conventions
    return Terms(conventions.games, conventions.clock, length=length_for(flight, round), boards=conventions.boards)


def spread_out(size: int) -> list[int]:
    """An order of so many places in which each lies as far as it can from those before it."""
    return sorted(range(size), key=lambda index: f"{index:016b}"[::-1])


def seeded_lines(order: Sequence[int]) -> list[Seat]:
    """The first round's lines. The best meet last, and the byes, which go to the best, are spread evenly."""
    return [order[seed] if seed < len(order) else None for seed in seeds_by_line(len(order))]


def add_round(flight: Stage, matches: list[Match], lines: Sequence[Seat]) -> list[Seat]:
    """Appends the matches between neighbouring lines, and returns their winners' lines."""
    round, first_id = (matches[-1].round + 1, matches[-1].id + 1) if matches else (1, flight.event.next_id)
    terms = terms_for(flight, round)
    new = [
        Match(id, round, terms=terms, stage=flight.key, seats=seats)
        for id, seats in enumerate(zip(lines[::2], lines[1::2], strict=True), first_id)
    ]
    matches += new
    return [Feed("winner", match.id) for match in new]


def tree(flight: Stage, lines: Sequence[Seat]) -> list[Match]:
    matches: list[Match] = []
    while len(lines) > 1:
        lines = add_round(flight, matches, lines)
    return matches
