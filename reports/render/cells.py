"""Text measured in terminal cells, so that columns line up in any alphabet."""

import re

from domain.basics.text import clean


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def plain(text: str) -> str:
    """The text without control characters, so that even a hand-edited file cannot send escape sequences."""
    return text if text.isprintable() else clean(text)


def _cut(text: str, room: int) -> str:
    text = text[:room]
    while width(text) > room:
        text = text[:-1]
    return text


def fit(text: str, room: int, align: str = "<") -> str:
    """The text cut or padded to exactly `room` cells. A namesake's number survives the cut."""
    text = plain(text)
    if width(text) > room:
        number = re.search(r" #[0-9]+$", text)
        tail = "…" + (number[0][1:] if number and room > 8 else "")
        text = _cut(text, room - len(tail)) + tail if room > 0 else ""
    spare = room - width(text)
    left = {">": spare, "^": spare // 2}.get(align, 0)
    return " " * left + text + " " * (spare - left)


def wrap(text: str, room: int) -> list[str]:
    lines, line, room = [], "", max(2, room)
    for word in plain(text).split(" "):
        if line and width(line) + 1 + width(word) <= room:
            line += " " + word
            continue
        if line:
            lines.append(line)
        while width(word) > room:
            lines.append(_cut(word, room))
            word = word[len(lines[-1]) :]
        line = word
    return [*lines, line]
