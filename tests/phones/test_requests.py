"""From a phone, through the inbox, to the event."""

from pathlib import Path

import pytest
import time_machine

from domain.model.people import TEAMS_ABOVE
from tests.phones.phone import Phone, server, words
from tests.pilot import desk_at

FOUR = ["Ann Aas,2100", "Bo Ek,2000", "Cy Lund,1900", "Di Moe,1800"]


@pytest.fixture
def paired(rondel):
    """Ann has White against Cy, and Di against Bo."""
    rondel.event("chess-swiss", FOUR, "--rounds", 2, "--set", "first_colour=white")
    rondel("pair", "e.json")
    with server() as url:
        yield url


def inbox(rondel):
    return [(row["text"], row["state"]) for row in rondel.json("inbox", "show", "e.json")]


def results(rondel):
    return [row["result"] for row in rondel.show("pairings")]


async def test_reports_that_agree_are_accepted_together_and_one_undo_brings_them_back(rondel, paired):
    rondel("unpair", "e.json", "--yes")
    phones = {name: Phone(paired, name) for name in ("Ann", "Cy", "Di", "Bo")}
    rondel("pair", "e.json")
    before = Path("e.json").read_bytes()
    for name, result in (("Ann", "0-1"), ("Cy", "1-0"), ("Di", "½-½"), ("Bo", "½-½")):
        phones[name].send("result", result=result)
    assert Path("e.json").read_bytes() == before
    async with desk_at("e.json") as desk:
        await desk.sees("2 requests (I)")
        await desk.keys("I")
        await desk.sees("2 waiting, 2 agreed", "From Ann Aas and Cy Lund. Both sides report this.")
        await desk.keys("a")
        assert results(rondel) == ["0-1", "½-½"]
        phones["Bo"].sees("Accepted Di Moe and Bo Ek drew.")
        await desk.keys("z")
        await desk.sees("2 waiting, 2 agreed")
        assert results(rondel) == [None, None]
        phones["Bo"].sees("Waiting Di Moe and Bo Ek drew.")


async def test_a_conflict_shows_both_and_accepting_one_refuses_the_other(rondel, paired, golden, saturday):
    ann, cy, bo = (Phone(paired, name) for name in ("Ann", "Cy", "Bo"))
    ann.send("result", result="1-0")
    bo.send("withdrawal")
    cy.send("result", result="1-0")
    async with desk_at("e.json") as desk:
        await desk.keys("I", "a")
        screen = await desk.sees("No result is marked as agreed")
        golden("screens/inbox.txt", screen.partition("\n")[2])
        await desk.keys("down", "enter")
        assert results(rondel) == ["0-1", None]
        ann.sees("Refused Ann Aas beat Cy Lund. Please go to the desk.")
        await desk.keys("d")
        bo.sees("Refused Bo Ek withdraws.")
        await desk.keys("z")
        bo.sees("Waiting Bo Ek withdraws.")
        assert results(rondel) == ["0-1", None]
        await desk.keys("enter", "I")
        await desk.sees("Matches")
    assert [row["name"] for row in rondel.show("players") if row["withdrawn"]] == ["Bo Ek"]


def test_one_phone_cannot_be_both_sides_and_can_correct_itself(rondel, paired):
    phone = Phone(paired, "Ann")
    phone.send("result", result="0-1")
    phone.send("result", result="1-0")
    phone.choose("Cy")
    phone.send("result", result="0-1")
    assert inbox(rondel) == [("Ann Aas beat Cy Lund", "waiting")]
    assert "No result has been" in rondel.refused("inbox", "accept", "e.json", "--agreed")
    assert "Request 1 is not waiting" in rondel.refused("inbox", "accept", "e.json", 1)


def test_what_the_desk_has_entered_meanwhile_settles_a_request_or_is_asked_about(rondel, paired):
    ann, di = Phone(paired, "Ann"), Phone(paired, "Di")
    ann.send("result", result="1-0")
    di.send("result", result="1-0")
    rondel("result", "e.json", "1.1", "1-0", "1.2", "0-1")
    ann.sees("Accepted")
    assert inbox(rondel) == [("Di Moe beat Bo Ek", "conflict")]
    assert "The desk has 0-1, but the phone says 1-0" in rondel.refused("inbox", "accept", "e.json", 2)
    rondel("inbox", "accept", "e.json", 2, "--yes")
    assert results(rondel) == ["1-0", "1-0"]


