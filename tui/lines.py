"""The one widget that draws. It repaints only the lines that changed, and never reads text as markup."""

from collections.abc import Iterable

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from reports.render.cells import fit, plain, width, wrap

#: A line is a list of pieces, each a text and the name of its style.
Line = list[tuple[str, str]]

# Mid tones, which read on light and dark alike. Whatever colour marks, reverse video or a sign marks too.
STYLES = {
    "": Style(),
    "bold": Style(bold=True),
    "faint": Style(color="color(244)"),
    "accent": Style(color="color(31)"),
    "key": Style(color="color(31)", bold=True),
    "cursor": Style(color="color(31)", reverse=True, bold=True),
    "caret": Style(reverse=True),
    "field": Style(underline=True),
    # A camera needs a QR code dark on light, whatever the terminal's own colours.
    "code": Style(color="color(231)", bgcolor="color(16)"),
    "warn": Style(color="color(166)", bold=True),
}


def length(line: Line) -> int:
    return sum(width(text) for text, _ in line)


def cropped(line: Line, room: int) -> Line:
    """A line cut or padded to exactly `room` cells."""
    kept: Line = []
    for text, style in line:
        if width(text) > room:
            return [*kept, (fit(text, room), style)]
        kept.append((text, style))
        room -= width(text)
    return [*kept, (" " * room, "")]


def spread(left: Line, right: Line, room: int) -> Line:
    """A line with one part at each end. The right part is dropped only if it would take most of the line."""
    return cropped(left, room) if 2 * length(right) > room + 8 else [*cropped(left, room - length(right)), *right]


def rule(room: int) -> Line:
    return [("─" * room, "faint")]


def paragraph(text: str, room: int, style: str = "", indent: str = "") -> list[Line]:
    return [[(indent + part, style)] for part in wrap(text, room - len(indent))] if text else []


def paragraphs(texts: Iterable[str], room: int, style: str = "", indent: str = "") -> list[Line]:
    return [line for text in texts for line in paragraph(text, room, style, indent)]


def padded(lines: list[Line], height: int) -> list[Line]:
    """Lines cut or padded to exactly `height`."""
    return lines[:height] + [[]] * (height - len(lines))


def with_foot(lines: list[Line], foot: list[Line], height: int) -> list[Line]:
    """The lines, and as many empty ones as bring `foot` to the bottom of `height`."""
    return [*lines, *[[]] * (height - len(lines) - len(foot)), *foot]


def centred_in_height(lines: list[Line], height: int) -> list[Line]:
    """The lines centred in `height`, to stand beside a picture that is so high."""
    return padded([[]] * ((height - len(lines)) // 2) + lines, height)


def hints(pairs: list[tuple[str, str]], room: int, kept: int = 1) -> Line:
    """A line of keys and what they do. Where not all fit, the last `kept` still show."""
    pieces = [[(key, "key"), (f" {label}  ", "faint")] for key, label in pairs]
    while len(pieces) > kept and sum(map(length, pieces)) > room + 2:
        del pieces[-1 - kept]
    line = [piece for pair in pieces for piece in pair]
    return [*line[:-1], (line[-1][0].rstrip(), "faint")] if line else []


class Lines(Widget):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []

    def show(self, lines: list[Line]) -> None:
        before, self.lines = self.lines, lines
        if len(before) != len(lines):
            self.refresh()
            return
        rows = enumerate(zip(before, lines, strict=True))
        if changed := [Region(0, y, self._reach(old, new), 1) for y, (old, new) in rows if old != new]:
            self.refresh(*changed)

    def _reach(self, old: Line, new: Line) -> int:
        """How far from the left two lines differ. The tail that they share is not sent again."""
        shared = 0
        while shared < min(len(old), len(new)) and old[-1 - shared] == new[-1 - shared]:
            shared += 1
        return length(new[: len(new) - shared]) if length(old) == length(new) else self.size.width

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else []
        segments = [Segment(plain(text), STYLES[style]) for text, style in line if text]
        return Strip(segments).simplify().adjust_cell_length(self.size.width, STYLES[""])
