"""The Players tab and the desk, by keys alone."""

from tests.entries.test_commands import NAMES, beat, drawn
from tests.pilot import desk_at


async def test_two_evenings_of_a_season(rondel):
    rondel.event("chess-swiss", NAMES, "--rounds", 3, "--set", "weekly=yes")
    async with desk_at("e.json") as desk:
        await desk.keys("p", "  x")
        await desk.sees("2 of 6 here", "Bo Ek 1800 ✓ here", "Cleo Dahl 1700 excused", "Dag Moe 1600 no notice")
        await desk.keys("a", "Gro Vik\n\n", "h", "eva\n\n", "n", "enter", "11", "p")
        assert set(desk.section.main.seating[1]) == {1, 2, 5, 7}
        await desk.sees("‹ round 2 › 0 of 7 here")
        await desk.keys("/dag\n", "left", "x")
        await desk.sees("Dag Moe is excused from round 1.", "Ada Lind 1900 ✓ here", "‹ round 1 › 4 of 7 here")
        await desk.keys(" ")
        await desk.sees("Check-in is for round 2")
        await desk.keys("right", " ")
        await desk.sees("Dag Moe is here for round 2: 1 checked in.")
        await desk.keys("up", " ")
        await desk.sees("0 of 7 here")


async def test_a_re_entry_and_a_latecomer_are_shown_before_they_are_saved(rondel):
    drawn(rondel)
    beat(rondel, 5, 6)
    async with desk_at("e.json") as desk:
        await desk.keys("p", "end")
        await desk.sees("Finn Berg 1400 out", "Ada Lind 1900 next: semi")
        await desk.keys("g")
        await desk.sees("Finn Berg takes a bye line against Ada Lind. Go ahead?")
        await desk.keys("n")
        assert "out" in await desk.cursor()
        await desk.keys("g", "y")
        assert "table" in await desk.cursor()
        await desk.keys("a", "Gro Vik\n")
        await desk.sees("Gro Vik takes a bye line against Bo Ek. That cancels")
        assert len(desk.section.entrants) == 6
        await desk.keys("y")
        assert len(desk.section.entrants) == 7


async def test_pairs_are_entered_by_a_few_letters_and_their_names_are_never_cut(rondel):
    rondel.event("progressive", ["Alexandra Lindqvist,1900", "Bartholomew Ekdahl,1800"], "--section", "Singles")
    rondel("section", "add", "e.json", "Doubles", "--set", "doubles=yes")
    async with desk_at("e.json") as desk:
        await desk.keys("down", "enter", "p", "a", "Cleo Dahl\n")
        await desk.sees("Doubles takes two names")
        await desk.keys("alex & bart\n", "Cleo Dahl & Dag Moe\n", "Eva Rask & Finn Berg\n\n")
        await desk.sees("3 pairs")
        await desk.keys("n", "enter", "p")
        await desk.sees("Alexandra Lindqvist & Bartholomew Ekdahl 1850", "table 1", "next: final")
