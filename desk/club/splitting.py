"""The event files that a split looks into."""

from contextlib import suppress
from pathlib import Path

from domain.basics.refusal import Refusal
from domain.club.merging import appearances
from domain.model.event import Event
from store.journal import folder
from store.journal.kinds import ClubFile, EventFile


def events_of(club: ClubFile, member: int) -> dict[str, Event]:
    """The events of a member that are in the club's folder and can be read, by id."""
    ids = {appearance.posting.event_id for appearance in appearances(club.state, member)}
    found = {}
    for listed in folder.events(club.path.parent):
        if listed.id in ids:
            with suppress(Refusal):
                found[listed.id] = EventFile.open(Path(listed.path)).state
    return found
