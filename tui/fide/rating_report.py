"""The rating report: what a rating officer would object to, mended item by item, and the files."""

from collections.abc import Sequence
from pathlib import Path

from desk import table
from desk.fide.register import listed_by_id
from domain.basics.fields import Field
from domain.basics.refusal import Refusal
from domain.basics.text import count, slug
from domain.entries import players
from domain.fide.objections import Objection, objections
from domain.formats import format_of
from domain.model.event import Event, Section
from domain.model.rating_lists import DETAIL_OF
from domain.setup import editing
from store import disk
from store.trf import exporting
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.event_view import EventView
from tui.file_screen import until_accepted
from tui.flow import Escaped, Flow, Job

_OF_THE_EVENT = ("city", "federation", "arbiter", "deputies", "date", "end_date", "round_dates", "clock", "coded_clock")
_OF_A_PLAYER = ("name", "surname", "fide_id", "federation", "born", "sex", "title", *DETAIL_OF.values())


def reported(sections: Sequence[Section]) -> list[Section]:
    """The sections that can have a rating report: their format has a TRF, and they have entrants."""
    return [section for section in sections if format_of(section.main).trf and section.entrants]


def export(screen: EventView, sections: Sequence[Section]) -> Flow:
    """Writes a TRF for each section. Among several sections, one that a TRF cannot hold is named and left out."""
    sections, written = reported(sections) or sections[:1], list[Path]()
    # The differences are said first, since the status line may not have room for all.
    differences = list[str]()

    def write(section: Section) -> list[str]:
        ending = f"-{slug(section.title)}.trf" if screen.event.is_divided else ".trf"
        path = disk.printout(screen.file.path, ending)
        exported = exporting.export(section, path, "F, c goes to each.")
        written.append(path)
        if exported.difference:
            differences.append(f"{section.title}: {exported.difference}" if len(sections) > 1 else exported.difference)
        return exported.warnings

    def write_all() -> list[str]:
        if len(sections) == 1:
            return write(sections[0])
        remarks = []
        for section in sections:
            try:
                warnings = write(section)
            except Refusal as refusal:
                warnings = [f"Not written. {refusal}"]
            if warnings:
                remarks.append(f"{section.title}: {' '.join(warnings)}")
        if not written:
            raise Refusal(" ".join(remarks))
        return remarks

    warnings = yield Job("Exporting", write_all)
    screen.handed_out(written[0], [*differences, *warnings], beside=len(written) - 1)


def _on_the_form(fields: Sequence[Field], objection: Objection) -> list[Field]:
    by_key = {field.key: field for field in fields}
    keys = _OF_THE_EVENT if objection.player is None else _OF_A_PLAYER
    return [by_key[key] for key in dict.fromkeys([*keys, objection.key]) if key in by_key]


def _mend(screen: EventView, objection: Objection, sections: Sequence[Section]) -> Flow:
    """Opens the form at the field that is at fault. A setting is mended in every section that has that fault."""
    section, number = sections[0], objection.player
    numbers = [at_fault.number for at_fault in sections]

    def mend(typed: dict[str, str]) -> Flow:
        if number is None:
            return screen.perform("setup.set", typed=typed, numbers=numbers)
        return screen.act(table.operation("entries.edit", section.number, number, typed=typed))

    if number is None:
        form = Form.of("For the rating report", _on_the_form(editing.setup_fields(section), objection), section.main)
    else:
        fields = players.roster_fields(section) if section.has_teams else players.player_fields(section, number)
        form = Form.of(section.name(number), _on_the_form(fields, objection), section.event.people[number])
    form.at = next((at for at, field in enumerate(form.fields) if field.key == objection.key), 0)
    form.error = objection.text
    yield from until_accepted(form, mend)


def _objections(event: Event, numbers: Sequence[int]) -> dict[Objection, list[Section]]:
    """Each objection once, with the sections that it is made to."""
    made_to: dict[Objection, list[Section]] = {}
    for section in map(event.section, numbers):
        for objection in objections(section, listed_by_id(section)):
            made_to.setdefault(objection, []).append(section)
    return made_to


def check_report(screen: EventView, sections: Sequence[Section]) -> Flow:
    """Lists the objections for the organiser to mend. The list comes back after each repair, until it is empty."""
    at, numbers = 0, [section.number for section in sections]

    def describe(objection: Objection, at_fault: Sequence[Section]) -> str:
        if len(at_fault) == len(numbers):
            return objection.text
        return f"{', '.join(section.title for section in at_fault)}: {objection.text}"

    while made_to := _objections(screen.event, numbers):
        options = [Option(describe(objection, at_fault), objection) for objection, at_fault in made_to.items()]
        menu = Menu(f"A rating officer would object to {count(len(made_to), 'thing')}", options)
        menu.width, menu.at = 100, min(at, len(made_to) - 1)
        chosen: Objection = yield menu
        at = list(made_to).index(chosen)
        if chosen.match:
            screen.go_to_match(chosen.match)
            return screen.say(chosen.text)
        try:
            yield from _mend(screen, chosen, made_to[chosen])
        except Escaped:
            continue
    return screen.say("A rating officer would find nothing to object to. E writes the report.")