def test_a_result_never_lands_on_a_match_that_has_other_players_now(rondel, paired):
    ann = Phone(paired, "Ann")
    form = ann.form("result")
    ann.send("result", result="1-0")
    rondel("repair", "pair", "e.json", "Ann", "Bo", "--yes")
    assert ann.post(form, result="0-1") == 409
    assert "The pairing has changed." in words(ann.page)
    ann.sees("Out of date")
    assert inbox(rondel) == [("A result, 1-0", "stale")]
    assert "out of date" in rondel.refused("inbox", "accept", "e.json", 1, "--yes")
    rondel("inbox", "refuse", "e.json", 1)
    assert inbox(rondel) == []


def test_a_waiting_request_survives_a_restart(rondel):
    rondel.event("narde", FOUR)
    with server() as url:
        phone = Phone(url, "Ann")
        phone.send("check-in")
    with server() as phone.url:
        assert "Waiting Ann Aas is here." in phone.text()
        assert "1 of 4 checked in" in rondel("inbox", "accept", "e.json", 1)
        phone.sees("Checked in")


def test_an_entry_is_taken_in_the_registration_time_and_judged_by_when_it_was_sent(rondel, saturday):
    rondel.event("fairflex", FOUR)
    rondel("set", "e.json", "start=14:20")
    with server() as url:
        phone = Phone(url)
        form = phone.form("entry")
        assert phone.post(form, name="Ek, Bo") == 409
        assert phone.post(form, name="Eva Ny", rating="9999") == 422
        phone.send("entry", name="[b]Eva\x1b <i>Ny", rating="1650", tempo="1", chess960="yes", labels="vip")
        with time_machine.travel("2027-03-06 14:30 +0000", tick=False):
            assert phone.post(form, name="Late Comer") == 409
            assert inbox(rondel) == [("[b]Eva <i>Ny (1650) wants to enter", "waiting")]
            rondel("inbox", "accept", "e.json", 1)
        assert "[b]Eva <i>Ny Not you?" in phone.sees("Entered")
    eva = rondel.show("players")[-1]
    assert [eva[key] for key in ("rating", "tempo", "chess960", "labels")] == [1650, 1, True, ""]


def test_a_fairflex_player_keeps_their_own_score_game_by_game(rondel):
    rondel.event("fairflex", ["Ann Aas,2100,1", "Bo Ek,2000,1"], "--rounds", 1)
    rondel("pair", "e.json")
    second = rondel.show("pairings")[0]["second_name"].split()[0]
    with server() as url:
        phone = Phone(url, second)
        assert phone.post(phone.form("result"), game=list("----")) == 422
        for number, games in enumerate(("1½--", "1½01"), 1):
            phone.send("result", game=list(games))
            rondel("inbox", "accept", "e.json", number)
        phone.sees("1 ½ 0 1")
    assert results(rondel) == ["0,½,1,0"]


def test_either_partner_speaks_for_a_pair(rondel):
    rondel("new", "e.json", "--preset", "knockout", "--set", "doubles=yes", "--set", "main_lengths=5")
    for pair in ("Ann Aas & Bo Ek", "Cy Lund & Di Moe"):
        rondel("add", "e.json", pair)
    with server() as url:
        bo, ann, di = (Phone(url, name) for name in ("Bo", "Ann", "Di"))
        rondel("pair", "e.json")
        for partner in (bo, ann):
            partner.send("result", mine=5, theirs=2)
        assert inbox(rondel) == [("Ann Aas & Bo Ek beat Cy Lund & Di Moe 5-2", "waiting")]
        di.send("result", mine=2, theirs=5)
    assert "Bo Ek beat Cy Lund & Di Moe 5-2" in rondel("inbox", "accept", "e.json", "--agreed")


def test_someone_in_a_team_reports_their_own_board_and_nothing_for_the_team(rondel):
    rondel("new", "e.json", "--preset", "team-swiss", "--rounds", 1, "--set", "boards=2")
    Path("list.csv").write_text("team,name\nOaks,Ann Aas\nOaks,Bo Ek\nElms,Cy Lund\nElms,Di Moe\nElms,Eva Ny")
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")
    board = rondel.show("pairings")[1]
    with server() as url:
        assert "Not playing" in Phone(url, "Eva").text()
        phone = Phone(url, board["second_name"].split()[0])
        assert f"Table 1, board 2 Black\nagainst {board['first_name']}" in phone.text()
        assert phone.form("withdrawal") is None
        team = str(TEAMS_ABOVE + board["second_team"])
        assert phone.post(phone.form("result"), kind="withdrawal", side=team) == 409
        phone.send("result", result="1-0")
    rondel("inbox", "accept", "e.json", 1)
    assert results(rondel) == [None, "0-1"]
