"""Places where two features meet."""

from pathlib import Path

from domain.money.dues import owed
from tests.pilot import desk_at


def a_trf(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss")
    for name in ("Ada Lind", "Bo Ek"):
        rondel("add", "e.json", name)
    rondel("export", "e.json", "e.trf")
    return "e.trf"


def test_the_preview_of_a_trf_creates_no_event(rondel):
    rondel("import", "new.json", a_trf(rondel), "--preview")
    assert "Preview, not saved" in rondel.out and "Imported 2 players" in rondel.out
    assert not Path("new.json").exists()


def test_the_preview_of_a_trf_adds_no_section(rondel):
    trf = a_trf(rondel)
    before = Path("e.json").read_bytes()
    rondel("import", "e.json", trf, "--section", "Blitz", "--preview", "--yes")
    assert "Preview, not saved: Added the section Blitz." in rondel.out
    assert Path("e.json").read_bytes() == before


async def test_a_new_section_does_not_inherit_the_tick_of_a_removed_one(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss")
    for name in ("Blitz", "Rapid"):
        rondel("section", "add", "e.json", name)
    tick_the_last, remove_it, add_juniors = ("end", " "), ("d",), ("S", "a", "Juniors\n")
    async with desk_at("e.json") as desk:
        await desk.keys(*tick_the_last, *remove_it, *add_juniors, "escape")
        assert "✓" not in await desk.sees("[Overview]", "Juniors")


async def test_a_pasted_name_is_searched_for(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss")
    for name in ("Ada Lind", "Bo Ek"):
        rondel("add", "e.json", name)
    async with desk_at("e.json") as desk:
        await desk.keys("/")
        await desk.paste("Bo Ek\n")
        assert "Bo Ek" in await desk.cursor()


async def test_pasted_words_narrow_a_menu(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss")
    async with desk_at("e.json") as desk:
        await desk.keys(":")
        await desk.paste("Log tab")
        await desk.keys("enter")
        await desk.sees("[Log]")


async def test_a_player_who_is_added_with_the_fee_paid_pays_for_the_team_once(rondel):
    rondel("new", "e.json", "--preset", "team-swiss", "--set", "fee=100")
    async with desk_at("e.json") as desk:
        await desk.keys("a", "Oslo: Ada Lind$", "Bo Ek$")
        (team,) = desk.section.entrants
        assert owed(desk.event, team) == 0
        assert len(desk.event.payments) == 1
