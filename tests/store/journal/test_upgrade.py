"""The first write to a file of format 1 or 2, and getting such a file back from the backups of its own time.

`format-1-backed-up` is a club as release 1 left it, and `format-2-from-1` the same after release 2 worked in it.
Never regenerate either.
"""

import json
import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from domain.money import dues
from store.journal.kinds import ClubFile, EventFile
from tests.terminal import ROOT

SMALL = ["format-1-backed-up", "format-2-from-1"]


def unpack(sample):
    """Gives the names of its events."""
    shutil.copytree(ROOT / "tests" / sample, ".", dirs_exist_ok=True)
    return sorted(path.name for path in Path().glob("*.json") if path.name != "club.json")


def format_of(name):
    return json.loads(Path(name).read_text())["rondel"]["1"]["format"]


def touch(rondel, name):
    """Upgrades a file by an action that changes nothing else."""
    if name == "club.json":
        return rondel("club", "set", ".", "name=Upgraded")
    return rondel("announce", name, "Upgraded")


def shown(rondel, name):
    if name == "club.json":
        return [rondel.json("club", "show", ".", "ratings", "--game", game) for game in ("backgammon", "chess")]
    return [rondel.show(report, "--round", "all", event=name) for report in ("players", "pairings", "standings")]


def postings(rondel):
    """After the club has been opened, which is when it catches up with the files."""
    rondel("club", "show", ".", "ratings")
    posted = ClubFile.open(Path("club.json")).state.postings
    # An open season enters the list with its next change, which the tests of seasons cover.
    return {key: posting for key, posting in posted.items() if not posting.is_open}


def owns_its_posting(rondel, event):
    before = shown(rondel, "club.json")
    said = rondel("reopen", event) + rondel("close", event, "--yes")
    return "Withdrew" in said and "Posted" in said and "copy" not in said and shown(rondel, "club.json") == before


@pytest.mark.parametrize("club_first", [False, True])
@pytest.mark.parametrize("sample", ["format-1", "format-2", "format-2-from-1"])
def test_upgrading_every_file_keeps_the_originals_and_moves_nothing(rondel, monkeypatch, sample, club_first):
    monkeypatch.setattr("os.fsync", lambda _: None)
    events = unpack(sample)
    names = ["club.json", *events] if club_first else [*events, "club.json"]
    originals, format = {Path(name).read_bytes() for name in names}, format_of("club.json")
    posted = postings(rondel)
    for name in names:
        before = shown(rondel, name)
        assert "copy" not in touch(rondel, name)
        assert (format_of(name), shown(rondel, name), postings(rondel)) == (3, before, posted)
    assert {path.read_bytes() for path in Path("backups").glob(f"*/format-{format}.json")} == originals


@pytest.mark.parametrize("upgraded", [[], ["club.json"], ["monday.json", "friday.json"]])
@pytest.mark.parametrize("sample", SMALL)
def test_an_old_posting_stays_its_events_own_and_is_rated_as_it_was(rondel, sample, upgraded):
    events = unpack(sample)
    for name in upgraded:
        touch(rondel, name)
    assert all(owns_its_posting(rondel, event) for event in events * 2)
    chess = rondel.json("club", "show", ".", "ratings", "--game", "chess")
    assert sorted(row["rating"] for row in chess) == [1390, 1400, 1400, 1410]


@pytest.mark.parametrize("sample", SMALL)
def test_an_old_event_that_was_reopened_away_from_its_club_withdraws_its_posting(rondel, sample):
    unpack(sample)
    Path("laptop").mkdir()
    shutil.copy("friday.json", "laptop")
    rondel("reopen", "laptop/friday.json")
    shutil.copy("laptop/friday.json", ".")
    assert [posting.name for posting in postings(rondel).values()] == ["Monday"]


