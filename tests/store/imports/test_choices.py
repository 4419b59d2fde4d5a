"""Sheets, encodings and chosen columns, by command and by keys."""

from pathlib import Path

import openpyxl
import pytest

from store.imports import sheets
from tests.pilot import desk_at

RIVALS = "Name,Mean rating,Mean opponent rating,Phone\nUna Fjeld,1720,1500,90000001\nRolf Myr,0,1600,90000002\n"
RIGHT = [("Una Fjeld", 1720), ("Rolf Myr", None)]


@pytest.fixture
def event(rondel):
    rondel("club", "init", ".")
    rondel("new", "e.json", "--preset", "chess-swiss")
    Path("list.csv").write_text(RIVALS)
    return rondel


def entered(rondel, event="e.json"):
    return [(player["name"], player["rating"]) for player in rondel.show("players", event=event)]


def workbook(hidden=(), **rows):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, players in rows.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in (("Name", "Rating"), *players):
            sheet.append(row)
    book.save("list.xlsx")
    return book


def test_yes_never_settles_a_guess(event):
    why = event.refused("import", "e.json", "list.csv", "--yes")
    assert "'Mean rating' or 'Mean opponent rating'" in why
    assert "--column rating=HEADING" in why
    assert entered(event) == []
    said = event("import", "e.json", "list.csv", "--column", "rating=mean rating")
    assert "Columns not read: 'Mean opponent rating' and 'Phone'." in said
    assert entered(event) == RIGHT


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--column", "rating=Elo"], "has no column 'Elo'"),
        (["--column", "rating=9"], "a number from 1 to 4"),
        (["--column", "shoe=2"], "'shoe' is not read here"),
        (["--column", "rating=2", "--column", "born=2"], "chosen twice"),
        (["--column", "name=1", "--column", "name=2"], "Only one column"),
        (["--sheet", "A"], "not a spreadsheet"),
        (["--header", "40"], "Line 40"),
        (["--encoding", "klingon"], "is not an encoding"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(event, options, why):
    assert why in event.refused("import", "e.json", "list.csv", *options)


def test_the_preview_prints_the_whole_reading_and_changes_nothing(event):
    before = Path("club.json").read_bytes()
    printed = " ".join(event("import", "e.json", "list.csv", "--preview", "--column", "rating=2").split())
    for part in ("Headings on line 1", "2 Mean rating rating 1720 · 0", "4 Phone not read", "Una Fjeld 1720"):
        assert part in printed
    assert (entered(event), Path("club.json").read_bytes()) == ([], before)


def test_the_club_remembers_a_choice_and_undo_passes_over_it(event):
    event("club", "add", ".", "Kai Vik")
    event("import", "e.json", "list.csv", "--column", "rating=2")
    assert "Kai Vik" in event("club", "undo", ".")
    event("new", "next.json", "--preset", "narde")
    assert "as they were chosen last time" in event("import", "next.json", "list.csv")
    assert entered(event, "next.json") == RIGHT
    event("import", "next.json", "list.csv", "--column", "rating=3")
    assert entered(event, "next.json")[1] == ("Rolf Myr", 1600)
    assert b"9000000" not in Path("club.json").read_bytes() + Path("e.json").read_bytes()


def test_a_log_with_unknown_headings_is_asked_about_once(event):
    Path("log.csv").write_text("When,Top,Bottom,Goal\n2024-01-02,Una,Rolf,5\n")
    assert "--header 1" in event.refused("club", "import-matches", ".", "log.csv", "--yes")
    assert "--column date=" in event.refused("club", "import-matches", ".", "log.csv", "--header", 1)
    columns = [f"--column={pair}" for pair in ("date=When", "winner=Top", "loser=Bottom", "length=Goal")]
    assert "Imported 1 match" in event("club", "import-matches", ".", "log.csv", *columns)
    Path("log.csv").write_text("When,Top,Bottom,Goal\n2024-02-02,Rolf,Una,7\n")
    assert "Imported 1 match" in event("club", "import-matches", ".", "log.csv")


def test_a_hidden_sheet_is_not_read(event):
    workbook(Now=RIGHT, Before=[("Kai Vik", 1300)], hidden=["Before"])
    event("import", "e.json", "list.xlsx")
    assert entered(event) == RIGHT


def test_of_two_sheets_neither_is_guessed(event):
    workbook(Minor=[("Kai Vik", 1300)], Major=RIGHT)
    assert "'Minor' or 'Major'; say which with --sheet" in event.refused("import", "e.json", "list.xlsx", "--yes")
    assert "Sheets not read: 'Minor'." in event("import", "e.json", "list.xlsx", "--sheet", "major")
    assert entered(event) == RIGHT


def test_an_error_in_a_spreadsheet_cell_is_named(event):
    workbook(Entries=[RIGHT[0], ("Rolf Myr", "#N/A")])
    assert "'#N/A' on line 3" in event("import", "e.json", "list.xlsx")
    assert entered(event) == RIGHT


def test_a_cell_in_the_far_corner_is_refused_before_the_sheet_is_laid_out(event):
    book = workbook(Entries=RIGHT)
    book["Entries"]["XFD1048576"].number_format = "0.0"
    book.save("list.xlsx")
    event("import", "e.json", "list.xlsx")
    book["Entries"]["XFD1048576"] = " "
    book.save("list.xlsx")
    assert "row 1048576 and column 16384" in event.refused("import", "e.json", "list.xlsx")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Bjørn Sæther\nSøren Kjær\nMärta Sjöberg", "cp1252"),
        ("Łucja Żółć\nPaweł Wrona\nJiří Dvořák", "cp1250"),
        ("Дарья Орлова\nПётр Лесной", "cp1251"),
    ],
)
def test_a_code_page_is_detected_and_its_accented_names_are_shown(names, encoding):
    source = sheets.decode(f"name\n{names}\n".encode(encoding), "list")
    assert source.lines[1:-1] == names.splitlines()
    assert names.splitlines()[0] in source.notes[0]


