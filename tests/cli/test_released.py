"""A script written against release 1 keeps working. Never regenerate its answers; a later release may only add."""

import csv
import io
import json
import re
import shlex
from pathlib import Path

import pytest

from tests.samples import LIST

RELEASED = Path(__file__).parent / "released-1"
LINES = [line for line in (RELEASED / "script.txt").read_text("utf-8").splitlines() if line and line[0] != "#"]
LOG = "date,winner,loser,length\n01/02/2026,Ingrid Aas,Timur Sadykov,5\n03/02/2026,Ingrid Aas,Timur Sadykov,7\n"


def run_script(rondel):
    """Each line, with what a program could read from it."""
    Path("list.csv").write_text(LIST, encoding="utf-8")
    Path("log.csv").write_text(LOG)
    for line in LINES:
        status = rondel.status(*shlex.split(line.removeprefix("! ")))
        assert status == line.startswith("! "), f"{line}\n{rondel.err}"
        if "--format json" in line:
            yield line, json.loads(rondel.out)
        elif "--format csv" in line:
            yield line, list(csv.reader(io.StringIO(rondel.out)))
        elif re.match("[a-z_]+=", rondel.out):
            yield line, dict(setting.split("=", 1) for setting in rondel.out.splitlines())


def narrowed(answer, released):
    """The answer without the fields and trailing columns that were added since."""
    if isinstance(released, dict):
        return {key: narrowed(answer[key], value) for key, value in released.items()}
    if isinstance(released, list):
        return [narrowed(own, wanted) for own, wanted in zip(answer, released, strict=True)]
    return pytest.approx(answer) if isinstance(answer, float) else answer


@pytest.mark.usefixtures("saturday")
def test_the_script_gives_what_it_gave(rondel):
    answers = json.loads((RELEASED / "answers.json").read_text("utf-8"))
    for (line, answer), (asked, released) in zip(run_script(rondel), answers, strict=True):
        assert line == asked
        if "--format csv" in line:
            answer = [row[: len(released[0])] for row in answer]
        if " page " in line:
            # The page is for the internet, where the sample's children have no surnames.
            short = {"Mette Bøe": "Mette B.", "Solveig Berg": "Solveig B.", "Ole Wik": "Ole W."}
            released = [row | {"name": short.get(row["name"], row["name"])} for row in released]
        assert narrowed(answer, released) == released, line


def test_the_script_uses_every_released_command_flag_and_setting():
    offered = json.loads((RELEASED / "offered.json").read_text())
    for command, flags in offered["commands"].items():
        uses = [shlex.split(line) for line in LINES if line.removeprefix("! ").startswith(command)]
        assert uses, command
        assert not [flag for flag in flags if not any(flag in words for words in uses)], command
    script = "\n".join(LINES)
    assert not [key for key in offered["settings"] if f" {key}=" not in script]
    assert not [preset for preset in offered["presets"] if f"--preset {preset} " not in script]
