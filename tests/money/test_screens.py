"""Fees, prizes and the cash-up by keys alone."""

import re
from pathlib import Path

import pytest

from tests.pilot import desk_at

pytestmark = pytest.mark.usefixtures("saturday")

PLAYERS = ["Ada Lind,1500", "Bo Ek,2000", "Cy Ho,1700", "Di Vik,1800"]


async def test_fees_prizes_and_the_cash_up(rondel, golden):
    rondel.event("knockout", PLAYERS, "--set", "fee=200", "--set", "currency=kr", "--set", "seeding=rating")
    shots = []

    async def look(title):
        shots.append(f"==== {title}\n{await desk.screen()}\n")

    async with desk_at("e.json") as desk:
        await desk.keys("u", "50\n", "y")
        await desk.sees("Ada Lind paid 250 kr (cash) and owes nothing. Ada Lind is here")
        await desk.keys("u", "Y", "100", "tab", "right", "enter")
        await desk.keys("h", "cy")
        await look("check-in")
        await desk.keys("$", "di\n")
        await desk.sees("Di Vik owes 200 kr")
        await desk.keys("bo\n", "enter")
        await look("players")
        await desk.keys("$", "e", "90% + 100", "up", "U1750", "tab", "1 200,50")
        await look("the prize table")
        await desk.keys(*["backspace"] * 7, "00", "enter")
        await look("the schedule")
        await desk.keys("escape", "n", "enter", "111", "n", "y", "B", "down", " ")
        await look("the offer to set off")
        await desk.keys("y")
        await look("the cash-up")
        await desk.keys("t")
        await look("totals")
    golden("screens/money.txt", re.sub(" +\n", "\n", "".join(shots)))
    golden(
        "reports/money.txt",
        rondel("show", "e.json", "cash")
        + rondel("show", "e.json", "prize-giving")
        + rondel("show", "e.json", "cash", "--format", "csv").replace("\r", ""),
    )


async def test_no_amount_owed_or_paid_is_shown_to_the_players(rondel):
    rondel.event("chess-swiss", PLAYERS, "--rounds", 1, "--set", "fee=7319", "--set", "page=page.html")
    rondel("side-pool", "add", "e.json", "Extra", "--stake", "11")
    rondel("pay", "e.json", "Ada", "4217")
    assert "3102" in rondel("show", "e.json", "players")
    for step in (
        ["announce", "e.json", "Hi"],
        ["pair", "e.json"],
        ["result", "e.json", 1, "1-0", 2, "1-0"],
        ["close", "e.json"],
    ):
        rondel(*step)
        shown = Path("page.html").read_text(encoding="utf-8") + rondel("show", "e.json", "page", "--format", "json")
        async with desk_at("e.json", "hall") as hall:
            for _ in range(3):
                shown += await hall.screen()
                await hall.keys("right")
        assert "Ada Lind" in shown
        assert not re.search(r"7319|4217|3102|\b[Oo]we[sd]\b|\bpaid\b", shown)


async def test_fees_taken_before_the_day_check_nobody_in(rondel):
    rondel.event("narde", PLAYERS, "--date", "2027-03-07", "--set", "fee=200")
    async with desk_at("e.json") as desk:
        await desk.keys("y", "h", "cy", "$", "enter", "a", "Eva Berg", "$")
        await desk.sees("Eva Berg paid 200")
    assert [row["name"] for row in rondel.show("cash") if row["paid"]] == ["Ada Lind", "Cy Ho", "Eva Berg"]
    assert not any(row["checked_in"] for row in rondel.show("players"))


async def test_the_fees_become_the_pool_and_a_prize_is_paid_whole(rondel):
    rondel.event("knockout", PLAYERS[:2], "--set", "fee=200", "--set", "seeding=entry")
    rondel.play_out()
    async with desk_at("e.json") as desk:
        await desk.keys("$")
        await desk.sees("f make the fees the pool")
        await desk.keys("f", "escape", "B", " ")
        await desk.sees("Ada Lind owes 200. Set that off against the prize")
        await desk.keys("n")
        await desk.sees("Ada Lind was paid 250 of prize money (cash). Ada Lind still owes 200.")


async def test_those_who_paid_as_they_entered_are_not_left_out_when_check_in_begins(rondel):
    rondel.event("narde", ["Ada Lind", "Bo Ek"], "--set", "fee=50")
    async with desk_at("e.json") as desk:
        await desk.keys("a", "Cy Holm$", "Di Vik$", "Eva Ny\n", "escape", "/ada\n", "y")
        await desk.sees("Also checked in, since they paid at the desk today: Cy Holm and Di Vik.")
    assert [row["checked_in"] for row in rondel.show("players")] == [True, False, True, True, False]
    rondel("undo", "e.json")
    assert not any(row["checked_in"] for row in rondel.show("players"))


def test_that_is_decided_in_each_section_and_not_for_someone_who_has_left(rondel):
    rondel.event("narde", ["Al One", "Al Two"], "--set", "fee=50", "--section", "A")
    rondel("section", "add", "e.json", "B")
    for name in ("Late Comer", "Gone Again", "Bo Ek"):
        rondel("add", "e.json", name, "--section", "B")
    rondel("pay", "e.json", "Late")
    rondel("pay", "e.json", "Gone")
    rondel("withdraw", "e.json", "Gone", "--yes")
    assert "Also" not in rondel("pay", "e.json", "Al One", "--check-in")
    assert "today: Late Comer." in rondel("pay", "e.json", "Bo Ek", "--check-in")


async def test_unpaid_fees_in_the_pool_are_told_before_the_close(rondel):
    rondel.event("knockout", PLAYERS, "--set", "fee=200", "--set", "pool=100%")
    async with desk_at("e.json") as desk:
        await desk.keys("n", "enter", "111", "n")
        await desk.sees("The players still owe 800. The pool counts unpaid fees too.", "Close the event")
