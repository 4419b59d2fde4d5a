"""Title norms: the arithmetic, the mix of opponents, the games that may be left out, and the last round."""

import json
from itertools import combinations, cycle
from random import Random

import pytest
from msgspec.structs import replace

from domain.entries import players
from domain.fide import norms
from domain.fide.candidates import prospects
from domain.fide.norms import NORMS, Applicant, NormGame
from reports.fide import rating_report
from reports.render import text
from reports.table import Request
from tests.fide.test_rating_changes import one_against
from tests.model import NOW, Model

NORM = {norm.title: norm for norm in NORMS}
RATINGS = [2100, 2150, 2450, 2480, 2500, 2510, 2530, 2560, 2600]
TITLES = ["", "CM", "IM", "IM", "GM", "GM", "GM", "FM", ""]
FEDERATIONS = "NOR NOR NOR SWE SWE DEN FID NOR NOR".split()
SCORES = [1, 1, 1, 1, 0.5, 0.5, 0.5, 0.5, 0.5]
NORWEGIAN = Applicant("NOR")


def games(ratings=RATINGS, scores=SCORES, titles=TITLES, federations=FEDERATIONS):
    rows = zip(scores, ratings, titles, federations, strict=True)
    return [NormGame(round, int(2 * score), *rest) for round, (score, *rest) in enumerate(rows, 1)]


def against_masters(ratings, score):
    halves = int(2 * score)
    scores = [min(2, max(0, halves - 2 * at)) / 2 for at in range(len(ratings))]
    return games(ratings, scores, ["GM"] * len(ratings), [f"F{at}" for at in range(len(ratings))])


def missed(own, candidate=NORWEGIAN, norm="GM"):
    return [one.what for one in norms.conditions(NORM[norm], own, candidate) if not one.met]


def test_only_the_lowest_opponent_is_raised_to_the_floor():
    assert (norms.average(NORM["GM"], games()), norms.performance(NORM["GM"], games())) == (2442, 2608)
    assert missed(games()) == []
    assert missed(games(scores=[*SCORES[:-1], 0])) == ["Performance"]


def test_the_reference_figures(cases):
    reference = json.loads((cases / "fide-ratings" / "tables-and-norms.json").read_text())
    for case in reference["norm_arithmetic"]:
        norm, own = NORM[case["norm"]], against_masters(case["opponents"], case["score"])
        assert (norms.average(norm, own), norms.performance(norm, own)) == (case["average"], case["performance"])
        assert bool(norms.achieved(norm, own, NORWEGIAN)) == case["met"]
    for title, by_games in reference["least_average_by_norm_games_score"].items():
        for size, score, least in ((int(n), float(s), v) for n, row in by_games.items() for s, v in row.items()):
            verdicts = [missed(against_masters([one] * size, score), norm=title) == [] for one in (least - 1, least)]
            assert verdicts == [False, True], (title, size, score)


@pytest.mark.parametrize(
    ("changed", "conditions"),
    [
        ({"titles": ["", "CM", "IM", "IM", "GM", "GM", "IM", "FM", ""]}, ["Of them GM"]),
        ({"titles": ["WCM", "CM", "", "", "GM", "GM", "GM", "FM", ""]}, ["Titled opponents"]),
        ({"federations": "NOR NOR NOR SWE SWE FID FID NOR NOR".split()}, ["Foreign federations"]),
        ({"federations": "NOR NOR NOR NOR SWE DEN FID NOR NOR".split()}, ["From their own"]),
        ({"federations": "SWE SWE SWE SWE SWE SWE SWE DEN NOR".split()}, ["From any other one"]),
        ({"federations": "FID FID FID FID FID FID FID DEN SWE".split()}, []),
        ({"federations": ["", *FEDERATIONS[1:]]}, ["Federations not entered"]),
    ],
)
def test_the_mix_of_opponents(changed, conditions):
    assert missed(games(**changed)) == conditions
    if "federations" in changed:
        assert missed(games(**changed), replace(NORWEGIAN, waiver="a zonal")) == []


