"""Four whole events from the home screen, by keys alone, as a new user would run them."""

import datetime as dt
import re
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader

from desk.demo import NAMES
from domain.club.calendar import add_months
from domain.model.notation import write
from domain.model.progress import unfinished
from tests.pilot import desk_at


@pytest.fixture(autouse=True)
def same_lots(monkeypatch):
    """A new event draws its seed by chance, and a story must end the same way every time."""
    monkeypatch.setattr("desk.setup.creating.new_seed", lambda: 1)


def printed(pattern):
    (path,) = Path("club/printed").glob(pattern)
    return (
        "\n".join(page.extract_text() for page in PdfReader(path).pages) if path.suffix == ".pdf" else path.read_text()
    )


def event_file(pattern):
    (path,) = Path("club").glob(pattern)
    return path


async def finish_round(desk, key="1"):
    while unfinished(desk.section.main):
        await desk.keys(key)


async def test_a_narde_freeroll_with_everything_that_can_happen(rondel):
    async with desk_at("club", "home") as desk:
        names = "".join(f"{name}\n" for name in NAMES[:22])
        await desk.keys("n", "enter", "Friday\n", names, "enter", "n", "enter")
        await desk.sees("round 1 of 9", "one game · 7 min · no cube · mars counts", "g mars")
        assert desk.pressed - len(names) - len("Friday") == 6

        await desk.keys("g1", "5")
        await desk.sees("A draw is impossible")
        await desk.keys("n")
        await desk.sees("Round 1 has 10 results missing")
        await finish_round(desk)
        await desk.keys("a", f"{NAMES[22]}\n", "enter", "n")
        await desk.sees("Preview of round 2", "has the bye")
        await desk.keys("enter", "p", "/timur\n", "d", "w")
        await desk.sees("Timur Sadykov walked out after round 2")
        await desk.keys("m", "left", "/3\n", "0")
        await desk.sees("Round 1, table 3", "(was 1-0)")
        await desk.keys("right")
        for _ in range(7):
            await finish_round(desk, "0")
            await desk.keys("n", "enter")
        await finish_round(desk)
        await desk.keys("$", "e", "1000\n", "escape", "n", "enter")
        await desk.sees("Friday · closed", "[Standings]")

        path = event_file("*friday.json")
        winner = rondel.show("standings", event=path)[0]
        await desk.keys(
            "C", f"{winner['name']}\n", "enter", "The dice were loaded\n", "C", "enter", "down", "down", "0-0f\n"
        )
        await desk.sees("Complaint 1 is upheld", "were both absent")
        await desk.keys("$")
        await desk.sees("1000 in all")
        rows = rondel.show("standings", event=path)
        assert (len(rows), rows[-1]["name"]) == (23, "Timur Sadykov")

        await desk.keys("escape", "escape", "n", "enter", "Next Friday\n", "timur\n")
        await desk.sees(f"Timur Sadykov is banned until {add_months(dt.date.today(), 1)}")
        await desk.keys("ingr\n")
        assert [player.name for player in desk.event.people.values()] == ["Ingrid Aas"]


async def test_a_fairflex_from_a_pasted_list(rondel):
    async with desk_at("club", "home") as desk:
        await desk.keys("n", "fairf\n", "Sunday\n")
        await desk.paste("\r".join(f"{2100 - 40 * at} {name}" for at, name in enumerate(NAMES[:15])))
        await desk.sees("15 players", "Ingrid Aas 2100")
        await desk.keys("enter", "91", "91", "93", "n", "enter", "P", "enter")
        await desk.sees("Wrote", "forms.pdf")
        assert printed("*forms.pdf").count("Your share") == 15

        (match,) = (match for match in desk.section.main.matches.values() if set(match.players) == {1, 2})
        await desk.keys(*["right"] * (match.round - 1), "/ingrid\n", "9", "dca")
        await desk.sees("has the first bishop's colour")
        await desk.keys("fbg")
        await desk.sees("Position 518: RNBQKBNR")
        await desk.keys("enter", "5015")
        assert (write(desk.section.main.matches[match.id].result), desk.section.main.matches[match.id].positions) == (
            "½,0,1,½",
            {1: 518},
        )

        await desk.keys("p", "/jonas\n", "d", "d")
        await desk.sees("Jonas Vik withdrew", "forms again")
        again = int(re.search("Print ([0-9]+) forms", await desk.screen())[1])
        await desk.keys("P", "enter")
        assert printed("*forms.pdf").count("Your share") == again
        await desk.keys("/nino\n", "r", "1" * desk.section.main.match_of(5, 1).terms.games, "0", "enter")
        await desk.sees("Nino Beridze's form: 2 rounds entered")
        await desk.keys("m")
        await finish_round(desk)
        await desk.keys("n", "enter")
        await desk.sees("Sunday · closed", "Performance", "is expected to score")
    assert rondel.show("standings", event=event_file("*sunday.json"))[-1]["name"] == "Jonas Vik"


