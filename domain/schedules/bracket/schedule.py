"""Each match starts as soon as its two players are known, and there are no common rounds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from domain.basics.change import Change, asking, noting
from domain.basics.language import tr, tr_as
from domain.basics.refusal import Refusal
from domain.basics.text import capital, listing
from domain.model.bracket import all_matches, drawn_flights, flight_matches, round_name
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.people import entrant_changed
from domain.model.match import Match
from domain.model.people import Entrant
from domain.model.progress import unfinished
from domain.schedules.bracket import consolations, draws, flights, late
from domain.schedules.bracket.lines import has_room
from domain.schedules.bracket.upkeep import upkeep
from domain.schedules.schedule import Due, Matches, Offer, Schedule, Sheet, Unpairing, WantedRounds

_STATE_ORDER = ("playing", "ready", "waiting", "unplayed", "done")


class InBrackets(Schedule):
    refusals: ClassVar[Mapping[Offer, str]] = {
        Offer.REPAIR: "A knockout has no rounds to repair; unpair the draw, or type one in.",
        Offer.SWAP_SIDES: "A knockout has no sides to swap.",
        Offer.PAIR_LATECOMERS: "A latecomer to a knockout takes a bye line when entered.",
        Offer.PAIR_BY_HAND: "A knockout has no rounds to pair by hand; type a draw in.",
        Offer.GO_ON: "A knockout ends with a winner, so no stage can follow it.",
    }
    has_common_rounds = False
    needs_winner = True

    def __init__(self, pairer: draws.Pairer) -> None:
        self._pairer = pairer

    # Drawing

    def propose(self, stage: Stage) -> Change:
        if filling := flights.filling(stage):
            flight = filling[0]
            what = f"entries to the {flight.noun}, which has {len(flights.signed_up(flight))} players."
            facts = consolations.close_entries(flight)
            return self.kept_up(stage, Change(f"Closed the {what}", facts, proposal=f"This closes the {what}"))
        return self.kept_up(stage, draws.by_pairer(stage, self._pairer))

    def require_ready(self, stage: Stage) -> None:
        if not flights.filling(stage):
            draws.next_flight(stage)

    def fill(self, flight: Stage, notes: list[str]) -> Iterator[Fact]:
        """Gives a flight's lines to whoever is due one. Each fact is applied before the next is asked for."""
        return consolations.fill(flight, notes) if flight.loser_rule else late.seat_latecomers(flight, notes)

    def kept_up(self, stage: Stage, change: Change) -> Change:
        return change + upkeep(stage, change.facts, self.fill)

    def typed_draw(self, stage: Stage, lines: Sequence[int | None], flight: str | None) -> Change:
        return self.kept_up(stage, draws.as_typed(stage, lines, flight))

    def to_draw(self, stage: Stage) -> tuple[Stage, list[int]]:
        flight = draws.next_flight(stage)
        return flight, flights.candidates(flight)

    def is_due(self, stage: Stage) -> bool:
        return not unfinished(stage) or draws.can_draw(stage) or bool(flights.filling(stage))

    def next_step(self, stage: Stage) -> str:
        return tr("close entries") if flights.filling(stage) else tr_as("the next step", "draw")

    def first_look(self, stage: Stage, new: list[Match]) -> Sheet:
        if not new:
            return Sheet([match for match in unfinished(stage) if not match.waiting])
        return Sheet([match for match in new if match.stage == new[0].stage and match.round == 1])

    def is_optional(self, stage: Stage) -> bool:
        return bool(stage.matches) and not unfinished(stage)

    def refit(self, stage: Stage) -> Change:
        return upkeep(stage, [], self.fill)

    def departure(self, stage: Stage, number: int, left: int, walked_out: bool) -> tuple[str, Change]:
        unplayed = (match for match in unfinished(stage) if number in match.players and match.result is None)
        opponents = [stage.name(other) for match in unplayed for other in match.players if other != number]
        return "", noting(f"{listing(opponents)} gets a walkover.") if opponents else Change()

    def after_result(self, stage: Stage, facts: list[Fact]) -> Change:
        return upkeep(stage, facts, self.fill)

    def unpairing(self, stage: Stage) -> Unpairing:
        # A progressive consolation is laid out from the main draw, and goes only with it.
        latest = [flight for flight in drawn_flights(stage) if flight.loser_rule != "progressive"][-1]
        if latest is stage:
            every = [match for flight in stage.flights for match in flight.matches.values()]
            return Unpairing(every, f"the {flights.title(stage)}", 0, late.forget_re_entries(stage))
        return Unpairing(list(latest.matches.values()), f"the {latest.noun}")

    # Coming and going

    def first_open_round(self, stage: Stage) -> int:
        return 1

    def late_entry(self, stage: Stage, entrants: list[Entrant]) -> tuple[list[Entrant], Change]:
        """With no room in the main draw, latecomers may still play the first later flight that has some."""
        flight = next(filter(has_room, stage.flights[1:]), None)
        if flight is None:
            return entrants, Change()
        moved = [replace(entrant, flights={stage.key: "out", flight.key: "in"}) for entrant in entrants]
        return moved, asking("a later flight only", f"Enter them in the {flight.noun} only?")

    def last_round_of(self, stage: Stage, number: int) -> int:
        theirs = (match for flight in stage.flights for match in flight.matches.values() if number in match.players)
        return max((match.round for match in theirs if match.begun), default=0)

    def out(self, stage: Stage) -> set[int]:
        matches = all_matches(stage).values()
        lost = {number for match in matches for number in match.losers}
        still_in = {number for flight in stage.flights for number in flights.alive(flight)}
        to_be_drawn = {number for flight in flights.undrawn(stage) for number in flights.signed_up(flight)}
        return lost - still_in - to_be_drawn

    def awaits(self, stage: Stage, number: int) -> bool:
        flight = flights.open_to(stage, number) if stage.matches else None
        return flight is not None and has_room(flight)

    def _signed_up_to(self, stage: Stage, number: int) -> Stage | None:
        signed = stage.entrants[number].flights
        return next((flight for flight in flights.undrawn(stage) if signed.get(flight.key) == "in"), None)

    def is_signed_up(self, stage: Stage, number: int) -> bool:
        return self._signed_up_to(stage, number) is not None

    def sign_ups(self, stage: Stage) -> str | None:
        for flight in flights.undrawn(stage):
            if signed := sum(entrant.flights.get(flight.key) == "in" for entrant in stage.entrants.values()):
                return tr("{number} in {flight}", number=signed, flight=flight.noun)
        return None

    def re_enter(self, stage: Stage, number: int) -> Change:
        self.require(Offer.RE_ENTER)
        return self.kept_up(stage, late.re_enter(stage, number))

    def sign_up(self, stage: Stage, number: int, here: bool, flight: str | None) -> Change:
        entrant, name = stage.entrants[number], stage.name(number)
        chosen = stage.flight(flight) if flight else flights.open_to(stage, number)
        if not here and not flight:
            chosen = self._signed_up_to(stage, number) or chosen
        if here and number in flights.in_the_money(chosen if chosen in stage.flights else stage.flights[-1]):
            raise Refusal(f"{name} is in the money, and plays on only if the set-up lets prize winners drop.")
        if chosen is None and not flight:
            raise Refusal(f"{name} is not out, or has a line in every flight.")
        if chosen is None or chosen not in stage.flights[1:]:
            raise Refusal(f"This {stage.section.noun} has no {flight}.")
        if number in flights.still_in(chosen):
            raise Refusal(f"{name} is not out yet.")
        has_a_line = any(number in match.players for match in flight_matches(chosen))
        if here and not has_a_line and not has_room(chosen):
            raise Refusal(f"The {chosen.noun} has begun on every line, so {name} cannot enter.")
        signed = {key: state for key, state in entrant.flights.items() if key != chosen.key}
        if here:
            signed[chosen.key] = "in"
        if not entrant.joined:
            signed[stage.key] = "out"
        text = f"{name} is {'checked in to' if here else 'no longer checked in to'} the {chosen.noun}."
        return Change(text, [entrant_changed(stage, number, flights=signed, left=None, joined=1)])

    def leave_flight(self, stage: Stage, number: int, flight: str) -> Change:
        order = [other.label for other in stage.flights]
        if flight not in order:
            return super().leave_flight(stage, number, flight)
        left = stage.flights[order.index(flight)]
        signed = {**stage.entrants[number].flights, left.key: "out"}
        if onward := next(filter(has_room, stage.flights[order.index(flight) + 1 :]), None):
            signed[onward.key] = "in"
        text = f"{stage.name(number)} left the {flights.title(left)}."
        return Change(text, [entrant_changed(stage, number, flights=signed)])

    # How far play has come

    def current_round(self, stage: Stage) -> int:
        return stage.paired

    def due(self, stage: Stage) -> list[Due]:
        drawn_at = min(stage.matches, default=0)
        return [Due(match, since=drawn_at) for match in unfinished(stage) if not match.waiting]

    def require_results(self, stage: Stage) -> None:
        draws.require_results(stage)

    def is_played_out(self, stage: Stage) -> bool:
        return not unfinished(stage) and not flights.drawable(stage)

    def before_closing(self, stage: Stage) -> Change:
        if skipped := tuple(flight.noun for flight in flights.drawable(stage)):
            return asking("skip flights", f"Close without playing the {listing(skipped)}?", skipped)
        return Change()

    def planned_rounds(self, stage: Stage) -> int:
        return max((match.round for match in stage.matches.values()), default=stage.setup.rounds)

    def must_be_replayed(self, stage: Stage) -> bool:
        return bool(unfinished(stage))

    def has_places_to_show(self, stage: Stage) -> bool:
        return not unfinished(stage)

    def keeps_prize(self, stage: Stage, entrant: Entrant) -> bool:
        """Whether an entrant keeps a prize. Going home after being knocked out does not lose it."""
        return entrant.left is None or (bool(stage.matches) and not entrant.walked_out)

    def in_rating_order(self, stage: Stage, matches: list[Match]) -> list[Match]:
        arrival = {id: at for at, id in enumerate(stage.section.finished)}
        return sorted(matches, key=lambda match: arrival.get(match.id, 0))

    # In words and lists

    def progress(self, stage: Stage) -> str:
        return tr("in play")

    def tally(self, matches: list[Match], round: int, missing: bool) -> str:
        states = [match.state for match in matches if match.board]
        queued = sum(match.state == "ready" and not match.board for match in matches)
        more = f", {queued} more" if queued else ""
        return f"{states.count('playing')} playing, {states.count('ready')} ready{more}" if matches else ""

    def standings_are(self, stage: Stage, through: int, brief: bool) -> str:
        return tr("so far") if stage.matches else tr("before round 1")

    def where(self, stage: Stage, match: Match) -> str:
        flight = stage.section.stages[match.stage]
        return capital(f"{flight.noun} {round_name(flight, match.round)}")

    def common_length(self, stage: Stage) -> int | None:
        return None

    def sheets(self, stage: Stage, matches: Matches, wanted: WantedRounds) -> list[Sheet]:
        listed = [match for match in _with_anybody(matches) if wanted in (None, "all", match.round)]
        return [Sheet(listed)] if matches else []

    def to_play(self, stage: Stage, matches: Matches, wanted: WantedRounds) -> list[Sheet]:
        listed = [match for match in self.at_the_desk(stage, matches, 0).matches if match.state in ("playing", "ready")]
        return [Sheet(listed)] if matches else []

    def at_the_desk(self, stage: Stage, matches: Matches, round: int) -> Sheet:
        """What is being played, what can start, what waits, and then the latest results."""
        arrival = {id: at for at, id in enumerate(stage.section.finished)}

        def order(match: Match) -> tuple[int, ...]:
            if match.done:
                return _STATE_ORDER.index("done"), -arrival.get(match.id, -1)
            return _STATE_ORDER.index(match.state), not match.board, -len(match.players), match.round, match.board or 0

        return Sheet(sorted((match for match in _with_anybody(matches) if not match.is_bye), key=order))


def _with_anybody(matches: Matches) -> list[Match]:
    """The matches that somebody plays or may play in."""
    return [match for match in matches.values() if match.players or not match.done]
