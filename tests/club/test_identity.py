"""Copied, renamed, deleted and restored files: the club loses no closed event unasked, and holds none twice."""

import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from desk.event import EventDesk
from desk.table import operation
from domain.basics.refusal import Refusal
from store.journal.kinds import ClubFile
from tests.conftest import FULL
from tests.pilot import desk_at
from tests.terminal import ROOT


@pytest.fixture
def monday(rondel):
    rondel("club", "init", ".")
    rondel.event("backgammon", 4, "--rounds", 1, "--name", "Monday", "--date", "2026-03-02", event="mon.json")
    rondel("set", "mon.json", "rated=yes")


def held(rondel):
    """After the club has been opened, which is when it catches up with the files."""
    rondel("club", "show", ".", "ratings")
    return sorted((one.name, len(one.matches)) for one in ClubFile.open(Path("club.json")).state.postings.values())


def make_it_tuesday(rondel, event="tue.json"):
    return rondel("set", event, "name=Tuesday", "date=2026-03-03")


@pytest.mark.parametrize("first", ["mon.json", "tue.json"])
def test_a_copy_made_before_play_is_an_event_of_its_own(rondel, monday, first):
    shutil.copy("mon.json", "tue.json")
    if first == "mon.json":
        rondel.play_out("mon.json")
    assert "tue.json is a copy" in make_it_tuesday(rondel)
    rondel.play_out("tue.json")
    if first == "tue.json":
        rondel.play_out("mon.json")
    assert held(rondel) == [("Monday", 2), ("Tuesday", 2)]


@pytest.mark.parametrize("name", ["tue.json", "mon.json"])
def test_a_copy_is_its_own_even_when_the_original_is_gone(rondel, monday, name):
    blank = Path("mon.json").read_bytes()
    rondel.play_out("mon.json")
    Path("mon.json").unlink()
    Path(name).write_bytes(blank)
    make_it_tuesday(rondel, name)
    rondel.play_out(name)
    assert held(rondel) == [("Monday", 2), ("Tuesday", 2)]


@pytest.mark.parametrize("reopening", ["reopen", "undo"])
def test_reusing_a_copy_of_a_closed_event_leaves_the_original_alone(rondel, monday, reopening):
    rondel.play_out("mon.json")
    shutil.copy("mon.json", "tue.json")
    rondel(reopening, "tue.json", "--yes")
    make_it_tuesday(rondel)
    assert held(rondel) == [("Monday", 2)]
    assert "reopen mon.json" in rondel.refused("close", "tue.json", "--yes")
    rondel("unpair", "tue.json", "--yes")
    rondel.play_out("tue.json")
    assert held(rondel) == [("Monday", 2), ("Tuesday", 2)]


def test_a_closed_copy_is_never_posted(rondel, monday):
    rondel.play_out("mon.json")
    shutil.copy("mon.json", "tue.json")
    make_it_tuesday(rondel)
    assert held(rondel) == [("Monday", 2)]
    rondel("reopen", "mon.json")
    assert held(rondel) == []


def test_a_renamed_file_is_the_same_event(rondel, monday):
    rondel.play_out("mon.json")
    Path("mon.json").rename("week 10.json")
    assert "Withdrew" in rondel("reopen", "week 10.json")
    rondel("close", "week 10.json")
    assert held(rondel) == [("Monday", 2)]


@pytest.mark.parametrize("forked", ["before the close", "after the close"])
def test_a_stale_conflicted_copy_is_named_and_withdraws_nothing(rondel, monday, forked):
    Path("laptop").mkdir()
    shutil.copy("mon.json", "laptop")
    rondel.play_out("mon.json")
    if forked == "after the close":
        shutil.copy("mon.json", "laptop")
        rondel("reopen", "laptop/mon.json")
    for number in range(9):
        rondel("announce", "laptop/mon.json", number)
    shutil.copy("laptop/mon.json", "mon (conflicted copy).json")
    assert "mon (conflicted copy).json and mon.json are copies" in rondel("club", "show", ".", "ratings")
    assert held(rondel) == [("Monday", 2)]


