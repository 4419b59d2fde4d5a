"""Real processes in real pseudo-terminals."""

import os
import re
import signal
import sys
import time
from pathlib import Path
from random import Random

import pytest

from tests.conftest import FULL
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX terminal and signals, as Linux has them")


def paired(rondel, players):
    rondel.event("narde", players)
    rondel("pair", "e.json")


def entered(rondel):
    return [match["result"] for match in rondel.show("pairings")]


def opened(*arguments, **options):
    terminal = Terminal(*arguments or ("open", "e.json"), **options)
    terminal.wait_for("? help")
    return terminal


def test_100_result_keys_in_one_burst_land_on_the_right_boards(rondel):
    paired(rondel, 200)
    keys = Random(1).choices(["1", "0", "g1", "g0", "f1"], k=100)
    with opened() as terminal:
        terminal.send("".join(keys))
        terminal.wait_for("100/100 in")
    assert entered(rondel) == [{"1": "1-0", "0": "0-1"}[key[-1]] + key[:-1] for key in keys]


def test_a_burst_of_names_goes_through_the_add_dialog(rondel):
    rondel("new", "e.json", "--preset", "narde")
    names = [f"Åke [/] Nr {number}" for number in range(40, 0, -1)]
    with opened() as terminal:
        terminal.send("a" + "\r".join(names) + "\r\x1bn\r10")
        terminal.wait_for("2/20 in")
    assert [player["name"] for player in rondel.show("players")] == names


def test_two_apps_each_enter_100_results_at_once_and_all_are_kept(rondel):
    paired(rondel, 400)
    with opened() as one, opened() as other:
        other.send("/101\r")
        for _ in range(10):
            one.send("1" * 10)
            other.send("0" * 10)
            one.read(0.01), other.read(0.01)
        for _ in range(50):
            one.read(0.01), other.read(0.01)
        one.wait_for("200/200 in")
        other.wait_for("200/200 in")
    assert entered(rondel) == ["1-0"] * 100 + ["0-1"] * 100


@pytest.mark.parametrize("batch", range(4))
def test_a_kill_at_any_moment_loses_no_result_that_was_shown(rondel, batch):
    paired(rondel, 200)
    fresh, lot = Path("e.json").read_bytes(), Random(batch)
    for _ in range(50 if FULL else 5):
        Path("e.json").write_bytes(fresh)
        with opened() as terminal:
            terminal.send("1")
            terminal.wait_for("1/100 in")
            for _ in range(lot.randrange(30)):
                terminal.send("1")
                terminal.read(lot.uniform(0, 0.004))
            time.sleep(lot.uniform(0, 0.01))
            terminal.process.kill()
            terminal.wait_for_exit()
            shown = int(re.search("([0-9]+)/100 in", terminal.text)[1])
        assert entered(rondel)[:shown] == ["1-0"] * shown
        rondel("result", "e.json", 100, "0-1")
    assert len(list(Path().glob(".*tmp"))) == 0


def test_a_full_disk_is_told_and_the_app_carries_on(rondel):
    import resource

    paired(rondel, 12)
    before = Path("e.json").read_bytes()
    with opened() as terminal:
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (len(before) // 2, resource.RLIM_INFINITY))
        terminal.send("1")
        terminal.wait_for("Cannot save e.json: the disk has no room")
        assert "0/6 in" in terminal.text
        assert Path("e.json").read_bytes() == before
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        terminal.send("0")
        terminal.wait_for("1/6 in")
    assert entered(rondel)[:2] == ["0-1", None]


def test_a_read_only_folder_is_told_and_the_app_carries_on(rondel, tmp_path):
    import ctypes

    def obey_permissions():
        """Root must first give up CAP_DAC_OVERRIDE."""
        ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)

    paired(rondel, 12)
    with opened(preexec_fn=obey_permissions) as terminal:
        tmp_path.chmod(0o555)
        terminal.send("1")
        terminal.wait_for("Cannot save e.json: permission is denied")
        tmp_path.chmod(0o755)
        terminal.send("0")
        terminal.wait_for("1/6 in")
    assert entered(rondel)[:2] == ["0-1", None]


