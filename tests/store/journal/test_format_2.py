"""Files of format 2 must open, whole, for good. Never regenerate the samples or their expected values."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.store.journal.frozen import broken_fields, holds, stored_fields
from tests.terminal import ROOT

SAMPLES = ROOT / "tests" / "format-2"
EXPECTED = json.loads(SAMPLES.with_name("format-2-expected.json").read_text(encoding="utf-8"))

#: The fields that the translation to format 3 rewrites.
TRANSLATED = re.compile(
    r".*\.(head_to_head_needs_all|tells_byes|entered_ratings|source\.(entries|digest|last_entry))"
    r"|.*\[paired\]\.matches\.(games.*|award|team_result|ended|named)"
)


@pytest.fixture(autouse=True)
def club(tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("event", EXPECTED["events"])
def test_an_event_of_every_kind_gives_what_it_gave(rondel, event):
    for report, expected in EXPECTED["events"][event].items():
        holds(rondel.show(*report.split(), event=event), expected)
    assert Path(event).read_bytes() == (SAMPLES / event).read_bytes()


def test_the_club_gives_what_it_gave_and_needs_no_mending(rondel):
    for report, expected in EXPECTED["club"].items():
        holds(rondel.json("club", "show", ".", *report.split(), "--as-of", "2026-08-01"), expected)
    assert Path("club.json").read_bytes() == (SAMPLES / "club.json").read_bytes()


@pytest.mark.parametrize("event", EXPECTED["in play"])
def test_an_event_in_play_takes_a_result_and_undoes_what_came_before(rondel, event):
    def states():
        return [match["state"] for match in rondel.show("pairings", "--round", "all", event=event)]

    before = states()
    ready = next(match for match in rondel.show("pairings", event=event) if match["state"] == "ready")
    rondel("result", event, ready["match"], "1-0f")
    assert states().count("done") > before.count("done")
    rondel("undo", event, "--yes")
    assert states() == before
    rondel("undo", event, "--yes")


def test_no_stored_field_has_gone_or_changed_its_default():
    """Defaults are left out of files, so a new one would change what old files say."""
    now, then = (
        {name: default for name, default in fields.items() if not TRANSLATED.fullmatch(name)}
        for fields in (stored_fields(), EXPECTED["fields"])
    )
    assert broken_fields(now, then) == []


def test_the_samples_hold_every_kind_of_fact_and_format():
    held = "".join(path.read_text(encoding="ascii") for path in SAMPLES.iterdir())
    kinds = {kind for name in EXPECTED["fields"] for kind in re.findall(r"\[(.*?)\]", name)}
    assert len(kinds) > 50
    defaults_left_out = ["everyone"]
    assert [kind for kind in kinds if f':"{kind}"' not in held] == defaults_left_out
