"""Finding the table in a text or on a sheet: its separator, its headings and the rows below them."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.basics.text import clean, fold
from store.imports.sheets import Source
from store.imports.workbook import Row

SEPARATORS = ",;\t|"
HEADER_WITHIN = 100
_MOST_COLUMNS = 500

#: How much a row's cells read like headings; 0 for not at all.
Likeness = Callable[[list[str]], float]


class FoundTable(Struct, frozen=True):
    rows: list[Row] = []
    header: Row | None = None
    #: Lines that were taken for a title or a footer.
    passed_over: list[int] = []
    #: What stood between the cells of a text without headings.
    separator: str | None = None

    @property
    def headings(self) -> list[str]:
        """One for each column, empty where it has none."""
        if self.header:
            return self.header.cells
        return ["" for _ in range(min(_MOST_COLUMNS, max((len(row.cells) for row in self.rows), default=0)))]

    def values(self, column: int) -> Iterator[str]:
        """The cells that are not empty."""
        return filter(None, (row.cell(column) for row in self.rows))

    def called(self, column: int) -> str:
        """A column as a sentence names it."""
        heading = self.header.cell(column) if self.header else ""
        if not heading:
            return f"column {column + 1}"
        is_shared = self.headings.count(heading) > 1
        return f"'{heading[:40]}' (column {column + 1})" if is_shared else f"'{heading[:40]}'"


def _unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from computing text: a leading apostrophe, or ="..."."""
    cell = clean(cell)
    if cell[:1] in ("'", "=") and (guarded := re.fullmatch(r"""'([-=+@].*)|="(.*)\"""", cell)):
        return guarded[1] or guarded[2]
    return cell


