"""Rating changes, first ratings and performance, against what FIDE has published and against gacrux's tables."""

import json
from pathlib import Path

import pytest
from gacrux import rating as oracle

from domain.fide import rating, time_control
from domain.fide.changes import reckoning
from domain.fide.objections import objections
from domain.rounds import repairs, results
from reports.fide import rating_report
from reports.places import standings
from reports.table import Request
from tests.model import NOW, Model

MARKS = {1: "1-0", 0.5: "½-½", 0: "0-1"}


def one_against(own, opponents, scores, **typed):
    """A section in which player 1 meets the others in turn."""
    people = [own, *(one if isinstance(one, dict) else {"rating": one} for one in opponents)]
    model = Model("chess-swiss", people, rounds=typed.pop("rounds", len(opponents)), **typed)
    for round, score in enumerate(scores, 1):
        model.do(repairs.force_pair, round, 1, round + 1)
        if score is not None:
            model.do(results.set_result, model.stage.match_of(1, round).id, MARKS.get(score, score))
    return model


def test_what_fide_has_published(cases):
    published = json.loads((cases / "fide-ratings" / "published-changes.json").read_text())
    for event in published["events"]:
        model = one_against({"rating": event["rating"], "k": event["k"]}, event["opponents"], event["scores"])
        assert reckoning(model.section, 1).change / 100 == event["change"]
    for _, old, change, new in published["periods"]:
        assert rating.new_rating(old, round(change * 100)) == new
    first = published["first_rating"]
    assert reckoning(one_against({}, first["opponents"], first["scores"]).section, 1).new_rating == first["published"]


def test_from_2650_the_difference_is_not_capped_and_a_half_rounds_away_from_zero():
    model = one_against({"rating": 2813}, [1787, 2025, 2310, 2400, 2505], [1, 1, 1, 1, 0.5])
    own = reckoning(model.section, 1)
    assert (own.k, own.change, own.new_rating) == (10, -250, 2810)
    assert reckoning(model.section, 2).expected == 8


def test_the_expected_score_is_gacruxs_up_to_the_cap():
    for lead in range(-400, 401):
        assert rating.expected(2000, 2000 - lead, "standard") == 100 * oracle.ComputeExpectedScore(2000, 2000 - lead)
    assert rating.expected(2649, 1400, "standard") == 92


def test_rapid_always_caps_and_skips_the_widest_games_of_the_best():
    own = reckoning(one_against({"rating": 2700}, [2200, 2100, 2101], [1, 1, 1], clock="15+10").section, 1)
    assert (own.opponents, own.expected) == ([2200, 2101], 184)


def test_only_played_games_against_the_rated_count():
    model = one_against({"rating": 1800}, [1900, None, 1900, 1900, 1900], [1, 1, "1-0f", "1-0u", "adjourned"])
    own = reckoning(model.section, 1)
    assert (own.opponents, own.change, own.performance) == ([1900], 20 * 64, 2700)


@pytest.mark.parametrize(
    ("details", "k"),
    [
        ({"rating": 2400, "born": "2012"}, 10),
        ({"rating": 2299, "born": "2009"}, 40),
        ({"rating": 2299, "born": "2008"}, 20),
        ({"rating": 2300, "born": "2012"}, 20),
        ({"rating": 2350, "k": 10}, 10),
    ],
)
def test_k_in_2027(details, k):
    assert reckoning(one_against(details, [2000], [1]).section, 1).k == k


def test_k_times_games_and_the_floor():
    assert [rating.k_for(20, games) for games in (35, 36, 39)] == [20, 19, 17]
    assert [rating.new_rating(1405, change) for change in (-549, -550)] == [1400, None]


def test_a_first_rating():
    assert rating.first_rating([1902, 1877, 1884, 2012, 1832], 6) == 1922
    assert rating.first_rating([1902] * 4, 6) is None
    assert rating.first_rating([2500] * 5, 0) is None
    assert rating.first_rating([2500] * 5, 8) == 2200
    assert rating.first_rating([1400] * 5, 1) is None


@pytest.mark.parametrize(
    ("text", "code", "which"),
    [
        ("90+30", "5400+30", "standard"),
        ("90 min + 30 sec increment", "5400+30", "standard"),
        ("40/90+30, 30+30", "40/5400+30:1800+30", "standard"),
        ("45+15", "2700+15", "standard"),
        ("15'+10\"", "900+10", "rapid"),
        ("10", "600", "blitz"),
        ("5+5", "300+5", "blitz"),
    ],
)
def test_time_controls(text, code, which):
    periods = time_control.written(text)
    assert (":".join(period.code for period in periods), time_control.list_for(periods)) == (code, which)
    assert time_control.coded(code) == periods


@pytest.mark.parametrize("text", ["", "1:30 + 10 from move 1", "40/90", "90+30, 30+30", "moves/time, increment"])
def test_other_wordings_are_not_guessed_at(text):
    assert time_control.written(text) == []


