from collections import Counter
from random import Random

import pytest

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.formats import schedule_of
from domain.model.notation import write
from domain.money.prizes import awards
from domain.places.standings import standings
from domain.rounds import pairing
from domain.setup import closing, editing
from tests.conftest import FULL
from tests.model import NOW, Model


def fields(model):
    found = {}
    for match in model.matches:
        found.setdefault(match.stage, set()).update(match.players)
    return found


def sign_ups(model):
    return schedule_of(model.stage).sign_ups(model.stage)


def lowest_number_wins(model):
    while ready := model.ready():
        model.beat(*sorted(ready[0].players))


def test_the_eighth_entry_draws_a_jackpot_and_opens_the_next():
    model = Model("jackpot", 7)
    assert not model.matches
    assert model.add("Eighth").notes == ["Jackpot 1 is full and has been drawn."]
    assert len(model.ready()) == 4
    model.add("Ninth")
    assert fields(model) == {"main": set(range(1, 9))}
    assert sign_ups(model) == "1 of 8 in jackpot 2"


def test_a_long_list_fills_jackpots_in_order_and_the_rest_can_be_drawn_short():
    model = Model("jackpot", 11, size=4)
    assert fields(model) == {"main": {1, 2, 3, 4}, "jackpot-2": {5, 6, 7, 8}}
    change = model.pair()
    assert (change.text, change.notes) == ("Drew jackpot 3: 3 players.", ["It is 1 player short of full."])
    model.add("Late")
    assert fields(model)["jackpot-3"] == {9, 10, 11}
    with pytest.raises(Refusal, match="Jackpot 4 needs at least two players, and has one"):
        model.pair()


def test_only_a_player_who_is_out_and_checks_in_plays_again():
    model = Model("jackpot", 6, size=4)
    with pytest.raises(Refusal, match="P1 is not out yet"):
        model.do(players.check_in, 1)
    lowest_number_wins(model)
    assert schedule_of(model.stage).out(model.stage) == {2, 3, 4}
    assert model.do(players.check_in, 4).text == "P4 is checked in to jackpot 2: 3 of 4."
    model.do(players.check_in, 4, False)
    model.do(players.check_in, 6, False)
    assert sign_ups(model) == "1 of 4 in jackpot 2"
    for number in (1, 2, 3):
        model.do(players.check_in, number)
    assert fields(model)["jackpot-2"] == {1, 2, 3, 5}
    lowest_number_wins(model)
    assert sign_ups(model) is None
    model.do(players.check_in, 6)
    assert sign_ups(model) == "1 of 4 in jackpot 3"
    (question,) = closing.close(model.section, NOW).questions
    assert question.text == "Close without jackpot 3, for which P6 signed up?"


def test_the_players_of_an_unpaired_jackpot_wait_again():
    model = Model("jackpot", 5, size=4)
    lowest_number_wins(model)
    model.do(players.check_in, 2)
    model.pair()
    assert model.do(pairing.unpair).text == "Unpaired jackpot 2."
    assert list(model.section.stages) == ["main"]
    model.do(editing.change_setup, {"size": "2"})
    assert fields(model)["jackpot-2"] == {2, 5}


def test_each_jackpot_pays_the_pool_and_winners_rank_first():
    model = Model("jackpot", 5, size=4, pool=800, prizes="75%, 25%")
    (final,) = (match for match in model.matches if match.round == 2)
    lowest_number_wins(model)
    (runner_up,) = next(match for match in model.matches if match.id == final.id).losers
    model.do(players.check_in, 1)
    model.pair()
    model.beat(5, 1)
    ranked = standings(model.section)
    assert [row.number for row in ranked.rows[:3]] == [1, 5, runner_up]
    assert [(award.table, award.player, award.amount) for award in awards(model.section, ranked)] == [
        ("jackpot 1", 1, 60000),
        ("jackpot 1", runner_up, 20000),
        ("jackpot 2", 5, 60000),
        ("jackpot 2", 1, 20000),
    ]


@pytest.mark.parametrize("entrants", range(2, 65) if FULL else [*range(2, 12), 17, 24, 64])
def test_any_evening_ends_and_calls_nobody_to_two_tables(entrants):
    lot = Random(entrants)
    size = lot.choice([2, 4, 6, 8])
    model, mishaps = Model("jackpot", entrants, entrants, size=size, pool=100), 20
    schedule = schedule_of(model.stage)
    while not pairing.is_played_out(model.section):
        ready, roll, number = model.ready(), lot.random(), lot.choice(list(model.section.entrants))
        assert max(Counter(one for match in ready for one in match.players).values(), default=1) == 1
        played = [match for match in model.matches if match.was_played]
        if mishaps and roll < 0.4:
            mishaps -= 1
            if roll < 0.05:
                model.add(f"Late {mishaps}")
            elif roll < 0.1 and played:
                wrong = lot.choice(played)
                model.result(wrong, write(wrong.result.mirrored))
            elif roll < 0.13 and model.matches and model.section.entrants[number].active:
                model.do(players.withdraw, number)
            elif model.matches and schedule.awaits(model.stage, number):
                model.do(players.check_in, number)
        elif ready:
            model.result(lot.choice(ready), lot.choice(["1-0", "0-1", "1-0", "0-1", "1-0f"]))
        else:
            model.pair()
    assert all(match.done for match in model.matches)
    assert all(2 <= len(field) <= size for field in fields(model).values())
    model.do(closing.close, NOW)
    paid = Counter()
    for award in awards(model.section, standings(model.section)):
        paid[award.table] += award.amount
    assert list(paid.values()) == [10000] * len(fields(model))
