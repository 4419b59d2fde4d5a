"""A club's folder: club.json, and one file for each event."""

import re
from collections.abc import Mapping
from pathlib import Path

import msgspec

from domain.operations import members
from domain.refusal import Refusal
from domain.setup import Setup
from domain.text import fold
from store.files import CLUB_FILE, ClubFile, EventFile, new_id
from store.storage import read_head, read_header


class Listed(msgspec.Struct, frozen=True):
    """An event as its file's header describes it."""

    path: str
    changed: float
    id: str = ""
    name: str = ""
    date: str = ""
    preset: str = ""
    players: int = 0
    stage: str = "damaged"
    closed: str = ""
    entries: int = 0


def default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("rondel", appauthor=False) / "club"


def events(folder: Path) -> list[Listed]:
    """Open events first, then by date, newest first."""
    found = []
    for path in folder.glob("*.json"):
        try:
            header, place = read_header(read_head(path)), {"path": str(path), "changed": path.stat().st_mtime}
            if header.get("kind") == "event":
                found.append(msgspec.convert(header | place, Listed))
            elif not header and path.name != CLUB_FILE and (folder / "backups" / path.stem).is_dir():
                found.append(Listed(str(path), path.stat().st_mtime, name=path.name))
        except (OSError, msgspec.ValidationError):
            continue
    return sorted(
        found, key=lambda event: (not event.closed, event.date if event.closed else "", event.changed), reverse=True
    )


def path_for(folder: Path, setup: Setup) -> Path:
    stem = f"{setup.date}-{re.sub('[^a-z0-9]+', '-', fold(setup.name)).strip('-')[:40].strip('-') or 'event'}"
    path, copy = folder / f"{stem}.json", 1
    while path.exists():
        copy += 1
        path = folder / f"{stem}-{copy}.json"
    return path


def found_club(folder: Path, typed: Mapping[str, str]) -> ClubFile:
    return ClubFile.create(folder / CLUB_FILE, members.found(new_id(), typed))


def ensure_club(folder: Path) -> None:
    """The screens need no set-up: a folder becomes a club when it is first used."""
    try:
        if not (folder / CLUB_FILE).exists():
            found_club(folder, {})
    except Refusal:
        if not (folder / CLUB_FILE).exists():
            raise


def open_club(folder: Path) -> ClubFile:
    """Opens the club and mends any posting that a crash left undone. What it mended is in `news`."""
    path = folder if folder.name == CLUB_FILE else folder / CLUB_FILE
    if not path.exists():
        raise Refusal(f"{folder} has no club; make one with 'rondel club init'.")
    club = ClubFile.open(path)
    # Of several copies of one event, the one that has come furthest speaks for it.
    furthest = {event.id: event for event in sorted(events(path.parent), key=lambda event: event.entries) if event.id}
    notes = []
    for event in sorted(furthest.values(), key=lambda event: event.changed):
        posting = club.state.postings.get(event.id)
        if event.closed != (posting.closed if posting else ""):
            try:
                notes += EventFile(Path(event.path)).post(club)
            except Refusal as refusal:
                notes.append(f"{event.name} is not up to date in the club. {refusal}")
    club.news = " ".join(notes)
    return club
