"""Adding, splitting and removing sections, and moving a player between them."""

from functools import partial
from typing import Any

from desk.setup.actions import parts_of
from domain.basics.refusal import Refusal
from domain.formats.presets import kind_of
from domain.settings.shared import SHARED
from domain.setup import sections
from reports.setup import overview
from tui.dialogs.choices import Menu, Option, numbered
from tui.dialogs.form import Form
from tui.dialogs.picker import pick_trf
from tui.dialogs.presets import choose_preset
from tui.dialogs.viewer import Preview
from tui.event_view import EventView
from tui.file_screen import until_accepted
from tui.flow import Flow
from tui.setup.forms import setup_form


def divide(screen: EventView) -> Flow:
    section = screen.section
    this = section.title if screen.event.is_divided else "this one"
    options = [
        Option(f"Add a section like {this}", partial(_add, screen, None), "a"),
        Option("Add a section of another kind", partial(_add_other_kind, screen), "k"),
    ]
    if "chess" in screen.games_of_the_event:
        options.append(Option("Add a section from a TRF file", partial(_add_from_trf, screen), "t"))
    if not section.has_begun:
        field = section.title if screen.event.is_divided else "the field"
        options += [
            Option(f"Split {field} at rating limits", partial(_split, screen, by_rating=True), "r"),
            Option(f"Split {field} into equal groups", partial(_split, screen, by_rating=False), "g"),
        ]
    chosen = yield Menu("Sections", options)
    yield from chosen()


def _add_other_kind(screen: EventView) -> Flow:
    yield from _add(screen, (yield from choose_preset("New section", screen.games_of_the_event)))


def _add(screen: EventView, preset: str | None) -> Flow:
    model = screen.section
    form = setup_form("New section", sections.draft(screen.event, "", preset, model), also_first=["doubles"])
    is_free = preset is not None and not screen.event.named_section(kind_of(preset))
    form.boxes["section"].set(kind_of(preset) if preset and is_free else "")
    form.required = ["section"]

    def values(typed: dict[str, str]) -> dict[str, Any]:
        return {"name": typed["section"], "typed": typed, "preset": preset, "like": model.number}

    if (yield from screen.fill_in(form, "setup.add_section", values=values)):
        screen.go_to_play(max(screen.event.sections))


def _add_from_trf(screen: EventView) -> Flow:
    imported = yield from pick_trf()
    form = Form(imported.text, [SHARED["section"]], {"section": imported.section.event.setup.name}, ["section"])

    def values(typed: dict[str, str]) -> dict[str, Any]:
        return {"imported": imported, "name": typed["section"], "typed": {}}

    if (yield from screen.fill_in(form, "setup.add_trf", values=values)):
        screen.go_to_play(max(screen.event.sections))


def _split(screen: EventView, by_rating: bool) -> Flow:
    field = sections.RATING_LIMITS if by_rating else sections.GROUPS

    def preview(typed: dict[str, str]) -> Flow:
        section, how = screen.section, {"ratings" if by_rating else "groups": typed[field.key]}
        splitting = screen.operation("setup.split", number=section.number, **how)
        change, table = splitting(screen.event), overview.split_table(section, parts_of(section, **how))
        yield Preview("Preview of the split", table, [change.proposal], change.notes, {"enter": "split"})
        return (yield from screen.act(splitting))

    if (yield from until_accepted(Form("Split", [field], {}, [field.key]), preview)):
        screen.do_overview()


def move(screen: EventView, number: int) -> Flow:
    event, source = screen.event, screen.section.number
    others = [section for section in event.sections.values() if section.number != source and not section.closing]
    if not others:
        raise Refusal("No other section is open.")
    options = numbered(Option(section.title, section.number, note=overview.state(section)) for section in others)
    moves = "move it"
    settings, chosen = {"entry": (moves, "play in both")}, {"entry": moves}
    target = yield Menu(f"Another section for {event.name(number)}", options, settings=settings, chosen=chosen)
    if chosen["entry"] == moves:
        yield from screen.perform("setup.move", number, source=source, target=target)
    else:
        yield from screen.perform("setup.join", number, target=target)
