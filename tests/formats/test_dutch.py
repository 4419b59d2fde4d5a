import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json
from msgspec.structs import replace

from domain.entries import players
from domain.model.facts.base import after
from domain.places.standings import standings
from domain.rounds import pairing
from store.imports import sheets
from store.trf import reader, writer
from tests.conftest import FULL
from tests.model import NOW, Model


def imported(text):
    return reader.read_trf(sheets.Source("test.trf", text), NOW.date(), 1).section


def checker(text, codes, swiss):
    """gacrux's ranks and values by starting number."""
    theirs = trf2json()
    theirs.parse_file(text, 0)
    tournament = theirs.get_tournament(1)
    options = {
        "tiebreak": ["PTS", *codes],
        "check": False,
        "swiss": swiss,
        "pre_determined": not swiss,
        "unrated": 1400,
    }
    found = tiebreak(tournament, -1, options).compute_tiebreaks(tournament, options)["competitors"]
    return {
        one["cid"]: (one["rank"], [value if value is None else float(value) for value in one["tiebreakScore"]])
        for one in found
    }


def agrees_with_the_checker(section, text, swiss=True):
    start = {number: at for at, number in enumerate(section.main.seeding, 1)}
    everything = "DE BH BH/C1 BH/M1 SB WIN BWG PS ARO TPR KS".split()
    for codes in (everything, everything[::-1], ["BH/C1", "BH", "SB", "DE", "WIN"], ["WIN", "DE", "KS"]):
        section.main.setup = replace(section.main.setup, tiebreaks=tuple(codes))
        ours = {
            start[r.number]: (r.rank, [r.values[code] for code in ("points", *codes)]) for r in standings(section).rows
        }
        assert ours == checker(text, codes, swiss)


def before_round(lines, round, rounds):
    """The file as it stood before a round was paired."""
    kept = []
    for line in (line for line in lines if line.startswith("001")):
        cells = [line[at : at + 10] for at in range(89, len(line), 10)]
        coming = [cell for cell in cells[round - 1 : round] if cell[-1] in "HZ"]
        points = sum({"=": 0.5, "H": 0.5}.get(cell[-1], cell[-1] in "1+UF") for cell in cells[: round - 1] + coming)
        kept.append(f"{line[:80]}{points:4.1f}{line[84:89]}{''.join(cells[: round - 1] + coming)}")
    top = next(line for line in lines if line.startswith("001") and line[96] in "wb")
    return "\n".join([*kept, f"XXR {rounds}", f"152 {top[96].upper()}"])


@pytest.mark.parametrize("part", range(4))
def test_every_round_of_the_reference_events_is_paired_as_in_the_file(cases, part):
    files = sorted((cases / "dutch").glob("*.trf"))
    assert len(files) == 40
    for path in files[part::4] if FULL else [path for path in files if path.stat().st_size < 6000][part::8]:
        text = path.read_text()
        whole = imported(text)
        for round in range(1, whole.main.paired + 1):
            section = imported(before_round(text.splitlines(), round, whole.main.paired))
            paired = after(section, pairing.pair(section).facts)
            assert {m.players for m in paired.main.round(round)} == {m.players for m in whole.main.round(round)}, (
                path.name,
                round,
            )


def test_the_reference_events_have_the_checkers_tie_breaks(cases):
    for path in (cases / "dutch").glob("*.trf"):
        section = imported(path.read_text())
        agrees_with_the_checker(section, f"{path.read_text()}\nXXR {section.main.paired}")


def simulated(preset, size, seed, **typed):
    lot = Random(seed)
    model = Model(preset, [{"rating": lot.choice([None, *range(1200, 2400, 97)])} for _ in range(size)], seed, **typed)
    while not pairing.is_played_out(model.section):
        if preset == "chess-swiss":
            number, round = lot.randint(1, size), model.stage.paired + 1
            booked = {**model.section.entrants[number].booked, round: lot.choice(["half", "full", "absent"])}
            model.do(players.edit, number, {"booked": ", ".join(f"{key} {kind}" for key, kind in booked.items())})
            if round == 3:
                model.add("Łate Entry", rating="1900")
                model.do(players.withdraw, number)
        model.pair()
        for match in model.ready():
            model.result(match, lot.choices(["1-0", "0-1", "½-½", "1-0f", "0-1f", "0-0f"], [8, 8, 6, 1, 1, 1])[0])
    return model.section


@pytest.mark.parametrize(
    ("preset", "size", "typed"),
    [
        ("chess-swiss", 17, {"rounds": 5}),
        ("chess-swiss", 24, {"rounds": 7, "baku": "yes"}),
        ("chess-swiss", 16, {"rounds": 5, "scoring": "3-1-0", "bye": 1}),
        ("chess-swiss", 15, {"rounds": 5, "bye": 0.5}),
        ("round-robin", 7, {}),
        ("round-robin", 8, {}),
        ("round-robin", 5, {"cycles": 2, "seeding": "lot"}),
    ],
)
def test_our_own_events_export_agree_with_gacrux_and_come_back_the_same(preset, size, typed, tmp_path):
    def told(section):
        games = {
            (m.round, section.name(m.first), section.name(m.second), m.result) for m in section.main.matches.values()
        }
        places = [
            (section.name(row.number), section.main.person(row.number).rating, row.card.points)
            for row in standings(section).rows
        ]
        return (
            games,
            sorted(places, key=str),
            section.main.setup.rounds,
            writer.trf_text(section).partition("192 ")[2][:24],
        )

    for seed in range(10 if FULL else 2):
        section = simulated(preset, size, seed, **typed)
        text = writer.trf_text(section)
        assert told(imported(text)) == told(section)
        agrees_with_the_checker(section, text, preset == "chess-swiss")
    (tmp_path / "out.trf").write_text(text)
    check = ["-c"] if preset == "chess-swiss" else ["-a"]
    said = subprocess.run([sys.executable, "-m", "gacrux.pairingchecker", "-i", "out.trf", *check], capture_output=True)
    assert json.loads(said.stdout)["status"] == {"code": 0, "info": [], "error": []}


