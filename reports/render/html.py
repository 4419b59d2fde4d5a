"""One self-contained page."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from domain.basics.language import plural, reader, tr, tr_as, worded
from domain.basics.text import day_and_time, day_in_figures, mid_sentence
from reports.render.cells import plain
from reports.render.navigation import ways_from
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
    environment.globals.update(
        worded=worded, mid_sentence=mid_sentence, day_in_figures=day_in_figures, day_and_time=day_and_time
    )
    return environment


def render(report: Report, paper: str) -> str:
    if report.tabs:
        single = templates().get_template("website/single.html")
        return single.render(report=report, paper=paper, ways_from=ways_from, within_the_page=lambda tab: f"#{tab.id}")
    return templates().get_template("report.html").render(report=report, paper=paper)
