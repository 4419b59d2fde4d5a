from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.entries import players
from domain.matching.cheapest import cheapest_matching
from domain.model.notation import write
from domain.places.standings import standings
from domain.rounds import repairs
from tests.conftest import FULL
from tests.model import Model

WORTH = {"1-0": (1, -1), "0-1": (-1, 1), "1-0g": (1.5, -1.5), "0-1g": (-1.5, 1.5), "1-0f": (1, -1), "bye": (1,)}
EXAMPLE = [
    ("CF 0-1g", "AD 1-0", "GB 1-0", "E"),
    ("FG 0-1", "EA 0-1", "DB 0-1", "C"),
    ("AG 1-0", "FB 1-0", "EC 1-0", "D"),
    ("FE 0-1", "GD 1-0", "BC 0-1"),
]


def by_hand(rondel, round, games):
    for game in games:
        if len(game) == 1:
            rondel("repair", "bye", "e.json", game, "--round", round, "--yes")
        else:
            rondel("repair", "pair", "e.json", game[0], game[1], "--round", round, "--yes")
    for match in rondel.show("pairings", "--round", round):
        if match["second"]:
            (game,) = (game for game in games if game[:2] == match["first_name"] + match["second_name"])
            rondel("result", "e.json", match["match"], game[3:])


def test_the_worked_example_comes_out_exactly(rondel):
    rondel.event("narde", list("ABCDEFG"), "--rounds", 4)
    for round, games in enumerate(EXAMPLE, 1):
        by_hand(rondel, round, games)
        if round == 3:
            rondel("withdraw", "e.json", "A")
    rows = rondel.show("standings")
    assert [
        (r["rank"], r["name"], r["points"], r["tiebreaks"]["buchholz"], r["tiebreaks"]["berger"]) for r in rows
    ] == [
        (1, "E", 2, 3, 0),
        (2, "G", 2, -0.5, -3.5),
        (3, "F", 0.5, 1.5, -2.5),
        (4, "C", -0.5, 0.5, -2),
        (5, "B", -2, 0, -2),
        (6, "D", -2, 3, 0),
        (7, "A", 3, 2, 2),
    ]
    why = {row["name"]: " ".join(row["why"]) for row in rondel.show("explain")}
    assert "Ahead of G on Buchholz (3 to -0.5)" in why["E"]
    assert "they never met" in why["E"]
    assert "ahead of D on head-to-head" in why["B"]
    assert "withdrew after round 3" in why["A"]
    assert rondel.show("standings", "--round", 3)[0]["name"] == "A"


def test_head_to_head_in_a_circle_decides_nothing_and_the_place_is_shared(rondel):
    rondel.event("backgammon", list("ABC"), "--rounds", 3)
    for round, games in enumerate([("AB 1-0", "C"), ("BC 1-0", "A"), ("CA 1-0", "B")], 1):
        by_hand(rondel, round, games)
    assert [row["rank"] for row in rondel.show("standings")] == [1, 1, 1]


def test_a_draw_adds_nothing_to_berger(rondel):
    rondel.event("duplicate-narde", list("AB"), "--rounds", 1)
    by_hand(rondel, 1, ["AB ½-½"])
    assert [(r["points"], r["tiebreaks"]["berger"]) for r in rondel.show("standings")] == [(0.5, 0), (0.5, 0)]


@pytest.mark.parametrize(
    ("preset", "rounds", "minutes", "typed", "stored", "points"),
    [
        ("narde", 9, 7, "0-1bg", "0-1g", [1.5, -1.5]),
        ("nackgammon", 9, 7, "1-0bg", "1-0g", [1.5, -1.5]),
        ("duplicate-narde", 7, 12, "1/2-1/2", "½-½", [0.5, 0.5]),
        ("backgammon", 7, 25, "3-5", "3-5", [1, 0]),
        ("duplicate-backgammon", 7, 10, "1-0bg", "1-0bg", [1, 0]),
        ("narde", 9, 7, "0-0f", "0-0f", [-1, -1]),
    ],
)
def test_each_preset_has_its_conventions_and_scoring(rondel, preset, rounds, minutes, typed, stored, points):
    rondel.event(preset, 2)
    assert {f"rounds={rounds}", f"minutes={minutes}"} <= set(rondel("set", "e.json").split())
    assert "too few" in rondel.refused("pair", "e.json")
    rondel("pair", "e.json", "--yes")
    rondel("result", "e.json", 1, typed)
    assert rondel.show("pairings")[0]["result"] == stored
    assert [row["points"] for row in rondel.show("standings")] == points


