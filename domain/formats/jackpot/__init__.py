"""Jackpots: small knockouts, each drawn by lot as soon as it is full. Each is a flight; the first is `main`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.basics.change import Change, asking, noting
from domain.basics.fields import whole
from domain.basics.language import marked, tr
from domain.basics.refusal import Refusal
from domain.basics.text import capital, count, listing, mid_sentence
from domain.formats import knockout
from domain.formats.format import Format
from domain.formats.jackpot.ranking import CRITERIA
from domain.model.bracket import all_matches, drawn_flights
from domain.model.event import Stage
from domain.model.facts.base import Fact, after, apply
from domain.model.facts.matches import paired
from domain.model.facts.people import entrant_changed
from domain.model.facts.setup import StagesAdded, StagesRemoved
from domain.model.memo import remembered
from domain.model.people import Entrant
from domain.model.progress import unfinished
from domain.model.setup import MAIN, StageSetup
from domain.schedules.bracket.schedule import InBrackets
from domain.schedules.bracket.tree import BracketRules, tree
from domain.schedules.schedule import Offer, Unpairing
from domain.settings.games import CLOCK, GAME, GAMES_A_MATCH
from domain.settings.setting import Group, of_stage
from domain.settings.shared import shared

_LARGEST = 64


class JackpotRules(BracketRules, frozen=True, kw_only=True, tag="jackpot"):
    size: Annotated[int, Meta(ge=2, le=_LARGEST)] = 8


def _size(stage: Stage) -> int:
    return stage.rules(JackpotRules).size


def _next(stage: Stage) -> StageSetup:
    """The jackpot that is open. Unless it is the first, it becomes a flight only when it is drawn."""
    if not stage.matches:
        return stage.setup
    number = len(drawn_flights(stage)) + 1
    return replace(stage.setup, name=f"jackpot-{number}", title=f"Jackpot {number}", by_hand=())


def _next_noun(stage: Stage) -> str:
    return mid_sentence(tr("Jackpot {number}", number=len(drawn_flights(stage)) + 1)) if stage.matches else stage.noun


@remembered
def _last_drawn_in(stage: Stage) -> dict[int, Stage]:
    """The latest jackpot of each player who has been drawn in one."""
    lines = ((flight, seat) for flight in stage.flights for match in flight.matches.values() for seat in match.seats)
    return {seat: flight for flight, seat in lines if isinstance(seat, int)}


@remembered
def _playing(stage: Stage) -> set[int]:
    return {number for match in unfinished(stage) for number in match.players}


def _wants_a_line(stage: Stage, number: int) -> bool:
    """Whether a player is signed up: at first by entering, and after being drawn by checking in again."""
    entrant, last = stage.entrants[number], _last_drawn_in(stage).get(number)
    if not entrant.active:
        return False
    if last is None:
        return "out" not in entrant.flights.values()
    return any(state == "in" and key != last.key for key, state in entrant.flights.items())


def waiting(stage: Stage) -> list[int]:
    """The players signed up for the next jackpot, in order of entry, with those who have not played first."""
    signed_up = [number for number in stage.entrants if _wants_a_line(stage, number) and number not in _playing(stage)]
    return sorted(signed_up, key=lambda number: number in _last_drawn_in(stage))


def _draw(stage: Stage, numbers: list[int]) -> Iterator[Fact]:
    """The facts that draw the open jackpot. The caller must apply each before it takes the next."""
    setup = _next(stage)
    if setup.name not in stage.section.stages:
        yield StagesAdded(stage.section.number, (setup,))
    for number in numbers:
        if stage.entrants[number].flights:
            yield entrant_changed(stage, number, flights=_marks(stage, number, setup.name, "in"))
    flight = stage.section.stages[setup.name]
    yield paired(flight, tree(flight, knockout.drawn_lines(flight, numbers)))


def _marks(stage: Stage, number: int, key: str, state: str) -> dict[str, str]:
    """A player's flight marks with `key` set to `state`. Earlier check-ins go, but a jackpot once left stays left."""
    marks = stage.entrants[number].flights.items()
    drawn = {flight.key for flight in drawn_flights(stage)}
    return {**{name: mark for name, mark in marks if mark == "out" and name in drawn}, key: state}


