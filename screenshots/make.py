"""Takes the screenshots from the real app: python -m screenshots.make [FOLDER] [--light] [--size 160x48]

Needs the font DejaVu Sans Mono, Chromium and pdftoppm.
"""

import argparse
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from screenshots import first_evening, players_side
from tests.terminal import Terminal

CELL = (10, 20)
THEMES = {False: ("#d8dee6", "#14181d"), True: ("#1c2026", "#fbfaf7")}
ESC = "\x1b"

# A name takes a picture; a list is keys.
TOUR = [
    *("home", ["n"], "new-event", ["enter"], "set-up", [ESC]),
    *(["/narde\r\r"], ["0"], "matches", ["s", "down", "down"], "standings", ["c"], "crosstable"),
    *(["p", "a", "tov"], "add-player", [ESC], ["l"], "log", ["m", "?"], "help", [ESC], ["1111n"], "preview", ["enter"]),
    *(["T", "enter", "A", "Round 5 starts now. Mars counts one and a half.\r", "H"], "hall", [ESC], [ESC]),
    *(["/fairflex\r\r"], "fairflex", ["p"], "players", ["m", "end", "9", "cfa"], "chess960", [ESC], [ESC]),
    *(["/evening 4\r\r", "  "], "knockout", ["c"], "bracket", [ESC]),
    *(["/rapid\r\r", "s", "down", "down"], "tiebreaks", [ESC]),
    *(["/congress\r\r"], "congress", [ESC]),
    *(["c"], "ratings", ["enter"], "card", [ESC], ["m", "enter"], "calculation", [ESC], ["s"], "series"),
]


def picture(screen, light=False):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 16) for face in ("", "-Bold")]
    (across, down), (ink, paper) = CELL, THEMES[light]
    image = Image.new("RGB", (screen.columns * across + 24, screen.lines * down + 24), paper)
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            char = screen.buffer[y][x]
            front, back = (ink if char.fg == "default" else f"#{char.fg}"), paper
            front, back = (back, front) if char.reverse else (front, back)
            left, top = 12 + x * across, 12 + y * down
            draw.rectangle((left, top, left + across - 1, top + down - 1), back)
            if char.data and "▁" <= char.data <= "█":
                height = down * (ord(char.data) - ord("▀")) // 8
                draw.rectangle((left, top + down - height, left + across - 1, top + down - 1), front)
            else:
                draw.text((left, top), char.data, front, fonts[char.bold])
            if char.underscore:
                draw.line((left, top + down - 2, left + across, top + down - 2), front)
    return image.quantize(64, dither=Image.Dither.NONE)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    parser.add_argument("--light", action="store_true")
    parser.add_argument("--size", default="80x24")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    with Terminal("demo", size=tuple(map(int, arguments.size.split("x")))) as terminal:
        terminal.wait_for("? help")
        for step in TOUR:
            if isinstance(step, list):
                terminal.send(*step)
                terminal.settle(0.4)
            else:
                terminal.lines()
                picture(terminal.screen, arguments.light).save(arguments.folder / f"{step}.png", optimize=True)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0, terminal.text
    players_side.take(arguments.folder, lambda screen: picture(screen, arguments.light))
    first_evening.take(arguments.folder, lambda screen: picture(screen, arguments.light))


if __name__ == "__main__":
    main()
