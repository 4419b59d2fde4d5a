"""Who belongs in each flight of a bracket."""

from itertools import groupby
from operator import attrgetter

from domain.model.bracket import Seating, all_matches, flight_matches
from domain.model.event import Stage
from domain.model.match import Feed, Match, Seat
from domain.model.memo import remembered
from domain.model.prize_tables import paid_places
from domain.model.setup import MAIN


def title(flight: Stage) -> str:
    return "main draw" if flight.noun == MAIN else flight.noun


def _flights_ahead(flight: Stage) -> list[Stage]:
    order = flight.lead.flights
    return order[: order.index(flight)]


def undrawn(stage: Stage) -> list[Stage]:
    return [flight for flight in stage.flights if not flight.matches]


def drawable(stage: Stage) -> list[Stage]:
    """The undrawn flights that have enough candidates for a match."""
    return [flight for flight in undrawn(stage) if len(candidates(flight)) >= 2]


@remembered
def for_money(flight: Stage) -> set[int]:
    """The ids of a flight's matches whose loser has a prize, and therefore drops into no later flight."""
    places = paid_places(flight) if flight.lead.setup.winners_drop is False else 0
    ids: set[int] = set()
    if places < 2:
        return ids
    real = [match for match in flight_matches(flight) if None not in match.seats]
    for _, same_round in groupby(reversed(real), attrgetter("round")):
        # The winner and the losers of the later rounds are ahead of this round's.
        if 1 + len(ids) >= places:
            break
        ids.update(match.id for match in same_round)
    return ids


def in_the_money(flight: Stage) -> set[int]:
    """The players who went out of an earlier flight with a prize, except any who have a line in this one already."""
    paying = (id for ahead in _flights_ahead(flight) for id in for_money(ahead))
    lost = {number for id in paying for number in all_matches(flight.lead)[id].losers}
    return lost.difference(seat for match in flight.matches.values() for seat in match.seats) if lost else lost


@remembered
def first_match_losers(stage: Stage) -> tuple[list[int], list[Match]]:
    """The players who lost the first played match of their line, and the open matches that could add to them."""
    #: The matches whose winner has not yet played: byes and forfeits.
    unplayed: set[int] = set()
    losers, deciding, seating = [], [], Seating(stage)

    def is_fresh(seat: Seat) -> bool:
        return not isinstance(seat, Feed) or seat.take != "winner" or seat.match in unplayed

    for match in flight_matches(stage):
        holders = zip(seating.holders(match), match.seats, strict=True)
        fresh = [holder for holder, seat in holders if isinstance(holder, int) and is_fresh(seat)]
        if not match.done:
            if fresh and match.id not in for_money(stage):
                deciding.append(match)
        elif match.was_played:
            fresh_losers = (number for number in match.losers if number in fresh)
            losers += [number for number in fresh_losers if match.id not in stage.entrants[number].re_entered]
        elif match.winner in fresh:
            unplayed.add(match.id)
    return losers, deciding


@remembered
def alive(flight: Stage) -> set[int]:
    """The players who have a match to come in a flight, and its winner."""
    matches = flight_matches(flight)
    playing = {number for match in matches if not match.done for number in match.players}
    return playing | {matches[-1].winner} if matches and matches[-1].winner else playing


def still_in(flight: Stage) -> set[int]:
    """Players who are alive in a flight ahead of this one."""
    return {number for ahead in _flights_ahead(flight) for number in alive(ahead)}


def knocked_out(flight: Stage) -> list[int]:
    """Everyone who could check in to a pooled flight without the organiser's say."""
    matches = [match for match in all_matches(flight.lead).values() if match.stage != flight.key]
    lost = {number for match in matches if match.was_played for number in match.losers}
    gone = {number for match in matches if not match.was_played for number in match.losers}
    return sorted(lost - gone - still_in(flight) - in_the_money(flight))


def entitled(flight: Stage) -> list[int]:
    """The players with a right to a line in a first-match or pooled flight, even if they have since left."""
    added = {number for number, entrant in flight.entrants.items() if entrant.flights.get(flight.key) == "in"}
    earned = first_match_losers(flight.lead)[0] if flight.loser_rule == "first-match" else []
    return sorted((added - still_in(flight)).union(earned) - in_the_money(flight))


def is_here(flight: Stage, number: int) -> bool:
    entrant = flight.entrants[number]
    return entrant.active and entrant.flights.get(flight.key) != "out"


def signed_up(flight: Stage) -> list[int]:
    return [number for number in entitled(flight) if is_here(flight, number)]


def may_come(flight: Stage) -> int:
    """How many more players a flight that is filling could get, at most."""
    if flight.loser_rule == "first-match":
        return len(first_match_losers(flight.lead)[1])
    others = {number for number in flight.entrants if is_here(flight, number)}.difference(entitled(flight))
    winners_ahead = len(_flights_ahead(flight))
    return max(0, len(others) - winners_ahead)


def filling(stage: Stage) -> list[Stage]:
    """The flights that have begun, and keep lines open for whoever checks in."""
    pooled = (flight for flight in stage.flights if flight.loser_rule == "pooled")
    return [flight for flight in pooled if any("open" in match.seats for match in flight.matches.values())]


def candidates(flight: Stage) -> list[int]:
    """Who a draw made now would hold. If too few have checked in to a pool, it takes everyone who is out."""
    if flight is flight.lead:
        return [number for number in sorted(flight.entrants) if is_here(flight, number)]
    if flight.loser_rule == "progressive":
        return []
    signed = signed_up(flight)
    if flight.loser_rule == "pooled" and len(signed) < 2:
        return sorted({*signed, *(number for number in knocked_out(flight) if is_here(flight, number))})
    return signed


def open_to(stage: Stage, number: int) -> Stage | None:
    """The flight that a knocked-out player would check in to."""
    later = stage.flights[1:]
    has_played = any(match.was_played and number in match.players for match in flight_matches(stage))
    for flight in later:
        if any(number in match.players for match in flight_matches(flight)) or number in still_in(flight):
            continue
        if number in in_the_money(flight):
            return None
        # Results decide who of the main draw's players is in such a flight, so they are offered a later one.
        decided_by_results = flight.loser_rule != "pooled" and has_played
        if flight is later[-1] or not decided_by_results:
            return flight
    return None
