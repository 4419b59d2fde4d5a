"""What holds on every screen: sorting, steady lists, each game's words, and short set-ups."""

import os
import re

import pytest

from reports.table import Column, Table
from tests.pilot import desk_at
from tests.samples import Sample
from tui.order import Order, first_order, in_order

NAMES = ["Ingrid Aas", "Timur Sadykov", "Mette Bøe", "Åke Lind", "Nino Beridze", "Omar Haddad", "Solveig Berg"]


def listed(screen, names=NAMES):
    table = screen.split("\n─")[1]
    return sorted(names, key=lambda name: table.index(f"  {name}"))


async def test_the_players_are_sorted_by_any_column_and_stay_so(rondel):
    Sample(rondel, "chess-swiss")
    by_name = [NAMES[at] for at in (3, 0, 2, 4, 5, 6, 1)]
    async with desk_at("e.json") as desk:
        await desk.keys(",2")
        assert listed(await desk.sees("Name↑")) == by_name
        await desk.keys("sp", "a", "Bo Ek 2300\n", "enter")
        assert listed(await desk.sees("Name↑"), [*NAMES, "Bo Ek"])[:3] == ["Åke Lind", "Bo Ek", "Ingrid Aas"]
        await desk.keys(",3")
        assert "Bo Ek" in await desk.cursor()
        await desk.keys(",3")
        assert listed(await desk.sees("Rating↑")) == [*NAMES[-2::-1], "Solveig Berg"]
        await desk.keys(",0")
        assert listed(await desk.screen()) == NAMES


async def test_a_result_falls_on_the_match_under_the_cursor_in_any_order(rondel):
    rondel.event("chess-swiss", 6, "--rounds", 3)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys(",1", ",1", "1", "5")
        await desk.sees("Table↓")
    assert [match["result"] for match in rondel.show("pairings")] == [None, "½-½", "1-0"]


async def test_a_report_in_a_window_is_sorted_too(rondel):
    Sample(rondel, "narde").to_the_close()
    async with desk_at("e.json") as desk:
        await desk.keys("R", ",")
        menu = await desk.sees("Sort by")
        await desk.keys(re.search("([0-9])  Name", menu)[1])
        window = (await desk.sees("Name↑")).partition("Name↑")[2]
        assert window.index("Åke Lind") < window.index("Ingrid Aas") < window.index("Timur Sadykov")


def test_cells_are_sorted_as_they_read():
    def order_of(*cells):
        table = Table([Column("No", lambda _: 1), Column("It", str)], cells)
        return list(in_order(table, first_order(table, "It")).rows)

    assert order_of("½", "", "10", "2½", "-1.5", "+3") == ["10", "+3", "2½", "½", "-1.5", ""]
    assert order_of("table 10", "", "Émile", "table 9") == ["Émile", "table 9", "table 10", ""]


def test_a_team_takes_its_players_along():
    table = Table([Column("Name", str)], ["OWLS", "zoe", "ada", "ELKS", "max"], is_heading=str.isupper)
    assert in_order(table, Order("Name")).rows == ["ELKS", "max", "OWLS", "zoe", "ada"]


async def test_the_home_list_keeps_its_order_and_starts_on_the_event_in_play(rondel):
    for at, name in enumerate(["Amber", "Coral", "Beryl"]):
        rondel("new", f"{name}.json", "--preset", "narde", "--name", name)
        os.utime(f"{name}.json", (at, at))
    async with desk_at(".", "home") as desk:
        assert "Beryl" in await desk.cursor()
        await desk.keys("down", "enter", "a", "Ada\n", "enter", "escape")
        assert listed(await desk.screen(), ["Coral", "Amber", "Beryl"]) == ["Amber", "Beryl", "Coral"]
        assert "Coral" in await desk.cursor()


async def test_one_enter_saves_every_page_and_a_mistake_turns_to_its_own(rondel):
    rondel.event("chess-swiss", 4)
    async with desk_at("e.json") as desk:
        await desk.keys("o", "Spring", "pagedown", "pagedown", "soon", "pageup", "enter")
        await desk.sees("[Times and rating]", "▸ Minutes for a round", "must be a whole number")
        await desk.keys("25", "enter")
        assert (desk.event.setup.name, desk.section.conventions.minutes) == ("Spring", 25)


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("chess-swiss", "1 White won 0 Black won"),
        ("narde", "1 left won 0 right won g mars"),
        ("fairflex", "1 Aas won 0 Sadykov won"),
    ],
)
async def test_the_footer_speaks_the_games_language(rondel, preset, words):
    rondel.event(preset, ["Ingrid Aas,2000", "Timur Sadykov,1900"], "--rounds", 1)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.sees(words)


async def test_chess_scores_have_halves(rondel):
    rondel.event("chess-swiss", 4, "--rounds", 3)
    for result in ("½-½", "1-0"):
        rondel("pair", "e.json")
        rondel.play(result)
    async with desk_at("e.json") as desk:
        await desk.keys("p")
        assert re.search("[WB] ½ Player 003 +[WB] [01] Player 00", await desk.screen())
    assert re.findall(r"Player \d+ +\d+ +(\S+)", rondel("show", "e.json", "standings")) == ["1½", "1½", "½", "½"]
    assert [row["points"] for row in rondel.show("standings")] == [1.5, 1.5, 0.5, 0.5]
