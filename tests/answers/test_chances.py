"""Chances, against a brute force that enters every ending's results as the desk would."""

import os
from itertools import product
from random import Random

import pytest

from domain.entries import players
from domain.model import notation
from domain.model.facts.base import after
from domain.model.facts.matches import result_set
from domain.model.progress import unfinished
from domain.model.results import DRAW, LOSS, WIN
from domain.money import prize_chances, prizes
from domain.places import chances as chances_module
from domain.places import needs as needs_module
from domain.places.chances import Chances, chances
from domain.places.needs import needs
from domain.places.standings import standings
from domain.schedules.seating import NoPairing
from tests.model import Model

SEEDS = range(40 if os.environ.get("RONDEL_FULL") else 3)
FORFEITS = ["1-0f", "0-1f", "0-0f"]
CHESS, BACKGAMMON = ["1-0", "½-½", "0-1"], ["1-0", "0-1"]
#: The preset, its settings, and the results that a game can have when it is played.
KINDS = {
    "swiss": ("chess-swiss", {"rounds": 4}, CHESS),
    "3-1-0": ("chess-swiss", {"rounds": 3, "scoring": "3-1-0"}, CHESS),
    "round robin": ("round-robin", {}, CHESS),
    "annulling": ("round-robin", {"leavers": "annul"}, CHESS),
    "backgammon": ("backgammon", {"rounds": 3}, BACKGAMMON),
    "narde": ("narde", {"rounds": 3}, [*BACKGAMMON, "1-0g", "0-1g"]),
    "fairpair": ("fairpair", {"rounds": 3, "games": 1}, CHESS),
    "two games": ("fairpair", {"rounds": 3, "games": 2}, ["1,1", "1,½", "1,0", "½,0", "0,0"]),
    "keizer": ("keizer", {"rounds": 3}, CHESS),
}


def pair(model, lot):
    if lot.random() < 0.25 and model.stage.paired:
        model.do(players.withdraw, lot.choice([n for n, one in model.stage.entrants.items() if one.active]))
    model.pair()


def near_the_end(kind, seed, games_left, **more):
    preset, settings, played = KINDS[kind]
    lot = Random(f"{kind}/{seed}")
    details = [{"rating": 1500 + 37 * at, "labels": lot.choice(["", "junior"])} for at in range(lot.randint(7, 9))]
    model = Model(preset, details, seed, **settings, **more)
    model.pair()
    while True:
        is_all_paired = model.stage.paired >= model.stage.setup.rounds
        games = sorted(unfinished(model.stage), key=lambda match: (match.round, lot.random()))
        if is_all_paired and len(games) <= games_left:
            return model, played
        if games:
            model.result(games[0], lot.choice(played * 4 + FORFEITS))
        else:
            try:
                pair(model, lot)
            except NoPairing:
                pytest.skip("too few are left to pair")


def every_ending(model, texts):
    games = unfinished(model.stage)
    for chosen in product(texts, repeat=len(games)):
        facts = [result_set(game, notation.read(text)) for game, text in zip(games, chosen, strict=True)]
        section = after(model.section, facts)
        yield section, standings(section, final=True)


def places_in(endings):
    places = {}
    for _, ranked in endings:
        for row in ranked.rows:
            places.setdefault(row.number, []).append(row.rank)
    return places


def assert_holds(found, truth):
    for number, places in found.places.items():
        best, worst = min(truth[number]), max(truth[number])
        assert places.best <= best and worst <= places.worst
        assert not places.is_exact or (places.best, places.worst) == (best, worst)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_no_ending_falls_outside_the_bounds_however_they_were_found(kind, seed, monkeypatch):
    model, played = near_the_end(kind, seed, 2 if kind == "two games" else 3)
    truth = places_in(every_ending(model, played + FORFEITS))
    listed = Chances(model.section)
    assert_holds(listed, truth)
    assert all(places.is_exact for places in listed.places.values())
    monkeypatch.setattr(Chances, "_are_few", lambda _: False)
    assert_holds(Chances(model.section), truth)
    monkeypatch.setattr(chances_module, "_MOST_GAMES_TO_SEARCH", 0)
    assert_holds(Chances(model.section), truth)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["swiss", "3-1-0", "backgammon", "narde"])
def test_bounds_that_were_told_in_any_earlier_round_hold_at_the_end(kind, seed):
    preset, settings, played = KINDS[kind]
    model, lot, told = Model(preset, 13, seed, **settings), Random(seed), []
    for _ in range(settings["rounds"]):
        model.pair()
        for match in unfinished(model.stage):
            if model.stage.paired < settings["rounds"]:
                told.append(chances(model.section).places)
            model.result(match, lot.choice(played * 3 + FORFEITS))
    for row in standings(model.section).rows:
        assert all(places[row.number].best <= row.rank <= places[row.number].worst for places in told)
    assert any(places.best > 1 for places in chances(model.section).places.values())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["swiss", "round robin", "narde"])
@pytest.mark.parametrize("ranks_endings", [True, False])
def test_what_is_said_to_be_enough_is_enough(kind, seed, ranks_endings, monkeypatch):
    if not ranks_endings:
        monkeypatch.setattr(needs_module, "_MOST_TO_RANK", 0)
    model, played = near_the_end(kind, seed, 3)
    found, endings, checked = chances(model.section), list(every_ending(model, played)), 0

    def verdict(section, match, number):
        winner = section.main.matches[match.id].winner
        return DRAW if winner is None else {True: WIN, False: LOSS}[winner == number]

    for number, places in found.places.items():
        own = [match for match in unfinished(model.stage) if number in match.players]
        for need in needs(found, number):
            for way, (section, ranked) in product(need.ways, endings):
                is_as_said = all(verdict(section, match, match.first) in allowed for match, allowed in way)
                if is_as_said and all(verdict(section, match, number) == need.own for match in own):
                    assert next(row.rank for row in ranked.rows if row.number == number) == places.best
                    checked += 1
    assert checked or seed or not ranks_endings


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sharing", ["tiebreak", "equal", "hort"])
@pytest.mark.parametrize("categories", ["", "junior: 250, 50"])
@pytest.mark.parametrize("gives_out", [True, False])
def test_a_sure_prize_is_always_won_and_a_gone_one_never(sharing, categories, seed, gives_out, monkeypatch):
    if not gives_out:
        monkeypatch.setattr(prize_chances, "_MOST_TO_GIVE_OUT", 0)
    model, played = near_the_end("swiss", seed, 2, prizes="300, 200, 100", category_prizes=categories, sharing=sharing)
    paid = {"": 3, "junior": 2}
    endings = [
        {
            (table, won.player): min(won.place, paid[table])
            for won in prizes.awards(*ending)
            for table in (won.table, *won.also)
        }
        for ending in every_ending(model, played + FORFEITS)
    ]
    told = [(n, prize) for n in model.stage.entrants for prize in prize_chances.of_player(model.section, n)]
    for number, prize in told:
        wins = {ending.get((prize.table, number), 99) <= prize.place for ending in endings}
        assert wins == {"sure": {True}, "gone": {False}}.get(prize.chance, wins)
    assert seed or any(prize.chance == "gone" for _, prize in told)
    for prize in prize_chances.settled(model.section):
        for ending in endings:
            winners = [n for (table, n), place in ending.items() if (table, place) == (prize.table, prize.place)]
            assert sorted(winners) == prize.winners
