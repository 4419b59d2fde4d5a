"""What Rondel remembers of a site that it has written, so that it makes again only the pages that may differ.

It is in the user's own folder, and has no name that is not on the site. Without it, every page is made again.
"""

import datetime as dt
import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

import reports
from reports.website.digest import EventDigest
from store import disk
from store.user_settings import state_file

_KIND = "websites"


class Survey(Struct, frozen=True):
    """Who is in an event."""

    #: A fingerprint of all that the survey rests on.
    basis: str
    #: Player -> member.
    members: dict[int, int]
    #: Member -> the earliest year of birth that this event allows, where it tells.
    births: dict[int, int]
    #: Whether it has players whom no posting has settled. Any change to the members may then matter to it.
    has_unsettled: bool


class Written(Struct, frozen=True):
    """Pages that were made together."""

    basis: str
    #: The size of each file, by its address.
    files: dict[str, int]
    digest: EventDigest | None = None
    #: An open event's pages also change with the clock.
    good_until: dt.datetime | None = None


class Memory(Struct):
    club: str = ""
    folder: str = ""
    surveys: dict[str, Survey] = {}
    events: dict[str, Written] = {}
    players: dict[int, Written] = {}


def fingerprint(*parts: object) -> str:
    return hashlib.blake2s(msgspec.msgpack.encode(parts), digest_size=10).hexdigest()


@cache
def program_fingerprint() -> str:
    """A fingerprint of Rondel's own files. It differs after an upgrade, which may change any page."""
    root = Path(reports.__file__).parent
    files = sorted(path for folder in (root, root.parent / "domain") for path in folder.rglob("*.*"))
    return fingerprint([(path.name, path.stat().st_mtime_ns) for path in files if path.suffix != ".pyc"])


def _read(path: Path) -> Memory:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=Memory)
    return Memory()


def recall(site: Path) -> Memory:
    return _read(state_file(_KIND, site))


def keep(memory: Memory) -> None:
    path, content = state_file(_KIND, Path(memory.folder)), msgspec.json.encode(memory)
    if not path.exists() or path.read_bytes() != content:
        disk.make_folder(path.parent)
        disk.write_bytes(path, content)


def sites_of(club: Path) -> list[Path]:
    """The folders that this user has published a club to, and that are still there."""
    known = map(_read, sorted(state_file(_KIND, club).parent.glob("*.json")))
    return [Path(site.folder) for site in known if site.club == os.path.realpath(club) and os.path.isdir(site.folder)]
