"""Every round is paired before the first move, so matches may be played in any order."""

import datetime as dt
from collections.abc import Callable, Mapping
from typing import ClassVar

from domain.basics.change import Change
from domain.basics.language import plural, tr
from domain.basics.refusal import Refusal
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.matches import paired
from domain.model.match import Match
from domain.model.memo import remembered
from domain.model.progress import unfinished
from domain.model.season import fixture_state, is_season
from domain.model.timetable import appointment_of, is_put_off
from domain.schedules.rounds import NO_BRACKET, Rounds
from domain.schedules.schedule import Due, Offer, Unpairing

#: The most entrants whose schedule is mended without a noticeable wait.
_QUICK_TO_REFIT = 200


def _is_out_of_turn(match: Match) -> bool:
    return match.started or bool(match.appointment and match.appointment.day)


@remembered
def _coming(stage: Stage) -> list[tuple[dt.date, int]]:
    """The day and the round of each match that is planned for today or later, and was not postponed to then."""
    planned = ((appointment_of(stage, match), match) for match in unfinished(stage))
    dated = [(when.day, match.round) for when, match in planned if when.day and not when.postponed]
    return [(day, round) for day, round in dated if day >= stage.event.now.date()]


def _is_due(stage: Stage, match: Match, round: int) -> bool:
    if is_season(stage.section) and (day := appointment_of(stage, match).day):
        return match.started or day == stage.event.now.date()
    return match.round == round or _is_out_of_turn(match)


class InAdvance(Rounds):
    refusals: ClassVar[Mapping[Offer, str]] = NO_BRACKET | {
        Offer.PAIR_BY_HAND: "A schedule that is paired in advance cannot be begun by hand.",
    }
    pairs_by = "rating"
    bookings = ("absent",)

    def __init__(
        self,
        plan: Callable[[Stage], Change],
        mend: Callable[[Stage], Change],
        is_exhausted: Callable[[Stage], bool] = lambda _: False,
    ) -> None:
        """`plan` pairs the rounds that are not yet paired. `mend` fits them to those who have come and gone.

        `is_exhausted` tells when no meeting is left to pair, however many rounds the set-up has.
        """
        self._plan, self._mend, self._is_exhausted = plan, mend, is_exhausted

    def is_played_out(self, stage: Stage) -> bool:
        return super().is_played_out(stage) or self._is_exhausted(stage)

    def propose(self, stage: Stage) -> Change:
        return self._plan(stage)

    def next_step(self, stage: Stage) -> str:
        return tr("pair")

    def refit(self, stage: Stage) -> Change:
        return self._mend(stage)

    def is_slow_to_refit(self, stage: Stage) -> bool:
        return bool(stage.matches) and len(stage.entrants) > _QUICK_TO_REFIT

    def unpairing(self, stage: Stage) -> Unpairing:
        return Unpairing(list(stage.matches.values()), "the schedule", 0)

    def shorten(self, stage: Stage, rounds: int) -> list[Fact]:
        dropped = [match for match in stage.matches.values() if match.round > rounds]
        if any(match.begun for match in dropped):
            raise Refusal(
                f"Round {stage.paired} is paired, so the {stage.section.noun} cannot end after round {rounds}."
            )
        return [paired(stage, removed=dropped)]

    def first_open_round(self, stage: Stage) -> int:
        return super().current_round(stage) if stage.pending else stage.paired + 1

    def current_round(self, stage: Stage) -> int:
        """The first round with a result missing. A match that is put off does not keep the next round waiting.

        In a season it is the round of the next match by the calendar.
        """
        if is_season(stage.section) and (coming := _coming(stage)):
            return min(coming)[1]
        going_on = (match.round for match in unfinished(stage) if not is_put_off(stage.event, match))
        return min(going_on, default=super().current_round(stage))

    def bookable_rounds(self, stage: Stage) -> range:
        return range(1, stage.setup.rounds + 1)

    def is_too_late_to_book(self, match: Match) -> bool:
        return match.begun

    def last_round_of(self, stage: Stage, number: int) -> int:
        theirs = (match for match in stage.matches.values() if number in match.players)
        return max((match.round for match in theirs if match.begun), default=0)

    def due(self, stage: Stage) -> list[Due]:
        """The open matches of the first open round, called when the round before ends.

        A match of another round is due too if it has started, or has a time of its own. In a season, a match with a
        date is due on that day alone.
        """
        round, finished = self.current_round(stage), stage.section.finished
        before = max((finished.get(id, 0) for id in stage.seating.get(round - 1, {}).values()), default=0)
        called = [match for match in unfinished(stage) if _is_due(stage, match, round)]
        return [Due(match, since=max(match.id, before - 0.5)) for match in called]

    def progress(self, stage: Stage) -> str:
        fixtures = unfinished(stage) if is_season(stage.section) else []
        late = sum(fixture_state(stage, match) == "overdue" for match in fixtures)
        overdue = [plural("{n} overdue", "{n} overdue", late)] if late else []
        return ", ".join([super().progress(stage), *overdue])

    def onward(self, stage: Stage, round: int) -> Match | None:
        """The first open match from this round on, or else the first of an earlier round."""
        matches = unfinished(stage)
        return min(matches, key=lambda match: (match.round < round, match.round, match.board or 0), default=None)

    def standings_are(self, stage: Stage, through: int, brief: bool) -> str:
        return tr("so far") if self.missing_by(stage, through) else super().standings_are(stage, through, brief)
