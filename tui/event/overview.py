"""The Overview tab: every section's state at a glance."""

from msgspec.structs import replace

from domain.basics.text import count
from domain.model.event import Section
from domain.model.progress import adjourned_anywhere
from domain.places.qualifying import require_played_on
from domain.rounds import pairing
from domain.settings.shared import SHARED
from reports import wording
from reports.rounds import pairings
from reports.setup import overview
from reports.table import Column, Table
from tui.event_view import EventTab, EventView
from tui.flow import Flow
from tui.lines import Line, paragraph
from tui.rounds import next_step
from tui.setup.forms import form_for_all, setup_form


class OverviewTab(EventTab):
    title = scope = "Overview"
    report = "by-name"
    strip_lines = 3

    def __init__(self, screen: EventView) -> None:
        super().__init__(screen)
        self.ticked: set[int] = set()

    def identify(self, row: Section) -> object:
        return row.number

    def version(self) -> object:
        return super().version(), frozenset(self.ticked)

    def table(self) -> Table:
        table = overview.table(list(self.event.sections.values()))
        if not self.ticked:
            return table
        ticks = Column("", lambda section: "✓" if section.number in self.ticked else "")
        return replace(table, columns=[ticks, *table.columns])

    @property
    def section(self) -> Section:
        self.sync()
        section: Section = self.grid.row
        return section

    @property
    def chosen(self) -> list[Section]:
        every = list(self.event.sections.values())
        return [section for section in every if section.number in self.ticked] or every

    def is_faint(self, row: Section) -> bool:
        return row.closing is not None

    def corner(self) -> str:
        entered = (self.event.people[number] for one in self.event.sections.values() for number in one.entrants)
        return count(len({player for side in entered for player in side.made_of or [side.number]}), "player")

    def strip(self, room: int, height: int) -> list[Line]:
        section = self.section
        limits = SHARED["limits"].show(section.main)
        terms = wording.joined(limits and f"limits: {limits}", wording.conventions(section.current))
        about = terms and wording.joined(section.title, terms)
        waiting = pairings.waiting(section, pairings.held_up(section))
        return paragraph(about, room - 1, "faint", " ") + paragraph(" ".join(waiting), room - 1, "", " ")

    def _ready(self) -> list[Section]:
        meant = self.chosen if self.ticked else pairing.due_to_pair(self.chosen)
        return [section for section in meant if section.entrants and not pairing.why_not_ready(section)]

    def _finished(self) -> list[Section]:
        played_out = filter(pairing.is_played_out, self.chosen)
        return [section for section in played_out if not overview.missing(section) and not adjourned_anywhere(section)]

    def next_label(self) -> str:
        ready = self._ready()
        step, sections = ("pair", ready) if ready else ("close", self._finished())
        if not sections:
            return ""
        return f"{step} {sections[0].title[:12] if len(sections) == 1 else count(len(sections), 'section')}"

    def footer(self) -> list[str]:
        sections = self.event.sections.values()
        if all(section.closing for section in sections):
            return ["open", "prizes", "cash", "export", "fide", "print"]
        if any(section.has_begun for section in sections):
            return ["open", "next", "find", "paper", "phones", "hall", "print", "tick"]
        return ["open", "next", "arrivals", "setup", "fide", "import", "divide"]

    def is_of_use(self, action: str) -> bool:
        return action != "remove_section" or not self.section.entrants

    def do_open(self) -> None:
        self.screen.go_to_play(self.section.number)

    def do_tick(self) -> None:
        self.ticked ^= {self.section.number}
        self.grid.move("down")

    def do_next(self) -> Flow:
        if self._finished() and not self._ready():
            return next_step.close(self.screen, [section.number for section in self._finished()])
        if all(section.closing or pairing.is_played_out(section) for section in self.chosen):
            for section in self.chosen:
                require_played_on(section)
        return self.do_pair_all()

    def do_pair_all(self) -> Flow:
        meant = self._ready() or pairing.due_to_pair(self.chosen)
        return next_step.pair(self.screen, [section.number for section in meant])

    def do_setup(self) -> Flow:
        return self.screen.fill_in(form_for_all("Set-up of all sections", self.event), "setup.set")

    def do_edit(self) -> Flow:
        return self.screen.change_setup(setup_form(f"Set-up of {self.section.title}", self.section))

    def do_remove_section(self) -> Flow:
        return self.screen.perform("setup.remove_section", target=self.section.number)
