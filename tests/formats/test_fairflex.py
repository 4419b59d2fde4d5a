import json
import re
from collections import Counter
from itertools import product
from random import Random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.basics.refusal import Refusal
from domain.criteria.performance import performance
from domain.entries import players
from domain.matching.berger import berger
from domain.rounds import chess960, results
from domain.setup import closing, editing
from tests.conftest import FULL
from tests.model import NOW, Model


def field(size, seed, tempos=(3,)):
    lot = Random(seed)
    return [{"rating": round(lot.gauss(1800, 250)), "tempo": lot.choice(tempos)} for _ in range(size)]


def colour_leads(matches):
    lead = Counter()
    for match in matches:
        if match.second and match.terms.games % 2:
            lead.update({match.first: 1, match.second: -1})
    return lead


def test_the_sources_example_gives_4_2_and_2_games_and_a_score_of_1_25(rondel):
    rondel.event("fairflex", ["Christer,1500,1", "Vida,1406,1", "Thomas,1504,2", "Anders,1688,3"], "--rounds", 3)
    rondel("pair", "e.json")
    form = {row["opponent_name"]: row for row in rondel.show("forms", "--player", "Christer")}
    assert [(form[name]["games"], form[name]["clock"]) for name in ("Vida", "Thomas", "Anders")] == [
        (4, "3+2"),
        (2, "6+4"),
        (2, "6+4"),
    ]
    typed = {"Vida": "½,0,1,½", "Thomas": "1,0.5", "Anders": "00"}
    rondel("form", "e.json", "Christer", *(f"{form[name]['round']}={games}" for name, games in typed.items()))
    (row,) = (row for row in rondel.show("standings") if row["name"] == "Christer")
    assert row["points"] == 1.25
    assert row["tiebreaks"]["performance"] == pytest.approx(1466.28, abs=0.01)
    assert "is expected to score 1.25 of 3" in rondel("show", "e.json", "explain", "--player", "Christer")


def test_a_form_that_contradicts_the_opponents_is_shown_and_not_written(rondel):
    rondel.event("fairflex", ["Ann,1500,1", "Bo,1400,1"], "--rounds", 1)
    rondel("pair", "e.json")
    rondel("form", "e.json", "Ann", "1=1,1")
    assert "the form says 0,1,0,0, but 0,0,-,- stands" in rondel("form", "e.json", "Bo", "1=0,1,0,0")
    rondel("form", "e.json", "Bo", "1=0,0,½,1")
    assert {row["name"]: row["points"] for row in rondel.show("standings")} == {"Ann": 0.625, "Bo": 0.375}


def test_unfinished_matches_and_forfeits_are_left_out_and_an_early_end_counts(rondel):
    rondel.event("fairflex", ["Ann,1500,1", "Bo,1400,1"], "--rounds", 1)
    rondel("pair", "e.json")
    for typed, state, best in (("1,½", "ready", 0), ("1-0f", "done", 0), ("1,½,end", "done", 0.75)):
        rondel("result", "e.json", 1, typed)
        assert rondel.show("pairings")[0]["state"] == state
        top = rondel.show("standings")[0]
        assert (top["points"], top["tiebreaks"]["performance"] is None) == (best, not best)


def test_in_final_standings_who_played_under_half_is_listed_last(rondel):
    rondel.event("fairpair", 6, "--rounds", 5)
    rondel("pair", "e.json")
    rondel("form", "e.json", 1, "1=1", "2=1")
    assert rondel.show("standings")[0]["player"] == 1
    rondel("withdraw", "e.json", 1)
    rondel.play("½-½")
    assert rondel.show("standings")[-1]["player"] == 1


