"""Choosing a file: type a path, or walk the folders."""

import os
from pathlib import Path

from domain.basics.refusal import Refusal
from reports.render.cells import plain
from store import disk
from tui.dialogs.choices import Option, narrowed, option_lines
from tui.dialogs.prompts import paste_into
from tui.dialogs.text_box import TextBox
from tui.flow import Answer, Dialog
from tui.grid import moved, scrolled
from tui.lines import Line

LIST_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
TRF_ENDINGS = (".trf", ".trfx", ".txt", ".tab", ".trf16")


class FilePicker(Dialog):
    width = 76

    def __init__(self, title: str, endings: tuple[str, ...], start: Path | None = None) -> None:
        self.title, self.endings, self.box = title, endings, TextBox()
        self.folder = start or Path(os.path.abspath(os.curdir) if os.path.exists(os.curdir) else Path.home())
        self._listed: tuple[Path | None, list[Option]] = (None, [])
        self.at = self.top = 0

    def _typed(self) -> str:
        return os.path.join(self.folder, os.path.expanduser(self.box.text.strip().strip("'\"")))

    def options(self) -> list[Option]:
        place, query = os.path.split(self._typed())
        if self._listed[0] != Path(place):
            try:
                found = [(not e.is_dir(), e.name) for e in os.scandir(place) if not e.name.startswith(".")]
            except (OSError, ValueError):
                found = []
            found = [(file, name) for file, name in found if not file or name.lower().endswith(self.endings)]
            found.sort(key=lambda entry: (not entry[0], entry[1].casefold()))
            options = [Option(plain(name) if file else plain(name) + os.sep, Path(place, name)) for file, name in found]
            self._listed = Path(place), [*options, Option(f"..{os.sep}", Path(os.path.abspath(Path(place, ".."))))]
        return narrowed(self._listed[1], query)

    def press(self, key: str) -> Answer | None:
        if key == "enter" or key == "tab":
            options, typed = self.options(), self._typed()
            exact = self.box.text.strip() and self.at == 0 and os.path.exists(typed)
            if not exact and not options:
                raise disk.Missing(f"There is no file {typed}.")
            chosen = Path(os.path.abspath(typed)) if exact else options[self.at].value
            if not os.path.isdir(chosen):
                return Answer(chosen)
            if not os.access(chosen, os.R_OK):
                raise Refusal(f"Cannot read {chosen}: permission is denied.")
            self.folder, self.at = chosen, 0
            self.box.set("")
        elif key == "backspace" and not self.box.text:
            self.folder, self.at = self.folder.parent, 0
        elif len(key) > 1 and (at := moved(key, self.at, len(self.options()), 10)) is not None:
            self.at = at
        else:
            self.box.press(key)
            self.at = 0
        return None

    def paste(self, text: str) -> Answer | None:
        self.at = 0
        return paste_into(self.box, text)

    def draw(self, room: int, height: int) -> list[Line]:
        options, rows = self.options(), max(1, min(12, height - 2))
        self.top = scrolled(self.top, self.at, len(options), rows)
        lines = option_lines(options, self.at, self.top, room, rows)
        return [[(str(self.folder)[-room:], "faint")], self.box.draw(room), *lines, *[[]] * (rows - len(lines))]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "open"), ("type", "a name or a path, or paste"), ("backspace", "up"), ("esc", "cancel")]
