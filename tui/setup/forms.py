"""The set-up forms."""

from collections.abc import Mapping, Sequence
from functools import partial

from domain.basics.fields import Field
from domain.formats import schedule_of
from domain.model.event import Event, Section, Stage
from domain.schedules.schedule import Offer
from domain.settings.setting import EVENT, PAGES, Group, Setting, in_group
from domain.setup.editing import setup_fields
from tui.dialogs.form import Form
from tui.dialogs.paged_form import PagedForm
from tui.flow import Dialog

#: The settings that tell one section from another, and so are not offered for all at once.
_PER_SECTION = ("section", "section_page", "limits")
_FIRST = ("section", "tables", "limits")
#: The order of the money page: what comes in, then what goes out. A format's own prizes follow.
_MONEY = ("currency", "other_fees", "re_entry_fee", "pool", "prizes")

#: Up to so many settings stand on one page.
_ONE_PAGE = 9


def stage_form(title: str, stage: Stage, settings: Sequence[Setting], ask_first: Mapping[Field, str] = {}) -> Form:
    """A form of a stage's settings. `ask_first` maps further fields to their first texts; all are in the answer."""
    unused: tuple[str, ...] = ("games", "clock") if stage.conventions.tempos else ("round_length", "clocks")
    if not schedule_of(stage).offers(Offer.RE_ENTER) and not stage.is_by_sign_up:
        unused += ("re_entry_fee",)
    shown = {setting.key: setting for setting in settings if setting.key not in unused and setting.matters(stage)}

    def implied(key: str, text: str) -> dict[str, str]:
        """Choosing a scoring table or a round length fills in the values that it stands for."""
        implies = shown[key].implies if key in shown else None
        values = implies(text) if implies else {}
        return {name: shown[name].kind.show(value) for name, value in values.items() if name in shown}

    values = {field.key: text for field, text in ask_first.items()}
    required = list(values)
    values |= {key: setting.show(stage) for key, setting in shown.items()}
    if len(shown) <= _ONE_PAGE:
        form = Form(title, [*ask_first, *shown.values()], values, required, implied)
    else:
        form = PagedForm(title, _pages(list(ask_first), list(shown.values())), values, required, implied)
    form.follows = {key: setting.follows for key, setting in shown.items()}
    form.lists = {"tiebreaks": partial(_tiebreaks, stage)}
    return form


def _tiebreaks(stage: Stage, typed: str) -> Dialog:
    from domain.criteria.offered import offered
    from tui.dialogs.tiebreaks import Tiebreaks

    return Tiebreaks(offered(stage, schedule_of(stage).predetermined), typed)


def _pages(first: Sequence[Field], settings: Sequence[Setting]) -> dict[str, list[Field]]:
    by_group: dict[Group, list[Field]] = {group: [] for group in Group}
    for setting in settings:
        by_group[setting.group].append(setting)
    by_group[Group.USUAL][:0] = first
    by_group[Group.MONEY].sort(key=lambda field: _MONEY.index(field.key) if field.key in _MONEY else len(_MONEY))
    pages = {name: [field for group in groups for field in by_group[group]] for name, groups in PAGES.items()}
    return {name: fields for name, fields in pages.items() if fields}


def setup_form(title: str, section: Section, also_first: Sequence[str] = ()) -> Form:
    """A section's set-up form. For a section among several, it leaves out the whole event's settings."""
    settings = setup_fields(section)
    if section.event.is_divided:
        of_section = [setting for setting in settings if setting.owner != EVENT]
        keys = (*_FIRST, *also_first)
        first = in_group(Group.USUAL, *(setting for setting in of_section if setting.key in keys))
        settings = [*first, *(setting for setting in of_section if setting.key not in keys)]
    return stage_form(title, section.main, settings)


def form_for_all(title: str, event: Event) -> Form:
    """The set-up form for all sections, with the first open one's values. A change goes to each that it fits."""
    section = next((section for section in event.sections.values() if not section.closing), event.first)
    settings = setup_fields(section)
    if event.is_divided:
        settings = [setting for setting in settings if setting.key not in _PER_SECTION]
    return stage_form(title, section.main, settings)
