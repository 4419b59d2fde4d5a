import csv
import datetime as dt
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.club import facts, match_logs, members, own_matches
from domain.club.club import Club
from domain.club.ledger import rated
from tests.model import NOW

SWORN = ("--agreed", "--rules", "--signed")


def log(rondel, *rows, name="log.csv"):
    Path(name).write_text("\n".join(["date,winner,loser,length", *rows]), encoding="utf-8")
    return rondel("club", "import-matches", ".", name)


def ratings(rondel, *options):
    return {row["name"]: row for row in rondel.json("club", "show", ".", "ratings", *options)}


@pytest.mark.parametrize(
    ("system", "winner", "loser", "length", "after", "digits"),
    [
        ("nbgf", (998, 279), (1095, 112), 17, (1013.282280, 1077.436375), 6),
        ("nbgf", (1095, 112), (998, 279), 17, (1104.299033, 989.908822), 6),
        ("nbgf", (1000, 0), (1000, 0), 5, (1016.770510, 983.229490), 6),
        ("nbgf", (1000, 0), (1200, 500), 7, (1027.190158, 1190.239430), 6),
        ("fibs", (1500, 50), (1700, 1000), 7, (1530.3687, 1693.1448), 4),
        ("fibs-flat", (1500, 0), (1500, 0), 9, (1506, 1494), 6),
        ("dbgf", (1100, 0), (1000, 0), 9, (1103.73, 996.27), 2),
        ("dbgf", (1000, 0), (1100, 0), 9, (1005.27, 1094.73), 2),
        ("elo", (1800, 0), (1700, 0), 1, (1807.1987, 1692.8013), 4),
    ],
)
def test_the_check_values_in_the_ledger_and_the_calculator(rondel, system, winner, loser, length, after, digits):
    rondel("club", "init", ".", "--rating", system)
    for name, (rating, experience) in (("W", winner), ("L", loser)):
        rondel("club", "add", ".", name, "--rating", rating, "--experience", experience)
    log(rondel, f"2024-01-01,W,L,{length}")
    assert tuple(round(ratings(rondel)[name]["rating"], digits) for name in "WL") == after
    assert (
        tuple(round(row["rating"], digits) for row in rondel.json("club", "calculate", ".", *winner, *loser, length))
        == after
    )


def test_the_calculation_shows_the_sources_steps(rondel):
    rondel("club", "init", ".")
    steps = rondel("club", "calculate", ".", 998, 279, 1095, 112, 17)
    assert all(figure in steps for figure in ("= 97.0", "= 0.654", "= 0.346", "= 5.669", "= 6.515", "1013.3", "1077.4"))
    table = rondel.json("club", "show", ".", "lookup")
    assert next(row for row in table if row.get("difference") == 100)["chance"]["9"] == 0.625
    assert next(row for row in table if row.get("experience") == 0)["k"] == 15


def test_a_real_clubs_log_gives_its_published_list(rondel, cases):
    rondel("club", "init", ".", "--rating", "fibs-flat", "--start-rating", 1800)
    assert "Line 1448" in rondel("club", "import-matches", ".", cases / "bangkok-matches.csv")
    assert "Imported 0 matches" in rondel("club", "import-matches", ".", cases / "bangkok-matches.csv")
    ours = {
        name: (round(r["rating"]), round(r["last_change"], 1), r["experience"]) for name, r in ratings(rondel).items()
    }
    with (cases / "bangkok-ratings.csv").open() as published:
        theirs = {
            r["name"]: (int(r["rating"]), float(r["last_change"]), int(r["experience"]))
            for r in csv.DictReader(published)
        }
    assert len(theirs) == 71
    assert ours == theirs


def test_equal_rows_are_separate_matches_but_a_grown_or_mended_log_is_not_doubled(rondel):
    rondel("club", "init", ".")
    rows = ["2024-01-01,A,B,5", "2024-01-01,A,B,5", "2024-01-02,B,B,5", "2024-01-03,A,C,5", "2024-01-04,C,B,5"]
    assert "Line 4: B is both" in log(rondel, *rows)
    assert "Imported 2 matches" in log(rondel, *rows[:2], "2024-01-02,B,A,5", *rows[3:], "2024-01-04,C,B,5")
    assert "Imported 2 matches" in log(rondel, "2024-01-04,C,B,5", "2024-01-05,A,B,7", name="next.csv")
    assert len(rondel.json("club", "show", ".", "matches")) == 8


def club_of(rows):
    club = Club()
    for change in (members.found("id", {}), None):
        for fact in (change or match_logs.import_log(club, rows, "backgammon", NOW)).facts:
            facts.apply(club, fact)
    return club


