"""A phone knows a person, and lets them do their own part."""

import re
from pathlib import Path

import time_machine

from tests.phones.phone import Phone, server, words
from tests.phones.test_guards import PAGES
from tests.phones.test_requests import FOUR, inbox
from tests.pilot import desk_at


def test_a_withdrawal_before_round_one_shows_and_a_check_in_is_a_real_return(rondel):
    rondel.event("narde", FOUR[:2], "--rounds", 1)
    with server() as url:
        ann = Phone(url, "Ann")
        ann.send("withdrawal")
        rondel("inbox", "accept", "e.json", 1)
        assert "\nWithdrew\nI am back: check me in" in ann.text()
        ann.send("check-in")
        rondel("inbox", "accept", "e.json", 2)
        assert "Checked in" in ann.text()
        rondel("check-in", "e.json", "Bo")
        rondel("pair", "e.json")
        assert "against Bo Ek" in ann.text()


def test_a_corrected_entry_is_one_and_namesakes_are_two(rondel):
    rondel.event("narde", FOUR)
    with server() as url:
        first, second, third = Phone(url), Phone(url), Phone(url)
        form = first.form("entry")
        assert [first.post(form, name=name) for name in ("Jan Olsne", "Jan Olsen")] == [303, 303]
        second.send("entry", name="Jan Olsen")
        assert inbox(rondel) == [("Jan Olsen wants to enter", "waiting")] * 2
        rondel("add", "e.json", "Jan Olsen")
        assert "Jan Olsen Not you?" in first.text() and "Waiting" in second.text()
        assert "Enter another of the same name?" in rondel.refused("inbox", "accept", "e.json", 3)
        rondel("inbox", "accept", "e.json", 3, "--yes")
        assert "Jan Olsen #5" in first.text() and "Jan Olsen #6" in second.text()
        rondel("undo", "e.json", "--yes")
        assert "Find your name" in second.text()
        rondel("inbox", "accept", "e.json", 3, "--yes")
        assert "Jan Olsen #6" in second.text()
        third.send("entry", name="Jan Olsen", club="Bergen")
        assert inbox(rondel) == [("Jan Olsen (Bergen) wants to enter", "waiting")]


def test_two_players_on_one_phone_each_have_their_own_requests(rondel):
    rondel.event("narde", FOUR)
    with server() as url:
        phone = Phone(url)
        phone.send("entry", name="Eva Ny")
        assert phone.post(phone.forms("entry")[-1], name="Finn Vik") == 303
        for name in ("Ann", "Bo"):
            phone.choose(name)
            phone.send("check-in")
        assert "Ann Aas is here" not in phone.text()
    assert [text.split()[0] for text, _ in inbox(rondel)] == ["Eva", "Finn", "Ann", "Bo"]


def test_a_phone_keeps_its_person_through_a_new_spelling_and_into_next_week(rondel):
    rondel("new", "e.json", "--preset", "narde")
    rondel("new", "next.json", "--preset", "narde")
    Path("list.csv").write_text("name,club,born\nPer Hansen,Oslo,1955\nPer Hansen,Bergen,1999\nBo Eck,,")
    rondel("import", "e.json", "list.csv", "--yes")
    with server() as url:
        per, bo = Phone(url, "Bergen"), Phone(url, "Eck")
        assert "Hansen, Per Oslo\nHansen, Per Bergen" in per.text("/names")
        bo.send("check-in")
        rondel("edit", "e.json", "Eck", "name=Bo Ek")
        rondel("remove", "e.json", 1)
        assert "Waiting Bo Ek is here." in bo.text()
        assert per.form("check-in")["side"] == "2"
        late = Phone(url, "Ek")
        rondel("remove", "e.json", "Ek", "--yes")
        rondel("add", "e.json", "Cy Lund")
        assert "Find your name" in late.text() and inbox(rondel) == [("Bo Eck is here", "stale")]
    Path("list.csv").write_text("name,club\nBo Ek,\nPer Hansen,Oslo\nPer Hansen,Bergen")
    rondel("import", "next.json", "list.csv", "--yes")
    with server("next.json") as per.url:
        bo.url = per.url
        assert [phone.form("check-in")["side"] for phone in (bo, per)] == ["1", "3"]


