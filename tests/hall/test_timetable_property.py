"""A day of times, holds and breaks across sections, against a timetable that the test keeps for itself."""

import datetime as dt
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pytest
import time_machine

from desk.event import EventDesk
from desk.table import operation
from domain.basics.refusal import Refusal
from domain.hall.calls import matches_now, waits
from domain.model.timetable import is_early
from tests.conftest import FULL

MORNING = dt.datetime(2027, 3, 6, 9, 0)
PRESETS = ["cup-evening", "progressive", "double-elimination", "jackpot", "backgammon", "backgammon-round-robin"]


@dataclass
class Timetable:
    """What the organiser has said, and so what must be early."""

    round_times: dict = field(default_factory=dict)
    own_times: dict = field(default_factory=dict)
    held: set = field(default_factory=set)
    break_until: dt.datetime = dt.datetime.min
    playing_on: set = field(default_factory=set)

    def is_early(self, section, match, now):
        times = self.round_times[section.number] if "consolation" not in match.stage else []
        start = self.own_times.get(match.id) or next(iter(times[match.round - 1 :]), now)
        rests = now < self.break_until and match.id not in self.playing_on
        return not match.begun and (match.id in self.held or now < start or rests)


class Day:
    def __init__(self, rondel, seed, traveller):
        self.lot, self.traveller, self.now, self.said, self.earlier = Random(seed), traveller, MORNING, Timetable(), []
        lot, first, *others = self.lot, *Random(seed).sample(PRESETS, 3)
        self.tables = lot.choice([4, 6, 30])
        rondel.event(first, 8, "--set", f"tables={self.tables}")
        rondel("set", "e.json", "section=S1")
        for number, preset in enumerate(others, 2):
            rondel("section", "add", "e.json", f"S{number}", "--preset", preset, "--set", f"seed={seed}")
            for player in lot.sample(range(1, 9), lot.randint(4, 6)):
                rondel("section", "join", "e.json", player, f"S{number}")
        for number, preset in enumerate([first, *others], 1):
            times = [MORNING + dt.timedelta(minutes=45 * at + 10 * number) for at in range(lot.choice([0, 2, 4]))]
            self.said.round_times[number] = times
            more = {"backgammon": ["rounds=2"], "jackpot": ["size=4"]}.get(preset, [])
            typed = ", ".join(f"{time:%Y-%m-%d %H:%M}" for time in times)
            rondel("set", "e.json", "--section", f"S{number}", f"round_times={typed}", f"tables={self.tables}", *more)
        self.desk = EventDesk.open(Path("e.json"))

    def open_matches(self, desk=None):
        sections = (desk or self.desk).state.sections.values()
        return [(one, match) for one in sections for match in matches_now(one).values() if not match.done]

    def at_tables(self, desk=None):
        """The matches that are called: with their players, their table, and nothing to wait for."""
        ready = [pair for pair in self.open_matches(desk) if pair[1].state in ("ready", "playing") and pair[1].board]
        due = [match for section, match in ready if not self.said.is_early(section, match, self.now)]
        return {match.id: match.board for match in due}

    def act(self, id, *subject, **values):
        """Gives whether anything was saved."""
        before = deepcopy(self.said)
        with suppress(Refusal):
            if self.desk.act(operation(id, *subject, **values), yes=True).facts:
                self.earlier.append(before)
                return True
        return False

    def wait(self, minutes):
        before = {match.id: match.board for _, match in self.open_matches() if match.seats and match.state == "ready"}
        self.now += dt.timedelta(minutes=minutes)
        self.traveller.move_to(self.now.replace(tzinfo=dt.UTC))
        self.desk.follow()
        assert {id: table for id, table in before.items() if table}.items() <= self.at_tables().items()

    def step(self):
        lot, said, matches = self.lot, self.said, self.open_matches()
        what = lot.choice(
            ["pair", "pair", "result", "result", "result", "wait", "wait", "hold", "time", "break", "undo"]
        )
        if what == "pair" or not matches:
            self.act("rounds.pair", numbers=[lot.randint(1, 3)])
            return
        section, match = lot.choice(matches)
        if what == "result":
            self.act("rounds.result", entered=[(match.id, lot.choice(["1-0", "0-1"]))])
        elif what == "wait":
            self.wait(lot.choice([5, 20, 60]))
        elif what == "hold" and self.act(
            "rounds.release" if match.id in said.held else "rounds.hold", section.number, match.id
        ):
            said.held ^= {match.id}
        elif what == "time":
            time = self.now + dt.timedelta(minutes=lot.choice([0, 15, 70]))
            if self.act("rounds.schedule", section.number, match.id, typed={"at": f"{time:%Y-%m-%d %H:%M}"}):
                said.own_times[match.id] = time
                said.held.discard(match.id)
        elif what == "break" and self.act("hall.break", typed={"until": "30"}, everyone=True):
            said.break_until = self.now + dt.timedelta(minutes=30)
        elif what == "undo" and self.earlier:
            self.desk.undo()
            self.said = self.earlier.pop()

    def check(self):
        event, matches = self.desk.state, self.open_matches()
        early = {match.id for section, match in matches if self.said.is_early(section, match, self.now)}
        assert early == {match.id for section, match in matches if is_early(section.stages[match.stage], match)}
        assert all(match.waiting and not match.board for _, match in matches if match.seats and match.id in early)
        assert not early & {wait.ahead.id for wait in waits(event).values()}
        due = [match for _, match in matches if match.id not in early and len(match.players) == 2]
        for match in (match for match in due if match.seats and not match.board):
            others = [other for other in due if other.id != match.id]
            has_a_busy_player = any(set(match.players) & set(other.players) for other in others)
            taken = {other.board for other in others}
            assert has_a_busy_player or taken >= set(range(1, self.tables + 1))
        assert self.at_tables(EventDesk.open(Path("e.json"))) == self.at_tables()

    def play_to_the_end(self):
        """Only matches that are called get results, so the day ends only if every match is called in the end."""
        for section, match in self.open_matches():
            if match.id in self.said.held and self.act("rounds.release", section.number, match.id):
                self.said.held.discard(match.id)
        self.wait(600)
        while True:
            if called := self.at_tables():
                assert self.act("rounds.result", entered=[(min(called), "1-0")])
            elif not any(self.act("rounds.pair", numbers=[number]) for number in (1, 2, 3)):
                break
        assert self.act("setup.close", numbers=[1, 2, 3])


@pytest.mark.parametrize("seed", range(200 if FULL else 12))
def test_no_match_is_called_early_nobody_waits_for_one_that_is_not_due_and_the_day_ends(
    rondel, in_utc, monkeypatch, seed
):
    monkeypatch.setattr("os.fsync", lambda _: None)
    with time_machine.travel(MORNING.replace(tzinfo=dt.UTC), tick=False) as traveller:
        day = Day(rondel, seed, traveller)
        for _ in range(50):
            day.step()
            day.check()
        day.play_to_the_end()
