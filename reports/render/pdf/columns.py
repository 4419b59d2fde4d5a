"""How wide a table's columns are, measured in multiples of the type's size."""

from reports.render.cells import plain
from reports.render.pdf.fonts import BOLD, REGULAR
from reports.render.pdf.paper import wrapped
from reports.render.pdf.scripts import measure
from reports.table import Column, Table

#: A box to write in, with the gap to the next.
BOX = 3.1
HEADING = 0.62
_GAP, _SMALL = 0.6, 0.72
#: The width at which a name or a sentence wraps, so as not to shrink the whole sheet.
_LONGEST_ON_A_WALL, _LONGEST = 17.0, 11.0
#: The columns that a player looks for on a wall, which are set in bold.
_STRONG = ("board", "table", "rank", "points")


def _is_small(column: Column) -> bool:
    """Whether a wall has the column in small type. Tie-breaks are read from close by, and leave room to names."""
    return column.minor or column.key == "criterion"


class Columns:
    def __init__(self, table: Table, wall: bool) -> None:
        self.table, self.columns = table, table.columns
        self.body = [[plain(column.text(row)) for column in table.columns] for row in table.rows]
        is_heading = [table.is_heading(row) for row in table.rows]
        #: Whether some rows head others. Where all do, as in a list of teams alone, none stands out.
        self.has_teams = any(is_heading) and not all(is_heading)
        self.headings = [heads and self.has_teams for heads in is_heading]
        self.fonts = [BOLD if wall and column.key in _STRONG else REGULAR for column in table.columns]
        self.scales = [_SMALL if wall and _is_small(column) else 1.0 for column in table.columns]
        self.heading = HEADING if wall else 0.8
        longest = _LONGEST_ON_A_WALL if wall else _LONGEST
        # Each column's width: with nothing wrapped, with long texts wrapped, and with names on two lines.
        self._whole, self._usual, self._tight = list[float](), list[float](), list[float]()
        for at, column in enumerate(table.columns):
            texts = {row[at] for row in self.body}
            bold = [measure(row[at], BOLD) for row, heads in zip(self.body, self.headings, strict=True) if heads]
            whole = max(self._widest(at, column, texts), max(bold, default=0) * self.scales[at])
            words = {word for text in texts for word in text.split()} if wall and column.elastic else texts
            self._whole.append(whole)
            self._usual.append(min(whole, longest) if column.elastic else whole)
            self._tight.append(min(self._usual[-1], max(self._widest(at, column, words), whole * 0.58)))

    def _widest(self, at: int, column: Column, texts: set[str]) -> float:
        if column.boxes:
            widths = [len(text.split()) * BOX for text in texts]
        else:
            widths = [measure(text, self.fonts[at]) * self.scales[at] for text in texts]
        return max([measure(column.title, BOLD) * self.heading, *widths])

    def least(self, tight: bool = False) -> float:
        """The least width that the table needs. With `tight`, names take two lines."""
        return sum(self._tight if tight else self._usual) + _GAP * len(self.columns)

    def spread(self, room: float) -> tuple[list[float], float]:
        """The columns' widths when they are spread over `room`, and the gap between them."""
        widths = list(self._usual if room >= self.least() - 0.001 else self._tight)
        elastic = [at for at, column in enumerate(self.columns) if column.elastic]
        spare = room - sum(widths) - _GAP * len(widths)
        wanted = sum(self._whole[at] - widths[at] for at in elastic)
        if wanted and spare > 0:
            for at in elastic:
                widths[at] += (self._whole[at] - widths[at]) * min(1, spare / wanted)
        spare = max(0, spare - wanted)
        # Room goes between the columns first, so that names stay near their figures.
        if self.table.paper == "list":
            wider = min(2.6, spare / (len(widths) + len(elastic)))
        else:
            wider = min(0.4, spare / len(widths))
        for at in elastic:
            widths[at] += (spare - wider * len(widths)) / len(elastic)
        return widths, _GAP + wider

    def lines(self, row: list[str], at: int, widths: list[float]) -> list[str]:
        if not self.columns[at].elastic:
            return [row[at]]
        return wrapped(row[at], widths[at] / self.scales[at], self.fonts[at])

    def depths(self, widths: list[float]) -> list[int]:
        """How many lines each row takes."""
        short = [at for at, width in enumerate(widths) if width < self._whole[at] - 0.001]
        return [max((len(self.lines(row, at, widths)) for at in short), default=1) for row in self.body]
