"""JSON and CSV, for scripts and spreadsheets."""

import csv
import io
import json
from typing import Any

from reports.render.cells import plain
from reports.table import Report


def as_json(report: Report) -> str:
    return "[" + ",".join(f"\n{json.dumps(record)}" for record in report.records()) + "\n]\n"


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = "; ".join(
            "" if part is None else json.dumps(part) if isinstance(part, dict) else str(part) for part in value
        )
    if isinstance(value, str):
        # A spreadsheet would compute text that starts like a formula.
        return "'" * plain(value).startswith(("=", "+", "-", "@")) + plain(value)
    return value


def as_csv(report: Report) -> str:
    rows = []
    for record in report.records():
        flat: dict[str, Any] = {}
        for key, value in record.items():
            flat |= value if isinstance(value, dict) else {key: value}
        rows.append({key: _cell(value) for key, value in flat.items()})
    out = io.StringIO()
    writer = csv.DictWriter(out, list({key: None for row in rows for key in row}), lineterminator="\n")
    if rows:
        writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()