async def test_a_cup_a_private_match_and_the_official_list(rondel):
    async with desk_at("club", "home") as desk:
        for evening in ("First", "Second"):
            typed = [name if evening == "First" else name.split()[1][:4].lower() for name in NAMES[:8]]
            await desk.keys("n", "cup e\n", f"{evening}\n", *(f"{name}\n" for name in typed), "enter", "D")
            await desk.keys(*(f"{name}\n" for name in NAMES[:8]), "enter", "1111")
            await desk.keys("D", *(f"{name}\n" for name in NAMES[1:8:2]), "enter")
            await finish_round(desk)
            await desk.keys("n", "enter")
            await desk.sees("Rating changes", "Ingrid Aas")
            await desk.keys("escape", "escape")

        await desk.keys("c", "s", "a", "Cup", "down", "down", "4\n", "  \n")
        await desk.sees("1 Ingrid Aas 7 7 14 yes")
        await desk.keys("n", " \n", "b")
        await desk.sees("A tie across the cut", "There is room for 2")
        await desk.keys("  \n")
        await desk.keys("enter", "n", "enter")
        await desk.sees("Cup, final", "Drew the main draw: 3 players")
        await finish_round(desk)
        runner_up = desk.event.name(desk.section.main.matches[3].second)
        await desk.keys("p", "h", "ingr\n", f"{runner_up}\n", "enter", "n", "enter")
        await desk.keys("1" if unfinished(desk.section.main)[0].first == 1 else "0", "n", "enter", "escape", "escape")
        final = rondel.show("standings", event=event_file("*final.json"))
        assert final[-1]["flights"] == {"main": "", "consolation": "winner"}

        await desk.keys("m", "a", "ingr\n", "nino\n", "7\n", "y\n", "y\n", "n\n")
        await desk.sees("not reported in writing with both signatures")
        await desk.keys("y\n")
        await desk.sees("Ingrid Aas beat Nino Beridze to 7", "2 ratings moved")
        await desk.keys("o", "up", "up", "7\n", "r", "P", "enter")
        assert "Ingrid Aas" in printed("club-official*.pdf")
        assert "Timur" not in printed("club-official*.pdf")


async def test_a_chess_swiss_from_a_spreadsheet_to_a_trf(rondel):
    book = openpyxl.Workbook()
    for row in [
        ["Rapid entries"],
        ["Name", "Elo", "E-mail"],
        *([name, 2200 - 30 * at, "x@example.org"] for at, name in enumerate(NAMES[:13])),
    ]:
        book.active.append(row)
    book.save("entries.xlsx")
    async with desk_at("club", "home") as desk:
        await desk.keys("n", "chess\n", "Rapid", "down", "down", "3\n", "enter", "i", "enter")
        await desk.sees("Entered 13 players", "Elo rating 2200")
        await desk.keys("enter", "n", "enter", "T", "25\n", "A", "Phones off\n")
    async with desk_at(event_file("*rapid.json"), "hall") as hall:
        await hall.sees("Round 1: find your name", "Aas, Ingrid 1", "Phones off", "██")
    async with desk_at("club", "home") as desk:
        await desk.keys("enter", "105105", "n", "enter", "111555", "n", "enter", "000111", "n", "enter", "E", "!")
        await desk.sees("A rating officer would object", "No FIDE id")
        await desk.keys("escape", "escape", "i", "club/printed/\n", "enter", "Copy\n", "s")
        await desk.sees("Imported 13 players and 3 rounds", "after round 3")
    assert rondel.show("standings", event=event_file("*copy.json")) == rondel.show(
        "standings", event=event_file("*rapid.json")
    )
