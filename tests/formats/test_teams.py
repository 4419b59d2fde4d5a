"""Team events against the reference cases, gacrux's checkers, and random play."""

import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from gacrux.gacruxexeptions import GacruxInvariantError
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json
from msgspec.structs import replace

from domain.basics.refusal import Refusal
from domain.criteria import fide
from domain.entries import players
from domain.formats import format_of
from domain.hall.calls import boards_now
from domain.model import team_results
from domain.model.facts.base import after
from domain.model.people import shown_number
from domain.places.standings import standings
from domain.rounds import pairing, results
from domain.setup import editing
from domain.teams import line_ups, rosters
from store.imports import sheets
from store.trf import reader, writer
from tests.conftest import FULL
from tests.model import NOW, Model


def imported(text):
    return reader.read_trf(sheets.Source("test.trf", text), NOW.date(), 1)


def generated(cases):
    files = sorted((cases / "teams" / "generated").glob("*.trf"))
    assert len(files) == 15
    return [(file.read_text(), json.loads(file.with_suffix(".json").read_text())) for file in files]


def ranked_by(section, codes):
    section.main.setup = replace(section.main.setup, tiebreaks=tuple(codes))
    return {shown_number(row.number): row for row in standings(section).rows}


def before_round(text, round):
    """The players' later games are cut off, and every other record is left as it is."""
    return "\n".join(line[: 79 + 10 * round] if line.startswith("001") else line for line in text.splitlines())


def test_every_round_of_the_reference_events_is_paired_as_in_the_file(cases):
    for text, expected in generated(cases):
        for round, wanted in enumerate(expected["rounds"], 1):
            section = imported(before_round(text, round)).section
            matches = after(section, pairing.pair(section).facts).main.round(round)
            pairs = [[*map(shown_number, match.players)] for match in matches if not match.is_bye]
            in_file = [match[:2] for match in wanted["matches"]]
            # A league's tables are in the order of FIDE's Berger tables, which the cases do not keep.
            if "ROUNDROBIN" in expected["system"]:
                pairs, in_file = sorted(pairs), sorted(in_file)
            assert pairs == in_file, (expected["system"], round)


def test_the_reference_events_have_their_scores_values_and_ranks(cases):
    for text, expected in generated(cases):
        found = imported(text)
        assert [note for note in found.notes if not re.search("[Rr]ecord (152|192|212)", note)] == []
        for round, wanted in enumerate(expected["rounds"], 1):
            played = [match for match in found.section.main.round(round) if not match.is_bye]
            scores = [
                [*map(shown_number, one.players), *(n / 2 for n in team_results.half_points(one))] for one in played
            ]
            assert sorted(scores) == sorted(match[:4] for match in wanted["matches"])
        ranks = {shown_number(row.number): row.rank for row in standings(found.section).rows}
        codes = expected["columns"][2:]
        rows = ranked_by(found.section, codes)
        for team, rank, *values in expected["teams"]:
            assert [ranks[team], *(rows[team].values[code] for code in codes)] == pytest.approx(
                [rank, *values], abs=0.006
            )


def test_fides_exercise_under_the_2026_rules(cases):
    expected = json.loads((cases / "teams" / "tec-exercise.json").read_text())
    section = imported((cases / "teams" / "tec-exercise.trf").read_text()).section
    for code, values in expected["computed_2026"].items():
        rows = ranked_by(section, [code])
        assert [rows[team].values[code] for team in sorted(rows)] == pytest.approx(values, abs=0.006), code
    for code, ranks in expected["computed_ranks"].items():
        rows = ranked_by(section, [code])
        assert [rows[team].rank for team in sorted(rows)] == ranks, code


def test_a_real_event_has_its_ranks_and_points(rondel, cases):
    expected = json.loads((cases / "teams" / "real-swiss-manager.json").read_text())
    rondel("import", "e.json", cases / "teams" / "real-swiss-manager.trf")
    rows = [[row["team"], row["rank"], row["match_points"], row["game_points"]] for row in rondel.show("standings")]
    assert sorted(rows) == [team[:4] for team in expected["teams"]]


def test_fides_sample_imports_and_says_what_is_not_applied(rondel, cases):
    said = rondel("import", "e.json", cases / "teams" / "fide-sample-all-records.trf")
    assert "Imported 50 teams and 14 rounds" in said
    assert "does not apply acceleration (250) or special points (299)" in said
    assert len(rondel.show("players")) == 249


