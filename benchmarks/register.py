"""The register, with a generated list as large as FIDE's, and FIDE's reports."""

import os
import subprocess
import time
import zipfile
from itertools import accumulate, islice
from random import Random

from benchmarks import samples
from benchmarks.figures import row, spent, timed
from domain.basics.change import Change
from domain.model.facts.matches import paired
from domain.model.results import SINGLE
from domain.schedules.seating import seat
from reports.catalogue import EVENT_REPORTS
from reports.render import text
from reports.table import Request
from store.register.searching import Register
from tests.model import NOW, Model
from tests.rating_lists import text_lines, xml_lines
from tests.terminal import RONDEL, ROOT, Terminal

PLAYERS = 1_900_000


def _players():
    """A few names are very common, as in the real list, and a third of the players are rated."""
    lot = Random(1)
    syllables = [first + vowel + last for first in "bcdfghjklmnprstvz" for vowel in "aeiou" for last in ("", "n", "r")]
    names = ["".join(lot.choices(syllables, k=lot.randint(2, 4))).title() for _ in range(400_000)]
    common = list(accumulate(1 / (rank + 10) for rank in range(len(names))))
    federations = ["IND"] * 30 + ["RUS"] * 20 + ["FRA", "ESP", "GER"] * 10 + ["NOR", "ISL", "FAI"]
    for number in range(PLAYERS):
        last, *given = lot.choices(names, cum_weights=common, k=lot.choice((2, 2, 3)))
        ratings = [lot.randint(1400, 2600) if lot.random() < 0.3 else 0 for _ in range(3)]
        name = f"{last}, {' '.join(given)}"
        yield 100_000 + number * 7, name, lot.choice(federations), "M", "", *ratings, 20, lot.randint(1940, 2020)


def _packed(path, member, lines):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        while block := "".join(islice(lines, 10_000)):
            file.write(block.encode())
    return path


def _load(path):
    """Seconds on the clock and of the processor, and the most memory in MB. That is read while it runs."""
    began, before, peak = time.perf_counter(), spent(), 0
    process = subprocess.Popen([*map(str, RONDEL), "register", "load", path], cwd=ROOT, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with open(f"/proc/{process.pid}/status") as status:
            peak = max([peak, *(int(line.split()[1]) for line in status if line.startswith("VmHWM"))])
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - began, spent() - before, peak / 1024


def _start(event):
    def start():
        with Terminal("open", event) as terminal:
            terminal.wait_for("saved", 60)
            terminal.send("q")
            terminal.wait_for_exit()

    return timed(start, 9, spent)


def fide(folder):
    """A large open in which everyone is titled and many are near a norm, before its last round."""
    lot, titles = Random(1), ("GM", "IM", "FM", "WGM", "")
    people = [
        {"rating": lot.randint(2150, 2700), "fide_id": str(at), "title": lot.choice(titles), "sex": lot.choice("mw")}
        | {"federation": lot.choice(("NOR", "SWE", "IND", "GER"))}
        for at in range(1, 401)
    ]
    model = Model("chess-swiss", people, rounds=13, federation="NOR")
    for round in range(1, 13):
        order = lot.sample(range(1, 401), 400)
        pairs = seat(model.stage, round, list(zip(order[::2], order[1::2], strict=True)), model.event.next_id)
        played = [match.with_result(lot.choice(SINGLE)) for match in pairs]
        model.accept(Change(facts=[paired(model.stage, played)]))
    for name in ("fide-changes", "norms"):

        def build(name=name):
            model.event.memo.clear()
            text.render(EVENT_REPORTS[name].build([model.section], Request(NOW)))

        row(f"The report `{name}`, 400 players after 12 rounds of 13", timed(build, 3, time.process_time), "ms")


def register(folder):
    os.environ["XDG_DATA_HOME"] = str(folder / "data")
    event = samples.event(folder / "event.json", "chess-swiss", 40, 1).path
    without = _start(event)
    for kind, lines in (("XML", xml_lines), ("TXT", text_lines)):
        clock, processor, memory = _load(_packed(folder / f"{kind}.zip", f"players_list.{kind}", lines(_players())))
        row(f"`rondel register load`, {PLAYERS:,} players, zipped {kind}", clock, "s", most=60)
        row("The same, processor time", processor, "s", most=60)
        row("The same, most memory", memory, "MB", most=200)
    row("Processor time to open an event and quit, against no register", _start(event), "ms", without)
    times = []
    with Register() as lists:
        for _, name, *_ in islice(_players(), 0, 3000, 30):
            for whole in (name.lower().replace(",", ""), " ".join(word[:2] for word in name.split())):
                for typed in (whole[:end] for end in range(1, len(whole) + 1)):
                    # A small federation is the worst case, since its players are looked for first.
                    times.append(timed(lambda typed=typed: lists.find(typed, "FAI", 14), 1, time.process_time))
    row(f"Search, the median of {len(times):,} keys", sorted(times)[len(times) // 2], "ms", most=50)
    row("Search, the slowest of them", max(times), "ms", most=50)
