"""Yes or no, one of several, and any of several."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.refusal import Refusal
from domain.basics.text import begins, fold, matches
from reports.render.cells import fit, width
from tui.dialogs.text_box import TextBox
from tui.flow import Answer, Dialog
from tui.grid import moved, scroll_mark, scrolled
from tui.lines import Line, length, padded, paragraph, paragraphs


class Confirm(Dialog):
    """A question of yes or no. A `weighty` one takes no bare Enter for yes, since n and Enter are a habit."""

    def __init__(self, *questions: str, weighty: bool = False) -> None:
        self.questions = questions
        #: The answer that Enter gives. A weighty question has none until an arrow has chosen it.
        self.marked = None if weighty else True

    def press(self, key: str) -> Answer | None:
        if key in ("left", "right"):
            self.marked = key == "left"
        elif key == "enter" and self.marked is not None:
            return Answer(self.marked)
        return Answer(key == "y") if key in ("y", "n") else None

    def _choice(self, answer: bool, word: str) -> Line:
        if self.marked is answer:
            return [(f"▸ {word[0]} {word} ", "cursor"), (" ", "")]
        return [(f"  {word[0]}", "key"), (f" {word}  ", "")]

    def draw(self, room: int, height: int) -> list[Line]:
        lines = paragraphs(self.questions, room)
        if len(lines) > height - 2:
            # A long list loses its middle, never the question at its end.
            lines = [*lines[: max(0, height - 5)], [("…", "faint")], *lines[-2:]]
        return [*lines, [], [*self._choice(True, "yes"), *self._choice(False, "no")]]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter" if self.marked else "y", "yes"), ("← →", "choose"), ("esc", "no")]


class Option(Struct, frozen=True):
    text: str
    value: Any
    #: A key that chooses the option at once.
    key: str = ""
    note: str = ""
    #: The heading that the option stands under. Neighbours in one group share it.
    group: str = ""


_HEADING = object()


def name_options(names: Mapping[int, str]) -> list[Option]:
    return [Option(name, number) for number, name in names.items()]


def numbered(options: Iterable[Option]) -> list[Option]:
    """The options, with a digit as the key of each of the first nine."""
    return [replace(option, key=str(at) if at < 10 else "") for at, option in enumerate(options, 1)]


def _under_headings(options: Sequence[Option]) -> list[Option]:
    lines: list[Option] = []
    for group, grouped in groupby(options, key=attrgetter("group")):
        if group:
            lines.append(Option(group, _HEADING))
        lines += grouped
    return lines


def option_lines(
    options: Sequence[Option], at: int, top: int, room: int, height: int, marks: Sequence[str] = ()
) -> list[Line]:
    shown = range(top, min(len(options), top + height))
    notes = max((width(options[index].note) for index in shown), default=0)
    texts = max((width(options[index].text) for index in shown), default=0)
    keys = max((len(options[index].key) for index in shown), default=0)
    lines: list[Line] = []
    for index in shown:
        option = options[index]
        key = f"{option.key:>{keys}}  " if keys else ""
        lead = marks[index] if marks else key
        left = room - 2 - len(lead)
        size = min(texts + 2, max(left - notes, left // 3)) if notes else left
        text, note = fit(option.text, size - 1) + " ", fit(option.note, left - size)
        more = scroll_mark(index, shown, range(len(options)))
        if option.value is _HEADING:
            rule = "─" * (room - 3 - width(option.text))
            lines.append([(f"{more} ", "faint"), (f"{option.text} ", "accent"), (rule, "faint")])
        elif index == at:
            lines.append([(f"▸ {lead}{text}{note}", "cursor")])
        else:
            lines.append([(f"{more} ", "faint"), (lead, "key"), (text, ""), (note, "faint")])
    return lines


def _lead(text: str, room: int) -> list[Line]:
    return [*paragraph(text, room), []] if text else []


def values_line(values: Sequence[str], chosen: str, room: int) -> Line:
    """A line of values with the chosen one marked. If not all fit, those around the chosen one show."""
    words = [(f"[{value}]", "key") if value == chosen else (f" {value} ", "faint") for value in values]
    if length(words) <= room:
        return words
    most = max(1, (room - 2) // max(width(text) for text, _ in words))
    first = max(0, min(values.index(chosen) - most // 2, len(words) - most))
    before, beyond = "…" if first else "", "…" if first + most < len(words) else ""
    return [(before, "faint"), *words[first : first + most], (beyond, "faint")]


class Menu(Dialog):
    """A choice of one option. With `search`, typing narrows the options.

    ← → and tab cycle through the values of `settings`, which are kept in `chosen`. A number can be typed too.
    """

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        lead: str = "",
        search: bool = False,
        settings: Mapping[str, Sequence[str]] | None = None,
        chosen: dict[str, str] | None = None,
    ) -> None:
        self.title, self.options, self.lead, self.shown = title, options, lead, list(options)
        self.box = TextBox() if search else None
        self.takes_typing = search
        self.settings, self.chosen = settings or {}, chosen or {}
        self.width = 76 if any(option.note for option in options) else 64
        self.at = self.top = 0
        #: The name of the setting whose values are numbers, if there is one.
        self.numeric = next((name for name, values in self.settings.items() if values[0].isdecimal()), None)
        self.digits = ""
        #: Gives the options that a typed text finds, which need not be among the listed ones.
        self.found_by: Callable[[str], list[Option]] = partial(narrowed, options)

    def _type_digit(self, name: str, digit: str) -> None:
        values = self.settings[name]
        is_full = len(self.digits) >= len(values[-1])
        self.digits = digit if is_full else self.digits + digit
        if self.digits in values:
            self.chosen[name] = self.digits
        elif not any(value.startswith(self.digits) for value in values):
            self._require_number()

    def _require_number(self) -> None:
        """Refuses a typed number that is not on offer, so that the choice does not fall on another."""
        if self.numeric and self.digits and self.digits not in (values := self.settings[self.numeric]):
            on_offer = f"{values[0]} to {values[-1]}" if len(values) > 1 else values[0]
            raise Refusal(f"{self.numeric.title()} {self.digits} is not on offer; choose {on_offer}.")

    def _choose(self, option: Option) -> Answer:
        self._require_number()
        return Answer(option.value)

    def _cycle_setting(self, key: str) -> None:
        """The arrows change the first setting, and tab the last."""
        name, values = list(self.settings.items())[-1 if key == "tab" else 0]
        step = -1 if key == "left" else 1
        self.chosen[name], self.digits = values[(values.index(self.chosen[name]) + step) % len(values)], ""

    def press(self, key: str) -> Answer | None:
        if key == "enter":
            return self._choose(self.shown[self.at]) if self.shown else None
        if option := next((option for option in self.options if option.key == key), None):
            return self._choose(option)
        if self.numeric and key.isdecimal():
            self._type_digit(self.numeric, key)
        elif self.numeric and key == "backspace":
            self.digits = ""
        elif self.settings and key in ("left", "right", "tab"):
            self._cycle_setting(key)
        elif not (self.box and len(key) == 1) and (at := moved(key, self.at, len(self.shown), 10)) is not None:
            self.at = at
        elif self.box:
            self.box.press(key)
            self._narrow(self.box.text)
        return None

    def paste(self, text: str) -> None:
        if self.box:
            self.box.paste(text)
            self._narrow(self.box.text)

    def _narrow(self, query: str) -> None:
        self.shown = self.found_by(query) if query else list(self.options)
        self.at = 0

    def draw(self, room: int, height: int) -> list[Line]:
        head = _lead(self.lead, room) + ([self.box.draw(room)] if self.box else [])
        foot: list[Line] = [[]] if self.settings else []
        for name, values in self.settings.items():
            foot.append([(f"  {name.title():8}", ""), *values_line(values, self.chosen[name], room - 10)])
        everything = _under_headings(self.options)
        rows = max(1, min(len(everything), height - len(head) - len(foot)))
        listed = self.shown if self.box and self.box.text else everything
        at = next((at for at, option in enumerate(listed) if option is self.shown[self.at]), 0) if self.shown else 0
        # The first choice shows with its heading.
        self.top = scrolled(self.top if self.at else 0, at, len(listed), rows)
        lines = option_lines(listed, at, self.top, room, rows) or [[("  Nothing matches.", "faint")]]
        return [*head, *padded(lines, rows), *foot]

    def hints(self) -> list[tuple[str, str]]:
        cycles = list(zip(("← → 1-9" if self.numeric else "← →", "tab"), self.settings, strict=False))
        typing = [("type", "to narrow")] if self.box else []
        return [("enter", "choose"), *typing, *cycles, ("esc", "cancel")]


def narrowed(options: Sequence[Option], query: str) -> list[Option]:
    """The options that match a query. First come those that begin with it, then those with a later word that does."""
    hits = [option for option in options if matches(query, option.text)]
    start = fold(query).strip()
    return sorted(hits, key=lambda option: (not fold(option.text).startswith(start), not begins(query, option.text)))


class Ticks(Dialog):
    width = 76

    def __init__(self, title: str, options: Sequence[Option], ticked: Sequence[Any] = (), lead: str = "") -> None:
        self.title, self.options, self.ticked, self.lead = title, options, set(ticked), lead
        self.at = self.top = 0

    def press(self, key: str) -> Answer | None:
        if key == "enter":
            return Answer([option.value for option in self.options if option.value in self.ticked])
        if key in (" ", "right") and self.options:
            self.ticked ^= {self.options[self.at].value}
            key = "down"
        at = moved(key, self.at, len(self.options), 10)
        self.at = self.at if at is None else at
        return None

    def draw(self, room: int, height: int) -> list[Line]:
        head = _lead(self.lead, room)
        rows = max(1, height - len(head))
        self.top = scrolled(self.top, self.at, len(self.options), rows)
        marks = ["[✓] " if option.value in self.ticked else "[ ] " for option in self.options]
        return [*head, *option_lines(self.options, self.at, self.top, room, rows, marks)]

    def hints(self) -> list[tuple[str, str]]:
        return [("space →", "tick"), ("enter", f"go on ({len(self.ticked)} ticked)"), ("esc", "cancel")]


class NamesList(Ticks):
    """Names to tick, for a form's field that has them with semicolons between."""

    def __init__(self, lead: str, names: Sequence[str], typed: str) -> None:
        ticked = [name.strip() for name in typed.split(";") if name.strip()]
        super().__init__("", [Option(name, name) for name in dict.fromkeys([*ticked, *names])], ticked, lead)

    def press(self, key: str) -> Answer | None:
        answer = super().press(key)
        return answer and Answer("; ".join(answer.value))
