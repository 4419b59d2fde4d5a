"""In every format, exporting a TRF and importing it gives the same table, or the export names what differs."""

from pathlib import Path
from tempfile import TemporaryDirectory

from desk.setup import creating
from domain.basics.refusal import Refusal
from domain.formats import criterion_of
from domain.model.event import Event
from domain.model.facts.base import after
from domain.places.standings import stage_standings, standings
from store.imports import sheets
from store.trf import exporting, reader, writer
from tests.model import NOW

#: A section may be refused, with nothing written, for these reasons and no others.
REFUSALS = ("can be written as a TRF", "has no players", "are not known", "score as a whole", "and the limit is")


def lines_of(table, order):
    """Starting number -> the figures of that entrant's line."""
    start, headings = {number: at for at, number in enumerate(order, 1)}, {}
    # The rows of a section with several stages have no figures in common but the place.
    for code in () if table.parts else table.codes:
        if criterion_of(code).heading:
            headings[code] = criterion_of(code).heading
    return {
        start[row.number]: {
            "place": row.rank,
            "points": (row.card.points, sum(met.second for met in row.card.encounters)),
            **{heading: row.values[code] for code, heading in headings.items()},
        }
        for row in table.rows
    }


def imported(data):
    """As `rondel import` makes an event of a file."""
    changes = creating.from_trf(reader.read_trf(sheets.decode(data, "e.trf"), NOW.date(), 1)).changes({})
    return after(Event(), [fact for change in changes for fact in change.facts]).first


def first_stage_alone(section):
    """Open, and without its play-offs. A closed section has no coming round whose byes could count."""
    alone = after(section, [])
    alone.stages = {"main": alone.main}
    return stage_standings(alone.main, alone.main.paired if section.closing else None)


def check_round_trip(section):
    """Gives "refused", "same" or "named".

    The file always carries the table of the first stage. Where the section shows another, for a later stage, a play-off
    or places that are frozen, the export says which figures differ, on how many lines, and whose are the first.
    """
    with TemporaryDirectory() as folder:
        path = Path(folder, "e.trf")
        try:
            said = exporting.export(section, path, "")
        except Refusal as refusal:
            assert any(why in str(refusal) for why in REFUSALS) and not path.exists(), refusal
            return "refused"
        copy, order = imported(path.read_bytes()), writer.entrants_in_order(section.main)
    for ours, theirs in zip(order, copy.main.seeding, strict=True):
        names = (own.event.people[number].surname_first for own, number in ((section, ours), (copy, theirs)))
        assert len({" ".join(sorted(name.replace(",", " ").split())) for name in names}) == 1
    there, shown = lines_of(standings(copy), copy.main.seeding), standings(section)
    assert there == lines_of(first_stage_alone(section), order)
    for stage in section.begun[1:]:
        assert any(f"the {stage.noun}" in warning for warning in said.warnings)
    here = lines_of(shown, order)
    if shown.parts:
        here, there = ({at: {"place": line["place"]} for at, line in table.items()} for table in (here, there))
    differing = [at for at in here | there if here.get(at) != there.get(at)]
    if not differing:
        assert not said.difference
        return "same"
    assert f"on {len(differing)} line" in said.difference
    for at in differing:
        one, other = here.get(at, {}), there.get(at, {})
        assert all(figure in said.difference for figure in one | other if one.get(figure) != other.get(figure))
    assert all(section.name(order[at - 1]) in said.difference for at in differing[:3])
    return "named"
