"""Backups follow what a file holds, whatever its name and whatever the clock says."""

import datetime as dt
import json
import os
import shutil
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import time_machine

from desk.event import EventDesk
from store import disk
from store.journal import backups, folder
from tests.pilot import desk_at
from tests.terminal import ROOT


def names(rondel, event):
    return [row["name"] for row in rondel.show("players", event=event)]


def paired(rondel, event, name):
    rondel.event("narde", [f"{name} {number}" for number in "ABCD"], "--rounds", 3, "--name", name, event=event)
    rondel("pair", event)


def test_a_clock_that_is_set_back_costs_no_backup(rondel, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    paired(rondel, "e.json", "Monday")
    with time_machine.travel(dt.datetime(2001, 1, 1, tzinfo=dt.UTC)):
        rondel.play_out()
    Path("e.json").write_bytes(b"")
    assert "Closed" in rondel("restore", "e.json", "--yes")


@pytest.mark.parametrize("left", [0, 300])
@pytest.mark.parametrize("saved_since", [False, True])
def test_backups_follow_a_rename(rondel, left, saved_since):
    paired(rondel, "other.json", "Tuesday")
    paired(rondel, "e.json", "Monday")
    Path("e.json").rename("week 10.json")
    if saved_since:
        rondel("announce", "week 10.json", "Hello")
    os.truncate("week 10.json", left)
    assert "backup of Monday" in rondel("restore", "week 10.json", "--yes")
    assert names(rondel, "week 10.json")[0] == "Monday A"


@pytest.mark.parametrize("reused_by", ["a new event", "a rename"])
def test_a_reused_name_never_brings_back_the_event_that_had_it(rondel, reused_by):
    paired(rondel, "e.json", "Monday")
    Path("e.json").rename("old.json")
    paired(rondel, "e.json" if reused_by == "a new event" else "next.json", "Tuesday")
    if reused_by == "a rename":
        Path("next.json").rename("e.json")
    Path("e.json").write_bytes(b"")
    assert "backup of Tuesday" in rondel("restore", "e.json", "--yes")


def test_where_nothing_tells_which_event_a_file_held_the_candidates_are_named(rondel):
    for name in ("Monday", "Tuesday"):
        paired(rondel, f"{name}.json", name)
        Path(f"{name}.json").replace("e.json")
    Path("e.json").write_bytes(b"")
    said = rondel.refused("restore", "e.json", "--yes")
    assert "Monday (Monday.json)" in said and "Tuesday (Tuesday.json)" in said


@pytest.mark.parametrize(("name", "left"), [("e.json", 0), ("renamed.json", 200)])
def test_the_backups_of_release_1_are_still_found(rondel, name, left):
    stored = (ROOT / "tests" / "format-1" / "2026-05-01-narde.json").read_bytes()
    Path("backups/e").mkdir(parents=True)
    Path("backups/e/20260501-190000-000000.json").write_bytes(stored)
    Path(name).write_bytes(stored[:left])
    rondel("restore", name, "--yes")
    assert rondel.show("standings", event=name) == rondel.show(
        "standings", event="backups/e/20260501-190000-000000.json"
    )


@pytest.fixture
def club(rondel):
    rondel("club", "init", ".", "--name", "Harbour")
    Path("log.csv").write_text("date,winner,loser,length\n2026-01-05,Ada Lind,Bo Berg,7\n")
    rondel("club", "import-matches", ".", "log.csv", "--yes")
    rondel("club", "add", ".", "Eva Holm")
    return rondel.json("club", "show", ".", "members")


def test_a_damaged_club_comes_back_whole(rondel, club):
    Path("club.json").write_bytes(b"")
    rondel("restore", "club.json", "--yes")
    assert rondel.json("club", "show", ".", "members") == club != []


async def test_a_deleted_club_is_offered_back_and_never_replaced_by_an_empty_one(rondel, club):
    Path("club.json").unlink()
    assert "rondel restore" in rondel.refused("club", "show", ".", "ratings")
    assert "rondel restore" in rondel.refused("club", "init", ".")
    async with desk_at(".", "home") as desk:
        await desk.keys("n", "enter", "enter", "escape", "escape", "c")
        await desk.sees("club.json is gone", "backup of Harbour", "Eva Holm")
        assert not Path("club.json").exists()
        await desk.keys("y")
        await desk.sees("Ada Lind")
    assert rondel.json("club", "show", ".", "members") == club


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid(), reason="needs the right to choose any group")
def test_a_folder_that_a_group_shares_stays_shared(rondel):
    Path("shared").mkdir()
    os.chown("shared", -1, 4242)
    os.chmod("shared", 0o770)
    mask = os.umask(0o077)
    try:
        paired(rondel, "shared/e.json", "Monday")
    finally:
        os.umask(mask)
    for path in Path("shared").rglob("*"):
        found = path.stat()
        if path.suffix == ".lock":
            assert stat.S_IMODE(found.st_mode) == 0o666
        else:
            assert (found.st_gid, stat.S_IMODE(found.st_mode)) == (4242, 0o770 if path.is_dir() else 0o660), path


def test_on_macos_a_save_goes_past_the_drives_cache(monkeypatch):
    asked = []
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, request: asked.append(request))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    disk.write_bytes(Path("e.json"), b"{}")
    # The file, and then its folder, which Windows cannot open.
    assert asked == ([51] if sys.platform == "win32" else [51, 51])


