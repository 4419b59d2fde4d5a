import json
from fractions import Fraction
from random import Random

import pytest

from domain.basics.refusal import Refusal
from domain.entries import players
from domain.places.standings import standings
from domain.rounds import repairs
from domain.setup import closing, editing
from tests.conftest import FULL
from tests.model import NOW, Model

RESULT = {1: "1-0", 0.5: "½-½", 0: "0-1"}


class Season(Model):
    """Players go by name, and rounds are paired by hand."""

    def __init__(self, start_order, later=(), **settings):
        self.ratings = {str(name): 2400 - 10 * at for at, name in enumerate(start_order)}
        names = sorted(self.ratings.keys() - set(later))
        super().__init__("keizer", [{"name": f"N{name}", "rating": self.ratings[name]} for name in names], **settings)

    def number(self, name):
        return self.section.find(f"N{name}").number

    def book(self, name, round, kind):
        booked = self.stage.entrants[self.number(name)].booked | {round: kind}
        self.do(players.edit, self.number(name), {"booked": ", ".join(f"{at} {why}" for at, why in booked.items())})

    def evening(self, games, absent=None):
        round = self.stage.paired + 1
        for white, black, _ in games:
            self.do(repairs.force_pair, round, self.number(white), self.number(black))
        for white, _, result in games:
            self.result(self.stage.match_of(self.number(white), round), RESULT.get(result, result))
        for name, why in (absent or {}).items():
            if why == "bye":
                self.do(repairs.give_bye, round, self.number(name))
            elif why not in ("unexcused", "not_member"):
                self.book(name, round, "duty" if why == "team" else "absent")

    def column(self, code="keizer", through=None):
        return {self.section.name(row.number)[1:]: row.values[code] for row in standings(self.section, through).rows}

    def why(self, name):
        ranked = standings(self.section)
        return ranked.explain(self.number(name))


def case(cases, name):
    return json.loads((cases / "keizer" / f"{name}.json").read_text())


def test_the_example_of_1956(cases):
    given = case(cases, "keizer-1956")
    season = Season(given["start_order"], top=given["top"])
    for round, scores in zip(given["rounds"], given["scores"], strict=True):
        season.evening(**round)
        assert season.column() == scores
    assert season.column(through=1) == given["scores"][0]


def test_five_rounds_of_keizerforclubs(cases):
    given = case(cases, "keizerforclubs-5-rounds")
    pay = {"bye": "50%", "duty": "70%", "excused": "35%", "no_notice": "5%"}
    season = Season([*given["start_order"], 12], top=given["top"], leavers="leave", **pay)
    for round in given["rounds"]:
        season.evening(**round)
    season.do(players.withdraw, season.number(12))
    assert list(season.column().items()) == [*given["final_scores"].items(), ("12", 0)]


def test_a_club_that_uses_sevilla(cases):
    given = case(cases, "sevilla-esg-2026")
    pay = {"duty": 40, "excused": 20, "before_joining": "33.33%", "bye": "66.67%"}
    season = Season(given["start_order"], later=["26"], top=given["top"], own_value="no", revalue="no", **pay)
    season.evening(**given["rounds"][0])
    season.add("N26", rating=str(season.ratings["26"]))
    season.evening(**given["rounds"][1])
    assert [season.column(through=round) for round in (1, 2)] == given["scores"]
    assert list(map(int, season.column())) == given["value_order_after_round_2"]


def test_the_table_of_haren_is_reached_by_re_valuing_until_stable(cases):
    given = case(cases, "haren-2016-round1")
    published = {str(place): score for place, score in enumerate(given["scores"], 1)}
    # The start order is not published. In this one, neighbours meet.
    season = Season([1, 10, 2, 11, 3, 12, 4, 13, 5, 14, 6, 15, 7, 16, 8, 9], top=given["top"])
    season.evening(given["games"])
    assert season.column() != published
    season.do(editing.change_setup, {"revalue": "until stable"})
    assert season.column() == published


@pytest.mark.parametrize(
    ("size", "top", "values"), [(2, "", [2, 1]), (6, "", [7, 6, 5, 4, 3, 2]), (4, 2, [2, 1, 1, 1])]
)
def test_values_count_down_from_the_top_and_stop_at_one(size, top, values):
    assert list(Season(range(size), top=top).column("keizer-value").values()) == values


