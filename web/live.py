"""The event as the server sees it, and the phones that wait for it to change."""

import asyncio
import gzip
import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress

from desk.event import EventDesk
from desk.phones.inbox import Inbox
from domain.basics.refusal import Refusal
from domain.model.event import Event
from store.inbox import PlayerRequest, has_lapsed

_LOOK_SECONDS = 0.25
_BATCH_SECONDS = 1.5
#: Registration opens and closes by the clock.
_FRESH_SECONDS = 30
_KEPT_BYTES = 20_000_000


class Content:
    """The part of a page that changes."""

    def __init__(self, html: str) -> None:
        data = html.encode()
        self.mark, self.packed = hashlib.blake2s(data, digest_size=8).hexdigest(), gzip.compress(data, 3)

    @property
    def html(self) -> str:
        return gzip.decompress(self.packed).decode()


class Live:
    def __init__(self, desk: EventDesk, takes_requests: bool) -> None:
        self.desk, self.inbox, self.takes_requests = desk, Inbox(desk), takes_requests
        self.followers, self.is_ending = 0, False
        self._changed, self._since = asyncio.Event(), time.monotonic()
        self._contents: dict[Hashable, Content] = {}
        self._bytes = 0
        #: A count that goes up whenever the pages have to be made again.
        self._edition = 0
        self._by_phone: dict[str, list[PlayerRequest]] = {}
        self._by_phone_revision: str | None = None

    @property
    def event(self) -> Event:
        return self.desk.state

    def sent_from(self, phone: str) -> Sequence[PlayerRequest]:
        if self._by_phone_revision != self.inbox.file.revision:
            self._by_phone_revision, self._by_phone = self.inbox.file.revision, defaultdict(list)
            for request in self.inbox.file.requests:
                self._by_phone[request.phone].append(request)
        return [request for request in self._by_phone.get(phone, ()) if not has_lapsed(request)]

    def content(self, key: Hashable, render: Callable[[], str]) -> Content:
        """A page's content. It is rendered once for all who look at the same thing, until the event changes."""
        if key not in self._contents:
            if self._bytes > _KEPT_BYTES:
                self._forget()
            self._contents[key] = Content(render())
            self._bytes += len(self._contents[key].packed)
        return self._contents[key]

    def _forget(self) -> None:
        self._contents, self._bytes, self._since = {}, 0, time.monotonic()
        self._edition += 1

    def _wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def next_change(self) -> asyncio.Event:
        return self._changed

    def catch_up(self) -> None:
        self.inbox.file.follow()
        if self.desk.follow() or time.monotonic() - self._since > _FRESH_SECONDS:
            self._forget()
            # The phones are still served if the inbox cannot be written.
            with suppress(Refusal):
                self.inbox.settle_what_is_met()

    def _pairings(self) -> object:
        return self.event.next_id, len(self.event.whereabouts)

    async def follow(self, is_over: Callable[[], bool]) -> None:
        """While results stream in, the phones hear of them in batches. New pairings never wait for a batch."""
        announced, pairings, next_batch = (self._edition, self.inbox.file.revision), self._pairings(), 0.0
        while not is_over():
            await asyncio.sleep(_LOOK_SECONDS)
            self.catch_up()
            news = (self._edition, self.inbox.file.revision)
            if news != announced and (time.monotonic() > next_batch or pairings != self._pairings()):
                announced, pairings, next_batch = news, self._pairings(), time.monotonic() + _BATCH_SECONDS
                self._wake()
        self.is_ending = True
        self._wake()
