"""Living with real terminals: old locales, and keys that are none."""

import codecs
import locale
import os
import re
import sys
from functools import lru_cache

from anyascii import anyascii
from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.keys import Keys

_SIGNS = dict(zip("▸‹›←→↑↓✓…╌╭╮╰╯▁▂▃▄▅▆▇●○", "><><>^v*~-++++__--==#*.", strict=True))
_ASCII = _SIGNS | dict(zip("─│┐┘├·×½¼¾█▀√•", "-|+++.x=~~#'V*", strict=True))

#: Some terminals report Shift and its like as they go down. The Windows console sends a zero, which reads as ctrl+@.
_NO_KEY = re.compile(
    r"(.+\+)?((left|right)_(shift|control|alt|super|hyper|meta)|iso_level[35]_shift|(caps|num|scroll)_lock)|ctrl\+@"
)


def is_no_key(key: str) -> bool:
    """Whether a key is only a modifier or an unknown code. Such a key must not count as the second key of two."""
    return key == Keys.Ignore or bool(_NO_KEY.fullmatch(key))


def encoding() -> str:
    """The terminal's encoding. Python turns the C locale into UTF-8 for itself, but the terminal does not follow."""
    coerced = os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8") and sys.flags.utf8_mode
    asked = os.environ.get("LC_ALL") or ("" if coerced else os.environ.get("LC_CTYPE")) or os.environ.get("LANG", "")
    if sys.platform == "win32" or not asked or "utf" in asked.lower():
        return "utf-8"
    # A locale is written like nb_NO.ISO-8859-15@euro.
    named = asked.partition(".")[2].partition("@")[0]
    try:
        return codecs.lookup(named or locale.getencoding().replace("UTF-8", "ascii")).name
    except LookupError:
        return "ascii"


class Plain(LineFilter):
    """Replaces what the terminal cannot show, cell for cell, so that columns stay in place."""

    def __init__(self, ascii_only: bool) -> None:
        super().__init__()
        self._shown = lru_cache(4096)(self._ascii if ascii_only else self._console)

    @staticmethod
    def _console(char: str) -> str:
        return _SIGNS.get(char, char)

    @staticmethod
    def _ascii(char: str) -> str:
        return _ASCII.get(char) or (anyascii(char) or "?").ljust(2)[: cell_len(char)]

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [s if s.text.isascii() else Segment("".join(map(self._shown, s.text)), s.style) for s in segments]


def filters() -> list[LineFilter]:
    ascii_only = encoding() != "utf-8"
    return [Plain(ascii_only)] if ascii_only or os.environ.get("TERM") == "linux" else []
