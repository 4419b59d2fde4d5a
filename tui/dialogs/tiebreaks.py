"""Choosing tie-breaks from a list, and putting them in order."""

from collections.abc import Sequence

from domain.basics.text import capital
from domain.criteria.offered import Choice, described
from tui.dialogs.choices import Option, option_lines
from tui.flow import Answer, Dialog
from tui.grid import moved, scrolled
from tui.lines import Line, padded, paragraph

_SENTENCE_LINES = 2


class Tiebreaks(Dialog):
    """A list of tie-breaks with the chosen ones first, in order. The answer is their codes, with commas between."""

    def __init__(self, offered: Sequence[Choice], typed: str) -> None:
        self.chosen = list(dict.fromkeys(typed.replace(",", " ").split()))
        self._offered = list(dict.fromkeys([*(choice.code for choice in offered), *self.chosen]))
        self.at = self.top = 0

    @property
    def _codes(self) -> list[str]:
        return [*self.chosen, *(code for code in self._offered if code not in self.chosen)]

    def press(self, key: str) -> Answer | None:
        code, last = self._codes[self.at], len(self.chosen) - 1
        if key == "enter":
            return Answer(", ".join(self.chosen))
        if code not in self.chosen and key in (" ", "left"):
            self.chosen.append(code)
        elif code in self.chosen and (key == " " or (key == "right" and self.at == last)):
            self.chosen.remove(code)
            self.at = min(self.at, last)
            return None
        elif code in self.chosen and key in ("left", "right"):
            self.chosen.insert(max(0, self.at + (1 if key == "right" else -1)), self.chosen.pop(self.at))
        elif (at := moved(key, self.at, len(self._codes), 10)) is not None:
            code = self._codes[at]
        self.at = self._codes.index(code)
        return None

    def draw(self, room: int, height: int) -> list[Line]:
        choices, rows = [described(code) for code in self._codes], max(1, height - _SENTENCE_LINES - 1)
        options = [Option(capital(choice.title), choice.code, note=choice.code) for choice in choices]
        marks = [f"{at + 1:>2}. " if at < len(self.chosen) else "    " for at in range(len(options))]
        self.top = scrolled(self.top, self.at, len(options), rows)
        sentence = padded(paragraph(choices[self.at].sentence, room), _SENTENCE_LINES)
        return [*padded(option_lines(options, self.at, self.top, room, rows, marks), rows), [], *sentence]

    def hints(self) -> list[tuple[str, str]]:
        return [("space", "use or drop"), ("←", "earlier"), ("→", "later"), ("enter", "done"), ("esc", "back")]
