"""JSON and CSV, for scripts and spreadsheets."""

import csv
import io
import json
from typing import Any

from reports.render.cells import plain
from reports.table import Report


def as_json(report: Report) -> str:
    return "[" + ",".join(f"\n{json.dumps(record)}" for record in report.records()) + "\n]\n"


def _list_item(value: Any) -> str:
    if value is None:
        return ""
    return json.dumps(value) if isinstance(value, dict) else str(value)


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = "; ".join(map(_list_item, value))
    if isinstance(value, str):
        # A spreadsheet would compute text that starts like a formula.
        text = plain(value)
        return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
    return value


def as_csv(report: Report) -> str:
    """The report as CSV, in which a field that holds an object has a column for each of its keys."""
    headings: dict[str, dict[str, None]] = {
        column.key or "": {} for table in report.scripted for column in table.fields
    }
    rows = []
    for record in report.records():
        row = {}
        for key, value in record.items():
            for heading, part in (value if isinstance(value, dict) else {key: value}).items():
                headings[key][heading] = None
                row[heading] = _cell(part)
        rows.append(row)
    out = io.StringIO()
    names = dict.fromkeys(heading for of_field in headings.values() for heading in of_field)
    writer = csv.DictWriter(out, list(names), lineterminator="\n")
    if rows:
        writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()
