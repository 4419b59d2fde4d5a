"""A report's table with a cursor. Only the rows that show are worked out."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from domain.basics.refusal import Refusal
from reports.render.cells import fit, width
from reports.table import Column, Table
from tui.lines import Line
from tui.order import Order, in_order

_SAMPLE = 60


def moved(key: str, at: int, size: int, page: int) -> int | None:
    """Where a movement key takes a cursor, or None for another key."""
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -size, "end": size}
    step = steps.get({"k": "up", "j": "down"}.get(key, key))
    return None if step is None else max(0, min(size - 1, at + step))


def scrolled(top: int, at: int, size: int, height: int) -> int:
    """The top line that keeps line `at` in view. It jumps by half a page, to send far fewer bytes."""
    if not top <= at < top + height:
        top = at - height // 2
    return max(0, min(top, size - height))


def scroll_mark(at: int, shown: Sequence[int], whole: Sequence[int]) -> str:
    """An arrow for the first or the last line that shows, if there is more beyond it."""
    if at == shown[0] and at > whole[0]:
        return "↑"
    return "↓" if at == shown[-1] and at < whole[-1] else " "


class Scroll:
    """The position in a long text that has no cursor. `last_top` is how far it may go until it is first drawn."""

    def __init__(self, last_top: int) -> None:
        self._top, self._last_top, self._page = 0, last_top, 10

    def press(self, key: str) -> None:
        top = moved("pagedown" if key == " " else key, self._top, self._last_top + 1, self._page)
        self._top = self._top if top is None else top

    def draw(self, line_at: Callable[[int], Line], size: int, height: int) -> list[Line]:
        """The part of `size` lines that shows. If not all fit, the last line counts those below."""
        self._page = size if size <= height else max(1, height - 1)
        self._last_top = size - self._page
        self._top = min(self._top, self._last_top)
        lines, below = [line_at(self._top + at) for at in range(self._page)], self._last_top - self._top
        more: Line = [(f"↓ {below} more" if below else "", "accent")]
        return [*lines, more] if self._last_top else lines


class Layout(Struct, frozen=True):
    columns: Sequence[Column]
    #: The width of each column that fits, by its index.
    widths: dict[int, int]
    gap: int

    def row(self, cells: Sequence[str]) -> str:
        return (" " * self.gap).join(fit(cells[at], size, self.columns[at].align) for at, size in self.widths.items())


def fit_columns(columns: Sequence[Column], natural: Sequence[int], room: int, stretch: int = 12) -> Layout:
    """Fits columns of these natural widths into the room: drops some, and narrows or stretches the elastic ones."""
    widths = {at: size for at, size in enumerate(natural) if size}

    def least(gap: int) -> int:
        return sum(gap + (min(size, columns[at].least) if columns[at].elastic else size) for at, size in widths.items())

    narrowest = 1 if len(widths) > 9 else 2
    while least(narrowest) > room and any(columns[at].drop for at in widths):
        first = max((columns[at] for at in widths), key=lambda column: column.drop)
        # A column that both sides of a match have is dropped for both.
        for at in [at for at in widths if (columns[at].drop, columns[at].heading) == (first.drop, first.heading)]:
            del widths[at]
    gap = next((gap for gap in (3, 2) if sum(widths.values()) + gap * len(widths) <= room), narrowest)
    elastic = [at for at in widths if columns[at].elastic]
    spare = room - sum(widths.values()) - gap * len(widths)
    for _ in range(min(-spare, 2000) if elastic else 0):
        widest = max(elastic, key=widths.__getitem__)
        widths[widest] = max(4, widths[widest] - 1)
    for at in elastic if spare > 0 else ():
        widths[at] += min(spare // len(elastic), stretch)
    return Layout(columns, widths, gap)


class Grid:
    def __init__(self, identify: Callable[[Any], object] | None = None) -> None:
        #: The table as it shows, and as it was before sorting.
        self.table = self.unsorted = Table([], [])
        self.order: Order | None = None
        self.at = self.top = 0
        self._identify, self._page = identify, 10
        self._widest: dict[tuple[int, str], int] = {}
        self._sampled = -1

    def set(self, table: Table, marked: object = None) -> None:
        """Takes a new table. The cursor goes to the row with the identity `marked`, wherever that is now."""
        self.unsorted, self.table = table, in_order(table, self.order)
        self.at = max(0, min(self.at, len(table.rows) - 1))
        if marked is not None:
            self.go_to(marked)

    @property
    def marked(self) -> object:
        """The identity of the cursor's row."""
        return self._identify(self.row) if self._identify and self.row is not None else None

    @property
    def below(self) -> object:
        """The identity of the row below the cursor, or of the last row if the cursor is there."""
        assert self._identify
        return self._identify(self.table.rows[min(self.at + 1, len(self.table.rows) - 1)])

    def has(self, identity: object) -> bool:
        assert self._identify
        return self.marked == identity or identity in map(self._identify, self.table.rows)

    def sort(self, order: Order | None) -> None:
        self.order = order
        self.set(self.unsorted)
        self.at = 0

    def go_to(self, identity: object) -> None:
        assert self._identify
        if self.row is None or self._identify(self.row) != identity:
            self.at = next((at for at, row in enumerate(self.table.rows) if self._identify(row) == identity), self.at)

    @property
    def row(self) -> Any:
        return self.table.rows[self.at] if self.at < len(self.table.rows) else None

    def chosen(self, otherwise: str) -> Any:
        if self.row is None:
            raise Refusal(otherwise)
        return self.row

    def move(self, key: str) -> bool:
        at = moved(key, self.at, len(self.table.rows), self._page)
        self.at = self.at if at is None else at
        return at is not None

    def _layout(self, visible_cells: Iterable[list[str]], room: int) -> Layout:
        """Fits the columns to the headings, the rows that show, and a sample of the other rows."""
        rows, columns = self.table.rows, self.table.columns
        measured = [*visible_cells, [column.title for column in columns]]
        if self._sampled != len(rows) and rows:
            self._sampled = len(rows)
            measured += [[column.text(row) for column in columns] for row in rows[:: -1 - len(rows) // _SAMPLE]]
        # Columns never narrow again, so the table does not shift under the eye.
        for at, column in enumerate(columns):
            seen = self._widest.get((at, column.title), 0)
            self._widest[at, column.title] = max(seen, *(width(texts[at]) for texts in measured))
        return fit_columns(columns, [self._widest[at, column.title] for at, column in enumerate(columns)], room)

    def draw(
        self, room: int, height: int, faint: Callable[[Any], bool] | None = None, cursor: bool = True
    ) -> list[Line]:
        rows, columns, cut = self.table.rows, self.table.columns, self.table.cut
        self._page = max(1, height - 2 if cut else height - 1)
        self.top = scrolled(self.top, self.at, len(rows), self._page)
        visible = range(self.top, min(len(rows), self.top + self._page))
        cells = {at: [column.text(rows[at]) for column in columns] for at in visible}
        layout = self._layout(cells.values(), room - 2)
        lines: list[Line] = [[("   " + layout.row([column.title for column in columns]), "faint")]]
        for at in visible:
            text = layout.row(cells[at])
            if at == self.at and cursor:
                lines.append([(f" ▸ {text} " if width(text) + 4 <= room else f" ▸ {text}", "cursor")])
            else:
                usual = "bold" if self.table.is_heading(rows[at]) else ""
                style = "faint" if faint and faint(rows[at]) else usual
                lines.append([(f" {scroll_mark(at, visible, range(len(rows)))} {text}", style)])
            if at + 1 == cut:
                lines.append([("   " + "╌" * width(text), "accent")])
        return lines
