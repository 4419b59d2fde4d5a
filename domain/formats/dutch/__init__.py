"""The FIDE Swiss (Dutch system). gacrux is the judge, and pairs whatever Rondel's own pairer cannot prove."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from math import ceil
from typing import Any, Literal, Self

from msgspec.structs import replace

from domain.basics.fields import YES_NO, choice
from domain.formats import engine, trf
from domain.formats.dutch.pairer.unproven import Unproven
from domain.formats.format import Format, FormatRules, TrfNotation
from domain.formats.reasons import Reasons
from domain.model.event import Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import seeded
from domain.model.facts.people import PersonChanged, entrant_changed
from domain.model.facts.setup import SectionChanged, stage_changed
from domain.model.kept_apart import forbidden_pairs
from domain.model.scorecard import POINT, encounter, games_in_a_round, scorecard
from domain.model.starting_order import starting_order
from domain.schedules.by_round import ByRound
from domain.schedules.evenings import Evenings
from domain.schedules.seating import NoPairing, Seats, blame_forbidden, lot
from domain.settings.games import GAMES_A_ROUND
from domain.settings.scoring import scoring_table
from domain.settings.setting import of_stage
from domain.settings.shared import shared
from domain.settings.teams import CLUB_TEAMS, KEEP_APART

#: A smaller field goes straight to gacrux, which is quick there.
FEWEST_FOR_OUR_PAIRER = 30


class DutchRules(FormatRules, frozen=True, kw_only=True, tag="dutch"):
    baku: bool = False
    first_colour: Literal["lot", "white", "black"] = "lot"
    #: The first colour that the lot gave, if it was drawn.
    drawn_colour: Literal["white", "black"] | None = None

    def afresh(self) -> Self:
        return replace(self, first_colour="lot", drawn_colour=None) if self.first_colour == self.drawn_colour else self


def _last_of_group_a(stage: Stage, order: Sequence[int]) -> int | None:
    """The last player of Baku's group A: round 1's upper half, made even. Late entries do not move it (C.04.7)."""
    kept = [number for number in order if stage.entrants[number].ends_group_a]
    expected = {number for number, entrant in stage.entrants.items() if entrant.active and not entrant.is_booked_off(1)}
    in_round_1 = stage.seating.get(1) or expected
    field = [number for number in order if number in in_round_1]
    is_settled = kept and (stage.paired or stage.section.setup.imported)
    group_a = kept if is_settled else field[: 2 * ceil(len(field) / 4)]
    return group_a[-1] if group_a else None


def _acceleration(stage: Stage, order: Sequence[int], width: int) -> list[str]:
    """The TRF records of Baku acceleration: group A gets a virtual win, and in later rounds half of one."""
    if (last := _last_of_group_a(stage, order)) is None:
        return []
    last_of_group_a = order.index(last) + 1
    win, accelerated = stage.setup.scoring.win * games_in_a_round(stage), ceil(stage.setup.rounds / 2)
    in_full = ceil(accelerated / 2)
    return [
        f"250 {'':4} {points:4.1f} {(first - 1) * width + 1:3} {until * width:3} {1:4} {last_of_group_a:4}"
        for points, first, until in ((win, 1, in_full), (win / 2, in_full + 1, accelerated))
        if first <= until
    ]


def _records(stage: Stage, order: Sequence[int], width: int = 0) -> list[str]:
    """The records of first colour and acceleration. `width` is the columns to a round, if not one for each game."""
    rules, lines = stage.rules(DutchRules), []
    if rules.first_colour != "lot":
        lines += [f"152 {rules.first_colour[0].upper()}", f"XXC {rules.first_colour}1"]
    return lines + _acceleration(stage, order, width or games_in_a_round(stage)) if rules.baku else lines


def _code(stage: Stage) -> str:
    if games_in_a_round(stage) > 1:
        # FIDE_DOUBLESWISS names a pairing system of its own, which this is not.
        return "CUSTOM_DOUBLESWISS"
    return "FIDE_DUTCH_BAKU" if stage.rules(DutchRules).baku else "FIDE_DUTCH"


_NOTATION = TrfNotation(title="Swiss-System", code=_code, records=_records)
#: The engine knows one game a round, so it is shown each match as one.
_FOR_THE_ENGINE = replace(_NOTATION, records=partial(_records, width=1))


def _give_summed_scores(stage: Stage, tournament: dict[str, Any]) -> None:
    """A result's letter cannot say 1½-½, but the engine takes a score in its place."""
    for game in tournament["gameList"] if games_in_a_round(stage) > 1 else ():
        for side in filter(None, (game["white"], game["black"])):
            number = stage.seeding[side["cid"] - 1]
            if match := stage.match_of(number, game["round"]):
                side["score"] = Decimal(encounter(stage, match, number).points) / POINT


def _above_the_bye(stage: Stage, round: int) -> list[str]:
    """Records that give everyone the same bonus, if a penalty has left a player on -1 or less.

    The engine gives the bye a score of -1, and fails on a player who has no more than that.
    """
    penalised = [number for number in stage.seeding if stage.entrants[number].adjustments]
    lowest = min((scorecard(stage, number, round - 1).points / POINT for number in penalised), default=0)
    if lowest > -1:
        return []
    return [trf.adjustment_line(-lowest, 0, start) for start in range(1, len(stage.seeding) + 1)]


