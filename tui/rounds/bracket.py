"""The Bracket tab: a flight as a tree, folded so that the cursor's round is always in view."""

from collections.abc import Iterator

from domain.basics.refusal import Refusal
from domain.basics.text import begins, matches
from domain.model.bracket import flight_matches
from domain.model.event import Stage
from domain.model.match import Feed, Match
from domain.rounds import result_words, results
from reports.render.cells import fit
from reports.render.text import line_label, tree_rows
from reports.rounds import tree
from reports.table import Table
from tui.event_view import EventView, SectionTab
from tui.grid import moved, scrolled
from tui.lines import Line, paragraph


class BracketTab(SectionTab):
    title = scope = "Bracket"
    empty = "Nothing is drawn yet. Press n for the draw, or D to type one in."
    report = "bracket"
    strip_lines = 1
    needs_width = True

    def __init__(self, screen: EventView, number: int) -> None:
        super().__init__(screen, number)
        self.id = self.top = 0

    def table(self) -> Table:
        return Table([], [])

    @property
    def drawn(self) -> dict[int, Match]:
        """The matches of every flight that there is a tree of."""
        return {match.id: match for flight in tree.shown_flights(self.section) for match in flight_matches(flight)}

    @property
    def is_drawn(self) -> bool:
        return bool(tree.shown_flights(self.section))

    @property
    def match(self) -> Match:
        """The cursor's match. Until the cursor has moved, that is the first open match, or else the final."""
        drawn = self.drawn
        if not drawn:
            raise Refusal("Nothing is drawn yet.")
        final = flight_matches(tree.shown_flights(self.section)[-1].lead)[-1]
        return drawn.get(self.id) or next((match for match in drawn.values() if not match.done), final)

    @property
    def flight(self) -> Stage:
        return self.section.stages[self.match.stage]

    def _column(self) -> list[int]:
        """The matches of the cursor's round, from the top of the tree down."""
        match = self.match
        lines = tree.lay_out(self.section, flight_matches(self.flight)[-1], match.round).lines
        return list(dict.fromkeys(line.match for line in lines if line.column == 0 and line.match))

    def move(self, key: str) -> bool:
        if not self.is_drawn or moved(key, 0, 1, 1) is None:
            return False
        column = self._column()
        self.id = column[moved(key, column.index(self.match.id), len(column), 4) or 0]
        return True

    def place(self) -> int:
        return self.match.id

    def go(self, at: int) -> None:
        self.id = at

    def hits(self, query: str) -> Iterator[int]:
        section = self.section
        latest_first = sorted(self.drawn.values(), key=lambda match: (match.done, -match.round))
        ids = (
            match.id
            for fits in (begins, matches)
            for match in latest_first
            if any(fits(query, section.name(number)) for number in match.players)
        )
        return iter(dict.fromkeys(ids))

    def body(self, room: int, height: int) -> list[Line]:
        if not self.is_drawn:
            return super().body(room, height)
        match = self.match
        final = flight_matches(self.flight)[-1]
        columns = max(2, min(final.round + 1, (room - 1) // (19 if room < 120 else 25)))
        round_before = match.round - 1 if columns > 2 else match.round
        first = max(1, min(round_before, final.round + 2 - columns))
        laid, size = tree.lay_out(self.section, final, first), min(30, (room - 1) // columns)
        rows = [line.row for line in laid.lines if line.match == match.id]
        for row in (rows[-1], rows[0]):
            self.top = scrolled(self.top, row, len(laid.lines), height - 1)
        if rows[-1] >= self.top + height - 1:
            self.top = min(rows[0], rows[-1] - height + 2)
        lines: list[Line] = [
            [(" " + "".join(fit(f" {heading}", size) for heading in laid.headings[:columns]), "faint")]
        ]
        for left, line, right in tree_rows(laid, size)[self.top : self.top + height - 1]:
            label, stroke = line_label(line, size - 1)
            style = "" if line.known else "faint"
            if line.match == match.id:
                stroke = stroke if label else stroke[1:]
                label, style = "▸" + label[1:], "cursor"
            drawn = [
                (" " + left, "faint"),
                (label, style),
                (stroke + right[: (columns - line.column - 1) * size + 1], "faint"),
            ]
            lines.append(drawn if line.column < columns else [(" " + left[: columns * size], "faint")])
        return lines

    def corner(self) -> str:
        if not self.is_drawn:
            return ""
        column = self._column()
        at = column.index(self.match.id)
        return f"{tree.flight_title(self.flight)}  ↑ {at} ↓ {len(column) - 1 - at} more"

    def strip(self, room: int, height: int) -> list[Line]:
        if not self.is_drawn:
            return []
        section, match = self.section, self.match
        if match.done and len(match.players) == 2:
            said = result_words.told(section, match, match.result)
        else:
            said = " v ".join(tree.awaited(section, match, side) for side in (0, 1))
            if match.board:
                said += f", table {match.board}"
        return paragraph(f"{results.where(section, match)}: {said}.", room - 1, "", " ")

    def refusal(self, action: str) -> str:
        return "A bracket keeps the order of its draw." if action == "sort" else ""

    def footer(self) -> list[str]:
        return ["earlier", "flight", "match", "next", "find", "print"]

    def do_earlier(self) -> None:
        feeds = [seat.match for seat in self.match.seats if isinstance(seat, Feed) and seat.take == "winner"]
        self.id = feeds[0] if feeds else self.match.id

    def do_later(self) -> None:
        onward = Feed("winner", self.match.id)
        self.id = next((match.id for match in self.drawn.values() if onward in match.seats), self.match.id)

    def do_flight(self) -> None:
        drawn, current = tree.shown_flights(self.section), self.flight
        if len(drawn) < 2:
            raise Refusal("No other flight is drawn yet.")
        in_flight = flight_matches(drawn[(drawn.index(current) + 1) % len(drawn)])
        self.id = next((match for match in in_flight if not match.done), in_flight[-1]).id
        self.id = next((id for id in self._column() if not self.drawn[id].done), self.id)

    def do_match(self) -> None:
        if self.match.is_bye:
            raise Refusal("A bye takes no result.")
        self.screen.go_to_match(self.match.id)