ROWS = st.builds(
    lambda day, two, length: own_matches.LogRow(0, dt.date(2024, 1, day), two[0], two[1], length),
    st.integers(1, 4),
    st.permutations("ABCD"),
    st.sampled_from([1, 5, 7]),
)


@given(st.lists(ROWS, min_size=1, max_size=20), ROWS, st.data())
def test_a_correction_gives_the_ratings_of_a_log_that_was_right_at_once(rows, wrong, data):
    everyone = [own_matches.LogRow(0, dt.date(2023, 1, 1), *two, 5) for two in ("AB", "CD")]
    at = data.draw(st.integers(0, len(rows) - 1))
    club, right = club_of([*everyone, *rows[:at], wrong, *rows[at + 1 :], wrong]), rows[at]
    typed = {"date": str(right.date), "winner": right.winner, "loser": right.loser, "length": str(right.length)}
    for fact in (
        own_matches.correct_match(club, at + 3, typed).facts + own_matches.delete_match(club, len(rows) + 3).facts
    ):
        facts.apply(club, fact)
    # The formula once more, straight from its source.
    rating, played = dict.fromkeys("ABCD", 1000.0), dict.fromkeys("ABCD", 0)
    for row in sorted(everyone + rows, key=lambda row: row.date):
        root, lead = row.length**0.5, rating[row.winner] - rating[row.loser]
        favourite = 1 - 450 / (abs(lead) * root + 900)
        for name, sign in ((row.winner, 1), (row.loser, -1)):
            rating[name] += sign * (1 - favourite if lead > 0 else favourite) * (5 + 200 / (played[name] + 20)) * root
            played[name] += 1
    assert {club.name(one.member): one.rating for one in rated(club, "backgammon")} == pytest.approx(rating)


def test_corrections_say_who_moved_and_can_be_undone(rondel):
    rondel("club", "init", ".")
    log(rondel, "2024-01-01,Ann,Bo,5", "2024-01-02,Anne,Cy,5")
    before = ratings(rondel)
    assert "2 ratings moved: Ann -33.5 and Bo +33.5" in rondel("club", "edit-match", ".", 1, "winner=Bo", "loser=Ann")
    rondel("club", "undo", ".")
    assert ratings(rondel) == before
    rondel("club", "merge", ".", "Anne", "Ann")
    rondel("club", "edit", ".", "Ann", "name=Ann Lee")
    assert {name: row["experience"] for name, row in ratings(rondel).items()} == {"Ann Lee": 2, "Bo": 1, "Cy": 1}


def test_the_official_list_needs_ten_matches_and_three_in_the_last_year(rondel):
    rondel("club", "init", ".")
    log(rondel, *["2020-01-10,A,B,5"] * 7, *["2020-06-10,A,B,5"] * 2, "2020-06-11,A,C,5")
    assert {name: row["status"] for name, row in ratings(rondel, "--as-of", "2021-06-09").items()} == {
        "A": "listed",
        "B": "provisional",
        "C": "provisional",
    }
    assert ratings(rondel, "--as-of", "2021-06-10")["A"]["status"] == "inactive"
    assert [row["name"] for row in rondel.json("club", "show", ".", "official", "--as-of", "2020-12-31")] == ["A"]
    early, late = ratings(rondel, "--as-of", "2020-02-01"), ratings(rondel, "--since", "2020-02-01")
    assert "C" not in early
    assert late["A"]["change"] == pytest.approx(late["A"]["rating"] - early["A"]["rating"])


def test_a_refused_private_match_names_every_condition_that_failed(rondel):
    rondel("club", "init", ".")
    log(rondel, *["2024-01-01,Ann,Bo,5"] * 4, "2024-01-02,Ann,Cy,5", *["2024-01-02,Dag,Cy,5"] * 5)
    rondel("club", "set", ".", "members_only=2024-06-01")
    why = rondel.refused("club", "private", ".", "Ann", "Bo", 6)
    for part in (
        "Bo has 4 of the five",
        "Ann is not a member",
        "Bo is not a member",
        "5, 7, 9",
        "agreed",
        "Crawford",
        "signatures",
    ):
        assert part in why
    assert "Ann has" not in why
    rondel("club", "private", ".", "Ann", "Cy", 7, "--date", "2024-05-31", *SWORN)
    assert "Ann has 4 of the five" in rondel.refused(
        "club", "private", ".", "Ann", "Cy", 7, "--date", "2024-01-01", *SWORN
    )


def test_private_matches_do_not_count_towards_the_five(rondel):
    rondel("club", "init", ".")
    log(rondel, *["2024-01-01,Ann,Bo,5"] * 5)
    rondel("club", "private", ".", "Ann", "Bo", 5, *SWORN)
    rondel("club", "delete-match", ".", 1)
    assert "Ann has 4 of the five" in rondel.refused("club", "private", ".", "Ann", "Bo", 5, *SWORN)
