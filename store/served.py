"""Where an event is being served, so that any desk, hall display or printout can show the address."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from domain.basics.refusal import Refusal
from store import disk

DEFAULT_PORT = 8040


class Served(Struct, frozen=True):
    url: str
    takes_requests: bool
    #: The QR code's rows. An address that only this machine can reach has none.
    code: tuple[str, ...] = ()


def served(event: Path) -> Served | None:
    """Where the event is served, if it is. A server that was killed leaves its notice behind, but not its lock."""
    notice = disk.beside(event, "served")
    if not notice.exists():
        return None
    from filelock import FileLock, Timeout

    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        try:
            with FileLock(disk.beside(event, "serving"), timeout=0, mode=0o666):
                notice.unlink()
        except Timeout:
            return msgspec.json.decode(notice.read_bytes(), type=Served)
    return None


@contextmanager
def serving(event: Path, where: Served) -> Iterator[None]:
    from filelock import FileLock, Timeout

    notice, lock = disk.beside(event, "served"), FileLock(disk.beside(event, "serving"), mode=0o666)
    try:
        lock.acquire(0.5)
    except Timeout:
        other = served(event)
        at_address = f", at {other.url}" if other else ""
        raise Refusal(f"{event.name} is being served already{at_address}.") from None
    try:
        disk.write_bytes(notice, msgspec.json.encode(where), scratch="new")
        yield
    finally:
        with suppress(OSError):
            notice.unlink()
        lock.release()
