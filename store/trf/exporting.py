"""Exporting a TRF, and saying what the file lacks. It is read back first, to name any difference in the table."""

import datetime as dt
from pathlib import Path

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.fide import games
from domain.fide.objections import objections
from domain.formats import criterion_of, trf
from domain.model.event import Section
from domain.places.standings import Standing, Standings, standings
from store import disk
from store.imports.sheets import Source
from store.trf import national, reader, writer
from store.trf.records import read_records


class Exported(Struct, frozen=True):
    #: How the table of an import would differ from the section's. Empty if it would not.
    difference: str
    warnings: list[str]


def _figures(table: Standings, row: Standing, places_only: bool) -> dict[str, object]:
    """One entrant's line of a table, by what a sentence calls each figure."""
    if places_only:
        return {"place": row.rank}
    shown = {heading: row.values[code] for code in table.codes if (heading := criterion_of(code).heading)}
    return {"place": row.rank, "points": (row.card.points, row.card.by_other_score().points), **shown}


def _cause(section: Section) -> str:
    if later := [f"the {stage.noun}" for stage in section.begun[1:]]:
        return f", since it is without {listing(later)}"
    if section.closing and section.closing.emergency:
        return ", since it also has the games that the stop left out"
    return ", since the places here were fixed at the close" if section.closing else ""


def _difference(section: Section, text: str) -> str:
    try:
        copy = reader.section_of(read_records(Source("", text)), "", dt.date.min, 0, [])
    except Refusal as refusal:
        return f"Rondel could not import this file again. {refusal}"
    ours, theirs = standings(section), standings(copy)
    ours_of = dict(zip(copy.main.seeding, writer.entrants_in_order(section.main), strict=True))
    here = {row.number: _figures(ours, row, bool(ours.parts)) for row in ours.rows}
    there = {ours_of[row.number]: _figures(theirs, row, bool(ours.parts)) for row in theirs.rows}
    figures, differing = dict[str, None](), []
    for number in here | there:
        our_row, their_row = here.get(number, {}), there.get(number, {})
        if our_row == their_row:
            continue
        figures |= {key: None for key in our_row | their_row if our_row.get(key) != their_row.get(key)}
        was, becomes = our_row.get("place", "none"), their_row.get("place", "none")
        differing.append(section.name(number) + (f" (place {was} here, {becomes} there)" if was != becomes else ""))
    if not differing:
        return ""
    lines = f"{count(len(differing), 'line')}: {listing(differing, most=3)}"
    where = f"in {listing(figures, most=len(figures))}, on {lines}"
    return f"An import of the file gives another table{_cause(section)}. It differs {where}."


def _warnings(section: Section, way_to_the_list: str) -> list[str]:
    """What the file lacks, and in brief what a rating officer would send it back for."""
    notes, people = writer.left_out(section), games.players(section)
    if objected := objections(section):
        notes.insert(0, f"A rating officer would object to {count(len(objected), 'thing')}; {way_to_the_list}")
    if national.ratings(section) and not national.federation(section):
        notes.append("The national ratings are left out, since the set-up has no federation.")
    if respelled := [person.name for person in people if trf.plain_name(person.surname_first) != person.surname_first]:
        notes.append(f"Respelled to fit the TRF's {trf.NAME_WIDTH} plain letters: {listing(respelled, most=3)}.")
    if lacking := [section.name(person.number) for person in people if not person.fide_id]:
        notes.append(f"No FIDE id for {listing(lacking, most=3)}.")
    return notes


def export(section: Section, path: Path, way_to_the_list: str) -> Exported:
    text = writer.trf_text(section)
    disk.write_output(path, text.encode("ascii", "replace"))
    return Exported(_difference(section, text), _warnings(section, way_to_the_list))
