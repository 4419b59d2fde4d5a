"""The desk's eye on the phones: whether the event is served, and how many requests wait."""

import time

from desk.event import EventDesk
from domain.basics.text import count
from store.served import Served, served
from tui.lines import Line

_LOOK_SECONDS = 1


class PhoneWatch:
    """Watches an event's phones. An event that was never served costs two file checks a second, and no import."""

    def __init__(self, file: EventDesk) -> None:
        self.file, self.waiting = file, 0
        self.served: Served | None = None
        self.has_losses = False
        self._looked = 0.0

    def look(self) -> bool:
        """Looks at the server's notice and the inbox. Gives whether anything has changed that shows."""
        before, self._looked = (self.served, self.waiting, self.has_losses), time.monotonic()
        self.served = served(self.file.path)
        if self.file.has_inbox:
            inbox = self.file.inbox
            inbox.file.follow()
            self.waiting, self.has_losses = inbox.size(), inbox.file.has_losses
        return before != (self.served, self.waiting, self.has_losses)

    def tick(self) -> bool:
        return time.monotonic() - self._looked > _LOOK_SECONDS and self.look()

    def badge(self) -> Line:
        if self.has_losses:
            return [(" inbox damaged (I) ", "warn"), ("  ", "")]
        if self.waiting:
            return [(f" {count(self.waiting, 'request')} (I) ", "cursor"), ("  ", "")]
        return [("phones  ", "faint")] if self.served else []
