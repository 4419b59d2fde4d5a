"""Running the user's own upload command."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from domain.basics.refusal import Refusal
from domain.basics.text import clean
from store import disk

MOST_SECONDS = 600


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Ends the shell, and whatever it has started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
        # Where taskkill fails, the shell at least must end, or the wait below would never return.
        process.kill()
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def upload(command: str, site: Path) -> None:
    """Runs the command in the site's folder. It has no terminal, so it cannot stop to ask for a password."""
    with tempfile.TemporaryFile() as output:
        try:
            process = subprocess.Popen(
                command,
                shell=True,
                cwd=site,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        except OSError as error:
            raise Refusal(f"The upload could not be started: {disk.cause(error)}.") from None
        try:
            status = process.wait(MOST_SECONDS)
        except subprocess.TimeoutExpired:
            raise Refusal(f"The upload was stopped after {MOST_SECONDS} seconds.") from None
        finally:
            if process.poll() is None:
                _end(process)
        if status:
            output.seek(0)
            lines = [line for line in map(clean, output.read().decode(errors="replace").splitlines()) if line]
            reason = lines[-1][:200] if lines else f"its command ended with {status}"
            raise Refusal(f"The upload failed: {reason}")
