"""An exported TRF gives the same table when it is imported, or the export names what differs."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from domain.criteria import OWN_TIEBREAKS
from domain.entries import absences, players
from domain.fide import handling
from domain.places.standings import standings
from domain.rounds import repairs
from domain.setup import closing, stages, ties
from store.trf import carried, exporting, writer
from tests.formats.test_teams import checker
from tests.model import NOW, Model
from tests.pilot import desk_at
from tests.store.trf.round_trip import check_round_trip, imported
from tests.store.trf.test_trf import line


def rated(*ratings):
    return [{"rating": rating} for rating in ratings]


def play(model, *texts):
    """The first matches that are ready, in the order of play."""
    for text in texts:
        model.result(min(model.ready(), key=lambda match: (match.round, match.id)), text)


def league(**typed):
    rows = [{"team": team} for team in "ABCD" for _ in range(4)]
    model = Model("team-round-robin", rows, **typed)
    model.pair()
    return model


def winner(section):
    return section.name(standings(section).rows[0].number)


@pytest.mark.parametrize(("primary", "first"), [("MP", "A"), ("GP", "B")])
def test_a_league_keeps_the_score_that_ranks_it(primary, first):
    model = league(primary=primary, draw=0.75)
    # A wins every match narrowly, and B wins the other two on every board.
    for match in list(model.stage.matches.values()):
        names = [model.section.name(team) for team in match.players]
        boards = "1,½,½,½" if "A" in names else "1,1,1,1" if "B" in names else "½,½,½,½"
        model.result(match, boards if names[0] < names[1] else boards.replace("1", "0"))
    text = writer.trf_text(model.section)
    assert winner(model.section) == winner(imported(text.encode())) == first
    assert ("212 GPTS,MPVGP,EDE,EMGSB" in text) == (primary == "GP")
    assert check_round_trip(model.section) == "same"


def with_a_leaver():
    model = Model("round-robin", 4, leavers="annul")
    model.pair()
    play(model, "1-0", "1-0")
    model.do(players.withdraw, 1)
    return model


def test_a_leavers_games_stay_annulled():
    section = with_a_leaver().section
    assert [row.card.points for row in standings(imported(writer.trf_text(section).encode())).rows][-1] == 0
    assert check_round_trip(section) == "same"


def test_a_short_team_keeps_every_board_of_a_match_that_it_won_by_forfeit():
    model = Model("team-round-robin", [{"team": team} for team in "AAABBBB"])
    model.pair()
    play(model, "1-0f")
    assert check_round_trip(model.section) == "same"


@pytest.mark.parametrize("tiebreaks", ["", "ARO, TPN", *OWN_TIEBREAKS])
def test_any_tiebreak_comes_back_with_the_ratings_that_it_used(tiebreaks):
    people = [{"rating": 1500 + 90 * at, "rapid_rating": 2000 - 70 * at} for at in range(5)]
    model = Model(
        "chess-swiss", [*people, {}], rounds=3, tiebreaks=tiebreaks, ratings="rapid", clock="90+30", unrated=1111
    )
    assert check_round_trip(model.section) == "same"
    model.pair()
    play(model, "1-0", "½-½", "0-1")
    assert check_round_trip(model.section) == "same"


def test_tiebreaks_that_are_not_fides_are_marked_so():
    section = Model("chess-swiss", 4, tiebreaks="buchholz, head-to-head, SB").section
    text = writer.trf_text(section)
    assert "202 OTHER_BUCHHOLZ,OTHER_HEAD_TO_HEAD,SB" in text
    for written in (text, text.replace("OTHER_BUCHHOLZ", "buchholz")):
        assert imported(written.encode()).main.setup.tiebreaks == ("buchholz", "head-to-head", "SB")


def test_a_round_robins_adjourned_game_and_a_round_with_only_a_bye_come_back():
    model = Model("round-robin", 3)
    model.pair()
    play(model, "adjourned")
    assert check_round_trip(model.section) == "same"
    model = Model("chess-swiss", 5, rounds=3)
    model.do(repairs.give_bye, 1, 2)
    assert check_round_trip(model.section) == "same"


def test_a_bye_that_was_booked_past_the_last_round_never_counts(rondel):
    rondel.event("chess-swiss", 4, "--rounds", 3, "--set", "early_byes=yes")
    rondel("edit", "e.json", 4, "booked=2 full")
    rondel("pair", "e.json")
    rondel("set", "e.json", "rounds=1", "--yes")
    assert {row["points"] for row in rondel.show("standings")} == {0}


def season():
    model = Model("keizer", rated(1900, 1700, 1700, 1500, None), top=20, before_joining="1/4", leavers="leave")
    model.do(absences.absent, 2, "club", 1)
    model.pair()
    play(model, "1-0", "½-½")
    model.add("Aa Late", rating="1700")
    model.do(absences.absent, 4, "excused", 2)
    model.pair()
    play(model, "0-1", "postponed")
    model.do(players.withdraw, 5)
    return model


def test_a_keizer_season_is_written_for_rating_and_comes_back_as_a_season():
    section = season().section
    text = writer.trf_text(section)
    assert "092 Individual: Keizer" in text and "192 CUSTOM_SWISS" in text and "142 2" in text
    assert len(checker(text, ["WIN"], True, 2)) == 6
    assert check_round_trip(section) == "same"
    again = imported(text.encode())
    assert (again.main.setup.rules, again.main.setup.rounds) == (section.main.setup.rules, 60)
    assert (again.main.setup.days, again.event.setup.end_date) == ({1: NOW.date(), 2: NOW.date()}, None)


def test_a_seasons_report_can_be_made_free_of_objections(rondel):
    rondel("new", "e.json", "--preset", "keizer", "--set", "clock=90+30")
    rondel("set", "e.json", "city=Moss", "federation=NOR", "arbiter=Dag Moe")
    for id, name in enumerate(("Aas, Ingrid", "Lind, Ake", "Moe, Eva"), 9900001):
        details = (f"--set={one}" for one in (f"fide_id={id}", "federation=NOR", "born=1990", "sex=w"))
        rondel("add", "e.json", name, "--rating", 1800, *details)
    rondel("pair", "e.json")
    rondel.play()
    assert rondel.show("objections") == []
    assert rondel("export", "e.json", "season.trf").count("\n") == 1


def level():
    """Two players who drew, and are level on everything."""
    model = Model("round-robin", rated(1800, 1700))
    model.pair()
    play(model, "½-½")
    return model


def test_a_tie_that_was_ordered_by_hand_comes_back_also_as_a_further_section(rondel):
    model = level()
    model.do(ties.order, [2, 1], "Drawn by lot")
    assert check_round_trip(model.section) == "same"
    Path("in.trf").write_text(writer.trf_text(model.section))
    rondel.event("chess-swiss", 3)
    rondel("import", "e.json", "in.trf", "--section", "Match")
    assert [(row["rank"], row["name"]) for row in rondel.show("standings", "--section", "Match")] == [
        (1, "P2"),
        (2, "P1"),
    ]


def after_a_play_off():
    model = level()
    model.do(ties.play_off, [1, 2], {})
    model.beat(2, 1)
    model.do(closing.close, NOW)
    return model


def test_the_ranks_are_without_the_play_off_and_the_export_says_whose_differ():
    section = after_a_play_off().section
    said = exporting.export(section, Path("e.trf"), "")
    assert [one[85:89].strip() for one in Path("e.trf").read_text().splitlines() if one[:3] == "001"] == ["1", "1"]
    assert said.difference == (
        "An import of the file gives another table, since it is without the play-off. "
        "It differs in place, on 1 line: P1 (place 2 here, 1 there)."
    )
    assert check_round_trip(section) == "named"


def test_a_later_stage_a_stop_and_frozen_places_are_named():
    model = Model("chess-swiss", 4, rounds=1)
    model.do(stages.add, "chess-knockout", 2, {})
    model.pair()
    play(model, "1-0", "1-0")
    model.pair()
    play(model, "0-1")
    assert check_round_trip(model.section) == "named"
    model = Model("round-robin", 4)
    model.pair()
    play(model, *["1-0"] * 5)
    model.do(closing.emergency_stop, NOW)
    assert check_round_trip(model.section) == "named"
    section = level().section
    section.closing = replace(closing.close(section, NOW).facts[0].closing, places=((2, 1), (1, 2)))
    assert check_round_trip(section) == "named"


def test_the_check_fails_on_a_loss_and_on_a_sentence_that_names_nothing(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(AssertionError):
        patch.setattr(carried, "lines", lambda *_: [])
        check_round_trip(with_a_leaver().section)
    monkeypatch.setattr(exporting, "_difference", lambda *_: "The table may differ.")
    with pytest.raises(AssertionError):
        check_round_trip(after_a_play_off().section)


async def test_the_command_and_the_screen_name_the_difference(rondel):
    rondel.event("round-robin", 2)
    rondel("pair", "e.json")
    rondel.play("½-½")
    rondel("play-off", "e.json", 1, 2)
    rondel.play()
    assert "(place 2 here, 1 there)" in rondel("export", "e.json", "out.trf")
    async with desk_at("e.json") as desk:
        await desk.keys("E")
        await desk.sees("Wrote e.trf")
        await desk.keys("!")
        shown = " ".join((await desk.screen()).replace("│", " ").split())
        assert "· An import of the file gives another table, since it is without the play-off." in shown


@pytest.mark.parametrize(
    "comment",
    [
        'table {"rules":{"baku":true}}',
        'table {"by_hand":[{"order":[1,1],"reason":"x"}]}',
        'table {"byes":{"1":[1]}}',
        'table {"walkovers":{"1":[1]}}',
        "table {",
        'entrant 9 {"joined":1}',
        'entrant 1 {"joined":null}',
        'player 9 {"rating":1500}',
        'player 1 {"rating":"high"}',
    ],
)
def test_a_comment_that_does_not_fit_is_named_and_changes_nothing(rondel, comment):
    lines = [
        "012 Open",
        "142 3",
        line(1, "A, X", "1.0", "   2 w 1"),
        line(2, "B, X", "0.0", "   1 b 0"),
        f"### {comment}",
    ]
    Path("in.trf").write_text("\n".join(lines))
    assert re.search("Line 5: this comment .* is dropped", rondel("import", "e.json", "in.trf"))
    assert [row["points"] for row in rondel.show("standings")] == [1, 0]


def test_a_penalty_and_a_womens_title_come_back():
    model = level()
    model.do(handling.adjust, 1, {"points": "-0.5", "reason": "Phone"})
    model.do(players.edit, 2, {"title": "FM", "womens_title": "wim"})
    assert check_round_trip(model.section) == "same"
    assert imported(writer.trf_text(model.section).encode()).person(2).womens_title == "WIM"


def test_the_real_files_survive(cases):
    for path in [*(cases / "trf").iterdir(), *(cases / "teams").glob("*.trf")]:
        assert check_round_trip(imported(path.read_bytes())) == "same", path.name


@pytest.mark.parametrize("name", ["x.xml", "x.csv", "x.PDF", "e.json"])
def test_an_export_to_another_kind_of_file_is_refused(rondel, name):
    rondel.event("round-robin", 2)
    assert "end the name in .trf" in rondel.refused("export", "e.json", name)
    assert Path(name).exists() == (name == "e.json")
    rondel("export", "e.json", "report.txt")
