"""A bracket's match was entered the wrong way round, but the right players played on."""

from collections.abc import Iterator

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import MatchChanged, ResultSet, result_set
from domain.model.facts.people import entrant_changed
from domain.model.match import Feed, Match, Seat
from domain.model.record import stored
from domain.rounds.result_words import told
from domain.rounds.results import followed_up, playable, stored_form, versus, where
from domain.schedules.schedule import CLEARS_LATER_RESULTS


def _following(stage: Stage, match: Match) -> list[Match]:
    """The matches that the two have reached since, in the order of play: in their flight and in the later ones."""
    flight, reached = stage.section.stages[match.stage], {match.id}
    later_flights = stage.flights[stage.flights.index(flight) + 1 :] if flight.loser_rule or flight is stage else []
    own_lines = (other for later in later_flights if later.loser_rule for other in later.matches.values())
    reached |= {other.id for other in own_lines if set(match.players) & set(other.seats)}
    every = [other for any_flight in stage.flights for other in any_flight.matches.values()]
    found = [other for other in every if other.id in reached and other.id != match.id]
    while fed := [other for other in every if other.id not in reached and _is_fed_by(other, reached)]:
        reached |= {other.id for other in fed}
        found += fed
    return sorted(found, key=lambda other: _depth(stage, other))


def _is_fed_by(match: Match, ids: set[int]) -> bool:
    return any(isinstance(seat, Feed) and seat.match in ids for seat in match.seats)


def _depth(stage: Stage, match: Match) -> int:
    """How many matches, one after another, lead up to this one."""
    depths: dict[int, int] = stage.event.memo.setdefault(_depth, {})
    if match.id not in depths:
        ids = (seat.match for seat in match.seats if isinstance(seat, Feed))
        feeders = (stage.event.stage_of(id).matches[id] for id in ids)
        depths[match.id] = 1 + max((_depth(stage, feeder) for feeder in feeders), default=0)
    return depths[match.id]


def _with_names_exchanged(following: list[Match], other_of: dict[int, int]) -> Iterator[Fact]:
    def exchanged(seat: Seat) -> Seat:
        return other_of.get(seat, seat) if isinstance(seat, int) else seat

    for match in following:
        if any(seat in other_of for seat in match.seats):
            yield MatchChanged(match.id, stored({"seats": tuple(map(exchanged, match.seats))}))
        if match.result and other_of.keys() & set(match.players):
            first, second = (other_of.get(number, number) for number in match.players)
            yield ResultSet(match.id, first, second, match.result, match.result, match.walkover)


def exchange_names(section: Section, id: int, result: str | None = None) -> Change:
    """Gives a match to its loser, and exchanges the two names in all that has followed. Later results stay."""
    match = playable(section, id)
    stage = section.stages[match.stage].lead
    if not match.seats:
        raise Refusal("Only in a bracket do later matches follow from a result; here, just enter it again.")
    if match.result is None or match.winner is None:
        raise Refusal(f"{versus(section, match)} has no winner yet.")
    if section.has_teams:
        raise Refusal("Teams' later results are their own players', so they cannot be kept; enter them again.")
    corrected = stored_form(stage, match, result) if result else match.result.mirrored
    winner, loser = match.winner, match.losers[0]
    if match.with_result(corrected).winner != loser:
        raise Refusal(f"That result does not make {section.name(loser)} the winner.")
    if match.id in stage.entrants[loser].re_entered:
        raise Refusal(f"{section.name(loser)} has entered again since; undo that first, or clear the later results.")
    following = _following(stage, match)
    facts = [result_set(match, corrected), *_with_names_exchanged(following, {winner: loser, loser: winner})]
    facts += _sign_ups_exchanged(stage, match, winner, loser)
    if any(question.kind == CLEARS_LATER_RESULTS for question in followed_up(stage, Change(facts=facts)).questions):
        facts.append(_kept_in_the_consolation(after(stage, facts), winner))
    kept = sum(bool(other.result and {winner, loser} & set(other.players)) for other in following)
    text = f"{where(section, match)}: {told(section, match, corrected)}. Their names are exchanged in what followed"
    return followed_up(stage, Change(f"{text}, and {count(kept, 'result stays', 'results stay')}.", facts))


def _kept_in_the_consolation(stage: Stage, number: int) -> Fact:
    """Lets the true loser keep a line that they have played on, although the loss was not in their first match."""
    lines = {
        flight.key: "in"
        for flight in stage.flights
        if flight.loser_rule == "first-match" and any(number in match.seats for match in flight.matches.values())
    }
    return entrant_changed(stage, number, flights=lines | stage.entrants[number].flights)


def _sign_ups_exchanged(stage: Stage, match: Match, one: int, other: int) -> list[Fact]:
    """The facts that hand each of the two the other's check-ins to the flights after the match's own."""
    keys = [flight.key for flight in stage.flights if flight.key == match.stage or flight.loser_rule]
    later = keys[keys.index(match.stage) + 1 :]
    facts: list[Fact] = []
    for number, from_whom in ((one, other), (other, one)):
        had, theirs = stage.entrants[number].flights, stage.entrants[from_whom].flights
        signed = {key: had[key] for key in had if key not in later}
        signed |= {key: theirs[key] for key in later if key in theirs}
        if signed != had:
            facts.append(entrant_changed(stage, number, flights=signed))
    return facts