def split(source: Source, separator: str, trial: bool = False) -> list[Row]:
    """The rows that are not empty. A trial reads only the first lines, and never fails."""
    texts = source.lines[:HEADER_WITHIN] if trial else source.lines
    reader = csv.reader((text + "\n" for text in texts), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            spans_lines = reader.line_num > line
            if spans_lines and not trial and _is_unclosed(cells, texts[line - 1 : reader.line_num], separator):
                raise csv.Error
            if any(row := [_unguarded(cell) for cell in cells]):
                rows.append(Row(line, row))
            line = reader.line_num + 1
    except csv.Error:
        if not trial:
            raise Refusal(f"Line {line} of {source.name} opens a quotation mark that it does not close.") from None
    return rows


def _is_unclosed(cells: list[str], texts: list[str], separator: str) -> bool:
    """A cell may hold several lines, but not whole rows."""
    swallowed = any(cell.count(separator) > 1 and "\n" in cell for cell in cells)
    all_are_rows = all(separator in text for text in texts if text)
    return (swallowed and all_are_rows) or "".join(texts).count('"') % 2 == 1


def _aligned(lines: list[str], first: int, gap: str) -> list[Row]:
    """Columns that are lined up with spaces under the headings at `first`. Empty if they do not line up."""
    below = [(line, text) for line, text in enumerate(lines[first + 1 :], first + 2) if text.strip()]
    inked = {at for _, text in below if not is_remark(clean(text)) for at, char in enumerate(text) if char != " "}
    header, cuts = lines[first], [0]
    for found in re.finditer(rf"(?<=\S){gap}(?=\S)", header):
        # A cell may begin one place after its heading.
        free = [at for at in (found.end(), *range(*found.span())) if at not in inked]
        if not free:
            return []
        cuts.append(free[-1])
    spans = list(pairwise([*cuts, None]))
    rows = [
        Row(line, [clean(text)] if is_remark(clean(text)) else [clean(text[start:end]) for start, end in spans])
        for line, text in below
    ]
    return [Row(first + 1, [clean(heading) for heading in re.split(gap, header.strip())]), *rows]


def _best_header(trials: Sequence[Sequence[Row]], likeness: Likeness, line: int | None) -> tuple[int, Row] | None:
    """Of equally good rows, the one with more cells, and then the first."""
    scored = [
        ((likeness(row.cells), len(row.cells), -index, -row.line), index, row)
        for index, rows in enumerate(trials)
        for row in rows[:HEADER_WITHIN]
        if line in (None, row.line) and len(row.cells) < _MOST_COLUMNS
    ]
    if not scored:
        return None
    (score, *_), index, header = max(scored, key=lambda found: found[0])
    return (index, header) if score > 0 or line else None


def with_header(source: Source, sheet: str | None, likeness: Likeness, line: int | None = None) -> FoundTable | None:
    """Under the row that reads most like headings, or under the one on `line`."""
    if sheet is not None:
        found = _best_header([source.sheets[sheet]], likeness, line)
        return under(found[1], source.sheets[sheet], likeness) if found else None
    found = _best_header([split(source, separator, trial=True) for separator in SEPARATORS], likeness, line)
    if found and len(found[1].cells) > 1:
        return under(found[1], split(source, SEPARATORS[found[0]]), likeness)
    lines = source.lines
    spaced = [
        Row(at, text.split())
        for at, text in enumerate(lines[:HEADER_WITHIN], 1)
        if "  " in text.strip() and "\t" not in text
    ]
    if wide := _best_header([spaced], likeness, line):
        # One space may lie between two headings or within one, as in "Nr Name" and "Full name".
        trials = [rows for gap in (" {2,}", " +") if (rows := _aligned(lines, wide[1].line - 1, gap))]
        best = max(trials, key=lambda rows: likeness(rows[0].cells), default=None)
        if best and (line or likeness(best[0].cells)):
            return under(best[0], best, likeness)
    return under(found[1], split(source, SEPARATORS[found[0]]), likeness) if found else None


def under(header: Row, rows: list[Row], likeness: Likeness) -> FoundTable:
    """The rows below a header, without its repeats and without subtitles, totals and footers."""
    headings = [cell.casefold() for cell in header.filled]
    below = [row for row in rows if row.line > header.line]
    repeats = {row.line for row in below if [cell.casefold() for cell in row.filled] == headings}
    kept: list[Row] = []
    passed_over = []
    for row, following in pairwise([*below, None]):
        if row is None or row.line in repeats:
            continue
        first, *rest = row.filled
        if first.casefold() in headings and len(headings) > 1 and likeness(row.cells) >= 2:
            raise Refusal(f"Line {row.line} begins a table with other headings; import one table at a time.")
        # Some programs fill a merged row with copies of a link.
        stands_alone = all(cell == first or "://" in cell for cell in rest)
        is_total = following is None and not any(map(str.isalpha, "".join(rest)))
        is_subtitle = not rest and following is not None and following.line in repeats and len(headings) > 1
        # Straight below a player, a lone name is more likely one without a rating.
        follows_a_gap = bool(kept) and kept[-1].line < row.line - 1
        if ((stands_alone or is_total) and is_remark(first)) or (is_subtitle and (follows_a_gap or not kept)):
            passed_over.append(row.line)
        else:
            kept.append(row)
    return FoundTable(kept, header, passed_over)


def without_header(source: Source, sheet: str | None) -> FoundTable:
    """Every row, divided by the mark that most lines have."""
    if sheet is not None:
        return FoundTable(source.sheets[sheet])
    lines = source.lines
    first = [text.strip() for text in lines[:HEADER_WITHIN] if text.strip()]
    uses = {separator: sum(separator in text for text in first) for separator in "\t;|,"}
    spaced = sum(len(re.findall(" {2,}", text)) > 1 for text in first)
    if spaced > len(first) / 2 and not any(uses[separator] for separator in "\t;|"):
        cells = ([clean(cell) for cell in re.split(" {2,}", text.strip())] for text in lines)
        return FoundTable([Row(line, row) for line, row in enumerate(cells, 1) if any(row)], separator=" ")
    separator = max(uses, key=uses.__getitem__)
    return FoundTable(split(source, separator), separator=separator)


_PEOPLE = "(players|rows|records|entries|participants|spillere|spelare|deltakere|deltagare|teilnehmer)"
_REMARK = re.compile(
    r"^#(?! *(nr|no|name)\b)|^[-=_* ]+$|://|^(?![0-9]+:).*:( |$)|^[a-z][^=]*=| .* .*[a-z]{3}[.!]$"
    rf"|^(grand )?(totals?|totalt|sum|summe|summa|gesamt|count|antal+|anzahl|average|page)\W*([0-9]|{_PEOPLE}|$)"
    rf"|^[0-9]+ {_PEOPLE}\b|^(end of|generated|exported|printed|created|last updated?|confidential)\b"
)


def is_remark(text: str) -> bool:
    """A title, a total, a footer or a line such as `Rounds = 7`, rather than a name."""
    return bool(_REMARK.search(fold(text[:500])))
