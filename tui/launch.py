"""Starting the screens, and leaving the terminal in order however they end."""

import asyncio
import gc
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from desk.event import EventDesk
from store import crash
from store.journal.storage import Damaged
from tui import inside_textual
from tui.app import Rondel
from tui.screen import Screen, Shell


def _home(place: Path, rescue: Path | None = None) -> Callable[[Shell], Screen]:
    def screen(app: Shell) -> Screen:
        from tui.home import Home

        return Home(app, place, rescue)

    return screen


def app_for(kind: str, path: Path, sections: Sequence[str] = ()) -> Rondel:
    """The app for one kind of screen, which alone is imported. A bad file is refused before anything is drawn."""
    if kind == "hall":
        from tui.hall.display import Hall

        file = EventDesk.open(path)
        chosen = [file.state.find_section(name).number for name in sections]
        return Rondel(lambda app: Hall(app, file, chosen))
    if kind == "helper":
        from tui.event.helper import HelperScreen

        file = EventDesk.open(path)
        start = _section_to_start_in(file, sections)
        return Rondel(lambda app: HelperScreen(app, file, start))
    if kind != "event":
        return Rondel(_home(path))
    from tui.event.organiser import OrganiserScreen

    try:
        file = EventDesk.open(path)
    except Damaged:
        return Rondel(_home(path.parent, rescue=path))
    start = _section_to_start_in(file, sections)
    return Rondel(lambda app: OrganiserScreen(app, file, start), _home(file.path.parent))


def _section_to_start_in(file: EventDesk, names: Sequence[str]) -> int | None:
    return file.state.find_section(names[0]).number if names else None


def launch(kind: str, path: Path, sections: Sequence[str] = ()) -> int:
    scratch = tempfile.mkdtemp(prefix="rondel-demo-") if kind == "demo" else ""

    def tidy() -> None:
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)

    def leave_now(*_: object) -> None:
        """Exits at once. Every save is on disk, the system drops the lock, and a pairer ends with its pipe."""
        tidy()
        os._exit(129)

    try:
        if scratch:
            from desk import demo

            demo.build(path := Path(scratch))
        app = app_for(kind, path, sections)
        # What is loaded by now stays, and freezing it keeps later collections short.
        gc.freeze()
        # Trial copies of an event refer to themselves, so from here on they must be collected in good time.
        gc.set_threshold(20_000, 20, 100)
        gc.enable()
        inside_textual.mend_key_codes()
        inside_textual.guard_the_parser()
        inside_textual.decode_leniently(leave_now)
        asyncio.run(_run(app, leave_now))
        app.shut()
    finally:
        tidy()
    if app.failure:
        print(crash.record(app.failure), file=sys.stderr)
    return int(app.failure is not None)


async def _run(app: Rondel, leave_now: Callable[..., None]) -> None:
    loop = asyncio.get_running_loop()

    def leave(*_: object) -> None:
        loop.call_soon_threadsafe(app.exit)
        # Restoring a terminal that no longer reads would block for ever.
        deadline = threading.Timer(2, leave_now)
        deadline.daemon = True
        deadline.start()

    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGINT, leave)
    signal.signal(getattr(signal, "SIGBREAK" if sys.platform == "win32" else "SIGHUP"), leave_now)
    await app.run_async(mouse=False)
