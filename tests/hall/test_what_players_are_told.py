"""The wall, the hall display and the phones have a section's own ratings, and the arbiter's rulings."""

import re
from pathlib import Path

import chess.pgn
from pypdf import PdfReader

from tests.phones.phone import Phone, server
from tests.pilot import desk_at
from tests.store.register.test_register import loaded

STANDARD, BLITZ = {"2105", "1987", "1840"}, {"1990", "2101", "1702"}


def ratings_in(text):
    return set(re.findall(r"\d{4}", text)) & (STANDARD | BLITZ)


def on_paper(rondel, report):
    rondel("show", "e.json", report, "--format", "pdf", "-o", "sheet.pdf")
    return " ".join(page.extract_text() for page in PdfReader("sheet.pdf").pages)


def test_every_sheet_and_page_has_the_rating_that_the_section_uses(rondel):
    loaded(rondel)
    rondel("new", "e.json", "--preset", "chess-swiss", "--rounds", 1, "--set", "ratings=blitz, rapid")
    for id in (9900011, 9900022, 9900033, 9900077):
        rondel("add", "e.json", id, "--register")
    assert ratings_in(rondel("section", "split", "e.json", "--groups", 2, "--preview")) == BLITZ
    rondel("pair", "e.json")
    rondel("result", "e.json", "1.2", "1-0")
    for report in ("starting-rank", "name-cards", "pairings", "standings", "crosstable"):
        assert ratings_in(on_paper(rondel, report)) == BLITZ, report
    assert [row["rating"] for row in rondel.show("starting-rank")] == [2101, 1990, 1702, 1611]
    with server() as url:
        phone = Phone(url, "Boee")
        assert "Sadykov, Timur (2101)" in phone.text()
        for page in ("/pairings", "/standings", "/overview"):
            assert ratings_in(phone.text(page)) == BLITZ, page


async def test_an_adjourned_game_is_not_called_a_draw_and_a_penalty_is_told(rondel):
    rondel.event("chess-swiss", ["Ann Aas,1900", "Bo Ek,1800"], "--rounds", 1)
    rondel("pair", "e.json")
    rondel("result", "e.json", "1.1", "adj")
    rondel("adjust", "e.json", "Ann", "-0.5", "--reason", "Late")
    with server() as url:
        own = Phone(url, "Ann").text()
    assert "\nAdjourned\n" in own
    assert "You have a penalty of 0.5 in round 1 (Late)." in own
    async with desk_at("e.json", "hall") as hall:
        assert "drew" not in await hall.sees("Aas, Ann", "adj")
    assert "1 adjourned: round 1, table 1" in rondel("show", "e.json", "sections")


def test_a_play_off_waits_for_an_adjourned_game_and_hides_no_round_from_the_pgn(rondel):
    rondel.event("chess-swiss", 4, "--rounds", 1)
    rondel("pair", "e.json")
    rondel("result", "e.json", "1.1", "½-½")
    rondel("result", "e.json", "1.2", "adj")
    for tie_breaker in (("play-off", "e.json", 1, 3), ("order", "e.json", 1, 3, "--reason", "Age")):
        assert "Round 1, table 2 is adjourned" in rondel.refused(*tie_breaker)
    assert "(was adjourned)" in rondel("result", "e.json", "1.2", "½-½")
    rondel("play-off", "e.json", 1, 3)
    rondel("export", "e.json", "out.pgn", "--round", 1)
    with Path("out.pgn").open(encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_headers(file), None))
    assert [(game["Round"], game["Result"]) for game in games] == [("1.1", "1/2-1/2"), ("1.2", "1/2-1/2")]
