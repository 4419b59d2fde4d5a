"""The Standings and Crosstable tabs."""

from domain.basics.refusal import Refusal
from domain.formats import format_of, schedule_of
from domain.model.event import Stage
from domain.places.standings import Standing, Standings, are_level, result_lists, standings
from domain.rounds.pairing import is_played_out
from reports import wording
from reports.places import crosstable
from reports.places import standings as shown
from reports.table import Request, Table, sentences
from reports.teams import team_places
from store.clock import now
from tui.event_view import EventView, SectionTab
from tui.flow import Flow
from tui.grid import Grid
from tui.lines import Line, paragraph, paragraphs


class StandingsTab(SectionTab):
    title = "Standings"
    scope = "Standings and crosstable"
    report = "standings"
    strip_lines = 4
    # From the top, the cursor watches the lead rather than one player.
    holds_the_top = True
    ranked: Standings

    def __init__(self, screen: EventView, number: int) -> None:
        super().__init__(screen, number)
        #: An earlier round, or None for the standings as they are.
        self.through: int | None = None
        #: Which of the stages' and flights' own lists shows. None is the section's whole order.
        self._list: int | None = None

    def identify(self, row: Standing) -> object:
        return row.number

    def version(self) -> object:
        return self.screen.file.version, self.through, self._list

    def table(self) -> Table:
        self.through = self.through if self.through and self.through < self._last_round() else None
        self.ranked = self.rank()
        self.empty = "Nobody is entered yet."
        if self.section.closing:
            self.empty = f"The {self.section.noun} counts as not played, so it has no places."
        return self.laid_out()

    @property
    def stage(self) -> Stage:
        """The stage whose rounds ← → go through."""
        return self.section.ranked[-1]

    def _part_lists(self) -> list[Standings]:
        lists = result_lists(self.section)
        return lists if len(lists) > 1 else []

    def rank(self) -> Standings:
        lists = [] if self._list is None else self._part_lists()
        if self._list is not None and self._list < len(lists):
            return lists[self._list]
        self._list = None
        return standings(self.section, self.through)

    def laid_out(self) -> Table:
        return shown.table(self.ranked).with_whole_names(self.longest_name())

    def shown_part(self) -> Request:
        return Request(now(), self.through)

    def _has_rounds(self) -> bool:
        return schedule_of(self.stage).has_common_rounds

    def _last_round(self) -> int:
        closing = self.section.closing
        return closing.through if closing and self.stage is self.section.ranked[-1] else self.stage.paired

    def is_faint(self, row: Standing) -> bool:
        return row.card.entrant.left is not None

    def corner(self) -> str:
        if self._list is not None:
            return shown.list_title(self.ranked)
        if not (self._has_rounds() and self.grid.table.rows and self.section.has_begun):
            return ""
        return f"‹ {shown.when(self.ranked, brief=True)} ›"

    def strip(self, room: int, height: int) -> list[Line]:
        if self.grid.row is None or not self.section.has_begun:
            return []
        verdict, *workings = self.ranked.explain(self.grid.row.number)
        lines = paragraph(verdict, room - 1, "bold", " ")
        for working in workings:
            if height > 8:
                lines.append([])
            lines += paragraph(working, room - 1, "", " ")
        stage = self.ranked.part_of(self.grid.row).field.stage.lead
        return lines if stage.seating else lines + self.histories((self.grid.row.number,), room, 1, stage=stage)

    def footer(self) -> list[str]:
        return [
            "card",
            "list",
            "earlier",
            *(["go_on"] if self._top_is_tied() else []),
            *(["teams"] if self.section.has_teams or team_places.has_clubs(self.section) else []),
            "print",
            "prizes",
            *(["changes", "next", "complaints"] if self.section.closing else ["next", "find"]),
        ]

    def _top_is_tied(self) -> bool:
        rows, ranking = self.ranked.rows[:2], format_of(self.ranked.field.stage).ranking
        may_be_tied = len(rows) == 2 and not self.ranked.parts and self._list is None and is_played_out(self.section)
        return may_be_tied and are_level(rows, ranking) and not rows[0].ruling

    def refusal(self, action: str) -> str:
        if action == "list" and not shown.has_several_lists(self.section):
            return "There is only this list."
        if action in ("earlier", "later") and self._list is not None:
            return "This list is as it stands; f goes on to the whole order."
        return (wording.why_no_rounds(self.stage) or "") if action in ("earlier", "later") else ""

    def is_of_use(self, action: str) -> bool:
        of_use = {
            "teams": self.section.has_teams or team_places.has_clubs(self.section),
            "earlier": (self.through or self._last_round()) > 1,
            "later": self.through is not None,
        }
        return of_use.get(action, True)

    def do_list(self) -> None:
        self._list = 0 if self._list is None else self._list + 1
        self.through = None
        self.grid = Grid(self.identify)
        self.sync()
        self.report = "standings" if self._list is None else "results"

    def do_teams(self) -> Flow:
        build = team_places.boards if self.section.has_teams else team_places.of_clubs
        return self.screen.view(build(self.section, Request(now(), self.through)))

    def do_earlier(self) -> None:
        if (self.through or self._last_round()) <= 1:
            raise Refusal("There is no earlier round.")
        self.through = (self.through or self._last_round()) - 1

    def do_later(self) -> None:
        if self.through is None:
            raise Refusal("These are the latest standings.")
        self.through += 1

    def do_card(self) -> Flow:
        row = self.grid.chosen("There are no standings yet.")
        from tui.entries import card

        explanation = sentences(self.ranked.explain(row.number))
        return card.show(self.screen, self.section, row.number, [explanation], self.through)


class CrosstableTab(StandingsTab):
    title = "Crosstable"
    report = "crosstable"
    needs_width = True
    strip_lines = 2

    @property
    def stage(self) -> Stage:
        return [self.section.main, *crosstable.stages_with_one(self.section)][-1]

    def rank(self) -> Standings:
        return crosstable.ranked_for(self.stage, self.through)

    def laid_out(self) -> Table:
        return crosstable.table(self.ranked)

    def shown_part(self) -> Request:
        return Request(now(), self.through, stage=None if self.stage is self.section.current else self.stage.number)

    def refusal(self, action: str) -> str:
        return "The Standings tab has the other lists." if action == "list" else super().refusal(action)

    def strip(self, room: int, height: int) -> list[Line]:
        history = self.histories((self.grid.row.number,), room, height, stage=self.stage) if self.grid.row else []
        legend = paragraphs(self.grid.table.notes, room - 1, "faint", " ")
        return history + legend if len(history + legend) <= height else legend
