"""The prize list, and the table in which its prizes are changed."""

from functools import partial

from msgspec.structs import replace

from domain.basics.amounts import is_amount, money, read_amount
from domain.basics.refusal import Refusal
from domain.basics.text import capital, listing, ordinal
from domain.model import prize_tables
from domain.model.event import Section
from domain.model.facts.base import after
from domain.model.prize_tables import OVERALL
from domain.money.prizes import lacks_a_pool, schedule
from domain.money.questions import ALL_THE_FEES
from domain.setup import editing
from reports.money import prizes
from reports.table import Report, Request
from store.clock import now
from tui.dialogs.cells import CellRow, Cells
from tui.event_view import EventView
from tui.flow import Flow

_CATEGORIES = "category_prizes"
#: The name of each setting's prize table.
_TABLES = {
    "prizes": OVERALL,
    "consolation_prizes": "consolation",
    "last_chance_prizes": "last-chance",
    "board_prizes": "board 1",
}


def _titled(section: Section, title: str) -> str:
    return f"{section.title}: {title}" if section.event.is_divided else title


def _rows(section: Section) -> list[CellRow]:
    rows, spanning = [], prize_tables.by_flight(section.setup.prizes)
    for setting, stage in editing.prize_fields(section):
        text, name = setting.show(stage), _TABLES.get(setting.key)
        if setting.key == _CATEGORIES:
            categories = prize_tables.by_category(text).items()
            rows += [
                CellRow(_CATEGORIES, label, prize_tables.parts(table), is_named=True) for label, table in categories
            ]
        elif name is None:
            rows.append(CellRow(setting.key, setting.label, [text], is_setting=True, choices=setting.kind.choices))
        else:
            cells = spanning.get(name) or ([] if name == OVERALL else prize_tables.parts(text))
            flight = prize_tables.flight_named(section, name)
            if cells or flight is None or flight in flight.lead.flights:
                label = "Each board" if setting.key == "board_prizes" else prizes.table_title(name)
                rows.append(CellRow(setting.key, label, cells))
    return [*rows, CellRow(_CATEGORIES, "", [], is_named=True)]


def _written(row: CellRow) -> str:
    """A row's cells as a setting's text. A cell holds one prize, so a comma in an amount is in no doubt here."""
    cells = [money(read_amount(cell)) if is_amount(cell) else cell or "0" for cell in row.filled]
    if odd := [text for text in (*cells, row.label) if set(text) & set(",;:")]:
        raise Refusal(f"'{odd[0]}' cannot have a comma, a colon or a semicolon in it.")
    return ", ".join(cells)


def _typed(rows: list[CellRow]) -> dict[str, str]:
    typed = {row.key: row.cells[0] if row.is_setting else _written(row) for row in rows if not row.is_named}
    named = [row for row in rows if row.is_named and row.label.strip() and row.filled]
    return typed | {_CATEGORIES: "; ".join(f"{row.label.strip()}: {_written(row)}" for row in named)}


def _about(section: Section, row: CellRow) -> str:
    """What may be typed in a row, or who is eligible in its category."""
    if row.is_setting:
        return next(setting.hint for setting, _ in editing.prize_fields(section) if setting.key == row.key)
    if not row.is_named:
        return "50%, 1/3, 300, or goods with their worth: A board (900)"
    if row.label.strip():
        return capital(prizes.who_is_eligible(section, row.label, 3))
    return "Such as women, U18, U1900, 50+, unrated, a club, a federation or a label"


def _explain(section: Section, rows: list[CellRow], row: CellRow) -> str:
    """What the row would pay, or what stands in the way."""
    about = _about(section, row)
    try:
        trial = after(section, editing.change_prizes(section, _typed(rows)).facts)
    except Refusal as refusal:
        return f"{about.rstrip('.')}. {refusal}" if about else str(refusal)
    name = row.label.strip() if row.is_named else _TABLES.get(row.key, OVERALL)
    amounts = [money(award.amount) for award in schedule(trial) if award.table == name and award.amount]
    paying = f"That pays {listing(amounts, most=8)} {trial.event.setup.currency}".strip() + "." if amounts else ""
    return f"{about.rstrip('.')}. {paying}" if about else paying


def _change(screen: EventView) -> Flow:
    section = screen.section
    table = Cells(
        _titled(section, "Prizes"), _rows(section), lambda column: ordinal(column + 1), partial(_explain, section)
    )
    before = _typed(table.rows)
    while True:
        rows = yield table
        try:
            changed = {key: text for key, text in _typed(rows).items() if text != before[key]}
            # A table that spans flights is taken apart into one for each.
            if changed.keys() & _TABLES.keys() and len(prize_tables.by_flight(screen.section.setup.prizes)) > 1:
                changed |= {key: text for key, text in _typed(rows).items() if key in _TABLES}
            return (yield from screen.perform("money.prizes", typed=changed))
        except Refusal as refusal:
            table.refuse(refusal)


def _prize_list(section: Section) -> Report:
    report = prizes.report(section, Request(now()))
    return replace(report, title=_titled(section, report.title))


def show(screen: EventView) -> Flow:
    from tui.money import side_pools

    while True:
        keys = {"e": "change the prizes", "s": "side pools"}
        if lacks_a_pool(screen.section):
            keys = {"f": "make the fees the pool", **keys}
        key = yield from screen.view(_prize_list(screen.section), **keys)
        if key not in keys:
            return
        if key == "f":
            yield from screen.perform("money.prizes", typed=ALL_THE_FEES)
        elif key == "e":
            yield from _change(screen)
        else:
            yield from side_pools.choose_and_change(screen)
