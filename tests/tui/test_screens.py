import datetime as dt
import re
from pathlib import Path

import pytest

from tests.pilot import desk_at


@pytest.fixture
def narde(rondel):
    rondel.event("narde", 12)
    rondel("pair", "e.json")
    return rondel


def entered(rondel):
    return [match["result"] for match in rondel.show("pairings")]


async def test_an_event_opens_where_its_state_calls_for(rondel):
    rondel.event("narde", 8, "--rounds", 1)
    for step, tab in (
        (["show", "e.json", "log"], "Players"),
        (["pair", "e.json"], "Matches"),
        (["result", "e.json", 1, "1-0"], "Matches"),
    ):
        rondel(*step)
        async with desk_at("e.json") as desk:
            await desk.sees(f"[{tab}]")
            cursor = await desk.cursor()
    assert cursor.split()[:2] == ["▸", "2"]
    rondel.play_out()
    async with desk_at("e.json") as desk:
        await desk.sees("[Standings]")


async def test_undo_puts_the_cursor_back_and_survives_a_restart(narde):
    async with desk_at("e.json") as desk:
        await desk.keys("11", "z", "0", "z")
    async with desk_at("e.json") as desk:
        desk.app.top.file.desk = "a later run"
        await desk.keys("Z")
        await desk.sees("before this run or at another desk", "Redo it?")
        await desk.keys("y")
    assert entered(narde)[:3] == ["1-0", "0-1", None]


async def test_one_key_too_many_asks_before_it_changes_the_last_result(narde):
    async with desk_at("e.json") as desk:
        await desk.keys("111111")
        await desk.sees("n to pair round 2")
        await desk.keys("0", "0", "1", "escape")
    assert entered(narde) == ["1-0"] * 6


async def test_only_the_outcomes_that_the_event_allows_are_offered(narde):
    async with desk_at("e.json") as desk:
        await desk.keys("??")
        help = await desk.sees("Won by gammon")
        assert "A draw" not in help
        assert "backgammon" not in help
        await desk.keys("escape", "b")
        await desk.sees("Backgammons do not count")
        await desk.keys("g", "x", "=")
    assert entered(narde) == [None] * 6


async def test_the_editor_keeps_a_refused_result_for_mending(rondel):
    rondel.event("backgammon", 8)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys("enter", "4-3\n")
        await desk.sees("Did the match end on time?")
        await desk.keys("escape")
        await desk.sees("A match to 5 cannot end 4-3")
        await desk.keys("5-3\n", "enter", "0-1\n", "up", "d")
    assert entered(rondel)[:2] == ["5-3", None]


async def test_the_palette_finds_any_action(narde):
    async with desk_at("e.json") as desk:
        await desk.keys(":", "emerg\n")
        await desk.sees("the event counts as not played. Stop now?")
        await desk.keys("y")
        await desk.sees("it has no places")


async def test_standings_can_be_seen_as_of_an_earlier_round(narde):
    narde.play()
    narde("pair", "e.json")
    narde.play()
    async with desk_at("e.json") as desk:
        await desk.keys("s")
        await desk.sees("after round 2", "+2")
        await desk.keys("left")
        assert "+2" not in await desk.sees("after round 1")


async def test_the_players_tab_counts_down_to_the_start(rondel):
    start = dt.datetime.now() + dt.timedelta(minutes=10)
    rondel("new", "e.json", "--preset", "narde", "--date", start.date(), "--set", f"start={start:%H:%M}")
    async with desk_at("e.json") as desk:
        minutes, seconds = re.search(
            "in ([0-9]+):([0-9]+)", await desk.sees(f"Registration closes at {start:%H:%M}")
        ).groups()
        later = divmod(int(minutes) * 60 + int(seconds) - 2, 60)
        await desk.sees("in {:02}:{:02}".format(*later))


async def test_choosing_a_scoring_table_fills_in_its_points(rondel):
    rondel("new", "e.json", "--preset", "narde")
    async with desk_at("e.json") as desk:
        await desk.keys("o")
        await desk.field("Scoring")
        await desk.keys("d")
        await desk.sees("Points for a draw 0.5")
        await desk.keys("down", "2\n")
    assert {"win=2", "loss=0", "draws=yes"} <= set(rondel("set", "e.json").split())


@pytest.mark.parametrize(("key", "then"), [("h", "round 2 of 2"), ("f", "closed")])
async def test_with_no_legal_pairing_the_screen_offers_to_pair_by_hand_or_finish(rondel, key, then):
    rondel.event("chess-swiss", 2, "--rounds", 1)
    rondel("pair", "e.json")
    rondel.play()
    rondel("set", "e.json", "rounds=2")
    async with desk_at("e.json") as desk:
        await desk.keys("n", key, "enter")
        await desk.sees(f"Chess Swiss · {then}")


