"""What an event's journal records. Each fact checks that it fits, which is what makes undo safe.

The tags are the file format: never change one.
"""

from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from domain import limits
from domain.bracket import Bracket
from domain.event import FLIGHTS, Clock, Closing, Complaint, Event, Feed, Match, Player, Record
from domain.refusal import Conflict
from domain.results import read
from domain.setup import Setup

S = TypeVar("S", bound=msgspec.Struct)


def amended(value: S, changes: dict[str, Any]) -> S:
    try:
        return msgspec.convert(msgspec.to_builtins(value) | changes, type(value), str_keys=True)
    except msgspec.ValidationError as error:
        raise Conflict(f"a value is not valid ({error})") from None


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise Conflict(otherwise)


class Fact(Record, frozen=True, tag_field="fact"):
    def apply(self, event: Event) -> None:
        raise NotImplementedError


class Play(Fact, frozen=True):
    """A fact that could move a place, so that a closed event refuses it."""


def apply(event: Event, fact: Fact) -> None:
    need(event.id or isinstance(fact, Created), "the event was never created")
    need(not (event.closing and isinstance(fact, Play)), "the event is closed")
    fact.apply(event)
    event.memo.clear()


class Created(Fact, frozen=True, tag="created"):
    id: str
    setup: Setup

    def apply(self, event: Event) -> None:
        need(not event.id, "the event already exists")
        event.id, event.setup = self.id, self.setup


class SetupChanged(Fact, frozen=True, tag="setup-changed"):
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        event.setup = amended(event.setup, self.changes)


class PlayersAdded(Play, frozen=True, tag="players-added"):
    players: list[Player]

    def apply(self, event: Event) -> None:
        for player in self.players:
            need(player.number not in event.players, f"number {player.number} is taken")
            event.players[player.number] = player
        event.forget_names()


class PlayerChanged(Fact, frozen=True, tag="player-changed"):
    player: int
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        need(self.player in event.players, f"player {self.player} is not entered")
        event.players[self.player] = amended(event.players[self.player], self.changes)
        if "name" in self.changes:
            event.forget_names()


class PlayerRemoved(Play, frozen=True, tag="player-removed"):
    player: int

    def apply(self, event: Event) -> None:
        need(self.player in event.players, f"player {self.player} is not entered")
        need(not is_referred_to(event, self.player), f"player {self.player} has been paired")
        del event.players[self.player]
        event.seeding = tuple(number for number in event.seeding if number != self.player)
        event.forget_names()


def is_referred_to(event: Event, number: int) -> bool:
    seated = any(number in (match.first, match.second, *match.seats) for match in event.matches.values())
    return seated or any(complaint.player == number for complaint in event.complaints.values())


class Seeded(Play, frozen=True, tag="seeded"):
    order: tuple[int, ...]

    def apply(self, event: Event) -> None:
        need(event.players.keys() >= set(self.order), "a seeded player is not entered")
        event.seeding = self.order


class Paired(Play, frozen=True, tag="paired"):
    """New matches, in place of any that are removed."""

    matches: list[Match] = []
    #: Match id -> the result that it had, so that a result from another desk is never removed unseen.
    removed: dict[int, str | None] = {}

    def apply(self, event: Event) -> None:
        for id, result in self.removed.items():
            need(id in event.matches and event.matches[id].result == result, f"match {id} has changed")
            match = event.matches.pop(id)
            event.finished.pop(id, None)
            if not match.flight:
                for number in match.players:
                    del event.seating[match.round][number]
                if not event.seating[match.round]:
                    del event.seating[match.round]
        for match in self.matches:
            need(match.id not in event.matches, f"match {match.id} is already paired")
            need(1 <= match.round <= limits.ROUNDS, f"match {match.id} has no valid round")
            _check_result(match.result)
            event.matches[match.id] = match
            if not match.flight:
                _seat(event, match)
        for match in self.matches:
            if match.flight:
                _check_seats(event, match)


