"""The Textual app: it takes keys in order, runs flows, and paints the screen on top."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from textual import events
from textual.app import ComposeResult
from textual.filter import LineFilter
from textual.geometry import Size

from domain.basics.refusal import Refusal
from store import disk
from tui import terminal
from tui.dialogs.frame import framed
from tui.flow import Answer, Dialog, Escaped, Flow, Job
from tui.inside_textual import QuietApp
from tui.lines import Lines
from tui.pastes import UNMARKED
from tui.screen import Screen, Shell

if TYPE_CHECKING:
    from tui.serving import Server
    from tui.site_watch import SiteWatch

_SPINNER = "●○○ ○●○ ○○● ○●○".split()
_KEY_OF_CHARACTER = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace"}
_SAME_KEYS = {"ctrl+j": "enter", "ctrl+h": "backspace"}


class Paste(Struct, frozen=True):
    text: str


class Rondel(QuietApp, inherit_bindings=False):
    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, first: Callable[[Shell], Screen], beneath: Callable[[Shell], Screen] | None = None) -> None:
        """`beneath` makes the screen that going back from the first one leads to."""
        super().__init__(ansi_color=True)
        self._beneath = beneath
        self.stack: list[Screen] = []
        self.dialog: Dialog | None = None
        self.job: Job | None = None
        self.printer = {"format": "pdf", "paper": "A4"}
        self.servers: dict[Path, Server] = {}
        self.websites: dict[Path, SiteWatch] = {}
        self._flow: Flow | None = None
        self._job_began = 0.0
        self._painted_size = Size()
        self._keys: deque[str | Paste] = deque()
        self._plain = terminal.filters()
        self._page, self._box = Lines("page"), Lines("dialog")
        self.stack.append(first(self))

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    def compose(self) -> ComposeResult:
        yield self._page
        yield self._box

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._plain]

    def on_mount(self) -> None:
        self._resume(self.top.opened())
        self.paint()
        self.call_after_refresh(self._tick)

    def on_resize(self) -> None:
        self.call_next(self._paint_if_resized)

    def _paint_if_resized(self) -> None:
        """Paints only for a new size, since Textual also reports the size that the app starts with."""
        if self._painted_size and self.size != self._painted_size:
            self.paint()

    def open(self, screen: Screen) -> Flow:
        self.stack.append(screen)
        yield from screen.opened()

    def go_back(self) -> None:
        if len(self.stack) == 1:
            if self._beneath is None:
                raise Refusal("There is no screen to go back to; q quits.")
            self.stack.insert(0, self._beneath(self))
            self._beneath = None
        left = self.stack.pop()
        left.closed()
        self.top.returned(left)

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            self._keys.append(Paste(event.text))
        elif isinstance(event, events.Key):
            if terminal.is_no_key(event.key):
                return None
            typed = event.character if event.is_printable else None
            self._keys.append(typed or _SAME_KEYS.get(event.key, event.key))
        else:
            return await super().on_event(event)
        if self._keys[-1] in ("ctrl+c", "ctrl+q"):
            return self.exit()
        if self.job and self.job.stop and self._keys[-1] == "escape":
            self.job.stop()
            self._keys.clear()
            self._abandon()
            self.top.say("Cancelled; nothing was changed.")
        return self._drain()

    def _drain(self) -> None:
        while self._keys and not self.job and not self.is_leaving:
            self._take(self._keys.popleft())
        self.paint()

    def _take(self, key: str | Paste) -> None:
        if isinstance(key, Paste) and key.text.startswith(UNMARKED):
            self._queue_unmarked_paste(key.text.removeprefix(UNMARKED))
        elif isinstance(key, str) and (flow := self.top.claim(key, self.dialog)):
            if self.dialog:
                self.dialog.cancelled()
            self._abandon()
            self._resume(flow)
        elif self.dialog is None:
            self._resume(self.top.pasted(key.text) if isinstance(key, Paste) else self.top.press(key))
        elif key != "escape":
            self._answer(self.dialog, key)
        elif not self.dialog.steps_back():
            self.dialog.cancelled()
            if self._flow:
                self._resume(self._flow, Escaped())

    def _queue_unmarked_paste(self, text: str) -> None:
        """Puts a guessed paste first in the queue: as keys if the dialog takes typing, or else as a paste."""
        if self.dialog and self.dialog.takes_typing:
            self._keys.extendleft(_KEY_OF_CHARACTER.get(char, char) for char in reversed(text))
        else:
            self._keys.appendleft(Paste(text))

    def _answer(self, dialog: Dialog, key: str | Paste) -> None:
        dialog.error = ""
        try:
            answer = dialog.paste(key.text) if isinstance(key, Paste) else dialog.press(key)
        except Refusal as refusal:
            dialog.error, answer = str(refusal), None
        except OSError as error:
            dialog.error, answer = str(disk.as_refusal(error)), None
        if answer and self._flow:
            self._resume(self._flow, answer)

    # Flows

    def _resume(self, flow: Flow, answer: Answer | Exception | None = None) -> None:
        self._flow = self.dialog = self.job = None
        try:
            step = flow.throw(answer) if isinstance(answer, Exception) else flow.send(answer and answer.value)
        except (StopIteration, Escaped):
            return
        except Refusal as refusal:
            self.top.say(str(refusal), warning=True)
            return
        except OSError as error:
            self.top.say(str(disk.as_refusal(error)), warning=True)
            return
        self._flow = flow
        if isinstance(step, Job):
            self._start(step, flow)
        else:
            self.dialog = step

    def _abandon(self) -> None:
        flow, self._flow, self.dialog, self.job = self._flow, None, None, None
        if flow:
            flow.close()

    def _start(self, job: Job, flow: Flow) -> None:
        self.job, self._job_began = job, time.monotonic()

        def done(outcome: Answer | Exception) -> None:
            if self.job is job:
                self._resume(flow, outcome)
                self._drain()

        self.in_background(job.work, done)

    def in_background(self, work: Callable[[], Any], done: Callable[[Answer | Exception], None]) -> None:
        def run() -> None:
            outcome: Answer | Exception
            try:
                outcome = Answer(work())
            except Exception as error:
                outcome = error
            if self.is_running:
                self.call_later(done, outcome)

        self.run_worker(run, thread=True)

    # Painting

    def _tick(self) -> None:
        """Follows the file and the clock. It uses asyncio's timer, since Textual's timers wake every widget."""
        if self.is_leaving:
            return
        asyncio.get_running_loop().call_later(0.1 if self.job else self.top.beat, self._tick)
        try:
            # A job may be reading the state, so it is left alone meanwhile.
            if self.job or self.top.catch_up():
                self.paint()
        except Exception as error:
            self.fail(error)

    def paint(self) -> None:
        room, height = self._painted_size = self.size
        if self.job:
            self._paint_progress(self.job)
            return
        page = self.top.draw(room, height, self.dialog)
        self._box.display = bool(self.dialog and not self.dialog.inline)
        if self.dialog and self._box.display:
            page[1:-1] = [[("".join(text for text, _ in line), "faint")] for line in page[1:-1]]
            size, lines = framed(self.dialog, room, height)
            self._box.styles.width, self._box.styles.height = size, len(lines)
            self._box.show(lines)
        self._page.show(page)

    def _paint_progress(self, job: Job) -> None:
        """Paints only the status line, and only once the job has taken long enough to be noticed."""
        took = time.monotonic() - self._job_began
        if took > 0.15 and self._page.lines:
            doing = f"{job.doing}: {job.progress()}" if job.progress else job.doing
            text = f" {_SPINNER[int(took * 4) % 4]} {doing}, {took:.0f} s"
            status = [(text, "accent"), ("  esc cancels" if job.stop else "", "faint")]
            self._box.display = False
            self._page.show([*self._page.lines[:-2], status, []])

    def shut(self) -> None:
        if self.job and self.job.stop:
            self.job.stop()
        for screen in reversed(self.stack):
            screen.closed()
        for server in self.servers.values():
            server.stop()
        for website in self.websites.values():
            website.stop()
