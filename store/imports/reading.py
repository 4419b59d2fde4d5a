"""The two steps of reading: a file becomes a table of cells, and each column gets a field or a question."""

import datetime as dt
import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.basics.text import capital, clean, listing
from domain.club.club import Club
from domain.club.own_matches import remember_columns
from store.imports import dates, headings, pgn_headers, tables, text_rows, web_page, workbook
from store.imports.headings import Meaning
from store.imports.sheets import Source, accented_among
from store.imports.tables import FoundTable, Row
from store.journal.file import JournalFile

#: As the club keeps them: the mark of a row of headings -> field -> its columns, from 0.
Remembered = Mapping[str, Mapping[str, Sequence[int]]]

NO_HEADER = 0
#: Where the first column of such a field is empty, the next is tried.
SEVERAL_COLUMNS = ("rating", "born", "phone")


class Choices(Struct, frozen=True, kw_only=True):
    """What the organiser has settled."""

    sheet: str | None = None
    #: The line of the headings, or NO_HEADER.
    header: int | None = None
    #: Field -> its columns, by index or as typed: a heading, or a number from 1. With none it is not read.
    columns: Mapping[str, Sequence[int | str]] = {}
    dates: str | None = None


class Doubt(Refusal):
    """Something that only the organiser can settle. `cause` is a clause, for each front end to add its way out."""

    def __init__(
        self, about: Literal["sheet", "header", "columns", "dates"], cause: str, among: Sequence[Any], field: str = ""
    ) -> None:
        super().__init__(f"{cause}.")
        self.about, self.cause, self.among = about, cause, among
        self.field: str = field


