"""Rare inputs and orders of work, in the files and at the desk."""

from pathlib import Path


def pages_that_name(name):
    return [path for path in Path().rglob("*.html") if name in path.read_text(encoding="utf-8")]


def test_a_child_leaves_the_web_as_soon_as_consent_is_taken_back_though_only_an_event_has_their_age(rondel):
    rondel("club", "init", ".")
    rondel("club", "add", ".", "Kari Moen")
    rondel("club", "edit", ".", "Kari Moen", "public=yes")
    rondel("new", "e.json", "--preset", "chess-swiss", "--set", "page=e.html")
    Path("list.csv").write_text("Name,Category\nKari Moen,U12\nBo Ek,\n", encoding="utf-8")
    rondel("import", "e.json", "list.csv")
    rondel("club", "publish", ".", "--yes")
    assert {Path("e.html"), Path("site/players.html")} <= set(pages_that_name("Kari Moen"))

    rondel("club", "edit", ".", "Kari Moen", "public=auto")

    assert pages_that_name("Kari Moen") == []


def test_a_fraction_of_a_day_that_rounds_to_midnight_is_the_last_minute_of_a_fixtures_day(rondel):
    rondel.event("round-robin", ["Ada Lind", "Bo Ek"])
    Path("fixtures.csv").write_text("Date,Time,Home,Away\n2027-02-01,0.9999,Ada Lind,Bo Ek\n", encoding="utf-8")
    assert "23:59" in rondel("import", "e.json", "fixtures.csv", "--preview")


def test_a_pgn_has_the_day_that_a_game_is_said_to_have_been_played_on(rondel):
    rondel.event("round-robin", ["Ada Lind", "Bo Ek"], "--date", "2024-12-01")
    rondel("pair", "e.json", "--yes")
    rondel.play()
    rondel("played", "e.json", 1, "2024-12-20", "--yes")
    rondel("export", "e.json", "games.pgn")
    assert '[Date "2024.12.20"]' in Path("games.pgn").read_text(encoding="utf-8")
