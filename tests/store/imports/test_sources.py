"""Web pages, PGN headers and blocks of teams as tables, and files that are no list or too long a one."""

import datetime as dt
from pathlib import Path

import openpyxl
import pytest

from domain.basics import limits
from domain.basics.refusal import Refusal
from store.imports import entry_list, sheets
from store.imports.reading import Doubt
from tests.store.imports.samples import EVERYTHING, log, rated, read

TWO = [("Fjeld, Una", 1720), ("Myr, Rolf", 1480)]
STARTING_RANK = """<h2>Starting rank</h2><table class="CRs1">
<tr><th>No.</th><th>&nbsp;</th><th></th><td>Name</td><th>FideID</th><th>FED</th><th>RtgI</th><th>Club/City</th></tr>
<tr><td>1</td><td><div class="flag"></div></td><td>WFM</td><td><a href="x">Fjeld,&nbsp;Una</a></td><td>9900011</td>
<td>NOR</td><td>1720</td><td rowspan="2">B&oslash; &amp; Vik</td></tr>
<tr><td>2<td><td><td>Myr,<br>Rolf<td>9900022<td>NOR<td>1480
<tr><td colspan="8">Second day</td></tr></table>"""


def page(*tables):
    menu = "<table><tr><td>Home</td><td>Log in</td></tr><tr><td>Search</td><td>Help</td></tr></table>"
    about = "<table><tr><td>Federation</td><td>Norway</td></tr><tr><td>Arbiter</td><td>Vik, Kai</td></tr></table>"
    script = "<script>x = '<table><tr><td>Name';</script>"
    return f"<!DOCTYPE html><html>{script}<table><tr><td>{menu}<tr><td>{about}{''.join(tables)}</td></tr></table>"


def details(text, *keys):
    return [tuple(player.get(key) for key in keys) for player in read(text, [*EVERYTHING, *keys]).players]


def test_a_web_page_gives_the_table_that_has_headings():
    assert details(page(STARTING_RANK), "name", "rating", "title", "fide_id", "club") == [
        ("Fjeld, Una", 1720, "WFM", "9900011", "Bø & Vik"),
        ("Myr, Rolf", 1480, None, "9900022", "Bø & Vik"),
    ]


def test_of_two_tables_neither_is_guessed():
    both = page(STARTING_RANK, "<table><caption>Juniors</caption><tr><th>Name<tr><td>Kai Vik</table>")
    with pytest.raises(Doubt, match="in the table 'Starting rank' or 'Juniors'"):
        read(both)
    assert rated(both, sheet="starting rank") == TWO
    assert read(both, sheet="Juniors").players == [{"name": "Kai Vik"}]


PGN = """[Event "Vale Rapid"]
[Date "2026.05.02"]
[White "Fjeld, Una"]
[Black "Myr, Rolf"]
[Result "0-1"]
[WhiteElo "1720"]
[BlackElo "?"]
[WhiteFideId "9900011"]

1. e4 {a [Black "trap"]} e5 0-1

[Event "Vale Rapid"]
[Date "2026.05.03"]
[White "Myr, Rolf"]
[Black "Fjeld, Una"]
[Result "1/2-1/2"]
[WhiteElo "1480"]

1/2-1/2

[Date "2026.05.04"]
[White "Myr, Rolf"]
[Black "BYE"]
[Result "1-0"]
"""


def test_a_pgn_gives_each_player_once():
    assert details(PGN, "name", "rating", "fide_id") == [("Fjeld, Una", 1720, "9900011"), ("Myr, Rolf", 1480, None)]


def test_namesakes_in_a_pgn_are_told_apart_by_their_ids():
    game = '[White "Per Dale"]\n[Black "Per Dale"]\n[WhiteFideId "9900011"]\n[BlackFideId "9900022"]\n\n*\n\n'
    assert details(game * 2, "fide_id") == [("9900011",), ("9900022",)]


def test_a_pgn_is_a_chess_log():
    found = log(PGN, "chess")
    assert [(row.date, row.winner, row.loser, row.drawn) for row in found.rows] == [
        (dt.date(2026, 5, 2), "Myr, Rolf", "Fjeld, Una", False),
        (dt.date(2026, 5, 3), "Myr, Rolf", "Fjeld, Una", True),
    ]
    assert found.rows[0].loser_is.fide_id == "9900011"
    assert found.problems[0].startswith("Line 21: 'BYE' is not a player")


