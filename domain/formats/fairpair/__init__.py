"""FairPair and FairFlex: every round is paired before the first move, by rating alone."""

from typing import Any

from domain.basics.change import Change
from domain.basics.fields import YES_NO, choice, optional, pattern, several
from domain.basics.language import marked
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.formats.fairpair.colours import balanced
from domain.formats.fairpair.near_ratings import schedule
from domain.formats.fairpair.reasons import FairPairReasons
from domain.formats.fairpair.replan import replan
from domain.formats.format import Format, FormatRules
from domain.matching.berger import most_rounds
from domain.matching.cheapest import Pair
from domain.model.event import Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import paired
from domain.model.kept_apart import forbidden_pairs
from domain.model.match import Match
from domain.schedules.in_advance import InAdvance
from domain.schedules.seating import blame_forbidden, lot, require_two, seat
from domain.settings.setting import SECTION, Group, Setting, of_section
from domain.settings.shared import shared
from domain.settings.teams import CLUB_TEAMS, KEPT_APART_BY

# fmt: off
ROUND_LENGTHS: dict[str, dict[str, Any]] = {
    #                                   tempo 1  tempo 2  tempo 3
    "40m": {"minutes": 40,  "clocks": ("3+2",   "6+4",   "12+8")},
    "80m": {"minutes": 80,  "clocks": ("6+4",   "12+8",  "24+16")},
    "2h":  {"minutes": 120, "clocks": ("9+6",   "18+12", "36+24")},
    "4h":  {"minutes": 240, "clocks": ("18+12", "36+24", "90+30")},
}
# fmt: on


class FairPairRules(FormatRules, frozen=True, tag="fairpair"):
    pass


def _barred(stage: Stage, order: list[int]) -> set[Pair]:
    """The pairs that must not meet, as places in the order. The place after the last is the bye.

    Rounds that are added later must avoid the pairs and byes of those before.
    """
    at = {number: index for index, number in enumerate(order)}
    barred = set()
    for numbers in forbidden_pairs(stage) | {frozenset(match.players) for match in stage.matches.values()}:
        if numbers <= at.keys():
            places = sorted(at[number] for number in numbers)
            barred.add((places[0], places[1] if len(places) == 2 else len(order)))
    return barred


def _plan(stage: Stage) -> Change:
    planned = stage.setup.rounds
    if stage.paired >= planned:
        raise Refusal("All the rounds are paired already.")
    active = (number for number, entrant in stage.entrants.items() if entrant.active)
    order = sorted(active, key=lambda number: (-stage.strength(number), number))
    require_two(order)
    if planned > (most := most_rounds(len(order))):
        raise Refusal(f"{len(order)} players can play at most {count(most, 'round')} without a rematch, not {planned}.")
    ratings, barred = [stage.strength(number) for number in order], _barred(stage, order)
    rounds = schedule(ratings, planned - stage.paired, barred, lot(stage, "schedule"))
    meetings = [(a, b) for pairs in rounds for a, b in pairs if b < len(order)]
    if broken := [(order[a], order[b]) for a, b in meetings if (a, b) in barred]:
        if named := [two for two in broken if frozenset(two) in forbidden_pairs(stage)]:
            raise blame_forbidden(stage, named, "The schedule")
        raise Refusal(f"No way was found to reach {planned} rounds without a rematch; try fewer.")
    matches: list[Match] = []
    for round, pairs in enumerate(rounds, stage.paired + 1):
        seats = [(order[a], order[b] if b < len(order) else None) for a, b in pairs]
        matches += seat(stage, round, seats, stage.event.next_id + len(matches))
    mean_gap = sum(ratings[a] - ratings[b] for a, b in meetings) / len(meetings)
    what = f"{count(len(rounds), 'round')} for {len(order)} players; mean rating gap {mean_gap:.1f}."
    facts = [paired(stage, balanced(matches))]
    # Booked absences are mended like withdrawals.
    mended = replan(after(stage, facts), [match.id for match in matches])
    return Change(f"Paired {what}", [*facts, *mended.facts], proposal=what)


_CLOCK = pattern(r"[0-9]{1,3}\+[0-9]{1,3}", "a clock such as 6+4")
_CLOCKS = of_section(
    "conventions.clocks",
    "Clocks",
    optional(several(_CLOCK, "3+2, 6+4, 12+8", 3, 3), ()),
    "Minutes+seconds for tempo 1, 2 and 3",
    follows=("tempos",),
    group=Group.PLAY,
)


class _Tempos(Setting, frozen=True):
    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        """Turning tempos on also sets the clocks of the round's length, if no clocks are set."""
        conventions, facts = stage.conventions, super().facts(stage, value)
        if value and not conventions.clocks:
            facts += _CLOCKS.facts(stage, ROUND_LENGTHS[conventions.round_length]["clocks"])
        return facts


FAIRPAIR = Format(
    rules=FairPairRules,
    schedule=InAdvance(_plan, replan),
    reasons=FairPairReasons,
    ranking=("half-played", "performance"),
    settings=(
        _Tempos(
            "tempos",
            "Own tempos",
            YES_NO,
            "Each player picks tempo 1, 2 or 3",
            owner=SECTION,
            path="conventions.tempos",
            group=Group.PLAY,
        ),
        of_section(
            "conventions.round_length",
            "A round takes",
            choice(*ROUND_LENGTHS),
            "Sets the three clocks",
            implies=ROUND_LENGTHS.__getitem__,
            group=Group.USUAL,
        ),
        _CLOCKS,
        *shared("games", "clock", "minutes"),
        of_section(
            "conventions.chess960", "Chess960 on offer", YES_NO, "Played where both players wish it", group=Group.USUAL
        ),
        *shared("unrated"),
        KEPT_APART_BY,
        *CLUB_TEAMS,
    ),
    player_fields=("booked", "avoid"),
    total_heading=marked("Score"),
    has_uneven_attendance=True,
    follows_in=(),
    most_players=2000,
    quick_up_to=12,
)