@pytest.mark.parametrize(
    ("preset", "typed"),
    [
        *(("narde", typed) for typed in ("½-½", "7-3", "1-1", "0-0", "bye", "", "1,0", "1-0u", "2-0", "1-0x")),
        *(("backgammon", typed) for typed in ("4-3", "5-5", "6-5", "0.5-0.5")),
        *(("chess-swiss", typed) for typed in ("1-0g", "2-0", "1-1")),
        *(("fairflex", typed) for typed in ("1-0", "1,0,1", "1,2", "-,-")),
    ],
)
def test_an_impossible_result_is_refused_and_nothing_is_entered(rondel, tmp_path, preset, typed):
    rondel.event(preset, 4, "--rounds", 1)
    rondel("pair", "e.json")
    before = (tmp_path / "e.json").read_bytes()
    rondel.refused("result", "e.json", 1, "1-0f", 2, typed)
    assert (tmp_path / "e.json").read_bytes() == before


def all_pairings(numbers):
    if not numbers:
        yield ()
    for at in range(1, len(numbers)):
        for rest in all_pairings(numbers[1:at] + numbers[at + 1 :]):
            yield (frozenset((numbers[0], numbers[at])), *rest)


class History:
    """Scores, meetings and byes, worked out from the bare results. The bye is player 0."""

    def __init__(self, section):
        self.score, self.met = dict.fromkeys(section.entrants, 0), []
        for match in section.main.matches.values():
            for number, points in zip(match.players, WORTH[write(match.result)], strict=True):
                self.score[number] += points
            if not match.is_forfeit:
                self.met.append(frozenset((match.first, match.second or 0)))

    def cost(self, pairs):
        real = [tuple(pair) for pair in pairs if 0 not in pair]
        bye = [(self.met.count(pair), self.score[max(pair)]) for pair in pairs if 0 in pair]
        return (
            sum(frozenset(p) in self.met for p in real),
            bye,
            sum((self.score[a] - self.score[b]) ** 2 for a, b in real),
        )


@given(st.integers(3, 8), st.integers(2, 7), st.integers(0, 10**6))
def test_every_round_is_the_best_by_the_stated_priorities(size, rounds, seed):
    model, lot = Model("narde", size, seed, rounds=min(rounds, size - 1 + size % 2)), Random(seed)
    rounds = model.stage.setup.rounds
    for round in range(1, rounds + 1):
        history = History(model.section)
        active = [number for number, player in model.section.entrants.items() if player.active]
        options = list(all_pairings([0] * (len(active) % 2) + active))

        @cache
        def can_go_on(used, left, options=options):
            return not left or any(used.isdisjoint(p) and can_go_on(used.union(p), left - 1) for p in options)

        def rank(pairs, history=history, round=round):
            fresh, used = not set(pairs) & set(history.met), frozenset((*history.met, *pairs))
            ahead = max(n for n in range(rounds - round + 1) if can_go_on(used, n)) if fresh else 0
            rematches, bye, spread = history.cost(pairs)
            return rematches, -ahead, bye, spread

        model.pair()
        chosen = [frozenset((match.first, match.second or 0)) for match in model.stage.round(round)]
        assert sorted(number for pair in chosen for number in pair if number) == active
        assert rank(chosen) == min(map(rank, options))
        for match in model.ready():
            model.result(match, lot.choice(["1-0", "0-1", "1-0g", "0-1g", "1-0", "0-1", "1-0f"]))
        if len(active) > 3 and lot.random() < 0.15:
            model.do(players.withdraw, lot.choice(active))


@pytest.mark.parametrize("size", [18, 21, 40, 75, 160, 161])
def test_the_sparse_graph_loses_nothing_against_the_full_one(size):
    model, lot = Model("narde", size, size), Random(size)
    for round in range(1, 10):
        history = History(model.section)
        model.pair()
        chosen = [frozenset((match.first, match.second or 0)) for match in model.stage.round(round)]
        costs = {}
        for a in range(1 - size % 2, size + 1):
            for b in range(a + 1, size + 1):
                again, bye, spread = history.cost([frozenset((a, b))])
                byes, score = bye[0] if bye else (0, 0)
                costs[a, b] = int(again * 10**12 + byes * 10**9 + score * 10**6 + 4 * spread) + 10**8
        best = [frozenset(pair) for pair in cheapest_matching(costs)]
        assert history.cost(chosen) == history.cost(best)
        for match in model.ready():
            model.result(match, lot.choice(["1-0", "1-0", "0-1", "1-0g"]))


