"""The club's screen."""

from functools import partial
from pathlib import Path

from desk.club.opening import follow_the_events, open_club
from desk.hall.printing import club_report_to_print
from domain.club import ledger
from domain.club.posting import wants_details
from domain.club.setup import ListName
from domain.model.setup import GAMES
from reports.club import formula, ratings, register
from reports.club.catalogue import CLUB_REPORTS, ClubListing
from reports.rounds import aftermath
from reports.table import Report
from store.clock import now
from store.journal import folder
from store.journal.kinds import ClubFile
from tui.club.matches import LedgerTab
from tui.club.members import MembersTab, RatingsTab
from tui.club.series import SeriesTab
from tui.club.tab import ClubView
from tui.dialogs.form import Form
from tui.file_screen import LogTab, until_accepted
from tui.flow import Flow, Job
from tui.keys import Key
from tui.lines import Line
from tui.screen import Screen, Shell
from tui.with_the_club import write_addresses


def load_club(place: Path) -> ClubFile:
    """Opens the club with its ratings worked out, so that the screen does not wait for them."""
    file = open_club(place)
    ledger.ratings(file.state)
    return file


class ClubScreen(ClubView):
    scope = "Club"

    def __init__(self, app: Shell, file: ClubFile) -> None:
        self.listed = file.state.main_game
        self.members, self.ratings = MembersTab(self), RatingsTab(self)
        self.matches, self.series, self.log = LedgerTab(self), SeriesTab(self), LogTab(file)
        super().__init__(app, file, [self.members, self.ratings, self.matches, self.series, self.log])
        self.tab = self.ratings if ledger.rated(file.state, self.game) else self.members
        self.say(file.take_news())

    def heading(self) -> tuple[Line, Line]:
        setup = self.file.state.setup
        return [(f" {setup.name}", "bold"), (f" · {self.listed}, {setup.system(self.game).title}", "")], self.saved()

    def in_sight(self, key: Key) -> bool:
        if key.name == "game":
            return self.next_list in self.file.state.lists
        return key.game in (None, self.game)

    @property
    def next_list(self) -> ListName:
        """The list that g goes to. In a club with only one, that is the other game's."""
        lists = self.file.state.lists
        if len(lists) > 1 and self.listed in lists:
            return lists[(lists.index(self.listed) + 1) % len(lists)]
        return next(game for game in GAMES if game != self.game)

    def label(self, key: Key) -> str:
        return self.next_list if key.name == "game" else key.label

    def returned(self, left: Screen) -> None:
        self.file.follow()

    def is_slow(self) -> bool:
        """Every action here is slow, since any change replays the ledger, which may be long."""
        return True

    def announced(self, attempt: Flow) -> Flow:
        """Runs an attempt to change the club, and says what came of it and whose ratings moved."""
        before, lists = ledger.ratings(self.file.state), self.file.state.lists
        change = yield from attempt
        club = self.file.state
        if club.lists != lists and self.listed not in club.lists:
            self.listed = club.main_game
        if any(wants_details(club, posting) for posting in club.postings.values()):
            yield Job("Reading old events", lambda: follow_the_events(self.file, folder.events(self.file.path.parent)))
        after = yield Job("Rating", lambda: ledger.ratings(self.file.state))
        self.announce(change, *ratings.who_moved(self.file.state, before, after))
        return change

    def do_members(self) -> None:
        self.tab = self.members

    def do_ratings(self) -> None:
        self.tab = self.ratings

    def do_matches(self) -> None:
        self.tab = self.matches

    def do_series(self) -> None:
        self.tab = self.series

    def do_log(self) -> None:
        self.tab = self.log

    def do_game(self) -> None:
        self.listed = self.next_list

    def refusal(self, action: str) -> str:
        lists_people = self.tab in (self.members, self.ratings, self.series)
        return "This tab is no list of people." if action == "addresses" and not lists_people else ""

    def do_website(self) -> Flow:
        from tui import website

        return website.choose(self, self.file.path.parent)

    def do_addresses(self) -> Flow:
        members = register.members_in([self.tab.grid.table])
        return write_addresses(self, register.addresses(self.file.state, members, self.tab.report, now()))

    def do_lookup(self) -> Flow:
        return self.view(formula.lookup(self.file.state, self.request()))

    def do_calculator(self) -> Flow:
        club, start = self.file.state, f"{self.file.state.setup.start(self.game):.0f}"
        fields = [field for field in formula.CALCULATOR if field.key != "length" or self.game != "chess"]
        keys = [field.key for field in fields]
        form = Form("Calculator", fields, dict(zip(keys, (start, "0", start, "0", "5"), strict=False)), keys)
        return until_accepted(
            form, lambda typed: self.view(formula.calculator(club, {"length": "1"} | typed, self.request()))
        )

    def do_print(self) -> Flow:
        club, request = self.file.state, self.ratings.request()
        offered = [listing for listing in CLUB_REPORTS.values() if listing.offered(club)]

        def as_chosen(listing: ClubListing) -> Report:
            return club_report_to_print(self.file, listing, self.app.printer["format"], request)

        reports = {listing.title: partial(as_chosen, listing) for listing in offered}
        reports["Log"] = partial(aftermath.log, club.setup.name, self.file.journal, request)
        first = CLUB_REPORTS.get(self.tab.report)
        return self.print_one(reports, first.title if first else "Log")
