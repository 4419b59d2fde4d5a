"""The Members and Ratings tabs."""

import datetime as dt
from collections.abc import Callable
from functools import partial
from typing import Any

from desk.action import Subject
from desk.club.splitting import events_of
from domain.basics.change import Change
from domain.basics.fields import DATE, Field, optional, read_fields
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.club import merging
from domain.club.bans import violations
from domain.club.club import Club
from domain.club.facts import MemberChanged
from domain.club.ledger import RatingHistory
from domain.club.member_list import WANTED
from domain.club.records import Member
from domain.model.who_is_who import Particulars
from reports.club import ratings, register
from reports.club import records as club_reports
from reports.table import Request, Table
from store.clock import now
from tui.club.tab import ClubTab
from tui.dialogs.choices import Confirm, Option, Ticks
from tui.dialogs.form import Form
from tui.dialogs.picker import LIST_ENDINGS, FilePicker
from tui.dialogs.viewer import Viewer
from tui.file_screen import confirmed, until_accepted
from tui.flow import Flow, Job
from tui.lines import Line, paragraph, paragraphs

_DATES = [
    Field("as_of", "The list as of", optional(DATE), "Empty for today"),
    Field("since", "With changes since", optional(DATE), "Empty for none"),
]


class MembersTab(ClubTab):
    title = scope = "Members"
    report = "members"

    def identify(self, row: Member) -> object:
        return row.number

    def version(self) -> object:
        return super().version(), self.report

    def table(self) -> Table:
        if self.report == "unpaid":
            self.empty = "Every member has paid; v shows all."
            return register.unpaid_table(self.club, now().date())
        self.empty = "No members yet. Press a to add one, or i to import a list. Those who play come in as guests."
        return club_reports.member_table(self.club, now().date())

    @property
    def member(self) -> Member:
        member: Member = self.grid.chosen(self.empty)
        return member

    def corner(self) -> str:
        if self.report == "unpaid":
            return register.unpaid_told(self.club, len(self.grid.table.rows))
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
        member = self.member
        details = (member.club, member.born and f"born {member.born}", member.email, member.phone)
        lines += paragraph(" · ".join(filter(None, details)), room - 1, "faint", " ")[:1]
        return lines + self.summary(self.member.number, room, height - len(lines))

    def footer(self) -> list[str]:
        return ["add", "edit", "pay", "missing", "import_members", "addresses", "merge", "split", "find"]

    def subject(self, kind: Subject) -> int:
        return self.member.number

    def is_of_use(self, action: str) -> bool:
        if action == "pardon":
            return any(walk_out.member == self.member.number and walk_out.free_on for walk_out in violations(self.club))
        return True

    def do_add(self) -> Flow:
        if change := (yield from self.screen.ask_and_perform("club.add")):
            self.report = "members"
            self.sync()
            for fact in change.facts:
                self.grid.go_to(fact.member if isinstance(fact, MemberChanged) else max(self.club.members))

    def do_pay(self) -> Flow:
        number = self.member.number
        yield from self.screen.perform("club.pay", number)
        # Among the unpaid, a second press must not pay for whoever has moved up under the cursor.
        self.has_slipped = self.grid.row is not None and not self.grid.has(number)

    def do_missing(self) -> None:
        self.report = "members" if self.report == "unpaid" else "unpaid"

    def do_split(self) -> Flow:
        club, number = self.club, self.member.number
        by_event = {played.posting.event_id: played for played in reversed(merging.appearances(club, number))}
        if not by_event and not merging.merged_into(club, number):
            raise Refusal(f"{club.name(number)} has no event and no merge to split off.")
        events = yield Job("Reading the events", partial(events_of, self.screen.file, number))
        options = []
        for id, played in by_event.items():
            entry = events[id].people.get(played.player) if id in events else None
            entered_as = Particulars.of(entry).described if entry else played.name
            options.append(Option(f"{played.posting.date} {played.posting.name}", id, note=entered_as))
        for gone in merging.merged_into(club, number):
            options.append(Option(f"All of {gone.name}, number {gone.number}", gone.number, note="takes back a merge"))
        ticks = Ticks(f"Split {club.name(number)}", options, lead="Tick what was another person's.")
        while True:
            ticked = yield ticks
            merges = [value for value in ticked if isinstance(value, int)]
            if len(merges) < 2:
                break
            ticks.error = "Take back one merge at a time."
        chosen, merged = [id for id in ticked if id not in merges], next(iter(merges), None)
        yield from self.screen.perform("club.split", number, chosen=chosen, events=events, merged=merged)

    def do_import_members(self) -> Flow:
        from tui.imports.review import review_list

        screen = self.screen
        file = yield FilePicker("Import a member list", LIST_ENDINGS)

        def taking(rows: list[dict[str, Any]], **answers: Any) -> Callable[[Club], Change]:
            return screen.operation("club.import_members", rows=rows, game=screen.game, **answers)

        who: list[str] = []
        reading, change = yield from review_list(
            file, WANTED, self.club.columns, lambda rows: taking(rows, who=who)(self.club), who, most_rows=None
        )
        renaming = [question for question in change.questions if question.kind == "rename"]
        keep_names = bool(renaming) and not (yield Confirm(renaming[0].text))
        if (yield from screen.act(taking(reading.players, who=who, keep_names=keep_names), renaming)):
            screen.say(screen.message, reading.remember(lambda: screen.file))

    def do_erase(self) -> Flow:
        from desk.club import erasure

        file, number = self.screen.file, self.member.number
        deciding = partial(file.act, self.screen.operation("club.erase", number), fixed=True)
        if not (yield from confirmed(deciding, slow=True)):
            return self.screen.announce(None)
        done = yield Job("Erasing", partial(erasure.erase, file, number))
        self.screen.announce(done)
        return (yield Viewer("Erased", partial(paragraphs, [done.text, *done.notes])))

    def do_merge(self) -> Flow:
        key = self.member.key
        if (yield from self.screen.ask_and_perform("club.merge")) and (kept := self.club.by_key(key)):
            self.grid.go_to(kept.number)

    def do_card(self) -> Flow:
        return self.card(self.member.number)


class RatingsTab(ClubTab):
    title = scope = "Ratings"
    empty = "Nobody has a rating yet. Close a rated event, or import a match log on the Matches tab."
    strip_lines = 3
    as_of: dt.date | None = None
    since: dt.date | None = None

    def identify(self, row: RatingHistory) -> object:
        return row.member

    def request(self) -> Request:
        return Request(now(), None, (), self.screen.listed, self.as_of, self.since)

    def version(self) -> object:
        return super().version(), self.as_of, self.since

    def table(self) -> Table:
        # In a young club nobody has enough matches for the official list, which would print empty.
        self.report = "official" if ratings.has_an_official_list(self.club, self.request()) else "ratings"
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
