"""Lists and forms. A wall sheet takes the largest type that its pages hold, and spreads its rows to fill them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from domain.basics.language import tr
from reports.render.cells import plain
from reports.render.pdf.columns import BOX, Columns
from reports.render.pdf.fonts import BOLD
from reports.render.pdf.paper import ACCENT, BAND, FAINT, INK, MARGIN, Paper, wrapped
from reports.table import Column, Table

_DESK_SIZE = 10.0
#: The smallest and largest type on a wall. A list takes further pages before its type goes below the smallest.
_WALL_SIZES = (13.5, 34.0)
#: The height of a row, in multiples of the type's size.
_PITCH, _WIDEST_PITCH, _LEADING = 1.5, 5.0, 1.2


class _Style(Struct, frozen=True):
    wide: bool
    size: float
    pitch: float = _PITCH


class _Block(Struct, frozen=True):
    kind: Literal["title", "lead", "head", "row", "note"]
    height: float
    columns: Columns | None = None
    text: str = ""
    row: int = 0


def _is_a_plot(table: Table) -> bool:
    return len(table.columns) == 1 and not table.columns[0].elastic


def _prose(kind: Literal["lead", "note"], texts: Sequence[str], size: float, room: float) -> list[_Block]:
    lines = [line for text in texts if text for line in wrapped(plain(text), room / size)]
    return [_Block(kind, size * 1.5, text=line) for line in lines]


class _Run:
    """Tables that follow one another without a new sheet."""

    def __init__(self, paper: Paper, tables: Sequence[Table], notes: Sequence[str]) -> None:
        self.paper, self.notes = paper, notes
        self.is_a_form = tables[0].paper == "form"
        self.is_for_a_wall = paper.report.wall and not self.is_a_form
        self.tables = [Columns(table, self.is_for_a_wall) for table in tables]
        self.title = tables[0].sheet_title or paper.report.title
        self.note_size = 9.5 if self.is_a_form else 8.5
        if self.is_for_a_wall:
            self.note_size = 11

    def pages(self, style: _Style) -> list[list[_Block]]:
        (room, height), size = self.paper.space(style.wide), style.size
        pages: list[list[_Block]] = [[]]
        left = height

        def place(blocks: list[_Block], again: Sequence[_Block] = ()) -> None:
            """Puts the blocks together on one page. If that is a new page, it starts with `again`."""
            nonlocal left
            if sum(block.height for block in blocks) > left and pages[-1]:
                pages.append([])
                blocks, left = [*again, *blocks], height
            pages[-1] += blocks
            left -= sum(block.height for block in blocks)

        for columns in self.tables:
            table = columns.table
            title_height = 44 if self.is_a_form else size * 2.2
            top = [_Block("title", title_height, text=table.title)] if table.title else []
            top += _prose("lead", [table.lead], 10, room)
            if any(column.title for column in columns.columns):
                top.append(_Block("head", size * columns.heading + 12, columns))
            pitch = 1.15 if _is_a_plot(table) else style.pitch
            widths, _ = columns.spread(room / size)
            heights = [max(pitch, _PITCH + _LEADING * (depth - 1)) for depth in columns.depths(widths)]
            rows = [_Block("row", size * high, columns, row=at) for at, high in enumerate(heights)]
            closing_notes = self.notes if columns is self.tables[-1] else ()
            notes = _prose("note", [*table.notes, *closing_notes], self.note_size, room)
            # Neither a short table nor a team is parted, and a note never stands alone on a page.
            first = len(rows) if sum(row.height for row in rows) < height / 2 else 2
            starts = [at for at in range(first, len(rows)) if columns.headings[at] or not columns.has_teams]
            parts = [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]
            parts[-1] += notes[:3]
            place([*top, *parts[0]])
            for part in parts[1:]:
                place(part, top)
            for note in notes[3:]:
                place([note])
        return pages

    def _fitting(self, wide: bool, tight: bool = False) -> float:
        return self.paper.space(wide)[0] / max(columns.least(tight) for columns in self.tables)

    def _filling(self, wide: bool) -> tuple[int, _Style]:
        """The fewest pages that can be read from afar, and the style that fills them."""
        least, most = (min(size, self._fitting(wide)) for size in _WALL_SIZES)
        count = len(self.pages(_Style(wide, least)))

        def holds(style: _Style) -> bool:
            return len(self.pages(style)) <= count

        size = _largest(least, most, lambda size: holds(_Style(wide, size)))
        in_two_lines = min(_WALL_SIZES[1], self._fitting(wide, tight=True))
        if in_two_lines > 1.15 * size and holds(_Style(wide, in_two_lines, 2 * _PITCH)):
            size = in_two_lines
        pitch = _largest(_PITCH, _WIDEST_PITCH, lambda pitch: holds(_Style(wide, size, pitch)))
        return count, _Style(wide, size, pitch)

    def style(self) -> _Style:
        if not self.is_for_a_wall:
            wide = self._fitting(False) < 0.75 * _DESK_SIZE and not self.is_a_form
            size = min(_DESK_SIZE, self._fitting(wide))
            return _Style(wide, size, BOX + 0.5 if self.is_a_form else 1.65)
        (count, upright), (wide_count, turned) = self._filling(False), self._filling(True)
        is_worth_turning = wide_count <= count or upright.size < 0.8 * _WALL_SIZES[0]
        return turned if is_worth_turning and turned.size > 1.1 * upright.size else upright

    def draw(self) -> None:
        paper, style = self.paper, self.style()
        pages = self.pages(style)
        spreads = {columns: columns.spread(paper.space(style.wide)[0] / style.size) for columns in self.tables}
        for number, page in enumerate(pages, 1):
            which = tr("page {page} of {pages}", page=number, pages=len(pages)) if len(pages) > 1 else ""
            paper.new_page(self.title, style.wide, which)
            for block in page:
                paper.y -= block.height
                if block.columns:
                    _line_of_cells(paper, block, block.columns, *spreads[block.columns], style.size)
                elif block.kind == "title":
                    size = 20 if self.is_a_form else style.size * 1.1
                    paper.write(block.text, MARGIN, paper.y + size * 0.3, size, BOLD, room=paper.room)
                else:
                    is_faint = block.kind == "note" and not self.is_a_form
                    paper.write(block.text, MARGIN, paper.y, block.height / 1.5, colour=FAINT if is_faint else INK)


def _largest(low: float, high: float, holds: Callable[[float], bool]) -> float:
    """Nearly the largest value from `low` to `high` that `holds`, found by halving."""
    if holds(high):
        return high
    for _ in range(7):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def _line_of_cells(paper: Paper, block: _Block, columns: Columns, widths: list[float], gap: float, size: float) -> None:
    table, x, middle = columns.table, MARGIN + min(gap, 1.6) * size / 2, paper.y + block.height / 2
    is_a_row = block.kind == "row"
    if is_a_row and _is_a_plot(table):
        return _plot_row(paper, columns.body[block.row][0], middle - size * 0.35, size)
    heads = is_a_row and columns.headings[block.row]
    is_banded = heads if columns.has_teams else block.row % 2
    if is_a_row and table.paper == "list" and is_banded and len(widths) > 1:
        paper.fill(MARGIN, paper.y, paper.room, block.height, BAND)
    for at, column in enumerate(columns.columns):
        room, cell_size = widths[at] * size, size * columns.scales[at]
        if not is_a_row:
            paper.write(column.title, x, paper.y + 5, size * columns.heading, BOLD, FAINT, room, column.align)
        elif column.boxes:
            side = BOX * size - 3
            for step, (label, value) in enumerate(column.boxed(table.rows[block.row])):
                paper.box(label, value, x + step * BOX * size, middle - side / 2, side, side)
        else:
            lines = columns.lines(columns.body[block.row], at, widths)
            for line, text in enumerate(lines):
                y = middle - size * 0.35 + cell_size * _LEADING * ((len(lines) - 1) / 2 - line)
                colour = FAINT if cell_size < size else INK
                paper.write(text, x, y, cell_size, BOLD if heads else columns.fonts[at], colour, room, column.align)
        x += room + gap * size
    if is_a_row and block.row + 1 == table.cut:
        paper.rule(paper.y + 0.8, ACCENT, 1.6)
    elif not is_a_row or table.paper == "form":
        paper.rule(paper.y, (0.8, 0.8, 0.8) if is_a_row else FAINT)
    return None


def _plot_row(paper: Paper, text: str, y: float, size: float) -> None:
    """Writes a row of a plot in equal steps, which block characters need and the font's spaces do not give."""
    for at, char in enumerate(text):
        paper.write(char.strip(), MARGIN + at * size * 0.76, y, size, colour=ACCENT if char > "▀" else FAINT)


def draw(paper: Paper, tables: Sequence[Table], notes: Sequence[str] = ()) -> None:
    if notes and not tables:
        tables = [Table([Column("", str, elastic=True)], [])]
    runs: list[list[Table]] = []
    for table in (table for table in tables if table.columns):
        if table.sheet_title or not runs:
            runs.append([])
        runs[-1].append(table)
    for run in runs:
        _Run(paper, run, notes if run is runs[-1] else ()).draw()
