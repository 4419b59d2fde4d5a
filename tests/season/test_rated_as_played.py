"""A season's matches are in the club's list as soon as they are entered, each on its own day."""

import asyncio
import datetime as dt
import shutil
from math import sqrt
from pathlib import Path
from random import Random

import pytest
import time_machine

from desk.event import EventDesk
from store.journal.kinds import ClubFile
from tests.conftest import FULL
from tests.pilot import desk_at
from tests.season.league import on_home_nights

SIX = [f"{name} Player" for name in ("Ada", "Bo", "Cy", "Di", "Eva", "Finn")]


def ledger(rondel, *options):
    return rondel.json("club", "show", ".", "matches", *options)[::-1]


def ratings(rondel, *options):
    rows = rondel.json("club", "show", ".", "ratings", "--as-of", "2099-01-01", *options)
    return {row["name"]: row["rating"] for row in rows}


def test_each_keizer_week_is_rated_at_once_and_places_wait_for_the_close(rondel, today):
    rondel("club", "init", ".")
    rondel.event("keizer", [f"{name},1500" for name in SIX[:4]], "--set", "rated=yes")
    rondel("club", "series", "new", ".", "Year", "e.json")
    rondel("pair", "e.json")
    assert "Keizer is rated as it is played: the club's list has its 1 match" in rondel("result", "e.json", 1, "1-0")
    assert rondel("result", "e.json", 2, "½-½").count("\n") == 1
    today("09-08")
    rondel("pair", "e.json")
    rondel.play()
    rondel("withdraw", "e.json", "Di", "--walked-out")
    assert [row["date"] for row in ledger(rondel)] == ["2027-09-01"] * 2 + ["2027-09-08"] * 2
    assert rondel.json("club", "show", ".", "bans") == rondel.json("club", "show", ".", "series") == []
    before = ratings(rondel), ledger(rondel)
    rondel("close", "e.json", "--yes")
    assert (ratings(rondel), len(ledger(rondel))) == (before[0], 4)
    assert len(rondel.json("club", "show", ".", "bans")) == 1 and len(rondel.json("club", "show", ".", "series")) == 4
    rondel("reopen", "e.json")
    assert ratings(rondel) == before[0] and rondel.json("club", "show", ".", "series") == []
    rondel("set", "e.json", "rated=no")
    assert ledger(rondel) == []


def test_a_result_is_rated_on_its_appointments_day_or_else_the_day_it_is_entered(rondel, today):
    on_home_nights(rondel)
    rondel("schedule", "e.json", "2.1", "--postpone")
    today("10-30")
    rondel("result", "e.json", "1.1", "1,0", "2.1", "1,0")
    rondel("result", "e.json", "1.2", "1,0", "--date", "2027-09-30")
    today("11-02")
    rondel("result", "e.json", "2.1", "0,0")
    assert [row["date"] for row in ledger(rondel)][::2] == ["2027-09-07", "2027-09-30", "2027-10-30"]
    assert "dated ahead, so the rating list counts from 2027-11-15" in rondel("result", "e.json", "6.1", "1,1")


def test_a_short_event_is_still_posted_only_when_it_closes(rondel, today):
    rondel("club", "init", ".")
    rondel.event("backgammon-round-robin", SIX[:3], "--set", "round_dates=2027-09-01, 8, 15")
    rondel("pair", "e.json")
    rondel.play()
    assert ledger(rondel) == []
    rondel("close", "e.json")
    assert {row["date"] for row in ledger(rondel)} == {"2027-09-01"}


def test_a_result_adds_little_to_the_clubs_file_however_long_the_season(rondel, today):
    rondel("club", "init", ".")
    rondel.event("backgammon-round-robin", 12, "--set", "end_date=2027-12-01")
    rondel("pair", "e.json")
    first, *middle, last = rondel.show("fixtures")
    rondel("result", "e.json", first["match"], "1-0")
    rondel("result", "e.json", *(word for row in middle for word in (row["match"], "1-0")))
    size = Path("club.json").stat().st_size
    rondel("result", "e.json", last["match"], "1-0")
    assert Path("club.json").stat().st_size - size < 700 and len(ledger(rondel)) == 66


