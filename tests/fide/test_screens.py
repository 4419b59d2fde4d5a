"""The arbiter's paperwork, by keys alone."""

import threading
from pathlib import Path

from store.register import loading
from store.register.searching import folder, path_of
from tests.pilot import desk_at
from tests.store.register.test_register import TEXT, loaded, saved
from tests.store.trf.test_rating_report import weekend


async def test_a_list_is_loaded_and_a_few_letters_enter_a_player(rondel, golden, saturday):
    rondel("new", "e.json", "--preset", "chess-swiss", "--name", "Harbour Open", "--set", "federation=SWE")
    async with desk_at("e.json") as desk:
        await desk.keys("F", "l", f"{Path(saved('players.zip', TEXT)).absolute()}\n")
        await desk.sees("Loaded 7 players from players.zip as FIDE's combined list.")
        await desk.keys("a", "ing a\n", "9900022\n", "Dag Moe 1300\n", "åke")
        golden("register-at-the-desk.txt", await desk.sees("Lind, Ake"))
        await desk.keys("enter", "aas")
        assert "Aas, Ingrid" not in "".join(line for line in (await desk.screen()).splitlines() if "│" in line)
        people = [(one.name, one.rating, one.fide_id, one.k) for one in desk.event.people.values()]
    assert people == [
        ("Aas, Ingrid", 2105, "9900011", 20),
        ("Sadykov, Timur", 1987, "9900022", 20),
        ("Dag Moe", 1300, "", None),
        ("Lind, Ake", 1766, "9900044", 20),
    ]


async def test_a_load_shows_its_progress_and_can_be_cancelled(rondel, monkeypatch):
    loaded(rondel)
    before, go_on, ended = path_of("combined").read_bytes(), threading.Event(), threading.Event()
    blocks, read = loading.Loading._blocks, loading.Loading.read

    def held_after_two(self, file, size):
        for at, block in enumerate(blocks(self, file, size)):
            assert at < 2 or go_on.wait(20)
            yield block

    def noting_the_end(self):
        try:
            return read(self)
        finally:
            ended.set()

    monkeypatch.setattr(loading, "_BLOCK", len(TEXT) // 4)
    monkeypatch.setattr(loading.Loading, "_blocks", held_after_two)
    monkeypatch.setattr(loading.Loading, "read", noting_the_end)
    async with desk_at(".", "home") as desk:
        await desk.keys("F", str(Path(saved("new.txt", TEXT.replace("Aas", "Ask"))).absolute()))
        await desk.pilot.press("enter")
        await desk.sees("Loading: 7", "% read", "esc cancels")
        await desk.keys("escape")
        go_on.set()
        await desk.sees("Cancelled")
        assert ended.wait(20)
    assert list(folder().iterdir()) == [path_of("combined")]
    assert path_of("combined").read_bytes() == before


async def test_a_national_list_is_previewed_and_serves_a_team(rondel):
    rondel("new", "e.json", "--preset", "team-swiss")
    async with desk_at("e.json") as desk:
        table = Path(saved("norway.csv", "Name;Rating;National id\nMoe, Dag;1320;N2")).absolute()
        await desk.keys("F", "l", f"{table}\n")
        await desk.sees("Preview of norway.csv", "national id")
        await desk.keys("enter", "a", "Moss:\n", "dag\n\n")
        assert (desk.event.people[1].national_id, desk.event.teams[0].made_of) == ("N2", (1,))


async def test_a_fill_asks_about_namesakes(rondel):
    loaded(rondel)
    rondel.event("chess-swiss", ["Mette Bøe,", "Åke Lind,", "Dag Moe,"])
    async with desk_at("e.json") as desk:
        await desk.keys("F", "f")
        await desk.sees("Which is Åke Lind?", "▸ None of these")
        await desk.keys("end", "enter")
        await desk.sees("2 players would change.", "Not in the register: Dag Moe.", "Boee, Mette")
        await desk.keys("enter")
        assert [one.fide_id for one in desk.event.people.values()] == ["9900033", "9900044", ""]


async def test_the_check_goes_to_each_item_until_none_is_left(rondel):
    weekend(rondel)
    rondel("set", "e.json", "city=")
    rondel("edit", "e.json", "Timur", "born=")
    async with desk_at("e.json") as desk:
        await desk.keys("E")
        await desk.sees("would object to 2 things; F, c goes to each.")
        await desk.keys("F", "c", "enter", "Moss\n")
        await desk.sees("would object to 1 thing", "Timur Sadykov: no date of birth.")
        await desk.keys("enter", "1968\n")
        await desk.sees("nothing to object to")
        await desk.keys("F", "a")
        await desk.sees("the headers of 6 games")
        await desk.keys("F", "r")
        await desk.sees("FIDE standard rating changes", "Expected")


async def test_an_adjourned_game_and_a_penalty(rondel):
    rondel.event("chess-swiss", 4, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("n", "enter", "J1", "n")
        await desk.sees("Round 1, table 1 is adjourned")
        await desk.keys("enter", "p", "home", "J", "-1\n", "Phone\n", "s", "end")
        await desk.sees("has a penalty of 1 in round 2 (Phone)")
        await desk.keys("m", "left", "home", "1")
        await desk.sees("(was adjourned)")
