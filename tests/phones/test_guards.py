"""What the server refuses, and what it never tells."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest

from domain.basics import limits
from tests import congress
from tests.phones.phone import Phone, server, words
from tests.pilot import desk_at
from tests.samples import KINDS, Sample

PAGES = ("/", "/pairings", "/standings", "/overview", "/prizes")
ALONE = ("Timur", "Mette", "Åke", "Nino", "Omar", "Solveig", "Ingrid")
IN_TEAMS = ("Kai", "Mette", "Rolf", "Liv", "Ida", "Per")
PRIVATE = ("hardship", "not Omar", "Must not meet", "A phone rang", "2010", "2012", "1955", "Notes")


@pytest.fixture
def phone(rondel):
    rondel.event("narde", 4, "--rounds", 2)
    rondel("pair", "e.json")
    before = Path("e.json").read_bytes()
    with server() as url:
        yield Phone(url, "001")
    assert Path("e.json").read_bytes() == before


@pytest.mark.parametrize("preset", KINDS)
def test_a_players_pages_hold_what_is_public_and_nothing_private(rondel, golden, saturday, preset):
    Sample(rondel, preset).into_play()
    with server() as url:
        phone, seen = Phone(url), []
        told = [phone.text("/names")]
        for name in IN_TEAMS if preset.startswith("team") else ALONE:
            phone.choose(name)
            seen.append(phone.text())
        told += [*seen, *(phone.text(page) for page in PAGES[1:])]
    assert [secret for secret in PRIVATE if secret in "".join(told)] == []
    golden(f"phones/{preset}.txt", "\n\n".join([seen[0], seen[3], told[-4]]) + "\n")


def test_someone_in_two_sections_sees_both_and_why_one_waits(rondel, golden, saturday):
    congress.enter(rondel)
    congress.add_side_event(rondel)
    rondel("pair", "e.json")
    with server() as url:
        phone = Phone(url, "Omar")
        golden("phones/congress.txt", f"{phone.text()}\n\n{phone.text('/pairings?section=2')}\n")


async def test_no_sum_owed_or_paid_reaches_a_phone_the_hall_or_the_wall(rondel):
    rondel.event("narde", ["Ann Aas", "Bo Ek"], "--rounds", 1, "--set", "fee=73737")
    rondel("pay", "e.json", "Ann", 41414)
    assert "32323" in rondel("show", "e.json", "players")
    shown = []
    with server() as url:
        phone = Phone(url, "Ann")
        for step, state in ((("announce", "e.json", "Welcome"), "Welcome"), (("pair", "e.json", "--yes"), "Table 1")):
            rondel(*step)
            shown += [phone.sees(state), *(phone.text(page) for page in PAGES)]
            shown += [rondel("show", "e.json", report) for report in ("round", "page")]
            async with desk_at("e.json", "hall") as hall:
                shown.append(await hall.sees("Ann"))
    assert not re.search("(?i)73737|41414|32323|owe|paid", "".join(shown))


def test_only_the_events_own_pages_are_served(phone):
    for path in ("/e.json", "/../e.json", "/%2e%2e/list.csv", "/.e.json.inbox", "/shell.html", "/cash", "/log"):
        assert phone.ask("GET", path) == 404
        assert words(phone.page) == "There is no such page.\nBack to the event"
    assert [phone.ask(method, "/") for method in ("PUT", "DELETE", "POST")] == [405] * 3
    assert phone.ask("GET", "/send") == 405
    assert phone.ask("GET", "/pairings?section=../x") == 400


def test_another_site_can_neither_send_nor_read(rondel, phone):
    body = urlencode(phone.form("result") | {"result": "1-0"})
    for origin in (None, "null", "http://elsewhere.example", "http://127.0.0.1:1"):
        assert phone.ask("POST", "/send", body, {"Origin": origin}) == 403
    renamed = {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}
    assert phone.ask("POST", "/send", body, renamed) == phone.ask("GET", "/", None, renamed) == 421
    assert "frame-ancestors 'none'" in phone.headers["Content-Security-Policy"]
    assert rondel.json("inbox", "show", "e.json") == []
    assert phone.ask("POST", "/send", body) == 303


def test_malformed_oversized_and_repeated_requests_are_each_told_why(rondel, phone):
    form = phone.form("result") | {"result": "1-0"}
    someone_else = next(number for number in "1234" if number != form["side"])
    for changed, status, why in (
        ({"result": "x" * limits.REQUEST_BYTES}, 413, "at most 4096 bytes"),
        ({"result": "<b>2-0"}, 422, "'<b>2-0' is not a result"),
        ({"result": "½-½"}, 422, "A draw is impossible"),
        ({"result": "1-0f"}, 422, "Only the desk"),
        ({"match": "9" * 50}, 400, "not understood"),
        ({"match": "99"}, 409, "The pairing has changed"),
        ({"section": "7"}, 409, "removed"),
        ({"side": someone_else}, 409, "Find your name"),
        ({"kind": "undo"}, 400, "not understood"),
        ({"kind": "entry", "name": "Late"}, 409, "Registration is not open"),
        ({"kind": "check-in"}, 409, "The desk has that already"),
    ):
        assert (phone.post(form | changed), why in words(phone.page)) == (status, True), words(phone.page)
    assert phone.ask("POST", "/send", b"kind=\xff") == 400
    assert phone.ask("POST", "/send", "{}", {"Content-Type": "application/json"}) == 415
    assert phone.ask("POST", "/send", None, {"Content-Length": str(10**9)}) == 413
    assert [phone.post(form), phone.post(form)] == [303, 409]
    assert len(rondel.json("inbox", "show", "e.json")) == 1


def test_a_phone_that_floods_is_stopped_and_the_rest_of_the_hall_is_not(phone):
    form = phone.form("result")
    statuses = [phone.post(form, result="nonsense") for _ in range(limits.REQUESTS_A_MINUTE[0])]
    assert statuses[-2:] == [422, 429]
    Phone(phone.url, "002").send("result", result="1-0")


def test_an_address_and_the_inbox_are_bounded(rondel, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", (20, 4))
    monkeypatch.setattr(limits, "ENTRY_REQUESTS", 2)
    monkeypatch.setattr(limits, "FOLLOWERS", 0)
    rondel.event("narde", 4)
    with server() as url:
        phones = [Phone(url) for _ in range(5)]
        statuses = [phone.post(phone.form("entry"), name=f"New {at}") for at, phone in enumerate(phones)]
        assert phones[0].ask("GET", "/?after=") == 503
    assert statuses == [303, 303, 503, 503, 429]


def test_requests_are_taken_only_if_the_organiser_allows_them(rondel):
    rondel.event("narde", 4)
    with server(requests=False) as url:
        phone = Phone(url, "001")
        assert "<form" not in phone.get()
        assert phone.post({"kind": "check-in", "section": 1, "side": 1}) == 403


def test_a_damaged_file_keeps_the_last_pages_up_and_its_name_to_the_desk(rondel):
    rondel.event("narde", 4)
    with server() as url:
        phone = Phone(url, "001")
        Path(".e.json.inbox").write_text("{not json")
        phone.send("check-in")
        Path("e.json").write_text("{")
        seen = phone.sees("may be out of date")
    assert "Player 001" in seen
    assert "e.json" not in seen
