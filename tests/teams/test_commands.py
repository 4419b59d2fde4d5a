"""Team events on the command line."""

from pathlib import Path

import pytest

NAMES = "Ada Bo Cy Di Ed".split()


def team_list(teams=4, size=5):
    lines = [
        f"{town},{NAMES[board]} {town}son,{2000 - 40 * at - 100 * board}"
        for at, town in enumerate("Alta Bodø Cirk Drag Eid Flå Gol Hol".split()[:teams])
        for board in range(size)
    ]
    return "\n".join(["Team,Name,Rating", *lines])


@pytest.fixture
def league(rondel):
    rondel("club", "init", ".")
    rondel(
        "new", "e.json", "--preset", "team-round-robin", "--seed", 1, "--set", "seeding=rating", "--set", "rated=yes"
    )
    Path("list.csv").write_text(team_list(), encoding="utf-8")
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")
    return rondel


def boards(rondel, table=1, round=1):
    rows = [row for row in rondel.show("pairings", "--round", round) if row["table"] == table]
    return [(row["first_name"], row["second_name"], row["result"]) for row in rows]


def test_a_board_is_entered_from_whites_side_and_the_match_adds_them_up(league):
    rows = [row for row in league.show("pairings") if row["table"] == 1]
    assert [(row["board"], row["first_team"], row["second_team"]) for row in rows] == [
        (1, 1, 4),
        (2, 4, 1),
        (3, 1, 4),
        (4, 4, 1),
    ]
    assert "Alta 0-1 Drag" in league("result", "e.json", rows[1]["match"], "1-0")
    league("result", "e.json", "1.1.1", "1-0", "1.1.3", "1/2-1/2", "1.1.4", "0-1f")
    match = league.show("team-pairings", "--round", 1)[0]
    assert [match[key] for key in ("round", "table", "first", "second", "first_points", "second_points")] == [
        1,
        1,
        1,
        4,
        2.5,
        1.5,
    ]
    top = league.show("standings")[0]
    assert (top["team"], top["points"], top["match_points"], top["game_points"], "player" in top) == (
        1,
        2,
        2,
        2.5,
        False,
    )
    league("undo", "e.json")
    assert [result for *_, result in boards(league)] == [None, "1-0", None, None]


@pytest.mark.parametrize("typed", ["2.5-1.5", "2½-1½", "2,5-1,5", "2½:1½", "1,½,0,1", "1-0;½-½;0-1;1-0f"])
def test_a_match_is_typed_as_a_score_or_board_by_board(league, typed):
    assert "Alta 2½-1½ Drag" in league("result", "e.json", "1.1", typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("1-0", "adds up to 1, but this match has 4 boards"),
        ("1,0", "not a result of 4 boards"),
        ("1,0,1,x", "not a result"),
    ],
)
def test_a_result_that_does_not_fit_the_boards_is_refused(league, typed, why):
    assert why in league.refused("result", "e.json", "1.1", typed)


def test_a_rested_players_team_moves_up_and_the_line_up_outlives_the_roster(league):
    league("team", "rest", "e.json", "Bo Altason")
    assert league("team", "line-up", "e.json", "Alta").splitlines() == [
        "1 Ada Altason",
        "2 Cy Altason",
        "3 Di Altason",
        "4 Ed Altason",
    ]
    league("result", "e.json", "1.1", "1,1,1,1")
    before = boards(league)
    league("team", "place", "e.json", "Ed Dragson", 1)
    assert boards(league) == before
    assert "Ed Dragson" in boards(league, round=2)[0]
    assert "has played for Alta" in league.refused("remove", "e.json", "Ed Altason")
    assert "Removed Bo Altason from Alta" in league("remove", "e.json", "Bo Altason")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("1 2 2 4", "Bo Altason cannot play on two boards"),
        ("1 2 3 4 5", "A match has 4 boards"),
        ("- - - -", "A line-up needs a player"),
        ("2 1 3 4", "Bo Altason is below Ada Altason in the roster"),
    ],
)
def test_a_wrong_line_up_is_refused(league, words, why):
    assert why in league.refused("team", "line-up", "e.json", "Alta", *words.split())


