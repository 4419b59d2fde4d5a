"""A list as people type it, such as `Ada Lind 1653` on each line, as a table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from domain.basics.text import clean, fold
from domain.entries.entries import split_line
from store.imports import headings, player_cells
from store.imports.tables import FoundTable, Row, is_remark

#: The field of each column.
FIELDS = ("name", "rating", "tempo", "chess960")

_TITLE_WORD = re.compile(
    r"\b(list|liste|lista|entries|entrants|players|participants|tournament|championships?|report|export|open|cup|club"
    r"|congress|copa|coupe|torneo|torneio|tournoi|campeonato|deltak[ea]re|deltag[ea]re|teilnehmer|pameldte|anmalda)\b"
    r"|(turnering|turnier|m[ae]+sterskap|mesterskab|meisterschaft|liste|lista|klubb|meldinger|meldungen)(e[nt])?\b"
)
#: A number or a bullet before the name, an e-mail address, an international phone number, a cell's quotation marks.
_NOT_READ = re.compile(
    r'^[0-9]{1,3}[.):][ ;]+|^[-*•][ ;]+|[^\s,;]{1,64}@[^\s,;]+|\+[0-9][-0-9 ()]{6,}|^"|"(?=[,;]|$)|(?<=[,;])"'
)
_BETWEEN_CELLS = re.compile(r"[\t|]|(?<=[^, ]) {3,}")
#: The tempo and the Chess960 wish of `Ada Lind 1653 2 yes`.
_WISHES = re.compile(r"(?<=[0-9]{3})[;, ] ?([123])(?:[;, ] ?(yes|no|ja|nej|nei))?$", re.IGNORECASE)
#: A comment, or a setting as FairPair writes one above its players.
_PREAMBLE = re.compile("#|[A-Z]+:")


def table(lines: Sequence[tuple[int, str]], last_title: int) -> FoundTable | None:
    """The typed lines as a table, if nearly all are players. Any other line becomes a row of one cell."""
    texts = {line: text for line, written in lines if (text := clean(_BETWEEN_CELLS.sub(";", written)).strip(",; "))}
    skipped = {line for line, text in texts.items() if line <= last_title or _PREAMBLE.match(text)}
    texts = {line: text for line, text in texts.items() if line not in skipped}
    remarks = {line for line, text in texts.items() if is_remark(text)}
    rows = [Row(line, _cells(text)) for line, text in texts.items() if line not in remarks]
    # In "Player 399, Player 400, Player 401" the numbers are not ratings.
    uses = Counter(row.cells[0] for row in rows)
    for row in rows:
        if uses[row.cells[0]] > 2 and re.fullmatch("[^,;]+ [0-9]+", texts[row.line]):
            row.cells[:] = [texts[row.line], ""]
    people = [row for row in rows if len(row.cells) > 1]
    most_are_rated = 2 * sum(bool(row.cells[1]) for row in people) >= len(texts) > 0
    # `Ada Lind, Oslo` is two cells, unlike `Lind, Ada`.
    have_clubs = sum(bool(re.search("[a-z] [^,]+,", row.cells[0])) for row in people) > max(1, len(people) / 2)
    if have_clubs or not (most_are_rated or player_cells.nearly_all(len(people), len(texts))):
        return None
    return FoundTable(rows, None, [""] * len(FIELDS), [*skipped, *remarks])


def _cells(text: str) -> list[str]:
    line = re.sub(" ?;[; ]*", ";", _NOT_READ.sub("", text[:500])).replace("!;", "!").strip(",; ")
    wishes = _WISHES.search(line)
    parts = split_line(re.sub(r"(?:[;,] ?| )(?:0|-|unrated)$", "", line[: wishes.start()] if wishes else line))
    if not player_cells.is_plain_name(parts["name"]):
        return [text]
    return [parts["name"], parts.get("rating", ""), *(wishes.groups("") if wishes else ())]


def possible_title(rows: Sequence[Row]) -> Row | None:
    """The last row above the first rated player that could be a title or headings, by its words or its shape."""
    title = None
    for row, following in pairwise(rows[:6]):
        if row.cell(1) and not re.fullmatch("199[0-9]|20[0-9]{2}", row.cell(1)):
            break
        others_are_close = rows[-1].line - following.line < 2 * (len(rows) - 2)
        stands_apart = row is rows[0] and following.line > row.line + 1 and others_are_close
        has_two_cells = not row.cell(1) and re.search("[,;]", row.cells[0]) and "," not in following.cells[0]
        if stands_apart or (has_two_cells and following.cell(1)) or _has_words_of_a_title(row.cells[0]):
            title = row
    return title


def _has_words_of_a_title(text: str) -> bool:
    # Bo is a name more often than a board.
    is_headings = len(text) > 3 and all(map(headings.in_entry_list, re.split("[ !]", text)))
    return is_headings or bool(_TITLE_WORD.search(fold(text)))
