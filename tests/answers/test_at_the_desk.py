"""The two answers on the card, on a phone and on the command line."""

import pytest

from tests.answers.test_why import SIX
from tests.phones.phone import Phone, server
from tests.pilot import desk_at


@pytest.fixture
def last_round(rondel):
    rondel.event("chess-swiss", SIX, "--rounds", 3, "--set", "first_colour=white", "--set", "prizes=300, 100")
    rondel("edit", "e.json", "ada", "avoid=fia")
    for _ in range(2):
        rondel("pair", "e.json")
        rondel.play()
    rondel("pair", "e.json")
    return rondel


def test_the_chances_narrow_as_results_come_in_and_widen_on_undo(last_round, golden, saturday):
    rondel, before = last_round, last_round.show("chances")
    told = [rondel("show", "e.json", "chances", "--player", player) for player in range(1, 7)]
    told.append(rondel("show", "e.json", "chances"))
    rondel("result", "e.json", rondel.show("pairings")[0]["match"], "1-0")
    told.append(rondel("show", "e.json", "chances"))
    assert rondel.show("chances") != before
    rondel("undo", "e.json")
    assert rondel.show("chances") == before
    golden("answers/chances.txt", "\n".join(text.split("\n", 1)[1] for text in told))
    rondel.play()
    final = {row["player"]: row["rank"] for row in rondel.show("standings")}
    assert all(row["best"] == row["worst"] == final[row["player"]] for row in rondel.show("chances"))


async def test_the_card_answers_both_and_w_asks_why_not(last_round):
    async with desk_at("e.json") as desk:
        await desk.keys("p", "enter")
        await desk.sees("in round 3?", "Your score was", "Can I still win?", "w why not")
        await desk.keys("w", "fia\n")
        await desk.sees("Why not Fia Berg in round 3?", "The organiser keeps you and Fia Berg apart.")


async def test_earlier_standings_lead_to_that_rounds_reasons(last_round):
    async with desk_at("e.json") as desk:
        await desk.keys("s", "left", "left", "enter", "w", "bye\n")
        await desk.sees("Why not the bye in round 1?", "there is no bye")


def test_a_phone_has_both_in_its_language_but_not_who_is_kept_apart(last_round):
    with server() as url:
        phone = Phone(url, "Ada")
        assert 'href="/answers?section=1"' in phone.get()
        assert "Your score was" in phone.text("/answers?section=1") and "Can I still win?" in phone.page
        assert "Please ask at the desk." in phone.text("/answers?section=1&against=6") and "apart" not in phone.page
        assert "Kan jeg fortsatt vinne?" in phone.text("/answers?section=1&language=nb")
        assert "Find your name" in Phone(url).text("/answers?section=1")
        assert "Ada Lind" in phone.text("/answers?section=7&against=99")
