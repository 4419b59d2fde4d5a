"""What the pages tell a player."""

import html
import re

from tests.phones.phone import Phone, server
from tests.phones.test_requests import FOUR
from tests.samples import Sample


def followed(phone, path, title):
    return html.unescape(re.search(f'href="([^"]*)"[^>]*>{title}<', phone.get(path))[1])


def test_every_round_and_stage_is_a_tap_away(rondel):
    rondel.event("groups", 8)
    while not any(row.get("flight") for row in rondel.show("pairings")):
        rondel.play()
        rondel("pair", "e.json", "--yes")
    with server() as url:
        phone = Phone(url)
        groups = followed(phone, "/pairings", "Groups")
        assert "round 2" in phone.text(followed(phone, groups, "2"))
        assert "Crosstable" in phone.text(followed(phone, "/overview", "Groups"))
        assert "Group A" in phone.text(followed(phone, "/standings", "Groups"))
        assert "Now playing" in phone.text("/pairings?stage=9&round=99")


def test_whoever_sits_out_sees_the_match_in_hand_and_a_drawn_match_has_its_score(rondel):
    rondel.event("fairflex", [*FOUR, "Eva Ny,1500"], "--rounds", 3)
    rondel("pair", "e.json")
    matches = rondel.show("pairings", "--round", "all")
    resting = next(row["first_name"] for row in matches if row["result"] == "bye")
    next_match = next(row for row in matches if row["round"] == 2 and resting in row.values())
    rondel("result", "e.json", matches[0]["match"], "1,0", next_match["match"], "1,-")
    with server() as url:
        phone = Phone(url, resting.split()[0])
        assert f"Round 2\nTable {next_match['board']}" in phone.text() and "You sit out round 1." in phone.page
        assert re.search(f"{matches[0]['first_name']} .*1-1 ", phone.text("/pairings"))
        assert "round 3" in phone.text(followed(phone, "/pairings", "3"))
        assert "1 0 1-1" in Phone(url, matches[0]["first_name"].split()[0]).text()


def test_whoever_finishes_early_in_a_round_robin_waits_and_is_told_for_whom(rondel):
    rondel.event("round-robin", FOUR)
    rondel("pair", "e.json")
    quick, slow = rondel.show("pairings")
    rondel("result", "e.json", quick["match"], "1-0")
    with server() as url:
        phone = Phone(url, quick["first_name"].split()[0])
        assert re.search(r"(?s)Round 2\nWait.*It waits for \w+ \w+, who has round 1 to finish at table 2", phone.text())
        rondel("result", "e.json", slow["match"], "1-0")
        assert "Round 2\nTable" in phone.text()


def test_a_knockout_names_who_may_come_and_tells_the_champion(rondel):
    rondel.event("knockout", 8)
    rondel("pair", "e.json")
    matches = rondel.show("pairings", "--round", "all")
    rondel("result", "e.json", matches[0]["match"], "1-0", matches[1]["match"], "1-0")
    rondel("result", "e.json", matches[4]["match"], "1-0")
    with server() as url:
        phone = Phone(url, matches[0]["first_name"].split()[1])
        assert re.search("against Player ..., Player ..., Player ... or Player ...", phone.text())
        while rondel.play():
            pass
        assert "You won the main draw\nPlace 1 of 8" in phone.text()


def test_a_reserve_sees_the_score_and_the_boards_have_their_colours(rondel):
    Sample(rondel, "team-swiss").into_play()
    with server() as url:
        phone = Phone(url, "Liv")
        assert "Ingrid's Oaks 1-0 Omar Owls after 1 board." in phone.text()
        assert '<td class="">w</td>' in phone.get("/pairings")
        assert "Ingrid's Oaks" in html.unescape(re.search('data-me="(.*?)"', phone.page)[1])


def test_the_prize_table_has_the_shares_before_play_and_the_names_after(rondel):
    rondel.event("narde", FOUR, "--rounds", 1, "--set", "pool=1000")
    with server() as url:
        phone = Phone(url)
        assert "1 50% 500" in phone.text("/prizes")
        rondel.play_out()
        assert rondel.show("prizes")[0]["name"] in phone.text("/prizes")
