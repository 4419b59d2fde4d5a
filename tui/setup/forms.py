"""The set-up forms."""

from collections.abc import Mapping, Sequence

from domain.basics.fields import Field
from domain.model.event import Event, Section, Stage
from domain.settings.setting import EVENT, Group, Setting, in_group
from domain.setup.editing import setup_fields
from tui.dialogs.form import Form
from tui.dialogs.paged_form import PagedForm

#: The settings that tell one section from another, and so are not offered for all at once.
_PER_SECTION = ("section", "section_page", "limits")
_FIRST = ("section", "tables", "limits")
#: The order of the money page: what comes in, then what goes out. A format's own prizes follow.
_MONEY = ("currency", "other_fees", "re_entry_fee", "pool", "prizes")

#: Up to so many settings stand on one page.
_ONE_PAGE = 9


def stage_form(title: str, stage: Stage, settings: Sequence[Setting], ask_first: Mapping[Field, str] = {}) -> Form:
    """A form of a stage's settings. `ask_first` maps further fields to their first texts; all are in the answer."""
    unused = ("games", "clock") if stage.conventions.tempos else ("round_length", "clocks")
    shown = {setting.key: setting for setting in settings if setting.key not in unused}

    def implied(key: str, text: str) -> dict[str, str]:
        """Choosing a scoring table or a round length fills in the values that it stands for."""
        implies = shown[key].implies if key in shown else None
        values = implies(text) if implies else {}
        return {name: shown[name].kind.show(value) for name, value in values.items() if name in shown}

    values = {field.key: text for field, text in ask_first.items()}
    required = list(values)
    values |= {key: setting.show(stage) for key, setting in shown.items()}
    if len(shown) <= _ONE_PAGE:
        return Form(title, [*ask_first, *shown.values()], values, required, implied)
    pages: dict[str, list[Field]] = {group: [] for group in Group}
    for setting in shown.values():
        pages[setting.group].append(setting)
    pages[Group.USUAL][:0] = ask_first
    pages[Group.MONEY].sort(key=lambda field: _MONEY.index(field.key) if field.key in _MONEY else len(_MONEY))
    return PagedForm(title, {name: fields for name, fields in pages.items() if fields}, values, required, implied)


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
