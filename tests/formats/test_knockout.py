from collections import Counter
from random import Random

import pytest

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.model.match import Feed
from domain.model.notation import write
from domain.rounds import pairing, results
from domain.schedules.bracket import progressive
from domain.setup import closing, editing
from tests.conftest import FULL
from tests.knockouts import between, drawn, holds, reverse
from tests.model import NOW, Model


@pytest.mark.parametrize(
    ("size", "entrants"),
    [
        (8, "A4 · B2 · none"),
        (13, "A2 · A3 B4 · none · C2 · none"),
        (16, "A8 · B4 · none · C2 · none"),
        (24, "A8 B8 · C4 · D2 · none · none"),
        (48, "A16 B16 · none · C8 · D4 · E2 · none · none"),
    ],
)
def test_the_progressive_layout_is_the_published_one(size, entrants):
    model = Model("progressive", size)
    model.pair()
    rounds = {}
    for match in model.matches:
        for seat in match.seats if match.stage == "consolation" else ():
            rounds.setdefault(match.round, Counter())[
                "ABCDE"[model.stage.matches[seat.match].round - 1] if seat.take == "loser" else ""
            ] += 1
    told = [
        " ".join(f"{group}{n}" for group, n in sorted(counts.items()) if group) or "none" for counts in rounds.values()
    ]
    assert " · ".join(told) == entrants


def test_no_progressive_match_between_two_newcomers_can_be_a_rematch():
    for size in range(4, 129):
        model = Model("knockout", size)
        model.pair()
        place = {
            m.id: (m.round, [o.id for o in model.matches if o.round == m.round].index(m.id)) for m in model.matches
        }
        for match in progressive.consolation(model.section.stages["consolation"]):
            if all(seat.take == "loser" for seat in match.seats):
                (early, i), (late, j) = sorted(place[seat.match] for seat in match.seats)
                assert i >> (late - early) != j, size


@pytest.mark.parametrize("size", range(2, 129) if FULL else [*range(2, 20), 23, 31, 33, 48, 64, 65, 100, 128])
def test_any_field_finishes_with_the_right_players_in_each_flight(size):
    for preset in ("knockout", "cup-evening", "cup-final", "progressive"):
        lot = Random(f"{size}{preset}")
        model = Model(preset, size, size, last_chance=preset != "knockout" and lot.random() < 0.5)
        model.pair()
        byes = [match for match in model.matches if match.is_bye and match.stage == "main"]
        assert len(byes) == (1 << (size - 1).bit_length()) - size
        assert all(match.round == 1 for match in byes)
        played, first_losses, main_losses, forfeited = set(), set(), {}, set()
        while not pairing.is_played_out(model.section):
            ready = model.ready()
            assert max(Counter(number for match in ready for number in match.players).values(), default=1) == 1
            assert len({match.board for match in ready}) == len(ready)
            if not ready:
                model.pair()
                continue
            match = lot.choice(ready)
            result = lot.choices(["1-0", "0-1", "1-0f", "0-1f", "0-0f"], [10, 10, 1, 1, 0.5])[0]
            assert model.result(match, result).questions == []
            out = {number for number, mark in zip(match.players, result[::2], strict=True) if mark == "0"}
            if result.endswith("f"):
                forfeited |= out
            elif match.stage == "main":
                first_losses |= out - played
                main_losses |= dict.fromkeys(out, match.round)
                played |= set(match.players)
        final = (size - 1).bit_length()
        expected = {
            "knockout": set(),
            "cup-evening": first_losses,
            "cup-final": set(main_losses),
            "progressive": {number for number, round in main_losses.items() if round < final},
        }[preset]
        assert holds(model, "consolation") == expected or (len(expected) < 2 and not holds(model, "consolation"))
        assert all(match.done for match in model.matches)
        assert model.do(closing.close, NOW).questions == []


def test_the_draw_by_rating_keeps_the_best_apart_and_gives_them_the_byes():
    model = Model("knockout", [{"rating": 2000 - number} for number in range(6)], seeding="rating")
    model.pair()
    assert [match.players for match in model.matches if match.round == 1] == [(1,), (4, 5), (2,), (3, 6)]


