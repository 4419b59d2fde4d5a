"""The help: first what to do now, and a page further all the keys."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tui.dialogs.viewer import Viewer
from tui.flow import Answer, Flow
from tui.keys import MOVES, Key
from tui.lines import Line, paragraph

_KEY_WIDTH = 7


class Step(Struct, frozen=True):
    """A line of the first help screen."""

    keys: str
    text: str


class FirstSteps(Struct, frozen=True):
    title: str
    steps: Sequence[Step]
    #: What there is to do just now.
    lead: str = ""


def _lines(keys: str, text: str, room: int) -> list[Line]:
    first, *rest = paragraph(text, room - _KEY_WIDTH - 2)
    return [[(f"{keys:>{_KEY_WIDTH}}  ", "key"), *first], *([(" " * (_KEY_WIDTH + 2), ""), *line] for line in rest)]


class _FirstPage(Viewer):
    def press(self, key: str) -> Answer | None:
        return Answer("?") if key in ("pagedown", "right") else super().press(key)

    def hints(self) -> list[tuple[str, str]]:
        return [("?", "all the keys"), ("esc", "close")]


def show(first: FirstSteps, by_scope: Mapping[str, Sequence[Key]]) -> Flow:
    def first_page(room: int) -> list[Line]:
        lead = [*paragraph(first.lead, room, "bold"), []] if first.lead else []
        return lead + [line for step in first.steps for line in _lines(step.keys, step.text, room)]

    def every_key(room: int) -> list[Line]:
        lines: list[Line] = []
        for scope, keys in by_scope.items():
            lines += [[(scope, "bold")], *(line for key in keys for line in _lines(key.shown, key.help, room)), []]
        return [*lines, [(MOVES, "faint")]]

    if (yield _FirstPage(first.title, first_page)) == "?":
        yield Viewer("All the keys", every_key)
