"""A club's log: the date with winner, loser and length, or with White, Black and the result."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from domain.basics.fields import LENGTH, YES_NO, Field
from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first, fold, read_name
from domain.club.arrivals import DETAILS
from domain.club.own_matches import LogRow
from domain.model.setup import GameName
from domain.model.who_is_who import Particulars
from store.imports import club_export, dates, heading_names, headings, pgn_headers, player_cells, tables
from store.imports.headings import Meaning
from store.imports.list_fields import FIELDS as LIST_FIELDS
from store.imports.reading import Choices, Reading, Remembered
from store.imports.sheets import Source
from store.imports.tables import Row

_OF_A_MATCH = {"date": heading_names.DATE, "length": heading_names.LENGTH, "result": heading_names.RESULT}
_SIDES = {"winner": "winner", "loser": "loser", "white": "White player", "black": "Black player"}
_FIELDS = {field: field for field in _OF_A_MATCH} | _SIDES
# A log may give these fields of an entry list for each side, as in "Winner FIDE id".
for _part in ("first", "last", *DETAILS):
    _FIELDS |= {f"{side}_{_part}": f"{label}'s {LIST_FIELDS[_part].label}" for side, label in _SIDES.items()}
_INDEX = headings.index(_OF_A_MATCH)
_LENGTH = Field("length", "The length", LENGTH)
_DRAWN = Field("drawn", "The column 'drawn'", YES_NO)

# These are matched without case, accents or spaces, and ½ is 1/2.
_DRAW = re.compile(r"(1/2|0?[.,]5)([-:](1/2|0?[.,]5))?|=(-=)?|drawn?|remis?|remise|tablas|empate|patta")
_FORFEIT = re.compile(r"[-+][-:/]?[-+]|[01]f?[-:][01](f|ff|k|w/?o)|[01]f[-:][01]|0[-:]0|w/?o|walk-?over|forfeit")


class OtherGame(Refusal):
    """A chess log, offered to the backgammon list. The message is a clause, for each front end to add its way out."""


def read_log(
    source: Source, game: GameName, today: dt.date, choices: Choices | None = None, remembered: Remembered | None = None
) -> "MatchLog":
    """Reads a log of matches. A reading that stopped at a doubt has no rows."""
    return MatchLog(source, game, today, choices or Choices(), remembered or {}).as_far_as_is_sure()


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> Meaning | None:
    return headings.look_up(heading, _INDEX, "match, game") or headings.of_a_side(heading)


class MatchLog(Reading):
    kind = "log"
    nouns = ("match", "matches")
    needed = ("date", *_SIDES, "length", "result")
    name_headings = ("Player", "Opponent")
    meaning = staticmethod(_meaning)
    rows_of_pgn = staticmethod(pgn_headers.games)

    def __init__(
        self, source: Source, game: GameName, today: dt.date, choices: Choices, remembered: Remembered
    ) -> None:
        super().__init__(source, _FIELDS, choices, remembered)
        self.game = game
        # The log may come from a time zone where it is already tomorrow.
        self._latest = today + dt.timedelta(days=1)
        #: The good rows, in playing order.
        self.rows: list[LogRow] = []
        #: Whether it is a club's export, which says its own game, columns and dates.
        self.is_export = False
        #: The two fields that name the players.
        self._sides = ("winner", "loser")
        #: For each side, the particulars that the log has a column for.
        self._particulars: dict[str, list[str]] = {}

    def is_header(self, fields: list[str], cells: list[str]) -> bool:
        # A game between Ann White and Bo Black has a date in it.
        return len(set(fields)) > 1 and not any(re.match("[0-9]+[-./][0-9]", cell) for cell in cells)

    def read(self) -> None:
        self.find_rows()
        self.take_table(self.find_header())
        if not self.table.rows:
            return
        if club_export.is_export(self.table.headings):
            self._read_export()
            return
        self._take_columns()
        order = self.date_order(self.taken["date"][0], self._latest)
        if club_export.is_export_without_ids(self.table.headings):
            self._read_export_without_ids(order)
            return
        self._read_rows(lambda row: self._match(row, order))
        days = [row.date for row in self.rows]
        if len(set(days)) > 2 and days == sorted(days, reverse=True):
            self.rows.reverse()
            self.notes.append("The log runs from newest to oldest, so it was read from the bottom.")

    def _read_rows(self, read: Callable[[Row], LogRow]) -> None:
        for row in self.table.rows:
            try:
                self.rows.append(read(row))
            except Refusal as refusal:
                if tables.is_remark(row.filled[0]):
                    self.table.passed_over.append(row.line)
                else:
                    self.problems.append(f"Line {row.line}: {refusal}")

    # A club's export

    def _read_export(self) -> None:
        reader = club_export.ExportReader(self.table, self.source.name, self._latest)
        self.is_export = True
        self.fields = {heading: heading.replace("_", " ") for heading in reader.columns}
        self.taken = {heading: [column] for heading, column in reader.columns.items()}
        if self.choices.columns:
            raise Refusal(f"{self.source.name} is a club's export, whose columns cannot be chosen.")
        self._read_rows(reader.match)
        self.game = reader.game or self.game

    def _read_export_without_ids(self, order: str) -> None:
        """Reads an export from before ids. It has the newest match first, and only its column `line` orders a day."""
        columns, places = club_export.columns_of(self.table.headings), {}

        def read(row: Row) -> LogRow:
            places[row.line] = club_export.line_in_ledger(row, columns)
            drawn, is_private = _DRAWN.read(row.cell(columns["drawn"])), row.cell(columns["where"]) == "private"
            if drawn and self.game != "chess":
                raise Refusal("A backgammon match cannot be drawn.")
            return replace(self._match(row, order), drawn=drawn, kind="private" if is_private else "tournament")

        self._read_rows(read)
        self.rows.sort(key=lambda row: places[row.line])
        self.fields = {**self.fields, "line": "order", "drawn": "draw", "where": "private or not"}
        self.taken |= {heading: [columns[heading]] for heading in ("line", "drawn", "where")}
        self.notes.append("This export has no ids, so it is taken as an old log, in the order of its column 'line'.")

    @property
    def columns(self) -> list[int]:
        """An export's columns are beyond doubt, so a preview lists none."""
        return [] if self.is_export else super().columns

    @property
    def unread(self) -> list[int]:
        """An export leaves nothing out: its other columns hold what is worked out again here."""
        return [] if self.is_export else super().unread

    # Columns

    def _take_columns(self) -> None:
        rivals = self.take_columns([self.meaning(heading) for heading in self.table.headings])
        chosen = _sides_in(field for field, columns in self.settled.items() if columns)
        found = chosen or _sides_in([*self.taken, *rivals])
        by_colour = bool(found & {"white", "black"}) and not found >= {"winner", "loser"}
        if by_colour:
            self._sides = ("white", "black")
        if by_colour and self.game != "chess" and "length" not in (*self.taken, *rivals):
            raise OtherGame(f"{self.source.name} has White and Black but no length, so it is no backgammon log")
        needed = ["date", *self._sides]
        if by_colour:
            needed.append("result")
        if self.game != "chess":
            needed.append("length")
        self.taken = {field: at for field, at in self.taken.items() if _sides_in([field]) <= set(self._sides)}
        for field, columns in rivals.items():
            if field in needed or _sides_in([field]) & set(self._sides):
                raise self.doubt_about(field, columns)
        for side in self._sides:
            self.take_whole_name(side, f"{side}_first", f"{side}_last", self.unread)
            self._particulars[side] = [key for key in DETAILS if f"{side}_{key}" in self.taken]
        for field in needed:
            if not self.taken.keys() & {field, f"{field}_first", f"{field}_last"}:
                raise self.doubt_about(field, self.unread)

    # Rows

    def _match(self, row: Row, order: str) -> LogRow:
        if any(row.cells[len(self.table.headings) :]):
            raise Refusal("It has more cells than the header.")
        date = self._date(self.cell(row, "date"), order)
        first, second = self._sides
        (winner, winner_is), (loser, loser_is) = self._player(row, first), self._player(row, second)
        are_namesakes = winner_is and loser_is and winner_is.is_somebody_else_than(loser_is)
        if first_name_first(winner) == first_name_first(loser) and not are_namesakes:
            raise Refusal(f"{winner} is both the {_SIDES[first]} and the {_SIDES[second]}.")
        outcome = _outcome(self.cell(row, "result"), by_colour=first == "white")
        if outcome == "draw" and self.game != "chess":
            raise Refusal("A backgammon match cannot be drawn.")
        if outcome == "loss":
            winner, winner_is, loser, loser_is = loser, loser_is, winner, winner_is
        length = _LENGTH.read(self.cell(row, "length")) if "length" in self.taken else 1
        return LogRow(row.line, date, winner, loser, length, outcome == "draw", winner_is, loser_is)

    def _date(self, text: str, order: str) -> dt.date:
        try:
            day = dates.in_order(text, order)
        except ValueError:
            raise Refusal(f"'{text[:40]}' is not a date.") from None
        if day > self._latest:
            raise Refusal(f"{day} is in the future.")
        return day

    def _player(self, row: Row, side: str) -> tuple[str, Particulars | None]:
        name = _name(self.cell(row, side) or f"{self.cell(row, f'{side}_first')} {self.cell(row, f'{side}_last')}")
        if not self._particulars[side]:
            return name, None
        details = {"name": name}
        for key in self._particulars[side]:
            field = f"{side}_{key}"
            details[key] = self.detail(row, field, LIST_FIELDS[key].value).get(field, "")
        return name, Particulars.of(details)

    def shown(self) -> tuple[dict[str, Callable[[Any], object]], Sequence[Any]]:
        columns: dict[str, Callable[[Any], object]] = {
            "Line": lambda row: row.line,
            "Date": lambda row: row.date,
            "Player": lambda row: row.winner,
            "Result": lambda row: "drew with" if row.drawn else "beat",
            "Opponent": lambda row: row.loser,
        }
        if self.game != "chess":
            columns["To"] = lambda row: row.length
        return columns, self.rows


def _sides_in(fields: Iterable[str]) -> set[str]:
    return {field.partition("_")[0] for field in fields} & _SIDES.keys()


@lru_cache(maxsize=16_384)
def _name(written: str) -> str:
    name = read_name(player_cells.without_contacts(written))
    if player_cells.is_nobody(name):
        raise Refusal(f"'{name}' is not a player, and a bye or a walkover is not rated.")
    if not player_cells.is_name(name):
        raise Refusal(f"'{name[:40]}' is not a name.")
    return name


@lru_cache(maxsize=256)
def _outcome(written: str, by_colour: bool) -> str:
    """What a result is for the first player: a win, a draw or a loss."""
    result = fold(written.replace("—", "-")).replace(" ", "")
    if _FORFEIT.fullmatch(result):
        raise Refusal(f"'{written}' is a forfeit, which is not rated.")
    if _DRAW.fullmatch(result):
        return "draw"
    if not by_colour or result in ("1-0", "1:0", "1", "white"):
        return "win"
    if result in ("0-1", "0:1", "0", "black"):
        return "loss"
    raise Refusal(f"The result must be 1-0, 0-1 or ½-½, not '{written[:40]}'.")
