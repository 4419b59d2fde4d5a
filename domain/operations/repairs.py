"""Repairing a published round. Warn, allow and log; no other table number moves."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from domain import results
from domain.change import Change
from domain.event import Event, Match
from domain.facts import MatchChanged, Paired, PlayerChanged, after
from domain.fields import Field, whole
from domain.formats import format_of
from domain.formats.colours import swapped
from domain.formats.format import Seats, seat
from domain.formats.matching import cheapest_matching
from domain.operations.results import match_by_id, playable, told, where
from domain.progress import require_open, require_results, unfinished
from domain.refusal import Refusal
from domain.scorecard import POINT, colours, scorecard
from domain.text import listing

TABLE = Field("table", "The table", whole(1, 9999))


def _check_round(event: Event, round: int) -> None:
    require_open(event)
    if format_of(event).knockout:
        raise Refusal("A knockout has no rounds to repair; unpair the draw, or type one in.")
    if not 1 <= round <= min(event.paired + 1, event.setup.rounds):
        raise Refusal(f"Round {round} cannot be paired now.")
    if round > event.paired and format_of(event).swiss:
        require_results(event)


def _warnings(event: Event, round: int, pairs: Sequence[Seats]) -> list[str]:
    found = []
    for first, second in pairs:
        others = [met for met in scorecard(event, first).encounters if met.round != round]
        if second is None:
            found += [f"{event.name(first)} gets a second bye"] * any(met.kind == "bye" for met in others)
            continue
        both = f"{event.name(first)} and {event.name(second)}"
        again = [met.round for met in others if met.opponent == second and met.kind != "forfeit"]
        found += [f"{both} also meet in round {again[0]}"] if again else []
        found += [f"{both} must not meet"] * (frozenset((first, second)) in event.forbidden())
        for number, colour in ((first, "White"), (second, "Black")) if event.setup.colours else ():
            if event.setup.games == 1 and colours(scorecard(event, number, round - 1))[-2:] == colour[0] * 2:
                found.append(f"{event.name(number)} gets {colour} a third time running")
    return found


def _reseat(event: Event, round: int, pairs: Sequence[Seats], out: Sequence[int] = ()) -> Change:
    """Seats the pairs on the tables that they and those who go out leave free."""
    numbers = [*(number for pair in pairs for number in pair if number), *out]
    old = list({match.id: match for n in numbers if (match := event.match_of(n, round))}.values())
    freed = [match.board for match in sorted(old, key=lambda match: match.is_bye)]
    taken = {match.board for match in event.round(round)} - set(freed)
    new = seat(event, round, pairs, event.next_id, taken, freed)
    facts: list[object] = [Paired(new, {match.id: match.result for match in old})]
    for number in numbers[: len(numbers) - len(out)]:
        player = event.players[number]
        if player.left is not None and player.left < round:
            raise Refusal(f"{event.name(number)} has withdrawn; bring them back first.")
        if not 0 < player.joined <= round or round in player.booked:
            booked = {str(key): kind for key, kind in player.booked.items() if key != round}
            facts.append(PlayerChanged(number, {"joined": min(player.joined or round, round), "booked": booked}))
    for number in out:
        booked = {str(key): kind for key, kind in event.players[number].booked.items()}
        facts.append(PlayerChanged(number, {"booked": booked | {str(round): "absent"}}))
    lost = [told(event, match, match.result) for match in old if match.result and not match.is_bye]
    warnings = [f"{warning}." for warning in _warnings(event, round, pairs)]
    warnings += [f"This drops what was entered: {'; '.join(lost)}."] if lost else []
    seats = [
        f"{event.name(m.first)} v {event.name(m.second)} on board {m.board}"
        if m.second
        else f"{event.name(m.first)} has the bye"
        for m in new
    ]
    text = f"Round {round}: {listing([*seats, *(f'{event.name(number)} is out' for number in out)])}."
    return Change(text, facts, [" ".join([*warnings, "Go ahead?"])] if warnings else [])


def _orphans(event: Event, round: int, numbers: Sequence[int]) -> tuple[list[int], list[int]]:
    """The opponents that these players leave behind: those who are here, and those who forfeited."""
    here, away = list[int](), list[int]()
    for number in numbers:
        match = event.match_of(number, round)
        other = match.opponent(number) if match else None
        if match and other and other not in numbers:
            outcome = match.outcome
            absent = outcome and outcome.kind == "forfeit" and outcome.played(other == match.second) == [results.LOSS]
            (away if absent or not event.players[other].active else here).append(other)
    return here, away


def _with_orphans(event: Event, round: int, pairs: list[Seats], out: list[int], absent: bool) -> Change:
    """Those left behind meet each other or whoever has the bye, so that there is never a second bye."""
    moved = [*(number for pair in pairs for number in pair if number), *out]
    here, away = _orphans(event, round, moved)
    if absent:
        return _reseat(event, round, pairs, out + here + away)
    if len(here) % 2 or any(second is None for _, second in pairs):
        here += [m.players[0] for m in event.round(round) if m.is_bye and m.first not in moved][:1]
    if len(here) == 1 and any(second is None for _, second in pairs):
        raise Refusal(f"That would leave {event.name(here[0])} without an opponent too.")
    return _reseat(event, round, pairs + _best_pairs(event, round, here), out + away)


def _best_pairs(event: Event, round: int, numbers: list[int]) -> list[Seats]:
    """Near scores, no repeats if it can be helped, and White to whoever has had it less."""
    cards = sorted((scorecard(event, number, round - 1) for number in numbers), key=lambda card: -card.points)
    forbidden = event.forbidden()
    costs = {
        (a, b): (4 * (cards[a].points - cards[b].points) // POINT) ** 2
        + 10**9 * (cards[b].player.number in cards[a].met)
        + 10**12 * (frozenset((cards[a].player.number, cards[b].player.number)) in forbidden)
        for a, b in combinations(range(len(cards)), 2)
        if b - a <= 40
    }
    if len(cards) % 2:
        costs |= {(a, len(cards)): 10**8 * cards[a].byes + len(cards) - a for a in range(len(cards))}
    pairs: list[Seats] = []
    for a, b in cheapest_matching(costs):
        two = sorted(
            cards[a : a + 1] + cards[b : b + 1], key=lambda card: colours(card).count("W") - colours(card).count("B")
        )
        pairs.append((two[0].player.number, two[1].player.number if b < len(cards) else None))
    return pairs


def force_pair(event: Event, round: int, first: int, second: int, opponents_absent: bool = False) -> Change:
    _check_round(event, round)
    if first == second:
        raise Refusal("A player cannot meet themselves.")
    return _with_orphans(event, round, [(first, second)], [], opponents_absent)


def give_bye(event: Event, round: int, number: int) -> Change:
    _check_round(event, round)
    return _with_orphans(event, round, [(number, None)], [], False)


def take_out(event: Event, round: int, number: int) -> Change:
    _check_round(event, round)
    if event.match_of(number, round) is None:
        raise Refusal(f"{event.name(number)} is not paired in round {round}.")
    return _with_orphans(event, round, [], [number], False)


def latecomers(event: Event, round: int) -> list[int]:
    seated = event.seating.get(round, {})
    return [
        n
        for n, p in event.players.items()
        if n not in seated and p.active and round not in p.booked and p.joined <= round + 1
    ]


def pair_loose(event: Event, round: int) -> Change:
    """Pairs latecomers with each other, with the bye, and with those whose opponents did not come."""
    _check_round(event, round)
    matches = event.round(round)
    loose = latecomers(event, round)
    stood_up = [
        match.players[side]
        for match in matches
        if match.outcome and match.outcome.kind == "forfeit" and (side := match.outcome.winner) is not None
    ]
    stood_up = [number for number in stood_up if event.players[number].active]
    byes = [match.players[0] for match in matches if match.is_bye and event.players[match.players[0]].active]
    if (len(loose) + len(stood_up)) % 2 and byes:
        loose.append(byes[0])
    elif (len(loose) + len(stood_up)) % 2 and stood_up:
        # An odd one out keeps the forfeit win rather than get a bye.
        stood_up.pop()
    if not loose + stood_up:
        raise Refusal(f"Nobody in round {round} is waiting for an opponent.")
    _, away = _orphans(event, round, stood_up)
    return _reseat(event, round, _best_pairs(event, round, loose + stood_up), away)


def swap_colours(event: Event, id: int) -> Change:
    """The winner stays the winner."""
    match = playable(event, id)
    if match.flight:
        raise Refusal("A knockout has no sides to swap.")
    turned = replace(swapped(match), result=match.result and results.mirror(match.result))
    side = "has White" if event.setup.colours else "sits first"
    return Change(f"{where(event, match)}: {event.name(turned.first)} {side}.", [Paired([turned], {id: match.result})])


def move_table(event: Event, id: int, table: int) -> Change:
    """Whoever is there gets this match's table."""
    require_open(event)
    match = match_by_id(event, id)
    if match.flight and (match.done or match.waiting):
        raise Refusal("Only a match that can be played now has a table.")
    others: list[Match] = unfinished(event) if match.flight else event.round(match.round)
    moves = [(match, table), *((other, match.board) for other in others if other.board == table and other.id != id)]
    said = [
        f"{' v '.join(map(event.name, one.players))} to {f'table {to}' if to else 'the queue'}" for one, to in moves
    ]
    change = Change(f"Moved {listing(said)}.", [MatchChanged(one.id, {"board": to}) for one, to in moves])
    return change + format_of(event).refit(after(event, change.facts)) if match.flight else change
