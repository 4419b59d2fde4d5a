"""What a report is made of. Cells are worked out when drawn, so a screen pays only for the rows that show."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from reports.tree import Tree


class Column(Struct, frozen=True):
    heading: str
    cell: Callable[[Any], object]
    align: Literal["<", ">", "^"] = "<"
    #: Where room is short, the column with the highest number goes first. One with 0 stays.
    drop: int = 0
    #: Names and sentences, which give and take room.
    elastic: bool = False
    #: Left out on a phone.
    minor: bool = False
    #: On a form, boxes to write in: one for each word `label_value` of the cell.
    boxes: bool = False

    def text(self, row: Any) -> str:
        value = self.cell(row)
        return "" if value is None else str(value)

    def boxed(self, row: Any) -> list[tuple[str, str]]:
        """Each box's label and what is already written in it."""
        return [(label, value) for label, _, value in (word.partition("_") for word in self.text(row).split())]


class Table(Struct, frozen=True):
    columns: Sequence[Column]
    rows: Sequence[Any]
    #: A row for scripts. Its fields are a promise to users: add, never rename.
    record: Callable[[Any], dict[str, Any]] | None = None
    title: str = ""
    notes: Sequence[str] = ()
    #: A line is drawn below this many rows.
    cut: int = 0
    #: A form fills a sheet; slips are cut from one.
    paper: Literal["list", "form", "slip"] = "list"
    lead: str = ""


class Report(Struct, frozen=True):
    #: The event or the club.
    source: str
    title: str
    time: dt.datetime
    tables: Sequence[Table] = ()
    trees: Sequence[Tree] = ()
    notes: Sequence[str] = ()
    #: For scripts, where the tables are not the data.
    data: Table | None = None

    def records(self) -> list[dict[str, Any]]:
        tables = [self.data] if self.data else self.tables
        return [table.record(row) for table in tables if table.record for row in table.rows]


class Request(Struct, frozen=True):
    """Which part of a report is wanted."""

    now: dt.datetime
    round: int | Literal["all"] | None = None
    #: Players, members, a match or a series, as typed.
    subjects: Sequence[str] = ()
    game: str = ""
    as_of: dt.date | None = None
    since: dt.date | None = None


def exact(value: float | None) -> float | None:
    """Whole numbers without a decimal point."""
    return int(value) if value is not None and value == int(value) else value


def sentences(lines: Sequence[str], title: str = "") -> Table:
    return Table([Column("", str, elastic=True)], lines, title=title)
