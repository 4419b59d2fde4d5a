"""A level match is played on, or somebody is named."""

import pytest

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.model.notation import write
from domain.model.results import DRAW, LOSS, WIN
from domain.rounds import results
from tests.knockouts import between, drawn
from tests.model import Model


def semi_final(games):
    model = drawn("chess-knockout", "1 2 3 4", games=games)
    return model, between(model, 1, 2).id


def test_a_drawn_game_is_followed_by_another_with_the_colours_changed():
    model, id = semi_final(1)
    change = model.do(results.next_game, id, DRAW)
    assert change.text == "Main semi-final: P1 ½-½ P2 after 1 game."
    assert change.notes == ["Play on, or name who goes on."]
    assert (between(model, 1, 2).state, model.matches[-1].players) == ("playing", ())
    assert model.do(results.next_game, id, LOSS).text == "Main semi-final: P1 ½-1½ P2."
    assert [write(game) for game in between(model, 1, 2).result.games] == ["½-½", "0-1"]
    assert model.matches[-1].players == (2,)


def test_a_level_match_of_two_games_gets_two_more():
    model, id = semi_final(2)
    for outcome in (WIN, LOSS, WIN):
        model.do(results.next_game, id, outcome)
    assert (write(between(model, 1, 2).result), model.matches[-1].players) == ("1,0,1,-", ())
    model.do(results.end_early, id)
    assert model.matches[-1].players == (1,)


def test_whoever_is_named_goes_on_and_the_games_stay_as_played():
    model, id = semi_final(2)
    model.do(results.set_result, id, "1,0")
    with pytest.raises(Refusal, match="play on, or name who goes on"):
        model.do(results.end_early, id)
    assert model.do(results.name_winner, id, 2).text == "Main semi-final: P1 1-1 P2, and P2 goes on."
    assert model.matches[-1].players == (2,)
    model.do(results.name_winner, id, 1)
    assert model.matches[-1].players == (1,)
    assert [write(game) for game in between(model, 1, 2).result.games if game] == ["1-0", "0-1"]


@pytest.mark.parametrize("result", [None, "1,-", "1,½", "0-0f"])
def test_nobody_is_named_from_a_match_that_is_not_level(result):
    model, id = semi_final(2)
    model.do(results.set_result, id, result)
    with pytest.raises(Refusal, match="Only from a level match"):
        model.do(results.name_winner, id, 1)


def test_only_one_of_its_players_is_named_and_only_in_a_knockout():
    model, id = semi_final(1)
    model.do(results.set_result, id, "½-½")
    with pytest.raises(Refusal, match="P3 does not play in P1 v P2"):
        model.do(results.name_winner, id, 3)
    league = Model("round-robin", 2)
    league.pair()
    league.result(league.matches[0], "½-½")
    with pytest.raises(Refusal, match="Nobody is named"):
        league.do(results.name_winner, league.matches[0].id, 1)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("1,½", "was not level after 1"), ("0-0p", "needs a winner"), (",".join("½" * 11), "at most 10 games")],
)
def test_a_result_that_cannot_be_is_refused(typed, why):
    model, id = semi_final(1)
    with pytest.raises(Refusal, match=why):
        model.do(results.set_result, id, typed)


def test_whoever_stays_goes_on_from_a_level_match():
    model, id = semi_final(1)
    model.do(results.next_game, id, DRAW)
    model.do(players.withdraw, 1)
    assert model.matches[-1].players == (2,)
