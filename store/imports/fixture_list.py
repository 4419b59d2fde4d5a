"""A fixture list: the date with home and away, and perhaps the time, the venue and the round."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from domain.basics import limits
from domain.basics.fields import WORDS, Field, whole
from domain.basics.refusal import Refusal
from domain.basics.text import fold, read_name
from domain.rounds.fixture_lists import Fixture
from store.imports import dates, heading_names, headings, pgn_headers, player_cells, tables
from store.imports.headings import Meaning
from store.imports.reading import Choices, Reading, Remembered
from store.imports.sheets import Source
from store.imports.tables import Row

_FIELDS = {"date": "date", "time": "time", "home": "home side", "away": "away side", "venue": "venue", "round": "round"}
_HEADINGS = {
    "date": [*heading_names.DATE, "when, at, start"],
    "time": ["time, start time, kick off, tid, klokken, kl, klockan, zeit, uhrzeit, beginn, tijd, heure, hora, время"],
    "home": [
        "home, home team, hjemme, hjemmelag, hemma, hemmalag, heim, heimmannschaft, thuis, thuisteam, domicile, local, "
        "equipo local, хозяева",
        "white, player 1, team 1, team a, first name",
    ],
    "away": [
        "away, away team, visitor, visitors, borte, bortelag, borta, bortalag, gast, gastmannschaft, uit, uitteam, "
        "extérieur, visiteur, visitante, equipo visitante, гости",
        "black, player 2, team 2, team b, second name",
    ],
    "venue": [
        "venue, location, place, where, sted, spillested, plats, lokal, ort, spielort, locatie, lieu, lugar, место"
    ],
    "round": ["round, rd, rnd, runde, rond, omgång, spieltag, ronde, ronda, jornada, тур"],
}
_INDEX = headings.index(_HEADINGS)
_ROUND, _VENUE = Field("round", "The round", whole(1, limits.ROUNDS)), Field("venue", "The venue", WORDS)
_TIME = re.compile(r"(?:kl\.? ?)?([0-9]{1,2})(?:[:.h]([0-9]{2})(?::[0-9]{2})?|h)? ?([ap])?\.?(?:m\.?|uhr|h)?")
_TIME_AFTER_A_DATE = re.compile(r"[ t,]([0-9]{1,2}:[0-9]{2}(?::[0-9]{2})? ?(?:[ap]\.?m\.?)?)$")
_WEEKDAY_BEFORE_A_DATE = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* ")
_MINUTES_A_DAY = 24 * 60
_NO_DATE = ("", "-", "?", "tba", "tbc", "tbd", "postponed")


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> Meaning | None:
    return headings.look_up(heading, _INDEX, "match, game")


def _read_time(text: str) -> dt.time | None:
    """Reads `19:30`, `19.30`, `7:30 pm`, `19h30`, or a spreadsheet's fraction of a day."""
    if re.fullmatch(r"0[.,][0-9]{3,}", text):
        minutes = round(float(text.replace(",", ".")) * _MINUTES_A_DAY)
        return dt.time(*divmod(min(minutes, _MINUTES_A_DAY - 1), 60))
    if found := _TIME.fullmatch(fold(text)):
        hour = int(found[1])
        if found[3]:
            hour = hour % 12 + (12 if found[3] == "p" else 0)
        with suppress(ValueError):
            return dt.time(hour, int(found[2] or 0))
    if fold(text) in _NO_DATE:
        return None
    raise Refusal(f"'{text[:40]}' is not a time.")


def is_fixture_list(source: Source, remembered: Remembered) -> bool:
    """Whether a file's headings are those of a fixture list: two sides, and a date."""
    reading = FixtureList(source, Choices(), remembered)
    try:
        reading.find_rows(limits.LIST_ROWS)
    except Refusal:
        return any(tables.known_header(rows, reading.likeness) for rows in reading.sheets.values())
    return not pgn_headers.is_pgn("" if source.is_workbook else source.text) and reading.find_header() is not None


def read_fixtures(source: Source, choices: Choices, remembered: Remembered) -> "FixtureList":
    return FixtureList(source, choices, remembered).as_far_as_is_sure()


class FixtureList(Reading):
    kind = "fixture list"
    nouns = ("match", "matches")
    needed = ("date", "home", "away")
    name_headings = ("Home", "Away")
    meaning = staticmethod(_meaning)
    rows_of_pgn = staticmethod(pgn_headers.games)

    def __init__(self, source: Source, choices: Choices, remembered: Remembered) -> None:
        super().__init__(source, _FIELDS, choices, remembered)
        self.rows: list[Fixture] = []

    def is_header(self, fields: list[str], cells: list[str]) -> bool:
        return {"home", "away"} <= set(fields)

    def read(self) -> None:
        self.find_rows(limits.LIST_ROWS)
        self.take_table(self.find_header())
        if not self.table.rows:
            return
        for field, columns in self.take_columns([self.meaning(heading) for heading in self.table.headings]).items():
            raise self.doubt_about(field, columns)
        for field in self.needed:
            if field not in self.taken:
                raise self.doubt_about(field, self.unread)
        order = self.date_order(self.taken["date"][0])
        for row in self.table.rows:
            sides = self.cell(row, "home"), self.cell(row, "away")
            if not any(sides) or any(map(player_cells.is_nobody, filter(None, sides))):
                self.table.passed_over.append(row.line)
                continue
            try:
                self.rows.append(self._fixture(row, order))
            except Refusal as refusal:
                self.problems.append(f"Line {row.line}: {refusal}")

    def _fixture(self, row: Row, order: str) -> Fixture:
        written, round = _WEEKDAY_BEFORE_A_DATE.sub("", self.cell(row, "date").lower()), self.cell(row, "round")
        try:
            day = None if written in _NO_DATE else dates.in_order(written, order)
        except ValueError:
            raise Refusal(f"'{self.cell(row, 'date')[:40]}' is not a date with its year.") from None
        beside_the_date = _TIME_AFTER_A_DATE.search(written)
        time = _read_time(self.cell(row, "time") or (beside_the_date[1] if beside_the_date else ""))
        home, away = read_name(self.cell(row, "home")), read_name(self.cell(row, "away"))
        venue, number = _VENUE.read(self.cell(row, "venue")), re.sub("^[^0-9]+", "", round)
        # A spreadsheet gives a date without a time as midnight.
        time = None if time == dt.time.min else time
        return Fixture(row.line, home, away, day, time, venue, _ROUND.read(number or round) if round else None)

    def require_rows(self) -> None:
        """A row that cannot be read would leave a match out of the schedule, so the whole list waits for it."""
        super().require_rows()
        if self.problems:
            raise Refusal(f"{' '.join(self.problems[:3])} Mend the list and import it again.")

    def shown(self) -> tuple[dict[str, Callable[[Any], object]], Sequence[Any]]:
        columns: dict[str, Callable[[Any], object]] = {
            "Line": lambda row: row.line,
            "When": lambda row: row.appointment.written,
            "Home": lambda row: row.home,
            "Away": lambda row: row.away,
            "Venue": lambda row: row.venue,
        }
        return columns, self.rows
