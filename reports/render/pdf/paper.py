"""The paper, the pen, and the heading that every page has."""

import io
import re

from reportlab.lib import pagesizes
from reportlab.pdfgen.canvas import Canvas

from domain.basics.language import tr
from reports.render.cells import plain
from reports.render.pdf import scripts
from reports.render.pdf.fonts import BOLD, REGULAR
from reports.render.pdf.scripts import measure
from reports.table import Link, Report

INK, FAINT, ACCENT, BAND = (0, 0, 0), (0.33, 0.35, 0.39), (0.04, 0.42, 0.54), (0.92, 0.935, 0.95)
MARGIN = 30
_HEADING, _CODE = 62, 56

Colour = tuple[float, float, float]


def wrapped(text: str, room: float, font: str = REGULAR) -> list[str]:
    """The whole text in lines that are no wider than `room` at a font size of 1."""
    if measure(text, font) <= room + 0.001:
        return [text]
    lines = [""]
    for word in text.split():
        if lines[-1] and measure(f"{lines[-1]} {word}", font) > room + 0.001:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
        while measure(last := lines[-1], font) > room + 0.001 and len(last) > 1:
            cut = max(1, int(len(last) * room / measure(last, font)))
            lines[-1:] = [last[:cut], last[cut:]]
    return lines


class Paper:
    def __init__(self, report: Report, size: str) -> None:
        self.report, self._out = report, io.BytesIO()
        self._upright = pagesizes.LETTER if size.lower() == "letter" else pagesizes.A4
        self.width, self.height = self._upright
        self.canvas = Canvas(self._out, self._upright)
        self.canvas.setTitle(plain(f"{report.source}: {report.title}"))
        self.canvas.setCreator("Rondel")
        #: What no font has, and how it was written in Latin letters instead.
        self.in_latin: dict[str, str] = {}
        self.pages, self.y = 0, 0.0
        self._pen: object = None

    def space(self, wide: bool) -> tuple[float, float]:
        """The width and height of a page within its margins and below its heading."""
        across, down = self._upright[::-1] if wide else self._upright
        return across - 2 * MARGIN, down - 2 * MARGIN - _HEADING

    @property
    def room(self) -> float:
        return self.width - 2 * MARGIN

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        font: str = REGULAR,
        colour: Colour = INK,
        room: float = 0,
        align: str = "<",
    ) -> None:
        """Writes a line of text. If it is too long for its `room` it is set smaller, never cut."""
        text = plain(text)
        if not text:
            return
        if room:
            size = min(size, (room + 0.1) / (measure(text, font) or 1))
            x += (room - measure(text, font) * size) * {"<": 0, "^": 0.5, ">": 1}[align]
        if self._pen != (font, size, colour):
            self.canvas.setFont(font, size)
            self.canvas.setFillColorRGB(*colour)
            self._pen = (font, size, colour)
        for run in scripts.runs(text, font):
            if isinstance(run, scripts.Shaped):
                run.draw(self.canvas, x, y, size)
            else:
                self.canvas.drawString(x, y, run.text)
                self.in_latin |= {run.stands_for: run.text} if run.stands_for else {}
            x += run.width * size

    def rule(self, y: float, colour: Colour = FAINT, weight: float = 0.4, dashed: bool = False) -> None:
        self.canvas.setStrokeColorRGB(*colour)
        self.canvas.setLineWidth(weight)
        self.canvas.setDash([4, 4] if dashed else [])
        self.canvas.line(MARGIN, y, self.width - MARGIN, y)
        self.canvas.setDash()

    def fill(self, x: float, y: float, across: float, down: float, colour: Colour) -> None:
        self.canvas.setFillColorRGB(*colour)
        self.canvas.rect(x, y, across, down, stroke=0, fill=1)
        self._pen = None

    def box(self, label: str, value: str, x: float, y: float, across: float, down: float) -> None:
        self.canvas.setStrokeColorRGB(*FAINT)
        self.canvas.setLineWidth(0.6)
        self.canvas.rect(x, y, across, down)
        self.write(label, x + 2, y + down - 8, 7, colour=FAINT)
        self.write(value, x + 2, y + down / 2 - 6, 12, room=across - 4, align="^")

    def forget_pen(self) -> None:
        self._pen = None

    def blank_page(self, wide: bool = False) -> None:
        if self.pages:
            self.canvas.showPage()
        self.width, self.height = self._upright[::-1] if wide else self._upright
        self.canvas.setPageSize((self.width, self.height))
        self.pages, self._pen, self.y = self.pages + 1, None, self.height - MARGIN

    def new_page(self, title: str, wide: bool = False, which: str = "") -> None:
        self.blank_page(wide)
        report, top, room = self.report, self.y, self.room
        if report.link:
            room -= self._code(report.link) + 10
        stamp = report.stamp + (f" · {which}" if which else "")
        self.write(report.source, MARGIN, top - 18, 22 if report.wall else 17, BOLD, room=room)
        self.write(
            title, MARGIN, top - 45, 19 if report.wall else 13, colour=ACCENT, room=room - measure(stamp) * 8 - 12
        )
        self.write(stamp, MARGIN, top - 45, 8, colour=FAINT, room=room, align=">")
        if report.link:
            self.write(
                tr("On your phone: {address}", address=report.link.url), MARGIN, top + 3, 9, room=room, align=">"
            )
        self.rule(top - _HEADING + 2, ACCENT, 1.5)
        self.y = top - _HEADING

    def _code(self, link: Link) -> float:
        """Draws the QR code in the top right corner, and returns its width."""
        step, path = _CODE / len(link.code), self.canvas.beginPath()
        left, top = self.width - MARGIN - _CODE, self.y + _CODE - 48
        for at, row in enumerate(link.code, 1):
            for run in re.finditer("1+", row):
                path.rect(left + run.start() * step, top - at * step, len(run[0]) * step, step)
        self.canvas.setFillColorRGB(*INK)
        self.canvas.drawPath(path, stroke=0, fill=1)
        return _CODE

    def finished(self) -> bytes:
        self.canvas.save()
        return self._out.getvalue()
