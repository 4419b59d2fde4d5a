import json
import re
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from openpyxl import Workbook

from domain.basics.refusal import Refusal
from store.imports.reading import Doubt
from tests.store.imports.samples import EDITS, EVERYTHING, damaged, rated, read, saved_otherwise

PLAYERS = [("Åse Bøe", 1653), ("Pål Öst", None), ("Per Dale", 2101)]
CLEAN = "name,rating\nÅse Bøe,1653\nPål Öst,\nPer Dale,2101\n"
TWO = [("Una Fjeld", 1720), ("Rolf Myr", 1480)]


@pytest.mark.parametrize(
    "data",
    [
        *saved_otherwise(CLEAN),
        "1653 Åse Bøe\nPål Öst\n2101 Per Dale",
        "Friday night\nPlayers\nÅse Bøe 1653\nPål Öst\nPer Dale 2101",
        "Åse Bøe;1653\nPål Öst\n2101 Per Dale +47 900 00 000",
        f"```\n{CLEAN}```",
        CLEAN.replace("Per Dale", "\x1b[32mPer Dale\x1b[0m"),
        CLEAN + "Thanks for coming!",
        "TITLE: KM\nROUNDS: 7\n\n1653!\tÅse Bøe\t\n0!Pål Öst\n2101!Per Dale",
        "1. Åse Bøe (1653)\n2. Pål Öst\n3. Per Dale 2101",
        "Åse Bøe\t1653\nPål Öst\t\nPer Dale\t2101",
        "| Name | Elo |\n|---|---|\n| Åse Bøe | 1653 |\n| Pål Öst | |\n| Per Dale | 2101 |",
        "Fornavn;Etternavn;Klubb;Elo\nÅse;Bøe;Oslo;1.653\nPål;Öst;;0\nPer;Dale;;2 101",
        "Nr;Name;Vorname;DWZ;Elo FIDE\n1;Bøe;Åse;1500;1653\n2;Öst;Pål;0;0\n3;Dale;Per;2101;0",
        "Timestamp,Email address,What is your full name?,Your club's name,Your rating (leave blank if none)\n"
        "x,a@example.org,Åse Bøe,Oslo,1653\nx,,Pål Öst,,unrated\nx,,Per Dale,,2101",
        "player,name,rating\n1,Åse Bøe,1653\n2,Pål Öst,\nplayer,name,rating\n3,Per Dale,2101\nTotal,,\n",
    ],
)
def test_however_a_list_is_saved_it_gives_the_same_players(data):
    found = read(data)
    assert [(player["name"], player["rating"]) for player in found.players] == PLAYERS
    assert found.problems == []


def test_a_comma_inside_a_name_is_kept():
    for text in (
        "Bøe, Åse\nvan Dale, Per",
        "Name\nBøe, Åse\nvan Dale, Per",
        'name,rating\n"Bøe, Åse",\n"van Dale, Per",',
    ):
        assert [player["name"] for player in read(text).players] == ["Bøe, Åse", "van Dale, Per"]


def test_names_that_look_like_totals_or_ratings_are_kept():
    for names in (["Sum Yi", "Count Basie", "Page Turner"], ["Player 399", "Player 400", "Player 401", "Player 1000"]):
        assert [player["name"] for player in read("\n".join(names)).players] == names


def test_a_spreadsheet_is_read_from_whichever_sheet_has_the_list(rondel):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (
        ["Entries"],
        [],
        ["Namn", "Rating", "Tempo", "Chess960", "Telefon"],
        ["Åse Bøe", 1653.0, 1, True, "90000000"],
    ):
        sheet.append(row)
    book.save("list.xlsx")
    rondel("new", "e.json", "--preset", "fairflex")
    rondel("import", "e.json", "list.xlsx")
    assert [(p["name"], p["rating"], p["tempo"], p["chess960"]) for p in rondel.show("players")] == [
        ("Åse Bøe", 1653, 1, True)
    ]
    assert b"90000000" not in Path("e.json").read_bytes()


def test_bad_rows_are_named_by_line_and_nothing_is_entered_unasked(rondel):
    rondel("new", "e.json", "--preset", "fairflex")
    Path("list.csv").write_text(
        "name,rating,tempo\nAnn,1500,1\n\nBo,strong,1\n,1600,1\nCy,1500,4\nLee, Di,1500,2\nEd,,\n"
    )
    why = rondel.refused("import", "e.json", "list.csv")
    assert re.findall("Line ([0-9])", why) == ["4", "5", "6", "7"]
    assert rondel.show("players") == []
    rondel("import", "e.json", "list.csv", "--yes")
    assert [player["name"] for player in rondel.show("players")] == ["Ann", "Ed"]
    rondel("undo", "e.json")
    assert rondel.show("players") == []


