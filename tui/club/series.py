"""The Series tab."""

from msgspec.structs import replace

from desk.action import Subject
from desk.setup.creating import series_final
from domain.basics.refusal import Refusal
from domain.basics.text import figure, listing
from domain.club import finals
from domain.club.bans import banned_until
from domain.club.records import Series
from domain.club.series import Total
from domain.formats.presets import SERIES_FINAL
from reports.club import records as club_reports
from reports.table import Table
from store.clock import now
from store.journal import folder
from tui.club.tab import ClubTab, ClubView
from tui.dialogs.choices import Menu, Option, Ticks
from tui.dialogs.form import Form
from tui.flow import Flow
from tui.lines import Line, paragraphs
from tui.new_event import create_event


class SeriesTab(ClubTab):
    title = scope = "Series"
    report = "series"
    strip_lines = 3

    def __init__(self, screen: ClubView) -> None:
        super().__init__(screen)
        #: Which series shows, counted back from the newest.
        self.back = 0

    def identify(self, row: Total) -> object:
        return row.member

    @property
    def series(self) -> Series:
        if not self.club.series:
            raise Refusal("The club has no series yet; a creates one.")
        return list(self.club.series.values())[(-1 - self.back) % len(self.club.series)]

    def version(self) -> object:
        return super().version(), self.back

    def table(self) -> Table:
        if not self.club.series:
            self.empty = "No series yet. Press a to sum points over several events."
            return Table([], [])
        self.empty = "None of its events is closed yet; v chooses them."
        return club_reports.series_table(self.club, self.series)

    def corner(self) -> str:
        return f"‹ {self.series.name[:28]} ›" if self.club.series else ""

    def strip(self, room: int, height: int) -> list[Line]:
        return paragraphs(self.grid.table.notes, room - 1, "faint", " ")

    def footer(self) -> list[str]:
        if not self.club.series:
            return ["add_series"]
        return ["final", "events", "edit_series", "add_series", "print", "earlier"]

    def is_of_use(self, action: str) -> bool:
        if action in ("earlier", "later"):
            return len(self.club.series) > 1
        needs_a_series = action in ("events", "edit_series", "final", "delete_series")
        return bool(self.club.series) or not needs_a_series

    def do_earlier(self) -> None:
        self.back += 1

    def do_later(self) -> None:
        self.back -= 1

    def do_add_series(self) -> Flow:
        form = Form.of("New series", finals.SERIES_FIELDS, Series(0, ""), ["name"])
        adding = self.screen.fill_in(form, "club.add_series", values=lambda typed: {"typed": typed, "events": {}})
        if (yield from adding):
            self.back = 0
            yield from self.do_events()

    def subject(self, kind: Subject) -> int:
        return self.series.number

    def do_events(self) -> Flow:
        series = self.series
        known = {id: Option(name, id) for id, name in series.events.items()}
        for posting in self.club.postings.values():
            known[posting.event_id] = Option(posting.name, posting.event_id, note=str(posting.date))
        for event in folder.events(self.screen.file.path.parent):
            if event.id:
                known[event.id] = Option(event.name, event.id, note=f"{event.date}  {event.preset}, {event.stage}")
        if not known:
            raise Refusal("The club has no events to choose from yet; v chooses them later.")
        latest_first = sorted(known.values(), key=lambda option: (option.note, option.text), reverse=True)
        chosen = yield Ticks(f"The events of {series.name}", latest_first, list(series.events))
        events = {id: known[id].text for id in chosen}
        yield from self.screen.perform("club.edit_series", series.number, typed={}, events=events)

    def _who_cannot_come(self, qualifiers: list[Option]) -> Flow:
        """Asks which qualifiers are absent. A banned one starts ticked, and counts as absent even if unticked."""
        bans, noted = list[int](), list[Option]()
        for option in qualifiers:
            if until := banned_until(self.club, option.value, now().date()):
                bans.append(option.value)
            noted.append(replace(option, note=f"banned until {until}") if until else option)
        names = listing(map(self.club.name, bans))
        lead = f"Banned, and so ticked: {names}. b on the Members tab pardons." if bans else "Enter alone if all can."
        ticked = yield Ticks("Who cannot come?", noted, bans, lead)
        return list(dict.fromkeys([*ticked, *bans]))

    def do_final(self) -> Flow:
        club, series = self.club, self.series

        def options(totals: list[Total]) -> list[Option]:
            return [
                Option(club.name(total.member), total.member, note=f"{figure(total.points)} points") for total in totals
            ]

        cut = finals.qualifying(club, series)
        if len(cut.certain + cut.tied) < 2:
            raise Refusal(f"{series.name} has fewer than two qualifiers so far.")
        absent = yield from self._who_cannot_come(options(cut.certain + cut.tied))
        ways = [Option("Leave a bye", False, "b"), Option("Take the next in line", True, "n")]
        next_in_line = bool(absent) and (yield Menu("Their places", ways, "They may still play the consolation."))
        if next_in_line:
            absent = finals.with_banned_reserves(club, series, absent, now().date())
        cut, chosen = finals.qualifying(club, series, absent if next_in_line else ()), list[int]()
        tie = Ticks("A tie across the cut", options(cut.tied), lead=f"There is room for {cut.room}. Tick who goes in.")
        while len(chosen) != cut.room:
            chosen = yield tie
            tie.error = f"Tick exactly {cut.room}."
        plan = series_final(club, series, SERIES_FINAL, absent, next_in_line, chosen)
        yield from create_event(self.screen.app, self.screen.file.path.parent, plan, "The final")
