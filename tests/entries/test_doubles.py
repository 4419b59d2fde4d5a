"""Pairs, by command."""

import re
import shlex
from pathlib import Path

import pytest

from desk.event import EventDesk
from tests.terminal import ROOT


def people():
    return sorted(person.name for person in EventDesk.open(Path("e.json")).state.people.values())


@pytest.fixture
def pair(rondel):
    rondel("new", "e.json", "--preset", "knockout", "--section", "Singles", "--seed", 1)
    rondel("section", "add", "e.json", "Doubles", "--set", "doubles=yes")
    rondel("add", "e.json", "Ada Lind", "--rating", 1600, "--section", "Singles")
    rondel("add", "e.json", "Eva Rask", "--rating", 1500, "--section", "Singles")
    rondel("add", "e.json", "Lind, Ada & Bo Ek", "--section", "Doubles")


def test_the_manuals_example_runs(rondel):
    for line in re.search("```console\n(.*?)```", (ROOT / "docs/doubles.md").read_text("utf-8"), re.S)[1].splitlines():
        said = rondel(*shlex.split(line)[1:])
    assert "Doubles" in said


def test_a_partner_who_is_in_the_event_is_the_same_person(rondel, pair):
    assert people() == ["Ada Lind", "Ada Lind & Bo Ek", "Bo Ek", "Eva Rask"]
    assert "also play in Doubles" in rondel("add", "e.json", "Bo Ek", "--section", "Singles")
    assert len(people()) == 4


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Cleo Dahl", "Doubles takes two names, such as Ada Lind & Bo Ek, not 'Cleo Dahl'."),
        ("Cleo Dahl &", "Doubles takes two names"),
        ("A & B & C", "Doubles takes two names"),
        ("Cleo Dahl & cleo dahl", "Cleo Dahl cannot be their own partner."),
        ("Cleo Dahl & Bo Ek", "Bo Ek is already entered, in the pair Ada Lind & Bo Ek."),
        ("Bo Ek & Ada Lind", "is already entered, in the pair Ada Lind & Bo Ek."),
        ("Cleo Dahl 1700 & Dag Moe", "A pair has one rating"),
    ],
)
def test_what_is_no_new_pair_is_refused(rondel, pair, name, why):
    assert why in rondel.refused("add", "e.json", name, "--section", "Doubles")


def test_pairs_and_single_players_do_not_change_places(rondel, pair):
    assert "needs a partner" in rondel.refused("section", "move", "e.json", "Eva Rask", "Doubles")
    assert "is not doubles" in rondel.refused("section", "move", "e.json", "Bo Ek", "Singles")


def test_a_list_enters_pairs_and_knows_them_again_either_way_round(rondel, pair):
    Path("list.csv").write_text("name,rating\nBo Ek & Ada Lind,1550\nCleo Dahl & Eva Rask,\n")
    for _ in range(2):
        rondel("import", "e.json", "list.csv", "--section", "Doubles")
        rows = rondel.show("players", "--section", "Doubles")
        assert [(row["name"], row["rating"]) for row in rows] == [
            ("Ada Lind & Bo Ek", 1550),
            ("Cleo Dahl & Eva Rask", None),
        ]
    for rows, why in {"Dag Moe": "takes two names", "Dag Moe & Gro Vik\nGro Vik & Ulf Ro": "already entered"}.items():
        Path("list.csv").write_text(f"name\n{rows}\n")
        assert why in rondel.refused("import", "e.json", "list.csv", "--section", "Doubles")


def test_a_pair_waits_while_a_partner_plays_singles(rondel, pair):
    rondel("add", "e.json", "Cleo Dahl & Dag Moe", "--section", "Doubles")
    rondel("pair", "e.json", "--section", "Singles")
    assert "waits for Ada Lind, who plays at table 1 in Singles" in rondel("pair", "e.json", "--section", "Doubles")
    assert [row["state"] for row in rondel.show("pairings")] == ["ready", "waiting"]
    rondel.play()
    assert [row["state"] for row in rondel.show("pairings")] == ["done", "ready"]


def test_only_those_who_play_in_nothing_leave_the_event(rondel, pair):
    rondel("remove", "e.json", "Ada Lind & Bo Ek")
    assert people() == ["Ada Lind", "Eva Rask"]
    rondel("undo", "e.json")
    rondel("remove", "e.json", "Ada Lind")
    assert people() == ["Ada Lind", "Ada Lind & Bo Ek", "Bo Ek", "Eva Rask"]
    rondel("remove", "e.json", "Ada Lind")
    assert people() == ["Eva Rask"]


def test_a_corrected_name_is_corrected_in_both_the_pair_and_the_person(rondel, pair):
    rondel("edit", "e.json", "Ada Lind", "name=Ada Lund")
    rondel("edit", "e.json", "Bo Ek", "name=Bo Eek & Ada Lund")
    assert people() == ["Ada Lund", "Bo Eek", "Bo Eek & Ada Lund", "Eva Rask"]
    assert "to change partners" in rondel.refused("edit", "e.json", "Bo Eek", "name=Eva Rask & Ada Lund")
    assert "another section too" in rondel.refused("edit", "e.json", "Bo Eek", "name=Bo Eek & Gro Vik")
