"""One self-contained page."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from reports.render.cells import plain
from reports.table import Report


@cache
def templates(*packages: str) -> Environment:
    """The templates of the reports, and of the `packages` that build on them."""
    return Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (*packages, "reports")]),
        auto_reload=False,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )


def render(report: Report, paper: str) -> str:
    return templates().get_template("report.html").render(report=report, paper=paper)