def test_the_round_length_sets_the_clocks_and_a_split_can_be_changed(rondel):
    rondel.event("fairflex", ["Ann,,3,yes", "Bo,,2,yes"], "--rounds", 1, "--set", "round_length=4h")
    rondel("pair", "e.json")
    assert [(m["games"], m["clock"], m["chess960"]) for m in rondel.show("pairings")] == [(1, "90+30", True)]
    rondel("set", "e.json", "clocks=18+12, 36+24, 100+20")
    assert "Print 2 forms again" in rondel("edit", "e.json", "Bo", "chess960=no")
    assert [(m["clock"], m["chess960"]) for m in rondel.show("pairings")] == [("100+20", False)]


def test_performance_agrees_with_the_reference(cases):
    for case in json.loads((cases / "performance.json").read_text()):
        assert performance(case["score"], case["opponents"]) == pytest.approx(case["performance"], abs=0.01)


@given(st.lists(st.integers(100, 3500), min_size=1, max_size=6), st.integers(1, 10))
def test_performance_solves_its_equation_and_rises_strictly_with_the_score(opponents, games):
    scores = [half / (2 * games) for half in range(2 * games * len(opponents) + 1)]
    ratings = [performance(score, opponents, games) for score in scores]
    assert ratings == sorted(set(ratings))
    for score, rating in zip(scores[1:-1], ratings[1:-1], strict=True):
        assert sum(1 / (1 + 10 ** ((other - rating) / 400)) for other in opponents) == pytest.approx(score)


def test_gaps_beat_the_reference_and_come_within_1_5_percent_of_the_bound(cases):
    ratios = []
    for case in json.loads((cases / "fairpair-fields.json").read_text(encoding="utf-8")):
        ratings = case["ratings"]
        model = Model("fairpair", [{"rating": rating} for rating in ratings], rounds=case["rounds"])
        model.pair()
        gaps = [abs(ratings[match.first - 1] - ratings[match.second - 1]) for match in model.matches]
        assert len({frozenset(match.players) for match in model.matches}) == len(ratings) * case["rounds"] // 2
        assert sum(gaps) / len(gaps) <= (case["reference_mean_gap"] or 1e9) + 0.0005
        ratios.append(sum(gaps) / len(gaps) / case["lower_bound"])
    assert sum(ratios) / len(ratios) <= 1.015