def test_a_newer_list_merges_keeps_check_ins_and_never_merges_namesakes(rondel):
    rondel.event("chess-swiss", ["Ann,1500", "Bo,1400"])
    rondel("check-in", "e.json", "Ann")
    Path("list.csv").write_text("name,rating\nann,1510\nBo,1900\nBo,1400\nCy,\n")
    assert "Kept apart as different players of the same name: Bo" in rondel("import", "e.json", "list.csv")
    expected = [("Ann", 1510, True), ("Bo", 1400, False), ("Bo", 1900, False), ("Cy", None, False)]
    assert [(p["name"], p["rating"], p["checked_in"]) for p in rondel.show("players")] == expected
    rondel("import", "e.json", "list.csv")
    assert len(rondel.show("players")) == 4


def test_another_encoding_can_be_named(rondel):
    rondel("new", "e.json", "--preset", "narde")
    Path("list.csv").write_bytes("name\nŁucja Wrona\n".encode("cp1250"))
    assert "Windows-1252, which gives £ucja Wrona" in rondel(
        "import", "e.json", "list.csv", "--preview", "--encoding", "windows-1252"
    )
    assert "Windows-1250, which gives Łucja Wrona" in rondel("import", "e.json", "list.csv", "--encoding", "cp1250")
    assert [player["name"] for player in rondel.show("players")] == ["Łucja Wrona"]


def test_real_lists_import_with_their_ratings_and_no_contact_details(rondel, cases):
    expected = json.loads((cases / "expected.json").read_text())
    for path in (cases / "rosters").iterdir():
        rondel("new", f"{path.stem}.json", "--preset", "chess-swiss")
        rondel("import", f"{path.stem}.json", path)
        assert [p["rating"] for p in rondel.show("players", event=f"{path.stem}.json")] == expected[
            f"rosters/{path.name}"
        ]["ratings"]
        assert not re.search(rb"@|-555-", Path(f"{path.stem}.json").read_bytes())


@pytest.mark.parametrize(
    "text",
    [
        "Ranking,Name,Rating\n1,Una Fjeld,1720\n2,Rolf Myr,1480",
        "Navn,Ranking\nUna Fjeld,1720\nRolf Myr,1480",
        "Name,Peak rating,Current rating\nUna Fjeld,1900,1720\nRolf Myr,1600,1480",
        "Name,Rating (opponents),Rating (FIDE)\nUna Fjeld,1900,1720\nRolf Myr,1600,1480",
        "Team name,Parent name,Player's name,Elo\nOaks,Kai Fjeld,Una Fjeld,1720\nElms,Liv Myr,Rolf Myr,1480",
        "Name,Rating,Elo\nUna Fjeld,1,1720\nRolf Myr,2,1480",
        "Rk.;Name;EloI;rtg+/-\n1;Una Fjeld;1720;14,6\n2;Rolf Myr;1480;-8",
        "Name;Rtg;Rtg ±\nUna Fjeld;1720;114\nRolf Myr;1480;108",
        "Player\tRtg\n1  Una Fjeld\t1720\n2  Rolf Myr\t1480",
        "Taça do Vale 2029,,,\nLocal : Vale,,,\n\nNº.,,Nome,Elo\n1,,Una Fjeld,1720\n2,,Rolf Myr,1480",
        "Ном.;Имя;Рейт.Межд.;Рейт.Нац.\n1;Una Fjeld;1720;1800\n2;Rolf Myr;0;1480",
        "Cognome,Nome,Elo\nFjeld,Una,1720\nMyr,Rolf,1480",
        "Imię;Nazwisko;Rtg\nUna;Fjeld;1720\nRolf;Myr;1480",
        "Name,Surname,Rating\nUna Fjeld,Fjeld,1720\nRolf Myr,Myr,1480",
        " Nr Namn         Klubb     Elo\n  1: Una Fjeld   Vika SK  1720\n  2: Rolf Myr    Dalen    1480",
        "Full name    Club      Rating\nUna Fjeld    Vika SK   1720\nRolf Myr               1480\nTotal: 2",
        "Group A\nName,Rating\nUna Fjeld,1720\n\nGroup B\nName,Rating\nRolf Myr,1480",
    ],
)
def test_a_heading_counts_only_if_it_is_a_known_name(text):
    assert rated(text) == TWO


@pytest.mark.parametrize("name", ["Bo", "Kai Turner", "Pamela Vik", "Elo Madsen", "Nina Cupido", "Liv Listerud"])
def test_a_first_player_is_not_taken_for_a_title(name):
    for rating in (1650, 2026):
        assert rated(f"{name} {rating}\nUna Fjeld 1720\nRolf Myr 1480") == [(name, rating), *TWO]
    assert rated(f"{name}\nUna Fjeld 1720\nRolf Myr 1480") == [(name, None), *TWO]


