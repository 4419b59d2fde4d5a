"""Several sections at one desk, by keys alone."""

import csv
import re
import shutil
from pathlib import Path

import pytest

from desk.event import EventDesk
from tests import congress
from tests.congress import finish_round, who_is_where
from tests.pilot import desk_at
from tests.terminal import ROOT


@pytest.fixture
def entered(rondel):
    congress.enter(rondel)


def states(rondel):
    return [row["state"] for row in rondel.show("sections")]


async def test_a_congress_goes_from_the_home_screen_to_round_1_in_under_25_keys(rondel, cases):
    shutil.copy(cases / "congress" / "chess-entries.csv", "entries.csv")
    async with desk_at("club", "home") as desk:
        await desk.keys("n", "chess\n", "enter", "enter", "i", "entries.csv", "enter", "enter", "n", "enter")
        await desk.sees("3 sections", "70 players", "round 1 of 7")
        assert desk.pressed - len("entries.csv") == 14
        sections = desk.event.sections.values()
        assert [(section.title, section.main.paired) for section in sections] == [
            ("Open", 1),
            ("U1900", 1),
            ("U1500", 1),
        ]
        booked = sum(bool(entrant.booked) for section in sections for entrant in section.entrants.values())
    rows = Path("entries.csv").read_text("utf-8").splitlines()
    assert booked == sum(bool(row["Half-point bye"]) for row in csv.DictReader(rows)) > 0


async def test_a_pasted_list_with_sections_is_played_to_the_close_from_the_overview(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss", "--rounds", 1)
    async with desk_at("e.json") as desk:
        await desk.paste(congress.LIST.replace("Northside,2", "Northside,"))
        await desk.sees("Made the sections Open and Minor")
        await desk.keys("enter", "n")
        await desk.sees("Preview of 2 sections", "White", "Ingrid Aas", "Omar Haddad")
        await desk.keys("enter", "/4\n1", "/ingrid\n5", "/3\n0", "O")
        await desk.sees("1 missing: 2", "all played")
        await desk.keys("/2\n1", "O", "n")
        await desk.sees("Close Open and Minor")
        await desk.keys("y")
    assert states(rondel) == ["closed", "closed"]
    assert [match["result"] for match in rondel.show("pairings")] == ["½-½", "1-0", "0-1", "1-0"]


@pytest.mark.parametrize(("keys", "sizes"), [("r2390,2380\n", [3, 3, 4]), ("g2\n", [5, 5])])
async def test_a_field_is_split_with_a_preview(rondel, keys, sizes):
    rondel.event("chess-swiss", 10)
    async with desk_at("e.json") as desk:
        await desk.keys("S", keys)
        await desk.sees("Preview of the split", "Player 010")
        await desk.keys("enter")
        await desk.sees("[Overview]")
    assert [row["players"] for row in rondel.show("sections")] == sizes


async def test_a_player_moves_with_two_keys_or_joins_a_second_section(rondel, entered):
    async with desk_at("e.json") as desk:
        await desk.keys("enter", "v1")
        await desk.sees("Ingrid Aas", "Minor")
        await desk.keys("v", "right", "1")
    assert who_is_where(rondel) == {
        "Open": ["Timur", "Mette", "Åke"],
        "Minor": ["Ingrid", "Timur", "Nino", "Omar", "Solveig", "Henrik"],
    }


async def test_sections_are_added_set_up_and_removed(rondel, entered):
    async with desk_at("e.json") as desk:
        await desk.keys("Sk", "narde\n", "Side\n")
        await desk.sees("· Side · registration")
        await desk.keys("O", "Sa", "Spare\n", "O")
        await desk.sees("4 sections")
        await desk.keys("d")
        await desk.sees("3 sections")
    assert [(row["section"], row["preset"]) for row in rondel.show("sections")][2:] == [("Side", "narde")]


async def test_the_overview_writes_every_trf_and_one_is_read_as_another_section(rondel, entered):
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys("down", "E")
        await desk.sees("Wrote e-open.trf and 1 more")
        await desk.keys("St", "printed/e-minor.trf\n", "Again\n")
        await desk.sees("· Again · round 1")


async def test_ticked_sections_are_the_ones_paired_and_displayed(rondel, entered):
    async with desk_at("e.json") as desk:
        await desk.keys("down", " ", "n", "enter")
        assert states(rondel) == ["registration", "round 1 of 2"]
        rondel("pair", "e.json")
        await desk.keys("H")
        assert "Ingrid Aas" not in await desk.sees("find your name", "Omar Haddad")


async def test_find_your_name_spans_the_sections_and_says_who_waits(rondel, entered):
    congress.add_side_event(rondel)
    rondel("pair", "e.json")
    async with desk_at("e.json", "hall") as hall:
        await hall.sees("Find your name", "Aas, Ingrid", "Dale, Henrik", "Haddad, table 4")
    async with desk_at("e.json") as desk:
        await desk.keys("end")
        await desk.sees("waits for")


async def test_an_old_event_gives_the_next_one_its_sections_and_players(rondel, entered):
    rondel("pair", "e.json")
    async with desk_at(".", "home") as desk:
        await desk.keys("lp", "April\n")
        await desk.sees("April · 2 sections", "8 players", "entries open")


async def test_two_desks_pair_different_sections_at_once_and_each_undoes_its_own(rondel, entered):
    async with desk_at("e.json", sections=("Open",)) as first:
        first.app.top.file.desk = "first"
        await first.keys("n")
        await first.sees("Preview of round 1")
        rondel("pair", "e.json", "--section", "Minor")
        await first.keys("enter", "1")
        finish_round(rondel, "Minor")
        await first.keys("z")
    matches = rondel.show("pairings")
    assert len({match["board"] for match in matches}) == len({match["match"] for match in matches}) == 4
    assert [match["result"] for match in matches] == [None, None, "1-0", "1-0"]


async def test_an_undo_that_takes_the_section_on_screen_away_lands_in_what_is_left(rondel):
    rondel.event("narde", 4)
    async with desk_at("e.json") as desk:
        await desk.keys("Sa", "Side\n", "z")
        await desk.sees("Player 004")
    assert not EventDesk.open(Path("e.json")).state.is_divided


def test_an_event_of_one_section_never_shows_the_word():
    golden = [path for path in (ROOT / "tests" / "golden").glob("*/*") if "congress" not in path.stem]
    assert len(golden) > 30
    read = {path.name: re.sub("(?s)<(style|script)>.*?</\\1>|<[^>]*>", "", path.read_text("utf-8")) for path in golden}
    assert [name for name, text in read.items() if "section" in text.lower()] == []
