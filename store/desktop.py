"""Handing a file to the system's printer or viewer."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from domain.basics.refusal import Refusal
from domain.basics.text import clean
from store import disk

_PRINTING_SECONDS = 20


def _printer() -> str | None:
    return shutil.which("lp") or shutil.which("lpr")


def _viewer() -> str | None:
    """The command that opens a file. None where there is no screen to open it on, as over SSH."""
    if sys.platform == "darwin":
        return None if os.environ.get("SSH_CONNECTION") else shutil.which("open")
    return shutil.which("xdg-open") if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") else None


def can_print() -> bool:
    return sys.platform == "win32" or bool(_printer())


def can_open() -> bool:
    return sys.platform == "win32" or bool(_viewer())


def send_to_printer(path: Path) -> str:
    command = _printer()
    try:
        if sys.platform == "win32":
            with suppress(OSError):
                os.startfile(path, "print")
                return f"Sent {path.name} to the printer."
            # Edge, which Windows opens PDFs with unless told otherwise, takes no order to print.
            return f"{open_in_viewer(path)} Its program cannot be told to print, so press Ctrl+P there."
        if command is None:
            raise Refusal(f"This system has no lp or lpr to print {path.name} with.")
        done = subprocess.run([command, path], stdin=subprocess.DEVNULL, capture_output=True, timeout=_PRINTING_SECONDS)
        if done.returncode:
            reason = clean(done.stderr.decode(errors="replace"))[:200].rstrip(".")
            raise Refusal(f"The printer did not take {path.name}: {reason or 'it gave no reason'}.")
    except subprocess.TimeoutExpired:
        raise Refusal(f"The printer did not answer in {_PRINTING_SECONDS} seconds.") from None
    except OSError as error:
        raise Refusal(f"Cannot print {path.name}: {disk.cause(error)}.") from None
    return f"Sent {path.name} to the printer."


def open_in_viewer(path: Path) -> str:
    command, quiet = _viewer(), subprocess.DEVNULL
    try:
        if sys.platform == "win32":
            os.startfile(path)
        elif command is None:
            raise Refusal(f"This system has no viewer to open {path.name} in.")
        else:
            subprocess.Popen([command, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except OSError as error:
        raise Refusal(f"Cannot open {path.name}: {disk.cause(error)}.") from None
    return f"Opened {path.name}."
