"""The blank form for reporting a private match."""

from pathlib import Path

from tests.pilot import desk_at
from tests.reports.test_reports import pages


def test_a_page_has_three_forms_with_the_conditions_and_two_lines_to_sign(rondel):
    rondel("club", "init", ".")
    assert "members" not in rondel("club", "show", ".", "private-form")
    rondel("club", "set", ".", "members_only=2027-06-01")
    for paper in ("a4", "letter"):
        rondel("club", "show", ".", "private-form", "--paper", paper, "-o", f"{paper}.pdf")
        (page,) = pages(f"{paper}.pdf")
        assert page.count("Signature") == 6
        for words in ("Match to", "Date", "Winner", "five tournament matches", "Crawford", "From 2027-06-01"):
            assert page.count(words) == 3


async def test_the_clubs_screen_prints_the_forms(rondel):
    rondel("club", "init", ".")
    async with desk_at(".", "home") as desk:
        await desk.keys("c", "P", "end", "up", "enter")
        await desk.sees("Wrote")
    (written,) = Path().rglob("*.pdf")
    assert "Private match" in pages(written)[0]
