"""Takes a season's results to the club in the background, so that no result key waits for a large club."""

import threading
import time
from collections.abc import Callable

from desk.event import EventDesk
from domain.basics.refusal import Refusal
from tui.flow import Answer
from tui.screen import Shell

#: Results come in bursts, and one posting after the burst takes them all.
QUIET_SECONDS = 1.0


class Poster:
    def __init__(self, app: Shell, file: EventDesk, say: Callable[[str], None]) -> None:
        self._app, self._file, self._say = app, file, say
        file.posts_seasons_later = True
        #: A second reader of the same file. It belongs to the thread that posts, so it shares no state with the screen.
        self._reader = EventDesk(file.path, file.desk)
        self._posting = threading.Lock()
        self._seen, self._since = file.version, time.monotonic()
        # A desk that was killed may have left results unposted.
        self._is_behind, self._notes = file.has_a_season_to_post, list[str]()

    def _post(self) -> list[str]:
        with self._posting:
            try:
                self._reader.refresh()
            except Refusal:
                return []
            return self._reader.bring_the_club_up_to_date()

    def _done(self, outcome: Answer | Exception) -> None:
        if isinstance(outcome, Exception):
            raise outcome
        self._notes += outcome.value

    def _look(self) -> None:
        if self._file.version != self._seen:
            self._seen, self._since = self._file.version, time.monotonic()
            self._is_behind |= self._file.has_a_season_to_post

    def tick(self) -> bool:
        """Starts a posting if one is due. Gives whether there was something to say."""
        self._look()
        if self._is_behind and time.monotonic() - self._since > QUIET_SECONDS and not self._posting.locked():
            self._is_behind = False
            self._app.in_background(self._post, self._done)
        notes, self._notes = self._notes, []
        if notes:
            self._say(" ".join(notes))
        return bool(notes)

    def finish(self) -> None:
        """Posts what is left, and waits for a posting that is under way."""
        self._look()
        if self._is_behind or self._posting.locked():
            self._is_behind = False
            self._notes += self._post()
