"""The desk's side of the website. A process of its own writes and uploads it, so no key ever waits for either."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from store import site_status, user_settings
from store.clock import now
from store.journal.kinds import CLUB_FILE
from store.site_status import SiteStatus
from tui.lines import Line
from tui.serving import own_command

_LOOK_SECONDS = 0.5


class SiteWatch:
    """Starts the publishing of one club's site, and follows how it goes."""

    def __init__(self, place: Path) -> None:
        self.place, self.status = place, SiteStatus()
        self._process: subprocess.Popen[bytes] | None = None
        #: Processes that were told to finish. They are kept until they have.
        self._finishing: list[subprocess.Popen[bytes]] = []
        self._looked, self._was_asked = 0.0, False

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def stop(self) -> None:
        """Tells the process to finish what it owes, and does not wait for that."""
        if self._process and self._process.stdin:
            self._process.stdin.close()
            self._finishing = [process for process in (*self._finishing, self._process) if process.poll() is None]
        self._process = None

    def start(self, is_asked: bool = True) -> None:
        self.stop()
        follows, self._was_asked = user_settings.publishing(self.place).follow, is_asked
        self.status = site_status.read(site_status.status_file(self.place))
        command = own_command("club", "publish", str(self.place), "--tied", *(["--follow"] if follows else []))
        quiet = subprocess.DEVNULL
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
        )

    def follow_if_wanted(self) -> None:
        if not self.is_running and (self.place / CLUB_FILE).exists() and user_settings.publishing(self.place).follow:
            self.start(is_asked=False)

    def tick(self, say: Callable[..., None]) -> bool:
        """Reads the process's status, and says any trouble or outcome. Gives whether the status has changed."""
        if self._process is None or time.monotonic() - self._looked < _LOOK_SECONDS:
            return False
        self._looked, has_ended = time.monotonic(), not self.is_running
        before, status = self.status, site_status.read(site_status.status_file(self.place))
        self.status, trouble = status, status.not_written or status.not_uploaded
        if trouble and trouble != (before.not_written or before.not_uploaded):
            say(trouble, warning=True)
        elif self._was_asked and (status.written != before.written or has_ended):
            self._was_asked = False
            say(status.not_written or status.said, warning=bool(status.not_written))
        if has_ended:
            self.stop()
        return status != before or has_ended

    def badge(self) -> Line:
        status = self.status
        if status.not_written or status.not_uploaded:
            return [("site not written  " if status.not_written else "upload failed  ", "warn")]
        if self.is_running and status.doing:
            return [(f"{status.doing}  ", "faint")]
        if self.is_running and status.uploading_since:
            return [(f"uploading since {status.uploading_since:%H:%M}  ", "faint")]
        if status.uploaded and status.uploaded.date() == now().date():
            return [(f"uploaded {status.uploaded:%H:%M}  ", "faint")]
        return [(f"site {status.written:%H:%M}  ", "faint")] if status.written and self.is_running else []
