"""The server, in a process of its own, so that hundreds of phones never hold up a key."""

import subprocess
import sys
import threading
from pathlib import Path

from domain.basics.refusal import Refusal


def own_command(*arguments: str) -> list[str]:
    """The command that runs this very Rondel, wherever it is installed."""
    root = str(Path(__file__).parent.parent)
    start = f"import sys; sys.path.append({root!r}); from cli.__main__ import start; start()"
    return [sys.executable, "-P", "-X", "utf8", "-c", start, *arguments]


class Server:
    """A running `rondel serve`. It ends when its input closes, which the system sees to however the app ends."""

    def __init__(self, event: Path, port: str, host: str, requests: bool) -> None:
        options = ["--port", port, "--host", host, *(["--requests"] if requests else [])]
        self._process = subprocess.Popen(
            own_command("serve", str(event), "--tied", *options),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def wait_until_ready(self) -> None:
        """Waits for the server's first line, which is its address, or else the reason that it cannot serve."""
        assert self._process.stdout
        said = self._process.stdout.readline().strip()
        if not said.startswith("http://"):
            self.stop()
            raise Refusal(said or "The server ended before it was ready.")
        # A pipe that nobody reads would fill, and stop the server.
        threading.Thread(target=self._process.stdout.read, daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        process = self._process
        assert process.stdin and process.stdout
        process.stdin.close()
        try:
            process.wait(3)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        process.stdout.close()
