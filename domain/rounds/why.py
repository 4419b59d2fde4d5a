"""The answer to "why this pairing?". The format gives the reasons, but only for a round that its rules made."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.journal import Journal
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.formats import format_of, schedule_of
from domain.formats.reasons import Reason, Reasons
from domain.model.event import Event, Stage
from domain.model.facts.base import Fact
from domain.model.match import Match
from domain.rounds.history import History, PairedRound, seats_of


class Answer(Struct, frozen=True):
    player: int
    round: int
    opponent: int | None
    float: Literal["up", "down"] | None
    reasons: Sequence[Reason]


def _give_todays_names(then: Event, today: Event) -> None:
    """The reasons come from the event as it stood, but a name that has been corrected since must not come back."""
    for number in then.people.keys() & today.people.keys():
        person = today.people[number]
        then.people[number] = replace(then.people[number], name=person.name, surname=person.surname)
    then.forget_names()


class ExplainedRound:
    def __init__(self, stage: Stage, paired: PairedRound) -> None:
        self._stage, self._paired, self._round = stage, paired, paired.round
        _give_todays_names(paired.then.event, stage.event)
        self._is_in_advance = schedule_of(stage).pairs_all_rounds_at_once
        self._as_first_made = {frozenset(pair) for pair in paired.first_pairs}
        self._not_by_the_rules = self._origin()
        entrants = paired.then.entrants.values()
        offered = {entrant.number for entrant in entrants if entrant.booked.get(self._round) == "bye"}
        #: Those who offered to take the bye are given it before the rules pair the rest.
        self._volunteers = {first for first, second in paired.first_pairs if second is None and first in offered}
        pairs = [pair for pair in paired.first_pairs if pair[0] not in self._volunteers]
        self._reasons = Reasons(stage, self._round, pairs)
        if not self._not_by_the_rules:
            self._reasons = format_of(stage).reasons(paired.then, self._round, pairs)

    def _origin(self) -> Literal["imported", "hand"] | None:
        paired = self._paired
        if paired.origin == "import":
            return "imported"
        if self._is_in_advance:
            return "hand" if paired.was_touched_by_hand else None
        differs = set(seats_of(self._stage.round(self._round))) != set(paired.first_pairs)
        return "hand" if paired.origin == "hand" or differs else None

    def _match(self, number: int) -> Match:
        if match := self._stage.match_of(number, self._round):
            return match
        raise Refusal(f"{self._stage.name(number)} is not paired in round {self._round}.")

    def _apart_from_the_rules(self, number: int) -> Reason | None:
        if self._not_by_the_rules == "imported":
            return Reason("imported", tr("This round was imported, so Rondel does not know why it is paired so."))
        if self._not_by_the_rules:
            return Reason("hand", tr("The organiser has made or changed this round by hand."))
        if frozenset((number, self._match(number).opponent(number))) not in self._as_first_made:
            return Reason("mended", tr("This pairing was made later, because someone joined, left or is away."))
        if number in self._volunteers:
            return Reason("volunteer", tr("{name} offered to take the bye.", name=self._stage.name(number)))
        return None

    def _answer(self, number: int, reasons: Sequence[Reason]) -> Answer:
        float = None if self._apart_from_the_rules(number) else self._reasons.float_of(number)
        return Answer(number, self._round, self._match(number).opponent(number), float, reasons)

    def why(self, number: int) -> Answer:
        apart = self._apart_from_the_rules(number)
        return self._answer(number, [apart] if apart else self._reasons.why(number))

    def why_not(self, number: int, other: int | None) -> Answer:
        """Why a player does not meet another. None stands for the bye."""
        if other == number:
            raise Refusal("Name another player than the one who asks.")
        if other == self._match(number).opponent(number):
            return self.why(number)
        return self._answer(number, self._against(number, other))

    def _against(self, number: int, other: int | None) -> list[Reason]:
        stage, name = self._stage, self._stage.name(other)
        if apart := self._apart_from_the_rules(number):
            return [apart]
        if other is None and not any(match.is_bye for match in stage.round(self._round)):
            return [Reason("even", tr("An even number play in this round, so there is no bye."))]
        if other and not stage.match_of(other, self._round):
            return [Reason("absent", tr("{name} does not play in this round.", name=name))]
        if self._is_in_advance and other:
            matches = (stage.match_of(number, round) for round in sorted(stage.seating))
            if meeting := next((match for match in matches if match and match.opponent(number) == other), None):
                text = tr("Your game with {name} is in round {round}.", name=name, round=meeting.round)
                return [Reason("other-round", text)]
        concerned = [other] if other else self._volunteers
        if apart := next(filter(None, map(self._apart_from_the_rules, concerned)), None):
            return [apart]
        return self._reasons.why_not(number, other)


def round_asked_about(stage: Stage, number: int, wanted: int | Literal["all"] | None = None) -> int | None:
    """The `wanted` round if the player is in it, or else that of their next game, or latest. None in a bracket."""
    if isinstance(wanted, int) and stage.match_of(number, wanted):
        return wanted
    matches = [match for round in sorted(stage.seating) if (match := stage.match_of(number, round))]
    to_play = [match for match in matches if not match.done and schedule_of(stage).pairs_all_rounds_at_once]
    return next((match.round for match in to_play[:1] + matches[-1:]), None)


def explained(journal: Journal[Fact], stage: Stage, round: int) -> ExplainedRound:
    """A round's reasons. They are kept until the event next changes."""
    if stage.matches and not stage.seating:
        raise Refusal("In a bracket, the draw and the results decide who meets.")
    if round not in stage.seating:
        raise Refusal(f"Round {round} has not been paired.")
    place, memo = (stage.section.number, stage.key, round), stage.event.memo
    if (explained, place) not in memo:
        memo[explained, place] = ExplainedRound(stage, History(journal, {place}).rounds[place])
    known: ExplainedRound = memo[explained, place]
    return known
