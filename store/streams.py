"""What a process can tell from its standard streams, which Windows answers in its own way."""

import os
import sys
import time
from contextlib import suppress
from typing import TextIO


def is_terminal(stream: TextIO | None) -> bool:
    if not (stream and stream.isatty()):
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # On Windows NUL passes for a terminal too, but only a console has a mode.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def wait_for_parent_to_leave() -> None:
    """Returns when the input pipe closes. The parent holds its other end, so that is however the parent ends."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        # A read that waits would hold up the loading of any library that looks at the input, as numpy does.
        with suppress(OSError):
            while True:
                _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0), 0)
                time.sleep(0.05)
    else:
        os.read(0, 1)
