"""The rows of a text whose cells are divided by a mark, or lined up with spaces."""

import csv
import re
from itertools import pairwise

from domain.basics.refusal import Refusal
from domain.basics.text import clean
from store.imports.sheets import Source
from store.imports.tables import HEADER_WITHIN, Likeness, Row, is_remark, known_header

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def rows(source: Source, likeness: Likeness) -> list[Row]:
    """The rows that are not empty, divided in the way that gives the best headings, or else by the usual mark."""
    lines = source.lines
    first = [text for text in lines[:HEADER_WITHIN] if text.strip()]
    scores = {}
    for mark in ",;\t|":
        divided = [row for text in first for row in _split([text[:20_000]], mark, source) if len(row.cells) > 1]
        if header := known_header(divided, likeness):
            scores[mark] = likeness(header.cells), len(header.cells)
    if scores:
        return _split(lines, max(scores, key=scores.__getitem__), source)
    if lined_up := _lined_up(lines, likeness):
        return lined_up
    usual = next((mark for mark in "\t;|" if 2 * sum(mark in text for text in first) >= len(first)), ",")
    gaps = {len(re.findall(" {2,}", text.strip())) for text in first}
    if usual == "," and len(gaps) == 1 and gaps != {0}:
        return _split([re.sub(" {2,}", "\t", text.strip()) for text in lines], "\t", source)
    return _split(lines, usual, source)


def _split(lines: list[str], mark: str, source: Source) -> list[Row]:
    reader = csv.reader((text + "\n" for text in lines), delimiter=mark, skipinitialspace=True)
    found, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > line and _is_unclosed(cells, lines[line - 1 : reader.line_num], mark):
                raise csv.Error
            if any(cleaned := [_unguarded(cell) for cell in cells]):
                found.append(Row(line, cleaned))
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {line} of {source.name} opens a quotation mark that it does not close.") from None
    return found


def _unguarded(cell: str) -> str:
    """A cell without a terminal's colours, and without what keeps a spreadsheet from computing text."""
    cell = clean(_COLOUR_CODE.sub("", cell) if "\x1b" in cell else cell)
    if cell[:1] in ("'", "=") and (guarded := re.fullmatch(r"""'([-=+@].*)|="(.*)\"""", cell)):
        return guarded[1] or guarded[2]
    return cell


def _is_unclosed(cells: list[str], lines: list[str], mark: str) -> bool:
    """Whether a quotation mark was left open. A cell may hold several lines, but not whole rows."""
    swallowed = any(cell.count(mark) > 1 and "\n" in cell for cell in cells)
    all_are_rows = all(mark in text for text in lines if text)
    return (swallowed and all_are_rows) or "".join(lines).count('"') % 2 == 1


def _lined_up(lines: list[str], likeness: Likeness) -> list[Row]:
    spaced = [Row(line, text.split()) for line, text in enumerate(lines[:HEADER_WITHIN], 1) if "  " in text.strip()]
    if not (header := known_header(spaced, likeness)):
        return []
    # One space may lie between two headings or within one, as in "Nr Name" and "Full name".
    trials = [cut for gap in (" {2,}", " +") if (cut := _cut(lines, header.line, gap)) and likeness(cut[0].cells)]
    return max(trials, key=lambda cut: likeness(cut[0].cells), default=[])


def _cut(lines: list[str], header_line: int, gap: str) -> list[Row]:
    """The rows, cut at each `gap` between the headings. Empty if the cells do not line up under them."""
    header, cuts = lines[header_line - 1], [0]
    below = [(line, text) for line, text in enumerate(lines[header_line:], header_line + 1) if clean(text)]
    remarks = {line for line, text in below if is_remark(clean(text))}
    inked = {at for line, text in below if line not in remarks for at, char in enumerate(text) if char != " "}
    for found in re.finditer(rf"(?<=\S){gap}(?=\S)", header):
        # A cell may begin one place after its heading.
        free = [at for at in (found.end(), *range(*found.span())) if at not in inked]
        if not free:
            return []
        cuts.append(free[-1])
    spans = list(pairwise([*cuts, None]))
    cut = [Row(header_line, [clean(heading) for heading in re.split(gap, header.strip())])]
    for line, text in below:
        cut.append(Row(line, [clean(text)] if line in remarks else [clean(text[start:end]) for start, end in spans]))
    return cut
