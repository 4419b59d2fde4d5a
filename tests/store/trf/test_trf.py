import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.basics.refusal import Refusal
from store.imports import sheets
from store.trf import reader
from tests.model import NOW


def line(number, name, points, *cells, width=33):
    return (
        f"001 {number:4} m    {name:{width}} {2000 - number} NOR {9000 + number:11} 1990/01/02 {points:>4} {number:4}  "
        + "  ".join(cells)
    )


CLEAN = [
    "012 Høstturnering",
    "042 2026/09/24",
    "XXR 5",
    line(1, "Bøe, Åse", "2.0", "   3 w 1", "   2 b 1"),
    line(2, "Lind, Åke", "1.0", "0000 - U", "   1 w 0"),
    line(3, "Dale, Per", "0.5", "   1 b 0", "0000 - H"),
]
TEXT = "\n".join(CLEAN)


def summary(rondel, data):
    Path("in.trf").write_bytes(data)
    Path("e.json").unlink(missing_ok=True)
    rondel("import", "e.json", "in.trf")
    games = [(m["round"], m["first"], m["second"], m["result"]) for m in rondel.show("pairings", "--round", "all")]
    return [(row["player"], row["name"], row["points"]) for row in rondel.show("standings")], games


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        TEXT.encode("latin-1"),
        TEXT.encode("utf-16"),
        TEXT.replace("Åse  ", "Åse").replace("Åke ", "Åke").encode(),
        TEXT.replace("0000 - ", "       ").encode(),
        TEXT.replace("0000 - H", "     -  ").encode(),
        TEXT.replace("0000 - U", "0000 - +").encode(),
        TEXT.replace(" w ", " W ").replace("2026/09/24", "Sep 24, 2026").replace(" 2.0", " 2,0").encode(),
        f"### notes\n{'1234567890' * 9}\nDDD SSSS sTTT\n{TEXT}\nNOR    1    A Bøe".encode(),
    ],
)
def test_however_a_trf_is_written_it_reads_the_same(rondel, data):
    assert summary(rondel, data) == (
        [(1, "Bøe, Åse", 2), (2, "Lind, Åke", 1), (3, "Dale, Per", 0.5)],
        [(1, 1, 3, "1-0"), (1, 2, None, "bye"), (2, 2, 1, "0-1")],
    )
    assert {"date=2026-09-24", "rounds=5"} <= set(rondel("set", "e.json").split())


def test_forfeits_without_a_colour_and_a_round_without_results(rondel):
    text = TEXT.replace("3 w 1", "3 - +").replace("1 b 0", "1 - -").replace("2 b 1", "2 b  ").replace("1 w 0", "1 w  ")
    assert summary(rondel, text.replace(" 2.0", " 1.0").encode())[1] == [
        (1, 1, 3, "1-0f"),
        (1, 2, None, "bye"),
        (2, 2, 1, None),
    ]
    rondel("result", "e.json", 3, "½-½")
    rondel("add", "e.json", "Late")
    assert "Paired round 3: 2 tables" in rondel("pair", "e.json")


def test_the_scoring_is_found_from_the_totals(rondel):
    text = TEXT.replace(" 1.0", " 3.0").replace(" 2.0", " 6.0").replace(" 0.5", " 1.0")
    assert [points for _, _, points in summary(rondel, text.encode())[0]] == [6, 3, 1]


def test_a_total_that_does_not_add_up_is_named_by_line(rondel):
    Path("in.trf").write_text(TEXT.replace(" 2.0", " 1.5"), encoding="utf-8")
    assert "Line 4: the total is 1.5, but the results add up to 2." in rondel("import", "e.json", "in.trf")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (TEXT + "\n013 Oslo                               1    2", "not a game between two teams"),
        (TEXT.replace("   1 b 0", "   2 b 0"), "Line 4: round 1 names opponent 3"),
        (TEXT.replace("   1 b 0", "   1 w 0"), "Line 4: both players have the same colour"),
        (TEXT.replace("   1 b 0", "   1 b 1"), "does not fit the opponent's on line 6"),
        (TEXT.replace("   1 b 0", "   1 b #"), "Line 6"),
        (TEXT + "\n" + CLEAN[-1], "Line 7: starting number 3 is used twice"),
        ("012 Empty", "no player lines"),
    ],
)
def test_a_broken_trf_is_refused_and_leaves_no_event(rondel, text, why):
    Path("in.trf").write_text(text, encoding="utf-8")
    assert why in rondel.refused("import", "e.json", "in.trf")
    assert not Path("e.json").exists()


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(TEXT)), st.integers(0, 12), st.binary(max_size=3) | st.sampled_from([b"9", b" ", b"-"])
        ),
        max_size=4,
    )
)
def test_a_damaged_trf_is_read_whole_or_refused_by_line(edits):
    data = TEXT.encode()
    for at, cut, new in edits:
        data = data[:at] + new + data[at + cut :]
    try:
        imported = reader.read_trf(sheets.decode(data, "in.trf"), NOW.date(), 1)
    except Refusal as refusal:
        assert re.search("Line [0-9]|no player lines|plans [0-9]+ rounds", str(refusal))
    else:
        assert len(imported.section.entrants) == len(re.findall(rb"(?m)^\s*001 ", data))
        assert not any("NOR" in name for name in imported.section.event.names.values())


def test_real_files_import_with_their_totals_and_survive_a_round_trip(rondel, cases):
    expected = json.loads((cases / "expected.json").read_text())
    for path in (cases / "trf").iterdir():
        rondel("import", f"{path.stem}.json", path)
        rondel("export", f"{path.stem}.json", "out.trf")
        rondel("import", f"{path.stem}-again.json", "out.trf")
        totals = expected[f"trf/{path.name}"]["points"]
        if "round-in-play" in path.name:
            totals[7] += 1  # the bye of the unfinished round, which the file has not yet counted
        for report in ("players", "pairings", "standings"):
            rows = rondel.show(report, "--round", "all", event=f"{path.stem}.json")
            assert rondel.show(report, "--round", "all", event=f"{path.stem}-again.json") == rows, path.name
        assert [row["points"] for row in sorted(rows, key=lambda row: row["player"])] == totals, path.name
