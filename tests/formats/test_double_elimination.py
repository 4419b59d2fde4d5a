from collections import Counter
from random import Random

import pytest

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.formats import schedule_of
from domain.model.notation import write
from domain.places.standings import standings
from domain.rounds import pairing, results
from domain.setup import closing, editing
from reports.rounds import tree
from tests.conftest import FULL
from tests.model import NOW, Model


def drawn(size, seed=1, **typed):
    model = Model("double-elimination", size, seed, **typed)
    model.pair()
    return model


def contested(model):
    return [match for match in model.matches if match.done and len(match.players) == 2]


def losses(model):
    return Counter(number for match in contested(model) for number in match.losers)


def up_to_the_final(model):
    final = max(model.stage.matches)
    while (match := model.ready()[0]).id != final:
        model.result(match, "1-0")
    return match


def places(model):
    return {row.number: row.rank for row in standings(model.section).rows}


def arrive_late(model):
    lengths = {match.id: match.terms.length for match in model.matches}
    try:
        model.add(f"Late {len(model.section.entrants)}")
    except Refusal as refusal:
        assert "no bye line left" in str(refusal)
    assert {match.id: match.terms.length for match in model.matches} == lengths


@pytest.mark.parametrize("size", range(2, 65) if FULL else [*range(2, 18), 23, 32, 33, 64])
def test_everyone_but_the_winner_loses_twice_whatever_happens_on_the_way(size):
    for seed in range(5 if FULL else 3 if size < 10 else 1):
        lot = Random(f"{size}/{seed}")
        model = drawn(size, seed, main_lengths="5, 7, 9", consolation_lengths="3, 3, 5")
        gone, corrections, has_leavers = set(), 3, lot.random() < 0.3
        while ready := model.ready():
            due = Counter(number for match in model.matches if not match.done for number in match.players)
            assert max(due.values()) == 1
            match, roll = lot.choice(ready), lot.random()
            played = [match for match in contested(model) if match.was_played]
            if roll < (0.3 if len(played) < 4 else 0.02) and len(model.section.entrants) < 64:
                arrive_late(model)
            elif 0.3 < roll < 0.36 and played and corrections:
                corrections -= 1
                wrong = lot.choice(played)
                model.result(wrong, lot.choice([write(wrong.result.mirrored), None]))
            elif 0.4 < roll < 0.43 and has_leavers:
                gone.add(match.first)
                model.do(players.withdraw, match.first)
            else:
                assert not model.result(match, lot.choices(["1-0", "0-1", "1-0f", "0-1f"], [8, 8, 1, 1])[0]).questions
        assert pairing.is_played_out(model.section)
        lost, ranks, everyone = losses(model), places(model), set(model.section.entrants)
        survivors = [number for number in everyone - gone if lost[number] != 2]
        assert len(survivors) <= 1
        assert all(lost[number] < 2 and ranks[number] == 1 for number in survivors)
        if not gone:
            assert len(contested(model)) == 2 * len(everyone) - 2 + lost[survivors[0]]
            assert schedule_of(model.stage).out(model.stage) == everyone - set(survivors)
            assert sorted(ranks.values())[:2] == [1, 2]
        assert model.do(closing.close, NOW).questions == []


@pytest.mark.parametrize("seed", range(4))
def test_sixteen_players_share_the_usual_places(seed):
    model, lot = drawn(16, seed), Random(seed)
    while ready := model.ready():
        model.result(lot.choice(ready), lot.choice(["1-0", "0-1"]))
    assert sorted(places(model).values()) == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13, 13, 13, 13]
    # With a full draw, more wins never go with a worse place among those who lost their first match.
    first_losers = [match.losers[0] for match in contested(model) if (match.stage, match.round) == ("main", 1)]
    wins = Counter(match.winner for match in contested(model))
    by_wins = [places(model)[number] for number in sorted(first_losers, key=lambda number: -wins[number])]
    assert by_wins == sorted(by_wins)