def test_a_win_and_later_rounds_may_be_left_out():
    with_a_weak_one = [NormGame(0, 2, 1400, "", "ISL"), *games()]
    assert missed(with_a_weak_one) == ["Of them GM"]
    assert norms.achieved(NORM["GM"], with_a_weak_one, NORWEGIAN) == games()
    then_lost = [*games(), NormGame(10, 0, 2400, "IM", "ISL")]
    assert norms.achieved(NORM["GM"], then_lost, NORWEGIAN) == games()
    assert norms.achieved(NORM["GM"], then_lost, replace(NORWEGIAN, uses_all_rounds=True)) is None


def open_with(scores, **typed):
    rows = zip(RATINGS, TITLES, FEDERATIONS, strict=True)
    opponents = [{"rating": rating, "title": title, "federation": federation} for rating, title, federation in rows]
    return one_against(
        {"name": "Ingrid Aas", "rating": 2440, "title": "IM", "federation": "NOR"}, opponents, scores, **typed
    )


def test_eight_games_will_do_after_a_forfeit_win_in_nine_rounds():
    (nine,) = prospects(open_with(["1-0f", *SCORES[1:]]).section, 1)
    assert nine.met and len(nine.games) == 8
    assert not prospects(open_with(["1-0f", *SCORES[1:]], rounds=10).section, 1)[0].met
    assert not prospects(open_with(["0-1f", *SCORES[1:]]).section, 1)[0].met


@pytest.mark.parametrize(
    ("scores", "needs"),
    [
        ([*SCORES[:8], None], "Needs a draw against P10."),
        ([*SCORES[:7], 1, None], "Needs only to play P10."),
        ([*SCORES[:7], 0, None], "Needs a win against P10."),
        ([*SCORES[:6], 0, 0, None], "Not even a win against P10 will do."),
        # The other eight add up to 19,380. The average must be 2380 with 7 points, 2434 with 6½, 2475 with 6.
        (SCORES[:8], "Needs a win against anyone, or a draw against 2522 or more, or a loss against 2891 or more"),
    ],
)
def test_what_is_needed_in_the_last_round(scores, needs):
    assert prospects(open_with(scores).section, 1)[0].needs.startswith(needs)


def test_no_norms_in_rapid_and_none_for_a_title_that_is_held():
    assert prospects(open_with(SCORES, clock="25+10").section, 1) == []
    model = open_with(SCORES)
    model.do(players.edit, 1, {"title": "WIM", "sex": "w"})
    assert [one.norm.title for one in prospects(model.section, 1, however_far=True)] == ["GM", "IM", "WGM"]


@pytest.mark.parametrize(("foreigners", "waived"), [(20, True), (19, False)])
def test_a_large_open_waives_the_federations(foreigners, waived):
    federations = [["SWE", "DEN", "FIN"][at % 3] if at < foreigners else "NOR" for at in range(24)]
    people = [
        {"rating": 2500 - at, "title": "IM" if at < 10 else "", "federation": one} for at, one in enumerate(federations)
    ]
    model = Model("chess-swiss", people, federation="NOR")
    model.pair()
    for match in model.ready():
        model.result(match, "1-0")
    conditions = prospects(model.section, 24, however_far=True)[0].conditions
    assert any(one.has == "waived" for one in conditions) == waived


def test_what_a_candidate_reads(golden):
    reports = (rating_report.title_norms(open_with(scores).section, Request(NOW)) for scores in (SCORES[:8], SCORES))
    golden("norms.txt", "\n".join(map(text.render, reports)))


def made(model):
    return [one.norm.title for one in prospects(model.section, 1) if one.met]


