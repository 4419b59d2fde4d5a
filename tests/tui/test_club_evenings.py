"""The three evenings that a club runs most: their keys, and what the desk says along the way."""

import pytest

from tests.pilot import desk_at

EIGHT = ["Ada Lind", "Bo Ek", "Cy Dahl", "Di Moe", "Eva Ny", "Finn Berg", "Gro Vik", "Hal Aas"]


def typed(names):
    return "".join(f"{name}\n" for name in names)


def rated(names):
    return [f"{name} {2000 - 50 * at}" for at, name in enumerate(names)]


async def keys_until_closed(desk, *steps):
    """The number of keys that an evening takes, without the letters of the names."""
    letters = 0
    for step in steps:
        if isinstance(step, list):
            letters += len("".join(step))
            step = typed(step)
        await desk.keys(step)
    assert desk.event.is_closed
    return desk.pressed - letters


async def test_a_narde_evening_of_nine_players_and_three_rounds():
    async with desk_at(".", "home") as desk:
        set_up = ("n\n", "down", "down", "3\n", [*EIGHT, "Ida Sol"], "escape")
        assert await keys_until_closed(desk, *set_up, *["n\n1010"] * 3, "n\n") == 36


async def test_a_fairflex_evening_of_eight_players_and_three_rounds():
    async with desk_at(".", "home") as desk:
        set_up = ("nf\n", "down", "down", "3\n", rated(EIGHT), "escape")
        assert await keys_until_closed(desk, *set_up, "n\n", "10" * 12, "n\n") == 44


async def test_a_cup_evening_of_eight_players():
    async with desk_at(".", "home") as desk:
        set_up = ("nc", "u\n", "\n", EIGHT, "escape")
        assert await keys_until_closed(desk, *set_up, "n\n1010", "n\n101010", "n\n") == 30


async def test_the_desk_says_when_the_consolation_can_start(rondel):
    rondel.event("cup-evening", EIGHT)
    async with desk_at("e.json") as desk:
        await desk.keys("n\n101")
        assert "consolation" not in (await desk.screen()).splitlines()[-1]
        await desk.keys("c")
        assert " n draw" not in await desk.screen()
        await desk.keys("m0")
        await desk.sees("The consolation can start; n draws it.", "n draw consolation")
        await desk.keys("1")
        assert "can start" not in await desk.sees("n draw consolation")
        await desk.keys("n\n")
        assert "n draw" not in await desk.screen()


def test_a_withdrawal_from_a_cup_names_who_gets_a_walkover(rondel):
    rondel.event("cup-evening", EIGHT)
    rondel("pair", "e.json")
    match = rondel.show("pairings")[0]
    assert f"{match['second_name']} gets a walkover." in rondel("withdraw", "e.json", match["first"], "--yes")
    assert rondel.show("pairings", "--round", "all")[0]["result"] == "0-1f"


async def test_nobody_is_offered_for_withdrawal_twice(rondel):
    rondel.event("narde", EIGHT, "--rounds", 3)
    rondel("pair", "e.json")
    first, second, *_ = rondel.show("pairings")
    rondel("withdraw", "e.json", first["second"])
    async with desk_at("e.json") as desk:
        await desk.keys("f1")
        assert "x withdraws" not in await desk.sees("by forfeit")
        await desk.keys("f1")
        await desk.sees(f"x withdraws {second['second_name']}.")


def test_a_correction_says_that_the_next_round_rests_on_the_old_result_until_that_round_begins(rondel):
    rondel.event("narde", EIGHT, "--rounds", 3)
    rondel("pair", "e.json")
    earlier = rondel.show("pairings")[0]["match"]
    rondel.play()
    assert "old result" not in rondel("result", "e.json", earlier, "0-1")
    rondel("pair", "e.json")
    assert "Round 2 was paired on the old result." in rondel("result", "e.json", earlier, "1-0")
    assert "old result" not in rondel("result", "e.json", rondel.show("pairings")[0]["match"], "1-0")
    assert "old result" not in rondel("result", "e.json", earlier, "0-1")


