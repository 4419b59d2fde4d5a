"""The reasons for a FIDE Swiss, against gacrux's own account of each round."""

import os
from collections import Counter

import pytest
from gacrux.pairingdutch import pairing_dutch

from domain.formats import dutch, engine
from domain.formats.dutch import DUTCH, ask_gacrux
from tests.dutch_events import InventedEvent
from tests.formats.test_dutch_pairer import imported

FULL = bool(os.environ.get("RONDEL_FULL"))


def gacrux_account(stage, round, numbers, monkeypatch, instead=None):
    """gacrux's pairs and its brackets: of its own round, or its analysis of the pairs that are given `instead`."""
    brackets = []

    class Telling(pairing_dutch):
        def compute_pairing(self, *_):
            brackets.extend(filter(None, super().compute_pairing(instead is not None, 0)))
            return brackets

    def with_the_round(tournament):
        dutch._give_summed_scores(stage, tournament)
        for board, pair in enumerate(instead, 1):
            white, black = ({"cid": stage.seeding.index(n) + 1, "result": "D"} if n else None for n in pair)
            game = {"id": 10**6 + board, "round": round, "board": board, "white": white, "black": black}
            tournament["gameList"].append(game | {"played": True, "rated": False})

    real = engine.pairs_from
    with monkeypatch.context() as patch:
        patch.setattr(
            engine, "pairs_from", lambda _, *given: real(Telling, *given[:-1], with_the_round if instead else given[-1])
        )
        return ask_gacrux(stage, round, numbers), brackets


def assert_agrees(stage, round, pairs, brackets):
    reasons, number_of = DUTCH.reasons(stage, round, pairs), dict(enumerate(stage.seeding, 1))
    level = {}
    for bracket in brackets:
        for cid in bracket["competitors"]:
            level.setdefault(cid, bracket["scorelevel"])
    for pair in (pair for bracket in brackets for pair in bracket["pairs"]):
        for cid, other in ((pair["w"], pair["b"]), (pair["b"], pair["w"])):
            if not cid:
                continue
            told = {reason.code: reason.text for reason in reasons.why(number_of[cid])}
            if cid in level:
                size = sum(value == level[cid] for one, value in level.items() if one)
                assert f"group of {size} player" in told["group"]
            if not other:
                assert reasons.float_of(number_of[cid]) == "down" and "bye" in told
                continue
            difference = level[cid] - level[other]
            assert reasons.float_of(number_of[cid]) == (None if not difference else ["up", "down"][difference > 0])
            assert pair["colorrule"].replace("E", "5.2") in told


@pytest.mark.parametrize("seed", range(150 if FULL else 4))
def test_groups_floats_and_colour_rules_are_as_gacrux_has_them(seed, monkeypatch):
    event = InventedEvent(seed, 10 + seed % 25)
    for stage, round, numbers in event.positions():
        pairs, brackets = gacrux_account(stage, round, numbers, monkeypatch)
        if pairs and hasattr(DUTCH.reasons(stage, round, pairs), "_players"):
            assert_agrees(stage, round, pairs, brackets)
        event.play(pairs)
    assert event.stage.paired


def test_so_they_are_in_the_reference_events(cases, monkeypatch):
    files = sorted((cases / "dutch").glob("*.trf"))
    assert len(files) == 40
    for path in files:
        stage = imported(path.read_text()).main
        for round, seated in stage.seating.items():
            assert_agrees(stage, round, *gacrux_account(stage, round, list(seated), monkeypatch))


@pytest.mark.parametrize("seed", range(150 if FULL else 6))
def test_why_not_names_the_criterion_in_which_gacrux_finds_the_round_worse(seed, monkeypatch):
    from domain.formats.dutch.pairer import instead

    event, named, tried = InventedEvent(seed, 9 + seed % 14, plain=True), Counter(), []
    best_with = instead._best_with
    monkeypatch.setattr(instead, "_best_with", lambda *given: tried.append(best_with(*given)) or tried[-1])
    for stage, round, numbers in event.positions():
        if not (pairs := ask_gacrux(stage, round, numbers)):
            break
        reasons, (_, ours) = (
            DUTCH.reasons(stage, round, pairs),
            gacrux_account(stage, round, numbers, monkeypatch, pairs),
        )
        for _ in range(6):
            number, other = event.lot.sample(numbers, 2)
            if reasons.opponents[number] == other:
                continue
            code = reasons.why_not(number, other)[0].code
            named[code] += 1
            if code in ("C1", "C3", "C4", "C5", "unknown"):
                continue
            seats = [(a.number, b and b.number) for a, b in tried[-1].items() if b is None or a.place < b.place]
            _, theirs = gacrux_account(stage, round, numbers, monkeypatch, seats)
            assert code == first_difference(ours, theirs), (round, number, other)
        event.play(pairs)
    assert not named["unknown"] and len(named) > 3


def first_difference(ours, theirs):
    def pairs(bracket):
        return {frozenset((pair["w"], pair["b"])) for pair in bracket["pairs"]}

    for one, other in zip(ours, theirs, strict=True):
        if pairs(one) != pairs(other):
            # A bracket without pairs has no figures.
            if len(one["pairs"]) != len(other["pairs"]):
                return "C6" if len(other["pairs"]) < len(one["pairs"]) else "better in C6"
            # gacrux has C8 in two parts, of which QN8 is the first.
            for figure in ("QC7", "QN8", *(f"QC{number}" for number in range(8, 22))):
                if (own := one["quality"][figure]) != (alternative := other["quality"][figure]):
                    return f"C{figure[2:]}" if alternative > own else f"better in {figure}"
            return "order"
    return "same"
