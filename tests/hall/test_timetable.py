"""Not before, hold, and a break: worked examples."""

import datetime as dt
from pathlib import Path

import pytest
import time_machine

from tests.phones.phone import Phone, server
from tests.pilot import desk_at

FOUR = ["Ada Lind,2100", "Bo Ek,2000", "Cy Holm,1900", "Di Vik,1800"]


@pytest.fixture
def clock(in_utc):
    """Friday evening, until a test moves it."""
    with time_machine.travel(dt.datetime(2027, 3, 5, 19, 0, tzinfo=dt.UTC), tick=False) as traveller:
        yield lambda text: traveller.move_to(dt.datetime.fromisoformat(f"2027-03-{text}+00:00"))


def cup(rondel, *settings):
    """A knockout of four, in which Ada meets Bo in match 1 and Cy meets Di in match 2."""
    rondel.event("knockout", FOUR, *(word for setting in settings for word in ("--set", setting)))
    rondel("draw", "e.json", "ada", "bo", "cy", "di")


def calls(rondel, *arguments):
    return {row["match"]: (row["state"], row["board"]) for row in rondel.show("pairings", *arguments)}


def test_saturdays_final_is_not_called_on_friday_and_holds_up_no_jackpot(rondel, clock):
    cup(rondel, "round_times=19:00, 2027-03-06 10:00")
    rondel("result", "e.json", 1, "1-0", 2, "1-0")
    rondel("section", "add", "e.json", "Jackpot", "--preset", "knockout")
    for name in ("ada", "bo"):
        rondel("section", "join", "e.json", name, "Jackpot")
    rondel("pair", "e.json", "--section", "Jackpot")
    assert (calls(rondel)[3], calls(rondel)[4]) == (("waiting", None), ("ready", 1))
    final = rondel.show("pairings")[2]
    assert (final["at"], final["early"], final["held"]) == ("2027-03-06 10:00", True, False)
    assert "Sat 10:00" in rondel("show", "e.json", "by-name")
    assert "is not before Sat 6 Mar 10:00" in rondel.refused("start", "e.json", 3)

    saved = Path("e.json").read_bytes()
    clock("06 10:00")
    assert (calls(rondel)[3], calls(rondel)[4]) == (("waiting", None), ("ready", 1))
    assert rondel.show("pairings")[2]["waits_for"] == 1
    assert Path("e.json").read_bytes() == saved
    rondel("result", "e.json", 4, "1-0")
    assert calls(rondel)[3] == ("ready", 1)


def test_a_match_is_called_by_the_clock_alone_and_keeps_that_table(rondel, clock):
    cup(rondel)
    rondel("schedule", "e.json", 1, "--at", "20:30")
    rondel("schedule", "e.json", 2, "--at", "20:00")
    clock("05 20:10")
    assert calls(rondel) == {1: ("waiting", None), 2: ("ready", 1), 3: ("waiting", None)}
    clock("05 20:40")
    assert (calls(rondel)[1], calls(rondel)[2]) == (("ready", 2), ("ready", 1))
    rondel("announce", "e.json", "Tea")
    rondel("undo", "e.json", "--yes")
    assert (calls(rondel)[1], calls(rondel)[2]) == (("ready", 2), ("ready", 1))


def test_a_held_match_gives_up_its_table_and_still_takes_its_result(rondel, clock):
    cup(rondel, "tables=1")
    assert rondel("hold", "e.json", 1) == "Ada Lind v Bo Ek is held until you release it.\n"
    assert (calls(rondel)[1], calls(rondel)[2]) == (("waiting", None), ("ready", 1))
    assert "held already" in rondel.refused("hold", "e.json", 1)
    rondel("undo", "e.json", "--yes")
    assert calls(rondel)[1] == ("ready", 1)
    rondel("hold", "e.json", 1, 3)
    rondel("result", "e.json", 1, "1-0", 2, "1-0")
    assert calls(rondel)[3] == ("waiting", None)
    assert rondel("release", "e.json", 3) == "Released Ada Lind v Cy Holm.\n"
    assert calls(rondel)[3] == ("ready", 1)
    assert "is not held" in rondel.refused("release", "e.json", 3)


def test_a_match_can_be_played_ahead_of_its_round_and_put_back(rondel, clock):
    cup(rondel, "round_times=2027-03-06 10:00")
    rondel("schedule", "e.json", 2, "--at", "now", "--venue", "The bar")
    assert (calls(rondel)[1], calls(rondel)[2]) == (("waiting", None), ("ready", 1))
    assert "Cy Holm v Di Vik is played at The bar." in rondel("show", "e.json", "pairings")
    assert "no earlier than Sat 6 Mar 10:00, at The bar" in rondel("schedule", "e.json", 2, "--at", "")
    assert "no earlier than Sat 6 Mar 14:00" in rondel("schedule", "e.json", 2, "--at", "14.00")
    assert "no earlier than Sun 7 Mar 09:00" in rondel("schedule", "e.json", 2, "--at", "sun 9:00")


@pytest.mark.parametrize("typed", ["soon", "25:00", "2027-02-30", "s 10:00", "2027-03-06 10:00 sharp", "14"])
def test_a_time_that_is_none_is_refused(rondel, clock, typed):
    cup(rondel)
    assert "must be a time such as 14:30" in rondel.refused("schedule", "e.json", 1, "--at", typed)


