"""Large digits, and the QR code."""

from reports.render.cells import width
from reports.render.code import in_blocks
from store.served import Served
from tui import terminal
from tui.lines import Line, centred_in_height, length, paragraph

# Each sign's dots, row by row. A digit is three dots wide and five high.
_DIGITS = dict(
    zip(
        "0123456789:",
        (
            *("111101101101111", "010110010010111", "111001111100111", "111001111001111", "101101111001001"),
            *("111100111001111", "111100111101111", "111001001001001", "111101111101111", "111101111001111", "01010"),
        ),
        strict=True,
    )
)


def clock_text(seconds: int) -> str:
    minutes, rest = divmod(max(0, seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 100 else f"{minutes:02}:{rest:02}"


def large(text: str, scale: int) -> list[str]:
    widths, rows = {char: len(dots) // 5 for char, dots in _DIGITS.items()}, list[str]()
    for row in range(5):
        dots = "0".join(_DIGITS[char][row * widths[char] : (row + 1) * widths[char]] for char in text)
        rows += ["".join(" █"[int(dot)] * 2 * scale for dot in dots)] * scale
    return rows


def title_rule(title: str, room: int) -> Line:
    return [("── ", "accent"), (f"{title} ", "key"), ("─" * max(0, room - width(title) - 4), "accent")]


def beside_its_code(where: Served, texts: list[str], room: int, height: int) -> list[Line]:
    """The address for phones, with the largest QR code that fits, if the terminal can draw one."""
    side = len(where.code) + 4
    scale = min(2 * height // side, (room - len(where.url) - 4) // side) if terminal.encoding() == "utf-8" else 0
    code = in_blocks(where.code, scale=scale) if where.code and scale > 0 else []
    taken = len(code[0]) + 3 if code else 0
    words: list[Line] = [[(where.url, "key")]]
    for text in texts:
        words += [[], *paragraph(text, min(44, room - taken))]
    if not code:
        return words
    words = centred_in_height(words, len(code))
    return [[(row, "code"), ("   ", ""), *beside] for row, beside in zip(code, words, strict=True)]


def centred(lines: list[Line], room: int, height: int) -> list[Line]:
    indent = " " * max(0, (room - max(map(length, lines), default=0)) // 2)
    return [[]] * ((height - len(lines)) // 2) + [[(indent, ""), *line] for line in lines]