BLOCKS = [
    ["Team-Composition"],
    ["1. Oaks (A) (RtgAvg:1600 / TB1: 0 / TB2: 0) Captain: Vik, Kai"],
    ["Bo.", "", "Name", "Rtg"],
    ["1", "WFM", "Fjeld, Una", "1720"],
    ["2", "", "Myr, Rolf", "1480"],
    ["2. Elms"],
    ["Captain: Dale, Per"],
    ["Bo.", "", "Name", "Rtg"],
    ["1", "", "Dale, Per", "0"],
]


def test_blocks_of_players_give_their_teams():
    pasted = "\n".join(map("\t".join, BLOCKS))
    rows = ("<td colspan=4>" + row[0] if len(row) == 1 else "<td>" + "<td>".join(row) for row in BLOCKS)
    for text in (pasted, page(f"<table><tr>{'<tr>'.join(rows)}</table>")):
        assert details(text, "team", "board", "name") == [
            ("Oaks (A)", 1, "Fjeld, Una"),
            ("Oaks (A)", 2, "Myr, Rolf"),
            ("Elms", 1, "Dale, Per"),
        ]


def test_a_team_s_figures_show_its_block_whatever_the_boards_are_called():
    text = "1.,Oaks (EloDS:1600, Wtg1: 0)\nM.,Name,Elo\n1,Una Fjeld,1720\n2.,Elms (EloDS:0, Wtg1: 0)\n1,Per Dale,0"
    assert details(text, "team", "name") == [("Oaks", "Una Fjeld"), ("Elms", "Per Dale")]


@pytest.mark.parametrize(
    "text",
    [
        " No | Player Name      |Total|\n St | Id / Rating      | Pts |\n"
        "  1 | UNA FJELD        |1.0  |\n OH | 99000011 / R: 904 ->911 | |\n"
        "  2 | ROLF MYR         |0.0  |\n OH | 99000022 / R: 687 ->680 | |\n",
        "No,Name,Rtg\n1,Una Fjeld,1720\n,OH 99000011,\n2,Rolf Myr,1480\n,OH 99000022,",
        '[Event "Vale Rapid"]\n[Site "Vale"]\n[Round "1"]\n\n1. e4 e5 *',
        "Dear all\nThe hall opens at nine on Saturday\nPlease bring your own clock.\nLunch is served upstairs\nKai",
        "Una Fjeld - Rolf Myr 1-0\nKai Vik - Per Dale 0-1",
        "import os\ndef main():\n    x = 1\n    return x",
        "1,Milk,2.50\n2,Bread,3.10",
        "Name,Fjeld\nTitle,WFM\nRating,0\nFederation,NOR\nClub,Vika",
        "<html><body><p>Una Fjeld</p><p>Rolf Myr</p></body></html>",
        "<html><table><tr><td>Home<tr><td>Log in<tr><td>Search</table>",
        "<?xml version='1.0'?><players><name>Una Fjeld</name></players>",
    ],
)
def test_what_is_no_list_of_people_is_never_entered_as_one(text):
    with pytest.raises(Refusal):
        read(text)


@pytest.mark.parametrize("row", ["Una Fjeld,1720\n", "<tr><td>Una Fjeld<td>1720"])
def test_a_list_past_the_limit_is_refused(row):
    with pytest.raises(Refusal, match="more than the limit of 11,000 rows"):
        read(("<table>" if "<" in row else "") + row * (limits.LIST_ROWS + 1))


def test_a_long_sheet_is_refused_only_if_it_is_the_one_that_is_read(rondel):
    book = openpyxl.Workbook()
    for row in [("Name", "Rating"), *[("Kai Vik", 1300)] * 6000]:
        book.active.append(row)
    entries = book.create_sheet("Entries")
    for row in [("Name", "Rating"), *TWO]:
        entries.append(row)
    book.save("list.xlsx")

    def players(sheet):
        choices = entry_list.Choices(sheet=sheet)
        return entry_list.read_entries(sheets.load(Path("list.xlsx")), ["name"], choices, most_rows=100).players

    assert len(players("Entries")) == 2
    with pytest.raises(Refusal, match="limit of 100 rows"):
        players("Sheet")
