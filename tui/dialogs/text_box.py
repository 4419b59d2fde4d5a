"""One line of typing."""

from domain.basics import limits
from domain.basics.text import clean
from reports.render.cells import fit, width
from tui.lines import Line


class TextBox:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        """Puts in a text and selects it. Typing then replaces the text; an arrow key keeps it for editing."""
        self.text, self.at, self.selected = text, len(text), bool(text)

    def insert(self, text: str) -> None:
        if self.selected:
            self.set("")
        text = text[: max(0, limits.NOTE + 1 - len(self.text))]
        self.text, self.at = self.text[: self.at] + text + self.text[self.at :], self.at + len(text)

    def paste(self, text: str) -> None:
        self.insert(clean(text))

    def press(self, key: str) -> None:
        end = len(self.text)
        moves = {"left": self.at - 1, "right": self.at + 1, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.at, self.selected = max(0, min(end, moves[key])), False
        elif key == "ctrl+u" or (self.selected and key == "delete"):
            self.set("")
        elif key == "backspace":
            self._remove(max(0, self.at - 1), self.at)
        elif key == "delete":
            self._remove(self.at, self.at + 1)
        elif key == "ctrl+w":
            self._remove(self.text.rfind(" ", 0, max(0, self.at - 1)) + 1, self.at)

    def _remove(self, start: int, end: int) -> None:
        self.text, self.at, self.selected = self.text[:start] + self.text[end:], start, False

    def draw(self, room: int) -> Line:
        if self.selected:
            shown = fit(self.text, room).rstrip()
            return [(shown, "caret"), (" " * (room - width(shown)), "field")]
        before = self.text[max(0, self.at - room) : self.at]
        while before and width(before) > room - 2:
            before = before[1:]
        caret = self.text[self.at : self.at + 1] or " "
        rest = fit(self.text[self.at + 1 :], max(0, room - width(before + caret)))
        return [(before, "field"), (caret, "caret"), (rest, "field")]
