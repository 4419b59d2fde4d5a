"""Who belongs in each flight of a knockout."""

from domain.bracket import all_matches, drawn_flights, flight_matches, losers
from domain.event import CONSOLATION, FLIGHTS, LAST_CHANCE, MAIN, Event, Match
from domain.setup import Setup


def kinds(setup: Setup) -> dict[str, str]:
    """The second flights of an event, and how each is entered."""
    found = {CONSOLATION: setup.consolation, LAST_CHANCE: "pooled" if setup.last_chance else "none"}
    return {flight: kind for flight, kind in found.items() if kind != "none"}


def drawable(event: Event) -> list[str]:
    """The undrawn flights that have enough candidates for a match."""
    return [flight for flight in undrawn(event) if len(candidates(event, flight)) >= 2]


def was_played(match: Match) -> bool:
    return match.outcome is not None and match.outcome.kind == "played"


def first_match_losers(event: Event) -> tuple[list[int], list[Match]]:
    """Those who lost their first played match, and the open matches that could still add to them."""
    seasoned: set[int] = set()
    found, deciding = [], []
    for match in flight_matches(event, MAIN):
        if was_played(match):
            found += [number for number in losers(match) if number not in seasoned]
            seasoned.update(match.players)
        elif not match.done and not seasoned.issuperset(match.players):
            deciding.append(match)
    return found, deciding


def still_in(event: Event, before: str) -> set[int]:
    """Players who are alive in a flight ahead of this one, its winner included."""
    alive: set[int] = set()
    for flight in FLIGHTS[: FLIGHTS.index(before)]:
        matches = flight_matches(event, flight)
        alive |= {n for match in matches for n in match.players} - {n for match in matches for n in losers(match)}
    return alive


def knocked_out(event: Event, flight: str) -> list[int]:
    """Everyone who could check in to a pooled flight without the organiser's say."""
    matches = [match for match in all_matches(event).values() if match.flight != flight]
    lost = {number for match in matches if was_played(match) for number in losers(match)}
    gone = {number for match in matches if not was_played(match) for number in losers(match)}
    return sorted(lost - gone - still_in(event, flight))


def entrants(event: Event, flight: str) -> list[int]:
    """Those with a right to a line in a first-match or pooled flight, whether or not they have since left."""
    added = {number for number, player in event.players.items() if player.flights.get(flight) == "in"}
    earned = first_match_losers(event)[0] if kinds(event.setup).get(flight) == "first-match" else []
    return sorted((added - still_in(event, flight)).union(earned))


def is_here(event: Event, number: int, flight: str) -> bool:
    player = event.players[number]
    return player.active and player.flights.get(flight) != "out"


def undrawn(event: Event) -> list[str]:
    drawn = drawn_flights(event)
    return [flight for flight in (MAIN, *kinds(event.setup)) if flight not in drawn]


def signed_up(event: Event, flight: str) -> list[int]:
    return [number for number in entrants(event, flight) if is_here(event, number, flight)]


def candidates(event: Event, flight: str) -> list[int]:
    """Who a draw made now would hold. If too few have checked in to a pool, it takes everyone who is out."""
    if flight == MAIN:
        return [number for number in sorted(event.players) if is_here(event, number, MAIN)]
    kind = kinds(event.setup)[flight]
    if kind == "progressive":
        return []
    found = signed_up(event, flight)
    if kind == "pooled" and len(found) < 2:
        return sorted({*found, *(number for number in knocked_out(event, flight) if is_here(event, number, flight))})
    return found
