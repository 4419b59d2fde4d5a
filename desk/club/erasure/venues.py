"""A match is often played at somebody's home. A venue that names them is their address, so all of it is erased."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from desk.club.erasure.wording import Names
from store.journal.rewording import Stored


def _venues(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from [part] if str(key).endswith("venue") and isinstance(part, str) else _venues(part)
    elif isinstance(value, list):
        for part in value:
            yield from _venues(part)


def venues_named_after(entries: dict[int, Stored], names: Names, plays_there: bool) -> set[str]:
    """The venues with the person's whole name. In an event that they play in, a part of it is enough."""
    venues = set(_venues(entries))
    with_a_part = {venue for venue in venues if plays_there and names.parts_taken_out(venue, True) != venue}
    return with_a_part | set(filter(names.are_in, venues))


def without_venues(entries: dict[int, Stored], venues: Collection[str]) -> dict[int, Stored]:
    """A copy of the entries with these venues left out, also of the log's sentences and of a fixture list's rows."""
    any_venue = "|".join(map(re.escape, sorted(venues, key=len, reverse=True)))
    in_a_sentence = re.compile(rf"(, at |, |venue )({any_venue})(?![^\W\d])")

    def rewritten(key: object, value: Any) -> Any:
        if isinstance(value, dict):
            return {inner: rewritten(inner, part) for inner, part in value.items()}
        if isinstance(value, list):
            return [rewritten(key, part) for part in value]
        if str(key).endswith("venue") and value in venues:
            return ""
        if str(key).endswith(("text", "listed")) and isinstance(value, str):
            return "…" if value in venues else in_a_sentence.sub(r"\1…", value)
        return value

    return {number: rewritten(number, entry) for number, entry in entries.items()}
