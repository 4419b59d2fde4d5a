"""Fees, pools, sharing and the cash-up."""

import json
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from domain.basics.amounts import read_amount
from domain.basics.refusal import Refusal
from domain.entries import entries, new_lines, players
from domain.money import books, cash, dues, side_pools
from domain.money.categories import category
from domain.setup import closing, sections
from tests.conftest import FULL
from tests.model import NOW, Model
from tests.money.independent import check_each_account


@pytest.mark.parametrize(
    ("text", "minor"),
    [
        *((text, 120050) for text in ("1 200,50", "1,200.50", "1.200,50", "1'200.50", "1\u00a0200,5", "€1200.50")),
        *((text, 20000) for text in ("200 kr", "kr 200,-", "200:-", "NOK 200", "£200", "200.00", "kr. 200")),
        *((text, 120000) for text in ("1,200", "1.200", "1 200")),
        ("1,234,567", 123456700),
    ],
)
def test_an_amount_is_read_as_it_is_meant(text, minor):
    assert read_amount(text) == minor


@pytest.mark.parametrize(
    "text", ["2k", "12,34,56", "1,200,50", "0.500", "1200.505", "-5", "200 books", "", "1e3", "5%"]
)
def test_what_is_no_sure_amount_is_refused(text):
    with pytest.raises(ValueError):
        read_amount(text)


@pytest.mark.parametrize("table", ["1 200,50", "1,200.50", "1,200, 500"])
def test_a_comma_that_may_be_part_of_a_prize_is_asked_about(rondel, table):
    rondel.event("narde", 2)
    assert "one prize or two" in rondel.refused("set", "e.json", f"prizes={table}")
    rondel("set", "e.json", "prizes=300,200,50, 20 kr")
    assert [row["amount"] for row in rondel.show("prizes")] == [300, 200, 50, 20]


def test_another_currency_is_asked_about(rondel):
    rondel.event("narde", 2, "--set", "currency=NOK", "--set", "fee=200 kr")
    assert "The event counts in NOK" in rondel.refused("pay", "e.json", 1, "€20")
    assert "owes 80 NOK" in rondel("pay", "e.json", 1, "120 kr")


@pytest.mark.parametrize(
    ("sharing", "amounts"), [("tiebreak", [100, 60, 20]), ("equal", [60] * 3), ("hort", [80, 60, 40])]
)
def test_three_on_equal_points_share_by_the_chosen_rule(rondel, sharing, amounts):
    settings = ("prizes=100, 60, 20", "tiebreaks=RTNG", f"sharing={sharing}")
    rondel.event("round-robin", 3, *(word for setting in settings for word in ("--set", setting)))
    rondel("pair", "e.json")
    rondel.play("½-½")
    assert [(row["player"], row["amount"]) for row in rondel.show("prizes")] == [*enumerate(amounts, 1)]


def test_a_trophy_goes_by_the_tie_breaks_whatever_the_sharing(rondel):
    rondel.event("round-robin", 3, "--set", "prizes=A cup, 60", "--set", "tiebreaks=RTNG", "--set", "sharing=equal")
    rondel("pair", "e.json")
    rondel.play("½-½")
    assert [(row["amount"], row["goods"]) for row in rondel.show("prizes")] == [(20, "A cup"), (20, None), (20, None)]


def test_what_rounding_leaves_goes_to_first_place(rondel):
    rondel.event("narde", 4, "--set", "pool=1005", "--set", "prizes=1/2, 1/3, 1/6", "--set", "rounding=10")
    assert [(row["place"], row["player"], row["amount"]) for row in rondel.show("prizes")] == [
        (1, None, 515),
        (2, None, 330),
        (3, None, 160),
    ]


def cup(**typed):
    """Sixteen in the order of their numbers, of whom the lower number always wins."""
    return Model("knockout", [{"rating": 2000 - at} for at in range(16)], seeding="rating", **typed)


def played_out(model):
    while True:
        for match in model.ready():
            model.result(match, "1-0" if match.first < match.second else "0-1")
        if not model.ready():
            try:
                model.pair()
            except Refusal:
                return model


def test_the_published_payouts(cases):
    for case in json.loads((cases / "backgammon-formats" / "expected.json").read_text())["payouts"]:
        places = [place if " " in place else f"main {place}" for place in case["places"]]
        table = ", ".join(
            dict.fromkeys(f"{place}: {share}" for place, share in zip(places, case["shares"], strict=True))
        )
        model = played_out(cup(consolation="first-match", last_chance="yes", pool=case["pool"], prizes=table))
        won = [(award.table or "main", award.amount / 100) for award in books.awarded(model.section)]
        flights = [place.rpartition(" ")[0].replace(" ", "-") for place in places]
        assert sorted(won) == sorted(zip(flights, case["amounts"], strict=True)), case["source"]


