"""Forgetting a member: their name and details go out of every file in the club's folder, and their matches stay.

Each file is replaced whole, and the club's own file last. So after a kill the member is still there to be erased again.
"""

from collections.abc import Collection
from contextlib import nullcontext, suppress
from pathlib import Path

import msgspec

from desk.club.erasure import leftovers
from desk.club.erasure.journals import StoredJournal, StoredPerson
from desk.club.erasure.venues import venues_named_after, without_venues
from desk.club.erasure.wording import Names
from desk.club.republishing import rewrite_sites
from desk.hall import publishing
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.club.identities import Identities
from domain.model.event import Event
from domain.model.naming import erased_name
from domain.model.people import Person
from domain.model.who_is_who import Particulars
from domain.money import books
from domain.places.standings import standings
from store.journal import rewording, running_backup
from store.journal.file import FORMAT
from store.journal.kinds import ClubFile, EventFile
from store.journal.lock import locked
from store.journal.rewording import Contents, Stored

#: The details that a prize or a fee for a category may rest on, each with the words for it.
_OF_CATEGORIES = {
    "title": "title",
    "federation": "federation",
    "labels": "labels",
    "club": "club",
    "sex": "sex",
    "born": "year of birth",
}


def erase(file: ClubFile, number: int) -> Change:
    """Erases a member from the folder's files. The change has no facts, and says what could not be reached."""
    file.refresh()
    erasure = _Erasure(file, number)
    with locked(file.path):
        erasure.run()
    file.follow()
    file.take_news()
    file.mark_final("The erasure")
    text = f"Erased them from {count(erasure.rewritten, 'file')}; their matches are now those of {erasure.label}."
    return Change(text, notes=erasure.notes + rewrite_sites(file.path.parent, file.state))


def _replayed(entries: dict[int, Stored], path: Path) -> Event | None:
    """The event that these entries add up to, if they are whole."""
    with suppress(Refusal):
        documents = running_backup.unbroken({number: msgspec.json.encode(entry) for number, entry in entries.items()})
        return EventFile.holding(path, list(EventFile(path).decoded(documents, FORMAT))).state if documents else None
    return None


def _outcome(event: Event | None) -> object:
    """What an erasure must not move: everyone's place, and what they are to pay and to win."""
    if event is None:
        return None
    places = [{row.number: row.rank for row in standings(section).rows} for section in event.sections.values()]
    return places, books.accounts(event)


