"""Double elimination: a first loss drops to the lower bracket, and a second one eliminates.

The upper bracket and the finals are the main flight, and the lower bracket is the flight `consolation`.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from domain.basics.change import Change
from domain.basics.fields import YES_NO
from domain.basics.language import marked
from domain.basics.refusal import Refusal
from domain.basics.text import capital
from domain.formats import knockout
from domain.formats.double_elimination.ranking import CRITERIA
from domain.formats.format import Format
from domain.model.bracket import all_matches, flight_matches, round_name
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.matches import paired, result_set
from domain.model.match import Feed, Match, Seat
from domain.model.people import Entrant
from domain.model.progress import unfinished
from domain.model.setup import CONSOLATION, MAIN, RoundTitle
from domain.schedules.bracket.schedule import InBrackets
from domain.schedules.bracket.tree import BracketRules, add_round, terms_for
from domain.schedules.schedule import Offer
from domain.settings.games import CLOCK, GAME, GAMES_A_MATCH
from domain.settings.setting import of_stage
from domain.settings.shared import shared
from domain.settings.teams import TEAM_MATCHES

#: The titles of the finals, by how many rounds each comes after the last of the upper bracket.
_FINALS = {
    0: RoundTitle(marked("upper final"), stands_alone=True),
    1: RoundTitle(marked("final")),
    2: RoundTitle(marked("second final"), stands_alone=True),
}


class DoubleEliminationRules(BracketRules, frozen=True, kw_only=True, tag="double-elimination"):
    #: The first final decides, whoever wins it.
    single_final: bool = False
    #: Whether the flight with these rules is the lower bracket.
    lower: bool = False

    def round_title(self, round: int, lines: int) -> RoundTitle | None:
        if self.lower:
            return None
        return _FINALS.get(round - _rounds_for(lines))


def _rounds_for(lines: int) -> int:
    return lines.bit_length() - 1


def _upper_rounds(stage: Stage) -> int:
    return _rounds_for(2 * sum(match.round == 1 for match in stage.matches.values()))


def _losers(stage: Stage, round: int) -> list[Seat]:
    """The seats of a round's losers. A bye has one too, which stays empty unless a latecomer takes the bye line."""
    return [Feed("loser", match.id) for match in flight_matches(stage) if match.round == round]


def _crossed(losers: list[Seat], round: int) -> list[Seat]:
    """Each round's losers drop in another order, away from those whom they have beaten."""
    top, bottom = losers[: len(losers) // 2], losers[len(losers) // 2 :]
    orders = (losers[::-1], top[::-1] + bottom[::-1], bottom + top, losers)
    return orders[(round - 2) % len(orders)]


def _lower_bracket(stage: Stage, lower: Stage) -> list[Match]:
    """The lower bracket's matches. By turns, its survivors meet one another and the upper bracket's next losers."""
    matches: list[Match] = []
    survivors = _losers(stage, 1)
    if len(survivors) == 1:
        # With two players the loser goes straight on to the final.
        add_round(lower, matches, [*survivors, None])
    for round in range(2, _upper_rounds(stage) + 1):
        survivors = add_round(lower, matches, survivors)
        meetings = zip(survivors, _crossed(_losers(stage, round), round), strict=True)
        survivors = add_round(lower, matches, [seat for meeting in meetings for seat in meeting])
    return matches


def _final(stage: Stage, id: int, round: int, seats: tuple[Seat, Seat]) -> Match:
    return Match(id, round, terms=terms_for(stage, round), stage=stage.key, seats=seats)


def _rest_of_the_draw(stage: Stage, lower: Stage) -> Fact:
    upper_final, matches = flight_matches(stage)[-1], _lower_bracket(stage, lower)
    seats = Feed("winner", upper_final.id), Feed("winner", matches[-1].id)
    return paired(stage, [*matches, _final(stage, matches[-1].id + 1, upper_final.round + 1, seats)])


def _second_final(stage: Stage, notes: list[str]) -> Iterator[Fact]:
    """Adds or removes the second final, which is due when the upper bracket's winner has lost the first."""
    upper_rounds = _upper_rounds(stage)
    final, *second = (match for match in flight_matches(stage) if match.round > upper_rounds)
    is_first_loss = final.winner is not None and final.winner == final.second
    is_due = is_first_loss and not stage.rules(DoubleEliminationRules).single_final
    if is_due and not second:
        notes.append("Each has now lost once, so a second final decides.")
        # The loser is seated by name, since a loser's line stays empty after a forfeit.
        seats = Feed("winner", final.id), final.first
        yield paired(stage, [_final(stage, stage.event.next_id, final.round + 1, seats)])
    elif second and not is_due:
        notes.append("There is no second final.")
        if stage.matches[second[0].id].result:
            # The result is cleared first, so that the organiser is asked before it is lost.
            yield result_set(second[0], None)
        yield paired(stage, removed=[stage.matches[second[0].id]])


class DoubleElimination(InBrackets):
    refusals: ClassVar[Mapping[Offer, str]] = {
        **InBrackets.refusals,
        Offer.CHOOSE_FLIGHT: "In a double elimination the results alone decide who plays in which bracket.",
        Offer.RE_ENTER: "A double elimination has no re-entries; the lower bracket is the second chance.",
    }

    def fill(self, flight: Stage, notes: list[str]) -> Iterator[Fact]:
        if flight is not flight.lead or not flight.matches:
            return
        lower = flight.flight(CONSOLATION)
        if lower is None:
            raise Refusal("This double elimination has lost its lower bracket.")
        if not lower.matches:
            yield _rest_of_the_draw(flight, lower)
        yield from super().fill(flight, notes)
        yield from _second_final(flight, notes)

    def late_entry(self, stage: Stage, entrants: list[Entrant]) -> tuple[list[Entrant], Change]:
        return entrants, Change()

    def out(self, stage: Stage) -> set[int]:
        if not stage.matches:
            return set()
        lost = {number for match in all_matches(stage).values() for number in match.losers}
        playing = {number for match in unfinished(stage) for number in match.players}
        return {number for number in lost - playing if number != flight_matches(stage)[-1].winner}

    def awaits(self, stage: Stage, number: int) -> bool:
        return False

    def sign_up(self, stage: Stage, number: int, here: bool, flight: str | None) -> Change:
        raise Refusal(self.refusals[Offer.CHOOSE_FLIGHT])

    def leave_flight(self, stage: Stage, number: int, flight: str) -> Change:
        raise Refusal(self.refusals[Offer.CHOOSE_FLIGHT])

    def where(self, stage: Stage, match: Match) -> str:
        if match.stage != stage.key:
            return super().where(stage, match)
        name = round_name(stage, match.round)
        return f"Upper bracket {name}" if match.round < _upper_rounds(stage) else capital(name)


DOUBLE_ELIMINATION = Format(
    rules=DoubleEliminationRules,
    schedule=DoubleElimination(knockout.drawn_lines),
    ranking=("survival",),
    criteria=CRITERIA,
    settings=(
        *shared("seeding"),
        knockout.lengths(MAIN, "Main draw to"),
        knockout.lengths(CONSOLATION, "Lower bracket to"),
        of_stage("rules.single_final", "Single final", YES_NO, "If not, the lower bracket's winner must win it twice"),
        CLOCK,
        GAMES_A_MATCH,
        *shared("tables", "minutes", "doubles"),
        GAME,
        *TEAM_MATCHES,
    ),
    player_fields=("avoid",),
    has_set_rounds=False,
    total_heading=marked("Wins"),
    most_players=1024,
    quick_up_to=64,
)
