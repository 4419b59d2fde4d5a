"""A report in the format that was asked for."""

from domain.basics.language import ENGLISH, Language, speaking
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from reports.render import data, text
from reports.table import Report

#: Format -> file name ending.
FORMATS = {"pdf": ".pdf", "html": ".html", "text": ".txt", "csv": ".csv", "json": ".json", "ics": ".ics"}
PAPERS = ("A4", "Letter")


def language_for(format: str, language: Language) -> Language:
    """What scripts read is the same in every language."""
    return ENGLISH if format in ("csv", "json") else language


def render(report: Report, format: str, paper: str = "A4") -> tuple[bytes, list[str]]:
    """The bytes, and any warning. The heavy renderers are imported only when used."""
    with speaking(report.language):
        content, in_latin = _rendered(report, format, paper)
    names = listing(f"{name} as {latin}" for name, latin in in_latin.items())
    return content, [f"This computer has no font for some names, so the PDF has {names}."] if in_latin else []


def _rendered(report: Report, format: str, paper: str) -> tuple[bytes, dict[str, str]]:
    if format == "pdf":
        from reports.render import pdf

        return pdf.render(report, paper)
    if format == "ics":
        if report.calendar is None:
            raise Refusal("Only the fixtures can be written as a calendar.")
        from reports.render import calendar

        return calendar.render(report), {}
    if format == "html":
        from reports.render import html

        return html.render(report, paper).encode(), {}
    return {"text": text.render, "csv": data.as_csv, "json": data.as_json}[format](report).encode(), {}


def for_file(content: bytes, format: str) -> bytes:
    """Excel takes a CSV for UTF-8 only if it starts with a byte-order mark."""
    return b"\xef\xbb\xbf" + content if format == "csv" and not content.isascii() else content