def _seat(event: Event, match: Match) -> None:
    seating = event.seating.setdefault(match.round, {})
    need(match.first is not None and (match.second is None) == match.is_bye, f"match {match.id} lacks a player")
    for number in match.players:
        if number not in event.players or number in seating:
            raise Conflict(f"player {number} is not free in round {match.round}")
        seating[number] = match.id


def _check_seats(event: Event, match: Match) -> None:
    need(match.flight in FLIGHTS, f"match {match.id} is in an unknown flight")
    for seat in match.seats:
        need(not isinstance(seat, int) or seat in event.players, f"player {seat} is not entered")
        need(not isinstance(seat, Feed) or seat.match in event.matches, f"match {match.id} has lost its feeder")


def _check_result(result: str | None) -> None:
    try:
        if result is not None:
            read(result)
    except ValueError:
        raise Conflict(f"'{result}' is not a result") from None


class MatchChanged(Play, frozen=True, tag="match-changed"):
    """New terms, table or seats. The players and the result of a round's match change by other facts."""

    match: int
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        need(self.match in event.matches, f"match {self.match} is not paired")
        match = event.matches[self.match] = amended(event.matches[self.match], self.changes)
        if match.flight:
            _check_seats(event, match)


class ResultSet(Play, frozen=True, tag="result"):
    match: int
    first: int
    second: int
    result: str | None
    was: str | None = None
    walkover: bool = False

    def apply(self, event: Event) -> None:
        match = event.matches.get(self.match)
        if match is None or match.result != self.was:
            raise Conflict(f"match {self.match} has changed")
        _check_result(self.result)
        players = Bracket(event).holders(match) if match.flight and self.result else (match.first, match.second)
        if players != (self.first, self.second):
            raise Conflict(f"match {self.match} is between other players")
        if match.flight:
            first, second = (self.first, self.second) if self.result else (None, None)
            match = replace(match, first=first, second=second, started=False)
        event.matches[self.match] = replace(match, result=self.result, walkover=self.walkover)
        event.finished.setdefault(self.match)


class Closed(Play, frozen=True, tag="closed"):
    closing: Closing

    def apply(self, event: Event) -> None:
        need(all(number in event.players for number, _ in self.closing.places), "a placed player is not entered")
        event.closing, event.clock = self.closing, None


class Reopened(Fact, frozen=True, tag="reopened"):
    def apply(self, event: Event) -> None:
        need(event.closing, "the event is not closed")
        event.closing = None


class Complained(Fact, frozen=True, tag="complaint"):
    complaint: Complaint

    def apply(self, event: Event) -> None:
        need(self.complaint.number not in event.complaints, "that complaint number is taken")
        need(self.complaint.player in event.players, "the complainant is not entered")
        event.complaints[self.complaint.number] = self.complaint


class ComplaintDecided(Fact, frozen=True, tag="complaint-decided"):
    complaint: int
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        need(self.complaint in event.complaints, "that complaint is not recorded")
        event.complaints[self.complaint] = amended(event.complaints[self.complaint], self.changes)


class ClockSet(Fact, frozen=True, tag="clock"):
    clock: Clock | None

    def apply(self, event: Event) -> None:
        event.clock = self.clock


class Announced(Fact, frozen=True, tag="announced"):
    text: str

    def apply(self, event: Event) -> None:
        event.announcement = self.text


EventFact = (
    Created
    | SetupChanged
    | PlayersAdded
    | PlayerChanged
    | PlayerRemoved
    | Seeded
    | Paired
    | MatchChanged
    | ResultSet
    | Closed
    | Reopened
    | Complained
    | ComplaintDecided
    | ClockSet
    | Announced
)


def after(event: Event, facts: list[Any], in_place: bool = False) -> Event:
    """The event as it would be with these facts."""
    trial = event if in_place else event.copy()
    for fact in facts:
        apply(trial, fact)
    return trial
