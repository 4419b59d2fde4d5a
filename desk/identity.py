"""Telling an event's file from a copy of it, so that the club neither loses an event nor holds one twice.

Every entry of a journal has an id of its own. A posting names the last entry of the journal that it came from, and
only a file that has that entry may change the posting unasked.
"""

from functools import cached_property
from pathlib import Path

from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.club.club import Club
from domain.club.posting import posting_key
from domain.club.records import Posting, Provenance
from domain.model.event import Event, Section
from domain.model.facts.matches import ResultSet
from store.journal import folder, upgrade
from store.journal.folder import Listed
from store.journal.kinds import EventFile


class Lineage:
    """One look at a file, the other files in its folder, and the club."""

    def __init__(self, file: EventFile, club: Club | None, event: Event) -> None:
        """`event` is the file's event as it is about to be saved."""
        self.file, self.event, self.entries = file, event, file.journal.entries
        self.postings = list(club.postings.values()) if club else []
        #: The id that the event was created with, which all its copies share.
        self.origin: str = self.entries[0].facts[0].id

    @cached_property
    def _neighbours(self) -> list[Listed]:
        return [other for other in folder.events(self.file.path.parent) if not self.file.path.samefile(other.path)]

    def provenance(self, section: Section) -> Provenance:
        entered_in = {
            fact.match: entry.id
            for entry in map(self.file.journal.entry, self.file.journal.standing)
            for fact in entry.facts
            if isinstance(fact, ResultSet)
        }
        matches = (match for stage in section.stages.values() for match in stage.matches.values())
        results = {entered_in[match.id] for match in matches if match.result and match.id in entered_in}
        return Provenance(self.origin, self.entries[-1].id, tuple(sorted(results)))

    def _source(self, posting: Posting) -> Provenance:
        return upgrade.source_of(posting, self.entries, self.event)

    def _continues(self, posting: Posting) -> bool:
        """Whether this journal is the one that was posted, or that one and more."""
        return self._source(posting).last_entry in (entry.id for entry in self.entries)

    def is_a_copy(self) -> bool:
        """Whether the file must become an event of its own before it is saved."""
        twins = [other for other in self._neighbours if other.id == self.event.id]
        postings = [posting for posting in self.postings if posting.event_id == self.event.id]
        posted_marks = {posting.event: posting.closed for posting in postings}
        club_follows_a_twin = any(twin.marks == posted_marks and not twin.has_moved for twin in twins)
        if postings and club_follows_a_twin:
            return True
        from_another_version = [posting for posting in postings if not self._continues(posting)]
        if self.file.has_moved:
            # Under a new name it is the same event only if nothing else lays claim to that.
            return bool(twins or from_another_version)
        if twins:
            return bool(from_another_version)
        # An older version that was put back stays the same event, until it is given another name or date.
        occasions = {(section.full_name, self.event.setup.date) for section in self.event.sections.values()}
        return any((posting.name, posting.date) not in occasions for posting in from_another_version)

    def rivals(self, section: Section) -> list[Posting]:
        """The postings of the same play from another file. Posting this section would replace or repeat them."""
        return [posting for posting in self.postings if self._is_a_rival(posting, section)]

    def _is_a_rival(self, posting: Posting, section: Section) -> bool:
        if posting.event == posting_key(section):
            return not self._continues(posting)
        is_of_a_copy = posting.event_id != section.event.id and self._source(posting).origin == self.origin
        return is_of_a_copy and not set(self._source(posting).results).isdisjoint(self.provenance(section).results)

    def before_closing(self, section: Section) -> Change:
        """Refuses to put the same results in the club twice, and asks before replacing those of a file that is gone."""
        change = Change()
        for rival in self.rivals(section):
            held = f"The club has {rival.name} of {rival.date}"
            for other in self._neighbours:
                if other.marks.get(rival.event) == rival.closed:
                    name = Path(other.path).name
                    way_out = f"make {name} unrated" if rival.is_open else f"reopen {name}"
                    raise Refusal(f"{held}, with results that this copy shares; unpair them here, or {way_out}.")
            change += asking("replace", f"{held} from another version of this file. Replace it?", rival.event)
        return change