@pytest.mark.parametrize(("size", "clean_rounds"), [(8, 2), (16, 3), (32, 4)])
def test_the_lower_bracket_opens_without_rematches(size, clean_rounds):
    for seed in range(20 if FULL else 3):
        model, lot = drawn(size, seed), Random(seed)
        while ready := model.ready():
            model.result(ready[0], lot.choice(["1-0", "0-1"]))
        early = [match for match in contested(model) if match.stage != "main" and match.round <= clean_rounds]
        upper = [match for match in contested(model) if match.stage == "main" and match.round < size.bit_length()]
        assert max(Counter(frozenset(match.players) for match in upper + early).values()) == 1


def test_the_second_final_comes_and_goes_with_the_first_ones_result():
    model = drawn(4)
    final = up_to_the_final(model)
    assert model.result(final, "0-1").notes == ["Each has now lost once, so a second final decides."]
    (second,) = model.ready()
    assert second.players == final.players[::-1]
    assert [results.where(model.section, match) for match in (final, second)] == ["Final", "Second final"]
    model.result(second, "1-0")
    assert places(model)[final.second] == 1
    (question,) = model.result(final, "1-0").questions
    assert "second final" in question.text
    assert len(contested(model)) == len(model.matches) == 6
    assert places(model)[final.first] == 1


def test_a_single_final_decides_whoever_wins_it():
    model = drawn(4, single_final="yes")
    final = up_to_the_final(model)
    model.result(final, "0-1")
    assert not model.ready()
    assert [places(model)[number] for number in final.players] == [2, 1]
    model.do(editing.change_setup, {"single_final": "no"})
    assert len(model.ready()) == 1


def test_each_bracket_has_its_own_lengths():
    model = drawn(8, main_lengths="7, 7, 9, 11", consolation_lengths="3, 5")
    assert [found.headings for found in tree.trees(model.section)] == [
        ["Round 1, to 7", "Round 2, to 7", "Upper final, to 9", "Final, to 11", "Winner"],
        ["Round 1, to 3", "Round 2, to 5", "Semi-final, to 5", "Final, to 5", "Winner"],
    ]


@pytest.mark.parametrize("size", [2, 5, 16, 33, 130])
def test_the_printed_trees_hold_every_match_once_and_fit_their_pages(size):
    model = drawn(size)
    found = tree.trees(model.section)
    shown = Counter(line.match for own in found for line in own.lines if line.match)
    # Whoever has a bye starts a round further on.
    assert set(shown.values()) == {2}
    assert all(match.id in shown or match.is_bye for match in model.matches)
    assert all(len(own.lines) < 128 and len(own.headings) <= 8 for own in found)


def test_nobody_enters_the_lower_bracket_but_by_losing():
    model = drawn(4)
    match = model.ready()[0]
    model.result(match, "1-0f")
    assert any(match.second in other.players for other in model.matches if other.stage == "consolation")
    with pytest.raises(Refusal, match="no bye line left for Late"):
        model.add("Late")
    with pytest.raises(Refusal, match="the results alone decide"):
        model.do(players.check_in, match.first, True, "consolation")


def test_it_serves_chess_too():
    model = drawn(3, game="chess")
    while ready := model.ready():
        model.result(ready[0], "0-1")
    assert sorted(places(model).values()) == [1, 2, 3]
    assert tree.trees(model.section)[0].headings[0] == "Round 1"


def test_unpairing_takes_back_both_brackets():
    model = drawn(6)
    model.do(pairing.unpair)
    assert model.matches == []
    model.do(pairing.typed_draw, ["1", "2", "3", "-", "4", "5", "6", "-"])
    assert Counter(match.stage for match in model.matches) == {"main": 8, "consolation": 6}


def test_empty_lines_carry_a_leaver_no_further():
    model = Model("double-elimination", 5)
    model.do(pairing.typed_draw, ["1", "2", "3", "-", "4", "-", "5", "-"])
    model.beat(1, 2)
    model.do(players.withdraw, 2)
    while ready := model.ready():
        model.beat(*sorted(ready[0].players))
    assert [(row.number, row.rank) for row in standings(model.section).rows][-1] == (2, 5)