def children(pid):
    return [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


def is_gone(pid):
    for _ in range(200):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z":
                return True
        except OSError:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("ending", ["hang up", "SIGHUP", "SIGTERM", "SIGKILL", "escape"])
def test_however_a_long_pairing_is_cut_short_no_process_or_lock_is_left(rondel, ending):
    # A whole schedule for so many takes several seconds.
    rondel.event("fairpair", 700, "--rounds", 12)
    with opened() as terminal:
        terminal.send("n")
        terminal.wait_for("Pairing 700 players")
        (worker,) = children(terminal.process.pid)
        if ending == "escape":
            terminal.send("\x1b")
            terminal.wait_for("Cancelled")
        elif ending == "hang up":
            os.close(terminal.master)
            terminal.process.wait(10)
        else:
            terminal.process.send_signal(signal.Signals[ending])
            terminal.wait_for_exit()
            assert (b"\x1b[?1049l" in terminal.received) == (ending == "SIGTERM")
        assert is_gone(worker)
    assert rondel.show("pairings") == []
    rondel("add", "e.json", "Late")


def test_an_unexpected_error_restores_the_terminal_and_writes_a_log(rondel, tmp_path):
    paired(rondel, 12)
    broken = "import tui.places.standings as s, cli.main as m; s.standings = None; m.main()"
    with opened(command=[sys.executable, "-c", broken]) as terminal:
        terminal.send("1s")
        assert terminal.wait_for_exit() == 1
    last_words = terminal.received.rpartition(b"\x1b[?1049l")[2].decode()
    assert "Your results are safe" in last_words
    assert b"Traceback" not in terminal.received
    assert "TypeError" in Path(last_words.split()[-1]).read_text()
    assert entered(rondel)[0] == "1-0"


@pytest.mark.parametrize(
    ("env", "absent"),
    [
        ({"TERM": "linux"}, rb"38;5|\xe2\x96\xb8"),
        ({"NO_COLOR": "1"}, rb"38;5|\[3[0-7]"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]"),
        ({"LANG": "C"}, rb"[\x80-\xff]"),
        ({"LANG": "nb_NO.ISO-8859-1"}, rb"[\x80-\xff]"),
    ],
)
def test_plain_terminals_stay_usable(rondel, env, absent):
    paired(rondel, ["Åke Bøe", *(f"P{n}" for n in range(11))])
    with opened(env=env) as terminal:
        terminal.send("1?")
        terminal.wait_for("Running a round")
        terminal.send("\r0")
        terminal.wait_for("2/6 in")
        terminal.settle()
        assert re.search("[>▸] +3 ", terminal.text)
        assert not re.search(absent, terminal.received)


def test_stray_bytes_resizing_and_a_tiny_terminal(rondel):
    paired(rondel, 12)
    with opened() as terminal:
        terminal.send(b"\xe5", b"1", b"\xff\xfe", b"0")
        terminal.wait_for("2/6 in")
        for done, size in enumerate([(40, 10), (200, 60), (60, 16)], 3):
            terminal.resize((5, 2))
            terminal.settle()
            terminal.resize(size)
            terminal.send("1")
            terminal.wait_for(f"{done}/6 in")
            terminal.settle()
            assert "? help" in terminal.lines()[-1]
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize(
    ("burst", "shown"),
    [
        ("\x1b\r", "No rounds yet"),
        ("\x1b1", "does nothing here"),
        ("\x1b ", "1 of 12 here"),
        ("\x1b?", "Running a round"),
        ("\x1bl\x1b[A", "[Log]"),
        ("\x1b\x1b\rl", "[Log]"),
    ],
)
def test_an_escape_that_arrives_with_the_next_keys_still_cancels(rondel, burst, shown):
    rondel.event("narde", 12)
    with Terminal("open", "e.json") as terminal:
        terminal.wait_for("Player 012")
        terminal.send("n")
        terminal.wait_for("Preview of round 1")
        terminal.send(burst)
        terminal.wait_for(shown, 10)
    assert rondel.show("pairings") == []


def test_the_digits_in_an_unknown_key_code_enter_no_result(rondel):
    paired(rondel, 12)
    with opened() as terminal:
        terminal.send("\x1b[1;10X", "\x1b[214z", "0l")
        terminal.wait_for("[Log]")
    assert [match["result"] for match in rondel.show("pairings")] == ["0-1", *[None] * 5]


def test_a_paste_that_the_terminal_does_not_mark_never_runs_as_commands(rondel):
    paired(rondel, 12)
    listed = "".join(f"{1000 + number} Ada Lind{'e' * number}\r" for number in range(1, 90))
    with opened() as terminal:
        terminal.send(listed)
        terminal.wait_for("Pasted text goes into")
        terminal.send("p")
        terminal.wait_for("[Players]")
        terminal.send(listed)
        terminal.wait_for("89 players")
        terminal.send("\x1b", "a")
        terminal.wait_for("Add players")
        terminal.send("Bo Ek\rCy Dal 1500\r")
        terminal.wait_for("14 players")
    assert len(rondel.show("log")) == 5
