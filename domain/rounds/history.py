"""What the journal tells of each round: the event as it stood when the round was paired, and what was done since."""

from collections.abc import Container, Iterable

from msgspec import Struct

from domain.basics.journal import Journal
from domain.model.event import Event, Stage
from domain.model.facts.base import Fact, after, apply
from domain.model.facts.matches import Origin, Paired
from domain.model.match import Match
from domain.schedules.seating import Seats

#: A section's number, a stage's key and a round.
Place = tuple[int, str, int]


class PairedRound(Struct, kw_only=True):
    """What the journal tells of a round."""

    #: The stage as it stood when the round was paired. For an imported round, as the file had it.
    then: Stage
    round: int
    origin: Origin
    #: The pairs as they were first made, in board order.
    first_pairs: list[Seats]
    #: The pairs as they are now.
    pairs: list[Seats] = []
    #: The numbers of the log's entries that made or changed the round by hand.
    by_hand: list[int] = []
    #: Whether the organiser chose any of its pairs. A schedule that is made in advance also mends itself.
    was_touched_by_hand: bool = False
    #: The earlier rounds whose pairs or results have been changed since it was paired.
    corrected: list[int] = []


def seats_of(matches: Iterable[Match]) -> list[Seats]:
    return [(match.players[0], match.second) for match in matches]


def _rounds_of(section: int, matches: Iterable[Match]) -> dict[Place, list[Match]]:
    rounds: dict[Place, list[Match]] = {}
    for match in matches:
        rounds.setdefault((section, match.stage, match.round), []).append(match)
    return rounds


def _stage(event: Event, place: Place) -> Stage:
    section, stage, _ = place
    return event.sections[section].stages[stage]


class History:
    """Replays a journal, and keeps each round's latest pairing with what was done to it afterwards."""

    def __init__(self, journal: Journal[Fact], wanted: Container[Place]) -> None:
        self._wanted = wanted
        self.rounds: dict[Place, PairedRound] = {}
        self._journal, self._event, self._replayed = journal, Event(), list[int]()
        for entry in journal.standing:
            for at, fact in enumerate(journal.entry(entry).facts):
                if isinstance(fact, Paired):
                    self._note(fact, entry, at)
                apply(self._event, fact)
            self._replayed.append(entry)

    def _note(self, fact: Paired, entry: int, at: int) -> None:
        """Records a pairing fact: it begins a round, or changes one."""
        new = _rounds_of(fact.section, fact.matches)
        old = _rounds_of(fact.section, (self._event.stage_of(id).matches[id] for id in fact.removed))
        for place in new.keys() | old.keys():
            if place not in self._wanted:
                continue
            stage, round = _stage(self._event, place), place[2]
            if round in stage.seating:
                self.rounds[place].by_hand.append(entry)
                self.rounds[place].was_touched_by_hand |= fact.origin == "hand"
                continue
            then = after(self._event, [fact]) if fact.origin == "import" else self._as_it_stood(entry, at)
            self.rounds[place] = PairedRound(
                then=_stage(then, place),
                round=round,
                origin=fact.origin,
                first_pairs=seats_of(new[place]),
                by_hand=[entry] if fact.origin == "hand" else [],
                was_touched_by_hand=fact.origin == "hand",
            )

    def _as_it_stood(self, entry: int, at: int) -> Event:
        """The event just before one fact of an entry. An earlier entry that was undone only afterwards still counts."""
        earlier = Journal[Fact]()
        for past in self._journal.entries[: entry - 1]:
            earlier.append(past)
        if list(earlier.standing) == self._replayed:
            return self._event.copy()
        return after(Event(), earlier.facts() + self._journal.entry(entry).facts[:at])
