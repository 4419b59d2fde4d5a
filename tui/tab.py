"""A tab: one table with a cursor, and what the keys may do to its rows."""

from collections.abc import Iterator
from typing import Any

from desk.action import Subject
from domain.basics.refusal import Refusal
from domain.basics.text import begins, clean, matches
from reports.table import Table
from tui.dialogs.prompts import Find
from tui.dialogs.sorting import sort_menu
from tui.flow import Dialog, Flow
from tui.grid import Grid
from tui.keys import Key
from tui.lines import Line, paragraph


class Tab:
    title = ""
    #: The tab's part of the key table.
    scope = ""
    empty = ""
    #: The name of the report that the print menu starts on.
    report = ""
    strip_lines = 2
    #: On a wide screen the strip stands beside the table, unless the table has more use for the room.
    needs_width = False
    #: Whether a cursor on the first row stays there when the rows change, rather than following its row.
    holds_the_top = False

    def __init__(self) -> None:
        self.grid = Grid(self.identify)
        self._built: object = None
        #: Whether the cursor's row was taken away from elsewhere, so that the cursor is on one that nobody chose.
        self.has_slipped = False

    def identify(self, row: Any) -> object:
        return row

    def version(self) -> object:
        """A value that changes whenever the table has to be built again."""
        raise NotImplementedError

    def table(self) -> Table:
        raise NotImplementedError

    def sync(self) -> None:
        if self._built != self.version():
            marked = None if self.holds_the_top and self.grid.at == 0 else self.grid.marked
            self.grid.set(self.table(), marked)
            self._built = self.version()

    def move(self, key: str) -> bool:
        return self.grid.move(key)

    def is_faint(self, row: Any) -> bool:
        return False

    def body(self, room: int, height: int) -> list[Line]:
        if not self.grid.table.rows:
            return [[], *paragraph(self.empty, room - 2, "faint", "   ")]
        return self.grid.draw(room, height, self.is_faint)

    def strip(self, room: int, height: int) -> list[Line]:
        return []

    def corner(self) -> str:
        return ""

    def footer(self) -> list[str]:
        """The few actions that matter here."""
        return []

    def refusal(self, action: str) -> str:
        """Why an action makes no sense in this event, or an empty text. An action with a reason is not offered."""
        return ""

    def is_of_use(self, action: str) -> bool:
        """Whether an action would do anything just now. The menu leaves out those that would not."""
        return True

    def in_the_menu(self, key: Key) -> str:
        """What the menu calls an action, where it can say more than the help does."""
        return ""

    def row_title(self) -> str:
        """The menu's name for the cursor's row."""
        names = self.found_by(self.grid.row)[1] if self.grid.row is not None else []
        return next(filter(None, names), self.title)

    def subject(self, kind: Subject) -> int:
        """The number of the player, member or match that an action is done to."""
        raise NotImplementedError

    def claim(self, key: str, dialog: Dialog | None) -> Flow | None:
        """Sees every key first, and may take one that goes on from the keys before it."""
        return None

    def found_by(self, row: Any) -> tuple[int | None, list[str]]:
        """The number and the names that find a row."""
        columns = self.grid.table.columns
        return None, [column.text(row) for column in columns if column.elastic or column.key == "name"]

    def hits(self, query: str) -> Iterator[int]:
        """The positions of the rows that a search finds: from the cursor on, then from the top, loose matches last."""
        rows, start, typed = self.grid.table.rows, self.grid.at, clean(query)
        looser = []
        for at in (*range(start, len(rows)), *range(start)):
            number, names = self.found_by(rows[at])
            if typed.isdigit() and number is not None:
                if typed == str(number):
                    yield at
            elif any(begins(query, name) for name in names):
                yield at
            elif any(matches(query, name) for name in names):
                looser.append(at)
        yield from looser

    def go(self, at: int) -> None:
        self.grid.at = at

    def place(self) -> int:
        return self.grid.at

    def do_sort(self) -> Flow:
        if not self.grid.table.rows:
            raise Refusal("There is nothing to sort yet.")
        self.grid.sort((yield sort_menu(self.grid.unsorted, self.grid.order)))
        self.go(0)

    def find(self, lead: str = "") -> Flow:
        yield Find(self.place(), self.hits, self.go, lead)

    def do_find(self) -> Flow:
        return self.find()
