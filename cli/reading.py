"""The options that settle how a list or a log is read, and its preview."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cli.console import agree
from domain.basics import limits
from domain.basics.change import Change, Difference, asking
from domain.basics.refusal import Refusal
from domain.basics.text import clean, count, listing
from reports.render.cells import plain
from reports.table import Column, Table

if TYPE_CHECKING:
    from store.imports.entry_list import EntryList
    from store.imports.reading import Choices, Doubt, Reading, Remembered
    from store.imports.sheets import Source

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = (
    click.option("--encoding", help="Such as cp1250, for a file that is not Unicode."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook, or the table of a web page."),
    click.option("--header", type=click.IntRange(0), metavar="LINE", help="The line of the headings; 0 for none."),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=HEADING",
        help="The column for a field, by heading or by number. FIELD= alone reads none.",
    ),
    click.option("--preview", is_flag=True, help="Show how the list is read, and change nothing."),
)


def reading_options(command: F) -> F:
    """Adds `encoding`, `preview`, and the arguments of `choices`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def choices(sheet: str | None, header: int | None, columns: Sequence[str], dates: str | None = None) -> "Choices":
    from store.imports.reading import Choices

    chosen: dict[str, list[str]] = {}
    for typed in columns:
        field, equals, heading = map(clean, typed.partition("="))
        if not equals:
            raise click.UsageError(f"'{field}' is not of the form FIELD=HEADING.")
        headings = chosen.setdefault(field.lower().replace("-", "_"), [])
        if heading:
            headings.append(heading)
    return Choices(sheet=sheet, header=header, columns=chosen, dates=dates)


def read_list(
    source: "Source",
    wanted: Collection[str],
    remembered: "Remembered",
    preview: bool,
    most_rows: int | None = limits.LIST_ROWS,
    **options: Any,
) -> "EntryList":
    """Reads an entry list, and refuses one that is in doubt or empty. `preview` prints the reading first."""
    from store.imports.entry_list import read_entries

    entry_list = read_entries(source, wanted, choices(**options), remembered, most_rows)
    require_sure(entry_list, preview)
    return entry_list


def require_sure(reading: "Reading", preview: bool) -> None:
    if preview:
        click.echo("\n".join(_preview(reading)))
    if reading.doubt:
        hint = " If its letters look wrong, name the file's --encoding." if reading.may_be_garbled else ""
        raise Refusal(f"{reading.doubt.cause}; {_way_out(reading.doubt, reading)}.{hint}")
    reading.require_rows()
    if reading.may_be_garbled and not preview:
        agree(_about_encoding(reading))


def show_outcome(change: Change) -> None:
    """Ends a preview with what the import would do."""
    from reports.entries.differences import differences_table
    from reports.render.text import table_lines

    asked = (f"It would ask: {ask.text}" for ask in change.questions if not isinstance(ask.about, Difference))
    lines = [*map(plain, ["", f"Preview, not saved: {change.text}", *change.notes, *asked])]
    click.echo("\n".join([*lines, *(["", *table_lines(differences_table(change))] if change.differences else [])]))


def _about_encoding(reading: "Reading") -> Change:
    source = reading.source
    spellings = source.spellings(reading.accented)
    ways = "; ".join(f"--encoding {encoding} gives {names}" for encoding, names in spellings.items())
    likeliest = next(iter(spellings.values()))
    return asking("encoding", f"{source.name} is not Unicode: {ways}. Is the first right, {likeliest}?")


def _way_out(doubt: "Doubt", reading: "Reading") -> str:
    if doubt.about == "sheet":
        return "say which with --sheet NAME"
    if doubt.about != "columns":
        return f"say which with {listing((f'--{doubt.about} {answer}' for answer in doubt.among), 'or')}"
    if not doubt.among:
        return f"add one, or name it with --column {doubt.field}=HEADING"
    headings = reading.table.headings
    are_distinct = all(headings[column] and headings.count(headings[column]) == 1 for column in doubt.among)
    way = f"say so with --column {doubt.field}={'HEADING' if are_distinct else 'NUMBER'}"
    if doubt.field == "name" and len(doubt.among) > 1 and not reading.table.header:
        return f"{way}, or with --column first=NUMBER --column last=NUMBER"
    return way if doubt.field in reading.needed else f"{way}, or --column {doubt.field}= for none"


def _preview(reading: "Reading") -> list[str]:
    from reports.render.text import table_lines

    columns = [
        Column("No", lambda at: at + 1, ">"),
        Column("Heading", lambda at: reading.table.headings[at][:40]),
        Column("Read as", reading.read_as),
        Column("Values", reading.samples),
    ]
    cells, rows = reading.shown()
    blocks = [[plain(reading.origin())]]
    if reading.table.rows and reading.columns:
        blocks.append(table_lines(Table(columns, reading.columns)))
    blocks.append([plain(text) for text in (*reading.left_out(), *reading.problems)])
    if rows:
        table = Table([Column(heading, cell) for heading, cell in cells.items()], rows)
        blocks.append([*table_lines(table), f"{count(len(rows), *reading.nouns)}."])
    return [line for block in blocks if any(block) for line in ("", *block)][1:]