def test_the_rules_example_of_unplayed_rounds(rondel):
    rondel.event("chess-swiss", list("ABCDE"), "--rounds", 3)
    for round, (bye, *games) in enumerate([("A", "BD", "CE"), ("D", "BA", "EC"), ("E", "BD", "AC")], 1):
        rondel("repair", "bye", "e.json", bye, "--round", round)
        for game in games:
            rondel("repair", "pair", "e.json", *game, "--round", round, "--yes")
        rondel.play()
    (row,) = (row for row in rondel.show("standings") if row["name"] == "A")
    assert (row["points"], row["tiebreaks"]["BH"], row["tiebreaks"]["SB"]) == (2, 5.5, 2.5)
    assert "Buchholz = 5½: bye 1½ [unplayed: at most a draw in every round], B 3, C 1." in rondel(
        "show", "e.json", "explain", "--player", "A"
    )
    assert "March 2026" in rondel("show", "e.json", "standings")


def test_starting_order_follows_rating_and_baku_splits_the_field(rondel):
    rondel.event("chess-swiss", [f"P{n},{1500 + n}" for n in range(1, 9)], "--rounds", 4, "--set", "first_colour=white")
    for baku, pairs in (("no", [(8, 4), (3, 7), (6, 2), (1, 5)]), ("yes", [(8, 6), (5, 7), (4, 2), (1, 3)])):
        rondel("set", "e.json", f"baku={baku}")
        rondel("pair", "e.json")
        assert [(match["first"], match["second"]) for match in rondel.show("pairings")] == pairs
        rondel("unpair", "e.json")


def test_with_no_legal_pairing_the_event_is_not_ended_unasked(rondel):
    rondel.event("chess-swiss", 2, "--rounds", 1)
    rondel("pair", "e.json")
    rondel.play()
    rondel("set", "e.json", "rounds=2")
    assert "pair it by hand, or finish" in rondel.refused("pair", "e.json", "--yes")
    assert "also meet in round 1" in rondel.refused("repair", "loose", "e.json", "--round", 2)
    rondel("repair", "loose", "e.json", "--round", 2, "--yes")
    assert rondel.show("pairings")[0]["first"] == rondel.show("pairings", "--round", 1)[0]["second"]


def test_clubmates_who_are_kept_apart_are_named_if_they_block_the_round(rondel):
    rondel.event("chess-swiss", list("ABCD"), "--rounds", 1, "--set", "keep_apart=club")
    for name in "ABC":
        rondel("edit", "e.json", name, "club=Harbour")
    assert "cannot be paired while A and C must not meet" in rondel.refused("pair", "e.json")


def test_the_card_answers_why_black_again(rondel):
    rondel.event("chess-swiss", list("ABCD"), "--rounds", 3)
    for round, games in enumerate([("CA", "DB"), ("BA", "DC")], 1):
        for game in games:
            rondel("repair", "pair", "e.json", *game, "--round", round)
        if round == 2:
            card = " ".join(rondel("show", "e.json", "card", "--player", "A").split())
        rondel.play()
    assert "made or changed this round by hand" in card
    assert "Colours so far: B B. Due White" in " ".join(rondel("show", "e.json", "card", "--player", "A").split())


def test_an_event_goes_on_in_the_same_way_after_export_and_import(rondel):
    rondel.event("chess-swiss", 13, "--rounds", 6)
    for _ in range(2):
        rondel("pair", "e.json")
        rondel.play()
    rondel("edit", "e.json", 3, "booked=3 half", "avoid=1")
    rondel("withdraw", "e.json", 5)
    assert "No FIDE id for" in rondel("export", "e.json", "out.trf")
    assert {"142 6", "XXR 6"} <= set(Path("out.trf").read_text().splitlines())
    rondel("import", "copy.json", "out.trf")
    for event in ("e.json", "copy.json"):
        rondel("pair", event)
    for report in ("pairings", "standings"):
        assert rondel.show(report, "--round", "all", event="copy.json") == rondel.show(report, "--round", "all")


@pytest.mark.parametrize(
    ("preset", "size", "played", "options"), [("chess-swiss", 17, 2, ["--set", "baku=yes"]), ("round-robin", 4, 0, [])]
)
def test_the_accelerated_group_and_an_unpaired_round_robin_survive_a_trf(rondel, preset, size, played, options):
    rondel.event(preset, size, *options)
    for _ in range(played):
        rondel("edit", "e.json", 1, "booked=1")
        rondel("pair", "e.json")
        rondel.play()
    rondel("export", "e.json", "out.trf")
    rondel("import", "copy.json", "out.trf")
    seats = []
    for event in ("e.json", "copy.json"):
        rondel("pair", event)
        seats.append(
            {(m["round"], m["first"], m["second"]) for m in rondel.show("pairings", "--round", "all", event=event)}
        )
    assert seats[0] == seats[1]
