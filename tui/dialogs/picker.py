"""Choosing a file: type a path, or walk the folders."""

import os
from pathlib import Path

from domain.basics.refusal import Refusal
from reports.render.cells import plain
from store import disk
from store.clock import now
from store.journal.kinds import new_seed
from tui.dialogs.choices import Option, narrowed, option_lines
from tui.dialogs.prompts import paste_into
from tui.dialogs.text_box import TextBox
from tui.flow import Answer, Dialog, Flow, Job
from tui.grid import moved, scrolled
from tui.lines import Line, padded

LIST_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".html", ".htm", ".pgn")
_TRF_ENDINGS = (".trf", ".trfx", ".txt", ".tab", ".trf16", ".trf26")


class FilePicker(Dialog):
    width = 76

    def __init__(
        self, title: str, endings: tuple[str, ...], start: Path | None = None, takes_text: bool = True
    ) -> None:
        """With `takes_text`, several lines that are pasted stand for the file."""
        self.title, self.endings, self.box, self.takes_text = title, endings, TextBox(), takes_text
        self.folder = start or Path(os.path.abspath(os.curdir) if os.path.exists(os.curdir) else Path.home())
        self._listed_folder: Path | None = None
        self._listing: list[Option] = []
        self.at = self.top = 0

    def point_at(self, file: Path) -> None:
        """Opens on a file's folder with the cursor on the file, if it is still there."""
        if file.is_file():
            self.folder = file.parent
            self.at = next((at for at, option in enumerate(self.options()) if option.value == file), 0)

    def _typed(self) -> str:
        return os.path.join(self.folder, os.path.expanduser(self.box.text.strip().strip("'\"")))

    def _list(self, place: Path) -> list[Option]:
        """The files with a wanted ending, then the folders, then the way up."""
        try:
            is_folder = {entry.name: entry.is_dir() for entry in os.scandir(place) if not entry.name.startswith(".")}
        except (OSError, ValueError):
            is_folder = {}
        names = [name for name in is_folder if is_folder[name] or name.lower().endswith(self.endings)]
        names.sort(key=lambda name: (is_folder[name], name.casefold()))
        options = [Option(plain(name) + (os.sep if is_folder[name] else ""), place / name) for name in names]
        return [*options, Option(f"..{os.sep}", Path(os.path.abspath(place / "..")))]

    def options(self) -> list[Option]:
        place, query = os.path.split(self._typed())
        if self._listed_folder != Path(place):
            self._listed_folder, self._listing = Path(place), self._list(Path(place))
        return narrowed(self._listing, query)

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
        pasted = paste_into(self.box, text)
        if pasted and not self.takes_text:
            self.error = "Choose a file; pasted lines cannot stand for this one."
            return None
        return pasted

    def draw(self, room: int, height: int) -> list[Line]:
        options, rows = self.options(), max(1, min(12, height - 2))
        self.top = scrolled(self.top, self.at, len(options), rows)
        lines = option_lines(options, self.at, self.top, room, rows)
        return [[(str(self.folder)[-room:], "faint")], self.box.draw(room), *padded(lines, rows)]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "open"), ("type", "a name or a path, or paste"), ("backspace", "up"), ("esc", "cancel")]


def pick_trf() -> Flow:
    """Asks for a TRF, and gives what was read from it."""
    from store.imports import sheets
    from store.trf.reader import read_trf

    chosen = yield FilePicker("Import a TRF", _TRF_ENDINGS)
    return (yield Job("Reading", lambda: read_trf(sheets.file_or_paste(chosen), now().date(), new_seed())))
