"""What must follow in a knockout after any change: stale results, lines, lengths and tables."""

from collections.abc import Iterator
from itertools import count

import msgspec

from domain.bracket import Bracket, all_matches, drawn_flights, flight_matches, round_name
from domain.change import Change
from domain.event import CONSOLATION, MAIN, Event, Feed, Match, Seat
from domain.facts import Fact, MatchChanged, Paired, ResultSet, apply
from domain.formats import flights, progressive
from domain.formats.format import walkovers
from domain.formats.tree import length_for
from domain.refusal import Refusal
from domain.text import capital, listing


def upkeep(event: Event) -> Change:
    if not event.matches or event.closing:
        return Change()
    trial, facts, cleared = event.copy(), [], []
    notes: list[str] = []
    for fact in _steps(trial, notes):
        if isinstance(fact, ResultSet) and trial.matches[fact.match].begun and fact.result is None:
            match = trial.matches[fact.match]
            where = f"{match.flight} {round_name(trial, match.flight, match.round)}"
            cleared.append(f"{trial.name(fact.first)} v {trial.name(fact.second)} ({where})")
        apply(trial, fact)
        facts.append(fact)
    questions = [f"This changes who plays in {listing(cleared, most=12)}. Clear what was played there?"]
    return Change(facts=facts, questions=questions if cleared else [], notes=notes)


def _steps(event: Event, notes: list[str]) -> Iterator[Fact]:
    """Each fact is applied before the next is asked for."""
    yield from _late_entries(event, notes)
    yield from _settle(event, MAIN)
    for flight, kind in flights.kinds(event.setup).items():
        if kind == "progressive":
            yield from _progressive_lines(event, notes)
        elif flight in drawn_flights(event):
            yield from _lines(event, flight, notes)
        yield from _settle(event, flight)
    for match in list(event.matches.values()):
        length = length_for(event.setup, match.flight, match.round)
        if match.length != length and not match.begun:
            yield MatchChanged(match.id, {"length": length})
    yield from _tables(event)


def _settle(event: Event, flight: str) -> Iterator[Fact]:
    yield from _stale_results(event)
    while given := walkovers(flight_matches(event, flight), lambda number: flights.is_here(event, number, flight)):
        yield from given


def _stale_results(event: Event) -> Iterator[Fact]:
    """A played result is never handed to another player."""
    while True:
        bracket = Bracket(event)
        stale = [m for m in event.matches.values() if m.result and bracket.holders(m) != (m.first, m.second)]
        if not stale:
            return
        for match in stale:
            yield ResultSet(match.id, match.players[0], match.players[1], None, match.result)


def _with_seat(match: Match, side: int, seat: Seat) -> Fact:
    seats = (seat, match.seats[1]) if side == 0 else (match.seats[0], seat)
    return MatchChanged(match.id, {"seats": msgspec.to_builtins(seats)})


def _untouched(event: Event, match: Match) -> bool:
    """Nobody has begun this match, or, if it is a bye, the match that it leads to."""
    stored = event.matches[match.id]
    if stored.result or stored.started:
        return False
    onward = [m for m in flight_matches(event, match.flight) if Feed("winner", match.id) in m.seats]
    return not (match.done and onward) or _untouched(event, onward[0])


def _bye_line(event: Event, flight: str, seat: Seat) -> Fact | None:
    """Seats a latecomer on an empty line, where that moves nobody else."""
    for wanted in ("open", None):
        for match in flight_matches(event, flight):
            if wanted in match.seats and _untouched(event, match):
                return _with_seat(match, match.seats.index(wanted), seat)
    return None


def _play_in(event: Event, flight: str, seat: Seat) -> Iterator[Fact]:
    """With no line free, an extra match against someone who has not begun."""
    for match in flight_matches(event, flight):
        entering = [side for side, s in enumerate(match.seats) if not (isinstance(s, Feed) and s.take == "winner")]
        if entering and _untouched(event, match):
            if match.round == 1:
                for other in flight_matches(event, flight):
                    yield MatchChanged(other.id, {"round": other.round + 1})
            extra = Match(event.next_id, max(1, match.round - 1), flight=flight, seats=(match.seats[entering[0]], seat))
            yield Paired([extra])
            yield _with_seat(match, entering[0], Feed("winner", extra.id))
            return


