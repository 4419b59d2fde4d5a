"""Where one player is to go, and whom they meet. All of it is public."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from domain.basics.language import tr
from domain.basics.text import capital, day_and_time, listing, mid_sentence
from domain.formats import schedule_of
from domain.hall.calls import match_now, matches_now, stage_matches, waits
from domain.model.event import Section
from domain.model.match import Feed, Match
from domain.model.memo import remembered
from domain.model.progress import in_play
from domain.model.season import is_season
from domain.model.timetable import is_early
from domain.rounds.result_words import told
from domain.rounds.results import versus
from reports import wording
from reports.hall import by_name
from reports.rounds import pairings, team_pairings
from reports.rounds.appointments import appointment

_MOST_NAMED = 4


class NextMatch(Struct, frozen=True):
    match: Match
    #: The player's number in the match, or their pair's.
    side: int
    #: Such as `Round 3` or `Consolation, semi-final`.
    when: str
    #: Such as `Table 12`.
    where: str
    colour: str
    opponent: str
    #: The terms, the result, or what the match waits for.
    notes: Sequence[str]

    @property
    def has_white(self) -> bool:
        return self.side == self.match.first

    @property
    def awaits_a_result(self) -> bool:
        """Whether a result can be entered now. A team match gets its result from its boards."""
        return len(self.match.players) == 2 and not self.match.done and not self.match.terms.boards


def _in_turn(section: Section, match: Match) -> tuple[bool, bool, dt.datetime, int]:
    """A sort key: what has begun, then what is due, and then the rest by their times."""
    planned, is_due = appointment(section, match), not wording.not_before(section, match)
    if is_season(section):
        # A match that is overdue or has no date is listed, but the next one by the calendar leads the page.
        is_coming = planned.start is not None and planned.start.date() >= section.event.now.date()
        return not match.begun, not is_coming, planned.start or dt.datetime.max, match.round
    if is_due:
        return not match.begun, False, dt.datetime.min, match.round
    start = dt.datetime.max if planned.is_on_hold else planned.start or dt.datetime.min
    return not match.begun, True, start, match.round


@remembered
def _open_matches(section: Section) -> dict[int, list[Match]]:
    """By player: their open matches. The first is the match in hand: one that has begun, or else the earliest."""
    to_play = defaultdict[int, list[Match]](list)
    still_open = (match for match in matches_now(section).values() if not match.done)
    for match in sorted(still_open, key=partial(_in_turn, section)):
        for number in match.players:
            to_play[number].append(match)
    return dict(to_play)


@remembered
def _finished_this_round(section: Section) -> dict[int, Match]:
    finished = dict[int, Match]()
    for stage in in_play(section):
        for sheet in schedule_of(stage).to_play(stage, stage_matches(stage), None):
            finished |= {number: match for match in sheet.matches if match.done for number in match.players}
    return finished


@remembered
def _at_the_tables(section: Section) -> dict[int | None, Match]:
    """By table: the match that goes first there, of those that both their players have in hand."""
    in_hand = {number: matches[0] for number, matches in _open_matches(section).items()}
    playable = [match for match in in_hand.values() if all(in_hand[number].id == match.id for number in match.players)]
    return {match.board: match for match in sorted(playable, key=lambda match: (match.begun, -match.round))}


def _held_up_by(section: Section, match: Match, side: int) -> str:
    """What a match waits for, in words. Empty if it can be played."""
    if wait := waits(section.event).get(match.id):
        return wait.told
    other = match.opponent(side)
    if match.done or match.begun or other is None or is_season(section) or wording.not_before(section, match):
        return ""
    if not match.board:
        return tr("a free table")
    if not schedule_of(section.stages[match.stage].lead).pairs_all_rounds_at_once:
        return ""
    if (theirs := _open_matches(section)[other][0]).id != match.id:
        return tr(
            "{name}, who has round {round} to finish at table {table}",
            name=section.name(other),
            round=theirs.round,
            table=theirs.board,
        )
    if (ahead := _at_the_tables(section).get(match.board, match)).id != match.id:
        return tr("table {table}, where {match} goes first", table=match.board, match=versus(section, ahead))
    return ""


def _where(section: Section, match: Match, is_held_up: bool) -> str:
    if match.is_bye:
        return tr("Bye")
    if match.is_adjourned:
        return tr("Adjourned")
    if match.done:
        return tr("Finished")
    if is_season(section) and (day := appointment(section, match).day) and day != section.event.now.date():
        return tr("Overdue") if day < section.event.now.date() else day_and_time(day, appointment(section, match).time)
    if match.waiting and (not_before := wording.not_before(section, match)):
        return capital(not_before)
    if match.waiting or is_held_up or not match.board:
        return tr("Wait")
    if match.of_teams:
        return tr("Table {table}, board {board}", table=match.board, board=match.of_teams.number)
    return tr("Table {table}", table=match.board)


def when(section: Section, match: Match) -> str:
    stage = section.stages[match.stage].lead
    if match.seats:
        return pairings.place_in_full(section, match)
    planned = appointment(section, match)
    time = day_and_time(planned.day, planned.time) if planned.day else wording.round_time(stage, match.round)
    return wording.joined(
        wording.of_stage(stage, tr("Round {round}", round=match.round)), None if planned.is_on_hold else time
    )


def _candidates(section: Section, match: Match) -> set[int] | None:
    """Those who may yet play in a match of a bracket. None if they are too many to name, or not all known."""
    found = set(match.players)
    for seat, holder in zip(match.seats, (match.first, match.second), strict=False):
        if holder is None and seat is not None and not match.done:
            earlier = _candidates(section, match_now(section.event, seat.match)) if isinstance(seat, Feed) else None
            if earlier is None:
                return None
            found |= earlier
    return found if len(found) <= _MOST_NAMED else None


def _awaited(call: by_name.Call, match: Match) -> str:
    """Whom a bracket's match waits for: the winner or loser of a known match, or one of a few by name."""
    section, seat = call.section, match.seats[int(call.number == match.first)] if match.seats else None
    source = match_now(section.event, seat.match) if isinstance(seat, Feed) else None
    if match.done or source is None or (len(source.players) == 2 and not source.done):
        return by_name.opponent(call)
    names = sorted(map(section.event.short_name, (_candidates(section, source) or set()) - {call.number}))
    return listing(names, "or") or tr("someone from the {round}", round=mid_sentence(when(section, source)))