def test_a_name_that_is_too_long_is_refused_by_every_command(rondel):
    paired(rondel, "e.json", "Monday")
    long = "x" * 300
    commands = [
        ("new", f"{long}.json", "--preset", "narde"),
        ("show", f"{long}.json", "players"),
        ("show", "e.json", "players", "-o", f"{long}.txt"),
        ("import", "e.json", f"{long}.csv"),
        ("restore", f"{long}.json"),
        ("open", f"{long}.json"),
        ("club", "init", long),
        ("club", "show", long, "ratings"),
    ]
    for command in commands:
        assert "too long" in rondel.refused(*command)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes a long name for missing")
def test_a_file_that_the_system_will_not_look_for_is_not_taken_for_missing():
    Path("here.json").touch()
    assert disk.is_there(Path("here.json"))
    assert not disk.is_there(Path("gone.json"))
    assert not disk.is_there(Path("here.json/below"))
    with pytest.raises(OSError, match="too long"):
        disk.is_there(Path("x" * 300))


def test_a_file_with_sorted_keys_is_listed_and_posted(rondel):
    paired(rondel, "e.json", "Monday")
    rondel.play_out()
    Path("club").mkdir()
    rondel("club", "init", "club")
    Path("club/e.json").write_text(json.dumps(json.loads(Path("e.json").read_text()), sort_keys=True, indent=2))
    shutil.copy("list.csv", "club/other.json")
    assert [event.name for event in folder.events(Path("club"))] == ["Monday"]
    assert "Posted Monday" in rondel("club", "show", "club", "ratings")


def journal_of(name):
    return json.loads(Path(name).read_text())["journal"]


def without_the_last_entries(path):
    tables = json.loads(path.read_text())
    tables["journal"] = dict(list(tables["journal"].items())[:-3])
    path.write_text(json.dumps(tables))


MISHAPS = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "emptied by TinyDB": lambda path: path.write_bytes(b"{}"),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "shortened": without_the_last_entries,
    "altered": lambda path: path.write_bytes(path.read_bytes().replace(b'"result":"1-0"', b'"result":"0-1"', 1)),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("preset", ["round-robin", "knockout", "chess-swiss"])
def test_every_action_that_was_shown_as_saved_comes_back(rondel, preset, mishap):
    rondel.event(preset, 8, "--set", "fee=100")
    rondel("pair", "e.json")
    while rondel.play():
        rondel("pay", "e.json", "1", "10")
    rondel("undo", "e.json")
    saved = journal_of("e.json")
    MISHAPS[mishap](Path("e.json"))
    assert "It lacks nothing." in rondel("restore", "e.json", "--yes")
    assert journal_of("e.json") == saved
    assert "is not damaged" in rondel.refused("restore", "e.json")


def test_a_running_backup_that_was_torn_or_deleted_is_whole_again_after_the_next_action(rondel):
    paired(rondel, "e.json", "Monday")
    (running,) = Path("backups").glob("*/*.lines")
    for mishap in (lambda: os.truncate(running, running.stat().st_size - 9), lambda: shutil.rmtree("backups")):
        mishap()
        assert "version" not in rondel("announce", "e.json", f"After {mishap}")
        saved = journal_of("e.json")
        Path("e.json").unlink()
        rondel("restore", "e.json", "--yes")
        assert journal_of("e.json") == saved


def test_a_damaged_line_of_the_running_backup_is_made_good_from_a_whole_copy(rondel):
    paired(rondel, "e.json", "Monday")
    rondel.play()
    saved, (running,) = journal_of("e.json"), Path("backups").glob("*/*.lines")
    running.write_bytes(running.read_bytes().replace(b"Monday A", b"Monday X", 1))
    Path("e.json").unlink()
    rondel("restore", "e.json", "--yes")
    assert journal_of("e.json") == saved


def test_what_an_older_copy_lacks_is_offered_and_is_kept_if_play_goes_on_without_it(rondel):
    paired(rondel, "e.json", "Monday")
    older = Path("e.json").read_bytes()
    rondel.play()
    later = rondel.show("pairings")
    Path("e.json").write_bytes(older)
    assert "e.json lacks the last 1 action." in rondel.refused("restore", "e.json")
    kept = rondel("announce", "e.json", "Hello").partition("It is kept as ")[2].strip().removesuffix(".")
    assert rondel.show("pairings", event=kept) == later
    saved = journal_of("e.json")
    Path("e.json").unlink()
    rondel("restore", "e.json", "--yes")
    assert journal_of("e.json") == saved


async def test_the_screens_offer_what_an_older_copy_lacks(rondel):
    paired(rondel, "e.json", "Monday")
    older = Path("e.json").read_bytes()
    rondel.play()
    Path("e.json").write_bytes(older)
    async with desk_at("e.json") as desk:
        await desk.sees("0/2 in", "its backup has later actions. W brings them back.")
        await desk.keys("W")
        await desk.sees("e.json lacks the last 1 action.")
        await desk.keys("y")
        await desk.sees("2/2 in")


async def test_the_home_screen_brings_back_a_deleted_event_whose_name_was_used_again(rondel):
    paired(rondel, "e.json", "Monday")
    rondel.play()
    Path("e.json").unlink()
    paired(rondel, "e.json", "Tuesday")
    async with desk_at(".", "home") as desk:
        await desk.keys("r", "enter")
        await desk.sees("The backup of Monday", "It lacks nothing.")
        await desk.keys("y")
        await desk.sees("Monday", "2/2 in")
        await desk.keys("escape", "r")
        await desk.sees("still has its file")
    assert names(rondel, "e.json")[0] == "Tuesday A"


def test_writing_the_file_again_from_a_screen_keeps_what_another_desk_had_just_saved(rondel):
    paired(rondel, "e.json", "Monday")
    desk = EventDesk.open(Path("e.json"))
    rondel.play()
    saved = journal_of("e.json")
    Path("e.json").unlink()
    desk.rewrite()
    assert journal_of("e.json") == saved
