"""Repairing a published round. Warn, allow and log; no other table number moves."""

from collections.abc import Sequence
from itertools import combinations

from domain.basics import limits
from domain.basics.change import Change, asking
from domain.basics.fields import Field, whole
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.formats import schedule_of
from domain.matching.cheapest import cheapest_matching
from domain.model import results, tables
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact
from domain.model.facts.matches import MatchChanged, paired
from domain.model.facts.people import entrant_changed
from domain.model.kept_apart import forbidden_pairs
from domain.model.match import Match
from domain.model.progress import require_open, unfinished_anywhere
from domain.model.scorecard import POINT, Encounter, Scorecard, colours, scorecard, unplayed_win, white_lead
from domain.rounds.result_words import told
from domain.rounds.results import match_by_id, playable, versus, where
from domain.schedules.schedule import Offer
from domain.schedules.seating import Seats, both, seat

TABLE = Field("table", "The table", whole(1, limits.TABLES))

# The costs of a pairing by hand, from the heaviest down. A difference in score weighs less than any.
_FORBIDDEN, _REMATCH, _SECOND_BYE = 10**12, 10**9, 10**8
#: Only players this near in the order of scores are considered for each other.
_REACH = 40


def usual_round(section: Section) -> int:
    """The round that a repair means where none is named."""
    return max(1, schedule_of(section.current).desk_round(section.current))


def repairable(section: Section, round: int) -> Stage:
    require_open(section)
    schedule_of(section.current).check_hand_pairing(section.current, round)
    return section.current


def _bars_the_bye(stage: Stage, encounters: list[Encounter]) -> str | None:
    return unplayed_win(encounters) if stage.conventions.colours and not schedule_of(stage).predetermined else None


def _warnings(stage: Stage, round: int, first: int, second: int | None) -> list[str]:
    others = [met for met in scorecard(stage, first).encounters if met.round != round]
    if second is None and any(met.kind == "bye" for met in others):
        return [f"{stage.name(first)} gets a second bye."]
    if second is None:
        had = _bars_the_bye(stage, others)
        return [f"{stage.name(first)} had {had}, and should not get the bye."] if had else []
    warnings, pair = [], both(stage, (first, second))
    if again := [met.round for met in others if met.opponent == second and met.kind != "forfeit"]:
        warnings.append(f"{pair} also meet in round {again[0]}.")
    if frozenset((first, second)) in forbidden_pairs(stage, round):
        warnings.append(f"{pair} must not meet.")
    if stage.conventions.colours and stage.conventions.games == 1:
        for number, colour, twice in ((first, "White", "WW"), (second, "Black", "BB")):
            if colours(scorecard(stage, number, round - 1)).endswith(twice):
                warnings.append(f"{stage.name(number)} gets {colour} a third time running.")
    return warnings


def _seated(pairs: Sequence[Seats]) -> list[int]:
    return [number for pair in pairs for number in pair if number]


def _bookings(stage: Stage, round: int, playing: Sequence[int], out: Sequence[int]) -> list[Fact]:
    """The facts that make those who are `playing` free for the round, and book those who go `out` as absent."""
    facts: list[Fact] = []
    for number in playing:
        entrant = stage.entrants[number]
        if entrant.left is not None and entrant.left < round:
            raise Refusal(f"{stage.name(number)} has withdrawn; bring them back first.")
        if number in schedule_of(stage).out(stage) and not stage.match_of(number, round):
            raise Refusal(f"{stage.name(number)} is out.")
        if not entrant.has_joined_by(round) or round in entrant.booked:
            booked = {other: kind for other, kind in entrant.booked.items() if other != round}
            facts.append(entrant_changed(stage, number, joined=min(entrant.joined or round, round), booked=booked))
    for number in out:
        facts.append(entrant_changed(stage, number, booked={**stage.entrants[number].booked, round: "absent"}))
    return facts


def reseat(stage: Stage, round: int, pairs: Sequence[Seats], out: Sequence[int] = ()) -> Change:
    """Seats the pairs on the tables that they and those who go out leave free."""
    section, moved = stage.section, [*_seated(pairs), *out]
    old = list({match.id: match for number in moved if (match := stage.match_of(number, round))}.values())
    freed = [match.board for match in sorted(old, key=lambda match: match.is_bye) if match.board]
    taken = {match.board for match in stage.round(round)} - set(freed)
    new = seat(stage, round, pairs, stage.event.next_id, taken, freed)
    seats = [
        f"{stage.name(match.first)} has the bye" if match.is_bye else f"{versus(section, match)} at table {match.board}"
        for match in new
    ]
    seats += [f"{stage.name(number)} is out" for number in out]
    text = f"Round {round}: {listing(seats)}."
    facts = [paired(stage, new, old, "hand"), *_bookings(stage, round, _seated(pairs), out)]
    change = Change(text, facts, proposal=text)
    warnings = [warning for pair in pairs for warning in _warnings(stage, round, *pair)]
    dropped = [match for match in old if match.result and not match.is_bye]
    if dropped:
        entered = "; ".join(told(section, match, match.result) for match in dropped)
        warnings.append(f"This drops what was entered: {entered}.")
    if warnings:
        at_stake = (tuple(pairs), tuple((match.id, match.result) for match in dropped))
        change += asking("irregular pairing", " ".join([*warnings, "Go ahead?"]), at_stake)
    return change


