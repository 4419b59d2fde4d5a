"""What a row gives: blanks, ids, a member's details, and what a log says of its players."""

import datetime as dt

import pytest

from domain.model.who_is_who import Particulars
from store.imports.reading import Doubt
from tests.store.imports.samples import EVERYTHING, log, read

IDS = ["name", "rating", "born", "sex", "club", "national_id", "national_rating"]
MEMBER = ["name", "number", "email", "phone", "since", "until", "paid_until"]


def test_a_blank_cell_gives_none_and_an_unreadable_one_gives_no_key():
    text = """Name,Rating,Club,Born,Bye,Absent,Section,Paid
Una,1720,Vika,1988,3,,"Open, Minor",0
Rolf,,,,,,,
Kai,#N/A,Vika,young,soon,,Open,perhaps
Liv,,,,,,,yes
"""
    una, rolf, kai, _ = read(text, [*EVERYTHING, "paid"]).players
    assert (una["booked"], una["section"], una["paid"]) == ({3: "half"}, "Open, Minor", 0)
    assert rolf == {"name": "Rolf"} | dict.fromkeys(["rating", "club", "born", "booked", "section", "paid"])
    assert kai == {"name": "Kai", "club": "Vika", "section": "Open"}


def test_a_list_without_ratings_says_nothing_of_them():
    assert read("Una Fjeld\nRolf Myr").players == [{"name": "Una Fjeld"}, {"name": "Rolf Myr"}]


def test_a_small_number_among_ratings_is_a_bad_row():
    assert read("Name,Rating\nUna,1720\nRolf,14.6\nKai,1300").problems == ["Line 3: 14.6 is too low to be a rating."]


def test_a_column_that_does_not_fit_its_heading_is_asked_about():
    with pytest.raises(Doubt, match="'Bye' holds Saturday night · Friday, which does not fit"):
        read("Name,Bye\nUna,Saturday night\nRolf,Friday", EVERYTHING)


def test_a_national_list_gives_ids_and_its_own_ratings_in_either_game():
    text = "Relatienummer;Naam;Nat. rating;Geboren;S;Vereniging\n9900011;Fjeld, Una;1720;2011;w;Vika"
    assert read(text, IDS).players == [
        dict(zip(IDS, ["Fjeld, Una", 1720, "2011", "w", "Vika", "9900011", 1720], strict=True))
    ]


@pytest.mark.parametrize(
    ("field", "values"),
    [("national_id", ("100012340", "100012341")), ("born", ("1980", "2011")), ("sex", ("w", "m"))],
)
def test_ids_years_and_sexes_under_an_unknown_heading_are_asked_about(field, values):
    text = "Navn;Rating;Xyz\nUna;1720;{}\nRolf;1480;{}".format(*values)
    with pytest.raises(Doubt, match="could be in 'Xyz'") as asked:
        read(text, IDS)
    assert asked.value.field == field
    assert tuple(player[field] for player in read(text, IDS, columns={field: ["Xyz"]}).players) == values


MEMBERS = """Medlemsnr;Navn;E-post;Mobil;Medlem siden;Utmeldt;Betalt til
17;Una Fjeld;una@example.org;+47 900 00 000;03.02.2019;;2026
18;Rolf Myr;;;2020;2025-06-30;
"""


def test_a_member_list_gives_contact_details_and_dates():
    assert [[player[key] for key in MEMBER] for player in read(MEMBERS, MEMBER).players] == [
        ["Una Fjeld", "17", "una@example.org", "+47 900 00 000", dt.date(2019, 2, 3), None, dt.date(2026, 12, 31)],
        ["Rolf Myr", "18", None, None, dt.date(2020, 1, 1), dt.date(2025, 6, 30), None],
    ]


def test_an_entry_list_gives_none_of_a_member_s_details():
    assert read(MEMBERS, EVERYTHING).players == [{"name": "Una Fjeld"}, {"name": "Rolf Myr"}]


def test_a_member_s_date_that_reads_two_ways_is_not_guessed():
    text = "Name,Joined\nUna,03/02/2019"
    with pytest.raises(Doubt, match="day first or month first"):
        read(text, MEMBER)
    assert read(text, MEMBER, dates="mdy").players[0]["since"] == dt.date(2019, 3, 2)


def test_a_log_tells_what_it_knows_of_each_side():
    text = """Date,Winner,Winner FIDE id,Winner born,Winner's club,Loser,Loser national id,Length
2024-03-09,Per Dale,9900011,1960,Vika,Rolf Myr,N-17,7"""
    (row,) = log(text).rows
    assert row.winner_is == Particulars("Per Dale", fide_id="9900011", born="1960", club="Vika")
    assert row.loser_is == Particulars("Rolf Myr", national_id="N-17")
    (plain,) = log("Date,Winner,Loser,Length\n2024-03-09,Una,Rolf,7").rows
    assert (plain.winner_is, plain.loser_is) == (None, None)


def test_namesakes_can_meet_in_a_log_that_tells_them_apart():
    text = "Date,Winner,Winner born,Loser,Loser born,Length\n2024-03-09,Per Dale,1960,Per Dale,1999,7"
    assert [(row.winner_is.born, row.loser_is.born) for row in log(text).rows] == [("1960", "1999")]