def test_a_copy_of_a_season_doubles_no_match_and_erasing_reaches_its_postings(rondel, today):
    on_home_nights(rondel)
    rondel("result", "e.json", "1.1", "1,0")
    rondel("result", "e.json", "1.2", "1,0")
    shutil.copy("e.json", "copy.json")
    rondel("result", "copy.json", "2.1", "1,0")
    assert len(ledger(rondel)) == 4
    Path("copy.json").unlink()
    rondel("withdraw", "e.json", "Oslo 1", "--yes")
    rondel("deadline", "e.json", "--yes")
    rondel("close", "e.json", "--yes")
    rondel("club", "erase", ".", "Ada", "--yes")
    assert b"Ada Player" not in Path("club.json").read_bytes() and len(ledger(rondel)) == 4


async def test_the_desk_posts_in_the_background_and_when_it_is_left(rondel, today, monkeypatch):
    on_home_nights(rondel)
    today("09-08")

    def posted():
        return sum(len(posting.matches) for posting in ClubFile.open(Path("club.json")).state.postings.values())

    monkeypatch.setattr("tui.event.poster.QUIET_SECONDS", 999)
    async with desk_at("e.json") as desk:
        await desk.keys("enter", "1", "1")
        await asyncio.sleep(0.3)
        assert posted() == 0
        monkeypatch.setattr("tui.event.poster.QUIET_SECONDS", 0)
        await desk.sees("League is rated as it is played")
        monkeypatch.setattr("tui.event.poster.QUIET_SECONDS", 999)
        await desk.keys("z")
        assert posted() == 2
    assert posted() == 0


def test_an_open_season_of_an_earlier_release_enters_the_list_with_its_next_change(rondel):
    shutil.copytree(Path(__file__).parents[1] / "format-2", ".", dirs_exist_ok=True)
    season = Path("2026-07-17-keizer.json")
    old = season.read_bytes()
    shutil.rmtree("backups", ignore_errors=True)
    for path in Path().glob("*.json"):
        path.unlink()
    season.write_bytes(old)
    rondel("club", "init", ".")
    rondel("show", season, "standings")
    assert ledger(rondel, "--game", "chess") == []
    assert "is rated as it is played" in rondel("announce", season, "Tea")
    assert ledger(rondel, "--game", "chess") != []


def test_a_chess_club_can_keep_rapid_and_blitz_apart(rondel, today):
    rondel("club", "init", ".")
    for name, clock in {"slow": "45+15", "rapid": "10+1", "blitz": "10", "unknown": "a long one"}.items():
        rondel.event("round-robin", SIX[:2], "--set", "rated=yes", "--set", f"clock={clock}", event=f"{name}.json")
        rondel.play_out(f"{name}.json")
    assert len(ledger(rondel)) == 4
    assert "set fast_lists=yes" in rondel.refused("club", "show", ".", "ratings", "--game", "blitz")
    rondel("club", "set", ".", "fast_lists=yes")
    assert [len(ledger(rondel, "--game", name)) for name in ("chess", "rapid", "blitz")] == [2, 1, 1]
    rating = ratings(rondel, "--game", "blitz")["Ada Player"]
    assert rating == pytest.approx(1427.9106)
    assert rating != ratings(rondel, "--game", "chess")["Ada Player"]
    rondel("new", "e.json", "--preset", "round-robin")
    rondel("set", "e.json", "clock=3+2")
    rondel("add", "e.json", "Ada Player", "--member")
    assert rondel.show("players")[0]["rating"] == round(rating)


def test_old_events_are_sorted_into_the_fast_lists_and_no_rating_moves_back_and_forth(rondel):
    shutil.copytree(Path(__file__).parents[1] / "format-2", ".", dirs_exist_ok=True)
    before, matches = ratings(rondel, "--game", "chess"), len(ledger(rondel, "--game", "chess"))
    rondel("club", "set", ".", "fast_lists=yes")
    sizes = [len(ledger(rondel, "--game", name)) for name in ("chess", "rapid", "blitz")]
    assert sum(sizes) == matches and sizes[0] < matches
    rondel("club", "set", ".", "fast_lists=no")
    assert ratings(rondel, "--game", "chess") == before


# The property: the club's ratings are those of an independent replay by the day of play.