def test_in_a_break_nothing_new_is_called(rondel, clock):
    cup(rondel)
    assert rondel("break", "e.json", 45) == "Break until 19:45; no match is called meanwhile. 2 matches play on.\n"
    rondel("result", "e.json", 1, "1-0")
    assert calls(rondel)[2] == ("ready", 2)
    rondel("result", "e.json", 2, "1-0")
    assert calls(rondel)[3] == ("waiting", None)
    clock("05 19:45")
    assert calls(rondel)[3] == ("ready", 1)
    assert "not taking a break" in rondel.refused("break", "e.json", "--end")
    assert "Break until Sat 09:00" in rondel("break", "e.json", "9:00", "--everyone")
    assert calls(rondel)[3] == ("waiting", None)
    rondel("break", "e.json", "--end")
    assert calls(rondel)[3] == ("ready", 1)


def test_a_draw_that_is_made_again_in_a_break_waits_for_its_end(rondel, clock):
    cup(rondel)
    rondel("break", "e.json")
    rondel("unpair", "e.json", "--yes")
    rondel("pair", "e.json")
    assert set(calls(rondel).values()) == {("waiting", None)}


def test_a_round_that_is_paired_ahead_keeps_its_tables_and_yields_to_what_was_called_meanwhile(rondel, clock):
    rondel.event("chess-swiss", FOUR, "--rounds", 1, "--set", "round_times=2027-03-05 20:00")
    rondel("pair", "e.json")
    rondel("section", "add", "e.json", "Blitz", "--preset", "chess-swiss", "--set", "rounds=1")
    for name in ("ada", "bo"):
        rondel("section", "join", "e.json", name, "Blitz")
    rondel("pair", "e.json", "--section", "Blitz", "--yes")
    assert calls(rondel) == {1: ("ready", 1), 2: ("ready", 2), 3: ("ready", 3)}
    assert [row["early"] for row in rondel.show("pairings")] == [True, True, False]
    clock("05 20:01")
    rondel("announce", "e.json", "Tea")
    assert calls(rondel) == {1: ("waiting", 1), 2: ("waiting", 2), 3: ("ready", 3)}


def test_a_round_robin_goes_on_past_a_held_match(rondel, clock):
    rondel.event("round-robin", FOUR)
    rondel("pair", "e.json")
    rondel("hold", "e.json", "1.1")
    rondel("result", "e.json", "1.2", "1-0")
    assert {row["round"] for row in rondel.show("pairings")} == {2}
    rondel("release", "e.json", "1.1")
    assert {row["round"] for row in rondel.show("pairings")} == {1}


def test_a_knockout_after_groups_takes_the_times_that_are_left(rondel, clock):
    times = "round_times=2027-03-05 10:00, 11:00, 12:00, 2027-03-06 10:00, 14:00"
    rondel.event("groups", 8, "--set", times)
    rondel("pair", "e.json")
    while rondel.play():
        pass
    rondel("pair", "e.json", "--yes")
    assert [row["at"] for row in rondel.show("pairings")] == ["2027-03-06 10:00"] * 2 + ["2027-03-06 14:00"]


@pytest.mark.parametrize(
    ("typed", "first", "final"),
    [
        ("19:00, sun 10:00", "2027-03-05 19:00", "2027-03-07 10:00"),
        ("Fri 19:00, Friday 21:00", "2027-03-05 19:00", "2027-03-05 21:00"),
        ("Sat 10:00, 14:00", "2027-03-06 10:00", "2027-03-06 14:00"),
        ("2027-04-03 10:00, Sun 9.30", "2027-04-03 10:00", "2027-04-04 09:30"),
    ],
)
def test_a_weekday_in_the_round_times_counts_from_the_round_before(rondel, clock, typed, first, final):
    cup(rondel, f"round_times={typed}")
    assert [row["at"] for row in rondel.show("pairings", "--round", "all")] == [first, first, final]


def test_round_times_that_fall_or_name_no_day_are_refused(rondel, clock):
    cup(rondel)
    assert "2027-03-06 09:00 is not after the round before" in rondel.refused(
        "set", "e.json", "round_times=Sat 10:00, 9:00"
    )
    for typed in ("S 10:00", "Someday 10:00", "next Sat 10:00", "Sat"):
        assert "with a weekday or a date for a new day" in rondel.refused("set", "e.json", f"round_times={typed}")


async def test_the_desk_the_hall_and_the_phones_follow_the_clock(rondel, clock):
    cup(rondel)
    async with desk_at("e.json") as desk, desk_at("e.json", "hall") as hall:
        await desk.keys("r", "20:00\n")
        await desk.sees("Ada Lind Fri 20:00 Bo Ek", "The match is not before Fri 5 Mar 20:00.")
        await desk.keys("_", "19:30\n")
        await hall.sees("Break until 19:30", "Fri 20:00")
        with server() as url:
            page = Phone(url, "Ada").text()
            assert "Break until 19:30" in page and "Fri 20:00\nagainst Bo Ek" in page
        clock("05 20:00")
        assert "Another desk" not in await desk.sees("Ada Lind ready Bo Ek")
        assert "Break" not in await hall.sees("Lind, Ada 1 Bo Ek")
        await desk.keys("h")
        await desk.sees("Ada Lind held Bo Ek")
        await desk.keys("h", "1")
        await desk.sees("Ada Lind beat Bo Ek")
    assert calls(rondel)[1][0] == "done"
