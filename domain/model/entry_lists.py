"""What an event remembers of its entry lists, so that a list that comes again applies only what changed in it."""

from typing import Any

from domain.model.record import Record


class ListedRow(Record, frozen=True):
    """One row of an entry list, as it was when it was last imported."""

    #: Rows of one list have the same number. A side event or the late entries may have a list of their own.
    list: int
    #: The row's details by their keys. None is a blank cell.
    cells: dict[str, Any]
    #: Whom the row stands for. None once the desk has removed them.
    person: int | None = None
    #: The sections that the row was taken to ask for.
    sections: tuple[int, ...] = ()
    #: The amount that was put in the cash book because the row said that it was paid.
    recorded: int = 0
