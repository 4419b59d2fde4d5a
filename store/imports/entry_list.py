"""An entry list or a member list, as people. Contact details are read only where they are wanted."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import islice
from typing import Any

from domain.basics import limits
from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.basics.text import capital, count, read_name
from domain.model.people import TITLES
from store.imports import dates, headings, money_cells, pgn_headers, player_cells, tables, typed_lines
from store.imports.headings import Meaning
from store.imports.list_fields import BOOKINGS, FIELDS, LISTED_RATINGS, SHOWN, SPANS, TELLING, shown_value
from store.imports.reading import Choices, Doubt, Reading, Remembered
from store.imports.sheets import Source
from store.imports.tables import FoundTable, Row

_NAME_FIELDS = {"name", "first", "last"}
_MOST_PROBLEMS = 20
#: How many of a column's values must be looked at to tell whether they fit a field.
_SAMPLE = 200


def read_entries(
    source: Source,
    wanted: Collection[str],
    choices: Choices | None = None,
    remembered: Remembered | None = None,
    most_rows: int | None = limits.LIST_ROWS,
) -> "EntryList":
    """`wanted` are the keys of the details that the caller has a use for. A reading in doubt has no players."""
    return EntryList(source, wanted, choices or Choices(), remembered or {}, most_rows).as_far_as_is_sure()


class EntryList(Reading):
    kind = "entry list"
    nouns = ("player", "players")
    needed = ("name",)
    name_headings = (SHOWN["name"],)
    meaning = staticmethod(headings.in_entry_list)
    rows_of_pgn = staticmethod(pgn_headers.players)

    def __init__(
        self, source: Source, wanted: Collection[str], choices: Choices, remembered: Remembered, most_rows: int | None
    ) -> None:
        fields = {name: field.label for name, field in FIELDS.items() if (field.key or name) in wanted}
        if any(key in wanted for key in LISTED_RATINGS):
            fields.setdefault("rating", "rating")
        super().__init__(source, fields, choices, remembered)
        self.wanted, self._most_rows = wanted, most_rows
        #: Each has a key for every detail that the list has a column for, with None for a blank cell.
        #: A cell that cannot be read gives no key.
        self.players: list[dict[str, Any]] = []
        self._is_typed = self._are_names_numbered = False

    def is_header(self, fields: list[str], cells: list[str]) -> bool:
        if len(fields) <= sum(map(player_cells.is_rating, cells)):
            return False
        # One heading alone is too easily a surname, such as Born or Bye.
        rates_something = fields == ["rating"] and sum(map(bool, cells)) > 1
        return len(fields) > 1 or rates_something or bool(_NAME_FIELDS.intersection(fields))

    def read(self) -> None:
        self.find_rows(self._most_rows)
        self._find_table()
        if not self.table.rows or not self._take_columns():
            return
        readers = self._readers()
        names = [name for row in self.table.rows if (name := self.cell(row, "name"))]
        numbered = [name for name in names if player_cells.PLACE_BEFORE_NAME.match(name)]
        self._are_names_numbered = len(numbered) > len(names) / 2
        for row in self.table.rows:
            try:
                if not any(self.cell(row, part) for part in _NAME_FIELDS) and row.stands_alone:
                    self.table.passed_over.append(row.line)
                else:
                    self.players.append(self._player(row, readers))
            except Refusal as refusal:
                self.problems.append(f"Line {row.line}: {refusal}")

    # The table

    def _find_table(self) -> None:
        header = self.find_header()
        if self._may_be_typed(header) and (typed := self._typed_table(header)):
            self.table, self._is_typed = typed, True
            if self.choices.header is None and (title := typed_lines.possible_title(typed.rows)):
                raise self.heading_or_not(title)
            return
        self.take_table(header)
        fields = {meaning.field for meaning in map(self.meaning, self.table.headings) if meaning}
        if header and "team" not in fields:
            self.table = tables.with_team_column(header, self.all_rows, self.likeness, "board" in fields) or self.table

    def _may_be_typed(self, header: Row | None) -> bool:
        """Whether the lines may be like `Ada Lind 1653`. Above those, "Players" is a title and "Name" is not."""
        if header is None:
            # A web page's tables of bare words are its menus.
            return self.source.is_workbook or not self.sheets
        if not self.likeness(header.cells):
            return bool(self.choices.header) and not self.choices.columns.keys() & _NAME_FIELDS
        return header.stands_alone and headings.is_about_people(header.filled[0])

    def _typed_table(self, title: Row | None) -> FoundTable | None:
        lines = [(row.line, ";".join(row.cells)) for row in self.all_rows]
        if self.sheet is None:
            lines = list(enumerate(self.source.lines, 1))
        return typed_lines.table(lines, title.line if title else 0)

    # Columns

    def _take_columns(self) -> bool:
        """Gives each field its columns, or raises a doubt. Returns whether any column holds names."""
        headed = self._meanings()
        fitting = [meaning if meaning and self._fits(at, meaning.field) else None for at, meaning in enumerate(headed)]
        rivals = self.take_columns(fitting)
        # Two chosen halves of a name leave nothing for other columns to compete for.
        if self.taken.keys() >= {"first", "last"} and self.settled.keys() & _NAME_FIELDS:
            rivals.pop("name", None)
        for field, columns in rivals.items():
            raise self.doubt_about(field, columns)
        if not self._take_names():
            return False
        for field in self.fields:
            if field not in (*self.taken, *self.settled, *_NAME_FIELDS):
                self._require_absent(field, headed)
        return True

    def _require_absent(self, field: str, headed: list[Meaning | None]) -> None:
        """Raises a doubt if an unread column has the heading of this field, or values that look like it."""
        misfits = [at for at in self.unread if (meaning := headed[at]) and meaning.field == field]
        if look_alikes := self._look_like(field):
            raise self.doubt_about(field, sorted([*misfits, *look_alikes]))
        if misfits:
            cause = f"{self.table.called(misfits[0])} holds {self.samples(misfits[0])}, which does not fit that heading"
            raise Doubt("columns", cause, misfits, field)

    def _meanings(self) -> list[Meaning | None]:
        table = self.table
        if self._is_typed:
            return [Meaning(field, 0) if any(table.values(at)) else None for at, field in enumerate(typed_lines.FIELDS)]
        meanings = [self.meaning(heading) for heading in table.headings]
        for at, heading in enumerate(table.headings):
            # Chess-Results gives the titles no heading.
            if not heading and any(value.upper() in player_cells.ALL_TITLES for value in table.values(at)):
                meanings[at] = Meaning("title", 1)
        return meanings

    def _sample(self, column: int) -> list[str]:
        return list(islice((text for text in self.table.values(column) if not player_cells.is_blank(text)), _SAMPLE))

    def _fits(self, column: int, field: str) -> bool:
        values = self._sample(column)
        if self._is_typed or not values:
            return True
        if field in _NAME_FIELDS:
            # "Player" may head their numbers.
            return any(map(player_cells.is_name, values))
        if field == "rating":
            return player_cells.are_ratings(values)
        if field == "fee":
            values = [text for text in values if not money_cells.says_whether_paid(text)]
        # Lists often give titles and countries that FIDE has no code for, and nothing depends on those.
        return field in ("title", "federation") or FIELDS[field].fits(values)

    def _take_names(self) -> bool:
        """Settles which columns give the name, and gives whether they hold names."""
        table = self.table
        holding = [at for at in self.columns if self._holds_names(at) and not headings.is_contact(table.headings[at])]
        texts = [at for at in holding if not self.field_of(at) and headings.is_unknown(table.headings[at])]
        if not self.taken.keys() & _NAME_FIELDS:
            # A single column of names without a heading would have been read as typed lines.
            if not holding or (len(table.headings) == 1 and not table.header):
                return False
            if table.header or len(texts) != 1 or not self._look_like("rating"):
                raise self.doubt_about("name", texts or holding)
            self.taken["name"] = texts
        self.take_whole_name("name", "first", "last", texts)
        if "name" in self.taken:
            self.taken.pop("middle", None)
        (column, *_) = self.taken.get("name") or self.taken.get("last") or self.taken["first"]
        if self._is_typed or self._holds_names(column):
            return True
        held = self.samples(column) or "nothing"
        self.problems.append(f"{capital(table.called(column))} is no column of names; it holds {held}.")
        return False

    def _holds_names(self, column: int) -> bool:
        return player_cells.are_names(self._sample(column), is_headed=bool(self.table.header))

    def _look_like(self, field: str) -> list[int]:
        """The columns that are not read, and whose values could be a field that no list should lose unasked."""
        if field not in TELLING:
            return []
        may_be = headings.may_be_id if field.endswith("_id") else headings.is_unknown
        columns = (at for at in self.unread if may_be(self.table.headings[at]))
        return [at for at in columns if (values := self._sample(at)) and TELLING[field](values)]

    # Rows

    def _readers(self) -> dict[str, Callable[[str], Any]]:
        """How each detail is read. A date needs its whole column, to tell which number is the day."""
        readers: dict[str, Callable[[str], Any]] = {}
        for field, columns in self.taken.items():
            if field == "born":
                day_leads = dates.day_first(text for at in columns for text in self.table.values(at))
                readers[field] = partial(FIELDS[field].value, day_comes_first=day_leads)
            elif field in SPANS:
                readers[field] = partial(FIELDS[field].value, order=self.date_order(columns[0]))
            elif FIELDS[field].read:
                readers[field] = FIELDS[field].value
        return readers

    def _player(self, row: Row, readers: dict[str, Callable[[str], Any]]) -> dict[str, Any]:
        title, name = self._title_and_name(row)
        player: dict[str, Any] = {"name": name, **self._ratings(row)}
        fee_says_paid = money_cells.says_whether_paid(self.cell(row, "fee"))
        for field, read in readers.items():
            if field in ("tempo", "chess960"):
                # Pairing depends on these, so an odd one makes a bad row.
                player[field] = read(self.cell(row, field))
            elif not (field == "fee" and fee_says_paid):
                player |= self.detail(row, field, read)
        if fee_says_paid and player.get("paid") is None:
            player["paid"] = money_cells.paid(self.cell(row, "fee"))
        if "side_pool" in player:
            player["side_pools"] = player.pop("side_pool")
        byes = {field: player.pop(field) for field in BOOKINGS if field in player}
        booked = {round: BOOKINGS[field] for field, rounds in byes.items() for round in rounds or ()}
        are_all_byes_read = byes and byes.keys() == BOOKINGS.keys() & readers.keys()
        if booked or are_all_byes_read:
            player["booked"] = booked or None
        if title in TITLES and "title" in self.wanted:
            player["title"] = player.get("title") or title
        elif title:
            self.leave_out("title", title, row)
        if "surname" in self.wanted and "last" in self.taken and self.taken.keys() & {"first", "name"}:
            player["surname"] = player_cells.title_and_name(self.cell(row, "last"))[1] or None
        return player

    def _title_and_name(self, row: Row) -> tuple[str | None, str]:
        width = len(self.table.headings)
        parts = (self.cell(row, part) for part in ("first", "middle", "last"))
        written = self.cell(row, "name") or " ".join(filter(None, parts))
        if width == 1:
            written = ", ".join(row.filled)
        elif any(row.cells[width:]):
            raise Refusal(f"It has {count(len(row.cells), 'cell')}, but the header has {width}.")
        elif len(row.cells) == 1 and not self.table.header and not player_cells.is_plain_name(written):
            raise Refusal(f"'{written[:40]}' is not a name, with or without a rating.")
        elif len(row.cells) == 1 and re.search(r"[;,|].*[0-9]|[0-9].*[;,|]| [0-9]{3,4}$", written[:200]):
            raise Refusal("It does not use the separator of the other lines.")
        if self._are_names_numbered:
            written = player_cells.PLACE_BEFORE_NAME.sub("", written)
        title, name = player_cells.title_and_name(written)
        if not player_cells.is_name(read_name(name)):
            raise Refusal(f"'{name[:40]}' is not a name.")
        return title, name

    def _ratings(self, row: Row) -> dict[str, Any]:
        """The first rating that is not zero, and the rating on each list that a heading or the organiser names."""
        columns = [(at, headings.rating_list(self.table.headings[at])) for at in self.taken.get("rating", ())]
        columns += [(self.taken[key][0], key) for key in LISTED_RATINGS if key in self.taken]
        found: dict[str, Any] = {}
        unreadable = set[str]()
        for column, key in columns:
            text, is_rated = row.cell(column), bool(found.get("rating"))
            try:
                rating = player_cells.rating(text, may_be_small=column in self.settled.get("rating", ()))
            except Refusal:
                if not is_rated and not player_cells.is_spreadsheet_error(text):
                    raise
                self.leave_out("rating", text, row)
                unreadable |= {"rating", key}
                continue
            found["rating"] = found.get("rating") or rating
            if key in self.wanted:
                found[key] = found.get(key) or (round(rating) if rating else None)
        if "fide_rating" in self.wanted and any(key == "fide_rating" for _, key in columns):
            found["not_fide"] = True
        return {key: value for key, value in found.items() if value or key not in unreadable}

    # Showing it

    def shown(self) -> tuple[dict[str, Callable[[Any], object]], Sequence[Any]]:
        given = {key for player in self.players for key, value in player.items() if value is not None}
        return {heading: partial(shown_value, key) for key, heading in SHOWN.items() if key in given}, self.players

    def warnings(self) -> Change:
        """For the command line, which has shown no preview: the bad rows as a question, and what is not read."""
        notes = Change(notes=[*self.source.notes, *self.left_out()])
        if not self.problems:
            return notes
        bad = " ".join(self.problems[:_MOST_PROBLEMS])
        if len(self.problems) > _MOST_PROBLEMS:
            bad += f" And {len(self.problems) - _MOST_PROBLEMS} more."
        question = f"Leave {'it' if len(self.problems) == 1 else 'them'} out and enter the other {len(self.players)}?"
        return asking("bad rows", f"{bad} {question}", tuple(self.problems)) + notes