class _Erasure:
    def __init__(self, file: ClubFile, number: int) -> None:
        self.path, self.club = file.path, file.state
        self.number, self.label = number, erased_name(number)
        club = file.state
        self.numbers = {number, *(gone for gone in club.mergers if club.current(gone) == number)}
        self.keys = {club.members[number].key, *(club.mergers[gone].gone.key for gone in self.numbers - {number})}
        self.rewritten, self.notes = 0, list[str]()
        #: The names of the events that have a namesake, and of those in which details had to stay.
        self._namesakes, self._kept = set[str](), dict[str, set[str]]()
        self.names = Names(self.label, [], [])
        if contents := rewording.read(self.path):
            self._learn(self._in_the_club(self._journal(contents)))

    def _learn(self, records: Collection[StoredPerson]) -> None:
        """Adds the names and the ids in these records to those that are searched for."""
        names = {name for record in records for name in record.names}
        ids = {id for record in records for id in record.ids}
        self.names = Names(self.label, self.names.names | names, self.names.ids | ids, self.club.names.values())

    def run(self) -> None:
        journals, others = self._files()
        # A name that only one event has, such as a misspelling, is taken out of the other files too.
        for path in journals:
            if (contents := rewording.read(path)) and not contents.is_a_club:
                self._learn(self._in_an_event(self._journal(contents), path))
        self.notes += leftovers.clear(self.path.parent, others, self.names)
        for path in journals:
            is_an_event_in_use = path != self.path and path.suffix == ".json" and not self._is_a_backup(path)
            with locked(path) if is_an_event_in_use else nullcontext():
                self._rewrite(path, is_an_event_in_use)
            if is_an_event_in_use and self.names.are_in(path.name):
                self.notes.append(f"The file {path.name} is named after them; rename it.")
        self._note_what_stays()

    def _is_a_backup(self, path: Path) -> bool:
        return "backups" in path.relative_to(self.path.parent).parts

    def _files(self) -> tuple[list[Path], list[Path]]:
        """The journals that may mention the member, in the order to rewrite them, and the files of other kinds."""
        journals, others = list[Path](), list[Path]()
        events_played = {
            posting.event_id
            for posting in (*self.club.postings.values(), *self.club.withdrawn.values())
            if any(self.club.current(placing.member) == self.number for placing in posting.entrants)
        }
        for path in leftovers.files_in(self.path.parent):
            contents = rewording.read(path) if path.suffix in (".json", ".kept", running_backup.ENDING) else None
            if contents is None or (contents.is_a_club and contents.id != self.club.id):
                others.append(path)
                continue
            text = msgspec.json.encode(contents).decode()
            if any(mark in text for mark in events_played | self.keys) or self.names.may_be_in(text):
                journals.append(path)
        return sorted(journals, key=lambda path: (path == self.path, not self._is_a_backup(path))), others

    def _journal(self, contents: Contents) -> StoredJournal:
        return StoredJournal(contents.entries, self.club.after_splits)

    def _in_the_club(self, journal: StoredJournal) -> list[StoredPerson]:
        """The member's records in the club. A posting from before a split has their number, but not their key."""
        return [
            record
            for record in journal.records
            if record.values("key") & self.keys or (record.number in self.numbers and not record.values("key"))
        ]

    def _in_an_event(self, journal: StoredJournal, path: Path) -> list[StoredPerson]:
        """The member's records in an event: the player whom the club takes for them, and any that were removed."""
        event = _replayed(journal.entries, path)
        identities = Identities(self.club, event) if event else None
        theirs = []
        for record in journal.records:
            if event and identities and record is journal.present.get(record.number) and record.number in event.people:
                member, perhaps = identities.member(record.number), identities.of(record.number).perhaps
                person = event.people[record.number]
                is_them = (member.number == self.number) if member else (not perhaps and self._fits(person))
                if not is_them and self.names.has(person.name) and not self._is_a_backup(path):
                    self._namesakes.add(event.setup.name)
            elif keys := record.values("member"):
                is_them = not keys.isdisjoint(self.keys)
            else:
                is_them = any(map(self.names.has, record.names)) and not record.values("new_to_club")
            if is_them:
                theirs.append(record)
        return theirs

    def _fits(self, person: Person) -> bool:
        """Whether someone whom the club does not know has one of the member's names, and nothing tells them apart."""
        member = self.club.members[self.number].particulars
        is_another = person.new_to_club or self.club.as_known_here(Particulars.of(person)).is_somebody_else_than(member)
        return person.name == self.label or (self.names.has(person.name) and not is_another)

    def _rewrite(self, path: Path, is_in_use: bool) -> None:
        if (contents := rewording.read(path)) is None:
            return
        journal, is_the_club = self._journal(contents), contents.is_a_club
        theirs = self._in_the_club(journal) if is_the_club else self._in_an_event(journal, path)
        if not is_the_club and (venues := venues_named_after(contents.entries, self.names, bool(theirs))):
            if is_in_use:
                named = listing((f"'{venue}'" for venue in sorted(venues)), most=len(venues))
                self.notes.append(f"Gone from {path.name} as a venue that may be their address: {named}.")
            journal = StoredJournal(without_venues(contents.entries, venues), self.club.after_splits)
            theirs = self._in_an_event(journal, path)
        others = (
            name for record in journal.records if record not in theirs for name in record.names if "&" not in name
        )
        names = Names(self.label, self.names.names, self.names.ids, others)
        if theirs and not is_the_club:
            entries = self._with_outcome_kept(journal, theirs, names, path)
        else:
            entries = journal.without(theirs, names)
        worded = {key: text for key, text in contents.header.items() if key in ("name", "stage")}
        new = Contents(entries, contents.header | names.taken_out(worded), names.taken_out(contents.other_tables))
        if new == contents:
            return
        event = _replayed(entries, path) if is_in_use else None
        if event:
            self.notes += publishing.publish(path, event)
        rewording.write(path, new)
        self.rewritten += 1

    def _with_outcome_kept(
        self, journal: StoredJournal, theirs: list[StoredPerson], names: Names, path: Path
    ) -> dict[int, Stored]:
        """The entries without the person's details, except those without which a prize or a fee would move."""
        event, entries = _replayed(journal.entries, path), journal.without(theirs, names)
        kept = [key for key in _OF_CATEGORIES if any(record.values(key) for record in theirs)]
        if event is None or not kept:
            return entries
        outcome = _outcome(event)
        if _outcome(_replayed(entries, path)) == outcome:
            return entries
        for key in list(kept):
            fewer = [other for other in kept if other != key]
            if _outcome(_replayed(journal.without(theirs, names, fewer), path)) == outcome:
                kept = fewer
        if not self._is_a_backup(path):
            self._kept[event.setup.name] = {_OF_CATEGORIES[key] for key in kept}
        return journal.without(theirs, names, kept)

    def _note_what_stays(self) -> None:
        for event, details in self._kept.items():
            self.notes.append(f"{event} keeps their {listing(sorted(details))}, since a prize or a fee rests on it.")
        if self._namesakes:
            left = f"Someone of the same name in {listing(sorted(self._namesakes))} is taken for another person"
            self.notes.append(f"{left}, and is left as they are.")
        self.notes.append(f"Out of reach: paper, whatever was sent to others, and copies outside {self.path.parent}.")
        self.notes.append("If you import a member list, take them out of it first, or it adds them again.")
