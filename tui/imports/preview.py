"""The whole reading of a list or a log, as one page that scrolls."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.basics.change import Change, Difference
from domain.basics.refusal import Refusal
from domain.model.who_is_who import WhoIsIt
from reports.entries.differences import differences_table
from reports.render.cells import width
from reports.table import Column
from store.imports.reading import Reading
from tui.flow import Answer, Dialog
from tui.grid import Scroll, fit_columns
from tui.lines import Line, paragraph, paragraphs

_MEASURED = 200
#: More bad rows than this would push the columns off the first page, so the rest come last.
_PROBLEMS_FIRST = 3
_PROBLEMS_LAST = 200


def _drawer(columns: Sequence[Column], rows: Sequence[Any], room: int) -> tuple[Line, Callable[[Any], Line]]:
    """A table's line of headings, and a function that draws a row, since a log is too long to lay out whole."""
    headings = [column.title for column in columns]
    texts = [headings, *([column.text(row) for column in columns] for row in rows[:: 1 + len(rows) // _MEASURED])]
    layout = fit_columns(columns, [max(map(width, cells)) for cells in zip(*texts, strict=True)], room + 2, 2)

    def line(row: Any) -> Line:
        return [(layout.row([column.text(row) for column in columns]), "")]

    return [(layout.row(headings), "faint")], line


class ReadingPreview(Dialog):
    """The preview, which answers with `enter` or one of `keys`. `outcome` is what accepting would do, or why not."""

    width = 100

    def __init__(self, title: str, reading: Reading, outcome: Change | Refusal, keys: Mapping[str, str]) -> None:
        self.title, self.reading, self.outcome, self.keys = title, reading, outcome, keys
        self._cells, self._rows = reading.shown()
        self._origin, self._left_out = reading.origin(), reading.left_out()
        self._is_in_doubt = bool(reading.doubt) or isinstance(outcome, WhoIsIt)
        self._scroll, self._room = Scroll(last_top=0), 0

    def _warnings(self) -> list[str]:
        problems = self.reading.problems
        said = problems[:_PROBLEMS_FIRST]
        if len(problems) > _PROBLEMS_FIRST:
            said.append(f"{len(problems) - _PROBLEMS_FIRST} more bad rows are named at the end.")
        if isinstance(self.outcome, Change):
            # A question about one difference is marked in the list of changes.
            questions = [ask.text for ask in self.outcome.questions if not isinstance(ask.about, Difference)]
            said += [f"{question} Enter says yes." for question in questions]
            said += self.outcome.notes[:_PROBLEMS_LAST]
        return said

    def press(self, key: str) -> Answer | None:
        if key in ("enter", "y"):
            if isinstance(self.outcome, Refusal) and not self._is_in_doubt:
                raise Refusal("It cannot be imported as it is read now; change the reading, or press esc.")
            return Answer("enter")
        if key in self.keys:
            return Answer(key)
        self._scroll.press(key)
        return None

    def _outcome_lines(self, room: int) -> list[Line]:
        if isinstance(self.outcome, Refusal):
            return paragraph(str(self.outcome), room, "warn")
        return paragraph(f"If accepted: {self.outcome.text}", room, "bold")

    def _change_lines(self, room: int) -> list[Line]:
        if isinstance(self.outcome, Refusal) or not self.outcome.differences:
            return []
        changes = differences_table(self.outcome)
        headings, line = _drawer(changes.columns, changes.rows, room)
        return [[], headings, *map(line, changes.rows)]

    def _column_lines(self, room: int) -> list[Line]:
        """A table of the columns that are read, and as what."""
        reading = self.reading
        read = [column for column in reading.columns if reading.field_of(column)]
        if not read:
            return []
        columns = [
            Column("Column", lambda at: reading.table.headings[at][:24] or at + 1),
            Column("Read as", reading.read_as),
            Column("Values", reading.samples, elastic=True),
        ]
        headings, line = _drawer(columns, read, room)
        return [[], headings, *map(line, read)]

    def _lay_out(self, room: int) -> None:
        reading = self.reading
        head = self._outcome_lines(room) + paragraph(self._origin, room)
        # The list of changes may be pages long, so what could be missed comes before it.
        head += paragraphs(self._warnings(), room, "warn") + paragraphs(self._left_out, room)
        head += self._change_lines(room) + self._column_lines(room)
        names = reading.name_headings
        columns = [
            Column(heading, cell, "<", 0 if heading in names else at, elastic=heading in names)
            for at, (heading, cell) in enumerate(self._cells.items())
        ]
        headings, self._line = _drawer(columns, self._rows, room)
        self._head = [*head, [], headings] if self._rows else head
        self._foot = paragraphs(reading.problems[_PROBLEMS_FIRST:_PROBLEMS_LAST], room, "warn")
        if len(reading.problems) > _PROBLEMS_LAST:
            self._foot.append([(f"And {len(reading.problems) - _PROBLEMS_LAST} more.", "warn")])
        self._room = room

    def _line_at(self, at: int) -> Line:
        row = at - len(self._head)
        if row < 0:
            return self._head[at]
        return self._line(self._rows[row]) if row < len(self._rows) else self._foot[row - len(self._rows)]

    def draw(self, room: int, height: int) -> list[Line]:
        if room != self._room:
            self._lay_out(room)
        return self._scroll.draw(self._line_at, len(self._head) + len(self._rows) + len(self._foot), height)

    def hints(self) -> list[tuple[str, str]]:
        if self._is_in_doubt:
            accept = [("enter", "answer")]
        elif isinstance(self.outcome, Refusal):
            accept = []
        else:
            accept = [("enter", "import good rows" if self.reading.problems else "import")]
        return [*accept, *self.keys.items(), ("↑ ↓", "scroll"), ("esc", "cancel")]
