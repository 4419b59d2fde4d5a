"""FIDE's handling rules: the starting order, the bye, acceleration, adjourned games, leavers and penalties."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


def report(rondel, code="001"):
    rondel("export", "e.json", "out.trf")
    return [line for line in Path("out.trf").read_text().splitlines() if line.startswith(code)]


def starting_order(rondel):
    return [line[14:47].strip() for line in report(rondel)]


def pairs(rondel, round):
    return [(row["first"], row["second"]) for row in rondel.show("pairings", "--round", round)]


def points(rondel):
    return {row["player"]: row["points"] for row in rondel.show("standings")}


def checked_by_gacrux(rondel):
    report(rondel)
    said = subprocess.run([sys.executable, "-m", "gacrux.pairingchecker", "-i", "out.trf", "-c"], capture_output=True)
    return json.loads(said.stdout)["status"] == {"code": 0, "info": [], "error": []}


def swiss(rondel, players=8, rounds=1, *options):
    rondel.event("chess-swiss", players, "--rounds", 5, "--set", "first_colour=white", *options)
    for _ in range(rounds):
        rondel("pair", "e.json")
        rondel.play()


def test_equals_start_by_title_and_then_surname(rondel):
    rondel.event("chess-swiss", ["Ada Vik,1500", "Zoe Aas,1500", "Finn van der Berg,1500", "Bo Ek,1500"])
    rondel("edit", "e.json", "Ek", "title=CM")
    assert starting_order(rondel) == ["Ek, Bo", "Aas, Zoe", "van der Berg, Finn", "Vik, Ada"]


def test_a_corrected_rating_gives_a_new_rank_until_round_4_is_paired(rondel):
    swiss(rondel, 12, 3)
    assert "New starting rank: Player 009 9 → 1." in rondel("edit", "e.json", 9, "rating=2500")
    assert starting_order(rondel)[:2] == ["Player 009", "Player 001"]
    assert "right as it is" in rondel("renumber", "e.json")
    rondel("pair", "e.json")
    assert "fixed once round 4 is paired" in rondel("edit", "e.json", 10, "rating=2600")
    assert starting_order(rondel)[0] == "Player 009"
    assert "fixed once round 4" in rondel.refused("renumber", "e.json")


@pytest.mark.parametrize(
    ("result", "had"), [("1-0f", "a forfeit win in round 1"), (None, "a full-point bye in round 1")]
)
def test_the_bye_by_hand_warns_after_an_unplayed_win(rondel, result, had):
    swiss(rondel, 7, 0)
    if not result:
        rondel("edit", "e.json", 1, "booked=1 full")
    rondel("pair", "e.json")
    rondel.play(result or "1-0")
    assert had in rondel.refused("repair", "bye", "e.json", 1, "--round", 2)


def test_group_a_keeps_its_last_player(rondel):
    swiss(rondel, 8, 0, "--set", "baku=yes")
    rondel("pair", "e.json")
    for name in ("Late", "Later"):
        rondel("add", "e.json", name, "--rating", 1000)
    rondel("repair", "loose", "e.json")
    assert {line.split()[-1] for line in report(rondel, "250")} == {"4"}
    rondel.play()
    rondel("add", "e.json", "Strong", "--rating", 2700)
    assert {line.split()[-1] for line in report(rondel, "250")} == {"5"}


def test_baku_needs_a_win_to_be_two_draws(rondel):
    swiss(rondel, 8, 0, "--set", "baku=yes")
    assert "two draws" in rondel.refused("set", "e.json", "scoring=3-1-0")


def test_an_adjourned_game_is_paired_as_a_draw_and_decides_no_place(rondel):
    swiss(rondel)
    rondel("result", "e.json", "1.1", "½-½")
    rondel("pair", "e.json")
    as_drawn = pairs(rondel, 2)
    rondel("undo", "e.json")
    rondel("result", "e.json", "1.1", "adjourned")
    assert "Round 1, table 1 is adjourned" in rondel("pair", "e.json")
    assert pairs(rondel, 2) == as_drawn
    assert report(rondel)[0][91:99] == "   5 w ?"
    assert "Adjourned, and counted as drawn meanwhile: Player 001 v Player 005." in rondel(
        "show", "e.json", "standings"
    )
    rondel.play()
    rondel("set", "e.json", "rounds=2")
    assert "Round 1, table 1 is adjourned" in rondel.refused("close", "e.json")
    rondel("result", "e.json", "1.1", "0-1")
    rondel("close", "e.json")


def test_an_early_leavers_games_stand_or_are_annulled(rondel):
    rondel.event("round-robin", 6)
    rondel("pair", "e.json")
    rondel("result", "e.json", "1.1", "0-1", "2.1", "0-1")
    assert "Their results stand" in rondel("withdraw", "e.json", 6)
    rondel.play("½-½")
    assert points(rondel) == {1: 2, 2: 3, 3: 3, 4: 3, 5: 3, 6: 1}
    rondel("set", "e.json", "leavers=annul")
    assert points(rondel) == {1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 0}
    assert {tuple(row["tiebreaks"].values()) for row in rondel.show("standings")[:5]} == {(0, 0, 4, 2)}
    assert rondel.show("crosstable")[-1]["round_1"] == "1b1"
    assert report(rondel)[5][80:89] == " 1.0    6"


def test_a_leaver_who_played_half_is_not_annulled(rondel):
    rondel.event("round-robin", 5, "--set", "leavers=annul")
    rondel("pair", "e.json")
    own = [
        row for row in rondel.show("pairings", "--round", "all") if row["second"] and 1 in (row["first"], row["second"])
    ]
    for row in own[:2]:
        rondel("result", "e.json", row["match"], "1-0" if row["first"] == 1 else "0-1")
    assert "annulled" not in rondel("withdraw", "e.json", 1)
    assert points(rondel)[1] == 2


@pytest.mark.parametrize("players", [10, 40])
def test_a_penalty_counts_in_the_standings_and_in_pairing(rondel, players):
    swiss(rondel, players)
    rondel("pair", "e.json")
    without = pairs(rondel, 2)
    rondel("undo", "e.json")
    assert rondel.refused("adjust", "e.json", 1, "-1") == "A penalty or a bonus needs a reason.\n"
    assert "a penalty of 1 in round 1 (A phone rang)" in rondel("adjust", "e.json", 1, "-1", "--reason", "A phone rang")
    assert points(rondel)[1] == 0
    assert "Player 001 has a penalty of 1 in round 1 (A phone rang)." in rondel("show", "e.json", "standings")
    rondel("pair", "e.json")
    rondel.play()
    assert pairs(rondel, 2) != without
    assert checked_by_gacrux(rondel)
    rondel("import", "again.json", "out.trf")
    assert "(A phone rang)" in rondel("show", "again.json", "card", "--player", 1)
    before = points(rondel)[1]
    rondel("adjust", "e.json", 1, "0", "--round", 1)
    assert points(rondel)[1] == before + 1


@pytest.mark.parametrize("players", [8, 9])
@pytest.mark.parametrize("penalty", ["-1", "-2.5", "-10"])
def test_a_score_below_zero_is_paired_as_the_lowest(rondel, players, penalty):
    swiss(rondel, players)
    loser = pairs(rondel, 1)[0][1]
    rondel("adjust", "e.json", loser, "-0.5", "--reason", "Late")
    rondel("pair", "e.json")
    as_the_lowest = pairs(rondel, 2)
    rondel("undo", "e.json")
    rondel("adjust", "e.json", loser, penalty, "--reason", "A phone rang")
    rondel("pair", "e.json")
    assert pairs(rondel, 2) == as_the_lowest
    rondel("check", "e.json")
    report(rondel)
    rondel("import", "again.json", "out.trf")
    assert min(row["points"] for row in rondel.show("standings", event="again.json")) == points(rondel)[loser]


def test_a_knockout_has_no_points_to_adjust(rondel):
    rondel.event("knockout", 4)
    assert "not decided by points" in rondel.refused("adjust", "e.json", 1, "1", "--reason", "Fair play")


@pytest.mark.parametrize(("first", "second", "colour"), [(1, 3, "W"), (3, 1, "B")])
def test_the_first_colour_is_the_one_that_the_top_seed_had(rondel, first, second, colour):
    rondel.event("chess-swiss", 4, "--rounds", 3)
    rondel("repair", "pair", "e.json", first, second, "--round", 1)
    rondel("repair", "pair", "e.json", 4, 2, "--round", 1)
    rondel.play()
    rondel("pair", "e.json")
    assert report(rondel, "152") == [f"152 {colour}"]
