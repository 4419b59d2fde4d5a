"""What players have sent from their phones. It is kept beside the event, and is no part of it."""

import datetime as dt
import json
import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.refusal import Refusal
from store import disk
from store.journal.lock import locked

ENDING = ".inbox"

Kind = Literal["result", "check-in", "entry", "withdrawal", "bye", "complaint"]
Answer = Literal["accepted", "refused", "taken back"]


class PlayerRequest(Struct, frozen=True, omit_defaults=True, kw_only=True):
    number: int = 0
    kind: Kind
    #: A random mark that tells phones apart. It proves nothing about who holds one.
    phone: str
    #: The network address that the request came from.
    address: str = ""
    #: Whether the phone was the sender's already before the match was paired.
    is_own_phone: bool = False
    #: The marks of the sendings that made this request, so that a sending whose answer was lost can be repeated.
    tokens: tuple[str, ...] = ()
    time: dt.datetime
    #: How many entries the event's journal had when the request was sent.
    seen: int = 0
    section: int
    #: The sender's name when they sent the request.
    name: str
    #: The entrant: the sender, or their pair. None for the entry of someone who is not in the event.
    player: int | None = None
    #: By number, the marks of the people whom the request is about, since a number may be given out again.
    people: dict[int, str] = {}
    #: The round of a bye, or of a weekly check-in.
    round: int | None = None
    match: int | None = None
    #: The match's players then, since a repair or pairing again may give its id to others.
    sides: tuple[int, ...] = ()
    #: The result from the first player's side.
    result: str = ""
    #: What else was typed or chosen: an entry's details, the kind of bye, or a complaint's text.
    details: dict[str, str] = {}
    answer: Answer | None = None
    answered: dt.datetime | None = None
    #: The event's journal entry that settled the request. While that is undone, the request waits again.
    settled_by: int | None = None
    #: Derived, never stored: one of `people` is no longer in the event.
    has_lost_a_person: bool = False


class _Stored(Struct, frozen=True):
    #: A random mark that is new with each write. It comes first in the file, so that a change is seen cheaply.
    revision: str
    event: str
    last_number: int = 0
    #: Requests may have been lost with a damaged file, and the desk has not been told yet.
    has_losses: bool = False
    requests: tuple[PlayerRequest, ...] = ()


_DECODER = msgspec.json.Decoder(_Stored)
_HEAD_BYTES = 120


def path_for(event_path: Path) -> Path:
    return disk.beside(event_path, ENDING.lstrip("."))


def left_behind(folder: Path) -> list[Path]:
    """The inboxes in a folder whose events have been renamed or deleted."""
    inboxes = folder.glob(f".*{ENDING}")
    return [path for path in inboxes if not path.with_name(path.name[1:].removesuffix(ENDING)).exists()]


def _head_and_size(path: Path) -> tuple[bytes, int] | None:
    with suppress(OSError), path.open("rb") as file:
        return file.read(_HEAD_BYTES), file.seek(0, os.SEEK_END)
    return None


def _is_of(path: Path, event: str) -> bool:
    found = _head_and_size(path)
    return found is not None and b'"event":' + msgspec.json.encode(event) in found[0]


def _salvaged(data: bytes, event: str) -> _Stored:
    """The requests that are still whole in a damaged file."""
    text, whole = data.decode(errors="replace"), list[PlayerRequest]()
    is_ours = f'"event":{json.dumps(event)}' in text
    for start in re.finditer(r'\{"number":', text if is_ours else ""):
        with suppress(ValueError, msgspec.MsgspecError):
            fields = json.JSONDecoder().raw_decode(text, start.start())[0]
            whole.append(msgspec.json.decode(json.dumps(fields), type=PlayerRequest))
    numbers = map(int, re.findall('number":([0-9]{1,9})', text))
    return _Stored(os.urandom(8).hex(), event, max(numbers, default=0), True, tuple(whole))


class InboxFile:
    def __init__(self, event_path: Path, event: str) -> None:
        """`event` tells this event from another that has had the same file name."""
        self.path = path_for(event_path)
        self._stored = self._empty = _Stored("", event)
        self._looked_at: tuple[bytes, int] | None = None
        if not _is_of(self.path, event):
            self._fetch_from_former_name()

    def _fetch_from_former_name(self) -> None:
        for former in left_behind(self.path.parent):
            if _is_of(former, self._empty.event):
                with suppress(OSError, Refusal), locked(former):
                    former.replace(self.path)

    @property
    def requests(self) -> Sequence[PlayerRequest]:
        return self._stored.requests

    @property
    def revision(self) -> str:
        return self._stored.revision

    @property
    def has_losses(self) -> bool:
        return self._stored.has_losses

    def follow(self) -> bool:
        """Reads the file if it has changed, and returns whether it has. Of a damaged file, what is whole is kept."""
        found, event = _head_and_size(self.path), self._empty.event
        if found == self._looked_at:
            return False
        try:
            data = disk.read_bytes(self.path, limits.IMPORT_BYTES)
        except disk.Missing:
            self._looked_at, self._stored = None, _Stored(os.urandom(8).hex(), event, self._stored.last_number, True)
            return True
        except Refusal:
            # The file may be in use for a moment. What was read before stays.
            return False
        try:
            stored = _DECODER.decode(data)
        except (msgspec.DecodeError, UnicodeError):
            stored = _salvaged(data, event)
        self._looked_at = data[:_HEAD_BYTES], len(data)
        self._stored = stored if stored.event == event else self._empty
        return True

    def change(self, edit: Callable[[list[PlayerRequest]], list[PlayerRequest]], losses_are_told: bool = False) -> None:
        """Applies `edit` to the newest requests and saves them. A request without a number is given the next."""
        with locked(self.path):
            self.follow()
            last, kept = self._stored.last_number, []
            for request in edit(list(self.requests)):
                if not request.number:
                    last += 1
                    request = replace(request, number=last)
                kept.append(request)
            has_losses = self.has_losses and not losses_are_told
            stored = _Stored(os.urandom(8).hex(), self._empty.event, last, has_losses, tuple(kept))
            data = msgspec.json.encode(stored)
            disk.write_bytes(self.path, data, scratch="new")
            self._looked_at, self._stored = (data[:_HEAD_BYTES], len(data)), stored


def reworded(data: bytes, reword: Callable[[PlayerRequest], PlayerRequest | None]) -> bytes:
    """The contents of an inbox's file with each request as `reword` gives it. None takes a request out."""
    stored = _DECODER.decode(data)
    kept = tuple(filter(None, map(reword, stored.requests)))
    return msgspec.json.encode(replace(stored, revision=os.urandom(8).hex(), requests=kept))


def has_lapsed(request: PlayerRequest) -> bool:
    """Whether a request is too old to keep. A result or a complaint waits until the desk has answered it."""
    if request.kind in ("result", "complaint") and not request.answer:
        return False
    return (request.answered or request.time).timestamp() < time.time() - 3600 * limits.REQUEST_HOURS
