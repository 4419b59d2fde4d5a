"""One list in one SQLite file, with an index of the words in its names."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from domain.basics import limits
from domain.basics.text import clean
from domain.fide.register import Registered, name_words
from domain.model.people import TITLES, WOMENS_TITLES, title_by_letters

_VERSION = 1
#: The columns of `fide_lists.Row`, and then those that only a national list has.
#: A row's two titles share one column, with a space between.
_PLAYERS = """
    fide_id INTEGER, name TEXT, federation TEXT, sex TEXT, title TEXT, born TEXT, rating INTEGER, k INTEGER,
    rapid INTEGER, rapid_k INTEGER, blitz INTEGER, blitz_k INTEGER, national INTEGER, national_id TEXT, club TEXT
"""
_WIDTH, _TITLES_AT = _PLAYERS.count(",") + 1, 4
#: The index gives its hits by rising key. So the key begins with how far below the top a player is rated.
_ROW_BITS = 24
_KEY = f"""
    (({limits.RATING} - min({limits.RATING}, max(rating + 0, rapid + 0, blitz + 0, national + 0))) << {_ROW_BITS})
    + rowid
"""
#: Enough hits to find a name among the longer ones that contain it.
MOST_HITS = 2000
#: Each kind of FIDE list -> the details that its columns of ratings give.
_RATINGS = {
    "combined": ("fide_rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k"),
    "standard": ("fide_rating", "k"),
    "rapid": ("rapid_rating", "rapid_k"),
    "blitz": ("blitz_rating", "blitz_k"),
}
KINDS = (*_RATINGS, "national")


def write(path: Path, blocks: Iterable[Sequence[Sequence[Any]]], source: str, go_on: Callable[[], bool]) -> int:
    """Writes a list and returns its number of players. `go_on` is asked now and then while the index is made."""
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA cache_size = -32000; PRAGMA user_version = {_VERSION};
            CREATE TABLE players ({_PLAYERS});
            CREATE TABLE about (source TEXT, players INTEGER);
            CREATE VIRTUAL TABLE words USING fts5(
                name, content='', detail=none, columnsize=0, prefix='1 2 3', tokenize=ascii
            );
            INSERT INTO words (words, rank) VALUES ('hashsize', 16000000);
        """)
        for rows in filter(None, blocks):
            values = ["?"] * (len(rows[0]) - 1)
            values[_TITLES_AT] = "trim(? || ' ' || ?)"
            values += ["''"] * (_WIDTH - len(values))
            db.executemany(f"INSERT INTO players VALUES ({', '.join(values)})", rows)
        db.create_function("plain", 1, lambda name: " ".join(name_words(name)))
        db.set_progress_handler(lambda: not go_on(), 20_000)
        # The federation is a word that no name begins with, so that the organiser's own can come first.
        db.executescript(f"""
            DELETE FROM players WHERE name = '';
            INSERT INTO words (rowid, name)
                SELECT {_KEY} AS key, iif(name GLOB '*[^ ,.A-Za-z-]*', plain(name), name) || ' 0' || federation
                FROM players ORDER BY key;
            INSERT INTO words (words) VALUES ('optimize');
            CREATE INDEX by_fide_id ON players (fide_id);
            CREATE INDEX by_national_id ON players (national_id) WHERE national_id != '';
        """)
        (players,) = db.execute("SELECT count(*) FROM players").fetchone()
        db.execute("INSERT INTO about VALUES (?, ?)", (clean(source), players))
        db.commit()
        return int(players)


class Database:
    """A loaded list, open for reading. Raises sqlite3.Error if its file is damaged."""

    def __init__(self, path: Path) -> None:
        self.kind = path.stem
        self._db = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, check_same_thread=False)
        try:
            about = self._db.execute("SELECT source, players FROM about").fetchone()
            if about is None or self._db.execute("PRAGMA user_version").fetchone() != (_VERSION,):
                raise sqlite3.DatabaseError
        except sqlite3.Error:
            self.close()
            raise
        self.source: str = about[0]
        self.players: int = about[1]
        # The beginnings of common names are slow to look up, so one look-up serves for every federation if it can.
        self._first_hits = lru_cache(4)(partial(self._hits, most=MOST_HITS))

    def close(self) -> None:
        self._db.close()

    def _read(self, row: Sequence[Any]) -> Registered:
        id, name, federation, sex, titles, born, *numbers, national, national_id, club = row
        kinds = _RATINGS.get(self.kind, ())
        ratings = {
            key: number if isinstance(number, int) and 0 < number <= limits.RATING else None
            for key, number in zip(kinds or _RATINGS["combined"], numbers, strict=False)
        }
        title, *others = map(title_by_letters, titles.split() or [""])
        return Registered(
            clean(name)[: limits.NAME],
            str(id or "")[:11],
            federation.upper() if len(federation) == 3 and federation.isalpha() else "",
            {"m": "m", "f": "w", "w": "w"}.get(sex.lower(), ""),
            title if title in TITLES else "",
            born if born[:2] in ("18", "19", "20") and len(born) in (4, 10) else "",
            national_rating=national or None,
            national_id=national_id,
            club=club,
            womens_title=next((other for other in others if other in WOMENS_TITLES and other != title), ""),
            settles=frozenset(kinds),
            **ratings,
        )

    def with_fide_id(self, id: str) -> list[Registered]:
        return list(map(self._read, self._db.execute("SELECT * FROM players WHERE fide_id = ? LIMIT 1", (id,))))

    def with_national_id(self, id: str) -> list[Registered]:
        rows = self._db.execute("SELECT * FROM players WHERE national_id = ? AND national_id != '' LIMIT 9", (id,))
        return list(map(self._read, rows))

    def named(self, spellings: list[list[str]], in_full: bool, federation: str, most: int) -> list[Registered]:
        """The highest rated players with all the words of any spelling. Unless `in_full`, beginnings will do."""
        star = "" if in_full else "*"
        query = " OR ".join(f"({' AND '.join(f'{_quoted(word)}{star}' for word in words)})" for words in spellings)
        hits = self._first_hits(query)
        if not federation:
            hits = hits[:most]
        elif len(hits) == MOST_HITS:
            hits = self._hits(f"({query}) AND {_quoted('0' + federation)}", most)
        wanted = ", ".join(map(str, hits))
        rows = self._db.execute(
            f"SELECT rowid, * FROM players WHERE rowid IN ({wanted}) AND upper(?) IN ('', upper(federation))",
            (federation,),
        )
        by_hit = {hit: cells for hit, *cells in rows}
        in_order = [by_hit[hit] for hit in hits if hit in by_hit]
        return list(map(self._read, in_order[:most]))

    def _hits(self, query: str, most: int) -> list[int]:
        keys = self._db.execute("SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid LIMIT ?", (query, most))
        return [key % 2**_ROW_BITS for (key,) in keys]


def _quoted(word: str) -> str:
    return f'"{"".join(name_words(word))}"'
