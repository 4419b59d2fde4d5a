"""What a schedule decides. Whatever lies outside asks the schedule, and never which kind it is."""

import datetime as dt
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import ClassVar, Literal

from msgspec import Struct

from domain.basics.change import Change
from domain.basics.language import marked, tr
from domain.basics.refusal import Refusal
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.match import Match
from domain.model.officials import Closing
from domain.model.people import Booking, Entrant

#: A stage's matches by id, as they stand in the hall.
Matches = Mapping[int, Match]
#: A round, all of them, or None for the one in play.
WantedRounds = int | Literal["all"] | None


#: The kind of question that a correction asks before it clears the results of later matches.
CLEARS_LATER_RESULTS = "clear later matches"


class Offer(Enum):
    """What an organiser may ask for that only some schedules have."""

    REPAIR = auto()
    SWAP_SIDES = auto()
    PAIR_LATECOMERS = auto()
    PAIR_BY_HAND = auto()
    TYPE_DRAW = auto()
    CHOOSE_FLIGHT = auto()
    RE_ENTER = auto()
    GO_ON = auto()


class PutOff(Struct, frozen=True):
    """What becomes of a game that is not finished when the next round is paired."""

    #: `adjourn` or `postpone`, and `adjourned` or `postponed`.
    verb: str
    participle: str
    #: If not, the game earns nothing until it is played.
    counts_as_a_draw: bool


ADJOURNING = PutOff("adjourn", marked("adjourned"), counts_as_a_draw=True)
POSTPONING = PutOff("postpone", marked("postponed"), counts_as_a_draw=False)


class Due(Struct, frozen=True):
    """A match that its players are called to now."""

    match: Match
    #: When the match fell due, on the scale of match ids, which grow through the whole event.
    since: float


class Sheet(Struct, frozen=True):
    """Matches that are listed together."""

    matches: list[Match]
    #: The matches' round. None if they are of several rounds.
    round: int | None = None


class Unpairing(Struct, frozen=True):
    matches: list[Match]
    #: The name of what is unpaired, such as `round 3`.
    what: str
    #: The last round that stays, if the rounds that players joined and left in must follow.
    last_round: int | None = None
    #: What else is to be taken back.
    facts: list[Fact] = []


