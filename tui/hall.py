"""The hall display: read-only, paging by itself, and made to be read from across a room."""

import time
from typing import TYPE_CHECKING

from domain.progress import current_round, stage, unfinished
from domain.ranking.standings import standings
from domain.text import capital
from reports import pairings, players, wording
from reports import standings as standings_report
from reports.render.cells import fit, width, wrap
from reports.table import Table
from store.files import EventFile
from store.journal_file import now
from tui.flow import Dialog, Flow
from tui.hall_layout import clock_text, in_columns, large
from tui.lines import Line, cropped, spread
from tui.screen import Screen, Tab

if TYPE_CHECKING:
    from tui.app import Rondel

PAGE_SECONDS = 10
_QUIET_SECONDS = 5


class Hall(Screen):
    scope = "Hall display"
    beat = 0.05

    def __init__(self, app: "Rondel", file: EventFile) -> None:
        super().__init__(app, [Tab()])
        self.file, self.page = file, 0
        self._turned, self._second = time.monotonic(), now()
        self._troubled_since: float | None = None
        self._pages: tuple[object, list[tuple[str, list[Line]]]] = (None, [])

    def tick(self) -> bool:
        paired, second = self.file.state.paired, self._second
        changed, self._second = self.file.follow(), now()
        self._troubled_since = (self._troubled_since or time.monotonic()) if self.file.trouble else None
        if self.file.state.paired != paired:
            self._turn(-self.page)
        elif time.monotonic() - self._turned > PAGE_SECONDS:
            self._turn(1)
            return True
        return changed or (second != self._second and bool(self.file.state.clock or self.file.trouble))

    def _turn(self, step: int) -> None:
        self.page, self._turned = self.page + step, time.monotonic()

    def press(self, pressed: str) -> Flow:
        """Nothing here can change the event, and a stray key says nothing."""
        if key := next((key for key in self.keys() if pressed in key.keys), None):
            yield from self.run(key)

    def refusal(self, action: str) -> str:
        return "" if action in ("earlier", "later", "back", "quit", "help") else "The hall display is read-only."

    def do_later(self) -> None:
        self._turn(1)

    def do_earlier(self) -> None:
        self._turn(-1)

    def _tables(self) -> list[tuple[str, Table]]:
        event = self.file.state
        if not event.matches:
            entries = players.table(event)
            return [(f"Entered: {players.tally(event)}", Table(entries.columns[:-1], entries.rows))]
        found = []
        if not event.closing:
            round = current_round(event)
            title = "Who goes to which table" if event.has_bracket else f"Round {round}: find your name"
            found.append((title, pairings.name_table(event, round, results=True)))
        if (event.finished or event.paired > 1 or event.closing) and not (event.has_bracket and unfinished(event)):
            ranked = standings(event)
            found.append((f"Standings, {standings_report.when(ranked)}", standings_report.table(ranked)))
        return [(title, table) for title, table in found if table.rows]

    def _paged(self, room: int, height: int) -> list[tuple[str, list[Line]]]:
        if self._pages[0] != (self.file.version, room, height):
            pages = [(title, page) for title, table in self._tables() for page in in_columns(table, room, height)]
            self._pages = (self.file.version, room, height), pages or [("", [])]
        return self._pages[1]

    def _head(self, room: int, height: int) -> list[Line]:
        event = self.file.state
        texts = [
            (event.setup.name, "bold"),
            (capital(stage(event)), "key"),
            (wording.conventions(event.setup), "faint"),
        ]
        if event.clock is None or height < 16:
            clock = f"{clock_text(event.clock.left(now()))} " if event.clock else f"{texts[1][0]} "
            return [spread([(f" {event.setup.name}", "bold")], [(clock, "key")], room)]
        left = event.clock.left(now())
        digits = large(clock_text(left), max(1, min(height // 22, room // 76)))
        words = [[(f" {line}", style)] for text, style in texts for line in wrap(text, room - len(digits[0]) - 5)[:2]]
        words = [*words[:4], [(" Time is up" if left <= 0 else "" if event.clock.since else " Paused", "warn")]]
        words = [[]] * ((len(digits) - len(words)) // 2) + words + [[]] * len(digits)
        lines = [
            [*cropped(words[at], max(0, room - len(row) - 2)), (row, "warn" if left <= 60 else "accent")]
            for at, row in enumerate(digits)
        ]
        return [*[[]] * (height > 24), *lines, []]

    def draw(self, room: int, height: int, dialog: Dialog | None) -> list[Line]:
        event, head = self.file.state, self._head(room, height)
        banner: list[Line] = [
            [(fit(line, room, "^"), "cursor")] for line in wrap(event.announcement, room - 4)[:3] if line
        ]
        if banner and height > 30:
            banner = [[(" " * room, "cursor")], *banner, [(" " * room, "cursor")]]
        if self._troubled_since and time.monotonic() - self._troubled_since > _QUIET_SECONDS:
            banner.append([(f" Not up to date. {self.file.trouble}", "warn")])
        rows = max(2, height - len(head) - len(banner) - 1)
        pages = self._paged(room, rows)
        at = self.page % len(pages)
        title, body = pages[at]
        dots = (
            " ".join("●" if page == at else "○" for page in range(len(pages)))
            if len(pages) < 9
            else f"{at + 1}/{len(pages)}"
        )
        right = (
            f" {dots}  {self.file.journal.entries[-1].time:%H:%M} "
            if len(pages) > 1
            else f" {self.file.journal.entries[-1].time:%H:%M} "
        )
        bar: Line = [
            ("── ", "accent"),
            (f"{title} ", "key"),
            ("─" * max(0, room - width(title + right) - 4), "accent"),
            (right, "faint"),
        ]
        return [cropped(line, room) for line in [*head, bar, *body, *[[]] * (rows - len(body)), *banner][:height]]