def random_event(seed):
    """With rests, empty boards, forfeited boards and matches, booked rounds, a latecomer's gap and a withdrawal."""
    lot = Random(seed)
    size, boards = lot.randint(6, 11), lot.choice([2, 4, 4, 5])
    rows = [
        {"name": f"Åse {team}-{place}", "team": f"Læg {team}", "rating": lot.randint(1400, 2300)}
        for team in range(1, size + 1)
        for place in range(boards + lot.randint(0, 2))
    ]
    is_swiss = seed % 4 > 0
    typed = {"rounds": 4, "primary": lot.choice(["MP", "MP", "GP"])} if is_swiss else {}
    model = Model("team-swiss" if is_swiss else "team-round-robin", rows, seed, boards=boards, **typed)
    teams = list(model.section.entrants)
    if is_swiss:
        model.do(players.edit, lot.choice(teams), {"booked": lot.choice(["1", "2 half", "3", "4"])})
    for round in range(1, 5 if is_swiss else 2):
        model.pair()
        for match in model.ready():
            roster = list(model.event.people[match.first].made_of)
            if lot.random() < 0.4:
                fielded = lot.sample([*roster, None], boards)
                model.do(line_ups.set_line_up, match.first, fielded, match.round)
            if lot.random() < 0.08 and all(
                all(board.players) and len(board.players) == 2
                for board in boards_now(model.section).values()
                if board.of_teams.match == match.id
            ):
                model.result(match, lot.choice(["1-0f", "0-1f"]))
        for board in [board for board in boards_now(model.section).values() if not board.done]:
            model.do(results.set_result, board.id, lot.choice(["1-0", "0-1", "½-½"] * 4 + ["1-0f", "0-0f"]))
        if round == 2 and lot.random() < 0.3:
            model.do(players.withdraw, lot.choice(teams))
    return model.section, is_swiss


def checker(text, codes, is_swiss, rounds):
    theirs = trf2json()
    theirs.parse_file(text, 0)
    assert theirs.get_status() == 0
    tournament = theirs.get_tournament(1)
    options = {"tiebreak": ["PTS", *codes], "check": False, "swiss": is_swiss, "pre_determined": not is_swiss}
    return tiebreak(tournament, rounds, options).compute_tiebreaks(tournament, options)["competitors"]


def as_people_see_it(section):
    name = section.name
    boards = [
        (one.round, one.of_teams.number, name(one.first), name(one.second), one.result)
        for one in boards_now(section).values()
    ]
    table = [(row.rank, name(row.number), row.card.points, row.values) for row in standings(section).rows]
    return sorted(boards), sorted(table, key=lambda row: row[:2])


@pytest.mark.parametrize("seed", range(300 if FULL else 12))
def test_a_random_event_ranks_as_gacrux_does_and_comes_back_from_its_export(seed):
    section, is_swiss = random_event(seed)
    text, start = writer.trf_text(section), section.main.seeding
    assert as_people_see_it(imported(text).section) == as_people_see_it(section)
    sums = ["MPVGP", "EMMSB", "EMGSB/C1", "EGMSB", "EGGSB/C1", *(["BH:MP", "BH:GP/C1", "SSSC"] if is_swiss else [])]
    for codes in (sums, ["EDE"], ["EDEBT"], ["EDEBB"], ["EDET"], ["EDEB"], ["MPVGP", "BC", "TBR"], ["MPVGP", "BBE"]):
        rows = ranked_by(section, codes)
        for theirs in checker(text, codes, is_swiss, section.main.paired):
            own = rows[shown_number(start[theirs["cid"] - 1])]
            assert own.rank == theirs["rank"], codes
            if codes is sums:
                values = [own.values[code] for code in ("points", *codes)]
                assert values == pytest.approx([*map(float, theirs["tiebreakScore"])], abs=0.006)


@pytest.mark.parametrize("checker", ["pairingchecker", "tiebreakchecker"])
def test_gacruxs_checkers_accept_an_export(checker):
    section, _ = random_event(1)
    Path("e.trf").write_text(writer.trf_text(section))
    command = [
        sys.executable,
        "-m",
        f"gacrux.{checker}",
        "-i",
        "e.trf",
        "-c",
        "-dT",
        *(["-s"] if "tie" in checker else []),
    ]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Check: True" in said
    assert "Check: False" not in said


