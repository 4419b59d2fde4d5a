"""Several sections at one desk, on the command line."""

import re
from pathlib import Path

import pytest

from tests import congress
from tests.congress import finish_round, who_is_where

OPEN, MINOR = ["Ingrid", "Timur", "Mette", "Åke"], ["Nino", "Omar", "Solveig", "Henrik"]


@pytest.fixture
def entered(rondel):
    congress.enter(rondel)


def setting(rondel, key, section, event="e.json"):
    rondel("set", event, "--section", section)
    return re.search(rf"^{key}=(\S*)", rondel.out, re.M)[1]


def boards(rondel, section):
    return [match["board"] for match in rondel.show("pairings", "--section", section) if match["second"]]


def test_one_list_makes_the_sections_and_books_the_byes(rondel, entered):
    assert who_is_where(rondel) == {"Open": OPEN, "Minor": MINOR}
    assert setting(rondel, "rounds", "Minor") == "2"
    rondel("pair", "e.json")
    rondel.play()
    assert "Not playing: Timur Sadykov" in rondel("pair", "e.json")
    timur = next(row for row in rondel.show("players") if row["name"] == "Timur Sadykov")
    assert timur["club"] == "Northside"


def test_a_newer_list_moves_a_player_and_adds_nobody_twice(rondel, entered):
    Path("list.csv").write_text(congress.LIST.replace("1502,Minor", "1502,Open"), encoding="utf-8")
    assert "Moved Nino Beridze from Minor to Open." in rondel("import", "e.json", "list.csv")
    assert who_is_where(rondel) == {"Open": [*OPEN, "Nino"], "Minor": MINOR[1:]}


def test_a_list_without_sections_follows_the_limits_or_must_be_told(rondel, entered):
    Path("late.csv").write_text("name,rating\nEva Strong,2000\nOla Young,1200\n")
    assert "--section" in rondel.refused("import", "e.json", "late.csv")
    rondel("set", "e.json", "--section", "Minor", "limits=under 1600")
    rondel("import", "e.json", "late.csv")
    assert who_is_where(rondel) == {"Open": [*OPEN, "Eva"], "Minor": [*MINOR, "Ola"]}


@pytest.mark.parametrize(
    ("how", "sizes"), [(("--ratings", "2390,2380"), [3, 3, 4]), (("--groups", "3"), [4, 3, 3])], ids=str
)
def test_a_field_is_split_after_a_preview_that_changes_nothing(rondel, how, sizes):
    rondel.event("chess-swiss", 10)
    before = Path("e.json").read_bytes()
    assert "Player 010" in rondel("section", "split", "e.json", *how, "--preview")
    assert Path("e.json").read_bytes() == before
    rondel("section", "split", "e.json", *how)
    assert [row["players"] for row in rondel.show("sections")] == sizes
    assert [row["name"] for row in rondel.show("players")] == [f"Player {number:03}" for number in range(1, 11)]
    rondel("undo", "e.json")
    assert len(rondel.show("sections")) == 1


def test_a_setting_goes_to_one_section_or_to_all(rondel, entered):
    rondel("set", "e.json", "rounds=3")
    rondel("set", "e.json", "--section", "Minor", "rounds=1")
    rondel("section", "add", "e.json", "Junior")
    assert [setting(rondel, "rounds", name) for name in ("Open", "Minor", "Junior")] == ["3", "1", "3"]


@pytest.mark.parametrize("with_players", [False, True])
def test_next_months_event_starts_from_this_one(rondel, entered, with_players):
    rondel("set", "e.json", "--section", "Minor", "pool=300", "tables=21-30")
    rondel("pair", "e.json")
    rondel.play()
    rondel("new", "next.json", "--like", "e.json", *["--with-players"] * with_players)
    assert [row["state"] for row in rondel.show("sections", event="next.json")] == ["registration"] * 2
    assert (setting(rondel, "pool", "Minor", "next.json"), setting(rondel, "tables", "Minor", "next.json")) == (
        "300",
        "21-30",
    )
    assert who_is_where(rondel, "next.json") == ({"Open": OPEN, "Minor": MINOR} if with_players else {})
    assert len({re.search('"id":"(.*?)"', Path(name).read_text())[1] for name in ("e.json", "next.json")}) == 2


@pytest.mark.parametrize(
    ("limits", "details", "warning"),
    [
        ("under 1600", ["--rating", "1600"], "rated 1600"),
        ("under 18", ["--set", "born=1990"], "born in 1990"),
        ("women", ["--set", "sex=m"], "a man"),
    ],
)
def test_breaking_a_limit_warns_and_enters(rondel, entered, limits, details, warning):
    rondel("set", "e.json", "--section", "Minor", f"limits={limits}")
    assert warning in rondel("add", "e.json", "Leo Vik", "--section", "Minor", *details)
    assert "Leo" in who_is_where(rondel)["Minor"]


