"""What the club's tabs share."""

from typing import TYPE_CHECKING

from domain.club.club import Club
from domain.club.ledger import ledger
from reports import ratings
from tui.flow import Flow
from tui.lines import Line, paragraph
from tui.screen import Tab

if TYPE_CHECKING:
    from tui.club.screen import ClubScreen


class ClubTab(Tab):
    def __init__(self, screen: "ClubScreen") -> None:
        super().__init__()
        self.screen = screen

    @property
    def club(self) -> Club:
        return self.screen.file.state

    def version(self) -> object:
        return self.screen.file.version, self.screen.game

    def summary(self, member: int, room: int, height: int) -> list[Line]:
        """A player's record, and their rating's course in what height is left."""
        account = ledger(self.club, self.screen.game).accounts[member]
        lines = paragraph(ratings.record_told(account), room - 1, "", " ")
        plot = ratings.plot(ratings.history(account), max(2, room - 9), max(1, min(10, height - len(lines))))
        return [*lines, *([(row, "accent")] for row in plot)]

    def card(self, member: int) -> Flow:
        return self.screen.view(ratings.card(self.club, self.screen.request(str(member))))