def test_a_loser_who_drops_opposite_an_empty_line_advances_at_once():
    model = drawn("progressive", "1 2 3 4 5 6 7 8")
    for match in model.ready("main")[1:]:
        model.result(match, "0-0f")
    model.beat(1, 2)
    assert [match.winner for match in model.matches if match.stage == "consolation"][-1] == 2


def test_when_both_are_absent_nobody_wins_and_an_empty_line_moves_on():
    model = drawn("knockout", "1 2 3 4")
    model.result(between(model, 1, 2), "0-0f")
    model.beat(3, 4)
    assert (model.matches[-1].players, write(model.matches[-1].result)) == ((3,), "bye")


def test_a_reversed_result_takes_ann_out_and_does_not_let_her_opponent_in():
    ann, opponent = 1, 2
    model = drawn("cup-evening", "1 - 2 3 4 5 6 7")
    for two in ((2, 3), (4, 5), (6, 7), (opponent, ann)):
        model.beat(*two)
    model.pair()
    assert holds(model, "consolation") == {ann, 3, 5, 7}
    assert reverse(model, ann, opponent).notes == ["P1 leaves the consolation."]
    assert holds(model, "consolation") == {3, 5, 7}
    reverse(model, ann, opponent)
    assert holds(model, "consolation") == {ann, 3, 5, 7}


def test_a_new_first_match_loser_gets_a_line_even_in_a_full_consolation():
    model = drawn("cup-evening", "1 - 2 3 4 - 5 6")
    for two in ((2, 3), (5, 6), (1, 2), (4, 5)):
        model.beat(*two)
    model.pair()
    reverse(model, 1, 2)
    assert holds(model, "consolation") == {1, 3, 6}
    while model.ready():
        model.result(model.ready()[0], "1-0")
    assert sum(len(match.losers) for match in model.matches if match.stage == "consolation") == 2


def test_a_correction_lists_the_later_matches_and_never_hands_on_a_result(rondel):
    rondel.event("progressive", list("ABCD"))
    rondel("draw", "e.json", *"ABCD")
    rondel.play()
    rondel.play()
    rondel("result", "e.json", 1, "7-3")
    asked = rondel.refused("result", "e.json", 1, "0-1")
    assert "A v C (main final)" in asked
    assert "(consolation final)" in asked
    rondel("result", "e.json", 1, "0-1", "--yes")
    assert [({m["first_name"], m["second_name"]}, m["result"]) for m in rondel.show("pairings")[2:]] == [
        ({"B", "C"}, None),
        ({"A", "D"}, None),
    ]


def test_a_leavers_opponents_advance_and_they_may_leave_one_flight_or_all():
    model = drawn("progressive", "1 2 3 4 5 6 7 8")
    model.do(players.withdraw, 1)
    model.do(players.leave_flight, 3, "main")
    assert [write(between(model, *two).result) for two in ((1, 2), (3, 4), (2, 4))] == ["0-1f", "0-1f", ""]
    assert holds(model, "consolation") == {3}
    model.do(players.bring_back, 1)
    assert between(model, 1, 2).state == "ready"


@pytest.mark.parametrize("preset", ["knockout", "progressive"])
def test_a_latecomer_takes_a_bye_line_whose_holder_has_not_started(preset):
    model = drawn(preset, "1 - 2 3 4 - 5 6")
    model.beat(2, 3)
    model.do(results.start, between(model, 1, 2).id)
    before = {match.id: (match.players, match.board) for match in model.ready()}
    model.add("Late")
    assert between(model, 4, 7).state == "ready"
    assert before.items() <= {match.id: (match.players, match.board) for match in model.ready()}.items()
    if preset == "knockout":
        with pytest.raises(Refusal, match="no bye line"):
            model.add("Later")
    else:
        assert any(Feed("loser", between(model, 4, 7).id) in match.seats for match in model.matches)
        assert "consolation only" in model.add("Later").questions[-1].text


