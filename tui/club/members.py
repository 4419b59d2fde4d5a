"""The Members and Ratings tabs."""

import datetime as dt

from domain.basics.fields import DATE, NOTE, Field, optional, read_fields
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.club import members
from domain.club.bans import violations
from domain.club.club import Member
from domain.club.ledger import Account
from reports.club import ratings
from reports.club import records as club_reports
from reports.table import Request, Table
from store.clock import now
from tui.club.tab import ClubTab
from tui.dialogs.choices import Menu, Option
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
        own = [one for one in violations(self.club) if one.member == self.member.number]
        told = "; ".join(f"{one.posting.name}, {one.posting.date}{' (pardoned)' if one.pardon else ''}" for one in own)
        lines = paragraph(f"Walked out of {told}." if own else "", room - 1, "warn", " ")
        return lines + self.summary(self.member.number, room, height - len(lines))

    def footer(self) -> list[str]:
        return ["add", "edit", "card", "merge", "pardon", "setup", "find", "sort"]

    def do_add(self) -> Flow:
        form = Form("New member", members.MEMBER_FIELDS, {"since": str(now().date())}, ["name"])
        if (yield from self.screen.edit(form, lambda club, typed: members.add_member(club, typed, now()))):
            self.grid.go_to(max(self.club.members))

    def do_edit(self) -> Flow:
        member = self.member
        form = Form.of(f"Member {member.number}", members.MEMBER_FIELDS, member)
        return self.screen.edit(form, lambda club, typed: members.edit_member(club, member.number, typed))

    def do_merge(self) -> Flow:
        gone = self.member.number
        others = [Option(name, number) for number, name in self.club.names.items() if number != gone]
        into = yield Menu(
            f"Merge {self.club.name(gone)} into",
            others,
            "The one you choose keeps their name and gets all the matches.",
            True,
        )
        yield from self.screen.act(lambda club: members.merge(club, gone, into))
        self.grid.go_to(into)

    def do_pardon(self) -> Flow:
        member = self.member
        if not any(one.member == member.number and one.free_on for one in violations(self.club)):
            raise Refusal(f"{member.name} has no walk-out to pardon.")
        form = Form(f"Pardon {member.name}", [Field("reason", "Reason", NOTE)], {}, ["reason"])
        return self.screen.edit(form, lambda club, typed: members.pardon(club, member.number, typed["reason"]))

    def do_card(self) -> Flow:
        return self.card(self.member.number)


class RatingsTab(ClubTab):
    title = scope = "Ratings"
    report = "official"
    empty = "Nobody has a rating yet. Close a rated event, or import a match log on the Matches tab."
    strip_lines = 3
    as_of: dt.date | None = None
    since: dt.date | None = None

    def identify(self, row: Account) -> object:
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
