"""A club's old log: the date with winner, loser and length, or with White, Black and the result."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from domain.basics.fields import LENGTH, Field
from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first, fold, listing, read_name
from domain.club.own_matches import LogRow
from domain.model.setup import GameName
from store.imports import headings, tables
from store.imports.dates import day_first, read_date, undecided, year_first
from store.imports.headings import Meaning
from store.imports.player_cells import without_contacts
from store.imports.reading import DATE_ORDERS, Choices, Doubt, Reading, Remembered
from store.imports.sheets import Source
from store.imports.workbook import Row

_SIDES = {"winner": "winner", "loser": "loser", "white": "White player", "black": "Black player"}
_FIELDS = {
    "date": "date",
    **_SIDES,
    "length": "length",
    "result": "result",
    **{f"{side}_{part}": f"{label}'s {part} name" for side, label in _SIDES.items() for part in ("first", "last")},
}
_LENGTH = Field("length", "The length", LENGTH)

# These are matched without case, accents or spaces, and ½ is 1/2.
_NOBODY = re.compile(
    r"\W*(bye|w/?o|w\.o|walk-?over|forfeit|default|n/a|none|nobody|unknown|dummy|spielfrei|freilos|frirunde|frirond"
    r"|oversidder|exempt|)\W*"
)
_DRAW = re.compile(r"(1/2|0?[.,]5)([-:](1/2|0?[.,]5))?|=(-=)?|drawn?|remis?|remise|tablas|empate|patta")
_FORFEIT = re.compile(r"[-+][-:/]?[-+]|[01]f?[-:][01](f|ff|k|w/?o)|[01]f[-:][01]|0[-:]0|w/?o|walk-?over|forfeit")


def read_log(
    source: Source, game: GameName, today: dt.date, choices: Choices | None = None, remembered: Remembered | None = None
) -> "MatchLog":
    """A reading in doubt has no rows."""
    found = MatchLog(source, game, today, choices or Choices(), remembered or {})
    try:
        found.read()
    except Doubt as doubt:
        found.doubt = doubt
    return found


class MatchLog(Reading):
    kind = "log"
    nouns = ("match", "matches")
    needed = ("date", *_SIDES, "length", "result")
    name_headings = ("Player", "Opponent")

    def __init__(
        self, source: Source, game: GameName, today: dt.date, choices: Choices, remembered: Remembered
    ) -> None:
        super().__init__(source, _FIELDS, choices, remembered)
        self.game = game
        # The log may come from a time zone where it is already tomorrow.
        self._latest = today + dt.timedelta(days=1)
        #: The good ones, in playing order.
        self.rows: list[LogRow] = []

    def meaning(self, heading: str) -> Meaning | None:
        return headings.in_match_log(heading)

    def is_header(self, fields: list[str], cells: list[str]) -> bool:
        # A game between Ann White and Bo Black has a date in it.
        return len(set(fields)) > 1 and not any(re.match("[0-9]+[-./][0-9]", cell) for cell in cells)

    def read(self) -> None:
        self.table = self.find_table() or tables.without_header(self.source, self.sheet)
        if not self.table.rows:
            return
        sides = self._take_columns()
        order = self.choices.dates or self._date_order()
        for row in self.table.rows:
            try:
                self.rows.append(self._match(row, sides, order))
            except Refusal as refusal:
                if tables.is_remark(row.filled[0]):
                    self.table = replace(self.table, passed_over=[*self.table.passed_over, row.line])
                else:
                    self.problems.append(f"Line {row.line}: {refusal}")
        days = [row.date for row in self.rows]
        if len(set(days)) > 2 and days == sorted(days, reverse=True):
            self.rows.reverse()
            self.notes.append("The log runs from newest to oldest, so it was read from the bottom.")

    # Columns

    def _take_columns(self) -> tuple[str, str]:
        """Gives the two fields that name the players."""
        rivals = self.take_columns([self.meaning(heading) for heading in self.table.headings])

        def sides_in(fields: Sequence[str]) -> set[str]:
            return {field.partition("_")[0] for field in fields} & _SIDES.keys()

        chosen = sides_in([field for field, columns in self.settled.items() if columns])
        found = chosen or sides_in([*self.taken, *rivals])
        by_colour = bool(found & {"white", "black"}) and not found >= {"winner", "loser"}
        sides = ("white", "black") if by_colour else ("winner", "loser")
        needed = ["date", *sides]
        if by_colour:
            needed.append("result")
        if self.game != "chess":
            needed.append("length")
        if by_colour and self.game != "chess" and "length" not in (*self.taken, *rivals):
            raise OtherGame(f"{self.source.name} has White and Black but no length, so it is no backgammon log")
        read = {*needed, "result"} if by_colour else {*needed, "result", "length"}
        self.taken = {field: columns for field, columns in self.taken.items() if field.partition("_")[0] in read}
        for field, columns in rivals.items():
            if field in needed or field.partition("_")[0] in sides:
                raise self.doubt_about(field, columns)
        for side in sides:
            self._pair_name_columns(side)
        for field in needed:
            if field not in self.taken and f"{field}_first" not in self.taken:
                raise self._missing(field)
        return sides

    def _pair_name_columns(self, side: str) -> None:
        """Half a name would make one member of two people."""
        halves = [half for half in (f"{side}_first", f"{side}_last") if half in self.taken]
        if len(halves) == 1:
            other = f"{side}_last" if halves[0].endswith("first") else f"{side}_first"
            columns = [*self.taken.pop(side, []), *self.unread]
            if side not in self.settled and other not in self.settled and columns:
                raise self.doubt_about(other, sorted(set(columns)))
            half = self.taken.pop(halves[0])
            self.taken[side] = self.settled.get(side) or half
        elif side in self.taken:
            for half_name in halves:
                del self.taken[half_name]

    def _missing(self, field: str) -> Doubt:
        if self.unread:
            return self.doubt_about(field, self.unread)
        return Doubt("columns", f"{self.source.name} has no column for the {self.fields[field]}", [], field)

    # Dates

    def _date_order(self) -> str | None:
        """None where each date says for itself which number is the day."""
        column = self.taken["date"][0]
        texts = set(self.table.values(column))
        comes_first = day_first(texts)
        order = {True: "dmy", False: "mdy", None: None}[comes_first]
        year_may_lead = self._year_may_lead(texts, order)
        for row in self.table.rows:
            text = row.cell(column)
            pair = undecided(text)
            reads_two_ways = order is None and pair is not None and pair[0] != pair[1] and max(pair) <= 12
            orders = ["dmy", "mdy"] if reads_two_ways else [order or "dmy"]
            if year_may_lead and year_first(text):
                orders.append("ymd")
            if len(orders) > 1:
                ways = listing((DATE_ORDERS[one] for one in orders), "or")
                raise Doubt("dates", f"Line {row.line}: {text[:40]} could be written {ways}", orders)
        return order

    def _year_may_lead(self, texts: set[str], order: str | None) -> bool:
        """As in 24-01-05. With dots or slashes that is so rare that the dates must also lie closer together for it."""
        led = {text: day for text in texts if (day := year_first(text)) and day <= self._latest}
        short = [text for text in texts if re.match(r"[0-9]{1,2}[-./][0-9]{1,2}[-./][0-9]{2}\b", text)]
        # One mistyped date must not settle it.
        if not led or len(led) < len(short) * 0.75:
            return False
        otherwise = []
        for text in led:
            with suppress(Refusal):
                otherwise.append(self._date(text, order))
        if len(otherwise) < len(led) or any("-" in text for text in led):
            return True
        return max(led.values()) - min(led.values()) < max(otherwise) - min(otherwise)

    def _date(self, text: str, order: str | None) -> dt.date:
        pair = undecided(text)
        day_leads = order == "dmy" if order else pair is None or pair[0] > 12
        try:
            if order == "ymd" and re.match("[0-9]{1,2}[-./][0-9]", text):
                day = year_first(text)
            else:
                day = read_date(text, day_leads)
        except ValueError:
            day = None
        if day is None:
            raise Refusal(f"'{text[:40]}' is not a date.")
        if day > self._latest:
            raise Refusal(f"{day} is in the future.")
        return day

    # Rows

    def _cell(self, row: Row, field: str) -> str:
        return row.cell(self.taken[field][0]) if field in self.taken else ""

    def _player(self, row: Row, side: str) -> str:
        written = self._cell(row, side) or f"{self._cell(row, f'{side}_first')} {self._cell(row, f'{side}_last')}"
        name = read_name(without_contacts(written) if not written.isdecimal() else written)
        if _NOBODY.fullmatch(_bare(name)):
            raise Refusal(f"'{name}' is not a player, and a bye or a walkover is not rated.")
        return name

    def _match(self, row: Row, sides: tuple[str, str], order: str | None) -> LogRow:
        if self.table.header and any(row.cells[len(self.table.headings) :]):
            raise Refusal("It has more cells than the header.")
        date = self._date(self._cell(row, "date"), order)
        winner, loser = (self._player(row, side) for side in sides)
        if first_name_first(winner) == first_name_first(loser):
            raise Refusal(f"{winner} is both the {_SIDES[sides[0]]} and the {_SIDES[sides[1]]}.")
        written = self._cell(row, "result")
        result = _bare(written)
        if _FORFEIT.fullmatch(result):
            raise Refusal(f"'{written}' is a forfeit, which is not rated.")
        drawn = bool(_DRAW.fullmatch(result))
        if drawn and self.game != "chess":
            raise Refusal("A backgammon match cannot be drawn.")
        if sides[0] == "white" and not drawn:
            if result in ("0-1", "0:1", "0", "black"):
                winner, loser = loser, winner
            elif result not in ("1-0", "1:0", "1", "white"):
                raise Refusal(f"The result must be 1-0, 0-1 or ½-½, not '{written[:40]}'.")
        length = _LENGTH.read(self._cell(row, "length")) if "length" in self.taken else 1
        return LogRow(row.line, date, winner, loser, length, drawn)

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


class OtherGame(Refusal):
    """A chess log, offered to the backgammon list. The message is a clause, for each front end to add its way out."""


def _bare(text: str) -> str:
    return fold(text.replace("—", "-")).replace(" ", "")
