"""A bracket that fills its page, with every name whole and in one size."""

from itertools import accumulate

from reports.render.cells import plain
from reports.render.pdf.fonts import BOLD, REGULAR
from reports.render.pdf.paper import ACCENT, FAINT, INK, MARGIN, Paper
from reports.render.pdf.scripts import measure
from reports.table import Branch, Tree

#: The largest type, and the scale of the type for notes and for seats that are not yet filled.
_LARGEST, _SMALL = 24.0, 0.7
#: The narrowest column leaves room to write a name in, in multiples of the type's size.
_NARROWEST = 5.5
#: The room after a name, for the letter of its match.
_BESIDE = 1.8
_HEADINGS = 22


def _widths(tree: Tree) -> list[float]:
    widths = [_NARROWEST] * len(tree.headings)
    for line in tree.lines:
        needed = measure(plain(line.brief or line.text)) * (1 if line.known else _SMALL) + _BESIDE
        widths[line.column] = max(widths[line.column], needed)
    return widths


def _size(paper: Paper, tree: Tree, wide: bool) -> float:
    """The largest type in which the tree fits the page. Names in one column are at least two rows apart."""
    room, height = paper.space(wide)
    return min(_LARGEST, room / sum(_widths(tree)), 1.45 * (height - _HEADINGS) / (len(tree.lines) + 1))


def _label(paper: Paper, line: Branch, x: float, y: float, size: float) -> None:
    name_size, colour = (size, INK) if line.known else (size * _SMALL, FAINT)
    paper.write(line.brief or line.text, x + size * 0.35, y + size * 0.24, name_size, REGULAR, colour)
    paper.write(line.note, x + size * 0.35, y - size * 0.8, size * _SMALL, colour=FAINT)
    if line.reference:
        small = size * 0.6
        paper.write(line.reference, x - 43, y - small * 0.35, small, BOLD, ACCENT, 40, ">")


def draw(paper: Paper, tree: Tree) -> None:
    wide = _size(paper, tree, True) > 1.05 * _size(paper, tree, False)
    size, widths = _size(paper, tree, wide), _widths(tree)
    paper.new_page(tree.title, wide)
    spare = (paper.room - size * sum(widths)) / len(widths)
    lefts = list(accumulate((width * size + spare for width in widths), initial=float(MARGIN)))
    fitting = min((lefts[at + 1] - lefts[at] - 8) / measure(text, BOLD) for at, text in enumerate(tree.headings))
    for left, heading in zip(lefts, tree.headings, strict=False):
        paper.write(heading, left + 3, paper.y - 14, min(11, fitting), BOLD, FAINT)
    pitch = (paper.space(wide)[1] - _HEADINGS) / (len(tree.lines) + 1)
    top = paper.y - _HEADINGS - pitch - min(pitch, size * 0.6)
    paper.canvas.setStrokeColorRGB(*FAINT)
    paper.canvas.setLineWidth(0.8)
    for line in tree.lines:
        x, y = lefts[line.column], top - line.row * pitch
        paper.canvas.line(x, y, lefts[line.column + 1], y)
        if line.joins:
            paper.canvas.line(x, top - line.joins[0] * pitch, x, top - line.joins[1] * pitch)
        _label(paper, line, x, y, size)
