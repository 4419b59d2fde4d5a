"""Making and unmaking a pairing."""

from collections.abc import Sequence

from domain.bracket import drawn_flights
from domain.change import Change
from domain.event import MAIN, Event, Seat
from domain.facts import ClockSet, Paired, PlayerChanged, Seeded, after
from domain.formats import flights, format_of, knockout
from domain.progress import require_open, unfinished
from domain.refusal import Refusal
from domain.text import count, listing


def absentees(event: Event) -> Change:
    """If check-in was used, those who did not come are left out of the first pairing."""
    players = [player for player in event.players.values() if player.active]
    missing = [p.number for p in players if not p.checked_in and p.flights.get(MAIN) != "out"]
    if event.matches or not missing or not any(player.checked_in for player in players):
        return Change()
    question = f"Not checked in: {listing(map(event.name, missing), most=20)}. Leave out {len(missing)}?"
    return Change(facts=[PlayerChanged(number, {"joined": 0}) for number in missing], questions=[question])


def pair(event: Event) -> Change:
    """The next round, the whole schedule or the next draw."""
    require_open(event)
    left_out = absentees(event)
    change = left_out + format_of(event).propose(after(event, left_out.facts))
    # The last round's clock would only mislead the hall.
    return change + Change(facts=[ClockSet(None)]) if event.clock and format_of(event).swiss else change


def is_played_out(event: Event) -> bool:
    """Whether the next step is to close."""
    if not event.matches or event.closing:
        return False
    if event.has_bracket:
        return not unfinished(event) and not flights.drawable(event)
    return event.paired >= event.setup.rounds


def typed_draw(event: Event, names: Sequence[str], flight: str = "") -> Change:
    """A draw made in public: every line from the top, with - for a bye."""
    require_open(event)
    if not format_of(event).knockout:
        raise Refusal("Only a knockout has a draw.")
    flight = flight or knockout.next_flight(event)
    if flight not in flights.undrawn(event) or flights.kinds(event.setup).get(flight) == "progressive":
        raise Refusal(f"There is no {flight} left to draw.")
    if flight != MAIN and not event.matches:
        raise Refusal("Make the main draw first.")
    numbers = [None if name.strip().lower() in ("-", "bye") else event.find(name).number for name in names]
    players = [number for number in numbers if number]
    if twice := {number for number in players if players.count(number) > 1}:
        raise Refusal(f"{listing(map(event.name, twice))} cannot have two lines.")
    if len(players) < 2 or len(numbers) & (len(numbers) - 1):
        raise Refusal(f"A draw has 2, 4, 8, 16 ... lines and two players or more, not {count(len(numbers), 'line')}.")
    if flight != MAIN and (alive := flights.still_in(event, flight).intersection(players)):
        raise Refusal(f"{listing(map(event.name, sorted(alive)))} cannot be drawn, not being out yet.")
    missing = [number for number in flights.candidates(event, flight) if number not in players]
    unsigned = flight != MAIN and len(flights.signed_up(event, flight)) < 2
    missing = [number for number in missing if not unsigned or number in flights.signed_up(event, flight)]
    facts = [PlayerChanged(n, {"joined": 1, "left": None}) for n in players if not event.players[n].active]
    facts += [PlayerChanged(n, {"flights": {**event.players[n].flights, flight: "out"}}) for n in missing]
    questions = [f"Leave {listing(map(event.name, missing))} out of this draw?"] if missing else []
    lines: list[Seat] = list(numbers)
    return Change(facts=list(facts), questions=questions) + knockout.draw(after(event, facts), flight, lines)


def unpair(event: Event) -> Change:
    """Takes back the latest round, the whole schedule or the latest draw."""
    require_open(event)
    if not event.matches:
        raise Refusal("Nothing is paired.")
    gone, what = list(event.matches.values()), "the schedule"
    if format_of(event).swiss:
        gone, what = event.round(event.paired), f"round {event.paired}"
    elif event.has_bracket:
        drawn = [f for f in drawn_flights(event) if flights.kinds(event.setup).get(f) != "progressive"]
        gone = [match for match in gone if drawn[-1] in (MAIN, match.flight)]
        what = "the main draw" if drawn[-1] == MAIN else f"the {drawn[-1]}"
    facts: list[object] = [Paired(removed={match.id: match.result for match in gone})]
    everything = len(gone) == len(event.matches)
    last = 0 if everything else event.paired - 1
    for player in event.players.values() if everything or format_of(event).swiss else ():
        if player.joined > last + 1 or (everything and not player.joined):
            facts.append(PlayerChanged(player.number, {"joined": last + 1}))
        if player.left is not None and player.left > last:
            facts.append(PlayerChanged(player.number, {"left": last}))
    if everything and event.seeding:
        facts.append(Seeded(()))
    results = sum(match.begun and bool(match.result) for match in gone)
    questions = [f"Unpair {what} and drop its {count(results, 'result')}?"] if results else []
    return Change(f"Unpaired {what}.", facts, questions)
