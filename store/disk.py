"""Reading and replacing whole files, with the system's errors put as sentences."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from domain.basics.refusal import Refusal

T = TypeVar("T")

_LONGEST_NAME = 255
_SHARING_VIOLATION = 32


class Missing(Refusal):
    pass


def cause(error: OSError) -> str:
    if sys.platform == "win32":
        # It has no error of its own for a folder that is opened as a file.
        if isinstance(error, PermissionError) and error.filename and os.path.isdir(error.filename):
            return "it is a folder" if error.winerror is None else "permission is denied"
        if isinstance(error, PermissionError) and (error.winerror == _SHARING_VIOLATION or error.filename2):
            return "it is open in another program"
    return {
        errno.ENOSPC: "the disk is full",
        errno.EDQUOT: "the disk quota is used up",
        errno.EFBIG: "the disk has no room for a file of this size",
        errno.EROFS: "the folder is read-only",
        errno.EACCES: "permission is denied",
        errno.EPERM: "permission is denied",
        errno.ENOENT: "its folder does not exist",
        errno.EISDIR: "it is a folder",
        errno.ENAMETOOLONG: "the name is too long",
    }.get(error.errno or 0, (error.strerror or str(error)).lower())


def as_refusal(error: OSError) -> Refusal:
    """The refusal for an error that no reader or writer has put in its own words."""
    name = Path(error.filename).name[:60] if error.filename else "A file"
    return Refusal(f"{name} cannot be used: {cause(error)}.")


def beside(path: Path, ending: str) -> Path:
    """A hidden file that belongs to this one."""
    return path.with_name(f".{path.name[:100]}.{ending}")


def require_usable_name(path: Path) -> None:
    """Refuses names that Windows misreads: CON.json as a device, a:b.json as a part of a, a long one as missing."""
    if sys.platform != "win32":
        return
    if re.fullmatch(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\..*)?", path.name, re.IGNORECASE):
        raise Refusal(f"Windows keeps the name {path.name} for a device; choose another name.")
    if any(len(part) > _LONGEST_NAME for part in path.parts):
        raise Refusal(f"{path.name[:60]} cannot be used: the name is too long.")
    if sign := re.search(r'[<>:"|?*]', path.name):
        raise Refusal(f"Windows allows no {sign[0]} in the name of a file; choose another name.")


def is_there(path: Path) -> bool:
    """Whether a path exists. Where the system will not say, this raises, as `exists` did before Python 3.14."""
    if path.exists():
        return True
    if sys.version_info >= (3, 14):
        try:
            path.stat()
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EPERM, errno.EIO, errno.ENAMETOOLONG):
                raise
    return False


def patiently(step: Callable[[], T]) -> T:
    """Tries a step again for two seconds on Windows, which refuses a file while another process is using it."""
    for _ in range(100 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return step()
        time.sleep(0.02)
    return step()


def read_bytes(path: Path, limit: int) -> bytes:
    require_usable_name(path)
    try:
        if path.stat().st_size > limit:
            raise Refusal(f"{path.name} is larger than the limit of {limit // 10**6} MB.")
        if path.is_char_device():
            raise Refusal(f"{path} is not a file.")
        return patiently(path.read_bytes)
    except FileNotFoundError:
        raise Missing(f"There is no file {path}.") from None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {cause(error)}.") from None


def _sync(descriptor: int) -> None:
    """Flushes to the disk. On macOS fsync stops at the drive's cache, so a stronger request is tried first."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _give_access(new: Path, like: Path | None = None) -> None:
    """Gives a new file the access of the file that it replaces, or else that of the group that shares its folder."""
    with suppress(OSError):
        if like and like.exists():
            model = like.stat()
            mode = model.st_mode
        else:
            model, mode = new.parent.stat(), new.stat().st_mode
            if not model.st_mode & stat.S_IWGRP or model.st_mode & stat.S_IWOTH:
                return
            mode |= (mode & stat.S_IRWXU) >> 3
        new.chmod(mode)
        if sys.platform != "win32":
            os.chown(new, -1, model.st_gid)
            # Only root may, and a save by root must not take the file from its owner.
            os.chown(new, model.st_uid, -1)


def write_bytes(path: Path, data: bytes, scratch: str = "") -> None:
    """Replaces a file whole: all of the data reaches the disk, or the old file stays as it was.

    A writer that holds a lock names its scratch file, so that one left by a crash is reused.
    """
    temporary = path.parent / f".{path.name[:100]}.{scratch or os.getpid()}.tmp"
    try:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "")
        if path.exists() and not os.access(path, os.W_OK):
            raise Refusal(f"Cannot save {path.name}: the file is read-only.")
        # A scratch file that a crash left may be another user's.
        temporary.unlink(missing_ok=True)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        _give_access(temporary, like=path)
        patiently(lambda: temporary.replace(path))
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise Refusal(f"Cannot save {path.name}: {cause(error)}.") from None
    # The rename is durable once the folder is synced. Windows cannot open a folder, and needs no such step.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def ends_with(path: Path, ending: bytes) -> bool:
    with suppress(OSError), path.open("rb") as file:
        file.seek(-len(ending), os.SEEK_END)
        return file.read() == ending
    return False


def append_bytes(path: Path, data: bytes) -> None:
    try:
        with patiently(lambda: path.open("ab")) as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
    except OSError as error:
        raise Refusal(f"Cannot save {path.name}: {cause(error)}.") from None


def make_folder(path: Path) -> None:
    require_usable_name(path)
    try:
        for folder in reversed([folder for folder in (path, *path.parents) if not folder.is_dir()]):
            folder.mkdir(exist_ok=True)
            _give_access(folder)
    except OSError as error:
        raise Refusal(f"Cannot create the folder {path}: {cause(error)}.") from None


def printout(source: Path, ending: str) -> Path:
    """Where something printed from an event or a club goes."""
    make_folder(source.parent / "printed")
    return source.parent / "printed" / f"{source.stem}{ending}"


def from_home(folder: Path) -> str:
    """A folder's path with ~ for the home folder, where a shell would understand that."""
    home = os.path.expanduser("~")
    if os.name == "posix" and home != os.sep and folder.is_relative_to(home):
        return str(Path("~", folder.relative_to(home)))
    return str(folder)


def write_output(path: Path, data: bytes) -> None:
    """Writes a report or an export, which must never land on an event, a club or what is left of one."""
    if path.suffix:  # NUL is meant for a device, but aux.json is not
        require_usable_name(path)
    with suppress(OSError):
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
            return
    require_usable_name(path)
    with suppress(OSError), path.open("rb") as file:
        if re.search(rb'"(rondel|journal)"\s*:', file.read(64)):
            raise Refusal(f"{path} is a Rondel file and is not overwritten; choose another name.")
    write_bytes(Path(os.path.realpath(path)), data)


def write_page(event: Path, page: str, content: bytes) -> None:
    """Writes an event's web page. Anyone may have chosen its path, so only a page of Rondel's is ever replaced."""
    path = event.parent / os.path.expanduser(page)
    with suppress(OSError), path.open("rb") as file:
        head = file.read(200)
        if head and b'<meta name="generator" content="Rondel">' not in head:
            raise Refusal(f"The web page was not written, since {path} is some other file.")
    if path.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"The web page was not written, since {path.name} does not end in .html.")
    write_output(path, content)
