"""Each person's account through corrections, refunds, reopening and an event made like this one."""

import datetime as dt

import pytest

from domain.entries import arrivals, entries, players
from domain.model.facts.base import after
from domain.money import books, cash, dues, side_pools
from domain.money.safeguards import with_safeguards
from domain.rounds import results
from domain.setup import closing, editing, sections, ties
from tests.knockouts import play_out
from tests.model import NOW, Model
from tests.money.independent import check_each_account


class Desk(Model):
    """Every step is held against the independent sum."""

    def accept(self, change):
        change = super().accept(change)
        check_each_account(self.event)
        return change

    def cash(self, operation, *arguments):
        return self.accept(operation(self.event, *arguments))

    def all_pay(self):
        for number, account in books.accounts(self.event).items():
            if account.owed > 0:
                self.cash(cash.pay, number)
        return self

    def played(self):
        self.pair()
        play_out(self)
        return self

    def column(self, name):
        return {n: getattr(one, name) / 100 for n, one in books.accounts(self.event).items() if getattr(one, name)}


def kinds(change):
    return [question.kind for question in change.questions]


def finished(preset="knockout", **typed):
    """Four have paid 250 and played. P1 has won it all, and had it."""
    settings = {"fee": 250, "pool": "100%", "prizes": "100%", "seeding": "entry"} | typed
    desk = Desk(preset, 4, **settings).all_pay().played()
    desk.do(closing.close, NOW)
    desk.cash(cash.pay_out, 1)
    return desk


def words(text):
    return " ".join(text.split())


def test_a_reversed_final_asks_first_and_leaves_two_to_settle(rondel):
    rondel.event("knockout", 2, "--set", "pool=1000", "--set", "prizes=100%", "--set", "seeding=entry")
    rondel.play_out()
    rondel("pay-out", "e.json", 1)
    rondel("reopen", "e.json")
    assert "Player 001 has had 1000 and would win nothing" in rondel.refused("result", "e.json", 1, "0-1")
    rondel("result", "e.json", 1, "0-1", "--yes")
    rondel("close", "e.json")
    assert "Still 1000 of prizes to pay out, 1000 of prizes to get back." in words(rondel("show", "e.json", "cash"))
    assert "paid back 1000" in rondel("pay-out", "e.json", 1)
    assert "settled" not in rondel("show", "e.json", "cash")
    rondel("pay-out", "e.json", 2)
    assert "Everything is settled." in rondel("show", "e.json", "cash")


@pytest.mark.parametrize(
    "action",
    [
        lambda desk: desk.do(editing.change_setup, {"prizes": "60%, 40%"}),
        lambda desk: desk.do(editing.change_setup, {"pool": "100% + 50"}),
        lambda desk: desk.do(results.set_result, 3, None),
        lambda desk: desk.do(results.set_result, 1, "0-1"),
        lambda desk: desk.do(players.withdraw, 1, True),
    ],
)
def test_whatever_changes_a_paid_prize_asks_first(action):
    desk = finished()
    assert kinds(desk.do(closing.reopen)) == []
    assert "paid prizes" in kinds(action(desk))


def test_an_upheld_complaint_asks_about_a_paid_prize():
    desk = finished()
    assert kinds(desk.cash(closing.complain, 2, 3, "Loaded dice", True, NOW)) == []
    assert kinds(desk.cash(closing.decide, 1, "upheld", "", "0-1")) == ["paid prizes"]
    assert desk.column("to_pay_out") == {1: -1000, 2: 1000}


def test_an_order_by_hand_asks_only_if_it_moves_paid_money():
    desk = finished(prizes="50/30/20")
    desk.do(closing.reopen)
    assert kinds(desk.do(ties.order, [3, 4], "By lot")) == []
    desk.cash(cash.pay_out, 3)
    assert kinds(desk.do(ties.order, [4, 3], "By lot")) == ["paid prizes"]
    assert kinds(desk.do(ties.order, [3, 4], "By lot")) == []


