"""What a heading means. It must be a known name as a whole: "Opponent rating" is not a rating."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from domain.basics.text import fold
from store.imports import heading_names as names

_LONGEST = 200
_MONTH_OR_YEAR = re.compile(
    r"20[0-9]{2}|jan(uary?)?|feb(ruary?)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|(sep|sept|septem|oct|octo|nov|novem|dec|decem)(ber)?"
)


class Meaning(NamedTuple):
    field: str
    #: Of several columns for a field, the lowest comes first.
    rank: int


def words(text: str) -> list[str]:
    """Other alphabets are kept as they are, since in Latin letters their headings could be taken for names."""
    if not text.isascii():
        text = "".join(fold(char) if "LATIN" in unicodedata.name(char, "") else char for char in text)
    return re.findall(r"[^\W\d_]+|\d+", text.casefold())


def _heading_words(heading: str) -> list[str]:
    return words(re.sub("([a-z])([A-Z])", r"\1 \2", heading[:_LONGEST]))


@cache
def _keys(listed: str) -> frozenset[str]:
    return frozenset("".join(words(name)) for name in listed.split(","))


def _index(fields: Mapping[str, Sequence[str]]) -> dict[str, Meaning]:
    ranked = ((Meaning(field, rank), listed) for field, ranks in fields.items() for rank, listed in enumerate(ranks))
    return {key: meaning for meaning, listed in ranked for key in _keys(listed)}


@cache
def _entry_index() -> dict[str, Meaning]:
    return _index(names.ENTRY_LIST)


@cache
def _log_index() -> dict[str, Meaning]:
    fields = dict(names.MATCH_LOG)
    for side, listed in names.SIDES.items():
        for part, suffix in (("name", ""), ("first", "_first"), ("last", "_last")):
            pairs = [(one, other) for one in _keys(listed) for other in _keys(names.NAME_PARTS[part][0])]
            fields[side + suffix] = [",".join(f"{one}{other},{other}{one}" for one, other in pairs)]
        fields[side] = [f"{listed},{fields[side][0]}"]
    return _index(fields)


def _look_up(heading: str, index: Mapping[str, Meaning], idle: frozenset[str]) -> Meaning | None:
    """As it is written, or else without an instruction, a month and the `idle` words."""

    def unless_instruction(remark: re.Match[str]) -> str:
        return " " if re.search(names.INSTRUCTION, " ".join(words(remark[0]))) else remark[0]

    whole = _heading_words(heading)
    plain = _heading_words(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", unless_instruction, heading[:_LONGEST]))
    bare = [word for word in plain if word not in idle and word not in _keys(names.FILLER)]
    undated = [word for word in bare if not _MONTH_OR_YEAR.fullmatch(word)]
    if found := index.get("".join(whole)) or index.get("".join(plain)) or index.get("".join(bare)):
        return found
    # Only a rating is dated, as in "Elo Jan 2027". "Club 2027" is a title.
    found = index.get("".join(undated))
    return found if found and found.field == "rating" else None


@lru_cache(maxsize=4096)
def in_entry_list(heading: str) -> Meaning | None:
    return _look_up(heading, _entry_index(), _keys(names.PERSON))


@lru_cache(maxsize=4096)
def rating_detail(heading: str) -> str | None:
    """Which list a column of ratings is from, if its heading says."""
    meaning = in_entry_list(heading)
    if meaning is None or meaning.field != "rating":
        return None
    faster = "blitz_rating" if re.search("blitz|lyn|blixt", heading.lower()) else "rapid_rating"
    return (None, "fide_rating", "national_rating", faster)[meaning.rank]


@lru_cache(maxsize=4096)
def in_match_log(heading: str) -> Meaning | None:
    return _look_up(heading, _log_index(), _keys("match, game"))


def is_contact(heading: str) -> bool:
    return bool(re.search(names.CONTACT, " ".join(_heading_words(heading))))


def is_unknown(heading: str) -> bool:
    """Whether a column of an entry list could hold anything, for all that its heading says."""
    is_other = "".join(words(heading)) in _keys(names.OTHER)
    return not (in_entry_list(heading) or is_other or is_contact(heading))


def is_about_people(heading: str) -> bool:
    """Such as "Players", which is a title as often as a heading."""
    return "".join(words(heading)).removesuffix("s") in _keys(names.PERSON)


def is_ranking(heading: str) -> bool:
    return words(heading) == ["ranking"]