class Reading:
    """A reading is filled in step by step, so that a preview can show how far it got when a doubt stopped it."""

    kind: ClassVar[str]
    #: What one of its rows is called, and what several are.
    nouns: ClassVar[tuple[str, str]]
    #: The fields for which "none" is no answer.
    needed: ClassVar[tuple[str, ...]]
    #: The preview's columns that hold names, which a narrow screen shortens and never drops.
    name_headings: ClassVar[tuple[str, ...]]
    meaning: Callable[[str], Meaning | None]
    rows_of_pgn: Callable[[list[str]], list[Row]]

    def __init__(self, source: Source, fields: Mapping[str, str], choices: Choices, remembered: Remembered) -> None:
        self.source, self.choices, self._remembered = source, choices, remembered
        #: The fields that can be read -> what they are called.
        self.fields = fields
        #: A workbook's sheets, or a web page's tables.
        self.sheets: dict[str, list[Row]] = {}
        self.sheet: str | None = None
        #: All rows of the sheet or the text, with titles and headings.
        self.all_rows: list[Row] = []
        self.table = FoundTable()
        #: Field -> its columns, best first.
        self.taken: dict[str, list[int]] = {}
        #: The fields that the organiser has settled, now or last time.
        self.settled: dict[str, list[int]] = {}
        self.doubt: Doubt | None = None
        #: Rows that cannot be read, by line.
        self.problems: list[str] = []
        self.notes: list[str] = []
        #: Field -> the values that were left out, each with its line.
        self._odd: dict[str, list[str]] = {}

    def read(self) -> None:
        raise NotImplementedError

    def is_header(self, fields: list[str], cells: list[str]) -> bool:
        """Whether a row whose cells name these fields is the headings."""
        raise NotImplementedError

    def shown(self) -> tuple[dict[str, Callable[[Any], object]], Sequence[Any]]:
        """What was read, for a preview: each heading with the way to its cell, and the rows."""
        raise NotImplementedError

    def as_far_as_is_sure(self) -> Self:
        try:
            self.read()
        except Doubt as doubt:
            self.doubt = doubt
        return self

    # Step one: the table

    def find_rows(self, most: int | None = None) -> None:
        """Divides the file into rows of cells. A file with more than `most` rows is refused before that work."""
        source = self.source
        if source.is_workbook:
            self.sheets = workbook.visible_sheets(source.data, source.name, most)
        elif web_page.is_page(source.text):
            self._require_at_most(most, re.finditer("<[tT][rR]", source.text))
            self.sheets = web_page.tables(source.text)
            if not self.sheets:
                raise Refusal(f"{source.name} is neither a list nor a web page with a table; save it as CSV.")
        elif pgn_headers.is_pgn(source.text):
            self.all_rows = self.rows_of_pgn(source.lines)
        else:
            self._require_at_most(most, re.finditer(r"\w[^\r\n]*", source.text))
            self.all_rows = text_rows.rows(source, self.likeness)
        self.sheet = self._choose_sheet()
        if self.sheet is not None:
            self.all_rows = self.sheets[self.sheet]
        self._require_at_most(most, self.all_rows)

    def _require_at_most(self, most: int | None, rows: Iterable[object]) -> None:
        if most and next(islice(rows, most, None), None):
            raise Refusal(f"{self.source.name} has more than the limit of {most:,} rows; import a shorter list.")

    def _choose_sheet(self) -> str | None:
        sheets, chosen = self.sheets, self.choices.sheet
        if chosen is None:
            candidates = [name for name in sheets if tables.known_header(sheets[name], self.likeness)] or list(sheets)
        elif not (candidates := [name for name in sheets if name.casefold() == clean(chosen).casefold()]):
            others = f"choose {listing(_quoted(sheets), 'or', 20)}" if sheets else "it is not a spreadsheet"
            raise Refusal(f"{self.source.name} has no visible sheet '{chosen}' with anything on it; {others}.")
        if len(candidates) > 1:
            place = "on the sheet" if self.source.is_workbook else "in the table"
            cause = f"The {self.kind} could be {place} {listing(_quoted(candidates), 'or', 20)}"
            raise Doubt("sheet", cause, candidates)
        return candidates[0] if candidates else None

    def find_header(self) -> Row | None:
        line = self.choices.header
        if line is None:
            return tables.known_header(self.all_rows, self.likeness)
        header = next((row for row in self.all_rows if row.line == line and len(row.cells) < tables.MOST_COLUMNS), None)
        if line != NO_HEADER and not header:
            raise Refusal(f"Line {line} of {self.source.name} cannot be the headings: it is empty or too far down.")
        return header

    def take_table(self, header: Row | None) -> None:
        """Takes the rows under `header`. Without one, a full row of nothing but words may be unknown headings."""
        self.table = tables.under(header, self.all_rows, self.likeness)
        if header is None and self.choices.header is None and len(self.table.headings) > 1:
            fullest = max(self.table.rows[: tables.HEADER_WITHIN], key=lambda row: len(row.filled))
            if not any(cell[0].isdecimal() for cell in fullest.filled):
                raise self.heading_or_not(fullest)

    def heading_or_not(self, row: Row) -> Doubt:
        cause = f"Line {row.line}, '{' '.join(row.filled)[:40]}', could be a heading or a {self.nouns[0]}"
        return Doubt("header", cause, [row.line, NO_HEADER])

    def likeness(self, cells: list[str]) -> int:
        """How much a row reads like headings. Those that the organiser has named, now or before, count most."""
        chosen = chain.from_iterable(self.choices.columns.values())
        typed = {heading.casefold() for heading in chosen if isinstance(heading, str)}
        named = sum(cell.casefold() in typed and not cell.isdecimal() for cell in cells)
        if named or (self._remembered and self._mark(cells) in self._remembered):
            return len(cells) + named
        fields = [meaning.field for cell in cells if cell and (meaning := self.meaning(cell))]
        return len(set(fields)) if self.is_header(fields, cells) else 0

    def _mark(self, cells: list[str]) -> str:
        """The digest by which headings are remembered, since a row that was taken for headings might hold anything."""
        text = "\n".join([self.kind, *(cell.casefold() for cell in cells)]).rstrip()
        return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()

    # Step two: a field for each column

    def take_columns(self, meanings: Sequence[Meaning | None]) -> dict[str, list[int]]:
        """Takes the settled columns, then the others by their `meanings`. Gives the columns that compete, by field."""
        self.settled = self._settled()
        self.taken = {field: columns for field, columns in self.settled.items() if columns}
        unsettled = self.fields.keys() - self.settled.keys()
        ranked: dict[str, list[tuple[int, int]]] = {}
        for column, meaning in enumerate(meanings):
            if meaning and meaning.field in unsettled and not self.field_of(column):
                ranked.setdefault(meaning.field, []).append((meaning.rank, column))
        rivals = {}
        for field, found in ranked.items():
            found.sort()
            # An empty column is no rival.
            filled = [(rank, column) for rank, column in found if any(self.table.values(column))] or found[:1]
            best = [column for rank, column in filled if rank == filled[0][0]]
            if len(best) > 1:
                rivals[field] = best
            else:
                self.taken[field] = [column for _, column in found] if field in SEVERAL_COLUMNS else best
        return rivals

    def take_whole_name(self, name: str, first: str, last: str, candidates: list[int]) -> None:
        """Sees to it that these three fields give whole names, since half a name makes one person of two."""
        parts = self.taken.keys() & {name, first, last}
        for half, other in ((first, last), (last, first)):
            if parts == {half} and other not in self.settled and candidates:
                raise self.doubt_about(other, candidates)
            # Beside a column of first names "Name" is the surname, and the other way round, unless it holds both.
            if parts == {name, half}:
                cells = ((self.cell(row, half).casefold(), self.cell(row, name).casefold()) for row in self.table.rows)
                if not all(set(part.split()) < set(re.split("[ ,]+", whole)) for part, whole in cells):
                    self.taken[other] = self.taken.pop(name)

    def _settled(self) -> dict[str, list[int]]:
        chosen: dict[str, list[int]] = {}
        used: list[int] = []
        for field, given in self.choices.columns.items():
            if field not in self.fields:
                raise Refusal(f"'{field}' is not read here; choose from {listing(self.fields, 'or', 99)}.")
            if len(given) > 1 and field not in SEVERAL_COLUMNS:
                raise Refusal(f"Only one column can give the {self.fields[field]}.")
            chosen[field] = list(map(self._column, given))
            for column in chosen[field]:
                if column in used:
                    raise Refusal(f"{capital(self.table.called(column))} is chosen twice; a column gives one field.")
                if headings.is_contact(self.table.headings[column]) and field not in ("email", "phone"):
                    raise Refusal(f"{self.table.called(column)} holds contact details, which are never stored.")
                used.append(column)
        free = set(range(len(self.table.headings))) - set(used)
        before = {field: [at for at in columns if at in free] for field, columns in self._chosen_before().items()}
        return {field: columns for field, columns in before.items() if field in self.fields} | chosen

    def _chosen_before(self) -> Mapping[str, Sequence[int]]:
        return self._remembered.get(self._mark(self.table.header.cells), {}) if self.table.header else {}

    def _column(self, given: int | str) -> int:
        names = self.table.headings
        given = given if isinstance(given, str) else str(given + 1)
        if given in (str(at + 1) for at in range(len(names))):
            return int(given) - 1
        found = [at for at, heading in enumerate(names) if heading.casefold() == given.casefold()]
        if len(found) > 1:
            numbers = listing((str(at + 1) for at in found), "or")
            raise Refusal(f"Several columns are headed '{given}'; give its number instead: {numbers}.")
        if not found:
            known = [*_quoted(filter(None, names)), f"a number from 1 to {len(names)}"]
            raise Refusal(f"{self.source.name} has no column '{given}'; give {listing(known, 'or', 30)}.")
        return found[0]

    def doubt_about(self, field: str, columns: Sequence[int]) -> Doubt:
        if not columns:
            return Doubt("columns", f"{self.source.name} has no column for the {self.fields[field]}", [], field)
        called = listing(map(self._told_apart, columns), "or", 12)
        return Doubt("columns", f"The {self.fields[field]} could be in {called}", columns, field)

    def _told_apart(self, column: int) -> str:
        heading = self.table.headings[column]
        is_telling = heading and self.table.headings.count(heading) == 1
        return self.table.called(column) if is_telling else f"column {column + 1} ({self.samples(column, 1)})"

    def date_order(self, column: int, latest: dt.date = dt.date.max) -> str:
        """The order of day, month and year in a column whose dates are none of them after `latest`."""
        if self.choices.dates:
            return self.choices.dates
        orders, example = dates.possible_orders(list(dict.fromkeys(self.table.values(column))), latest)
        if len(orders) > 1:
            line = next(row.line for row in self.table.rows if row.cell(column).endswith(example))
            ways = listing((dates.ORDERS[order] for order in orders), "or")
            raise Doubt("dates", f"Line {line}: {example[:40]} could be written {ways}", orders)
        return orders[0]

    # Cells

    def cell(self, row: Row, field: str) -> str:
        return row.cell(self.taken[field][0]) if field in self.taken else ""

    def detail(self, row: Row, field: str, read: Callable[[str], Any]) -> dict[str, Any]:
        """`{field: value}`, with None for a blank. A cell that cannot be read is listed, and gives `{}`."""
        found: dict[str, Any] = {field: None}
        for text in filter(None, map(row.cell, self.taken[field])):
            try:
                if (value := read(text)) is not None:
                    return {field: value}
            except (Refusal, ValueError):
                self.leave_out(self.fields[field], text, row)
                found = {}
        return found

    def leave_out(self, label: str, text: str, row: Row) -> None:
        self._odd.setdefault(label, []).append(f"'{text[:20]}' on line {row.line}")

    # Showing it

    @property
    def columns(self) -> list[int]:
        """The columns that have a heading or hold something."""
        return [at for at, heading in enumerate(self.table.headings) if heading or any(self.table.values(at))]

    @property
    def unread(self) -> list[int]:
        """The columns that hold something and give no field."""
        return [at for at in range(len(self.table.headings)) if not self.field_of(at) and any(self.table.values(at))]

    @cached_property
    def accented(self) -> list[str]:
        """A few names that show whether the encoding is right. While in doubt, any cell may become a name."""
        if self.source.encoding is None or self.source.text.isascii():
            return []
        if self.doubt or not self.taken:
            return accented_among(cell for row in self.all_rows for cell in row.cells)
        return accented_among(cell for at in chain.from_iterable(self.taken.values()) for cell in self.table.values(at))

    @property
    def may_be_garbled(self) -> bool:
        """Whether the organiser must confirm the encoding before anything is stored."""
        return self.source.is_guessed and bool(self.accented)

    def samples(self, column: int, most: int = 3) -> str:
        different = dict.fromkeys(value[:30] for value in islice(self.table.values(column), 50))
        return " · ".join(islice(different, most))

    def field_of(self, column: int) -> str | None:
        return next((field for field, columns in self.taken.items() if column in columns), None)

    def read_as(self, column: int) -> str:
        field = self.field_of(column)
        if field is None:
            return "not read"
        place = self.taken[field].index(column) + 1
        return self.fields[field] if place == 1 else f"{self.fields[field]}, choice {place}"

    def origin(self) -> str:
        """Where the table was found, and in which encoding."""
        header, noun = self.table.header, "Sheet" if self.source.is_workbook else "Table"
        parts = [f"{noun} '{self.sheet}'." if self.sheet is not None else "", self.source.read_as(self.accented)]
        if header:
            parts.append(f"Headings on line {header.line}." if header.line else "PGN headers.")
        elif self.table.rows:
            parts.append("No headings.")
        return " ".join(filter(None, parts))

    def left_out(self) -> list[str]:
        """Whatever the file holds that is not read, and whatever else the organiser should know."""
        notes = []
        if self.sheet is not None and (others := [name for name in self.sheets if name != self.sheet]):
            notes.append(f"{'Sheets' if self.source.is_workbook else 'Tables'} not read: {listing(_quoted(others))}.")
        if unread := self.unread:
            notes.append(f"Columns not read: {listing(map(self.table.called, unread), most=500)}.")
        if lines := self.table.passed_over:
            where = f"{'line' if len(lines) == 1 else 'lines'} {listing(map(str, sorted(lines)))}"
            notes.append(f"Passed over {where}, taken for a title or a footer.")
        if self._chosen_before().keys() - self.choices.columns.keys():
            notes.append("The columns are as they were chosen last time for these headings.")
        return [*notes, *self.notes, *(f"Not read as {label}: {listing(odd)}." for label, odd in self._odd.items())]

    def require_rows(self) -> None:
        """Refuses a reading that cannot be imported."""
        if self.doubt:
            raise self.doubt
        if not self.shown()[1]:
            way_out = " ".join(self.problems[:5]) or f"Give each {self.nouns[0]} one line, below a line of headings."
            raise Refusal(f"{self.source.name} has no {self.nouns[1]} that can be read. {way_out}")

    def remember(self, club_file: Callable[[], JournalFile[Club] | None]) -> str:
        """Has the club keep a new choice of columns, where undo passes over it. Gives what to say, if anything."""
        before = {field: list(columns) for field, columns in self._chosen_before().items()}
        if not self.table.header or before | self.settled == before:
            return ""
        change = remember_columns(self._mark(self.table.header.cells), before | self.settled, self.source.name)
        try:
            file = club_file()
            return file.act(lambda _: change, fixed=True).text if file else ""
        except Refusal as refusal:
            # The import itself is saved by now, and must not seem to have failed.
            return f"The choice of columns was not remembered. {refusal}"


def _quoted(names: Iterable[str]) -> list[str]:
    return [f"'{name[:40]}'" for name in names]
