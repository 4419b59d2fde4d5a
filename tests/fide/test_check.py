import json
import shutil
import sys
from pathlib import Path

import pytest

from desk.event import EventDesk
from domain.entries import players
from domain.formats import dutch
from domain.model.facts.matches import Paired
from tests.teams.test_commands import team_list
from tests.terminal import ROOT, Terminal


def played(rondel, size=9, rounds=2):
    rondel.event("chess-swiss", size, "--rounds", 5, "--set", "first_colour=white")
    for _ in range(rounds):
        rondel("pair", "e.json")
        rondel.play()


def checked(rondel, *options, event="e.json"):
    """The rows, once the exit status is seen to fit them."""
    status = rondel.status("check", event, "--format", "json", *options)
    rows = json.loads(rondel.out)
    assert (status, rondel.err) == (int(any(row["verdict"] != "same" for row in rows)), "")
    return rows


def verdicts(rondel, *options, event="e.json"):
    return [row["verdict"] for row in checked(rondel, *options, event=event)]


def text(rondel, event="e.json"):
    rondel.status("check", event)
    return " ".join(rondel.out.split())


def test_a_round_is_checked_as_the_event_stood_when_it_was_paired(rondel):
    played(rondel)
    rondel("result", "e.json", "1.1", "0-1", "--yes")
    rondel("add", "e.json", "Late", "--rating", 2500)
    rondel("edit", "e.json", 1, "avoid=5")
    rondel("withdraw", "e.json", 2)
    rondel("edit", "e.json", 3, "booked=3 bye")
    rondel("pair", "e.json")
    rondel("repair", "table", "e.json", "3.1", 2)
    rondel("set", "e.json", "baku=yes", "--yes")
    before = Path("e.json").read_bytes()
    assert [(row["round"], row["verdict"], row["corrected"]) for row in checked(rondel)] == [
        (1, "same", []),
        (2, "same", [1]),
        (3, "same", []),
    ]
    assert "3 rounds checked: gacrux pairs each the same." in text(rondel)
    assert Path("e.json").read_bytes() == before


def test_what_another_desk_undoes_afterwards_still_counted_for_the_pairing(rondel):
    played(rondel, 8, 0)
    other = EventDesk.open(Path("e.json"), desk="other")
    other.act(lambda event: players.edit(event.first, 1, {"avoid": "5"}))
    rondel("pair", "e.json")
    other.undo()
    assert rondel.show("pairings")[0]["second"] == 6
    assert verdicts(rondel) == ["same"]


def test_a_change_by_hand_is_named_with_its_log_entry_until_it_is_taken_back(rondel):
    played(rondel, 8, 0)
    rondel("pair", "e.json")
    rondel("repair", "pair", "e.json", 1, 2)
    rondel("repair", "colours", "e.json", "1.3")
    assert checked(rondel) == [
        {
            "section": None,
            "stage": 1,
            "round": 1,
            "verdict": "hand",
            "paired": [{"first": 1, "second": 2}, {"first": 5, "second": 6}, {"first": 7, "second": 3}],
            "expected": [{"first": 1, "second": 5}, {"first": 6, "second": 2}, {"first": 3, "second": 7}],
            "entries": [4, 5],
            "corrected": [],
        }
    ]
    said = text(rondel)
    assert "Round 1: changed by hand Colours: Player 007 v Player 003; gacrux has them the other way round." in said
    assert "Paired: Player 001 v Player 002" in said and "gacrux: Player 001 v Player 005" in said
    rondel("undo", "e.json", "--yes")
    assert checked(rondel)[0]["entries"] == [4]
    rondel("unpair", "e.json")
    rondel("pair", "e.json")
    assert [(row["verdict"], row["entries"]) for row in checked(rondel)] == [("same", [])]


