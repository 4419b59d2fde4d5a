"""A backgammon open with two divisions, a re-entry, a side pool, a jackpot, doubles and the cash-up, by keys alone."""

from domain.model.progress import unfinished_anywhere
from tests.pilot import desk_at

ENTRIES = """Name,Division,Paid,Side pool
Kim Alder,Masters,200,yes
Kim Aspen,Masters,200,yes
Kim Beech,Masters,200,yes
Kim Birch,Masters,200,no
Kim Cedar,Masters,200,no
Kim Elm,Masters,0,no
Kim Fir,Masters,200,no
Kim Hazel,Novice,200,no
Kim Holly,Novice,200,no
Kim Larch,Novice,200,no
Kim Lime,Novice,200,no
Kim Maple,Novice,200,no
Kim Oak,Novice,200,no
"""


async def draw_the_divisions(desk):
    await desk.keys("n", "progr\n")
    money = {"Entry fee": "200", "Fee to enter again": "100", "Prize pool": "100%"}
    await desk.fill_in({"Name": "Fjord Open", "Draw by": "entry", **money})
    await desk.paste(ENTRIES)
    await desk.sees("Made the sections Masters and Novice", "Recorded 12 payments, 2400 in all")
    await desk.keys("enter")
    await desk.sees("Stakes of the side pools", "What each of the 3 pays in")
    await desk.keys("100\n", "n")
    await desk.sees("Masters Kim Alder bye", "Masters 1 Kim Birch v Kim Cedar", "Novice 5 Kim Larch v Kim Oak")
    await desk.keys("enter")


async def let_a_loser_in_again(desk):
    await desk.keys("/1\n1", "p", "/cedar\n", "g")
    await desk.sees("Kim Cedar takes a bye line against Kim Alder")
    await desk.keys("enter")
    screen = await desk.sees("Masters: Kim Cedar enters again. Kim Cedar takes", "Kim Cedar owes 100.", "y pays")
    assert screen.count("Masters:") == 1
    await desk.keys("y")


async def add_the_side_events(desk):
    await desk.keys("Sk", "jack\n")
    await desk.fill_in({"Players in a jackpot": "4", "Entry fee": "50", "Prize pool": "100%", "Prizes": "100%"})
    await desk.sees("Added the section Jackpots.")
    await desk.keys("a", "elm$", "oak$", "fir$", "lime$")
    await desk.sees("Jackpot 1 is full and has been drawn")
    await desk.keys("enter", "Sk", "knock\n")
    await desk.fill_in({"Section": "Doubles", "Doubles": "yes"})
    await desk.keys("a", "alder & oak\n", "Bo Ek & elm\n", "enter", "n")
    await desk.sees("Main draw: 2 pairs.", "waits for Kim Elm, who plays at table 3 in Masters")
    await desk.keys("enter", "O")
    await desk.sees("Doubles 14 players")


def tables_in_use(event):
    matches = (match for section in event.sections.values() for match in unfinished_anywhere(section))
    return [match.board for match in matches if match.board]


async def cash_up(desk):
    await desk.keys("home", "$")
    # Seven fees and a re-entry make 1500, and the side pool 300.
    await desk.sees("Overall 1 Kim Alder 750", "Overall =3 Kim Birch 150", "Side pool 2 Kim Aspen 100", "1800 in all")
    await desk.keys("escape", "B")
    await desk.sees("Still 300 to collect, 3200 of prizes to pay out.")
    await desk.keys("/kim aspen\n", "y", "/kim aspen\n", " ", "t")
    await desk.sees("Total 2900 300 3200 3200", "Cash 600 550 50", "Still 200 to collect, 2650 of prizes to pay out.")


async def test_a_backgammon_open(monkeypatch):
    monkeypatch.setattr("desk.setup.creating.new_seed", lambda: 1)
    async with desk_at("club", "home") as desk:
        await draw_the_divisions(desk)
        await let_a_loser_in_again(desk)
        await add_the_side_events(desk)
        await desk.keys("B")
        await desk.sees("Still 300 to collect, 3200 to be played for.")
        await desk.keys("escape")
        for _ in range(25):
            for table in tables_in_use(desk.event)[:1]:
                await desk.keys(f"/{table}\n1", "O")
        await desk.keys("n", "y")
        await desk.sees("closed; won by Kim Alder", "closed; won by Kim Hazel", "closed; won by Bo Ek & Kim Elm")
        await cash_up(desk)
