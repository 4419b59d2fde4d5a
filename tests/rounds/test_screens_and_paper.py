"""What the desk asks and what the sheets say: each test holds the right value for a fault that was once there."""

import re
from random import Random

import pytest

from domain.rounds.wrong_winner import exchange_names
from tests import congress
from tests.model import Model
from tests.pilot import desk_at

FOUR = ["Ada Lind,2100", "Bo Ek,2000", "Cy Holm,1900", "Di Vik,1800"]


async def test_typing_names_before_registration_opens_asks_once(rondel, saturday):
    rondel("new", "e.json", "--preset", "narde", "--set", "start=19:00")
    async with desk_at("e.json") as desk:
        await desk.keys("a", "Ada Lind\n")
        await desk.sees("Registration opens at 18:30")
        await desk.keys("y", "Bo Ek\n", "Cy Holm\n")
        assert len(desk.section.entrants) == 3


def test_a_place_in_a_tie_break_does_not_look_like_points(rondel):
    rondel.event("round-robin", FOUR)
    rondel("pair", "e.json")
    rondel("result", "e.json", *"1 1-0 2 1-0 3 1-0 4 1-0 5 1-0 6 1-0".split())
    assert re.findall(r" (1st|2nd) ", rondel("show", "e.json", "standings"))[:2] == ["1st", "2nd"]


def test_an_event_has_one_notation_for_points(rondel):
    rondel.event("fairflex", [f"{player},1" for player in FOUR], "--rounds", 2)
    rondel("pair", "e.json")
    rondel("result", "e.json", 1, "1,1,0,0", 2, "1,1,1,0")
    assert "½" not in rondel("show", "e.json", "standings") + rondel("show", "e.json", "crosstable")
    assert set(re.findall(r"0\.[0-9]+", rondel("show", "e.json", "standings"))) == {"0.75", "0.5", "0.25"}
    rondel.event("round-robin", FOUR, event="r.json")
    rondel("pair", "r.json")
    rondel.play("½-½", event="r.json")
    text = rondel("show", "r.json", "standings") + rondel("show", "r.json", "explain")
    assert "2¼" in text and not re.search(r"[0-9]\.[0-9]", text)


def test_a_buchholz_term_that_is_not_the_opponents_score_says_why(rondel):
    rondel.event("chess-swiss", FOUR, "--rounds", 2, "--set", "tiebreaks=BH")
    rondel("pair", "e.json")
    rondel.play("½-½")
    rondel("withdraw", "e.json", "Cy")
    rondel("pair", "e.json")
    rondel.play()
    explained = " ".join(rondel("show", "e.json", "explain").split())
    assert "Holm 1 [their missed last rounds count as draws]" in explained
    assert "bye 1 [unplayed: at most a draw in every round]" in explained


async def test_a_wrong_winner_who_did_not_play_on_is_exchanged_and_the_results_stay(rondel):
    rondel.event("cup-evening", FOUR)
    rondel("draw", "e.json", "ada", "bo", "cy", "di")
    rondel("result", "e.json", 1, "5-2", 2, "1-0", 3, "5-4")
    rondel("pair", "e.json")
    rondel("result", "e.json", 4, "3-1")
    before = rondel.show("pairings")
    async with desk_at("e.json") as desk:
        desk.app.top.go_to_match(1)
        await desk.keys("0")
        await desk.sees(
            "Ada Lind v Cy Holm (main final)",
            "Only the entry was wrong exchange the names",
            "They went on as entered clear",
        )
        await desk.keys("e")
        await desk.sees("Bo Ek beat Ada Lind. Their names are exchanged in what followed, and 2 results stay.")
    other = {"Ada Lind": "Bo Ek", "Bo Ek": "Ada Lind"}
    for was, row in zip(before[2:], rondel.show("pairings")[2:], strict=True):
        assert row["result"] == was["result"]
        assert all(row[seat] == other.get(was[seat], was[seat]) for seat in ("first_name", "second_name"))
    rondel("undo", "e.json", "--yes")
    assert rondel.show("pairings") == before


@pytest.mark.parametrize("preset", ["knockout", "cup-evening", "cup-final", "progressive", "double-elimination"])
@pytest.mark.parametrize("seed", range(6))
def test_exchanging_a_winner_loses_no_result_and_twice_gives_the_event_back(preset, seed):
    lot, model = Random(seed), Model(preset, Random(seed).randint(5, 12), seed)
    model.pair()
    for _ in range(lot.randint(3, 25)):
        if model.ready():
            model.result(lot.choice(model.ready()), lot.choice(["1-0", "0-1"]))
        elif len(model.stage.flights) > 1 and not model.stage.flights[1].matches:
            model.pair()

    def played():
        return {match.id: (match.players, match.result) for match in model.matches if match.was_played}

    before = played()
    for id in before:
        assert not model.do(exchange_names, id).questions
        assert {key: result for key, (_, result) in played().items()} == {
            key: result.mirrored if key == id else result for key, (_, result) in before.items()
        }
        model.do(exchange_names, id)
        assert played() == before


