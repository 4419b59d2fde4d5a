"""The Members and Ratings tabs."""

import datetime as dt

from desk.action import Subject
from domain.basics.fields import DATE, Field, optional, read_fields
from domain.basics.text import count
from domain.club.bans import violations
from domain.club.club import Member
from domain.club.ledger import RatingHistory
from reports.club import ratings
from reports.club import records as club_reports
from reports.table import Request, Table
from store.clock import now
from tui.club.tab import ClubTab
from tui.dialogs.form import Form
from tui.file_screen import until_accepted
from tui.flow import Flow
from tui.lines import Line, paragraph

_DATES = [
    Field("as_of", "The list as of", optional(DATE), "Empty for today"),
    Field("since", "With changes since", optional(DATE), "Empty for none"),
]


class MembersTab(ClubTab):
    title = scope = "Members"
    report = "members"
    empty = "No members yet. Press a to add one. Those who play in a closed event come in as guests."

    def identify(self, row: Member) -> object:
        return row.number

    def table(self) -> Table:
        return club_reports.member_table(self.club, now().date())

    @property
    def member(self) -> Member:
        member: Member = self.grid.chosen("The club has no members yet; a adds one.")
        return member

    def corner(self) -> str:
        belong = sum(member.belongs(now().date()) for member in self.club.members.values())
        return f"{count(belong, 'member')}, {len(self.club.members) - belong} others"

    def strip(self, room: int, height: int) -> list[Line]:
        if self.grid.row is None:
            return []
        events = "; ".join(
            f"{walk_out.posting.name}, {walk_out.posting.date}{' (pardoned)' if walk_out.pardon else ''}"
            for walk_out in violations(self.club)
            if walk_out.member == self.member.number
        )
        lines = paragraph(f"Walked out of {events}." if events else "", room - 1, "warn", " ")
        return lines + self.summary(self.member.number, room, height - len(lines))

    def footer(self) -> list[str]:
        return ["add", "edit", "card", "merge", "pardon", "setup", "find", "sort"]

    def subject(self, kind: Subject) -> int:
        return self.member.number

    def do_add(self) -> Flow:
        if (yield from self.screen.ask_and_perform("club.add")):
            self.grid.go_to(max(self.club.members))

    def do_merge(self) -> Flow:
        key = self.member.key
        if (yield from self.screen.ask_and_perform("club.merge")) and (kept := self.club.by_key(key)):
            self.grid.go_to(kept.number)

    def do_card(self) -> Flow:
        return self.card(self.member.number)


class RatingsTab(ClubTab):
    title = scope = "Ratings"
    report = "official"
    empty = "Nobody has a rating yet. Close a rated event, or import a match log on the Matches tab."
    strip_lines = 3
    as_of: dt.date | None = None
    since: dt.date | None = None

    def identify(self, row: RatingHistory) -> object:
        return row.member

    def request(self) -> Request:
        return Request(now(), None, (), self.screen.game, self.as_of, self.since)

    def version(self) -> object:
        return super().version(), self.as_of, self.since

    def table(self) -> Table:
        return ratings.table(self.club, self.request())

    def corner(self) -> str:
        return f"as of {self.as_of or 'today'}"

    def strip(self, room: int, height: int) -> list[Line]:
        return self.summary(self.grid.row.member, room, height) if self.grid.row else []

    def footer(self) -> list[str]:
        return ["card", "dates", "print", "game", "calculator", "setup", "find"]

    def do_card(self) -> Flow:
        return self.card(self.grid.chosen("Nobody has a rating yet.").member)

    def do_dates(self) -> Flow:
        def choose(typed: dict[str, str]) -> Flow:
            yield from ()
            for key, day in read_fields(_DATES, typed).items():
                setattr(self, key, day)

        return until_accepted(Form.of("The rating list", _DATES, self), choose)
