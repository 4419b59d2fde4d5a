"""Short questions: the next key, a search, and a name with suggestions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from domain.basics.refusal import Refusal
from tui.dialogs.choices import Option, option_lines
from tui.dialogs.text_box import TextBox
from tui.flow import Answer, Dialog
from tui.lines import Line, paragraph, with_foot

MOST_HITS = 20


class NextKey(Dialog):
    """Asks for the second key of two. A key that is not among `answers` gives None."""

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
    """A search that moves the cursor as the organiser types."""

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
        self.box, self.places, self.at = TextBox(), list[Any](), 0

    def press(self, key: str) -> Answer | None:
        if key == "enter":
            # Staying open keeps a result key from landing on whatever row the cursor was on.
            if self.box.text.strip() and not self.places:
                raise Refusal("nothing matches")
            return Answer()
        if key in ("down", "tab", "up"):
            self.at += -1 if key == "up" else 1
            self._go_to_the_hit()
        else:
            self.box.press(key)
            self._search()
        return None

    def paste(self, text: str) -> None:
        self.box.paste(text)
        self._search()

    def _search(self) -> None:
        self.go(self.start)
        self.places = list(islice(self.hits(self.box.text), MOST_HITS)) if self.box.text.strip() else []
        self.at = 0
        self._go_to_the_hit()

    def _go_to_the_hit(self) -> None:
        if self.places:
            self.go(self.places[self.at % len(self.places)])

    def cancelled(self) -> None:
        self.go(self.start)

    def draw(self, room: int, height: int) -> list[Line]:
        more = "+" if len(self.places) == MOST_HITS else ""
        tally = f"{self.at % len(self.places) + 1} of {len(self.places)}{more}" if self.places else ""
        note = ("nothing matches", "warn") if self.box.text.strip() and not self.places else (tally, "faint")
        elsewhere = self.where(self.places[self.at % len(self.places)]) if self.places else ""
        line = [(" Find ", "key"), *self.box.draw(max(4, min(30, room - 24))), ("  ", ""), note]
        return [*paragraph(self.lead, room - 1, "warn", " "), [*line, (f"  {elsewhere}", "warn")]]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "stay there"), ("↓", "next match"), ("esc", "go back")]


class Pasted(str):
    """Several lines, pasted at once."""


def paste_into(box: TextBox, text: str) -> Answer | None:
    """Types a pasted line into a box. Several lines are not typed, but become the dialog's answer."""
    if len(text.strip().splitlines()) > 1:
        return Answer(Pasted(text))
    box.paste(text)
    return None


class Suggest(Dialog):
    """A line to type in, with suggestions. The answer is the marked one's value, or None for an empty line."""

    width = 72
    takes_typing = True

    def __init__(self, title: str, suggest: Callable[[str], Sequence[Option]], prompt: str, rows: int = 5) -> None:
        self.title, self.suggest, self.prompt, self.rows = title, suggest, prompt, rows
        self.box, self.said, self.at = TextBox(), "", 0
        #: Further keys that take the suggestion, with their labels.
        self.other_keys: dict[str, str] = {}
        #: The key that took the last suggestion.
        self.taken_by = "enter"

    def options(self) -> Sequence[Option]:
        return self.suggest(self.box.text)[: self.rows] if self.box.text.strip() else []

    def again(self, said: str) -> None:
        self.box.set("")
        self.said, self.at = said, 0

    def refuse(self, why: str) -> None:
        """Says why the text was refused. The text stays for mending, but the next name typed replaces it."""
        self.box.set(self.box.text)
        self.error, self.said = why, ""

    def press(self, key: str) -> Answer | None:
        if key == "enter" or (key in self.other_keys and self.box.text.strip()):
            options, self.taken_by = self.options(), key
            if self.box.text.strip() and not options:
                self.refuse(f"Nobody matches '{self.box.text}'.")
                return None
            return Answer(options[min(self.at, len(options) - 1)].value if options else None)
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
        return [self.box.draw(room), *with_foot(lines, said, self.rows + 1)]

    def hints(self) -> list[tuple[str, str]]:
        enter = "take it" if self.box.text.strip() else "done"
        return [("enter", enter), *self.other_keys.items(), ("↑ ↓", "choose"), ("esc", "close")]
