"""What a heading means. It must be a known name as a whole: "Opponent rating" is not a rating."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from domain.basics.text import fold
from store.imports import heading_names as names

_LONGEST = 200
#: These signs make a change of a rating, as in "rtg+/-".
_CHANGE = re.compile(r"\+ ?/? ?-|[±Δ∆]")


class Meaning(NamedTuple):
    field: str
    #: Of several columns for a field, the lowest comes first.
    rank: int


def _words(text: str) -> list[str]:
    """A heading's words, without case or accents. Other alphabets stay, since in Latin they could pass for names."""
    text = re.sub("([a-z])([A-Z])", r"\1 \2", text[:_LONGEST])
    if not text.isascii():
        text = "".join(fold(char) if "LATIN" in unicodedata.name(char, "") else char for char in text)
    return re.findall(r"[^\W\d_]+|\d+", text.casefold())


def _key(heading: str) -> str:
    return "".join(_words(heading))


@cache
def _keys(listed: str) -> frozenset[str]:
    return frozenset(map(_key, listed.split(",")))


def index(fields: Mapping[str, Sequence[str]]) -> dict[str, Meaning]:
    ranked = ((Meaning(field, rank), listed) for field, ranks in fields.items() for rank, listed in enumerate(ranks))
    return {key: meaning for meaning, listed in ranked for key in _keys(listed)}


@cache
def _entry_index() -> dict[str, Meaning]:
    return index(names.ENTRY_LIST)


def _spellings(heading: str, idle: str) -> list[str]:
    """A heading's keys: as it is written, without an instruction, and without the `idle` words too."""

    def unless_instruction(remark: re.Match[str]) -> str:
        return " " if re.search(names.INSTRUCTION, " ".join(_words(remark[0]))) else remark[0]

    plain = _words(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", unless_instruction, heading[:_LONGEST]))
    bare = [word for word in plain if word not in _keys(f"{idle},{names.FILLER}")]
    return [_key(heading), "".join(plain), "".join(bare)]


def look_up(heading: str, known: Mapping[str, Meaning], idle: str) -> Meaning | None:
    keys = () if _CHANGE.search(heading) else _spellings(heading, idle)
    return next((known[key] for key in keys if key in known), None)


@lru_cache(maxsize=4096)
def in_entry_list(heading: str) -> Meaning | None:
    return look_up(heading, _entry_index(), names.PERSON)


def of_a_side(heading: str) -> Meaning | None:
    """The meaning of a log's heading that is a side, alone or beside a heading of a list: "Winner's FIDE id"."""
    for key in _spellings(heading, "match, game"):
        for side, listed in names.SIDES.items():
            if key in _keys(listed):
                return Meaning(side, 0)
            for rest in {part for word in _keys(listed) for part in (key.removeprefix(word), key.removesuffix(word))}:
                if rest != key and (found := _entry_index().get(rest)):
                    return Meaning(side if found.field == "name" else f"{side}_{found.field}", found.rank)
    return None


def rating_list(heading: str) -> str:
    """The key of the list that a column of ratings is from, if its heading says."""
    meaning = in_entry_list(heading)
    return list(names.RATINGS)[meaning.rank] if meaning and meaning.field == "rating" else ""


def is_contact(heading: str) -> bool:
    return bool(re.search(names.CONTACT, " ".join(_words(heading))))


def is_unknown(heading: str) -> bool:
    """Whether a column of an entry list could hold anything, for all that its heading says."""
    is_other = _key(heading) in _keys(f"{names.OTHER},{names.NUMBER}")
    return not (in_entry_list(heading) or is_other or is_contact(heading))


def may_be_id(heading: str) -> bool:
    is_member_number = in_entry_list(heading) == Meaning("number", 0)
    return is_unknown(heading) or is_member_number or _key(heading) in _keys(names.NUMBER)


def is_about_people(heading: str) -> bool:
    """Whether a heading is a word such as "Players", which is a title as often as a heading."""
    return _key(heading).removesuffix("s") in _keys(names.PERSON)
