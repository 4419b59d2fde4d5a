import shutil
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from desk.club.opening import open_club
from desk.event import EventDesk
from domain.basics.refusal import Refusal
from reports.render import text
from reports.table import Request
from reports.website.single_page import whole_event
from store.journal import folder
from tests import congress
from tests.conftest import FULL
from tests.model import NOW
from tests.pilot import NAMED, desk_at
from tests.store.journal.test_files import state_of
from tests.terminal import ROOT
from tui.event.screen import EventScreen
from tui.keys import KEYS
from web import pages
from web.live import Live
from web.own_page import own_page
from web.visitors import Visitor

BOUND = sorted(
    {key for keys in KEYS.values() for one in keys for key in one.keys if len(key) == 1 or key in NAMED} - {"q", "&"}
)
KEYS_OFTEN = [*BOUND, *sorted(NAMED), *"[/]å王-,=", *["enter", "escape", "down", "1", "0", "n", "y", "m"] * 6]


@pytest.fixture(autouse=True)
def no_server(monkeypatch):
    """Each start would take a second."""
    monkeypatch.setattr("tui.phones.starting.Server", Mock(side_effect=Refusal("The port is in use.")))


def the_players_can_be_shown(file):
    live = Live(file, takes_requests=True)
    for person in (number for number, person in file.state.people.items() if not person.made_of and not person.is_team):
        assert "Not you?" in own_page(live, Visitor("", person)).html
    for report, section in product(pages.REPORTS, file.state.sections):
        assert "Standings" in pages.report_page(live, report, section).html


async def hammer(desk, lot, keys):
    for _ in range(keys // 20):
        await desk.keys(*lot.choices(KEYS_OFTEN, k=20))
        if lot.random() < 0.1:
            await desk.paste(lot.choice(["Ann", "1500 Ann\nBo\n", '"\n\x00;']))
            await desk.pilot.resize_terminal(*lot.choice([(80, 24), (160, 48), (30, 8)]))
            if isinstance(desk.app.top, EventScreen):
                the_players_can_be_shown(desk.app.top.file)
        yield


@pytest.mark.parametrize("seed", range(8 if FULL else 1))
@pytest.mark.parametrize(
    "preset", ["narde", "fairflex", "round-robin", "chess-swiss", "cup-evening", "cup-final", "progressive"]
)
async def test_thousands_of_random_keys_never_crash_an_event(rondel, preset, seed):
    rondel("club", "init", ".")
    rondel.event(preset, [f"P{n},{1500 + n},{n % 3 + 1},yes" for n in range(9)], "--set", "rated=yes")
    if "\nrounds=" in rondel("set", "e.json"):
        rondel("set", "e.json", "rounds=4")
    async with desk_at("e.json") as desk:
        screen = desk.app.top
        screen.do_back = lambda: None
        async for _ in hammer(desk, Random(f"{preset}{seed}"), 2400):
            pass
    reread = EventDesk.open(Path("e.json"))
    assert state_of(reread.state) == state_of(screen.event)
    assert len(reread.journal.entries) > 10
    assert reread.state.setup.name in text.render(whole_event(list(reread.state.sections.values()), Request(NOW)))
    assert open_club(Path()).news == ""


@pytest.mark.parametrize("seed", range(16 if FULL else 2))
async def test_random_keys_never_crash_a_congress(rondel, seed):
    rondel("club", "init", ".")
    congress.enter(rondel, "rated=yes")
    congress.add_side_event(rondel)
    async with desk_at("e.json") as desk:
        screen = desk.app.top
        screen.do_back = lambda: None
        async for _ in hammer(desk, Random(seed), 2000):
            pass
    assert state_of(EventDesk.open(Path("e.json")).state) == state_of(screen.event)
    assert open_club(Path()).news == ""


@pytest.mark.parametrize("seed", range(8 if FULL else 1))
async def test_random_keys_never_crash_the_club_or_the_home_screen(seed):
    shutil.copytree(ROOT / "tests" / "format-1", "club")
    async with desk_at("club", "home") as desk:
        lot = Random(seed)
        async for _ in hammer(desk, lot, 2500):
            if lot.random() < 0.2:
                await desk.keys(*["escape"] * 5, *lot.choice(["c", "cs", "cm", "n"]))
    assert all(EventDesk.open(Path(event.path)).state.id for event in folder.events(Path("club")))
    assert open_club(Path("club")).state.members
