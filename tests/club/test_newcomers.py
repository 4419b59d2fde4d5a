"""Where a rating starts, and from which day it shows."""

import pytest

pytestmark = pytest.mark.usefixtures("saturday")


def game(rondel, players, result="1-0", date="2027-03-06", event="e.json", preset="chess-swiss"):
    rondel.event(preset, players, "--rounds", 1, "--date", date, event=event)
    rondel("set", event, "rated=yes")
    rondel("repair", "pair", event, 1, 2)
    rondel("result", event, 1, result)
    return rondel("close", event)


def ratings(rondel, *options, game="chess"):
    rows = rondel.json("club", "show", ".", "ratings", "--game", game, *options)
    return {row["name"]: round(row["rating"], 1) for row in rows}


@pytest.fixture
def club(rondel):
    rondel("club", "init", ".")
    return rondel


def test_a_chess_newcomer_starts_from_the_rating_that_they_were_entered_with(club):
    game(club, ["Ada,1097", "Bo,2000"])
    assert ratings(club) == {"Ada": 1116.9, "Bo": 1980.1}
    club.event("chess-swiss", ["Bo", "Cy"], event="next.json")
    assert [row["rating"] for row in club.show("players", event="next.json")] == [1980, None]


def test_the_unrated_start_from_the_clubs_value_and_an_opening_rating_comes_first(club):
    club("club", "add", ".", "Bo", "--rating", 1400, "--game", "chess")
    game(club, ["Ada", "Bo,2000"])
    assert ratings(club) == {"Ada": 1410, "Bo": 1390}


def test_a_backgammon_newcomer_starts_from_the_clubs_value(club):
    game(club, ["Ada,1900", "Bo,1200"], preset="backgammon")
    assert ratings(club, game="backgammon") == {"Ada": 1016.8, "Bo": 983.2}


@pytest.mark.parametrize("date", ["2027-03-01", "2027-03-06"])
def test_a_later_entry_moves_nobodys_start(club, date):
    game(club, ["Ada,1600", "Bo,1600"], "½-½")
    game(club, ["Ada,2200", "Bo,1000"], "½-½", date, "next.json")
    assert ratings(club) == {"Ada": 1600, "Bo": 1600}


def test_an_event_in_the_future_is_not_in_todays_list(club):
    assert "counts from 2027-04-01" in game(club, ["Ada,1600", "Bo,1600"], date="2027-04-01")
    assert ratings(club) == ratings(club, "--as-of", "2027-03-06") == {}
    assert ratings(club, "--as-of", "2027-04-01") == {"Ada": 1610, "Bo": 1590}


def test_a_draw_between_equals_changes_nothing_and_has_no_sign(club):
    game(club, ["Ada,1600", "Bo,1600"], "½-½")
    for report in ("ratings", "matches"):
        for format in ("text", "json", "csv"):
            shown = club("club", "show", ".", report, "--game", "chess", "--format", format)
            assert "0.0" in shown
            assert "-0.0" not in shown
            assert "+0.0" not in shown
