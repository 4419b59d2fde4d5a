"""Every page that the hall display turns through."""

from pathlib import Path

import pytest

from desk.demo import NAMES
from reports.render.code import in_blocks
from store.served import serving
from tests import congress
from tests.pilot import desk_at
from tests.samples import Sample
from web import address

pytestmark = pytest.mark.usefixtures("saturday")


async def every_page(size=(80, 24)):
    pages = []
    async with desk_at("e.json", "hall", size) as hall:
        while (page := await hall.screen()) not in pages:
            pages.append(page)
            await hall.keys("right")
    return pages


def compact(pages):
    return "\n\n".join("\n".join(filter(None, map(str.rstrip, page.splitlines()))) for page in pages) + "\n"


@pytest.mark.parametrize("preset", ["double-elimination", "jackpot", "team-swiss", "team-knockout"])
async def test_the_pages_of_a_format(rondel, golden, preset):
    Sample(rondel, preset).into_play()
    if preset == "jackpot":
        rondel("check-in", "e.json", "Timur")
    golden(f"screens/hall-{preset}.txt", compact(await every_page()))


async def test_several_sections_with_doubles_and_a_match_that_waits(rondel, golden):
    congress.enter(rondel)
    rondel("section", "add", "e.json", "Doubles", "--preset", "knockout", "--set", "doubles=yes", "--set", "seed=1")
    for pair in ("Ingrid Aas & Zoe Vik", "Bo Ek & Cy Lund"):
        rondel("add", "e.json", pair, "--section", "Doubles")
    rondel("pair", "e.json")
    golden("screens/hall-congress.txt", compact(await every_page()))


@pytest.mark.parametrize("preset", ["chess-swiss", "knockout"])
async def test_forty_players_fit_one_page_under_a_clock_and_an_announcement(rondel, preset):
    names = [(NAMES[at % 20].split()[0], NAMES[(at + at // 20) % 20].split()[1]) for at in range(40)]
    rondel.event(preset, [" ".join(name) for name in names])
    rondel("pair", "e.json")
    rondel("clock", "e.json", "start", 50)
    rondel("announce", "e.json", "Lunch is at one")
    first = (await every_page())[0]
    assert all(f"{last}, {given}" in first for given, last in names)
    assert ("50:00" in first or "█" in first) and "Lunch is at one" in first


async def test_the_code_is_shown_in_the_hall_and_at_the_desk_while_the_network_is_served(rondel):
    rondel.event("narde", 4)
    where = address.notice("192.168.100.200", 8040, True)
    with serving(Path("e.json").absolute(), where):
        shown = [(await every_page())[-1]]
        async with desk_at("e.json") as desk:
            await desk.keys("L")
            shown.append(await desk.sees("started elsewhere"))
    for screen in shown:
        assert all(row in screen for row in (where.url, *in_blocks(where.code)))
    assert where.url not in "".join(await every_page())


def test_a_code_is_drawn_with_its_light_parts_as_blocks():
    assert in_blocks(["10", "11"], margin=1) == ["█▀██", "█▄▄█"]
