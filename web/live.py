"""The event as the server sees it, and the phones that wait for it to change."""

import asyncio
import gzip
import hashlib
import re
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from desk.event import EventDesk
from desk.hall.languages import languages_in
from desk.phones import items, offers
from desk.phones.inbox import Inbox
from domain.basics.language import reader
from domain.basics.refusal import Refusal
from domain.model.event import Event
from store.clock import now
from store.inbox import PlayerRequest, has_lapsed
from store.journal import folder

_LOOK_SECONDS = 0.25
_BATCH_SECONDS = 1.5
#: Requests lapse, and days change, by the clock.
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
        self.desk, self.takes_requests = desk, takes_requests
        #: Tells this event from one that is served at the same address another day.
        self.event_mark = desk.journal.entries[0].id
        #: The languages that a phone can choose, by code, each with its own name.
        self.languages = languages_in(desk.path.parent)
        self.followers, self.is_ending = 0, False
        self._changed, self._since = asyncio.Event(), time.monotonic()
        self._contents: dict[Hashable, Content] = {}
        self._bytes = 0
        #: The reasons for pairings that phones have asked about. They outlast results.
        self.answers: dict[Hashable, Any] = {}
        #: A count that goes up whenever the pages have to be made again.
        self._edition = 0
        self._by_phone: dict[str, list[PlayerRequest]] = {}
        self._by_topic: dict[Hashable, list[PlayerRequest]] = {}
        self._indexed: object = None
        self._doors = self._open_doors()

    @property
    def event(self) -> Event:
        return self.desk.state

    @property
    def inbox(self) -> Inbox:
        return self.desk.inbox

    def person_marked(self, mark: str) -> int | None:
        """The number of the person who has this mark. A pair or a team owns no phone."""
        numbered = re.fullmatch(".*-([0-9]{1,9})", mark)
        person = self.event.people.get(int(numbered[1])) if numbered else None
        if person is None or person.made_of or person.is_team:
            return None
        return person.number if self.inbox.arrivals[person.number].mark == mark else None

    def _index(self) -> None:
        if self._indexed == self.inbox.version:
            return
        self._indexed, self._by_phone, self._by_topic = self.inbox.version, defaultdict(list), defaultdict(list)
        for request in self.inbox.requests:
            self._by_phone[request.phone].append(request)
            if not request.answer:
                self._by_topic[items.topic(request)].append(request)

    def sent_from(self, phone: str) -> Sequence[PlayerRequest]:
        self._index()
        return [request for request in self._by_phone.get(phone, ()) if not has_lapsed(request)]

    def waiting_on(self, request: PlayerRequest) -> Sequence[PlayerRequest]:
        """The unanswered requests that have the same topic as this one."""
        self._index()
        return self._by_topic.get(items.topic(request), ())

    def content(self, key: Hashable, render: Callable[[], str]) -> Content:
        """A page's content. It is rendered once for all who look at the same thing, until the event changes."""
        key = reader(), key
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

    def _open_doors(self) -> list[bool]:
        """For each section, whether its registration is open."""
        return [offers.takes_entries(section, now()) for section in self.event.sections.values()]

    def _follow_a_renaming(self) -> bool:
        """Moves on to the event's file under its new name, if it has one. Returns whether it did."""
        if not self.desk.trouble or self.desk.path.exists():
            return False
        same = [listed for listed in folder.events(self.desk.path.parent) if listed.id == self.event.id]
        if len(same) != 1:
            return False
        with suppress(Refusal):
            self.desk, self._indexed = EventDesk.open(Path(same[0].path)), None
        return not self.desk.trouble

    def catch_up(self) -> None:
        has_changed = self.desk.follow() | self._follow_a_renaming()
        self.inbox.file.follow()
        doors, self._doors = self._doors, self._open_doors()
        if has_changed or doors != self._doors or time.monotonic() - self._since > _FRESH_SECONDS:
            self._forget()
            # The phones are still served if the inbox cannot be written.
            with suppress(Refusal):
                self.inbox.settle_what_is_met()

    def _pairings(self) -> object:
        """A value that changes whenever a match is made or removed."""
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