def test_a_pool_that_is_a_share_of_the_fees(rondel):
    rondel.event("knockout", 16, "--set", "fee=300", "--set", "pool=85%", "--set", "prizes=2/3, 1/3")
    assert [row["amount"] for row in rondel.show("prizes")] == [2720, 1360]
    rondel("set", "e.json", "pool=300 + 85%", "prizes=main 40% and 25%, consolation 25% and 10%")
    assert "pool=85% + 300" in rondel("set", "e.json")
    assert [(row["category"], row["amount"]) for row in rondel.show("prizes")][1:3] == [
        ("overall", 1095),
        ("consolation", 1095),
    ]


def test_the_side_pools_of_the_cases(cases):
    holder = {"main 2": [2], "main 3-4": [3, 4], "main 5-8": [5], "consolation 1": [9], "consolation 2": [10]}
    orders = {"main only": "", "US Open": "main 1, main 2, consolation 1, main 3-4, consolation 2"}
    for case in json.loads((cases / "backgammon-formats" / "expected.json").read_text())["side_pools"]:
        free = {place: list(numbers) for place, numbers in holder.items()}
        numbers = {name: free[place].pop() for name, place in case["entrants"].items()}
        model = cup(consolation="first-match")
        model.do(
            side_pools.add,
            {"name": "S", "stake": "100", "prizes": ", ".join(case["shares"]), "order": orders[case["order"]]},
        )
        model.do(side_pools.join, "S", list(numbers.values()))
        accounts = books.accounts(played_out(model).event)
        assert {name: accounts[number].won / 100 for name, number in numbers.items()} == case["paid"]


def test_the_congress_lists_bring_their_payments_and_side_pools(rondel, cases):
    rondel("new", "e.json", "--preset", "chess-swiss")
    for _ in range(2):
        rondel("import", "e.json", cases / "congress" / "chess-entries.csv", "--yes")
    rows = rondel.show("cash")
    assert [sum(row[key] for row in rows) for key in ("due", "paid", "owed")] == [2060, 1645, 415]
    rondel("new", "b.json", "--preset", "knockout", "--set", "fee=200")
    assert "which needs a stake" in rondel("import", "b.json", cases / "congress" / "backgammon-entries.csv")
    assert "the 26 whom the list put in" in rondel("side-pool", "add", "b.json", "Optional", "--stake", 100)
    rows = rondel.show("cash", event="b.json")
    assert [sum(row[key] for row in rows) for key in ("due", "paid")] == [45 * 200 + 26 * 100, 28 * 200]
    assert [(row["category"], row["minor_units"]) for row in rondel.show("prizes", event="b.json")][-2:] == [
        ("Optional", 173333),
        ("Optional", 86667),
    ]


def test_a_list_is_read_with_words_and_amounts_and_never_lowers_a_payment(rondel):
    rondel("new", "e.json", "--preset", "narde", "--set", "fee=200")
    Path("l.csv").write_text(
        "Name;Fee;Paid\nAda Lind;;yes\nBo Ek;1 200,50;100 kr\nCy Ho;free;\nDi Vik;paid;\nEd Berg;;soon\nFay Li;0;no"
    )
    assert "Not read as payment: 'soon' on line 6" in rondel("import", "e.json", "l.csv")
    rondel("pay", "e.json", "Bo", "50")
    rondel("import", "e.json", "l.csv")
    assert [(row["due"], row["paid"]) for row in rondel.show("cash")] == [
        (200, 200),
        (1200.5, 150),
        (0, 0),
        (200, 200),
        (200, 0),
        (0, 0),
    ]


PEOPLE = [
    {"name": "Girl", "sex": "w", "born": "2016", "rating": 1200, "club": "St Olav", "federation": "NOR"},
    {"name": "Youth", "sex": "m", "born": "2009", "rating": 1900, "labels": "local"},
    {"name": "Senior", "sex": "w", "born": "1977", "federation": "SWE"},
    {"name": "Elder", "sex": "m", "born": "1962", "rating": 1899},
]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("women", "Girl Senior"), ("Ladies", "Girl Senior"), ("U18", "Girl Youth"), ("u-12 girls", "Girl"),
        ("U1900", "Girl Senior Elder"), ("1400-1899", "Elder"), ("rating 0-1599", "Girl Senior"),
        ("50+", "Senior Elder"),
        ("S65", "Elder"), ("over 60", "Elder"), ("unrated", "Senior"), ("st olav", "Girl"), ("SWE", "Senior"),
        ("Best local player", "Youth"), ("juniors", "Girl Youth"), ("women 50+", "Senior"), ("club Oslo", ""),
    ],
)  # fmt: skip
def test_a_category_is_understood_as_organisers_write_it(text, names):
    section = Model("chess-swiss", PEOPLE).section
    meant = category(section, text)
    assert meant.is_understood
    assert [person.name for person in section.event.people.values() if meant.admits(person)] == names.split()