def test_an_older_version_replaces_the_posting_only_when_asked(rondel, monday):
    rondel("pair", "mon.json")
    older = Path("mon.json").read_bytes()
    rondel.play_out("mon.json")
    Path("mon.json").write_bytes(older)
    assert "The club keeps Monday" in rondel("club", "show", ".", "ratings")
    rondel("result", "mon.json", 1, "0-1", 2, "1-0f")
    assert "Replace it?" in rondel.refused("close", "mon.json")
    assert held(rondel) == [("Monday", 2)]
    rondel("close", "mon.json", "--yes")
    assert held(rondel) == [("Monday", 1)]


def test_a_result_cannot_be_undone_from_under_another_desks_close(rondel, monday):
    rondel("pair", "mon.json")
    desk = EventDesk.open(Path("mon.json"), "another")
    desk.act(operation("rounds.result", entered=[(1, "1-0"), (2, "0-1")]))
    rondel("close", "mon.json")
    with pytest.raises(Refusal, match="later work depends on it: the event is closed"):
        desk.undo()


def test_nothing_is_posted_to_an_older_copy_of_the_club_so_its_later_actions_come_back(rondel, monday):
    older = Path("club.json").read_bytes()
    rondel.play_out("mon.json")
    rondel("club", "add", ".", "Ada Lind")
    Path("club.json").write_bytes(older)
    assert "club.json is an older copy" in rondel("club", "show", ".", "members")
    assert Path("club.json").read_bytes() == older
    rondel("restore", "club.json", "--yes")
    assert "Ada Lind" in rondel("club", "show", ".", "members")
    assert held(rondel) == [("Monday", 2)]


def test_a_name_that_is_corrected_after_the_close_reaches_the_club_also_from_another_folder(rondel, monday):
    def entered():
        held(rondel)
        (posting,) = ClubFile.open(Path("club.json")).state.postings.values()
        return {placing.name for placing in posting.entrants}

    rondel.play_out("mon.json")
    assert "Posted" not in rondel("announce", "mon.json", "Well played")
    assert "Posted" in rondel("edit", "mon.json", 1, "name=Ada Lind")
    Path("laptop").mkdir()
    shutil.copy("mon.json", "laptop")
    rondel("undo", "laptop/mon.json", "--yes")
    rondel("edit", "laptop/mon.json", 1, "name=Ada Lund")
    assert "Ada Lind" in entered()
    shutil.copy("laptop/mon.json", ".")
    assert "Ada Lund" in entered()


@pytest.mark.parametrize("mishap", ["deleted", "older"])
def test_a_closed_event_that_is_restored_is_not_posted_again(rondel, monday, mishap):
    older = Path("mon.json").read_bytes()
    rondel.play_out("mon.json")
    rondel("announce", "mon.json", "Well played")
    club = Path("club.json").read_bytes()
    Path("mon.json").unlink() if mishap == "deleted" else Path("mon.json").write_bytes(older)
    rondel("restore", "mon.json", "--yes")
    assert (held(rondel), Path("club.json").read_bytes()) == ([("Monday", 2)], club)


def test_a_copy_of_a_format_1_event_leaves_its_posting_alone(rondel):
    shutil.copytree(ROOT / "tests" / "format-1", ".", dirs_exist_ok=True)
    before = held(rondel)
    shutil.copy("2026-05-07-cup-evening.json", "tue.json")
    rondel("reopen", "tue.json")
    make_it_tuesday(rondel)
    assert "reopen 2026-05-07-cup-evening.json" in rondel.refused("close", "tue.json")
    assert held(rondel) == before
    rondel("reopen", "2026-05-07-cup-evening.json")
    assert len(held(rondel)) == len(before) - 1


