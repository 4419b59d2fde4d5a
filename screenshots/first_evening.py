"""The pictures of docs/first-evening.md, taken by pressing that page's keys in an empty club."""

import subprocess
import tempfile
from pathlib import Path

from tests.terminal import RONDEL, Terminal

ESC = "\x1b"
PLAYERS = ["Ada Lind", "Omar Haddad", "Ingrid Aas", "Timur Sadykov", "Eva Novak", "Per Hansen", "Mina Park"]
#: The page names who meets whom, so the lots must fall the same way every time.
SEED = 12906355


def take(folder, picture):
    with tempfile.TemporaryDirectory() as club, Terminal("--club", club) as terminal:

        def press(*keys, until):
            for key in keys:
                terminal.send(key)
                terminal.settle(0.3)
            terminal.wait_for(until)

        def save(name):
            terminal.settle(0.4)
            terminal.lines()
            picture(terminal.screen).save(folder / f"first-{name}.png", optimize=True)

        terminal.wait_for("No events yet")
        press("n", "down", "enter", "Friday Backgammon", "down", "down", "3", until="Friday Backgammon")
        save("set-up")
        press("enter", until="Add players")
        press(*(key for name in PLAYERS for key in (name, "enter")), "enter", until="n pair round 1")
        (event,) = Path(club).glob("*friday*.json")
        subprocess.run([*RONDEL, "set", event, f"seed={SEED}"], check=True, capture_output=True)
        terminal.settle(1)

        press("n", until="Ada Lind has the bye")
        save("preview")
        press("enter", "a", "Jonas Berg", "enter", "enter", "w", until="Jonas Berg v Ada Lind")
        press("5-2", "enter", "0", until="Ingrid Aas beat Eva Novak")
        save("results")
        press("1", "z", until="Undid")
        press("0", "1", until="All results are in")
        press("up", "1", until="(was 0-1)")

        press("n", "enter", *"1011", "s", until="Ahead of Ingrid Aas on Buchholz")
        save("standings")
        press("n", "enter", *"1101", "n", until="Close the event")
        press("y", until="Rating changes")
        save("closed")
        press(ESC, "P", until="Places explained")
        save("print")
        press("enter", until="standings-final.pdf")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0, terminal.text
