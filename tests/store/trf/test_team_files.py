"""Team files whose boards are not as Rondel would have seated them."""

from pathlib import Path

from tests.store.trf.test_trf import line


def team(number, name, *roster):
    return f"310 {number:3} {name:64}" + "".join(f" {player:4}" for player in roster)


def load(rondel, cells, *records):
    players = [line(at, f"P{at}, X", "", *own) for at, own in enumerate(cells, 1)]
    Path("in.trf").write_text("\n".join(["012 Cup", "142 3", *players, *records]))
    return rondel("import", "e.json", "in.trf")


def games(rondel, event="e.json"):
    rows = rondel.show("pairings", "--round", 1, event=event)
    return [
        (row["first_name"], row["first_team_name"], row["second_name"], row["result"]) for row in rows if row["board"]
    ]


def exported_again(rondel):
    rondel("export", "e.json", "out.trf")
    rondel("import", "again.json", "out.trf")
    return games(rondel, "again.json")


def test_each_board_keeps_the_colours_that_it_was_played_with(rondel):
    cells = [["   4 w 1"], ["   5 w ="], ["   6 b 0"], ["   1 b 0"], ["   2 b ="], ["   3 w 1"]]
    load(rondel, cells, team(1, "Quay", 1, 2, 3), team(2, "Hill", 4, 5, 6))
    played = [("P1, X", "Quay", "P4, X", "1-0"), ("P2, X", "Quay", "P5, X", "½-½"), ("P6, X", "Hill", "P3, X", "1-0")]
    assert games(rondel) == exported_again(rondel) == played
    rondel("result", "e.json", "1.1", "1,1,0")
    assert games(rondel)[1] == ("P2, X", "Quay", "P5, X", "1-0")


def test_a_guest_on_no_roster_joins_the_team_that_fields_them(rondel):
    cells = [["   3 w 1"], ["   5 b 0"], ["   1 b 0"], ["0000 - Z"], ["   2 w 1"]]
    told = load(rondel, cells, team(1, "Quay", 1, 2), team(2, "Hill", 3, 4), "300   1   2   1    3    5")
    assert "P5, X is on no roster, and joins Hill." in told and "300" not in told
    assert (
        games(rondel)
        == exported_again(rondel)
        == [("P1, X", "Quay", "P3, X", "1-0"), ("P5, X", "Hill", "P2, X", "1-0")]
    )


def test_a_guest_from_another_roster_plays_for_the_team_that_fields_them(rondel):
    cells = [["   3 w 1"], ["   5 b 0"], ["   1 b 0"], ["0000 - Z"], ["   2 w 1"], ["0000 - Z"]]
    teams = [team(1, "Quay", 1, 2), team(2, "Hill", 3, 4), team(3, "Hill II", 5, 6)]
    load(rondel, cells, *teams, "300   1   2   1    3    5")
    assert games(rondel)[1] == exported_again(rondel)[1] == ("P5, X", "Hill", "P2, X", "1-0")
    rondel("export", "e.json", "e.pgn")
    assert '[WhiteTeam "Hill"]' in Path("e.pgn").read_text()
    rondel("edit", "e.json", "P3", "rating=1500")
    rondel("team", "line-up", "e.json", "Hill", 2, 3, "--round", 1, "--yes")
    assert [game[2] for game in games(rondel)] == ["P4, X", "P2, X"]
    assert "as a guest" in rondel.refused("remove", "e.json", "P5")


def test_teams_are_kept_apart_only_in_the_rounds_that_the_file_names(rondel):
    cells = [
        ["   3 w 1"],
        ["   4 b 1"],
        ["   1 b 0"],
        ["   2 w 0"],
        ["   7 w 1"],
        ["   8 b 1"],
        ["   5 b 0"],
        ["   6 w 0"],
    ]
    teams = [team(at, name, 2 * at - 1, 2 * at) for at, name in enumerate("ABCD", 1)]
    load(rondel, cells, *teams, "260 001 001    1    3")
    rondel("pair", "e.json")
    assert {"A", "C"} in [{row["first_team_name"], row["second_team_name"]} for row in rondel.show("pairings")]
