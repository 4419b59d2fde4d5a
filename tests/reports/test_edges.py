"""Where the reports meet other features: renaming, privacy and the phones."""

from pathlib import Path

import pytest

from tests.answers.test_why import SIX
from tests.phones.phone import Phone, server

ANSWERS = "/answers?section=1"


@pytest.fixture
def adas_phone(rondel):
    """In round 1 Ada meets Di Vik, who is player 4."""
    rondel.event("chess-swiss", SIX, "--rounds", 3)
    rondel("pair", "e.json")
    with server() as url:
        yield Phone(url, "Ada")


def test_the_question_on_a_phone_follows_a_renaming(rondel, adas_phone):
    assert "Why Di Vik in round 1?" in adas_phone.text(ANSWERS)
    rondel("edit", "e.json", 4, "name=Di Wedded")
    assert "Why Di Wedded in round 1?" in adas_phone.text(ANSWERS)


def test_a_phone_is_not_offered_why_not_its_own_opponent(adas_phone):
    assert adas_phone.text(f"{ANSWERS}&against=4").count("Why Di Vik in round 1?") == 1
    assert '<option value="4"' not in adas_phone.page


def test_the_list_on_a_phone_stays_on_whoever_was_asked_about(adas_phone):
    assert '<option value="2" selected>Bo Ek' in adas_phone.get(f"{ANSWERS}&against=2")


def test_an_opponents_performance_does_not_give_the_rating_behind_a_label(rondel):
    rondel("club", "init", ".")
    rondel("new", "e.json", "--preset", "chess-swiss", "--rounds", 2)
    rows = ["Opal Optout,1913,1599001", "Bo Ek,1777,1599002", "Cy Vik,1655,1599003", "Di Moe,1533,1599004"]
    Path("list.csv").write_text("\n".join(["name,rating,fide id", *rows]))
    rondel("import", "e.json", "list.csv")
    rondel("enrol", "e.json", "Opal")
    rondel("pair", "e.json")
    rondel.play()
    assert "Perf" in rondel("show", "e.json", "page")

    rondel("club", "edit", ".", "Opal", "public=no")
    assert "Perf" not in rondel("show", "e.json", "page")
    assert not any(row.get("performance") or row.get("rating_change") for row in rondel.show("page"))
    assert "Perf" in rondel("show", "e.json", "standings")
