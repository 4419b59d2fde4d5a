"""Helper mode reaches nothing but finding, checking in, entering results and undoing those."""

from pathlib import Path
from random import Random

import pytest

from desk import table
from desk.action import Action
from domain.basics.refusal import Refusal
from tests.conftest import FULL
from tests.pilot import NAMED, desk_at
from tests.samples import Sample
from tui.event.helper import HelperScreen
from tui.keys import KEYS

HELPERS_ACTIONS = {"rounds.result", "rounds.through", "entries.check_in"}
EVERY_KEY = sorted({key for keys in KEYS.values() for one in keys for key in one.keys if len(key) == 1})


def a_day_with_money(rondel, preset):
    sample = Sample(rondel, preset)
    rondel("set", "e.json", "fee=777")
    rondel("section", "add", "e.json", "Side", "--preset", "narde")
    rondel("add", "e.json", "Pia Sand", "--section", "Side")
    rondel("pair", "e.json", "--section", "Main", "--yes")
    return sample


@pytest.fixture
def actions_run(monkeypatch):
    ran, change, ids = set(), Action.change, {action.run: id for id, action in table.every_action().items()}

    def recorded(action, *arguments):
        ran.add(ids[action.run])
        return change(action, *arguments)

    monkeypatch.setattr(Action, "change", recorded)
    return ran


@pytest.mark.parametrize("preset", ["chess-swiss", "cup-evening", "keizer", "team-swiss"])
async def test_no_key_menu_or_palette_leads_a_helper_to_another_action(rondel, actions_run, monkeypatch, preset):
    monkeypatch.setattr(HelperScreen, "do_quit", lambda _: None)
    monkeypatch.setattr("os.fsync", lambda _: None)
    a_day_with_money(rondel, preset)
    files, lot = {path for path in Path().rglob("*") if "backups" not in path.parts}, Random(preset)
    actions_run.clear()
    async with desk_at("e.json", "helper") as desk:
        organisers = desk.app.top.file.journal.facts()

        async def try_out(*keys):
            await desk.keys(*keys)
            page = desk.app.top.draw(80, 24, None) + (desk.app.dialog.draw(76, 20) if desk.app.dialog else [])
            assert "777" not in str(page) and "hardship" not in str(page)
            assert [type(screen) for screen in desk.app.stack] == [HelperScreen]
            while desk.app.dialog:
                await desk.keys("escape")

        for tab in "Opmsc":
            for key in EVERY_KEY:
                await try_out(tab, key, "enter")
            await desk.keys(tab)
            for at in range(len(desk.app.top.offered())):
                await try_out(tab, ":", *["down"] * at, "enter")
            await desk.paste("New Player\nAnother One\n")
        for _ in range(600 if FULL else 40):
            await try_out("*", *lot.choices([*EVERY_KEY, "down", "up", "right", "enter"], k=3))
            await try_out(*lot.choices([*EVERY_KEY, *sorted(NAMED)], k=4))
        await desk.keys("O", "home", "enter", "m", "1")
        for _ in range(len(desk.app.top.file.journal.standing)):
            await try_out("z")
        assert desk.app.top.file.journal.facts() == organisers
    assert {"entries.check_in"} < actions_run <= HELPERS_ACTIONS
    assert {path for path in Path().rglob("*") if "backups" not in path.parts} == files


def test_the_table_of_actions_gives_a_helper_just_these():
    assert {id for id, action in table.every_action().items() if action.for_helpers} == HELPERS_ACTIONS


async def test_an_action_that_is_not_a_helpers_is_refused_whatever_leads_to_it(rondel):
    a_day_with_money(rondel, "narde")
    async with desk_at("e.json", "helper") as desk:
        for id in table.every_action().keys() - HELPERS_ACTIONS:
            with pytest.raises(Refusal, match="for the organiser"):
                desk.app.top.perform(id)


async def test_the_organiser_lends_the_desk_and_takes_it_back(rondel):
    rondel.event("knockout", ["Ada", "Bo", "Cy", "Di"])
    rondel("draw", "e.json", "ada", "bo", "cy", "di")
    async with desk_at("e.json") as desk:
        await desk.keys("11", "&", "z")
        await desk.sees("Helper", "You have nothing of your own to undo.")
        await desk.keys("1", "/bo\n", "0")
        await desk.sees("the organiser must correct this one")
        await desk.keys("U")
        await desk.sees("That is for the organiser")
        await desk.keys("&", "enter", "x\n")
        await desk.sees("Type the word organiser")
        await desk.keys("organiser\n", "z")
        assert "Helper" not in await desk.sees("Undid: Main final: Ada beat Cy")
