"""Knockouts: the draw of each flight."""

from collections.abc import Sequence
from itertools import combinations

from domain.bracket import all_matches
from domain.change import Change
from domain.event import MAIN, Event, Seat
from domain.facts import Paired, PlayerChanged, after
from domain.formats import flights
from domain.formats.format import Format, in_draw_order, lot, require_two
from domain.formats.knockout_upkeep import upkeep
from domain.formats.matching import cheapest_matching
from domain.formats.tree import seeded_lines, tree
from domain.progress import require_results
from domain.refusal import Refusal
from domain.text import count, listing


def next_flight(event: Event) -> str:
    """The flight that can be drawn now."""
    for flight in flights.undrawn(event):
        if flight == MAIN:
            require_two(flights.candidates(event, MAIN))
            return flight
        deciding = flights.first_match_losers(event)[1]
        if flights.kinds(event.setup)[flight] == "first-match" and deciding:
            raise Refusal(f"The consolation waits for {count(len(deciding), 'first match', 'first matches')}.")
        if len(flights.candidates(event, flight)) >= 2:
            return flight
    require_results(event)
    raise Refusal("Every flight is finished; close the event.")


def propose(event: Event) -> Change:
    flight = next_flight(event)
    numbers = flights.candidates(event, flight)
    if flight == MAIN:
        order = in_draw_order(event, (event.players[number] for number in numbers), flight)
    else:
        order = lot(event, flight).sample(numbers, len(numbers))
    lines = seeded_lines(order)
    if flight != MAIN or event.setup.seeding == "lot":
        lines = _without_clashes(event, lines)
    change = draw(event, flight, lines)
    signed = numbers if flight == MAIN else flights.signed_up(event, flight)
    if signed != numbers:
        who = f"Only {event.name(signed[0])}" if signed else "Nobody"
        change += Change(questions=[f"{who} has checked in to the {flight}. Enter all {len(numbers)} who are out?"])
    pooled = flights.kinds(event.setup).get(flight) == "pooled"
    could = list(event.players) if flight == MAIN else flights.knocked_out(event, flight) if pooled else []
    if others := [event.name(number) for number in could if number not in numbers and event.players[number].active]:
        change += Change(notes=[f"Not in this draw: {listing(others)}."])
    return change


def _without_clashes(event: Event, lines: list[Seat]) -> list[Seat]:
    """The same byes, with the others paired anew if the lot gave a rematch or a forbidden pair."""
    avoided = event.forbidden() | {frozenset(m.players) for m in all_matches(event).values() if flights.was_played(m)}
    places = [at for at in range(len(lines)) if lines[at] is not None and lines[at ^ 1] is not None]
    if not any(frozenset(lines[at : at + 2]) in avoided for at in places[::2]):
        return lines
    # Those with a bye may swap in too: each bye is a line that anyone can take at a small cost.
    seats = {at: line for at, line in enumerate(lines) if line is not None}
    spots, byes = list(seats), len(seats) - len(places)
    costs = {
        (a, b): len(lines) * (frozenset((seats[spots[a]], seats[spots[b]])) in avoided) + (spots[a] ^ 1 != spots[b])
        for a, b in combinations(range(len(spots)), 2)
        if b - a < 16
    }
    costs |= {(a, len(spots) + bye): int(spots[a] in places) for a in range(len(spots)) for bye in range(byes)}
    found = cheapest_matching(costs)
    paired = iter([seats[spots[index]] for a, b in found if b < len(spots) for index in (a, b)])
    alone = iter([seats[spots[a]] for a, b in found if b >= len(spots)])
    return [None if line is None else next(paired if at in places else alone) for at, line in enumerate(lines)]


def draw(event: Event, flight: str, lines: Sequence[Seat]) -> Change:
    """A flight from its first-round lines, top to bottom."""
    numbers = [line for line in lines if isinstance(line, int)]
    earned = flights.entrants(event, flight) if flight != MAIN else numbers
    facts: list[object] = [
        PlayerChanged(number, {"flights": {**event.players[number].flights, flight: "in"}})
        for number in numbers
        if number not in earned
    ]
    facts.append(Paired(tree(event, flight, lines)))
    byes = f" and {count(len(lines) - len(numbers), 'bye')}" if len(lines) > len(numbers) else ""
    title = "main draw" if flight == MAIN else flight
    clashes = [two for two in zip(lines[::2], lines[1::2], strict=True) if frozenset(two) in event.forbidden()]
    named = [" and ".join(event.name(seat) for seat in two if isinstance(seat, int)) for two in clashes]
    notes = [f"{listing(named)} meet, though they should not."] if named else []
    return Change(f"Drew the {title}: {len(numbers)} players{byes}.", facts, notes=notes) + upkeep(after(event, facts))


KNOCKOUT = Format(
    propose=propose,
    ranking=("reach",),
    settings=(
        *("seeding", "consolation", "last_chance", "main_lengths", "consolation_lengths", "last_chance_lengths"),
        *("tables", "minutes", "consolation_prizes", "last_chance_prizes"),
    ),
    player_fields=("avoid",),
    knockout=True,
    refit=upkeep,
    most_players=1024,
    quick_up_to=64,
)
