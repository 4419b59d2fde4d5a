"""Lists and forms. A wall sheet takes the largest type that its pages hold, and spreads its rows to fill them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from reports.render.cells import plain
from reports.render.pdf.columns import BOX, Columns
from reports.render.pdf.sheet import ACCENT, BAND, BOLD, FAINT, INK, MARGIN, Paper, wrapped
from reports.table import Column, Table

_DESK_SIZE = 10.0
#: A wall sheet takes further pages before its type goes below the first, and never goes above the second.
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
    of: Columns | None = None
    text: str = ""
    row: int = 0


def _is_a_plot(table: Table) -> bool:
    return len(table.columns) == 1 and not table.columns[0].elastic


def _prose(kind: Literal["lead", "note"], texts: Sequence[str], size: float, room: float) -> list[_Block]:
    lines = [line for text in texts if text for line in wrapped(plain(text), room / size)]
    return [_Block(kind, size * 1.5, text=line) for line in lines]


class _Run:
    """Tables that follow one another without a new sheet."""

    def __init__(self, sheet: Paper, tables: Sequence[Table], notes: Sequence[str]) -> None:
        self.sheet, self.notes = sheet, notes
        self.is_a_form = tables[0].paper == "form"
        self.is_for_a_wall = sheet.report.wall and not self.is_a_form
        self.tables = [Columns(table, self.is_for_a_wall) for table in tables]
        self.title = tables[0].sheet_title or sheet.report.title
        self.note_size = 11 if self.is_for_a_wall else 9.5 if self.is_a_form else 8.5

    def pages(self, style: _Style) -> list[list[_Block]]:
        (room, height), size = self.sheet.space(style.wide), style.size
        pages: list[list[_Block]] = [[]]
        left = height

        def place(blocks: list[_Block], again: Sequence[_Block] = ()) -> None:
            """Together on one page. `again` heads a new one."""
            nonlocal left
            if sum(block.height for block in blocks) > left and pages[-1]:
                pages.append([])
                blocks, left = [*again, *blocks], height
            pages[-1] += blocks
            left -= sum(block.height for block in blocks)

        for own in self.tables:
            table = own.table
            top = [_Block("title", 44 if self.is_a_form else size * 2.2, text=table.title)] if table.title else []
            top += _prose("lead", [table.lead], 10, room)
            top += [_Block("head", size * own.heading + 12, own)] if any(one.title for one in own.columns) else []
            pitch = 1.15 if _is_a_plot(table) else style.pitch
            heights = [max(pitch, _PITCH + _LEADING * (depth - 1)) for depth in own.depths(own.spread(room / size)[0])]
            rows = [_Block("row", size * high, own, row=at) for at, high in enumerate(heights)]
            notes = _prose(
                "note", [*table.notes, *(self.notes if own is self.tables[-1] else ())], self.note_size, room
            )
            # Neither a short table nor a team is parted, and a note never stands alone on a page.
            first = len(rows) if sum(row.height for row in rows) < height / 2 else 2
            starts = [at for at in range(first, len(rows)) if own.headings[at] or not own.has_teams]
            parts = [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]
            parts[-1] += notes[:3]
            place([*top, *parts[0]])
            for part in parts[1:]:
                place(part, top)
            for note in notes[3:]:
                place([note])
        return pages

    def _fitting(self, wide: bool, tight: bool = False) -> float:
        return self.sheet.space(wide)[0] / max(own.least(tight) for own in self.tables)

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
        return count, _Style(
            wide, size, _largest(_PITCH, _WIDEST_PITCH, lambda pitch: holds(_Style(wide, size, pitch)))
        )

    def style(self) -> _Style:
        if not self.is_for_a_wall:
            wide = self._fitting(False) < 0.75 * _DESK_SIZE and not self.is_a_form
            size = min(_DESK_SIZE, self._fitting(wide))
            return _Style(wide, size, BOX + 0.5 if self.is_a_form else 1.65)
        (count, upright), (wide_count, turned) = self._filling(False), self._filling(True)
        is_worth_turning = wide_count <= count or upright.size < 0.8 * _WALL_SIZES[0]
        return turned if is_worth_turning and turned.size > 1.1 * upright.size else upright

    def draw(self) -> None:
        sheet, style = self.sheet, self.style()
        pages = self.pages(style)
        spreads = {own: own.spread(sheet.space(style.wide)[0] / style.size) for own in self.tables}
        for number, page in enumerate(pages, 1):
            sheet.new_page(self.title, style.wide, f"page {number} of {len(pages)}" if len(pages) > 1 else "")
            for block in page:
                sheet.y -= block.height
                if block.of:
                    _line_of_cells(sheet, block, block.of, *spreads[block.of], style.size)
                elif block.kind == "title":
                    size = 20 if self.is_a_form else style.size * 1.1
                    sheet.write(block.text, MARGIN, sheet.y + size * 0.3, size, BOLD, room=sheet.room)
                else:
                    is_faint = block.kind == "note" and not self.is_a_form
                    sheet.write(block.text, MARGIN, sheet.y, block.height / 1.5, colour=FAINT if is_faint else INK)


def _largest(low: float, high: float, holds: Callable[[float], bool]) -> float:
    if holds(high):
        return high
    for _ in range(7):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def _line_of_cells(sheet: Paper, block: _Block, own: Columns, widths: list[float], gap: float, size: float) -> None:
    table, x, middle = own.table, MARGIN + min(gap, 1.6) * size / 2, sheet.y + block.height / 2
    is_a_row = block.kind == "row"
    if is_a_row and _is_a_plot(table):
        return _plot_row(sheet, own.body[block.row][0], middle - size * 0.35, size)
    heads = is_a_row and own.headings[block.row]
    is_banded = heads if own.has_teams else block.row % 2
    if is_a_row and table.paper == "list" and is_banded and len(widths) > 1:
        sheet.fill(MARGIN, sheet.y, sheet.room, block.height, BAND)
    for at, column in enumerate(own.columns):
        room, own_size = widths[at] * size, size * own.scales[at]
        if not is_a_row:
            sheet.write(column.title, x, sheet.y + 5, size * own.heading, BOLD, FAINT, room, column.align)
        elif column.boxes:
            side = BOX * size - 3
            for step, (label, value) in enumerate(column.boxed(table.rows[block.row])):
                sheet.box(label, value, x + step * BOX * size, middle - side / 2, side, side)
        else:
            lines = own.lines(own.body[block.row], at, widths)
            for line, text in enumerate(lines):
                y = middle - size * 0.35 + own_size * _LEADING * ((len(lines) - 1) / 2 - line)
                colour = FAINT if own_size < size else INK
                sheet.write(text, x, y, own_size, BOLD if heads else own.fonts[at], colour, room, column.align)
        x += room + gap * size
    if is_a_row and block.row + 1 == table.cut:
        sheet.rule(sheet.y + 0.8, ACCENT, 1.6)
    elif not is_a_row or table.paper == "form":
        sheet.rule(sheet.y, (0.8, 0.8, 0.8) if is_a_row else FAINT)
    return None


def _plot_row(sheet: Paper, text: str, y: float, size: float) -> None:
    """Block characters need equal steps, which the font's spaces do not give."""
    for at, char in enumerate(text):
        sheet.write(char.strip(), MARGIN + at * size * 0.76, y, size, colour=ACCENT if char > "▀" else FAINT)


def draw(sheet: Paper, tables: Sequence[Table], notes: Sequence[str] = ()) -> None:
    if notes and not tables:
        tables = [Table([Column("", str, elastic=True)], [])]
    runs: list[list[Table]] = []
    for table in (table for table in tables if table.columns):
        if table.sheet_title or not runs:
            runs.append([])
        runs[-1].append(table)
    for run in runs:
        _Run(sheet, run, notes if run is runs[-1] else ()).draw()
