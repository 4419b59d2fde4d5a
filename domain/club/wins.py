"""The wins that a series counts in a closed section."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from domain.formats import schedule_of
from domain.model.bracket import all_matches
from domain.model.event import Section, Stage
from domain.model.match import Feed, Match
from domain.model.officials import Closing
from domain.model.setup import Losers

#: (entrant, whether in a main flight) -> how many.
Tally = Counter[tuple[int | None, bool]]


class Wins(Struct, frozen=True):
    """Each entrant's wins at the board outside play-offs, and their byes that were followed by such a win."""

    wins: Tally
    byes: Tally
    #: The length of each of the matches that an entrant won.
    lengths: Mapping[int | None, Sequence[int]]


def _next_matches(stage: Stage) -> dict[int, Match]:
    """Match id -> the match that its winner plays next. A bracket goes by line, since a re-entry gives a player two."""
    found: dict[int, Match] = {}
    for match in all_matches(stage).values():
        found |= {seat.match: match for seat in match.seats if isinstance(seat, Feed) and seat.take == "winner"}
        if match.is_bye and match.first and not match.seats:
            later = (stage.match_of(match.first, round) for round in range(match.round + 1, stage.paired + 1))
            if following := next(filter(None, later), None):
                found[match.id] = following
    return found


def wins_and_byes(section: Section, closing: Closing) -> Wins:
    wins, byes, lengths = Tally(), Tally(), defaultdict[int | None, list[int]](list)
    for stage in section.ranked:
        schedule, matches, onward = schedule_of(stage), all_matches(stage).values(), _next_matches(stage)
        # An emergency stop cuts short only the stage that was being played.
        is_whole = stage is not section.ranked[-1]
        won = {
            match.id: match.winner
            for match in matches
            if match.winner and match.was_played and (is_whole or schedule.counts_for_series(match, closing))
        }
        for match in matches:
            is_in_a_main_flight = not isinstance(section.stages[match.stage].setup.intake, Losers)
            decider: Match | None = match
            while decider and decider.is_bye:
                decider = onward.get(decider.id)
            if decider and decider.id in won and won[decider.id] == match.winner:
                (byes if match.is_bye else wins)[match.winner, is_in_a_main_flight] += 1
            if match.id in won:
                lengths[match.winner].append(match.terms.length)
    return Wins(wins, byes, lengths)
