"""Facts about closing, complaints, the clock, breaks and announcements."""

from typing import Any

from domain.basics.refusal import need
from domain.model.event import Event
from domain.model.facts.base import Fact, known_section, open_section
from domain.model.officials import Break, Clock, Closing, Complaint
from domain.model.record import amended


class Closed(Fact, frozen=True, tag="closed"):
    section: int
    closing: Closing

    def apply(self, event: Event) -> None:
        section = open_section(event, self.section)
        need(all(number in section.entrants for number, _ in self.closing.places), "a placed player is not entered")
        section.closing = self.closing
        if event.is_closed:
            event.clock = event.hall_break = None


class Reopened(Fact, frozen=True, tag="reopened"):
    section: int

    def apply(self, event: Event) -> None:
        section = known_section(event, self.section)
        need(section.closing, f"the {section.noun} is not closed")
        section.closing = None


class Complained(Fact, frozen=True, tag="complaint"):
    complaint: Complaint

    def apply(self, event: Event) -> None:
        need(self.complaint.number not in event.complaints, "that complaint number is taken")
        need(self.complaint.player in event.people, "the complainant is not entered")
        event.complaints[self.complaint.number] = self.complaint


class ComplaintDecided(Fact, frozen=True, tag="complaint-decided"):
    complaint: int
    changes: dict[str, Any]

    def apply(self, event: Event) -> None:
        need(self.complaint in event.complaints, "that complaint is not recorded")
        event.complaints[self.complaint] = amended(event.complaints[self.complaint], self.changes)


class ClockSet(Fact, frozen=True, tag="clock"):
    clock: Clock | None

    def apply(self, event: Event) -> None:
        event.clock = self.clock


class BreakSet(Fact, frozen=True, tag="break"):
    hall_break: Break | None

    def apply(self, event: Event) -> None:
        event.hall_break = self.hall_break


class Announced(Fact, frozen=True, tag="announced"):
    text: str

    def apply(self, event: Event) -> None:
        event.announcement = self.text
