"""Actions that once surprised the organiser, or left no way on."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.formats.presets import PRESETS
from domain.model.facts.setup import stage_changed
from domain.places.standings import standings
from domain.rounds import pairing, repairs
from domain.setup import closing, editing
from tests.model import NOW, Model


def with_a_latecomer(rondel, preset="chess-swiss", *options):
    rondel.event(preset, 8, "--rounds", 3, *options)
    rondel("pair", "e.json")
    rondel("add", "e.json", "Late")


def points(rondel, name):
    return next(row["points"] for row in rondel.show("standings") if row["name"] == name)


@pytest.mark.parametrize("preset", ["chess-swiss", "backgammon"])
@pytest.mark.parametrize(("given", "worth"), [("0", 0), ("½", 0.5), ("0.5", 0.5), ("1/2", 0.5), ("1", 1)])
def test_a_lone_latecomer_gets_the_points_that_are_chosen(rondel, preset, given, worth):
    with_a_latecomer(rondel, preset)
    rondel("repair", "loose", "e.json", "--points", given)
    assert points(rondel, "Late") == worth
    rondel.play()
    assert "4 tables" in rondel("pair", "e.json")


def test_without_a_choice_a_lone_latecomer_gets_the_bye_only_after_a_question(rondel):
    with_a_latecomer(rondel)
    assert "must be 0, ½ or 1" in rondel.refused("repair", "loose", "e.json", "--points", "2")
    assert "Give them the round's bye" in rondel.refused("repair", "loose", "e.json")
    rondel("repair", "loose", "e.json", "--yes")
    assert points(rondel, "Late") == 1


def test_a_full_point_is_one_where_the_bye_is_worth_half(rondel):
    with_a_latecomer(rondel, "chess-swiss", "--set", "bye=0.5")
    rondel("repair", "loose", "e.json", "--points", "1")
    assert points(rondel, "Late") == 1


@pytest.mark.parametrize("given", ["0", "0.5", "1"])
def test_the_next_latecomer_meets_the_first_whatever_the_first_was_given(rondel, given):
    with_a_latecomer(rondel)
    rondel("repair", "loose", "e.json", "--points", given)
    rondel("add", "e.json", "Later")
    assert "at table 5" in rondel("repair", "loose", "e.json")
    assert points(rondel, "Late") == points(rondel, "Later") == 0


@pytest.mark.parametrize("typed", ["BH,BH,BH", "sb, BH, SB", "buchholz berger Buchholz"])
def test_a_repeated_tie_break_is_refused(rondel, typed):
    rondel.event("chess-swiss", 4)
    assert "more than once" in rondel.refused("set", "e.json", f"tiebreaks={typed}")


def test_a_stored_repeat_counts_once():
    model = Model("chess-swiss", 4)
    stage_changed(model.stage, {"tiebreaks": ["BH", "BH", "BH"]}).apply(model.event)
    editing.check_stored(model.section)
    assert standings(model.section).codes == ("points", "BH")
    assert "shares the place" in standings(model.section).explain(standings(model.section).rows[0].number)[0].lower()


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("size", [3, 4, 5, 6, 9, 12])
def test_a_round_robin_that_was_begun_by_hand_is_paired_to_its_end(size, cycles):
    for boards in range(1, size // 2 + 1):
        model, seats = Model("round-robin", size, cycles=cycles), Random(boards).sample(range(1, size + 1), size)
        for at in range(boards):
            model.do(repairs.force_pair, 1, *seats[2 * at : 2 * at + 2])
        model.pair()
        met = Counter(frozenset(match.players) for match in model.matches if match.second)
        assert met == dict.fromkeys(map(frozenset, combinations(range(1, size + 1), 2)), cycles)
        assert len({match.players for match in model.matches if match.second}) == met.total()
        assert model.stage.paired == cycles * (size - 1 + size % 2)
        for match in model.ready():
            model.result(match, "1-0")
        assert model.do(closing.close, NOW).text.startswith("Closed")


def test_a_round_robin_that_was_paired_wholly_by_hand_closes():
    model = Model("round-robin", 3)
    for round, pair in enumerate(combinations((1, 2, 3), 2), 1):
        model.do(repairs.force_pair, round, *pair)
        model.result(model.ready()[0], "1-0")
    assert pairing.is_played_out(model.section)
    assert model.do(closing.close, NOW).text == "Closed. P1 won."


@pytest.mark.parametrize("flight", [None, "consolation"])
def test_checking_in_to_a_flight_that_has_begun_everywhere_is_one_refusal(flight):
    model = Model("cup-final", 8)
    model.pair()
    for match in model.ready():
        model.result(match, "1-0")
    *early, late = (match.losers[0] for match in model.matches if match.done)
    for number in early[:2]:
        model.do(players.check_in, number)
    model.pair()
    model.result(model.ready("consolation")[0], "1-0")
    with pytest.raises(Refusal, match=f"^The consolation has begun on every line, so P{late} cannot enter.$"):
        model.do(players.check_in, late, True, flight)
    assert not players.is_awaited(model.section, late)
    with pytest.raises(Refusal, match="no bye line left"):
        model.add("Late")


def test_a_seasons_rounds_count_everyone_who_is_entered(rondel):
    rondel.event("backgammon", 20, "--rounds", 25)
    rondel("check-in", "e.json", *range(1, 13))
    assert "20 players are too few for 25 rounds" in rondel("pair", "e.json", "--yes")
    assert "rounds=19\n" in rondel("set", "e.json")


@pytest.mark.parametrize("preset", PRESETS)
def test_whatever_is_listed_can_be_set(rondel, preset):
    rondel.event(preset, 4)
    rondel.status("set", "e.json", "win=2")
    rondel("section", "add", "e.json", "Blitz")
    for command in (("set", "e.json", "--section", "Main"), ("edit", "e.json", "Player 001")):
        listed = rondel(*command).splitlines()
        for line in listed:
            rondel(*command, line)
        assert f"{listed[1]}\n" in rondel(*command)


def test_own_tempos_in_a_fairpair_bring_their_clocks(rondel):
    rondel.event("fairpair", 8)
    rondel("set", "e.json", "tempos=yes")
    assert "need three clocks" in rondel.refused("set", "e.json", "clocks=")
    rondel("pair", "e.json")
    assert {match["clock"] for match in rondel.show("pairings")} == {"6+4"}


@pytest.mark.usefixtures("saturday")
@pytest.mark.parametrize("preset", ["narde", "knockout"])
def test_pairing_before_registration_closes_is_confirmed_once(rondel, preset):
    rondel.event(preset, 12)
    rondel("set", "e.json", "start=14:30")
    assert "Registration does not close until 14:30. Pair all the same?" in rondel.refused("pair", "e.json")
    rondel("pair", "e.json", "--yes")
    rondel.play()
    rondel.status("pair", "e.json")
    assert "Registration" not in rondel.err


@pytest.mark.usefixtures("saturday")
def test_pairing_at_the_start_time_asks_nothing(rondel):
    rondel.event("narde", 12)
    rondel("set", "e.json", "start=14:05")
    assert rondel("pair", "e.json").startswith("Paired round 1")