@pytest.mark.parametrize("sample", SMALL)
def test_a_copy_of_an_old_event_cannot_post_its_results_again(rondel, sample):
    unpack(sample)
    posted = postings(rondel)
    shutil.copy("friday.json", "saturday.json")
    assert "is a copy" in rondel("reopen", "saturday.json")
    rondel("set", "saturday.json", "date=2026-03-07")
    assert "reopen friday.json" in rondel.refused("close", "saturday.json", "--yes")
    assert postings(rondel) == posted
    assert owns_its_posting(rondel, "friday.json")


@pytest.mark.parametrize("sample", SMALL)
def test_an_old_version_from_before_the_close_withdraws_nothing(rondel, sample):
    unpack(sample)
    posted = postings(rondel)
    shutil.copy(min(Path("backups/friday").iterdir()), "friday.json")
    assert "The club keeps Friday" in rondel("club", "show", ".", "ratings")
    assert postings(rondel) == posted


@pytest.mark.parametrize("sample", SMALL)
def test_undo_reaches_across_the_upgrade_to_the_start_and_redo_back(rondel, sample):
    unpack(sample)
    before = shown(rondel, "friday.json"), shown(rondel, "club.json")
    while rondel.status("undo", "friday.json", "--yes") == 0:
        pass
    assert (rondel.show("players", event="friday.json"), len(postings(rondel))) == ([], 1)
    while rondel.status("redo", "friday.json", "--yes") == 0:
        pass
    assert (shown(rondel, "friday.json"), shown(rondel, "club.json")) == before


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
def test_undo_reaches_across_a_clubs_upgrade(rondel, sample):
    unpack(sample)
    old = ClubFile.open(Path("club.json")).journal
    latest = old.entry(old.to_undo(None)).text
    assert f"Undid: {latest}" in rondel("club", "undo", ".", "--yes")
    assert f"Redid: {latest}" in rondel("club", "redo", ".", "--yes")
    assert format_of("club.json") == 3


@pytest.mark.parametrize("name", ["friday.json", "club.json"])
@pytest.mark.parametrize("sample", SMALL)
def test_a_kill_at_any_step_of_the_upgrade_loses_nothing(rondel, monkeypatch, tmp_path, sample, name):
    """The folder is copied as it stands at each call that makes something durable, which is what a kill leaves."""
    (tmp_path / "club").mkdir()
    monkeypatch.chdir(tmp_path / "club")
    unpack(sample)
    original, format = Path(name).read_bytes(), format_of(name)
    before, steps = (shown(rondel, name), postings(rondel)), count()

    def copying(real):
        def call(*arguments):
            shutil.copytree(".", tmp_path / f"left {next(steps)}", ignore=shutil.ignore_patterns("*.lock"))
            return real(*arguments)

        return call

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", copying(os.fsync))
        touch(rondel, name)
    formats = set()
    for left in tmp_path.glob("left *"):
        monkeypatch.chdir(left)
        formats.add(format_of(name))
        assert (shown(rondel, name), postings(rondel)) == before
        rondel("club", "add", ".", "Eva Holm") if name == "club.json" else rondel("announce", name, "Once more")
        assert original in [path.read_bytes() for path in Path("backups").glob(f"*/format-{format}.json")]
    assert formats == {format, 3}


MISHAPS = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: os.truncate(path, path.stat().st_size - 30),
    "start zeroed": lambda path: path.write_bytes(bytes(600) + path.read_bytes()[600:]),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("name", ["monday.json", "friday.json", "club.json"])
@pytest.mark.parametrize("sample", SMALL)
def test_an_old_file_comes_back_from_the_backups_of_its_time(rondel, sample, name, mishap):
    unpack(sample)
    before, posted = [shown(rondel, one) for one in (name, "club.json")], postings(rondel)
    MISHAPS[mishap](Path(name))
    assert "Posted" not in rondel("restore", name, "--yes").rpartition("Wrote")[2]
    assert [shown(rondel, one) for one in (name, "club.json")] == before
    assert name == "club.json" or postings(rondel) == posted
    assert owns_its_posting(rondel, "friday.json")


