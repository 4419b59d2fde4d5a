"""The rows of an XLSX, XLS or ODS file."""

import io
import re
from typing import IO

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import clean
from store.imports.tables import Row

# The library lays out every cell from A1 to the farthest one, empty or not, so a stray one can cost gigabytes.
_MOST_CELLS = 3_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)>(?!</)(<(?:\w+:)?f)?')


def visible_sheets(data: bytes, name: str, most_rows: int | None) -> dict[str, list[Row]]:
    """The sheets that hold anything, without their empty rows. A sheet may be cut short once it is past `most_rows`."""
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

    sheets = {}
    try:
        checked = _checked(data, name, most_rows) if data.startswith(b"PK") else io.BytesIO(data)
        book = CalamineWorkbook.from_filelike(checked)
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


def _checked(data: bytes, name: str, most_rows: int | None) -> io.BytesIO:
    """A copy of a zipped workbook whose sheets are small enough for the library."""
    import shutil
    import zipfile

    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(copy, "w") as checked:
        if sum(part.file_size for part in book.infolist()) > limits.FILE_BYTES:
            raise Refusal(f"{name} unpacks to more than {limits.FILE_BYTES // 10**6} MB; save the list as CSV.")
        for part in book.namelist():
            with book.open(part) as original, checked.open(part, "w") as written:
                if "worksheets/" in part:
                    _copy_sheet(original, written, name, most_rows)
                else:
                    shutil.copyfileobj(original, written)
    copy.seek(0)
    return copy


def _copy_sheet(original: IO[bytes], written: IO[bytes], name: str, most_rows: int | None) -> None:
    """Copies an XLSX sheet some rows at a time, with errors such as #N/A as text: the library would blank them."""
    rest, filled_rows, last_row, last_column = b"", 0, 0, 0
    while block := original.read(1 << 18):
        rest += block
        if not (whole_rows := re.match(rb"(?s)(.*)(</(?:\w+:)?row>)", rest)):
            continue
        (rows, row_end), rest = whole_rows.groups(), rest[whole_rows.end() :]
        cells = _FILLED_CELL.findall(rows)
        last_row = max([last_row, *(int(row) for _, row, _ in cells)])
        last_column = max([last_column, *map(_column_number, {letters for letters, _, _ in cells})])
        _require_small(last_row, last_column, name)
        written.write(re.sub(rb'(<(?:\w+:)?c [^<>]*?\bt=)"e"', rb'\1"str"', rows) + row_end)
        # A formula may give nothing, so it does not make a row count.
        filled_rows += len({row for _, row, formula in cells if not formula})
        if most_rows and filled_rows > most_rows:
            rest = row_end.replace(b"row", b"sheetData") + row_end.replace(b"row", b"worksheet")
            break
    # A cell outside any whole row has not been checked.
    written.write(b"" if _FILLED_CELL.search(rest) else rest)


def _column_number(letters: bytes) -> int:
    """A is 1 and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
