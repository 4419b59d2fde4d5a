"""What goes wrong in a hall, and the right outcome: one test for each situation."""

import datetime as dt
import json
from itertools import pairwise
from pathlib import Path

import pytest

from desk.event import EventDesk
from domain.rounds import results
from tests.pilot import desk_at

SWISSES = ["narde", "chess-swiss"]


def boards(rondel, *options):
    return {match["board"]: (match["first"], match["second"]) for match in rondel.show("pairings", *options)}


def playing(rondel, *options):
    return {number for two in boards(rondel, *options).values() for number in two if number}


@pytest.mark.parametrize("preset", [*SWISSES, "fairflex", "knockout"])
async def test_those_not_checked_in_are_listed_and_left_out_and_can_join_later(rondel, preset):
    rondel.event(preset, 40)
    async with desk_at("e.json") as desk:
        await desk.keys(" " * 36)
        await desk.sees("36 of 40 here")
        await desk.keys("nn")
        await desk.sees("Not checked in: Player 037, Player 038, Player 039 and Player 040")
        assert not desk.section.has_begun, "n is no yes to a question"
        await desk.keys("enter")
        assert {n for m in rondel.show("pairings") for n in (m["first"], m["second"])} - {None} == set(range(1, 37))
        assert len(rondel.show("standings")) == 36
        await desk.keys("p", "end", " ")
        if preset == "knockout":
            await desk.sees("Player 040 takes a bye line against", "Go ahead?")
            await desk.keys("enter")
        await desk.sees("Player 040 joins the event")
    if preset in SWISSES:
        rondel.play()
        rondel("pair", "e.json")
    assert any(40 in (match["first"], match["second"]) for match in rondel.show("pairings"))


async def test_a_few_letters_and_enter_check_a_player_in_or_enter_a_member(rondel):
    rondel("club", "init", ".")
    rondel("club", "add", ".", "Åke Lind", "--rating", 1234)
    rondel.event("narde", ["Mette Bøe", "Nino Beridze", "Omar Haddad"])
    async with desk_at("e.json") as desk:
        await desk.keys("h", "boe\n", "ake\n")
        await desk.sees("2 of 4 here")
    assert [(p["name"], p["rating"]) for p in rondel.show("players") if p["checked_in"]] == [
        ("Mette Bøe", None),
        ("Åke Lind", 1234),
    ]


async def test_two_entrants_who_share_a_name_are_told_apart(rondel):
    rondel("new", "e.json", "--preset", "narde", "--rounds", 1)
    async with desk_at("e.json") as desk:
        await desk.keys("a", "Ann Lee\n", "Ann Lee\n", "y", "enter", "n", "enter")
        for tab in "mpsc":
            await desk.keys(tab)
            await desk.sees("Ann Lee #1", "Ann Lee #2")
    assert "(number 1) or Ann Lee (number 2)" in rondel.refused("withdraw", "e.json", "ann")
    assert "Ann Lee #2" in rondel("show", "e.json", "by-name", "--format", "html")


@pytest.mark.parametrize("preset", SWISSES)
@pytest.mark.parametrize(("size", "byes"), [(11, [1]), (12, [])])
async def test_a_volunteer_gets_the_one_bye(rondel, preset, size, byes):
    rondel.event(preset, size)
    async with desk_at("e.json") as desk:
        await desk.keys("b", "b", "n", "enter")
    assert [first for first, second in boards(rondel).values() if second is None] == byes


