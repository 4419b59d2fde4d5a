"""Adding, splitting and removing sections, and moving a player between them."""

from functools import partial

from desk.setup import creating
from domain.basics.change import Change
from domain.basics.fields import read_fields
from domain.basics.refusal import Refusal
from domain.entries import entries
from domain.formats.presets import kind_of
from domain.model.event import Event, Section
from domain.rounds.settle import in_section
from domain.settings.shared import SHARED
from domain.setup import sections
from reports.setup import overview
from store.clock import now
from store.journal.kinds import new_seed
from tui.dialogs.choices import Menu, Option, numbered
from tui.dialogs.form import Form
from tui.dialogs.picker import TRF_ENDINGS, FilePicker
from tui.dialogs.presets import preset_menu
from tui.dialogs.viewer import Preview
from tui.event_view import EventView
from tui.file_screen import until_accepted
from tui.flow import Flow, Job
from tui.setup.forms import setup_form


def divide(screen: EventView) -> Flow:
    section = screen.section
    this = section.title if screen.event.is_divided else "this one"
    options = [
        Option(f"Add a section like {this}", partial(_add, screen, None), "a"),
        Option("Add a section of another kind", partial(_add_other_kind, screen), "k"),
        Option("Add a section from a TRF file", partial(_add_from_trf, screen), "t"),
    ]
    if not section.has_begun:
        field = section.title if screen.event.is_divided else "the field"
        options += [
            Option(f"Split {field} at rating limits", partial(_split, screen, by_rating=True), "r"),
            Option(f"Split {field} into equal groups", partial(_split, screen, by_rating=False), "g"),
        ]
    chosen = yield Menu("Sections", options)
    yield from chosen()


def _add_other_kind(screen: EventView) -> Flow:
    yield from _add(screen, (yield preset_menu("New section")))


def _add(screen: EventView, preset: str | None) -> Flow:
    model = screen.section
    form = setup_form("New section", sections.draft(screen.event, "", preset, model), also_first=["doubles"])
    is_free = preset is not None and not screen.event.named_section(kind_of(preset))
    form.boxes["section"].set(kind_of(preset) if preset and is_free else "")
    form.required = ["section"]

    def add(event: Event, typed: dict[str, str]) -> Change:
        return sections.add(event, typed["section"], preset, typed, model.within(event))

    if (yield from screen.edit(form, add)):
        screen.go_to_play(max(screen.event.sections))


def _add_from_trf(screen: EventView) -> Flow:
    from store.imports import sheets
    from store.trf.reader import read_trf

    chosen = yield FilePicker("Import a TRF", TRF_ENDINGS)
    imported = yield Job("Reading", lambda: read_trf(sheets.file_or_paste(chosen), now().date(), new_seed()))
    form = Form(imported.text, [SHARED["section"]], {"section": imported.section.event.setup.name}, ["section"])
    if (
        yield from screen.edit(
            form, lambda event, typed: creating.trf_as_section(event, imported, typed["section"], {})
        )
    ):
        screen.go_to_play(max(screen.event.sections))


def _split(screen: EventView, by_rating: bool) -> Flow:
    field = sections.RATING_LIMITS if by_rating else sections.GROUPS

    def parts(section: Section, typed: dict[str, str]) -> list[sections.Part]:
        value = read_fields([field], typed)[field.key]
        return sections.at_ratings(section, value) if by_rating else sections.in_groups(section, value)

    def preview(typed: dict[str, str]) -> Flow:
        section = screen.section
        change = sections.split(section, parts(section, typed))
        table = overview.split_table(section, parts(section, typed))
        yield Preview("Preview of the split", table, [change.proposal], change.notes, {"enter": "split"})
        number = section.number
        return (
            yield from screen.act(
                lambda event: sections.split(event.section(number), parts(event.section(number), typed))
            )
        )

    if (yield from until_accepted(Form("Split", [field], {}, [field.key]), preview)):
        screen.do_overview()


def remove(screen: EventView) -> Flow:
    number = screen.section.number
    return screen.act(lambda event: sections.remove(event.section(number)))


def move(screen: EventView, number: int) -> Flow:
    event, source = screen.event, screen.section.number
    others = [section for section in event.sections.values() if section.number != source and not section.closing]
    if not others:
        raise Refusal("No other section is open.")
    options = numbered(Option(section.title, section.number, note=overview.state(section)) for section in others)
    chosen = {"entry": "move it"}
    settings = {"entry": ("move it", "play in both")}
    target = yield Menu(f"Another section for {event.name(number)}", options, settings=settings, chosen=chosen)
    if chosen["entry"] == "move it":
        yield from screen.act(lambda state: sections.move(state.section(source), number, state.section(target), now()))
    else:
        yield from screen.act(in_section(target, partial(entries.join, number=number, now=now())))
