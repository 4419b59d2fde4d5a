"""The Standings and Crosstable tabs."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from domain.ranking.standings import Standing, Standings, standings
from domain.refusal import Refusal
from reports import players
from reports import standings as report
from reports.table import Request, Table, sentences
from store.journal_file import now
from tui.event.tab import EventTab
from tui.flow import Flow
from tui.lines import Line, paragraph

if TYPE_CHECKING:
    from tui.event.screen import EventScreen


class StandingsTab(EventTab):
    title = "Standings"
    scope = "Standings and crosstable"
    strip_lines = 4
    ranked: Standings

    def __init__(self, screen: "EventScreen") -> None:
        super().__init__(screen)
        #: An earlier round, or None for the standings as they are.
        self.through: int | None = None

    def identify(self, row: Standing) -> object:
        return row.number

    def version(self) -> object:
        return self.screen.file.version, self.through

    def sync(self) -> None:
        # From the top, the cursor watches the lead rather than one player.
        leading = self.grid.at == 0
        super().sync()
        self.grid.at *= not leading

    def table(self) -> Table:
        self.through = self.through if self.through and self.through < self._last() else None
        self.ranked = standings(self.event, self.through)
        self.empty = (
            "The event counts as not played, so it has no places." if self.event.closing else "Nobody is entered yet."
        )
        return self.shown()

    def shown(self) -> Table:
        return report.table(self.ranked)

    def _last(self) -> int:
        return self.event.closing.through if self.event.closing else self.event.paired

    def is_faint(self, row: Standing) -> bool:
        return row.card.player.left is not None

    def corner(self) -> str:
        if self.event.has_bracket or not self.grid.table.rows or not self.event.matches:
            return ""
        return f"‹ {report.when(self.ranked).replace(' results', '').replace(' result', '').replace('final, ', '')} ›"

    def strip(self, room: int, height: int) -> list[Line]:
        if self.grid.row is None or not self.event.matches:
            return []
        verdict, *workings = self.ranked.explain(self.grid.at)
        lines = paragraph(verdict, room - 1, "bold", " ")
        for working in workings:
            lines += [[]] * (height > 8) + paragraph(working, room - 1, "", " ")
        return lines + (self.histories((self.grid.row.number,), room, 1) if self.event.has_bracket else [])

    def footer(self) -> list[str]:
        return [
            "card",
            "earlier",
            "print",
            "prizes",
            *(["changes", "complaints"] if self.event.closing else ["next", "find"]),
        ]

    def refusal(self, action: str) -> str:
        return "A knockout has no common rounds." if action in ("earlier", "later") and self.event.has_bracket else ""

    def do_earlier(self) -> None:
        if (self.through or self._last()) <= 1:
            raise Refusal("There is no earlier round.")
        self.through = (self.through or self._last()) - 1

    def do_later(self) -> None:
        if self.through is None:
            raise Refusal("These are the latest standings.")
        self.through += 1

    def do_card(self) -> Flow:
        row = self.grid.chosen("There are no standings yet.")
        card = players.card(self.event, Request(now(), None, [str(row.number)]))
        return self.screen.view(replace(card, tables=[sentences(self.ranked.explain(self.grid.at)), *card.tables]))


class CrosstableTab(StandingsTab):
    title = "Crosstable"
    needs_width = True
    strip_lines = 2

    def shown(self) -> Table:
        return report.cross(self.ranked)

    def strip(self, room: int, height: int) -> list[Line]:
        own = self.histories((self.grid.row.number,), room, height) if self.grid.row else []
        key = [line for note in self.grid.table.notes for line in paragraph(note, room - 1, "faint", " ")]
        return own + key if len(own + key) <= height else key
