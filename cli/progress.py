"""A line that shows long work going on. Only a terminal gets it, so a script's output never changes."""

import shutil
import sys
import threading
import time
from typing import Self

from reports.render.cells import fit, plain, width

#: Work that ends within this many seconds shows nothing.
PATIENCE = 0.5
_BEAT = 0.2


class Progress:
    """Shows what is being done, and for how long. Nothing else may write to the terminal meanwhile."""

    def __init__(self, doing: str) -> None:
        #: What the line says. It can be changed on the way.
        self.doing = doing
        self._done = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> Self:
        if sys.stderr and sys.stderr.isatty():
            self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        if self._painter.is_alive():
            self._painter.join()

    def _paint(self) -> None:
        began, used = time.monotonic(), 0
        while not self._done.wait(_BEAT if used else PATIENCE):
            text = plain(f"{self.doing}, {time.monotonic() - began:.0f} s")
            # A line that wrapped could not be written over.
            used = min(max(used, width(text)), shutil.get_terminal_size().columns - 1)
            print(f"\r{fit(text, used)}", end="", file=sys.stderr, flush=True)
        if used:
            print(f"\r{'':{used}}\r", end="", file=sys.stderr, flush=True)
