"""Closing and stopping, with what the club must be told first."""

from collections.abc import Mapping, Sequence

from domain.basics.change import Change
from domain.club.closing import with_answers
from domain.club.club import Club
from domain.model.event import Event, Section
from domain.model.who_is_who import Answers
from domain.setup import closing
from store.clock import now


def close(
    event: Event, numbers: Sequence[int], club: Club | None = None, who: Answers = (), bans: Mapping[int, bool] = {}
) -> Change:
    sections = [event.section(number) for number in numbers]
    return with_answers(closing.close_all(event, list(numbers), now()), sections, club, who, bans)


def stop(section: Section, club: Club | None = None, who: Answers = (), bans: Mapping[int, bool] = {}) -> Change:
    return with_answers(closing.emergency_stop(section, now()), [section], club, who, bans)
