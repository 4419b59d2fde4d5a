from tests.pilot import desk_at


async def test_a_key_checks_the_pairings_and_names_a_change_by_hand(rondel):
    rondel.event("chess-swiss", 8, "--rounds", 3, "--set", "first_colour=white")
    async with desk_at("e.json") as desk:
        await desk.keys("K")
        await desk.sees("No round is paired yet.")
        rondel("pair", "e.json")
        rondel.play()
        rondel("pair", "e.json")
        rondel("repair", "colours", "e.json", "1.1")
        await desk.keys("K")
        await desk.sees(
            "2 rounds checked: 1 the same and 1 changed by hand.",
            "Colours: Player 005 v Player 001; gacrux has them the other way round.",
            "Round 1 was changed later",
        )


async def test_the_key_says_why_another_format_cannot_be_checked(rondel):
    rondel.event("round-robin", 4)
    async with desk_at("e.json") as desk:
        await desk.keys("K")
        await desk.sees("Only a FIDE Swiss has an outside engine")
