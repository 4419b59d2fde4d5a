"""Where players are, weekly check-in, re-entries and later stages, by command."""

import datetime as dt
from pathlib import Path

import pytest
import time_machine

NAMES = ["Ada Lind,1900", "Bo Ek,1800", "Cleo Dahl,1700", "Dag Moe,1600", "Eva Rask,1500", "Finn Berg,1400"]


def now(rondel):
    return {row["player"]: row["now"] for row in rondel.show("players")}


def seated(rondel, *options):
    return {row[side] for row in rondel.show("pairings", *options) for side in ("first", "second")} - {None}


def drawn(rondel, *options):
    """Eight lines: 1 and 2 have byes, 3 meets 4, and 5 meets 6."""
    rondel.event("knockout", NAMES, *options)
    rondel("draw", "e.json", 1, "-", 3, 4, 2, "-", 5, 6)


def beat(rondel, winner, loser):
    rows = rondel.show("pairings", "--round", "all")
    (row,) = (row for row in rows if {row["first"], row["second"]} == {winner, loser} and row["state"] != "done")
    rondel("result", "e.json", row["match"], "1-0" if row["first"] == winner else "0-1")


@pytest.mark.parametrize("preset", ["chess-swiss", "round-robin", "backgammon", "cup-evening", "progressive"])
def test_everyone_is_said_to_be_at_the_table_that_the_pairings_give(rondel, preset):
    rondel.event(preset, 11)
    assert set(now(rondel).values()) == {""}
    rondel("pair", "e.json")
    for _ in range(2):
        ready = [row for row in rondel.show("pairings") if row["state"] == "ready"]
        tables = {row[side]: f"table {row['board']}" for row in ready for side in ("first", "second")}
        assert tables == {number: text for number, text in now(rondel).items() if text.startswith("table")} != {}
        rondel("result", "e.json", ready[0]["match"], "1-0")


def test_a_loser_is_out_unless_a_consolation_has_a_line_for_them(rondel):
    drawn(rondel)
    beat(rondel, 5, 6)
    assert [now(rondel)[number][:5] for number in (1, 2, 6)] == ["next:", "table", "out"]
    assert now(rondel)[1] == "next: semi"
    rondel.event("progressive", 16, event="p.json")
    rondel("pair", "p.json")
    rondel("result", "p.json", 1, "1-0")
    told = [row["now"] for row in rondel.show("players", event="p.json")]
    assert sorted(text for text in told if not text.startswith("table")) == ["next: consolation R1", "next: main R2"]


@pytest.fixture
def season(rondel):
    rondel.event("chess-swiss", NAMES, "--rounds", 3, "--set", "weekly=yes")


def test_each_week_pairs_those_who_checked_in_that_week(rondel, season):
    for round, present in enumerate([{1, 2, 3, 4}, {1, 2, 5, 6}, {3, 6}], 1):
        assert set(now(rondel).values()) == {""}
        assert f"is here for round {round}: {len(present)} checked in" in rondel("check-in", "e.json", *present)
        assert {number for number, text in now(rondel).items() if text == "here"} == present
        rondel("pair", "e.json")
        assert seated(rondel) == present
        rondel.play()
    assert "The last round, 3, is played" in rondel.refused("check-in", "e.json", "ada")


def test_a_check_in_is_taken_back_and_so_is_an_excuse(rondel, season):
    rondel("check-in", "e.json", 1, 2, 3)
    rondel("check-in", "e.json", "--out", 1)
    assert "Bo Ek is excused from round 1" in rondel("absent", "e.json", "bo", "dag")
    assert [now(rondel)[number] for number in (1, 2, 3, 4)] == ["no notice", "excused", "here", "excused"]
    rondel("check-in", "e.json", "dag")
    rondel("pair", "e.json")
    assert seated(rondel) == {3, 4}


def test_a_reason_can_change_after_the_round_is_played(rondel, season):
    rondel("check-in", "e.json", 1, 2)
    rondel("pair", "e.json")
    assert "Ada Lind is paired in round 1" in rondel.refused("absent", "e.json", "ada")
    rondel.play()
    rondel("absent", "e.json", "eva", "--round", 1)
    assert "booked=1 absent" in rondel("edit", "e.json", "eva")
    rondel("absent", "e.json", "eva", "--round", 1, "--reason", "none")
    assert "booked=\n" in rondel("edit", "e.json", "eva")
    assert "earns nothing here" in rondel.refused("absent", "e.json", "eva", "--reason", "club")
    assert "only 3 rounds" in rondel.refused("absent", "e.json", "eva", "--round", 4)


def test_only_a_weekly_event_has_absences(rondel):
    rondel.event("chess-swiss", NAMES)
    assert "no weekly check-in" in rondel.refused("absent", "e.json", "eva")


def test_latecomers_to_an_evening_meet_each_other_and_not_those_who_stayed_home(rondel, season):
    rondel("check-in", "e.json", 1, 2)
    rondel("pair", "e.json")
    assert "check latecomers in first" in rondel.refused("repair", "loose", "e.json")
    rondel("check-in", "e.json", "finn")
    rondel("add", "e.json", "Gro Vik")
    rondel("repair", "loose", "e.json")
    assert seated(rondel) == {1, 2, 6, 7}
    rondel.play()
    rondel("add", "e.json", "Hege Sand")
    assert now(rondel)[8] == ""


def test_a_re_entry_is_previewed_and_then_plays_in_the_other_half(rondel):
    drawn(rondel)
    assert "Dag Moe is not out" in rondel.refused("re-enter", "e.json", "dag")
    beat(rondel, 3, 4)
    saved = Path("e.json").read_bytes()
    assert "Dag Moe takes a bye line against Bo Ek." in rondel("re-enter", "e.json", "dag", "--preview")
    assert Path("e.json").read_bytes() == saved
    assert "Dag Moe takes a bye line against Bo Ek." in rondel("re-enter", "e.json", "dag", "--yes")
    assert now(rondel)[4] == now(rondel)[2] != "out"
    assert len(rondel.show("players")) == 6


@pytest.mark.usefixtures("saturday")
def test_a_re_entry_after_the_deadline_asks(rondel):
    drawn(rondel, "--set", "re_entries_until=15:00")
    beat(rondel, 3, 4)
    assert "Re-entries closed" not in rondel("re-enter", "e.json", "dag", "--preview")
    with time_machine.travel(dt.datetime(2027, 3, 7, 9, 0, tzinfo=dt.UTC)):
        assert "closed at 15:00 on 2027-03-06" in rondel.refused("re-enter", "e.json", "dag")
        assert "enters again" in rondel("re-enter", "e.json", "dag", "--yes")


def test_a_latecomers_preview_names_the_line_that_they_then_get(rondel):
    drawn(rondel)
    line = rondel("add", "e.json", "Gro Vik", "--preview").splitlines()[1]
    assert "takes a bye line against" in line
    assert len(rondel.show("players")) == 6
    assert line in rondel("add", "e.json", "Gro Vik", "--yes")


def test_a_swiss_has_no_re_entries(rondel):
    rondel.event("chess-swiss", NAMES)
    assert "Only a knockout has re-entries" in rondel.refused("re-enter", "e.json", "ada")


def test_a_schools_list_with_full_width_digits(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss")
    rating = "".join(chr(0xFF10 + digit) for digit in (1, 4, 2, 0))
    Path("l.csv").write_text(f"Pupil,Rating\nAda Lind,{rating}\n", encoding="utf-8")
    rondel("import", "e.json", "l.csv")
    assert [(row["name"], row["rating"]) for row in rondel.show("players")] == [("Ada Lind", 1420)]
