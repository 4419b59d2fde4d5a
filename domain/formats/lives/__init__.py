"""Lives: a Swiss in which a set number of losses puts a player out."""

from typing import ClassVar

from msgspec.structs import replace

from domain.basics.change import Change, asking, noting
from domain.basics.fields import whole
from domain.basics.language import marked
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.formats.format import Format
from domain.formats.lives.pairer import pair
from domain.formats.lives.ranking import CRITERIA, MOST_LIVES, LivesRules, lives_left, out_in
from domain.formats.lives.reasons import LivesReasons
from domain.model import notation
from domain.model.event import Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import ResultSet, paired
from domain.model.facts.people import entrant_changed
from domain.model.kept_apart import forbidden_pairs
from domain.model.match import Match
from domain.model.memo import remembered
from domain.model.people import Booking, Entrant
from domain.model.scorecard import scorecard, scorecards
from domain.schedules.by_round import OpenEnded
from domain.schedules.schedule import Unpairing
from domain.schedules.seating import Seats, both
from domain.settings.games import CLOCK, GAME, GAMES_A_MATCH, LENGTH
from domain.settings.setting import Group, of_stage, once_paired
from domain.settings.shared import shared

__all__ = ["LIVES", "LivesRules"]


@remembered
def _out(stage: Stage) -> dict[int, int]:
    """The players who are out, each with the round that took their last life."""
    return {number: round for number, card in scorecards(stage).items() if (round := out_in(stage, card))}


def _still_in(stage: Stage) -> list[int]:
    out = _out(stage)
    return [number for number, entrant in stage.entrants.items() if entrant.active and number not in out]


def _leavers_miss_the_round(stage: Stage) -> list[Fact]:
    """Books leavers as absent from the next round, so that one who returns has paid for it as a latecomer has."""
    round, out = stage.paired + 1, _out(stage)
    return [
        entrant_changed(stage, number, booked={**entrant.booked, round: "absent"})
        for number, entrant in stage.entrants.items()
        if entrant.left is not None and number not in out
    ]


def _paired_though_out(stage: Stage) -> list[Match]:
    """The earliest round's matches with a player who is out. Removing them may bring someone back for later ones."""
    out = _out(stage)
    for round in sorted(stage.seating):
        seats = stage.seating[round]
        if ids := {seats[number] for number in seats if out.get(number, round) < round}:
            return [stage.matches[id] for id in sorted(ids)]
    return []


def _drop_matches_of_those_out(stage: Stage) -> Change:
    dropped = list[Match]()
    while matches := _paired_though_out(stage):
        dropped += matches
        stage = after(stage, [paired(stage, removed=matches)])
    if not dropped:
        return Change()

    def described(match: Match) -> str:
        who = f"{stage.name(match.first)}'s bye" if match.is_bye else " v ".join(map(stage.name, match.players))
        result = f" ({notation.write(match.result)})" if match.result and not match.is_bye else ""
        return f"{who} in round {match.round}{result}"

    seated = [(number, match.round) for match in dropped for number in match.players]
    gone = sorted({number for number, round in seated if _out(stage).get(number, round) < round})
    names, which = listing(map(stage.name, gone)), listing(map(described, dropped))
    question = f"That puts {names} out before {count(len(dropped), 'later match', 'later matches')}. Remove {which}?"
    change = Change(facts=[paired(stage, removed=dropped)], notes=[f"Removed {which}."])
    return change + asking("remove later matches", question, tuple((match.id, match.result) for match in dropped))


