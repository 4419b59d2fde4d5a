"""Writing the club's website into a folder."""

import datetime as dt
import os
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from pathlib import Path

from msgspec import Struct

from desk.event import EventDesk
from desk.hall.languages import language_in, own_file
from desk.website import memory
from desk.website.memory import Memory, Survey, Written, fingerprint
from domain.basics.language import speaking
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.club import privacy
from domain.club.club import Club
from domain.club.ledger import outsiders
from domain.club.records import Posting
from domain.model.event import Event
from domain.model.timetable import moments
from reports.website.careers import Career, careers
from reports.website.digest import EventDigest, digest_of
from reports.website.masking import for_the_internet
from reports.website.pages import Page, Website, player_page
from store import disk, user_settings
from store.clock import now
from store.journal import folder
from store.journal.folder import Listed
from store.site_folder import MARK, SiteFolder

Progress = Callable[[str], None]


class Published(Struct, frozen=True):
    folder: Path
    pages: int
    written: int
    deleted: int
    notes: list[str]

    @property
    def text(self) -> str:
        if not self.written and not self.deleted:
            return f"The website in {self.folder} is up to date, with {count(self.pages, 'file')}."
        deleted = f", and deleted {self.deleted}" if self.deleted else ""
        return f"Wrote {self.written} of the website's {count(self.pages, 'file')} in {self.folder}{deleted}."


def usual_folder(place: Path) -> Path:
    """The folder that the user has chosen, or else `site` in the club's, unless that is a link to somewhere else."""
    if chosen := user_settings.publishing(place).folder:
        return Path(chosen)
    if not Path(os.path.realpath(place / "site")).is_relative_to(os.path.realpath(place)):
        raise Refusal(f"{place / 'site'} leads out of the club's folder; name the website's folder yourself.")
    return place / "site"


def _one_file_each(files: Iterable[Listed]) -> dict[str, Listed]:
    """By event id. Of several copies of an event, the original is taken, or else the one that changed last."""
    return {file.id: file for file in sorted(files, key=lambda file: (not file.has_moved, file.changed)) if file.id}


def _stamp(path: Path) -> object:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None


def _next_change_by_the_clock(event: Event) -> dt.datetime | None:
    if event.is_closed:
        return None
    midnight = dt.datetime.combine(event.now.date() + dt.timedelta(1), dt.time())
    return min([midnight, *(moment for moment in moments(event) if moment > event.now)])


def _career_basis(club: Club, career: Career, events: dict[str, str], with_a_page: Container[str]) -> list[object]:
    """All that a player's page shows. `events` are the names of the events that have pages, by id."""
    opponents = map(club.name, dict.fromkeys(match.opponent for match in career.matches if match.opponent))
    return [
        career.matches,
        [(name, name in with_a_page) for name in opponents],
        [(posting.event_id in events, posting.name, posting.date, placing.place) for posting, placing in career.places],
        [(name, rated.rating, rated.experience) for name, rated in career.ratings.items()],
        [events.get(id) for id in dict.fromkeys(match.event for match in career.matches)],
    ]