def test_every_team_tiebreak_explains_itself(cases):
    section = imported((cases / "teams" / "tec-exercise.trf").read_text()).section
    first = next(iter(section.entrants))
    for code in (code for code, kind in fide.KINDS.items() if kind.for_teams):
        ranked_by(section, [code])
        assert len(standings(section).explain(first)) > 1, code
    ranked_by(section, ["EMGSB/C1", "SSSC"])
    assert standings(section).explain(first)[1:] == [
        "Opponents' MP × GP made cut 1 = 129: (Team 8 17½ cut), Team 4 15, "
        "Team 7 21 [their missed last rounds count as draws], Team 2 25, Team 5 15, "
        "forfeit 28 [unplayed: at most the opponent's score], Team 3 25.",
        "Score and strength of schedule = 37.83: 17.5 GP + Buchholz 61 ÷ 3.",
    ]


def test_a_bare_score_cannot_be_exported():
    model = Model("team-swiss", [{"team": f"T{at // 4}"} for at in range(8)])
    model.pair()
    model.result(model.ready()[0], "3-1")
    with pytest.raises(Refusal, match=r"boards of T. v T. in round 1 are not known"):
        writer.trf_text(model.section)


def league_of_three(b_against_c, tiebreaks):
    """A and B draw with each other. Each then beats C: A on all boards but the first, B as given."""
    model = Model("team-round-robin", [{"team": team} for team in "AAAABBBBCCCC"], tiebreaks=tiebreaks)
    model.pair()
    for match in [match for match in model.stage.matches.values() if not match.is_bye]:
        names = "".join(map(model.section.name, match.players))
        boards = {"AB": "½,½,½,½", "AC": "0,1,1,1", "BC": b_against_c}["".join(sorted(names))]
        model.result(match, boards if names[0] < names[1] else boards.translate(str.maketrans("01", "10")))
    return [(model.section.name(row.number), row.rank, row.values["BC"]) for row in standings(model.section).rows[:2]]


def test_the_board_count_applies_only_between_teams_with_equal_game_points():
    assert league_of_three("1,1,1,0", "BC, MPVGP") == [("B", 1, 11), ("A", 2, 14)]
    assert league_of_three("1,1,½,0", "BC, MPVGP") == [("A", 1, None), ("B", 2, None)]
    assert league_of_three("1,1,½,0", "BC") == [("A", 1, None), ("B", 1, None)]


def test_sssc_takes_the_events_own_divisor_as_gacrux_does():
    section, _ = random_event(1)
    rows = ranked_by(section, ["SSSC/K7"])
    for theirs in checker(writer.trf_text(section), ["SSSC/K7"], True, section.main.paired):
        own = rows[shown_number(section.main.seeding[theirs["cid"] - 1])]
        assert own.values["SSSC/K7"] == float(theirs["tiebreakScore"][1])


def seeds(model):
    model.pair()
    return [(model.section.name(team), model.section.person(team).rating) for team in model.stage.seeding]


def test_an_unrated_player_never_lifts_a_team_above_rated_ones():
    ratings = {"A": [600, None, None, None], "B": [1150, 1170, 1180, 1200], "C": [None] * 4, "D": [600] * 4}
    rows = [{"team": team, "rating": rating} for team, own in ratings.items() for rating in own]
    assert seeds(Model("team-swiss", rows, rounds=3)) == [("B", 1175), ("D", 600), ("A", 600), ("C", None)]


def test_a_teams_rating_follows_the_lowest_rating_and_the_set_up():
    rows = [{"team": "A", "rating": 2000}, {"team": "A"}, {"team": "B", "rating": 1500}, {"team": "B", "rating": 1600}]
    model = Model("team-round-robin", rows, boards=2)
    first = next(iter(model.section.entrants))
    assert model.section.person(first).rating == 1700
    model.do(rosters.edit, 3, {"rating": "1000"})
    assert model.section.person(first).rating == 1500
    model.do(editing.change_setup, {"unrated": "800"})
    assert model.section.person(first).rating == 1400


@pytest.mark.parametrize("preset", ["chess-swiss", "team-swiss"])
def test_a_fault_in_the_pairing_engine_is_a_refusal(monkeypatch, preset):
    def broken(*_):
        raise GacruxInvariantError("a bracket was lost")

    model = Model(preset, [{"team": f"T{at // 4}"} if "team" in preset else {} for at in range(16)], rounds=3)
    for pairer in ("pairingdutch.pairing_dutch", "pairingfideteam.pairing_fideteam"):
        monkeypatch.setattr(f"gacrux.{pairer}.compute_pairing", broken)
    for pair in (model.pair, lambda: format_of(model.stage).check(model.stage, 1, None)):
        with pytest.raises(Refusal, match=r"fault of its own in round 1 \(a bracket was lost\); pair or check"):
            pair()
