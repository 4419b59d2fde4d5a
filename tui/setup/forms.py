"""The set-up forms."""

from collections.abc import Mapping, Sequence

from domain.basics.fields import Field
from domain.model.event import Event, Section, Stage
from domain.settings.setting import EVENT, Group, Setting, in_group
from domain.setup.editing import setup_fields
from tui.dialogs.form import Form
from tui.dialogs.paged_form import PagedForm

#: What tells one section from another, and so is not offered for all at once.
_OWN = ("section", "section_page", "limits")
_FIRST = ("section", "tables", "limits")
#: Money comes in before it goes out. A format's own prizes follow these.
_MONEY = ("currency", "other_fees", "re_entry_fee", "pool", "prizes")

#: Up to so many settings stand on one page.
_ONE_PAGE = 9


def stage_form(title: str, stage: Stage, settings: Sequence[Setting], ask_first: Mapping[Field, str] = {}) -> Form:
    """`ask_first` are further fields, with the texts that they start from. The answer always holds them."""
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
    pages: dict[str, list[Field]] = {group: [one for one in shown.values() if one.group == group] for group in Group}
    pages[Group.USUAL][:0] = ask_first
    pages[Group.MONEY].sort(key=lambda field: _MONEY.index(field.key) if field.key in _MONEY else len(_MONEY))
    return PagedForm(title, {name: own for name, own in pages.items() if own}, values, required, implied)


def setup_form(title: str, section: Section, also_first: Sequence[str] = ()) -> Form:
    """Of a section among several, it leaves out what is the whole event's."""
    settings = setup_fields(section)
    if section.event.is_divided:
        own = [setting for setting in settings if setting.owner != EVENT]
        keys = (*_FIRST, *also_first)
        first = in_group(Group.USUAL, *(setting for setting in own if setting.key in keys))
        settings = [*first, *(setting for setting in own if setting.key not in keys)]
    return stage_form(title, section.main, settings)


def form_for_all(title: str, event: Event) -> Form:
    """With the first open section's values. What is changed goes to every section that has that setting."""
    section = next((section for section in event.sections.values() if not section.closing), event.first)
    settings = setup_fields(section)
    if event.is_divided:
        settings = [setting for setting in settings if setting.key not in _OWN]
    return stage_form(title, section.main, settings)