def test_a_paid_jackpot_is_fixed_and_its_winner_plays_on_unasked():
    desk = Desk("jackpot", 2, size=2, fee=100, pool="100%", prizes="100%").all_pay()
    desk.beat(1, 2)
    desk.cash(cash.pay_out, 1)
    desk.cash(cash.refund, 2)
    assert desk.column("won") == {1: 200}
    later = [desk.do(players.check_in, 1), desk.do(players.check_in, 2), desk.beat(1, 2)]
    assert desk.column("won") == {1: 400}
    assert [kinds(change) for change in (*later, desk.do(results.set_result, 2, None))] == [[]] * 4
    assert kinds(desk.do(results.set_result, 1, None)) == ["paid prizes"]


def test_nothing_is_worked_out_for_a_result_while_no_prize_is_paid(monkeypatch):
    model = Model("knockout", 4, fee=100, pool="100%")
    model.pair()
    change = results.set_result(model.section, 1, "1-0")
    monkeypatch.setattr("domain.money.safeguards.after", None)
    monkeypatch.setattr("domain.money.books.awarded", None)
    assert with_safeguards(model.event, change) == change


def moved_on(desk):
    desk.cash(sections.add, "B")
    return desk.accept(sections.move(desk.section, 4, desk.event.section(2), NOW))


@pytest.mark.parametrize(
    "action",
    [
        lambda desk: desk.cash(cash.refund, 4),
        lambda desk: desk.do(editing.change_setup, {"fee": "100"}),
        lambda desk: desk.do(editing.change_setup, {"other_fees": "unrated: 400"}),
        lambda desk: desk.do(players.edit, 4, {"fee": "0"}),
        moved_on,
    ],
)
@pytest.mark.parametrize("is_paid", [True, False])
def test_a_closed_sections_pool_is_fixed_also_through_reopening(action, is_paid):
    desk = Desk("knockout", 4, section="A", fee=250, pool="100%", prizes="100%", seeding="entry").all_pay().played()
    desk.do(closing.close, NOW)
    if is_paid:
        desk.cash(cash.pay_out, 1)
    for change in (action(desk), desk.do(closing.reopen), desk.do(closing.close, NOW)):
        assert kinds(change) == []
    assert desk.column("won") == {1: 1000}


def test_a_refund_before_the_close_lowers_a_pool_until_a_prize_is_paid():
    desk = Desk("knockout", 4, fee=250, pool="100%", prizes="100%", seeding="entry").all_pay().played()
    desk.cash(cash.refund, 4)
    desk.cash(cash.pay_out, 1)
    desk.cash(cash.refund, 3)
    assert desk.column("won") == desk.column("paid_out") == {1: 750}
    assert books.takings(desk.section).kept == -25000


def with_a_side_pool(*numbers):
    desk = Desk("duplicate-narde", 4, fee=200, rounds=1)
    desk.do(side_pools.add, {"stake": "50", "prizes": "100%"})
    desk.do(side_pools.join, "Side pool", numbers)
    return desk.all_pay()


def test_a_full_refund_takes_in_the_stake():
    desk = with_a_side_pool(1, 2, 3)
    desk.do(players.withdraw, 3)
    assert "got back 250 (cash) and owes nothing" in desk.cash(cash.refund, 3).text
    assert sum(desk.played().column("won").values()) == 100


def test_a_closed_side_pool_is_fixed():
    desk = with_a_side_pool(1, 2, 3)
    desk.cash(players.arrive, 1), desk.cash(players.arrive, 2)
    desk.played().do(closing.close, NOW)
    for number in (1, 2, 3):
        desk.cash(cash.refund, number)
    assert (sum(desk.column("won").values()), desk.column("owed")) == (150, {})
    assert kinds(desk.do(side_pools.change, "Side pool", {"stake": "60"})) == ["closed side pool"]


def test_the_stakes_go_back_when_all_in_a_side_pool_withdraw():
    desk = with_a_side_pool(1, 2).played()
    desk.do(players.withdraw, 1)
    desk.do(players.withdraw, 2)
    assert desk.column("owed") == {1: -50, 2: -50}
    desk.cash(cash.refund, 1)
    desk.do(players.bring_back, 2)
    assert (desk.column("owed"), desk.column("won")) == ({}, {2: 50})


def test_the_stakes_go_back_when_the_event_counts_as_not_played():
    desk = with_a_side_pool(1, 2)
    desk.pair()
    desk.do(closing.emergency_stop, NOW)
    assert desk.column("owed") == {1: -50, 2: -50}


