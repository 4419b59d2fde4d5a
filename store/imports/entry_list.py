"""An entry list as players. Contact details are never read."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec.structs import replace

from domain.basics.change import Change, asking
from domain.basics.fields import YES_NO
from domain.basics.refusal import Refusal
from domain.basics.text import count, figure, listing, read_name
from store.imports import bare_list, headings, money_cells, player_cells, tables
from store.imports.dates import day_first
from store.imports.headings import Meaning
from store.imports.reading import Choices, Doubt, Reading, Remembered
from store.imports.sheets import Source
from store.imports.workbook import Row

#: A column's field -> the key that the event must want for it to be read, and what it is called.
_FIELDS = {
    "name": ("name", "name"),
    "first": ("name", "first name"),
    "middle": ("name", "middle name"),
    "last": ("name", "last name"),
    "rating": ("rating", "rating"),
    "title": ("title", "title"),
    "born": ("born", "birth date"),
    "sex": ("sex", "sex"),
    "federation": ("federation", "federation"),
    "fide_id": ("fide_id", "FIDE id"),
    "national_id": ("national_id", "national id"),
    "k": ("k", "K"),
    "club": ("club", "club"),
    "section": ("section", "section"),
    "team": ("team", "team"),
    "board": ("board", "board"),
    "bye": ("booked", "half-point byes"),
    "absent": ("booked", "absences"),
    "full_bye": ("booked", "full-point byes"),
    "tempo": ("tempo", "tempo"),
    "chess960": ("chess960", "Chess960"),
    "labels": ("labels", "labels"),
    "fee": ("fee", "fee"),
    "paid": ("paid", "payment"),
    "side_pool": ("side_pools", "side pool"),
}
_SHOWN = {
    "team": "Team",
    "board": "Board",
    "name": "Name",
    "rating": "Rating",
    "section": "Section",
    "tempo": "Tempo",
    "chess960": "960",
    "title": "Title",
    "booked": "Booked",
    "born": "Born",
    "sex": "Sex",
    "federation": "Fed",
    "fide_id": "FIDE id",
    "fide_rating": "FIDE",
    "national_rating": "National",
    "k": "K",
    "club": "Club",
    "labels": "Labels",
    "fee": "Fee",
    "paid": "Paid",
    "side_pools": "Side pool",
}
_BOOKINGS = {"bye": "half", "absent": "absent", "full_bye": "full"}
_NAME_FIELDS = {"name", "first", "last"}
_MOST_PROBLEMS = 20


def read_entries(
    source: Source, wanted: Collection[str], choices: Choices | None = None, remembered: Remembered | None = None
) -> "EntryList":
    """`wanted` are the keys of the details that the event has a use for. A reading in doubt has no players."""
    found = EntryList(source, wanted, choices or Choices(), remembered or {})
    try:
        found.read()
    except Doubt as doubt:
        found.doubt = doubt
    return found


class EntryList(Reading):
    kind = "entry list"
    nouns = ("player", "players")
    needed = ("name",)
    name_headings = (_SHOWN["name"],)

    def __init__(self, source: Source, wanted: Collection[str], choices: Choices, remembered: Remembered) -> None:
        fields = {field: label for field, (key, label) in _FIELDS.items() if key in wanted}
        super().__init__(source, fields, choices, remembered)
        self.wanted = wanted
        self.players: list[dict[str, Any]] = []
        #: Field -> the values that were left out, each with its line.
        self._odd: dict[str, list[str]] = {}
        self._day_comes_first: bool | None = None
        self._width = 0

    def meaning(self, heading: str) -> Meaning | None:
        return headings.in_entry_list(heading)

    def is_header(self, fields: list[str], cells: list[str]) -> bool:
        if len(fields) <= sum(map(player_cells.is_rating, cells)):
            return False
        # One heading alone is too easily a surname, such as Born or Bye.
        rates_something = fields == ["rating"] and sum(map(bool, cells)) > 1
        return len(fields) > 1 or rates_something or bool(_NAME_FIELDS.intersection(fields))

    def read(self) -> None:
        table = self.find_table()
        if table is None or self._is_under_a_title(table):
            rows = tables.without_header(self.source, self.sheet)
            table = bare_list.table(rows, self.choices.header, self.likeness)
        self.table, self._width = table, len(table.headings)
        if not table.rows:
            return
        self._take_columns()
        self._day_comes_first = day_first(text for at in self.taken.get("born", ()) for text in table.values(at))
        for row in table.rows:
            try:
                self._read_row(row)
            except Refusal as refusal:
                self.problems.append(f"Line {row.line}: {refusal}")
        self.notes += [f"Not read as {_FIELDS[field][1]}: {listing(odd)}." for field, odd in self._odd.items()]

    # Columns

    def _is_under_a_title(self, table: tables.FoundTable) -> bool:
        """A lone "Players" above `Ada Lind 1653` heads no column, unlike a lone "Name"."""
        first, *rest = filter(None, table.headings)
        is_chosen = first.casefold() in self.choices.headings
        return not rest and not is_chosen and (headings.is_about_people(first) or not self.meaning(first))

    def _take_columns(self) -> None:
        table = self.table
        rivals = self.take_columns(self._meanings() if table.header else bare_list.meanings(table))
        # Two chosen halves of a name leave nothing for other columns to compete for.
        if self.taken.keys() >= {"first", "last"} and self.settled.keys() & _NAME_FIELDS:
            rivals.pop("name", None)
        for field, columns in rivals.items():
            raise self.doubt_about(field, columns)
        self._pair_name_columns()
        texts = [column for column in self.unread if bare_list.holds_names(table, column)]
        unknown = [column for column in self.unread if headings.is_unknown(table.headings[column])]
        parts = self.taken.keys() & _NAME_FIELDS
        if not parts:
            raise self.doubt_about("name", texts or self.unread or range(len(table.headings)))
        for missing, other in (("first", "last"), ("last", "first")):
            candidates = [column for column in texts if column in unknown]
            if parts == {other} and missing not in self.settled and candidates:
                raise self.doubt_about(missing, candidates)
        numbers = [column for column in unknown if bare_list.holds_ratings(table, column)]
        if numbers and "rating" in self.fields and "rating" not in (*self.taken, *self.settled):
            raise self.doubt_about("rating", numbers)

    def _meanings(self) -> list[Meaning | None]:
        """What the headings say, and in three cases what the values add to that."""
        table = self.table
        meanings = [self.meaning(heading) for heading in table.headings]
        names = [at for at, meaning in enumerate(meanings) if meaning and meaning.field == "name"]
        with_letters = [at for at in names if any(map(str.isalpha, "".join(table.values(at))))]
        for at, heading in enumerate(table.headings):
            if with_letters and at in names and at not in with_letters:
                # "Player" may head their numbers.
                meanings[at] = None
            elif not heading and any(value.upper() in player_cells.ALL_TITLES for value in table.values(at)):
                # Chess-Results gives the titles no heading.
                meanings[at] = Meaning("title", 1)
            elif headings.is_ranking(heading) and all(map(_is_ranking_number, table.values(at))):
                is_only_one = not any(meaning and meaning.field == "rating" for meaning in meanings)
                meanings[at] = Meaning("rating", 0) if is_only_one else None
        return meanings

    def _pair_name_columns(self) -> None:
        """Beside a column of first names "Name" is the surname, and the other way round, unless it holds both."""
        for part, other in (("first", "last"), ("last", "first")):
            if self.taken.keys() & _NAME_FIELDS != {"name", part}:
                continue
            pairs = [(self._cell(row, part), self._cell(row, "name")) for row in self.table.rows]
            if not all(set(half.casefold().split()) < set(re.split("[ ,]+", name.casefold())) for half, name in pairs):
                self.taken[other] = self.taken.pop("name")
        if "name" in self.taken:
            self.taken.pop("middle", None)

    # Rows

    def _cell(self, row: Row, field: str) -> str:
        return row.cell(self.taken[field][0]) if field in self.taken else ""

    def _read_row(self, row: Row) -> None:
        first, middle, last, whole = (self._cell(row, part) for part in ("first", "middle", "last", "name"))
        name = whole or " ".join(filter(None, (first, middle, last)))
        if not name and len(set(row.filled)) == 1:
            self.table = replace(self.table, passed_over=[*self.table.passed_over, row.line])
            return
        if self.table.header and self._width == 1:
            name = ", ".join(row.filled)
        elif self.table.separator == "," and first and last and not self.settled.keys() & _NAME_FIELDS:
            # Without headings, the comma of `Lind, Ada` is part of the name.
            name = f"{first}, {last}"
        else:
            self._check_shape(row, name)
        title, name = player_cells.leading_title(read_name(player_cells.without_contacts(name)))
        if not any(map(str.isalpha, name)) and name[0] not in "=+@":
            raise Refusal(f"'{name}' is not a name.")
        player: dict[str, Any] = {"name": name, "rating": self._rating(row)}
        for field, read in (("tempo", player_cells.tempo), ("chess960", player_cells.chess960)):
            if text := self._cell(row, field):
                player[field] = read(text)
        # Without headings nothing says which half of a name is the surname.
        tells_surname = (first or whole) and (self.table.header or "last" in self.settled)
        if "surname" in self.wanted and tells_surname and (surname := player_cells.without_contacts(last)):
            player["surname"] = read_name(player_cells.leading_title(surname)[1])
        self.players.append(player | self._listed_ratings(row) | self._details(row, title))

    def _check_shape(self, row: Row, name: str) -> None:
        header = self.table.header
        if header is None:
            if len(row.cells) == 1 and self._width > 1 and not bare_list.is_one_name(name):
                raise Refusal("Its columns cannot be told apart; put headings such as name,rating above the list.")
        elif any(row.cells[len(header.cells) :]):
            raise Refusal(f"It has {count(len(row.cells), 'cell')}, but the header has {len(header.cells)}.")
        elif len(row.cells) == 1 and re.search(r"[;,|].*[0-9]|[0-9].*[;,|]| [0-9]{3,4}$", name[:200]):
            raise Refusal("It does not use the header's separator.")

    def _rating(self, row: Row) -> float | None:
        for text in map(row.cell, self.taken.get("rating", ())):
            if player_cells.is_spreadsheet_error(text):
                self._leave_out("rating", text, row)
            elif rating := player_cells.rating(text):
                return rating
        return None

    def _listed_ratings(self, row: Row) -> dict[str, Any]:
        """Those whose headings say which list they are from."""
        found: dict[str, Any] = {}
        for column in self.taken.get("rating", ()) if "fide_rating" in self.wanted else ():
            key, text = headings.rating_detail(self.table.headings[column]), row.cell(column)
            if key == "fide_rating":
                found["not_fide"] = True
            if key and player_cells.is_rating(text):
                found.setdefault(key, round(player_cells.rating(text) or 0))
        return found

    def _details(self, row: Row, title: str | None) -> dict[str, Any]:
        given = [(field, row.cell(column)) for field, columns in self.taken.items() for column in columns]
        if title and "title" in self.wanted:
            given.append(("title", title))
        elif title:
            self._leave_out("title", title, row)
        details: dict[str, Any] = {}
        for field, text in given:
            if field in money_cells.FIELDS and text:
                try:
                    details = money_cells.FIELDS[field](text) | details
                except ValueError:
                    self._leave_out(field, text, row)
                continue
            # Programs write an unknown value as 0, a dash or 0000.00.00.
            if not text.strip("0.-/ ") or field in details:
                continue
            try:
                if field in _BOOKINGS and (rounds := player_cells.rounds(text)):
                    details["booked"] = details.get("booked", {}) | dict.fromkeys(rounds, _BOOKINGS[field])
                elif field == "born":
                    details[field] = player_cells.born(text, self._day_comes_first)
                elif field in player_cells.DETAILS:
                    details[field] = player_cells.DETAILS[field](text)
            except Refusal:
                self._leave_out(field, text, row)
        return details

    def _leave_out(self, field: str, text: str, row: Row) -> None:
        self._odd.setdefault(field, []).append(f"'{text[:20]}' on line {row.line}")

    # Showing it

    def shown(self) -> tuple[dict[str, Callable[[Any], object]], Sequence[Any]]:
        given = {key for player in self.players for key in player}
        return {heading: _cell_of(key) for key, heading in _SHOWN.items() if key in given}, self.players

    def warnings(self) -> Change:
        """For the command line, which has shown no preview: the bad rows as a question, and what is not read."""
        notes = [*self.source.notes, *self.left_out()]
        if not self.problems:
            return Change(notes=notes)
        said = self.problems[:_MOST_PROBLEMS]
        if len(self.problems) > _MOST_PROBLEMS:
            said.append(f"And {len(self.problems) - _MOST_PROBLEMS} more.")
        said.append(f"Leave {'it' if len(self.problems) == 1 else 'them'} out and enter the other {len(self.players)}?")
        return asking("bad rows", " ".join(said), tuple(self.problems)) + Change(notes=notes)


def _is_ranking_number(text: str) -> bool:
    """In the Nordic languages "Ranking" heads ratings, and in English places."""
    return player_cells.is_unrated(text) or (player_cells.is_rating(text) and (player_cells.rating(text) or 0) >= 500)


def _cell_of(key: str) -> Callable[[dict[str, Any]], object]:
    def cell(player: dict[str, Any]) -> object:
        value = player.get(key)
        if key in ("fee", "paid", "side_pools"):
            return money_cells.shown(value)
        if isinstance(value, bool):
            return YES_NO.show(value)
        if isinstance(value, dict):
            return ", ".join(f"{round} {kind}" for round, kind in sorted(value.items()))
        return figure(value) if isinstance(value, float) else value

    return cell
