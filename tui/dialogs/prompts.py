"""Short questions: the next key, a search, and a name with suggestions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from domain.basics.refusal import Refusal
from tui.dialogs.choices import Option, option_lines
from tui.dialogs.text_box import TextBox
from tui.flow import Answer, Dialog
from tui.lines import Line, paragraph

MOST_HITS = 20


class NextKey(Dialog):
    """The second key of two. Any other cancels."""

    inline = True

    def __init__(self, question: str, answers: Mapping[str, str]) -> None:
        self.question, self.answers = question, answers

    def press(self, key: str) -> Answer:
        return Answer(key if key in self.answers else None)

    def draw(self, room: int, height: int) -> list[Line]:
        return [[(f" {self.question}", "key")]]

    def hints(self) -> list[tuple[str, str]]:
        return [*self.answers.items(), ("esc", "cancel")]


class Find(Dialog):
    """Moves the cursor as the organiser types."""

    inline = takes_typing = True

    def __init__(
        self,
        start: Any,
        hits: Callable[[str], Iterator[Any]],
        go: Callable[[Any], None],
        lead: str = "",
        where: Callable[[Any], str] = lambda _: "",
    ) -> None:
        """`lead` is said above the search. `where` names the place of a hit that is away from the start."""
        self.start, self.hits, self.go, self.lead, self.where = start, hits, go, lead, where
        self.box, self.found, self.at = TextBox(), list[Any](), 0

    def press(self, key: str) -> Answer | None:
        if key == "enter":
            # Staying open keeps a result key from landing on whatever row the cursor was on.
            if self.box.text.strip() and not self.found:
                raise Refusal("nothing matches")
            return Answer()
        if key in ("down", "tab", "up"):
            self.at += -1 if key == "up" else 1
        else:
            self.box.press(key)
            self.go(self.start)
            self.found, self.at = (
                list(islice(self.hits(self.box.text), MOST_HITS)) if self.box.text.strip() else [],
                0,
            )
        if self.found:
            self.go(self.found[self.at % len(self.found)])
        return None

    def cancelled(self) -> None:
        self.go(self.start)

    def draw(self, room: int, height: int) -> list[Line]:
        more = "+" if len(self.found) == MOST_HITS else ""
        tally = f"{self.at % len(self.found) + 1} of {len(self.found)}{more}" if self.found else ""
        note = ("nothing matches", "warn") if self.box.text.strip() and not self.found else (tally, "faint")
        elsewhere = self.where(self.found[self.at % len(self.found)]) if self.found else ""
        line = [(" Find ", "key"), *self.box.draw(max(4, min(30, room - 24))), ("  ", ""), note]
        return [*paragraph(self.lead, room - 1, "warn", " "), [*line, (f"  {elsewhere}", "warn")]]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "stay there"), ("↓", "next match"), ("esc", "go back")]


class Pasted(str):
    """Several lines, pasted at once."""


def paste_into(box: TextBox, text: str) -> Answer | None:
    """One line is typed; several are an answer of their own."""
    if len(text.strip().splitlines()) > 1:
        return Answer(Pasted(text))
    box.paste(text)
    return None


class Suggest(Dialog):
    """Type, and take the marked suggestion. Enter on an empty line answers None."""

    width = 72
    takes_typing = True

    def __init__(self, title: str, suggest: Callable[[str], Sequence[Option]], prompt: str, rows: int = 5) -> None:
        self.title, self.suggest, self.prompt, self.rows = title, suggest, prompt, rows
        self.box, self.said, self.at = TextBox(), "", 0
        #: Further keys that take the suggestion, with their labels, and the key that took the last one.
        self.other_keys: dict[str, str] = {}
        self.taken_by = "enter"

    def options(self) -> Sequence[Option]:
        return self.suggest(self.box.text)[: self.rows] if self.box.text.strip() else []

    def again(self, said: str) -> None:
        self.box.set("")
        self.said, self.at = said, 0

    def refuse(self, why: str) -> None:
        """The text stays for mending, but the next name typed replaces it."""
        self.box.set(self.box.text)
        self.error, self.said = why, ""

    def press(self, key: str) -> Answer | None:
        if key == "enter" or (key in self.other_keys and self.box.text.strip()):
            options, self.taken_by = self.options(), key
            if self.box.text.strip() and not options:
                self.refuse(f"Nobody matches '{self.box.text}'.")
                return None
            value: Any = options[min(self.at, len(options) - 1)].value if options else None
            return Answer(value)
        if key in ("down", "tab", "up"):
            self.at = (self.at + (-1 if key == "up" else 1)) % max(1, len(self.options()))
        else:
            self.box.press(key)
            self.at = 0
        return None

    def paste(self, text: str) -> Answer | None:
        self.at = 0
        return paste_into(self.box, text)

    def draw(self, room: int, height: int) -> list[Line]:
        lines = option_lines(self.options(), self.at, 0, room, self.rows) or paragraph(self.prompt, room, "faint", "  ")
        said = paragraph(self.said, room)[:3]
        return [self.box.draw(room), *lines, *[[]] * (self.rows - len(lines) - len(said) + 1), *said]

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("enter", "take it" if self.box.text.strip() else "done"),
            *self.other_keys.items(),
            ("↑ ↓", "choose"),
            ("esc", "close"),
        ]
