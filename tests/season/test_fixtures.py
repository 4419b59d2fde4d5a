"""A season's dates: where they come from, postponing, the calendar, and a league's own rules."""

import datetime as dt
from itertools import permutations
from pathlib import Path

import pytest
import vobject

from tests.phones.phone import Phone, server
from tests.pilot import desk_at
from tests.season.league import MONDAYS, enter, fixtures, on_home_nights

pytestmark = pytest.mark.usefixtures("today")
OPENER, OTHER = ("Oslo 1", "Bergen"), ("Oslo 2", "Tromsø")
LIST = """Date,Time,Home,Away,Venue
07.09.2027,19:30,Oslo 1,Oslo 2,Sjakkhuset
08.09.2027,19.00,Tromsø,Bergen,
21.09.2027,,Bergen,Oslo 1,
22.09.2027,7 pm,Oslo 2,Tromsø,
05.10.2027,,Oslo 1,Tromsø,
TBA,,Bergen,Oslo 2,
"""


def calendar(rondel, *arguments):
    rondel("show", "e.json", "fixtures", "-o", "out.ics", *arguments)
    events = vobject.readOne(Path("out.ics").read_bytes().decode()).vevent_list
    return {event.summary.value: event for event in events}


def take_list(rondel, text, *options):
    Path("fixtures.csv").write_text(text, encoding="utf-8")
    return rondel("import", "e.json", "fixtures.csv", *options)


def test_a_match_is_on_its_home_teams_night_from_the_rounds_date_on(rondel):
    on_home_nights(rondel)
    listed = fixtures(rondel)
    assert (listed[OPENER]["at"], listed[OPENER]["venue"]) == ("2027-09-07 19:30", "Sjakkhuset, 2. etasje; bakgården")
    assert (listed[OTHER]["at"], listed["Bergen", "Tromsø"]["at"]) == ("2027-09-09 18:00", "2027-09-20")
    assert list(listed[OPENER])[:4] == ["match", "round", "at", "venue"] and listed[OPENER]["state"] == "scheduled"
    assert "Home" in rondel("show", "e.json", "pairings") and "Away" in rondel.out


def test_a_new_home_night_moves_only_what_is_still_to_be_played(rondel, today):
    on_home_nights(rondel)
    today("09-12")
    rondel("result", "e.json", "1.1", "1,0")
    rondel("edit", "e.json", "Oslo 1", "night=Fri 20:00")
    listed = fixtures(rondel)
    assert (listed[OPENER]["at"], listed["Oslo 1", "Oslo 2"]["at"]) == ("2027-09-07 19:30", "2027-09-24 20:00")


def test_the_pages_follow_the_calendar_past_a_postponed_and_an_overdue_match(rondel, today):
    on_home_nights(rondel)
    assert rondel("schedule", "e.json", "1.1", "--postpone") == "Oslo 1 v Bergen is postponed, with no new date.\n"
    today("09-30")
    listed = fixtures(rondel)
    assert (listed[OPENER]["state"], listed[OPENER]["at"], listed[OTHER]["state"]) == ("postponed", None, "overdue")
    assert {row["round"] for row in rondel.show("pairings")} == {3}
    assert rondel.show("sections")[0]["state"] == "round 3 of 6, 3 overdue"
    page = rondel("show", "e.json", "page")
    assert page.index("Fixtures: Overdue") < page.index("Fixtures: Next") < page.index("with no new date")
    assert "postponed to Fri 1 Oct" in rondel("schedule", "e.json", "1.1", "--postpone", "--at", "2027-10-01")
    assert {row["round"] for row in rondel.show("pairings")} == {3}
    with server() as url:
        phone = Phone(url, "Ada")
        assert "Round 1 · Fri 1 Oct\nFri 1 Oct" in phone.text() and "Your fixtures" in phone.page
        assert "Overdue" in phone.text("/fixtures")
        assert len(vobject.readOne(phone.get("/calendar.ics?mine")).vevent_list) == 6
    rondel("undo", "e.json", "--yes")
    rondel("undo", "e.json", "--yes")
    assert fixtures(rondel)[OPENER]["at"] == "2027-09-07 19:30"


def test_a_team_that_is_given_two_matches_on_one_day_is_named(rondel):
    on_home_nights(rondel)
    said = rondel("schedule", "e.json", "1.1", "--at", "2027-09-20 14:00")
    assert "Bergen has more than one match on Mon 20 Sep." in said and "Oslo 1 has" not in said
    assert "Bergen has more than one match" in rondel("show", "e.json", "fixtures")


