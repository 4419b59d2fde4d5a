"""An entry list without known headings, whose columns are told by their shape or not at all."""

import re
from collections import Counter

from domain.basics.text import fold
from domain.entries.entries import split_line
from store.imports import headings, player_cells, tables
from store.imports.headings import Meaning
from store.imports.player_cells import is_rating, is_unrated
from store.imports.reading import NO_HEADER, Doubt
from store.imports.tables import FoundTable
from store.imports.workbook import Row

_TITLE = re.compile(
    r"\b(list|liste|lista|entries|entrants|players|participants|tournament|championships?|report|export|open|cup|club"
    r"|congress|copa|coupe|torneo|torneio|tournoi|campeonato|deltak[ea]re|deltag[ea]re|teilnehmer|pameldte|anmalda)\b"
    r"|(turnering|turnier|m[ae]+sterskap|mesterskab|meisterschaft|liste|lista|klubb|meldinger|meldungen)(e[nt])?\b"
    r"|[0-9][-./][0-9]"
)
_CLUB = re.compile(r"\b([A-Z]{1,2}[CKFSV]|(?i:\w*(club|klubb?|chess|sjakk|schack|schach|school)))\b")
_NUMBER = r"(?<!\S)\(?([1-3][0-9]{3}|[4-9][0-9]{2})\)?(?!\S)"
_YES_OR_NO = ("yes", "no", "ja", "nej", "nei")
#: The tempo and the Chess960 wish of `Ada Lind 1653 2 yes`.
_WISHES = re.compile(rf"(?<=[0-9]{{3}})(?:;|,? )([123])(?:(?:;|,? )({'|'.join(_YES_OR_NO)}))?$", re.IGNORECASE)


def table(found: FoundTable, header: int | None, likeness: tables.Likeness) -> FoundTable:
    """Takes the titles off, and divides lines such as `1653 Ada Lind` into columns."""
    if header is None and (unknown := _unknown_header(found.rows)):
        return tables.under(unknown, found.rows, likeness)
    rows = [row for row in found.rows if row.line > (header or 0) and not _is_remark(row)]
    while header is None and len(rows) > 1 and _is_title(rows):
        rows = rows[1:]
    kept = {row.line for row in rows}
    passed_over = [row.line for row in found.rows if row.line not in kept]
    glue = ", " if found.separator == "," else ";"
    texts = [_text(row, glue) for row in rows]
    lines = _names_and_ratings(texts)
    if sum(line is None for line in lines) >= len(lines) / 2 or _first_cells_are_whole_names(rows):
        return FoundTable([_divided(row) for row in rows], None, passed_over, found.separator)
    # A line of another shape keeps its text in the name's column, which makes it a bad row.
    cells = [line or [text] for line, text in zip(lines, texts, strict=True)]
    return FoundTable([Row(row.line, line) for row, line in zip(rows, cells, strict=True)], None, passed_over)


def _is_remark(row: Row) -> bool:
    text = " ".join(row.filled)
    return tables.is_remark(text) or bool(re.match("[A-Z]+:", text))


def _has_rating(row: Row) -> bool:
    return any(is_rating(cell) or "rating" in split_line(cell) for cell in row.filled)


def _unknown_header(rows: list[Row]) -> Row | None:
    """A row of words only, fuller than all above it, with one of its words above a column of ratings."""
    fullest = 1
    for at, row in enumerate(rows[: tables.HEADER_WITHIN]):
        if len(row.filled) > fullest and not any(map(str.isdecimal, "".join(row.cells))):
            below = [other for other in rows[at + 1 : at + 6] if len(other.cells) <= len(row.cells)]
            rated = {column for other in below for column, cell in enumerate(other.cells) if is_rating(cell)}
            if not all(is_unrated(row.cells[column]) for column in rated):
                return row
        fullest = max(fullest, len(row.filled))
    return None


def _is_title(rows: list[Row]) -> bool:
    """For the first row: it is headings or has a title's words, or it alone has no rating and stands apart."""
    row, following = rows[:2]
    text = " ".join(row.filled)
    line = split_line(text)
    if not any(map(headings.is_unknown, re.split("[ !]", text))):
        return True
    has_year = bool(re.fullmatch("199[0-9]|20[0-9]{2}", line.get("rating", "")))
    if _has_rating(row) and not has_year:
        return False
    if _TITLE.search(fold(row.filled[0])):
        return True
    others_are_close = rows[-1].line - following.line < 2 * (len(rows) - 2)
    stands_apart = following.line > row.line + 1 and others_are_close
    if stands_apart and has_year and len(row.filled) == 1 and not text[0].isdecimal():
        raise Doubt("header", f"Line {row.line}, '{text[:40]}', could be a title or a player", [row.line, NO_HEADER])
    return stands_apart and not has_year and sum(map(_has_rating, rows)) > 0.6 * len(rows)