def test_an_exchange_keeps_a_consolation_match_that_the_true_loser_had_no_right_to(rondel):
    """Ada has a bye, so a loss in round 2 is her first match. It is Bo's second."""
    rondel.event("knockout", FOUR[:3], "--set", "consolation=first-match")
    rondel("draw", "e.json", "ada", "bye", "bo", "cy")
    rondel.play("1-0"), rondel.play("0-1")
    rondel("pair", "e.json")
    rondel.play()

    def last_two():
        rows = rondel.show("pairings", "--round", "all")[-2:]
        return [({row["first_name"], row["second_name"]}, row["result"]) for row in rows]

    before, final = last_two(), rondel.show("pairings", "--round", "all")[-2]["match"]
    assert before == [({"Ada Lind", "Bo Ek"}, "0-1"), ({"Ada Lind", "Cy Holm"}, "1-0")]
    assert "1 result stays" in rondel("repair", "winner", "e.json", final)
    assert last_two() == [({"Ada Lind", "Bo Ek"}, "1-0"), ({"Bo Ek", "Cy Holm"}, "1-0")]
    rondel("repair", "winner", "e.json", final)
    assert last_two() == before


async def test_a_half_point_for_the_round_in_play_takes_the_player_out_of_it(rondel):
    rondel.event("chess-swiss", [*FOUR, "Eva Ny,1700"], "--rounds", 3)
    rondel("pair", "e.json")
    async with desk_at("e.json") as desk:
        await desk.keys("p", "b", "1", "h")
        await desk.sees("Ada Lind is paired in round 1. Take them out of it?")
        await desk.keys("y", "a", "Finn Moe\n", "escape", "b", "1", "h")
    rows = rondel.show("pairings")
    assert {frozenset((row["first"], row["second"])) for row in rows} == {frozenset((2, 4)), frozenset((3, 5))}
    rondel.play()
    points = {row["name"]: row["points"] for row in rondel.show("standings")}
    assert (points["Ada Lind"], points["Finn Moe"]) == (0.5, 0.5)


async def test_the_final_names_a_banned_qualifier_at_the_start(rondel):
    rondel("club", "init", ".")
    rondel.event("narde", FOUR, "--rounds", 1)
    rondel("pair", "e.json")
    rondel.play()
    rondel("withdraw", "e.json", "Bo", "--walked-out")
    rondel("close", "e.json", "--yes")
    rondel("club", "series", "new", ".", "Cup", "e.json")
    async with desk_at(".", "home") as desk:
        await desk.keys("c", "s", "n")
        await desk.sees("Banned, and so ticked: Bo Ek.", "[✓] Bo Ek banned until")
        await desk.keys("enter", "n", "enter")
        await desk.sees("Entered 3 qualifiers of Cup.")


def test_a_congresss_sheets_have_the_round_its_time_and_the_sections(rondel, saturday):
    congress.enter(rondel, "round_times=2027-03-07 10:00, 15:00", "end_date=2027-03-07")
    rondel("pair", "e.json")
    assert "Pairings by name, round 1, Sun 7 Mar 10:00" in rondel("show", "e.json", "by-name")
    slips = rondel("show", "e.json", "slips")
    assert "round 1 · 2027-03-07 10:00" in slips and "· 2027-03-06" not in slips.partition("\n")[2]
    congress.add_side_event(rondel)
    rondel("pair", "e.json", "--section", "Gammon")
    by_name = rondel("show", "e.json", "by-name")
    assert "Open: round 1, Sun 7 Mar 10:00" in by_name and "Gammon: in play" in by_name
    assert re.findall(r"Aas, Ingrid +(\w+)", by_name) == ["Open", "Gammon"]


def test_a_sheet_has_one_order_of_names(rondel):
    rondel.event("chess-swiss", ['"Latimer, Lucy",1900', '"Cole, David",1800'], "--rounds", 1)
    assert "Latimer, Lucy" in rondel("show", "e.json", "players")
    rondel("add", "e.json", "Ada Lind")
    rondel("pair", "e.json")
    for report in ("players", "pairings", "standings"):
        assert "Lucy Latimer" in rondel("show", "e.json", report) and "Latimer," not in rondel.out
    assert re.findall(r"(?m)^\w+, \w+", rondel("show", "e.json", "by-name"))[-3:] == [
        "Cole, David",
        "Latimer, Lucy",
        "Lind, Ada",
    ]
    assert rondel.show("players")[0]["name"] == "Latimer, Lucy"


def test_a_keizer_table_has_won_drawn_and_lost_and_a_series_has_dates(rondel):
    rondel("club", "init", ".")
    rondel.event("keizer", FOUR, "--rounds", 1, "--date", "2026-11-03")
    rondel("pair", "e.json", "--yes")
    rondel("result", "e.json", 1, "½-½", 2, "1-0")
    table = rondel("show", "e.json", "standings")
    assert re.search(r"Games +\+ += +- +Score", table) and re.search(r"Ada Lind +2100 +1 +0 +1 +0 ", table)
    rondel("close", "e.json", "--yes")
    rondel("club", "series", "new", ".", "Cup", "e.json")
    assert re.search("Name +3 Nov +Total", rondel("club", "show", ".", "series"))


async def test_colour_on_the_hall_display_marks_only_the_table_to_go_to(rondel):
    rondel.event("chess-swiss", 20, "--rounds", 3)
    rondel("pair", "e.json")
    async with desk_at("e.json", "hall") as hall:
        pieces = [piece for line in hall.app.top.draw(80, 24, None)[2:] for piece in line]
    coloured = [text.strip() for text, style in pieces if style in ("key", "accent")]
    assert sorted(coloured, key=int) == [str(table) for table in range(1, 11) for _ in "WB"]
