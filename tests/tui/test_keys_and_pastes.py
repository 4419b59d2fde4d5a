"""Keys must do what the organiser meant, on any keyboard and terminal."""

import sys

import pytest
from textual._xterm_parser import XTermParser
from textual.events import Key

from tests.pilot import desk_at
from tests.terminal import Terminal
from tui.pastes import UNMARKED, PasteGuard

in_a_terminal = pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX terminal, as Linux has it")

#: Shift, AltGr, Caps Lock, Num Lock, Control with Shift held, and the zero of the Windows console.
MODIFIERS = ["\x1b[57441;2u", "\x1b[57453u", "\x1b[57358;65u", "\x1b[57360;129u", "\x1b[57442;6u", "\x00"]


@in_a_terminal
def test_a_modifier_alone_is_no_key(rondel):
    rondel.event("narde", 2 * len(MODIFIERS), "--rounds", 3)
    rondel("pair", "e.json")
    with Terminal("open", "e.json") as terminal:
        terminal.wait_for("? help")
        for done, modifier in enumerate(MODIFIERS, 1):
            terminal.send("\x1b[102;;102u", modifier, "\x1b[38;2;49u")
            terminal.wait_for(f"{done}/{len(MODIFIERS)} in")
    assert {match["result"] for match in rondel.show("pairings")} == {"1-0f"}


@in_a_terminal
def test_the_paste_guard_does_not_rest_on_the_posix_decoder(rondel):
    rondel.event("narde", 12)
    rondel("pair", "e.json")
    without = "import tui.inside_textual as t; t.decode_leniently = lambda _: None; import cli.__main__ as m; m.start()"
    with Terminal("open", "e.json", command=[sys.executable, "-c", without]) as terminal:
        terminal.wait_for("? help")
        terminal.send("1650 Ada Lind\r1505 Bo Ek")
        terminal.wait_for("Pasted text goes into")
    assert {match["result"] for match in rondel.show("pairings")} == {None}


def sifted(*reads):
    """What reaches the app, with an arrow key at the end to let go of whatever is held."""
    guard, parser = PasteGuard(), XTermParser()
    messages = [message for read in (*reads, "\x1b[B") for message in guard.sift(parser.feed(read))]
    return [message.character if isinstance(message, Key) else message.text for message in messages[:-1]]


@pytest.mark.parametrize(
    "reads",
    [
        ["1650 Ada Lind\r1505 Bo Ek"],
        ["1650 Ada Lind\r"],
        ["1650 Ad", "a Lind\r15", "05 Bo Ek"],
        ["1650 \0Ada \0Lind\r1505 \0Bo \0Ek"],
        ["1\t1650\tAda Lind\r"],
        ["Ulf Ek 1505\r"],
        ["LIND Ada 1650\rEK Bo 1505"],
        ['"Lind, Ada",1650\r"Ek, Bo",1505'],
        ["name,rating\rAda Lind,1650"],
        ["Анна Орлова 1650\r"],
    ],
)
def test_a_list_that_comes_as_keys_is_one_paste(reads):
    assert sifted(*reads) == [UNMARKED + "".join(reads).replace("\0", "")]


@pytest.mark.parametrize("keys", ["1050", "g1f0", "/12\r1", "n\r", "Atea at four\r", "aAda Lind\rBo Ek\r"])
def test_a_burst_of_commands_stays_keys(keys):
    assert sifted(keys) == list(keys)


def test_a_marked_paste_in_pieces_is_left_alone():
    assert sifted("\x1b[200~x", "1650 Ada Lind\r1505 Bo", "\x1b[201~") == ["x1650 Ada Lind\r1505 Bo"]


@pytest.mark.parametrize(("keys", "round"), [("3", 3), ("12", 12), ("25", 25), ("263", 3)])
async def test_the_round_of_a_bye_can_be_typed(rondel, keys, round):
    rondel.event("chess-swiss", 30, "--rounds", 25)
    async with desk_at("e.json") as desk:
        await desk.keys("b", keys)
        await desk.sees(f"[{round}]")
        await desk.keys("h")
        assert desk.section.entrants[1].booked == {round: "half"}


async def test_a_round_that_cannot_be_booked_books_no_other(rondel):
    rondel.event("chess-swiss", 10)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys("pb8h")
        await desk.sees("Round 8 is not on offer; choose 1 to 7.")
        assert desk.section.entrants[1].booked == {}


@pytest.mark.parametrize(("key", "points"), [("0", 0), ("5", 0.5), ("1", 1), ("escape", 0)])
async def test_a_lone_latecomers_points_are_chosen(rondel, key, points):
    rondel.event("chess-swiss", 8, "--rounds", 3)
    rondel("pair", "e.json")
    rondel("add", "e.json", "Late")
    async with desk_at("e.json") as desk:
        await desk.keys("w")
        await desk.sees("No opponent for Late in round 1")
        await desk.keys(key)
    assert {row["name"]: row["points"] for row in rondel.show("standings")}["Late"] == points


async def test_the_strip_shows_no_bye_that_is_still_to_come(rondel):
    rondel.event("fairflex", 7)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        for _ in range(3):
            strip = (await desk.screen()).splitlines()[-5:-3]
            assert all("Player" in line and "bye" not in line for line in strip)
            await desk.keys("down")


async def test_the_home_screen_tells_a_stop_from_a_close(rondel):
    rondel.event("narde", 4, "--rounds", 2)
    rondel("pair", "e.json")
    rondel.play()
    rondel("close", "e.json", "--emergency", "--yes")
    async with desk_at(".", "home") as desk:
        assert "closed" not in await desk.sees("stopped")