def test_what_players_read(rondel, golden, saturday):
    rondel("new", "e.json", "--preset", "round-robin", "--name", "Harbour Masters", "--set", "clock=90+30")
    rows = ["Ingrid Aas,2305,1,20", "Timur Sadykov,1887,2,", "Mette Bøe,2040,3,40", "Åke Lind,1966,4,20"]
    Path("list.csv").write_text(
        "\n".join(["name,rating,FIDE id,K", *rows, "Nino Beridze,1702,5,20", "Omar Haddad,,6,"]), "utf-8"
    )
    rondel("import", "e.json", "list.csv")
    rondel("pair", "e.json")
    rondel("result", "e.json", *(word for id in range(1, 16) for word in (id, ["1-0", "½-½", "0-1", "1-0"][id % 4])))
    reports = [["standings"], ["fide-changes"], ["card", "--player", "Aas"], ["card", "--player", "Omar"]]
    golden("fide-changes.txt", "\n".join(rondel("show", "e.json", *report) for report in reports))
    row = rondel.show("fide-changes")[0]
    assert row["change"] == pytest.approx(row["k"] * (row["score"] - row["expected"]))
    assert list(row)[:8] == ["player", "name", "rating", "k", "games", "score", "expected", "change"]


def test_a_club_night_is_shown_none_of_it(rondel):
    rondel.event("round-robin", 4)
    rondel.play_out()
    assert "+/-" not in rondel("show", "e.json", "standings")
    assert "FIDE" not in rondel("show", "e.json", "card", "--player", 1)


def test_a_team_events_boards_are_rated(rondel):
    rondel("new", "e.json", "--preset", "team-round-robin", "--set", "boards=2")
    for name, own in (
        ("Oslo: Ada Lind", 2000),
        ("Oslo: Bo Ek", 1800),
        ("Moss: Cleo Dahl", 1900),
        ("Moss: Dag Moe", 1800),
    ):
        rondel("add", "e.json", name, "--rating", own)
    rondel("pair", "e.json")
    boards = rondel.show("pairings")
    rondel("result", "e.json", boards[0]["match"], "½-½", boards[1]["match"], "1-0f")
    assert [(row["games"], row["change"]) for row in rondel.show("fide-changes")] == [
        (1, -2.8),
        (0, 0),
        (1, 2.8),
        (0, 0),
    ]
    assert "Ada Lind: no FIDE id" in rondel("show", "e.json", "objections")
    rondel("export", "e.json", "out.pgn")
    assert '[White "Lind, Ada"]' in Path("out.pgn").read_text() and '[WhiteTeam "Oslo"]' in Path("out.pgn").read_text()


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"clock": "20/60+30, 30+30"}, "the first period has 20 moves, and needs 30"),
        ({"coded_clock": "W5400+30-B3600+30"}, "White and Black have different times"),
        ({"coded_clock": "W300-B240"}, "White and Black have different times"),
        ({"clock": "2+1"}, "the time control gives 3 minutes for 60 moves, and blitz needs more than 3"),
        (
            {"clock": "60+0"},
            "the time control gives 60 minutes for 60 moves, and a game with a player from 1800 needs 90",
        ),
    ],
)
@pytest.mark.parametrize("own", [{"rating": 1700}, {}])
def test_games_that_fide_does_not_rate_give_no_change_and_no_first_rating(own, typed, why):
    section = one_against(own | {"fide_id": "9900001"}, [1800] * 5, [1, 1, 1, 0, 0], **typed).section
    found = reckoning(section, 1)
    assert (found.games, found.change, found.new_rating, found.performance) == ([], None, None, 1872)
    for report in (rating_report.changes, standings.report):
        assert f"FIDE does not rate these games, since {why}." in report(section, Request(NOW)).notes
    assert any(one.key in typed for one in objections(section))


@pytest.mark.parametrize(
    ("clock", "rated"), [("60+0", [1799]), ("90+0", [1799, 1800, 2399]), ("30/60+30, 30+30", None)]
)
def test_the_time_that_a_game_needs_goes_by_its_two_players(clock, rated):
    opponents = [1799, 1800, 2399, 2400]
    assert reckoning(one_against({"rating": 1700}, opponents, [1] * 4, clock=clock).section, 1).opponents == (
        rated or opponents
    )


@pytest.mark.parametrize(("own", "games"), [(None, 0), (1700, 6)])
def test_a_match_with_an_unrated_player_is_not_rated(own, games):
    model = Model("round-robin", [{"rating": own}, {"rating": 1900}], cycles=6)
    model.pair()
    for match in list(model.stage.matches.values()):
        model.result(match, "½-½")
    found = reckoning(model.section, 1)
    assert (len(found.games), bool(found.new_rating)) == (games, bool(games))
    assert any("a match with an unrated player" in one.text for one in objections(model.section)) == (not games)


def test_games_at_a_pairs_own_tempo_count_only_for_the_list_of_that_tempo():
    for which, is_rated in (("standard", False), ("blitz", True)):
        model = Model("fairflex", [{"rating": 1700 + at, "tempo": 1} for at in range(4)], rounds=1, ratings=which)
        model.pair()
        match = model.stage.match_of(1, 1)
        model.result(match, ",".join("1" * match.terms.games))
        assert bool(reckoning(model.section, 1).change) == is_rated
