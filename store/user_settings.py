"""What the user has allowed on this computer. It is never in a club's or an event's file, because those travel."""

import hashlib
import os
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.basics.refusal import Refusal
from store import disk


class Publishing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How one club's website is published."""

    #: Empty is the folder `site` in the club's.
    folder: str = ""
    #: A command of the system's shell, which is run in that folder.
    upload: str = ""
    #: Whether an open event's desk keeps the site current.
    follow: bool = False


class _Settings(Struct, frozen=True, kw_only=True):
    #: By the path of the club's folder.
    websites: dict[str, Publishing] = {}
    #: The single pages that events may write outside their own folder.
    pages: list[str] = []


def settings_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path("rondel", appauthor=False) / "settings.json"


def state_file(kind: str, about: Path) -> Path:
    """Where Rondel keeps what it knows of a folder from one run to the next."""
    from platformdirs import user_state_path

    name = hashlib.sha256(os.fsencode(os.path.realpath(about))).hexdigest()[:16]
    return user_state_path("rondel", appauthor=False) / kind / f"{name}.json"


def _read() -> _Settings:
    path = settings_file()
    try:
        return msgspec.json.decode(disk.read_bytes(path, 10**6), type=_Settings)
    except disk.Missing:
        return _Settings()
    except msgspec.DecodeError as error:
        raise Refusal(f"Your settings in {path} cannot be read: {error}.") from None


def _write(settings: _Settings) -> None:
    path = settings_file()
    disk.make_folder(path.parent)
    disk.write_bytes(path, msgspec.json.format(msgspec.json.encode(settings)))
    # An upload command may hold a password.
    path.chmod(0o600)


def publishing(club: Path) -> Publishing:
    return _read().websites.get(os.path.realpath(club), Publishing())


def set_publishing(club: Path, chosen: Publishing) -> None:
    settings = _read()
    _write(replace(settings, websites=settings.websites | {os.path.realpath(club): chosen}))


def page_target(folder: Path, page: str) -> Path:
    return Path(os.path.realpath(folder / os.path.expanduser(page)))


def may_write_page(folder: Path, page: str) -> bool:
    target = page_target(folder, page)
    return target.is_relative_to(os.path.realpath(folder)) or str(target) in _read().pages


def allow_page(folder: Path, page: str) -> None:
    """Records that the user has named this page themselves."""
    if page and not may_write_page(folder, page):
        settings = _read()
        _write(replace(settings, pages=[*settings.pages, str(page_target(folder, page))]))
