import datetime as dt
import shutil
import subprocess
import sys

import pytest

from domain.club.calendar import add_months
from tests.club.test_ratings import ratings
from tests.terminal import ROOT


@pytest.fixture
def club(rondel):
    rondel("club", "init", ".")
    return rondel


def one_match(rondel, event="e.json", *options, preset="backgammon", names=("Ann", "Bo")):
    rondel.event(preset, list(names), "--rounds", 1, *options, event=event)
    rondel("repair", "pair", event, *names[:2])
    rondel.play(event=event)


def experience(rondel):
    return {name: row["experience"] for name, row in ratings(rondel).items()}


def test_closing_posts_and_closing_again_replaces_the_posting(club):
    one_match(club)
    assert "+16.8" in club("close", "e.json")
    assert "closed" in club.refused("result", "e.json", 1, "0-1")
    club("reopen", "e.json")
    assert ratings(club) == {}
    club("result", "e.json", 1, "0-1")
    club("close", "e.json")
    assert {name: round(row["rating"], 2) for name, row in ratings(club).items()} == {"Bo": 1016.77, "Ann": 983.23}
    club("undo", "e.json")
    assert ratings(club) == {}
    club("redo", "e.json")
    assert experience(club) == {"Ann": 1, "Bo": 1}
    assert len(club.json("club", "show", ".", "members")) == 2
    assert "nothing to undo" in club.refused("club", "undo", ".")
    assert "reopen that event" in club.refused("club", "delete-match", ".", 1)


def test_an_event_that_is_closed_again_keeps_its_place_in_the_day(club):
    for event, names in (("a.json", ("Ann", "Bo")), ("b.json", ("Bo", "Ann"))):
        one_match(club, event, names=names)
        club("close", event)
    before = ratings(club)
    club("reopen", "a.json")
    club("close", "a.json")
    assert ratings(club) == before


def test_a_crash_between_closing_and_posting_is_mended_once(club, tmp_path):
    one_match(club)
    crash = "import os, desk.event as f, cli.main as m; f.EventDesk.post = lambda *_: os._exit(9); m.main()"
    assert subprocess.run([sys.executable, "-c", crash, "close", tmp_path / "e.json"], cwd=ROOT).returncode == 9
    assert b"posted" not in (tmp_path / "club.json").read_bytes()
    assert experience(club) == {"Ann": 1, "Bo": 1}
    assert "Posted" in club.err
    shutil.copy("e.json", "copy.json")
    assert experience(club) == {"Ann": 1, "Bo": 1}
    assert club.err == ""


def test_an_event_stands_without_its_club_and_the_club_without_the_event(club, tmp_path):
    one_match(club)
    club("close", "e.json")
    (tmp_path / "elsewhere").mkdir()
    shutil.move("e.json", "elsewhere")
    assert experience(club) == {"Ann": 1, "Bo": 1}
    assert [row["name"] for row in club.show("standings", event="elsewhere/e.json")] == ["Ann", "Bo"]


def test_byes_forfeits_unrated_presets_and_unplayed_events_rate_nothing(club):
    one_match(club, names=("Ann", "Bo", "Cy"))
    club("result", "e.json", 1, "1-0f")
    club("repair", "bye", "e.json", "Cy")
    club("close", "e.json")
    one_match(club, "narde.json", preset="narde")
    club("close", "narde.json")
    one_match(club, "stopped.json")
    club("set", "stopped.json", "rounds=3")
    club("close", "stopped.json", "--emergency", "--yes")
    assert ratings(club) == {}
    club("set", "narde.json", "rated=yes")
    assert ratings(club)["Ann"]["rating"] == 1007.5


def test_chess_has_its_own_list_rated_from_the_ratings_at_the_start(club):
    club.event("fairflex", ["Ann,,1", "Bo,,1"], "--rounds", 1, "--set", "rated=yes")
    club("pair", "e.json")
    club("form", "e.json", "Ann", "1=1,1,1,½")
    club("close", "e.json")
    assert ratings(club, "--game", "backgammon") == {}
    assert [(r["rating"], r["experience"]) for r in ratings(club).values()] == [(1430, 4), (1370, 4)]


def test_a_member_is_entered_by_a_few_letters_with_their_rating(club):
    club("club", "add", ".", "Åke Lind", "--rating", 1234)
    club("new", "e.json", "--preset", "backgammon")
    club("add", "e.json", "ake", "--member")
    assert [(row["name"], row["rating"]) for row in club.show("players")] == [("Åke Lind", 1234)]
    club("club", "edit", ".", "Lind", "name=Åke Berg")
    assert "already entered" in club.refused("add", "e.json", "Åke Berg")


def test_namesakes_in_the_club_stay_apart(club):
    for rating in (1100, 1200):
        club("club", "add", ".", "Ann Lee", "--rating", rating, "--yes")
    club("new", "e.json", "--preset", "knockout")
    assert "the member Ann Lee #1, the member Ann Lee #2 or" in club.refused("add", "e.json", "Ann Lee", "--yes")
    club("add", "e.json", "Ann Lee #2")
    club("add", "e.json", "Ann Lee", "--yes")
    assert [row["rating"] for row in club.show("players")] == [1200, 1100]
    club.play_out()
    assert [row["matches"] for row in club.json("club", "show", ".", "ratings")] == [1, 1]


