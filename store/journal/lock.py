"""Writers take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from domain.basics.refusal import Refusal
from store import disk

_LOCK_SECONDS = 10


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    beside = disk.beside(path, "lock")
    # It is empty, and whoever may write the folder must be able to take it.
    lock = FileLock(beside, mode=0o666)
    try:
        lock.acquire(_LOCK_SECONDS, poll_interval=0.002)
    except Timeout:
        raise Refusal(f"Another program has held {path.name} for {_LOCK_SECONDS} seconds.") from None
    except OSError as error:
        if isinstance(error, PermissionError) and beside.exists():
            raise Refusal(
                f"Cannot save {path.name}: its lock {beside.name} is another user's; delete that file."
            ) from None
        raise Refusal(f"Cannot save {path.name}: {disk.cause(error)}.") from None
    try:
        yield
    finally:
        lock.release()
