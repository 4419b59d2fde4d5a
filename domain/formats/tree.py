"""Laying out one knockout flight."""

from collections.abc import Sequence

from domain.event import Event, Feed, Match, Seat
from domain.setup import Setup


def length_for(setup: Setup, flight: str, round: int) -> int:
    """The last length listed holds for all later rounds."""
    lengths: tuple[int, ...] = getattr(setup, f"{flight.replace('-', '_')}_lengths")
    return lengths[min(round, len(lengths)) - 1]


def seeded_lines(order: Sequence[int]) -> list[Seat]:
    """The best meet last, and the byes, which go to the best, are spread evenly."""
    seeds = [0, 1]
    while len(seeds) < len(order):
        seeds = [line for seed in seeds for line in (seed, 2 * len(seeds) - 1 - seed)]
    return [order[seed] if seed < len(order) else None for seed in seeds]


def add_round(event: Event, flight: str, matches: list[Match], lines: Sequence[Seat]) -> list[Seat]:
    """Appends the matches between neighbouring lines, and returns their winners' lines."""
    round, first_id = (matches[-1].round + 1, matches[-1].id + 1) if matches else (1, event.next_id)
    length = length_for(event.setup, flight, round)
    new = [
        Match(id, round, flight=flight, seats=(a, b), length=length)
        for id, (a, b) in enumerate(zip(lines[::2], lines[1::2], strict=True), first_id)
    ]
    matches += new
    return [Feed("winner", match.id) for match in new]


def tree(event: Event, flight: str, lines: Sequence[Seat]) -> list[Match]:
    matches: list[Match] = []
    while len(lines) > 1:
        lines = add_round(event, flight, matches, lines)
    return matches