def test_from_the_set_date_only_events_of_members_are_rated(club):
    club("club", "set", ".", "members_only=2020-01-01")
    club("club", "add", ".", "Ann", "--since", "2019-01-01")
    one_match(club, "old.json", "--date", "2019-12-31")
    club("close", "old.json")
    club("new", "warn.json", "--preset", "backgammon")
    assert "Not a member" in club("add", "warn.json", "Bo")
    one_match(club)
    assert "not rated until these are members: Bo" in club("close", "e.json")
    assert experience(club) == {"Ann": 1, "Bo": 1}
    club("enrol", "e.json")
    assert experience(club) == {"Ann": 2, "Bo": 2}


def test_walk_outs_bring_bans_of_1_1_and_3_months_until_pardoned(club):
    for date, free in (("2027-01-31", "2027-02-28"), ("2027-02-28", "2027-03-28"), ("2027-03-28", "2027-06-28")):
        one_match(club, f"{date}.json", "--date", date, preset="narde")
        club("withdraw", f"{date}.json", "Ann", "--walked-out")
        club("withdraw", f"{date}.json", "Bo")
        club("close", f"{date}.json")
        club("new", f"after-{date}.json", "--preset", "narde", "--date", dt.date.fromisoformat(free) - dt.timedelta(1))
        assert f"Ann is banned until {free}" in club.refused("add", f"after-{date}.json", "ann", "--yes")
        club("add", f"after-{date}.json", "Bo")
    assert "Ann is banned" in club("import", "after-2027-03-28.json", "list.csv")
    assert "needs a reason" in club.refused("club", "pardon", ".", "Ann", " ")
    club("club", "pardon", ".", "Ann", "Taken ill")
    club("add", "after-2027-03-28.json", "Ann")
    assert [row["pardon"] for row in club.json("club", "show", ".", "bans")] == [None, None, "Taken ill"]


@pytest.fixture
def ake_is_banned_in_march(club):
    one_match(club, "left.json", "--date", "2027-03-01", preset="narde", names=("Åke Lind", "Bo"))
    club("withdraw", "left.json", "Åke", "--walked-out")
    club("close", "left.json")
    return club


def test_a_ban_holds_with_the_surname_first(ake_is_banned_in_march):
    club = ake_is_banned_in_march
    club("new", "e.json", "--preset", "narde", "--date", "2027-03-08")
    assert "Åke Lind is banned until 2027-04-01" in club.refused("add", "e.json", "Lind, Åke")


@pytest.mark.parametrize(
    ("name", "date", "change"),
    [
        ("Åke Lind", "2027-04-01", ("set", "e.json", "date=2027-03-31")),
        ("Nobody", "2027-03-08", ("edit", "e.json", "Nobody", "name=Åke Lind")),
        ("Ake Lind", "2027-03-08", ("set", "e.json", "name=Without accents")),
    ],
)
def test_the_first_pairing_asks_about_a_ban_that_entry_could_not_see(ake_is_banned_in_march, name, date, change):
    club = ake_is_banned_in_march
    club.event("knockout", [name, "Bo"], "--date", date)
    club(*change)
    assert "Åke Lind is banned until 2027-04-01" in club.refused("pair", "e.json")
    assert "Åke Lind is banned until 2027-04-01" in club.refused("draw", "e.json", 1, 2)
    club("pair", "e.json", "--yes")


def test_a_name_with_the_surname_first_is_the_same_member_and_the_same_entrant(club, tmp_path):
    club("club", "add", ".", "Ada Lind", "--rating", 1234)
    club.event("knockout", ['"Lind, Ada"', "Bo"])
    club("club", "add", ".", "Bo")
    (tmp_path / "newer.csv").write_text("name\nAda Lind\nCy\n")
    club("import", "e.json", "newer.csv")
    assert [(row["name"], row["rating"]) for row in club.show("players")][::2] == [("Lind, Ada", 1234), ("Cy", None)]
    (tmp_path / "log.csv").write_text('date,winner,loser,length\n2024-01-01,"Lind, Ada",Bo,5\n')
    club("club", "import-matches", ".", "log.csv")
    assert experience(club) == {"Ada Lind": 1, "Bo": 1}


def test_a_newcomer_written_both_ways_in_a_log_is_one_player_and_never_their_own_opponent(club, tmp_path):
    rows = ['"Lind, Ada",Bo', "Ada Lind,Bo", '"Lind, Ada",Ada Lind']
    (tmp_path / "log.csv").write_text("date,winner,loser,length\n" + "".join(f"2024-01-01,{row},5\n" for row in rows))
    club("club", "import-matches", ".", "log.csv")
    assert experience(club) == {"Lind, Ada": 2, "Bo": 2}


def test_months_are_clamped_to_their_end():
    assert add_months(dt.date(2028, 1, 31), 1) == dt.date(2028, 2, 29)
    assert add_months(dt.date(2027, 11, 30), 3) == dt.date(2028, 2, 29)
    assert add_months(dt.date(2028, 2, 29), -12) == dt.date(2027, 2, 28)


def test_a_damaged_club_does_not_stop_an_event(club, tmp_path):
    one_match(club)
    whole = (tmp_path / "club.json").read_bytes()
    (tmp_path / "club.json").write_bytes(whole[:50])
    assert "brought up to date when it next opens" in club("close", "e.json")
    assert (tmp_path / "club.json").read_bytes() == whole[:50]
    (tmp_path / "club.json").write_bytes(whole)
    assert experience(club) == {"Ann": 1, "Bo": 1}


def test_closing_again_keeps_a_renamed_guests_matches_from_a_new_namesake(club):
    one_match(club)
    club("close", "e.json")
    club("club", "edit", ".", "Ann", "name=Anna")
    club("club", "add", ".", "Ann")
    club("reopen", "e.json")
    club("close", "e.json")
    assert experience(club) == {"Anna": 1, "Bo": 1}
