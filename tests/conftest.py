import ctypes
import datetime as dt
import io
import json
import os
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
import time_machine
from hypothesis import HealthCheck, settings

from cli.main import run
from domain.formats.presets import PRESETS
from tui.serving import Server

#: RONDEL_FULL=1 runs the long versions: every case, 1,000 events, 200 kills.
FULL = bool(os.environ.get("RONDEL_FULL"))

settings.register_profile(
    "rondel",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=1000 if FULL else 60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("rondel")


@pytest.fixture
def cases():
    """Real files and reference values that the project may not ship."""
    folder = Path(os.environ.get("RONDEL_CASES") or Path(__file__).parents[2] / "shared" / "cases")
    if not folder.is_dir():
        pytest.skip("the outside cases are not here; RONDEL_CASES names their folder")
    return folder


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".data"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    # On Windows, platformdirs reads these instead.
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / ".data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_DOWNLOADS", str(tmp_path / "Downloads"))
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture(autouse=True)
def nothing_leaves_this_machine(monkeypatch):
    """Whatever keys a test presses, it serves no network, and reaches no printer or viewer."""
    start = Server.__init__
    monkeypatch.setattr(
        Server, "__init__", lambda self, event, port, _, requests: start(self, event, port, "localhost", requests)
    )
    monkeypatch.setattr("store.desktop._printer", lambda: None)
    monkeypatch.setattr("store.desktop._viewer", lambda: None)
    monkeypatch.setattr("os.startfile", lambda *_: None, raising=False)


class Command:
    """`rondel ...`, run in this process."""

    out = err = ""

    def status(self, *arguments):
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2))
        with redirect_stdout(out), redirect_stderr(err):
            status = run([str(argument) for argument in arguments])
        self.out, self.err = (stream.buffer.getvalue().decode(errors="replace") for stream in (out, err))
        return status

    def __call__(self, *arguments):
        assert self.status(*arguments) == 0, self.err
        return self.out + self.err

    def refused(self, *arguments):
        assert self.status(*arguments) == 1, self.out + self.err
        assert self.out == ""
        assert self.err.count("\n") == 1
        return self.err

    def json(self, *arguments):
        self(*arguments, "--format", "json")
        return json.loads(self.out)

    def show(self, report, *arguments, event="e.json"):
        return self.json("show", event, report, *arguments)

    def event(self, preset, players, *options, event="e.json"):
        """`players` is a count, or lines of an entry list."""
        self("new", event, "--preset", preset, "--seed", 1, *options)
        if isinstance(players, int):
            players = [f"Player {number:03},{2400 - 3 * number}" for number in range(1, players + 1)]
        Path("list.csv").write_text("\n".join(["name,rating,tempo,chess960", *players]), encoding="utf-8")
        self("import", event, "list.csv", *(["--yes"] if PRESETS[preset].setup.conventions.boards else []))

    def play(self, result="1-0", event="e.json"):
        ready = [match for match in self.show("pairings", "--round", "all", event=event) if match["state"] == "ready"]
        if ready:
            self("result", event, *(word for match in ready for word in (match["match"], result)))
        return len(ready)

    def play_out(self, event="e.json"):
        while self.play(event=event) or self.status("pair", event, "--yes") == 0:
            pass
        return self("close", event)


@pytest.fixture
def rondel():
    return Command()


@pytest.fixture
def in_utc():
    """time_machine cannot set the zone on Windows."""
    take_zone = ctypes.CDLL("ucrtbase")._tzset if sys.platform == "win32" else time.tzset
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC0")
        take_zone()
        yield
    take_zone()


@pytest.fixture
def saturday(in_utc):
    """The clock stands still, so that output can be compared whole."""
    with time_machine.travel(dt.datetime(2027, 3, 6, 14, 5, tzinfo=dt.UTC), tick=False):
        yield


@pytest.fixture
def golden():
    """Compares a text with its file in tests/golden. RONDEL_GOLDEN=write renews the files, to be read by eye."""

    def compare(name, text):
        path = Path(__file__).parent / "golden" / name
        if os.environ.get("RONDEL_GOLDEN") == "write":
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text.encode())
        assert text == path.read_bytes().decode()

    return compare
