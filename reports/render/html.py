"""One self-contained page."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from domain.basics.language import plural, reader, tr, tr_as, worded
from domain.basics.text import day_in_figures, mid_sentence
from reports.render.cells import plain
from reports.table import Report


@cache
def templates(*packages: str) -> Environment:
    """The templates of the reports, and of the `packages` that build on them."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (*packages, "reports")]),
        auto_reload=False,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    environment.globals.update(tr=tr, tr_as=tr_as, plural=plural, lang=lambda: reader().code.replace("_", "-"))
    environment.globals.update(worded=worded, mid_sentence=mid_sentence, day_in_figures=day_in_figures)
    return environment


def render(report: Report, paper: str) -> str:
    return templates().get_template("report.html").render(report=report, paper=paper)
