"""A key lands only where the organiser saw it going, however a result is written and however fast."""

from pathlib import Path
from random import Random

import pytest

from tests.conftest import FULL
from tests.pilot import desk_at

#: The ways to type a result, and the result that each means.
CHESS = {
    **dict.fromkeys(["1", "1-0", "1:0", "1–0", "1.0-0.0"], "1-0"),
    **dict.fromkeys(["0", "0-1", "0:1"], "0-1"),
    **dict.fromkeys(["5", "½", "½-½", "1/2-1/2", "0.5", "0,5", "0.5-0.5", "0,5-0,5", "5-5"], "½-½"),
    "1-0f": "1-0f",
    "0-1f": "0-1f",
    "0-0f": "0-0f",
    "½-0p": "½-0p",
    "1-0u": "1-0u",
    "\n0-1\n": "0-1",
}
NARDE = {"1": "1-0", "0": "0-1", "1-0": "1-0", "0-1": "0-1", "1-0g": "1-0g", "0-1g": "0-1g", "0-1f": "0-1f"}
TO_5 = {"1": "1-0", "0": "0-1", **{text: text for text in "1-0 0-1 1-5 0-5 5-0 5-1 3-5 8-4 12-3 0-12 1-0f".split()}}
# In a match to 11, a bare 1 before a score would be its first digit, so only written results are mixed.
TO_11 = {text: text for text in "1-0 0-1 11-0 11-1 11-5 11-10 10-11 0-11 1-11 5-11 15-9 0-1f".split()}
TWO_GAMES = {"10": "1,0", "55": "½,½", "1,0": "1,0", "½,1": "½,1", "0,5": "0,½", "1,0.5": "1,½", "1-0,0-1": "1,0"}
ON_TIME = {**TO_5, "3-2y": "3-2t", **{text: text for text in "3-2t 2-4t 1-0t 0-1t 0-3t 1-2t".split()}}
LONG_ON_TIME = TO_11 | {text: text for text in "10-8t 0-10t 1-10t 10-0t 10-1t 9-10t 1-0t".split()}
LEGS = {
    **{key: CHESS[key] for key in ("1", "0", "5", "1-0", "0-1", "½-½", "0.5", "0,5", "0-1f")},
    **{text: text for text in "2-0,0-1 1-0,0-1 0-1,1-0 1-0,1-0 0-1,0-2 0-2,2-0".split()},
    "1:0, 0:2": "1-0,0-2",
}
WITH_A_CUBE = "0-4,3-0 4-0,0-1 6-0,0-2 0-12,3-0 0-16,1-0 1-0,0-12 1-0,12-0 128-0,0-1 1-0,0-192 8-0,0-64"
# With a cube, a bare 1 before 2-0,0-1 would be the same keys as 12-0,0-1, about which the desk asks.
LEGS_AND_CUBE = {text: meant for text, meant in LEGS.items() if text != "1"} | {t: t for t in WITH_A_CUBE.split()}
EVENTS = {
    "on time": ("backgammon", [], ON_TIME),
    "to 11, on time": ("backgammon", ["--set", "length=11"], LONG_ON_TIME),
    "legs": ("duplicate-narde", [], LEGS),
    "legs and cube": ("duplicate-backgammon", [], LEGS_AND_CUBE),
    "chess": ("chess-swiss", [], CHESS),
    "narde": ("narde", [], NARDE),
    "to 5": ("backgammon", [], TO_5),
    "to 11": ("backgammon", ["--set", "length=11"], TO_11),
    "two games": ("chess-swiss", ["--set", "games=2"], TWO_GAMES),
}


def results(rondel, *options):
    return [match["result"] for match in rondel.show("pairings", *options)]


def paired(rondel, preset="chess-swiss", players=8, *options):
    rondel.event(preset, players, *options)
    rondel("pair", "e.json", "--yes")


async def at_any_speed(desk, lot, keys):
    while keys:
        burst = lot.choice([1, 2, 3, len(keys)])
        await desk.keys(*keys[:burst])
        keys = keys[burst:]


