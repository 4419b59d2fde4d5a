import json
from collections import Counter
from random import Random
from statistics import median

import pytest

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.formats import schedule_of
from domain.places.standings import standings
from domain.rounds import repairs
from domain.setup import closing
from tests.conftest import FULL
from tests.model import NOW, Model


def is_over(event):
    return schedule_of(event.stage).is_played_out(event.stage)


def by_hand(event, *games):
    """Each game is its winner and its loser."""
    round = event.stage.paired + 1
    for game in games:
        event.do(repairs.force_pair, round, *game)
    for game in games:
        event.beat(*game)


def played_out(size, lives, seed):
    event, draw = Model("lives", size, seed, lives=lives), Random(seed)
    while not is_over(event):
        event.pair()
        for match in event.ready():
            event.result(match, draw.choice(["1-0", "0-1"]))
    return event


def lost(event):
    """Counted from the matches alone, with a life for each round before joining."""
    losses = Counter({number: entrant.joined - 1 for number, entrant in event.stage.entrants.items()})
    losses.update(number for match in event.matches for number in match.losers)
    return losses


@pytest.mark.parametrize("seed", range(63 * (10 if FULL else 1)))
def test_it_ends_and_all_but_the_winner_have_lost_every_life_unless_they_left(seed):
    draw, size = Random(seed), 2 + seed % 63
    lives, game = draw.randint(1, 4), draw.choice(["backgammon", "chess"])
    event = Model("lives", size, seed, lives=lives, game=game)
    outcomes = ["1-0", "0-1"] * 8 + ["1-0f", "0-1f"]
    while not is_over(event):
        losses = lost(event)
        still_in = [number for number, one in event.stage.entrants.items() if one.active and losses[number] < lives]
        byes = Counter(match.first for match in event.matches if match.is_bye)
        event.pair()
        round = event.stage.round(event.stage.paired)
        assert sorted(number for match in round for number in match.players) == still_in
        for bye in (match.first for match in round if match.is_bye):
            assert (byes[bye], -losses[bye]) == min((byes[number], -losses[number]) for number in still_in)
        for match in event.ready():
            event.result(match, draw.choice(outcomes))
        if event.stage.paired < lives and draw.random() < 0.5:
            event.add(f"Late {event.stage.paired}")
        if draw.random() < 0.3:
            event.result(draw.choice([match for match in event.matches if not match.is_bye]), draw.choice(outcomes))
        if draw.random() < 0.1 and not is_over(event):
            event.do(players.withdraw, draw.choice(still_in))
    assert event.stage.paired < 30
    event.do(closing.close, NOW)
    losses, (winner, *others) = lost(event), standings(event.section).rows
    assert max(losses.values()) <= lives
    assert all(losses[row.number] == lives or row.card.entrant.left is not None for row in others)
    assert losses[winner.number] < lives or any(row.card.entrant.left is not None for row in others)


def test_rounds_and_matches_are_as_many_as_expected(cases):
    expected = json.loads((cases / "backgammon-formats" / "expected.json").read_text())["last_survivor_swiss"]
    for what, (least, usual, most) in expected["rounds_min_median_max_of_1000_simulations_ignoring_rematches"].items():
        size, lives = (int(word) for word in what.split() if word.isdecimal())
        events = [played_out(size, lives, seed) for seed in range(101 if FULL else 3)]
        for event in events:
            assert lives * (size - 1) <= sum(not match.is_bye for match in event.matches) <= lives * size - 1
        # Avoiding a rematch pairs unlike records, which can save a round or cost one.
        rounds = [event.stage.paired for event in events]
        assert least - 1 <= min(rounds) <= max(rounds) <= most + 1
        assert abs(median(rounds) - usual) <= 1


def every_pairing(numbers):
    if not numbers:
        yield []
    for other in numbers[1:]:
        for rest in every_pairing([number for number in numbers[1:] if number != other]):
            yield [(numbers[0], other), *rest]


@pytest.mark.parametrize("seed", range(100 if FULL else 4))
def test_no_pairing_has_fewer_rematches_or_then_nearer_records(seed):
    event, met, losses = played_out(10, 3, seed), Counter(), Counter()

    def cost(pairs):
        return sum(met[frozenset(two)] ** 2 for two in pairs), sum((losses[a] - losses[b]) ** 2 for a, b in pairs)

    for round in range(1, event.stage.paired + 1):
        matches = [match for match in event.stage.round(round) if not match.is_bye]
        pairs = [match.players for match in matches]
        assert cost(pairs) == min(map(cost, every_pairing([number for two in pairs for number in two])))
        met.update(map(frozenset, pairs))
        losses.update(number for match in matches for number in match.losers)


def test_those_out_in_the_same_round_with_equal_wins_share_a_place():
    event = Model("lives", 4, lives=1)
    by_hand(event, (1, 2), (3, 4))
    with pytest.raises(Refusal, match="2 players are still in"):
        event.do(closing.close, NOW)
    by_hand(event, (3, 1))
    with pytest.raises(Refusal, match="No round is left to play"):
        event.pair()
    ranked = standings(event.section)
    assert [(row.rank, row.number) for row in ranked.rows] == [(1, 3), (2, 1), (3, 2), (3, 4)]
    assert ranked.explain(ranked.rows[1].number)[1:] == [
        "Rounds survived = 1: out in round 2.",
        "Lives left = 0: lost to P3 in round 2.",
        "Wins = 1: beat P2.",
    ]


def test_a_correction_asks_before_it_removes_the_matches_of_someone_now_out():
    event = Model("lives", 4, lives=1)
    by_hand(event, (1, 2), (3, 4))
    by_hand(event, (3, 1))
    change = event.result(event.stage.match_of(1, 1), "0-1")
    assert [one.text for one in change.questions] == [
        "That puts P1 out before 1 later match. Remove P3 v P1 in round 2 (1-0)?"
    ]
    assert "P2 is back in." in change.notes
    event.pair()
    assert [set(match.players) for match in event.ready()] == [{2, 3}]


def test_a_latecomer_pays_a_life_for_each_missed_round_until_none_would_be_left():
    event = Model("lives", 4, lives=2)
    by_hand(event, (1, 2), (3, 4))
    event.add("Late")
    assert "Late did not play round 1, and has 1 life." in event.pair().notes
    for match in event.ready():
        event.result(match, "1-0")
    with pytest.raises(Refusal, match="too late to join"):
        event.add("Later")


def test_withdrawing_and_coming_back_saves_no_life():
    event = Model("lives", 5)
    by_hand(event, (1, 2), (3, 4))
    event.do(players.withdraw, 1)
    event.pair()
    for match in event.ready():
        event.result(match, "1-0")
    event.do(players.bring_back, 1)
    assert "P1 did not play round 2, and has 2 lives." in event.pair().notes


def test_the_last_two_meet_even_if_they_should_not():
    event = Model("lives", 2)
    event.do(players.edit, 1, {"avoid": "2"})
    assert "should not meet, but no pairing keeps them apart" in event.pair().notes[0]


def test_a_drawn_chess_match_costs_no_life_until_it_is_decided():
    event = Model("lives", 2, lives=1, game="chess")
    event.pair()
    (match,) = event.ready()
    event.result(match, "½-½")
    assert not is_over(event)
    event.result(match, "½,1")
    assert schedule_of(event.stage).out(event.stage) == {match.second}
