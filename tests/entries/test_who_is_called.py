"""Who is left out of a first pairing, who is let into a draw, and who is called to a table."""

from pathlib import Path

import pytest

from tests.pilot import desk_at


async def test_leaving_out_most_of_a_field_takes_more_than_enter(rondel):
    rondel.event("narde", 24)
    rondel("check-in", "e.json", "1", "2", "3")
    async with desk_at("e.json") as desk:
        await desk.keys("n", "enter", "enter")
        await desk.sees("Only 3 of 24 are checked in.", "y yes")
        assert rondel.show("pairings") == []
        await desk.keys("y")
    assert len(rondel.show("pairings")) == 2


@pytest.mark.parametrize(("booking", "points"), [("1 half", 0.5), ("1 full", 1), ("1", 0)])
def test_whoever_has_booked_round_1_off_need_not_check_in(rondel, booking, points):
    rondel.event("chess-swiss", 7, "--rounds", 3)
    rondel("edit", "e.json", "7", f"booked={booking}")
    rondel("check-in", "e.json", *"123456")
    rondel("pair", "e.json")
    rondel.play()
    assert [row["points"] for row in rondel.show("standings") if row["player"] == 7] == [points]
    rondel("pair", "e.json")
    assert any(7 in (match["first"], match["second"]) for match in rondel.show("pairings"))


@pytest.mark.parametrize(
    "command",
    [
        ("add", "e.json", "Eva Late", "--section", "Cup"),
        ("import", "e.json", "late.csv", "--section", "Cup"),
        ("check-in", "e.json", "6"),
        ("section", "join", "e.json", "Omar", "Cup"),
        ("section", "move", "e.json", "Omar", "Cup"),
    ],
)
def test_every_way_into_a_drawn_knockout_asks_before_it_changes_the_draw(rondel, command):
    rondel.event("knockout", 6, "--section", "Cup")
    rondel("section", "add", "e.json", "Plate")
    rondel("add", "e.json", "Omar Haddad", "--section", "Plate")
    rondel("check-in", "e.json", *"12345")
    rondel("pair", "e.json", "--section", "Cup", "--yes")
    Path("late.csv").write_text("name\nEva Late\n")
    drawn = rondel.show("pairings")
    assert "takes a bye line" in rondel.refused(*command)
    assert rondel.show("pairings") == drawn
    rondel(*command, "--yes")
    assert rondel.show("pairings") != drawn


@pytest.mark.parametrize("preset", ["chess-swiss", "round-robin", "knockout"])
def test_nobody_is_called_to_the_matches_of_a_section_that_was_stopped(rondel, preset):
    rondel.event(preset, 8, "--section", "Stopped")
    rondel("section", "add", "e.json", "Blitz", "--preset", "round-robin")
    for name in ("Ada Lind", "Bo Ek"):
        rondel("add", "e.json", name, "--section", "Blitz")
    rondel("pair", "e.json", "--section", "Stopped")
    rondel("close", "e.json", "--section", "Stopped", "--emergency", "--yes")
    rondel("pair", "e.json")
    assert {match["state"] for match in rondel.show("pairings", "--section", "Stopped")} == {"unplayed"}
    for report in ("slips", "by-name"):
        assert {row["section"] for row in rondel.show(report)} == {"Blitz"}
        assert "Player 001" not in rondel("show", "e.json", report)
    rondel("undo", "e.json")
    rondel("undo", "e.json")
    assert "ready" in {match["state"] for match in rondel.show("pairings", "--section", "Stopped")}


def test_scripts_get_every_detail_that_edit_lists(rondel):
    rondel.event("chess-swiss", 4)
    rondel("edit", "e.json", "1", "booked=2 half, 3", "avoid=2", "table=20", "fee=99.50", "surname=Player")
    first, second, *_ = rondel.show("players")
    assert {line.partition("=")[0] for line in rondel("edit", "e.json", "1").splitlines()} <= first.keys()
    assert [first[key] for key in ("booked", "avoid", "table", "fee")] == [{"2": "half", "3": "absent"}, [2], 20, 99.5]
    assert [second[key] for key in ("booked", "avoid", "table", "fee")] == [{}, [1], None, None]


def test_someone_who_was_left_out_and_pays_at_the_door_is_let_in_and_pays_their_fee(rondel):
    rondel.event("narde", 6, "--rounds", 3, "--set", "fee=200")
    rondel("check-in", "e.json", *"12345")
    rondel("pair", "e.json", "--yes")
    assert "joins the event" in rondel("pay", "e.json", "6", "--check-in")
    assert [(row["paid"], row["owed"]) for row in rondel.show("cash") if row["player"] == 6] == [(200, 0)]
