"""The list on the Matches tab: which round shows, and where the cursor is."""

from collections.abc import Iterator, Mapping
from functools import partial

from domain.basics.refusal import Refusal
from domain.basics.text import begins
from domain.formats import schedule_of
from domain.hall.calls import matches_now, stage_matches, waits
from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.progress import adjourned_anywhere, in_play, unfinished
from domain.model.setup import MAIN
from domain.model.timetable import why_early
from domain.places.standings import stage_title
from domain.rounds import chess960
from domain.rounds.pairing import is_played_out
from domain.schedules.schedule import Schedule
from reports import wording
from reports.render.cells import fit
from reports.rounds import pairings
from reports.table import Request, Table
from store.clock import now
from tui.event_view import EventView, SectionTab
from tui.lines import Line, paragraph, with_foot


def _pages(stage: Stage) -> range:
    """The rounds of a stage that ← → go through. A bracket is one list."""
    return range(1, stage.paired + 1) if stage.seating or not stage.matches else range(1, 2)


class MatchList(SectionTab):
    title = scope = "Matches"
    report = "pairings"
    empty = "Nothing is paired yet. Press n when the players are in."

    def __init__(self, screen: EventView, number: int) -> None:
        super().__init__(screen, number)
        self._stage, self.round, self.only_missing = MAIN, 1, False
        #: The match under the cursor, as it was when the cursor got there.
        self._seen: Match | None = None
        self._all: list[Match] = []

    def identify(self, row: Match) -> object:
        return row.id

    def version(self) -> object:
        return self.screen.file.version, self._stage, self.round, self.only_missing

    @property
    def stage(self) -> Stage:
        """The stage on screen."""
        stage = self.section.stages.get(self._stage)
        return stage if stage and (stage.matches or stage is self.section.main) else self.section.current

    @property
    def schedule(self) -> Schedule:
        return schedule_of(self.stage)

    def table(self) -> Table:
        section, stage = self.section, self.stage
        self.round = max(1, min(self.round, stage.paired))
        self._all = self.schedule.at_the_desk(stage, stage_matches(stage), self.round).matches
        # The cursor's row stays even if another desk finishes it, so that the cursor does not move.
        kept = self._seen and (self._seen.of_teams.match if self._seen.of_teams else self._seen.id)
        shown = [match for match in self._all if not match.done or match.id == kept] if self.only_missing else self._all
        return pairings.table(section, shown or self._all)

    @property
    def match(self) -> Match:
        match: Match = self.grid.chosen("Nothing is paired yet; n pairs.")
        return match

    def _rows(self, section: Section) -> Mapping[int, Match]:
        """Every match that the tab can show, by id."""
        return matches_now(section)

    def _takes_a_key(self, row: Match) -> bool:
        return not row.done

    def _arrive(self) -> None:
        self._seen = self.grid.row

    def move(self, key: str) -> bool:
        moved = super().move(key)
        if moved:
            self._arrive()
        return moved

    def go(self, at: int) -> None:
        self.grid.at = min(at, max(0, len(self.grid.table.rows) - 1))
        self._arrive()

    def go_to_match(self, id: int) -> None:
        self._stand_on(id)

    def _stand_on(self, id: int) -> None:
        """Puts the cursor on the row with this id, in whatever round. Unlike `go_to_match`, never on a board of it."""
        if id in self._rows(self.section):
            self._seen = self._rows(self.section)[id]
            self._stage, self.round = self.event.stage_of(id).lead.key, self._seen.round
            if self.only_missing:
                # The row may have been hidden.
                self._built = None
            self.sync()
            self.grid.go_to(id)
        self._arrive()

    def go_to_first_open(self) -> None:
        stage = next(filter(unfinished, in_play(self.section)), self.section.current)
        self._show_round(stage, schedule_of(stage).desk_round(stage))
        if (held := adjourned_anywhere(self.section)) and not unfinished(stage) and is_played_out(self.section):
            self.go_to_match(held[0].id)

    def shown_part(self) -> Request:
        has_rounds = self.section.has_begun and self.schedule.has_common_rounds
        is_earlier = self.stage is not self.section.current
        return Request(now(), self.round if has_rounds else None, stage=self.stage.number if is_earlier else None)

    def _show_round(self, stage: Stage, round: int) -> None:
        self._stage, self.round = stage.key, round
        self.sync()
        rows = list(enumerate(self.grid.table.rows))
        put_off = next((at for at, match in rows if match.is_adjourned), 0)
        self.go(next((at for at, match in rows if self._takes_a_key(match)), put_off))

    def remoteness(self, query: str, at: int) -> tuple[bool, ...]:
        match = self.grid.table.rows[at]
        return not any(begins(query, name) for name in self.found_by(match)[1]), match.done, match.waiting

    def hits(self, query: str) -> Iterator[int]:
        # A bracket lists its latest results first, and the latest at a table is the one that is meant.
        rows = super().hits(query) if self.stage.seating else sorted(super().hits(query))
        return iter(sorted(rows, key=partial(self.remoteness, query)))

    def found_by(self, row: Match) -> tuple[int | None, list[str]]:
        return row.board, [self.event.name(number) for number in row.players]

    def is_faint(self, row: Match) -> bool:
        return row.waiting or (row.done and (row.is_bye or bool(row.seats)))

    def corner(self) -> str:
        tally = self.schedule.tally([match for match in self._all if not match.is_bye], self.round, self.only_missing)
        is_earlier = self.stage is not self.section.current
        return f"{fit(stage_title(self.stage), 12).rstrip()}: {tally}" if is_earlier else tally

    def body(self, room: int, height: int) -> list[Line]:
        terms = wording.joined(wording.round_time(self.stage, self.round), wording.conventions(self.stage))
        if wording.is_duplicate(self.stage):
            terms += " · type 2-0,0-1"
        if not terms or not self._all or height < 12 or not self.schedule.has_common_rounds:
            return super().body(room, height)
        foot = paragraph(terms, room, "faint", "   ")
        lines = super().body(room, height - len(foot))
        return with_foot(lines, foot, height)

    def strip(self, room: int, height: int) -> list[Line]:
        match = self.grid.row
        if match is None:
            return []
        lines = self.histories(match.players, room, height, match.id, self.stage)
        if match.positions:
            positions = [
                f"game {game}: {number} {chess960.position(number)}" for game, number in sorted(match.positions.items())
            ]
            lines = [[(f" Chess960, {', '.join(positions)}", "accent")], *lines]
        if wait := waits(self.event).get(match.id):
            lines = [[(f" Waits for {wait.told}.", "warn")], *lines]
        elif match.waiting and (why := why_early(self.section.stages[match.stage], match)):
            lines = [[(f" The match {why}.", "warn")], *lines]
        return lines

    def do_missing(self) -> None:
        self.only_missing, self._seen = not self.only_missing, None
        self._show_round(self.stage, self.round)
        self.screen.say("Only the missing results show; v shows all." if self.only_missing else "All matches show.")

    def _turn(self, step: int) -> None:
        pages = [(stage, round) for stage in self.section.begun for round in _pages(stage)]
        here = (self.stage, self.round if self.stage.seating else 1)
        at = pages.index(here) + step if here in pages else 0
        if at < 0:
            raise Refusal("This is the first round.")
        if at >= len(pages):
            if self.schedule.has_common_rounds:
                raise Refusal(f"Round {self.stage.paired + 1} is not paired.")
            raise Refusal("Nothing later is paired.")
        self._show_round(*pages[at])

    def do_earlier(self) -> None:
        self._turn(-1)

    def do_later(self) -> None:
        self._turn(1)
