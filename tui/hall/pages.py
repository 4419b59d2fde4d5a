"""The hall display's pages: a long table in several columns, and as much of a bracket as fits."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.text import shortened
from domain.model.bracket import flight_matches
from domain.model.event import Stage
from reports.hall.display import Flight, HallList
from reports.render.cells import fit, width
from reports.render.text import line_label, tree_rows
from reports.rounds import tree
from reports.table import Branch, Column, Table
from tui.grid import Layout, fit_columns
from tui.hall.layout import centred, title_rule
from tui.lines import Line, cropped

_USUAL_NAME, _STUMP = 22, 7
#: Colour has one meaning in the lists: it marks the table that somebody is called to.
_WHERE_TO_GO = ("table", "board")
_BRANCH_WIDTHS = (15, 28)


class Page(Struct, frozen=True):
    title: str
    lines: list[Line]
    #: The page goes on with the list of the page before it.
    is_continued: bool = False


class _Paging(Struct, frozen=True):
    """One way to set a table on pages, and what that way loses."""

    pages: list[list[Line]]
    columns_left_out: int
    cells_cut: int


def _layout(columns: Sequence[Column], natural: list[int], room: int) -> Layout:
    """Fits the columns so that others give way before a name of usual length is cut. The opponent gets what is left."""
    whole_names = [
        replace(column, elastic=False) if column.key == "name" and size <= _USUAL_NAME else column
        for column, size in zip(columns, natural, strict=True)
    ]
    layout = fit_columns(whole_names, natural, room, stretch=0)
    spare = room - sum(layout.widths.values()) - 2 * len(layout.widths) - 2
    for at, column in enumerate(columns):
        if column.key == "opponent" and at not in layout.widths and spare >= _STUMP:
            return Layout(columns, dict(sorted((layout.widths | {at: min(spare, natural[at])}).items())), gap=2)
    return layout


def _in_columns(table: Table, room: int, height: int, may_be_airy: bool) -> _Paging:
    """Sets a table in as few blocks side by side as hold its rows, each as complete as its width allows."""
    columns, per_column = table.columns, height - 1
    cells = [[column.text(row) for column in columns] for row in table.rows]
    headings = [column.title for column in columns]
    natural = [max(width(row[at]) for row in (headings, *cells)) for at in range(len(columns))]
    needed = [size for size, column in zip(natural, columns, strict=True) if size and not column.drop]
    least_width = sum(min(size, _USUAL_NAME) + 2 for size in needed) + 1
    whole_width = sum(natural) + 2 * len(natural) + 3
    # Where it all fits with a blank line between rows, that is easier to follow from afar.
    airy = may_be_airy and len(cells) <= (room // whole_width) * (per_column // 2)
    per_column = max(1, per_column // 2 if airy else per_column)
    across = max(1, min(room // least_width, ceil(len(cells) / per_column)))
    share, pages = room // across, list[list[Line]]()
    layout = _layout(columns, natural, share - 1)
    widths, gap = layout.widths, layout.gap
    indent = " " * max(1, (share - width(layout.row(headings))) // 2)

    def drawn(texts: list[str], strong: str, weak: str) -> Line:
        """A row in which what a player looks for is `strong`, and the columns that may be dropped are `weak`."""
        line = [(indent, "")]
        for at, size in widths.items():
            style = weak if columns[at].drop else strong
            if style == "bold" and columns[at].key in _WHERE_TO_GO and texts[at][:1].isdigit():
                style = "key"
            line += [(fit(texts[at], size, columns[at].align), style), (" " * gap, "")]
        return cropped(line[:-1], share)

    for start in range(0, len(cells), per_column * across):
        chunk = cells[start : start + per_column * across]
        down = ceil(len(chunk) / across)
        blocks = [chunk[at : at + down] for at in range(0, len(chunk), down)]
        lines = [drawn(headings, "faint", "faint") * len(blocks)]
        for row in range(down):
            line = [piece for block in blocks if row < len(block) for piece in drawn(block[row], "bold", "")]
            lines += [[], line] if airy else [line]
        pages.append(lines)
    cells_cut = sum(width(row[at]) > size for row in cells for at, size in widths.items())
    return _Paging(pages, len(columns) - len(widths), cells_cut)


def _within(line: Branch, room: int) -> Branch:
    """A line of a bracket, with a shorter text if it is wider than `room`."""
    if width(f"{line.text} {line.note}".strip()) <= room:
        return line
    if line.known:
        return replace(line, text=line.brief or shortened({0: line.text})[0], note="")
    return replace(line, text=line.brief or line.text)


def _bracket(flight: Stage, room: int, height: int) -> list[Line]:
    """A flight's tree from the earliest round that fits. Nothing, if none fits or nobody stands in it yet."""
    final = flight_matches(flight)[-1]
    for first_round in range(max(1, final.round + 2 - room // _BRANCH_WIDTHS[0]), final.round + 1):
        drawn = tree.lay_out(flight.section, final, first_round)
        if len(drawn.lines) < height:
            break
    else:
        return []
    if not any(line.known for line in drawn.lines):
        return []
    across = min(_BRANCH_WIDTHS[1], (room - 1) // len(drawn.headings))
    headings = [
        whole if width(whole) < across - 1 else brief
        for whole, brief in zip(drawn.headings, drawn.brief_headings, strict=True)
    ]
    lines: list[Line] = [[(fit(f" {heading}", across), "faint") for heading in headings]]
    for left, line, right in tree_rows(drawn, across):
        label, stroke = line_label(_within(line, across - 3), across - 1)
        lines.append([(left, "faint"), (label, "bold" if line.known else "faint"), (stroke + right, "faint")])
    return centred(lines, room, 0)


def pages_of(content: HallList | Flight, room: int, height: int) -> list[Page]:
    if isinstance(content, Flight):
        tree_lines = _bracket(content.flight, room, height)
        return [Page(content.title, tree_lines)] if tree_lines else []
    ways = [_in_columns(table, room, height, not content.shares_a_page) for table in content.tables]
    best = min(ways, key=lambda way: (len(way.pages), way.columns_left_out, way.cells_cut))
    return [Page(content.title, lines, is_continued=at > 0) for at, lines in enumerate(best.pages)]


def laid_out(contents: Sequence[HallList | Flight], room: int, height: int) -> list[Page]:
    """All the display's pages. Short lists go below one another, so that the names come round again sooner."""
    pages, has_room = list[Page](), False
    for content in contents:
        for page in pages_of(content, room, height):
            if has_room and content.shares_a_page and len(pages[-1].lines) + 2 + len(page.lines) <= height:
                pages[-1].lines.extend([[], title_rule(page.title, room), *page.lines])
            else:
                pages.append(page)
            has_room = content.shares_a_page
    return pages
