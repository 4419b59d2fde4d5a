import csv
import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader
from rich.cells import cell_len

from desk import demo
from reports.catalogue import EVENT_REPORTS
from reports.club.catalogue import CLUB_REPORTS
from tests.pilot import desk_at

AWKWARD = ["Ann [NOR]", "Berg [/]", "<b>Bo</b>", "=1+1", "Red\x1b[31m", "王小明"]
SHOWN = [name.replace("\x1b", "") for name in AWKWARD]


@pytest.fixture
def awkward(rondel):
    rondel("new", "e.json", "--preset", "fairflex", "--rounds", 2, "--name", "[b]<i>Open")
    for name in AWKWARD:
        rondel("add", "e.json", name, "--rating", 1500)
    rondel("pair", "e.json")
    return rondel


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


async def test_awkward_names_stay_text_and_aligned_on_screen(awkward):
    async with desk_at("e.json") as desk:
        for tab in "mscp":
            await desk.keys(tab)
            screen = await desk.sees(*SHOWN, "[b]<i>Open")
        assert len({cell_len(line.partition("1500")[0]) for line in screen.splitlines() if "1500" in line}) == 1


def test_awkward_names_stay_text_in_every_format(awkward):
    text = awkward("show", "e.json", "players")
    assert "\x1b" not in text
    assert len({cell_len(line.partition("1500")[0]) for line in text.splitlines() if "1500" in line}) == 1
    html = awkward("show", "e.json", "page", "--format", "html")
    assert "&lt;b&gt;Bo&lt;/b&gt;" in html
    assert not re.search("<b>|<i>|\x1b|<script|https?:|src=|<link", html)
    rows = list(csv.DictReader(io.StringIO(awkward("show", "e.json", "players", "--format", "csv"))))
    assert [row["name"] for row in rows] == [name.replace("=", "'=") for name in SHOWN]
    awkward("show", "e.json", "players", "-o", "list.pdf")
    assert "<b>Bo</b>" in pages("list.pdf")[0]


def test_an_exported_entry_list_imports_as_the_same_players(awkward):
    awkward("show", "e.json", "players", "-o", "out.csv")
    awkward("new", "copy.json", "--preset", "fairflex")
    awkward("import", "copy.json", "out.csv")
    assert awkward.show("players", event="copy.json") == [row | {"now": ""} for row in awkward.show("players")]


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_each_player_gets_a_page_that_prints_their_alphabet(rondel, paper, size):
    names = ["Åke Bøe", "Łucja Żółć", "Дарья Орлова"]
    rondel.event("fairflex", [f"{name},1500,1,yes" for name in names], "--rounds", 3)
    rondel("pair", "e.json")
    assert (
        rondel("show", "e.json", "forms", "-o", "forms.pdf", "--paper", paper)
        == f"Wrote {Path('forms.pdf').absolute()}\n"
    )
    assert tuple(round(side) for side in PdfReader("forms.pdf").pages[0].mediabox[2:]) == size
    assert len(pages("forms.pdf")) == 3
    for page in pages("forms.pdf"):
        assert all(part in page for part in (*names, "½", "3+2", "White places the queen", "you sit out"))


def test_a_share_is_printed_whole_in_its_box(rondel):
    rondel.event("fairflex", ["Ann,1500,1", "Bo,1400,1"], "--rounds", 1)
    rondel("pair", "e.json")
    rondel("form", "e.json", "Ann", "1=1555")
    rondel("show", "e.json", "forms", "-o", "forms.pdf")
    assert "0.625" in pages("forms.pdf")[0]


@pytest.mark.parametrize("report", ["players", "pairings", "by-name", "slips", "standings", "crosstable"])
def test_every_sheet_carries_event_round_and_time(rondel, report):
    rondel.event("narde", 120, "--name", "Friday Narde")
    rondel("pair", "e.json")
    rondel("show", "e.json", report, "-o", "out.pdf")
    assert len(pages("out.pdf")) > 1
    # A slip has the day of play, and any other sheet the time that it was printed.
    time = "" if report == "slips" else " [0-9:]{5}"
    assert all(re.search(rf"Friday Narde(\n.*| · )round 1.*\s20[0-9-]{{8}}{time}", page) for page in pages("out.pdf"))
    assert len(set(re.findall("Player [0-9]+", "".join(pages("out.pdf"))))) == 120


def test_a_large_bracket_prints_in_sections_with_everyone_in_it(rondel):
    rondel.event("knockout", 100)
    rondel("pair", "e.json")
    rondel("show", "e.json", "bracket", "-o", "out.pdf")
    assert len(pages("out.pdf")) == 5
    assert len(set(re.findall("Player [0-9]+", "".join(pages("out.pdf"))))) == 100


def test_every_report_of_the_demo_renders_in_every_format(rondel, tmp_path):
    demo.build(tmp_path)
    commands = [
        ("show", path, report, "--player", 1) for path in tmp_path.glob("2*.json") for report in [*EVENT_REPORTS, "log"]
    ]
    commands += [("club", "show", ".", report, "--line", 1) for report in {*CLUB_REPORTS, "log"} - {"head-to-head"}]
    refused = set()
    for command in commands:
        for format, start in {"pdf": "%PDF", "html": "<!doctype", "text": "", "csv": "", "json": "["}.items():
            if rondel.status(*command, "--format", format):
                refused.add(command[2])
            else:
                assert rondel.out.startswith(start)
    for_teams, for_chess = (
        {"team-pairings", "teams", "team-standings", "boards"},
        {"fide-changes", "fide-working", "norms"},
    )
    assert refused == {"forms", "bracket", "eligible", "why", "chances"} | for_teams | for_chess


async def test_the_web_page_is_rewritten_on_every_change_and_never_over_another_file(rondel):
    rondel.event("narde", ["Ann", "Bo"], "--rounds", 1, "--set", "page=live.html")
    assert "Ann" in Path("live.html").read_text(encoding="utf-8")
    async with desk_at("e.json") as desk:
        await desk.keys("n", "enter", "g1")
    assert "+1.5" in Path("live.html").read_text(encoding="utf-8")
    Path("index.html").write_text("the club's own")
    assert "some other file" in rondel("set", "e.json", "page=index.html")
    assert Path("index.html").read_text() == "the club's own"