def test_the_page_says_when_registration_opens_how_long_it_lasts_and_when_it_closed(rondel, saturday):
    rondel.event("narde", FOUR)
    rondel("set", "e.json", "start=15:00")
    with server() as url:
        phone = Phone(url)
        for time, said in (
            ("14:29", "opens at 14:30."),
            ("14:30", "is open until 15:00"),
            ("15:00", "closed at 15:00."),
        ):
            with time_machine.travel(f"2027-03-06 {time} +0000", tick=False):
                assert f"Registration {said}" in phone.text()
                assert ("<button>Register</button>" in phone.page) == (time == "14:30")


def test_someone_who_is_in_the_event_registers_for_another_section_with_one_button(rondel):
    rondel.event("narde", FOUR)
    rondel("section", "add", "e.json", "Side")
    with server() as url:
        ann = Phone(url, "Ann")
        ann.send("entry")
        rondel("inbox", "accept", "e.json", 1)
        assert ann.form("entry") is None and len(ann.forms("withdrawal")) == 2


def test_the_page_follows_what_the_desk_enters_or_corrects(rondel):
    rondel.event("chess-swiss", FOUR[:2], "--rounds", 1, "--set", "first_colour=white")
    rondel("pair", "e.json")
    with server() as url:
        ann = Phone(url, "Ann")
        ann.send("result", result="1-0")
        rondel("result", "e.json", 1, "½-½")
        assert "Overruled Ann Aas beat Bo Ek. The desk has: Ann Aas and Bo Ek drew." in ann.text()
        rondel("inbox", "accept", "e.json", 1, "--yes")
        rondel("result", "e.json", 1, "0-1")
        assert "Changed Ann Aas beat Bo Ek. The desk has: Bo Ek beat Ann Aas." in ann.text()
        assert "Waiting" not in ann.page and "Accepted" not in ann.page


def test_a_bye_is_asked_for_where_the_format_has_them(rondel):
    rondel.event("chess-swiss", FOUR, "--rounds", 3)
    rondel.event("knockout", FOUR, event="cup.json")
    rondel("pair", "e.json")
    with server() as url, server("cup.json") as cup:
        assert Phone(cup, "Ann").form("bye") is None
        ann = Phone(url, "Ann")
        form = ann.form("bye")
        assert [ann.post(form, round=1, booking="half"), ann.post(form, round=2, booking="full")] == [409, 400]
        ann.send("bye", round=2, booking="half")
        ann.send("bye", round=3, booking="absent")
        rondel("inbox", "accept", "e.json", 1, 2)
        assert "Accepted Ann Aas asks for a half-point bye in round 2." in ann.text()
    assert rondel.show("players")[0]["booked"] == {"2": "half", "3": "absent"}


async def test_a_complaint_reaches_the_judge_as_it_was_sent_and_no_page_at_all(rondel, saturday):
    secret = "Bo <b>zwicked</b> the dice"
    rondel.event("narde", FOUR[:2], "--rounds", 1, "--name", "Harbour Cup")
    rondel.play_out()
    with server() as url:
        ann, bo = Phone(url, "Ann"), Phone(url, "Bo")
        assert "Harbour Cup, 2027-03-06" in ann.text() and "Round 1, table 1, v Bo Ek" in words(ann.page)
        assert ann.post(ann.form("complaint"), match=1, text=" ") == 422
        ann.send("complaint", match=1, text=secret)
        ann.send("complaint", match="", text="It was too dark to zwick")

        def everything():
            return "".join(phone.get(page) for phone in (ann, bo, Phone(url)) for page in (*PAGES, "/names"))

        seen = everything()
        assert "complains" not in bo.text()
        assert secret in rondel("inbox", "show", "e.json")
        with time_machine.travel("2027-03-08 09:00 +0000", tick=False):
            async with desk_at("e.json") as desk:
                await desk.keys("I")
                await desk.sees(f"From Ann Aas. {secret}")
                await desk.keys("enter", "d")
        assert "Accepted Ann Aas complains about round 1. The judge has it" in ann.text()
        rondel("decide", "e.json", 1, "rejected", "--reason", "No zwicking was seen")
        assert "zwick" not in seen + everything()
    (complaint,) = rondel.show("complaints")
    assert [complaint[key] for key in ("text", "match", "late")] == [secret, 1, False]
    assert not re.search("may refuse", rondel("show", "e.json", "complaints"))
