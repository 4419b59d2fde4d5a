"""The reasons of the other formats, and the rounds that the rules did not make."""

from itertools import permutations
from random import Random

import pytest

from domain.formats import format_of
from domain.formats.reasons import Reasons
from domain.model.facts.base import after
from domain.model.progress import unfinished
from domain.rounds.history import seats_of
from tests.model import Model

SIX = ["Ada Lind,2100", "Bo Ek,2000", "Cy Holm,1900", "Di Vik,1800", "Eva Ny,1700", "Fia Berg,1600"]


def why(rondel, player, *more):
    (answer,) = rondel.show("why", "--player", player, *more)
    return answer


def codes(answer):
    return [reason["code"] for reason in answer["reasons"]]


def every_round(numbers):
    if len(numbers) < 2:
        yield [(number, None) for number in numbers]
        return
    first, *rest = numbers
    for other in [*rest, None] if len(numbers) % 2 else rest:
        for pairs in every_round([number for number in rest if number != other]):
            yield [(first, other), *pairs]


@pytest.mark.parametrize("seed", range(6))
def test_freeroll_names_what_a_brute_force_finds_worse(seed):
    model, lot, named = Model("narde", 8 + seed % 2, seed, rounds=4), Random(seed), set()
    for round in range(1, 5):
        then = after(model.stage, [])
        model.pair()
        reasons = format_of(then).reasons(then, round, seats_of(model.stage.round(round)))
        cards = reasons.cards

        def costs(pairs, cards=cards):
            games, byes = [(cards[a], cards[b]) for a, b in pairs if b], [cards[a] for a, b in pairs if not b]
            return (
                sum(b.number in a.met for a, b in games),
                sum(card.byes for card in byes),
                sum(card.points for card in byes),
                sum((a.points - b.points) ** 2 for a, b in games),
            )

        rounds = [(costs(pairs), {frozenset(pair) for pair in pairs}) for pairs in every_round(list(cards))]
        for number, other in permutations(cards, 2):
            if reasons.opponents[number] != other:
                best = min(cost for cost, pairs in rounds if frozenset((number, other)) in pairs)
                each = zip(("rematch", "second-bye", "bye", "score"), best, costs(reasons.pairs), strict=True)
                expected = next((code for code, theirs, ours in each if theirs != ours), "lot")
                assert reasons.why_not(number, other)[-1].code == expected
                named.add(expected)
        for match in unfinished(model.stage):
            model.result(match, lot.choice(["1-0", "0-1", "1-0g"]))
    assert {"lot", "score", "rematch"} <= named


def test_what_each_format_tells(rondel, golden):
    told = []
    for preset in ("chess-swiss", "narde", "keizer", "lives", "fairflex", "round-robin"):
        event = f"{preset}.json"
        rondel.event(
            preset,
            [*SIX, "Gus Dal,1500"],
            *(["--rounds", 3] if preset not in ("lives", "round-robin") else []),
            "--seed",
            1,
            event=event,
        )
        rondel("pair", event, "--yes")
        if preset not in ("fairflex", "round-robin"):
            rondel.play(event=event)
            rondel("pair", event, "--yes")
        for asked in (["ada"], ["di"], ["gus"], *(["ada", "--against", other] for other in ("bo", "di", "gus", "bye"))):
            told += [preset, rondel("show", event, "why", "--player", *asked).split("\n", 1)[1]]
    golden("answers/why.txt", "\n".join(told))


def test_a_correction_afterwards_does_not_change_the_reasons(rondel):
    rondel.event("chess-swiss", SIX, "--rounds", 3)
    rondel("pair", "e.json")
    rondel.play()
    rondel("pair", "e.json")
    before = [why(rondel, player) for player in range(1, 7)]
    assert {answer["float"] for answer in before} == {"up", "down", None}
    rondel("result", "e.json", 1, "0-1", "--yes")
    rondel("add", "e.json", "Late Comer")
    assert [why(rondel, player) for player in range(1, 7)] == before
    assert codes(why(rondel, "ada", "--against", "late")) == ["absent"]
    assert codes(why(rondel, "ada", "--against", "bye")) == ["even"]
    assert "not paired in round 2" in rondel.refused("show", "e.json", "why", "--player", "late", "--round", 2)


def test_a_round_made_by_hand_or_imported_claims_nothing_more(rondel):
    rondel.event("chess-swiss", SIX, "--rounds", 3)
    rondel("pair", "e.json")
    by_the_rules = why(rondel, "cy")
    rondel("repair", "pair", "e.json", "ada", "bo", "--yes")
    assert codes(why(rondel, "cy")) == codes(why(rondel, "cy", "--against", "ada")) == ["hand"]
    rondel("undo", "e.json")
    assert why(rondel, "cy") == by_the_rules
    rondel.play()
    rondel("export", "e.json", "e.trf")
    rondel("import", "copy.json", "e.trf")
    assert codes(rondel.show("why", "--player", "cy", event="copy.json")[0]) == ["imported"]


def test_a_bracket_has_neither_answer_and_says_so(rondel):
    rondel.event("knockout", SIX)
    rondel("pair", "e.json")
    assert "the draw" in rondel.refused("show", "e.json", "why", "--player", "ada")
    assert "none of them" in rondel.refused("show", "e.json", "chances")
    assert "Ada Lind" in rondel("show", "e.json", "card", "--player", "ada")


@pytest.mark.parametrize("preset", ["keizer", "lives"])
@pytest.mark.parametrize("seed", range(4))
def test_no_other_round_is_better_than_the_one_that_was_paired(preset, seed, monkeypatch):
    model, lot, weighed, compared = Model(preset, 8 + seed, seed), Random(seed), Reasons.weighed, []

    def checked(reasons, instead, priorities):
        compared.append([[priority.measure(pairs) for priority in priorities] for pairs in (reasons.pairs, instead)])
        return weighed(reasons, instead, priorities)

    monkeypatch.setattr(Reasons, "weighed", checked)
    for round in range(1, 4):
        then = after(model.stage, [])
        model.pair()
        reasons = format_of(then).reasons(then, round, seats_of(model.stage.round(round)))
        for number, other in permutations(reasons.opponents, 2):
            reasons.why_not(number, other)
        for match in unfinished(model.stage):
            model.result(match, lot.choice(["1-0", "0-1"]))
    assert all(ours <= theirs for ours, theirs in compared) and any(ours < theirs for ours, theirs in compared)