def replayed(matches):
    """NBgF's formula of 1994, over (day, order, winner, loser) for matches to 5."""
    rating, experience = {}, {}
    for *_, winner, loser in sorted(matches):
        lead = rating.setdefault(winner, 1000) - rating.setdefault(loser, 1000)
        underdog = 450 / (abs(lead) * sqrt(5) + 900)
        surprise = (underdog if lead >= 0 else 1 - underdog) * sqrt(5)
        for name, sign in ((winner, 1), (loser, -1)):
            rating[name] += sign * surprise * (5 + 200 / (experience.get(name, 0) + 20))
            experience[name] = experience.get(name, 0) + 1
    return rating


class Year:
    """Two seasons and some evenings, with what the test itself knows of every result."""

    def __init__(self, rondel, lot, traveller):
        self.rondel, self.lot, self.traveller, self.day = rondel, lot, traveller, dt.date(2027, 9, 1)
        #: File -> match id -> (day, winner, loser); and each file's earlier states, for undo.
        self.known, self.history, self.order, self.fixtures = {}, {}, [], {}
        rondel("club", "init", ".")
        for file, dates in {"a.json": "round_dates=2027-09-01, 15, 29", "b.json": "end_date=2027-12-01"}.items():
            self.begin(file, 4, dates)

    def begin(self, file, size, *settings):
        options = [word for setting in settings for word in ("--set", setting)]
        self.rondel.event("backgammon-round-robin", self.lot.sample(SIX, size), *options, event=file)
        self.rondel("pair", file)
        self.fixtures[file] = {row["match"]: row for row in self.rondel.show("fixtures", event=file)}
        self.known[file], self.history[file] = {}, []

    def enter(self, file, id, date=None):
        row, result, known = self.fixtures[file][id], self.lot.choice(["5-2", "1-5"]), self.known[file]
        self.rondel("result", file, id, result, *(["--date", date] if date else []))
        if "as already entered" in self.rondel.err and "was played on" not in self.rondel.err:
            return
        self.history[file].append(dict(known))
        day = date or (known[id][0] if id in known else row["at"] or str(self.day))
        names = row["first_name"], row["second_name"]
        known[id] = (day, *(names if result == "5-2" else names[::-1]))
        if file not in self.order:
            self.order.append(file)

    def step(self, monkeypatch):
        lot, file = self.lot, self.lot.choice(["a.json", "b.json"])
        what = lot.choice(["result", "result", "result", "dated", "undo", "wait", "evening", "kill"])
        id = lot.choice(list(self.fixtures[file]))
        if what in ("result", "dated"):
            self.enter(file, id, str(dt.date(2027, 9, lot.randint(1, 30))) if what == "dated" else None)
        elif what == "undo" and self.history[file]:
            self.rondel("undo", file, "--yes")
            self.known[file] = self.history[file].pop()
        elif what == "wait":
            self.day += dt.timedelta(lot.randint(1, 9))
            self.traveller.move_to(dt.datetime.combine(self.day, dt.time(12), dt.UTC))
        elif what == "evening":
            evening = f"evening{len(self.known)}.json"
            self.begin(evening, 2)
            self.enter(evening, 1)
            self.rondel("close", evening)
        elif what == "kill":
            # The event is saved, and the program ends before it has told the club.
            with monkeypatch.context() as patch:
                patch.setattr(EventDesk, "written", lambda _: [])
                self.enter(file, id)

    def check(self):
        matches = [
            (day, self.order.index(file), self.fixtures[file][id]["round"], id, winner, loser)
            for file, known in self.known.items()
            for id, (day, winner, loser) in known.items()
        ]
        assert ratings(self.rondel) == pytest.approx(replayed(matches), abs=1e-9)
        assert len(ledger(self.rondel)) == len(matches)


@pytest.mark.parametrize("seed", range(100 if FULL else 5))
def test_the_ratings_always_equal_a_replay_by_the_day_of_play(rondel, in_utc, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda _: None)
    with time_machine.travel(dt.datetime(2027, 9, 1, 12, tzinfo=dt.UTC), tick=False) as traveller:
        year = Year(rondel, Random(seed), traveller)
        for _ in range(30):
            year.step(monkeypatch)
            year.check()
        for file in ("a.json", "b.json"):
            rondel.status("deadline", file, "--yes")
            rondel("close", file, "--yes")
            year.check()
