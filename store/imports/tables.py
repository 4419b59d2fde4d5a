"""A table of cells: its headings, and the rows below them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.basics.text import fold

HEADER_WITHIN = 100
MOST_COLUMNS = 500

#: How much a row's cells read like headings; 0 for not at all.
Likeness = Callable[[list[str]], int]

_PEOPLE = "(players|rows|records|entries|participants|spillere|spelare|deltakere|deltagare|teilnehmer)"
_REMARK = re.compile(
    r"^#(?! *(nr|no|name)\b)|^[-=_*+|` ]+$|://|^(?![0-9]+:).*:( |$)|^[a-z][^=]*=| .* .*[a-z]{3}[.!]$"
    rf"|^(grand )?(totals?|totalt|sum|summe|summa|gesamt|count|antal+|anzahl|average|page)\W*([0-9]|{_PEOPLE}|$)"
    rf"|^[0-9]+ {_PEOPLE}\b|^(end of|generated|exported|printed|created|last updated?|confidential)\b"
)
#: As Chess-Results heads a team: `1. Harbour Knights (RtgAvg:1850 / TB1: 0) Captain: Ilse Tarn`.
_TEAM_CAPTION = re.compile(r"[0-9]{1,3}\.? (?P<team>.+?)(?P<figures> ?\([^():]+: ?(0|[0-9]{3,4})\b.*)?")


class Row(Struct, frozen=True, gc=False):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def stands_alone(self) -> bool:
        """Whether the row has one text. A merged row may be filled with copies of it, or of a link."""
        first, *rest = self.filled
        return all(cell == first or "://" in cell for cell in rest)


class FoundTable(Struct):
    rows: list[Row] = []
    header: Row | None = None
    #: One for each column, empty where it has none.
    headings: list[str] = []
    #: Lines that were taken for a title or a footer.
    passed_over: list[int] = []

    def values(self, column: int) -> Iterator[str]:
        """The cells of a column that are not empty."""
        return filter(None, (row.cell(column) for row in self.rows))

    def called(self, column: int) -> str:
        """A column as a sentence names it."""
        heading = self.headings[column]
        if not heading:
            return f"column {column + 1}"
        is_shared = self.headings.count(heading) > 1
        return f"'{heading[:40]}' (column {column + 1})" if is_shared else f"'{heading[:40]}'"


def is_remark(text: str) -> bool:
    """Whether a text is a title, a total, a footer or a line such as `Rounds = 7`, rather than a name."""
    return bool(_REMARK.search(fold(text[:500])))


def known_header(rows: Sequence[Row], likeness: Likeness) -> Row | None:
    """The row that reads most like headings. Of equally good rows, the one with more cells, and then the first."""
    known = [row for row in rows[:HEADER_WITHIN] if len(row.cells) < MOST_COLUMNS and likeness(row.cells)]
    return max(known, key=lambda row: (likeness(row.cells), len(row.cells)), default=None)


def under(header: Row | None, rows: Sequence[Row], likeness: Likeness) -> FoundTable:
    """The rows below a header, without its repeats and without subtitles, totals and footers."""
    headings = [cell.casefold() for cell in header.filled] if header else []
    below = [row for row in rows if not header or row.line > header.line]
    repeats = {row.line for row in below if [cell.casefold() for cell in row.filled] == headings}
    table = FoundTable(header=header)
    for row, following in zip_longest(below, below[1:]):
        if row.line in repeats:
            continue
        first, *rest = row.filled
        if first.casefold() in headings and len(headings) > 1 and likeness(row.cells) >= 2:
            raise Refusal(f"Line {row.line} begins a table with other headings; import one table at a time.")
        is_total = following is None and not any(map(str.isalpha, "".join(rest)))
        # Straight below a player, a lone name is more likely one without a rating.
        follows_a_gap = not table.rows or table.rows[-1].line < row.line - 1
        is_above_headings = len(headings) > 1 and following is not None and following.line in repeats
        is_subtitle = row.stands_alone and (len(rest) > 1 or (follows_a_gap and is_above_headings))
        if is_subtitle or ((is_total or row.stands_alone or not header) and is_remark(first)):
            table.passed_over.append(row.line)
        else:
            table.rows.append(row)
    widest = min(MOST_COLUMNS, max((len(row.cells) for row in table.rows), default=0))
    table.headings = header.cells if header else [""] * widest
    return table


def with_team_column(header: Row, rows: Sequence[Row], likeness: Likeness, has_boards: bool) -> FoundTable | None:
    """The table of a list whose players stand in blocks under their teams' names. None for any other list."""
    team, teams, others = "", {}, []
    for row in rows:
        caption = _TEAM_CAPTION.fullmatch(" ".join(dict.fromkeys(row.filled))[:300])
        if caption and (caption["figures"] or (has_boards and row.stands_alone)):
            team = caption["team"]
        else:
            teams[row.line] = team
            others.append(row)
    if not team:
        return None
    table, width = under(header, others, likeness), len(header.cells)
    players = [Row(row.line, [*map(row.cell, range(width)), teams[row.line], *row.cells[width:]]) for row in table.rows]
    return FoundTable(players, header, [*header.cells, "Team"], table.passed_over)