def test_an_independent_reader_parses_the_calendars_and_a_match_that_moves_keeps_its_id(rondel, today):
    on_home_nights(rondel)
    rondel("edit", "e.json", "Bergen", "name=Bergen; Vest, Åsane\\Sør")
    title = "Oslo 1 v Bergen; Vest, Åsane\\Sør"
    before = calendar(rondel)
    assert len(before) == len({event.uid.value for event in before.values()}) == 12
    assert before[title].location.value == "Sjakkhuset, 2. etasje; bakgården"
    assert before[title].dtstart.value == dt.datetime(2027, 9, 7, 19, 30)
    assert before["Tromsø v Oslo 1"].dtstart.value == dt.date(2027, 10, 4)
    today("09-02")
    rondel("schedule", "e.json", "1.1", "--postpone")
    assert calendar(rondel)[title].status.value == "CANCELLED"
    rondel("schedule", "e.json", "1.1", "--at", "2027-12-01 18:00", "--venue", "Café Ünique")
    moved = calendar(rondel)[title]
    assert (moved.uid.value, moved.status.value) == (before[title].uid.value, "CONFIRMED")
    assert (moved.dtstart.value, moved.location.value) == (dt.datetime(2027, 12, 1, 18, 0), "Café Ünique")
    assert int(moved.sequence.value) > int(before[title].sequence.value)
    assert calendar(rondel, "--player", "Tromsø").keys() == calendar(rondel, "--player", "Gro").keys()
    assert len(calendar(rondel, "--player", "Gro")) == 6
    assert "Only the fixtures" in rondel.refused("show", "e.json", "standings", "--format", "ics")


def test_a_fixture_list_makes_the_schedule_and_the_same_list_again_changes_nothing(rondel):
    enter(rondel, "cycles=1")
    assert "Paired 6 matches in 3 rounds, as the list has them." in take_list(rondel, LIST)
    listed = fixtures(rondel)
    assert [row["at"] for row in listed.values()] == [
        *("2027-09-07 19:30", "2027-09-08 19:00", "2027-09-21", "2027-09-22 19:00", "2027-10-05", None)
    ]
    rondel("schedule", "e.json", listed["Tromsø", "Bergen"]["match"], "--postpone")
    assert take_list(rondel, LIST) == "The fixtures are as the list has them.\n"
    Path("fixtures.csv").write_text(LIST.replace("08.09", "09.09"), encoding="utf-8")
    assert "The desk has Tromsø v Bergen as postponed" in rondel.refused("import", "e.json", "fixtures.csv")
    rondel("import", "e.json", "fixtures.csv", "--yes")
    assert fixtures(rondel)["Tromsø", "Bergen"]["at"] == "2027-09-09 19:00"
    for row in rondel.show("fixtures"):
        rondel("result", "e.json", row["match"], "1,0")
    rondel("close", "e.json")


def test_a_list_dates_a_schedule_that_is_paired_and_turns_home_and_away(rondel):
    enter(rondel, "cycles=1")
    rondel("pair", "e.json")
    ids = {frozenset(pair): row["match"] for pair, row in fixtures(rondel).items()}
    assert "Dated 6 matches" in take_list(rondel, LIST)
    listed = fixtures(rondel)
    assert listed["Bergen", "Oslo 1"]["at"] == "2027-09-21"
    assert {frozenset(pair): row["match"] for pair, row in listed.items()} == ids


def test_pairing_adds_what_a_list_lacks(rondel):
    enter(rondel)
    assert "The list lacks 6 matches" in take_list(rondel, LIST)
    rondel("pair", "e.json")
    assert sorted(fixtures(rondel)) == sorted(permutations(["Oslo 1", "Oslo 2", "Tromsø", "Bergen"], 2))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Tromsø,Bergen", "Tromsø,Stavanger", "Line 3: no team is called 'Stavanger'"),
        ("Tromsø,Bergen", "Tromsø,Oslo", "Line 3: 'Oslo' could be Oslo 1 or Oslo 2"),
        ("Tromsø,Bergen", "Tromsø,Bergen SK", "Is 'Bergen SK' Bergen?"),
        ("Tromsø,Bergen", "Bergen,Bergen", "cannot be both home and away"),
        ("08.09.2027", "8 Sep", "Line 3: '8 Sep' is not a date with its year."),
        ("19.00", "late", "Line 3: 'late' is not a time."),
        ("Date,", "Dia,", "The date could be in 'Dia'"),
        (LIST.partition("\n")[2], "07/09/2027,,Oslo 1,Oslo 2,\n", "could be written day first or month first"),
    ],
)
def test_a_fixture_list_is_sure_or_asks(rondel, old, new, said):
    enter(rondel)
    Path("fixtures.csv").write_text(LIST.replace(old, new), encoding="utf-8")
    assert said in rondel.refused("import", "e.json", "fixtures.csv")


