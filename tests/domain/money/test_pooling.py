"""Players who tie, and who cannot all win from the same tables."""

from pathlib import Path

import pytest

from domain.model.prize_tables import read_table
from domain.money.shares import Contest, given_out

TIED = """012 Tied prize
042 2026/05/02
XXR 1
001    1 m    Aas, Ingrid                       2100 NOR                         1.0    1     3 w 1
001    2 m    Lind, Ada                         1700 NOR                         1.0    2     4 b 1
001    3 m    Ek, Bo                            1650 NOR                         0.0    3     1 b 0
001    4 m    Ho, Cy                            1500 NOR                         0.0    4     2 w 0
"""


@pytest.mark.parametrize(
    ("sharing", "category", "amounts"),
    [("equal", 160, [230, 230]), ("equal", 400, [300, 400]), ("hort", 160, [265, 195]), ("tiebreak", 160, [300, 160])],
)
def test_an_open_and_a_category_winner_on_equal_points(rondel, sharing, category, amounts):
    Path("t.trf").write_text(TIED)
    rondel("import", "e.json", "t.trf")
    rondel("set", "e.json", "tiebreaks=RTNG", f"sharing={sharing}", "prizes=300", f"category_prizes=U1800: {category}")
    assert [(row["player"], row["amount"]) for row in rondel.show("prizes")] == [*enumerate(amounts, 1)]
    assert "Nobody is left" not in rondel("show", "e.json", "prizes")


def won(order, overall, rounding=0, **categories):
    """Each category is its table and its players."""
    tables = {"": read_table(overall)} | {name: read_table(table) for name, (table, _) in categories.items()}
    contest = Contest(tables, order, {name: players for name, (_, players) in categories.items()})
    awards = given_out([contest], 0, rounding)
    assert len({award.player for award in awards}) == len(awards)
    return {award.player: award.goods or award.amount / 100 for award in awards}


def test_each_player_brings_one_prize_at_most_and_the_rest_move_down():
    assert won([[1, 2], [3]], "300, 200", young=("150", {2, 3})) == {1: 250, 2: 250, 3: 150}


def test_all_in_the_tie_share_a_category_prize_that_one_of_them_brings():
    assert won([[1, 2, 3, 4]], "300, 200", young=("150", {4})) == dict.fromkeys([1, 2, 3, 4], 162.5)


def test_a_category_keeps_its_prizes_where_they_pay_it_more():
    assert won([[1, 2, 3]], "100, 50", young=("300, 100", {2, 3})) == {1: 100, 2: 200, 3: 200}


def test_nobody_gets_more_than_the_best_prize_that_they_could_win_alone():
    assert won([[1, 2, 3, 4]], "1000, 800", young=("2000, 1000", {2, 3, 4})) == {
        1: 1000,
        2: 1266.67,
        3: 1266.67,
        4: 1266.66,
    }


def test_a_player_in_two_categories_leaves_one_for_the_other_in_the_tie():
    assert won([[1, 2]], "", young=("100", {1, 2}), women=("80", {1})) == {1: 90, 2: 90}


def test_a_categorys_goods_are_not_pooled():
    assert won([[1, 2], [3]], "300", young=("A book", {2, 3})) == {1: 150, 2: 150, 3: "A book"}
    assert won([[1, 2]], "A cup", young=("100", {1})) == {1: 100, 2: "A cup"}


def test_what_rounding_leaves_is_shared_by_all_who_tie_for_first():
    assert won([[1, 2]], "300", 10000, young=("160", {2})) == {1: 230, 2: 230}
