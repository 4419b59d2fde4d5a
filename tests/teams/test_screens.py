"""A team event by keys alone."""

from domain.model.notation import write
from tests.pilot import desk_at
from tests.teams.test_commands import team_list


async def test_eight_teams_go_from_a_paste_to_round_2_with_one_key_a_board(rondel):
    rondel("club", "init", ".")
    async with desk_at(".", "home") as desk:
        await desk.keys("n", "team s", "enter", "enter")
        await desk.paste(team_list(8, 4))
        await desk.keys("enter", "n", "enter")
        await desk.sees("round 1 of 5", "0/4 in")
        assert desk.pressed < 15
        await desk.keys("1150" * 4)
        await desk.sees("All results are in", "2½-1½")
        assert {write(match.result) for match in desk.section.main.matches.values()} == {"1-0;1-0;½-½;0-1"}
        await desk.keys("n", "enter")
        await desk.sees("round 2 of 5")


async def test_teams_are_typed_and_their_rosters_put_in_order(rondel):
    rondel("new", "e.json", "--preset", "team-swiss", "--set", "boards=2")
    async with desk_at("e.json") as desk:
        await desk.keys(
            "a", "Elm\n", "Una Fjeld 1500\n", "Kai Fjeld\n", "Oak: Liv Myr\n", "Rolf Dahl\n", "Eva Brun\n", "enter"
        )
        await desk.keys("++")
        await desk.sees("Eva Brun is board 1 of Oak")
        await desk.keys("t", "enter")
        await desk.sees("Eva Brun is reserve 1 of Elm")
    rosters = [(row["team_name"], row["name"]) for row in rondel.show("players")]
    assert rosters == [
        ("Elm", "Una Fjeld"),
        ("Elm", "Kai Fjeld"),
        ("Elm", "Eva Brun"),
        ("Oak", "Liv Myr"),
        ("Oak", "Rolf Dahl"),
    ]


async def test_a_player_rests_in_two_keys_and_forfeits_and_scores_are_from_the_left(rondel):
    rondel("new", "e.json", "--preset", "team-round-robin", "--set", "seeding=rating")
    async with desk_at("e.json") as desk:
        await desk.paste(team_list())
        await desk.keys("enter", "n", "enter", "u0")
        await desk.sees("Drag against Alta: Bo Dragson, Cy Dragson, Di Dragson, Ed Dragson.")
        await desk.keys("1", "f1")
        await desk.sees("Bo Altason beat Cy Dragson by forfeit. Alta 2-0 Drag.")
        await desk.keys("uu", "1 1 2 3\n")
        await desk.sees("Ada Altason cannot play on two boards")
        await desk.keys("escape", "00", "up", "1")
        await desk.sees("1 for Bodø v Cirk", "type the rest of the result")
        await desk.keys("½-2½")
        await desk.sees("Bodø 1½-2½ Cirk", "round 2")
    assert [(row["first_points"], row["second_points"]) for row in rondel.show("team-pairings", "--round", 1)] == [
        (2, 2),
        (1.5, 2.5),
    ]