def test_a_game_against_someone_outside_fide_is_left_out():
    model = open_with(SCORES)
    assert made(model) == ["GM"]
    model.do(players.edit, 3, {"federation": "NON"})
    (prospect,) = prospects(model.section, 1)
    assert (prospect.met, len(prospect.games), [game.round for game in prospect.left_out]) == (False, 8, [2])


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"clock": "90+30"}, None),
        ({"clock": "40/90, 30"}, None),
        ({"clock": "60+30"}, "gives 90 minutes for 60 moves, and a norm needs 120"),
        ({"clock": "20/60+30, 30+30"}, "the first period has 20 moves"),
        ({"coded_clock": "W7200-B7000"}, "different times"),
        ({"round_dates": "2027-01-15, 15, 16, 16, 17, 17, 18, 18, 19"}, None),
        ({"round_dates": "2027-01-15, 15, 15, 16, 17, 17, 18, 18, 19"}, "2027-01-15 has 3 games"),
    ],
)
def test_a_norm_needs_two_hours_a_game_and_at_most_two_games_a_day(typed, why):
    model = open_with(SCORES, **typed)
    assert made(model) == ([] if why else ["GM"])
    assert (why or "GM norm, made") in " ".join(
        text.render(rating_report.title_norms(model.section, Request(NOW))).split()
    )


def against_ims(scores, titles=("IM",) * 10):
    opponents = [
        {"rating": 2400, "title": title, "federation": one} for title, one in zip(titles, cycle(["SWE", "DEN"]))
    ]
    return one_against({"rating": 2300, "federation": "NOR"}, opponents[: len(scores)], scores)


@pytest.mark.parametrize(
    ("scores", "norm"),
    [
        (["1-0f", *[1] * 5, 0.5, 0, 0, "1-0f"], ["IM"]),
        # 5 of 8 would do, but 5 of 9 does not.
        (["1-0f", *[1] * 5, 0, 0, 0, "1-0f"], []),
        (["1-0f", *[1] * 5, 0.5, 0, "1-0f", 0], []),
        (["1-0f", *[1] * 5, 0.5, 0, 0, "0-1f"], []),
    ],
)
def test_a_last_round_forfeit_win_counts_as_a_loss_if_the_norm_can_afford_that(scores, norm):
    assert made(against_ims(scores)) == norm


def test_the_title_of_the_opponent_who_forfeits_the_last_round_counts():
    model = against_ims([*[1] * 6, 0, 0, "1-0f"], ["IM", "IM", "FM", "FM", "", "", "", "", "IM"])
    (prospect,) = (one for one in prospects(model.section, 1) if one.met)
    assert (prospect.norm.title, len(prospect.games), prospect.games[-1].score) == ("IM", 9, 0)


def test_someone_who_is_fm_and_wim_counts_as_wim():
    model = against_ims([1, *[0.5] * 8], ["WIM", "WIM", "FM", "WFM", "WFM", "", "", "", ""])
    model.do(players.edit, 1, {"sex": "w"})
    assert made(model) == []
    model.do(players.edit, 4, {"womens_title": "WIM"})
    assert made(model) == ["WIM"]
    model.do(players.edit, 1, {"title": "FM", "womens_title": "WIM"})
    assert made(model) == []


def is_made_somehow(norm, own):
    """Tries every last round and every choice of wins to leave out."""
    for end in range(norms.GAMES, len(own) + 1):
        wins = [game for game in own[:end] if game.score == 2]
        for left_out in (some for size in range(end - norms.GAMES + 1) for some in combinations(wins, size)):
            if not missed([game for game in own[:end] if game not in left_out], norm=norm):
                return True
    return False


def test_the_least_opponent_is_the_one_that_trying_everything_finds():
    exact = 0
    for seed in range(90):
        lot, size, norm, score = Random(seed), 8 + seed % 4, ("GM", "IM")[seed % 5 > 2], seed % 3
        own = games(
            [lot.randint(2000, 2750) for _ in range(size)],
            lot.choices([0, 0.5, 1, 1], k=size),
            lot.choices(["GM", "GM", "IM", ""], k=size),
            lot.choices(["NOR", "NOR", "SWE", "DEN"], k=size),
        )
        least = norms.least_opponent(NORM[norm], own, score, NORWEGIAN)
        if least:
            assert is_made_somehow(norm, [*own, NormGame(size + 1, score, least, "GM", "any")]), seed
        if least != norms.UNRATED:
            too_low = least - 1 if least else 2900
            assert not is_made_somehow(norm, [*own, NormGame(size + 1, score, too_low, "GM", "any")]), seed
            exact += bool(least)
    assert exact > 10
