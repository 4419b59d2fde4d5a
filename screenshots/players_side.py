"""A phone, the inbox that it sends to, a wall sheet and the website, from the demo's events."""

import io
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from desk import demo
from desk.event import EventDesk
from tests.phones.phone import CHROMIUM_LAUNCH, HANDSET, Phone, server
from tests.terminal import RONDEL, Terminal


def _phone(url, name):
    """The player's page beside the standings."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**CHROMIUM_LAUNCH).new_page(
            **HANDSET | {"viewport": {"width": 390, "height": 620}}
        )
        page.goto(url)
        page.locator(".names button", has_text=name).tap()
        page.wait_for_selector(".card")
        shots = [page.screenshot()]
        page.goto(f"{url}/standings")
        shots.append(page.screenshot())
    both = Image.new("RGB", (2 * 390 + 36, 620 + 24), "#14181d")
    for at, shot in enumerate(shots):
        both.paste(Image.open(io.BytesIO(shot)), (12 + 402 * at, 12))
    return both.quantize(128, dither=Image.Dither.NONE)


def _website(site):
    """The home page on a wide screen, beside a player's page on a phone."""
    both = Image.new("RGB", (900 + 360 + 36, 620 + 24), "#14181d")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**CHROMIUM_LAUNCH)
        for left, width, scheme, address in ((12, 900, "light", "index.html"), (924, 360, "dark", "players/1.html")):
            page = browser.new_page(viewport={"width": width, "height": 620}, color_scheme=scheme)
            page.goto((site / address).as_uri())
            both.paste(Image.open(io.BytesIO(page.screenshot())), (left, 12))
    return both.quantize(192, dither=Image.Dither.NONE)


def take(folder, picture):
    with tempfile.TemporaryDirectory() as scratch:
        demo.build(Path(scratch))
        subprocess.run([*RONDEL, "club", "publish", scratch], check=True, capture_output=True)
        _website(Path(scratch, "site")).save(folder / "website.png", optimize=True)
        (event,) = Path(scratch).glob("*rapid*.json")
        state = EventDesk.open(event).state
        playing = [match for match in state.first.main.round(state.first.main.paired) if not match.done]
        names = [[state.people[number].listed_name for number in match.players] for match in playing]
        with server(event) as url:
            _phone(url, names[0][0]).save(folder / "phone.png", optimize=True)
            for two, reports in zip(names, (["1-0", "0-1"], ["½-½"], ["0-1", "1-0"], ["1-0", "1-0"]), strict=False):
                for name, result, address in zip(two, reports, ("127.0.0.1", "127.0.0.2"), strict=False):
                    Phone(url, name, address).send("result", result=result)
        with Terminal("open", event) as terminal:
            terminal.wait_for("? help")
            terminal.send("I")
            terminal.wait_for("agreed")
            terminal.settle(0.4)
            terminal.lines()
            picture(terminal.screen).save(folder / "inbox.png", optimize=True)
        sheet = Path(scratch, "wall.pdf")
        subprocess.run([*RONDEL, "show", event, "pairings", "-o", sheet], check=True, capture_output=True)
        subprocess.run(["pdftoppm", "-png", "-singlefile", "-scale-to", "900", sheet, folder / "wall"], check=True)
