from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.model.facts.base import after
from domain.model.scorecard import scorecards
from domain.places.standings import standings
from domain.rounds import pairing
from store.trf import writer
from tests.conftest import FULL
from tests.formats.test_dutch import checker, imported
from tests.model import Model

PLAYED = [f"{one},{other}" for one in "1½0" for other in "1½0"]


def field(size, seed, **typed):
    return Model("chess-swiss", [{"rating": 2300 - 41 * at} for at in range(size)], seed, **typed)


def blitz(seed, rounds=4, results=(*PLAYED, *PLAYED, "1-0f", "0-1f", "0-0f"), **typed):
    lot, model = Random(seed), field(13, seed, games=2, rounds=5, **typed)
    for number, booked in ((3, "2 half"), (6, "3 full"), (9, "4 absent, 5 half")):
        model.do(players.edit, number, {"booked": booked})
    for _ in range(rounds):
        model.pair()
        for match in model.ready():
            model.result(match, lot.choice(results))
    return model


@pytest.mark.parametrize("typed", [{}, {"baku": "yes"}, {"scoring": "3-1-0", "bye": 1}])
def test_where_both_games_end_alike_the_pairings_are_those_of_single_games(typed):
    lot, single, double = Random(1), field(15, 1, rounds=6, **typed), field(15, 1, rounds=6, games=2, **typed)
    for _ in range(6):
        single.pair()
        double.pair()
        assert [match.players for match in double.ready()] == [match.players for match in single.ready()]
        for one, two in zip(single.ready(), double.ready(), strict=True):
            results = lot.choice([("1-0", "1,1"), ("0-1", "0,0"), ("½-½", "½,½"), ("½-½", "½,½"), ("1-0f", "1-0f")])
            single.result(one, results[0])
            double.result(two, results[1])


def test_two_points_meet_two_and_one_and_a_half_meet_one_and_a_half():
    model = field(8, 1, games=2, rounds=3)
    model.pair()
    for match, result in zip(model.ready(), ("1,1", "0,0", "1,½", "½,0"), strict=True):
        model.result(match, result)
    points = {number: card.points for number, card in scorecards(model.stage).items()}
    model.pair()
    assert len(set(points.values())) == 4
    assert [points[match.first] for match in model.ready()] == [points[match.second] for match in model.ready()]


@pytest.mark.parametrize("seed", range(20 if FULL else 3))
def test_the_tie_breaks_are_what_gacrux_finds_game_by_game(seed):
    section, codes = blitz(seed, 5).section, ("BH", "SB", "WIN", "BWG", "ARO", "TPR", "KS")
    section.main.setup = replace(section.main.setup, tiebreaks=codes)
    theirs = checker(writer.trf_text(section), codes, True)
    for row in standings(section).rows:
        points, buchholz, *others = theirs[section.main.seeding.index(row.number) + 1][1]
        # Game by game, each opponent is counted twice.
        assert [row.values[code] for code in ("points", *codes)] == [points, buchholz / 2, *others]


@pytest.mark.parametrize("typed", [{}, {"baku": "yes"}, {"scoring": "3-1-0"}])
def test_a_blitz_goes_on_in_the_same_way_after_export_and_import(typed):
    def told(section):
        return {(match.round, match.players, match.result) for match in section.main.matches.values()}

    model = blitz(2, 2, [*PLAYED, "1-0f", "0-0f", "1,-,end"], **typed)
    copy = imported(writer.trf_text(model.section))
    assert writer.trf_text(copy) == writer.trf_text(model.section)
    model.pair()
    assert told(after(copy, pairing.pair(copy).facts)) == told(model.section)
    model.result(model.ready()[0], "1,-")
    assert told(imported(writer.trf_text(model.section))) == told(model.section)


@pytest.fixture
def exported(rondel):
    rondel("club", "init", ".")
    rondel.event("chess-swiss", 3, "--rounds", 1, *"--set games=2 --set first_colour=white --set rated=yes".split())
    rondel("pair", "e.json")
    rondel.play("1,½")
    rondel("close", "e.json")
    rondel("export", "e.json", "out.trf")
    return Path("out.trf").read_text()


def test_each_game_has_its_column_and_is_rated(rondel, exported):
    assert [line[80:] for line in exported.splitlines() if line.startswith("001")] == [
        " 1.5    2     2 w 1     2 b =",
        " 0.5    3     1 b 0     1 w =",
        " 2.0    1  0000 - U  0000 - U",
    ]
    assert {"192 CUSTOM_DOUBLESWISS", "142 2"} <= set(exported.splitlines())
    rated = rondel.json("club", "show", ".", "matches", "--game", "chess")
    assert sorted(row["drawn"] for row in rated) == [False, True]


@pytest.mark.parametrize(
    ("edits", "why"),
    [
        ({"CUSTOM_": "FIDE_"}, "FIDE's Double-Swiss system"),
        ({"     2 b =": "", "     1 w =": ""}, "columns 1 and 2 differ"),
        ({"U  0000 - U": "U  0000 - H"}, "columns 1 and 2 differ"),
        ({"2 b =": "2 w =", "1 w =": "1 b ="}, "colours do not change"),
        ({"2 b =": "2 b +", "1 w =": "1 w -"}, "single forfeited"),
        ({"142 2": "142 3"}, "even number of columns"),
        ({"142 2": "142 4\n240 H   3    1"}, "one of a round's two games"),
    ],
)
def test_a_double_swiss_that_rondel_cannot_hold_is_refused_with_the_cause(exported, edits, why):
    for old, new in edits.items():
        exported = exported.replace(old, new)
    with pytest.raises(Refusal, match=why):
        imported(exported)