def test_a_jackpot_that_was_never_drawn_costs_nothing():
    desk = Desk("jackpot", 3, size=2, fee=100).all_pay()
    play_out(desk)
    desk.do(closing.close, NOW)
    assert desk.column("owed") == {3: -100}


def test_paying_for_one_section_does_not_bring_back_a_missed_ones_fee():
    desk = Desk("duplicate-narde", 3, section="A", fee=200)
    desk.cash(players.arrive, 1), desk.cash(players.arrive, 2)
    desk.pair()
    desk.cash(sections.add, "B", None, {"fee": "100"})
    desk.accept(entries.join(desk.event.section(2), 3, NOW))
    assert "paid 100 (cash) and owes nothing" in desk.cash(cash.pay, 3).text
    assert "P3 now owes 200." in desk.do(players.check_in, 3).notes


def test_a_refund_holds_through_a_new_fee_but_not_through_a_return():
    desk = Desk("duplicate-narde", 4, fee=200).all_pay()
    desk.do(players.withdraw, 1)
    desk.cash(cash.refund, 1)
    desk.do(editing.change_setup, {"fee": "250"})
    assert 1 not in desk.column("owed")
    desk.do(players.bring_back, 1)
    assert desk.column("owed")[1] == 250


def test_a_price_of_their_own_takes_a_refunds_place():
    desk = Desk("duplicate-narde", 2, fee=200).all_pay()
    desk.cash(cash.refund, 1)
    desk.do(players.edit, 1, {"fee": "150"})
    assert desk.column("owed") == {1: 150}


def test_a_move_and_a_move_back_cost_one_fee_and_keep_a_discount():
    desk = Desk("duplicate-narde", 4, section="A", fee=200, rounds=3).all_pay().played()
    desk.cash(sections.add, "B", None, {"fee": "300"})
    desk.cash(cash.refund, 1, "50")
    desk.accept(sections.move(desk.section, 1, desk.event.section(2), NOW))
    assert desk.column("due")[1] == 250
    desk.accept(sections.move(desk.event.section(2), 1, desk.section, NOW))
    assert desk.column("due")[1] == 150


def test_a_pair_that_has_paid_can_be_removed_and_refunded():
    desk = Desk("knockout", [{"name": "Ada Lind & Bo Ek"}], doubles="yes", fee=200).all_pay()
    (pair,) = desk.section.entrants
    desk.do(players.remove, pair)
    assert desk.column("owed") == {pair: -200}
    desk.cash(cash.refund, pair)
    desk.add("Ada Lind & Bo Ek")
    assert list(desk.column("owed").values()) == [200]


def due_next_time(event):
    again = after(sections.like(event, NOW.date(), 1), sections.same_players(event).facts)
    check_each_account(again)
    return [dues.due(again, number) / 100 for number in again.people], again


def test_the_next_event_has_the_full_fees_and_the_own_prices():
    desk = Desk("knockout", [{}, {}, {"fee": 5000}, {}], section="A", fee=250, pool="100%").all_pay().played()
    desk.do(players.withdraw, 2)
    desk.cash(cash.refund, 2)
    moved_on(desk)
    desk.accept(players.withdraw(desk.event.section(2), 4))
    desk.do(closing.close, NOW)
    desk.cash(cash.refund, 3)
    due, again = due_next_time(desk.event)
    assert due == [250, 250, 50, 250]
    assert books.takings(again.first).prizes == 55000


def test_an_own_price_is_copied_after_an_overpayment_was_refunded():
    desk = Desk("knockout", [{"fee": 5000}, {}], fee=200)
    desk.cash(cash.pay, 1, "200")
    desk.cash(cash.refund, 1)
    assert due_next_time(desk.event)[0] == [50, 200]


@pytest.mark.parametrize("preset", ["narde", "keizer"])
@pytest.mark.parametrize(("days_early", "is_here"), [(1, False), (0, True), (-1, True)])
def test_paying_is_arriving_only_from_the_day_on(preset, days_early, is_here):
    desk = Desk(preset, 2, fee=200)
    desk.cash(arrivals.pay_on_arrival, 1, NOW - dt.timedelta(days_early))
    assert (desk.column("paid"), players.is_checked_in(desk.section, 1)) == ({1: 200}, is_here)