@pytest.mark.parametrize("size", range(11, 21))
def test_nine_rounds_of_11_to_20_players_have_no_rematch_and_no_second_bye(size):
    for seed in range(100 if FULL else 2):
        model, lot = Model("narde", size, seed), Random(seed)
        for _ in range(9):
            model.pair()
            for match in model.ready():
                model.result(match, lot.choice(["1-0", "0-1", "1-0g", "0-1g"]))
        met = History(model.section).met
        assert len(met) == len(set(met)) == 9 * ((size + 1) // 2)


@pytest.mark.parametrize("size", [10, 15, 20])
def test_a_swiss_as_long_as_a_round_robin_still_has_no_rematch(size):
    model, lot = Model("narde", size, rounds=size - 1 + size % 2), Random(size)
    while model.stage.paired < model.stage.setup.rounds:
        assert model.pair().notes == []
        for match in model.ready():
            model.result(match, lot.choice(["1-0", "0-1"]))
    assert len(set(History(model.section).met)) == len(model.matches)


@given(st.integers(4, 9), st.randoms(use_true_random=False))
def test_the_order_of_entry_changes_nobodys_place(size, lot):
    names = [f"P{number}" for number in range(size)]
    rounds = [lot.sample(names, size) for _ in range(4)]
    outcomes = [[lot.choice(["1-0", "0-1", "½-½"]) for _ in range(size // 2)] for _ in rounds]

    def places(order):
        model = Model("duplicate-narde", [{"name": name} for name in order])
        for round, (seats, played) in enumerate(zip(rounds, outcomes, strict=True), 1):
            numbers = [order.index(name) + 1 for name in seats]
            for at in range(size // 2):
                model.do(repairs.force_pair, round, *numbers[2 * at : 2 * at + 2])
            for at in lot.sample(range(size // 2), size // 2):
                model.result(model.stage.match_of(numbers[2 * at], round), played[at])
        return {model.event.name(row.number): row.rank for row in standings(model.section).rows}

    assert places(names) == places(lot.sample(names, size))


def test_a_forced_rematch_is_named_in_the_preview(rondel):
    rondel.event("narde", 4, "--rounds", 3)
    rondel("pair", "e.json")
    rondel.play()
    for player in (rondel.show("pairings")[0][side] for side in ("first", "second")):
        rondel("withdraw", "e.json", player)
    assert "no pairing avoids a rematch" in rondel("pair", "e.json")


def test_the_first_to_leave_is_last_and_keeps_their_score(rondel):
    rondel.event("narde", 8, "--rounds", 3)
    leavers = []
    for _ in range(3):
        rondel("pair", "e.json")
        rondel.play()
        leavers.append(rondel.show("standings")[0])
        rondel("withdraw", "e.json", leavers[-1]["player"])
    last = rondel.show("standings")[::-1][:3]
    assert [(row["player"], row["points"]) for row in last] == [(row["player"], row["points"]) for row in leavers]


@pytest.mark.parametrize(("missed", "points"), [("loss", -2), ("zero", 0)])
def test_a_missed_round_scores_as_the_setting_says(rondel, missed, points):
    rondel.event("narde", 10, "--set", f"missed={missed}")
    for _ in range(2):
        rondel("pair", "e.json")
        rondel.play()
    rondel("add", "e.json", "Late")
    assert {row["name"]: row["points"] for row in rondel.show("standings")}["Late"] == points


@pytest.mark.parametrize(
    ("rounds", "complete", "counts"), [(9, 4, False), (9, 5, True), (7, 3, False), (7, 4, True), (4, 2, True)]
)
def test_an_emergency_stop_counts_from_half_of_the_rounds(rondel, rounds, complete, counts):
    rondel.event("narde", 20, "--rounds", rounds, "--set", "pool=1000")
    for _ in range(complete):
        rondel("pair", "e.json")
        rondel.play()
    before = rondel.show("standings")
    rondel("pair", "e.json")
    rondel("result", "e.json", f"{complete + 1}.1", "0-1g")
    assert "missing" in rondel.refused("close", "e.json", "--yes")
    assert "--yes" in rondel.refused("close", "e.json", "--emergency")
    rondel("close", "e.json", "--emergency", "--yes")
    assert rondel.show("standings") == (before if counts else [])
    assert sum(prize["minor_units"] for prize in rondel.show("prizes")) == 100_000 * counts
    assert ("due within 24 hours" in rondel("show", "e.json", "prizes")) == counts
    rondel("undo", "e.json")
    assert rondel.play() == 9


def test_outside_the_registration_window_the_organiser_confirms():
    def asks(start):
        return [question.text for question in Model("narde", 0, start=start).add("Ann").questions]

    assert asks("19:30") == asks("19:01") == asks("") == []
    assert asks("19:31") == ["Registration opens at 19:01. Enter Ann anyway?"]
    assert asks("19:00") == ["Registration closed at 19:00. Enter Ann anyway?"]


def test_the_same_seed_gives_the_same_lot_and_another_seed_another():
    def first_round(seed):
        model = Model("narde", 20, seed)
        model.pair()
        return [match.players for match in model.matches]

    assert first_round(1) == first_round(1) != first_round(2)