def test_a_score_is_explained_term_by_term():
    season = Season("ABCDE", top=30)
    season.evening([("A", "B", 1), ("C", "D", 0.5)], {"E": "bye"})
    season.evening([("A", "C", "0-1f")], {"E": "team", "D": "excused"})
    # After round 1 the order is A 59, E 43.33, C 41.5, D 41, B 29.
    assert season.why("C") == [
        "Ahead of NE on score (71.5 to 67.67).",
        "Score = 71.5: own value 28, R1 drew with ND ½ × 27, R2 beat NA 30.",
        "Value = 30: place 1, counting down from 30.",
    ]
    assert season.why("E")[1] == "Score = 67.67: own value 29, R1 bye ⅔ × 29, R2 club duty ⅔ × 29."
    assert season.why("D")[1] == "Score = 50: own value 27, R1 drew with NC ½ × 28, R2 excused ⅓ × 27."
    assert season.why("B")[1] == "Score = 26: own value 26, R1 lost to NA 0, R2 no notice 0."


def test_equal_scores_go_by_start_order():
    season = Season("BAC", own_value="no")
    assert list(season.column()) == ["B", "A", "C"]
    assert season.why("A")[0] == "Behind NB on start order; ahead of NC on start order."


@pytest.mark.parametrize(("further", "score"), [("unpaid", 12 + 12 + 5), ("halved", 12 + 12 + 5 + 6 + 3)])
def test_only_so_many_absences_are_paid_in_full(further, score):
    season = Season("ABC", own_value="no", excused=12, duty=5, paid_absences=2, further_absences=further)
    for why in ("excused", "unexcused", "team", "excused", "excused", "excused"):
        season.evening([("A", "B", 1)], {"C": why})
    assert season.column()["C"] == score


def test_a_leaver_stays_in_the_table_or_leaves_it():
    season = Season("ABC", top=20)
    season.evening([("B", "A", 1)])
    season.do(players.withdraw, season.number("A"))
    assert season.column() == {"B": 39, "A": 20, "C": 18}
    season.do(editing.change_setup, {"leavers": "leave"})
    assert season.column() == {"B": 35, "C": 19, "A": 0}
    assert "Score = 35: own value 20, R1 beat NA (withdrew) ¾ × 20." in season.why("B")


@pytest.mark.parametrize(
    ("typed", "shown"), [("⅔", "2/3"), ("12,5 %", "12.5%"), ("20 points", "20 points"), ("0", "0")]
)
def test_pay_is_a_share_or_points(typed, shown):
    assert Season("AB", excused="1/7").do(editing.change_setup, {"excused": typed}).text.endswith(f"earns {shown}.")


@pytest.mark.parametrize("typed", ["0.5", "3/2", "1/0", "101%", "-1", ""])
def test_unclear_pay_is_refused(typed):
    with pytest.raises(Refusal, match="a share such as 2/3 or 35%, or whole points such as 20"):
        Season("AB", excused=typed)


def test_an_open_season_closes_after_any_complete_round_and_one_with_rounds_does_not():
    season = Season("AB", rounds=3)
    season.evening([("B", "A", 1)])
    with pytest.raises(Refusal, match="Only 1 of 3 rounds"):
        season.do(closing.close, NOW)
    season.do(editing.change_setup, {"rounds": ""})
    assert season.do(closing.close, NOW).text == "Closed. NB won."


def test_neighbours_meet_the_lower_has_white_and_the_last_has_the_bye():
    season = Season("ABCDE")
    season.pair()
    assert [[season.section.name(n) for n in match.players] for match in season.stage.round(1)] == [
        ["NB", "NA"],
        ["ND", "NC"],
        ["NE"],
    ]


def test_the_bye_moves_up_to_keep_two_apart_and_a_hopeless_ban_is_named():
    season = Season("ABC")
    season.do(players.edit, 1, {"avoid": "2"})
    assert "NB has the bye" in season.pair().text
    season = Season("AB")
    season.do(players.edit, 1, {"avoid": "2"})
    with pytest.raises(Refusal, match="NA and NB must not meet"):
        season.pair()


def test_a_forced_rematch_repeats_the_oldest_game():
    season = Season("ABCD")
    for _ in range(4):
        notes = season.pair().notes
        for match in season.ready():
            season.result(match, "½-½")
    first, fourth = ({frozenset(match.players) for match in season.stage.round(round)} for round in (1, 4))
    assert fourth == first
    assert "met in round 1; no pairing avoids an early rematch." in " ".join(notes)


def test_two_who_are_level_on_colours_reverse_their_last_game():
    season = Season("ABC", rematch_distance=0)
    for games in ([("A", "B", 0)], [("C", "A", 1)], [("B", "C", 1)]):
        season.evening(games)
    season.book("C", 4, "absent")
    assert season.pair().notes[0] == "Not playing: NC."
    assert list(season.column()).index("B") < list(season.column()).index("A")
    assert [match.players for match in season.ready()] == [(season.number("B"), season.number("A"))]