async def test_round_3_can_be_booked_off_now(rondel):
    rondel.event("chess-swiss", 10, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("b", "right", "right", "h")
        await desk.sees("round 3 half")
    for round in (1, 2, 3):
        rondel("pair", "e.json")
        rondel.play()
        assert (1 in playing(rondel)) == (round < 3)
    assert rondel.show("card", "--player", 1)[2] == {
        "round": 3,
        "kind": "half",
        "opponent": None,
        "colour": None,
        "points": 0.5,
    }


@pytest.mark.parametrize("preset", [*SWISSES, "fairpair"])
def test_a_forbidden_pair_never_meets_and_is_named_if_it_must(rondel, preset):
    rondel.event(preset, ["Ida Dale", "Eva Dale", "Cy", "Di"], "--rounds", 2)
    rondel("edit", "e.json", "Ida", "avoid=Eva")
    rondel.play_out()
    assert all({m["first"], m["second"]} != {1, 2} for m in rondel.show("pairings", "--round", "all"))
    rondel.event(preset, ["Ida Dale", "Eva Dale"], "--rounds", 1, event="two.json")
    rondel("edit", "two.json", "Ida", "avoid=Eva")
    assert "Ida Dale and Eva Dale must not meet" in rondel.refused("pair", "two.json")
    rondel("edit", "two.json", "Eva", "avoid=")
    rondel("pair", "two.json")


@pytest.mark.parametrize("preset", [*SWISSES, "fairflex", "round-robin", "knockout"])
def test_a_player_keeps_their_fixed_table(rondel, preset):
    rondel.event(preset, 8, *([] if preset in ("round-robin", "knockout") else ["--rounds", 3]))
    rondel("edit", "e.json", 5, "table=20")
    rondel("pair", "e.json")
    assert {m["board"] for m in rondel.show("pairings", "--round", "all") if 5 in (m["first"], m["second"])} == {20}
    assert sorted(boards(rondel, "--round", 1)) == [1, 2, 3, 20]


def test_a_fixed_table_is_kept_free_while_its_player_waits_in_a_knockout(rondel):
    rondel.event("knockout", 3)
    rondel("edit", "e.json", 1, "table=1")
    rondel("draw", "e.json", 1, "-", 2, 3)
    assert [match["board"] for match in rondel.show("pairings") if match["state"] == "ready"] == [2]


def test_a_crosstable_tells_a_half_point_bye_from_a_full_one(rondel):
    rondel.event("chess-swiss", ["Ada,1900", "Bo,1800", "Cy,1700", "Di,1600"], "--rounds", 2)
    rondel("edit", "e.json", "Cy", "booked=1 half")
    rondel("edit", "e.json", "Di", "booked=1 full")
    rondel("pair", "e.json")
    rows = [line.split() for line in rondel("show", "e.json", "crosstable").splitlines()]
    assert [row[-2:] for name in ("Cy", "Di") for row in rows if name in row] == [["H", "½"], ["F", "1"]]


@pytest.mark.parametrize("preset", SWISSES)
@pytest.mark.parametrize(("size", "late"), [(11, 1), (10, 2), (10, 1), (11, 2)])
async def test_one_action_pairs_latecomers_and_no_other_table_moves(rondel, preset, size, late):
    rondel.event(preset, size)
    rondel("pair", "e.json")
    before = {board: two for board, two in boards(rondel).items() if two[1]}
    async with desk_at("e.json") as desk:
        await desk.keys("p", "a", *(f"Late {letter}\n" for letter in "AB"[:late]))
        await desk.sees("w on the Matches tab")
        await desk.keys("enter", "m", "w")
        if size % 2 == 0 and late % 2:
            await desk.sees("No opponent for")
            await desk.keys("1")
    assert before.items() <= boards(rondel).items()
    assert playing(rondel) == set(range(1, size + late + 1))
    assert sum(second is None for _, second in boards(rondel).values()) == (size + late) % 2


async def test_one_action_pairs_two_whose_opponents_are_absent(rondel):
    rondel.event("chess-swiss", 8)
    rondel("pair", "e.json")
    before = boards(rondel)
    async with desk_at("e.json") as desk:
        await desk.keys("f1", "down", "f0", "w", "y")
    now = boards(rondel)
    assert (set(now.pop(1)), now) == ({before[1][0], before[3][1]}, {2: before[2], 4: before[4]})


def test_a_player_who_joins_in_round_3_was_not_entered_before(rondel):
    rondel.event("chess-swiss", 9)
    for round in (1, 2, 3):
        if round == 3:
            rondel("add", "e.json", "Late")
        rondel("pair", "e.json")
        rondel.play()
    assert [row["kind"] for row in rondel.show("card", "--player", "Late")] == ["not entered", "not entered", "played"]


async def test_swapping_colours_keeps_the_winner(rondel):
    rondel.event("chess-swiss", 8)
    rondel("pair", "e.json")
    white, black = boards(rondel)[1]
    async with desk_at("e.json") as desk:
        await desk.keys("1", "up", "e", "c")
    assert [rondel.show("pairings")[0][key] for key in ("first", "second", "result")] == [black, white, "0-1"]


async def test_a_forced_pair_is_warned_of_and_allowed(rondel):
    rondel.event("chess-swiss", list("ABCDE"), "--rounds", 3)
    for round, games in enumerate([("AB", "CD"), ("AC", "BD")], 1):
        rondel("repair", "bye", "e.json", "E", "--round", round, "--yes")
        for game in games:
            rondel("repair", "pair", "e.json", *game, "--round", round)
        rondel.play()
    assert "E gets a second bye" in rondel.refused("repair", "bye", "e.json", "E", "--round", 3)
    rondel("repair", "pair", "e.json", "A", "E", "--round", 3, "--yes")
    async with desk_at("e.json") as desk:
        await desk.keys("e", "1", "B\n")
        await desk.sees("A and B also meet in round 1", "A gets White a third time running")
        await desk.keys("y")
    assert set(boards(rondel).values()) == {(1, 2), (5, None)}


async def test_a_no_show_is_forfeited_may_be_withdrawn_and_can_return(rondel):
    rondel.event("narde", 12)
    rondel("pair", "e.json")
    absent = boards(rondel)[1][1]
    async with desk_at("e.json") as desk:
        await desk.keys("f1")
        await desk.sees(f"x withdraws Player {absent:03}")
        await desk.keys("x", "11111", "n", "enter")
        assert absent not in playing(rondel)
        await desk.keys("11111", "p", f"/{absent}\n", "d", "b", "n", "enter")
        assert absent in playing(rondel)


async def test_slips_are_found_by_table_or_name_and_the_missing_ones_can_be_listed(rondel):
    rondel.event("narde", [*(f"P{n}" for n in range(59)), "Åke Bøe"])
    rondel("pair", "e.json")
    (own,) = (board for board, two in boards(rondel).items() if 60 in two)
    other = 21 if own != 21 else 22
    async with desk_at("e.json") as desk:
        await desk.keys(f"/{other}\n", "0", "/AKE BOE\n", "1", "/nobody\n", "1", "escape", "v")
        assert "Åke" not in await desk.sees("28 missing")
    assert {m["board"]: m["result"] for m in rondel.show("pairings") if m["result"]} == {other: "0-1", own: "1-0"}


async def test_an_old_result_is_corrected_and_published_pairings_stay(rondel):
    rondel.event("narde", 12)
    rondel("pair", "e.json")
    rondel.play()
    rondel("pair", "e.json")
    published, (was_winner, _) = boards(rondel), boards(rondel, "--round", 1)[1]
    async with desk_at("e.json") as desk:
        await desk.keys("left", "g0")
        await desk.sees("by mars (was 1-0)")
    assert boards(rondel) == published
    assert [rondel.show("standings")[-1][key] for key in ("player", "points")] == [was_winner, -1.5]


async def test_unpairing_round_1_puts_everyone_back_at_the_start(rondel):
    rondel.event("chess-swiss", 9)
    before = rondel.show("players"), rondel.show("standings")
    rondel("pair", "e.json")
    rondel.play()
    async with desk_at("e.json") as desk:
        await desk.keys("U")
        await desk.sees("drop its 4 results")
        await desk.keys("y")
    assert (rondel.show("players"), rondel.show("standings")) == before


@pytest.mark.parametrize("preset", [*SWISSES, "fairpair"])
def test_a_round_can_be_dropped_or_added(rondel, preset):
    rondel.event(preset, 11, "--rounds", 4)
    rondel("pair", "e.json")
    for rounds in (2, 3):
        rondel("set", "e.json", f"rounds={rounds}")
        rondel.play_out()
        rondel("reopen", "e.json")
        matches = rondel.show("pairings", "--round", "all")
        assert len({frozenset((m["first"], m["second"])) for m in matches}) == len(matches) == 6 * rounds
    rondel.refused("set", "e.json", "rounds=2")


async def test_two_desks_both_land_see_a_clash_and_undo_their_own(rondel):
    rondel.event("narde", 12)
    rondel("pair", "e.json")
    other = EventDesk.open(Path("e.json"), desk="other")
    async with desk_at("e.json") as desk:
        await desk.keys("1")
        other.act(lambda event: results.set_result(event.first, 2, "0-1g"))
        await desk.sees("Another desk: Table 2")
        assert " 2 " in await desk.cursor()
        await desk.keys("1")
        await desk.sees("Table 2 already has a result", "Change it to")
        await desk.keys("n", "z")
        assert [match["result"] for match in rondel.show("pairings")[:2]] == [None, "0-1g"]
        await desk.keys("z")
        await desk.sees("later work depends on it")


async def test_a_disputed_place_is_explained_term_by_term(rondel):
    rondel.event("chess-swiss", 14, "--rounds", 4)
    rondel.play_out()
    rows = rondel.show("standings")
    at = next(
        at
        for at, (a, b) in enumerate(pairwise(rows))
        if a["points"] == b["points"] and a["tiebreaks"]["BH/C1"] != b["tiebreaks"]["BH/C1"]
    )
    async with desk_at("e.json") as desk:
        await desk.keys(*["down"] * at, "enter")
        await desk.sees(
            f"{rows[at + 1]['name']} on Buchholz cut 1", f"Buchholz cut 1 = {rows[at]['tiebreaks']['BH/C1']}:", "cut)"
        )


def test_a_crosstables_opponent_numbers_are_its_own_rows(rondel):
    rondel.event("narde", 12, "--rounds", 3)
    rondel.play_out()
    table = rondel.show("crosstable")
    row = {line["player"]: line["row"] for line in table}
    assert [line["player"] for line in table] == [line["player"] for line in rondel.show("standings")]
    for match in rondel.show("pairings", "--round", "all"):
        assert table[row[match["first"]] - 1][f"round_{match['round']}"] == f"{row[match['second']]}+"


async def test_the_hall_display_pages_follows_and_survives_an_unreadable_file(rondel, monkeypatch):
    monkeypatch.setattr("tui.hall.display.PAGE_SECONDS", 0.3)
    rondel.event("narde", 120, "--name", "Friday Narde")
    rondel("pair", "e.json")
    async with desk_at("e.json", "hall", (160, 48)) as hall:
        screen = await hall.sees("Round 1: find your name")
        assert all(f"Player {number:03}" in screen for number in range(1, 121))
        whole = Path("e.json").read_bytes()
        Path("e.json").write_bytes(whole[:99])
        await hall.keys("1", "z", "n")
        hall.app.top.tick()
        assert "damaged" in hall.app.top.file.trouble
        await hall.sees("Player 120")
        Path("e.json").write_bytes(whole)
        rondel("announce", "e.json", "Lunch at [12]")
        rondel("clock", "e.json", "start")
        rondel.play()
        await hall.sees("Lunch at [12]", "██████", "Standings, after round 1")
        rondel("clock", "e.json", "pause")
        await hall.sees("Paused", "find your name")


async def test_in_a_knockout_the_hall_says_who_goes_to_which_table(rondel):
    rondel.event("knockout", list("ABC"))
    rondel("draw", "e.json", "A", "-", "B", "C")
    async with desk_at("e.json", "hall") as hall:
        await hall.sees("Find your name", "B 1 C", "C 1 B")


def test_a_complaint_is_flagged_and_an_upheld_one_moves_places_prizes_and_ratings(rondel):
    rondel("club", "init", ".")
    rondel.event("backgammon", ["Ann", "Bo"], "--rounds", 1, "--set", "pool=100", "--set", "prizes=100%")
    rondel("repair", "pair", "e.json", "Ann", "Bo")
    rondel.play_out()
    later = [f"{dt.datetime.now() + dt.timedelta(hours=hours):%Y-%m-%d %H:%M}" for hours in (23, 25)]
    rondel("complain", "e.json", "Bo", "They colluded", "--match", 1, "--received", later[0])
    said = rondel("complain", "e.json", "Ann", "--undated", "--received", later[1])
    assert "late, no date and time, no round and game and no description" in said
    assert "must be upheld or rejected" in rondel.refused("decide", "e.json", 1, "refused")
    rondel("decide", "e.json", 2, "refused")
    rondel("decide", "e.json", 1, "upheld", "--result", "0-1", "--reason", "Seen")
    assert [(c["late"], c["complete"], c["decision"]) for c in rondel.show("complaints")] == [
        (False, True, "upheld"),
        (True, False, "refused"),
    ]
    assert [(prize["name"], prize["amount"]) for prize in rondel.show("prizes")] == [("Bo", 100)]
    assert json.loads(Path("e.json").read_text())["rondel"]["1"]["stage"] == "closed"
    assert [(row["name"], row["experience"]) for row in rondel.json("club", "show", ".", "ratings")] == [
        ("Bo", 1),
        ("Ann", 1),
    ]
