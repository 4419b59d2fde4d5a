"""The two answers in team events, and in events of several sections or stages."""

from itertools import product
from pathlib import Path
from random import Random

import pytest

from domain.model import notation
from domain.model.facts.base import after
from domain.model.facts.matches import result_set
from domain.model.progress import unfinished
from domain.places.chances import chances
from domain.places.standings import standings
from tests.answers.test_chances import CHESS, FORFEITS
from tests.answers.test_why import SIX, codes, why
from tests.model import Model
from tests.teams.test_commands import team_list

TWO_BOARDS = [";".join(boards) for boards in product(CHESS, repeat=2)]


def ranges(rondel, *options):
    return {row["name"]: (row["best"], row["worst"]) for row in rondel.show("chances", *options)}


def final_ranges(rondel, *options):
    return {row["name"]: (row["rank"], row["rank"]) for row in rondel.show("standings", *options)}


def team_event(rondel, preset, teams, *options):
    rondel("new", "e.json", "--preset", preset, "--seed", 1, "--set", "boards=2", *options)
    Path("list.csv").write_text(team_list(teams, 3), encoding="utf-8")
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")


@pytest.fixture
def two_sections(rondel):
    """A Swiss of six with prizes, and a round robin of its first three players. Both are paired."""
    rondel.event("chess-swiss", SIX, "--rounds", 3, "--set", "prizes=300, 100")
    rondel("section", "add", "e.json", "Blitz", "--preset", "round-robin")
    for name in ("Ada", "Bo", "Cy"):
        rondel("section", "join", "e.json", name, "Blitz")
    for section in ("Main", "Blitz"):
        rondel("pair", "e.json", "--section", section, "--yes")
    return rondel


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("score", ["MP", "GP"])
@pytest.mark.parametrize("preset", ["team-swiss", "team-round-robin"])
def test_no_team_ends_outside_the_bounds_that_it_was_told(preset, score, seed):
    rosters = [{"team": f"Team {team}", "rating": 2000 - 50 * team} for team in range(1, 6) for _ in range(2)]
    rounds = {"rounds": 3} if preset == "team-swiss" else {}
    model, lot, told = Model(preset, rosters, seed, boards=2, primary=score, **rounds), Random(seed), []
    while model.stage.paired < model.stage.setup.rounds or len(unfinished(model.stage)) > 2:
        if matches := unfinished(model.stage):
            model.result(matches[0], lot.choice(TWO_BOARDS + FORFEITS))
        else:
            model.pair()
        told.append(chances(model.section).places)
    for texts in product(TWO_BOARDS + FORFEITS, repeat=2):
        ending = zip(unfinished(model.stage), texts, strict=True)
        section = after(model.section, [result_set(match, notation.read(text)) for match, text in ending])
        for row in standings(section, final=True).rows:
            assert all(places[row.number].best <= row.rank <= places[row.number].worst for places in told)


def test_a_teams_place_is_certain_once_the_last_board_is_in(rondel):
    team_event(rondel, "team-round-robin", 2)
    rondel("result", "e.json", "1.1.1", "1-0")
    assert ranges(rondel) == {"Alta": (1, 2), "Bodø": (1, 2)}
    rondel("result", "e.json", "1.1.2", "0-1")
    assert ranges(rondel) == final_ranges(rondel) == {"Alta": (1, 1), "Bodø": (2, 2)}


def test_a_team_swiss_tells_the_scores_and_who_has_met(rondel):
    team_event(rondel, "team-swiss", 5, "--rounds", 3)
    first_opponent = why(rondel, "Alta")["opponent"]
    rondel.play()
    rondel("pair", "e.json")
    assert codes(why(rondel, "Alta")) == ["score"]
    assert codes(why(rondel, "Alta", "--against", first_opponent)) == ["met"]


def test_a_league_names_the_round_in_which_two_teams_meet(rondel):
    team_event(rondel, "team-round-robin", 4)
    assert codes(why(rondel, "Alta")) == ["table"]
    assert codes(why(rondel, "Alta", "--against", "Bodø")) == ["other-round"]


def test_a_player_in_two_sections_gets_each_sections_reasons(two_sections):
    assert codes(why(two_sections, "Bo", "--section", "Main"))[0] == "group"
    assert codes(why(two_sections, "Bo", "--section", "Blitz")) == ["table"]


def test_each_section_has_its_own_chances_and_prizes(two_sections):
    rows = two_sections.show("chances")
    assert [(row["section"], row["worst"], len(row["prizes"])) for row in rows if row["name"] == "Ada Lind"] == [
        ("Main", 6, 2),
        ("Blitz", 3, 0),
    ]


@pytest.mark.parametrize("last_stage", ["backgammon", "backgammon-round-robin"])
def test_a_closed_event_of_two_stages_has_everyones_final_place(rondel, last_stage):
    rondel.event("backgammon-round-robin", SIX)
    rounds = ["--set", "rounds=2"] if last_stage == "backgammon" else []
    rondel("stage", "add", "e.json", "--preset", last_stage, "--take", 4, *rounds)
    rondel.play_out()
    assert ranges(rondel) == final_ranges(rondel)