async def test_a_bracket_of_64_shows_both_players_of_every_match_at_80x24(rondel):
    rondel.event("knockout", 64)
    rondel("pair", "e.json")
    rondel.play_out()
    async with desk_at("e.json") as desk:
        await desk.keys("c")
        for round in range(6, 0, -1):
            matches = rondel.show("pairings", "--round", round)
            for match, key in ((matches[-1], "end"), (matches[0], "home")):
                await desk.keys(key)
                assert re.findall("▸(Player [0-9]+)", await desk.screen()) == [
                    match["first_name"],
                    match["second_name"],
                ]
            await desk.keys("left")


async def test_entering_a_non_member_offers_to_enrol_them(rondel):
    rondel("club", "init", ".")
    rondel("club", "set", ".", "members_only=2020-01-01")
    rondel("new", "e.json", "--preset", "knockout")
    async with desk_at("e.json") as desk:
        await desk.keys("a", "Ann\n")
        await desk.sees("Enrol Ann?")
        await desk.keys("y", "Bo\n", "n", "enter")
    assert [member["name"] for member in rondel.json("club", "show", ".", "members")] == ["Ann"]


async def test_the_club_is_kept_by_keys(rondel):
    Path("log.csv").write_text(
        "date,winner,loser,length\n01/02/2024,Ann,Bo,5\n02/02/2024,Anne,Bo,7\n03/02/2024,Bo,Bo,5\n"
    )
    async with desk_at("club", "home") as desk:
        await desk.keys("c", "a", "Cy", "down", "down", "down", "1200\n", "m", "i", "log\n", "d")
        await desk.sees("2 matches and 3 new players", "Line 4: Bo is both")
        await desk.keys("enter", "enter")
        await desk.sees("Anne's K: 5 + 200 / (0 + 20) = 15.000")
        await desk.keys("escape", "e", "up", "2024-01-01\n")
        await desk.sees("Match 2 is now", "ratings moved")
        await desk.keys("p", "/anne\n", "M", "ann\n", "enter")
        await desk.sees("2 won, 0 lost", "█")
        await desk.keys("escape", "r", "d", "2024-01-15\n", "c", "enter")
        await desk.sees("1016.8")
        await desk.keys("escape", "m", "d", "z", "g")
        await desk.sees("chess, Elo", "No rated matches")
    ratings = rondel.json("club", "show", "club", "ratings")
    assert [(row["name"], row["experience"]) for row in ratings] == [("Cy", 0), ("Ann", 2), ("Bo", 2)]


async def test_a_ban_is_pardoned_by_keys(rondel):
    rondel("club", "init", ".")
    rondel.event("narde", ["Ann", "Bo"], "--rounds", 1)
    rondel("pair", "e.json")
    rondel("withdraw", "e.json", "Ann", "--walked-out")
    rondel("close", "e.json")
    async with desk_at(".", "home") as desk:
        await desk.keys("c")
        await desk.sees("banned until")
        await desk.keys("b", "Taken ill\n")
        assert "banned" not in await desk.sees("(pardoned)")


async def test_in_a_knockout_the_cursor_goes_to_the_oldest_open_match(rondel):
    rondel.event("knockout", 8)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys("down", "1111")
    assert entered(rondel) == ["1-0"] * 4 + [None] * 3


async def test_n_and_enter_do_not_close_an_event_that_is_under_way(rondel):
    rondel.event("fairflex", 8)
    async with desk_at("e.json") as desk:
        await desk.keys("n", "enter", "n", "enter")
        await desk.sees("24 unfinished matches")
        assert desk.section.closing is None


async def test_home_returns_to_the_event_just_left(rondel):
    rondel.event("narde", 2, "--name", "Older")
    async with desk_at(".", "home") as desk:
        await desk.keys("n", "enter", "Newer\n", "escape", "escape")
        assert "Newer" in await desk.cursor()


def test_a_table_swap_is_named_and_a_new_round_puts_the_clock_away(narde):
    assert narde("repair", "table", "e.json", 1, 3).count("to table") == 2
    narde("clock", "e.json", "start")
    narde.play()
    narde("pair", "e.json")
    assert "not been started" in narde.refused("clock", "e.json", "pause")


async def test_a_result_key_does_not_fall_on_sides_that_another_desk_has_just_swapped(narde):
    async with desk_at("e.json") as desk:
        narde("repair", "colours", "e.json", 1)
        await desk.sees("Another desk")
        await desk.keys("1")
        await desk.sees("This pairing has changed")
        assert entered(narde)[0] is None
        await desk.keys("0")
    assert entered(narde)[0] == "0-1"
