"""What a report is made of. Cells are worked out when drawn, so a screen pays only for the rows that show."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from operator import methodcaller
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import Language, reader
from domain.basics.text import day_in_figures

if TYPE_CHECKING:
    from domain.basics.journal import Journal
    from domain.club.club import Club
    from domain.model.facts.base import Fact

#: The value of a field that a row does not have.
ABSENT: Any = object()
_LONGEST_WHOLE_NAME = 42


class Column(Struct, frozen=True):
    """One thing that is told of each row. Screens, paper and JSON all read this one declaration."""

    #: None if the column is only for scripts.
    heading: str | None
    #: What people read, where that is not simply the value.
    cell: Callable[[Any], object] | None = None
    align: Literal["<", ">", "^"] = "<"
    #: Where room is short, the column with the highest number goes first. A column with 0 stays.
    drop: int = 0
    #: The name of the column and of its JSON field. Field names are a promise to users: add, never rename.
    key: str | None = None
    #: What scripts get. None if the column is only for people.
    value: Callable[[Any], object] | None = None
    #: Whether the hall display, the phones and the web may show the column. `Public` declares one that they may.
    public: bool = False
    #: Whether the column gives and takes room, as names and sentences do.
    elastic: bool = False
    #: How much room an elastic column keeps while another column can still be dropped.
    least: int = 15
    #: A minor column is left out on a phone, and is in smaller type on a wall.
    minor: bool = False
    #: On a form, boxes to write in: one for each word `label_value` of the cell.
    boxes: bool = False

    @property
    def title(self) -> str:
        return self.heading or ""

    def text(self, row: Any) -> str:
        read = self.cell or self.value
        shown = read(row) if read else None
        return "" if shown is None else str(shown)

    def boxed(self, row: Any) -> list[tuple[str, str]]:
        """Each box's label and what is already written in it."""
        return [(label, value) for label, _, value in (word.partition("_") for word in self.text(row).split())]


class Public(Column, frozen=True):
    """A column that anyone may see."""

    public: bool = True


def field(key: str, value: Callable[[Any], object]) -> Column:
    """A column that only scripts get."""
    return Column(None, key=key, value=value)


class Table(Struct, frozen=True):
    #: What people read, from left to right.
    columns: Sequence[Column]
    rows: Sequence[Any]
    #: What scripts get.
    fields: Sequence[Column] = ()
    title: str = ""
    notes: Sequence[str] = ()
    #: A line is drawn below this many rows.
    cut: int | None = None
    #: A form fills a sheet; slips and name cards are cut from one.
    paper: Literal["list", "form", "slip", "card"] = "list"
    lead: str = ""
    #: If set, the table begins a new sheet with this heading, in a report that is made of several.
    sheet_title: str = ""
    #: Whether a row heads those below it, as a team does its players.
    is_heading: Callable[[Any], bool] = lambda _: False

    @property
    def full_title(self) -> str:
        return " · ".join(filter(None, (self.sheet_title, self.title)))

    def record(self, row: Any) -> dict[str, Any]:
        values = ((column.key or "", column.value(row)) for column in self.fields if column.value)
        return {key: value for key, value in values if value is not ABSENT}

    def value(self, key: str, row: Any) -> object:
        return next((column.value(row) for column in self.fields if column.key == key and column.value), ABSENT)

    def with_whole_names(self, longest: int) -> "Table":
        """The table with other columns giving way before a name is cut, unless that would push them all off."""
        if longest > _LONGEST_WHOLE_NAME:
            return self
        return self.with_changed("name", elastic=False)

    def with_changed(self, key: str, **changes: Any) -> "Table":
        """The table with `changes` made to the column that people see under this key."""
        columns = [replace(column, **changes) if column.key == key else column for column in self.columns]
        return replace(self, columns=columns)

    def without(self, *keys: str) -> "Table":
        """The table without these columns. Scripts still get their fields."""
        return replace(self, columns=[column for column in self.columns if column.key not in keys])

    def without_empty_columns(self) -> "Table":
        return replace(self, columns=[column for column in self.columns if any(map(column.text, self.rows))])

    def for_the_public(self) -> "Table":
        columns = [column for column in self.columns if column.public]
        fields = [column for column in self.fields if column.public]
        return replace(self, columns=columns, fields=fields)


def tabled(declared: Sequence[Column], rows: Sequence[Any], shown: Iterable[str] | None = None, **more: Any) -> Table:
    """A table of the columns `declared`, in the order for scripts. `shown` has the keys for people, in order."""
    visible = [column for column in declared if column.heading is not None]
    if shown is not None:
        visible = [column for key in shown for column in visible if column.key == key]
    return Table(visible, rows, [column for column in declared if column.value], **more)


