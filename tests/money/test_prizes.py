from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.entries import players
from domain.money.prizes import awards
from domain.places.standings import standings
from tests.model import Model


def ladder(rondel, *settings):
    """A round robin that ends A, B, C, D."""
    rondel.event(
        "round-robin", ["A,2000", "B,1900", "C,1500", "D,1400"], *(w for one in settings for w in ("--set", one))
    )
    for name, born in (("A", 1980), ("B", 2015), ("C", 2016), ("D", 2017)):
        rondel("edit", "e.json", name, f"born={born}", f"labels={'women, local' * (name == 'D')}")
    rondel("set", "e.json", "date=2027-05-01")
    rondel("pair", "e.json")
    for match in rondel.show("pairings", "--round", "all"):
        rondel("result", "e.json", match["match"], "1-0" if match["first"] < match["second"] else "0-1")
    return [(p["category"], p["name"], p["amount"] or p["goods"]) for p in rondel.show("prizes")]


def test_three_who_tie_for_100_60_and_20_get_60_each(rondel):
    rondel.event("round-robin", 3, "--set", "prizes=100, 60, 20")
    rondel("pair", "e.json")
    rondel.play("½-½")
    assert [prize["amount"] for prize in rondel.show("prizes")] == [60, 60, 60]


def test_a_junior_gets_the_better_prize_and_the_next_junior_moves_up(rondel):
    assert ladder(rondel, "prizes=100, 60", "category_prizes=under 18: 50") == [
        ("overall", "A", 100),
        ("overall", "B", 60),
        ("under 18", "C", 50),
    ]


def test_where_the_category_prize_is_better_the_open_one_moves_down(rondel):
    assert ladder(rondel, "prizes=100, 60", "category_prizes=under 18: A board (80)") == [
        ("overall", "A", 100),
        ("overall", "C", 60),
        ("under 18", "B", "A board"),
    ]


def test_categories_by_rating_band_and_label(rondel):
    assert ladder(rondel, "pool=1000", "prizes=80%", "category_prizes=rating 0-1599: 20%; Women: Wine") == [
        ("overall", "A", 800),
        ("rating 0-1599", "C", 200),
        ("Women", "D", "Wine"),
    ]


def test_prizes_are_per_flight_and_semi_finalists_share(rondel):
    rondel.event("cup-evening", 8, "--set", "pool=1000", "--set", "consolation_prizes=A trip")
    rondel.play_out()
    assert [(p["category"], p["amount"] or p["goods"]) for p in rondel.show("prizes")] == [
        *(("overall", amount) for amount in (500, 300, 100, 100)),
        ("consolation", "A trip"),
    ]


@pytest.mark.parametrize(
    "settings", [["prizes=50%, 30%"], ["pool=100", "prizes=80, 30"], ["pool=100", "prizes=50"], ["prizes=1,000"]]
)
def test_a_table_that_cannot_add_up_is_refused(rondel, settings):
    rondel.event("narde", 2)
    rondel.refused("set", "e.json", *settings)


@given(
    st.integers(2, 9),
    st.integers(1000, 10**7),
    st.lists(st.integers(1, 99), max_size=6, unique=True),
    st.integers(0, 999),
)
def test_the_shares_sum_exactly_to_the_pool(size, pool, cuts, seed):
    lot, cuts = Random(seed), [0, *sorted(cuts), 100]
    parts = [f"{b - a}%" for a, b in pairwise(cuts)]
    tables = {
        "prizes": ", ".join([parts[0], "3.33", *parts[2:]]),
        "category_prizes": f"young: {''.join(parts[1:2])}, 1",
    }
    rows = [{"labels": lot.choice(["", "young"])} for _ in range(size)]
    model = Model("duplicate-narde", rows, seed, rounds=1, pool=f"{pool // 100}.{pool % 100:02}", **tables)
    model.pair()
    for match in model.ready():
        model.result(match, lot.choice(["1-0", "½-½"]))
    model.do(players.withdraw, 1)
    won = awards(model.section, standings(model.section))
    assert sum(award.amount for award in won) == pool
    assert len({award.player for award in won} - {1}) == len(won)
    for award in won:
        assert all(
            abs(award.amount - other.amount) <= 1
            for other in won
            if (other.table, other.also, other.place) == (award.table, award.also, award.place)
        )
