"""One round at a time, paired from the results so far: any Swiss."""

from collections.abc import Callable
from typing import ClassVar, Literal

from domain.basics import limits
from domain.basics.change import Change, asking, noting
from domain.basics.language import plural, tr
from domain.basics.refusal import Refusal
from domain.basics.text import capital, count, listing
from domain.matching.berger import most_rounds
from domain.model import results
from domain.model.event import Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import ResultSet, paired, result_set
from domain.model.facts.officials import ClockSet
from domain.model.facts.setup import stage_changed
from domain.model.people import Booking, Entrant
from domain.model.progress import adjourned, unfinished
from domain.model.scorecard import scorecard, unplayed_win
from domain.schedules.rounds import NO_BRACKET, Rounds
from domain.schedules.schedule import Due, Unpairing
from domain.schedules.seating import Seats, available, both, require_two, seat, update_terms

#: Given the round and who is to play in it, the pairs in table order.
Pairer = Callable[[Stage, int, list[int]], list[Seats]]


class ByRound(Rounds):
    refusals = NO_BRACKET
    pairs_by: ClassVar[Literal["points", "rating"] | None] = "points"
    bookings: ClassVar[tuple[Booking, ...]] = ("absent", "half", "full", "bye")
    predetermined = False

    def __init__(self, pair: Pairer, prepare: Callable[[Stage], list[Fact]] = lambda _: []) -> None:
        """`prepare` gives what a format must have decided before it pairs, such as a starting order."""
        self._pair, self._prepare = pair, prepare

    def require_ready(self, stage: Stage) -> None:
        self.require_results(stage)
        if self.is_played_out(stage):
            last, noun = stage.setup.rounds, stage.section.noun
            raise Refusal(f"The last round, {last}, is played; close the {noun} or add a round.")

    def propose(self, stage: Stage) -> Change:
        self.require_ready(stage)
        round = stage.paired + 1
        require_two(self.present(stage, round))
        prepared, shortened = Change(facts=self._prepare(stage)), self.fit_rounds(stage)
        stage = after(stage, prepared.facts + shortened.facts)
        numbers, volunteers, notes = _field(stage, round, self.present(stage, round))
        notes += self.attendance_notes(stage, round)
        pairs = self._pair(stage, round, numbers) + [(number, None) for number in volunteers]
        byes = "".join(f"; {stage.name(first)} has the bye" for first, second in pairs if second is None)
        what = f"round {round}: {count(len(numbers) // 2, 'table')}{byes}."
        facts = [paired(stage, seat(stage, round, pairs, stage.event.next_id)), *_stale_clock(stage)]
        notes += self._games_put_off(stage) + self.repeats(stage, pairs)
        return prepared + Change(f"Paired {what}", facts, notes=notes, proposal=capital(what)) + shortened

    def _games_put_off(self, stage: Stage) -> list[str]:
        games = adjourned(stage)
        if not self.put_off.counts_as_a_draw:
            return [f"{both(stage, game.players)} still have their game of round {game.round}." for game in games]
        return [f"Round {game.round}, table {game.board} is adjourned, and counts as a draw." for game in games]

    def pair_again(self, stage: Stage, round: int, numbers: list[int] | None) -> list[Seats]:
        """A round's pairs alone, for a check. Without `numbers`, the players are those who are due in that round."""
        stage, volunteers = after(stage, self._prepare(stage)), list[int]()
        if numbers is None:
            numbers, volunteers, _ = _field(stage, round, self.present(stage, round))
        return self._pair(stage, round, numbers) + [(number, None) for number in volunteers]

    def present(self, stage: Stage, round: int) -> list[Entrant]:
        """The entrants who are to be paired."""
        out = self.out(stage)
        return [entrant for entrant in available(stage, round) if entrant.number not in out]

    def attendance_notes(self, stage: Stage, round: int) -> list[str]:
        """What the preview says of a round's own check-in."""
        return []

    def fit_rounds(self, stage: Stage) -> Change:
        return _fewer_rounds(stage)

    def repeats(self, stage: Stage, pairs: list[Seats]) -> list[str]:
        """What to say of rematches and second byes."""
        notes = []
        for first, second in pairs:
            card = scorecard(stage, first)
            if second in card.met:
                notes.append(f"{stage.name(first)} and {stage.name(second)} meet again; no pairing avoids a rematch.")
            if second is None and card.byes:
                notes.append(f"{stage.name(first)} has had a bye before.")
            elif second is None and stage.conventions.colours and (had := unplayed_win(card.encounters)):
                notes.append(f"{stage.name(first)} gets the bye although they had {had}.")
        return notes

    def next_step(self, stage: Stage) -> str:
        return tr("pair round {round}", round=stage.paired + 1)

    def refit(self, stage: Stage) -> Change:
        return Change(facts=update_terms(stage))

    def after_result(self, stage: Stage, facts: list[Fact]) -> Change:
        """A correction can still reach the next round's pairings, as long as that round has not begun."""
        ids = (fact.match for fact in facts if isinstance(fact, ResultSet))
        corrected = (stage.matches[id] for id in ids if id in stage.matches and not stage.matches[id].is_adjourned)
        is_in_the_round_before = any(match.round == stage.paired - 1 and match.done for match in corrected)
        if is_in_the_round_before and not any(match.begun for match in stage.round(stage.paired) if not match.is_bye):
            return noting(f"Round {stage.paired} was paired on the old result. It stands, unless you unpair it.")
        return Change()

    def unpairing(self, stage: Stage) -> Unpairing:
        return Unpairing(stage.round(stage.paired), f"round {stage.paired}", stage.paired - 1)

    def shorten(self, stage: Stage, rounds: int) -> list[Fact]:
        raise Refusal(f"Round {stage.paired} is paired, so the {stage.section.noun} cannot end after round {rounds}.")

    def check_hand_pairing(self, stage: Stage, round: int) -> None:
        super().check_hand_pairing(stage, round)
        if round > stage.paired:
            self.require_results(stage)

    def first_open_round(self, stage: Stage) -> int:
        return stage.paired + 1

    def can_join_round(self, stage: Stage, number: int) -> bool:
        return bool(stage.pending) and not stage.match_of(number, stage.paired)

    def bookable_rounds(self, stage: Stage) -> range:
        return range(stage.paired if stage.pending else stage.paired + 1, stage.setup.rounds + 1)

    def last_round_of(self, stage: Stage, number: int) -> int:
        return stage.paired

    def departure(self, stage: Stage, number: int, left: int, walked_out: bool) -> tuple[str, Change]:
        change = Change()
        for match in unfinished(stage):
            if number in match.players and walked_out:
                forfeit = result_set(match, results.forfeit(number != match.first, number == match.first))
                change += Change(facts=[forfeit], notes=[f"Table {match.board} is forfeited."])
            elif number in match.players:
                change += Change(notes=[f"Table {match.board} still needs its result."])
        return f" after round {left}" if left else "", change

    def desk_round(self, stage: Stage) -> int:
        return stage.paired

    def due(self, stage: Stage) -> list[Due]:
        # A result that was cleared in an earlier round is a correction, and calls nobody to a table.
        latest = stage.paired
        return [Due(match, since=match.id) for match in unfinished(stage) if match.round == latest]

    def standings_are(self, stage: Stage, through: int, brief: bool) -> str:
        if missing := self.missing_by(stage, through):
            if brief:
                return f"round {through}, {missing} missing"
            return plural(
                "round {round}, {n} result missing", "round {round}, {n} results missing", missing, round=through
            )
        return super().standings_are(stage, through, brief)