class _UntilOut(OpenEnded):
    pairs_by = None
    bookings: ClassVar[tuple[Booking, ...]] = ("absent",)
    needs_winner = True

    def out(self, stage: Stage) -> set[int]:
        return set(_out(stage))

    def is_played_out(self, stage: Stage) -> bool:
        few_enough = bool(stage.matches) and len(_still_in(stage)) <= (stage.take or 1)
        return few_enough or super().is_played_out(stage)

    def require_ready(self, stage: Stage) -> None:
        self.require_results(stage)
        if self.is_played_out(stage):
            step = "pair the next stage" if stage.successor else f"close the {stage.section.noun}"
            raise Refusal(f"No round is left to play, with {count(len(_still_in(stage)), 'player')} still in; {step}.")

    def propose(self, stage: Stage) -> Change:
        change, notes = super().propose(stage), []
        for entrant in self.present(stage, stage.paired + 1):
            if stage.paired and not stage.match_of(entrant.number, stage.paired):
                lives = count(lives_left(stage, scorecard(stage, entrant.number)), "life", "lives")
                notes.append(f"{stage.name(entrant.number)} did not play round {stage.paired}, and has {lives}.")
        return change + noting(*notes)

    def repeats(self, stage: Stage, pairs: list[Seats]) -> list[str]:
        forbidden = forbidden_pairs(stage)
        broken = [(first, second) for first, second in pairs if second and frozenset((first, second)) in forbidden]
        notes = [f"{both(stage, two)} should not meet, but no pairing keeps them apart." for two in broken]
        return notes + super().repeats(stage, pairs)

    def after_result(self, stage: Stage, facts: list[Fact]) -> Change:
        rounds = [stage.matches[fact.match].round for fact in facts if isinstance(fact, ResultSet)]
        if all(round == stage.paired for round in rounds):
            return Change()
        corrected = after(stage, facts)
        change = _drop_matches_of_those_out(corrected)
        back = set(_still_in(after(corrected, change.facts))) - set(_still_in(stage))
        return change + noting(*(f"{stage.name(number)} is back in." for number in sorted(back)))

    def refit(self, stage: Stage) -> Change:
        return super().refit(stage) + _drop_matches_of_those_out(stage)

    def unpairing(self, stage: Stage) -> Unpairing:
        last = stage.paired
        unbooked: list[Fact] = []
        for number, entrant in stage.entrants.items():
            if entrant.left is not None and last in entrant.booked:
                booked = {round: kind for round, kind in entrant.booked.items() if round != last}
                unbooked.append(entrant_changed(stage, number, booked=booked))
        return replace(super().unpairing(stage), facts=unbooked)

    def check_hand_pairing(self, stage: Stage, round: int) -> None:
        super().check_hand_pairing(stage, round)
        if round < stage.paired:
            raise Refusal(f"Round {round} has decided who plays in round {round + 1}; unpair back to it first.")
        if round > stage.paired:
            self.require_ready(stage)

    def first_open_round(self, stage: Stage) -> int:
        missed = stage.paired - 1 if stage.pending else stage.paired
        if missed >= stage.rules(LivesRules).lives:
            raise Refusal(f"It is too late to join: a missed round costs a life, and round {missed} is over.")
        return super().first_open_round(stage)

    def can_join_round(self, stage: Stage, number: int) -> bool:
        return number not in _out(stage) and super().can_join_round(stage, number)

    def before_closing(self, stage: Stage) -> Change:
        if not self.is_played_out(stage):
            raise Refusal(f"{len(_still_in(stage))} players are still in; play on, or make an emergency stop.")
        return Change()

    def must_be_replayed(self, stage: Stage) -> bool:
        return not self.is_played_out(stage)

    def keeps_prize(self, stage: Stage, entrant: Entrant) -> bool:
        """Going home after the last loss gives nothing up."""
        return entrant.left is None or (entrant.number in _out(stage) and not entrant.walked_out)


LIVES = Format(
    rules=LivesRules,
    schedule=_UntilOut(pair, _leavers_miss_the_round),
    reasons=LivesReasons,
    ranking=("lives-survived", "lives-left", "lives-wins"),
    criteria=CRITERIA,
    settings=(
        of_stage(
            "rules.lives",
            "Lives",
            whole(1, MOST_LIVES),
            "So many losses put a player out",
            locked=once_paired,
            group=Group.USUAL,
        ),
        GAME,
        LENGTH,
        GAMES_A_MATCH,
        CLOCK,
        *shared("minutes"),
    ),
    player_fields=("booked", "avoid"),
    has_set_rounds=False,
    total="lives-wins",
    total_heading=marked("Wins"),
    quick_up_to=200,
)
