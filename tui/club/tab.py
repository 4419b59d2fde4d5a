"""What the club's tabs share."""

from collections.abc import Mapping

from domain.club.club import Club
from domain.club.ledger import ledger
from domain.club.setup import ListName, game_in
from domain.model.setup import GameName
from reports.club import ratings
from reports.table import Request
from store.clock import now
from store.journal.kinds import ClubFile
from tui.file_screen import FileScreen
from tui.flow import Flow
from tui.lines import Line, paragraph
from tui.tab import Tab


class ClubView(FileScreen[Club]):
    """The club's screen, as its tabs see it."""

    file: ClubFile
    #: The rating list on screen.
    listed: ListName

    @property
    def game(self) -> GameName:
        return game_in(self.listed)

    def candidates(self, subject: int) -> Mapping[int, str]:
        return {number: name for number, name in self.file.state.names.items() if number != subject}

    def request(self, *subjects: str) -> Request:
        return Request(now(), None, subjects, self.listed)


class ClubTab(Tab):
    def __init__(self, screen: ClubView) -> None:
        super().__init__()
        self.screen = screen

    @property
    def club(self) -> Club:
        return self.screen.file.state

    def version(self) -> object:
        return self.screen.file.version, self.screen.listed

    def summary(self, member: int, room: int, height: int) -> list[Line]:
        """A player's record, and their rating's course in what height is left."""
        history = ledger(self.club, self.screen.listed, now().date()).histories[member]
        lines = paragraph(ratings.record_told(history), room - 1, "", " ")
        if len(lines) >= height:
            return lines
        plot = ratings.plot(ratings.rating_course(history), max(2, room - 9), min(10, height - len(lines)))
        return [*lines, *([(row, "accent")] for row in plot)]

    def card(self, member: int) -> Flow:
        return self.screen.view(ratings.card(self.club, self.screen.request(str(member))))
