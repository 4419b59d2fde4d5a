"""Reading and replacing whole files, with the system's errors put as sentences."""

import errno
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from domain.refusal import Refusal

T = TypeVar("T")


class Missing(Refusal):
    pass


def cause(error: OSError) -> str:
    return {
        errno.ENOSPC: "the disk is full",
        errno.EDQUOT: "the disk quota is used up",
        errno.EFBIG: "the disk has no room for a file of this size",
        errno.EROFS: "the folder is read-only",
        errno.EACCES: "permission is denied",
        errno.EPERM: "permission is denied",
        errno.ENOENT: "its folder does not exist",
        errno.EISDIR: "it is a folder",
    }.get(error.errno or 0, (error.strerror or str(error)).lower())


def _patiently(step: Callable[[], T]) -> T:
    """Windows refuses to open or replace a file while another process is at it, which lasts a moment."""
    for _ in range(100 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return step()
        time.sleep(0.02)
    return step()


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise Refusal(f"{path.name} is larger than the limit of {limit // 10**6} MB.")
        if path.is_char_device():
            raise Refusal(f"{path} is not a file.")
        return _patiently(path.read_bytes)
    except FileNotFoundError:
        raise Missing(f"There is no file {path}.") from None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {cause(error)}.") from None


def write_bytes(path: Path, data: bytes, scratch: str = "") -> None:
    """All of it reaches the disk, or the old file stays as it was.

    A writer that holds a lock names its scratch file, so that one left by a crash is reused.
    """
    temporary = path.parent / f".{path.name[:100]}.{scratch or os.getpid()}.tmp"
    try:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "")
        if path.exists() and not os.access(path, os.W_OK):
            raise Refusal(f"Cannot save {path.name}: the file is read-only.")
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            temporary.chmod(path.stat().st_mode)
        _patiently(lambda: temporary.replace(path))
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise Refusal(f"Cannot save {path.name}: {cause(error)}.") from None
    # The rename is durable once the folder is synced. Windows cannot open a folder, and needs no such step.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot create the folder {path}: {cause(error)}.") from None


def write_output(path: Path, data: bytes) -> None:
    """A report or an export, which must never land on an event, a club or what is left of one."""
    with suppress(OSError):
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
            return
        with path.open("rb") as file:
            if re.search(rb'"(rondel|journal)"\s*:', file.read(64)):
                raise Refusal(f"{path} is a Rondel file and is not overwritten; choose another name.")
    write_bytes(Path(os.path.realpath(path)), data)


def write_page(event: Path, page: str, content: bytes) -> None:
    """The path comes from a file that anyone may have written, so only a page of Rondel's is ever replaced."""
    path = event.parent / os.path.expanduser(page)
    with suppress(OSError), path.open("rb") as file:
        head = file.read(200)
        if head and b'<meta name="generator" content="Rondel">' not in head:
            raise Refusal(f"The web page was not written, since {path} is some other file.")
    if path.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"The web page was not written, since {path.name} does not end in .html.")
    write_output(path, content)
