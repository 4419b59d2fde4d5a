"""Searching all the loaded lists as one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import product
from pathlib import Path

from domain.basics.refusal import Refusal
from domain.basics.text import clean
from domain.fide.register import Registered, spellings
from domain.model.people import Person
from store.register.database import KINDS, MOST_HITS, Database

_MOST_WORDS = 8


def folder() -> Path:
    """The register's folder, which serves all of a user's clubs and events."""
    from platformdirs import user_data_path

    return user_data_path("rondel", appauthor=False) / "register"


def path_of(kind: str) -> Path:
    return folder() / f"{kind}.sqlite"


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error:
        raise Refusal("The register cannot be read; load its lists again.") from None


class Register:
    """The loaded lists. Close it after use, since Windows cannot replace a file that is open."""

    def __init__(self, if_sound: bool = False) -> None:
        """With `if_sound`, a damaged list is passed over and `trouble` says so."""
        self.lists, self.trouble = list[Database](), ""
        for path in filter(Path.exists, map(path_of, KINDS)):
            try:
                self.lists.append(Database(path))
            except sqlite3.Error:
                self.trouble = f"The register's {path.stem} list cannot be read; load it again."
        if self.trouble and not if_sound:
            self.__exit__()
            raise Refusal(self.trouble)

    def __enter__(self) -> "Register":
        return self

    def __exit__(self, *_: object) -> None:
        for database in self.lists:
            database.close()

    def required(self) -> "Register":
        if not self.lists:
            raise Refusal("The register is empty; download a rating list and load it first.")
        return self

    def _with_fide_id(self, id: str) -> list[Registered]:
        return [hit for database in self.lists for hit in database.with_fide_id(id)]

    def _whole(self, hits: list[Registered]) -> list[Registered]:
        """Each player among the hits once, with what all the lists say. FIDE's lists go before the national one."""
        players: dict[object, Registered] = {}
        for hit in hits:
            if (hit.fide_id or hit) not in players:
                lines = self._with_fide_id(hit.fide_id) if hit.fide_id else [hit]
                players[hit.fide_id or hit] = reduce(Registered.completed_by, lines)
        return list(players.values())

    def find(self, text: str, federation: str = "", most: int = 20) -> list[Registered]:
        """Players by an id, or by the beginnings of a name's words. `federation` comes first, then whole words."""
        text = clean(text)[:100]
        words = [spelling[:_MOST_WORDS] for spelling in spellings(text) if spelling]
        with _readable():
            hits = self._with_fide_id(text) if text.isdecimal() else []
            hits += [hit for database in self.lists for hit in database.with_national_id(text)]
            for within, in_full in product(dict.fromkeys([federation, ""]), (True, False)):
                if words and not text.isdecimal() and len(set(hits)) < most:
                    named = [hit for database in self.lists for hit in database.named(words, in_full, within, most)]
                    hits += sorted(named, key=lambda hit: -(hit.rating or 0)) if len(self.lists) > 1 else named
            return self._whole(hits)[:most]

    def by_id(self, fide_id: str, national_id: str = "") -> list[Registered]:
        with _readable():
            hits = self._with_fide_id(fide_id) if fide_id else []
            national = [hit for database in self.lists for hit in database.with_national_id(national_id)]
            if hits and len(national) == 1 and not national[0].fide_id:
                return [self._whole(hits)[0].completed_by(national[0])]
            return self._whole(hits or national)

    def namesakes(self, person: Person) -> list[Registered]:
        """All who could be this person, by their name and whatever else is known of them."""
        words = [spelling for spelling in spellings(person.name) if spelling]
        if not words:
            return []
        with _readable():
            hits = [hit for database in self.lists for hit in database.named(words, True, person.federation, MOST_HITS)]
            national = (database for database in self.lists if person.federation and database.kind == "national")
            hits += [hit for database in national for hit in database.named(words, True, "", MOST_HITS)]
            return self._whole([hit for hit in hits if hit.could_be(person)])
