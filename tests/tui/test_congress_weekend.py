"""A chess congress of three sections, from one spreadsheet to the rating reports, by keys alone."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader

from domain.model.progress import unfinished_anywhere
from store import desktop
from tests.phones.phone import Phone, free_port
from tests.pilot import desk_at
from tests.rating_lists import text_lines

SURNAMES = {
    "Open": "Alder Aspen Beech Birch Cedar Elm",
    "U1900": "Fir Hazel Holly Larch Lime Maple Oak",
    "U1500": "Pine Poplar Rowan Spruce Walnut Willow",
}
BEST = {"Open": 2300, "U1900": 1880, "U1500": 1490}
#: Surname, section, FIDE id and rating.
ENTRIES = [
    (surname, section, 9_900_000 + BEST[section] - at, BEST[section] - 10 * at)
    for section, surnames in SURNAMES.items()
    for at, surname in enumerate(surnames.split())
]


@pytest.fixture
def downloads(monkeypatch):
    """Elm has not paid, Hazel and Holly miss round 1, Willow gave no id, and FIDE has Fir at 1910 by now."""
    monkeypatch.setattr("desk.setup.creating.new_seed", lambda: 1)
    book = openpyxl.Workbook()
    book.active.append(["Surname", "First name", "Section", "FIDE ID", "FIDE rating", "Half-point bye", "Paid"])
    for surname, section, id, rating in ENTRIES:
        bye, paid = 1 if surname in ("Hazel", "Holly") else None, "Owes" if surname == "Elm" else "Paid"
        book.active.append([surname, "Kim", section, None if surname == "Willow" else id, rating, bye, paid])
    book.save("entries.xlsx")
    listed = [
        (id, f"{surname}, Kim", "NOR", "FM"[id % 2], "", 1910 if surname == "Fir" else rating, 0, 0, 20, 1980)
        for surname, _, id, rating in ENTRIES
    ]
    with zipfile.ZipFile("players_list.zip", "w") as archive:
        archive.writestr("players_list_foa.txt", "".join(text_lines(listed)))


async def take_the_entries(desk):
    await desk.sees("F FIDE list")
    await desk.keys("F", f"{Path('players_list.zip').absolute()}\n")
    await desk.sees("Loaded 19 players")
    await desk.keys("n", "chess\n")
    times = "2027-03-06 10:00, 2027-03-07 10:00"
    usual = {"Name": "Harbour", "Date": "2027-03-06", "Rounds": "2", "Time control": "90+30", "Entry fee": "30"}
    await desk.fill_in(usual | {"Round times": times})
    await desk.keys("enter", "i", "entries\n", "enter")
    await desk.sees("Made the sections Open, U1900 and U1500", "o set-up", "F FIDE")
    await desk.keys("o")
    await desk.fill_in({"Prize pool": "100%"})
    await desk.sees("Open, U1900 and U1500: Set-up: prize pool 100%.")

    await desk.keys("Ff")
    preview = await desk.sees("19 players would change: 1 in rating, 18 only in other details")
    assert preview.index("Kim Willow") < preview.index("1880 → 1910") < preview.index("Kim Alder")
    await desk.keys("enter", "/fir\n")
    await desk.sees("outside the limits")
    await desk.keys("v1")
    await desk.sees("Moved Kim Fir from U1900 to Open")

    # A fee that is paid before the day checks nobody in, so it takes a check-in of its own.
    await desk.keys("h", "elm$", "elm\n", "enter", "O", "n")
    await desk.sees("Open: Of 7, only Kim Elm is checked in")
    await desk.keys("escape", "/elm\n", " ", "O")


async def enter_the_rest(desk, key):
    for section in desk.event.sections.values():
        for match in unfinished_anywhere(section):
            await desk.keys(f"/{match.board}\n{key}")
    await desk.keys("O")


async def play_two_rounds(desk, port):
    await desk.keys("n", "enter")
    await desk.sees("round 1 of 2", "V paper", "L phones")
    await desk.keys("V")
    await desk.sees("harbour-paper-round-1-of-2.pdf")
    if desktop.can_print():  # as Windows always can
        await desk.keys("n")
    await desk.keys("Lt")
    await desk.sees(f"http://127.0.0.1:{port}")
    await desk.keys("enter")
    report_a_win(f"http://127.0.0.1:{port}", "Alder")
    await desk.sees("1 request (I)")
    await desk.keys("I", "enter")
    await desk.sees("By phone: Open: Table 1: Kim Alder beat")
    await desk.keys("escape", "/pine\n", "J")
    await enter_the_rest(desk, "5")

    await desk.keys("n", "enter")
    # Hazel and Holly are back, and a table was kept for them next to those of their section.
    assert [match.board for match in unfinished_anywhere(desk.event.find_section("U1900"))] == [5, 6, 7]
    await enter_the_rest(desk, "1")
    await desk.sees("1 adjourned: round 1", "n close 2 sections")


def report_a_win(url, surname):
    phone = Phone(url, f"{surname}, Kim")
    phone.send("result", result="1-0")


async def finish(desk):
    await desk.keys("end", "enter")
    assert "adj" in await desk.cursor()
    await desk.keys("1", "s", "/walnut\n")
    assert "Kim Walnut" in await desk.cursor()

    await desk.keys("<", "G", "p")
    await desk.sees("For 1st:")
    await desk.keys("1", "end", " ", "enter", "enter")
    await desk.sees("Paired a play-off between Kim Holly and Kim Lime", "G has its set-up")
    await desk.keys("5")
    await desk.sees("½-½ Kim Lime after 1 game")
    await desk.keys("0", "O")
    await desk.keys("n")
    await desk.sees("Close Open, U1900 and U1500 and fix their places?")
    await desk.keys("y")
    await desk.sees("closed; won by Kim Lime", "$ prizes", "B cash-up", "E export")


async def do_the_paperwork(desk):
    await desk.keys("home", "$")
    await desk.sees("Open: Prizes", "210.00 in all")
    await desk.keys("escape", "B")
    await desk.sees("570 of prizes to pay out")
    await desk.keys("escape", "Fc")
    await desk.sees("would object to 3 things")
    await desk.keys("enter")
    await desk.fill_in({"City": "Harbour", "Federation": "NOR", "Chief arbiter": "Ann Ash"})
    await desk.sees("nothing to object to")
    await desk.keys("E")
    await desk.sees("harbour-open.trf and 2 more")


async def test_a_congress_weekend(downloads, monkeypatch):
    monkeypatch.setenv("RONDEL_PORT", str(port := free_port()))
    async with desk_at("club", "home") as desk:
        await take_the_entries(desk)
        await play_two_rounds(desk, port)
        await finish(desk)
        await do_the_paperwork(desk)

    reports = {path.stem.split("-")[-1]: path.read_text().splitlines() for path in Path("club/printed").glob("*.trf")}
    players = {name: [line[14:47].strip() for line in lines if line[:3] == "001"] for name, lines in reports.items()}
    assert {name: len(own) for name, own in players.items()} == {"open": 7, "u1900": 6, "u1500": 6}
    assert players["open"][-1] == "Fir, Kim"
    assert all({"022 Harbour", "052 2027/03/07", "102 Ann Ash"} <= set(lines) for lines in reports.values())
    (paper,) = Path("club/printed").glob("*.pdf")
    wall = " ".join(page.extract_text() for page in PdfReader(paper).pages)
    assert all(surname in wall for surname, *_ in ENTRIES)
