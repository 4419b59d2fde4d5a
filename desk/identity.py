"""Telling an event's file from a copy of it, so that the club neither loses an event nor holds one twice.

A posting records the journal that it came from. Only a file that continues that journal may change it unasked.
"""

import hashlib
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

from domain.basics.change import Change, asking
from domain.basics.journal import Entry
from domain.basics.refusal import Refusal
from domain.club.club import Club, Posting, Provenance
from domain.club.posting import posting_key
from domain.model.event import Event, Section
from domain.model.facts.matches import ResultSet
from domain.model.facts.officials import Closed
from domain.model.facts.setup import Copied
from store.journal import backups, folder
from store.journal.folder import Listed
from store.journal.kinds import EventFile, close_marks


def _chained(digest: str, entry: Entry[Any]) -> str:
    """Of what an upgrade leaves as it is, and of the id that sets a copy apart."""
    copied = [fact.id for fact in entry.facts[:1] if isinstance(fact, Copied)]
    told = ascii((digest, entry.time.isoformat(), entry.desk, entry.text, copied))
    return hashlib.sha256(told.encode()).hexdigest()[:10]


class Lineage:
    """One look at a file, the other files in its folder, and the club."""

    def __init__(self, file: EventFile, club: Club | None) -> None:
        self.file, self.event, self.entries = file, file.state, file.journal.entries
        self.postings = list(club.postings.values()) if club else []
        #: The id that the event was created with, which all its copies share.
        self.origin: str = self.entries[0].facts[0].id

    @cached_property
    def _digests(self) -> list[str]:
        """At n, that of the first n entries."""
        return list(accumulate(self.entries, _chained, initial=""))

    @cached_property
    def _neighbours(self) -> list[Listed]:
        return [other for other in folder.events(self.file.path.parent) if not self.file.path.samefile(other.path)]

    def _results(self, section: Section) -> dict[int, int]:
        """Each match that has a result -> the number of the entry that gave it."""
        entered = {
            fact.match: number
            for number in self.file.journal.standing
            for fact in self.entries[number - 1].facts
            if isinstance(fact, ResultSet)
        }
        own = (match for stage in section.stages.values() for match in stage.matches.values())
        return {match.id: entered[match.id] for match in own if match.result and match.id in entered}

    def provenance(self, section: Section) -> Provenance:
        results = sorted({self._digests[number] for number in self._results(section).values()})
        return Provenance(self.origin, len(self.entries), self._digests[-1], tuple(results))

    def continues(self, posting: Posting) -> bool:
        """Whether this journal is the one that was posted, or that one and more."""
        if posting.source is None:
            return any(isinstance(fact, Closed) for entry in self.entries for fact in entry.facts)
        length = posting.source.entries
        return length <= len(self.entries) and self._digests[length] == posting.source.digest

    def is_a_copy(self, changed: Event) -> bool:
        """Whether the file must become an event of its own, before it is written as `changed`."""
        twins = [other for other in self._neighbours if other.id == self.event.id]
        postings = [posting for posting in self.postings if posting.event_id == self.event.id]
        posted = {posting.event: posting.closed for posting in postings}
        strange = [posting for posting in postings if not self.continues(posting)]
        # Those that were last written under their present name, or are of format 1, which does not say.
        settled = [twin for twin in twins if not twin.has_moved]
        holders = [twin for twin in settled if posted and twin.close_marks == posted]
        if any(twin.file or posted != close_marks(self.event) for twin in holders):
            return True
        if self.file.has_moved:
            return bool(twins or strange)
        if self.file.saved_as is None and twins:
            # In format 1, the file that was played in has backups under its name.
            was_played_in = backups.of_release_1(self.file.path) and not any(twin.file for twin in settled)
            return bool(strange) or not was_played_in
        occasions = {(section.full_name, changed.setup.date) for section in changed.sections.values()}
        return any(twins or (posting.name, posting.date) not in occasions for posting in strange)

    def rivals(self, section: Section) -> list[Posting]:
        """The postings of the same play from another file. Posting this section would replace or repeat them."""
        key = posting_key(section)
        related = [one for one in self.postings if (one.source.origin if one.source else one.event_id) == self.origin]
        return [
            posting
            for posting in related
            if (not self.continues(posting) if posting.event == key else self._shares_results(section, posting))
        ]

    def _shares_results(self, section: Section, posting: Posting) -> bool:
        if posting.event_id == section.event.id:
            return False
        if posting.source:
            return not set(posting.source.results).isdisjoint(self.provenance(section).results)
        # Release 1 did not record where results came from, so any from before the copy may be the same.
        copied = (at for at, entry in enumerate(self.entries, 1) if entry.facts and isinstance(entry.facts[0], Copied))
        copied_at = next(copied, len(self.entries) + 1)
        places = dict(section.closing.places) if section.closing else {}
        looks_alike = posting.date == section.event.setup.date or all(
            places.get(placing.player) == placing.place for placing in posting.entrants
        )
        return looks_alike and any(number < copied_at for number in self._results(section).values())

    def before_closing(self, section: Section) -> Change:
        """Refuses to put the same results in the club twice, and asks before replacing those of a file that is gone."""
        change = Change()
        for rival in self.rivals(section):
            held = f"The club has {rival.name} of {rival.date}"
            for other in self._neighbours:
                if other.close_marks.get(rival.event) == rival.closed:
                    name = Path(other.path).name
                    raise Refusal(f"{held}, with results that this copy shares; unpair them here, or reopen {name}.")
            change += asking("replace", f"{held} from another version of this file. Replace it?", rival.event)
        return change