@pytest.mark.parametrize("seed", range(40 if FULL else 3))
@pytest.mark.parametrize("kind", EVENTS)
async def test_results_in_any_written_form_between_corrections_and_searches_are_those_meant(rondel, kind, seed):
    (preset, options, forms), lot = EVENTS[kind], Random(f"{kind}/{seed}")
    paired(rondel, preset, 24, "--rounds", 3, *options)
    rondel.play("0-0f")
    rondel("pair", "e.json")
    meant = {(1, board): "0-0f" for board in range(1, 13)} | {(2, board): None for board in range(1, 13)}

    def typed(round, board):
        text = lot.choice(list(forms))
        meant[round, board] = forms[text]
        return text

    async with desk_at("e.json") as desk:
        while missing := [board for (round, board), result in meant.items() if result is None]:
            round, board = lot.choice([place for place, result in meant.items() if result])
            if lot.random() < 0.4:
                # Two swapped slips: one board is corrected, and then the one below it.
                boards = [one for one in (board, board + 1) if meant.get((round, one))]
                keys = ["left"] * (round == 1) + ["home"] + ["down"] * (board - 1)
                for one in boards:
                    keys += ["end", "home", *["down"] * (one - 1)] if lot.random() < 0.2 else ["down"] * (one > board)
                    keys += typed(round, one)
                keys += ["right"] * (round == 1)
            else:
                # A search, and then a burst down the open boards.
                first = lot.randrange(len(missing))
                keys = ["home", *f"/{missing[first]}\n"]
                for one in (missing[first:] + missing[:first])[: lot.randint(1, 5)]:
                    text = typed(2, one)
                    # Enter straight after a written result only ends it.
                    keys += ["?", "escape", *text] if text[0] == "\n" else text
                    # Without a space, 0-1 and 11-0 would be the same keys as 0-11 and 1-0.
                    is_open_ended = kind.startswith("to 11") and text == "0-1"
                    if "\n" not in text and (is_open_ended or lot.random() < 0.3):
                        keys += lot.choice(" \n") if "-" in text else " "
            await at_any_speed(desk, lot, keys)
    assert results(rondel, "--round", "all") == list(meant.values())