def _text(row: Row, glue: str) -> str:
    """The row as one line, without a number or a bullet before it or contact details within a cell."""
    cells = [player_cells.without_contacts(cell) if _is_one_of_several(cell) else cell for cell in row.filled]
    return re.sub(r"^[0-9]{1,3}[.):] +|^[-*•] +", "", glue.join(cells).replace("!;", "!"))


def _is_one_of_several(cell: str) -> bool:
    """Whether a cell holds a name beside contact details. `1990 1653` is no phone number."""
    has_two_numbers = re.search(f"{_NUMBER} {_NUMBER}", cell)
    return not has_two_numbers and any(map(str.isalpha, player_cells.without_contacts(cell)))


def _names_and_ratings(texts: list[str]) -> list[list[str] | None]:
    """For each line its name, its rating and any wishes after that, or None if it holds more."""
    wishes = [_WISHES.search(text) for text in texts]
    heads = [text[: found.start()] if found else text for text, found in zip(texts, wishes, strict=True)]
    lines = [split_line(re.sub(r"(?:[;,] ?| )(?:0|-|unrated)$", "", head)) for head in heads]
    # In "Player 399, Player 400, Player 401" the numbers are not ratings.
    uses = Counter(line["name"] for line in lines)
    result: list[list[str] | None] = []
    for text, line, wished in zip(texts, lines, wishes, strict=True):
        if uses[line["name"]] > 2 and re.fullmatch("[^,;]+ [0-9]+", text):
            result.append([text, ""])
        elif is_one_name(line["name"]):
            result.append([line["name"], line.get("rating", ""), *(wished.groups("") if wished else ())])
        else:
            result.append(None)
    return result


def is_one_name(text: str) -> bool:
    """Rather than several cells run together. `Lind, Ada` is one name."""
    parts = text.split(",")
    is_divided = ";" in text or len(parts) > 2 or not all(any(map(str.isalpha, part)) for part in parts)
    return not is_divided and not re.search(_NUMBER, text) and not player_cells.CONTACT.search(text)


def _first_cells_are_whole_names(rows: list[Row]) -> bool:
    """`Ada Lind,Oslo` is not `Lind, Ada`."""
    return all(" " in row.cells[0] and _is_words(row.cell(1)) for row in rows) and len(rows) > 1


def _is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_unrated(cell) and not player_cells.CONTACT.search(cell)


def _divided(row: Row) -> Row:
    """A line without separators is divided at its ratings."""
    if len(row.cells) > 1:
        return row
    return Row(row.line, [cell.strip() for cell in re.split(_NUMBER, _text(row, "")) if cell.strip()] or [""])


def holds_ratings(found: FoundTable, column: int) -> bool:
    """Most of it looks like ratings, and it does not count the rows."""
    values = [value for value in found.values(column) if not is_unrated(value)]
    return sum(map(is_rating, values)) > len(values) / 2 and values[0].rstrip(".") != "1"


def holds_names(found: FoundTable, column: int) -> bool:
    values = list(found.values(column))
    known_words = (*_YES_OR_NO, *(title.lower() for title in player_cells.ALL_TITLES))
    names = [value for value in values if _is_words(player_cells.without_contacts(value))]
    return sum(name.lower() not in known_words for name in names) > len(values) / 2


def meanings(found: FoundTable) -> list[Meaning | None]:
    """What the shape of each column says. Columns of the same shape compete."""
    columns = range(len(found.headings))
    ratings = [column for column in columns if holds_ratings(found, column)]
    texts = [column for column in columns if holds_names(found, column)] or [0]
    # What follows a name and its rating is a club or the like.
    if ratings and texts[0] < ratings[0] and not _holds_clubs(found, texts[0]):
        texts = [column for column in texts if column < ratings[0]]
    fields = dict.fromkeys(ratings, "rating") | _name_columns(found, texts)
    for column in columns[texts[0] + 1 :]:
        values = {value.lower() for value in found.values(column)}
        if values and values <= {"1", "2", "3"}:
            fields[column] = "tempo"
        elif values and values <= set(_YES_OR_NO):
            fields[column] = "chess960"
    return [Meaning(fields[column], 0) if column in fields else None for column in columns]


def _holds_clubs(found: FoundTable, column: int) -> bool:
    """Clubs repeat, or have a word such as SK or Chess."""
    values = list(found.values(column))
    return len(set(values)) <= len(values) / 2 or any(map(_CLUB.search, values))


def _name_columns(found: FoundTable, texts: list[int]) -> dict[int, str]:
    """Two columns of words may be a name and a club, or the halves of a name."""
    if len(texts) == 2 and not _holds_clubs(found, texts[0]):
        left, right = texts
        names = list(found.values(left))
        has_clubs = any(map(_CLUB.search, found.values(right)))
        if all(" " in name for name in names) and (has_clubs or found.separator != ","):
            return {left: "name"}
        halves = [*names, *found.values(right)]
        are_single_words = sum(" " not in half for half in halves) > len(halves) / 2
        if are_single_words and not has_clubs and right == left + 1:
            return {left: "first", right: "last"}
    return dict.fromkeys(texts, "name")
