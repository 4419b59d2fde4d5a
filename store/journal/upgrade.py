"""Where files of formats 1 and 2 come in. They are read as format 3, and nothing past here knows the difference."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec

from domain.basics.journal import Entry
from domain.club.records import Posting, Provenance
from domain.model.event import Event
from domain.model.facts.officials import Closed
from domain.model.facts.setup import Copied
from store.journal import backups

OLD_FORMATS = (2, 1)


def documents(stored: Iterable[bytes | msgspec.Raw], kind: str, format: int) -> Iterator[bytes]:
    """A journal's entries from its first on. Raises ValueError on coming to one that is not understood."""
    from store.journal import format_1, format_2

    is_flat = (kind, format) == ("event", 1)
    entries = format_1.translated(stored) if is_flat else map(msgspec.json.decode, stored)
    try:
        yield from map(msgspec.json.encode, format_2.translated(entries))
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"a field is missing or not valid: {error}") from None


def header(stored: dict[str, Any], path: Path) -> dict[str, Any]:
    """A header with today's keys. Format 1 had its one mark under `closed`, and only backups tell its file's name."""
    if stored.get("format") != 1:
        return stored
    id, mark = str(stored.get("id")), stored.get("closed")
    name = path.name if backups.last_id(path) == id else ""
    return stored | {"file": name, "closed": bool(mark), "marks": {id: mark} if mark else {}}


def source_of(posting: Posting, entries: Sequence[Entry[Any]], event: Event) -> Provenance:
    """The journal that a posting came from. A posting of format 1 does not say, so it gets the likeliest reading.

    A journal that has ever been closed is taken to continue it. If the event has the posting's date or places, any
    result from before the file became a copy may be one of the posting's.
    """
    if posting.source:
        return posting.source
    closes = (entry.id for entry in entries if any(isinstance(fact, Closed) for fact in entry.facts))
    before_the_copy = takewhile(lambda entry: not any(isinstance(fact, Copied) for fact in entry.facts), entries)
    places = {(placing.player, placing.place) for placing in posting.entrants}
    has_its_places = any(places <= set(part.closing.places) for part in event.sections.values() if part.closing)
    looks_alike = has_its_places or posting.date == event.setup.date
    results = tuple(entry.id for entry in before_the_copy) if looks_alike else ()
    return Provenance(posting.event_id, next(closes, "none"), results)