def _enter(event: Event, flight: str, seat: Seat) -> Iterator[Fact]:
    fact = _bye_line(event, flight, seat)
    yield from [fact] if fact else _play_in(event, flight, seat)


def _seated(event: Event, flight: str) -> set[Seat]:
    return {seat for match in event.matches.values() if match.flight == flight for seat in match.seats}


def _late_entries(event: Event, notes: list[str]) -> Iterator[Fact]:
    for number in sorted(set(flights.candidates(event, MAIN)) - _seated(event, MAIN)):
        fact = _bye_line(event, MAIN, number)
        if fact is None:
            raise Refusal(f"The main draw has no bye line left for {event.name(number)}.")
        yield fact
        notes.append(f"{event.name(number)} takes a bye line.")


def _lines(event: Event, flight: str, notes: list[str]) -> Iterator[Fact]:
    wanted, seated = flights.entrants(event, flight), _seated(event, flight)
    new = [number for number in wanted if number not in seated and flights.is_here(event, number, flight)]
    undecided = flights.kinds(event.setup)[flight] == "first-match" and flights.first_match_losers(event)[1]
    for id in [match.id for match in flight_matches(event, flight)]:
        for side in (0, 1):
            seat = event.matches[id].seats[side]
            leaves = isinstance(seat, int) and seat not in wanted and event.players[seat].flights.get(flight) != "out"
            if leaves and isinstance(seat, int):
                notes.append(f"{event.name(seat)} leaves the {flight}.")
            if leaves or (seat == "open" and (new or not undecided)):
                notes += [f"{event.name(number)} enters the {flight}." for number in new[:1]]
                yield _with_seat(event.matches[id], side, new.pop(0) if new else "open" if undecided else None)
    for number in new:
        yield from _enter(event, flight, number)
        if number in _seated(event, flight):
            notes.append(f"{event.name(number)} enters the {flight}.")
        else:
            notes.append(f"{capital(flight)} has begun on every line, so {event.name(number)} cannot enter.")


def _progressive_lines(event: Event, notes: list[str]) -> Iterator[Fact]:
    if CONSOLATION not in drawn_flights(event):
        if matches := progressive.consolation(event):
            yield Paired(matches)
        return
    feeds: list[Seat] = [Feed("loser", m.id) for m in flight_matches(event, MAIN)[:-1] if None not in m.seats]
    feeds += sorted(set(flights.entrants(event, CONSOLATION)) - _seated(event, MAIN))
    for seat in [seat for seat in feeds if seat not in _seated(event, CONSOLATION)]:
        yield from _enter(event, CONSOLATION, seat)
        if seat not in _seated(event, CONSOLATION):
            notes.append("The consolation has begun on every line, so it has no room for the late entry.")


def _tables(event: Event) -> Iterator[Fact]:
    """A match gets a table once it can start, and keeps it."""
    matches = list(all_matches(event).values())
    for match in matches:
        if (match.board or match.started) and not event.matches[match.id].result and (match.waiting or match.done):
            yield MatchChanged(match.id, {"board": 0, "started": False})
    playable = [match for match in matches if not match.done and not match.waiting]
    taken: set[int] = set()
    homeless = []
    for match in sorted(playable, key=lambda match: (not match.started, match.id in event.finished)):
        if match.board and match.board not in taken:
            taken.add(match.board)
        else:
            homeless.append(match)
    reserved = {player.table for player in event.players.values() if player.active}
    free = (t for t in count(1) if t not in taken and t not in reserved)
    for match in sorted(homeless, key=matches.index):
        fixed = max(event.players[number].table for number in match.players)
        table = (0 if fixed in taken else fixed) if fixed else next(free)
        table = 0 if not fixed and 0 < event.setup.tables < table else table
        taken.add(table)
        if table != match.board:
            yield MatchChanged(match.id, {"board": table})
