"""The hall display: read-only, paging by itself, and made to be read from across a room."""

import time
from collections.abc import Sequence

from desk.event import EventDesk
from desk.hall.languages import language_in
from domain.basics.language import speaking, tr
from domain.basics.text import capital
from domain.hall import breaks
from domain.model.event import Section
from domain.rounds.status import event_status
from reports import wording
from reports.hall import display
from reports.hall.display import Flight, HallList
from reports.render.cells import fit, width, wrap
from reports.table import Request
from store.clock import now
from store.served import served
from tui.flow import Dialog, Flow
from tui.hall.layout import beside_its_code, centred, clock_text, large, title_rule
from tui.hall.pages import Page, laid_out
from tui.lines import Line, centred_in_height, cropped, spread
from tui.screen import Screen, Shell
from tui.tab import Tab

PAGE_SECONDS = 10
_QUIET_SECONDS = 5


class Hall(Screen):
    scope = "Hall display"
    beat = 0.05

    def __init__(self, app: Shell, file: EventDesk, chosen: Sequence[int] = ()) -> None:
        """`chosen` has the numbers of the sections to show. If it is empty, all of them show."""
        super().__init__(app, [Tab()])
        self.file, self.chosen, self.page = file, chosen, 0
        self._turned, self._second = time.monotonic(), now()
        self._troubled_since: float | None = None
        self._contents: list[HallList | Flight] = []
        self._contents_version: int | None = None
        #: The pages, by the width and the height that they were laid out for.
        self._pages: dict[tuple[int, int], list[Page]] = {}
        self._served = served(file.path)

    @property
    def sections(self) -> list[Section]:
        every = self.file.state.sections
        return [every[number] for number in self.chosen if number in every] or list(every.values())

    def _rounds(self) -> list[tuple[str, int]]:
        return [(section.current.key, section.current.paired) for section in self.sections]

    def tick(self) -> bool:
        paired, second = self._rounds(), self._second
        changed, self._second = self.file.follow(), now()
        if second != self._second and (where := served(self.file.path)) != self._served:
            self._served, changed = where, True
        self._troubled_since = (self._troubled_since or time.monotonic()) if self.file.trouble else None
        if self._rounds() != paired:
            self._turn(-self.page)
        elif time.monotonic() - self._turned > PAGE_SECONDS:
            self._turn(1)
            return True
        return changed or (second != self._second and bool(self.file.state.clock or self.file.trouble))

    def _turn(self, step: int) -> None:
        self.page, self._turned = self.page + step, time.monotonic()

    def press(self, pressed: str) -> Flow:
        """Runs only the display's own keys. None can change the event, and a stray key says nothing."""
        if key := self.key_for(pressed):
            yield from self.run(key)

    def refusal(self, action: str) -> str:
        return "" if action in ("earlier", "later", "back", "quit", "help") else "The hall display is read-only."

    def footer(self) -> list[str]:
        return ["later", "earlier", "quit"]

    def do_later(self) -> None:
        self._turn(1)

    def do_earlier(self) -> None:
        self._turn(-1)

    def _paged(self, room: int, height: int) -> list[Page]:
        if self._contents_version != self.file.version:
            self._contents_version, self._pages = self.file.version, {}
            self._contents = display.pages(self.sections, Request(now()))
        if (room, height) not in self._pages:
            self._pages[room, height] = laid_out(self._contents, room, height)
        pages = self._pages[room, height]
        if self._served and self._served.code:
            invitation = [tr("Your table, your results and the standings. Join the hall's Wi-Fi, and scan the code.")]
            lines = beside_its_code(self._served, invitation, room - 2, height - 1)
            pages = [*pages, Page(tr("On your phone"), centred(lines, room, height))]
        return pages or [Page("", [])]

    def _is_on_one_page(self, room: int, height: int) -> bool:
        """Whether the first list fits on one page."""
        return not any(page.is_continued for page in self._paged(room, height)[1:2])

    def _head(self, room: int, height: int, is_large: bool) -> list[Line]:
        event, (first, *others) = self.file.state, self.sections
        name, state, terms = first.full_name, display.progress(first), wording.conventions(first.current)
        if others:
            name, state = event.setup.name, event_status(event)
            terms = " · ".join(section.title for section in self.sections)
        if event.clock is None or not is_large:
            clock = f" {clock_text(event.clock.left(now()))} " if event.clock else ""
            return [spread([(f" {name}", "bold")], [(f"{capital(state)} {clock}", "key")], room)]
        texts = [(name, "bold"), (capital(state), "key"), (terms, "faint")]
        left = event.clock.left(now())
        digits = large(clock_text(left), max(1, min(height // 22, room // 76)))
        words = [[(f" {line}", style)] for text, style in texts for line in wrap(text, room - len(digits[0]) - 5)[:2]]
        paused = "" if event.clock.since else f" {tr('Paused')}"
        words = [*words[:4], [(f" {tr('Time is up')}" if left <= 0 else paused, "warn")]]
        style = "warn" if left <= 60 else "accent"
        lines = [
            [*cropped(beside, max(0, room - len(row) - 2)), (row, style)]
            for beside, row in zip(centred_in_height(words, len(digits)), digits, strict=True)
        ]
        return [[], *lines, []] if height > 24 else [*lines, []]

    def draw(self, room: int, height: int, dialog: Dialog | None) -> list[Line]:
        with speaking(language_in(self.file.path.parent, self.file.state.setup.language)):
            return self._lines(room, height)

    def _banner(self, room: int, height: int) -> list[Line]:
        """The lines at the foot: a break, the announcement, and a warning if the file cannot be followed."""
        event = self.file.state
        notices = [breaks.notice(event), *wrap(event.announcement, room - 4)[:3]]
        banner: list[Line] = [[(fit(line, room, "^"), "cursor")] for line in notices if line]
        if banner and height > 30:
            banner = [[(" " * room, "cursor")], *banner, [(" " * room, "cursor")]]
        if self._troubled_since and time.monotonic() - self._troubled_since > _QUIET_SECONDS:
            banner.append([(f" {tr('Not up to date.')} {self.file.trouble}", "warn")])
        return banner

    def _lines(self, room: int, height: int) -> list[Line]:
        banner = self._banner(room, height)
        head, below = self._head(room, height, height >= 16), height - len(banner) - 1
        # The large clock gives way, if that brings everyone's name onto one page.
        if not self._is_on_one_page(room, max(2, below - len(head))) and self._is_on_one_page(room, max(2, below - 1)):
            head = self._head(room, height, is_large=False)
        rows = max(2, below - len(head))
        pages = self._paged(room, rows)
        at = self.page % len(pages)
        title, body = pages[at].title, pages[at].lines
        dots = " ".join("●" if page == at else "○" for page in range(len(pages)))
        position = dots if len(pages) < 9 else f"{at + 1}/{len(pages)}"
        saved = f" {self.file.journal.entries[-1].time:%H:%M} "
        right = f" {position} {saved}" if len(pages) > 1 else saved
        bar = [*title_rule(title, room - width(right)), (right, "faint")]
        return [cropped(line, room) for line in [*head, bar, *body, *[[]] * (rows - len(body)), *banner][:height]]
