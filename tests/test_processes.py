"""Real processes with no terminal, so that every system runs them: two writers, kills, and pairing apart."""

import os
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from desk.event import EventDesk
from domain.basics.refusal import Refusal
from store.journal.lock import locked
from tests.conftest import FULL
from tests.pilot import desk_at
from tests.terminal import RONDEL, ROOT
from tui.worker import Worker

# Enters one result on a range of matches, once it is told to begin, and names each match that it has saved.
WRITER = """
import sys
from cli.main import run
result, first, last = sys.argv[1:]
print("ready", flush=True)
input()
for match in range(int(first), int(last) + 1):
    assert run(["result", "e.json", str(match), result]) == 0
    print(match, flush=True)
"""

# Stops for good in the middle of a save, with the lock held and half of the new file written.
STUCK = """
import os, time
from cli.main import run
def stuck(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    print("ready", flush=True)
    time.sleep(600)
os.fsync = stuck
run(["result", "e.json", "1", "1-0"])
"""

# Leaves a worker inside a task that holds the event's lock, which shows for how long the worker lives.
PARENT = """
from functools import partial
from tui.worker import Worker
hold = '''
import pathlib, time, store.journal.lock
with store.journal.lock.locked(pathlib.Path("e.json")):
    pathlib.Path("held").touch()
    time.sleep(600)
'''
print("ready", flush=True)
Worker("Pairing", [partial(exec, hold, {})]).answer()
"""


def started(script, *arguments):
    process = subprocess.Popen(
        [sys.executable, "-c", script, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        text=True,
    )
    assert process.stdout.readline() == "ready\n"
    return process


def begin(writer):
    print(file=writer.stdin, flush=True)


def paired(rondel, players):
    rondel.event("narde", players)
    rondel("pair", "e.json")


def entered(rondel):
    return [match["result"] for match in rondel.show("pairings")]


def test_two_writers_at_once_lose_nothing_while_a_third_reads(rondel):
    paired(rondel, 160)
    reader = EventDesk.open(Path("e.json"))
    with started(WRITER, "1-0", 1, 40) as one, started(WRITER, "0-1", 41, 80) as other:
        begin(one)
        begin(other)
        while one.poll() is None or other.poll() is None:
            reader.follow()
            assert not reader.trouble
            time.sleep(0.005)
    assert (one.returncode, other.returncode) == (0, 0)
    assert entered(rondel) == ["1-0"] * 40 + ["0-1"] * 40


def test_a_kill_in_the_middle_of_a_write_leaves_the_old_file_and_no_lock(rondel):
    paired(rondel, 12)
    before = Path("e.json").read_bytes()
    with started(STUCK) as writer:
        writer.kill()
    assert Path("e.json").read_bytes() == before
    assert list(Path().glob(".*tmp"))
    rondel("result", "e.json", 2, "0-1")
    assert entered(rondel) == [None, "0-1", None, None, None, None]
    assert not list(Path().glob(".*tmp"))


def test_a_kill_at_any_moment_loses_no_result_that_was_told(rondel):
    paired(rondel, 200)
    fresh, lot = Path("e.json").read_bytes(), Random(1)
    for _ in range(50 if FULL else 5):
        Path("e.json").write_bytes(fresh)
        with started(WRITER, "1-0", 1, 99) as writer:
            begin(writer)
            told = [writer.stdout.readline()]
            time.sleep(lot.uniform(0, 0.1))
            writer.kill()
            told += writer.stdout.readlines()
        assert entered(rondel)[: len(told)] == ["1-0"] * len(told)
        rondel("result", "e.json", 100, "0-1")


@pytest.mark.parametrize("preset", ["chess-swiss", "fairpair", "narde"])
async def test_a_round_that_is_paired_in_another_process_is_the_same_round(rondel, monkeypatch, preset):
    rondel.event(preset, 20)
    Path("here.json").write_bytes(Path("e.json").read_bytes())
    rondel("pair", "here.json", "--yes")
    workers = []
    monkeypatch.setattr("tui.worker.Worker", lambda *work: workers.append(Worker(*work)) or workers[-1])
    monkeypatch.setattr("tui.rounds.next_step.format_of", lambda _: SimpleNamespace(quick_up_to=0))
    async with desk_at("e.json") as desk:
        await desk.keys("n")
        await desk.sees("Preview of round 1")
        await desk.keys("enter")
    assert len(workers) == 1
    assert rondel.show("pairings") == rondel.show("pairings", event="here.json")


def test_a_worker_can_load_native_libraries_while_it_watches_its_parent():
    worker = Worker("Pairing", [partial(time.sleep, 0.2), partial(exec, "import numpy, rustworkx", {})])
    assert [worker.answer(), worker.answer()] == [None, None]


def test_a_pairing_that_is_cancelled_stops():
    worker = Worker("Pairing", [int, partial(time.sleep, 600)])
    worker.answer()
    worker.stop()
    with pytest.raises(Refusal, match="Pairing stopped"):
        worker.answer()


def test_a_pairing_ends_when_the_app_is_killed():
    with started(PARENT) as app:
        while not Path("held").exists():
            assert app.poll() is None
            time.sleep(0.05)
        app.kill()
    with locked(Path("e.json")):
        pass


def test_reports_and_refusals_do_not_import_textual_and_survive_an_ascii_pipe(rondel):
    paired(rondel, ["Åke Bøe", *(f"P{n}" for n in range(11))])
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *RONDEL[1:], "show", "e.json", "standings"], capture_output=True, env=env
    )
    assert b"Buchholz" in done.stdout
    assert not re.search(rb"\| +(textual|reportlab|rustworkx|gacrux|jinja2|filelock)", done.stderr)
    done = subprocess.run([*RONDEL, "open", "e.json"], capture_output=True, stdin=subprocess.DEVNULL, env=env)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def test_a_half_point_stays_one_in_a_code_page_that_lacks_it(rondel):
    rondel.event("chess-swiss", 2, "--rounds", 1, "--set", "games=2")
    rondel("pair", "e.json")
    rondel.play("1,½")
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "cp1251"}
    shown = subprocess.run([*RONDEL, "show", "e.json", "standings"], capture_output=True, env=env).stdout
    assert re.findall(rb"Player \d+ +\d+ +(\S+)", shown) == [b"1.5", b"1/2"]
