"""Each format at its most players: what the first pairing and a result cost there, and that one more is refused."""

import subprocess

from benchmarks import samples
from benchmarks.commands import run
from benchmarks.figures import row, timed
from desk.event import EventDesk
from domain.basics import limits
from domain.formats import format_of
from domain.formats.presets import PRESETS
from domain.model.progress import unfinished
from domain.setup import editing
from store.clock import now
from tests.terminal import RONDEL, ROOT

#: A preset for each format of single players.
KINDS = "narde lives chess-swiss fairpair knockout double-elimination jackpot keizer groups round-robin".split()


def _require_refusal_of_one_more(path):
    adding = subprocess.run([*RONDEL, "add", str(path), "One More", "--yes"], capture_output=True, text=True, cwd=ROOT)
    assert adding.returncode == 1 and "at most" in adding.stderr, adding.stderr


def at_the_limits(folder):
    for preset in KINDS:
        most = min(limits.PLAYERS, format_of(editing.draft(preset, now().date(), 1).first.main).most_players)
        path, title = samples.event(folder / f"{preset}.json", preset, most).path, PRESETS[preset].title
        _require_refusal_of_one_more(path)
        if not EventDesk.open(path).state.first.has_begun:
            pairing = timed(lambda path=path: run(*RONDEL, "pair", path, "--yes"), runs=1)
            row(f"{title}, {most:,} players: `rondel pair`", pairing, "ms")
        matches = iter(unfinished(EventDesk.open(path).state.first.main))
        result = timed(lambda path=path, matches=matches: run(*RONDEL, "result", path, next(matches).id, "1-0"))
        row(f"{title}, {most:,} players: `rondel result`", result, "ms")
