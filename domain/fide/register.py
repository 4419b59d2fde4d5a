"""A player as a rating list knows them."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.basics.text import fold
from domain.model.people import Person
from domain.model.who_is_who import Particulars


class Registered(Struct, frozen=True, gc=False):
    """A player's row on a rating list. The fields have the same names as those of `Person`."""

    name: str
    fide_id: str = ""
    federation: str = ""
    sex: str = ""
    title: str = ""
    born: str = ""
    fide_rating: int | None = None
    k: int | None = None
    rapid_rating: int | None = None
    rapid_k: int | None = None
    blitz_rating: int | None = None
    blitz_k: int | None = None
    national_rating: int | None = None
    national_id: str = ""
    club: str = ""
    womens_title: str = ""
    #: The details on which the lists have the last word, also where they are blank.
    settles: frozenset[str] = frozenset()

    @property
    def rating(self) -> int | None:
        return self.fide_rating or self.national_rating

    @property
    def details(self) -> dict[str, Any]:
        """The details that a person gets from the list, apart from a name and the plain rating."""
        known = {key: value for key, value in asdict(self).items() if value or key in self.settles}
        details = {key: value for key, value in known.items() if key not in ("name", "settles")}
        return details | {"not_fide": True} if self.settles else details

    def completed_by(self, other: "Registered") -> "Registered":
        """This row, with its blanks filled from the same player's row on a further list."""
        blank = [key for key, value in asdict(self).items() if not value and key not in self.settles]
        return replace(self, **{key: getattr(other, key) for key in blank} | {"settles": self.settles | other.settles})

    def could_be(self, person: Person) -> bool:
        """Whether this row has the person's name, in any order, and no detail that both have differs."""
        # A world's list has so many namesakes that federation and sex must agree too.
        known = [(self.federation, person.federation.upper()), (self.sex, person.sex)]
        agrees = all(listed == entered for listed, entered in known if listed and entered)
        agrees = agrees and not Particulars.of(self).is_somebody_else_than(Particulars.of(person))
        return agrees and any(sorted(name_words(self.name)) == sorted(words) for words in spellings(person.name))


def name_words(name: str) -> list[str]:
    return re.findall("[a-z0-9]+", fold(name).replace("'", ""))


_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa"})


def spellings(name: str) -> list[list[str]]:
    """A name's words in each spelling that FIDE may use: Müller is Muller or Mueller."""
    plain, written_out = name_words(name), name_words(name.lower().translate(_WRITTEN_OUT))
    return [plain] if plain == written_out else [plain, written_out]
