import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from cli.main import rondel as root
from domain.formats.presets import PRESETS
from tests.terminal import ROOT, Terminal
from tui import keys

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/reference/commands.md",
        "docs/sections.md",
        "docs/stages.md",
        "docs/doubles.md",
        "docs/fide.md",
    ],
)
def test_the_examples_run(rondel, page):
    lines = re.search("```console\n(.*?)```", text(page), re.S)[1].splitlines()
    assert len(lines) > 3
    for line in lines:
        rondel(*shlex.split(line)[1:])


run_by_start = pytest.mark.skipif(Path(sys.prefix) != ROOT / ".venv", reason="needs the .venv that start.py makes")


@run_by_start
def test_the_set_up_lets_rondel_run_from_any_folder():
    done = subprocess.run([sys.executable, "-I", "-m", "cli", "--version"], capture_output=True)
    assert done.stdout.startswith(b"rondel 3."), done.stderr


@run_by_start
@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
def test_the_readmes_first_command_starts_the_demo():
    _, script, *arguments = shlex.split(re.search("```sh\n(.*)", text("README.md"))[1], comments=True)
    with Terminal(*arguments, command=[sys.executable, ROOT / script]) as terminal:
        terminal.wait_for("Friday Narde", 120)
        terminal.send("\r1")
        terminal.wait_for("7/11 in")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


def test_the_key_list_is_up_to_date():
    assert text("docs/reference/keys.md") == keys.manual() + "\n"


def test_no_key_hides_another():
    for screen, tabs in {
        "Event": ["Overview", "Players", "Matches", "Standings and crosstable", "Bracket", "Fixtures"],
        "Club": ["Members", "Ratings", "Club matches", "Series"],
    }.items():
        for tab in tabs:
            bound = [key for scope in (tab, screen, "Everywhere") for one in keys.KEYS[scope] for key in one.keys]
            assert len(bound) == len({*bound} - {"j", "k", "="})


def leaves(command, words=()):
    if not isinstance(command, click.Group):
        return [words]
    context = click.Context(command)
    return [
        leaf
        for name in command.list_commands(context)
        for leaf in leaves(command.get_command(context, name), (*words, name))
    ]


def test_every_command_is_documented_and_takes_yes(rondel):
    for words in leaves(root):
        assert f"`rondel {' '.join(words)}" in text("docs/reference/commands.md")
        assert "--yes" in rondel(*words, "--help")
    assert all(f"`{preset}`" in text("README.md") for preset in PRESETS)
    assert rondel("--version").startswith("rondel 3.")
    assert [rondel.status(*words) for words in (["novel"], ["result", "e.json", "1"], ["new", "e.json"])] == [2, 2, 2]


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text(page)):
            assert (page.parent / target).exists(), target
            headings = re.findall("(?m)^#+ (.*)", text(page.parent / target)) if anchor else []
            assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]
