"""The two answers, in the last round of a FIDE Swiss of 500 players."""

import time
from random import Random

from benchmarks import samples
from benchmarks.figures import row
from desk.event import EventDesk
from reports.answers import chances, why
from reports.table import Request
from store.clock import now

PLAYERS = 500


def _slowest(desk, report, questions):
    """In milliseconds. Nothing is remembered from one question to the next."""
    times = []
    for player, against in questions:
        desk.state.memo.clear()
        began = time.perf_counter()
        report(desk.state.first, Request(now(), None, [str(player)], against=str(against), journal=desk.journal))
        times.append(1000 * (time.perf_counter() - began))
    return max(times)


def answers(folder):
    file = samples.event(folder / "answers.json", "chess-swiss", PLAYERS, 9, 8, rounds="9", prizes="500, 300, 200")
    desk, lot = EventDesk.open(file.path), Random(1)
    everyone = range(1, PLAYERS + 1)
    some = [(player, "") for player in lot.sample(everyone, 10)]
    leaders = list(desk.state.first.main.seating[9])[:12]
    pairs = [lot.sample(everyone, 2) for _ in range(25)] + [lot.sample(leaders, 2) for _ in range(15)]
    row("Why this pairing, 500 players, slowest of 10", _slowest(desk, why.report, some), "ms", most=300)
    row("Can I still win, 500 players, slowest of 10", _slowest(desk, chances.report, some), "ms", most=300)
    row("Why not them, 500 players, slowest of 40", _slowest(desk, why.report, pairs), "ms", most=2000)
    file = samples.event(folder / "small.json", "chess-swiss", 8, 5, 4, rounds="5", prizes="500, 300, 200")
    row(
        "Can I still win, 8 players, all 1,296 endings",
        _slowest(EventDesk.open(file.path), chances.report, [(1, "")]),
        "ms",
    )