def test_nobody_plays_for_two_teams(league):
    assert "plays for Drag in this very match" in league.refused("team", "line-up", "e.json", "Alta", "Ada Dragson")
    assert "cannot play for two teams" in league.refused("add", "e.json", "Ada Dragson", "--team", "Alta")
    Path("twice.csv").write_text("Team,Name\nAlta,Liv Myr\nDrag,Liv Myr")
    assert "Liv Myr cannot play for two teams" in league.refused("import", "e.json", "twice.csv")


def test_an_empty_board_is_forfeited_and_can_be_filled_again(league):
    league("team", "line-up", "e.json", "Alta", "1", "-", "3", "4")
    league("result", "e.json", "1.1.1", "1-0", "1.1.3", "1-0", "1.1.4", "1-0")
    assert boards(league)[1] == ("Bo Dragson", None, "1-0f")
    assert league.show("team-pairings", "--round", 1)[0]["state"] == "done"
    league("team", "line-up", "e.json", "Alta", "1", "2", "3", "4", "--round", 1)
    assert boards(league)[1] == ("Bo Dragson", "Bo Altason", None)
    assert "Board 1 has been played" in league.refused("team", "line-up", "e.json", "Alta", "-", "2", "--round", 1)


def test_played_boards_are_rated_once_and_bare_scores_and_forfeits_are_not(league):
    league(
        "result", "e.json", "1.1", "1,½,0,1-0f", "1.2", "3-1", "2.1", "1-0f", "2.2", "0-1f", "3.1", "2-2", "3.2", "0-0f"
    )
    league("close", "e.json")
    rated = league.json("club", "show", ".", "matches", "--game", "chess")
    assert sorted((row["winner"], row["loser"]) for row in rated) == [
        ("Ada Altason", "Ada Dragson"),
        ("Bo Dragson", "Bo Altason"),
        ("Cy Dragson", "Cy Altason"),
    ]


def test_a_list_is_read_by_school_by_board_and_with_merged_team_cells(rondel):
    rondel("new", "e.json", "--preset", "team-swiss", "--set", "boards=2")
    Path("a.csv").write_text("School,Name,Board\nElm,Una Fjeld,Res\nElm,Kai Fjeld,2\nElm,Liv Myr,1")
    rondel("import", "e.json", "a.csv")
    Path("b.csv").write_text("Team,Name,Rating\nOak,Rolf Dahl,1500\n,Eva Brun,1600\nelm,Liv Myr,1700")
    assert "no team for Eva Brun" in rondel.refused("import", "e.json", "b.csv")
    rondel("import", "e.json", "b.csv", "--yes")
    assert [(row["team_name"], row["board"], row["name"], row["rating"]) for row in rondel.show("players")] == [
        ("Elm", 1, "Liv Myr", 1700),
        ("Elm", 2, "Kai Fjeld", None),
        ("Elm", 3, "Una Fjeld", None),
        ("Oak", 1, "Rolf Dahl", 1500),
        ("Oak", 2, "Eva Brun", 1600),
    ]
    assert [row["rating"] for row in rondel.show("teams")] == [1550, 1550]
    assert "could be the team Elm or the player Liv Myr" in rondel.refused("remove", "e.json", "1")


def test_a_late_team_joins_a_swiss_and_one_that_leaves_forfeits_its_open_boards(rondel):
    rondel("new", "e.json", "--preset", "team-swiss", "--rounds", 3, "--seed", 1, "--set", "first_colour=white")
    Path("list.csv").write_text(team_list(), encoding="utf-8")
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")
    rondel("add", "e.json", "Late: Una Fjeld")
    rondel("result", "e.json", "1.1.1", "0-1", "1.2", "2-2")
    rondel("withdraw", "e.json", "Cirk")
    rondel("result", "e.json", "1.1", "0,1-0f,1-0f,1-0f")
    rondel("pair", "e.json")
    assert {row[key] for row in rondel.show("team-pairings") for key in ("first", "second")} == {1, 2, 4, 5}


def test_backgammon_teams_have_no_colours_or_draws_on_a_board(rondel):
    rondel(
        "new", "e.json", "--preset", "team-swiss", "--set", "game=backgammon", "--set", "boards=3", "--set", "length=7"
    )
    Path("list.csv").write_text(team_list(), encoding="utf-8")
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json", "--yes")
    assert len({row["first_team"] for row in rondel.show("pairings") if row["table"] == 1}) == 1
    assert "draw is impossible" in rondel.refused("result", "e.json", "1.1.1", "½-½")
    assert "2-1" in rondel("result", "e.json", "1.1", "7-3,2-7,1")


