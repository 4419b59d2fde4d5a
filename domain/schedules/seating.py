"""What every pairer needs: who is there, the lot, and matches with their terms and tables."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Literal

from domain.basics.language import plural
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.model import tables
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact
from domain.model.facts.matches import MatchChanged, ResultSet, result_set
from domain.model.match import Match, Terms
from domain.model.people import Entrant
from domain.model.progress import unfinished
from domain.model.results import BYE, Result, forfeit, of_boards, of_games

#: Two players, or one who has the bye.
Seats = tuple[int, int | None]
Seeding = Literal["lot", "rating", "series", "entry"]

_GAMES_BY_TEMPO = {1: 4, 2: 2, 3: 1}


class NoPairing(Refusal):
    """No legal round is left. The organiser may pair by hand or finish."""


def lot(stage: Stage, occasion: object) -> Random:
    """The same seed and occasion always give the same lot."""
    seed = stage.section.setup.seed
    return Random(f"{seed}/{occasion}" if stage.is_first else f"{seed}/{stage.number}/{occasion}")


def available(stage: Stage, round: int) -> list[Entrant]:
    """The entrants who are to be paired in a round."""
    return [
        entrant
        for _, entrant in sorted(stage.entrants.items())
        if entrant.active and entrant.has_joined_by(round) and not entrant.is_booked_off(round)
    ]


def require_two(players: Sequence[object]) -> None:
    if len(players) < 2:
        raise Refusal(f"Pairing needs at least two players, and there {'is one' if players else 'are none'}.")


def in_draw_order(stage: Stage, numbers: Iterable[int], seeding: Seeding, occasion: str) -> list[int]:
    """The players in seeding order. Equals go by lot."""
    order = list(numbers)
    if seeding != "entry":
        lot(stage, occasion).shuffle(order)
    elif not stage.is_first:
        order.sort(key=list(stage.entrants).index)
    if seeding == "rating":
        order.sort(key=lambda number: -(stage.person(number).rating or 0))
    if seeding == "series":
        order.sort(key=lambda number: -stage.section.entrants[number].series_points)
    return order


def terms(stage: Stage, first: int, second: int) -> Terms:
    """What two players play. Tempos meet at their mean, rounded up."""
    conventions, one, other = stage.conventions, stage.entrants[first], stage.entrants[second]
    games, clock = conventions.games, conventions.clock
    if conventions.tempos:
        tempo = (one.tempo + other.tempo + 1) // 2
        games, clock = _GAMES_BY_TEMPO[tempo], conventions.clocks[tempo - 1]
    chess960 = conventions.chess960 and one.chess960 and other.chess960
    return Terms(games, clock, chess960, conventions.length, conventions.boards)


def update_terms(stage: Stage) -> list[Fact]:
    """The facts that fit the terms of matches that have not begun to the set-up and the players' wishes."""
    facts: list[Fact] = []
    for match in unfinished(stage):
        wanted = terms(stage, *match.players)
        if not match.begun and match.terms != wanted:
            changes = {f"terms.{name}": getattr(wanted, name) for name in wanted.__struct_fields__}
            facts.append(MatchChanged(match.id, changes))
    return facts


def seat(
    stage: Stage,
    round: int,
    pairs: Sequence[Seats],
    first_id: int,
    taken: Iterable[int | None] = (),
    reuse: Iterable[int] = (),
) -> list[Match]:
    """Matches for the pairs in table order, around the tables that are taken or that a player needs."""
    used = {*taken, *tables.in_use_elsewhere(stage.section), *tables.in_use_by_other_stages(stage)}
    pairs = sorted(pairs, key=lambda pair: pair[1] is None)
    fixed = {}
    for first, second in pairs:
        if second is None:
            continue
        table = stage.person(first).table or stage.person(second).table
        if table and table not in used:
            fixed[first] = table
            used.add(table)
    spare = [table for table in reuse if table not in used]
    used.update(spare)
    free = (table for table in tables.free_tables(stage.section) if table not in used)
    matches = []
    for id, (first, second) in enumerate(pairs, first_id):
        board = fixed.get(first) or (spare.pop(0) if spare else next(free))
        if second is None:
            matches.append(Match(id, round, board, first, result=BYE, stage=stage.key))
        else:
            matches.append(Match(id, round, board, first, second, terms(stage, first, second), stage=stage.key))
    return matches


def counted(section: Section, entrants: int) -> str:
    if section.has_teams:
        return plural("{n} team", "{n} teams", entrants)
    if section.setup.doubles:
        return plural("{n} pair", "{n} pairs", entrants)
    return plural("{n} player", "{n} players", entrants)


def both(stage: Stage, pair: Iterable[int]) -> str:
    return " and ".join(stage.name(number) for number in pair)


def blame_forbidden(stage: Stage, pairs: Iterable[Iterable[int]], what: str) -> NoPairing:
    named = listing(both(stage, sorted(pair)) for pair in pairs)
    return NoPairing(f"{what} cannot be paired while {named} must not meet.")


def walkovers(matches: Iterable[Match], is_here: Callable[[int], bool]) -> list[ResultSet]:
    """Forfeits for the open matches of those who have left."""
    forfeits = []
    for match in matches:
        if match.result is None and len(match.players) == 2:
            are_here = [is_here(number) for number in match.players]
            if not all(are_here):
                forfeits.append(result_set(match, forfeit(*are_here), walkover=True))
    return forfeits


def _with_the_rest_forfeited(begun: Result, first_stayed: bool, second_stayed: bool) -> Result:
    """A team result with its open boards forfeited. If it is level and needs a winner, whoever stayed goes on."""
    rest = forfeit(first_stayed, second_stayed)
    whole = of_boards([board or rest for board in begun.boards]) if begun.boards else begun
    if begun.needs_winner and whole.is_level:
        return whole.but(needs_winner=True, goes_on=0 if first_stayed else 1)
    return whole


def end_abandoned(matches: Iterable[Match], is_here: Callable[[int], bool], needs_winner: bool = False) -> list[Fact]:
    """Ends the matches that leavers had begun, on the games played. In a level knockout, whoever stayed goes on."""
    facts: list[Fact] = []
    for match in matches:
        begun = match.result
        if begun is None or match.done or all(map(is_here, match.players)):
            continue
        first_stayed, second_stayed = map(is_here, match.players)
        if begun.of_teams:
            ended = _with_the_rest_forfeited(begun, first_stayed, second_stayed)
        elif needs_winner and begun.winner is None:
            ended = of_games(begun.sides[0], goes_on=0 if first_stayed else 1)
        else:
            ended = begun.but(ended=True)
        facts.append(result_set(match, ended))
    return facts
