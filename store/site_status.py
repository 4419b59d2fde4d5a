"""How publishing stands. The process that publishes writes it, and the desk reads it."""

import datetime as dt
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from store import disk
from store.user_settings import state_file


class SiteStatus(Struct, frozen=True, kw_only=True):
    #: What is being written just now, such as `Writing event 3 of 40`.
    doing: str = ""
    uploading_since: dt.datetime | None = None
    #: When the site was last brought up to date, and what was said of that.
    written: dt.datetime | None = None
    said: str = ""
    #: When an upload last succeeded.
    uploaded: dt.datetime | None = None
    #: Why the latest writing failed, and why the latest upload did.
    not_written: str = ""
    not_uploaded: str = ""


def status_file(club: Path) -> Path:
    return state_file("publishing", club)


def read(path: Path) -> SiteStatus:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=SiteStatus)
    return SiteStatus()


def write(path: Path, status: SiteStatus) -> None:
    disk.make_folder(path.parent)
    disk.write_bytes(path, msgspec.json.encode(status))
