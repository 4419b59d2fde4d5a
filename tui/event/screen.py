"""An event's screen, and the actions that work on any of its tabs."""

from typing import TYPE_CHECKING, Any

from domain.event import Event
from domain.facts import Paired, PlayerChanged, ResultSet
from domain.formats import format_of
from domain.operations import closing, pairing, setup
from domain.progress import stage
from reports import aftermath, ratings
from reports.table import Request
from store.files import EventFile
from store.journal_file import now
from tui.desk import Desk, LogTab
from tui.event import complaints, hall_desk, next_step, printing, registration
from tui.event.bracket import BracketTab
from tui.event.matches import MatchesTab
from tui.event.players import PlayersTab
from tui.event.publisher import Publisher
from tui.event.setup import prize_form, setup_form
from tui.event.standings import CrosstableTab, StandingsTab
from tui.flow import Flow, Job
from tui.hall import Hall
from tui.hall_layout import clock_text
from tui.keys import Key
from tui.lines import Line

if TYPE_CHECKING:
    from tui.app import Rondel


class EventScreen(Desk[Event]):
    scope = "Event"
    file: EventFile

    def __init__(self, app: "Rondel", file: EventFile) -> None:
        self.file = file
        self.players, self.matches, self.standings = PlayersTab(self), MatchesTab(self), StandingsTab(self)
        self.cross = BracketTab(self) if format_of(self.event).knockout else CrosstableTab(self)
        super().__init__(app, file, [self.players, self.matches, self.standings, self.cross, LogTab(file)])
        self.publisher, self._second = Publisher(self), now()
        self.go_to_play()

    @property
    def event(self) -> Event:
        return self.file.state

    def go_to_play(self) -> None:
        """Opens where the event's state calls for."""
        self.tab = self.standings if self.event.closing else self.matches if self.event.matches else self.players
        self.matches.go_to_first_open()

    def heading(self) -> tuple[Line, Line]:
        event = self.event
        clock = (
            [(f"{clock_text(event.clock.left(now()))}{' paused' * (not event.clock.since)}  ", "key")]
            if event.clock
            else []
        )
        return [(f" {event.setup.name}", "bold"), (f" · {stage(event)}", "")], [*clock, *self.saved()]

    def label(self, key: Key) -> str:
        if key.action == "next":
            return next_step.label(self.event) if next_step.is_due(self.event) else ""
        if key.action == "leave" and not self.event.matches:
            return "remove"
        return self.event.setup.gammon_name if key.action == "gammon" else key.label

    def refusal(self, action: str) -> str:
        event = self.event
        if action == "changes" and not event.setup.rated:
            return "This event is not rated; the set-up can change that."
        if action == "draw" and not format_of(event).knockout:
            return "Only a knockout has a draw to type in."
        if action == "export" and not format_of(event).trf:
            return "Only a chess Swiss or a round robin can be written as a TRF."
        return ""

    def tick(self) -> bool:
        changed, second = super().tick() | self.publisher.tick(), self._second
        self._second = now()
        counting = bool(self.event.clock and self.event.clock.since) or (
            self.tab is self.players and self.players.counts_down()
        )
        return changed or (counting and second != self._second)

    def is_slow(self) -> bool:
        """In a large field that is paired in advance, a change to one player re-plans every round."""
        event = self.event
        return (
            self.tab is self.players and len(event.players) > 200 and bool(event.matches) and not format_of(event).swiss
        )

    def closed(self) -> None:
        self.publisher.finish()

    def pasted(self, text: str) -> Flow:
        yield from self.players.import_pasted(text) if self.tab is self.players else super().pasted(text)

    def show_undone(self, facts: list[Any]) -> None:
        results = [fact for fact in facts if isinstance(fact, ResultSet)]
        if results and self.tab is self.matches:
            self.matches.go_to_match(results[0].match)
        elif any(isinstance(fact, Paired) for fact in facts) and self.tab is self.matches:
            self.go_to_play()
        elif isinstance(facts[0], PlayerChanged) and self.tab is self.players:
            self.players.grid.go_to(facts[0].player)

    def do_players(self) -> None:
        self.tab = self.players

    def do_matches(self) -> None:
        self.tab = self.matches

    def do_standings(self) -> None:
        self.tab = self.standings

    def do_cross(self) -> None:
        self.tab = self.cross

    def do_log(self) -> None:
        self.tab = self.tabs[-1]

    def do_back(self) -> None:
        if len(self.app.stack) == 1:
            from tui.home import Home

            self.app.stack.insert(0, Home(self.app, self.file.path.parent))
        super().do_back()

    def do_add(self) -> Flow:
        return registration.at_the_desk(self.players, checking_in=False)

    def do_next(self) -> Flow:
        return next_step.take(self)

    def do_draw(self) -> Flow:
        return next_step.type_draw(self)

    def do_unpair(self) -> Flow:
        if (yield from self.act(pairing.unpair)):
            self.go_to_play()

    def do_stop(self) -> Flow:
        if (yield from self.act(lambda event: closing.emergency_stop(event, now()))):
            self.go_to_play()

    def do_setup(self) -> Flow:
        return self.edit(setup_form("Set-up", self.event.setup), setup.change_setup)

    def do_hall(self) -> Flow:
        self.publisher.finish()
        return self.app.open(Hall(self.app, self.file))

    def do_clock(self) -> Flow:
        return hall_desk.clock(self)

    def do_announce(self) -> Flow:
        return hall_desk.announce(self)

    def do_complaints(self) -> Flow:
        return complaints.hear(self)

    def do_prizes(self) -> Flow:
        while (yield from self.view(aftermath.prizes(self.event, Request(now())), e="change the prizes")) == "e":
            yield from self.edit(prize_form(self.event.setup), setup.change_setup)

    def do_changes(self) -> Flow:
        event = self.event
        report = yield Job(
            "Rating", lambda: ratings.event_changes(self.file.club(), event.id, event.setup.name, Request(now()))
        )
        yield from self.view(report)

    def do_export(self) -> Flow:
        from store import trf_export

        return self.hand_out("Exporting", ".trf", lambda path: trf_export.export(self.event, path))

    def do_print(self) -> Flow:
        return printing.choose_and_print(self)
