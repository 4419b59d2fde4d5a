"""The desk for someone who knows no keys: the menu, the first help screen, the presets and the set-up."""

import re

import click
import pytest

from cli.main import rondel as root
from desk.setup import creating
from domain.criteria import OWN_TIEBREAKS, fide, known
from domain.criteria.offered import described
from domain.formats.presets import PRESETS
from tests.pilot import desk_at
from tui.setup.forms import form_for_all

SEVEN = [f"{name},{2100 - 100 * at}" for at, name in enumerate(["Ada", "Bo", "Cy", "Di", "Eva", "Finn", "Gro"])]
FEW_KEYS = {"up", "down", "left", "right", "enter", "escape", "1", "0", "5", "n", "*"}


class WithFewKeys:
    """An organiser who presses only the arrows, Enter, Escape, the result keys, n and the menu key."""

    def __init__(self, desk):
        self.desk = desk

    async def press(self, *keys):
        assert set(keys) <= FEW_KEYS
        await self.desk.keys(*keys)

    def _marked(self):
        app = self.desk.app
        lines = app.dialog.draw(76, 20) if app.dialog else app.top.draw(80, 24, None)
        return next(text for text in ("".join(piece for piece, _ in line) for line in lines) if "▸" in text)

    async def go_to(self, words):
        """Moves to the line with these words, by what the screen shows."""
        for key in ["down"] * 45 + ["up"] * 45:
            if words in self._marked():
                return
            await self.press(key)
        raise AssertionError(f"no line has {words!r}:\n{await self.desk.screen()}")

    async def choose(self, *path):
        for words in path:
            await self.go_to(words)
            await self.press("enter")

    async def menu(self, *path):
        await self.press("*")
        await self.choose(*path)

    async def on(self, row, *path):
        await self.go_to(row)
        await self.menu(*path)

    async def adds(self, name):
        """A new name is the one thing that has to be typed."""
        await self.menu("Add players")
        await self.desk.keys(name)
        await self.press("enter", "escape")


async def test_all_of_at_the_desk_takes_only_the_arrows_the_result_keys_n_and_the_menu(rondel):
    rondel.event("chess-swiss", SEVEN, "--rounds", 5, "--set", "first_colour=white")
    async with desk_at("e.json") as desk:
        organiser = WithFewKeys(desk)
        # A queue, in which Gro never checks in.
        for name in ("Ada", "Bo", "Cy", "Di", "Eva", "Finn"):
            await organiser.on(name, "Check in")
        # "I can't play round 3".
        await organiser.on("Finn", "Book a bye")
        await organiser.press("right", "right")
        await organiser.choose("Half-point bye")
        await desk.sees("Finn: booked rounds 3 half")
        # Two must not meet, and someone needs table 5.
        await organiser.on("Ada", "Edit")
        await organiser.go_to("Must not meet")
        await organiser.press("right")
        await organiser.go_to("Bo")
        await organiser.press("right", "enter")
        await organiser.go_to("Fixed table")
        await organiser.press(*["right"] * 5, "enter")
        await desk.sees("Ada: must not meet Bo and fixed table 5")
        await organiser.press("n")
        await desk.sees("Gro")
        await organiser.press("enter")
        await desk.sees("round 1 of 5")
        # A latecomer with nobody to meet, and then the one who never checked in.
        await organiser.adds("Hal Berg")
        await organiser.menu("The whole round", "Pair latecomers", "Half-point bye")
        await desk.sees("Hal Berg has a half-point bye in round 1")
        await organiser.menu("Go to", "Players")
        await organiser.on("Gro", "Check in")
        await organiser.menu("Go to", "Matches")
        await organiser.menu("The whole round", "Pair latecomers")
        await desk.sees("Round 1:", "at table")
        assert desk.section.main.match_of(7, 1).opponent(7) == 8
        # Wrong colours, and the wrong table.
        await organiser.on("Gro", "Repair", "Swap colours")
        await desk.sees("has White")
        await organiser.on("Gro", "Repair", "Move to another table")
        await organiser.press("right", "enter")
        await desk.sees("Moved")
        # Two no-shows, of whom one is withdrawn; their opponents then meet.
        await organiser.on("Cy", "Won by forfeit")
        await organiser.press("1")
        await organiser.on("Eva", "Won by forfeit")
        await organiser.press("1")
        await organiser.menu("Withdraw whoever just forfeited")
        await organiser.menu("The whole round", "Pair latecomers")
        await organiser.press("enter")
        await desk.sees("is out")
        await organiser.menu("Go to", "Players")
        await organiser.on("withdrew", "Bring back", "Is back")
        assert all(entrant.active for entrant in desk.section.entrants.values())
        # Slips in any order, with only what is missing in view.
        await organiser.menu("Go to", "Matches")
        await organiser.menu("This list", "only the missing")
        for name, result in (("Gro", "5"), ("Ada", "1"), ("Cy", "0")):
            await organiser.go_to(name)
            await organiser.press(result)
        await desk.sees("All results are in")
        await organiser.menu("This list", "only the missing")
        # A wrong result in an earlier round, and a round that should not have been paired.
        await organiser.press("n", "enter", "left")
        await organiser.go_to("Ada")
        await organiser.press("0")
        await desk.sees("Di beat Ada (was 1-0)")
        await organiser.menu("The whole round", "Unpair")
        await desk.sees("round 1 of 5")
        # Running late.
        await organiser.menu("The event", "set-up")
        await organiser.go_to("Rounds")
        await organiser.press("left", "enter")
        await desk.sees("round 1 of 4")
        # A place is disputed.
        await organiser.menu("Go to", "Standings")
        await organiser.on("Di", "Explain the place")
        await desk.sees("Buchholz")


