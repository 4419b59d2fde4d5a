"""Master points, by the worked example of the rules."""

from math import log2, sqrt

import pytest


def table(rondel):
    return rondel.json("club", "show", ".", "series")


def knockout(rondel, players, *settings):
    rondel("club", "init", ".")
    options = [word for setting in ("main_lengths=9", *settings) for word in ("--set", setting)]
    rondel.event("knockout", players, *options)
    rondel.play_out()


def test_a_knockout_of_16_to_9_points(rondel):
    knockout(rondel, 16)
    rondel("club", "series", "new", ".", "Masters", "e.json", "--set", "scheme=master")
    assert [row["points"] for row in table(rondel)] == [6.4, 4.68, 2, 2, 1, 1, 1, 1, *[0] * 8]
    assert "Final" not in rondel("club", "show", ".", "series")
    assert "has no final" in rondel.refused("club", "series", "final", ".", "Masters", "f.json")
    rondel("set", "e.json", "weight=1.5")
    assert [row["points"] for row in table(rondel)[:3]] == [9.6, 7.02, 3]


def test_those_who_share_places_share_their_factors_down_to_an_eighth_of_the_field(rondel):
    knockout(rondel, 24, "main_lengths=5")
    rondel("club", "series", "new", ".", "Masters", "e.json", "--set", "scheme=master")
    wins = {row["name"]: row["points"] for row in rondel.show("standings")}
    played = [row for row in rondel.show("pairings") if row["result"] == "1-0"]
    for_place = {
        row["name"]: row["points"] - sum(one["first_name"] == row["name"] for one in played) * sqrt(5) / 3
        for row in table(rondel)
    }
    # Third place has the factor 1/2, and fourth is beyond the eighth, so the two semi-finalists have 1/4 each.
    factors = [for_place[name] / (0.6 * log2(24)) for name in wins]
    assert factors == pytest.approx([1, 0.7, 0.25, 0.25, *[0] * 20], abs=1e-8)


def test_a_series_has_the_categories_that_prizes_have(rondel):
    rondel("club", "init", ".")
    rondel.event("knockout", ["Ada", "Bo", "Cy", "Di"])
    for name, born in {"Bo": 2015, "Cy": 2016, "Di": 1950}.items():
        rondel("edit", "e.json", name, f"born={born}")
    rondel("draw", "e.json", "Ada", "Bo", "Cy", "Di")
    rondel.play_out()
    rondel("club", "series", "new", ".", "Cup", "e.json", "--set", "scheme=master", "--set", "categories=U18; 50+")
    places = {row["name"]: row["categories"] for row in table(rondel)}
    assert places == {"Ada": {}, "Cy": {"U18": 1}, "Bo": {"U18": 2}, "Di": {"50+": 1}}
    assert "1st U18" in rondel("club", "show", ".", "series")
