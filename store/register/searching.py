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
    """One register serves all of a user's clubs and events."""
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
    """Windows cannot replace a file that is open, so it is kept open only for as long as it is used."""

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
        for one in self.lists:
            one.close()

    def required(self) -> "Register":
        if not self.lists:
            raise Refusal("The register is empty; download a rating list and load it first.")
        return self

    def _whole(self, hits: list[Registered]) -> list[Registered]:
        """Each player once, with what all the lists say. FIDE's come first."""
        found: dict[object, Registered] = {}
        for hit in hits:
            if (hit.fide_id or hit) not in found:
                lines = [line for one in self.lists for line in one.with_fide_id(hit.fide_id)] if hit.fide_id else [hit]
                found[hit.fide_id or hit] = reduce(Registered.completed_by, lines)
        return list(found.values())

    def find(self, text: str, federation: str = "", most: int = 20) -> list[Registered]:
        """By an id, or by the beginnings of a name's words. The given federation comes first, and then whole words."""
        text = clean(text)[:100]
        words = [own[:_MOST_WORDS] for own in spellings(text) if own]
        with _readable():
            hits = [hit for one in self.lists for hit in one.with_fide_id(text)] if text.isdecimal() else []
            hits += [hit for one in self.lists for hit in one.with_national_id(text)]
            for own, in_full in product(dict.fromkeys([federation, ""]), (True, False)):
                if words and not text.isdecimal() and len(set(hits)) < most:
                    found = [hit for one in self.lists for hit in one.named(words, in_full, own, most)]
                    hits += sorted(found, key=lambda hit: -(hit.rating or 0)) if len(self.lists) > 1 else found
            return self._whole(hits)[:most]

    def by_id(self, fide_id: str, national_id: str = "") -> list[Registered]:
        with _readable():
            hits = [hit for one in self.lists for hit in one.with_fide_id(fide_id)] if fide_id else []
            national = [hit for one in self.lists for hit in one.with_national_id(national_id)]
            if hits and len(national) == 1 and not national[0].fide_id:
                return [self._whole(hits)[0].completed_by(national[0])]
            return self._whole(hits or national)

    def namesakes(self, person: Person) -> list[Registered]:
        """All who could be this person, by their name and whatever else is known of them."""
        words = [own for own in spellings(person.name) if own]
        with _readable():
            own = person.federation
            hits = [hit for one in self.lists if words for hit in one.named(words, True, own, MOST_HITS)]
            national = (one for one in self.lists if words and own and one.kind == "national")
            hits += [hit for one in national for hit in one.named(words, True, "", MOST_HITS)]
            return self._whole([hit for hit in hits if hit.could_be(person)])
