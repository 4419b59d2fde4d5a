"""The screens, through a pseudo-terminal at 80x24. Memory and processor time are read from Linux's /proc."""

import json
import os
import re
import shutil
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks import samples
from benchmarks.figures import row
from domain.basics.text import count
from domain.hall import notices as hall_operations
from reports.rounds import pairings
from tests.terminal import RONDEL, Terminal
from tui.event.poster import QUIET_SECONDS


def until(terminal, marker, began):
    """Milliseconds until the marker is received."""
    seen = len(terminal.received)
    while marker.encode() not in terminal.received[seen:]:
        assert terminal.read(60), terminal.text
    return 1000 * (time.perf_counter() - began)


def press(terminal, key, quiet=0.1):
    """Milliseconds to the last byte that a key brings, and the number of bytes."""
    seen, began = len(terminal.received), time.perf_counter()
    terminal.send(key)
    assert terminal.read(30)
    last = time.perf_counter()
    while terminal.read(quiet):
        last = time.perf_counter()
    return 1000 * (last - began), len(terminal.received) - seen


def megabytes(terminal):
    return (
        int(re.search(r"VmHWM:\s+([0-9]+)", Path(f"/proc/{terminal.process.pid}/status").read_text())[1]) * 1024 / 1e6
    )


def processor_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def start(command, marker="Result"):
    with Terminal(command=command) as terminal:
        took = until(terminal, marker, terminal.began)
        terminal.settle(0.3)
        return took, megabytes(terminal)


def results(command, keys=100):
    with Terminal(command=command) as terminal:
        until(terminal, "Result", terminal.began)
        terminal.settle(0.5)
        times, sizes = zip(*(press(terminal, "1") for _ in range(keys)), strict=True)
    return median(times), quantiles(times, n=20)[-1], sum(sizes) / keys


def standings(command):
    """Each switch follows a new result, so nothing is remembered from the one before."""
    with Terminal(command=command) as terminal:
        until(terminal, "Result", terminal.began)
        terminal.settle(0.5)
        return median([press(terminal, key)[0] for key in "1sm" * 7][1::3])


def in_round_9(folder, players, sections=1):
    file = samples.event(folder / f"{players}-{sections}.json", "narde", players, 9, 8, sections)
    opening = ["--section", file.state.first.title] if sections > 1 else []
    return file, [*RONDEL, "open", str(file.path), *opening]


def against_the_bare_table(folder, sections):
    """Gives our command and the baseline's, which shows the rows of the section on screen."""
    file, ours = in_round_9(folder, 500, sections)
    section, title = file.state.first, f"{count(sections, 'section')}: "
    table = pairings.table(section, section.main.round(9))
    (folder / "rows.txt").write_text(
        json.dumps([[column.text(match) for column in table.columns] for match in table.rows])
    )
    bare = [sys.executable, "-m", "benchmarks.baseline", str(folder / "rows.txt")]
    # In turns, so that both meet the same machine.
    starts = [(*start(ours), *start(bare)) for _ in range(21)]
    took, memory, bare_took, bare_memory = map(median, zip(*starts, strict=True))
    row(f"{title}start to first paint", took, "ms", bare_took, most_ratio=1.1)
    row(f"{title}memory after the start", memory, "MB", bare_memory, most=70)
    keys = min(100, len(table.rows) - 1)
    (middle, slow, sent), (bare_middle, bare_slow, bare_sent) = results(ours, keys), results(bare, keys)
    row(f"{title}result key to saved and painted, median", middle, "ms", bare_middle, most_ratio=0.5)
    row(f"{title}the same, 95th percentile", slow, "ms", bare_slow, most=25)
    row(f"{title}bytes sent per result", sent, "B", bare_sent, most_ratio=0.15)
    return ours, bare


def congress(folder):
    against_the_bare_table(folder, 5)


def desk(folder):
    ours, bare = against_the_bare_table(folder, 1)
    row("Switching to Standings", standings(ours), "ms", most=100)
    idle = []
    for command in (ours, bare):
        with Terminal(command=command) as terminal:
            terminal.settle(2)
            seen, used = len(terminal.received), processor_seconds(terminal)
            terminal.settle(10)
            idle.append((len(terminal.received) - seen, 10 * (processor_seconds(terminal) - used)))
    row("Idle for 10 s, bytes", idle[0][0], "B", idle[1][0], most=0)
    row("Idle for 10 s, share of a core", idle[0][1], "%", idle[1][1], most=1)


