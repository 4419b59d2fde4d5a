"""The knockout, with a consolation and a last chance if the organiser wants them."""

from itertools import combinations

from domain.basics.fields import LENGTH, TIME, YES_NO, Kind, choice, optional, several
from domain.basics.language import marked
from domain.formats.format import Format
from domain.matching.cheapest import cheapest_matching
from domain.model.bracket import all_matches
from domain.model.event import Stage
from domain.model.kept_apart import forbidden_pairs
from domain.model.match import Seat
from domain.model.setup import CONSOLATION, LAST_CHANCE, MAIN
from domain.schedules.bracket.schedule import InBrackets
from domain.schedules.bracket.tree import BracketRules, seeded_lines
from domain.schedules.seating import in_draw_order, lot
from domain.settings.games import CLOCK, GAME, GAMES_A_MATCH
from domain.settings.money import PRIZE_TABLE, PRIZES_HINT
from domain.settings.setting import Group, Setting, following, of_stage
from domain.settings.shared import shared
from domain.settings.teams import TEAM_MATCHES

#: A line swaps only with those this near it, which keeps the matching small.
_REACH = 16
_LATER_FLIGHTS = ("consolation", "last_chance")


class KnockoutRules(BracketRules, frozen=True, tag="knockout"):
    pass


def drawn_lines(flight: Stage, numbers: list[int]) -> list[Seat]:
    if flight is not flight.lead:
        return _without_clashes(flight, seeded_lines(lot(flight, flight.label).sample(numbers, len(numbers))))
    seeding = flight.rules(BracketRules).seeding
    lines = seeded_lines(in_draw_order(flight, numbers, seeding, flight.label))
    return _without_clashes(flight, lines) if seeding == "lot" else lines


def _without_clashes(flight: Stage, lines: list[Seat]) -> list[Seat]:
    """The lines with the same byes, and the players paired anew if the lot gave a rematch or a forbidden pair."""
    met = {frozenset(match.players) for match in all_matches(flight.lead).values() if match.was_played}
    avoided = forbidden_pairs(flight) | met

    def facing(at: int) -> int:
        return at - 1 if at % 2 else at + 1

    taken = [at for at, line in enumerate(lines) if line is not None]
    opposed = {at for at in taken if lines[facing(at)] is not None}
    if not any(frozenset((lines[at], lines[facing(at)])) in avoided for at in opposed):
        return lines
    costs = {}
    for a, b in combinations(range(len(taken)), 2):
        if b - a < _REACH:
            clash = len(lines) if frozenset((lines[taken[a]], lines[taken[b]])) in avoided else 0
            costs[a, b] = clash + int(facing(taken[a]) != taken[b])
    # Those with a bye may swap in too: each bye is a line that anyone can take at a small cost.
    byes = range(len(taken), 2 * len(taken) - len(opposed))
    costs |= {(a, bye): int(taken[a] in opposed) for a in range(len(taken)) for bye in byes}
    pairs = cheapest_matching(costs)
    paired = iter([lines[taken[index]] for a, b in pairs if b not in byes for index in (a, b)])
    alone = iter([lines[taken[a]] for a, b in pairs if b in byes])
    redrawn = {at: next(paired if at in opposed else alone) for at in taken}
    return [redrawn.get(at) for at in range(len(lines))]


def _intake(flight: str, label: str, kind: Kind, hint: str = "") -> Setting:
    def once_drawn(stage: Stage) -> str | None:
        existing = stage.flight(flight)
        return f"The {flight} is drawn; unpair it first." if existing and existing.matches else None

    key = flight.replace("-", "_")
    return of_stage("intake.rule", label, kind, hint, key, flight, locked=once_drawn, group=Group.USUAL)


def lengths(flight: str, label: str) -> Setting:
    kind, key = several(LENGTH, "5, 5, 7", least=1), f"{flight.replace('-', '_')}_lengths"
    hint = "By round; the last holds for the rest"
    return of_stage("rules.lengths", label, kind, hint, key, flight, game="backgammon", group=Group.USUAL)


def _prizes(flight: str, label: str) -> Setting:
    key = f"{flight.replace('-', '_')}_prizes"
    return of_stage("prizes", label, PRIZE_TABLE, PRIZES_HINT, key, flight, after_closing=True, group=Group.MONEY)


_RULES = choice("none", "first-match", "pooled", "progressive")
_RULE = Kind(
    _RULES.wanted,
    lambda text: None if _RULES.read(text) == "none" else text.lower(),
    lambda rule: rule or "none",
    _RULES.choices,
)
_POOLED = Kind(YES_NO.wanted, lambda text: "pooled" if YES_NO.read(text) else None, YES_NO.show, YES_NO.choices)
_UNLESS_NO = Kind(YES_NO.wanted, YES_NO.read, lambda value: YES_NO.show(value is not False), YES_NO.choices)

KNOCKOUT = Format(
    rules=KnockoutRules,
    schedule=InBrackets(drawn_lines),
    ranking=("reach",),
    settings=(
        *shared("seeding"),
        _intake(
            CONSOLATION,
            "Consolation",
            _RULE,
            "For first-match losers; pooled, for all who are out; or progressive, which later losers join later",
        ),
        _intake(LAST_CHANCE, "Last chance", _POOLED, "A third flight, for all who are out and check in"),
        lengths(MAIN, "Main draw to"),
        *following("consolation", lengths(CONSOLATION, "Consolation to")),
        *following("last_chance", lengths(LAST_CHANCE, "Last chance to")),
        CLOCK,
        GAMES_A_MATCH,
        *shared("tables", "minutes"),
        of_stage(
            "rules.as_free",
            "Start as players come free",
            YES_NO,
            "Later flights then wait for no draw",
            follows=_LATER_FLIGHTS,
        ),
        of_stage(
            "rules.re_entries_until",
            "Re-entries until",
            optional(TIME, ""),
            "A later one asks first",
            group=Group.ENTRY,
        ),
        *shared("doubles"),
        GAME,
        *TEAM_MATCHES,
        *following("consolation consolation_prizes", _prizes(CONSOLATION, "Consolation prizes")),
        *following("last_chance last_chance_prizes", _prizes(LAST_CHANCE, "Last chance prizes")),
        of_stage(
            "winners_drop",
            "Prize winners drop",
            _UNLESS_NO,
            "Whether those who go out in the money may play a later flight too",
            follows=_LATER_FLIGHTS,
        ),
    ),
    player_fields=("avoid",),
    has_set_rounds=False,
    total_heading=marked("Wins"),
    most_players=1024,
    quick_up_to=64,
)