def test_a_level_cup_match_waits_for_its_winner_to_be_named(rondel):
    rondel("new", "e.json", "--preset", "team-knockout")
    Path("list.csv").write_text(team_list(2), encoding="utf-8")
    rondel("import", "e.json", "list.csv")
    rondel("draw", "e.json", "Alta", "Bodø")
    assert "The board count favours Bodø" in rondel("result", "e.json", 1, "0,1,½,½")
    assert rondel.status("close", "e.json") == 1
    rondel("goes-on", "e.json", 1, "Bodø")
    assert [row["name"] for row in rondel.show("standings")] == ["Bodø", "Alta"]


def test_the_best_on_a_board_need_enough_games_and_no_opponent_counts_as_over_400_away(league):
    league("edit", "e.json", "Ada Dragson", "rating=1200")
    league("team", "rest", "e.json", "Ada Bodøson", "--round", 1)
    league("team", "rest", "e.json", "Ada Bodøson", "--round", 2)
    for round in (1, 2, 3):
        league("result", "e.json", f"{round}.1", "½,½,½,½", f"{round}.2", "½,½,½,½")
    first = {
        row["name"]: (row["rank"], row["games"], row["performance"])
        for row in league.show("boards")
        if row["board"] == 1
    }
    assert first["Ada Altason"] == (1, 3, (1600 + 1860 + 1920) // 3)
    assert first["Ada Dragson"][1:] == (3, 1600)
    assert first["Ada Bodøson"][:2] == (None, 1)


SCHOOLS = """name,club,sex,rating
A1 Fjeld,Elm,m,2000
B1 Myr,Oak,m,1900
A2 Fjeld,Elm,m,1800
B2 Dahl,Oak,w,1700
A3 Brun,Elm,w,1600
C1 Haug,Ash,m,1500
"""


def test_a_clubs_best_are_its_team_and_the_next_its_second(rondel):
    rondel("new", "e.json", "--preset", "round-robin", "--set", "team_size=2")
    Path("list.csv").write_text(SCHOOLS)
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")
    for match in rondel.show("pairings", "--round", "all"):
        rondel("result", "e.json", match["match"], "1-0" if match["first"] < match["second"] else "0-1")

    def table():
        return [(row["name"], row["points"], row["players"], row["complete"]) for row in rondel.show("team-standings")]

    assert table() == [
        ("Elm A", 8, [1, 3], True),
        ("Oak", 6, [2, 4], True),
        ("Elm B", 1, [5], False),
        ("Ash", 0, [6], False),
    ]
    rondel("set", "e.json", "team_each_sex=1")
    assert table()[:3] == [("Elm A", 6, [1, 5], True), ("Oak", 6, [2, 4], True), ("Elm B", 3, [3], False)]


def test_a_complete_team_stands_above_one_that_is_short_of_players(rondel):
    rondel("new", "e.json", "--preset", "round-robin", "--set", "team_size=2")
    Path("list.csv").write_text("name,club\nAda,Ash\nBo,Oak\nCy,Oak\n")
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")
    for match in rondel.show("pairings", "--round", "all"):
        if match["second"]:
            rondel("result", "e.json", match["match"], "1-0" if match["first"] < match["second"] else "0-1")
    assert [(row["name"], row["points"]) for row in rondel.show("team-standings")] == [("Oak", 1), ("Ash", 2)]


@pytest.mark.parametrize("preset", ["chess-swiss", "narde", "fairpair"])
@pytest.mark.parametrize(("by", "apart"), [("club", [{1, 3}, {1, 5}, {3, 5}, {2, 4}]), ("family", [{1, 3}])])
def test_one_setting_keeps_clubmates_or_a_family_apart(rondel, preset, by, apart):
    rondel("new", "e.json", "--preset", preset, "--rounds", 2, "--seed", 1, "--set", f"keep_apart={by}")
    Path("list.csv").write_text(SCHOOLS)
    rondel("import", "e.json", "list.csv")
    rondel.play_out()
    met = [{row["first"], row["second"]} for row in rondel.show("pairings", "--round", "all")]
    assert len(met) == 6
    assert not [pair for pair in met if pair in apart]