@pytest.mark.parametrize("sample", SMALL)
def test_an_old_file_without_backups_gives_what_can_be_read_of_it(rondel, sample):
    unpack(sample)
    before, posted = shown(rondel, "friday.json"), postings(rondel)
    shutil.rmtree("backups")
    os.truncate("friday.json", Path("friday.json").stat().st_size - 2)
    assert "It lacks nothing." in rondel("restore", "friday.json", "--yes")
    assert (shown(rondel, "friday.json"), postings(rondel)) == (before, posted)


@pytest.mark.parametrize("sample", SMALL)
def test_the_original_put_back_after_the_upgrade_is_offered_what_it_lacks(rondel, sample):
    unpack(sample)
    original, posted = Path("friday.json").read_bytes(), postings(rondel)
    touch(rondel, "friday.json")
    Path("friday.json").write_bytes(original)
    assert "lacks the last 1 action" in rondel("restore", "friday.json", "--yes")
    assert postings(rondel) == posted


def test_a_file_has_the_same_entries_whether_or_not_it_went_through_format_2():
    straight, by_way_of_2 = (EventFile.open(ROOT / "tests" / one / "monday.json").journal.entries for one in SMALL)
    assert by_way_of_2[: len(straight)] == straight


def test_what_was_stored_for_old_behaviour_is_gone_after_the_upgrade(rondel):
    unpack("format-2-from-1")
    assert "tiebreaks=BH, SB\n" in rondel("set", "monday.json")
    rondel("reopen", "monday.json")
    rondel("unpair", "monday.json", "--yes")
    rondel("set", "monday.json", "games=2")
    rondel("pair", "monday.json", "--yes")
    rondel.play("1,1", event="monday.json")
    assert [row["points"] for row in rondel.show("standings", event="monday.json")] == [2, 2, 0, 0]
    assert "head_to_head_needs_all" not in Path("monday.json").read_text()


def test_an_old_refund_and_old_winners_who_drop_hold_for_that_event_only(rondel):
    unpack("format-2-from-1")
    said = rondel("new", "next.json", "--like", "friday.json", "--with-players")
    assert "The usual fee holds again for Ada Lind." in said
    assert [dues.due(EventFile.open(Path(name)).state, 1) for name in ("friday.json", "next.json")] == [6000, 10000]
    assert "winners_drop=yes" in rondel("set", "friday.json")
    assert "winners_drop=no" in rondel("set", "next.json")


@pytest.mark.parametrize("sample", SMALL)
def test_a_name_can_be_erased_from_every_file_and_all_postings_are_still_recognised(rondel, sample):
    events = unpack(sample)
    rondel.event("backgammon", ["Ada Lind", "Bo Berg"], "--rounds", 1, "--name", "Ada Lind Cup")
    rondel.play_out()
    for name in (*events, "club.json"):
        touch(rondel, name)
    for path in Path().glob("*.json"):
        path.write_bytes(path.read_bytes().replace(b"Ada Lind", b"Former member 1"))
    shutil.rmtree("backups")
    erased = Path("club.json").read_bytes()
    for event in (*events, "e.json"):
        touch(rondel, event)
    assert (len(postings(rondel)), Path("club.json").read_bytes()) == (3, erased)
    assert all(owns_its_posting(rondel, event) for event in (*events, "e.json"))


def test_entries_that_are_read_from_a_file_without_a_header_are_never_taken_for_another_formats(rondel):
    unpack("format-2-from-1")
    entries = EventFile.open(Path("friday.json")).journal.entries
    max(Path("backups").glob("*/*_friday.json")).unlink()
    MISHAPS["start zeroed"](Path("friday.json"))
    assert "5 later actions that can still be read" in rondel("restore", "friday.json", "--yes")
    assert EventFile.open(Path("friday.json")).journal.entries == entries
    assert owns_its_posting(rondel, "friday.json")