@pytest.mark.parametrize("size", range(2, 31))
def test_every_possible_schedule_is_complete_fair_and_balanced(size, monkeypatch):
    if not FULL:
        # These properties hold after any amount of optimising.
        monkeypatch.setattr("domain.formats.fairpair.near_ratings._EFFORT", 0)
    most = size - 1 + size % 2
    for rounds in range(1, most + 1):
        rows = field(size, rounds, (3,) if rounds % 3 else (1, 2, 3, 3))
        model = Model("fairflex", rows, rounds=rounds)
        model.pair()
        for round in range(1, rounds + 1):
            assert sorted(n for match in model.stage.round(round) for n in match.players) == list(range(1, size + 1))
        assert len({frozenset(match.players) for match in model.matches}) == rounds * ((size + 1) // 2)
        byes = sorted(rows[match.first - 1]["rating"] for match in model.matches if match.is_bye)
        assert byes == sorted(row["rating"] for row in rows)[: rounds * (size % 2)]
        assert all(abs(lead) <= 1 for lead in colour_leads(model.matches).values())
        for number in range(1, size + 1) if size % 2 == 0 and rounds % 3 else ():
            colours = "".join("wb"[match.first != number] for match in model.matches if number in match.players)
            assert "www" not in colours
            assert "bbb" not in colours
    with pytest.raises(Refusal, match=f"at most {most} round"):
        Model("fairflex", size, rounds=most + 1).pair()


def test_the_same_input_and_seed_give_the_same_schedule():
    schedules = [Model("fairflex", field(21, 1)) for _ in range(2)]
    assert schedules[0].pair() == schedules[1].pair()


@pytest.mark.parametrize(("size", "late"), list(product((14, 15, 30), (False, True))))
def test_replanning_keeps_what_was_played_and_changes_little(size, late):
    model = Model("fairflex", field(size, size))
    model.pair()
    for match in model.ready():
        if match.round <= 2:
            model.result(match, "1-0")
    before = {(match.round, frozenset(match.players)): match for match in model.matches}
    change = model.add("Late", rating="1800", tempo="3") if late else model.do(players.withdraw, 3)
    now = {(match.round, frozenset(match.players)): match for match in model.matches}
    active = [number for number, player in model.section.entrants.items() if player.active]
    assert all(now[key] == match for key, match in before.items() if match.round <= 2)
    assert len({pair for _, pair in now}) == len(now)
    assert all(abs(colour_leads(model.matches)[number]) <= 1 for number in active)
    for round in range(3, 7):
        assert sorted(number for match in model.stage.round(round) for number in match.players) == active
        assert sum(match.is_bye for match in model.stage.round(round)) == len(active) % 2
        assert sum(key[0] == round and len(key[1]) == 2 for key in now.keys() - before.keys()) <= 2
    moved = {number for _, pair in before.keys() ^ now.keys() for number in pair if number in active}
    listed = re.findall("P[0-9]+|Late", change.notes[0])
    assert {model.event.name(number) for number in moved} <= set(listed)


def test_forbidden_pairs_and_booked_absences_shape_the_schedule(rondel):
    rondel.event("fairpair", 10, "--rounds", 5)
    rondel("edit", "e.json", 1, "avoid=2", "booked=3")
    rondel("pair", "e.json")
    own = [m for m in rondel.show("pairings", "--round", "all") if 1 in (m["first"], m["second"])]
    assert sorted(match["round"] for match in own) == [1, 2, 4, 5]
    assert all(2 not in (match["first"], match["second"]) for match in own)


def test_the_placement_procedure_reaches_exactly_the_960_positions():
    def finishes(rank):
        return [end for file in chess960.legal_files(rank) for end in finishes(chess960.place(rank, file))] or [rank]

    reached = set(finishes(chess960.EMPTY))
    assert sorted(map(chess960.number, reached)) == list(range(960))
    for rank in reached:
        number = chess960.number(rank)
        assert chess960.position(number) == rank
        assert chess960.fen(number) == chess.Board.from_chess960_pos(number).fen()
    assert chess960.number("RNBQKBNR") == chess960.read_position("dcfbg") == 518


def test_a_position_is_recorded_only_for_a_chess960_match(rondel):
    rondel.event("fairflex", ["A,1500,2,yes", "B,1500,2,yes", "C,1000,2,yes", "D,1000,2,no"], "--rounds", 1)
    rondel("pair", "e.json")
    assert "bishop's colour" in rondel.refused("chess960", "e.json", 1, "dcabg")
    rondel("chess960", "e.json", 1, "rnbqkbnr", "--game", 2)
    assert rondel.show("pairings")[0]["positions"] == [{"game": 2, "number": 518, "fen": chess.STARTING_FEN}]
    assert "both players must wish" in rondel.refused("chess960", "e.json", 2)


def test_the_berger_table_for_six_is_fides():
    table = [" ".join(f"{a + 1}-{b + 1}" for a, b in pairs) for pairs in berger(6)]
    assert table == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


@pytest.mark.parametrize("size", range(4, 21, 2))
def test_a_double_round_robin_gives_each_pair_both_colours(size):
    rounds = berger(size, 2)
    assert sorted(pair for pairs in rounds for pair in pairs) == [
        (a, b) for a in range(size) for b in range(size) if a != b
    ]
    for player in range(size) if size > 4 else ():
        colours = "".join("wb"[pair.index(player)] for pairs in rounds for pair in pairs if player in pair)
        assert "www" not in colours
        assert "bbb" not in colours


def test_a_latecomer_takes_a_round_robins_bye_and_a_leaver_forfeits(rondel):
    rondel.event("round-robin", 5)
    rondel("pair", "e.json")
    rondel("add", "e.json", "Late")
    pairs = [(m["first"] - 1, m["second"] - 1) for m in rondel.show("pairings", "--round", "all")]
    assert sorted(pairs) == sorted(pair for pairs in berger(6) for pair in pairs)
    assert "no free place" in rondel.refused("add", "e.json", "Later")
    rondel("withdraw", "e.json", "Late")
    assert [row["points"] for row in rondel.show("standings")] == [1, 1, 1, 1, 1, 0]
    rondel("return", "e.json", "Late")
    assert rondel.play() == 15


def test_a_return_takes_back_only_the_walkovers_whoever_else_has_left(rondel):
    rondel.event("round-robin", 6)
    rondel("pair", "e.json")
    rondel("result", "e.json", 1, "0-1f", 2, "1-0", 3, "1-0")
    for step, player in (("withdraw", 5), ("withdraw", 1), ("return", 1)):
        rondel(step, "e.json", player)
    own = [m for m in rondel.show("pairings", "--round", "all") if 1 in (m["first"], m["second"])]
    assert [match["result"] for match in own] == ["0-1f", None, None, None, "0-1f"]
    assert "'rounds' cannot be set here" in rondel.refused("set", "e.json", "rounds=1")


def test_a_latecomer_who_gets_no_game_is_named(rondel):
    rondel.event("fairpair", 4, "--rounds", 1)
    rondel("pair", "e.json")
    rondel.play()
    assert "No opponent is free in any round for Eli Vang." in rondel("add", "e.json", "Eli Vang", "--yes")


def test_a_number_of_rounds_for_a_new_round_robin_is_said_to_be_unused(rondel):
    assert "--rounds was not used" in rondel("new", "e.json", "--preset", "round-robin", "--rounds", 3)


def test_a_round_robins_rest_scores_nothing_under_any_table_and_a_latecomer_gets_both_colours(rondel):
    rondel.event("round-robin", 5, "--set", "scoring=3-1-0", "--set", "cycles=2")
    rondel("pair", "e.json")
    assert {row["points"] for row in rondel.show("standings")} == {0}
    rondel("add", "e.json", "Late")
    assert len({(m["first"], m["second"]) for m in rondel.show("pairings", "--round", "all")}) == 30


def test_a_match_that_is_being_played_is_not_replanned():
    model = Model("fairflex", field(8, 1, (1,)), rounds=3)
    model.pair()
    for match in model.stage.round(2):
        model.do(results.start, match.id)
    before = model.stage.round(2)
    model.add("Late", rating="1800")
    model.do(players.edit, 1, {"tempo": "3"})
    assert model.stage.round(2)[:4] == before


def test_withdrawing_and_returning_loses_no_match():
    model = Model("fairpair", field(8, 1), rounds=3)
    model.pair()
    *played, last = model.matches
    for match in played:
        model.result(match, "1-0")
    model.do(players.withdraw, last.first)
    model.do(players.bring_back, last.first)
    assert [set(match.players) for match in model.ready()] == [set(last.players)]


@pytest.mark.parametrize(("size", "first", "then"), [(10, 3, 6), (6, 2, 5), (9, 3, 8)])
def test_rounds_that_are_added_keep_the_colours_balanced(size, first, then):
    model = Model("fairpair", field(size, 1), rounds=first)
    model.pair()
    model.do(editing.change_setup, {"rounds": str(then)})
    model.pair()
    assert len({frozenset(match.players) for match in model.matches}) == then * ((size + 1) // 2)
    assert all(abs(lead) <= 1 for lead in colour_leads(model.matches).values())


def test_for_an_emergency_stop_rounds_may_be_complete_in_any_order():
    model = Model("fairpair", 8, rounds=4)
    model.pair()
    for match in model.matches[1:]:
        model.result(match, "1-0")
    assert "3 of 4 rounds complete: places and prizes" in model.do(closing.emergency_stop, NOW).text