def test_a_pooled_draw_takes_those_who_check_in_and_avoids_rematches():
    for seed in range(12):
        model = drawn("cup-final", "1 2 3 4 5 6 7 8", seed=seed)
        for two in ((1, 2), (3, 4), (5, 6), (7, 8), (1, 3), (5, 7)):
            model.beat(*two)
        with pytest.raises(Refusal, match="not out yet"):
            model.do(players.check_in, 1, True, "consolation")
        for number in (3, 4, 7, 8):
            model.do(players.check_in, number)
        assert model.pair().questions == []
        assert holds(model, "consolation") == {3, 4, 7, 8}
        assert not {(3, 4), (7, 8)} & {tuple(sorted(match.players)) for match in model.ready("consolation")}


def test_matches_wait_for_a_free_table_and_keep_the_one_they_get():
    model = drawn("knockout", "1 2 3 4 5 6 7 8", tables=2)
    assert [match.board for match in model.ready()] == [1, 2, None, None]
    model.beat(1, 2)
    assert [(match.players, match.board) for match in model.ready()] == [((3, 4), 2), ((5, 6), 1), ((7, 8), None)]


def test_lengths_can_change_mid_event_and_played_matches_are_rated_with_their_own(rondel):
    rondel("club", "init", ".")
    rondel.event("cup-evening", 5, "--set", "main_lengths=3, 5")
    rondel("pair", "e.json")
    rondel("result", "e.json", next(m["match"] for m in rondel.show("pairings") if m["state"] == "ready"), "3-1")
    rondel("set", "e.json", "main_lengths=7, 9, 11", "consolation_lengths=1")
    rondel.play_out()
    assert sorted(match["length"] for match in rondel.json("club", "show", ".", "matches") if match["length"] > 1) == [
        3,
        9,
        9,
        11,
    ]
    assert [row["rank"] for row in rondel.show("standings")] == [1, 2, 3, 3, 5]


def test_a_drawn_flight_must_be_unpaired_before_its_kind_changes():
    model = drawn("progressive", "1 2 3 4")
    with pytest.raises(Refusal, match="unpair"):
        model.do(editing.change_setup, {"consolation": "none"})
    model.do(pairing.unpair)
    assert model.matches == []


def test_a_walkover_stands_when_its_winner_later_leaves():
    model = drawn("cup-evening", "1 2 3 4 5 6 7 8")
    model.do(players.withdraw, 2)
    model.beat(3, 4)
    model.beat(3, 1)
    assert model.do(players.withdraw, 1).questions == []
    assert model.do(players.bring_back, 2).notes == ["Their walkover stands, since play has gone on."]
    assert [write(between(model, *two).result) for two in ((1, 2), (1, 3))] == ["1-0f", "0-1"]


def test_coming_back_to_the_main_draw_gives_up_the_place_in_the_consolation():
    model = drawn("cup-evening", "1 2 3 4 5 6 7 8")
    model.do(players.leave_flight, 1, "main")
    model.do(players.bring_back, 1)
    for two in ((1, 2), (3, 4), (5, 6), (7, 8), (3, 1)):
        model.beat(*two)
    model.pair()
    assert holds(model, "consolation") == {2, 4, 6, 8}


def test_one_sign_up_does_not_cancel_a_pooled_consolation():
    model = drawn("cup-final", "1 2 3 4")
    for two in ((1, 2), (3, 4), (1, 3)):
        model.beat(*two)
    model.do(players.check_in, 2)
    assert [one.text for one in closing.close(model.section, NOW).questions] == [
        "Close without playing the consolation?"
    ]
    assert [one.text for one in model.pair().questions] == [
        "Only P2 has checked in to the consolation. Enter all 3 who are out?"
    ]


def test_an_emergency_stop_keeps_the_consolations_results_and_going_home_keeps_a_prize(rondel):
    rondel.event("progressive", 16, "--set", "pool=100", "--set", "prizes=40%, 20%", "--set", "consolation_prizes=40%")
    rondel.play_out()
    prizes = rondel.show("prizes")
    rondel("reopen", "e.json")
    rondel("withdraw", "e.json", prizes[1]["player"])
    rondel("close", "e.json", "--emergency", "--yes")
    assert rondel.show("prizes") == prizes
