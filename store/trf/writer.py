"""Writing a Tournament Report File for a rating officer or another program."""

import json

from anyascii import anyascii

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.fide import games
from domain.formats import format_of, trf
from domain.formats.format import NO_TRF, TrfNotation
from domain.model.event import Section, Stage
from domain.model.facts.base import after
from domain.model.facts.setup import stage_changed
from domain.model.scorecard import games_in_a_round
from domain.model.starting_order import starting_order
from domain.places.standings import standings
from store.trf import carried, heading, national, team_writer
from store.trf.records import name_comments
from store.trf.rulings import REASON


def _bookings(section: Section, order: list[int], rounds: range, in_cells: int) -> list[str]:
    """Byes for the rounds to come. Up to round `in_cells`, those that score are in the players' own lines."""
    entrants, width = [section.entrants[number] for number in order], games_in_a_round(section.main)
    lines = []
    for round in rounds:
        booked = [entrant.booked.get(round) if entrant.left is None else "absent" for entrant in entrants]
        booked = ["absent" if kind == "duty" else kind for kind in booked]
        for booking, letter in (("half", "H"), ("full", "F"), ("absent", "Z")):
            numbers = [f"{start:4}" for start, kind in enumerate(booked, 1) if kind == booking]
            if numbers and (round > in_cells or booking == "absent"):
                columns = range((round - 1) * width + 1, round * width + 1)
                lines += [f"240 {letter} {column:3} {' '.join(numbers)}" for column in columns]
    return lines


def entrants_in_order(stage: Stage) -> list[int]:
    notation = format_of(stage).trf
    return ((notation and notation.order) or starting_order)(stage)


def _ranks(section: Section) -> dict[int, int]:
    """The places of the first stage, as they are without any later stage or play-off."""
    if len(section.begun) > 1:
        section = after(section, [])
        section.stages = {key: stage for key, stage in section.stages.items() if stage.is_first}
        section.closing = None
    return {row.number: row.rank for row in standings(section).rows}


def left_out(section: Section) -> list[str]:
    later = listing(f"the {stage.noun}" for stage in section.leads[1:])
    return [f"The TRF holds the first stage and its places, without {later}."] if later else []


def trf_text(section: Section) -> str:
    """The text of a TRF, in plain ASCII so that columns stay in place whichever encoding the reader assumes."""
    if section.closing and section.main.setup.scoring.early_byes:
        # No round is to come, so a bye that was booked for one does not count.
        section = after(section, [stage_changed(section.main, {"scoring.early_byes": False})])
    stage, notation = section.main, format_of(section.main).trf
    if notation is None or not stage.conventions.colours:
        raise Refusal(NO_TRF)
    width = games_in_a_round(stage)
    if width != stage.conventions.games:
        raise Refusal("A TRF scores each game, so it cannot hold matches that score as a whole.")
    order = entrants_in_order(stage)
    players = team_writer.players_in_order(stage) if section.has_teams else order
    if not players:
        raise Refusal(f"The {section.noun} has no players.")
    rounds, paired = notation.rounds(stage, len(order)), stage.paired
    if rounds > limits.ROUNDS:
        raise Refusal(f"This {section.noun} would take {rounds} rounds, and the limit is {limits.ROUNDS}.")
    notes = [f"### {anyascii(note)}" for note in left_out(section)]
    start = {number: at for at, number in enumerate(players, 1)}
    lines = heading.lines(section, notation, list(start))
    if section.has_teams:
        lines += team_writer.lines(section, notation, _ranks(section))
        lines += _bookings(section, order, range(paired + 1, rounds + 1), paired)
    else:
        lines += _of_individuals(section, notation, start, rounds)
    entrants = {number: at for at, number in enumerate(order, 1)}
    notes += carried.lines(section, notation, entrants, start)
    return "\r\n".join(lines + national.lines(section, start) + notes) + "\r\n"


def _of_individuals(section: Section, notation: TrfNotation, start: dict[int, int], rounds: int) -> list[str]:
    stage, order = section.main, list(start)
    paired, width = stage.paired, games_in_a_round(stage)
    ratings = {number: games.fide_rating(section, number) for number in order}
    # A bye that already counts in the total must have its cell, or the total would not add up.
    through = paired + 1 if stage.setup.scoring.early_byes and paired < rounds else paired
    players = trf.player_lines(stage, notation, order, through, _ranks(section), width, ratings)
    lines = trf.rule_lines(stage, notation, order, width)
    lines += [line.rstrip().ljust(89 + 10 * paired * width) for line in players]
    lines += _bookings(section, order, range(paired + 1, rounds + 1), through)
    lines += name_comments({at: stage.person(number) for number, at in start.items()})
    adjusted = ((at, change) for number, at in start.items() for change in stage.entrants[number].adjustments)
    return lines + [f"{REASON} {change.round} {at} {json.dumps(change.reason)}" for at, change in adjusted]
