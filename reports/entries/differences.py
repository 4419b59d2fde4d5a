"""The list of changes that importing a list would make."""

from domain.basics.change import Change
from reports.table import Column, Table


def differences_table(change: Change) -> Table:
    disputed = {question.about for question in change.questions}
    columns = [
        Column("Who", lambda difference: difference.who, elastic=True),
        Column("What", lambda difference: difference.what),
        Column("Old", lambda difference: difference.old, elastic=True),
        Column("New", lambda difference: difference.new, elastic=True),
    ]
    if not disputed.isdisjoint(change.differences):
        columns.append(Column("", lambda difference: "asks" if difference in disputed else ""))
    return Table(columns, change.differences)
