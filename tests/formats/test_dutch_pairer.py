"""Rondel's own Dutch pairer, with gacrux as the judge: the same pairs, colours and board order, or no answer."""

from collections import Counter
from itertools import islice, zip_longest
from random import Random

import pytest
from msgspec.structs import replace

from domain.formats import dutch
from domain.formats.dutch import FEWEST_FOR_OUR_PAIRER, ask_gacrux, ask_our_pairer
from domain.formats.dutch.pairer.unproven import Unproven
from domain.model.facts.base import after
from domain.model.facts.matches import seeded
from domain.model.facts.people import PersonChanged, entrant_changed
from domain.model.facts.setup import stage_changed
from domain.model.people import Adjustment
from domain.rounds import pairing
from tests.conftest import FULL
from tests.dutch_events import SCORINGS, AdjustedEvent, InventedEvent
from tests.formats.test_dutch import imported
from tests.model import Model

#: Each event's seed and players. The long run is 22,000 rounds, and takes gacrux about an hour.
FIELDS = {
    "30 to 70": [(seed, 30 + seed % 41) for seed in range(2500 if FULL else 3)],
    "71 to 200": [(seed, 71 + seed * 37 % 130) for seed in range(100 if FULL else 1)],
    "over 300": [(seed, 301 + seed * 53 % 200) for seed in range(44 if FULL else 0)],
}


def judged(event, position):
    """What became of a round, and gacrux's pairs."""
    expected = ask_gacrux(*position)
    try:
        assert ask_our_pairer(*position) == expected, f"round {position[1]} of {event}"
    except Unproven:
        return "handed over" if expected else "unpairable", expected
    return "proven", expected


def compared(event):
    """Plays the event through, and counts what became of its rounds."""
    rounds = Counter()
    for position in event.positions():
        outcome, pairs = judged(event, position)
        rounds[outcome] += 1
        event.play(pairs)
    return rounds


@pytest.mark.parametrize("size", [size for size, events in FIELDS.items() if events])
def test_invented_events_are_paired_as_by_gacrux(size):
    rounds = sum((compared(InventedEvent(seed, players)) for seed, players in FIELDS[size]), Counter())
    print(size, dict(rounds))
    assert rounds["proven"] > 100 * rounds["handed over"]


#: Between them, these have a round that each of C5 to C21 decides, and each step in the order of the candidates.
DECISIVE_SEEDS = (10_001, 10_004, 10_007, 10_009, 10_015, 10_044, 10_183, 10_449)


def test_cramped_fields_are_paired_as_by_gacrux():
    """Few players and a lopsided White bring out the Limbo, exchanges and the lower brackets' claims in most rounds."""
    events = (
        InventedEvent(seed, 14 + seed % 27, (None, None, 12)[seed % 3], edge=(35, 300, 150, 800)[seed % 4])
        for seed in (range(10_000, 10_600) if FULL else DECISIVE_SEEDS)
    )
    rounds = sum(map(compared, events), Counter())
    assert rounds["proven"] > 100 * rounds["handed over"]


#: Each event's seed and players. The quick run has every scoring, and events in which it matters that a penalty has
#: no say in who is a topscorer (5, 7 and 22).
ADJUSTED_FIELDS = {
    "14 to 30": [(seed, 14 + seed % 17) for seed in (range(400) if FULL else (*range(len(SCORINGS)), 22))],
    "30 to 70": [(seed, 30 + seed % 41) for seed in range(400, 750 if FULL else 401)],
    "71 to 200": [(seed, 71 + seed * 37 % 130) for seed in range(44 if FULL else 0)],
    "over 300": [(seed, 301 + seed * 53 % 100) for seed in range(4 if FULL else 0)],
}


@pytest.mark.parametrize("size", [size for size, events in ADJUSTED_FIELDS.items() if events])
def test_penalties_and_other_scorings_are_paired_as_by_gacrux(size):
    edges = (35, 300, 150, 800) if size == "14 to 30" else (35,)
    events = (AdjustedEvent(seed, players, edge=edges[seed % len(edges)]) for seed, players in ADJUSTED_FIELDS[size])
    rounds = sum(map(compared, events), Counter())
    print(size, dict(rounds))
    assert rounds["proven"] > 30 * rounds["handed over"]


def first_round(players, allowed):
    """Only these pairs of starting ranks may meet."""
    model = Model("chess-swiss", [{"rating": 2400 - at} for at in range(players)], rounds=5, first_colour="white")
    numbers, allowed = list(model.stage.entrants), set(map(frozenset, allowed))
    barred = {one: [other for other in numbers if other > one and {one, other} not in allowed] for one in numbers}
    facts = [PersonChanged(one, {"avoid": others}) for one, others in barred.items()]
    return after(model.stage, [*facts, seeded(model.stage, numbers)]), 1, numbers


def test_exchanges_are_tried_in_gacruxs_order():
    """With only a few ways to pair a bracket, nearly each needs an exchange, and their order alone decides."""
    for seed in range(1000 if FULL else 40):
        lot, players = Random(seed), 12 + seed % 9
        orders = [lot.sample(range(1, players + 1), players) for _ in range(3)]
        position = first_round(players, [order[at : at + 2] for order in orders for at in range(0, players - 1, 2)])
        assert ask_our_pairer(*position) == ask_gacrux(*position), seed