def test_a_move_keeps_the_players_number_and_details(rondel, entered):
    (before,) = (row for row in rondel.show("players") if row["name"] == "Timur Sadykov")
    rondel("section", "move", "e.json", "Timur", "Minor")
    assert [row for row in rondel.show("players") if row["name"] == "Timur Sadykov"] == [before | {"section": "Minor"}]


def test_a_move_after_playing_leaves_the_games_behind(rondel, entered):
    rondel("pair", "e.json")
    rondel.play("½-½")
    rondel("section", "move", "e.json", "Åke", "Minor", "--yes")
    own = [row for row in rondel.show("standings") if row["name"] == "Åke Lind"]
    assert [(row["section"], row["points"], row["withdrawn"]) for row in own] == [
        ("Open", 0.5, True),
        ("Minor", 0, False),
    ]


def test_one_person_in_two_sections_has_one_rating_one_check_in_and_one_table_at_a_time(rondel, entered):
    congress.add_side_event(rondel)
    rondel("edit", "e.json", "Ingrid", "rating=2111")
    rondel("check-in", "e.json", *range(1, 9))
    own = [(row["rating"], row["checked_in"]) for row in rondel.show("players") if row["name"] == "Ingrid Aas"]
    assert own == [(2111, True)] * 2
    assert re.search("waits for .*who plays at table", rondel("pair", "e.json"))
    for section, waits_for in (("Minor", 6), ("Open", 1)):
        (match,) = rondel.show("pairings", "--section", "Gammon")
        assert (match["state"], match["waits_for"]) == ("waiting", waits_for)
        finish_round(rondel, section)
    assert rondel.show("pairings", "--section", "Gammon")[0]["state"] == "ready"


def test_sections_have_their_own_tables_or_share_the_halls(rondel, entered):
    rondel("pair", "e.json")
    assert (boards(rondel, "Open"), boards(rondel, "Minor")) == ([1, 2], [3, 4])
    rondel("undo", "e.json")
    rondel("set", "e.json", "--section", "Minor", "tables=21-40")
    rondel("pair", "e.json")
    assert (boards(rondel, "Open"), boards(rondel, "Minor")) == ([1, 2], [21, 22])
    assert "Minor" in rondel.refused("repair", "table", "e.json", "1.1", 21)
    assert "Minor: " in rondel("result", "e.json", "1.21", "1-0")


def test_pair_takes_the_sections_that_are_ready(rondel, entered):
    rondel("pair", "e.json")
    assert "No section is ready" in rondel.refused("pair", "e.json")
    finish_round(rondel, "Minor")
    rondel("pair", "e.json")
    assert [row["state"] for row in rondel.show("sections")] == ["round 1 of 2", "round 2 of 2"]


def test_the_evenings_side_event_is_not_paired_with_the_mornings_round(rondel, entered):
    rondel("set", "e.json", "date=2027-03-06", "end_date=2027-03-07", "round_times=2027-03-06 10:00, 2027-03-07 10:00")
    congress.add_side_event(rondel)
    rondel("set", "e.json", "--section", "Gammon", "round_times=2027-03-06 20:00")
    rondel("pair", "e.json")
    assert [row["state"] == "registration" for row in rondel.show("sections")] == [False, False, True]
    assert "Sat 6 Mar 10:00" in rondel("show", "e.json", "pairings", "--section", "Open")
    rondel("pair", "e.json")
    assert len(rondel.show("pairings", "--section", "Gammon")) == 1


def test_the_last_day_cannot_come_before_the_first(rondel, entered):
    assert "before" in rondel.refused("set", "e.json", "date=2027-03-06", "end_date=2027-03-05")


def test_a_command_that_could_mean_two_sections_asks_which(rondel, entered):
    congress.add_side_event(rondel)
    assert "Open, Minor or Gammon" in rondel.refused("add", "e.json", "Leo Vik")
    assert "Open or Gammon" in rondel.refused("withdraw", "e.json", "Ingrid")
    assert "Majr" in rondel.refused("pair", "e.json", "--section", "Majr")
    assert "already" in rondel.refused("section", "add", "e.json", "open")
    assert "players" in rondel.refused("section", "remove", "e.json", "Gammon")


def test_pages_are_kept_for_the_event_and_for_a_section(rondel, entered):
    rondel("set", "e.json", "page=all.html")
    rondel("set", "e.json", "--section", "Minor", "section_page=minor.html")
    rondel("pair", "e.json")
    whole, minor = (Path(name).read_text("utf-8") for name in ("all.html", "minor.html"))
    assert ("Ingrid Aas" in whole, "Omar Haddad" in whole) == (True, True)
    assert ("Ingrid Aas" in minor, "Omar Haddad" in minor) == (False, True)


