"""A table in the order of one of its columns, as its cells read."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.text import fold, with_decimals
from reports.table import Column, Table

#: A number as a cell may show it: 1766, -1.5, 3½, =4, (2), 45%, 3/5, 1 200.
_NUMBER = re.compile(r"[=(]?([-+]?(?:[0-9][0-9 ]*(?:\.[0-9]+)?[¼½¾]?|[¼½¾]))[)%?*]?(?:/[0-9]+)?")


class Order(Struct, frozen=True):
    heading: str
    falling: bool = False


def _number(text: str) -> float | None:
    match = _NUMBER.fullmatch(text.strip())
    return float(with_decimals(match[1].replace(" ", ""))) if match else None


def _sort_key(text: str) -> tuple[bool, float, str]:
    """A cell's sort key. Numbers come before words, and `table 9` before `table 10`."""
    number = _number(text)
    if number is not None:
        return False, number, ""
    return True, 0, re.sub("[0-9]+", lambda digits: digits[0].zfill(9), fold(text))


def sortable(table: Table) -> dict[str, Column]:
    """The columns that a table can be sorted by, by heading. Of two with one heading, the first counts."""
    columns: dict[str, Column] = {}
    for column in table.columns:
        if column.title:
            columns.setdefault(column.title, column)
    return columns


def first_order(table: Table, heading: str) -> Order:
    """The order that a column starts in. Ratings, points and amounts fall; words and the first column rise."""
    column = sortable(table)[heading]
    filled = next(filter(None, map(column.text, table.rows)), "")
    return Order(heading, falling=column is not table.columns[0] and _number(filled) is not None)


def _blocks(table: Table) -> list[list[Any]]:
    """The rows that move together: a team takes its players along."""
    has_headings = any(map(table.is_heading, table.rows))
    blocks: list[list[Any]] = []
    for row in table.rows:
        if has_headings and blocks and not table.is_heading(row):
            blocks[-1].append(row)
        else:
            blocks.append([row])
    return blocks


def in_order(table: Table, order: Order | None) -> Table:
    """A table with its rows sorted. Empty cells come last either way, and equal ones stay as they were."""
    column = sortable(table).get(order.heading) if order else None
    if order is None or column is None:
        return table
    cells = [(column.text(block[0]).strip(), block) for block in _blocks(table)]
    filled = [(text, block) for text, block in cells if text]
    filled.sort(key=lambda cell: _sort_key(cell[0]), reverse=order.falling)
    blocks = [block for _, block in filled] + [block for text, block in cells if not text]
    marked = replace(column, heading=column.title + ("↓" if order.falling else "↑"))
    return replace(
        table,
        columns=[marked if other is column else other for other in table.columns],
        rows=[row for block in blocks for row in block],
        cut=None,
    )