def test_of_exchanges_that_are_otherwise_alike_the_lowest_number_leaves_s2():
    """7 and 10 go up to S1, or else 8 and 9."""
    either_way, first, second = [(3, 4), (5, 6), (2, 12)], [(7, 8), (10, 11), (1, 9)], [(8, 10), (9, 11), (1, 7)]
    position = first_round(12, either_way + first + second)
    pairs = ask_our_pairer(*position)
    assert pairs == ask_gacrux(*position)
    assert {tuple(sorted(pair)) for pair in pairs} == {*either_way, *first}


def test_after_rounds_paired_anyhow_by_hand_the_answer_is_gacruxs_or_none():
    """Rematches, second byes and any colours. In the listed events, gacrux counts C10 otherwise than it is worded."""
    rounds = Counter()
    for seed in (267, 639, 746, 1777, *range(1500 if FULL else 24)):
        played = 2 + seed % 6
        event = InventedEvent(seed, 12 + seed % 21, played + 1 + seed // 6 % 2)
        for stage, round, numbers in islice(event.positions(), played + 1):
            if round <= played:
                event.lot.shuffle(numbers)
                event.play(list(zip_longest(numbers[::2], numbers[1::2])))
            else:
                rounds[judged(event, (stage, round, numbers))[0]] += 1
    assert rounds["proven"] > 10


def test_every_round_of_the_reference_events_is_proven(cases):
    files = sorted((cases / "dutch").glob("*.trf"))
    assert len(files) == 40
    for path in files:
        stage = imported(path.read_text()).main
        for round, seated in stage.seating.items():
            pairs = ask_our_pairer(stage, round, list(seated))
            assert set(pairs) == {(match.first, match.second) for match in stage.round(round)}, (path.name, round)
            if FULL:
                assert pairs == ask_gacrux(stage, round, list(seated)), (path.name, round)


def test_a_round_that_takes_gacrux_a_minute_is_paired_without_it(cases, monkeypatch):
    monkeypatch.delattr(dutch, "ask_gacrux")
    section = imported((cases / "dutch-slow" / "1000-round-2.trf").read_text())
    _, *boards = (cases / "dutch-slow" / "1000-round-2.pairs.txt").read_text().splitlines()
    matches = after(section, pairing.pair(section).facts).main.round(2)
    assert [f"{match.first} {match.second}" for match in matches] == boards


def test_no_round_of_a_large_open_needs_gacrux():
    event = InventedEvent(1, 601, rounds=9, plain=True)
    for stage, round, numbers in event.positions():
        pairs = ask_our_pairer(stage, round, numbers)
        assert sorted(number for pair in pairs for number in pair if number) == numbers
        event.play(pairs)
    assert event.stage.paired == 9


def in_round_3(players):
    event = InventedEvent(2, players, rounds=5, plain=True)
    event.mishaps = 0
    for stage, round, numbers in event.positions():
        if round == 3:
            return stage, round, numbers
        event.play(ask_our_pairer(stage, round, numbers))
    raise AssertionError


@pytest.fixture
def asked(monkeypatch):
    """The rounds that gacrux is asked for."""
    rounds = []
    monkeypatch.setattr(dutch, "ask_gacrux", lambda *position: rounds.append(position[1]) or ask_gacrux(*position))
    return rounds


@pytest.mark.parametrize(("players", "rounds"), [(FEWEST_FOR_OUR_PAIRER - 1, [3]), (FEWEST_FOR_OUR_PAIRER, [])])
def test_only_a_small_field_goes_straight_to_gacrux(asked, players, rounds):
    pairing.pair(in_round_3(players)[0].section)
    assert asked == rounds


@pytest.mark.parametrize(("points", "rounds"), [(-1, []), (-10, []), (0.5, []), (0.25, [3])])
def test_a_penalty_goes_to_gacrux_only_if_a_trf_would_round_it(asked, points, rounds):
    stage, _, numbers = in_round_3(31)
    penalty = entrant_changed(stage, numbers[0], adjustments=[Adjustment(2, points, "Phone")])
    pairing.pair(after(stage, [penalty]).section)
    assert asked == rounds


@pytest.mark.parametrize(
    "scoring", [{"bye": -1}, {"draw": 0.25}, {"draw": 1}, {"absence": 2}, {"forfeits_score": False}]
)
def test_scoring_that_gacrux_might_count_otherwise_is_unproven(scoring):
    stage, round, numbers = in_round_3(31)
    stage = after(stage, [stage_changed(stage, {f"scoring.{key}": value for key, value in scoring.items()})])
    with pytest.raises(Unproven):
        ask_our_pairer(stage, round, numbers)


def test_a_forfeit_that_scores_as_a_loss_and_more_than_an_absence_is_handed_to_gacrux(asked):
    stage, round, numbers = in_round_3(31)
    points = {"scoring.win": 3, "scoring.gammon_win": 3, "scoring.draw": 2, "scoring.loss": 1}
    stage = after(stage, [stage_changed(stage, points)])
    matches = after(stage, pairing.pair(stage.section).facts).round(round)
    assert asked == [round]
    assert [(match.first, match.second) for match in matches] == ask_gacrux(stage, round, numbers)


@pytest.mark.parametrize(
    "records", [["299 +    0.0   1.0   1    1"], ["250       1.0   1   3    1   10", "250       0.5   3   3   10   12"]]
)
def test_records_that_gacrux_might_read_otherwise_are_handed_to_it(monkeypatch, records):
    position = in_round_3(31)
    notation = replace(dutch._FOR_THE_ENGINE, records=lambda *_: records)
    monkeypatch.setattr(dutch, "_FOR_THE_ENGINE", notation)
    with pytest.raises(Unproven):
        ask_our_pairer(*position)
