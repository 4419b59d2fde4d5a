"""What was sent reaches the desk whole, and the desk is asked before anything overtakes it."""

import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import time_machine

from domain.basics import limits
from tests.phones.phone import Phone, server
from tests.phones.test_requests import FOUR, inbox, results
from tests.pilot import desk_at

FAST_FOUR = [f"{player},1" for player in FOUR]


@pytest.fixture
def fairflex(rondel):
    """Two phones that meet in round 1, over four games. The first has White."""
    rondel.event("fairflex", FAST_FOUR, "--rounds", 3)
    with server() as url:
        phones = {player[:3]: Phone(url, player.split()[0]) for player in FOUR}
        rondel("pair", "e.json")
        match = rondel.show("pairings")[0]
        yield phones[match["first_name"][:3]], phones[match["second_name"][:3]]


def sent(rondel):
    return [(row["result"], row["state"]) for row in rondel.json("inbox", "show", "e.json")]


def test_games_that_are_sent_one_at_a_time_add_up_in_any_order(rondel, fairflex):
    white, _ = fairflex
    white.send("result", game=list("--1-"))
    white.send("result", game=list("½---"))
    assert sent(rondel) == [("½,-,1,-", "waiting")]
    rondel("inbox", "accept", "e.json", 2)
    white.send("result", game=list("-0--"))
    rondel("undo", "e.json", "--yes")
    assert sent(rondel) == [("½,0,1,-", "waiting")]


def test_a_correction_of_one_game_and_the_opponents_next_game_add_up(rondel, fairflex):
    white, black = fairflex
    rondel("result", "e.json", 1, "½,0,1,-")
    white.send("result", game=list("½00-"))
    black.send("result", game=list("½101"))
    rondel("inbox", "accept", "e.json", 1, "--yes")
    assert rondel.show("pairings")[0]["result"] == "½,0,0,0"


def test_an_outcome_alone_does_not_take_the_legs_out_of_the_opponents_report(rondel):
    rondel.event("duplicate-narde", FOUR[:2], "--rounds", 1)
    rondel("pair", "e.json")
    match = rondel.show("pairings")[0]
    with server() as url:
        Phone(url, match["first_name"].split()[0]).send("result", leg=["2-0", "0-1"])
        Phone(url, match["second_name"].split()[0]).send("result", leg=["", ""], result="0-1")
    rondel("inbox", "accept", "e.json", 1)
    assert rondel.show("pairings")[0]["result"] == "2-0,0-1"


@pytest.mark.parametrize("front", ["keys", "command"])
async def test_pairing_offers_the_waiting_entries_when_nobody_is_entered_yet(rondel, front):
    rondel("new", "e.json", "--preset", "narde", "--rounds", 1)
    with server() as url:
        for name in ("Ann Aas", "Bo Ek"):
            Phone(url).send("entry", name=name)
    if front == "command":
        rondel("pair", "e.json", "--yes")
    else:
        async with desk_at("e.json") as desk:
            await desk.keys("n")
            await desk.sees("2 requests from phones would be too late")
            await desk.keys("y", "enter")
    assert len(rondel.show("pairings")) == 1


def test_more_games_from_one_side_are_no_conflict_and_rivals_can_be_told_apart(rondel, fairflex):
    white, black = fairflex
    white.send("result", game=list("10--"))
    black.send("result", game=list("01½½"))
    assert sent(rondel) == [("1,0,½,½", "waiting")]
    white.send("result", game=list("--½½"))
    assert sent(rondel) == [("1,0,½,½", "agreed")]
    black.send("result", game=list("10½½"))
    names = [rondel.show("pairings")[0][f"{seat}_name"].split()[1] for seat in ("first", "second")]
    rows = [" ".join(line.split()) for line in rondel("inbox", "show", "e.json").splitlines() if "conflict" in line]
    for row, name, games in zip(rows, names, ("1 0 ½ ½", "0 1 ½ ½"), strict=True):
        assert f" 1 1 {name} " in row and games in row
    assert "Disputed" in white.text() and "says:" in black.text()


def test_the_desk_is_asked_before_it_refuses_a_rivals_further_games(rondel, fairflex):
    white, black = fairflex
    white.send("result", game=list("1---"))
    black.send("result", game=list("11--"))
    assert "has sent further games (0 0 – –)" in rondel.refused("inbox", "accept", "e.json", 1)


