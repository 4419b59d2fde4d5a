"""The bundled font, and the fonts of this computer for the scripts that it lacks."""

import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
_PLAIN_FACES = ("sans", "gothic", "hei", "nirmala", "leelawad", "malgun", "msyh", "arial")
_STYLED_FACES = ("bold", "italic", "light", "thin", "black", "mono", "condensed", "oblique")
#: These have a sign for every character, but not its shape.
_PLACEHOLDERS = ("lastresort", "blank", "unifont")


def bundled_file(name: str) -> Path:
    return Path(__file__).parents[2] / "fonts" / f"{name}.ttf"


@cache
def bundled_characters() -> frozenset[str]:
    """The characters that the bundled font has in both weights. The first call makes it known to reportlab."""
    fonts = [TTFont(name, str(bundled_file(name))) for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    return frozenset(map(chr, fonts[0].face.charToGlyph.keys() & fonts[1].face.charToGlyph.keys()))


def system_folders() -> list[Path]:
    if sys.platform == "win32":
        personal = Path(os.environ.get("LOCALAPPDATA", ""), "Microsoft/Windows/Fonts")
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), personal]
    shared = ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts")
    at_home = (".fonts", ".local/share/fonts", "Library/Fonts")
    return [*map(Path, shared), *(Path.home() / folder for folder in at_home)]


@cache
def _system_files() -> list[Path]:
    """The computer's font files, with those that look most like the bundled font first."""

    def unlikeness(path: Path) -> tuple[bool, bool, str]:
        name = path.name.lower()
        return any(word in name for word in _STYLED_FACES), not any(word in name for word in _PLAIN_FACES), name

    files = (path for folder in system_folders() for path in folder.rglob("*.[tToO][tT][fFcC]"))
    return sorted(
        (path for path in files if not any(word in path.name.lower() for word in _PLACEHOLDERS)), key=unlikeness
    )


@cache
def opened(path: Path) -> Any:
    """A HarfBuzz font. None if the file cannot be read."""
    import uharfbuzz

    try:
        return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))
    except uharfbuzz.HarfBuzzError:
        return None


def _draws(font: Any, char: str) -> bool:
    """Whether a font has an outline for the character. One of coloured pictures, as for emoji, has none."""
    glyph = font.get_nominal_glyph(ord(char))
    return bool(glyph) and (char.isalpha() or not (font.face.has_color_png or font.face.has_color_paint))


def font_for(text: str, weight: str) -> Path | None:
    """The first font that has every character of the text."""
    # Joiners and variation selectors guide the shaping, and need no sign of their own.
    wanted = {char for char in text if char not in "\u200c\u200d" and not "\ufe00" <= char <= "\ufe0f"}
    if wanted <= bundled_characters():
        return bundled_file(weight)
    having = (path for path in _system_files() if opened(path) and all(_draws(opened(path), char) for char in wanted))
    return next(having, None)
