"""The app under Textual's test driver, worked by keys alone."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from textual import events

from tui.launch import app_for

NAMED = {"enter", "escape", "tab", "up", "down", "left", "right", "home", "end", "pageup", "pagedown", "backspace"}
NAMED |= {"ctrl+u"}


class Organiser:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.pressed = app, pilot, 0

    async def keys(self, *chunks):
        """Named keys, and texts that are typed letter by letter, all in one burst. A newline is Enter."""
        for chunk in chunks:
            for key in [chunk] if chunk in NAMED else ["enter" if char == "\n" else char for char in chunk]:
                self.app.post_message(events.Key(key, key if len(key) == 1 else None))
                self.pressed += 1
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        while self.app.is_running:
            handled = asyncio.Event()
            self.app.call_later(handled.set)
            while not handled.is_set() and self.app.is_running and not self.app.failure:
                await asyncio.sleep(0.001)
            if not self.app.job or self.app.failure:
                break
            await asyncio.sleep(0.005)
        if self.app.failure:
            raise self.app.failure

    async def screen(self):
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def sees(self, *texts):
        """Waits for all the texts. A sentence may wrap, also inside a dialog."""
        for _ in range(150):
            screen = await self.screen()
            flowing = " ".join(screen.replace("│", " ").split())
            if all(text in flowing for text in texts):
                return screen
            await asyncio.sleep(0.02)
        raise AssertionError(f"{texts} not on screen:\n{screen}")

    async def cursor(self):
        return next(line for line in (await self.screen()).splitlines() if "▸" in line)

    async def field(self, label):
        """Goes to a form's field by the fewest keys: to its page, and then down."""
        form = self.app.dialog
        at = next(at for at, field in enumerate(form.fields) if field.label == label)
        assert form._shows(at), f"{label} is out of sight"
        while hasattr(form, "pages") and at not in form.pages[form.page]:
            await self.keys("pagedown")
        while form.at != at:
            await self.keys("down" if form.at < at else "up")

    async def fill_in(self, values):
        """Types into a form's fields, by their labels, and saves it."""
        for label, text in values.items():
            await self.field(label)
            await self.keys(text)
        await self.keys("enter")

    @property
    def event(self):
        return self.app.top.file.state

    @property
    def section(self):
        return self.app.top.section


@asynccontextmanager
async def desk_at(path, kind="event", size=(80, 24), sections=()):
    app = app_for(kind, Path(path).absolute(), sections)
    async with app.run_test(size=size) as pilot:
        desk = Organiser(app, pilot)
        await desk.settle()
        yield desk
    app.shut()
    if app.failure:
        raise app.failure
