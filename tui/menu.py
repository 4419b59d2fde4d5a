"""The menu: what can be done just now, beginning with what is under the cursor."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from tui.dialogs.choices import Menu, Option
from tui.flow import Answer, Escaped, Flow
from tui.keys import Key, Part

#: The lines that a dialog has on a screen of 24.
_LINES = 20
_ALWAYS_OPEN = (Part.ROW, Part.USUAL)


class _KeyMenu(Menu):
    """A menu of actions. An action's own key chooses it, even if it is in a part that is not open."""

    def __init__(self, title: str, options: Sequence[Option], keys: Sequence[Key]) -> None:
        super().__init__(title, options)
        self.width, self._keys = 76, keys

    def press(self, key: str) -> Answer | None:
        opens_a_part = key == "right" and isinstance(self.shown[self.at].value, Part)
        if key == "enter" or opens_a_part:
            return super().press("enter")
        if key in ("left", "right"):
            return None
        if key == "up" and self.at == 0:
            return super().press("end")
        chosen = next((offered for offered in self._keys if key in offered.keys), None)
        return Answer(chosen) if chosen else super().press(key)

    def hints(self) -> list[tuple[str, str]]:
        return [("↑ ↓", "move"), ("enter", "or its key: do it"), ("esc", "back")]


def choose(row: str, titles: Mapping[Key, str]) -> Flow:
    """Gives the key that is chosen among those with `titles`. `row` names what is under the cursor."""
    parts = {part: [key for key in titles if key.part is part] for part in Part}
    parts = {part: keys for part, keys in parts.items() if keys and part != Part.NONE}
    keys = [key for listed in parts.values() for key in listed]

    def rows(part: Part, heading: str = "") -> list[Option]:
        return [Option(titles[key], key, key.shown, group=heading) for key in parts[part]]

    all_fits = len(keys) + len(parts) <= _LINES
    options: list[Option] = []
    for part in parts:
        if part is Part.ROW:
            options += rows(part)
        elif all_fits or part in _ALWAYS_OPEN:
            options += rows(part, part.value if all_fits else "Also")
        else:
            options.append(Option(f"{part.value}…", part, "→", group="Also"))
    menu = _KeyMenu(row if Part.ROW in parts else "Menu", options, keys)
    while isinstance(chosen := (yield menu), Part):
        with suppress(Escaped):
            return (yield _KeyMenu(chosen.value, rows(chosen), keys))
    return chosen