class Jackpots(InBrackets):
    refusals: ClassVar[Mapping[Offer, str]] = {
        **InBrackets.refusals,
        Offer.REPAIR: "A jackpot has no rounds to repair; unpair its draw.",
        Offer.PAIR_LATECOMERS: "A latecomer waits for the next jackpot.",
        Offer.PAIR_BY_HAND: "A jackpot is drawn by lot.",
        Offer.TYPE_DRAW: "A jackpot is drawn by lot.",
        Offer.RE_ENTER: "Whoever is out of a jackpot can check in to the next one.",
        Offer.GO_ON: "Each jackpot ends with a winner, so no stage can follow.",
    }
    takes_entries_in_play = True

    # Drawing

    def needs_refit(self, stage: Stage) -> bool:
        """The first jackpot too is drawn as soon as it is full."""
        return True

    def fill(self, flight: Stage, notes: list[str]) -> Iterator[Fact]:
        while flight is flight.lead and len(numbers := waiting(flight)) >= _size(flight):
            notes.append(f"{_next(flight).title} is full and has been drawn.")
            yield from _draw(flight, numbers[: _size(flight)])

    def require_ready(self, stage: Stage) -> None:
        if (signed := len(waiting(stage))) < 2:
            raise Refusal(f"{_next(stage).title} needs at least two players, and has {'one' if signed else 'none'}.")

    def propose(self, stage: Stage) -> Change:
        """Draws the open jackpot with those who have signed up so far."""
        self.require_ready(stage)
        numbers, trial, facts = waiting(stage)[: _size(stage)], after(stage, []), list[Fact]()
        for fact in _draw(trial, numbers):
            apply(trial.event, fact)
            facts.append(fact)
        what = f"{_next_noun(stage)}: {len(numbers)} players."
        change = Change(f"Drew {what}", facts, proposal=capital(what))
        if len(numbers) < _size(stage):
            change += noting(f"It is {count(_size(stage) - len(numbers), 'player')} short of full.")
        return self.kept_up(stage, change)

    def typed_draw(self, stage: Stage, lines: Sequence[int | None], flight: str | None) -> Change:
        raise Refusal(self.refusals[Offer.TYPE_DRAW])

    def to_draw(self, stage: Stage) -> tuple[Stage, list[int]]:
        raise Refusal(self.refusals[Offer.TYPE_DRAW])

    def is_due(self, stage: Stage) -> bool:
        return not unfinished(stage)

    def next_step(self, stage: Stage) -> str:
        return tr("draw {flight}", flight=_next_noun(stage))

    def unpairing(self, stage: Stage) -> Unpairing:
        latest = drawn_flights(stage)[-1]
        matches = list(latest.matches.values())
        if latest is stage:
            return Unpairing(matches, latest.noun, 0)
        return Unpairing(matches, latest.noun, facts=[StagesRemoved(stage.section.number, (latest.key,))])

    # Coming and going

    def late_entry(self, stage: Stage, entrants: list[Entrant]) -> tuple[list[Entrant], Change]:
        return entrants, Change()

    def out(self, stage: Stage) -> set[int]:
        last = _last_drawn_in(stage)
        matches = all_matches(stage).values()
        lost = {number for match in matches for number in match.losers if match.stage == last[number].key}
        return lost.difference(_playing(stage), waiting(stage))

    def awaits(self, stage: Stage, number: int) -> bool:
        return number not in _playing(stage) and not _wants_a_line(stage, number)

    def is_signed_up(self, stage: Stage, number: int) -> bool:
        return number not in _playing(stage) and _wants_a_line(stage, number)

    def sign_ups(self, stage: Stage) -> str | None:
        if signed := len(waiting(stage)):
            return tr("{number} of {size} in {flight}", number=signed, size=_size(stage), flight=_next_noun(stage))
        return None

    def sign_up(self, stage: Stage, number: int, here: bool, flight: str | None) -> Change:
        name, key, noun = stage.name(number), _next(stage).name, _next_noun(stage)
        if flight not in (None, key):
            raise Refusal(f"Only {noun} is open, so name no flight.")
        if number in _playing(stage):
            raise Refusal(f"{name} is not out yet.")
        marks = _marks(stage, number, key, "in" if here else "out")
        if not here:
            if number in _last_drawn_in(stage):
                del marks[key]
            return Change(f"{name} is no longer checked in to {noun}.", [entrant_changed(stage, number, flights=marks)])
        if number not in _last_drawn_in(stage):
            marks = {key: "in"}
        signed = len({*waiting(stage), number})
        fact = entrant_changed(stage, number, flights=marks, left=None, joined=1)
        return Change(f"{name} is checked in to {noun}: {signed} of {_size(stage)}.", [fact])

    def leave_flight(self, stage: Stage, number: int, flight: str) -> Change:
        """Takes a player out of a jackpot. They may check in to a later one, but are not put in it."""
        left = stage.flight(flight)
        if left is None or not left.has_seated(number):
            raise Refusal(f"{stage.name(number)} has no line in a flight called {flight}.")
        marks = {**stage.entrants[number].flights, left.key: "out"}
        return Change(f"{stage.name(number)} left {left.noun}.", [entrant_changed(stage, number, flights=marks)])

    # How far play has come

    def is_played_out(self, stage: Stage) -> bool:
        return not unfinished(stage) and len(waiting(stage)) < 2

    def before_closing(self, stage: Stage) -> Change:
        if numbers := tuple(waiting(stage)):
            question = f"Close without {_next_noun(stage)}, for which {listing(map(stage.name, numbers))} signed up?"
            return asking("skip flights", question, numbers)
        return Change()


JACKPOT = Format(
    rules=JackpotRules,
    schedule=Jackpots(knockout.drawn_lines),
    ranking=("jackpots", "points"),
    criteria=CRITERIA,
    settings=(
        of_stage(
            "rules.size",
            "Players in a jackpot",
            whole(2, _LARGEST),
            "It is drawn as soon as it has so many",
            group=Group.USUAL,
        ),
        knockout.lengths(MAIN, "Matches to"),
        CLOCK,
        GAMES_A_MATCH,
        *shared("tables", "minutes", "doubles"),
        GAME,
    ),
    player_fields=("avoid",),
    has_set_rounds=False,
    total_heading=marked("Wins"),
    follows_in=(),
    most_players=1024,
    quick_up_to=1024,
)