class _Build:
    def __init__(self, place: Path, club: Club, target: Path, progress: Progress) -> None:
        self.club, self.progress, self.now = club, progress, now()
        self.mark = f"{MARK} {fingerprint(club.id)[:12]}"
        self.site = SiteFolder(target, self.mark)
        self.old, self.on_disk = memory.recall(self.site.root), self.site.sizes()
        self.new = Memory(os.path.realpath(place), str(self.site.root))
        listed = folder.events(place)
        self.files = _one_file_each(listed)
        self.notes = [f"{file.name} is damaged, and is left out." for file in listed if not file.id]
        self.postings = defaultdict[str, list[Posting]](list)
        for posting in club.postings.values():
            self.postings[posting.event_id].append(posting)
        words = club.setup.language, _stamp(own_file(place, club.setup.language))
        #: What every page rests on.
        self.common = fingerprint(memory.program_fingerprint(), self.mark, club.setup.name, words, self.now.year)
        members = club.members.values()
        self.everyone = fingerprint([(member.particulars, member.number, member.public) for member in members])

    def _opened(self, id: str) -> Event | None:
        try:
            return EventDesk.open(Path(self.files[id].path)).state
        except Refusal as refusal:
            self.notes.append(f"{self.files[id].name} is left out. {refusal}")
            return None

    def _is_current(self, written: Written | None, basis: str) -> bool:
        if written is None or written.basis != basis:
            return False
        is_in_time = written.good_until is None or self.now.replace(tzinfo=None) < written.good_until
        return is_in_time and all(self.on_disk.get(address) == size for address, size in written.files.items())

    def _write(self, pages: Iterable[Page]) -> dict[str, int]:
        sizes = {}
        for address, content in pages:
            self.site.write(address, content)
            sizes[address] = len(content)
        return sizes

    def _survey(self, id: str) -> Survey | None:
        old, club = self.old.surveys.get(id), self.club
        placings = (placing for posting in self.postings[id] for placing in posting.entrants)
        settled = [(placing.player, club.current(placing.member)) for placing in placings]
        rests_on = _stamp(Path(self.files[id].path)), self.files[id].entries, settled
        if old and old.basis == fingerprint(rests_on, old.has_unsettled and self.everyone):
            return old
        if (event := self._opened(id)) is None:
            return None
        members = privacy.members_in(club, event)
        years = {member: privacy.earliest_birth(event, event.people[player]) for player, member in members.items()}
        has_unsettled = event.head_count > len(dict(settled))
        births = {member: year for member, year in years.items() if year}
        return Survey(fingerprint(rests_on, has_unsettled and self.everyone), members, births, has_unsettled)

    def _shown(self, member: int, births: dict[int, int]) -> privacy.Shown:
        return privacy.of_member(self.club, self.club.members[member], self.now.year, births.get(member))

    def _event(self, website: Website, id: str, births: dict[int, int]) -> Written | None:
        """Writes an event's pages, unless they are current. None if its file cannot be opened."""
        survey, club = self.new.surveys[id], self.club
        shown = [(self._shown(member, births), club.members[member].public) for member in survey.members.values()]
        rated = [(bool(posting.matches), outsiders(club, posting)) for posting in self.postings[id]]
        basis = fingerprint(self.common, survey.basis, shown, rated, survey.has_unsettled and sorted(births.items()))
        if self._is_current(old := self.old.events.get(id), basis):
            return old
        if (private := self._opened(id)) is None:
            return None
        event = for_the_internet(private, privacy.of_players(private, club, self.now.year, births))
        with_a_page = {player: member for player, member in survey.members.items() if member in website.in_full}
        files = self._write(website.event_pages(event, with_a_page))
        return Written(basis, files, digest_of(event, club, survey.members), _next_change_by_the_clock(event))

    def _players(self, website: Website, digests: list[EventDigest]) -> dict[str, int]:
        """Writes the players' pages and then the club's own, and gives the files of the latter."""
        club, played = website.club, careers(website.club, digests, self.now.date())
        entered = {member for survey in self.new.surveys.values() for member in survey.members.values()}
        with_a_page = sorted(website.in_full & (played.keys() | entered))
        names = {club.name(member): player_page(member) for member in with_a_page}
        events = {digest.id: digest.name for digest in digests}
        for done, member in enumerate(with_a_page):
            self.progress(f"Writing player {done + 1} of {len(with_a_page)}")
            career = played.get(member) or Career()
            basis = fingerprint(self.common, club.name(member), *_career_basis(club, career, events, names))
            old = self.old.players.get(member)
            if old is None or not self._is_current(old, basis):
                old = Written(basis, self._write([website.player_page(member, career, events, names)]))
            self.new.players[member] = old
        return self._write([website.style(), *website.club_pages(digests, played, names)])

    def run(self) -> Published:
        births: dict[int, int] = {}
        for done, id in enumerate(self.files):
            self.progress(f"Reading event {done + 1} of {len(self.files)}")
            if survey := self._survey(id):
                self.new.surveys[id] = survey
                births |= {member: max(year, births.get(member, 0)) for member, year in survey.births.items()}
        shown = {member: self._shown(member, births) for member in self.club.members}
        website = Website(self.club, shown, self.mark, self.now)
        for done, id in enumerate(self.new.surveys):
            self.progress(f"Writing event {done + 1} of {len(self.new.surveys)}")
            if written := self._event(website, id, births):
                self.new.events[id] = written
        wanted = self._players(website, [written.digest for written in self.new.events.values() if written.digest])
        for written in (*self.new.events.values(), *self.new.players.values()):
            wanted |= written.files
        self.site.delete_all_but(wanted)
        memory.keep(self.new)
        if theirs := self.site.in_the_way:
            self.notes.append(f"Not written, since a file that is not Rondel's is there: {listing(theirs)}.")
        return Published(self.site.root, len(wanted), self.site.written, self.site.deleted, self.notes)


def build(place: Path, club: Club, target: Path, progress: Progress = lambda _: None) -> Published:
    """Brings the site in `target` up to date with the club in `place`. It waits for any other who is doing that."""
    from filelock import FileLock

    lock = user_settings.state_file("websites", target).with_suffix(".lock")
    disk.make_folder(lock.parent)
    with FileLock(lock), speaking(language_in(place, club.setup.language)):
        return _Build(place, club, target, progress).run()
