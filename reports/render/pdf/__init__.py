"""PDF, drawn straight on the canvas, which is many times quicker than flowing it."""

from reports.render.pdf import brackets, cut_outs, lists
from reports.render.pdf.paper import Paper
from reports.table import Report


def render(report: Report, paper_size: str) -> tuple[bytes, dict[str, str]]:
    """The document, and what had to be put in Latin letters. What is hung up comes before what is handed out."""
    paper = Paper(report, paper_size)
    kinds = ("list", "form", "slip", "card")
    of_kind = {kind: [table for table in report.tables if table.paper == kind] for kind in kinds}
    has_only_lists = not report.trees and len(of_kind["list"]) == len(report.tables)
    lists.draw(paper, of_kind["list"], report.notes if has_only_lists else ())
    for tree in report.trees:
        brackets.draw(paper, tree)
    for form in of_kind["form"]:
        lists.draw(paper, [form])
    cut_outs.slips(paper, of_kind["slip"])
    cut_outs.cards(paper, of_kind["card"])
    if not paper.pages:
        paper.new_page(report.title)
    return paper.finished(), paper.in_latin
