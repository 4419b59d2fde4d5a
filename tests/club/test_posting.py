"""What the club gets from stages, seasons, pairs and byes."""

import json
from pathlib import Path

import pytest


@pytest.fixture
def club(rondel):
    rondel("club", "init", ".")
    return rondel


def points(club, *settings):
    if club.status("club", "series", "set", ".", "Cup"):
        club("club", "series", "new", ".", "Cup", "e.json")
    club("club", "series", "set", ".", "Cup", *settings)
    return {row["name"]: row["points"] for row in club.json("club", "show", ".", "series")}


def evening(club, lines):
    """Whoever stands higher in the draw wins."""
    club.event("knockout", [name for name in lines if name != "-"])
    club("draw", "e.json", *lines)
    club.play_out()


def test_a_bye_is_a_win_once_its_holder_wins_the_next_match(club):
    evening(club, "A-B-CDE-")
    assert points(club) == {"A": 5, "C": 5, "B": 1, "D": 1, "E": 1}
    assert points(club, "bye_wins=yes") == {"A": 7, "C": 5, "B": 1, "D": 1, "E": 1}
    assert "a bye is a win" in " ".join(club("club", "show", ".", "series").split())


def test_a_bye_in_a_swiss_counts_by_the_next_round(club):
    club.event("backgammon", list("ABC"), "--rounds", 3)
    for round, (bye, *game) in enumerate(["ABC", "BAC", "CAB"], 1):
        club("repair", "bye", "e.json", bye, "--round", round)
        club("repair", "pair", "e.json", *game, "--round", round, "--yes")
        club.play()
    club("close", "e.json")
    assert points(club, "bye_wins=yes") == {"A": 7, "B": 3, "C": 1}


def test_an_older_posting_is_named_and_counts_its_byes_once_closed_again(club):
    def older(value):
        """As release 1 posted it."""
        if isinstance(value, dict):
            return {key: older(own) for key, own in value.items() if not key.endswith(("_byes", "source"))}
        return [older(own) for own in value] if isinstance(value, list) else value

    evening(club, "A-BC")
    Path("club.json").write_text(json.dumps(older(json.loads(Path("club.json").read_text()))))
    assert points(club, "bye_wins=yes")["A"] == 3
    assert "no byes on record" in club("club", "show", ".", "series")
    club("reopen", "e.json")
    club("close", "e.json")
    assert points(club)["A"] == 5
    assert "no byes on record" not in club("club", "show", ".", "series")
