"""A school team event, from a pasted list to the board prizes, by keys alone."""

from tests.pilot import desk_at

SCHOOLS = {
    "Harbour": "Alder Aspen Beech",
    "Hillside": "Birch Cedar Elm",
    "Northgate": "Fir Hazel Holly",
    "Riverside": "Larch Lime Maple",
}
ENTRIES = "Name,School,Paid\n" + "".join(
    f"Kim {surname},{school},{'no' if school == 'Riverside' else 'yes'}\n"
    for school, surnames in SCHOOLS.items()
    for surname in surnames.split()
)


async def test_a_school_day(monkeypatch):
    monkeypatch.setattr("desk.setup.creating.new_seed", lambda: 1)
    async with desk_at("club", "home") as desk:
        await desk.keys("n", "team sw\n")
        await desk.fill_in({"Name": "Schools", "Rounds": "2", "Boards in a match": "2", "Entry fee": "60"})
        await desk.paste(ENTRIES)
        await desk.keys("enter")
        await desk.sees("Entered 4 teams", "3 payments, 180 in all", "1 Harbour paid", "4 Riverside 60", "R1 Kim Beech")

        await desk.keys(" ", " ", " ", "y")
        await desk.sees("4 of 4 here", "Riverside paid 60 (cash) and owes nothing.")
        await desk.keys("n", "enter", "u1")
        await desk.sees("Harbour against Northgate: Kim Aspen, Kim Beech.", "1 Aspen won 0 Fir won")
        await desk.keys("15", "11")
        await desk.sees("Harbour (0) 1½-½ Northgate", "Riverside (0) 2-0 Hillside")

        await desk.keys("n", "enter", "f1", "555", "n", "y", "s")
        await desk.sees("1 Harbour 2 0 0 4 3", "2 Riverside 1 0 1 2 2½", "3 Northgate 0 1 1 1 1½")
        await desk.keys("b")
        await desk.sees("Board 2", "1 Kim Aspen Harbour 1½ 2", "Reserve 1", "1 Kim Beech Harbour ½ 1")
        assert desk.event.is_closed
