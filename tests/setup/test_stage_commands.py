"""Stages and ties on the command line."""


def test_a_swiss_goes_on_to_a_knockout(rondel):
    rondel.event("backgammon", 8, "--rounds", 3)
    assert "knockout for the best 4" in rondel("stage", "add", "e.json", "--preset", "knockout", "--take", 4)
    rondel("set", "e.json", "--stage", 2, "main_lengths=9, 11", "consolation=first-match")
    assert "main_lengths=9, 11\n" in rondel("set", "e.json", "--stage", 2)
    rondel.play_out()
    every = rondel.show("pairings", "--round", "all")
    assert [(row["stage"], row.get("flight"), row["length"]) for row in every[11:]] == [
        (1, None, 5),
        (2, "main", 9),
        (2, "main", 9),
        (2, "main", 11),
        (2, "consolation", 5),
    ]
    assert rondel.show("pairings") == every[12:]
    assert rondel.show("pairings", "--stage", 1, "--round", 2) == every[4:8]
    table = rondel.show("standings")
    assert (table[0]["player"], [row["stage"] for row in table]) == (every[14]["first"], [2] * 4 + [1] * 4)
    assert [row["points"] for row in rondel.show("standings", "--stage", 1)] == [3, 2, 2, 2, 1, 1, 1, 0]
    lists = [(row["stage"], row["flight"], row["rank"]) for row in rondel.show("results", "--stage", 2)]
    assert lists == [(2, "main", rank) for rank in (1, 2, 3, 3)] + [(2, "consolation", rank) for rank in (1, 2)]
    assert "no stage 3" in rondel.refused("show", "e.json", "pairings", "--stage", 3)


def test_groups_of_chess_name_their_group_and_take_a_typed_draw(rondel):
    rondel.event("groups", 6, "--set", "game=chess", "--set", "groups=2", "--set", "advance=1")
    rondel("pair", "e.json")
    assert {row["group"] for row in rondel.show("pairings")} == {"A", "B"}
    for row in rondel.show("pairings", "--round", "all"):
        if row["second"]:
            rondel("result", "e.json", row["match"], "1-0" if row["first"] < row["second"] else "0-1")
    assert [(row["group"], row["group_rank"], row["rank"]) for row in rondel.show("standings")[:3]] == [
        ("A", 1, 1),
        ("B", 1, 1),
        ("A", 2, 3),
    ]
    assert "is not in the knockout" in rondel.refused("draw", "e.json", 2, 3)
    rondel("draw", "e.json", 2, 1)
    (final,) = rondel.show("pairings")
    rondel("result", "e.json", final["match"], "½-½")
    assert "Player 001 goes on" in rondel("goes-on", "e.json", final["match"], "Player 001")
    assert "Player 001 won" in rondel("close", "e.json")


def test_a_tie_is_played_off_or_ordered_by_hand(rondel):
    rondel.event("round-robin", 3)
    rondel("pair", "e.json")
    while rondel.play("½-½"):
        pass
    rondel("order", "e.json", 3, 1, 2, "--reason", "most games with Black")
    assert [row["player"] for row in rondel.show("standings")] == [3, 1, 2]
    assert "The order of Player 003, Player 001 and Player 002: most games with Black." in rondel(
        "show", "e.json", "standings"
    )
    rondel("order", "e.json", "--forget")
    assert [row["rank"] for row in rondel.show("standings")] == [1, 1, 1]
    rondel("play-off", "e.json", 1, 2, "--set", "clock=3+2")
    (match,) = rondel.show("pairings")
    assert (match["stage"], match["clock"]) == (2, "3+2")
    rondel("result", "e.json", match["match"], "0-1")
    assert [(row["player"], row.get("ruling")) for row in rondel.show("standings")] == [
        (match["second"], "play-off"),
        (match["first"], "play-off"),
        (3, None),
    ]


def test_a_stage_is_refused_with_a_reason_and_can_be_removed(rondel):
    rondel.event("chess-swiss", 6)
    assert "cannot be 'narde'" in rondel.refused("stage", "add", "e.json", "--preset", "narde", "--take", 4)
    assert "whole number" in rondel.refused("stage", "add", "e.json", "--preset", "knockout", "--take", "few")
    assert "no later stage" in rondel.refused("stage", "remove", "e.json")
    rondel("stage", "add", "e.json", "--preset", "knockout", "--take", 4)
    assert "advance=4" in rondel("set", "e.json")
    rondel("stage", "remove", "e.json")
    assert "advance" not in rondel("set", "e.json")