async def test_the_screens_say_that_a_copy_has_become_its_own(rondel, monday):
    shutil.copy("mon.json", "tue.json")
    async with desk_at("tue.json") as desk:
        await desk.keys("aLeo Vik\n", "escape", "l")
        await desk.sees("tue.json is a copy", "Entered Leo Vik")


class Shuffler:
    """Every play has two players of its own, so the ledger itself tells which plays it holds, and how often."""

    def __init__(self, rondel, lot):
        self.rondel, self.lot = rondel, lot
        self.names = [f"{letter}.json" for letter in "abcd"]
        self.plays, self.drawer = 0, []
        #: The plays that the organiser has closed, and has not asked to have withdrawn or replaced.
        self.kept = set()

    def ledger(self):
        self.rondel("club", "show", ".", "ratings")
        club = ClubFile.open(Path("club.json")).state
        return Counter(
            placing.name for one in club.postings.values() for placing in one.entrants if "Ada" in placing.name
        )

    def play_in(self, name):
        matches = self.rondel.show("pairings", event=name) if self.rondel.status("show", name, "pairings") == 0 else []
        seated = [match[seat] for match in matches if match["result"] for seat in ("first_name", "second_name")]
        return {player for player in seated if "Ada" in player}

    def new_play(self, name):
        rondel = self.rondel
        self.plays += 1
        if not Path(name).exists():
            rondel("new", name, "--preset", "backgammon", "--rounds", 1)
        if rondel.status("show", name, "players") or rondel.show("sections", event=name)[0]["state"] == "closed":
            return
        if self.lot.random() < 0.3:
            self.drawer.append(Path(name).read_bytes())
        rondel.status("unpair", name, "--yes")
        for player in rondel.show("players", event=name):
            rondel("remove", name, player["player"])
        rondel("set", name, f"name=Week {self.plays}")
        for player in ("Ada", "Bo"):
            rondel("add", name, f"{player} {self.plays}x")
        rondel("pair", name)
        rondel.play(event=name)
        if self.lot.random() < 0.6:
            self.close(name)

    def close(self, name):
        if self.rondel.status("close", name) == 0:
            self.kept |= self.play_in(name)
        elif "Replace it?" in self.rondel.err:
            before = set(self.ledger())
            self.rondel("close", name, "--yes")
            replaced = before - set(self.ledger())
            assert len(replaced) <= 1
            self.kept = self.kept - replaced | self.play_in(name)

    def reopen(self, name):
        play = self.play_in(name)
        if self.rondel.status("reopen", name) == 0 and "Withdrew" in self.rondel.err:
            self.kept -= play

    def step(self):
        name, other = self.lot.sample(self.names, 2)
        path = Path(name)
        action = self.lot.choice(
            "play play play close close close reopen copy copy rename delete damage restore old".split()
        )
        if action == "play":
            self.new_play(name)
        elif action == "restore":
            self.rondel.status("restore", name, "--yes")
        elif action == "old" and self.drawer:
            path.write_bytes(self.lot.choice(self.drawer))
        elif path.exists():
            steps = {
                "close": lambda: self.close(name),
                "reopen": lambda: self.reopen(name),
                "copy": lambda: shutil.copy(name, other),
                "rename": lambda: path.replace(other),
                "delete": path.unlink,
                "damage": lambda: path.write_bytes(path.read_bytes()[: self.lot.choice([0, 300, -20])]),
                "old": lambda: self.drawer.append(path.read_bytes()),
            }
            steps[action]()
        return action, name, other


@pytest.mark.parametrize("seed", range(150 if FULL else 4))
def test_files_shuffled_at_random_never_cost_the_club_an_event_or_double_one(rondel, seed):
    rondel("club", "init", ".")
    shuffler, story = Shuffler(rondel, Random(seed)), []
    for _ in range(120):
        story.append(shuffler.step())
        ledger = shuffler.ledger()
        assert shuffler.kept <= set(ledger), story
        assert set(ledger.values()) <= {1}, story
    assert shuffler.kept
