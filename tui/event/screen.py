"""An event's screen, and the actions that work on any of its tabs.

What only an action needs is imported by that action, so that the first paint does not wait for it.
"""

from typing import TYPE_CHECKING

from desk.action import Subject
from desk.event import EventDesk
from domain.basics.refusal import Refusal
from domain.basics.text import capital, count
from domain.club.posting import is_rated_as_played
from domain.formats import format_of, schedule_of
from domain.formats.format import NO_CHECK, NO_TRF
from domain.hall import breaks
from domain.model.event import Section
from domain.model.season import is_season
from domain.model.timetable import break_now
from domain.money.dues import takes_money
from domain.places import qualifying
from domain.rounds.status import status
from reports.table import Request
from store.clock import now
from tui import with_the_club
from tui.event.navigation import SectionedView
from tui.event.poster import Poster
from tui.event.section_bar import section_bar
from tui.flow import Flow, Job
from tui.hall.layout import clock_text
from tui.hall.publisher import Publisher
from tui.keys import Key
from tui.lines import Line, length, spread
from tui.phones.post import PhoneWatch
from tui.rounds import next_step, postponing
from tui.screen import Screen, Shell
from tui.setup.forms import setup_form

if TYPE_CHECKING:
    from tui.help import FirstSteps

_ONLY_WITH_SECTIONS = ("overview", "next_section", "previous_section", "pair_all", "move")


