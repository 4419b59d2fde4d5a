"""Players who tie, and who cannot all win from the same tables."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from domain.model.prize_tables import read_table
from domain.money.prizes import awards
from domain.money.shares import Contest, given_out
from domain.places.standings import standings
from domain.setup import closing
from tests.knockouts import play_out
from tests.model import NOW, Model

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


@pytest.mark.parametrize(("sharing", "as_of_format_2"), [("tiebreak", [80, 60]), ("equal", [70, 70])])
def test_a_close_of_format_2_keeps_its_prizes_unless_they_were_to_be_equal(sharing, as_of_format_2):
    rows = [{"rating": rating} for rating in (2000, 1900, 1850, 1500)]
    prizes = {"prizes": "300, 200, 80", "category_prizes": "U1800: 60", "sharing": sharing}
    model = Model("knockout", rows, seeding="rating", **prizes)
    model.pair()
    play_out(model)
    model.do(closing.close, NOW)

    def semi_finalists():
        return [award.amount / 100 for award in awards(model.section, standings(model.section)) if award.player > 2]

    assert semi_finalists() == [70, 70]
    model.section.closing = replace(model.section.closing, pools_ties=False)
    assert semi_finalists() == as_of_format_2


def won(order, overall, rounding=0, **categories):
    """Each category is its table and its players."""
    tables = {"": read_table(overall)} | {name: read_table(table) for name, (table, _) in categories.items()}
    contest = Contest(tables, order, {name: players for name, (_, players) in categories.items()})
    given = given_out([contest], 0, rounding)
    assert len({award.player for award in given}) == len(given)
    return {award.player: award.goods or award.amount / 100 for award in given}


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
