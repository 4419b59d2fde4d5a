"""What the schedules with common rounds share."""

from collections import Counter

from domain.basics.change import Change
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import capital, count
from domain.model.event import Stage
from domain.model.match import Match
from domain.model.officials import Closing
from domain.model.progress import unfinished
from domain.schedules.schedule import Matches, Offer, Schedule, Sheet, WantedRounds

NO_BRACKET = {
    Offer.TYPE_DRAW: "Only a knockout has a draw to type in.",
    Offer.CHOOSE_FLIGHT: "Only a knockout has flights.",
    Offer.RE_ENTER: "Only a knockout has re-entries.",
}


class Rounds(Schedule):
    def is_due(self, stage: Stage) -> bool:
        return not stage.pending

    def first_look(self, stage: Stage, new: list[Match]) -> Sheet:
        round = min(match.round for match in new)
        return Sheet(stage.round(round), round)

    def check_hand_pairing(self, stage: Stage, round: int) -> None:
        if not 1 <= round <= min(stage.paired + 1, stage.setup.rounds):
            raise Refusal(f"Round {round} cannot be paired now.")

    def sign_up(self, stage: Stage, number: int, here: bool, flight: str | None) -> Change:
        noun = stage.section.noun
        raise Refusal(f"This {noun} has no {flight}." if flight else f"{stage.name(number)} is in the {noun} already.")

    def current_round(self, stage: Stage) -> int:
        return min((stage.matches[id].round for id in stage.pending), default=stage.paired)

    def require_results(self, stage: Stage) -> None:
        if missing := Counter(match.round for match in unfinished(stage)):
            of = "" if stage.is_first else f" of the {stage.noun}"
            first = missing[min(missing)]
            later = f", and later rounds {missing.total() - first}" if len(missing) > 1 else ""
            raise Refusal(f"Round {min(missing)}{of} has {count(first, 'result')} missing{later}.")

    def is_played_out(self, stage: Stage) -> bool:
        return stage.paired >= stage.setup.rounds

    def before_closing(self, stage: Stage) -> Change:
        if not self.is_played_out(stage):
            played = f"{stage.paired} of {stage.setup.rounds} rounds are played"
            raise Refusal(f"Only {played}; lower the rounds in the set-up, or make an emergency stop.")
        return Change()

    def has_places_to_show(self, stage: Stage) -> bool:
        return stage.paired > 1 or any(id in stage.matches for id in stage.section.finished)

    def in_rating_order(self, stage: Stage, matches: list[Match]) -> list[Match]:
        return sorted(matches, key=lambda match: (match.round, match.id))

    def counts_for_series(self, match: Match, closing: Closing) -> bool:
        return match.round <= closing.through

    def progress(self, stage: Stage) -> str:
        return self.round_told(stage, self.current_round(stage))

    def tally(self, matches: list[Match], round: int, missing: bool) -> str:
        if not matches:
            return ""
        done = sum([match.done for match in matches])
        return f"‹ round {round} ›  " + (f"{len(matches) - done} missing" if missing else f"{done}/{len(matches)} in")

    def missing_by(self, stage: Stage, through: int) -> int:
        return sum(stage.matches[id].round <= through for id in stage.pending)

    def standings_are(self, stage: Stage, through: int, brief: bool) -> str:
        return tr("after round {round}", round=through) if through else tr("before round 1")

    def where(self, stage: Stage, match: Match) -> str:
        place = f"table {match.board}"
        return capital(place) if match.round == stage.paired else f"Round {match.round}, {place}"

    def sheets(self, stage: Stage, matches: Matches, wanted: WantedRounds) -> list[Sheet]:
        if wanted == "all":
            return [self.at_the_desk(stage, matches, round) for round in range(1, stage.paired + 1)]
        return [self.at_the_desk(stage, matches, wanted or self.current_round(stage))] if matches else []

    def at_the_desk(self, stage: Stage, matches: Matches, round: int) -> Sheet:
        return Sheet([matches[match.id] for match in stage.round(round)], round)