def _did_not_come(match: Match, number: int) -> bool:
    result, side = match.result, match.players.index(number)
    return result is not None and result.kind == "forfeit" and result.played(side) == [results.LOSS]


def orphans(stage: Stage, round: int, numbers: Sequence[int]) -> tuple[list[int], list[int]]:
    """The opponents that these players leave behind: those who are here, and those who are not."""
    here, away = list[int](), list[int]()
    for number in numbers:
        match = stage.match_of(number, round)
        other = match.opponent(number) if match else None
        if match and other and other not in numbers:
            is_away = _did_not_come(match, other) or not stage.entrants[other].active
            if is_away:
                away.append(other)
            else:
                here.append(other)
    return here, away


def _with_orphans(stage: Stage, round: int, pairs: list[Seats], out: list[int], absent: bool = False) -> Change:
    """Seats the pairs. Opponents left behind meet each other or whoever has the bye, so no second bye arises."""
    moved = [*_seated(pairs), *out]
    here, away = orphans(stage, round, moved)
    if absent:
        return reseat(stage, round, pairs, out + here + away)
    gives_the_bye = any(second is None for _, second in pairs)
    if len(here) % 2 or gives_the_bye:
        here += [match.players[0] for match in stage.round(round) if match.is_bye and match.first not in moved][:1]
    if len(here) == 1 and gives_the_bye:
        raise Refusal(f"That would leave {stage.name(here[0])} without an opponent too.")
    return reseat(stage, round, pairs + best_pairs(stage, round, here), out + away)


def best_pairs(stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    """Pairs the players by near scores, with no repeats if it can be helped, and White to whoever has had it less."""
    cards = sorted((scorecard(stage, number, round - 1) for number in numbers), key=lambda card: -card.points)
    forbidden, bye = forbidden_pairs(stage, round), len(cards)

    def cost(one: Scorecard, other: Scorecard) -> int:
        total = (4 * (one.points - other.points) // POINT) ** 2
        if other.number in one.met:
            total += _REMATCH
        if frozenset((one.number, other.number)) in forbidden:
            total += _FORBIDDEN
        return total

    costs = {(a, b): cost(cards[a], cards[b]) for a, b in combinations(range(len(cards)), 2) if b - a <= _REACH}
    if len(cards) % 2:
        had = [card.byes + 1 if _bars_the_bye(stage, card.encounters) else card.byes for card in cards]
        costs |= {(a, bye): _SECOND_BYE * byes + len(cards) - a for a, byes in enumerate(had)}
    pairs: list[Seats] = []
    for a, b in cheapest_matching(costs):
        if b == bye:
            pairs.append((cards[a].number, None))
        else:
            white, black = sorted((cards[a], cards[b]), key=white_lead)
            pairs.append((white.number, black.number))
    return pairs


def force_pair(section: Section, round: int, first: int, second: int, opponents_absent: bool = False) -> Change:
    stage = repairable(section, round)
    if stage.entrant(first) is stage.entrant(second):
        raise Refusal("A player cannot meet themselves.")
    return _with_orphans(stage, round, [(first, second)], [], opponents_absent)


def give_bye(section: Section, round: int, number: int) -> Change:
    return _with_orphans(repairable(section, round), round, [(section.current.entrant(number).number, None)], [])


def take_out(section: Section, round: int, number: int) -> Change:
    stage = repairable(section, round)
    if stage.match_of(section.entrant(number).number, round) is None:
        raise Refusal(f"{section.name(number)} is not paired in round {round}.")
    return _with_orphans(stage, round, [], [number])


def swap_colours(section: Section, id: int) -> Change:
    """Swaps the two sides of a match. The winner stays the winner."""
    id = playable(section, id).id
    stage = section.event.stage_of(id)
    schedule_of(stage).require(Offer.SWAP_SIDES)
    match = stage.matches[id]
    side = "has White" if section.conventions.colours else "sits first"
    text = f"{where(section, match)}: {section.name(match.second)} {side}."
    return Change(text, [paired(stage, [match.swapped()], [match])])


def move_table(section: Section, id: int, table: int) -> Change:
    """Moves a match to a table. A match of the same section that is there gets the old table in exchange."""
    require_open(section)
    match = match_by_id(section, id)
    if match.seats and (match.done or match.waiting):
        raise Refusal("Only a match that can be played now has a table.")
    if holder := tables.in_use_elsewhere(section).get(table):
        raise Refusal(f"Table {table} is in use in {holder.title}.")
    others = unfinished_anywhere(section) if match.seats else section.stages[match.stage].round(match.round)
    displaced = [other for other in others if other.board == table and other.id != match.id]
    moves = [(match, table), *((other, match.board) for other in displaced)]
    described = [f"{versus(section, moved)} to " + (f"table {to}" if to else "the queue") for moved, to in moves]
    return Change(f"Moved {listing(described)}.", [MatchChanged(moved.id, {"board": to}) for moved, to in moves])
