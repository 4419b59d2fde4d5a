"""The box around a dialog."""

from reports.render.cells import fit, width
from tui.flow import Dialog
from tui.lines import Line, cropped, paragraph


def framed(dialog: Dialog, room: int, height: int) -> tuple[int, list[Line]]:
    """The width and the lines of a dialog in its box. The box leaves the screen's title and footer in view."""
    # A margin of a few cells would only show stumps of the rows behind.
    size = max(12, dialog.width if dialog.width <= room - 12 else room)
    inner = size - 4
    error = paragraph(dialog.error, inner, "warn")[:5]
    most = max(1, height - 4 - len(error))
    body = [*dialog.draw(inner, most)[:most], *error]
    title = f" {fit(dialog.title, inner - 2).rstrip()} " if dialog.title else ""
    top: Line = [("╭─", "accent"), (title, "bold"), ("─" * (size - 3 - width(title)) + "╮", "accent")]
    rows = [[("│ ", "accent"), *cropped(line, inner), (" │", "accent")] for line in body]
    return size, [top, *rows, [("╰" + "─" * (size - 2) + "╯", "accent")]]
