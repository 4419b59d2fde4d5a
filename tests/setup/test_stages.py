"""One stage after another: who goes on, ties, and corrections."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from domain.basics.refusal import Conflict, Refusal
from domain.club import facts as club_facts
from domain.club import members
from domain.club.club import Club
from domain.club.posting import post
from domain.entries import players
from domain.model.bracket import all_matches
from domain.model.notation import write
from domain.places.standings import stage_standings, standings
from domain.rounds import pairing, results
from domain.setup import closing, editing, stages, ties
from tests.conftest import FULL
from tests.desk.actions import SOURCE, mark_of
from tests.model import NOW, Model


def rated(size):
    return [{"rating": 2400 - number} for number in range(size)]


def favourites_win(model):
    while ready := model.ready():
        model.result(ready[0], "1-0" if ready[0].first < ready[0].second else "0-1")


def places(model):
    return {row.number: row.rank for row in standings(model.section).rows}


def opening_matches(stage):
    return [match.players for match in all_matches(stage).values() if match.round == 1]


def test_groups_are_filled_snake_wise_and_a1_meets_b2():
    model = Model("groups", rated(8), groups=2)
    model.pair()
    assert "".join(entrant.group for entrant in model.section.entrants.values()) == "ABBAABBA"
    favourites_win(model)
    model.pair()
    assert opening_matches(model.section.current) == [(1, 3), (2, 4)]
    favourites_win(model)
    assert places(model) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 7, 8: 7}


def test_the_best_of_a_swiss_are_seeded_by_place_and_the_knockout_decides_theirs():
    model = Model("chess-swiss", rated(10), rounds=4)
    model.do(stages.add, "knockout", 4, {})
    for _ in range(4):
        model.pair()
        favourites_win(model)
    swiss = [row.number for row in standings(model.section).rows]
    model.pair()
    assert opening_matches(model.section.current) == [(swiss[0], swiss[3]), (swiss[1], swiss[2])]
    model.beat(swiss[3], swiss[0])
    model.beat(swiss[1], swiss[2])
    model.beat(swiss[3], swiss[1])
    model.do(closing.close, NOW)
    assert [places(model)[number] for number in swiss[:5]] == [3, 2, 3, 1, 5]


def all_draw(take=2):
    model = Model("round-robin", 4)
    model.do(stages.add, "knockout", take, {})
    model.pair()
    while ready := model.ready():
        model.result(ready[0], "1-0" if ready[0].first == 1 else "0-1" if ready[0].second == 1 else "½-½")
    return model


def test_a_tie_across_the_cut_asks_and_lots_are_shown_as_lots():
    model = all_draw()
    (question,) = model.pair().questions
    assert question.text.startswith("P2, P3 and P4 are level, with 1 place left.")
    assert {row.ruling for row in stage_standings(model.stage).rows[1:]} == {"by lot"}
    model.do(pairing.unpair)
    assert [row.rank for row in standings(model.section).rows] == [1, 2, 2, 2]


def test_an_order_by_hand_settles_the_cut_and_gives_its_reason():
    model = all_draw()
    with pytest.raises(Refusal, match="P1 and P2 are not level"):
        model.do(ties.order, [1, 2], "Age")
    with pytest.raises(Refusal, match="Give a reason"):
        model.do(ties.order, [4, 2, 3], " ")
    model.do(ties.order, [4, 2, 3], "the youngest first")
    assert "ahead of P2 (the youngest first)" in standings(model.section).explain(4)[0]
    assert model.pair().questions == []
    assert opening_matches(model.section.current) == [(1, 4)]


def test_a_play_off_settles_the_cut_and_only_it_is_unrated():
    model = all_draw()
    model.do(editing.change_setup, {"rated": "yes"})
    model.do(ties.play_off, [2, 3, 4], {})
    with pytest.raises(Refusal, match="missing"):
        model.pair()
    for winner, loser in ((3, 2), (3, 4), (4, 2)):
        (match,) = (one for one in model.matches if not one.done and set(one.players) == {winner, loser})
        model.result(match, "1-0" if match.first == winner else "0-1")
    assert model.pair().questions == []
    model.beat(3, 1)
    model.do(closing.close, NOW)
    assert places(model) == {3: 1, 1: 2, 4: 3, 2: 4}
    club = Club()
    for change in (members.found("club", {}), None):
        for fact in (change or post(club, model.section, mark_of(model.section), SOURCE, NOW)).facts:
            club_facts.apply(club, fact)
    (posting,) = club.postings.values()
    assert (len(posting.matches), len(club.members)) == (6 + 1, 4)


def test_a_level_play_off_for_first_place_is_played_on_or_its_winner_named():
    model = Model("round-robin", 2)
    model.pair()
    model.result(model.ready()[0], "½-½")
    model.do(ties.play_off, [1, 2], {"games": "2"})
    (match,) = model.ready()
    assert "Play on, or name who goes on." in model.result(match, "1,0").notes
    with pytest.raises(Refusal, match="still to be played"):
        model.do(closing.close, NOW)
    model.do(results.name_winner, match.id, 2)
    assert model.do(closing.close, NOW).text == "Closed. P2 won."


def test_a_correction_that_changes_who_went_on_says_what_it_costs():
    model = Model("groups", rated(8), groups=2)
    model.pair()
    favourites_win(model)
    model.pair()
    model.beat(2, 4)
    model.beat(1, 3)
    harmless, decisive = (
        next(match for match in model.stage.matches.values() if set(match.players) == two) for two in ({5, 8}, {4, 5})
    )
    assert model.result(harmless, "0-1" if harmless.first == 5 else "1-0").questions == []
    model.result(harmless, write(harmless.result))
    (question,) = model.result(decisive, "0-1" if decisive.first == 4 else "1-0").questions
    assert question.text == "P5 would go on to the knockout, and P4 would not. It drops 1 result. Go ahead?"
    assert [(match.players, write(match.result)) for match in all_matches(model.section.current).values()][:2] == [
        ((1, 3), "1-0"),
        ((2, 5), ""),
    ]


def test_whoever_has_left_makes_way_and_nobody_enters_once_the_knockout_is_drawn():
    model = Model("round-robin", 5)
    model.do(stages.add, "round-robin", 3, {})
    model.pair()
    favourites_win(model)
    model.do(players.withdraw, 2)
    model.pair()
    assert list(model.section.current.entrants) == [1, 3, 4]
    with pytest.raises(Refusal, match="later stage is paired"):
        model.add("Late")


def test_nothing_follows_a_knockout_and_a_paired_stage_stays():
    with pytest.raises(Refusal, match="no stage can follow"):
        Model("knockout", 4).do(stages.add, "knockout", 2, {})
    model = all_draw(take=4)
    model.pair()
    with pytest.raises(Refusal, match="unpair it first"):
        model.do(stages.remove)


def wins_in(stage):
    return Counter(match.winner for match in stage.matches.values() if not match.is_bye)


def require_the_right_ones_went_on(model, advance, left_in_time):
    """By counting wins: nobody who stayed behind has more than someone of their group who went on."""
    groups, went_on, wins = {}, model.section.numbered(2).entrants, wins_in(model.stage)
    for number, entrant in model.section.entrants.items():
        if number not in left_in_time:
            groups.setdefault(entrant.group, []).append(number)
    for own in groups.values():
        through = [wins[number] for number in own if number in went_on]
        assert len(through) == min(advance, len(own))
        assert max((wins[number] for number in own if number not in went_on), default=0) <= min(through)


@pytest.mark.parametrize("size", range(2, 65) if FULL else (2, 3, 4, 5, 7, 8, 11, 16, 21, 33, 64))
def test_groups_into_a_knockout_end_with_the_right_players_whatever_happens(size):
    lot = Random(size)
    groups = lot.randint(1, max(1, size // 3))
    advance = lot.randint(1, 3) if groups > 1 else 2
    model = Model("groups", size, size, groups=groups, advance=advance)
    model.pair()

    def decide(match):
        model.result(match, lot.choice(["1-0", "0-1", "1-0", "0-1", "1-0f", "0-1f"]))

    def correct():
        if done := [match for match in model.matches if match.done and not match.is_bye and not match.walkover]:
            decide(lot.choice(done))

    left = set()
    for _ in range(10_000):
        if ready := model.ready():
            decide(lot.choice(ready))
        elif pairing.is_played_out(model.section):
            break
        else:
            model.pair()
        in_groups = model.section.current is model.stage
        if lot.random() < 0.15:
            correct()
        elif in_groups and size > 7 and lot.random() < 0.02:
            left.add(number := lot.choice([number for number in model.section.entrants if number not in left]))
            model.do(players.withdraw, number)
        elif in_groups and lot.random() < 0.02:
            with suppress(Refusal):
                try:
                    model.add(f"Late {len(model.section.entrants)}")
                except Conflict as conflict:
                    raise AssertionError(conflict) from None
        if model.section.current is not model.stage:
            require_the_right_ones_went_on(model, advance, left)
            called = Counter(number for match in model.ready() for number in match.players)
            assert max(called.values(), default=1) == 1
    model.do(closing.close, NOW)
    ranks, finalists = places(model), model.section.numbered(2).entrants
    assert ranks.keys() == model.section.entrants.keys()
    assert all((rank <= len(finalists)) == (number in finalists) for number, rank in ranks.items())


@pytest.mark.parametrize("groups", range(2, 17))
def test_two_from_one_group_are_in_opposite_halves(groups):
    model = Model("groups", rated(3 * groups), groups=groups)
    model.pair()
    favourites_win(model)
    model.pair()
    opening = [match for match in all_matches(model.section.current).values() if match.round == 1]
    top_half = [number for match in opening[: len(opening) // 2] for number in match.players]
    assert sorted(model.section.entrants[number].group for number in top_half) == [*"ABCDEFGHIJKLMNOP"[:groups]]


def final_of_two():
    """A round robin of four that ends 1, 2, 3, 4, with its final drawn."""
    model = Model("round-robin", rated(4), tiebreaks="")
    model.do(stages.add, "knockout", 2, {})
    model.pair()
    for match in model.ready():
        model.beat(*sorted(match.players))
    model.pair()
    return model


def corrected(model, two, text):
    (match,) = (match for match in model.stage.matches.values() if set(match.players) == two)
    return model.result(match, text(match))


def test_a_correction_that_changes_the_seeding_says_so():
    change = corrected(final_of_two(), {1, 2}, lambda match: "1-0" if match.first == 2 else "0-1")
    assert change.notes == ["The knockout was seeded by the old order; unpair it to draw by the new one."]


def test_a_tie_that_a_correction_makes_is_not_said_to_be_drawn_by_lot():
    model = final_of_two()
    corrected(model, {2, 3}, lambda _: "½-½")
    assert {row.ruling for row in stage_standings(model.stage).rows} == {
        "",
        "the next stage was paired before they came level",
    }
    with pytest.raises(Refusal, match="The knockout is paired; unpair it for a play-off"):
        model.do(ties.play_off, [2, 3], {})
    assert model.do(ties.order, [3, 2], "Younger").questions


def test_the_rounds_before_a_paired_stage_cannot_change():
    model = Model("chess-swiss", rated(6), rounds=1)
    model.do(stages.add, "knockout", 2, {})
    model.pair()
    favourites_win(model)
    model.pair()
    with pytest.raises(Refusal, match="the rounds before it cannot change"):
        model.do(editing.change_setup, {"rounds": "2"})


def test_a_later_stage_is_offered_each_kind_once():
    offered = stages.offered_presets(Model("narde", 4).section)
    assert "knockout" in offered
    assert not {"chess-knockout", "round-robin", "team-knockout"} & set(offered)
