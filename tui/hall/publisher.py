"""Keeps an event's web pages up to date, in the background."""

import threading
from functools import partial

from desk.hall import publishing
from domain.model.event import Event
from tui.event_view import EventView
from tui.flow import Answer


class Publisher:
    def __init__(self, screen: EventView) -> None:
        self.screen = screen
        #: The file's versions that were last sent to be written, and last written.
        self._sent = self._written = screen.file.version
        self._writing = threading.Lock()
        self._trouble: list[str] = []

    def _write(self, event: Event, version: int) -> list[str]:
        """Writes the pages, unless a later version has overtaken this one: an older page must not come back."""
        with self._writing:
            if version <= self._written:
                return []
            self._written = version
            return publishing.publish(self.screen.file.path, event)

    def _done(self, outcome: Answer | Exception) -> None:
        if isinstance(outcome, Exception):
            raise outcome
        self._trouble = outcome.value

    def tick(self) -> bool:
        """Starts a write if one is due. Changes that come during a write go into the next one together."""
        file = self.screen.file
        if not self._writing.locked() and file.version != self._sent and publishing.pages(file.state):
            self._sent = file.version
            self.screen.app.in_background(partial(self._write, file.state.copy(), file.version), self._done)
        trouble, self._trouble = self._trouble, []
        if trouble:
            self.screen.say(*trouble, warning=True)
        return bool(trouble)

    def finish(self) -> None:
        self._write(self.screen.file.state, self.screen.file.version)