def ask_gacrux(stage: Stage, round: int, numbers: list[int]) -> list[Seats] | None:
    from gacrux.pairingdutch import pairing_dutch

    order = stage.seeding
    lines = [
        "012 Event",
        *trf.rule_lines(stage, _FOR_THE_ENGINE, order, 1),
        *_above_the_bye(stage, round),
        *trf.player_lines(stage, _FOR_THE_ENGINE, order, round - 1, {}, 1),
    ]
    amend = partial(_give_summed_scores, stage)
    return engine.pairs_from(pairing_dutch, "\n".join(lines), round, order, set(numbers), amend)


def ask_our_pairer(stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    """The round as gacrux would pair it, from Rondel's own pairer. Raises `Unproven` if that is not certain."""
    from domain.formats.dutch import tuned

    initial = stage.rules(DutchRules).first_colour
    if initial == "lot":
        raise Unproven("the first colour is not drawn")
    return tuned.pair(stage, round, numbers, trf.rule_lines(stage, _FOR_THE_ENGINE, stage.seeding, 1), initial)


def _reasons(stage: Stage, round: int, pairs: Sequence[Seats]) -> Reasons:
    from domain.formats.dutch import tuned
    from domain.formats.dutch.reasons import DutchReasons

    stage, numbers = after(stage, _prepare(stage)), [number for pair in pairs for number in pair if number]
    initial: Literal["white", "black"] = "black" if stage.rules(DutchRules).first_colour == "black" else "white"
    try:
        players = tuned.players(stage, round, numbers, trf.rule_lines(stage, _FOR_THE_ENGINE, stage.seeding, 1))
    except Unproven:
        return Reasons(stage, round, pairs)
    return DutchReasons(stage, round, pairs, players, initial)


def _pair(stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    if len(numbers) >= FEWEST_FOR_OUR_PAIRER:
        with suppress(Unproven):
            return ask_our_pairer(stage, round, numbers)
    return _pair_by_gacrux(stage, round, numbers)


def _pair_by_gacrux(stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    if pairs := ask_gacrux(stage, round, numbers):
        return pairs
    if forbidden := forbidden_pairs(stage):
        lifted = [PersonChanged(number, {"avoid": []}) for number in stage.entrants]
        unhindered = after(stage, [*lifted, SectionChanged(stage.section.number, {"keep_apart": None})])
        pairs = ask_gacrux(unhindered, round, numbers) or []
        if needed := [(white, black) for white, black in pairs if black and frozenset((white, black)) in forbidden]:
            raise blame_forbidden(stage, needed, f"Round {round}")
    raise NoPairing(f"No legal pairing is left for round {round}; pair it by hand, or finish after round {round - 1}.")


def _prepare(stage: Stage) -> list[Fact]:
    """The facts that settle the starting order, the first colour and Baku's group A before a round is paired."""
    facts: list[Fact] = []
    if (order := tuple(starting_order(stage))) != stage.seeding:
        facts.append(seeded(stage, order))
    rules = stage.rules(DutchRules)
    had = trf.first_colour_had(stage, order)
    was_drawn = rules.first_colour == rules.drawn_colour
    round_1_differs = stage.paired == 1 and had is not None and had != rules.first_colour
    if rules.first_colour == "lot" or (was_drawn and round_1_differs):
        colour = had or lot(stage, "colour").choice(("white", "black"))
        facts.append(stage_changed(stage, {"rules.first_colour": colour, "rules.drawn_colour": colour}))
    if rules.baku:
        last = _last_of_group_a(stage, order)
        changed = [number for number in order if stage.entrants[number].ends_group_a != (number == last)]
        facts += [entrant_changed(stage, number, ends_group_a=number == last) for number in changed]
    return facts


def _objection(stage: Stage) -> str | None:
    scoring = stage.setup.scoring
    if stage.rules(DutchRules).baku and (scoring.win != 2 * scoring.draw or scoring.loss):
        return "Baku acceleration needs a win to be worth two draws, and a loss nothing."
    return None


def _check(stage: Stage, round: int, numbers: list[int] | None) -> list[Seats]:
    schedule = Evenings if stage.setup.weekly else ByRound
    return schedule(_pair_by_gacrux, _prepare).pair_again(stage, round, numbers)


DUTCH = Format(
    rules=DutchRules,
    schedule=ByRound(_pair, _prepare),
    evenings=Evenings(_pair, _prepare),
    check=_check,
    reasons=_reasons,
    ranking=("points",),
    settings=(
        *shared("clock"),
        GAMES_A_ROUND,
        *shared("minutes", "tiebreaks"),
        scoring_table("1-½-0", "3-1-0"),
        *shared("bye"),
        of_stage("rules.first_colour", "Top seed's first colour", choice("lot", "white", "black")),
        of_stage("rules.baku", "Baku acceleration", YES_NO),
        *shared("unrated", "early_byes", "weekly", "city", "federation", "arbiter"),
        *KEEP_APART,
        *CLUB_TEAMS,
    ),
    player_fields=("booked", "avoid", "title", "sex", "federation", "fide_id", "surname"),
    follows_in=("chess",),
    trf=_NOTATION,
    renumbers_until=4,
    objection=_objection,
    most_players=2000,
)