def test_a_round_that_was_begun_by_hand_is_no_fault(rondel):
    rondel.event("chess-swiss", 2, "--rounds", 1)
    rondel("repair", "pair", "e.json", 1, 2)
    rondel.play()
    rondel("set", "e.json", "rounds=2")
    rondel("repair", "loose", "e.json", "--round", 2, "--yes")
    assert verdicts(rondel)[1] == "hand"
    assert "Round 2: paired by hand gacrux finds no legal pairing." in text(rondel)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda pairs: [pairs[0][::-1], *pairs[1:]], "Colours: "),
        (lambda pairs: pairs[::-1], "the tables are in another order"),
        (lambda pairs: pairs[1:], "gacrux: Player"),
    ],
)
def test_a_fault_of_our_own_pairer_is_called_one_even_after_a_change_by_hand(rondel, monkeypatch, spoil, said):
    played(rondel, 30, 1)
    sound = dutch.ask_our_pairer
    monkeypatch.setattr(dutch, "ask_our_pairer", lambda *position: spoil(sound(*position)))
    rondel("pair", "e.json")
    rondel("repair", "colours", "e.json", "2.1")
    assert verdicts(rondel) == ["same", "fault"]
    assert "Round 2: WRONGLY PAIRED by Rondel" in text(rondel) and said in text(rondel)


def test_in_an_imported_file_a_difference_is_told_from_a_later_change(rondel):
    played(rondel, 9, 1)
    rondel("withdraw", "e.json", 9)
    rondel("pair", "e.json")
    rondel("repair", "colours", "e.json", "2.2")
    rondel.play()
    rondel("pair", "e.json")
    rondel("export", "e.json", "out.trf")
    rondel("import", "copy.json", "out.trf")
    assert verdicts(rondel, event="copy.json") == ["same", "import", "same"]
    rondel("repair", "colours", "copy.json", "3.1")
    rondel.play(event="copy.json")
    rondel("pair", "copy.json")
    assert verdicts(rondel, event="copy.json") == ["same", "import", "hand", "same"]


def test_the_reference_events_pass(rondel, cases):
    for name in ("09-14x8", "12-17x6"):
        rondel("import", f"{name}.json", cases / "dutch" / f"{name}.trf")
        assert set(verdicts(rondel, event=f"{name}.json")) == {"same"}


def test_a_team_swiss_is_checked_by_team_numbers(rondel):
    rondel("new", "e.json", "--preset", "team-swiss", "--rounds", 3, "--set", "first_colour=white")
    Path("list.csv").write_text(team_list(), encoding="utf-8")
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")
    assert verdicts(rondel) == ["same"]
    rondel("repair", "colours", "e.json", "1.1")
    (row,) = checked(rondel)
    assert (row["verdict"], row["paired"]) == ("hand", [{"first": 3, "second": 1}])


def test_a_file_of_the_first_format_is_checked_too(rondel):
    shutil.copy(ROOT / "tests" / "format-1" / "2026-05-10-chess-swiss.json", "e.json")
    assert verdicts(rondel) == ["same"] * 3
    # The same entry, as that release wrote a round that was paired by hand or imported.
    original = Path("e.json").read_text()
    for words, origin in (("Round 2:", "hand"), ("Imported", "import")):
        Path("e.json").write_text(original.replace("Paired round 2:", words))
        facts = EventDesk.open(Path("e.json")).journal.facts()
        assert [fact.origin for fact in facts if isinstance(fact, Paired)] == ["rules", origin, "rules"]


def test_sections_that_have_no_engine_or_no_round_are_passed_over(rondel):
    rondel.event("chess-swiss", 6, "--rounds", 3, "--section", "Open")
    assert "No round is paired" in rondel.refused("check", "e.json")
    rondel("section", "add", "e.json", "Side", "--preset", "round-robin")
    for number in (1, 2):
        rondel("section", "join", "e.json", number, "Side")
    rondel("pair", "e.json")
    assert [(row["section"], row["verdict"]) for row in checked(rondel)] == [("Open", "same")]
    assert "Open, round 1" in text(rondel)
    assert "Only a FIDE Swiss" in rondel.refused("check", "e.json", "--section", "Side")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
def test_a_terminal_sees_the_progress_and_then_only_the_report(rondel):
    played(rondel, 6, 1)
    # The round is held up until the test has seen the line.
    held = (
        "import cli.main, domain.fide.checking as c; work = c.finding;"
        "c.finding = lambda one: (input(), work(one))[1]; cli.main.main()"
    )
    with Terminal("check", "e.json", command=[sys.executable, "-c", held]) as terminal:
        terminal.wait_for("Round 1: checking with gacrux (1 of 1), ")
        terminal.send("\r")
        assert terminal.wait_for_exit() == 0
        assert terminal.lines()[1].startswith("Chess Swiss · Check of the pairings")
