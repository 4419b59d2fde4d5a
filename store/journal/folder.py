"""A club's folder: club.json, and one file for each event."""

import re
from collections.abc import Iterable
from pathlib import Path

import msgspec

from domain.basics.text import slug
from domain.club.setup import games_in_sight
from domain.model.setup import LANGUAGE_CODE, EventSetup, GameName
from store.journal import backups, upgrade
from store.journal.kinds import CLUB_FILE
from store.journal.storage import header_of


class Listed(msgspec.Struct, frozen=True):
    """An event as its file's header describes it."""

    path: str
    changed: float
    id: str = ""
    name: str = ""
    date: str = ""
    preset: str = ""
    #: Files before format 3 do not say; see `games_of`.
    games: tuple[GameName, ...] = ()
    players: int = 0
    stage: str = "damaged"
    sections: int = 1
    closed: bool = False
    marks: dict[str, str] = {}
    entries: int = 0
    #: The name that it was last saved under.
    file: str = ""

    @property
    def has_moved(self) -> bool:
        """Whether it was renamed or copied since."""
        return self.file != Path(self.path).name


def default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("rondel", appauthor=False) / "club"


def events(folder: Path) -> list[Listed]:
    """A folder's events: the open ones first, then by date, newest first. Working in an event does not move it."""
    found = []
    for path in folder.glob("*.json"):
        if path.name == CLUB_FILE:
            continue
        try:
            header, place = header_of(path), {"path": str(path), "changed": path.stat().st_mtime}
            if header.get("kind") == "event":
                found.append(msgspec.convert(upgrade.header(header, path) | place, Listed))
            elif not header and backups.last_id(path):
                found.append(Listed(str(path), path.stat().st_mtime, name=path.name))
        except (OSError, msgspec.ValidationError):
            continue
    by_name = sorted(found, key=lambda event: (event.name.casefold(), event.path))
    return sorted(by_name, key=lambda event: (not event.closed, event.date), reverse=True)


def games_of(listed: Iterable[Listed]) -> frozenset[GameName]:
    """The games of these events. An older file tells only by the preset of its first section."""
    from domain.formats.presets import game_of

    return frozenset(game for event in listed for game in event.games or [game_of(event.preset)] if game)


def club_games(folder: Path, listed: Iterable[Listed]) -> tuple[GameName, ...]:
    """The games that the club in a folder has in sight, going by the headers of its files alone."""
    header = header_of(folder / CLUB_FILE)
    on_record = header["games"] if isinstance(header.get("games"), list) else []
    return games_in_sight(str(header.get("plays", "auto")), [*on_record, *games_of(listed)])


def club_language(folder: Path) -> str:
    """The language of the club in a folder, going by its file's header. English if there is no club."""
    code = header_of(folder / CLUB_FILE).get("language")
    return code if isinstance(code, str) and re.fullmatch(LANGUAGE_CODE, code) else "en"


def path_for(folder: Path, setup: EventSetup) -> Path:
    return free_path(folder, f"{setup.date}-{slug(setup.name)[:40].strip('-') or 'event'}")


def free_path(folder: Path, stem: str) -> Path:
    path, copy = folder / f"{stem}.json", 1
    while path.exists():
        copy += 1
        path = folder / f"{stem}-{copy}.json"
    return path