def test_sections_close_and_post_one_by_one_under_one_member(rondel):
    rondel("club", "init", ".")
    congress.enter(rondel, "rated=yes", "rounds=1")
    rondel("section", "add", "e.json", "Blitz")
    for name in ("Ingrid", "Omar"):
        rondel("section", "join", "e.json", name, "Blitz")
    rondel("pair", "e.json")
    while rondel.play():
        pass
    for command, section, held in (
        ("close", "Minor", 2),
        ("close", "Blitz", 3),
        ("close", "Open", 5),
        ("reopen", "Minor", 3),
    ):
        rondel(command, "e.json", "--section", section)
        assert len(rondel.json("club", "show", ".", "matches", "--game", "chess")) == held
    assert len(rondel.json("club", "show", ".", "members")) == 8


def test_each_section_has_its_trf_and_a_trf_becomes_a_further_section(rondel, entered):
    rondel("set", "e.json", "round_times=2027-03-06 10:00, 2027-03-07 10:00", "date=2027-03-06", "end_date=2027-03-07")
    rondel("pair", "e.json")
    rondel.play()
    assert "--section" in rondel.refused("export", "e.json", "minor.trf")
    rondel("export", "e.json", "minor.trf", "--section", "Minor")
    lines = {line[:3]: line for line in Path("minor.trf").read_text().splitlines()}
    assert (lines["012"], lines["052"]) == ("012 Harbour Congress, Minor", "052 2027/03/07")
    assert (lines["132"][91:99], lines["132"][101:109]) == ("27/03/06", "27/03/07")
    rondel.event("narde", 4, event="other.json")
    rondel("pair", "other.json", "--yes")
    rondel("import", "other.json", "minor.trf", "--section", "Chess")

    def table(event, section):
        return [(row["name"], row["points"]) for row in rondel.show("standings", "--section", section, event=event)]

    assert table("other.json", "Chess") == table("e.json", "Minor")
    ids = [match["match"] for match in rondel.show("pairings", "--round", "all", event="other.json")]
    assert len(set(ids)) == len(ids) == 4


@pytest.mark.parametrize(
    "list_text",
    ["Fornavn,Etternavn,Elo\nZoe,Aas,1500\nAda,Lind,1500\n", 'name,rating\nLind Ada,1500\n"Aas, Zoe",1500\n'],
)
def test_the_starting_order_and_the_trf_go_by_surname(rondel, list_text):
    rondel("new", "e.json", "--preset", "chess-swiss", "--rounds", 1)
    Path("list.csv").write_text(list_text)
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")
    rondel("export", "e.json", "e.trf")
    assert re.search(r"^001    1 +Aas, Zoe ", Path("e.trf").read_text(), re.M)


@pytest.mark.parametrize("spelling", ["u1900", "U 1900", "U-1900", "U1900.", "Ｕ1900"])
def test_a_sections_name_typed_another_way_is_the_same_section(rondel, spelling):
    rondel("new", "e.json", "--preset", "chess-swiss")
    Path("list.csv").write_text(f"name,section\nAda Lind,U1900\nBo Berg,{spelling}\nEva Holm,Open\n", encoding="utf-8")
    rondel("import", "e.json", "list.csv")
    assert who_is_where(rondel) == {"U1900": ["Ada", "Bo"], "Open": ["Eva"]}


def test_a_knockout_takes_the_tables_that_a_swiss_has_left_when_the_hall_has_no_others(rondel):
    congress.enter(rondel, "tables=4")
    congress.add_side_event(rondel)
    rondel("pair", "e.json")
    for section in ("Open", "Minor"):
        finish_round(rondel, section)
    assert boards(rondel, "Gammon") == [1]
    rondel("pair", "e.json")
    assert (boards(rondel, "Open"), boards(rondel, "Minor")) == ([2], [3, 4])


def test_a_split_divides_the_tables_and_the_pool(rondel):
    rondel.event("chess-swiss", 10, "--set", "tables=11-20", "--set", "pool=300")
    assert "by the number of players: 180 and 120" in rondel("section", "split", "e.json", "--ratings", "2380")
    assert [row["tables"] for row in rondel.show("sections")] == ["11-15", "16-20"]


def test_what_concerns_another_section_is_said(rondel, entered):
    congress.add_side_event(rondel)
    assert "is in Minor with other details" in rondel.refused(
        "add", "e.json", "Henrik Dale", "--rating", 1777, "--section", "Gammon"
    )
    assert "Gammon" not in rondel("set", "e.json", "rounds=3")
    rondel("pair", "e.json")
    assert "Play is not over in Open, Minor and Gammon" in rondel.refused("close", "e.json")
    assert "A walkover goes to Ingrid Aas" in rondel(
        "section", "move", "e.json", "Omar", "Open", "--section", "Gammon", "--yes"
    )
