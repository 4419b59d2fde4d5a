"""A small table to type in, below a few settings."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from domain.basics.refusal import Refusal
from reports.render.cells import fit
from tui.dialogs.text_box import TextBox
from tui.flow import Answer, Dialog
from tui.grid import scrolled
from tui.lines import Line, padded, paragraph

_LABEL, _CELL, _EXPLANATION_LINES = 18, 10, 3


class CellRow(Struct):
    #: The key of the setting that the row stands for.
    key: str
    label: str
    cells: list[str]
    #: Whether the row holds one value, rather than a cell for each column. ← and → go through its `choices`.
    is_setting: bool = False
    choices: Sequence[str] = ()
    #: Whether the row's label is typed too. The table always ends with an empty row of this kind.
    is_named: bool = False

    @property
    def filled(self) -> list[str]:
        cells = [cell.strip() for cell in self.cells]
        while cells and not cells[-1]:
            cells.pop()
        return cells


#: Says what all the rows come to, as seen from the row that the cursor is in.
Explain = Callable[[list[CellRow], CellRow], str]


class Cells(Dialog):
    """A table in which typing replaces a cell, and backspace mends it. The answer is the rows."""

    width = 80
    takes_typing = True

    def __init__(self, title: str, rows: list[CellRow], heading: Callable[[int], str], explain: Explain) -> None:
        self.title, self.rows, self.heading, self.explain = title, rows, heading, explain
        self.at = self.top = self.left = 0
        #: The cursor's column. -1 is the label.
        self.column = 0
        self.box = TextBox()
        self._go(0, 0)

    @property
    def row(self) -> CellRow:
        return self.rows[self.at]

    def _go(self, at: int, column: int) -> None:
        self.at = at % len(self.rows)
        row = self.row
        last_cell = len(row.filled) if row.label else -1
        first = -1 if row.is_named else 0
        last = 0 if row.is_setting else last_cell
        self.column = max(first, min(column, last))
        row.cells += [""] * (self.column + 1 - len(row.cells))
        self.box.set(row.label if self.column < 0 else row.cells[self.column])

    def _keep(self) -> None:
        if self.column < 0:
            self.row.label = self.box.text
        else:
            self.row.cells[self.column] = self.box.text
        if self.rows[-1].is_named and self.rows[-1].label:
            self.rows.append(CellRow(self.rows[-1].key, "", [], is_named=True))

    def refuse(self, refusal: Refusal) -> None:
        self.error = str(refusal)
        if refusal.field and refusal.field != self.row.key:
            self._go(next((at for at, row in enumerate(self.rows) if row.key == refusal.field), self.at), 0)

    def press(self, key: str) -> Answer | None:
        choices, across = self.row.choices, {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        if key == "enter":
            return Answer(self.rows)
        if key in ("up", "down"):
            self._go(self.at + (1 if key == "down" else -1), self.column)
        elif choices:
            at = choices.index(self.box.text) + across.get(key, 1 if key == " " else 0)
            self.box.set(next((word for word in choices if word.startswith(key)), choices[at % len(choices)]))
        elif key in across and not self.row.is_setting:
            self._go(self.at, self.column + across[key])
        else:
            self.box.press(key)
        self._keep()
        return None

    def paste(self, text: str) -> None:
        if not self.row.choices:
            self.box.paste(text)
            self._keep()

    def _line(self, row: CellRow, columns: range, room: int) -> Line:
        here = row is self.row
        usual = "" if row.label else "faint"
        label: Line = [(fit(row.label or "another category", _LABEL), "key" if here else usual)]
        if here and self.column < 0:
            label = self.box.draw(_LABEL)
        line: Line = [("▸ " if here else "  ", "key"), *label, (" ", "")]
        if row.is_setting:
            typing = [(f"‹ {self.box.text} ›", "caret")] if row.choices else self.box.draw(room - _LABEL - 3)
            return line + (typing if here else [(row.cells[0], "")])
        for column in columns:
            text = row.cells[column] if column < len(row.cells) else ""
            line += self.box.draw(_CELL) if here and column == self.column else [(fit(text, _CELL), "")]
            line.append((" ", ""))
        return [*line, ("…", "faint")] if len(row.filled) > columns.stop else line

    def draw(self, room: int, height: int) -> list[Line]:
        across = max(1, (room - _LABEL - 4) // (_CELL + 1))
        self.left = max(0, min(self.left, self.column), self.column - across + 1)
        columns = range(self.left, self.left + across)
        lines = [self._line(row, columns, room) for row in self.rows]
        settings = sum(row.is_setting for row in self.rows)
        headings = "".join(fit(self.heading(column), _CELL + 1) for column in columns)
        lines[settings:settings] = [[], [(" " * (_LABEL + 3) + headings, "faint")]]
        shown = max(1, min(len(lines), height - _EXPLANATION_LINES - 1))
        self.top = scrolled(self.top, self.at if self.at < settings else self.at + 2, len(lines), shown)
        explanation = paragraph(self.explain(self.rows, self.row), room, "faint")
        return [*lines[self.top : self.top + shown], [], *padded(explanation, _EXPLANATION_LINES)]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "save"), ("↑ ↓ ← →", "move"), ("type", "to change"), ("del", "empty"), ("esc", "cancel")]
