"""How a file is read: what the organiser chose, which column gives which field, and what is still in doubt."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, ClassVar, Literal

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.basics.text import capital, clean, listing
from domain.club.club import Club
from domain.club.own_matches import remember_columns
from store.imports import headings, tables
from store.imports.headings import Meaning
from store.imports.sheets import Source
from store.imports.tables import FoundTable
from store.journal.file import JournalFile

#: As the club keeps them: the mark of a row of headings -> field -> its columns, from 0.
Remembered = Mapping[str, Mapping[str, Sequence[int]]]

NO_HEADER = 0
DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
#: Where the first column of such a field is empty, the next is tried.
SEVERAL_COLUMNS = ("rating", "born")


class Choices(Struct, frozen=True, kw_only=True):
    """What the organiser has settled. The rest is worked out where that is sure."""

    sheet: str | None = None
    #: The line of the headings, or NO_HEADER.
    header: int | None = None
    #: Field -> its columns, by index or as typed: a heading, or a number from 1. With none it is not read.
    columns: Mapping[str, Sequence[int | str]] = {}
    dates: str | None = None

    @property
    def headings(self) -> set[str]:
        """Those that were typed, in small letters."""
        given = (one for ones in self.columns.values() for one in ones)
        return {one.casefold() for one in given if isinstance(one, str) and not one.isdecimal()}


class Doubt(Refusal):
    """Something that only the organiser can settle. `cause` is a clause, for each front end to add its way out."""

    def __init__(
        self, about: Literal["sheet", "header", "columns", "dates"], cause: str, among: Sequence[Any], field: str = ""
    ) -> None:
        super().__init__(f"{cause}.")
        self.about, self.cause, self.among = about, cause, among
        self.field: str = field


class Reading:
    """Filled in step by step, so that a preview can show how far it got when a doubt stopped it."""

    kind: ClassVar[str]
    #: What one of its rows is called, and what several are.
    nouns: ClassVar[tuple[str, str]]
    #: The fields for which "none" is no answer.
    needed: ClassVar[tuple[str, ...]]
    #: The preview's columns that hold names, which a narrow screen shortens and never drops.
    name_headings: ClassVar[tuple[str, ...]]

    def __init__(self, source: Source, fields: Mapping[str, str], choices: Choices, remembered: Remembered) -> None:
        self.source, self.choices, self._remembered = source, choices, remembered
        #: The fields that can be read -> what they are called.
        self.fields = fields
        self.sheet: str | None = None
        self.table = FoundTable()
        #: Field -> its columns, best first.
        self.taken: dict[str, list[int]] = {}
        #: The fields that the organiser has settled, now or last time.
        self.settled: dict[str, list[int]] = {}
        self.doubt: Doubt | None = None
        #: Rows that cannot be read, by line.
        self.problems: list[str] = []
        self.notes: list[str] = []

    def meaning(self, heading: str) -> Meaning | None:
        raise NotImplementedError

    def is_header(self, fields: list[str], cells: list[str]) -> bool:
        """Whether a row whose cells name these fields is the headings."""
        raise NotImplementedError

    def shown(self) -> tuple[dict[str, Callable[[Any], object]], Sequence[Any]]:
        """What was read, for a preview: each heading with the way to its cell, and the rows."""
        raise NotImplementedError

    # Working it out

    def _mark(self, cells: list[str]) -> str:
        """Only a digest is stored, since a row that was taken for headings might hold anything."""
        text = "\n".join([self.kind, *(cell.casefold() for cell in cells)]).rstrip()
        return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()

    def likeness(self, cells: list[str]) -> float:
        fields = [meaning.field for cell in cells if cell and (meaning := self.meaning(cell))]
        named = sum(cell.casefold() in self.choices.headings for cell in cells) if self.choices.columns else 0
        if named or (self._remembered and self._mark(cells) in self._remembered):
            return len(cells) + named
        return len(set(fields)) if self.is_header(fields, cells) else 0

    def find_table(self) -> FoundTable | None:
        """The table under the headings, if there are any."""
        self.sheet, line = self._choose_sheet(), self.choices.header
        if line == NO_HEADER:
            return None
        table = tables.with_header(self.source, self.sheet, self.likeness, line)
        if line and not table:
            raise Refusal(f"Line {line} of {self.source.name} cannot be the headings: it is empty or too far down.")
        return table

    def _choose_sheet(self) -> str | None:
        sheets, chosen = self.source.sheets, self.choices.sheet
        if chosen is not None:
            found = [name for name in sheets if name.casefold() == clean(chosen).casefold()]
            if not found:
                others = f"choose {listing(_quoted(sheets), 'or', 20)}" if sheets else "it is not a spreadsheet"
                raise Refusal(f"{self.source.name} has no visible sheet '{chosen}' with anything on it; {others}.")
            return found[0]
        headed = [
            name
            for name, rows in sheets.items()
            if any(self.likeness(row.cells) for row in rows[: tables.HEADER_WITHIN])
        ]
        candidates = headed or list(sheets)
        if len(candidates) > 1:
            cause = f"The {self.kind} could be on the sheet {listing(_quoted(candidates), 'or', 20)}"
            raise Doubt("sheet", cause, candidates)
        return candidates[0] if candidates else None

    def take_columns(self, meanings: Sequence[Meaning | None]) -> dict[str, list[int]]:
        """Takes what is settled, and then what the `meanings` of the other columns give. Gives those that compete."""
        self.settled = self._settled()
        self.taken = {field: columns for field, columns in self.settled.items() if columns}
        used = {column for columns in self.taken.values() for column in columns}
        ranked: dict[str, list[tuple[int, int]]] = {}
        for column, meaning in enumerate(meanings):
            if meaning and meaning.field in self.fields and meaning.field not in self.settled and column not in used:
                ranked.setdefault(meaning.field, []).append((meaning.rank, column))
        rivals = {}
        for field, found in ranked.items():
            found.sort()
            distinct = self._distinct(found)
            best = [column for rank, column in distinct if rank == distinct[0][0]]
            if len(best) > 1:
                rivals[field] = best
            else:
                self.taken[field] = [column for _, column in found] if field in SEVERAL_COLUMNS else best
        return rivals

    def _distinct(self, ranked: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """An empty column, or a copy of another, is no rival."""
        if len(ranked) == 1:
            return ranked
        by_content: dict[tuple[str, ...], tuple[int, int]] = {}
        for rank, column in ranked:
            by_content.setdefault(tuple(row.cell(column) for row in self.table.rows), (rank, column))
        return [found for cells, found in by_content.items() if any(cells)] or ranked[:1]

    def _settled(self) -> dict[str, list[int]]:
        chosen: dict[str, list[int]] = {}
        for field, given in self.choices.columns.items():
            if field not in self.fields:
                raise Refusal(f"'{field}' is not read here; choose from {listing(self.fields, 'or', 99)}.")
            if len(given) > 1 and field not in SEVERAL_COLUMNS:
                raise Refusal(f"Only one column can give the {self.fields[field]}.")
            chosen[field] = [self._column(one) for one in given]
        used = [column for columns in chosen.values() for column in columns]
        for column in used:
            if used.count(column) > 1:
                raise Refusal(f"{capital(self.table.called(column))} is chosen twice; a column gives one field.")
            if headings.is_contact(self.table.headings[column]):
                raise Refusal(f"{self.table.called(column)} holds contact details, which are never stored.")
        before = {
            field: [column for column in columns if column not in used and 0 <= column < len(self.table.headings)]
            for field, columns in self._chosen_before().items()
            if field in self.fields
        }
        return before | chosen

    def _chosen_before(self) -> Mapping[str, Sequence[int]]:
        return self._remembered.get(self._mark(self.table.header.cells), {}) if self.table.header else {}

    def _column(self, given: int | str) -> int:
        if isinstance(given, int):
            return given
        names = self.table.headings
        found = [at for at, heading in enumerate(names) if heading.casefold() == given.casefold()]
        if len(found) > 1:
            numbers = listing((str(at + 1) for at in found), "or")
            raise Refusal(f"Several columns are headed '{given}'; give its number instead: {numbers}.")
        if found:
            return found[0]
        if given in (str(at + 1) for at in range(len(names))):
            return int(given) - 1
        known = [*_quoted(filter(None, names)), f"a number from 1 to {len(names)}"]
        raise Refusal(f"{self.source.name} has no column '{given}'; give {listing(known, 'or', 30)}.")

    def doubt_about(self, field: str, columns: Sequence[int]) -> Doubt:
        called = listing((self._with_sample(column) for column in columns), "or", 12)
        return Doubt("columns", f"The {self.fields[field]} could be in {called}", columns, field)

    def _with_sample(self, column: int) -> str:
        called = self.table.called(column)
        return called if self.table.headings[column] else f"{called} ({self.samples(column, 1)})"

    @property
    def unread(self) -> list[int]:
        """The columns that hold something and give no field."""
        taken = {column for columns in self.taken.values() for column in columns}
        return [at for at in range(len(self.table.headings)) if at not in taken and any(self.table.values(at))]

    # Showing it

    @property
    def columns(self) -> list[int]:
        """Those that have a heading or hold something."""
        return [at for at, heading in enumerate(self.table.headings) if heading or any(self.table.values(at))]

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
        header = self.table.header
        parts = [f"Sheet '{self.sheet}'"] if self.sheet is not None else []
        if self.source.read_as:
            parts.append(self.source.read_as)
        if header or self.table.rows:
            parts.append(f"Headings on line {header.line}" if header else "No headings")
        return " ".join(f"{part}." for part in parts)

    def left_out(self) -> list[str]:
        """Whatever the file holds that is not read, and whatever else the organiser should know."""
        said = []
        if self.sheet is not None and (others := [name for name in self.source.sheets if name != self.sheet]):
            said.append(f"Sheets not read: {listing(_quoted(others), most=20)}.")
        if unread := self.unread:
            said.append(f"Columns not read: {listing(map(self.table.called, unread), most=500)}.")
        if lines := self.table.passed_over:
            where = f"{'line' if len(lines) == 1 else 'lines'} {listing(map(str, sorted(lines)))}"
            said.append(f"Passed over {where}, taken for a title or a footer.")
        if self._chosen_before().keys() - self.choices.columns.keys():
            said.append("The columns are as they were chosen last time for these headings.")
        return [*said, *self.notes]

    def require_rows(self) -> None:
        """Refuses a reading that cannot be imported."""
        if self.doubt:
            raise self.doubt
        if not self.shown()[1]:
            lack = f"{self.source.name} has no {self.nouns[1]} that can be read"
            if self.problems:
                raise Refusal(" ".join([f"{lack}.", *self.problems[:5]]))
            raise Refusal(f"{lack}; give each {self.nouns[0]} one line, below a line of headings.")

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