async def test_a_ten_team_league_reaches_its_calendar_in_under_twenty_keys(rondel):
    teams = [f"Town {letter}x" for letter in "ABCDEFGHIJ"]
    Path("t.csv").write_text("team,name\n" + "".join(f"{team},{team[5:]} Board{n}\n" for team in teams for n in "abcd"))
    order, rows = teams[:], []
    for week in range(18):
        pairs = [(order[at], order[-1 - at]) for at in range(5)]
        day = dt.date(2027, 9, 7) + dt.timedelta(weeks=week)
        rows += [f"{day},{','.join(pair if week < 9 else pair[::-1])}\n" for pair in pairs]
        order = [order[0], order[-1], *order[1:-1]]
    Path("f.csv").write_text("date,home,away\n" + "".join(rows))
    async with desk_at(".", "home") as desk:
        await desk.keys("n", "lea\n", "\n", "escape", "i", "t.csv", "\n\n", "i", "f.csv", "\n\n")
        await desk.sees("[Fixtures]", "90 to come", "Paired 90 matches in 18 rounds")
        await desk.keys("w\n")
        await desk.sees("fixtures.ics")
        assert desk.pressed - len("t.csvf.csv") < 20
    (written,) = Path("printed").glob("*.ics")
    assert len(vobject.readOne(written.read_bytes().decode()).vevent_list) == 90


async def test_the_desk_postpones_dates_and_scores_from_the_fixtures(rondel, today):
    on_home_nights(rondel)
    today("09-08")
    async with desk_at("e.json") as desk:
        await desk.sees("1 overdue, 11 to come", "▸ Tue 7 Sep 19:30 1 Oslo 1 overdue Bergen")
        await desk.keys("J", "2027-09-28 20:00\n")
        await desk.sees("Oslo 1 v Bergen is postponed to Tue 28 Sep 20:00.", "12 to come")
        await desk.keys("enter", "1", "5")
        await desk.sees("Oslo 1 1½-½ Bergen")
        await desk.keys("#", "end", "r", "2027-09-08\n")
        await desk.sees("was played on Wed 8 Sep 2027")
    assert {row["date"] for row in rondel.json("club", "show", ".", "matches")} == {"2027-09-08"}


def test_at_a_deadline_unplayed_matches_give_nothing_to_either_side(rondel, today):
    on_home_nights(rondel)
    rondel("result", "e.json", "1.1", "1,1", "2.1.1", "1-0")
    assert "Close 2 unplayed matches" in rondel.refused("deadline", "e.json", "--until", "2027-09-30")
    assert "has begun, and stays open" in rondel("deadline", "e.json", "--yes")
    points = {row["name"]: (row["match_points"], row["game_points"]) for row in rondel.show("standings")}
    assert (points["Oslo 1"], points["Oslo 2"]) == ((2, 2), (0, 0))
    assert "No match is unplayed" in rondel.refused("deadline", "e.json")


def test_a_player_may_play_up_and_playing_down_asks(rondel):
    on_home_nights(rondel)
    assert "Eva Player plays up from Oslo 2." in rondel("team", "line-up", "e.json", "Oslo 1", "Ada", "Eva")
    rondel("result", "e.json", "1.1", "1,1")
    assert "up for Oslo 1" in rondel("show", "e.json", "card", "--player", "Eva")
    assert "Let them play down" in rondel.refused("team", "line-up", "e.json", "Oslo 2", "Bo", "Cy")
    assert "not for Oslo 1" in rondel.refused("team", "line-up", "e.json", "Oslo 1", "Ada", "Gro Player")
    assert "in this very match" in rondel.refused("team", "line-up", "e.json", "Oslo 1", "Ada", "Cy", "--round", 2)


def test_a_player_from_a_lower_division_is_rated_and_exported_for_the_team_that_they_play_up_for(rondel):
    enter(rondel, MONDAYS)
    rondel("section", "add", "e.json", "Second")
    rondel("add", "e.json", "Jo Low", "--team", "Bergen 2", "--section", "Second")
    rondel("pair", "e.json", "--section", "Main")
    rondel("team", "line-up", "e.json", "Bergen", "Hal", "Low", "--section", "Main")
    rondel("result", "e.json", "1.1", "0,0", "--date", "2027-09-01")
    assert "Jo Low" in {row["winner"] for row in rondel.json("club", "show", ".", "matches")}
    assert "up for Bergen" in rondel("show", "e.json", "card", "--player", "Jo Low")
    for report in ("boards", "by-name", "page", "round"):
        rondel("show", "e.json", report, "--section", "Main")
    rondel("export", "e.json", "e.trf", "--section", "Main", "--yes")
    (guest,) = (line for line in Path("e.trf").read_text().splitlines() if "Low" in line and line.startswith("001"))
    assert guest[80:84] == " 1.0"


