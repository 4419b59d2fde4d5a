"""The quick ways through gacrux's team pairer, with gacrux alone as the judge."""

from itertools import combinations
from random import Random

import pytest

from domain.formats import team_engine, team_swiss
from domain.matching.assignment import cheapest_if_mutual
from domain.matching.cheapest import cheapest_matching
from domain.model.facts.base import apply
from domain.model.facts.people import PersonChanged, entrant_changed
from domain.schedules.seating import NoPairing
from tests.conftest import FULL
from tests.model import Model


def test_mutual_choices_are_a_cheapest_matching_whatever_the_size_of_the_costs():
    found = 0
    for seed in range(300):
        lot, players = Random(seed), range(2 + seed % 13)
        costs = {pair: lot.randrange(10**9) for pair in combinations(players, 2) if lot.random() < 0.7}
        if pairs := cheapest_if_mutual(players, {pair: cost << 500 for pair, cost in costs.items()}):
            assert pairs == cheapest_matching(costs), seed
            assert 2 * len(pairs) == len(players)
            found += 1
    assert found > 50


def test_two_cheap_triangles_leave_the_matching_unproven():
    triangles = dict.fromkeys([*combinations((1, 2, 3), 2), *combinations((4, 5, 6), 2)], 1)
    assert cheapest_if_mutual(range(1, 7), triangles | {(3, 4): 100}) is None


def invented(seed, teams):
    """A team Swiss with forbidden pairs and booked absences, under any of the rules for scores and colours."""
    lot = Random(seed)
    typed = {"preferences": lot.choice(["A", "B", "none"]), "primary": lot.choice(["MP", "MP", "GP"])}
    model = Model("team-swiss", [{"team": f"T{at // 2}"} for at in range(2 * teams)], seed, rounds=7, boards=2, **typed)
    numbers = list(model.stage.entrants)
    for _ in range(teams // 5):
        one, other = lot.sample(numbers, 2)
        apply(model.event, PersonChanged(one, {"avoid": [other]}))
        apply(
            model.event, entrant_changed(model.stage, one, booked={lot.randint(1, 7): lot.choice(["half", "absent"])})
        )
    return model, lot


@pytest.mark.parametrize("seed", range(200 if FULL else 8))
def test_each_round_is_what_gacrux_alone_gives(seed):
    model, lot = invented(seed, 9 + seed * 7 % (60 if FULL else 25))
    for round in range(1, 8):
        try:
            model.pair()
        except NoPairing:
            assert round > 4
            return
        pairs = [(match.first, match.second) for match in model.stage.round(round)]
        assert pairs == team_swiss.TEAM_SWISS.check(model.stage, round, None), round
        for match in model.ready():
            model.result(
                match, lot.choice(["1-0f", "0-1f"]) if lot.random() < 0.05 else ",".join(lot.choices("1½0", k=2))
            )


def test_pairing_takes_the_quick_ways_and_a_check_takes_none(monkeypatch):
    brackets = []
    monkeypatch.setattr(team_engine, "cheapest_if_mutual", lambda teams, _: brackets.append(len(teams)))
    model = Model("team-swiss", [{"team": f"T{at // 4}"} for at in range(32)], rounds=3)
    model.pair()
    team_swiss.TEAM_SWISS.check(model.stage, 1, None)
    assert brackets == [8]
