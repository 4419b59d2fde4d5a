"""Aligned text."""

from reports.render.cells import fit, plain, width, wrap
from reports.table import Branch, Column, Report, Table, Tree

WIDTH = 100


def _cell(column: Column, row: object) -> str:
    if column.boxes:
        return " ".join(f"{label}[{value or ' '}]" for label, value in column.boxed(row))
    return plain(column.text(row))


def _with_lines_to_write_on(body: list[list[str]]) -> list[list[str]]:
    """A slip's cells, with a line in each cell of an empty column."""
    is_empty = [not any(column) for column in zip(*body, strict=True)]
    return [["_" * 20 if empty else cell for cell, empty in zip(row, is_empty, strict=True)] for row in body]


def table_lines(table: Table) -> list[str]:
    """A table as lines of text. The last column wraps if it holds sentences; nothing is ever cut."""
    columns = table.columns
    body = [[_cell(column, row) for column in columns] for row in table.rows]
    if table.paper == "slip":
        body = _with_lines_to_write_on(body)
    headings = [column.title for column in columns]
    rows = [headings, *body] if any(headings) else body
    widths = [max((width(row[at]) for row in rows), default=0) for at in range(len(columns))]
    indent = sum(widths[:-1]) + 2 * (len(widths) - 1)
    if columns and columns[-1].elastic and indent < WIDTH - 30:
        widths[-1] = min(widths[-1], WIDTH - indent)
    lines = [plain(text) for text in (table.full_title, table.lead) if text]
    for at, row in enumerate(rows, 0 if any(headings) else 1):
        starts_a_team = at > 1 and table.is_heading(table.rows[at - 1]) and not table.is_heading(table.rows[at - 2])
        if starts_a_team:
            lines.append("")
        first, *more = wrap(row[-1], widths[-1]) if width(row[-1]) > widths[-1] else [row[-1]]
        cells = zip([*row[:-1], first], widths, columns, strict=True)
        lines.append("  ".join(fit(text, size, column.align) for text, size, column in cells).rstrip())
        lines += [" " * indent + text for text in more]
        if at in (0, table.cut):
            lines.append("-" * (indent + widths[-1]))
    return lines + [line for note in table.notes for line in wrap(note, WIDTH)]


def tree_rows(tree: Tree, column_width: int) -> list[tuple[str, Branch, str]]:
    """For each row: what is left of its line's name, the line, and what is right of the name."""
    strokes: list[dict[int, str]] = [{} for _ in tree.lines]
    for line in tree.lines:
        if line.joins:
            top, bottom = line.joins
            for row in range(top, bottom + 1):
                strokes[row][line.column - 1] = {top: "┐", bottom: "┘", line.row: "├"}.get(row, "│")

    def drawn(row: int, columns: range) -> str:
        return "".join(" " * (column_width - 1) + strokes[row].get(column, " ") for column in columns)

    rows = []
    for line in tree.lines:
        right = strokes[line.row].get(line.column, " ") + drawn(line.row, range(line.column + 1, len(tree.headings)))
        rows.append((drawn(line.row, range(line.column)), line, right.rstrip()))
    return rows


def line_label(line: Branch, room: int) -> tuple[str, str]:
    """A line's name and score, and the stroke that fills its room."""
    note, text = f" {line.note}" if line.note else "", line.text or (line.reference and f"({line.reference})")
    label = f" {fit(text, room - len(note) - 2).rstrip()}{note} " if text else ""
    return label, "─" * (room - width(label))


def _tree_lines(tree: Tree) -> list[str]:
    room = max(20, *(width(line.text) + len(line.note) + 5 for line in tree.lines))
    rows = [left + "".join(line_label(line, room - 1)) + right for left, line, right in tree_rows(tree, room)]
    return [tree.title, "".join(fit(f" {heading}", room) for heading in tree.headings).rstrip(), *rows]


def report_lines(report: Report) -> list[str]:
    blocks = [*map(table_lines, report.tables), *map(_tree_lines, report.trees)]
    blocks.append([line for note in report.notes for line in wrap(note, WIDTH)])
    return [line for block in blocks if block for line in ("", *block)][1:]


def render(report: Report) -> str:
    heading = plain(f"{report.source} · {report.title} · {report.stamp}")
    return "\n".join([heading, "", *report_lines(report)]) + "\n"