class Schedule:
    """When and how a format's matches come about. Each method is given a stage's lead, and covers its flights too."""

    #: The reason for each offer that the schedule lacks.
    refusals: ClassVar[Mapping[Offer, str]]
    #: What a player can book for a round.
    bookings: ClassVar[tuple[Booking, ...]] = ()
    #: Everybody plays a round at the same time. If not, each match starts when its two players are known.
    has_common_rounds: ClassVar[bool] = True
    #: The pairings do not depend on the points, which matters to FIDE's tie-breaks and norms.
    predetermined: ClassVar[bool] = True
    #: What the pairing goes by, if that is a figure that players know.
    pairs_by: ClassVar[Literal["points", "rating"] | None] = None
    #: A level match is played on, or somebody is named to go on from it.
    needs_winner: ClassVar[bool] = False
    put_off: ClassVar[PutOff] = ADJOURNING
    #: People may enter at any time, and are not latecomers for that.
    takes_entries_in_play: ClassVar[bool] = False

    @property
    def pairs_all_rounds_at_once(self) -> bool:
        return self.has_common_rounds and self.predetermined

    def refusal(self, offer: Offer) -> str | None:
        return self.refusals.get(offer)

    def offers(self, offer: Offer) -> bool:
        return offer not in self.refusals

    def require(self, offer: Offer) -> None:
        if why := self.refusal(offer):
            raise Refusal(why)

    # Pairing

    def propose(self, stage: Stage) -> Change:
        """The next round, the whole schedule or the next draw."""
        raise NotImplementedError

    def require_ready(self, stage: Stage) -> None:
        """Raises those refusals of `propose` that take no time to find."""

    def is_due(self, stage: Stage) -> bool:
        """Whether the next step waits for no result."""
        raise NotImplementedError

    def next_step(self, stage: Stage) -> str:
        """The next step in words, such as `pair round 4`."""
        raise NotImplementedError

    def first_look(self, stage: Stage, new: list[Match]) -> Sheet:
        """What a preview shows of the matches that were just made."""
        raise NotImplementedError

    def is_optional(self, stage: Stage) -> bool:
        """Whether the section could close without its next step."""
        return False

    def typed_draw(self, stage: Stage, lines: Sequence[int | None], flight: str | None) -> Change:
        raise Refusal(self.refusals[Offer.TYPE_DRAW])

    def from_a_list(self, stage: Stage, rounds: Mapping[int, list[tuple[int, int]]]) -> Change:
        """The whole schedule as a fixture list has it: each round's pairs, with the home side first."""
        raise Refusal("Pair first; the list then gives the matches their dates.")

    def to_draw(self, stage: Stage) -> tuple[Stage, list[int]]:
        """The flight that can be drawn now, and who is in it."""
        raise Refusal(self.refusals[Offer.TYPE_DRAW])

    def refit(self, stage: Stage) -> Change:
        """What must follow once the players or the set-up have changed."""
        raise NotImplementedError

    def needs_refit(self, stage: Stage) -> bool:
        """Whether a change to the players or the set-up can have consequences for the pairings yet."""
        return stage.section.has_begun

    def is_slow_to_refit(self, stage: Stage) -> bool:
        return False

    def after_result(self, stage: Stage, facts: list[Fact]) -> Change:
        """What must follow from a result, given the stage as it was before."""
        return Change()

    def unpairing(self, stage: Stage) -> Unpairing:
        raise NotImplementedError

    def shorten(self, stage: Stage, rounds: int) -> list[Fact]:
        """The facts that let a stage end after fewer rounds than are paired."""
        return []

    def check_hand_pairing(self, stage: Stage, round: int) -> None:
        raise Refusal(self.refusals[Offer.REPAIR])

    # Coming and going

    def first_open_round(self, stage: Stage) -> int:
        """The round that a latecomer joins in."""
        raise NotImplementedError

    def late_entry(self, stage: Stage, entrants: list[Entrant]) -> tuple[list[Entrant], Change]:
        """Another way in for latecomers whom `refit` has no room for, and the question that offers it."""
        return entrants, Change()

    def can_join_round(self, stage: Stage, number: int) -> bool:
        """Whether a latecomer could still be given a board in the round that is being played."""
        return False

    def bookable_rounds(self, stage: Stage) -> range:
        return range(0)

    def is_too_late_to_book(self, match: Match) -> bool:
        return True

    def last_round_of(self, stage: Stage, number: int) -> int:
        """The round after which someone who leaves now has left."""
        raise NotImplementedError

    def departure(self, stage: Stage, number: int, left: int, walked_out: bool) -> tuple[str, Change]:
        """When a player left, in words to follow the verb, and what leaving does to a match in progress."""
        return "", Change()

    def out(self, stage: Stage) -> set[int]:
        """The players whose losses have left them nothing to play."""
        return set()

    def evening(self, stage: Stage) -> int | None:
        """The round that a check-in or an absence is about. None where one check-in holds for all rounds."""
        return None

    def is_expected(self, stage: Stage, number: int, round: int) -> bool:
        """Whether an entrant who has no board in the round is there to be given one."""
        return True

    def awaits(self, stage: Stage, number: int) -> bool:
        """Whether checking in would do anything for someone, once play has begun."""
        return False

    def is_signed_up(self, stage: Stage, number: int) -> bool:
        """Whether a player has a check-in to take back, once play has begun."""
        return False

    def sign_ups(self, stage: Stage) -> str | None:
        """How a check-in stands, such as `5 in last chance`. None while none is going on."""
        return None

    def re_enter(self, stage: Stage, number: int) -> Change:
        raise Refusal(self.refusals[Offer.RE_ENTER])

    def sign_up(self, stage: Stage, number: int, here: bool, flight: str | None) -> Change:
        """Checks someone in, or out again, once play has begun."""
        raise NotImplementedError

    def leave_flight(self, stage: Stage, number: int, flight: str) -> Change:
        raise Refusal(f"This {stage.section.noun} has no {flight} flight.")

    # How far play has come

    def current_round(self, stage: Stage) -> int:
        """The first round with a result missing, or else the last."""
        raise NotImplementedError

    def desk_round(self, stage: Stage) -> int:
        """The round that the desk works on."""
        return self.current_round(stage)

    def due(self, stage: Stage) -> list[Due]:
        raise NotImplementedError

    def own_day(self, stage: Stage, round: int) -> dt.date | None:
        """The day of a round, where each round is an occasion of its own."""
        return None

    def dated(self, stage: Stage, round: int, today: dt.date) -> list[Fact]:
        """The facts that record the day of a round that is being paired today."""
        return []

    def onward(self, stage: Stage, round: int) -> Match | None:
        """Where result entry goes on once a round's list is complete."""
        return None

    def require_results(self, stage: Stage) -> None:
        raise NotImplementedError

    def is_played_out(self, stage: Stage) -> bool:
        raise NotImplementedError

    def before_closing(self, stage: Stage) -> Change:
        """Refuses, or asks, if something is left to play."""
        raise NotImplementedError

    def planned_rounds(self, stage: Stage) -> int:
        return stage.setup.rounds

    def must_be_replayed(self, stage: Stage) -> bool:
        """Whether a correction after the close has opened later matches."""
        return False

    def has_places_to_show(self, stage: Stage) -> bool:
        raise NotImplementedError

    def keeps_prize(self, stage: Stage, entrant: Entrant) -> bool:
        return entrant.left is None

    def in_rating_order(self, stage: Stage, matches: list[Match]) -> list[Match]:
        raise NotImplementedError

    def counts_for_series(self, match: Match, closing: Closing) -> bool:
        return True

    # In words and lists

    def progress(self, stage: Stage) -> str:
        """How far play has come, such as `round 3 of 5`."""
        raise NotImplementedError

    def round_told(self, stage: Stage, round: int) -> str:
        return tr("round {round} of {rounds}", round=round, rounds=stage.setup.rounds)

    def tally(self, matches: list[Match], round: int, missing: bool) -> str:
        """How many of the listed matches are in or being played, such as `3/8 in`."""
        raise NotImplementedError

    def standings_are(self, stage: Stage, through: int, brief: bool) -> str:
        """The point in play that the standings show, such as `after round 3`."""
        raise NotImplementedError

    def where(self, stage: Stage, match: Match) -> str:
        """Where a match is, in words such as `Table 3`."""
        raise NotImplementedError

    def common_length(self, stage: Stage) -> int | None:
        """The length of every match, if they all have the same."""
        return stage.conventions.length

    def sheets(self, stage: Stage, matches: Matches, wanted: WantedRounds) -> list[Sheet]:
        """The lists of matches for the pairings on paper."""
        raise NotImplementedError

    def to_play(self, stage: Stage, matches: Matches, wanted: WantedRounds) -> list[Sheet]:
        """The matches that players go to, for the list by name, the slips and the hall's display."""
        return self.sheets(stage, matches, wanted)

    def at_the_desk(self, stage: Stage, matches: Matches, round: int) -> Sheet:
        """The list of matches for the Matches tab."""
        raise NotImplementedError
