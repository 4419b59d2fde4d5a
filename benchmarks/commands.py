"""Whole commands, start-up included, and the work inside them."""

import shutil
import subprocess
import sys
import time
from functools import partial
from itertools import count
from random import Random
from statistics import median

from benchmarks import samples, screens
from benchmarks.figures import row, spent, timed
from domain.basics import limits
from domain.basics.change import Change
from domain.formats.team_swiss import TEAM_SWISS
from domain.model.facts.matches import paired
from domain.model.results import SINGLE
from domain.rounds import pairing as operations
from domain.schedules.seating import seat
from reports.catalogue import EVENT_REPORTS
from reports.render import text
from reports.table import Request
from store.trf import exporting
from tests.model import NOW, Model
from tests.terminal import RONDEL, ROOT, Terminal


def run(*command):
    subprocess.run([*map(str, command)], check=True, capture_output=True, cwd=ROOT)


def pair_command(file):
    copies = (shutil.copy(file.path, file.path.with_suffix(f".{n}.json")) for n in count())
    return lambda: run(*RONDEL, "pair", next(copies))


def pairing(folder):
    for round in (1, 9):
        file = samples.event(folder / f"{round}.json", "narde", 1000, round - 1, round - 1)
        row(
            f"FreeRoll, 1,000 players, round {round}",
            timed(lambda file=file: operations.pair(file.state.first)),
            "ms",
            most=300,
        )
    for players, rounds, most in ((78, 8, 1000), (500, 9, 3000)):
        file = samples.event(folder / f"{players}.json", "fairflex", players, rounds=str(rounds))
        row(f"`rondel pair`, FairFlex, {players} players, {rounds} rounds", timed(pair_command(file)), "ms", most=most)


def knockout(folder):
    """The baseline is a field half the size, which would take a quarter of the time if it grew with the square."""

    def first_round(players):
        file = samples.event(folder / f"{players}.json", "progressive", players, 1)
        ids = [id for id, match in file.state.first.main.matches.items() if match.round == 1]
        copies = (shutil.copy(file.path, file.path.with_suffix(f".{n}.json")) for n in count())
        return lambda: run(*RONDEL, "result", next(copies), *(word for id in ids for word in (id, "1-0")))

    whole, half = first_round(1024), first_round(512)
    title = "`rondel result`, 512 results of a 1,024-player progressive"
    row(title, timed(whole), "ms", most=3000)
    row(
        "The same in processor time; baseline: 256 of 512",
        timed(whole, clock=spent),
        "ms",
        timed(half, clock=spent),
        most_ratio=2.5,
    )


def dutch(folder):
    """A field that is small enough to go to gacrux. The baseline is gacrux's own command on the same position."""
    rounds = []
    for played in range(1, 7):
        file = samples.event(folder / f"{played}.json", "chess-swiss", 28, played, played, rounds="7")
        trf = folder / f"{played}.trf"
        exporting.export(file.state.first, trf, way_to_the_list="")
        ours = pair_command(file)
        engine = partial(run, sys.executable, "-m", "gacrux.pairingchecker", "-i", trf, "-p", "-dT")
        # In turns, so that both meet the same machine.
        times = [(timed(ours, 1), timed(engine, 1)) for _ in range(5)]
        rounds.append([median(own) for own in zip(*times, strict=True)])
    took, own = max(rounds)
    row("`rondel pair`, chess Swiss, 28 players: the slowest round", took, "ms", own, most=max(1.2 * own, own + 200))


def teams(folder):
    """Every round of a whole event, in processor time. The baseline is gacrux alone, as `rondel check` runs it."""
    for size in (50, 100, limits.TEAMS):
        model, lot = Model("team-swiss", [{"team": f"T{at // 4}"} for at in range(4 * size)], rounds=7), Random(1)
        took, alone = [], []
        for round in range(1, 8):
            took.append(timed(model.pair, 1, time.process_time))
            began, expected = time.process_time(), TEAM_SWISS.check(model.stage, round, None)
            alone.append(1000 * (time.process_time() - began))
            assert [(match.first, match.second) for match in model.stage.round(round)] == expected
            for match in model.ready():
                model.result(match, ",".join(lot.choices("1½0", k=4)))
        row(f"Team Swiss, {size} teams of four: the slowest of 7 rounds", max(took), "ms", max(alone), most=3000)


def reports(folder):
    file, _ = screens.in_round_9(folder, 500)
    took = timed(lambda: run(*RONDEL, "show", file.path, "standings"), 9)
    row(
        "`rondel show` standings; baseline: Python alone",
        took,
        "ms",
        timed(lambda: run(sys.executable, "-c", ""), 9),
        most=300,
    )
    file = samples.event(folder / "forms.json", "fairflex", 200, 1, rounds="8")
    row(
        "`rondel show` 200 forms as PDF",
        timed(lambda: run(*RONDEL, "show", file.path, "forms", "-o", folder / "f.pdf")),
        "ms",
        most=1500,
    )
    for rounds in (9, 13):
        _norms(rounds)


def _norms(rounds):
    """A strong open before its last round, when the report also works out what each player still needs."""
    lot, titles, federations = Random(1), ("GM", "IM", "FM", "WGM", ""), ("NOR", "SWE", "IND", "GER")
    people = [
        {"rating": lot.randint(2150, 2700), "fide_id": str(at), "title": lot.choice(titles), "sex": lot.choice("mw")}
        | {"federation": lot.choice(federations)}
        for at in range(1, 1001)
    ]
    model = Model("chess-swiss", people, rounds=rounds, federation="NOR")
    for round in range(1, rounds):
        order = lot.sample(range(1, 1001), 1000)
        pairs = seat(model.stage, round, list(zip(order[::2], order[1::2], strict=True)), model.event.next_id)
        model.accept(Change(facts=[paired(model.stage, [match.with_result(lot.choice(SINGLE)) for match in pairs])]))

    def build():
        model.event.memo.clear()
        text.render(EVENT_REPORTS["norms"].build([model.section], Request(NOW)))

    title = f"The report `norms`, 1,000 players after {rounds - 1} rounds of {rounds}"
    row(title, timed(build, 5, time.process_time), "ms", most=500)


def club(folder):
    samples.club(folder, 1000, 100_000)
    title = "1,000 members, 100,000 matches"
    row(
        f"{title}: `rondel club show` ratings",
        timed(lambda: run(*RONDEL, "club", "show", folder, "ratings")),
        "ms",
        most=1500,
    )
    runs = []
    for _ in range(3):
        with Terminal("--club", folder) as terminal:
            terminal.wait_for("? help")
            terminal.send("c")
            runs.append((screens.until(terminal, "Experience", time.perf_counter()), screens.megabytes(terminal)))
    row(f"{title}: the list on screen", median(took for took, _ in runs), "ms", most=1500)
    row(f"{title}: memory", max(memory for _, memory in runs), "MB", most=200)
    steps = ("c", "Experience"), ("m", "Winner"), ("d", "Deleted"), ("z", "Undid")
    row(f"{title}: longest freeze while correcting", screens.longest_freeze(folder, ("--club", folder), *steps), "ms")
    beside, alone = screens.results_beside(folder)
    row("A result beside that club, against no club", beside, "ms", alone)
    (beside, slowest), (alone, slowest_alone) = screens.season_results_beside(folder)
    row("A result in a rated season beside that club, against no club", beside, "ms", alone, most_ratio=1.5)
    row("The same, the slowest of 24", slowest, "ms", slowest_alone)
