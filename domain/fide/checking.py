"""Pairs each round again with the format's outside engine, and says where a difference comes from.

A round is paired again from the event as it stood at that moment, which the journal gives. So a result that was
corrected afterwards, a latecomer or a new forbidden pair cannot make a right pairing look wrong.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from domain.basics.journal import Journal
from domain.basics.refusal import Refusal
from domain.formats import format_of
from domain.formats.format import NO_CHECK
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import Fact, after, apply
from domain.model.facts.matches import Origin, Paired
from domain.model.match import Match
from domain.schedules.seating import NoPairing, Seats

Verdict = Literal["same", "hand", "import", "fault"]

#: A section's number, a stage's key and a round.
_Place = tuple[int, str, int]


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
    #: The numbers of the log's entries that made or changed it by hand.
    by_hand: list[int] = []
    #: The earlier rounds whose pairs or results have been changed since it was paired.
    corrected: list[int] = []


class Finding(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    #: The pairs that only the event has, and those that only the engine has.
    paired: list[Seats] = []
    expected: list[Seats] = []
    #: Whether the engine finds any legal pairing.
    is_pairable: bool = True


def _seats(matches: Iterable[Match]) -> list[Seats]:
    return [(match.players[0], match.second) for match in matches]


def _rounds_of(section: int, matches: Iterable[Match]) -> dict[_Place, list[Match]]:
    rounds: dict[_Place, list[Match]] = {}
    for match in matches:
        rounds.setdefault((section, match.stage, match.round), []).append(match)
    return rounds


def _stage(event: Event, place: _Place) -> Stage:
    return event.sections[place[0]].stages[place[1]]


class _History:
    """Replays a journal, and keeps each round's latest pairing with what was done to it afterwards."""

    def __init__(self, journal: Journal[Fact]) -> None:
        self.rounds: dict[_Place, PairedRound] = {}
        self._journal, self._event, self._replayed = journal, Event(), list[int]()
        for entry in journal.standing:
            for at, fact in enumerate(journal.entry(entry).facts):
                if isinstance(fact, Paired):
                    self._note(fact, entry, at)
                apply(self._event, fact)
            self._replayed.append(entry)

    def _note(self, fact: Paired, entry: int, at: int) -> None:
        """Records a pairing fact: it begins a round, or changes one, which only the organiser does."""
        new = _rounds_of(fact.section, fact.matches)
        old = _rounds_of(fact.section, (self._event.stage_of(id).matches[id] for id in fact.removed))
        for place in new.keys() | old.keys():
            stage, round = _stage(self._event, place), place[2]
            if not format_of(stage).check:
                continue
            if round in stage.seating:
                self.rounds[place].by_hand.append(entry)
                continue
            then = after(self._event, [fact]) if fact.origin == "import" else self._as_it_stood(entry, at)
            self.rounds[place] = PairedRound(
                then=_stage(then, place),
                round=round,
                origin=fact.origin,
                first_pairs=_seats(new[place]),
                by_hand=[entry] if fact.origin == "hand" else [],
            )

    def _as_it_stood(self, entry: int, at: int) -> Event:
        """The event just before one fact of an entry. An earlier entry that was undone only afterwards still counts."""
        earlier = Journal[Fact]()
        for past in self._journal.entries[: entry - 1]:
            earlier.append(past)
        if list(earlier.standing) == self._replayed:
            return self._event.copy()
        return after(Event(), earlier.facts() + self._journal.entry(entry).facts[:at])


def _results(stage: Stage, round: int) -> set[object]:
    return {(match.players, match.result) for match in stage.round(round)}


def paired_rounds(journal: Journal[Fact], sections: Sequence[Section]) -> list[PairedRound]:
    """The sections' paired rounds that an outside engine can check. Refuses if there are none."""
    stages = [stage for section in sections for stage in section.leads if format_of(stage).check]
    if not stages:
        raise Refusal(NO_CHECK)
    history, rounds = _History(journal).rounds, []
    for stage in stages:
        for round in sorted(stage.seating):
            paired = history[stage.section.number, stage.key, round]
            paired.pairs = _seats(stage.round(round))
            paired.corrected = [
                past for past in range(1, round) if _results(paired.then, past) != _results(stage, past)
            ]
            if paired.origin == "import":
                # A file may leave out the rounds or the first colour, and the arbiter can then put them right.
                paired.then.setup = stage.setup
            rounds.append(paired)
    if not rounds:
        raise Refusal("No round is paired yet.")
    return rounds


def _difference(verdict: Verdict, pairs: list[Seats], engines: list[Seats]) -> Finding:
    ours, theirs = set(pairs), set(engines)
    return Finding(
        verdict=verdict,
        paired=[pair for pair in pairs if pair not in theirs],
        expected=[pair for pair in engines if pair not in ours],
        is_pairable=bool(engines),
    )


def _by_the_engine(paired: PairedRound) -> list[Seats]:
    check = format_of(paired.then).check
    assert check
    # A file does not say who was there to be paired, only who was paired.
    numbers = list(paired.then.seating[paired.round]) if paired.origin == "import" else None
    try:
        return check(paired.then, paired.round, numbers)
    except NoPairing:
        return []


def finding(paired: PairedRound) -> Finding:
    """How a round compares with the engine's. A fault counts even if mended; board order only if Rondel paired."""
    engines = _by_the_engine(paired)
    if paired.origin == "rules" and paired.first_pairs != engines:
        return _difference("fault", paired.first_pairs, engines)
    if set(paired.pairs) == set(engines):
        return Finding(verdict="same")
    if paired.origin == "import" and set(paired.first_pairs) != set(engines):
        return _difference("import", paired.pairs, engines)
    return _difference("hand", paired.pairs, engines)
