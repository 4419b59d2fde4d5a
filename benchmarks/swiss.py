"""Every round of whole chess Swisses, in processor time, beside gacrux on the same positions."""

import subprocess
import sys
import time
from functools import partial

from benchmarks import samples
from benchmarks.commands import run
from benchmarks.figures import row, spent
from domain.formats.dutch import ask_gacrux
from domain.model.facts.matches import Paired
from domain.rounds import pairing
from tests.dutch_events import InventedEvent
from tests.terminal import RONDEL, ROOT

ROUNDS, EVENTS = 9, 3
#: A child's `ru_maxrss` starts from its parent's, so the command reports its own peak.
_WITH_PEAK = """import atexit, cli.__main__
atexit.register(lambda: print(open("/proc/self/status").read()))
cli.__main__.start()"""


def _timed(work, *arguments):
    began = time.process_time()
    answer = work(*arguments)
    return answer, 1000 * (time.process_time() - began)


def _rounds(players, with_gacrux):
    """Rondel's time for each round, and gacrux's. Rondel's includes seating the pairs, and any handing over."""
    for seed in range(EVENTS):
        event = InventedEvent(seed, players, ROUNDS, plain=True)
        for stage, round, numbers in event.positions():
            change, ours = _timed(pairing.pair, stage.section)
            (matches,) = (fact.matches for fact in change.facts if isinstance(fact, Paired))
            pairs = [(match.first, match.second) for match in matches]
            expected, theirs = _timed(ask_gacrux, stage, round, numbers) if with_gacrux else (pairs, None)
            assert pairs == expected, f"round {round} of {event} differs from gacrux's"
            yield ours, theirs
            event.play(pairs)


def rounds(_):
    for players in (200, 500, 1000):
        times = list(_rounds(players, with_gacrux=True))
        ours, theirs = zip(*times, strict=True)
        title = f"Chess Swiss, {players:,} players"
        row(f"{title}: the slowest round", max(ours), "ms", max(theirs), most_ratio=0.1 if players >= 500 else None)
        own, engines = max(times, key=lambda both: both[0] - both[1])
        row(f"{title}: the round with the least lead over gacrux", own, "ms", engines, most=engines + 200)
    slowest = max(ours for ours, _ in _rounds(2000, with_gacrux=False))
    row("Chess Swiss, 2,000 players: the slowest round", slowest, "ms", most=15_000)


def _pair_command(file):
    """The processor time of `rondel pair` in milliseconds, and its most memory in MB."""
    began, command = spent(), [sys.executable, "-c", _WITH_PEAK, "pair", file.path]
    status = subprocess.run(command, check=True, capture_output=True, text=True, cwd=ROOT).stdout
    return 1000 * (spent() - began), int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _penalties_and_scoring(folder):
    """The baseline is the same field under the usual scoring, with no penalty."""
    usual, penalised, rescored = [], [], []
    for played in range(1, ROUNDS):
        sample = partial(samples.event, preset="chess-swiss", players=1000, paired=played, finished=played)
        usual.append(_pair_command(sample(folder / f"usual-{played}.json", rounds=str(ROUNDS))))
        file = sample(folder / f"penalised-{played}.json", rounds=str(ROUNDS))
        for player, points in (("1", "-1"), ("500", "0.5"), ("1000", "-2")):
            run(*RONDEL, "adjust", file.path, player, points, "--reason", "Arbiter")
        penalised.append(_pair_command(file))
        file = sample(folder / f"rescored-{played}.json", rounds=str(ROUNDS), scoring="3-1-0", bye="4")
        rescored.append(_pair_command(file))
    for what, runs in (("two penalties and a bonus", penalised), ("3-1-0 and a bye of 4", rescored)):
        title = f"`rondel pair`, 1,000 players, {what}: the slowest round"
        row(title, max(runs)[0], "ms", max(usual)[0], most_ratio=2)
        row("The same: the most memory", max(peak for _, peak in runs), "MB", max(peak for _, peak in usual))


def commands(folder):
    """The whole command on a file with an entry for each result: at the limit of 2,000 players, and with penalties."""
    times, peaks = [], []
    for played in range(ROUNDS):
        file = samples.event(folder / f"{played}.json", "chess-swiss", 2000, played, played, rounds=str(ROUNDS))
        took, peak = _pair_command(file)
        times.append(took)
        peaks.append(peak)
    row("`rondel pair`, chess Swiss, 2,000 players: the slowest round", max(times), "ms", most=15_000)
    row("The same: the most memory", max(peaks), "MB", most=300)
    _penalties_and_scoring(folder)
