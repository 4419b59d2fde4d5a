"""What is cut from a sheet: result slips, and name cards that fold to stand on a table."""

from collections.abc import Sequence

from reports.render.cells import plain
from reports.render.pdf.fonts import BOLD
from reports.render.pdf.paper import FAINT, MARGIN, Paper, wrapped
from reports.render.pdf.scripts import measure
from reports.table import Column, Table

_SLIP_HEAD, _SLIP_FOOT, _ROW = 58, 12, 28
_BOX, _NAME, _SIGNATURE, _GAP, _SIZE = 30, 150, 90, 10, 13.0
_CARDS_ON_A_PAGE = 3


def _lead(paper: Paper, slip: Table) -> list[str]:
    return wrapped(plain(slip.lead), (paper.room - _title_width(slip)) / 9)


def _title_width(slip: Table) -> float:
    return min(260, measure(plain(slip.title), BOLD) * 20) + 16


def _slip_height(paper: Paper, slip: Table) -> float:
    further_lines = max(0, len(_lead(paper, slip)) - 2)
    return _SLIP_HEAD + 11 * further_lines + _ROW * len(slip.rows) + 20 * len(slip.notes) + _SLIP_FOOT


def _slip_widths(slip: Table, room: float) -> list[float]:
    """The widths of a slip's columns. Names and signatures give way to a long grid, and then its boxes narrow."""

    def needed(column: Column) -> float:
        texts = [plain(column.text(row)) for row in slip.rows]
        if column.boxes:
            return max(_BOX * len(text.split()) for text in texts)
        if column.elastic:
            return _NAME
        return max(measure(text) * _SIZE for text in texts) if any(texts) else _SIGNATURE

    widths = [
        needed(column) if column.elastic else max(needed(column), measure(column.title, BOLD) * 8)
        for column in slip.columns
    ]
    spare = room - sum(widths) - _GAP * (len(widths) - 1)
    giving = [at for at, column in enumerate(slip.columns) if widths[at] > 70 or column.elastic]
    if spare > 0:
        giving = [at for at in giving if not slip.columns[at].boxes]
    shared = sum(widths[at] for at in giving)
    return [width + spare * width / shared if at in giving else width for at, width in enumerate(widths)]


def _slip(paper: Paper, slip: Table) -> None:
    top, lead = paper.y, _lead(paper, slip)
    paper.write(slip.title, MARGIN, top - 32, 20, BOLD, room=_title_width(slip) - 16)
    for at, line in enumerate(lead):
        paper.write(line, MARGIN + _title_width(slip), top - (22 if len(lead) > 1 else 32) - 11 * at, 9)
    top -= _SLIP_HEAD + 11 * max(0, len(lead) - 2)
    x = float(MARGIN)
    for column, width in zip(slip.columns, _slip_widths(slip, paper.room), strict=True):
        paper.write(column.title, x, top + 4, 11 if column.elastic else 8, BOLD, FAINT, width)
        for at, row in enumerate(slip.rows, 1):
            y, boxes = top - at * _ROW, column.boxed(row) if column.boxes else []
            for step, (label, value) in enumerate(boxes):
                across = min(width / len(boxes), _BOX if len(boxes) > 1 else 1.5 * _BOX)
                paper.box(label, value, x + step * across, y, across, _ROW)
            if not any(map(column.text, slip.rows)):
                paper.fill(x, y + 3, width, 0.5, FAINT)
            elif not boxes:
                _name(paper, plain(column.text(row)), x, y, width, column.align)
        x += width + _GAP
    for at, note in enumerate(slip.notes, 1):
        paper.write(note, MARGIN, top - _ROW * len(slip.rows) - 20 * at, 9, room=paper.room)


def _name(paper: Paper, text: str, x: float, y: float, room: float, align: str) -> None:
    """Writes a name within a row's height: on one line, or smaller on two."""
    size = _SIZE
    while len(lines := wrapped(text, room / size)) * size * 1.1 > _ROW:
        size *= 0.9
    for at, line in enumerate(lines):
        paper.write(line, x, y + _ROW / 2 + size * (0.55 * len(lines) - 0.9 - 1.1 * at), size, room=room, align=align)


def slips(paper: Paper, tables: Sequence[Table]) -> None:
    """Draws the slips. Slips of one size are at the same heights on every page, so that a stack is cut at once."""
    page = paper.space(wide=False)[1] + 80
    for at, slip in enumerate(tables):
        if not at or paper.y - _slip_height(paper, slip) < MARGIN - 21:
            paper.blank_page()
            paper.y += 10
        height = page / max(1, page // _slip_height(paper, slip))
        _slip(paper, slip)
        paper.y -= height
        paper.rule(paper.y, dashed=True)


def _face(paper: Paper, name: str, details: str, height: float) -> None:
    """Draws one face of a name card. The origin is the middle of the fold."""
    left, room = -paper.room / 2, paper.room
    paper.forget_pen()
    paper.write(name, left, -height * 0.5, 48, BOLD, room=room, align="^")
    paper.write(details, left, -height * 0.71, 17, room=room, align="^")
    paper.write(paper.report.source, left, -height * 0.85, 9, colour=FAINT, room=room, align="^")


def cards(paper: Paper, tables: Sequence[Table]) -> None:
    """Draws a card for each row, whose first column is the name. One face is upside down, for the far side."""
    people = [[column.text(row) for column in table.columns] for table in tables for row in table.rows]
    for at, (name, *details) in enumerate(people):
        if at % _CARDS_ON_A_PAGE == 0:
            paper.blank_page()
        height = paper.height / _CARDS_ON_A_PAGE
        bottom = paper.height - height * (at % _CARDS_ON_A_PAGE + 1)
        for angle in (0, 180):
            paper.canvas.saveState()
            paper.canvas.translate(paper.width / 2, bottom + height / 2)
            paper.canvas.rotate(angle)
            _face(paper, name, " · ".join(filter(None, details)), height / 2)
            paper.canvas.restoreState()
        paper.rule(bottom + height / 2, (0.85, 0.85, 0.85))
        if bottom > 1:
            paper.rule(bottom, dashed=True)
