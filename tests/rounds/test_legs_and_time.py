"""Duplicate games by their legs, and matches that end on time."""

import shutil
from pathlib import Path

import pytest

from tests.pilot import desk_at

NAMES = ["Ada Lind", "Bo Ek", "Cy Holm", "Di Vik"]
NARDE, BACKGAMMON = "duplicate-narde", "duplicate-backgammon"
#: The preset, what is typed, and the first player's points.
ACCEPTED = [
    *((preset, "2-0,0-1", 1) for preset in (NARDE, BACKGAMMON)),
    *((preset, "1-0,0-1", 0.5) for preset in (NARDE, BACKGAMMON)),
    (BACKGAMMON, "0-4,3-0", 0),
    (NARDE, "1-0", 1),
    (NARDE, "½-½", 0.5),
    (BACKGAMMON, "0-1", 0),
    ("backgammon", "3-2t", 1),
    ("backgammon", "0-1t", 0),
]
REFUSED = [
    (NARDE, "4-0,0-1", "No leg ends 4-0 here; a leg is worth 1, or 2 for a mars."),
    (NARDE, "3-0,0-1", "No leg ends 3-0 here"),
    *((preset, "5-0,0-1", "No leg ends 5-0 here") for preset in (NARDE, BACKGAMMON)),
    *((preset, "1-1,0-1", "No leg ends 1-1") for preset in (NARDE, BACKGAMMON)),
    (NARDE, "2-1", "write both legs"),
    (NARDE, "2-1t", "write both legs"),
    ("narde", "2-0,0-1", "is not a result"),
    ("backgammon", "2-2t", "cannot end level"),
    ("backgammon", "2-2", "cannot end level"),
    ("lives", "3-2t", "No match ends on time here"),
    ("lives", "3-2", "A match to 5 cannot end 3-2."),
]


def paired(rondel, preset, *options):
    rondel.event(preset, NAMES, *options)
    rondel("pair", "e.json", "--yes")
    return rondel.show("pairings")[0]


def results(rondel):
    return [match["result"] for match in rondel.show("pairings")]


def points(rondel, player):
    return next(row["points"] for row in rondel.show("standings") if row["player"] == player)


