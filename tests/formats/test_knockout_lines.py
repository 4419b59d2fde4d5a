"""Latecomers, re-entries, and flights that start as players come free."""

import pytest

from domain.basics.refusal import Refusal
from domain.criteria import reach
from domain.entries import players
from domain.model.scorecard import scorecard
from domain.setup import closing
from tests.knockouts import between, drawn, holds, lengths, play_out, re_enter, reverse, ways_to_the_title
from tests.model import NOW, Model

TWELVE = "1 - 2 3 4 - 5 6 7 - 8 9 10 - 11 12"


def lengths_from_the_final(model):
    by_round = {match.round: match.terms.length for match in model.matches if match.stage == "consolation"}
    return [by_round[round] for round in sorted(by_round, reverse=True)]


def test_three_latecomers_to_a_progressive_of_12_get_the_consolation_of_15():
    model = drawn("progressive", TWELVE, consolation_lengths="5, 5, 7, 9")
    assert lengths_from_the_final(model) == [9, 7, 5, 5]
    for name in "XYZ":
        assert "The consolation is laid out again." in model.add(name).notes
    from_the_start = Model("progressive", 15)
    from_the_start.pair()
    assert sorted(ways_to_the_title(model).values()) == sorted(ways_to_the_title(from_the_start).values())
    assert lengths_from_the_final(model) == [9, 7, 5, 5, 5]


@pytest.mark.parametrize("seed", range(6))
def test_three_latecomers_to_a_progressive_of_12_that_has_begun_change_no_length(seed):
    model = drawn("progressive", TWELVE, seed=seed, consolation_lengths="5, 5, 7, 9")
    for two in ((2, 3), (5, 6), (8, 9), (11, 12), (1, 2)):
        model.beat(*two)
    model.result(model.ready("consolation")[0], "1-0")
    before = lengths(model)
    for name in "XYZ":
        assert "The consolation gets an extra match." in model.add(name).notes
    assert before.items() <= lengths(model).items()
    assert {length for id, length in lengths(model).items() if id not in before} == {5}
    ways = ways_to_the_title(model).values()
    assert len(ways) == 7
    assert max(ways) - min(ways) <= 1
    play_out(model)
    assert len(holds(model, "consolation")) == 13


def test_a_latecomer_spares_an_announced_match_if_another_line_is_free():
    for seed in range(6):
        model = drawn("knockout", "1 - 2 3 4 - 5 6", seed=seed)
        model.beat(2, 3)
        assert model.add("Late").notes == ["Late takes a bye line against P4."]
        assert model.add("Later").notes == ["Later takes a bye line against P1.", "That cancels the pairing P1 v P2."]


def test_bye_lines_are_given_by_lot():
    told = {drawn("knockout", TWELVE, seed=seed).add("Late").notes[0] for seed in range(30)}
    assert told == {f"Late takes a bye line against P{number}." for number in (1, 4, 7, 10)}


def test_a_consolation_waits_for_its_draw_unless_it_starts_as_players_come_free():
    for as_free, ready in (("no", []), ("yes", [(2, 4)])):
        model = drawn("cup-evening", "1 2 3 4 5 6 7 8", as_free=as_free)
        model.beat(1, 2)
        model.beat(3, 4)
        assert [match.players for match in model.ready("consolation")] == ready


def test_a_consolation_that_fewer_come_to_shrinks_and_keeps_its_lengths():
    model = drawn("cup-evening", "1 2 3 4 5 6 7 8", as_free="yes", consolation_lengths="3, 5")
    for two in ((1, 2), (3, 4), (5, 6), (2, 4)):
        model.beat(*two)
    model.result(between(model, 7, 8), "1-0f")
    assert not model.ready("consolation")
    model.beat(7, 5)
    own = [(match.players, match.terms.length) for match in model.matches if match.stage == "consolation"]
    assert own == [((2, 4), 3), ((2, 6), 5)]


def test_a_correction_asks_before_a_shrinking_consolation_loses_a_result():
    model = drawn("cup-evening", "1 2 3 4", as_free="yes")
    for two in ((1, 2), (3, 4), (2, 4)):
        model.beat(*two)
    model.beat(1, 3)
    (question,) = model.result(between(model, 1, 2), "1-0f").questions
    assert "P2 v P4 (consolation final)" in question.text
    assert holds(model, "consolation") == set()


def test_a_last_chance_takes_players_as_they_check_in_until_its_entries_are_closed():
    model = drawn("cup-final", "1 2 3 4 5 6 7 8", as_free="yes")
    for two in ((1, 2), (3, 4), (5, 6), (7, 8)):
        model.beat(*two)
    for number in (2, 4, 6):
        model.do(players.check_in, number)
    model.beat(2, 4)
    assert not model.ready("consolation")
    assert model.pair().text == "Closed the entries to the consolation, which has 3 players."
    assert [set(match.players) for match in model.ready("consolation")] == [{2, 6}]
    play_out(model)
    assert model.do(closing.close, NOW).questions == []


def test_a_re_entry_is_in_the_other_half_and_gives_up_the_consolation():
    for seed in range(6):
        model = drawn("progressive", TWELVE, seed=seed)
        model.beat(2, 3)
        assert holds(model, "consolation") == {3}
        assert model.do(re_enter, 3).questions == []
        (line,) = (match for match in model.ready() if 3 in match.players)
        assert line.opponent(3) in (7, 10)
        assert holds(model, "consolation") == set()
        model.beat(line.opponent(3), 3)
        assert holds(model, "consolation") == {3}


def test_a_re_entry_in_the_same_half_asks_first():
    model = drawn("knockout", "1 - 2 3 4 5 6 7")
    model.beat(2, 3)
    assert [one.kind for one in model.do(re_enter, 3).questions] == ["same half"]


def test_nobody_enters_again_who_is_still_in_or_has_begun_in_the_consolation():
    model = drawn("cup-evening", TWELVE, as_free="yes")
    for two in ((2, 3), (5, 6), (3, 6)):
        model.beat(*two)
    with pytest.raises(Refusal, match="P2 is not out of the main draw"):
        model.do(re_enter, 2)
    with pytest.raises(Refusal, match="P3 has begun in the consolation"):
        model.do(re_enter, 3)


def test_one_of_two_who_were_absent_can_enter_again():
    model = drawn("knockout", TWELVE)
    model.result(between(model, 2, 3), "0-0f")
    model.do(re_enter, 3)
    assert any(3 in match.players for match in model.ready())
    with pytest.raises(Refusal, match="Only one of two"):
        model.do(re_enter, 2)


def test_someone_who_entered_again_takes_the_better_of_their_places():
    model = drawn("knockout", "1 2 3 4 5 - 6 7")
    model.beat(1, 2)
    model.beat(3, 4)
    model.beat(3, 1)
    model.do(re_enter, 1)
    assert reach.told(scorecard(model.stage, 1), model.stage) == "in round 1"
    model.beat(5, 1)
    play_out(model)
    assert reach.told(scorecard(model.stage, 1), model.stage) == "lost semi-final"
    assert [reach.reach(scorecard(model.stage, number), "main").round for number in (1, 2)] == [2, 1]


def test_a_re_entry_lapses_if_the_loss_was_entered_wrongly():
    model = drawn("knockout", "1 2 3 4 5 - 6 7")
    model.beat(1, 2)
    model.do(re_enter, 2)
    assert "P2 no longer needs the re-entry, and its line is free again." in reverse(model, 1, 2).notes
    assert [match.players for match in model.matches if match.is_bye] == [(5,)]
