"""The headers of a PGN file, as a table of games or as a table of players."""

import re

from domain.basics.text import clean, first_name_first
from store.imports import player_cells
from store.imports.tables import Row

_TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')
#: What follows White or Black in a tag's name -> the heading of that column in a table of players.
_OF_A_PLAYER = {"": "Name", "Elo": "Elo", "Title": "Title", "FideId": "FIDE id", "Team": "Team"}
_OF_A_GAME = ("Date", "Result", *(side + ending for side in ("White", "Black") for ending in ("", "FideId")))


def is_pgn(text: str) -> bool:
    return bool(re.search(r'(?:^|[\]\r\n])\s?\[(White|Black)\s+"', text[:20_000]))


def _games(lines: list[str]) -> list[tuple[int, dict[str, str]]]:
    """The first line and the tags of each game. Moves, or a tag that comes again, end a game's tags."""
    games: list[tuple[int, dict[str, str]]] = []
    are_tags_ended = True
    for line, text in enumerate(lines, 1):
        tags = _TAG.findall(text) if text.lstrip().startswith("[") else []
        for tag, written in tags:
            if are_tags_ended or tag.lower() in games[-1][1]:
                games.append((line, {}))
            value, are_tags_ended = clean(re.sub(r"\\(.)", r"\1", written)), False
            games[-1][1][tag.lower()] = "" if value == "?" else value
        are_tags_ended = are_tags_ended or bool(text.strip() and not tags)
    return games


def _table(headings: list[str], rows: list[Row]) -> list[Row]:
    """The rows under their headings, without the columns that no game fills."""
    used = [at for at in range(len(headings)) if any(row.cells[at] for row in rows)]
    return [Row(row.line, [row.cells[at] for at in used]) for row in (Row(0, headings), *rows) if any(row.cells)]


def games(lines: list[str]) -> list[Row]:
    rows = [Row(line, [tags.get(tag.lower(), "") for tag in _OF_A_GAME]) for line, tags in _games(lines)]
    return _table(list(_OF_A_GAME), rows)


def players(lines: list[str]) -> list[Row]:
    """Each player once, with the first value that any of their games gives. Another FIDE id is another player."""
    rows: list[Row] = []
    namesakes: dict[str, list[Row]] = {}
    id_column = list(_OF_A_PLAYER).index("FideId")
    for line, tags in _games(lines):
        for side in ("white", "black"):
            given = (tags.get(side + ending.lower(), "") for ending in _OF_A_PLAYER)
            cells = ["" if player_cells.is_blank(cell) else cell for cell in given]
            if player_cells.is_nobody(cells[0]):
                continue
            known, id = namesakes.setdefault(first_name_first(cells[0]), []), cells[id_column]
            if same := next((row for row in known if not id or row.cells[id_column] in ("", id)), None):
                same.cells[:] = [old or new for old, new in zip(same.cells, cells, strict=True)]
            else:
                known.append(Row(line, cells))
                rows.append(known[-1])
    return _table(list(_OF_A_PLAYER.values()), rows) if rows else []
