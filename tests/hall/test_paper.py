"""Paper, judged by what is on it, how large, and where."""

import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from benchmarks.samples import name
from store import desktop
from store.served import serving
from tests import congress
from tests.conftest import FULL
from tests.pilot import desk_at
from tests.samples import KINDS, Sample
from web import address

LONG = "Maximiliana Wolfeschlegelsteinhausen de la Cruz y Montenegro"


def written(rondel, report, *options):
    """For each page, its texts: (text, type size, distance from the left and from the top as shares of the page)."""
    rondel("show", "e.json", report, *options, "-o", "out.pdf")
    pages = []
    for page in PdfReader("out.pdf").pages:
        pages.append([])

        def note(text, _, place, __, size, box=page.mediabox):
            if text.strip():
                pages[-1].append((text.strip(), size, place[4] / float(box.width), 1 - place[5] / float(box.height)))

        page.extract_text(visitor_text=note)
    return pages


def texts(path="out.pdf"):
    return [page.extract_text() for page in PdfReader(path).pages]


@pytest.mark.parametrize(("players", "least_size"), [(8, 20), (40, 14), (200, 13)])
def test_wall_sheets_fill_their_pages_in_large_type(rondel, players, least_size):
    rondel.event("narde", [name(number).rpartition(" ")[0] for number in range(players)], "--rounds", 3)
    rondel("pair", "e.json")
    for report in ("pairings", "by-name", "standings"):
        for page in written(rondel, report):
            names = [one for one in page if re.search("Aas|Sadykov|Bøe|Lind|Beridze|Haddad|Wrona|Dale", one[0])]
            assert min(size for _, size, _, _ in names) >= least_size
            assert max(down for *_, down in names) > 0.72


def test_chess_sheets_have_the_columns_that_players_know_and_only_the_terminal_has_ids(rondel):
    Sample(rondel, "chess-swiss").into_play()
    for report, headings, row in (
        ("pairings", "Table No. White Rtg Pts Result No. Black Rtg Pts", "1 WFM Ingrid Aas 2105"),
        ("standings", "Rank No. Name Fed Rtg Points", "1 WFM Ingrid Aas NOR 2105"),
        ("crosstable", "Name Fed Rtg R1 R2 Pts", "WFM Ingrid Aas NOR 2105"),
        ("starting-rank", "No. Name Fed Rtg", "2 Timur Sadykov KAZ 1987"),
    ):
        rondel("show", "e.json", report, "-o", "out.pdf")
        page = " ".join(texts()[0].split())
        assert headings in page and row in page
    assert "Match" in rondel("show", "e.json", "pairings")


def test_the_list_by_name_goes_by_surname_and_has_everyone(rondel):
    rondel.event("chess-swiss", ["Zoe Aas,2000", "Al Vik,1900", '"de Wit, Bo",1800', "Cy Moe,1700"], "--rounds", 2)
    rondel("edit", "e.json", "Cy", "booked=1 half")
    rondel("pair", "e.json")
    rows = [re.split("  +", line) for line in rondel("show", "e.json", "by-name").splitlines()[4:8]]
    assert [row[0] for row in rows] == ["Aas, Zoe", "de Wit, Bo", "Moe, Cy", "Vik, Al"]
    assert rows[2][1:] == ["bye", "half-point bye"]
    assert [row["name"] for row in rondel.show("by-name")] == ["Al Vik", "de Wit, Bo", "Zoe Aas"]


def test_a_bracket_has_whole_names_in_one_size_and_references_that_last(rondel):
    rondel.event("double-elimination", ["Al Ek", LONG, *(f"Player {letter}" for letter in "ABCDEF")])
    rondel("pair", "e.json")
    upper, lower = written(rondel, "bracket")
    sizes = {text: size for text, size, *_ in upper}
    assert sizes["Al Ek"] == sizes[LONG]
    references = re.findall("loser of ([A-Z]+)", " ".join(text for text, *_ in lower))
    assert len(references) == 7 and set(references) <= {word for text in sizes for word in text.split()}
    assert "table" not in "".join(texts())


