"""What the cash-up shows while play goes on, and what a team's lines in an entry list come to."""

from pathlib import Path

import pytest


def won(rondel):
    return {row["name"]: row["won"] for row in rondel.show("cash") if row["won"]}


def test_a_prize_is_not_won_while_it_is_played_for(rondel):
    rondel.event("knockout", 4, "--set", "fee=100", "--set", "pool=100%", "--set", "prizes=75%, 25%")
    rondel("pair", "e.json")
    rondel.play("1-0")
    assert won(rondel) == {}
    assert "400 to be played for" in " ".join(rondel("show", "e.json", "cash").split())
    rondel.play("1-0")
    assert sorted(won(rondel).values()) == [100, 300]


def test_a_finished_jackpot_is_paid_while_another_plays(rondel):
    rondel.event("jackpot", 4, "--set", "size=2", "--set", "fee=100", "--set", "pool=100%", "--set", "prizes=100%")
    decided, in_play = rondel.show("pairings", "--round", "all")
    rondel("result", "e.json", decided["match"], "1-0")
    assert list(won(rondel).values()) == [200]
    assert "was paid 200" in rondel("pay-out", "e.json", decided["first"], "--gross")
    assert "may still change" in rondel.refused("pay-out", "e.json", in_play["first"])


def team_list(rondel, *cells):
    rondel("new", "e.json", "--preset", "team-swiss", "--set", "boards=2", "--set", "fee=400")
    lines = [f"Alta,{name},{own}" for name, own in zip(("Ada Lind", "Bo Ek"), cells, strict=True)]
    Path("l.csv").write_text("\n".join(["Team,Name,Fee,Paid", *lines]))


@pytest.mark.parametrize(
    ("first", "second", "due", "paid"),
    [
        ("400,400", "400,400", 400, 400),
        ("400,yes", ",", 400, 400),
        ("100,100", "250,no", 350, 100),
        ("100,yes", "250,no", 350, 100),
        (",yes", ",no", 400, 200),
        (",150", ",150", 400, 300),
    ],
)
def test_a_teams_lines_add_up_unless_each_repeats_its_price(rondel, first, second, due, paid):
    team_list(rondel, first, second)
    rondel("import", "e.json", "l.csv")
    assert [(row["name"], row["due"], row["paid"]) for row in rondel.show("cash")] == [("Alta", due, paid)]


def test_a_repeated_fee_that_is_not_the_teams_price_is_asked_about(rondel):
    team_list(rondel, "300,", "300,")
    assert "add up to 600 for Alta" in rondel.refused("import", "e.json", "l.csv")
    assert rondel.show("players") == []


def test_a_payment_that_a_list_takes_back_is_no_refund(rondel):
    rondel("new", "e.json", "--preset", "narde", "--set", "fee=30")
    for paid in ("30", ""):
        Path("l.csv").write_text(f"Name,Paid\nAda Lind,{paid}\nBo Ek,30\n")
        rondel("import", "e.json", "l.csv", "--yes")
    (line,) = (line for line in rondel("show", "e.json", "cash").splitlines() if line.startswith("In advance"))
    # Taken, and in hand. The column of refunds is empty.
    assert line.split()[2:] == ["30", "30"]


def test_the_cash_up_names_its_currency_and_the_money_that_is_added(rondel):
    rondel.event("knockout", 2, "--set", "fee=100", "--set", "pool=100% + 40", "--set", "currency=GBP")
    sheet = " ".join(rondel("show", "e.json", "cash").split())
    assert "Amounts are in GBP." in sheet and "In hand does not count the 40 of added money" in sheet
