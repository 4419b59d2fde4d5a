"""The real program in a real pseudo-terminal. Tests, benchmarks and screenshots all use it. POSIX only."""

import contextlib
import os
import select
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).parent.parent
RONDEL = [sys.executable, "-m", "cli"]
KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "end": "\x1b[F", "enter": "\r"}


class _Screen(pyte.Screen):
    def report_device_status(self, *args, **kwargs):
        pass


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, command=RONDEL, **popen):
        import fcntl
        import termios

        self.master, slave = os.openpty()
        self.screen = _Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self._fed = 0
        self._set_size(size)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("LC_", "COLUMNS", "LINES", "NO_COLOR"))}
        own = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "PYTHONPATH": str(ROOT)}
        prepare = popen.pop("preexec_fn", lambda: None)
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | own | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: (fcntl.ioctl(0, termios.TIOCSCTTY, 0), prepare()),
            **popen,
        )
        os.close(slave)

    def _set_size(self, size):
        import fcntl
        import termios

        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))

    def resize(self, size):
        self.lines()
        self.screen.resize(size[1], size[0])
        self._set_size(size)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        with contextlib.suppress(OSError):
            os.close(self.master)

    def send(self, *keys):
        for key in keys:
            os.write(self.master, key if isinstance(key, bytes) else KEYS.get(key, key).encode())

    def read(self, seconds):
        """Whatever comes first within that time."""
        if not select.select([self.master], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:
            time.sleep(min(seconds, 0.01))
            return b""
        self.received += data
        return data

    def settle(self, quiet=0.15):
        while self.read(quiet):
            pass

    def lines(self):
        # pyte would print the keyboard protocol's sequences as text.
        data = self.received[self._fed :].replace(b"\x1b[>25u", b"").replace(b"\x1b[<u", b"").replace(b"$p", b"n")
        self.stream.feed(data)
        self._fed = len(self.received)
        buffer = self.screen.buffer
        return ["".join(buffer[y][x].data for x in range(self.screen.columns)) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines())

    def wait_for(self, text, seconds=30):
        deadline = time.monotonic() + seconds
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never showed:\n{self.text}"
            self.read(0.05)

    def wait_for_exit(self, seconds=10):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.read(0.02)
        self.settle(0.02)
        return self.process.returncode
