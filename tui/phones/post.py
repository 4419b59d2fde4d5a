"""The desk's eye on the phones: whether the event is served, and how many requests wait."""

import time
from typing import TYPE_CHECKING

from desk.event import EventDesk
from domain.basics.text import count
from store import disk
from store.served import Served, served
from tui.lines import Line

if TYPE_CHECKING:
    from desk.phones.inbox import Inbox

_LOOK_SECONDS = 1


class PhoneWatch:
    """Watches an event's phones. An event that was never served costs two file checks a second, and no import."""

    def __init__(self, file: EventDesk) -> None:
        self.file, self.waiting = file, 0
        self.served: Served | None = None
        self._inbox: Inbox | None = None
        self._looked = 0.0

    @property
    def inbox(self) -> "Inbox":
        from desk.phones.inbox import Inbox

        self._inbox = self._inbox or Inbox(self.file)
        return self._inbox

    def look(self) -> bool:
        """Looks at the server's notice and the inbox. Gives whether anything has changed that shows."""
        before, self._looked = (self.served, self.waiting), time.monotonic()
        self.served = served(self.file.path)
        if self._inbox or disk.beside(self.file.path, "inbox").exists():
            self.inbox.file.follow()
            self.waiting = self.inbox.size()
        return before != (self.served, self.waiting)

    def tick(self) -> bool:
        return time.monotonic() - self._looked > _LOOK_SECONDS and self.look()

    def badge(self) -> Line:
        if self.waiting:
            return [(f" {count(self.waiting, 'request')} (I) ", "cursor"), ("  ", "")]
        return [("phones  ", "faint")] if self.served else []
