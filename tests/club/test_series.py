import csv

import pytest


def lines_of(matches, round, player):
    """The first-round lines below a player who stands in `round`, with - for a bye."""
    if round == 1:
        return [player]
    won = [match for match in matches if match["winner"] == player and int(match["round"]) == round - 1]
    other = lines_of(matches, round - 1, won[0]["loser"]) if won else ["-"] * 2 ** (round - 2)
    return lines_of(matches, round - 1, player) + other


def replay(rondel, event, matches, flight):
    own = [match for match in matches if match["flight"] == flight]
    rondel("draw", event, *lines_of(own, int(own[-1]["round"]) + 1, own[-1]["winner"]), "--flight", flight)
    winners = {frozenset((match["winner"], match["loser"])): match["winner"] for match in own}
    while ready := [match for match in rondel.show("pairings", event=event) if match["state"] == "ready"]:
        won = [winners[frozenset((m["first_name"], m["second_name"]))] == m["first_name"] for m in ready]
        rondel(
            "result",
            event,
            *(w for m, first in zip(ready, won, strict=True) for w in (m["match"], "1-0" if first else "0-1")),
        )


def table(rondel):
    return rondel.json("club", "show", ".", "series")


def test_the_1994_cup(rondel, cases):
    with (cases / "cup-1994-invented-matches.csv").open() as file:
        matches = list(csv.DictReader(file))
    with (cases / "cup-1994-points.csv").open() as file:
        totals = {row["name"]: int(row["points"]) for row in csv.DictReader(file)}
    rondel("club", "init", ".")
    for evening in "1234":
        own, event = [match for match in matches if match["evening"] == evening], f"{evening}.json"
        rondel.event("cup-evening", sorted({m[side] for m in own for side in ("winner", "loser")}), event=event)
        replay(rondel, event, own, "main")
        replay(rondel, event, own, "consolation")
        rondel("close", event)
    rondel("club", "series", "new", ".", "Cup", "1.json", "2.json", "3.json", "4.json")
    assert len(totals) == 60
    assert {row["name"]: row["points"] for row in table(rondel)} == totals
    best = {row["name"] for row in table(rondel) if row["qualified"]}
    rondel("club", "series", "set", ".", "Cup", "cut=points", "cut_at=4")
    assert len(best) == 32
    assert {row["name"] for row in table(rondel) if row["qualified"]} == best


@pytest.fixture
def cup(rondel):
    """Totals: A 7, E 5, C 3, G 3, and 1 each for B, D, F and H."""
    rondel("club", "init", ".")
    rondel.event("knockout", list("ABCDEFGH"))
    rondel("draw", "e.json", *"ABCDEFGH")
    rondel.play_out()
    rondel("club", "series", "new", ".", "Cup", "e.json", "--set", "cut_at=4")
    return rondel


def test_the_newsletter_puts_tied_names_on_one_line(cup):
    assert [(row["points"], row["names"]) for row in cup.json("club", "show", ".", "newsletter")] == [
        (7, ["A"]),
        (5, ["E"]),
        (3, ["C", "G"]),
        (1, ["B", "D", "F", "H"]),
    ]
    assert "inferred" in cup("club", "show", ".", "series")


def test_a_qualifier_who_misses_the_final_can_win_its_consolation(cup):
    cup("club", "series", "final", ".", "Cup", "final.json", "--absent", "A")
    cup("pair", "final.json")
    assert "A" not in {
        match[side] for match in cup.show("pairings", event="final.json") for side in ("first_name", "second_name")
    }
    cup.play(event="final.json")
    (out,) = (
        row["name"] for row in cup.show("standings", event="final.json") if row["flights"]["main"].startswith("lost")
    )
    cup("check-in", "final.json", "A", out)
    cup("draw", "final.json", "A", out)
    cup.play_out("final.json")
    assert cup.show("standings", event="final.json")[-1]["flights"] == {"main": "", "consolation": "winner"}


def test_a_tie_across_the_cut_stops_and_asks(cup, tmp_path):
    final = ("club", "series", "final", ".", "Cup", "final.json", "--absent", "A", "--next-in-line", "--yes")
    assert "B, D, F and H are level on 1 with 1 place left" in cup.refused(*final)
    assert not (tmp_path / "final.json").exists()
    cup(*final, "--take", "F")
    assert {row["name"]: row["status"] for row in cup.show("players", event="final.json")} == {
        "A": "not in main",
        **dict.fromkeys("ECGF", ""),
    }


def test_points_by_placing_and_best_evenings_let_any_format_count(cup):
    cup.event("narde", ["A", "E"], "--rounds", 1, event="narde.json")
    cup("repair", "pair", "narde.json", "E", "A")
    cup.play_out("narde.json")
    cup("club", "series", "set", ".", "Cup", "scheme=places", "places=10, 6, 4", "--add", "narde.json")
    assert [(row["name"], row["evenings"], row["points"]) for row in table(cup)[:3]] == [
        ("A", [10, 6], 16),
        ("E", [6, 10], 16),
        ("C", [4, None], 4),
    ]
    cup("club", "series", "set", ".", "Cup", "best=1")
    assert table(cup)[0]["points"] == 10


def test_an_absentee_must_have_qualified_and_is_left_out_of_a_swiss_final(cup):
    cup("club", "series", "set", ".", "Cup", "cut_at=2")
    assert "H did not qualify" in cup.refused(
        "club", "series", "final", ".", "Cup", "f.json", "--absent", "H", "--next-in-line"
    )
    cup("club", "series", "set", ".", "Cup", "cut_at=4")
    cup("club", "series", "final", ".", "Cup", "f.json", "--absent", "A", "--preset", "backgammon")
    assert [row["name"] for row in cup.show("players", event="f.json")] == ["E", "C", "G"]
