"""Starting the screens, and leaving the terminal in order however they end."""

import asyncio
import gc
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from store import crash
from store.files import EventFile
from store.storage import Damaged
from tui import terminal
from tui.app import Rondel
from tui.screen import Screen


def first_screen(kind: str, path: Path) -> Callable[[Rondel], Screen]:
    """Imports only the screen that is asked for. A file that cannot open is refused before anything is drawn."""
    if kind == "hall":
        from tui.hall import Hall

        shown = EventFile.open(path)
        return lambda app: Hall(app, shown)
    if kind == "event":
        from tui.event.screen import EventScreen

        try:
            file = EventFile.open(path)
        except Damaged:
            pass
        else:
            return lambda app: EventScreen(app, file)
    from tui.home import Home

    return lambda app: Home(app, path.parent, rescue=path) if kind == "event" else Home(app, path)


def launch(kind: str, path: Path) -> int:
    scratch = tempfile.mkdtemp(prefix="rondel-demo-") if kind == "demo" else ""

    def tidy() -> None:
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)

    def leave_now(*_: object) -> None:
        """Every save is already on disk, the system drops the lock, and a pairing process ends with its pipe."""
        tidy()
        os._exit(129)

    try:
        if scratch:
            from store import demo

            demo.build(path := Path(scratch))
        app = Rondel(first_screen(kind, path))
        # What is loaded by now stays, and freezing it keeps later collections short.
        gc.freeze()
        terminal.mend_key_codes()
        terminal.decode_leniently(leave_now)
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