@pytest.mark.parametrize(
    ("text", "cause", "answer"),
    [
        ("Una Fjeld;1988;1720\nRolf Myr;2001;1480", r"column 2 \(1988\) or column 3", {"columns": {"rating": ["3"]}}),
        ("Oaks;1720;Una Fjeld\nOaks;1480;Rolf Myr", "name could be", {"columns": {"name": ["3"], "rating": ["2"]}}),
        (
            "Una Fjeld   Vika SK   1720\nRolf Myr    Dalen     1480",
            "name could be",
            {"columns": {"name": ["1"], "rating": ["3"]}},
        ),
        (
            "Una;Fjeld;1720\nRolf;Myr;1480",
            "name could be",
            {"columns": {"first": ["1"], "last": ["2"], "rating": ["3"]}},
        ),
        (
            "Name;Rating;Now\nUna Fjeld;14,6;1720\nRolf Myr;8;1480",
            "'Rating' or 'Now'",
            {"columns": {"rating": ["Now"]}},
        ),
        ("Vinterturneringen 2026\nUna Fjeld 1720\nRolf Myr 1480", "a heading or a player", {"header": 1}),
        ("Name Rating\nUna Fjeld 1720\nRolf Myr 1480", "a heading or a player", {"header": 1}),
        ("Team,Elo\nUna Fjeld,1720\nRolf Myr,1480", "name could be in 'Team'", {"columns": {"name": ["Team"]}}),
        ("Wer,Stärke\nUna Fjeld,1720\nRolf Myr,1480", "a heading or a player", {"header": 1}),
        (
            "Name,Mean rating,Mean opponent rating\nUna Fjeld,1720,1500\nRolf Myr,1480,1600",
            "'Mean rating' or 'Mean opponent rating'",
            {"columns": {"rating": ["mean rating"]}},
        ),
        (
            "Name,Rating,Elo\nUna Fjeld,1700,1720\nRolf Myr,1500,1480",
            "'Rating' or 'Elo'",
            {"columns": {"rating": ["Elo"]}},
        ),
        (
            "Spring\nWho;Power\nUna Fjeld;1720\nRolf Myr;1480",
            "Line 2, 'Who;Power', could be a heading",
            {"columns": {"name": ["Who"], "rating": ["Power"]}},
        ),
        ("First name,Kin,Elo\nUna,Fjeld,1720\nRolf,Myr,1480", "last name could be", {"columns": {"last": ["Kin"]}}),
        ("Vale Masters 2029\n\nUna Fjeld 1720\nRolf Myr 1480", "a heading or a player", {"header": 1}),
    ],
)
def test_what_is_not_sure_is_asked_and_the_answer_settles_it(text, cause, answer):
    with pytest.raises(Doubt, match=cause):
        read(text)
    assert rated(text, **answer) == TWO


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Elo,,Name,Elo\nUna Fjeld,1720,,Rolf Myr,1480", r"column 1 \(Una Fjeld\) or column 4 \(Rolf Myr\)"),
        ("Name,,Player\nUna Fjeld,,Rolf Myr", "'Name' or 'Player'"),
        ("Una Fjeld;1720;Rolf Myr;1480", "could be in column"),
        ("Name = FJELD, UNA\nRating = 910\nTeam = ELM\n\nName = MYR, ROLF\nRating = 870", "each player one line"),
        ("Una Fjeld 1988 1720\nRolf Myr 2001 1480", "each player one line"),
        ("Name: Una Fjeld\nRating: 910", "each player one line"),
        ("Name,Rating,Born\nUna Fjeld,1720,1988\nName,Born,Rating\nRolf Myr,2001,1480", "Line 3 begins a table"),
    ],
)
def test_a_list_of_another_shape_is_refused_whole(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def details(text, *keys):
    return [tuple(player.get(key) for key in keys) for player in read(text, EVERYTHING).players]


def test_wishes_may_follow_a_rating_without_headings():
    for mark in " ,;":
        text = "Una Fjeld_1720_2_yes\nRolf Myr_1480\nKai Vik_1300".replace("_", mark)
        assert details(text, "rating", "tempo", "chess960")[:2] == [(1720, 2, True), (1480, None, None)]


def test_a_name_in_parts_keeps_its_middle_and_tells_its_surname():
    text = "Last name,First name,Middle name\nvan Fjeld,Una,Marie\nMyr,Rolf,"
    assert details(text, "name", "surname") == [("Una Marie van Fjeld", "van Fjeld"), ("Rolf Myr", "Myr")]
    assert details("Name;Nachname;Vorname\nMyr Rolf;Myr;Rolf", "name", "surname") == [("Myr Rolf", "Myr")]
    assert details("Name\nRolf Myr", "name", "surname") == [("Rolf Myr", None)]
    assert "surname" not in read(text).players[0]


def test_a_leading_title_is_a_title():
    text = "Player\tRtg\nWFM Fjeld,Una\t1720\nAGM Rolf Myr\t1480\nIM Sung\t1400"
    assert details(text, "name", "title") == [("Fjeld,Una", "WFM"), ("Rolf Myr", None), ("IM Sung", None)]
    assert "Not read as title: 'AGM' on line 3." in read(text, EVERYTHING).left_out()


def test_a_place_before_a_name_is_not_part_of_it():
    for text in ("Player\tRtg\n1  IM Fjeld,Una\t2420\n2-3 Myr,Rolf\t1480", "1 IM Fjeld,Una 2420\n2 Myr,Rolf 1480"):
        assert details(text, "name", "title") == [("Fjeld,Una", "IM"), ("Myr,Rolf", None)]


def test_a_birth_year_stands_in_for_a_missing_date():
    text = "name,year_of_birth,date_of_birth\nUna,1988,1988-02-03\nRolf,2014,"
    assert details(text, "born") == [("1988-02-03",), ("2014",)]


def test_a_birth_date_is_read_whole_only_where_its_column_shows_which_is_the_day():
    assert details("name,born\nUna,03/02/1988\nRolf,25/06/2014", "born") == [("1988-02-03",), ("2014-06-25",)]
    assert details("name,born\nUna,03/02/1988", "born") == [("1988",)]


CONGRESS = """Name,Division,Club,Bye,Absent,Sexo,Rating,Fee,Paid,K,Team,Side pool,Mobile
Una Fjeld,Major,Vika SK,"1, 4",5,Mujer,#N/A,30,yes,20,Oaks,no,90000001
Rolf Myr,Minor,,Round 3,,Hombre,1480,30,no,40,Elms,yes,90000002
Kai Vik,Minor,kai@example.org,perhaps,,,1300,30,no,40,Elms,yes,90000003
"""


def test_a_congress_list_gives_sections_clubs_and_byes():
    assert details(CONGRESS, "section", "club", "booked", "sex", "rating") == [
        ("Major", "Vika SK", {1: "half", 4: "half", 5: "absent"}, "w", None),
        ("Minor", None, {3: "half"}, "m", 1480),
        ("Minor", None, None, None, 1300),
    ]
    said = " ".join(read(CONGRESS, EVERYTHING).left_out())
    assert "Columns not read: 'Fee', 'Paid', 'K', 'Team', 'Side pool' and 'Mobile'." in said
    assert all(value in said for value in ("'#N/A' on line 2", "'perhaps' on line 4"))


def test_columns_that_the_event_has_no_use_for_are_listed_too():
    assert read(CONGRESS).left_out()[0].startswith("Columns not read: 'Division', 'Club', 'Bye', 'Absent', 'Sexo',")


def test_contact_details_are_not_read_even_when_asked_for():
    with pytest.raises(Refusal, match="never stored"):
        read(CONGRESS, EVERYTHING, columns={"labels": ["Mobile"]})
    assert rated("name,rating\nUna Fjeld una@example.org,1720\nRolf Myr +47 900 00 000,1480") == TWO


def test_real_congress_lists_are_read_without_a_question(cases):
    for name, size in (("chess", 70), ("backgammon", 45)):
        found = read((cases / "congress" / f"{name}-entries.csv").read_bytes(), EVERYTHING)
        assert (len(found.players), found.problems, found.notes) == (size, [], [])
        assert all(player["section"] for player in found.players)


@given(EDITS)
def test_a_damaged_list_is_read_or_refused_with_the_cause(edits):
    try:
        found = read(damaged(CLEAN, edits))
    except Refusal as refusal:
        assert re.search("Line [0-9]|has no players|could be in", str(refusal))
    else:
        assert all(re.match("Line [0-9]", problem) for problem in found.problems)


@pytest.mark.filterwarnings("error::DeprecationWarning:store")
def test_a_cell_that_is_merged_over_several_rows_holds_for_each(rondel):
    book = Workbook()
    for row in [("Club", "Name"), ("Harbour", "Ada Lind"), (None, "Bo Ek"), (None, "Cy Holm")]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save("list.xlsx")
    rondel("new", "e.json", "--preset", "chess-swiss")
    rondel("import", "e.json", "list.xlsx")
    assert [row["club"] for row in rondel.show("players")] == ["Harbour", "Harbour", ""]