async def test_players_of_an_unrated_fairflex_come_back_with_their_latest_ratings(rondel):
    rondel("club", "init", ".")
    weeks = {"2027-01-05": ["Ada Lind,1700", "Bo Ek,1600"], "2027-01-12": ["Ada Lind,1750", "Cy Dahl,1500"]}
    # The later evening is closed first, since it is the date that counts.
    for day, players in reversed(weeks.items()):
        rondel.event("fairflex", players, "--rounds", 1, "--date", day, event=f"{day}.json")
        rondel("pair", f"{day}.json")
        rondel("result", f"{day}.json", 1, "1,1")
        rondel("close", f"{day}.json")
    assert rondel.json("club", "show", ".", "matches", "--game", "chess") == []
    rondel("new", "e.json", "--preset", "fairflex")
    async with desk_at("e.json") as desk:
        await desk.keys("a", "ad\n", "bo\n", "Cy Dahl 1555\n", "escape")
    assert [row["rating"] for row in rondel.show("players")] == [1750, 1600, 1555]
    rondel("new", "b.json", "--preset", "narde")
    rondel("add", "b.json", "Ada Lind")
    assert rondel.show("players", event="b.json")[0]["rating"] is None


@pytest.mark.parametrize(
    ("played", "letters", "first", "also"),
    [
        ("narde", "f", "FairFlex", "Cup final"),
        ("narde", "round", "Backgammon round robin", "Round robin"),
        ("narde", "league", "Backgammon league", "Team league"),
        ("chess-swiss", "knock", "Chess knockout", "Backgammon. One loss and you are out"),
    ],
)
async def test_typing_finds_a_preset_of_either_game_and_the_clubs_own_first(rondel, played, letters, first, also):
    rondel.event(played, 2)
    async with desk_at(".", "home") as desk:
        await desk.keys("n", letters)
        await desk.sees(f"▸ {first} ", also)


async def test_escape_asks_again_before_it_drops_several_changes():
    async with desk_at(".", "home") as desk:
        await desk.keys("n\n", "Friday", "down", "2027-02-05", "down", "3", "escape")
        await desk.sees("esc again drops your changes")
        await desk.keys("up", "escape")
        await desk.sees("esc again drops your changes", "Friday")
        await desk.keys("escape")
        assert desk.app.dialog is None
        await desk.keys("n\n", "Friday", "escape")
        assert desk.app.dialog is None


async def test_a_young_clubs_rating_list_prints_with_everyone(rondel):
    rondel("club", "init", ".")
    rondel.event("cup-evening", EIGHT)
    rondel.play_out()
    async with desk_at(".", "home") as desk:
        await desk.keys("crP")
        assert "official" not in (await desk.screen()).split("╭")[1].split("▸")[1].splitlines()[0].lower()
        await desk.keys("escape")
    rondel("club", "set", ".", "listed_total=1", "listed_recent=1")
    async with desk_at(".", "home") as desk:
        await desk.keys("crP")
        await desk.sees("▸ Official")


def test_a_backgammon_league_is_for_teams_and_is_rated(rondel):
    rondel("club", "init", ".")
    rondel("new", "e.json", "--preset", "backgammon-league", "--set", "boards=2")
    for name, team in zip(EIGHT, ["Harbour", "Harbour", "Northgate", "Northgate"], strict=False):
        rondel("add", "e.json", name, "--team", team)
    rondel("pair", "e.json")
    rondel("result", "e.json", "1.1", "1,0")
    rondel("close", "e.json")
    assert [match["length"] for match in rondel.json("club", "show", ".", "matches")] == [5, 5]


def test_a_rating_that_is_typed_into_a_name_is_pointed_out(rondel):
    rondel("new", "e.json", "--preset", "fairflex")
    assert "--rating 1650" in rondel("add", "e.json", "Ada Lind 1650")
    assert "--rating" not in rondel("add", "e.json", "Bo Ek", "--rating", 1650) + rondel("add", "e.json", "Player 1001")
