"""Files of format 3 must open, whole, for good. Never regenerate the samples or their expected values.

The sample is a club on Saturday 6 March 2027, with its running backups. Its cup is closed, its league is in
mid-season, and its congress is in play. What is due depends on the time, so the tests stop the clock on that day.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.store.journal.frozen import broken_fields, holds, stored_fields
from tests.terminal import ROOT

SAMPLES = ROOT / "tests" / "format-3"
EXPECTED = json.loads(SAMPLES.with_name("format-3-expected.json").read_text(encoding="utf-8"))
FORMAT_2 = json.loads(SAMPLES.with_name("format-2-expected.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def club(tmp_path, saturday):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)


def gives_what_it_gave(rondel, name):
    if name == "club.json":
        for report, expected in EXPECTED["club"].items():
            holds(rondel.json("club", "show", ".", *report.split()), expected)
    else:
        for report, expected in EXPECTED["events"][name].items():
            holds(rondel.show(*report.split(), event=name), expected)


@pytest.mark.parametrize("name", ["club.json", *EXPECTED["events"]])
def test_a_file_gives_what_it_gave_and_needs_no_mending(rondel, name):
    gives_what_it_gave(rondel, name)
    assert Path(name).read_bytes() == (SAMPLES / name).read_bytes()


@pytest.mark.parametrize("name", ["club.json", *EXPECTED["events"]])
def test_a_deleted_file_comes_back_from_its_running_backup(rondel, name):
    Path(name).unlink()
    rondel("restore", name, "--yes")
    gives_what_it_gave(rondel, name)


def test_the_languages_and_the_choices_of_privacy_are_kept(rondel):
    assert {"name=Harbour", "language=nb", "plays=both", "dues=300"} <= {*rondel("club", "set", ".").splitlines()}
    assert {"language=sv", "page=congress.html"} <= {*rondel("set", "congress.json").splitlines()}
    rondel("announce", "congress.json", "Round 2 has begun")
    page = Path("congress.html").read_text(encoding="utf-8")
    child_who_may_be_named, other_child, adult_who_opted_out = "Mette Bøe", "Pia Strand", "Sadykov"
    assert child_who_may_be_named in page
    assert other_child not in page
    assert adult_who_opted_out not in page


def test_the_congress_remembers_its_entry_list(rondel):
    """The same rows again bring back neither the refunded payments nor the player who withdrew."""
    rows = [
        "Name,Rating,Born,Section,Paid",
        "Ingrid Aas,2105,1991,Open,yes",
        "Timur Sadykov,1987,1968,Open,yes",
        "Mette Bøe,1855,2014,Open,yes",
        "Åke Lind,1766,1955,Open,yes",
        "Nino Beridze,1702,2001,Open,yes",
        "Solveig Berg,1600,,Backgammon,yes",
        "Jonas Vik,1550,,Backgammon,yes",
        "Lea Moen,1500,,Backgammon,",
        "Pia Strand,1450,2015,Backgammon,yes",
    ]
    Path("entries.csv").write_text("\n".join(rows), encoding="utf-8")
    rondel("import", "congress.json", "entries.csv")
    gives_what_it_gave(rondel, "congress.json")


def test_the_season_rates_a_further_result_and_undoes_it(rondel):
    def rated_games():
        return len(rondel.json("club", "show", ".", "matches", "--game", "chess"))

    assert rated_games() == 6
    rondel("result", "league.json", "3.1", "1,0", "--date", "2027-03-05")
    assert rated_games() == 8
    rondel("undo", "league.json", "--yes")
    assert rated_games() == 6
    gives_what_it_gave(rondel, "league.json")


@pytest.mark.parametrize("event", EXPECTED["events"])
def test_an_event_can_be_undone_to_its_start_and_redone(rondel, event):
    while rondel.status("undo", event, "--yes") == 0:
        pass
    assert rondel.show("players", event=event) == []
    while rondel.status("redo", event, "--yes") == 0:
        pass
    gives_what_it_gave(rondel, event)


def test_no_stored_field_has_gone_or_changed_its_default():
    """Defaults are left out of files, so a new one would change what old files say."""
    assert broken_fields(stored_fields(), EXPECTED["fields"]) == []


def test_the_samples_hold_every_kind_of_fact_that_format_3_added():
    def kinds(fields):
        return {kind for name in fields for kind in re.findall(r"\[(.*?)\]", name)}

    held = "".join(path.read_text(encoding="ascii") for path in SAMPLES.glob("*.json"))
    added = kinds(EXPECTED["fields"]) - kinds(FORMAT_2["fields"])
    assert len(added) == 6
    assert [kind for kind in added if f':"{kind}"' not in held] == []