def for_scripts(records: Sequence[dict[str, Any]]) -> Table:
    """A table of ready-made records, which only scripts get."""
    keys = dict.fromkeys(key for record in records for key in record)
    return tabled([field(key, methodcaller("get", key, ABSENT)) for key in keys], records)


class Branch(Struct, frozen=True):
    """A name on a horizontal line. Every line has a row of its own."""

    column: int
    row: int
    text: str
    known: bool
    #: The score of the match whose winner stands on this line.
    note: str = ""
    #: The match that this line plays in.
    match: int | None = None
    #: The rows of the two lines that this line joins.
    joins: tuple[int, int] | None = None
    #: On paper, the letter by which other flights refer to the match between the two joined lines.
    reference: str = ""
    #: The text for a narrow column, such as the surname of someone who stands in full further left.
    brief: str = ""


class Tree(Struct, frozen=True):
    title: str
    headings: list[str]
    #: The headings without the match lengths, for narrow columns.
    brief_headings: list[str]
    lines: list[Branch]


class Link(Struct, frozen=True):
    """An address for phones."""

    url: str
    #: The address as a QR code, row by row, with 1 for dark and no margin.
    code: Sequence[str]


class CalendarEntry(Struct, frozen=True, kw_only=True):
    #: The id stays the same when the entry moves.
    id: str
    title: str
    #: A date alone makes it an entry for the whole day.
    start: dt.date | dt.datetime
    minutes: int
    venue: str
    about: str
    is_called_off: bool
    changed: dt.datetime | None


class Report(Struct, frozen=True):
    #: The event or the club.
    source: str
    title: str
    time: dt.datetime
    tables: Sequence[Table] = ()
    trees: Sequence[Tree] = ()
    notes: Sequence[str] = ()
    #: For scripts, where the tables are not the data.
    data: Sequence[Table] | None = None
    #: Whether the report is to be hung up and read from afar.
    wall: bool = False
    link: Link | None = None
    #: What a calendar gets, if the report is of things that have dates.
    calendar: Sequence[CalendarEntry] | None = None
    #: A web page shows these, if there are any, in place of the tables and the trees.
    tabs: list["Tab"] = []
    #: The language that the report was built in. Its cells are worked out later, and must be in the same one.
    language: Language = msgspec.field(default_factory=reader)

    @property
    def stamp(self) -> str:
        return day_in_figures(self.time.date(), self.time.time())

    @property
    def scripted(self) -> list[Table]:
        return [table for table in (self.tables if self.data is None else self.data) if table.fields]

    def for_the_public(self) -> "Report":
        data = self.data and [table.for_the_public() for table in self.data]
        return replace(self, tables=[table.for_the_public() for table in self.tables], data=data)

    def records(self) -> list[dict[str, Any]]:
        return [table.record(row) for table in self.scripted for row in table.rows]


class Tab(Struct, frozen=True):
    """One page of an event on the web."""

    #: The section's number, or 0 for a tab that is of all.
    section: int
    key: str
    title: str
    report: Report
    #: What tells the tab from the other tabs of the same title, such as a round's number.
    part: str = ""
    #: Empty if the event has only one section.
    section_title: str = ""
    #: For each player in a tie: their place and name, and the explanation.
    why: Sequence[tuple[str, Sequence[str]]] = ()

    @property
    def id(self) -> str:
        return f"s{self.section}-{self.key}"


class Request(Struct, frozen=True):
    """Which part of a report is wanted."""

    now: dt.datetime
    round: int | Literal["all"] | None = None
    #: Players, members, a match or a series, as typed.
    subjects: Sequence[str] = ()
    game: str = ""
    as_of: dt.date | None = None
    since: dt.date | None = None
    #: The stage's number. None means the stage in play.
    stage: int | None = None
    categories: Sequence[str] = ()
    #: The other player, for a report about two.
    against: str = ""
    #: For a page on the internet: the club, which knows who may be named there.
    club: "Club | None" = None
    #: For the reasons of a pairing: the journal, which knows how the event stood then.
    journal: "Journal[Fact] | None" = None

    @property
    def day(self) -> dt.date:
        return self.as_of or self.now.date()

    @property
    def one_round(self) -> int | None:
        """The round's number. None if all rounds are wanted, or none is named."""
        return self.round if isinstance(self.round, int) else None


def exact(value: float | None) -> float | None:
    """The value as an int if it is whole, so that it is written without a decimal point."""
    return int(value) if value is not None and value == int(value) else value


def sentences(lines: Sequence[str], title: str = "") -> Table:
    return Table([Public("", str, elastic=True)], lines, title=title)
