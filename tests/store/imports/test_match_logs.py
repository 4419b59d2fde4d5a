import datetime as dt
import re
from pathlib import Path

import pytest
from hypothesis import given

from domain.basics.refusal import Refusal
from store.imports.reading import Doubt
from store.journal.kinds import ClubFile
from tests.store.imports.samples import EDITS, damaged, log, saved_otherwise

LOG = "date,winner,loser,length\n2024-01-02,Åse Bøe,Pål,5\n2024-01-25,Pål,Per,11\n"
MATCHES = [(dt.date(2024, 1, 2), "Åse Bøe", "Pål", 5), (dt.date(2024, 1, 25), "Pål", "Per", 11)]


def matches(data, **choices):
    return [(row.date, row.winner, row.loser, row.length) for row in log(data, **choices).rows]


@pytest.mark.parametrize(
    "data",
    [
        *saved_otherwise(LOG),
        *(
            LOG.replace("2024-01-02", first).replace("2024-01-25", second)
            for first, second in (
                ("02.01.2024", "25.01.2024"),
                ("2/1/24", "25/1/24"),
                ("01/02/2024", "01/25/2024"),
                ("2 Jan 2024", '"January 25, 2024"'),
                ("2024-01-02 19:30:00", "20240125"),
                ("45293", "45316"),
            )
        ),
        "Lengde;Taper;Vinner;Dato\n5;Pål;Åse Bøe;2024-01-02\n11;Per;Pål;2024-01-25",
    ],
)
def test_however_a_log_is_saved_it_gives_the_same_matches(data):
    assert matches(data) == MATCHES


@pytest.mark.parametrize(
    "text",
    [
        "Date,Winner Elo,Winner name,Loser Elo,Loser name,Length\n2024-03-09,1720,Una Fjeld,1480,Rolf Myr,7",
        "Date,Winner surname,Winner's first name,Loser first name,Loser last name,ML\n2024-03-09,Fjeld,Una,Rolf,Myr,7",
        "Match date,Won by,Lost by,Points,Match length (points)\n2024-03-09,Una Fjeld,Rolf Myr,2,7",
        "Timestamp,Date played,Name of winner,Name of loser,To\n2024-04-01,2024-03-09,Una Fjeld,Rolf Myr,7",
        "Fecha,Ganador,Perdedor,Longitud\n2024-03-09,Una Fjeld,Rolf Myr,7",
    ],
)
def test_a_heading_counts_only_if_it_is_a_known_name(text):
    assert matches(text) == [(dt.date(2024, 3, 9), "Una Fjeld", "Rolf Myr", 7)]


@pytest.mark.parametrize(
    ("text", "cause", "columns"),
    [
        (
            "2024-03-09,Una,Rolf,7",
            "date could be in column 1",
            {"date": "1", "winner": "2", "loser": "3", "length": "4"},
        ),
        ("Date,Winner,Loser,Goal\n2024-03-09,Una,Rolf,7", "length could be in 'Goal'", {"length": "4"}),
        ("Date,Winner,Won,Loser,Length\n2024-03-09,Una,3,Rolf,7", "'Winner' or 'Won'", {"winner": "2"}),
    ],
)
def test_what_is_not_sure_is_asked_and_the_answer_settles_it(text, cause, columns):
    with pytest.raises(Doubt, match=cause):
        log(text)
    assert matches(text, columns={field: [one] for field, one in columns.items()}) == [
        (dt.date(2024, 3, 9), "Una", "Rolf", 7)
    ]


def test_half_a_name_is_not_taken_for_the_whole():
    with pytest.raises(Doubt, match="winner's last name could be in 'Winner kin'"):
        log("Date,Winner first name,Winner kin,Loser,Length\n2024-03-09,Una,Fjeld,Rolf,7")


@pytest.mark.parametrize("nobody", ["Bye", "(bye)", "--", "W/O", "walkover", "spielfrei", "?"])
def test_a_bye_is_named_and_not_rated(nobody):
    found = log(f"{LOG}2024-02-01,Per,{nobody},5\n2024-02-01,Per,Liv Bye,5")
    assert [row.loser for row in found.rows] == ["Pål", "Per", "Liv Bye"]
    assert found.problems == [f"Line 4: '{nobody}' is not a player, and a bye or a walkover is not rated."]


def dated(*days):
    return "date,winner,loser,length\n" + "".join(f"{day},A,B,5\n" for day in days)


def test_dates_that_read_two_ways_are_not_guessed():
    with pytest.raises(Doubt, match="Line 2: 01/02/2024"):
        log(dated("01/02/2024"))
    assert [matches(dated("01/02/2024"), dates=order)[0][0].month for order in ("dmy", "mdy")] == [2, 1]


@pytest.mark.parametrize("mark", "-/.")
def test_a_short_year_that_may_come_first_is_not_guessed(mark):
    text = dated("23-04-06", "23-05-18").replace("-", mark)
    with pytest.raises(Doubt, match="day first or year first"):
        log(text)
    assert [str(match[0]) for match in matches(text, dates="ymd")] == ["2023-04-06", "2023-05-18"]


def test_a_short_year_that_can_only_come_last_is_read():
    for days in (("06/04/23", "18/04/23"), ("06.04.23", "18.04.23"), ("06-04-23", "30-04-23")):
        assert matches(dated(*days))[0][0] == dt.date(2023, 4, 6)


def test_a_date_in_the_future_is_named():
    assert log(dated("2024-01-02", "2042-01-03")).problems == ["Line 3: 2042-01-03 is in the future."]


CHESS = """Date,White,White Elo,Black,Result
2024-01-02,Una,1720,Rolf,0-1
2024-01-03,Una,1720,Kai,½-½
2024-01-04,Kai,1300,Liv,1/2-1/2
2024-01-05,Liv,1200,Una,1 - 0
2024-01-06,Liv,1200,Rolf,+/-
2024-01-07,Liv,1200,Rolf,*
"""


def test_a_chess_log_is_read_with_its_draws(rondel):
    Path("log.csv").write_text(CHESS, encoding="utf-8")
    rondel("club", "init", ".")
    assert "--game chess" in rondel.refused("club", "import-matches", ".", "log.csv")
    said = rondel("club", "import-matches", ".", "log.csv", "--game", "chess")
    assert re.findall("Line ([0-9])", said) == ["6", "7"]
    club = ClubFile.open(Path("club.json")).state
    assert [(club.name(game.winner), club.name(game.loser), game.drawn) for game in club.matches.values()] == [
        ("Rolf", "Una", False),
        ("Una", "Kai", True),
        ("Kai", "Liv", True),
        ("Liv", "Una", False),
    ]
    assert "Imported 0 matches" in rondel("club", "import-matches", ".", "log.csv", "--game", "chess")


def test_a_draw_beside_winner_and_loser_is_a_draw():
    assert log("date,winner,loser,result\n2024-01-02,Una,Rolf,draw", "chess").rows[0].drawn


def test_the_marks_of_rows_are_those_that_clubs_already_keep(rondel):
    Path("log.csv").write_text(LOG, encoding="utf-8")
    rondel("club", "init", ".")
    rondel("club", "import-matches", ".", "log.csv")
    assert ClubFile.open(Path("club.json")).state.logs == [[270527495628655, 11404600024199]]


@given(EDITS)
def test_a_damaged_log_is_read_or_refused_with_the_cause(edits):
    try:
        found = log(damaged(LOG, edits))
    except Refusal as refusal:
        assert re.search("Line [0-9]|has no (column|matches)|could be in", str(refusal))
    else:
        assert all(re.match("Line [0-9]", problem) for problem in found.problems)
