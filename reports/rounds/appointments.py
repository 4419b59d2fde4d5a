"""Matches' times and venues, beside their pairings."""

from collections.abc import Sequence

from domain.basics.language import tr
from domain.model.event import Section
from domain.model.match import Appointment, Match
from domain.model.timetable import appointment_of, is_early
from domain.rounds.appointments import named
from reports.table import Column, field


def _whole(section: Section, match: Match) -> Match:
    """The match between teams that a board belongs to, or else the match itself."""
    return section.stages[match.stage].matches[match.of_teams.match] if match.of_teams else match


def appointment(section: Section, match: Match) -> Appointment:
    return appointment_of(section.stages[match.stage], _whole(section, match))


def appointment_fields(section: Section) -> list[Column]:
    return [
        field("at", lambda match: appointment(section, match).written or None),
        field("venue", lambda match: appointment(section, match).venue or None),
        field("held", lambda match: appointment(section, match).held and not match.done),
        field("early", lambda match: not match.done and is_early(section.stages[match.stage], _whole(section, match))),
    ]


def appointment_notes(section: Section, matches: Sequence[Match]) -> list[str]:
    """A note for each of the matches that is to be played somewhere of its own."""
    elsewhere = (match for match in matches if match.appointment and match.appointment.venue and not match.done)
    return [
        tr("{match} is played at {venue}.", match=named(section, match), venue=appointment(section, match).venue)
        for match in elsewhere
    ]