def test_a_long_name_goes_on_in_a_second_line_and_is_never_cut(rondel):
    rondel.event("narde", [LONG, "Al Ek"], "--rounds", 1)
    rondel("pair", "e.json")
    for report in ("pairings", "standings", "slips", "name-cards"):
        rondel("show", "e.json", report, "-o", "out.pdf")
        assert LONG.replace(" ", "") in "".join(texts()[0].split())


def test_a_backgammon_slip_has_a_grid_and_names_section_round_and_table(rondel):
    congress.enter(rondel)
    rondel("section", "add", "e.json", "Gammon", "--preset", "backgammon", "--set", "rounds=1")
    for player in ("Ann Ek", "Bo Ny"):
        rondel("add", "e.json", player, "--section", "Gammon")
    rondel("pair", "e.json")
    rondel("show", "e.json", "slips", "--section", "Gammon", "-o", "out.pdf")
    slip = " ".join(texts()[0].split())
    assert slip.startswith("Table 5 Harbour Congress, Gammon · round 1")
    assert slip.count("1 2 3 4 5 6 7 8 9") == 2


@pytest.mark.parametrize("preset", KINDS if FULL else ["fairflex", "team-knockout"])
def test_the_rounds_paper_is_public_at_every_point_of_an_event(rondel, preset):
    sample = Sample(rondel, preset)
    for step, wanted in (
        # A jackpot starts by itself as soon as it is full.
        (lambda: None, "Pairings" if preset == "jackpot" else "Starting rank"),
        (sample.into_play, "by name"),
        (sample.to_the_close, "final"),
    ):
        step()
        paper = "".join(texts(rondel("print", "e.json").removeprefix("Wrote ").strip()))
        assert wanted in paper
        assert not re.search("hardship|not Omar|2012", paper)


async def test_one_key_makes_the_round_for_all_sections_and_one_more_prints_it(rondel, monkeypatch):
    congress.enter(rondel)
    rondel("pair", "e.json")
    for section in ("Open", "Minor"):
        congress.finish_round(rondel, section)
    rondel("pair", "e.json")
    sent = []

    def lp(command, **_):
        sent.append(command)
        return subprocess.CompletedProcess(command, len(sent) - 1, b"", b"lp: No default destination.\n")

    monkeypatch.setattr(desktop, "_printer", lambda: "lp")
    monkeypatch.setattr(desktop.subprocess, "run", lp)
    monkeypatch.setattr("os.startfile", lambda path, _: lp(["lp", path]), raising=False)
    with serving(Path("e.json").absolute(), address.notice("192.168.1.20", 8040, False)):
        async with desk_at("e.json", sections=["Minor"]) as desk:
            await desk.keys("V", "p")
            await desk.sees("to the printer.")
            await desk.keys("@", "p")
    pages = texts(sent[0][1])
    assert sent[1] == sent[0]
    assert [re.search("(?m)^.*(Pairings|Standings|Table).*?(?= 20[0-9][0-9]-|$)", page)[0] for page in pages] == [
        "Open: Pairings, round 2 of 2",
        "Open: Standings, after round 1",
        "Minor: Pairings, round 2 of 2",
        "Minor: Standings, after round 1",
        "Pairings by name, round 2",
        "Table 1 Harbour Congress, Open · round 2 ·",
    ]
    assert all("http://192.168.1.20:8040" in page for page in pages[:-1])


def test_a_system_without_a_printer_keeps_the_file_and_says_so(rondel, monkeypatch):
    monkeypatch.setattr(desktop, "_printer", lambda: None)
    monkeypatch.setattr(desktop.sys, "platform", "linux")
    with pytest.raises(desktop.Refusal, match="no lp or lpr"):
        desktop.send_to_printer(Path("e.pdf"))


def test_windows_opens_a_pdf_whose_program_cannot_be_told_to_print(monkeypatch):
    opened = []

    def start(path, verb="open"):
        if verb == "print":
            raise OSError(22, "No application is associated with the specified file for this operation")
        opened.append(path)

    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("os.startfile", start, raising=False)
    assert desktop.send_to_printer(Path("e.pdf")).endswith("press Ctrl+P there.")
    assert opened == [Path("e.pdf")]
