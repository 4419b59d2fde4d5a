"""FreeRoll's places, against a second implementation that is written straight from the rule."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from domain.model.facts.base import after
from domain.model.facts.officials import Closed, Reopened
from domain.model.officials import Closing
from domain.places.standings import standings
from domain.rounds import repairs
from tests.conftest import FULL
from tests.model import NOW, Model

SCORE = {"1-0": 1, "½-½": 0.5, "0-1": 0}


def played(size, rounds):
    """Each round is a list of (first, second, result). Whoever is not named misses it."""
    model = Model("duplicate-narde", size, rounds=len(rounds))
    for round, games in enumerate(rounds, 1):
        for first, second, _ in games:
            model.do(repairs.force_pair, round, first, second)
        for first, _, result in games:
            model.result(model.stage.match_of(first, round), result)
    return model


def by_the_rule(size, rounds):
    games = [(a, b, SCORE[result]) for round in rounds for a, b, result in round]
    games += [(b, a, 1 - score) for a, b, score in games]
    points = {n: sum(score for a, _, score in games if a == n) for n in range(1, size + 1)}

    def rest(n):
        own = [(points[b], score) for a, b, score in games if a == n]
        return sum(value for value, _ in own), sum(value for value, score in own if score == 1)

    def levels(tie, key):
        return [[n for n in tie if key(n) == value] for value in sorted(set(map(key, tie)), reverse=True)]

    def among_all(tie):
        split = levels(tie, lambda n: sum(score for a, b, score in games if a == n and b in tie))
        return levels(tie, rest) if len(split) == 1 else [place for part in split for place in among_all(part)]

    def among_some(tie):
        wins = {(a, b) for a, b, score in games if score == 1 and a in tie and b in tie}
        chains = set(wins)
        for _ in tie:
            chains |= {(a, d) for a, b in chains for c, d in chains if b == c}
        unplaced = set(tie)
        while unplaced:
            free = unplaced - {b for a, b in wins if a in unplaced and (b, a) not in chains}
            yield (place := levels(free, rest)[0])
            unplaced -= set(place)

    ranks = {}
    for tie in levels(points, points.get):
        all_met = len({(a, b) for a, b, _ in games if a in tie and b in tie}) == len(tie) * (len(tie) - 1)
        for place in among_all(tie) if all_met else among_some(tie):
            ranks |= dict.fromkeys(place, len(ranks) + 1)
    return ranks


def ranks(section):
    return {row.number: row.rank for row in standings(section).rows}


@settings(max_examples=5000 if FULL else 200)
@given(st.integers(4, 16), st.integers(2, 6), st.integers(0, 10**6))
def test_the_places_are_those_of_the_rule(size, length, seed):
    lot, rounds = Random(seed), []
    for _ in range(length):
        seats = lot.sample(range(1, size + 1), size)
        results = lot.choices(list(SCORE), (10, 1, 10), k=size // 2)
        rounds.append(list(zip(seats[::2], seats[1::2], results, strict=False)))
    assert ranks(played(size, rounds).section) == by_the_rule(size, rounds)


# 1, 2 and 3 have a point each. 1 beat 2, whose Buchholz is the better, and 3 met neither.
THREE = [[(1, 2, "1-0"), (3, 4, "1-0"), (5, 6, "1-0")], [(2, 6, "1-0")], [(5, 2, "1-0")]]


def why(section, number):
    ranked = standings(section)
    return " ".join(ranked.explain(number))


def test_a_winner_stands_above_the_loser_in_a_tie_where_not_all_met():
    section = played(6, THREE).section
    assert [ranks(section)[number] for number in (1, 2, 3)] == [2, 3, 4]
    assert "ahead of P2 on head-to-head" in why(section, 1)
    assert "Head-to-head: beat P2; not all 3 met, so a winner stands above the loser." in why(section, 1)
    assert "ahead of P3 on Buchholz" in why(section, 2)


def test_wins_that_form_a_circle_are_ignored_and_said_to_be():
    section = played(5, [[(1, 2, "1-0"), (4, 5, "1-0")], [(2, 3, "1-0")], [(3, 1, "1-0")]]).section
    assert ranks(section) == {1: 1, 2: 1, 3: 1, 4: 4, 5: 5}
    assert "beat P2 (in a circle, so ignored)" in why(section, 1)


def test_a_closed_event_keeps_the_places_that_an_older_rule_gave_and_an_open_one_does_not():
    model = played(6, THREE)
    today = ranks(model.section)
    assert today[1] < today[2]
    then = today | {2: 2, 1: 3, 3: 4}
    closing = Closing(NOW, model.stage.paired, tuple(then.items()), needs_all_to_have_met=True)
    closed = after(model.section, [Closed(1, closing)])
    assert ranks(closed) == then
    assert "ahead of P1 on Buchholz" in why(closed, 2)
    by_no_rule = Closed(1, Closing(NOW, model.stage.paired, tuple((today | {1: today[3], 3: today[1]}).items())))
    assert "(as placed at the close)" in why(after(model.section, [by_no_rule]), 3)
    assert ranks(after(closed, [Reopened(1)])) == today