class OpenEnded(ByRound):
    """The number of rounds is not known beforehand. The set-up's is only the most that there can be."""

    def is_open_ended(self, stage: Stage) -> bool:
        """Whether the organiser has left the last round unset."""
        return stage.setup.rounds == limits.ROUNDS

    def fit_rounds(self, stage: Stage) -> Change:
        return Change()

    def planned_rounds(self, stage: Stage) -> int:
        return max(1, stage.paired)

    def round_told(self, stage: Stage, round: int) -> str:
        return tr("round {round}", round=round) if self.is_open_ended(stage) else super().round_told(stage, round)


def _fewer_rounds(stage: Stage) -> Change:
    """Offers a round robin in place of the planned rounds, where the field is too small for them.

    Players who are left out for not checking in count, since they may join in any later round.
    """
    entered = sum(entrant.left is None for entrant in stage.entrants.values())
    most, planned = most_rounds(entered), stage.setup.rounds
    if stage.matches or planned <= most:
        return Change()
    who = count(entered, "team" if stage.section.has_teams else "player")
    question = f"{who} are too few for {planned} rounds. Play a round robin of {most}?"
    text = f"The {stage.section.noun} now has {count(most, 'round')}."
    change = Change(text, [stage_changed(stage, {"rounds": most})], proposal=text)
    return change + asking("fewer rounds", question, most)


def _field(stage: Stage, round: int, present: list[Entrant]) -> tuple[list[int], list[int], list[str]]:
    """The players to pair, any volunteer who takes the bye, and notes about the rest."""
    numbers, volunteers, notes = [entrant.number for entrant in present], [], []
    for entrant in present:
        if entrant.booked.get(round) != "bye":
            continue
        if len(numbers) % 2:
            numbers.remove(entrant.number)
            volunteers.append(entrant.number)
        else:
            notes.append(f"{stage.name(entrant.number)} offered to take the bye, but the field is even.")
    away = [number for number, entrant in stage.entrants.items() if entrant.active and entrant.is_booked_off(round)]
    if away:
        notes.append(f"Not playing: {listing(map(stage.name, away))}.")
    return numbers, volunteers, notes


def _stale_clock(stage: Stage) -> list[Fact]:
    """Puts away the last round's clock, which would mislead the hall, unless a section still plays by it."""
    in_play = any(section.current.pending for section in stage.event.sections.values() if not section.closing)
    return [ClockSet(None)] if stage.event.clock and not in_play else []
