"""Where features meet: a player lent to another section's team, and erasing a member who was merged."""

import pytest


@pytest.fixture
def played_up(rondel):
    """Cy of Oslo 2, in the second division, has drawn a game for Oslo in the first."""
    rondel("new", "e.json", "--preset", "team-round-robin", "--set", "boards=2", "--set", "clock=90+30")
    rondel("section", "add", "e.json", "Second")
    for name, team, section in (
        ("Ada Lind", "Oslo", "Main"),
        ("Bo Ek", "Alta", "Main"),
        ("Cy Holm", "Oslo 2", "Second"),
    ):
        rondel("add", "e.json", name, "--team", team, "--rating", 2500, "--section", section, "--yes")
    rondel("pair", "e.json", "--section", "Main")
    rondel("team", "line-up", "e.json", "Oslo", "Cy Holm", "--section", "Main")
    rondel("result", "e.json", "1.1.1", "½-½", "--section", "Main")
    return rondel


def test_a_lent_player_has_a_rating_change_where_they_played(played_up):
    games = {row["name"]: row["games"] for row in played_up.show("fide-changes", "--section", "Main")}
    assert games == {"Ada Lind": 0, "Bo Ek": 1, "Cy Holm": 1}


def test_a_lent_player_is_checked_for_the_rating_report(played_up):
    assert "Cy Holm: no FIDE id" in played_up("show", "e.json", "objections", "--section", "Main")


def test_a_lent_player_can_seek_a_norm(played_up):
    assert "Cy Holm: GM norm" in played_up("show", "e.json", "norms", "--section", "Main", "--player", "Cy Holm")


def test_erasing_a_merged_member_keeps_an_event_rated_that_is_dated_ahead(rondel):
    rondel("club", "init", ".")
    rondel("club", "set", ".", "members_only=2020-01-01")
    for name in ("Ada Lind", "Bo Ek", "Ada Berg"):
        rondel("club", "add", ".", name, "--since", "2020-01-01")
    rondel.event("knockout", ["Ada Lind", "Bo Ek"], "--set", "date=2099-01-01")
    rondel.play_out()
    rondel("club", "merge", ".", "Ada Lind", "Ada Berg")
    rondel("club", "erase", ".", "Ada Berg", "--yes")
    assert len(rondel.json("club", "show", ".", "ratings", "--as-of", "2099-02-01")) == 2
