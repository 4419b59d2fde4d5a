"""Every round of whole chess Swisses, in processor time, beside gacrux on the same positions."""

import subprocess
import sys
import time

from benchmarks import samples
from benchmarks.figures import row, spent
from domain.formats.dutch import ask_gacrux
from domain.model.facts.matches import Paired
from domain.rounds import pairing
from tests.dutch_events import InventedEvent
from tests.terminal import ROOT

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


def commands(folder):
    """The whole command on a file with an entry for each result, at the limit of 2,000 players."""
    times, peaks = [], []
    for played in range(ROUNDS):
        file = samples.event(folder / f"{played}.json", "chess-swiss", 2000, played, played, rounds=str(ROUNDS))
        began, command = spent(), [sys.executable, "-c", _WITH_PEAK, "pair", file.path]
        status = subprocess.run(command, check=True, capture_output=True, text=True, cwd=ROOT).stdout
        times.append(1000 * (spent() - began))
        peaks.append(int(status.partition("VmHWM:")[2].split()[0]) / 1024)
    row("`rondel pair`, chess Swiss, 2,000 players: the slowest round", max(times), "ms", most=15_000)
    row("The same: the most memory", max(peaks), "MB", most=300)
