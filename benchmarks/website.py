"""The website of a club of 500 members, 500 events and 50,000 matches."""

import datetime as dt
import os
import shutil
import time
from contextlib import suppress
from random import Random
from statistics import median

from benchmarks import samples, screens
from benchmarks.figures import row
from desk.club.opening import found_club, open_club
from desk.entries import lists
from desk.event import EventDesk
from desk.website import settings
from domain.rounds import pairing, results
from domain.setup import closing, editing
from reports.website.pages import event_folder
from store import site_status
from store.clock import now
from tests.terminal import Terminal


def closed_event(path, number, members):
    """Forty players and five rounds, which is 100 rated matches."""
    lot, draft = Random(number), samples.Draft()
    state, do = draft.state, draft.do
    day = now().date() - dt.timedelta(7 * (500 - number))
    do(
        editing.create(
            f"{number:012x}", editing.draft("backgammon", day, number), {"name": f"Club night {number}", "rounds": "5"}
        )
    )
    do(lists.import_list(state, None, [{"name": samples.name(n)} for n in lot.sample(range(members), 40)], now()))
    for round_ in range(1, 6):
        do(pairing.pair_sections(state, list(state.sections)))
        for match in state.first.main.round(round_):
            do(results.set_result(state.first, match.id, lot.choice(["1-0", "0-1"])))
    do(closing.close_all(state, [1], now()))
    EventDesk.create(path, *draft.changes)


def large_club(folder):
    file = found_club(folder, {})
    for number in range(500):
        closed_event(folder / f"{number}.json", number, 500)
    open_club(folder)
    return file


def website(folder):
    os.environ.update(XDG_STATE_HOME=str(folder / "state"), XDG_CONFIG_HOME=str(folder / "config"))
    (club := folder / "club").mkdir()
    large_club(club)
    title = "500 members, 500 events, 50,000 matches"
    with Terminal("club", "publish", club) as terminal:
        terminal.wait_for("Writing event")
        memory = 0
        while b"Wrote" not in terminal.received:
            with suppress(OSError, TypeError):
                memory = screens.megabytes(terminal)
            terminal.read(0.2)
        row(f"{title}: publishing from nothing", time.perf_counter() - terminal.began, "s", most=60)
    row("The same: memory", memory, "MB", most=300)

    season = samples.event(club / "season.json", "keizer", 60, 9, 8, rated="yes")
    shutil.copy(season.path, alone := folder / "alone.json")
    settings.change(club, {"follow": "yes"})
    page = club / "site" / event_folder(season.state.id) / "s1-round-1-9.html"
    status = site_status.status_file(club)
    figures, delays = [], []
    for path in (season.path, alone):
        with Terminal("open", path) as terminal:
            screens.until(terminal, "Result", terminal.began)
            while path != alone and not (page.exists() and site_status.read(status).written):
                terminal.settle(0.5)
            terminal.settle(4)
            times = []
            for number in range(24):
                before, began = path != alone and page.read_bytes(), time.perf_counter()
                times.append(screens.press(terminal, "1", quiet=0.02)[0])
                while path != alone and number % 6 == 0 and page.read_bytes() == before:
                    terminal.settle(0.02)
                delays += [time.perf_counter() - began] if path != alone and number % 6 == 0 else []
                terminal.settle(0.25)
        figures.append(median(times))
    row("A result in a rated season, until its page is current: the slowest of 4", max(delays), "s", most=3)
    row("The result key while the site follows, against no club", figures[0], "ms", figures[1], most_ratio=1.2)
