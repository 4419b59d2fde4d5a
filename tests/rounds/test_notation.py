"""A result is a value, and its notation reads back as that value."""

import pickle

import pytest

from domain.basics.refusal import Refusal
from domain.model import notation
from domain.model.boards import boards_of
from domain.model.results import DRAW, LOSS, SINGLE, WIN, forfeit
from domain.model.setup import Conventions
from domain.teams import line_ups
from tests.model import Model

#: The text, the same from the other side, and what it means.
WRITTEN = [
    ("1-0", "0-1", {"winner": 0, "is_rated": True, "score": None}),
    ("0-1g", "1-0g", {"winner": 1, "margin": "gammon"}),
    ("1-0bg", "0-1bg", {"margin": "backgammon"}),
    ("3-11", "11-3", {"winner": 1, "score": (3, 11)}),
    ("3-2t", "2-3t", {"winner": 0, "score": (3, 2), "on_time": True, "is_rated": True}),
    ("1-0t", "0-1t", {"winner": 0, "score": (1, 0), "on_time": True}),
    ("0-4,3-0", "4-0,0-3", {"winner": 1, "score": (3, 4), "legs": ((0, 4), (3, 0))}),
    ("1-0,0-1", "0-1,1-0", {"winner": None, "is_level": True, "finished": True}),
    ("0-0f", "0-0f", {"kind": "forfeit", "winner": None, "is_level": False, "games": ()}),
    ("½-½u", "½-½u", {"unrated": True, "is_rated": False}),
    ("½-0p", "0-½p", {"penalty": True, "sides": ((DRAW,), (LOSS,))}),
    ("½-½a", "½-½a", {"adjourned": True, "finished": True, "is_rated": False}),
    ("bye", "bye", {"kind": "bye", "winner": 0}),
    ("1,½,-,-", "0,½,-,-", {"finished": False, "games": (SINGLE[WIN], SINGLE[DRAW], None, None)}),
    ("1,-,end", "0,-,end", {"finished": True, "ended": True, "goes_on": None}),
    ("1,0,-,-,first", "0,1,-,-,second", {"finished": True, "goes_on": 0, "winner": 0}),
    ("1-0;0-1f;", "0-1;1-0f;", {"finished": False, "boards": (SINGLE[WIN], forfeit(False, True), None)}),
    ("1-0f;0-0f", "0-1f;0-0f", {"kind": "forfeit", "of_teams": True}),
    ("1-0f;0-1f", "0-1f;1-0f", {"kind": "played"}),
    ("7-3;½-½a", "3-7;½-½a", {"has_an_adjourned_game": True, "adjourned": False}),
    ("5:3", "3:5", {"bare_score": True, "winner": 0, "boards": ()}),
    ("4:4>", "4:4>", {"finished": False, "needs_winner": True}),
    ("1-0;0-1>second", "0-1;1-0>first", {"finished": True, "winner": 1}),
]


@pytest.mark.parametrize(("text", "turned", "meaning"), WRITTEN)
def test_a_written_result_means_this_and_is_written_the_same_again(text, turned, meaning):
    result = notation.read(text)
    assert {name: getattr(result, name) for name in meaning} == meaning
    assert notation.write(result) == text
    assert result.mirrored == notation.read(turned)
    assert {result, result.mirrored.mirrored, pickle.loads(pickle.dumps(result))} == {result}


def test_results_that_are_written_differently_differ_and_none_can_be_changed():
    assert len({notation.read(text) for text, _, _ in WRITTEN}) == len(WRITTEN)
    with pytest.raises(AttributeError):
        SINGLE[WIN].unrated = True


@pytest.mark.parametrize("text", ["", "1", "3-3", "1-1", "½-½g", "-,-", ";", "bye;1-0", "1,0;1-0", "1-0>", "4:4>x"])
def test_other_text_is_no_result(text):
    with pytest.raises(ValueError, match="is not a result"):
        notation.read(text)


@pytest.mark.parametrize("text", ["1-0;0-1", "1-0;1-0", "1-0f;1-0f"])
def test_boards_typed_for_two_people_are_refused(text):
    with pytest.raises(Refusal, match="is not a result; write it like"):
        notation.typed(text, Conventions(game="chess"), 1, 1)


def test_a_player_can_be_named_to_go_on_where_only_an_earlier_game_is_unplayed():
    assert notation.typed("-,½,first", Conventions(game="chess"), 2, 1, needs_winner=True).winner == 0


def test_a_last_board_that_gets_its_player_is_no_longer_forfeited():
    rows = [{"name": f"{team}{board}", "team": team} for team in "AB" for board in "12"]
    model = Model("team-round-robin", rows, boards=2)
    model.pair()
    (match,) = model.ready()
    team = model.event.people[match.first]
    model.do(line_ups.set_line_up, team.number, [team.made_of[0], None], 1)
    model.result(match, "1,-")
    model.do(line_ups.set_line_up, team.number, list(team.made_of), 1)
    assert [board.done for board in boards_of(model.stage, model.stage.matches[match.id])] == [True, False]
