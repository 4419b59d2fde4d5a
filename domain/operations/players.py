"""Looking after entered players: details, check-in, withdrawal and return."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec

from domain.bracket import drawn_flights, flight_matches
from domain.change import Change
from domain.event import MAIN, Event, Player
from domain.facts import PlayerChanged, PlayerRemoved, ResultSet, is_referred_to
from domain.fields import changed, read_fields
from domain.formats import flights, format_of
from domain.operations.settle import in_turn, settled
from domain.progress import require_open, unfinished
from domain.refusal import Refusal
from domain.settings import PLAYER, player_fields
from domain.text import listing


def read_player(event: Event, typed: Mapping[str, str]) -> dict[str, Any]:
    values = read_fields(player_fields(event.setup), typed)
    if "avoid" in values:
        parts = values["avoid"].replace(",", ";") if not any(map(str.isalpha, values["avoid"])) else values["avoid"]
        values["avoid"] = tuple(sorted({event.find(part).number for part in parts.split(";") if part.strip()}))
    return values


def first_open_round(event: Event) -> int:
    if format_of(event).swiss:
        return event.paired + 1
    return 1 if event.has_bracket else min((match.round for match in unfinished(event)), default=event.paired + 1)


def avoided_by(event: Event, number: int) -> tuple[int, ...]:
    return tuple(sorted(other for two in event.forbidden() if number in two for other in two - {number}))


def shown(event: Event, player: Player, key: str) -> str:
    if key == "avoid":
        return "; ".join(event.name(number) for number in avoided_by(event, player.number))
    return PLAYER[key].show(player)


def edit(event: Event, number: int, typed: Mapping[str, str]) -> Change:
    player, values = event.player(number), read_player(event, typed)
    facts = []
    if "avoid" in values:
        if number in values["avoid"]:
            raise Refusal("A player cannot be kept apart from themselves.")
        # A pair may be written on either player, so lifting it looks at both.
        for other in set(avoided_by(event, number)) - set(values["avoid"]):
            kept = [n for n in event.players[other].avoid if n != number]
            facts += [PlayerChanged(other, {"avoid": kept})] if number in event.players[other].avoid else []
    changes = changed(player, values)
    if not changes and not facts:
        return Change("Nothing was changed.")
    if changes.keys() - {"name", "labels", "born", "sex", "title", "federation", "fide_id"}:
        require_open(event)
    if "booked" in changes:
        _check_bookings(event, player, changes["booked"])
    facts.append(PlayerChanged(number, msgspec.to_builtins(changes, str_keys=True)))
    edited = msgspec.structs.replace(player, **changes)
    told = [
        f"{PLAYER[key].label.lower()} "
        + ((listing(map(event.name, edited.avoid)) if key == "avoid" else PLAYER[key].show(edited)) or "none")
        for key in changes or ["avoid"]
    ]
    return settled(event, Change(f"{event.name(number)}: {listing(told)}.", list(facts)))


def _check_bookings(event: Event, player: Player, booked: Mapping[int, str]) -> None:
    swiss = format_of(event).swiss
    for round, kind in booked.items():
        if player.booked.get(round) == kind:
            continue
        match = event.match_of(player.number, round)
        if round > event.setup.rounds:
            raise Refusal(f"The event has only {event.setup.rounds} rounds.")
        if match and (swiss or match.begun):
            raise Refusal(f"{player.name} is already paired in round {round}; take them out of it first.")
        if kind != "absent" and not swiss:
            raise Refusal("Here a booked round can only be an absence.")
        for other in event.players.values():
            if kind == "bye" == other.booked.get(round) and other.number != player.number:
                raise Refusal(f"{event.name(other.number)} already has the bye of round {round}.")


def open_pool(event: Event, number: int) -> str | None:
    """The second flight that a knocked-out player would check in to."""
    for flight in flights.kinds(event.setup) if event.has_bracket else ():
        seated = any(number in match.players for match in flight_matches(event, flight))
        if not seated and number not in flights.still_in(event, flight):
            first_match = flights.kinds(event.setup)[flight] != "pooled"
            played = any(flights.was_played(m) and number in m.players for m in flight_matches(event, MAIN))
            if not (first_match and played and flight != list(flights.kinds(event.setup))[-1]):
                return flight
    return None


def check_in(event: Event, number: int, here: bool = True, flight: str = "") -> Change:
    """Before play it marks who has come. Later it lets in someone left out, or signs up for a second flight."""
    require_open(event)
    player, name = event.player(number), event.name(number)
    if not event.matches and not flight:
        arrived = sum(here if p.number == number else p.checked_in for p in event.players.values())
        text = f"{name} is {'here' if here else 'not checked in'}: {arrived} of {len(event.players)} checked in."
        return Change(text, [PlayerChanged(number, {"checked_in": here, "joined": 1})])
    if not player.joined and not flight:
        changes = {"checked_in": True, "joined": first_open_round(event)}
        return settled(event, Change(f"{name} joins the event.", [PlayerChanged(number, changes)]))
    flight = flight or open_pool(event, number) or ""
    if not flight:
        raise Refusal(
            f"{name} is {'not out, or has a line in every flight' if event.has_bracket else 'in the event already'}."
        )
    if flight not in flights.kinds(event.setup):
        raise Refusal(f"This event has no {flight}.")
    if number in flights.still_in(event, flight):
        raise Refusal(f"{name} is not out yet.")
    signed = {key: value for key, value in player.flights.items() if key != flight} | ({flight: "in"} if here else {})
    if not player.joined:
        signed[MAIN] = "out"
    text = f"{name} is {'checked in to' if here else 'no longer checked in to'} the {flight}."
    return settled(event, Change(text, [PlayerChanged(number, {"flights": signed, "left": None, "joined": 1})]))


def can_remove(event: Event, number: int) -> bool:
    return not is_referred_to(event, number)


def remove(event: Event, number: int) -> Change:
    require_open(event)
    name = event.player(number).name
    if not can_remove(event, number):
        raise Refusal(f"{name} has been paired and can only withdraw.")
    # The number may be given out again, so nobody must go on avoiding it.
    lifted = [
        PlayerChanged(other.number, {"avoid": [n for n in other.avoid if n != number]})
        for other in event.players.values()
        if number in other.avoid
    ]
    return Change(f"Removed {name}.", [*lifted, PlayerRemoved(number)])


def withdraw(event: Event, number: int, walked_out: bool = False) -> Change:
    require_open(event)
    player, name = event.player(number), event.name(number)
    if player.left is not None and player.walked_out == walked_out:
        raise Refusal(f"{name} has already left.")
    swiss = format_of(event).swiss
    begun = [m.round for m in event.matches.values() if number in m.players and m.begun]
    left = player.left if player.left is not None else event.paired if swiss else max(begun, default=0)
    facts: list[object] = [PlayerChanged(number, {"left": left, "walked_out": walked_out})]
    notes = []
    for match in unfinished(event) if swiss else ():
        if number in match.players and walked_out:
            result = "0-1f" if number == match.first else "1-0f"
            facts.append(ResultSet(match.id, match.players[0], match.players[1], result))
            notes.append(f"Board {match.board} is forfeited.")
        elif number in match.players:
            notes.append(f"Board {match.board} still needs its result.")
    notes += ["The club records a ban when the event closes."] if walked_out else []
    when = f" after round {left}" if swiss and left else ""
    return settled(event, Change(f"{name} {'walked out' if walked_out else 'withdrew'}{when}.", facts, notes=notes))


def withdraw_all(event: Event, numbers: list[int]) -> Change:
    return in_turn(event, [partial(withdraw, number=number) for number in numbers])


def current_flight(event: Event, number: int) -> str | None:
    return next((match.flight for match in unfinished(event) if number in match.players), None)


def leave_flight(event: Event, number: int, flight: str) -> Change:
    """They give up one flight and stay for the next."""
    require_open(event)
    player = event.player(number)
    if (flight not in drawn_flights(event) and flight not in flights.undrawn(event)) or not format_of(event).knockout:
        raise Refusal(f"This event has no {flight} flight.")
    order = [MAIN, *flights.kinds(event.setup)]
    onward = dict.fromkeys(order[order.index(flight) + 1 :][:1], "in")
    changes = {"flights": {**player.flights, flight: "out", **onward}}
    text = f"{event.name(number)} left the {'main draw' if flight == MAIN else flight}."
    return settled(event, Change(text, [PlayerChanged(number, changes)]))


def bring_back(event: Event, number: int) -> Change:
    """Their walkovers are taken back too, unless later matches were played because of them."""
    require_open(event)
    player = event.player(number)
    if player.left is None and "out" not in player.flights.values():
        raise Refusal(f"{event.name(number)} has not left.")
    # Whoever left one flight only also gives back the place that it gave them in the next.
    changes = {"left": None, "walked_out": False, "flights": player.flights if player.left is not None else {}}
    back = Change(f"{event.name(number)} is back.", [PlayerChanged(number, changes)])
    cleared = [
        ResultSet(match.id, match.players[0], match.players[1], None, match.result)
        for match in event.matches.values()
        if match.walkover and number in match.players
    ]
    change = settled(event, back + Change(facts=list(cleared)))
    if change.questions and player.left is not None:
        return settled(event, back + Change(notes=["Their walkover stands, since play has gone on."]))
    return change