def test_a_category_can_be_tried_and_one_that_is_not_understood_is_refused(rondel):
    rondel.event("chess-swiss", ["Ada,1500", "Bo,2000"])
    assert [row["name"] for row in rondel.show("eligible", "--category", "U1900")] == ["Ada"]
    assert "'wimen' is no category" in rondel.refused("set", "e.json", "category_prizes=wimen: 50")
    assert "'wimen' is no category" in rondel.refused("set", "e.json", "other_fees=wimen: 50")
    rondel("set", "e.json", "category_prizes=label guest: 50")


def test_prices_by_category_part_payments_refunds_and_a_removal(rondel):
    rondel("club", "init", ".")
    rondel("club", "add", ".", "Cy")
    rondel.event(
        "knockout",
        ["Ada,1500", "Bo,2000", "Cy,1700"],
        "--set",
        "fee=100",
        "--set",
        "other_fees=U1600: 50; member: 80; late: 120",
    )
    rondel("add", "e.json", "Di", "--rating", 1800)
    assert "Bo paid 30 (card) and owes 70." in rondel("pay", "e.json", "Bo", "30", "--method", "Card")
    assert "Ada paid 50 (cash) and owes nothing." in rondel("pay", "e.json", "Ada")
    assert "owes nothing" in rondel.refused("pay", "e.json", "Ada")
    assert "Ada got back 20 (cash) and owes nothing." in rondel("refund", "e.json", "Ada", 20)
    assert "has paid only 30" in rondel.refused("pay", "e.json", "Bo", "-40")
    assert "30 to be refunded" in rondel("remove", "e.json", "Bo")
    assert [(row["name"], row["due"], row["owed"]) for row in rondel.show("cash")] == [
        ("Ada", 30, 0),
        ("Bo", 0, -30),
        ("Cy", 80, 80),
        ("Di", 120, 120),
    ]


@pytest.mark.parametrize(("settings", "due"), [({}, 20000), ({"re_entry_fee": "60"}, 16000)])
def test_a_re_entry_costs_its_own_fee_or_else_the_first_again(settings, due):
    model = Model("knockout", 6, fee=100, **settings)
    model.pair()
    match = model.ready()[0]
    model.result(match, "1-0")
    model.do(new_lines.re_enter, match.second, NOW)
    assert (dues.due(model.event, match.first), dues.due(model.event, match.second)) == (10000, due)


def test_every_jackpot_has_its_own_fees_and_pool():
    model = Model("jackpot", 4, size=2, fee=100, pool="90%", prizes="100%")
    played_out(model)
    model.do(players.check_in, 2)
    assert dues.due(model.event, 2) == 20000
    model.do(players.check_in, 4)
    own = books.takings(played_out(model).section)
    assert (own.fees, own.prizes, own.kept) == (60000, 54000, 6000)