def test_a_team_can_be_given_a_penalty_with_its_reason(rondel):
    on_home_nights(rondel)
    rondel("result", "e.json", "1.1", "1,1")
    rondel("adjust", "e.json", "Oslo 1", "-1", "--reason", "An unregistered player")
    (leader,) = (row for row in rondel.show("standings") if row["name"] == "Oslo 1")
    assert (leader["match_points"], leader["game_points"]) == (1, 2)
    assert "Oslo 1 has a penalty of 1 in round 1 (An unregistered player)" in rondel("show", "e.json", "standings")


async def test_two_who_have_a_postponed_game_and_are_both_there_are_offered_it(rondel, today):
    rondel("club", "init", ".")
    rondel.event("keizer", ["Ada,2000", "Bo,1900", "Cy,1800", "Di,1700"], "--set", "rated=yes")
    rondel("pair", "e.json")
    rondel("schedule", "e.json", 1, "--postpone")
    rondel("result", "e.json", 2, "1-0")
    today("09-08")
    rondel("check-in", "e.json", 1, 2, 3, 4)
    async with desk_at("e.json") as desk:
        await desk.keys("n")
        await desk.sees("Both are here, and their game of round 1 is postponed.")
        await desk.keys("enter", "enter")
    assert [{row["first"], row["second"]} for row in rondel.show("pairings")] == [{3, 4}]
    today("09-09")
    rondel("result", "e.json", 1, "1-0")
    assert [row["date"] for row in rondel.json("club", "show", ".", "matches")] == ["2027-09-08", "2027-09-01"]


def two_derbies(rondel, first="Mon 02/11/2027,Ada,Bo", second="Mon 16/11/2027,Bo,Ada", *options):
    if not Path("e.json").exists():
        rondel.event("round-robin", ["Ada", "Bo"], "--set", "cycles=2")
    Path("f.csv").write_text(f"Date,Home,Away\n{first}\n{second}\n")
    return rondel.status("import", "e.json", "f.csv", *options)


def days(rondel):
    return [row["at"] for row in rondel.show("fixtures")]


def test_a_weekday_before_a_date_does_not_hide_which_number_is_the_day(rondel):
    assert two_derbies(rondel, "man. 02/11/2027,Ada,Bo", "tir. 07/12/2027,Bo,Ada") == 1
    assert "could be written day first or month first" in rondel.err
    assert two_derbies(rondel) == 0
    assert days(rondel) == ["2027-11-02", "2027-11-16"]


def test_a_corrected_list_moves_no_played_match(rondel):
    two_derbies(rondel)
    rondel("result", "e.json", "1.1", "1-0")
    assert two_derbies(rondel, "2027-11-02,Bo,Ada", "2027-11-16,Ada,Bo", "--yes") == 0
    assert days(rondel) == ["2027-11-02", "2027-11-16"]
    assert two_derbies(rondel, "2027-11-09,Ada,Bo", "2027-11-23,Ada,Bo", "--yes") == 0
    assert "which has been played; it keeps its day" in rondel.err
    assert days(rondel) == ["2027-11-02", "2027-11-23"]


def test_the_desk_can_keep_its_own_date_and_take_the_rest_of_a_list(rondel):
    two_derbies(rondel)
    rondel("schedule", "e.json", "1.1", "--postpone", "--at", "2027-11-05")
    for options in (["--keep"], []):
        assert two_derbies(rondel, "2027-11-09,Ada,Bo", "2027-11-23,Bo,Ada", *options) == 0
        assert days(rondel) == ["2027-11-05", "2027-11-23"]


def test_a_list_with_an_erased_players_name_says_what_to_write(rondel):
    rondel("club", "init", ".")
    rondel.event("round-robin", ["Ada Lind", "Bo Ek"])
    rondel("enrol", "e.json", "Ada")
    rondel("club", "erase", ".", "Ada", "--yes")
    Path("f.csv").write_text("Date,Home,Away\n2027-09-01,Ada Lind,Bo Ek\n")
    assert "if they were erased, write Former member 1 in the list" in rondel.refused("import", "e.json", "f.csv")
    Path("f.csv").write_text("Date,Home,Away\n2027-09-01,Former member 1,Bo Ek\n")
    rondel("import", "e.json", "f.csv")
    assert len(rondel.show("fixtures")) == 1
