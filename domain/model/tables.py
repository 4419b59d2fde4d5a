"""Which tables a section may use, given what the other sections hold."""

from collections.abc import Iterator
from itertools import chain, count

from domain.model.event import Section, Stage
from domain.model.timetable import is_early


def _others(section: Section) -> list[Section]:
    return [other for other in section.event.sections.values() if other is not section and not other.closing]


def in_use_elsewhere(section: Section, just_now: bool = False) -> dict[int, Section]:
    """The tables of other sections' open matches. With `just_now`, not of those that wait for their time."""
    return {
        board: other
        for other in _others(section)
        for stage in other.stages.values()
        for id in stage.pending
        if (board := stage.matches[id].board) and not (just_now and is_early(stage, stage.matches[id]))
    }


def in_use_by_other_stages(stage: Stage) -> set[int]:
    """The tables of open matches in the section's other stages, since play-offs may be played side by side."""
    others = (other for other in stage.section.stages.values() if other.lead is not stage.lead)
    return {board for other in others for id in other.pending if (board := other.matches[id].board)}


def _latest_round(section: Section) -> list[int]:
    return [match.board for match in section.current.round(max(section.current.seating, default=0)) if match.board]


def _kept_elsewhere(section: Section) -> set[int]:
    """Other sections' own ranges, and their players' fixed tables."""
    kept: set[int] = set()
    for other in _others(section):
        if other.setup.tables and other.setup.tables.first:
            kept.update(other.setup.tables.numbers)
        fixed = (other.event.people[number].table for number, entrant in other.entrants.items() if entrant.active)
        kept.update(filter(None, fixed))
    return kept


def _spare(stage: Stage) -> range:
    """The tables beyond its latest round's that a stage will need once those who sat that round out are back."""
    latest = _latest_round(stage.section)
    if not latest or stage.setup.weekly or stage.paired >= stage.setup.rounds:
        return range(0)
    needed = sum(entrant.active for entrant in stage.entrants.values()) // 2
    return range(max(latest) + 1, min(latest) + needed)


def _wanted_again(section: Section) -> set[int]:
    """The tables that other sections will want next round. Using them last keeps each section in its corner."""
    stages = (other.current for other in _others(section))
    playing_on = [stage for stage in stages if stage.pending or stage.paired < stage.setup.rounds]
    spare = {table for stage in playing_on for table in _spare(stage)}.difference(_latest_round(section))
    return spare | {table for stage in playing_on for table in _latest_round(stage.section)}


def _in_order_of_choice(section: Section) -> Iterator[int]:
    """The tables for a section, best first, whether or not a match is at them just now."""
    tables, kept, corners = section.setup.tables, _kept_elsewhere(section), _wanted_again(section)

    def unclaimed(first: int) -> Iterator[int]:
        return (table for table in count(first) if table not in kept and table not in corners)

    if tables and tables.first:
        return chain(tables.numbers, unclaimed(tables.last + 1))
    start = min(_latest_round(section), default=1) if _others(section) else 1
    if tables is None:
        return unclaimed(start)
    from_its_corner = chain(range(start, tables.last + 1), range(1, start))
    in_the_hall = [table for table in from_its_corner if table in tables.numbers and table not in kept]
    return chain(sorted(in_the_hall, key=lambda table: table in corners), unclaimed(tables.last + 1))


def free_tables(section: Section, just_now: bool = False) -> Iterator[int]:
    """The tables that a section may use, best first and without end: after the set-up's last come extra ones."""
    in_use = in_use_elsewhere(section, just_now)
    return (table for table in _in_order_of_choice(section) if table not in in_use)


def exists(section: Section, table: int) -> bool:
    return section.setup.tables is None or table in section.setup.tables.numbers