def tenfold(folder):
    (_, small), (_, large) = in_round_9(folder, 500), in_round_9(folder, 5000)
    for measure, take in (
        ("opening", lambda command: median(start(command)[0] for _ in range(3))),
        ("a result", lambda command: results(command, 40)[0]),
        ("standings", standings),
    ):
        row(f"5,000 players against 500: {measure}", take(large), "ms", take(small), most_ratio=12)


def longest_freeze(folder, arguments, *steps):
    """Each step is keys, and the text that shows they are done."""
    probe = [sys.executable, "-m", "benchmarks.heartbeat", *map(str, arguments)]
    with Terminal(command=probe, env={"HEARTBEAT": str(folder / "beat")}) as terminal:
        terminal.wait_for("? help")
        terminal.settle(0.6)
        for keys, marker in steps:
            terminal.send(keys)
            until(terminal, marker, 0)
            terminal.settle(0.3)
    return float((folder / "beat").read_text())


def freezes(folder):
    def longest(path, *steps):
        return longest_freeze(folder, ("open", path), *steps)

    pair = ("n", "Preview"), ("\r", "Paired")
    for preset, done, typed in (
        ("narde", 8, {}),
        ("chess-swiss", 2, {"rounds": "9"}),
        ("fairflex", 0, {"rounds": "9"}),
    ):
        file = samples.event(folder / f"{preset}.json", preset, 500, done, done, **typed)
        row(f"Longest freeze: pairing 500, {preset}", longest(file.path, *pair), "ms", most=100)
    row("Longest freeze: re-planning that FairFlex", longest(file.path, ("pdd", "withdrew")), "ms", most=100)
    row("Longest freeze: printing 500 forms", longest(file.path, ("P", "Print"), ("\x1b[H\r", "Wrote")), "ms", most=100)
    (folder / "list.csv").write_text(
        "\n".join(["name,rating", *(f"{samples.name(n)},1500" for n in range(500))]), "utf-8"
    )
    empty = samples.event(folder / "empty.json", "narde", 0)
    steps = (f"i{folder / 'list.csv'}\r", "Preview"), ("\r", "Entered")
    row("Longest freeze: importing 500", longest(empty.path, *steps), "ms", most=100)


def hall(folder):
    file, _ = in_round_9(folder, 500)
    with Terminal("display", file.path, size=(160, 48)) as terminal:
        until(terminal, "find your name", terminal.began)
        delays = []
        for number in range(20):
            terminal.settle(0.1 + number / 300)
            file.act(lambda _, number=number: hall_operations.announce(f"Notice {number}."))
            delays.append(until(terminal, f"Notice {number}.", time.perf_counter()))
    row("Hall display follows a change, slowest of 20", max(delays), "ms", most=300)


def season_results_beside(club_folder):
    """Results of a rated weekly season, in the club's folder and in a folder without one.

    The organiser pauses after each, so that the club's list is being brought up to date when the next key comes.
    """
    file = samples.event(club_folder / "season.json", "keizer", 60, 9, 8, rated="yes")
    (club_folder / "season alone").mkdir()
    alone = shutil.copy(file.path, club_folder / "season alone")
    figures = []
    for path in (file.path, alone):
        with Terminal("open", path) as terminal:
            until(terminal, "Result", terminal.began)
            terminal.settle(0.5)
            times = []
            for number in range(24):
                times.append(press(terminal, "1", quiet=0.03)[0])
                terminal.settle(QUIET_SECONDS + number % 6 / 10 if number % 2 else 0.2)
        figures.append((median(times), max(times)))
    return figures


def results_beside(club_folder):
    """Result entry in the club's folder, and in a folder without one."""
    file, beside = in_round_9(club_folder, 500)
    (club_folder / "alone").mkdir()
    alone = shutil.copy(file.path, club_folder / "alone")
    return results(beside, 40)[0], results([*RONDEL, "open", alone], 40)[0]
