"""An event's screen, and the actions that work on any of its tabs.

What only an action needs is imported by that action, so that the first paint does not wait for it.
"""

from desk.event import EventDesk
from domain.basics.text import count
from domain.formats import format_of, schedule_of
from domain.formats.format import NO_CHECK, NO_TRF
from domain.model.event import Section
from domain.places import qualifying
from domain.rounds.status import status
from reports.table import Request
from store.clock import now
from tui import with_the_club
from tui.event.navigation import SectionedView
from tui.event.section_bar import section_bar
from tui.flow import Flow, Job
from tui.hall.layout import clock_text
from tui.hall.publisher import Publisher
from tui.keys import Key
from tui.lines import Line, length, spread
from tui.phones.post import PhoneWatch
from tui.rounds import next_step
from tui.screen import Screen, Shell
from tui.setup.forms import setup_form

_ONLY_WITH_SECTIONS = ("overview", "next_section", "previous_section", "pair_all", "move")


class EventScreen(SectionedView):
    scope = "Event"

    def __init__(self, app: Shell, file: EventDesk, start: int | None = None) -> None:
        super().__init__(app, file, start)
        self.publisher, self.phones, self._second = Publisher(self), PhoneWatch(file), now()

    # What shows

    def heading(self) -> tuple[Line, Line]:
        event, section = self.event, self.section
        about: Line = [(f" · {status(section)}", "")]
        if self.tab is self.overview:
            about = [(f" · {count(len(event.sections), 'section')}", "")]
        elif event.is_divided:
            about = [(" · ", ""), (section.title, "key"), *about]
        clock: Line = []
        if event.clock:
            clock = [(f"{clock_text(event.clock.left(now()))}{'' if event.clock.since else ' paused'}  ", "key")]
        return [(f" {event.setup.name}", "bold"), *about], [*self.phones.badge(), *clock, *self.saved()]

    def tab_bar(self, room: int) -> Line:
        if self.tab is not self.overview:
            return super().tab_bar(room)
        corner = f"{self.overview.corner()} "
        return spread([(" ", ""), *section_bar(self.event, None, room - len(corner) - 2)], [(corner, "")], room)

    def top_rule(self, room: int) -> Line:
        if self.tab is self.overview or not self.event.is_divided:
            return super().top_rule(room)
        bar = section_bar(self.event, self.section, room - 2)
        return [("─", "faint"), *bar, ("─" * (room - 1 - length(bar)), "faint")]

    def footer(self) -> list[str]:
        return self.tab.footer() if self.tab is self.overview else [*self.tab.footer(), "next_section"]

    def label(self, key: Key) -> str:
        section = self.section
        if key.name == "next":
            if self.tab is self.overview:
                return self.overview.next_label()
            return next_step.label(section) if schedule_of(section.current).is_due(section.current) else ""
        if key.name in ("left_won", "right_won"):
            left, right = self.section_tabs.matches.sides()
            return f"{left if key.name == 'left_won' else right} won"
        if key.name == "leave" and not section.has_begun:
            return "remove"
        if key.name == "teams" and section.has_teams:
            return "boards"
        if key.name == "divide":
            return "add section"
        if key.name == "adjourn":
            return schedule_of(section.current).put_off.verb
        return section.conventions.gammon_name if key.name == "gammon" else key.label

    def refusal(self, action: str) -> str:
        if action in _ONLY_WITH_SECTIONS and not self.event.is_divided:
            return "This event is one whole; S splits it, or adds a side event."
        if action == "changes" and not self.section.setup.rated:
            return f"This {self.section.noun} is not rated; the set-up can change that."
        if action == "fide" and not any(section.conventions.colours for section in self._meant()):
            return "FIDE's lists and reports are for chess."
        if action == "export" and not any(format_of(section.main).trf for section in self._meant()):
            return NO_TRF
        if action == "check":
            stages = (stage for section in self._meant() for stage in section.leads)
            return "" if any(format_of(stage).check for stage in stages) else NO_CHECK
        return ""

    def _meant(self) -> list[Section]:
        """The sections that an action is for: the one on screen, or the overview's ticked ones, or else all."""
        return self.overview.chosen if self.tab is self.overview else [self.section]

    def tick(self) -> bool:
        changed, second = super().tick() | self.publisher.tick() | self.phones.tick(), self._second
        self._second = now()
        clock_runs = bool(self.event.clock and self.event.clock.since)
        counting = clock_runs or (self.tab is self.section_tabs.players and self.section_tabs.players.counts_down())
        return changed or (counting and second != self._second)

    def is_slow(self) -> bool:
        players = self.section_tabs.players
        return self.tab is players and players.schedule.is_slow_to_refit(self.section.current)

    def returned(self, left: Screen) -> None:
        self.phones.look()

    def closed(self) -> None:
        self.publisher.finish()

    def pasted(self, text: str) -> Flow:
        if self.tab not in (self.overview, self.section_tabs.players):
            return super().pasted(text)
        from tui.entries import lists

        return lists.review_and_import(self, text, self._import_into())

    def _import_into(self) -> int | None:
        return None if self.tab is self.overview else self.section.number

    # Actions

    def do_add(self) -> Flow:
        return self._at_the_desk(checking_in=False)

    def do_arrivals(self) -> Flow:
        return self._at_the_desk(checking_in=True)

    def _at_the_desk(self, checking_in: bool) -> Flow:
        from tui.entries import registration

        if pasted := (yield from registration.at_the_desk(self, checking_in)):
            from tui.entries import lists

            yield from lists.review_and_import(self, pasted, self.section.number)

    def do_import(self) -> Flow:
        from tui.entries import lists

        return lists.import_file(self, self._import_into())

    def do_next(self) -> Flow:
        self.file.refresh()
        if cut := qualifying.open_tie(self.section):
            from tui.setup import stages

            return stages.settle_the_cut(self, cut)
        return next_step.take(self)

    def do_pair_all(self) -> Flow:
        return self.overview.do_pair_all()

    def do_divide(self) -> Flow:
        from tui.setup import sections

        return sections.divide(self)

    def do_go_on(self) -> Flow:
        from tui.setup import stages

        return stages.choose(self)

    def do_draw(self) -> Flow:
        return next_step.type_draw(self)

    def do_stop(self) -> Flow:
        if (yield from with_the_club.close(self, "setup.stop", [self.section.number])):
            self.go_to_play()

    def do_addresses(self) -> Flow:
        return with_the_club.players_addresses(self)

    def do_setup(self) -> Flow:
        if self.tab is self.overview:
            return self.overview.do_setup()
        title = f"Set-up of {self.section.title}" if self.event.is_divided else "Set-up"
        return self.change_setup(setup_form(title, self.section))

    def do_hall(self) -> Flow:
        from tui.hall.display import Hall

        self.publisher.finish()
        return self.app.open(Hall(self.app, self.file, sorted(self.overview.ticked)))

    def do_phones(self) -> Flow:
        from tui.phones import starting

        try:
            yield from starting.serve_or_stop(self)
        finally:
            self.phones.look()

    def do_inbox(self) -> Flow:
        from tui.phones.inbox import InboxScreen

        return self.app.open(InboxScreen(self.app, self.file.inbox, self.publisher))

    def do_clock(self) -> Flow:
        from tui.hall import controls

        return controls.clock(self)

    def do_complaints(self) -> Flow:
        from tui.rounds import complaints

        return complaints.hear(self)

    def do_prizes(self) -> Flow:
        from tui.money import prizes

        return prizes.show(self)

    def do_cash(self) -> Flow:
        from tui.money.cash import CashScreen

        return self.app.open(CashScreen(self.app, self.file))

    def do_changes(self) -> Flow:
        from reports.club import ratings

        section = self.section
        report = yield Job("Rating", lambda: ratings.event_changes(self.file.club(), section, Request(now())))
        yield from self.view(report)

    def do_export(self) -> Flow:
        from tui.fide import rating_report

        return rating_report.export(self, self._meant())

    def do_fide(self) -> Flow:
        from tui.fide import menu

        return menu.choose(self, self._meant())

    def do_check(self) -> Flow:
        from tui.fide import check

        self.file.refresh()
        return check.check_pairings(self, self._meant())

    def do_paper(self) -> Flow:
        from tui.hall import printing

        sections = self.overview.chosen if self.tab is self.overview else list(self.event.sections.values())
        return printing.the_round(self, sections)

    def do_print(self) -> Flow:
        from tui.hall import printing

        return printing.choose_and_print(self, self._meant())
