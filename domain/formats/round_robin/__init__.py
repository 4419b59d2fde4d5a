"""Round robins, single or double, by FIDE's Berger tables."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.change import Change
from domain.basics.fields import choice, numbered_choice
from domain.basics.refusal import Refusal
from domain.basics.text import capital, count
from domain.formats.format import Format, FormatRules, TrfNotation
from domain.formats.reasons import ByTheTable
from domain.formats.round_robin.rest import owed, players, rest
from domain.matching.berger import berger, most_rounds
from domain.model.event import Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import paired, seeded
from domain.model.facts.people import entrant_changed
from domain.model.facts.setup import stage_changed
from domain.model.kept_apart import forbidden_pairs
from domain.model.match import Match
from domain.model.scorecard import scorecard
from domain.schedules.in_advance import InAdvance
from domain.schedules.seating import (
    Seats,
    Seeding,
    both,
    counted,
    end_abandoned,
    in_draw_order,
    require_two,
    seat,
    terms,
    walkovers,
)
from domain.settings.games import CLOCK, GAME, LENGTH
from domain.settings.scoring import scoring_table
from domain.settings.setting import Group, of_stage
from domain.settings.shared import shared
from domain.settings.teams import CLUB_TEAMS, TEAM_MATCHES, TEAM_SCORING


class RoundRobinRules(FormatRules, frozen=True, kw_only=True, tag="round-robin"):
    cycles: Annotated[int, Meta(ge=1, le=limits.CYCLES)] = 1
    #: Whether the second cycle mirrors the first with no rounds swapped, as in a team league and some imported files.
    plain_berger: bool = False
    leavers: Literal["stand", "annul"] = "stand"
    seeding: Seeding = "entry"

    def table(self, size: int) -> list[list[tuple[int, int]]]:
        return berger(size + size % 2, self.cycles, self.plain_berger)


def seats(order: list[int], pairs: list[tuple[int, int]]) -> list[Seats]:
    return [(order[a], order[b]) if max(a, b) < len(order) else (order[min(a, b)], None) for a, b in pairs]


def _by_the_table(stage: Stage, order: list[int]) -> dict[int, list[Seats]] | None:
    """The Berger table's rounds that are not yet paired. None if there are none, or play has left the table."""
    table = stage.rules(RoundRobinRules).table(len(order))
    rounds = {round: seats(order, pairs) for round, pairs in enumerate(table, 1)}
    met = {(match.round, match.first, match.second) for match in stage.matches.values() if match.second}
    if not met <= {(round, *pair) for round, pairs in rounds.items() for pair in pairs}:
        return None
    return {round: pairs for round, pairs in rounds.items() if round > stage.paired} or None


def _have_all_met(stage: Stage) -> bool:
    return bool(stage.matches) and not owed(stage, stage.rules(RoundRobinRules).cycles)


def _plan(stage: Stage) -> Change:
    rules = stage.rules(RoundRobinRules)
    if stage.paired >= stage.setup.rounds or _have_all_met(stage):
        raise Refusal("All the rounds are paired already.")
    if stage.matches:
        order = list(stage.seeding)
    else:
        order = in_draw_order(stage, players(stage), rules.seeding, "draw")
        require_two(order)
    rounds = _by_the_table(stage, order) if order else None
    if rounds is None:
        order, rounds = order or players(stage), rest(stage, rules.cycles)
    if (last := max(rounds)) > limits.ROUNDS:
        raise Refusal(f"This round robin would take {last} rounds, and the limit is {limits.ROUNDS}.")
    matches: list[Match] = []
    for round, pairs in rounds.items():
        taken = [match.board for match in stage.round(round)]
        matches += seat(stage, round, pairs, stage.event.next_id + len(matches), taken)
    notes = [f"{both(stage, sorted(two))} must meet in a round robin." for two in forbidden_pairs(stage)]
    what = f"a round robin of {count(last, 'round')} for {counted(stage.section, len(order))}."
    facts = [stage_changed(stage, {"rounds": last}), seeded(stage, order), paired(stage, matches)]
    return Change(f"Paired {what}", facts, notes=notes, proposal=capital(what)) + _mend(after(stage, facts))


class _RoundRobin(InAdvance):
    def from_a_list(self, stage: Stage, rounds: Mapping[int, list[tuple[int, int]]]) -> Change:
        order, meetings = players(stage), Counter(frozenset(pair) for pairs in rounds.values() for pair in pairs)
        cycles, last = max(meetings.values()), max(rounds)
        if gone := {number for pair in meetings for number in pair}.difference(order):
            raise Refusal(f"{stage.name(min(gone))} is in the list, but has withdrawn; bring them back first.")
        if cycles > limits.CYCLES or last > limits.ROUNDS:
            raise Refusal(f"A round robin has at most {limits.ROUNDS} rounds, and {limits.CYCLES} meetings of a pair.")
        cycles, matches = max(cycles, stage.rules(RoundRobinRules).cycles), list[Match]()
        for round, pairs in rounds.items():
            idle = set(order).difference(*pairs)
            bye: list[Seats] = [(idle.pop(), None)] if len(idle) == 1 else []
            matches += seat(stage, round, [*pairs, *bye], stage.event.next_id + len(matches))
        missing = cycles * len(order) * (len(order) - 1) // 2 - meetings.total()
        planned = {"rounds": min(last + 1, limits.ROUNDS) if missing else last, "rules.cycles": cycles}
        facts = [stage_changed(stage, planned), seeded(stage, order), paired(stage, matches, origin="import")]
        lacks = f"The list lacks {count(missing, 'match', 'matches')}; pairing adds what is missing."
        text = f"Paired {count(meetings.total(), 'match', 'matches')} in {count(last, 'round')}, as the list has them."
        return Change(text, facts, notes=[lacks] if missing else [])