def random_weekend(lot):
    def amount():
        return f"{lot.randrange(1, 400)}.{lot.randrange(100):02}"

    def settings():
        return {
            "fee": amount(), "other_fees": f"U1500: {amount()}", "pool": f"{lot.choice([100, 85, 33.3])}% + {amount()}",
            "prizes": "1/2, 1/3, 1/12", "category_prizes": "U1600: 1/12", "rounding": lot.choice(["", "10", "0.05"]),
            "sharing": lot.choice(["tiebreak", "equal", "hort"]),
        }  # fmt: skip

    rows = [{"rating": lot.randrange(1200, 2000)} for _ in range(lot.randint(5, 13))]
    model = Model("knockout", rows, section="Cup", consolation="first-match", re_entry_fee=amount(), **settings())
    model.accept(sections.add(model.event, "Swiss", "duplicate-narde", {"rounds": "2", **settings()}))
    for section in model.event.sections.values():
        model.section = section
        model.do(side_pools.add, {"stake": amount(), "prizes": lot.choice(["2/3, 1/3", "50%, 30%, 20%"])})
    for at in range(4):
        model.add(f"S{at}", rating=str(lot.randrange(1200, 2000)))
    handed_in = 0
    for _ in range(60):
        model.section, other = lot.sample(list(model.event.sections.values()), 2)
        one, before = lot.choice(list(model.section.entrants or model.event.people)), len(model.event.payments)
        with suppress(Refusal):
            match lot.randrange(12):
                case 0 | 1:
                    model.accept(cash.pay(model.event, one, lot.choice(["", amount()]), lot.choice(["", "card"])))
                case 2:
                    model.accept(cash.refund(model.event, one, lot.choice(["", "1.01"])))
                case 3 | 4:
                    model.do(side_pools.join, "Side pool", [one], lot.random() < 0.9)
                case 5:
                    model.accept(sections.move(model.section, one, other, NOW))
                case 6:
                    model.do(new_lines.re_enter, one, NOW)
                case 7:
                    model.do(lot.choice([players.withdraw, players.remove]), one)
                case 9:
                    model.accept(entries.join(other, one, NOW))
                case 8:
                    model.pair()
                case _:
                    for match in model.ready()[:2]:
                        model.result(match, lot.choice(["1-0", "0-1", "½-½"]))
        handed_in += sum(payment.amount for payment in model.event.payments[before:])
    for section in model.event.sections.values():
        model.section = section
        played_out(model)
        with suppress(Refusal):
            model.do(closing.close, NOW)
    return model, handed_in


@pytest.mark.parametrize("seed", range(1000 if FULL else 40))
def test_the_books_balance_to_the_last_minor_unit(seed):
    model, handed_in = random_weekend(Random(seed))
    check_each_account(model.event)
    event, accounts = model.event, books.accounts(model.event).values()
    played = [section for section in event.sections.values() if section.has_begun]
    assert sum(account.paid for account in accounts) == handed_in
    takings = [books.takings(section) for section in event.sections.values()]
    assert sum(account.due for account in accounts) == sum(own.fees + own.stakes for own in takings)
    assert sum(account.won for account in accounts) == sum(own.prizes for own in takings if own.section in played)
    for own in (own for own in takings if own.section in played):
        section, setup_ = own.section, own.section.setup
        side = [award for award in books.awarded(section) if award.table == "Side pool"]
        rest = sum(award.amount for award in books.awarded(section) if award.table != "Side pool")
        assert all(section.entrants[award.player].side_pools for award in side)
        # A part of a stake that was refunded is the organiser's loss.
        refunded = sum(entrant.waived for entrant in section.entrants.values())
        assert own.stakes <= sum(award.amount for award in side) <= own.stakes + refunded
        assert rest in (0, setup_.pool + own.fees * Fraction(str(setup_.pool_percent)) // 100)
        assert rest or not any(entrant.active for entrant in section.entrants.values())
    for account in [account for account in accounts if account.won]:
        model.accept(cash.pay_out(event, account.number, gross=True))
        if books.accounts(event)[account.number].to_pay_out:  # of a section that could not be played to its end
            rest = model.accept(cash.pay_out(event, account.number, gross=True))
            assert [question.kind for question in rest.questions] == ["not over"]
    won = sum(account.won for account in books.accounts(event).values())
    assert sum(payment.amount for payment in event.payments) == handed_in - won
    check_each_account(event)


def test_a_move_after_play_costs_one_fee_and_leaves_the_stake_where_it_was():
    model = Model("duplicate-narde", 4, section="A", fee=100, rounds=2)
    model.accept(sections.add(model.event, "B", "duplicate-narde", {"fee": "150"}))
    model.do(side_pools.add, {"stake": "10"})
    model.do(side_pools.join, "Side pool", [1, 2])
    model.pair()
    assert "to pay 160 in all, in place of 110" in " ".join(
        model.accept(sections.move(model.section, 1, model.event.section(2), NOW)).notes
    )


def test_board_prizes_go_to_the_players(rondel):
    rondel(
        "new",
        "e.json",
        "--preset",
        "team-round-robin",
        "--set",
        "boards=2",
        "--set",
        "board_prizes=50",
        "--set",
        "prizes=300",
    )
    for name in ("A: Ada", "A: Bo", "B: Cy", "B: Di"):
        rondel("add", "e.json", name)
    rondel("pair", "e.json")
    rondel.play("1-0")
    won = {row["name"]: row["won"] for row in rondel.show("cash") if row["won"]}
    assert sorted(won.values()) == [50, 50, 150, 150]
    assert won.keys() in ({"A", "B", "Ada", "Di"}, {"A", "B", "Cy", "Bo"})