def reference_table(start, evenings):
    """The classic rule, as plainly as it can be written. An evening is player -> (share, whose value)."""
    order, scores = start, {}
    for last in range(1, len(evenings) + 1):
        value = {player: 3 * (len(start) - 1) // 2 - at for at, player in enumerate(order)}
        scores = {p: value[p] + sum(one[p][0] * value[one[p][1]] for one in evenings[:last]) for p in start}
        order = sorted(start, key=lambda player: (-scores[player], start.index(player)))
    return order, scores


def every_pairing(numbers):
    if not numbers:
        yield []
    for other in numbers[1:]:
        for rest in every_pairing([number for number in numbers[1:] if number != other]):
            yield [(numbers[0], other), *rest]


@pytest.mark.parametrize("seed", range(30 if FULL else 2))
def test_forty_weeks_of_twenty_members_always_pair_at_the_least_cost_and_score_by_the_rule(seed):
    draw, start = Random(seed), list(range(1, 21))
    season = Model("keizer", [{"rating": 2000 - number} for number in start])
    evenings, last_met, lead, had_bye = [], {}, dict.fromkeys(start, 0), set()
    for week in range(1, 41):
        order = [row.number for row in standings(season.section).rows]
        here = draw.sample(start, draw.randint(2, 20)) if week > 1 else start
        earned = {number: (0, number) for number in start}
        for number in start:
            if number in here:
                season.do(players.check_in, number)
            elif why := draw.choice(["", "absent", "duty"]):
                booked = season.stage.entrants[number].booked | {week: why}
                season.do(players.edit, number, {"booked": ", ".join(f"{at} {kind}" for at, kind in booked.items())})
                earned[number] = (Fraction(2 if why == "duty" else 1, 3), number)
        season.pair()
        matches = season.stage.round(week)
        assert sorted(number for match in matches for number in match.players) == sorted(here)

        present = [number for number in order if number in here]
        if len(here) % 2:
            bye = ([number for number in present if number not in had_bye] or present)[-1]
            assert matches.pop().players == (bye,)
            had_bye.add(bye)
            present.remove(bye)
            earned[bye] = (Fraction(2, 3), bye)

        def cost(pairs, present=present, week=week):
            soon = [max(0, last_met.get(frozenset(two), -99) + 9 - week) for two in pairs]
            gaps = sum(10 * (abs(present.index(a) - present.index(b)) - 1) ** 2 for a, b in pairs)
            colours = sum(min(abs(lead[a] + s) + abs(lead[b] - s) for s in (1, -1)) for a, b in pairs)
            return sum(map(bool, soon)), sum(rounds**2 for rounds in soon), gaps + colours

        if len(present) <= 10:
            assert cost([match.players for match in matches]) == min(map(cost, every_pairing(present)))
        for match in matches:
            (white, black), score = match.players, draw.choice([0, 0.5, 1])
            assert lead[white] <= lead[black]
            lead[white], lead[black], last_met[frozenset(match.players)] = lead[white] + 1, lead[black] - 1, week
            season.result(match, RESULT[score])
            earned |= {white: (Fraction(score), black), black: (1 - Fraction(score), white)}
        evenings.append(earned)
    order, scores = reference_table(start, evenings)
    rows = standings(season.section).rows
    assert [(row.number, row.values["keizer"]) for row in rows] == [(p, float(scores[p])) for p in order]


@pytest.mark.parametrize(("game", "played"), [("chess", [9 + 10, 10]), ("backgammon", [10 + 9, 9])])
def test_a_postponed_game_earns_nothing_and_holds_up_only_the_close(rondel, game, played):
    """The first player wins. In chess that is the lower-placed, who has White."""

    def scores():
        return [row["points"] for row in rondel.show("standings")]

    rondel.event("keizer", 2, "--set", f"game={game}", "--set", "top=10")
    rondel("pair", "e.json")
    (match,) = rondel.show("pairings")
    assert "earns nothing until it is played" in rondel("result", "e.json", match["match"], "postponed")
    assert scores() == [10, 9]
    assert "still have their game of round 1" in rondel("pair", "e.json", "--yes")
    rondel("unpair", "e.json", "--yes")
    assert "is postponed; enter its result first" in rondel.refused("close", "e.json", "--yes")
    assert "(was postponed)" in rondel("result", "e.json", match["match"], "1-0", "--yes")
    assert scores() == played
    rondel("close", "e.json", "--yes")
