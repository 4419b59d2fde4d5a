"""A line of text in any script. A name is shaped in a font that has it, or else written in Latin letters.

Shaped letters are drawn as outlines. That works with every kind of font, where reportlab embeds only TrueType.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from anyascii import anyascii
from msgspec import Struct
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from reports.render.pdf import fonts
from reports.render.pdf.fonts import REGULAR

#: The rule by which a font's outlines are filled.
_NON_ZERO = 1
_RIGHT_TO_LEFT = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
#: Words that are read from the right, with the signs between them and a number that ends the line.
_FROM_THE_RIGHT = re.compile(
    rf"([{_RIGHT_TO_LEFT}](?:[{_RIGHT_TO_LEFT}\u200c\u200d ,.'&-]*[{_RIGHT_TO_LEFT}])?(?: \d+$)?)"
)
#: Scripts whose letters join or stack, although the bundled font has them.
_SHAPED = re.compile("[\u0590-\u08ff\u0e80-\u0eff\ufb1d-\ufdff\ufe70-\ufefc]")


class Plain(Struct, frozen=True):
    """Text that the bundled font sets letter by letter. Widths are at a font size of 1."""

    text: str
    width: float
    #: The text that this replaces, where no font has that.
    stands_for: str = ""


class _Outline:
    """Takes a letter's outline from HarfBuzz, which calls these methods, and adds it to a path."""

    def __init__(self, path: Any) -> None:
        self.path, self.at = path, (0.0, 0.0)

    def moveTo(self, point: tuple[float, float]) -> None:
        self.path.moveTo(*point)
        self.at = point

    def lineTo(self, point: tuple[float, float]) -> None:
        self.path.lineTo(*point)
        self.at = point

    def curveTo(self, first: tuple[float, float], second: tuple[float, float], end: tuple[float, float]) -> None:
        self.path.curveTo(*first, *second, *end)
        self.at = end

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        """A PDF has only cubic curves. The same curve has its two controls two thirds of the way to this one."""
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self.at, end))
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        self.path.close()


class Shaped(Struct, frozen=True):
    font: Path
    #: Each glyph with its place, in the font's own units.
    glyphs: list[tuple[int, float, float]]
    width: float

    def draw(self, canvas: Canvas, x: float, y: float, size: float) -> None:
        font = fonts.opened(self.font)
        for glyph, across, up in self.glyphs:
            path, scale = canvas.beginPath(), size / font.face.upem
            outline = _Outline(path)
            font.draw_glyph_with_pen(glyph, outline)
            if path.getCode():
                canvas.saveState()
                canvas.transform(scale, 0, 0, scale, x + across * scale, y + up * scale)
                canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO)
                canvas.restoreState()


def _plain(text: str, weight: str, stands_for: str = "") -> Plain:
    return Plain(text, pdfmetrics.stringWidth(text, weight, 1), stands_for)


def _shaped(text: str, path: Path) -> Shaped:
    import uharfbuzz

    font, buffer = fonts.opened(path), uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    glyphs, x = [], 0
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append((glyph.codepoint, x + place.x_offset, place.y_offset))
        x += place.x_advance
    return Shaped(path, glyphs, x / font.face.upem)


def _needs_shaping(char: str) -> bool:
    is_a_mark = unicodedata.category(char) in ("Mn", "Cf")
    return is_a_mark or char not in fonts.bundled_characters() or bool(_SHAPED.match(char))


def _pieces(text: str, weight: str) -> list[Plain | Shaped]:
    pieces: list[Plain | Shaped] = []
    for needs_shaping, chars in groupby(text, _needs_shaping):
        piece = "".join(chars)
        if not needs_shaping:
            pieces.append(_plain(piece, weight))
        elif font := fonts.font_for(piece, weight):
            pieces.append(_shaped(piece, font))
        else:
            latin = re.sub("(?<=[a-z])(?=[A-Z])", " ", anyascii(piece)) or "?"
            pieces.append(_plain(latin[0].upper() + latin[1:], weight, stands_for=piece))
    return pieces


def _from_the_right(text: str, weight: str) -> list[Plain | Shaped]:
    """Words that are read from the right, in their order on paper. In Latin letters they are read from the left."""
    pieces = [piece for part in re.split(r"(\d+|[ ,.'&-])", text) for piece in _pieces(part, weight)]
    is_in_latin = any(isinstance(piece, Plain) and piece.stands_for for piece in pieces)
    return [_plain(anyascii(text).title(), weight, stands_for=text)] if is_in_latin else pieces[::-1]


@cache
def runs(text: str, weight: str) -> list[Plain | Shaped]:
    """The parts of a line from left to right, each in one font."""
    fonts.bundled_characters()
    if text.isascii():
        return [_plain(text, weight)]
    parts = enumerate(_FROM_THE_RIGHT.split(text))
    return [run for at, part in parts for run in (_from_the_right if at % 2 else _pieces)(part, weight)]


@cache
def measure(text: str, font: str = REGULAR) -> float:
    """The width of the text at a font size of 1."""
    return sum(run.width for run in runs(text, font))
