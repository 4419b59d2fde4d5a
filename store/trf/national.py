"""National ratings, which a Tournament Report File has in records of their own, beside FIDE's."""

import re
from collections.abc import Mapping
from typing import Any

from anyascii import anyascii
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.text import clean
from domain.fide import games
from domain.model.event import Section
from domain.model.facts.base import Fact
from domain.model.facts.people import PersonChanged
from domain.model.facts.setup import SectionChanged
from domain.model.rating_lists import DETAIL_OF, RatingList, own_rating
from domain.model.record import stored
from store.trf.records import Records

#: The columns within a national record's text, after its code.
_NUMBER, _RATING, _ID, _END = slice(0, 4), slice(44, 48), slice(53, 64), 75
#: Record 172's ways to rank the field, as orders of FIDE's list and the national one.
_METHODS = {"FIDE": "F", "NRO": "N", "FIDON": "FN", "NIDOF": "NF"}


def federations(records: Records) -> list[str]:
    """The codes of the national records, the one that the file ranks by first."""
    named = records.text("172", "032").upper()
    codes = [
        code
        for code, lines in records.others.items()
        if re.fullmatch("(?!XX|BB)[A-Z]{3}", code) and lines[0][1][_NUMBER].strip().isdecimal()
    ]
    return sorted(codes, key=lambda code: code not in named)


def _plain_rating(method: str, fide: float | None, national: int | None) -> float | None:
    known = list(filter(None, (fide, national)))
    if known and method in ("HBFN", "LBFN"):
        return max(known) if method == "HBFN" else min(known)
    in_order = (fide if letter == "F" else national for letter in _METHODS.get(method, "FN"))
    return next(filter(None, in_order), None)


def read(records: Records, section: Section, notes: list[str]) -> list[Fact]:
    """The facts that add the national ratings to a section whose people have their starting numbers."""
    if not (codes := federations(records)):
        return []
    method, which = records.text("172").upper().rpartition(" ")[2], games.fide_list(section)
    texts: dict[int, str] = {}
    for line, text in records.others[codes[0]]:
        number, rating = text[_NUMBER].strip(), text[_RATING].strip() or "0"
        is_a_player = number.isdecimal() and int(number) in section.event.people
        if is_a_player and rating.isdecimal() and int(rating) <= limits.RATING:
            texts[int(number)] = text[:_END]
        else:
            notes.append(f"Line {line}: this national record fits no player, or cannot be read, and is dropped.")
    facts: list[Fact] = []
    for person in games.players(section):
        text = texts.get(person.number, "")
        national = int(text[_RATING].strip() or 0) or None
        details: dict[str, Any] = {DETAIL_OF[which]: person.rating and round(person.rating), "not_fide": True}
        details |= {"national_rating": national, "national_id": clean(text[_ID])}
        details |= {"rating": _plain_rating(method, person.rating, national), "national_record": _remainder(text)}
        facts.append(PersonChanged(person.number, details))
    order: list[RatingList] = [which if letter == "F" else "national" for letter in _METHODS.get(method, "")]
    source = section.setup.imported
    assert source
    stated = f"{codes[0]} {method if method in (*_METHODS, 'HBFN', 'LBFN', 'OTHER') else 'FIDON'}"
    kept = replace(source, records=source.records | {"172": stated})
    return [*facts, SectionChanged(section.number, stored({"ratings": order, "imported": kept}))]


def _filled(text: str, number: object, rating: object, id: str) -> str:
    text = text.ljust(_END)
    name, region, born = text[_NUMBER.stop : _RATING.start], text[_RATING.stop : _ID.start], text[_ID.stop :]
    return f"{number:>4}{name}{rating:>4}{region}{id:>11.11}{born}".rstrip()


def _remainder(text: str) -> str:
    """The class, the name and the region, in their columns. Rondel has no use for them but to write them again."""
    return "".join(char if char.isprintable() else " " for char in _filled(text, "", "", ""))


def _stated(section: Section) -> list[str]:
    source = section.setup.imported
    return source.records.get("172", "").split() if source else []


def federation(section: Section) -> str:
    of_event = section.event.setup.federation.upper()
    return next(iter(_stated(section)), of_event if len(of_event) == 3 else "")


def ratings(section: Section) -> dict[int, int]:
    """By player: the national rating. In a section that uses national ratings first, a plain rating counts."""
    is_national = section.setup.ratings[:1] == ("national",)
    by_player = {
        person.number: person.national_rating or (round(own_rating(person) or 0) if is_national else 0)
        for person in games.players(section)
    }
    return {number: rating for number, rating in by_player.items() if rating}


def lines(section: Section, start: Mapping[int, int]) -> list[str]:
    code, rated, people = federation(section), ratings(section), section.event.people
    records = [
        f"{code} {_filled(anyascii(person.national_record), at, rated.get(number, ''), anyascii(person.national_id))}"
        for number, at in start.items()
        if (person := people[number]).national_id or person.national_record or number in rated
    ]
    order = "".join(dict.fromkeys("N" if which == "national" else "F" for which in section.setup.ratings))
    stated_method = next(iter(_stated(section)[1:]), "FIDON")
    method = next((name for name, lists in _METHODS.items() if lists == order), stated_method)
    return [f"172 {code} {method}", *records] if code and records else []
