"""Founding and opening the club in a folder."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from desk.event import EventDesk
from desk.hall.languages import require_chosen_language
from domain.basics.change import Agreed, Change
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.club import members
from domain.club.club import Club
from domain.club.posting import wants_details
from domain.club.privacy import of_member
from domain.club.records import Member
from store import disk
from store.clock import now
from store.journal import backups, folder
from store.journal.folder import Listed
from store.journal.kinds import CLUB_FILE, ClubFile, new_id
from store.journal.recovery import is_older_copy
from store.journal.storage import Damaged


class ClubDesk(ClubFile):
    """The club's file, which takes only a language that its folder has, and keeps what is published private enough."""

    def act(self, operation: Callable[[Club], Change], yes: Agreed = (), fixed: bool = False) -> Change:
        def guarded(club: Club) -> Change:
            change = operation(club)
            require_chosen_language(self.path.parent, change)
            return change

        return self._minding_privacy(partial(super().act, guarded, yes, fixed))

    def undo(self, yes: Agreed = (), redo: bool = False) -> Change:
        return self._minding_privacy(partial(super().undo, yes, redo))

    def _minding_privacy(self, do: Callable[[], Change]) -> Change:
        before = dict(self.state.members)
        change, year = do(), now().year

        def is_more_private(member: Member) -> bool:
            earlier = before.get(member.number)
            if earlier is None:
                # Someone new to the club may already be on an event's page.
                return member.public == "no"
            if earlier.public == "yes":
                # Without consent their age decides, and it may be that only an event knows it.
                return member.public != "yes"
            return earlier != member and of_member(self.state, member, year) > of_member(self.state, earlier, year)

        if any(map(is_more_private, self.state.members.values())):
            from desk.club.republishing import republish

            return change + Change(notes=republish(self.path.parent, self.state))
        return change


def found_club(place: Path, typed: Mapping[str, str]) -> ClubFile:
    disk.require_usable_name(place)
    return ClubFile.create(place / CLUB_FILE, members.found(new_id(), typed))


def is_lost(place: Path) -> bool:
    """Whether the folder had a club, whose file is gone."""
    return not disk.is_there(place / CLUB_FILE) and backups.last_id(place / CLUB_FILE) is not None


def ensure_club(place: Path) -> None:
    """Founds a club in a folder that has never had one, so that the screens need no set-up."""
    try:
        if not (place / CLUB_FILE).exists() and not is_lost(place):
            found_club(place, {})
    except Refusal:
        # Another desk may have founded it meanwhile.
        if not (place / CLUB_FILE).exists():
            raise


def open_club(place: Path) -> ClubFile:
    """Opens the club and mends any posting that a crash left undone. What it mended or noticed is in `news`."""
    disk.require_usable_name(place)
    path = place if place.name == CLUB_FILE else place / CLUB_FILE
    if is_lost(path.parent):
        raise Damaged(f"{path} is gone, but has backups.")
    if not disk.is_there(path):
        raise Refusal(f"{place} has no club; make one with 'rondel club init'.")
    club, events = ClubDesk.open(path), folder.events(path.parent)
    club.beside(folder.games_of(events))
    if is_older_copy(club):
        # A posting would make the copy a version of its own, and the later actions could no longer be brought back.
        club.news = f"{CLUB_FILE} is an older copy: its backup has later actions. 'rondel restore' brings them back."
        return club
    club.news = " ".join(follow_the_events(club, events))
    return club


def follow_the_events(club: ClubFile, events: list[Listed]) -> list[str]:
    """Brings the club in line with the events in its folder, and gives notes."""
    posted: dict[str, dict[str, str]] = defaultdict(dict)
    for key, posting in club.state.postings.items():
        posted[posting.event_id][key] = posting.closed
    lacking = {posting.event_id for posting in club.state.postings.values() if wants_details(club.state, posting)}
    files_of: dict[str, list[Listed]] = defaultdict(list)
    for event in sorted(events, key=lambda event: event.changed):
        if event.id:
            files_of[event.id].append(event)
    notes = []
    for id, files in files_of.items():
        followed = _followed_file(files)
        if any(file.marks != files[0].marks for file in files):
            notes.append(_disagreement(files, followed))
        if followed and (followed.marks != posted[id] or id in lacking):
            try:
                notes += EventDesk.open(Path(followed.path)).post(club)
            except Refusal as refusal:
                notes.append(f"{followed.name} is not up to date in the club. {refusal}")
    return notes


def _followed_file(files: list[Listed]) -> Listed | None:
    """Of the files that hold one event, the one that the club follows. None if nothing tells."""
    originals = [file for file in files if not file.has_moved] or files
    return originals[0] if all(file.marks == originals[0].marks for file in originals) else None


def _disagreement(files: list[Listed], followed: Listed | None) -> str:
    names = listing(sorted(Path(file.path).name for file in files))
    follows = f"the club follows {Path(followed.path).name}" if followed else "the club is left as it is"
    return f"{names} are copies of one event and differ; {follows}."
