"""Something to read, and perhaps to accept."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from reports.render.cells import width
from reports.table import Report, Table
from tui.flow import Answer, Dialog
from tui.grid import Grid, Scroll, fit_columns
from tui.lines import Line, paragraph, paragraphs
from tui.order import Order, in_order, sortable


class Viewer(Dialog):
    width = 100

    def __init__(self, title: str, lines: Callable[[int], list[Line]], keys: Mapping[str, str] | None = None) -> None:
        self.title, self.lines, self.keys = title, lines, keys or {}
        self._scroll, self._room, self._drawn = Scroll(last_top=10**6), 0, list[Line]()

    def press(self, key: str) -> Answer | None:
        if key in ("enter", "q", "?", *self.keys):
            return Answer(key)
        self._scroll.press(key)
        return None

    def draw(self, room: int, height: int) -> list[Line]:
        if self._room != room:
            self._room, self._drawn = room, self.lines(room)
        return self._scroll.draw(self._drawn.__getitem__, len(self._drawn), height)

    def hints(self) -> list[tuple[str, str]]:
        return [*self.keys.items(), ("↑ ↓", "scroll"), ("esc", "close")]


def _table_lines(table: Table, room: int) -> list[Line]:
    columns, lines = table.columns, [*paragraph(table.title, room, "bold"), *paragraph(table.lead, room)]
    body = [[column.text(row) for column in columns] for row in table.rows]
    if len(columns) == 1:
        texts, are_sentences = [text for (text,) in body], columns[0].elastic
        lines += paragraphs(texts, room) if are_sentences else [[(text, "accent")] for text in texts]
    elif body:
        rows = [[column.title for column in columns], *body]
        layout = fit_columns(columns, [max(width(row[at]) for row in rows) for at in range(len(columns))], room + 2)
        lines += [[(layout.row(row), "" if at else "faint")] for at, row in enumerate(rows)]
    return lines + paragraphs(table.notes, room, "faint")


def longest_table(report: Report) -> Table:
    """The longest of a report's tables that have columns to sort by."""
    return max(filter(sortable, report.tables), key=lambda table: len(table.rows), default=Table([], []))


def report_viewer(report: Report, keys: Mapping[str, str], order: Order | None = None) -> Viewer:
    def lines(room: int) -> list[Line]:
        blocks = [
            *(_table_lines(in_order(table, order), room) for table in report.tables),
            *(paragraph(note, room) for note in report.notes),
        ]
        return [line for block in blocks if block for line in [[], *block]][1:]

    sorting = {",": "sort"} if len(longest_table(report).rows) > 1 else {}
    return Viewer(report.title, lines, {**keys, "P": "print", **sorting})


class Preview(Dialog):
    """A table to look over before it becomes real."""

    width = 100

    def __init__(
        self, title: str, table: Table, said: Sequence[str], warnings: Sequence[str], keys: Mapping[str, str]
    ) -> None:
        self.title, self.said, self.warnings, self.keys = title, said, warnings, keys
        self.grid = Grid()
        self.grid.set(replace(table, cut=None))

    def press(self, key: str) -> Answer | None:
        # The n that opened a preview accepts it too, unless it could be meant as "no" to a warning.
        if key in (*self.keys, "y") or (key == "n" and not self.warnings):
            return Answer(key if key in self.keys else "enter")
        self.grid.move(key)
        return None

    def draw(self, room: int, height: int) -> list[Line]:
        head = paragraphs(self.said, room) + paragraphs(self.warnings, room, "warn")
        most = max(1, height * 2 // 3)
        head = head if len(head) <= most else [*head[: most - 1], [("…", "warn")]]
        left = height - len(head)
        return head + self.grid.draw(room, max(2, left), cursor=len(self.grid.table.rows) >= left)

    def hints(self) -> list[tuple[str, str]]:
        return [*self.keys.items(), ("↑ ↓", "scroll"), ("esc", "cancel")]