def _why_early(section: Section, match: Match) -> str:
    if not is_early(section.stages[match.stage], match):
        return ""
    planned, now = appointment(section, match), section.event.now
    if planned.is_on_hold:
        return tr("The match is held.") if planned.held else tr("The match is postponed.")
    if not (planned.day and planned.start and now < planned.start):
        return tr("The match waits for the end of the break.")
    time = day_and_time(planned.day, planned.time)
    if match.seats or planned.day == now.date():
        return tr("The match is not before {time}.", time=time)
    return tr("The match is on {time}.", time=time)


def _time_and_place(section: Section, match: Match) -> list[str]:
    notes = []
    if match.waiting and not is_season(section) and (why := _why_early(section, match)):
        notes.append(why)
    if not match.done and (venue := appointment(section, match).venue):
        notes.append(tr("It is played at {venue}.", venue=venue))
    return notes


def _notes(section: Section, match: Match, held_up_by: str) -> list[str]:
    whole, notes = team_pairings.whole(section, match), []
    if match.result:
        notes.append(f"{told(section, match, match.result)}.")
    if match.of_teams:
        notes.append(f"{told(section, whole, whole.result) if whole.result else versus(section, whole)}.")
    notes += _time_and_place(section, whole)
    if held_up_by and not match.done:
        notes.append(tr("It waits for {what}.", what=held_up_by))
    terms = "" if match.done else wording.all_terms(section.stages[match.stage].lead, match)
    return [*notes, capital(terms)] if terms else notes


def _next_match(section: Section, match: Match, side: int, person: int) -> NextMatch:
    """A match as one person's page tells it. Someone in a team is given their own board."""
    round, boards = when(section, match), team_pairings.boards(section, match)
    held_up_by = _held_up_by(section, match, side)
    if their_board := next((board for board in boards if person in board.players), None):
        match, side = their_board, person
    elif boards:
        notes = [f"{versus(section, match)}: {mid_sentence(_where(section, match, bool(held_up_by)))}."]
        notes += [f"{told(section, match, match.result)}."] if match.result else []
        return NextMatch(match, side, round, tr("Not playing"), "", "", notes)
    call, where = by_name.Call(section, side, match, person), _where(section, match, bool(held_up_by))
    other = match.opponent(side)
    if other is None:
        return NextMatch(match, side, round, where, "", _awaited(call, match), _time_and_place(section, match))
    rival = section.person(other)
    rating = rival.rating and f"({wording.rating(rival.rating)})"
    opponent = wording.joined(rival.title, by_name.opponent(call), rating or None, between=" ")
    return NextMatch(match, side, round, where, by_name.colour(call), opponent, _notes(section, match, held_up_by))


def next_matches(section: Section, side: int, person: int) -> list[NextMatch]:
    """A player's open matches, the one in hand first. If they have none, their finished match of this round."""
    if section.closing:
        return []
    finished = _finished_this_round(section).get(side)
    matches = _open_matches(section).get(side) or ([finished] if finished else [])
    return [_next_match(section, match, side, person) for match in matches]


def sitting_out(section: Section, side: int) -> list[str]:
    """A note for someone who has this round's bye, where their page leads with a later match."""
    finished = None if section.closing else _finished_this_round(section).get(side)
    if finished and finished.is_bye and not finished.seats and side in _open_matches(section):
        return [tr("You sit out round {round}.", round=finished.round)]
    return []
