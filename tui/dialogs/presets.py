"""Choosing a kind of event."""

from collections.abc import Iterable

from domain.formats.presets import PRESETS, Preset
from tui.dialogs.choices import Menu, Option

_MOST_RECENT = 3


def _group(preset: Preset) -> str:
    conventions = preset.setup.conventions
    return f"{conventions.game.title()} teams" if conventions.boards else conventions.game.title()


def preset_menu(title: str, last_used: Iterable[str] = ()) -> Menu:
    """The menu of presets: those used last, and then the rest by game. `last_used` begins with the latest."""
    recent = [key for key in dict.fromkeys(last_used) if key in PRESETS][:_MOST_RECENT]
    groups = dict.fromkeys(recent, "Last used")
    for key in sorted(PRESETS, key=lambda key: _group(PRESETS[key])):
        groups.setdefault(key, _group(PRESETS[key]))
    options = [Option(PRESETS[key].title, key, note=PRESETS[key].about, group=group) for key, group in groups.items()]
    return Menu(title, options, search=True)
