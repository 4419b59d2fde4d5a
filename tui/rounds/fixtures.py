"""The Fixtures tab: a season's matches by the calendar."""

from pathlib import Path

from desk.action import Subject
from domain.basics.text import slug
from domain.model.match import Match
from domain.rounds import fixtures as season
from domain.rounds.appointments import named
from reports import output, wording
from reports.rounds import fixtures
from reports.table import Request, Table
from store import disk
from store.clock import now
from tui.dialogs.choices import Menu, Option, name_options
from tui.event_view import SectionTab
from tui.flow import Flow
from tui.lines import Line, paragraph, paragraphs


class FixturesTab(SectionTab):
    title = scope = "Fixtures"
    report = "fixtures"
    needs_width = True

    def identify(self, row: Match) -> object:
        return row.id

    def table(self) -> Table:
        return fixtures.table(self.section, fixtures.in_order(self.section))

    @property
    def match(self) -> Match:
        match: Match = self.grid.chosen("Nothing is paired yet; n pairs.")
        return match

    def subject(self, kind: Subject) -> int:
        return self.match.id

    def found_by(self, row: Match) -> tuple[int | None, list[str]]:
        return None, [self.event.name(number) for number in row.players]

    def row_title(self) -> str:
        return " v ".join(self.found_by(self.grid.row)[1]) if self.grid.row else self.title

    def is_faint(self, row: Match) -> bool:
        return row.done

    def corner(self) -> str:
        return fixtures.tally(self.section)

    def strip(self, room: int, height: int) -> list[Line]:
        planned = fixtures.when_and_where(self.section, self.match)
        was = f"postponed from {planned.was_on}" if planned.was_on else ""
        about = wording.joined(named(self.section, self.match), f"round {self.match.round}", planned.venue, was)
        twice = [season.told_double(self.event, *booking) for booking in season.double_bookings(self.section)]
        return paragraph(about, room - 1, "faint", " ")[:1] + paragraphs(twice, room - 1, "warn", " ")

    def footer(self) -> list[str]:
        return ["match", "schedule", "postpone", "calendar", "import_fixtures", "find"]

    def is_of_use(self, action: str) -> bool:
        return not (self.match.done and action == "postpone")

    def do_match(self) -> None:
        self.screen.go_to_match(self.match.id)

    def do_schedule(self) -> Flow:
        return self.screen.ask_and_perform("rounds.played" if self.match.done else "rounds.schedule")

    def do_calendar(self) -> Flow:
        from desk.hall.printing import report_to_print
        from reports.catalogue import EVENT_REPORTS

        section, names = self.section, {number: self.section.name(number) for number in self.section.entrants}
        chosen = yield Menu("A calendar for", [Option("Everyone", None), *name_options(names)], search=True)
        subjects = [] if chosen is None else [f"#{chosen}"]
        request = Request(now(), subjects=subjects)
        report = report_to_print(self.screen.file.path, EVENT_REPORTS["fixtures"], "ics", [section], request)
        calendar = output.render(report, "ics")[0]

        def write(path: Path) -> list[str]:
            disk.write_output(path, calendar)
            return []

        ending = f"-{slug(f'{self.screen.file_label([section])} {report.title}')}.ics"
        yield from self.screen.hand_out("Writing", ending, write)
