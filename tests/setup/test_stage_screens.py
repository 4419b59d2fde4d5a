"""Stages and ties, by keys alone."""

import pytest

from tests.pilot import desk_at


async def test_a_swiss_goes_on_to_a_knockout_and_an_old_result_can_still_be_corrected(rondel):
    rondel.event("backgammon", 8, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("Ga", "enter", "enter", "enter")
        await desk.sees("knockout for the best 4")
        for _ in range(3):
            await desk.keys("nn1111")
        await desk.sees("n start the knockout")
        await desk.keys("n")
        if "A tie across the cut" in await desk.screen():
            await desk.keys("l")
        await desk.sees("Knockout, preview of the draw")
        await desk.keys("enter", "1", "left")
        await desk.sees("Backgammon: ‹ round 3 ›")
        await desk.keys("e")
        await desk.sees("The knockout is paired, so only results can change here.")
        await desk.keys("right", "11", "n", "enter")
        await desk.sees("closed")
        await desk.keys("escape") if "Rating changes" in await desk.screen() else None
        await desk.sees("Knockout Backgammon (points)", "winner")
        await desk.keys("f")
        await desk.sees("Buchholz")
        await desk.keys("ff", "c")
        await desk.sees("[Bracket]")
        await desk.keys("c")
        await desk.sees("[Crosstable]", "R3")


@pytest.fixture
def tied_at_the_cut(rondel):
    rondel.event("round-robin", 3)
    rondel("stage", "add", "e.json", "--preset", "knockout", "--take", 2)
    rondel("pair", "e.json")
    while rondel.play("½-½"):
        pass


@pytest.mark.usefixtures("tied_at_the_cut")
async def test_a_tie_across_the_cut_is_ordered_by_hand():
    async with desk_at("e.json") as desk:
        await desk.keys("n")
        await desk.sees("are level, with 2 places left")
        await desk.keys("h32", "age\n", "nn")
        assert list(desk.section.current.entrants) == [3, 2]
        await desk.keys("5")
        await desk.sees("Play on, or name who goes on", "t goes on")
        await desk.keys("t0", "s")
        assert "Player 002" in await desk.cursor()


@pytest.mark.usefixtures("tied_at_the_cut")
async def test_a_tie_across_the_cut_is_played_off():
    async with desk_at("e.json") as desk:
        await desk.keys("np", "enter")
        await desk.sees("· play-off")
        await desk.keys("110", "n")
        await desk.sees("Knockout, preview of the draw")


async def test_a_tie_for_first_offers_a_play_off(rondel):
    rondel.event("round-robin", 2)
    async with desk_at("e.json") as desk:
        await desk.keys("nn5s")
        await desk.sees("G play-off")
        await desk.keys("Gp1", "enter", "0", "n", "enter")
        await desk.sees("Closed. Player 002 won.", "(play-off)")


async def test_standings_of_three_flights_keep_long_names_whole(rondel):
    names = [f"Maximiliana Wolfeschlegelstein {letter},1500" for letter in "ABCDEFGH"]
    rondel.event("cup-evening", names, "--set", "last_chance=yes")
    rondel.play_out()
    async with desk_at("e.json") as desk:
        screen = await desk.sees("Main draw")
        assert all(name.removesuffix(",1500") in screen for name in names)
