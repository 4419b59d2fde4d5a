"""What is asked about pools and payouts, and who drops into a later flight."""

import pytest

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.model.facts.base import after
from domain.model.facts.setup import stage_changed
from domain.money import books
from domain.rounds import pairing
from domain.setup import editing, sections
from tests.knockouts import holds, play_out
from tests.model import NOW, Model


def won(rondel):
    return sorted(row["won"] for row in rondel.show("cash") if row["won"])


def test_fixed_prizes_beyond_the_pool_are_asked_about_when_set_and_at_the_close(rondel):
    rondel.event("knockout", 4, "--set", "fee=20", "--set", "pool=100%")
    told = "come to 200 and the pool is 80, so the organiser adds 120 and the shares pay nothing"
    assert told in rondel.refused("set", "e.json", "category_prizes=2000+: 200")
    rondel("set", "e.json", "category_prizes=2000+: 200", "--yes")
    rondel("set", "e.json", "main_lengths=5")
    assert "the pool is 40" in rondel.refused("set", "e.json", "fee=10")
    rondel("pair", "e.json")
    rondel.play(), rondel.play()
    assert told in rondel.refused("close", "e.json")
    rondel("set", "e.json", "category_prizes=women: 200")
    rondel("close", "e.json")
    assert won(rondel) == [8, 8, 24, 40]


@pytest.mark.parametrize(("pool", "is_told"), [("100%", True), ("400", False)])
def test_the_close_tells_of_unpaid_fees_that_the_pool_counts(rondel, pool, is_told):
    rondel.event("knockout", 4, "--set", "fee=100", "--set", f"pool={pool}")
    rondel("pay", "e.json", 1, 150)
    rondel("pay", "e.json", 2, 60)
    assert ("The players still owe 240. The pool counts unpaid fees too." in rondel.play_out()) == is_told
    rondel("reopen", "e.json")
    for number in (2, 3, 4):
        rondel("pay", "e.json", number)
    assert "still owe" not in rondel("close", "e.json")


@pytest.mark.parametrize(("setting", "price"), [("fee=100", "100"), ("re_entry_fee=60", "60"), ("fee=0", None)])
def test_a_re_entry_names_its_price_before_it_is_made(rondel, setting, price):
    rondel.event("knockout", 6, "--set", setting, "--set", "seeding=rating")
    rondel("pair", "e.json")
    rondel.play()
    question = rondel.refused("re-enter", "e.json", 6)
    assert (f"The re-entry costs {price}." in question) if price else ("costs" not in question)


def test_shares_and_a_fee_bring_the_offer_of_the_fees_as_the_pool(rondel):
    settings = ("--preset", "knockout", "--set", "fee=100", "--set", "prizes=50/30/20")
    assert "Make the fees the pool?" in rondel.refused("new", "other.json", *settings)
    rondel("new", "other.json", *settings, "--set", "pool=0")
    rondel.event("knockout", 4, "--set", "fee=100")
    assert "A pool of 100% gives them the fees" in rondel("show", "e.json", "prizes")
    assert "A pool of 100% would pay out the fees" in rondel.play_out()
    assert "Make the fees the pool?" in rondel.refused("set", "e.json", "prizes=50%, 30%, 20%")
    rondel("set", "e.json", "prizes=50/30/20", "--yes")
    assert won(rondel) == [40, 40, 120, 200]


@pytest.mark.parametrize(
    ("pool", "option", "paid", "in_hand"), [(1000, "--yes", 200, 800), (1000, "--gross", 0, 1000), (50, "--yes", 50, 0)]
)
def test_what_a_winner_owes_is_set_off_against_the_prize(rondel, pool, option, paid, in_hand):
    settings = ("fee=200", f"pool={pool}", "prizes=100%", "seeding=entry")
    rondel.event("knockout", 2, *(word for setting in settings for word in ("--set", setting)))
    rondel.play_out()
    assert "Player 001 owes 200. Set that off against the prize" in rondel.refused("pay-out", "e.json", 1)
    assert (f"was paid {in_hand} " in rondel("pay-out", "e.json", 1, option)) == bool(in_hand)
    winner = rondel.show("cash")[0]
    assert (winner["paid"], winner["owed"], winner["paid_out"]) == (paid, 200 - paid, pool)


def test_a_split_asks_before_it_multiplies_fixed_prizes(rondel):
    rondel.event("chess-swiss", 4, "--set", "prizes=300, 100")
    assert "400 becomes 800" in rondel.refused("section", "split", "e.json", "--groups", 2)


def to_the_end(model):
    while not pairing.is_played_out(model.section):
        play_out(model) if model.ready() else model.pair()
    return model


def placed(model, last_place):
    return {award.player for award in books.awarded(model.section) if not award.table and award.place <= last_place}


@pytest.mark.parametrize("preset", ["progressive", "cup-evening", "cup-final"])
@pytest.mark.parametrize("size", [4, 5, 6, 7, 9, 13, 16, 24])
def test_nobody_is_paid_in_two_flights(preset, size):
    prizes = {"prizes": "400, 200, 100, 100", "consolation_prizes": "80, 40", "last_chance_prizes": "20"}
    model = to_the_end(Model(preset, size, last_chance="yes", **prizes))
    winners = [award.player for award in books.awarded(model.section)]
    assert len(winners) == len(set(winners)) >= (7 if size > 12 else 4)
    assert placed(model, 4).isdisjoint(holds(model, "consolation") | holds(model, "last-chance"))


@pytest.mark.parametrize(
    ("typed", "dropped"),
    [
        ({}, 14),
        ({"pool": 1000}, 12),
        ({"pool": 1000, "winners_drop": "yes"}, 14),
        ({"prizes": "60, 40"}, 14),
        ({"prizes": "50, 40, 30, 30, 10"}, 8),
    ],
)
def test_who_drops_follows_the_prizes_and_the_set_up(typed, dropped):
    assert len(holds(to_the_end(Model("progressive", 16, **typed)), "consolation")) == dropped


@pytest.mark.parametrize("results", [0, 12])
def test_prizes_that_are_set_in_play_hold_from_then_on(results):
    model = Model("progressive", 16)
    model.pair()
    for at in range(results):
        model.result(model.ready("main" if at < 8 else "consolation")[0], "1-0")
    assert not model.do(editing.change_setup, {"pool": "1000"}).questions
    assert placed(to_the_end(model), 4).isdisjoint(holds(model, "consolation"))
    assert len(holds(model, "consolation")) == 12


def test_a_prize_winner_cannot_check_in_to_a_later_flight():
    model = Model("cup-final", 8, pool=1000)
    model.pair()
    play_out(model)
    for award in books.awarded(model.section)[1:]:
        with pytest.raises(Refusal, match="is in the money"):
            model.do(players.check_in, award.player)


def test_an_event_like_one_of_format_2_follows_todays_rule():
    stage = Model("progressive", 4).stage
    old = after(stage.event, [stage_changed(stage, {"winners_drop": None})])
    assert sections.like(old, NOW.date(), 1).first.main.setup.winners_drop is False