async def test_a_withdrawal_offers_to_take_the_waiting_result_first_and_one_undo_takes_back_both(rondel, fairflex):
    white, black = fairflex
    white.send("result", game=list("1111"))
    black.send("result", game=list("0000"))
    white.send("withdrawal")
    assert "(round 1: 1 1 1 1). Accept it first?" in rondel.refused("inbox", "accept", "e.json", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("I", "down", "enter")
        await desk.sees("would be too late")
        await desk.keys("y")
        await desk.sees("withdrew")
        assert "1,1,1,1" in [row["result"] for row in rondel.show("pairings", "--round", 1)]
        assert inbox(rondel) == []
        await desk.keys("z")
        await desk.sees("2 waiting")


def test_a_withdrawal_by_hand_does_not_make_a_reported_win_a_forfeit(rondel):
    rondel.event("knockout", FOUR[:2], "--set", "main_lengths=7")
    rondel("pair", "e.json")
    with server() as url:
        Phone(url, "Ann").send("result", mine=7, theirs=3)
    assert "Ann Aas beat Bo Ek 7-3. Accept it first?" in rondel.refused("withdraw", "e.json", "Ann")
    rondel("withdraw", "e.json", "Ann", "--yes")
    assert results(rondel) in (["7-3"], ["3-7"])


def test_a_stop_takes_results_first_and_unpairing_names_what_it_leaves_behind(rondel):
    rondel.event("narde", FOUR, "--rounds", 2)
    rondel("pair", "e.json")
    with server() as url:
        Phone(url, "Ann").send("result", result="1-0")
    assert "Ann Aas beat" in rondel.refused("unpair", "e.json") and "Go on all the same?" in rondel.err
    assert "Accept it first?" in rondel.refused("close", "e.json", "--emergency")
    rondel("close", "e.json", "--emergency", "--yes")
    assert inbox(rondel) == []


async def test_an_emergency_stop_by_keys_asks_about_the_waiting_result(rondel):
    rondel.event("narde", FOUR[:2], "--rounds", 1)
    rondel("pair", "e.json")
    with server() as url:
        Phone(url, "Ann").send("result", result="1-0")
    async with desk_at("e.json") as desk:
        await desk.keys("X")
        await desk.sees("Ann Aas beat Bo Ek. Accept it first?")
        await desk.keys("y")
        await desk.sees("By phone")
    assert rondel.show("standings")[0]["name"] == "Ann Aas"


@pytest.mark.parametrize("front", ["keys", "command"])
async def test_pairing_offers_to_take_entries_withdrawals_and_byes_first(rondel, front):
    rondel.event("chess-swiss", [*FOUR, "Eva Ny,1700"], "--rounds", 3)
    with server() as url:
        Phone(url).send("entry", name="Finn Vik")
        Phone(url, "Ann").send("withdrawal")
        Phone(url, "Bo").send("bye", round=1, booking="half")
        Phone(url, "Cy").send("bye", round=3, booking="absent")
    named = "Finn Vik wants to enter, Ann Aas withdraws and Bo Ek asks for a half-point bye in round 1. Accept them"
    assert named in rondel.refused("pair", "e.json")
    if front == "command":
        rondel("pair", "e.json", "--yes")
    else:
        async with desk_at("e.json") as desk:
            await desk.keys("n")
            await desk.sees("3 requests from phones would be too late")
            await desk.keys("y", "enter")
    paired = {row[f"{seat}_name"] for row in rondel.show("pairings") for seat in ("first", "second")}
    assert paired == {"Cy Lund", "Di Moe", "Eva Ny", "Finn Vik"}
    assert inbox(rondel) == [("Cy Lund asks to be absent in round 3", "waiting")]


async def test_a_season_takes_the_waiting_result_before_it_offers_to_postpone_and_a_check_in_keeps_its_round(rondel):
    rondel.event("keizer", FOUR, "--rounds", 3)
    rondel("check-in", "e.json", "Ann", "Bo")
    rondel("pair", "e.json", "--yes")
    with server() as url:
        ann, cy, di = (Phone(url, name) for name in ("Ann", "Cy", "Di"))
        cy.send("check-in")
        left_open = di.form("check-in")
        ann.send("result", result="1-0")
        async with desk_at("e.json") as desk:
            await desk.keys("n")
            await desk.sees("Ann Aas beat Bo Ek. Accept it first?")
            await desk.keys("y")
        assert inbox(rondel) == [("Cy Lund is here for round 1", "stale")]
        assert "Out of date Cy Lund is here for round 1." in cy.text()
        assert di.post(left_open) == 409
        cy.send("check-in")
    assert "Cy Lund is here for round 2" in rondel("inbox", "accept", "e.json", 3)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_reports_agree_only_from_two_addresses_or_from_phones_that_were_theirs_before(rondel):
    rondel.event("narde", FOUR[:2], "--rounds", 1)
    with server() as url:
        ann = Phone(url, "Ann")
        rondel("pair", "e.json")
        ann.send("result", result="1-0")
        Phone(url, "Bo").send("result", result="0-1")
        assert inbox(rondel) == [("Ann Aas beat Bo Ek", "waiting")]
        Phone(url, "Bo", "127.0.0.2").send("result", result="0-1")
    assert inbox(rondel) == [("Ann Aas beat Bo Ek", "agreed")]


def test_a_repeated_sending_is_filed_once_and_a_waiting_request_can_be_taken_back(rondel, fairflex):
    white, black = fairflex
    form = white.form("result") | {"game": list("1---"), "token": "first"}
    assert [white.post(form), white.post(form)] == [303, 303]
    white.send("result", game=list("0---"))
    assert white.post(form) == 303
    assert sent(rondel) == [("0,-,-,-", "waiting")]
    assert black.post(white.form("take back")) == 409
    white.send("take back")
    assert sent(rondel) == [] and "Taken back" in white.text()
    assert white.post(form, token="second", event="last week") == 409


async def test_a_damaged_inbox_keeps_what_is_whole_tells_the_desk_and_takes_a_resend(rondel):
    rondel.event("narde", FOUR)
    file = Path(".e.json.inbox")
    with server() as url:
        ann, bo = Phone(url, "Ann"), Phone(url, "Bo")
        ann.send("check-in")
        bo.send("check-in")
        file.write_bytes(file.read_bytes()[:-30])
        assert "send it again" in bo.text()
        bo.send("check-in")
        whole = file.read_bytes()
        file.unlink()
        assert "Waiting" not in bo.text() and "send it again" in bo.page
        file.write_bytes(whole)
    async with desk_at("e.json") as desk:
        await desk.sees("inbox damaged (I)")
        await desk.keys("I")
        await desk.sees("requests may be lost", "Ann Aas is here", "Bo Ek is here")
    file.write_bytes(b"")
    assert "requests may be lost" in rondel("inbox", "show", "e.json")
    assert "requests may be lost" not in rondel("inbox", "show", "e.json")


def test_requests_follow_an_event_that_is_renamed_also_while_it_is_served(rondel):
    rondel.event("narde", FOUR)
    with server() as url:
        Phone(url, "Ann").send("check-in")
        Path("e.json").rename("f.json")
        Phone(url, "Bo").send("check-in")
    Path("f.json").rename("g.json")
    assert "Ann Aas is here and Bo Ek is here" in rondel.refused("pair", "g.json")


def test_a_result_waits_beyond_the_day_that_other_requests_get(rondel, saturday):
    rondel.event("narde", FOUR, "--rounds", 2)
    rondel("pair", "e.json")
    with server() as url:
        ann = Phone(url, "Ann")
        ann.send("result", result="1-0")
        ann.send("withdrawal")
    with time_machine.travel("2027-03-13 14:00 +0000", tick=False):
        assert [row["kind"] for row in rondel.json("inbox", "show", "e.json")] == ["result"]


def test_connections_that_ask_nothing_are_closed(rondel, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0.3)
    rondel.event("narde", FOUR)
    with server() as url:
        silent = [socket.create_connection(("127.0.0.1", urlsplit(url).port), 20) for _ in range(20)]
        silent[0].sendall(b"GET / HT")
        for connection in silent:
            with connection:
                assert connection.recv(1) == b""
