"""The tables of a saved web page."""

import re
from html.parser import HTMLParser

from msgspec import Struct

from domain.basics.text import clean
from store.imports.tables import MOST_COLUMNS, Row

_HEADINGS = ("h1", "h2", "h3", "h4", "caption")
_UNSEEN = ("script", "style")


def is_page(text: str) -> bool:
    return bool(re.match(r"(?is)\s*<(!|\?xml|html|table|.*?<table)", text[:1_000_000]))


def tables(text: str) -> dict[str, list[Row]]:
    """The tables that have more than one row, each named by the heading above it or else by a number."""
    page = _Page()
    page.feed(text)
    found: dict[str, list[Row]] = {}
    for table in page.tables:
        rows = [
            Row(line, [clean("".join(cell)) for cell in cells])
            for line, cells in enumerate(filter(None, table.rows), 1)
        ]
        if len(filled := [row for row in rows if any(row.cells)]) > 1:
            name = clean(table.heading)[:35] or "Table"
            found[f"{name} {len(found) + 1}" if name in found or name == "Table" else name] = filled
    return found


class _Table(Struct):
    heading: str
    #: A cell is the pieces of its text. One that spans several rows or columns stands in each.
    rows: list[list[list[str]]]
    #: Column -> its latest cell, and the number of the last row that it spans.
    above: dict[int, tuple[list[str], int]] = {}

    def take_cells_from_above(self) -> None:
        while (span := self.above.get(len(self.rows[-1]))) and len(self.rows) <= span[1]:
            self.rows[-1].append(span[0])

    def begin_cell(self, wide: int, high: int) -> None:
        self.take_cells_from_above()
        cells, cell = self.rows[-1], list[str]()
        for _ in range(min(wide, MOST_COLUMNS - len(cells))):
            self.above[len(cells)] = (cell, len(self.rows) + high - 1)
            cells.append(cell)


class _Page(HTMLParser):
    """Text belongs to the innermost table, so tables that only lay the page out stay empty."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []
        self._heading, self._within = "", ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._within = tag
        elif tag in _HEADINGS:
            self._heading, self._within = "", tag
        elif tag == "table":
            self.tables.append(_Table(self._heading, [[]]))
            self._open.append(self.tables[-1])
            self._heading, self._within = "", ""
        elif tag == "tr" and self._open:
            self._open[-1].take_cells_from_above()
            self._open[-1].rows.append([])
        elif tag in ("td", "th") and self._open:
            spans = {key: int(value) for key, value in attrs if value and re.fullmatch("[1-9][0-9]?", value)}
            self._open[-1].begin_cell(spans.get("colspan", 1), spans.get("rowspan", 1))
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._within:
            self._within = ""
        if tag == "caption" and self._open:
            self._open[-1].heading, self._heading = self._heading, ""
        elif tag == "table" and self._open:
            self._open.pop().take_cells_from_above()

    def handle_data(self, data: str) -> None:
        if self._within in _HEADINGS:
            self._heading += data
        if self._within not in _UNSEEN and self._open and (cells := self._open[-1].rows[-1]):
            cells[-1].append(data)
