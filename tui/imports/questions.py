"""The questions that settle or change a reading. Each is a flow that gives the organiser's answer."""

from msgspec.structs import replace

from domain.basics.text import capital
from store.imports import sheets
from store.imports.dates import ORDERS
from store.imports.reading import NO_HEADER, SEVERAL_COLUMNS, Choices, Doubt, Reading
from tui.dialogs.choices import Menu, Option, numbered
from tui.flow import Flow

_LINES_OFFERED = 40


def _menu(title: str, options: list[Option], now: object, lead: str = "", search: bool = False) -> Menu:
    """A menu with the cursor on the value that holds now, so that Enter changes nothing."""
    menu = Menu(title, options, lead, search)
    menu.at = next((at for at, option in enumerate(options) if option.value == now), 0)
    return menu


def _column_option(reading: Reading, column: int) -> Option:
    heading = reading.table.headings[column][:30] or f"Column {column + 1}"
    return Option(heading, column, note=reading.samples(column))


def settle(reading: Reading, doubt: Doubt) -> Flow:
    """Asks about a doubt. Gives the new choices, or None if the organiser would rather see the whole reading first."""
    choices = reading.choices
    if doubt.about == "sheet":
        return (yield from sheet(reading, doubt))
    if doubt.about == "dates":
        return (yield from dates(reading, str(doubt)))
    if doubt.about == "header":
        noun = reading.nouns[0]
        options = [Option("A title, or the headings", doubt.among[0], "t"), Option(f"A {noun}", NO_HEADER, noun[0])]
        return replace(choices, header=(yield Menu(f"Heading or {noun}", options, str(doubt))))
    label = reading.fields[doubt.field]
    options = numbered(_column_option(reading, at) for at in doubt.among)
    if doubt.field == "name" and len(doubt.among) > 1:
        first, last = doubt.among[:2]
        both = f"{reading.samples(first, 1)} {reading.samples(last, 1)}"
        options.append(Option("First name, then last name", {"first": [first], "last": [last]}, "b", both))
    if doubt.field not in reading.needed:
        options.append(Option(f"Read no {label}", "none", "0"))
    options.append(Option("Show the whole reading", "show", "v"))
    answer = yield Menu(f"Which column is the {label}?", options, str(doubt))
    if answer == "show":
        return None
    if not isinstance(answer, dict):
        answer = {doubt.field: [] if answer == "none" else [answer]}
    return replace(choices, columns={**choices.columns, **answer})


def encoding(reading: Reading) -> Flow:
    """Shows some names as each encoding gives them. Gives the encoding in which they are right."""
    source = reading.source
    spellings = source.spellings(reading.accented)
    options = numbered(
        Option(names, codec, note=sheets.ENCODINGS.get(codec, codec)) for codec, names in spellings.items()
    )
    return (yield Menu("Which spelling is right?", options, f"{source.name} is not Unicode, so only you can tell."))


def _ways_to_read(reading: Reading, column: int) -> list[Option]:
    """What a column can be read as. Each value is a field with all the columns that it would then have, or None."""
    was, options = reading.field_of(column), [Option("Not read", None)]
    for field, label in reading.fields.items():
        others = [at for at in reading.taken.get(field, ()) if at != column]
        note = f"instead of {reading.table.called(others[0])}" if others and field != was else ""
        columns = reading.taken[field] if field == was else [column]
        options.append(Option(capital(label), (field, columns), note=note))
        if others and field in SEVERAL_COLUMNS:
            options.append(Option(f"{capital(label)}, first choice", (field, [column, *others])))
            options.append(Option(f"{capital(label)}, last choice", (field, [*others, column])))
    return options


def column(reading: Reading) -> Flow:
    """Asks for a column, and what to read it as. Gives the new choices."""
    table = reading.table
    size = min(22, max((len(reading.read_as(at)) for at in reading.columns), default=0))
    options = [
        replace(_column_option(reading, at), note=f"{reading.read_as(at):{size}}  {reading.samples(at)}")
        for at in reading.columns
    ]
    chosen = yield Menu("Change which column?", options, search=True)
    was = reading.field_of(chosen)
    options = _ways_to_read(reading, chosen)
    now = (was, reading.taken[was]) if was else None
    answer = yield _menu(f"Read {table.called(chosen)} as", options, now, reading.samples(chosen), search=True)
    if answer == now:
        return reading.choices
    columns_now = {field: [at for at in columns if at != chosen] for field, columns in reading.settled.items()}
    # The column's heading must not win it back, for the field that it had or for the field that the heading names.
    meaning = reading.meaning(table.headings[chosen])
    for field in filter(None, (was, meaning.field if meaning and not answer else None)):
        if field in reading.fields:
            columns_now[field] = [at for at in reading.taken.get(field, ()) if at != chosen]
    return replace(reading.choices, columns=columns_now | dict([answer] if answer else []))


def sheet(reading: Reading, doubt: Doubt | None = None) -> Flow:
    options = numbered(
        Option(name, name, note=" · ".join(cell for row in rows[:3] for cell in row.filled)[:45])
        for name, rows in reading.sheets.items()
        if not doubt or name in doubt.among
    )
    title = "Which sheet?" if reading.source.is_workbook else "Which table?"
    chosen = yield _menu(title, options, reading.sheet, str(doubt or ""))
    return reading.choices if chosen == reading.sheet else Choices(sheet=chosen)


def header(reading: Reading) -> Flow:
    now = reading.table.header.line if reading.table.header else NO_HEADER
    rows = [row for row in reading.all_rows[:_LINES_OFFERED] if row.line]
    options = [Option("No headings or title", NO_HEADER)]
    options += [Option(f"{row.line:2}  {' · '.join(row.filled)[:200]}", row.line) for row in rows]
    chosen = yield _menu("Which line has the headings?", options, now)
    return replace(reading.choices, header=chosen, columns=reading.choices.columns if chosen == now else {})


def dates(reading: Reading, lead: str = "") -> Flow:
    options = [Option(capital(label), order, order[0]) for order, label in ORDERS.items()]
    return replace(reading.choices, dates=(yield _menu("Dates", options, reading.choices.dates, lead)))