@pytest.mark.parametrize(("preset", "text", "earned"), ACCEPTED)
async def test_a_result_means_the_same_by_command_by_keys_and_in_the_dialog(rondel, preset, text, earned):
    match = paired(rondel, preset, "--rounds", 3)
    rondel("result", "e.json", match["match"], text)
    assert (results(rondel), points(rondel, match["first"])) == ([text, None], earned)
    rondel("undo", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys(text)
        assert results(rondel) == [text, None]
        await desk.keys("z")
        assert results(rondel) == [None, None]
        await desk.keys("end", "enter", text, "enter")
    assert results(rondel) == [None, text]


@pytest.mark.parametrize(("preset", "text", "why"), REFUSED)
async def test_what_cannot_happen_is_refused_with_the_reason(rondel, preset, text, why):
    match = paired(rondel, preset)
    assert why in rondel.refused("result", "e.json", match["match"], text, "--yes")
    async with desk_at("e.json") as desk:
        await desk.keys(text)
        await desk.sees(why)
    assert not any(results(rondel))


def test_legs_show_in_the_log_and_on_each_card_from_that_side(rondel):
    match = paired(rondel, BACKGAMMON, "--rounds", 3)
    first, second = match["first_name"], match["second_name"]
    rondel("result", "e.json", match["match"], "1-0,0-1")
    rondel("result", "e.json", match["match"], "0-4,3-0")
    assert f"{second} beat {first} 4-3, with legs 4-0,0-3 (was 1-0,0-1)." in rondel.show("log")[-1]["text"]
    assert "0-4,3-0" in rondel("show", "e.json", "pairings")
    assert "lost 0-4,3-0" in rondel("show", "e.json", "card", "--player", first)
    assert "won 4-0,0-3" in rondel("show", "e.json", "card", "--player", second)


@pytest.mark.parametrize(
    ("answer", "entered"),
    [("y", ["12-0,0-1", None]), ("n", ["1-0", "2-0,0-1"]), ("escape", ["1-0", "2-0,0-1"]), ("2y", ["12-0,0-12", None])],
)
async def test_the_desk_asks_whether_a_one_is_a_win_or_begins_a_leg_of_twelve(rondel, answer, entered):
    paired(rondel, BACKGAMMON, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("12-0,0-1")
        await desk.sees("Is that 12-0,0-1 for")
        await desk.keys(answer)
    assert results(rondel) == entered


@pytest.mark.parametrize(
    ("keys", "entered"), [("y", "3-2t"), ("t", "3-2t"), ("\ny", "3-2t"), ("\n\n", None), ("n", None), (" 2-1t", None)]
)
async def test_a_short_score_asks_whether_the_match_ended_on_time(rondel, keys, entered):
    paired(rondel, "backgammon", "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("3-2")
        await desk.sees("3-2 is short of 5. Did the match end on time?")
        await desk.keys(keys)
    assert results(rondel) == [entered, None]


async def test_the_dialog_asks_about_a_short_score_too(rondel):
    paired(rondel, "backgammon", "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("enter", "2-3", "enter", "enter")
        await desk.sees("Did the match end on time?")
        await desk.keys("y")
        await desk.sees("3-2 on time")
    assert results(rondel) == ["2-3t", None]


@pytest.mark.parametrize("yes", [[], ["--yes"]])
def test_a_command_must_say_that_a_match_ended_on_time(rondel, yes):
    match = paired(rondel, "backgammon", "--rounds", 3)
    assert "If it ended on time, write 3-2t." in rondel.refused("result", "e.json", match["match"], "3-2", *yes)
    assert "did not end on time" in rondel.refused("result", "e.json", match["match"], "5-2t", *yes)


@pytest.mark.parametrize(
    "preset", ["backgammon", "knockout", "double-elimination", "lives", "groups", "backgammon-round-robin"]
)
def test_a_match_that_ends_on_time_is_rated_at_its_full_length(rondel, preset):
    rondel("club", "init", ".")
    rondel.event(preset, 8, "--set", "minutes=25")
    for _ in range(8):
        rondel.status("pair", "e.json", "--yes")
        rondel.play("2-1t")
    rondel("close", "e.json", "--yes")
    lengths = {match["length"] for match in rondel.json("club", "show", ".", "matches")}
    assert lengths
    assert lengths <= {5, 7}


def test_a_duplicate_event_of_the_first_format_takes_legs_and_keeps_its_places(rondel):
    shutil.copy(Path(__file__).parents[1] / "format-1" / "2026-05-04-duplicate-narde.json", "e.json")
    places = [(row["player"], row["rank"]) for row in rondel.show("standings")]
    rondel("reopen", "e.json", "--yes")
    won = next(match for match in rondel.show("pairings", "--round", "all") if match["result"] == "1-0")
    rondel("result", "e.json", won["match"], "2-0,0-1")
    rondel("close", "e.json", "--emergency", "--yes")
    assert [(row["player"], row["rank"]) for row in rondel.show("standings")] == places


def test_a_duplicate_slip_has_both_legs_and_says_how_they_are_played(rondel):
    paired(rondel, BACKGAMMON, "--rounds", 3)
    slips = rondel("show", "e.json", "slips")
    assert "Leg 1  Leg 2  Sum  Signature" in slips
    assert "worth 1, 2 for a gammon or 3 for a backgammon, times the cube" in " ".join(slips.split())
    assert "Crawford" not in slips


def test_an_upheld_complaint_corrects_the_legs_of_a_rated_event_and_the_ratings_follow(rondel):
    rondel("club", "init", ".")
    rondel.event(BACKGAMMON, NAMES[:2], "--rounds", 1, "--set", "rated=yes")
    rondel("pair", "e.json", "--yes")
    rondel.play("4-0,0-1")
    rondel("close", "e.json")
    assert len({row["rating"] for row in rondel.json("club", "show", ".", "ratings")}) == 2
    rondel("complain", "e.json", "Ada", "The cube was on 4.", "--match", 1)
    rondel("decide", "e.json", 1, "upheld", "--result", "4-0,0-4")
    assert {row["rating"] for row in rondel.json("club", "show", ".", "ratings")} == {1000}
    assert [row["rank"] for row in rondel.show("standings")] == [1, 1]


def test_a_round_robin_of_single_games_is_not_duplicate_for_having_points_for_a_draw(rondel):
    paired(rondel, "backgammon-round-robin", "--set", "length=1", "--set", "scoring=3-1-0")
    assert "leg" not in rondel("show", "e.json", "slips").lower()


async def test_a_win_by_one_key_and_then_a_short_score_are_told_from_a_long_score_by_the_t(rondel):
    paired(rondel, "backgammon", "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("13-2")
        await desk.sees("t would make it a win")
        await desk.keys("t")
    assert results(rondel) == ["1-0", "3-2t"]