async def test_a_weighty_question_takes_an_arrow_before_enter(rondel):
    rondel.event("narde", 2, "--rounds", 1)
    rondel.play_out()
    async with desk_at("e.json") as desk:
        await desk.keys("n", "enter")
        assert desk.section.closing
        await desk.keys("left", "enter")
        assert not desk.section.closing


async def test_the_menu_has_only_what_applies_and_takes_each_actions_own_key(rondel):
    rondel.event("chess-swiss", SEVEN[:4], "--rounds", 3, "--set", "first_colour=white")
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys("*")
        menu = await desk.sees("Table 1: Ada v Cy", "1 Ada won 0 Cy won 5 A draw")
        assert not re.search("Clear|Unpair|Pair round|Redo", menu)
        await desk.keys("1", "*", "escape", "up", "*")
        assert "Hold it" not in await desk.sees("Clear the result")
        await desk.keys("e")
        assert "Unpair" not in await desk.sees("Repair table 1")
        await desk.keys("escape", "*", "s")
        await desk.sees("[Standings]")
    assert [match["result"] for match in rondel.show("pairings")] == ["1-0", None]


@pytest.mark.parametrize("preset", PRESETS)
async def test_the_first_help_screen_has_a_whole_round_in_twelve_keys_and_fits(rondel, preset):
    rondel("new", "e.json", "--preset", preset)
    async with desk_at("e.json") as desk:
        keys = [key for step in desk.app.top.first_steps().steps for key in step.keys.split()]
        assert {"a", "n", "V", "/", "1", "0", "z", "*"} <= set(keys) and len(keys) <= 12
        await desk.keys("?")
        await desk.sees("Running a round", "Now: add the players.", "To correct one", "* The menu")
        await desk.keys("?")
        await desk.sees("All the keys")


async def test_a_chess_club_is_offered_chess_and_the_other_game_is_one_row_away(rondel):
    rondel("new", "a.json", "--preset", "keizer")
    async with desk_at(".", "home") as desk:
        await desk.keys("n")
        assert "Narde" not in await desk.sees("▸ Keizer", "Chess Swiss", "Team knockout", "Backgammon…")
        await desk.keys("end", "enter")
        assert "Cup evening" not in await desk.sees("Narde", "Knockout With or without a consolation")
        await WithFewKeys(desk).choose("Knockout", "lose their first match")
        await desk.sees("New event: Cup evening")
        await desk.keys("escape", "n", "cup f\n")
        await desk.sees("New event: Cup final")


async def test_a_club_plays_what_its_events_are_of_unless_it_is_set(rondel):
    rondel("club", "init", ".")
    rondel("new", "a.json", "--preset", "chess-swiss")
    assert "Ratings, chess" in rondel("club", "show", ".", "ratings")
    rondel("club", "add", ".", "Ada Lind", "--rating", 1700)
    assert rondel.json("club", "show", ".", "ratings", "--game", "chess")[0]["rating"] == 1700
    async with desk_at(".", "home") as desk:
        await desk.keys("c")
        await desk.sees("chess, Elo")
        await desk.keys("o")
        await desk.fill_in({"The club plays": "both"})
        await desk.sees("g backgammon")
        await desk.keys("escape", "n")
        await desk.sees("Narde", "More chess…")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_set_up_has_at_most_four_pages_and_opens_on_a_handful_of_settings(preset):
    form = form_for_all("", creating.from_preset(preset).draft)
    assert len(form.pages) <= 4
    assert form.page == "Usual" and len(form._listed()) <= 10


async def test_a_setting_appears_when_another_makes_it_matter(rondel):
    rondel.event("knockout", 4)
    async with desk_at("e.json") as desk:
        await desk.keys("o")
        assert "Consolation to" not in await desk.sees("Main draw to")
        await desk.field("Consolation")
        await desk.keys("right")
        await desk.fill_in({"Consolation to": "3"})
        await desk.sees("Set-up: consolation first-match and consolation to 3.")


async def test_tie_breaks_are_chosen_from_a_list_and_put_in_order(rondel):
    rondel.event("round-robin", 4)
    async with desk_at("e.json") as desk:
        await desk.keys("o")
        await desk.field("Tie-breaks")
        await desk.keys("right")
        assert "Buchholz" not in await desk.sees("1. Direct encounter", "The results between the tied players")
        await desk.keys(" ", "down", "left", "escape")
        await desk.sees("DE, WIN, SB, KS")
        await desk.keys("right", " ", "down", "left")
        await WithFewKeys(desk).go_to("Wins with Black")
        await desk.keys(" ", "left", "enter", "enter")
    assert desk.section.main.setup.tiebreaks == ("SB", "WIN", "BWG", "KS")


async def test_a_first_name_enters_the_player_of_another_section_and_no_second_person(rondel):
    rondel.event("knockout", ["Erik Eng", "Bo Ek"])
    rondel("section", "add", "e.json", "Jackpots", "--preset", "jackpot")
    async with desk_at("e.json", sections=["Jackpots"]) as desk:
        await desk.keys("a", "Erik\n", "?\n")
        assert (len(desk.event.people), list(desk.section.entrants)) == (2, [1])


def test_every_tie_break_has_its_sentence():
    for code in (*OWN_TIEBREAKS, *fide.KINDS, "BH/C3"):
        assert known(code) and described(code).sentence.endswith(".")


def test_the_commands_are_grouped_by_task_with_the_everyday_ones_first(rondel):
    text = rondel("--help").partition("Every day:")[2]
    listed = re.findall("(?m)^  ([a-z0-9-]+) ", text)
    assert listed[:3] == ["demo", "open", "new"]
    assert sorted(listed) == sorted(root.list_commands(click.Context(root)))
    assert max(map(len, text.splitlines())) <= 80
