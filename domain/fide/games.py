"""A section as FIDE sees it: the list that rates it, its players' ratings there, and the games between people."""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from domain.fide import time_control
from domain.fide.time_control import Period
from domain.formats import schedule_of
from domain.model.boards import boards_of
from domain.model.bracket import all_matches
from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.memo import remembered
from domain.model.people import Person
from domain.model.rating_lists import FideList, own_rating, rating_on
from domain.model.season import day_of


class Outing(Struct, frozen=True, gc=False):
    """One player's side of one game, or of a round without one."""

    stage: str
    round: int
    #: A game that is `unrated` lasted less than a move, or is Chess960.
    kind: Literal["played", "unrated", "forfeit", "bye", "open"]
    opponent: int | None = None
    #: The score in half points.
    score: int = 0
    #: The game's time control, where each pair has its own.
    own_clock: str = ""


def periods(section: Section) -> list[Period]:
    code = section.setup.coded_clock
    return time_control.coded(code) if code else time_control.written(section.conventions.clock)


@remembered
def fide_list(section: Section) -> FideList:
    """The list that rates the section: by its time control, or if that is unreadable the first FIDE list it uses."""
    if known := periods(section):
        return time_control.list_for(known)
    return next((which for which in section.setup.ratings if which != "national"), "standard")


def fide_rating(section: Section, number: int) -> int | None:
    """A player's rating on the section's list. In rapid and blitz, a standard rating stands in for a missing one."""
    person = section.event.people[number]
    listed = rating_on(person, fide_list(section)) or person.fide_rating
    if listed or person.not_fide or section.setup.ratings[:1] == ("national",):
        return listed
    return round(own_rating(person) or 0) or None


def players(section: Section) -> list[Person]:
    """The people who play a chess section: for teams, those on a roster or in a line-up. Doubles have none."""
    people = section.event.people
    if not section.conventions.colours or section.setup.doubles:
        return []
    entered = (body for number in sorted(section.entrants) for body in people[number].bodies)
    fielded = (number for line_up in section.line_ups for number in line_up if number)
    return [people[number] for number in dict.fromkeys([*entered, *fielded])]


@remembered
def has_fide_players(section: Section) -> bool:
    """Whether any player has a FIDE id. If none has, a club night is not shown FIDE's figures unasked."""
    return any(person.fide_id for person in players(section))


def between_people(stage: Stage) -> Iterator[Match]:
    """A stage's matches in the order of play, with a team match as its boards."""
    for match in sorted(all_matches(stage).values(), key=lambda match: (match.round, match.board or 0, match.id)):
        yield from boards_of(stage, match) if match.terms.boards else [match]


def _outings(stage: Stage, match: Match) -> Iterator[tuple[int, Outing]]:
    result = match.result
    for side, number in enumerate((match.first, match.second)):
        if number is None:
            continue
        other = match.opponent(number)
        if result is None or result.adjourned:
            yield number, Outing(stage.key, match.round, "open", other)
        elif result.kind != "played":
            yield number, Outing(stage.key, match.round, result.kind, other, sum(result.played(side)))
        else:
            is_unrated = match.terms.chess960 or result.unrated
            kind: Literal["unrated", "played"] = "unrated" if is_unrated else "played"
            own_clock = match.terms.clock if stage.conventions.tempos else ""
            for score in result.played(side):
                yield number, Outing(stage.key, match.round, kind, other, score, own_clock)


@remembered
def outings(section: Section) -> dict[int, list[Outing]]:
    """Each player's outings. Play-offs, and stages at another time control, are rated apart and are left out."""
    by_player: dict[int, list[Outing]] = {person.number: [] for person in players(section)}
    for stage in section.ranked if by_player else ():
        if stage.conventions.clock in ("", section.conventions.clock):
            for match in between_people(stage):
                for number, outing in _outings(stage, match):
                    by_player.setdefault(number, []).append(outing)
    return by_player


def round_dates(section: Section) -> list[dt.date | None]:
    """The dates of the first stage's rounds, as far as they are known. In an event of one day, all are."""
    stage, setup = section.main, section.event.setup
    given = section.setup.round_dates or [time.date() for time in section.setup.round_times]
    if schedule_of(stage).own_day(stage, 1):
        return [*given, *(day_of(stage, round) for round in range(len(given) + 1, stage.paired + 1))]
    if given:
        return list(given)
    is_one_day = last_day(section) == setup.date and (setup.end_date or not section.setup.imported)
    return [setup.date] * stage.paired if is_one_day else []


def last_day(section: Section) -> dt.date:
    setup = section.event.setup
    days = [*filter(None, section.setup.round_dates), *(time.date() for time in section.setup.round_times)]
    days += section.main.setup.days.values()
    closed = [section.closing.time.date()] if section.closing and not section.setup.imported else []
    return setup.end_date or max([setup.date, *(days or closed)])
