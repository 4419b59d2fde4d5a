"""The rows of an XLSX, XLS or ODS file."""

import io
import re

from msgspec import Struct

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import clean

# The library lays out every cell from A1 to the farthest one, empty or not, so a stray one can cost gigabytes.
_MOST_CELLS = 3_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)>(?!</)')


class Row(Struct, frozen=True, gc=False):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def visible_sheets(data: bytes, name: str) -> dict[str, list[Row]]:
    """Those that hold anything, without their empty rows."""
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_checked(data, name) if data.startswith(b"PK") else data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            try:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                merged = sheet.merged_cell_ranges
            except MergedCellsNotSupported:  # An ODS file
                sheet, merged = book.get_sheet_by_name(about.name, load_merged_cells=False), []
            last_row, last_column = sheet.end or (0, 0)
            _require_small(last_row + 1, last_column + 1, name)
            values = enumerate(sheet.to_python(skip_empty_area=False), 1)
            rows = [Row(line, [_text(value) for value in cells]) for line, cells in values]
            for corners in merged:
                _fill_down(rows, *corners)
            if filled := [row for row in rows if any(row.cells)]:
                sheets[clean(about.name)] = filled
    except (KeyboardInterrupt, Refusal):
        raise
    except BaseException:  # The library reports some damage as a panic, which is no Exception.
        raise Refusal(f"{name} is not a spreadsheet that can be read.") from None
    if not sheets:
        raise Refusal(f"{name} has nothing on its visible sheets, and hidden ones are not read.")
    return sheets


def _fill_down(rows: list[Row], top_left: tuple[int, int], bottom_right: tuple[int, int]) -> None:
    """A cell that is merged over several rows, such as a section's name, holds for each that has anything else."""
    (top, column), (bottom, _) = top_left, bottom_right
    for row in rows[top + 1 : bottom + 1]:
        if row.filled and column < len(row.cells):
            row.cells[column] = rows[top].cells[column]


def _text(value: object) -> str:
    return clean(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def _require_small(rows: int, columns: int, name: str) -> None:
    if rows * columns > _MOST_CELLS:
        raise Refusal(
            f"{name} has a sheet with cells as far out as row {rows} and column {columns}; "
            "delete what lies outside the list, or save it as CSV."
        )


def _checked(data: bytes, name: str) -> bytes:
    """An XLSX file whose sheets are small enough, with errors such as #N/A as text: the library would blank them."""
    import zipfile

    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(copy, "w") as checked:
        if sum(part.file_size for part in book.infolist()) > limits.FILE_BYTES:
            raise Refusal(f"{name} unpacks to more than {limits.FILE_BYTES // 10**6} MB; save the list as CSV.")
        for part in book.namelist():
            content = book.read(part)
            if "worksheets/" in part and (cells := _FILLED_CELL.findall(content)):
                columns = max(map(_column_number, {letters for letters, _ in cells}))
                _require_small(max(int(row) for _, row in cells), columns, name)
                content = re.sub(rb'(<(?:\w+:)?c [^<>]*?\bt=)"e"', rb'\1"str"', content)
            checked.writestr(part, content)
    return copy.getvalue()


def _column_number(letters: bytes) -> int:
    """A is 1 and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
