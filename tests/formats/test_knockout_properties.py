"""Random evenings, with everything that can happen at one."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from domain.basics.refusal import Conflict, Refusal
from domain.entries import players
from domain.formats import schedule_of
from domain.model.bracket import all_matches
from domain.model.facts.base import after
from domain.rounds import many_results, pairing, results
from domain.setup import closing
from tests.conftest import FULL
from tests.knockouts import holds, lengths, matches_to_win, re_enter, ways_to_the_title
from tests.model import NOW, Model

KINDS = list(product(("none", "first-match", "pooled", "progressive"), ("no", "yes"), ("no", "yes")))
LENGTHS = {f"{flight}_lengths": "3, 5, 7, 9, 11, 13" for flight in ("main", "consolation", "last_chance")}


class Evening:
    def __init__(self, size, kind, seed):
        self.lot = lot = Random(f"{size}{kind}{seed}")
        self.is_chess = lot.random() < 0.25
        settings = dict(zip(("consolation", "last_chance", "as_free"), kind, strict=True))
        settings |= {"games": lot.choice((1, 2))} if self.is_chess else LENGTHS
        self.model = Model("chess-knockout" if self.is_chess else "knockout", size, seed, **settings)
        self.model.pair()

    def anyone(self):
        return self.lot.choice(list(self.model.section.entrants))

    def a_loser(self):
        return self.lot.choice([number for match in self.model.matches for number in match.losers] or [1])

    def decide(self, match):
        if self.lot.random() < 0.1:
            return self.model.result(match, self.lot.choice(["1-0f", "0-1f", "0-0f"]))
        if match.result and match.result.is_level and (match.done or len(match.result.games) > 3):
            return self.model.do(results.name_winner, match.id, self.lot.choice(match.players))
        return self.model.do(results.next_game, match.id, self.lot.choice((0, 1, 2) if self.is_chess else (0, 2)))

    def play(self):
        if called := [match for match in self.model.matches if match.state in ("ready", "playing")]:
            assert self.decide(self.lot.choice(called)).questions == []
        else:
            self.model.pair()

    def start(self):
        if ready := self.model.ready():
            self.model.do(results.start, self.lot.choice(ready).id)

    def correct(self):
        if played := [match for match in self.model.matches if match.result and not match.is_bye]:
            match = self.lot.choice(played)
            self.model.result(match, None) if self.lot.random() < 0.3 else self.decide(match)

    def enter_late(self, operation=None):
        before, played = lengths(self.model), self.played()
        change = self.model.do(*operation) if operation else self.model.add(f"L{len(self.model.section.entrants)}")
        assert all(before.get(id, length) == length for id, length in lengths(self.model).items())
        assert played <= self.played() or "clear later matches" in [one.kind for one in change.questions]

    def enter_again(self):
        self.enter_late((re_enter, self.a_loser()))

    def withdraw(self):
        self.model.do(players.withdraw, self.anyone())

    def bring_back(self):
        self.model.do(players.bring_back, self.a_loser())

    def check_in(self):
        self.model.do(players.check_in, self.a_loser())

    def draw(self):
        self.model.pair()

    def played(self):
        return {(match.id, match.players, match.result) for match in self.model.matches if match.was_played}

    def surprise(self):
        some = (self.correct, self.enter_late, self.enter_again, self.withdraw, self.bring_back, self.start, self.draw)
        try:
            self.lot.choices([*some, self.check_in], [3, 3, 3, 1, 1, 2, 1, 6])[0]()
        except Conflict:
            raise
        except Refusal:
            pass

    def check(self):
        matches = all_matches(self.model.stage).values()
        live = Counter(number for match in matches if not match.done for number in match.players)
        assert max(live.values(), default=1) == 1
        assert all(len(set(match.players)) == len(match.players) for match in matches)
        tables = [match.board for match in matches if match.state in ("ready", "playing")]
        assert None not in tables
        assert schedule_of(self.model.stage).refit(self.model.stage).facts == []
        assert len(set(tables)) == len(tables)
        for number, entrant in self.model.section.entrants.items() if not live else ():
            losses = Counter(match.stage for match in matches if number in match.losers)
            assert losses.pop("main", 0) <= 1 + len(entrant.re_entered)
            assert max(losses.values(), default=1) == 1


def run(size, kind, seed):
    evening = Evening(size, kind, seed)
    section, surprises = evening.model.section, 6 + size
    for _ in range(40 * size + 200):
        if surprises and evening.lot.random() < 0.45:
            surprises -= 1
            evening.surprise()
        elif pairing.is_played_out(section):
            break
        else:
            evening.play()
        evening.check()
    assert all(match.done for match in evening.model.matches)
    assert evening.model.do(closing.close, NOW).questions == []


@pytest.mark.parametrize("kind", KINDS, ids="/".join)
def test_every_evening_ends_and_nobody_has_two_live_lines(kind):
    at = KINDS.index(kind)
    for size in range(2, 65) if FULL else (2, 3, 5, 6, 9 + at, *([64 - at] if at % 5 == 0 else [])):
        run(size, kind, 1)


@pytest.mark.parametrize("size", range(5, 64) if FULL else (5, 6, 9, 11, 12, 13, 17, 20, 24, 35))
def test_latecomers_leave_a_progressive_consolation_fair_to_within_one_match(size):
    for seed in range(10 if FULL else 3):
        lot, model = Random(seed), Model("progressive", size, seed, consolation_lengths="3, 5, 7, 9")
        model.pair()
        for _ in range(lot.randrange(size)):
            model.result(lot.choice(model.ready()), "1-0")
        with suppress(Refusal):
            for late in range(size):
                if model.add(f"L{late}").questions:
                    break
                ways = ways_to_the_title(model).values()
                assert max(ways) - min(ways) <= 1
                real = [match for match in model.stage.matches.values() if match.round == 1 and None not in match.seats]
                assert len(ways) == len(real)


@pytest.mark.parametrize("size", range(2, 65) if FULL else (2, 3, 4, 5, 7, 11, 12, 19, 24))
def test_a_consolation_that_starts_as_players_come_free_idles_one_at_most_and_ends_fair(size):
    for seed in range(10 if FULL else 3):
        lot, model = Random(seed), Model("cup-evening", size, seed, as_free="yes")
        model.pair()
        played, first_losers = set(), set()
        while ready := model.ready("main"):
            match = lot.choice(ready)
            model.result(match, result := lot.choice(["1-0", "1-0", "1-0", "1-0f"]))
            if result == "1-0":
                first_losers |= {match.second} - played
                played |= set(match.players)
            called = {number for match in model.ready("consolation") for number in match.players}
            assert called <= first_losers
            assert len(first_losers - called) <= 1
        assert holds(model, "consolation") == (first_losers if len(first_losers) > 1 else set())
        fed = {seat: match.id for match in model.matches if match.stage == "consolation" for seat in match.seats}
        ways = [matches_to_win(fed, number) for number in holds(model, "consolation")] or [0]
        assert max(ways) - min(ways) <= 1


@pytest.mark.parametrize("kind", [("progressive", "no", "no"), ("first-match", "no", "no"), ("none", "no", "no")])
def test_many_results_at_once_come_to_the_same_as_one_by_one(kind):
    for seed in range(4):
        evening = Evening(13, kind, seed)
        model, entered = evening.model, []
        evening.withdraw()
        start = after(model.event, [])
        while open_ones := [match for match in model.matches if len(match.players) == 2 and not match.done]:
            done = [match for match in model.matches if match.done and not match.is_bye]
            match = evening.lot.choice(done if done and evening.lot.random() < 0.1 else open_ones)
            wins = ["1,1", "0,½"] if match.terms.games == 2 else ["1-0", "0-1"]
            entered.append((match.id, evening.lot.choice([*wins, *wins, "1-0f"])))
            model.do(results.set_result, *entered[-1])
        at_once = after(start, many_results.set_results(start, entered).facts).first.main
        assert [(m.players, m.result) for m in all_matches(at_once).values()] == [
            (m.players, m.result) for m in model.matches
        ]