class EventScreen(SectionedView):
    scope = "Event"

    def __init__(self, app: Shell, file: EventDesk, start: int | None = None) -> None:
        super().__init__(app, file, start)
        self.publisher, self.phones, self._second = Publisher(self), PhoneWatch(file), now()
        self.poster = Poster(app, file, lambda notes: self.say(self.message, notes))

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
        if event.hall_break and (notice := breaks.notice(event)):
            clock.insert(0, (f"{notice}  ", "warn"))
        phones = [] if self.is_for_a_helper else self.phones.badge()
        return [(f" {event.setup.name}", "bold"), *about], [*phones, *clock, *self.saved()]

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

    def _next_label(self) -> str:
        """What n would do. Empty while results are missing."""
        if self.tab is self.overview:
            return self.overview.next_label()
        stage = self.section.current
        return next_step.label(self.section) if schedule_of(stage).is_due(stage) else ""

    def label(self, key: Key) -> str:
        section = self.section
        if key.name == "next":
            return self._next_label()
        if key.name in ("left_won", "right_won"):
            left, right = self.section_tabs.matches.sides()
            return f"{left if key.name == 'left_won' else right} won"
        if key.name == "leave" and not section.has_begun:
            return "remove"
        if key.name == "teams" and section.has_teams:
            return "boards"
        if key.name == "hold" and self.section_tabs.matches.is_held():
            return "release"
        if key.name == "divide":
            return "add section"
        if key.name == "adjourn":
            return "postpone" if is_season(section) else schedule_of(section.current).put_off.verb
        return section.conventions.gammon_name if key.name == "gammon" else key.label

    def in_the_menu(self, key: Key) -> str:
        if key.name == "next" and (step := self.label(key)):
            return capital(step)
        if key.name == "break":
            return "End the break, or move its end" if break_now(self.event) else "Give the whole hall a break"
        if key.name == "helper":
            return "Hand the desk back to the organiser" if self.is_for_a_helper else "Hand the desk to a helper"
        return super().in_the_menu(key)

    def in_sight(self, key: Key) -> bool:
        return key.game is None or any(section.conventions.game == key.game for section in self._meant())

    def is_of_use(self, action: str) -> bool:
        section, event = self.section, self.event
        tabs = self.section_tabs
        if action == "unpair":
            return self.would_do("rounds.unpair")
        of_use = {
            "next": section.closing or (len(event.people) > 1 and self._next_label()),
            "add": not section.closing,
            "draw": not section.closing and schedule_of(section.current).is_due(section.current),
            "stop": section.has_begun and not section.closing,
            "changes": section.closing or is_rated_as_played(section),
            "deadline": is_season(section) and self.would_do("rounds.deadline", typed={}),
            "inbox": self.file.has_inbox,
            "cash": takes_money(event) or any(part.setup.pool for part in event.sections.values()),
            "players": self.tab is not tabs.players,
            "matches": self.tab is not tabs.matches,
            "standings": self.tab is not tabs.standings,
            "log": self.tab is not self.log,
            "overview": self.tab is not self.overview,
            **dict.fromkeys(("clock", "break", "phones"), not event.is_closed),
            **dict.fromkeys(("check", "complaints"), any(meant.has_begun for meant in self._meant())),
            **dict.fromkeys(("paper", "print"), event.people),
        }
        return bool(of_use.get(action, True)) and super().is_of_use(action)

    def first_steps(self) -> "FirstSteps":
        from tui.event import first_steps

        return first_steps.of_a_round(self.section)

    def refusal(self, action: str) -> str:
        if action in _ONLY_WITH_SECTIONS and not self.event.is_divided:
            return "This event is one whole; S splits it, or adds a side event."
        if action == "fixtures" and not self.section_tabs.has_fixtures:
            return "Fixtures are for a round robin, groups or a league whose dates span more than a fortnight."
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
        changed = super().tick() | self.publisher.tick() | self.poster.tick() | self.phones.tick()
        last_second, self._second = self._second, now()
        clock_runs = bool(self.event.clock and self.event.clock.since)
        counting = clock_runs or (self.tab is self.section_tabs.players and self.section_tabs.players.counts_down())
        return changed or (counting and last_second != self._second)

    def warmed(self) -> None:
        from tui.site_watch import SiteWatch

        place = self.file.path.parent
        try:
            self.app.websites.setdefault(place, SiteWatch(place)).follow_if_wanted()
        except Refusal as refusal:
            self.say(str(refusal), warning=True)

    def is_slow(self) -> bool:
        players = self.section_tabs.players
        return self.tab is players and players.schedule.is_slow_to_refit(self.section.current)

    def returned(self, left: Screen) -> None:
        self.phones.look()
        self.file.follow()

    def closed(self) -> None:
        self.poster.finish()
        self.publisher.finish()

    def pasted(self, text: str) -> Flow:
        if self.tab not in (self.overview, self.section_tabs.players):
            return super().pasted(text)
        return self.take_in(text, self._import_into())

    def take_in(self, pasted: str, into: int | None) -> Flow:
        from tui.entries import lists

        return lists.review_and_import(self, pasted, into)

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
            yield from self.take_in(pasted, self.section.number)

    def do_import(self) -> Flow:
        from tui.entries import lists

        return lists.import_file(self, self._import_into())

    def do_next(self) -> Flow:
        self.file.refresh()
        if cut := qualifying.open_tie(self.section):
            from tui.setup import stages

            return stages.settle_the_cut(self, cut)
        return next_step.take(self)

    def do_postpone(self) -> Flow:
        return postponing.postpone(self, self.tab.subject(Subject.MATCH))

    def do_import_fixtures(self) -> Flow:
        from tui.dialogs.picker import LIST_ENDINGS, FilePicker
        from tui.entries import lists

        yield from lists.import_fixtures(self, (yield FilePicker("Import a fixture list", LIST_ENDINGS)))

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

    def do_website(self) -> Flow:
        from tui import website

        return website.choose(self, self.file.path.parent)

    def do_addresses(self) -> Flow:
        return with_the_club.players_addresses(self)

    def do_setup(self) -> Flow:
        if self.tab is self.overview:
            return self.overview.do_setup()
        title = f"Set-up of {self.section.title}" if self.event.is_divided else "Set-up"
        return self.change_setup(setup_form(title, self.section))

    def do_hall(self) -> Flow:
        from tui.hall.display import Hall

        self.closed()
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

    def do_break(self) -> Flow:
        from tui.hall import controls

        return controls.hall_break(self)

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
        yield Job("Rating", self.poster.finish)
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
