"""Choosing the column that a table is sorted by."""

from reports.table import Table
from tui.dialogs.choices import Menu, Option, numbered
from tui.order import Order, first_order, sortable


def sort_menu(table: Table, order: Order | None) -> Menu:
    """The menu that answers with an `Order`, or None for the usual one. Choosing the present column reverses it."""

    def option(heading: str) -> Option:
        if order and order.heading == heading:
            return Option(f"{heading}, the other way round", Order(heading, not order.falling))
        return Option(heading, first_order(table, heading))

    usual = [Option("The usual order", None, "0")] if order else []
    return Menu("Sort by", [*numbered(map(option, sortable(table))), *usual])
