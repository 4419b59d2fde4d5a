"""Keeps an event's web page up to date, in the background."""

import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from domain.event import Event
from domain.refusal import Refusal
from store import disk
from store.journal_file import now
from tui.flow import Answer

if TYPE_CHECKING:
    from tui.event.screen import EventScreen


class Publisher:
    def __init__(self, screen: "EventScreen") -> None:
        self.screen, self._published = screen, screen.file.version
        self._writing = threading.Lock()
        self._trouble = ""

    def _due(self) -> Event | None:
        file = self.screen.file
        if not file.state.setup.page or file.version == self._published:
            return None
        self._published = file.version
        return file.state.copy()

    def _write(self, event: Event) -> None:
        from reports import page

        with self._writing:
            disk.write_page(self.screen.file.path, event.setup.page, page.as_html(event, now()))

    def _done(self, outcome: Answer | Exception) -> None:
        if isinstance(outcome, Refusal):
            self._trouble = str(outcome)
        elif isinstance(outcome, Exception):
            raise outcome

    def tick(self) -> bool:
        """Changes that come while a page is being written go into the next one together."""
        if not self._writing.locked() and (event := self._due()):
            self.screen.app.in_background(lambda: self._write(event), self._done)
        trouble, self._trouble = self._trouble, ""
        if trouble:
            self.screen.say(trouble, warning=True)
        return bool(trouble)

    def finish(self) -> None:
        with self._writing:
            event = self._due()
        with suppress(Refusal):
            if event:
                self._write(event)