def for_leavers(stage: Stage) -> list[Fact]:
    """The facts that forfeit the remaining matches of those who have left."""

    def is_here(number: int) -> bool:
        return stage.entrants[number].active

    return [*end_abandoned(stage.matches.values(), is_here), *walkovers(stage.matches.values(), is_here)]


def _mend(stage: Stage) -> Change:
    """A leaver forfeits the games that remain. A latecomer takes the place of the bye, if there is one."""
    facts = for_leavers(stage)
    if not stage.seeding:
        # The round robin was begun by hand, and pairing the rest will seat everyone.
        return Change(facts=facts)
    placed = {number for seats in stage.seating.values() for number in seats}.union(stage.seeding)
    late = [number for number, entrant in stage.entrants.items() if entrant.active and number not in placed]
    # Repairs may have left a round with two byes, and a latecomer can take only one of them.
    byes = list({match.round: match for match in stage.matches.values() if match.is_bye}.values())
    free_places = 1 if byes and len(stage.seeding) % 2 else 0
    if len(late) > free_places:
        raise Refusal("This round robin has no free place; unpair it to enter another player.")
    for number in late:
        facts += in_place_of_the_bye(stage, number, byes, len(stage.seeding))
    return Change(facts=facts)


def in_place_of_the_bye(stage: Stage, number: int, byes: list[Match], last_place: int) -> list[Fact]:
    table, matches = stage.rules(RoundRobinRules).table(last_place + 1), []
    for bye in byes:
        has_white = table[(bye.round - 1) % len(table)][0][0] == last_place
        white, black = (number, bye.players[0]) if has_white else (bye.players[0], number)
        matches.append(Match(bye.id, bye.round, bye.board, white, black, terms(stage, white, black), stage=stage.key))
    joined = entrant_changed(stage, number, joined=1)
    return [joined, paired(stage, matches, byes), seeded(stage, (*stage.seeding, number))]


def _rounds(stage: Stage, size: int) -> int:
    return stage.setup.rounds if stage.matches else most_rounds(size) * stage.rules(RoundRobinRules).cycles


def _code(stage: Stage) -> str:
    rules = stage.rules(RoundRobinRules)
    teams = "_TEAM" if stage.section.has_teams else ""
    if rules.cycles == 1:
        return f"FIDE{teams}_ROUNDROBIN"
    if rules.cycles == 2:
        return f"{'BERGER' if rules.plain_berger else 'FIDE'}{teams}_DOUBLEROUNDROBIN"
    return f"BERGER{teams}_ROUNDROBIN_G{rules.cycles}"


def _annulled(stage: Stage) -> set[int]:
    """The players who left with under half of their games played, if such games are annulled (FIDE's C.05, 6.6)."""
    if stage.rules(RoundRobinRules).leavers == "stand":
        return set()
    cards = (scorecard(stage, number) for number, entrant in stage.entrants.items() if entrant.left is not None)
    return {card.number for card in cards if 2 * len(card.played) < sum(bool(met.opponent) for met in card.encounters)}


def _once_paired(stage: Stage) -> str | None:
    return "The round robin is paired; unpair it first." if stage.matches else None


ROUND_ROBIN = Format(
    rules=RoundRobinRules,
    schedule=_RoundRobin(_plan, _mend, _have_all_met),
    reasons=ByTheTable,
    ranking=("points",),
    settings=(
        of_stage(
            "rules.cycles",
            "Times each pair meets",
            numbered_choice(*range(1, limits.CYCLES + 1)),
            locked=_once_paired,
            group=Group.USUAL,
        ),
        *shared("seeding"),
        CLOCK,
        LENGTH,
        *shared("minutes", "doubles"),
        *TEAM_MATCHES,
        *TEAM_SCORING,
        replace(scoring_table("1-½-0", "3-1-0", "match"), for_teams=False),
        *shared("tiebreaks", "unrated"),
        of_stage(
            "rules.leavers",
            "An early leaver's games",
            choice("stand", "annul"),
            "Annul: those of someone who played under half do not count",
            group=Group.SCORING,
        ),
        *CLUB_TEAMS,
        *(replace(setting, game="chess") for setting in shared("city", "federation", "arbiter")),
        GAME,
    ),
    player_fields=("title", "sex", "federation", "fide_id", "surname"),
    has_set_rounds=False,
    grid_up_to=16,
    trf=TrfNotation(
        title="Round Robin",
        code=_code,
        rounds=_rounds,
        bye="Z",
        table_rules=("leavers",),
    ),
    annulled=_annulled,
    most_players=limits.ROUNDS,
    quick_up_to=limits.ROUNDS,
)