async def test_the_screen_asks_and_the_club_remembers(event):
    async with desk_at("e.json") as desk:
        await desk.keys("i", "list.csv\n")
        await desk.sees("Which column is the rating?", "1500 · 1600")
        await desk.keys("1")
        await desk.sees("Columns not read: 'Mean opponent rating' and 'Phone'.", "Mean rating rating 1720 · 0")
        await desk.keys("enter", "z", "i", "list.csv\n")
        await desk.sees("as they were chosen last time")
        await desk.keys("enter")
    assert entered(event) == RIGHT


async def test_the_sheet_and_any_column_can_be_changed_in_the_preview(event):
    workbook(Minor=[("Kai Vik", 1300)], Major=[("Una Fjeld", 1988)])
    async with desk_at("e.json") as desk:
        await desk.keys("i", "list.xlsx\n", "1")
        await desk.sees("Sheet 'Minor'", "Kai Vik")
        await desk.keys("s", "2", "c", "rating\n", "birth\n")
        await desk.sees("Sheet 'Major'", "Rating birth date 1988")
        await desk.keys("enter")
    assert [(row["name"], row["rating"], row["born"]) for row in event.show("players")] == [("Una Fjeld", None, "1988")]


async def test_a_first_line_that_may_be_a_title_is_asked_about(event):
    async with desk_at("e.json") as desk:
        await desk.paste("Open Sesame\nUna Fjeld 1720\n")
        await desk.sees("Line 1, 'Open Sesame', could be a heading or a player")
        await desk.keys("t")
        await desk.keys("h", "home", "enter")
        await desk.keys("c", "enter", "enter")
        assert "Passed over" not in await desk.sees("No headings")
        await desk.keys("enter")
    assert entered(event) == [("Open Sesame", None), ("Una Fjeld", 1720)]


async def test_the_screen_asks_for_the_spelling_before_it_imports_a_code_page(event):
    Path("list.csv").write_bytes("name,rating\nJosé Muñoz,1500\nBo,1400\n".encode("cp1252"))
    source = sheets.load(Path("list.csv"))
    spellings = list(source.spellings([source.lines[1].split(",")[0]]).values())
    async with desk_at("e.json") as desk:
        await desk.keys("i", "list.csv\n")
        await desk.sees("Which spelling is right?", "José Muñoz", "José Muńoz")
        await desk.keys(str(spellings.index("José Muñoz") + 1))
        await desk.sees("Windows-1252, which gives José Muñoz")
        await desk.keys("e", "escape", "enter")
    assert entered(event) == [("José Muñoz", 1500), ("Bo", 1400)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Paweł Nowak", "cp1250"),
        ("José Muñoz", "cp1252"),
        ("Ayşe Yılmaz", "cp1254"),
        ("Cătălin Ţurcanu", "cp1250"),
        ("Νίκος Βλάχος", "cp1253"),
        ("דוד כהן", "cp1255"),
        ("Rūta Žukauskė", "cp1257"),
        ("Bjørn Sæther", "cp850"),
    ],
)
def test_the_command_shows_the_right_spelling_among_the_others_and_stores_none_unasked(event, name, encoding):
    Path("list.csv").write_bytes(f"name,rating\n{name},1500\n".encode(encoding))
    assert f"--encoding {encoding} gives {name}" in " ".join(event.refused("import", "e.json", "list.csv").split())
    assert entered(event) == []
    event("import", "e.json", "list.csv", "--encoding", encoding)
    assert entered(event) == [(name, 1500)]


def test_the_one_name_in_which_two_code_pages_differ_is_shown():
    names = ["José Vega", "Inés Díaz", "Raúl Soto", "Ramón Ruiz", "Iván Güell", "Ana Muñoz"]
    source = sheets.decode("\n".join(names).encode("cp1252"), "list", "cp1250")
    spellings = source.spellings(sheets.accented_among(source.lines))
    assert "Ana Muńoz" in spellings["cp1250"]
    assert "Ana Muñoz" in spellings["cp1252"]


def test_yes_accepts_the_likeliest_encoding(event):
    Path("list.csv").write_bytes("name,rating\nBjørn Sæther,1500\n".encode("cp1252"))
    assert "which gives Bjørn Sæther" in event("import", "e.json", "list.csv", "--yes")


def test_accents_in_a_column_that_is_not_read_raise_no_question(event):
    Path("list.csv").write_bytes("name,rating,pts,notes\nUna Fjeld,1720,3½,café\n".encode("cp1252"))
    event("import", "e.json", "list.csv")
    assert entered(event) == [("Una Fjeld", 1720)]


async def test_leaving_a_question_goes_back_to_the_preview(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss")
    async with desk_at("e.json") as desk:
        await desk.paste("name,rating\nAda Lind,1653\nBo Berg,1500\n")
        await desk.keys("c", "escape", "enter")
    assert [row["rating"] for row in rondel.show("players")] == [1653, 1500]
