"""A chess stage in FIDE's Tournament Report File notation, which is also how the pairing engine is asked."""

from collections.abc import Mapping, Sequence
from typing import Literal

from anyascii import anyascii

from domain.formats.format import TrfNotation
from domain.model.event import Stage
from domain.model.kept_apart import spells_apart
from domain.model.people import Person
from domain.model.results import DRAW, LOSS, WIN
from domain.model.scorecard import POINT, Encounter, Scorecard, games_in_a_round, scorecard, units

NAME_WIDTH = 33
BOOKED_CODES = {"half": "H", "full": "F"}


def first_colour_had(stage: Stage, order: Sequence[int]) -> Literal["white", "black"] | None:
    """The colour that the top seed had in round 1, or would have had but for a bye."""
    seated = [(number, match) for number in order if (match := stage.match_of(number, 1))]
    for at, (number, match) in enumerate(seated):
        if not match.is_bye:
            return "white" if (match.first == number) == (at % 2 == 0) else "black"
    return None


def plain_name(name: str) -> str:
    return anyascii(name)[:NAME_WIDTH].strip() or "?"


def _in_four(points: float) -> str:
    """Points in four characters. A fifth would push every later column aside, so -10 and 100 lose their decimal."""
    return f"{points:4.1f}" if -10 < points < 100 else f"{points:4.0f}"


def _games(met: Encounter) -> tuple[int | None, ...]:
    """The outcome of each game so far, once any has been played."""
    result = met.match.result if met.match and met.match.was_played else None
    side = 0 if met.first else 1
    return result.sides[side] if result else ()


def total(stage: Stage, card: Scorecard) -> float:
    """A player's total for a TRF, which includes the finished games of a match that is still going on."""
    scoring = stage.setup.scoring
    worth = {WIN: scoring.win, DRAW: scoring.draw, LOSS: scoring.loss}
    early = [game for met in card.encounters if met.kind == "open" for game in _games(met) if game is not None]
    return (card.points + sum(units(worth[game]) for game in early)) / POINT


def _cells(met: Encounter, notation: TrfNotation, start: Mapping[int, int], width: int) -> list[str]:
    """A player's round as `width` cells. In a single cell, a match shows its first colour and its overall result."""
    if met.match is None or met.opponent is None:
        return [f"0000 - {notation.bye if met.kind == 'bye' else BOOKED_CODES.get(met.kind, 'Z')}"] * width
    unrated = met.match.result and met.match.result.unrated
    by_outcome = {"open": "   ", "forfeit": "--+"}.get(met.kind, "LDW" if unrated else "0=1")
    marks = ("?" if met.match.is_adjourned else by_outcome[met.outcome]) * width
    if width > 1 and (games := _games(met)):
        unplayed = "-" if met.match.done else " "
        marks = "".join(unplayed if game is None else "0=1"[game] for game in games)
    colours = "wb" if met.first else "bw"
    return [f"{start[met.opponent]:4} {colours[game % 2]} {mark}" for game, mark in enumerate(marks)]


def details(person: Person, rating: float | None) -> str:
    sex, title, federation = (anyascii(text) for text in (person.sex, person.title, person.federation))
    return (
        f"{sex:1.1}{title:>3.3} {plain_name(person.surname_first):{NAME_WIDTH}} {round(rating) if rating else '':>4} "
        f"{federation:3.3} {person.fide_id:>11.11} {person.born.replace('-', '/'):10.10}"
    )


def player_lines(
    stage: Stage,
    notation: TrfNotation,
    order: Sequence[int],
    through: int,
    ranks: Mapping[int, int],
    width: int,
    ratings: Mapping[int, int | None] | None = None,
) -> list[str]:
    """The 001 record of each player. `width` is the number of columns to a round. Pairing needs no ratings."""
    start, paired = {number: at for at, number in enumerate(order, 1)}, stage.paired
    lines = []
    for number in order:
        card, cells = scorecard(stage, number, through), list[str]()
        for met in card.encounters:
            is_known = met.round <= paired or met.round in card.entrant.booked
            cells += _cells(met, notation, start, width) if is_known else [" " * 8] * width
        # The engine holds a total against the letters, unless it is 0, and one letter for two games would not add up.
        points = total(stage, card) if width == games_in_a_round(stage) else 0
        standing = f"{_in_four(points)} {ranks.get(number, start[number]):4}"
        person = details(stage.person(number), ratings[number] if ratings else None)
        lines.append(f"001 {start[number]:4} {person} {standing}  {'  '.join(cells)}")
    return lines


def rule_lines(stage: Stage, notation: TrfNotation, order: Sequence[int], width: int) -> list[str]:
    """The records that steer pairing: rounds, scoring, the format's own, and forbidden pairs."""
    rounds, scoring = notation.rounds(stage, len(order)) * width, stage.setup.scoring
    games = games_in_a_round(stage) // width
    points = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss, "P": scoring.bye}
    if scoring.absence is not None:
        points["A"] = scoring.absence
    return [
        f"142 {rounds}",
        f"XXR {rounds}",
        "162  " + "    ".join(f"{code}{value * games:4.1f}" for code, value in points.items()),
        *notation.records(stage, order),
        *forbidden_lines(stage, order, rounds, width),
        *_adjustment_lines(stage, order, width),
    ]


def forbidden_lines(stage: Stage, order: Sequence[int], rounds: int, width: int = 1) -> list[str]:
    start = {number: at for at, number in enumerate(order, 1)}
    spells = {
        (*sorted(start[number] for number in two), (first - 1) * width + 1, min(last * width, rounds))
        for two, first, last in spells_apart(stage)
        if two <= start.keys()
    }
    return [f"260 {first:3} {last:3} {one:4} {other:4}" for one, other, first, last in sorted(spells) if first <= last]


def adjustment_line(points: float, round: int, start: int) -> str:
    return f"299 {'':8} {_in_four(points)}  {round:03} {start:4}"


def _adjustment_lines(stage: Stage, order: Sequence[int], width: int) -> list[str]:
    return [
        adjustment_line(adjustment.points, adjustment.round * width, start)
        for start, number in enumerate(order, 1)
        for adjustment in stage.entrants[number].adjustments
    ]