@pytest.mark.parametrize(
    ("keys", "entered"),
    [
        ("1-0", ["1-0", None]),
        ("1-0 0-1 ", ["1-0", "0-1"]),
        ("1-0\n0-1\n", ["1-0", "0-1"]),
        ("1 - 0", ["1-0", None]),
        ("0.5 1-0 ", ["½-½", "1-0"]),
        ("1 0 ", ["1-0", "0-1"]),
        ("f1-0", ["1-0f", None]),
        ("f0-0", ["0-0f", None]),
        ("1-0 f0", ["1-0", "0-1f"]),
        ("0.5z", [None, None]),
        ("1-0fz", [None, None]),
        ("1/2\n0", ["1-0", "0-1"]),
    ],
)
async def test_what_follows_a_result_key_belongs_to_the_same_match_and_is_undone_with_it(rondel, keys, entered):
    paired(rondel, "chess-swiss", 8, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys(keys)
    assert results(rondel) == [*entered, None, None]


@pytest.mark.parametrize("keys", ["1-1", "2-0", "0-7", "12-1"])
async def test_what_is_no_result_is_held_with_the_reason_and_lets_no_key_through(rondel, keys):
    paired(rondel, "chess-swiss", 8, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys(keys, "101")
        await desk.sees("esc enter nothing")
        await desk.keys("escape")
        await desk.sees("No result was entered.")
    assert results(rondel) == ["1-0" if keys == "12-1" else None, None, None, None]


async def test_the_search_after_a_win_says_what_was_saved_and_how_to_make_it_a_draw(rondel):
    paired(rondel, "chess-swiss", 8, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("1/2")
        await desk.sees("Saved: Player 00", "If it was a draw, go on to type 1/2-1/2.", "Find 2")
        await desk.keys("-1/2")
        await desk.sees("drew")
    assert results(rondel) == ["½-½", None, None, None]


@pytest.mark.parametrize("keys", ["1-0½-½0-11-0f", "2½-1½", "2.5-1.5", "1,½,0,1-0f", "1501"])
async def test_a_team_match_is_typed_by_its_boards_or_its_score(rondel, keys):
    rondel("new", "e.json", "--preset", "team-round-robin")
    for team in "ABCD":
        for board in "1234":
            rondel("add", "e.json", f"{team} {board}", "--team", team)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys(keys)
    scores = [(match["first_points"], match["second_points"], match["state"]) for match in rondel.show("team-pairings")]
    assert [scores[0], scores[1][2]] == [(2.5, 1.5, "done"), "ready"]


async def test_a_score_in_a_bracket_moves_on_only_its_real_winner(rondel):
    paired(rondel, "cup-evening", 4)
    first, second = (match for match in rondel.show("pairings") if match["state"] == "ready")
    async with desk_at("e.json") as desk:
        await desk.keys("1-5", "5-0")
    (final,) = (match for match in rondel.show("pairings") if match["round"] == 2)
    assert (final["first"], final["second"], final["result"]) == (first["second"], second["first"], None)


async def test_a_written_result_asks_before_it_replaces_one_from_another_desk(rondel):
    paired(rondel, "chess-swiss", 8, "--rounds", 3)
    async with desk_at("e.json") as desk:
        rondel("result", "e.json", "1.1", "0-1")
        await desk.keys("1-0")
        await desk.sees("already has a result")
        await desk.keys("n")
    assert results(rondel) == ["0-1", None, None, None]


@pytest.mark.parametrize("preset", ["chess-swiss", "round-robin"])
async def test_a_result_that_is_cleared_and_entered_again_leaves_the_view_in_its_round(rondel, preset):
    paired(rondel, preset, 8)
    rondel("result", "e.json", *(word for board in range(1, 5) for word in (f"1.{board}", "1-0")))
    rondel.status("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys("left", "d", "0", "down", "0")
        await desk.sees("‹ round 1 ›")
    assert results(rondel, "--round", 1) == ["0-1", "0-1", "1-0", "1-0"]
    assert results(rondel, "--round", 2) == [None] * 4


async def test_a_key_does_not_fall_on_the_round_before_when_another_desk_unpairs(rondel):
    paired(rondel, "chess-swiss", 8, "--rounds", 3)
    rondel.play()
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        rondel("unpair", "e.json")
        await desk.sees("Unpaired round 2")
        await desk.keys("0-1")
        await desk.sees("esc enter nothing")
    assert results(rondel) == ["1-0"] * 4


async def test_nobody_is_withdrawn_for_a_forfeit_that_was_undone(rondel):
    paired(rondel, "chess-swiss", 8, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys("f1", "z", "x")
        await desk.sees("Nobody has just forfeited")
        await desk.keys("1-0f", "x")
    assert sum(player["withdrawn"] for player in rondel.show("players")) == 1


@pytest.fixture
def two_sections(rondel):
    """Ada Lind has finished round 1 of the Open, and has a game going in the Blitz."""
    rondel.event("chess-swiss", ["Ada Lind", "Bo Ek", "Cy Holm", "Di Vik"], "--rounds", 3, "--section", "Open")
    rondel("section", "add", "e.json", "Blitz")
    for name in ("Ada Lind", "Eva Dale"):
        rondel("add", "e.json", name, "--section", "Blitz")
    rondel("pair", "e.json", "--section", "Open")
    rondel.play()
    rondel("pair", "e.json", "--section", "Blitz", "--yes")


@pytest.mark.usefixtures("two_sections")
async def test_a_search_takes_this_section_first_and_says_when_it_goes_elsewhere(rondel):
    async with desk_at("e.json", sections=["Open"]) as desk:
        await desk.keys("/ada\n5", "/eva")
        await desk.sees("in Blitz")
        await desk.keys("enter")
        await desk.sees("You are now in Blitz.")
    assert sorted(results(rondel, "--section", "Open")) == ["1-0", "½-½"]
    assert results(rondel, "--section", "Blitz") == [None]


@pytest.mark.usefixtures("two_sections")
async def test_a_search_that_passes_through_another_section_comes_back_to_the_round_on_screen(rondel):
    rondel("pair", "e.json", "--section", "Open")
    async with desk_at("e.json", sections=["Open"]) as desk:
        await desk.keys("left", "/ev", "backspace", "backspace", "bo\n5")
    assert "½-½" in results(rondel, "--section", "Open", "--round", 1)
    assert results(rondel, "--section", "Open", "--round", 2) == [None, None]


async def test_the_number_that_finds_a_knockouts_match_is_the_one_in_its_first_column(rondel):
    paired(rondel, "knockout", 13)
    async with desk_at("e.json") as desk:
        for number in "52":
            await desk.keys(f"/{number}\n")
            assert (await desk.cursor()).split()[1] == number
        assert "match " not in (await desk.screen()).lower()


async def test_checking_in_goes_down_the_list_as_it_was_seen_although_it_is_sorted_anew(rondel):
    rondel.event("narde", 5)
    rondel("check-in", "e.json", "5")
    async with desk_at("e.json") as desk:
        await desk.keys(",4", "down", "  ")
    assert [player["checked_in"] for player in rondel.show("players")] == [True, True, False, False, True]


async def test_a_long_score_that_is_given_up_leaves_nothing_behind(rondel):
    paired(rondel, "backgammon", 8, "--rounds", 3, "--set", "length=11")
    async with desk_at("e.json") as desk:
        await desk.keys("11-")
        await desk.sees(f"11- for {rondel.show('pairings')[0]['first_name']}")
        await desk.keys("escape")
    assert results(rondel) == [None] * 4


@pytest.mark.parametrize("keys", ["3-1\n5-2", "3-1 5-2", "3-15-2", "3-1\n1"])
async def test_a_refused_score_is_not_made_a_result_by_the_next_slip(rondel, keys):
    paired(rondel, "backgammon", 8, "--rounds", 3)
    async with desk_at("e.json") as desk:
        await desk.keys(keys)
        await desk.sees("esc enter nothing")
    assert results(rondel) == [None] * 4


async def test_the_enter_after_a_written_result_answers_no_question(rondel):
    paired(rondel, "cup-evening", 4)
    rondel.play()
    rondel.play()
    played = results(rondel)
    async with desk_at("e.json") as desk:
        await desk.keys("end", "3-5\n")
        await desk.sees("Nothing was changed")
    assert results(rondel) == played


async def test_the_screen_says_which_keys_would_still_add_to_a_written_result(rondel):
    paired(rondel, "backgammon", 8, "--rounds", 3, "--set", "length=11")
    async with desk_at("e.json") as desk:
        await desk.keys("0-1")
        await desk.sees("t or 1 would add to it; space ends it.")


async def test_a_draw_is_typed_out_also_where_its_search_finds_another_sections_table(rondel):
    rondel.event("chess-swiss", 8, "--rounds", 3)
    rondel("section", "split", "e.json", "--groups", 2)
    rondel("pair", "e.json")
    second = rondel.show("sections")[1]["section"]
    async with desk_at("e.json", sections=[second]) as desk:
        await desk.keys("1/2-1/2", "0")
    assert results(rondel) == [None, None, "½-½", "0-1"]


async def test_half_a_teams_score_on_its_first_board_is_no_win(rondel):
    rondel("new", "e.json", "--preset", "team-round-robin")
    for team, board in ((team, board) for team in "AB" for board in "1234"):
        rondel("add", "e.json", f"{team} {board}", "--team", team)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys("1.5-2.5")
    assert [(match["first_points"], match["second_points"]) for match in rondel.show("team-pairings")] == [(1.5, 2.5)]


async def test_a_search_in_the_clubs_sorted_ledger_lands_on_that_players_match(rondel):
    rondel("club", "init", ".")
    rows = ["2026-01-01,Ada Lind,Bo Ek,7", "2026-01-02,Cy Holm,Di Vik,5", "2026-01-03,Eva Dale,Finn Moe,3"]
    Path("log.csv").write_text("\n".join(["date,winner,loser,length", *rows]))
    rondel("club", "import-matches", ".", "log.csv", "--yes")
    async with desk_at(".", "home") as desk:
        await desk.keys("c", "m", ",3", "/ada\n", "d")
    assert {match["winner"] for match in rondel.json("club", "show", ".", "matches")} == {"Cy Holm", "Eva Dale"}
