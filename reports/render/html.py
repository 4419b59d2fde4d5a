"""One self-contained page."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from reports.render.cells import fit, plain
from reports.table import Report


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    environment.filters["fit"] = lambda text, room: fit(text, room).rstrip()
    return environment.get_template("report.html")


def render(report: Report, paper: str) -> str:
    return _template().render(report=report, paper=paper)
