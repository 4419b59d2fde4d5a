"""Importing a long log, and refusing a list that is far too long."""

import datetime as dt
import subprocess
from itertools import count
from random import Random

from openpyxl import Workbook

from benchmarks.commands import run
from benchmarks.figures import row, spent, timed
from tests.terminal import RONDEL, ROOT

ROWS = 700_000
#: A command's peak memory counts that of the process that starts it, so a small process stands between.
_MEASURING = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def write_lists(folder):
    def players():
        return ((f"P{number}", 1000 + number % 1500) for number in range(ROWS))

    with (folder / "list.csv").open("w") as text, (folder / "list.html").open("w") as page:
        text.write("Name,Rating\n")
        text.writelines(f"{name},{rating}\n" for name, rating in players())
        page.write("<table><tr><th>Name<th>Rating")
        page.writelines(f"<tr><td>{name}<td>{rating}" for name, rating in players())
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(("Name", "Rating"))
    for player in players():
        sheet.append(player)
    book.save(folder / "list.xlsx")


def imports(folder):
    lot, first = Random(1), dt.date(2015, 1, 1)
    with (folder / "log.csv").open("w") as log:
        log.write("date,winner,loser,length\n")
        for number in range(100_000):
            winner, loser = lot.sample(range(1000), 2)
            log.write(f"{first + dt.timedelta(number // 40)},Member {winner},Member {loser},7\n")
    clubs = (folder / f"club-{number}" for number in count())

    def import_log():
        run(*RONDEL, "club", "init", club := next(clubs))
        run(*RONDEL, "club", "import-matches", club, folder / "log.csv", "--yes")

    row("`rondel club import-matches`, 100,000 rows, in processor time", timed(import_log, clock=spent), "ms")

    run(*RONDEL, "new", folder / "e.json", "--preset", "chess-swiss")
    write_lists(folder)
    for kind in ("csv", "xlsx", "html"):
        peaks = []

        def refuse(kind=kind, peaks=peaks):
            command = [*RONDEL, "import", folder / "e.json", folder / f"list.{kind}"]
            done = subprocess.run([RONDEL[0], "-c", _MEASURING, *command], capture_output=True, cwd=ROOT)
            assert b"limit" in done.stderr
            peaks.append(int(done.stdout) / 1024)

        row(f"Refusing {ROWS:,} rows as {kind.upper()}", timed(refuse), "ms", most=2000)
        row("The same: memory", max(peaks), "MB", most=200)
