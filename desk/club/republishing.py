"""Writing again what is on its way to the internet, as soon as a member may be shown less fully than before."""

from pathlib import Path

from desk.hall import publishing
from desk.website import building, memory
from domain.basics.refusal import Refusal
from domain.club.club import Club
from store.journal import folder
from store.journal.kinds import EventFile


def republish(place: Path, club: Club) -> list[str]:
    """Writes each event's own pages and the website. Gives what the organiser must know."""
    notes = []
    for listed in folder.events(place):
        try:
            path = Path(listed.path)
            # An event without a page is most events, and need not be replayed.
            if b'"page"' in path.read_bytes():
                notes += publishing.publish(path, EventFile.open(path).state)
        except (Refusal, OSError):
            notes.append(f"{listed.name} cannot be read, so any web page of it is as it was.")
    return notes + rewrite_sites(place, club)


def rewrite_sites(place: Path, club: Club) -> list[str]:
    """Writes each of the club's websites again. Gives a sentence on each."""
    notes = []
    for site in memory.sites_of(place):
        try:
            building.build(place, club, site)
            notes.append(f"The website in {site} is written again; publish it to upload that.")
        except Refusal as refusal:
            notes.append(f"The website in {site} still shows them as before. {refusal}")
    return notes
