"""What players have sent from their phones. It is kept beside the event, and is no part of it."""

import datetime as dt
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from domain.basics import limits
from domain.basics.refusal import Refusal
from store import disk
from store.journal.lock import locked

ENDING = ".inbox"

Kind = Literal["result", "check-in", "entry", "withdrawal"]
Answer = Literal["accepted", "refused"]


class PlayerRequest(Struct, frozen=True, omit_defaults=True, kw_only=True):
    number: int = 0
    kind: Kind
    #: A random mark that tells phones apart. It proves nothing about who holds one.
    phone: str
    time: dt.datetime
    section: int
    #: The sender's name when they sent the request.
    name: str
    #: The entrant: the sender, or their pair. None for an entry.
    player: int | None = None
    match: int | None = None
    #: The match's players then, since a repair or pairing again may give its id to others.
    sides: tuple[int, ...] = ()
    #: The result from the first player's side.
    result: str = ""
    #: What an entry gives beside the name, as typed.
    details: dict[str, str] = {}
    answer: Answer | None = None
    #: The event's journal entry that settled the request. While that is undone, the request waits again.
    settled_by: int | None = None


class _Stored(Struct, frozen=True):
    #: A random mark that is new with each write. It comes first in the file, so that a change is seen cheaply.
    revision: str
    event: str
    last_number: int = 0
    requests: tuple[PlayerRequest, ...] = ()


_DECODER = msgspec.json.Decoder(_Stored)


class InboxFile:
    def __init__(self, event_path: Path, event: str) -> None:
        """`event` tells this event from another that has had the same file name."""
        self.path = disk.beside(event_path, ENDING.lstrip("."))
        self._stored = self._empty = _Stored("", event)
        self._head = b""

    @property
    def requests(self) -> Sequence[PlayerRequest]:
        return self._stored.requests

    @property
    def revision(self) -> str:
        return self._stored.revision

    def follow(self) -> bool:
        """Reads the file if it has changed, and returns whether it has.

        A file that cannot be read counts as an empty inbox, and phones offer to send again.
        """
        head, stored = b"", self._empty
        with suppress(OSError), self.path.open("rb") as file:
            head = file.read(40)
        if head == self._head:
            return False
        with suppress(Refusal, msgspec.DecodeError, UnicodeError):
            stored = _DECODER.decode(disk.read_bytes(self.path, limits.IMPORT_BYTES))
        self._head, self._stored = head, stored if stored.event == self._empty.event else self._empty
        return True

    def change(self, edit: Callable[[list[PlayerRequest]], list[PlayerRequest]]) -> None:
        """Applies `edit` to the newest requests and saves them. A request without a number is given the next."""
        with locked(self.path):
            self.follow()
            last, kept = self._stored.last_number, []
            for request in edit([request for request in self.requests if not has_lapsed(request)]):
                if not request.number:
                    last += 1
                    request = msgspec.structs.replace(request, number=last)
                kept.append(request)
            stored = _Stored(os.urandom(8).hex(), self._empty.event, last, tuple(kept))
            data = msgspec.json.encode(stored)
            disk.write_bytes(self.path, data, scratch="new")
            self._head, self._stored = data[:40], stored


def without(data: bytes, is_dropped: Callable[[PlayerRequest], bool]) -> bytes:
    """The contents of an inbox's file with some of its requests taken out."""
    stored = _DECODER.decode(data)
    kept = tuple(request for request in stored.requests if not is_dropped(request))
    return msgspec.json.encode(_Stored(os.urandom(8).hex(), stored.event, stored.last_number, kept))


def has_lapsed(request: PlayerRequest) -> bool:
    return request.time.timestamp() < time.time() - 3600 * limits.REQUEST_HOURS
