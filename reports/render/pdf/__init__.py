"""PDF, drawn straight on the canvas, which is many times quicker than flowing it."""

from reports.render.pdf import brackets, cut_outs, lists
from reports.render.pdf.sheet import Paper
from reports.table import Report


def render(report: Report, paper: str) -> tuple[bytes, list[str]]:
    """The document, and the characters that its font lacks. What is hung up comes before what is handed out."""
    sheet = Paper(report, paper)
    of_kind = {kind: [one for one in report.tables if one.paper == kind] for kind in ("list", "form", "slip", "card")}
    has_only_lists = not report.trees and len(of_kind["list"]) == len(report.tables)
    lists.draw(sheet, of_kind["list"], report.notes if has_only_lists else ())
    for tree in report.trees:
        brackets.draw(sheet, tree)
    for form in of_kind["form"]:
        lists.draw(sheet, [form])
    cut_outs.slips(sheet, of_kind["slip"])
    cut_outs.cards(sheet, of_kind["card"])
    if not sheet.pages:
        sheet.new_page(report.title)
    return sheet.finished(), sorted(sheet.lacking)
